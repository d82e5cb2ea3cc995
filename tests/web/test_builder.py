"""The parts of the web edition's builder that need no browser."""

import tomllib
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from coursekit.errors import CourseError
from coursekit.live import Choice, Slider, Text
from web import credits, destination, drawing
from web.course import ROOT, Page, read_pages
from web.labs import lab_html
from web.mathml import side_by_side
from web.mentions import mentioned
from web.notches import thinned
from web.outputs import shown
from web.prose import STEPS, for_the_web, under_the_title
from web.recording import Dial, Recording

SLOPE = Dial.of(Slider.linear("slope θ₁", -50, 50, 1, start=0))
LAMBDA = Dial.of(Slider.log("λ", 1e-4, 5000, start=1))


@st.composite
def dials(draw):
    count = draw(st.integers(2, 60))
    return Dial.of(Slider("x", range(count), start=draw(st.integers(0, count - 1))))


@given(st.lists(dials(), min_size=1, max_size=4), st.integers(81, 500))
def test_thinning_keeps_to_the_budget_with_every_start_and_both_ends(some, most):
    kept = thinned(some, "", {}, most)
    assert prod(map(len, kept)) <= most
    for dial, notches in zip(some, kept, strict=True):
        assert notches == sorted({0, dial.start, len(dial.readouts) - 1, *notches})
    everything = prod(len(dial.readouts) for dial in some)
    assert prod(map(len, kept)) == everything or (
        most < everything and prod(map(len, kept)) > most / 3
    )


def test_thinning_keeps_what_the_reader_is_told_to_try():
    prose = r"Set $\theta_1 = -37$. Then try $\lambda = 10^{-3}$, and a λ of 3,000."
    slopes, lambdas = thinned([SLOPE, LAMBDA], prose, {}, most=36)
    assert -37 in [SLOPE.numbers[notch] for notch in slopes]
    assert {0.001, 3000} <= {LAMBDA.numbers[notch] for notch in lambdas}


def test_notches_chosen_by_hand_are_offered_with_the_start_and_must_exist():
    slopes, lambdas = thinned([SLOPE, LAMBDA], "", {"slope θ₁": ["7", "-3"]})
    assert [SLOPE.numbers[notch] for notch in slopes] == [-3, 0, 7]
    assert len(lambdas) == len(LAMBDA.readouts)
    for wrong, named in [({"slope θ₁": ["7.5"]}, "7.5"), ({"slop": ["7"]}, "slop")]:
        with pytest.raises(CourseError, match=named):
            thinned([SLOPE], "", wrong)


def test_every_lab_with_chosen_notches_is_still_in_its_notebook():
    listed = tomllib.loads((ROOT / "web" / "chosen.toml").read_text(encoding="utf-8"))
    used = [page.chosen(number) for page in read_pages() for number in page.lab_cells]
    assert all(used.count(lab) == 1 for labs in listed.values() for lab in labs.values())


@pytest.mark.parametrize(
    ("prose", "values"),
    [
        ("Try slopes 3, 8 and −10.", [3, 8, -10]),
        ("The best slope is 12.4.", [12]),
        ("Stop at 8. Then leave the slope on 5 for now.", [5, 8]),
        ("Raise the slope one notch at a time.", list(range(8))),
        ("The slope, as in week 3, is steep. It costs 20.", []),
    ],
)
def test_a_mention_is_a_number_near_the_controls_name(prose, values):
    assert [SLOPE.numbers[notch] for notch in mentioned(SLOPE, prose)] == values


def test_a_lab_says_what_it_lacks_and_keeps_text_as_text():
    some = [SLOPE, Dial.of(Text("note", ["<b>hi</b>", ""])), Dial.of(Choice("<i>", ["a", "b"]))]
    recording = Recording("A line.", (9, 4), some, "a.webp", {(50, 0, 0): ("b.webp", "x < <y>")})
    html = lab_html(recording, [[0, 50, 100], [0, 1], [0, 1]], "labs/1")
    assert "3 of 101 for slope θ₁." in html and "pick from examples" in html
    assert not any(tag in html for tag in ("<b>", "<i>", "<y>"))


def test_changed_code_is_drawn_again(tmp_path):
    def captions(factor):
        source = (
            "from coursekit.live import Lab, Slider\nlab = Lab('Nothing.')\n"
            f"lab.draws(x=Slider('x', [1, 2]))(lambda x: f'{{x * {factor}}}')\nlab.show()"
        )
        recordings, _ = drawing.recorded(Page("tiny", [new_code_cell(source)]), tmp_path)
        return [caption for _, caption in recordings[0].frames.values()]

    assert captions(2) == ["2", "4"]
    assert captions(3) == ["3", "6"]


def test_formulas_are_parted_only_outside_their_brackets():
    inner = r"\left( b \qquad c \right) \text{d \qquad e}"
    assert side_by_side(rf"a \qquad\qquad{inner}") == ["a ", inner]


def test_pages_follow_the_next_links():
    names = [page.name for page in read_pages()]
    weeks = [name for name in names if name.startswith("week")]
    assert names[:3] == ["00_start_here", "numpy_refresher", "math_primer"]
    assert weeks == sorted(weeks)


def test_no_step_that_needs_jupyterlab_goes_unmarked():
    for page in read_pages():
        for cell in (cell for cell in page.cells if cell.cell_type == "markdown"):
            text = for_the_web(cell.source, [])
            if any(step in text for step in ("Kernel →", "Run →", "Shift + Enter")):
                assert "In JupyterLab:" in text, page.name


def test_every_listed_step_is_still_in_a_lesson():
    prose = " ".join(w for page in read_pages() for cell in page.cells for w in cell.source.split())
    assert [step for step in STEPS if step.lower() not in prose.lower()] == []


def test_the_mark_comes_after_a_bold_lead_in():
    text = for_the_web("**End of sitting 1.** Save the notebook.", [])
    assert text.startswith("**End of sitting 1.** <span")


def test_the_mark_goes_before_the_sentence_and_missing_pages_lose_their_links():
    text = for_the_web("See [a](a.ipynb#1.-B) and [c](c.ipynb). Run the next\ncell.", ["a"])
    assert text.startswith("See [a](a.md#1.-B) and c. <span") and "</span> Run the next" in text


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
    cells = [new_markdown_cell("# Films"), new_code_cell('datasets.load("ratings")')]
    terms = credits.of_page(Page("films", cells))
    assert "GroupLens Research" in terms and "Acknowledge it in publications" in terms
    assert "MNIST" not in terms and "CC BY-SA" in credits.markdown()


@pytest.mark.parametrize(
    ("prefix", "names"),
    [
        ("week05", ["digits", "clothes"]),
        ("week12", ["digits", "clothes", "diamonds"]),
        ("your_own", ["thyroid"]),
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
