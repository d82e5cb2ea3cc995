"""What the page of progress and "Download my work" need to know about the course."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from coursekit.exercises import catalog, lookup
from coursekit.workspace.notebook import write_copy
from tools.web.course import ROOT, Page
from tools.web.quizzes import question_key


def write(pages: Sequence[Page], site: Path) -> None:
    lessons = [_lesson(page) for page in pages if page.exercises or page.problems or page.quizzes]
    (site / "lessons.json").write_text(json.dumps(lessons, ensure_ascii=False), encoding="utf-8")
    (site / "notebooks").mkdir()
    for page in (page for page in pages if page.exercises):
        lesson = json.loads((ROOT / "notebooks" / f"{page.name}.ipynb").read_bytes())
        copy = write_copy(lesson, lesson["cells"], {})
        (site / "notebooks" / f"{page.name}.json").write_bytes(copy)


def _lesson(page: Page) -> dict[str, Any]:
    return {
        "name": page.name,
        "title": page.cells[0].source.partition("\n")[0].removeprefix("# "),
        "cellOf": {name: number for number, name in page.exercises.items()},
        "exercises": [n for n in page.exercises.values() if not catalog.by_name()[n].needs],
        "problems": list(page.problems.values()),
        "questions": {
            question_key(quiz, question): {option.text: option.right for option in question.options}
            for quiz in page.quizzes.values()
            for question in lookup.questions(quiz)
        },
    }
