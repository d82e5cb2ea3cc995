"""From a lesson's source to its page: declarations decide the build, and wording does not."""

import codecs
import json
import re
from pathlib import Path

import nbformat
import pytest

from coursekit.errors import CourseError
from coursekit.exercises.learners_code import NOTE_KIND
from coursekit.workspace import copy_notebooks
from coursekit.workspace.notebook import fingerprint
from notebooks.build import built
from tools.support.sources import read_source
from tools.web import drawing, pages
from tools.web.course import Page, read_pages
from tools.web.outputs import shown
from tools.web.prose import for_the_web

LESSON = '''\
# %% [markdown]
"""
# A lesson

{0} <in-jupyterlab>{1} <not-on-web>{2}</not-on-web>
"""

# %%
from IPython.display import HTML

from coursekit import datasets
from coursekit.live import Lab, Slider

name = "pen" + "guins"  # {3}
table = datasets.load(name)
HTML("<div><p>{4}</p></div>")

# %% notches={{"x": [37]}}
lab = Lab("Nothing.", height=0.5)
lab.draws(x=Slider("x", range(1000)))(lambda x: str(x))
lab.show()  # {5}
'''
PLAIN = ["Alpha.", "Beta.", "Gamma.", "Delta.", "Epsilon.", "Zeta."]
SUGGESTIVE = [
    "Set x to 41, press Shift + Enter and run the next cell. **Next:** the glossary.",
    "Think it over.",
    "This stays out.",
    'datasets.load("ratings")',
    "Run this cell. Your files are here.",
    "progress()",
]
MARK = '<span class="notebook-only">In JupyterLab:</span>'


def source(text):
    Path("lesson.py").write_text(text, encoding="utf-8")
    return Path("lesson.py")


def page_of(text):
    return Page("lesson", read_source(source(text)).cells, [])


@pytest.mark.slow
def test_rewording_a_lesson_changes_only_its_words(tmp_path):
    def web_page(sentences):
        notebook = built(source(LESSON.format(*sentences)))
        Path("lesson.ipynb").write_text(notebook, encoding="utf-8")
        (page,) = read_pages(tmp_path)
        return pages.markdown(page, [], tmp_path / sentences[0][:3], tmp_path / "kept")

    expected = web_page(PLAIN)
    assert f"Alpha. {MARK} Beta." in expected and "Gamma." not in expected
    assert "&quot;37&quot;" in expected and "&quot;41&quot;" not in expected
    assert re.findall(r"credits\.md#(\w+)", expected) == ["penguins"]
    for plain, suggestive in zip(PLAIN, SUGGESTIVE, strict=True):
        expected = expected.replace(plain, suggestive)
    assert web_page(SUGGESTIVE) == expected


def test_the_course_in_cipher_gets_the_same_marks_and_cuts():
    def cipher(text):
        return codecs.encode(text, "rot13")

    for cell in (c for page in read_pages() for c in page.cells if c.cell_type == "markdown"):
        cell.source = cell.source.replace(".ipynb", "_ipynb")  # links are not wording
        expected = cipher(for_the_web(cell, []))
        for added in (MARK, " see this table."):
            expected = expected.replace(cipher(added), added)
        cell.source = cipher(cell.source)
        assert for_the_web(cell, []) == expected


def test_an_output_is_replaced_for_its_kind_whatever_it_says(tmp_path):
    outputs = [o for page in read_pages() for cell in page.cells for o in cell.get("outputs", [])]
    of_kind = {o.metadata["kind"]: o for o in outputs if "kind" in o.get("metadata", {})}
    del of_kind[NOTE_KIND]  # the web edition leaves it out
    assert of_kind.keys() == {"not attempted", "project files", "widget"}
    for output in of_kind.values():
        output.data["text/html"] = "<div><p>Other words.</p></div>"
        (html,) = shown([output], tmp_path)
        assert "Other words." not in html and "#install" in html


def test_marks_leave_the_text_and_a_table_is_marked_above():
    (cell,) = page_of(
        '# %% [markdown]\n"""\n<details>θ <not-on-web>a\nb </not-on-web>c. <in-jupyterlab>D.\n\n'
        '<in-jupyterlab>| e |\n"""'
    ).cells
    fold = cell.source.partition("θ")[0]  # the build gives it a style, which moves the marks
    assert cell.source == f"{fold}θ a\nb c. D.\n\n| e |"
    assert for_the_web(cell, []) == f"{fold}θ c. {MARK} D.\n\n{MARK} see this table.\n\n| e |"


def test_declarations_change_no_fingerprint_and_cause_no_update(tmp_path):
    declared = LESSON.format(*PLAIN)
    bare = re.sub(r"<in-jupyterlab>|</?not-on-web>| notches=.*", "", declared)
    before, after = (read_source(source(text)) for text in (bare, declared))
    assert before != after
    assert list(map(fingerprint, before.cells)) == list(map(fingerprint, after.cells))

    shipped, mine = tmp_path / "shipped", tmp_path / "mine"
    shipped.mkdir()
    nbformat.write(before, shipped / "lesson.ipynb")
    assert copy_notebooks(mine, shipped) == ["Copied lesson.ipynb."]
    copy = json.loads((mine / "lesson.ipynb").read_bytes())
    copy["cells"][1]["source"].append("\nmy_own = 1")
    (mine / "lesson.ipynb").write_text(json.dumps(copy))
    nbformat.write(after, shipped / "lesson.ipynb")
    assert copy_notebooks(mine, shipped) == []
    assert json.loads((mine / "lesson.ipynb").read_bytes()) == copy


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"x": [37]', '"y": [37]', "cell 2 of lesson: There is no control called 'y'.* are x"),
        ("[37]", "[37.5]", "cell 2 of lesson: There is no notch of x called 37.5"),
        ("[37]", "37", "cell 2 of lesson: Give those of x as a list"),
        ("[37]}", "[37}", "cell 2 of lesson.py: After # %%, write name=value"),
        ("notches=", "notchs=", "cell 2 of lesson.py: .* did you mean 'notches'"),
        ("lab.show()", "lab", "Cell 2 of lesson has notches but shows no lab"),
        ("<in-jupyterlab>", "<in-jupyter>", "cell 0 of lesson.py: <in-jupyter> is neither"),
        ("</not-on-web>", "", "cell 0 of lesson.py: <not-on-web> is neither"),
    ],
)
def test_a_wrong_declaration_is_named_with_its_cell(old, new, said, tmp_path):
    with pytest.raises(CourseError, match=said):
        drawing.recorded(page_of(LESSON.format(*PLAIN).replace(old, new)), tmp_path)


def test_the_next_page_must_exist(tmp_path):
    notebook = read_source(source('# %% [markdown] next="lessen"\n# Text'))
    notebook.metadata.data_sets = []
    nbformat.write(notebook, "lesson.ipynb")
    with pytest.raises(CourseError, match="follow lesson called 'lessen'; did you mean 'lesson'"):
        read_pages(tmp_path)
