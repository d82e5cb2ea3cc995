"""A notebook as a Markdown page, with the files that it needs."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from coursekit.exercises import problems
from tools.web import credits, drawing, labs, predictions
from tools.web.course import Page, last_statement
from tools.web.exercises import exercise_html
from tools.web.outputs import INSTALL, fenced, raw, shown
from tools.web.prose import for_the_web, under_the_title
from tools.web.quizzes import quiz_html

_ON_PROGRESS_PAGE = {
    "progress()": 'On this site, see the page <a href="progress.html">Your progress</a>.',
    "quiz('review')": 'On this site, see <a href="progress.html#try-again">Try again</a>.',
}
_YOURS_TO_WRITE = (
    '<p class="aside"><span class="notebook-only">In JupyterLab:</span> you write this cell '
    f"yourself. This page has no data or plots for it. To try it, {INSTALL}.</p>"
)
_ALREADY_RUN = '<p class="aside">The code in the gray cells has been run for you.</p>'


def markdown(page: Page, names: Collection[str], site: Path, kept: Path) -> str:
    """`names` are the site's pages. Pictures go into `site`, and drawn frames are `kept`."""
    title, _, rest = "\n\n".join(_blocks(page, names, site, kept)).partition("\n")
    notice = raw(_ALREADY_RUN) if page.code else ""
    return "\n\n".join([title, notice, under_the_title(rest), credits.of_page(page)])


def labs_of(page: Page, site: Path, kept: Path) -> dict[int, str]:
    """The HTML of each cell's lab. Its frames are copied into `site`."""
    recordings, drawn = drawing.recorded(page, kept)
    made = {}
    for number, recording in recordings.items():
        notches = drawing.offered(page, number, recording.dials)
        address = f"labs/{page.name}/{number}"
        labs.copy_frames(recording, notches, drawn, site / address)
        takes_answers = set(re.findall(r"\w+", page.code[number])) & {*page.exercises.values()}
        made[number] = labs.lab_html(recording, notches, address, bool(takes_answers))
    return made


def _blocks(page: Page, names: Collection[str], site: Path, kept: Path) -> Iterator[str]:
    own_labs = labs_of(page, site, kept)
    prose = {n: for_the_web(c, names) for n, c in enumerate(page.cells) if n not in page.code}
    question = None
    for number in range(len(page.cells)):
        if number in prose:
            question = predictions.question_in(prose[number])
            yield prose[number]
        elif asked := _asking(page, number):
            question = None
            yield raw(asked)
        else:
            yield fenced("python", page.code[number])
            outputs = page.cells[number].outputs
            if not last_statement(page.code[number]):
                yield raw(_YOURS_TO_WRITE)
            if lab := own_labs.get(number):  # the last two outputs are its picture and caption
                results = [*shown(outputs[:-2], site), raw(lab)]
            else:
                results = list(shown(outputs, site))
            if question and results:
                if number + 1 in prose:
                    answer, prose[number + 1] = predictions.answer_and_rest(prose[number + 1])
                    results.append(answer)
                results, question = [predictions.covered(question, results)], None
            yield from results


def _asking(page: Page, number: int) -> str | None:
    """What stands in place of a cell that asks the reader something."""
    if number in page.exercises:
        return exercise_html(page, number)
    if name := page.problems.get(number):
        form = problems.by_name()[name].form_html()
        return f'<div class="by-hand" id="problem-{name}" data-name="{name}">{form}</div>'
    if name := page.quizzes.get(number):
        return quiz_html(name)
    if where := _ON_PROGRESS_PAGE.get(last_statement(page.code[number])):
        return f"<p>{where}</p>"
    return None
