"""An exercise on a page: its stub in an editor, which `static/exercise.js` brings to life."""

import ast
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from coursekit.exercises import catalog
from coursekit.exercises.checking import help_folds
from coursekit.markup import folds_html
from tools.web.course import Page
from tools.web.outputs import INSTALL

_KEYS = "Ctrl + Enter checks. Tab indents; to leave the editor, press Esc and then Tab."


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _free_the_ids, priority=100)  # before the contents are listed


def _free_the_ids(_: Sphinx, page: nodes.document) -> None:
    """The heading "Exercise: sigmoid" would have the same id as the exercise's own element."""
    taken = {f"exercise-{name}" for name in catalog.by_name()}
    for section in page.findall(nodes.section):
        section["ids"] = [f"{id}-text" if id in taken else id for id in section["ids"]]


def stub_of(page: Page, number: int) -> str:
    """The cell without its last line, `check(name)`."""
    return page.code[number].rstrip().rpartition("\n")[0].rstrip()


def given_before(page: Page, number: int) -> str:
    """The lesson's imports, functions and classes since the exercise before this one."""
    since = max((n for n in page.exercises if n < number), default=-1)
    kinds = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
    return "\n".join(
        ast.get_source_segment(code, statement) or ""
        for n, code in page.code.items()
        if since < n < number
        for statement in ast.parse(code).body
        if isinstance(statement, kinds)
    )


def exercise_html(page: Page, number: int) -> str:
    exercise, stub = catalog.by_name()[page.exercises[number]], stub_of(page, number)
    name = exercise.name
    if exercise.needs:
        controls = (
            f'<p class="aside">This exercise needs {exercise.needs}, which a web page cannot run. '
            f"Your code is saved here. To have it checked, {INSTALL}.</p>"
        )
    else:
        controls = '<button type="button" class="check">Check</button>'
    controls += '<button type="button" class="restart">Start again</button>'
    return (
        f'<div class="coursekit-exercise" id="exercise-{name}" data-name="{name}" role="group" '
        f'aria-label="Exercise {name}" data-given="{escape(given_before(page, number))}">'
        '<p class="heading"><b>Your turn.</b> Write your code here. '
        '<span class="solved">✓ Solved</span></p>'
        f'<textarea aria-label="Your code for {name}" rows="{len(stub.splitlines()) + 1}" '
        'wrap="off" spellcheck="false" autocapitalize="off" autocorrect="off" autocomplete="off">'
        f'{escape(stub)}</textarea><div class="buttons">{controls}'
        f'<span class="aside keys">{"" if exercise.needs else _KEYS}</span></div>'
        '<div class="outcome" role="status"></div>'
        f'<div class="help">{folds_html(help_folds(exercise, is_solved=False))}</div>'
        f'<div class="after">{folds_html(help_folds(exercise, is_solved=True))}</div></div>'
    )
