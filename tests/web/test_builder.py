"""The parts of the web edition's builder that need no browser."""

import re
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from coursekit.errors import CourseError
from coursekit.live import Choice, Slider, Text
from tools.web import credits, destination, drawing
from tools.web.course import Page, read_pages
from tools.web.labs import lab_html
from tools.web.mathml import side_by_side
from tools.web.notches import thinned
from tools.web.outputs import shown
from tools.web.prose import for_the_web, under_the_title
from tools.web.recording import Dial, Recording

SLOPE = Dial.of(Slider.linear("slope θ₁", -50, 50, 1, start=0))
LAMBDA = Dial.of(Slider.log("λ", 1e-4, 5000, start=1))


@st.composite
def dials(draw):
    count = draw(st.integers(2, 60))
    return Dial.of(Slider("x", range(count), start=draw(st.integers(0, count - 1))))


@given(st.lists(dials(), min_size=1, max_size=4), st.integers(81, 500))
def test_thinning_keeps_to_the_budget_with_every_start_and_both_ends(some, most):
    kept = thinned(some, {}, most)
    assert prod(map(len, kept)) <= most
    for dial, notches in zip(some, kept, strict=True):
        assert notches == sorted({0, dial.start, len(dial.readouts) - 1, *notches})
    everything = prod(len(dial.readouts) for dial in some)
    assert prod(map(len, kept)) == everything or (
        most < everything and prod(map(len, kept)) > most / 3
    )


def test_thinning_keeps_the_declared_notches_and_fills_in_around_them():
    slopes, lambdas = thinned([SLOPE, LAMBDA], {"slope θ₁": [-37], "λ": [0.001, "3000"]}, most=60)
    assert {-50, -37, 0, 50} < {SLOPE.numbers[notch] for notch in slopes}
    assert {0.0001, 0.001, 1, 3000, 5000} <= {LAMBDA.numbers[notch] for notch in lambdas}


def test_a_declaration_from_end_to_end_is_complete_unless_every_notch_fits():
    (slopes,) = thinned([SLOPE], {"slope θ₁": [-50, 7, 50]}, most=100)
    assert [SLOPE.numbers[notch] for notch in slopes] == [-50, 0, 7, 50]
    assert thinned([SLOPE], {"slope θ₁": [-50, 7, 50]}, most=101) == [list(range(101))]


def test_declared_notches_may_not_pass_the_limit():
    with pytest.raises(CourseError, match="make 6 settings, and the limit is 5"):
        thinned([SLOPE, LAMBDA], {"slope θ₁": [1, 2], "λ": [3]}, most=5)


def test_a_lab_says_what_it_lacks_and_keeps_text_as_text():
    some = [SLOPE, Dial.of(Text("note", ["<b>hi</b>", ""])), Dial.of(Choice("<i>", ["a", "b"]))]
    recording = Recording("A line.", (9, 4), some, "a.webp", {(50, 0, 0): ("b.webp", "x < <y>")})
    html = lab_html(recording, [[0, 50, 100], [0, 1], [0, 1]], "labs/1")
    assert "only some of the values of slope θ₁." in html and "pick from examples" in html
    assert not any(tag in html for tag in ("<b>", "<i>", "<y>"))


def test_changed_code_is_drawn_again(tmp_path):
    def captions(factor):
        source = (
            "from coursekit.live import Lab, Slider\nlab = Lab('Nothing.')\n"
            f"lab.draws(x=Slider('x', [1, 2]))(lambda x: f'{{x * {factor}}}')\nlab.show()"
        )
        recordings, _ = drawing.recorded(Page("tiny", [new_code_cell(source)], []), tmp_path)
        return [caption for _, caption in recordings[0].frames.values()]

    assert captions(2) == ["2", "4"]
    assert captions(3) == ["3", "6"]


def test_formulas_are_parted_only_outside_their_brackets():
    inner = r"\left( b \qquad c \right) \text{d \qquad e}"
    assert side_by_side(rf"a \qquad\qquad{inner}") == ["a ", inner]


def test_pages_come_in_the_declared_order():
    names = [page.name for page in read_pages()]
    weeks = [name for name in names if name.startswith("week")]
    assert names[:3] == ["00_start_here", "numpy_refresher", "math_primer"]
    assert weeks == sorted(weeks)


def test_the_declared_next_page_is_the_one_that_the_footer_links_to():
    for page in read_pages():
        if not page.name.startswith("solution"):
            link = re.search(r"Next:\*\* \[.*?\]\((\w+)\.ipynb", page.cells[-1].source)
            assert page.following == (link and link[1]), page.name


NAMES_A_MENU_OR_KEY = re.compile(r"(Kernel|Run|File)\s+→|Shift\s+\+\s+Enter")


def unmarked_steps(cell):
    paragraphs = for_the_web(cell, []).replace("see this table.\n\n", "").split("\n\n")
    before_marks = [paragraph.partition("In JupyterLab:")[0] for paragraph in paragraphs]
    return list(filter(NAMES_A_MENU_OR_KEY.search, before_marks))


def test_no_step_that_needs_jupyterlab_goes_unmarked():
    cells = [cell for page in read_pages() for cell in page.cells if cell.cell_type == "markdown"]
    assert [step for cell in cells for step in unmarked_steps(cell)] == []


def test_an_unmarked_step_would_be_noticed():
    text = "Read on.\n\nPress Shift + Enter."
    assert unmarked_steps(new_markdown_cell(text, metadata={"web": {"in_jupyterlab": [0]}}))
    assert not unmarked_steps(new_markdown_cell(text, metadata={"web": {"in_jupyterlab": [10]}}))


def test_links_to_missing_pages_become_words():
    cell = new_markdown_cell("See [a](a.ipynb#1.-B) and [c](c.ipynb).")
    assert for_the_web(cell, ["a"]) == "See [a](a.md#1.-B) and c."


def test_headings_move_down_only_if_one_rivals_the_title():
    code = "```python\n# a comment\n```\n"
    assert under_the_title(f"{code}## One") == f"{code}## One"
    assert under_the_title(f"# Part A\n{code}## One") == f"## Part A\n{code}### One"


def test_no_page_keeps_a_verdict_on_an_untried_exercise(tmp_path):
    outputs = [o for page in read_pages() for cell in page.cells for o in cell.get("outputs", [])]
    notes = [o for o in outputs if "Not attempted" in o.get("data", {}).get("text/html", "")]
    assert notes
    for note, html in zip(notes, shown(notes, tmp_path), strict=True):
        assert "Not attempted" not in html and "#install" in html
        assert html.count("Hint") == note.data["text/html"].count("Hint")


def test_a_page_carries_the_terms_of_its_data():
    terms = credits.of_page(Page("films", [], ["ratings"]))
    assert "GroupLens Research" in terms and "Acknowledge it in publications" in terms
    assert "MNIST" not in terms and "CC BY-SA" in credits.markdown()
    with pytest.raises(CourseError, match="films uses tickets: give it a section"):
        credits.of_page(Page("films", [], ["tickets"]))


@pytest.mark.parametrize(
    ("prefix", "names"),
    [
        ("week05", ["digits", "clothes"]),
        ("week12", ["digits", "clothes", "diamonds"]),
        ("your_own", ["thyroid"]),
        ("from_table", ["penguins", "flights"]),
        ("project1", ["loans"]),
    ],
)
def test_data_that_a_task_a_lab_or_a_helper_loads_is_credited_too(prefix, names):
    (page,) = (page for page in read_pages() if page.name.startswith(prefix))
    assert all(f"**[{name}]" in credits.of_page(page) for name in names)


def folder_of(path, **files):
    path.mkdir()
    for name, text in files.items():
        (path / name).write_text(text)
    return path


def contents(folder):
    return {path.name: path.read_text() for path in folder.glob("[!.]*")}


def test_a_folder_that_holds_something_else_is_left_alone(tmp_path):
    site, mine = folder_of(tmp_path / "site", a="new"), folder_of(tmp_path / "mine", thesis="mine")
    for wrong in (mine, mine / "thesis"):
        with pytest.raises(CourseError, match="new or empty folder"):
            destination.publish(site, wrong)
    assert contents(mine) == {"thesis": "mine"}


def test_a_rebuild_removes_only_what_the_last_one_made(tmp_path):
    out = tmp_path / "out"
    destination.publish(folder_of(tmp_path / "first", a="1", old="1"), out)
    (out / "CNAME").write_text("mine")
    destination.publish(folder_of(tmp_path / "second", a="2"), out)
    with pytest.raises(CourseError, match="CNAME is not from an earlier build"):
        destination.publish(folder_of(tmp_path / "third", CNAME="3"), out)
    assert contents(out) == {"a": "2", "CNAME": "mine"}
