"""What is done and where to go on: a linked table in a notebook, and a list in a terminal."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from IPython.display import display

from coursekit.errors import CourseError
from coursekit.exercises import catalog
from coursekit.exercises.judge import Status
from coursekit.exercises.progress import quiz_answers
from coursekit.live.notes import show_note
from coursekit.paths import NOTEBOOKS
from coursekit.plots.style import GRAY
from coursekit.storage import Record, course_folder, learner_folder, notebook_folder
from coursekit.words import listed

_FIRST = "week00"
_MARKS = {Status.CORRECT.value: "[x]", Status.INCORRECT.value: "[~]"}


@dataclass(frozen=True)
class _Week:
    name: str
    exercises: dict[str, str]  # name → stored status, or ""
    answers: list[bool | None]  # for each question: right, missed or not answered

    @property
    def unsolved(self) -> list[str]:
        return [name for name, status in self.exercises.items() if status != Status.CORRECT]

    @property
    def is_begun(self) -> bool:
        return any(self.exercises.values()) or any(answer is not None for answer in self.answers)

    @property
    def is_done(self) -> bool:
        return not self.unsolved and None not in self.answers

    @property
    def solved(self) -> str:
        return f"{len(self.exercises) - len(self.unsolved)} of {len(self.exercises)}"

    @property
    def quiz(self) -> str:
        counts = {"right": True, "to review": False, "to answer": None}
        return ", ".join(f"{n} {s}" for s, a in counts.items() if (n := self.answers.count(a)))


def progress() -> None:
    """Show the exercises and quizzes that you have done, week by week, and where to go on."""
    folder = learner_folder()
    try:
        weeks = _weeks(folder)
    except CourseError as error:
        return show_note(str(error), GRAY)
    up = Path(os.path.relpath(folder, notebook_folder()))
    links = {week.name: _link(week.name, up) for week in weeks}
    lines = ["You have solved every exercise and answered every quiz."]
    if week := _next(weeks):
        task = f"`{week.unsolved[0]}`" if week.unsolved else "the quiz"
        lines = [f"**Next:** {task}, in {links[week.name]}."]
    lines += ["", "| Notebook | Exercises solved | Quiz |", "|:--|:--|:--|"]
    for week in weeks:
        left = listed((f"`{name}`" for name in week.unsolved if week.is_begun), most=2)
        solved = f"{week.solved}; to do: {left}" if left else week.solved
        lines.append(f"| {links[week.name]}{' ✓' * week.is_done} | {solved} | {week.quiz} |")
    display({"text/markdown": "\n".join(lines), "text/plain": report(folder)}, raw=True)


def report(folder: Path) -> str:
    if not folder.is_dir():
        raise CourseError(
            f"There is no course in {folder}; name your folder, or run coursekit start."
        )
    folder = course_folder(folder) or folder.resolve()
    weeks, lines = _weeks(folder), [f"Your progress in {folder}", ""]
    for week in weeks:
        title = f"Week {int(week.name[4:])}" if week.name != _FIRST else "Start here"
        lines.append(f"{title}: {week.solved}")
        lines += [f"  {_MARKS.get(s, '[ ]')} {name}" for name, s in week.exercises.items()]
        lines += [f"  Quiz: {week.quiz}"] * bool(week.answers)
    total = len(catalog.by_name())
    solved = total - sum(len(week.unsolved) for week in weeks)
    key = f"{solved} of {total} solved.  [x] solved  [~] tried  [ ] to do"
    return "\n".join([*lines, "", key])


def _weeks(folder: Path) -> list[_Week]:
    try:
        entries = Record(folder, "progress").read()
    except OSError as error:
        raise CourseError(f"Cannot read the progress in {folder}: {error.strerror}.") from error
    weeks = []
    for name, exercises in catalog.by_week().items():
        picked = quiz_answers(name, folder)
        answers = [
            next((o.right for o in question.options if o.text == picked.get(question.text)), None)
            for question in (catalog.questions(name) if name != _FIRST else ())
        ]
        weeks.append(_Week(name, {e.name: entries.get(e.name, "") for e in exercises}, answers))
    return weeks


def _next(weeks: list[_Week]) -> _Week | None:
    """Onward from the furthest week begun, and only then back to what was skipped."""
    furthest = max((place for place, week in enumerate(weeks) if week.is_begun), default=0)
    return next((week for week in weeks[furthest:] + weeks if not week.is_done), None)


def _link(week: str, folder: Path) -> str:
    lesson = min(NOTEBOOKS.glob(f"{week if week != _FIRST else '00'}_*.ipynb"))
    heading = json.loads(lesson.read_bytes())["cells"][0]["source"][0]
    return f"[{heading.strip('# ').strip()}]({(folder / lesson.name).as_posix()})"
