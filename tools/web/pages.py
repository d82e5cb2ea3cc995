"""A notebook as a Markdown page, with the files that it needs."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from coursekit.exercises import lookup
from coursekit.exercises.learners_code import NOTE_KIND
from tools.web import credits, drawing, labs
from tools.web.course import Page, last_statement
from tools.web.outputs import fenced, raw, shown
from tools.web.prose import for_the_web, under_the_title
from tools.web.quizzes import quiz_html

_QUIZ = re.compile(r"quiz\('(\w+)'\)")
_OF_PROGRESS = ("progress()", "quiz('review')")
_NO_PROGRESS = (
    '<p class="aside">This needs the <a href="index.html#install">installed course</a>. '
    "The web edition keeps no record of what you do.</p>"
)
_ALREADY_RUN = (
    '<p class="aside">On this page the code has been run for you. '
    'To run code of your own, <a href="index.html#install">install the course</a>.</p>'
)


def markdown(page: Page, names: Collection[str], site: Path, kept: Path) -> str:
    """`names` are the site's pages. Pictures go into `site`, and drawn frames are `kept`."""
    title, _, rest = "\n\n".join(_blocks(page, names, site, kept)).partition("\n")
    notice = raw(_ALREADY_RUN) if page.code else ""
    return "\n\n".join([title, notice, under_the_title(rest), credits.of_page(page)])


def _blocks(page: Page, names: Collection[str], site: Path, kept: Path) -> Iterator[str]:
    recordings, drawn = drawing.recorded(page, kept)
    for number, cell in enumerate(page.cells):
        if cell.cell_type != "code":
            yield for_the_web(cell, names)
            continue
        yield fenced("python", cell.source)
        # On the web it is always the course's code that ran.
        outputs = [o for o in cell.outputs if o.get("metadata", {}).get("kind") != NOTE_KIND]
        if recording := recordings.get(number):
            notches = drawing.offered(page, number, recording.dials)
            address = f"labs/{page.name}/{number}"
            labs.copy_frames(recording, notches, drawn, site / address)
            yield from shown(outputs[:-2], site)  # the last two are its picture and caption
            yield raw(labs.lab_html(recording, notches, address))
        elif last_statement(cell.source) in _OF_PROGRESS:
            yield raw(_NO_PROGRESS)
        elif quiz := _QUIZ.fullmatch(last_statement(cell.source)):
            yield raw(quiz_html(lookup.questions(quiz[1])))
        else:
            yield from shown(outputs, site)
