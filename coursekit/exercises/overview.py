"""What is done and where to go on: a linked table in a notebook, and a list in a terminal."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from IPython.display import display

from coursekit.errors import CourseError
from coursekit.exercises import catalog, lookup, tasks
from coursekit.exercises.judge import Status
from coursekit.exercises.progress import PROJECTS, problem_results, quiz_answers
from coursekit.live.notes import show_note
from coursekit.paths import NOTEBOOKS
from coursekit.plots.style import GRAY
from coursekit.storage import Record, course_folder, learner_folder, notebook_folder
from coursekit.words import listed

_FIRST, _PRIMER, _REVIEW = "week00", "math_primer", "review"
_OPTIONAL = ("week16", "week17")
_BETWEEN_WEEKS = {
    _FIRST: (_PRIMER,),
    "week06": ("from_table_to_model", "project1_loans"),
    "week13": ("project2_concrete",),
    "week15": (_REVIEW, "project3_riders"),
}
_MARKS = {Status.CORRECT.value: "[x]", Status.INCORRECT.value: "[~]"}

Statuses = dict[str, str]
"""Name → stored status, or "" for what has not been tried."""


@dataclass(frozen=True)
class _Page:
    notebook: str
    title: str
    exercises: Statuses
    answers: list[bool | None]  # for each question: right, missed or not answered
    problems: list[bool | None]
    tasks: Statuses  # a project is its notebook's one task
    score: str

    @property
    def is_project(self) -> bool:
        return self.notebook.startswith("project")

    @property
    def work(self) -> Statuses:
        return self.exercises | self.tasks

    @property
    def is_begun(self) -> bool:
        return any(self.work.values()) or any(a is not None for a in self.answers + self.problems)

    @property
    def can_wait(self) -> bool:
        return self.notebook.startswith(_OPTIONAL) and not self.is_begun

    @property
    def to_do(self) -> list[str]:
        """In the order in which the notebook sets them."""
        if self.is_project:
            return ["your final score" if self.score else "the project" for _ in _left(self.tasks)]
        if self.notebook == _PRIMER:  # it is read when a week sends the learner there
            return []
        asked = {"the problems by hand": self.problems, "the quiz": self.answers}
        unanswered = [name for name, answers in asked.items() if None in answers]
        if not self.exercises:
            return [*_left(self.tasks), *unanswered]
        return [*_left(self.exercises), *unanswered, *_left(self.tasks)]


def progress() -> None:
    """Show what you have done, in the order of the course, and where to go on."""
    folder = learner_folder()
    try:
        pages = _pages(folder)
    except CourseError as error:
        return show_note(str(error), GRAY)
    up = Path(os.path.relpath(folder, notebook_folder()))

    def link(page: _Page) -> str:
        return f"[{page.title}]({(up / page.notebook).as_posix()}.ipynb)"

    lines = ["You have solved every exercise, answered every quiz and finished every project."]
    passed, ahead = _unfinished(pages)
    if upcoming := sorted(ahead + passed, key=lambda page: page.can_wait):
        lines = [f"**Next:** {upcoming[0].to_do[0]}, in {link(upcoming[0])}."]
    # Someone who has done the weeks would not think of looking between them.
    if ahead and (unseen := [p for p in passed if not p.exercises and not p.is_begun]):
        lines += ["", f"You are also ready for {listed(map(link, unseen))}."]
    lines += [
        "",
        "| Notebook | Exercises solved | By hand | Quiz | On your own |",
        "|:--" * 5 + "|",
    ]
    for page in pages:
        own = page.score or ("to do" if page.is_project else _tally(page.tasks))
        if page.is_project and not page.to_do:
            own += " ✓"
        answered = f"{_summary(page.problems)} | {_summary(page.answers)}"
        lines.append(f"| {link(page)} | {_tally(page.exercises)} | {answered} | {own} |")
    display({"text/markdown": "\n".join(lines), "text/plain": report(folder)}, raw=True)


def report(folder: Path) -> str:
    if not folder.is_dir():
        raise CourseError(
            f"There is no course in {folder}; name your folder, or run coursekit start."
        )
    folder = course_folder(folder) or folder.resolve()
    pages, lines = _pages(folder), [f"Your progress in {folder}", ""]
    for page in pages:
        count = page.score or (_count(page.work) if page.work else "")
        lines.append(f"{page.title.partition(':')[0]}: {count}".rstrip())
        lines += [f"  {_MARKS.get(s, '[ ]')} {name}" for name, s in page.exercises.items()]
        if page.problems:
            lines.append(f"  By hand: {_summary(page.problems)}")
        if page.answers:
            lines.append(f"  Quiz: {_summary(page.answers)}")
        own = " (on your own)" if page.exercises else ""
        lines += [f"  {_MARKS.get(s, '[ ]')} {name}{own}" for name, s in page.tasks.items()]
    everything = {name: status for page in pages for name, status in page.work.items()}
    return "\n".join(
        [*lines, "", f"{_count(everything)} solved.  [x] solved  [~] tried  [ ] to do"]
    )


def _summary(answers: list[bool | None]) -> str:
    counts = {"right": True, "to review": False, "to answer": None}
    return ", ".join(f"{n} {state}" for state, a in counts.items() if (n := answers.count(a)))


def _left(statuses: Statuses) -> list[str]:
    return [f"`{name}`" for name, status in statuses.items() if status != Status.CORRECT]


def _count(statuses: Statuses) -> str:
    return f"{len(statuses) - len(_left(statuses))} of {len(statuses)}"


def _tally(statuses: Statuses) -> str:
    if not (left := _left(statuses)):
        return f"{_count(statuses)} ✓" if statuses else ""
    if any(statuses.values()):
        return f"{_count(statuses)}; to do: {listed(left, most=2)}"
    return _count(statuses)


def _pages(folder: Path) -> list[_Page]:
    """The notebooks that set work, in the order of the course."""
    try:
        entries, scores = (Record(folder, name).read() for name in ("progress", PROJECTS))
    except OSError as error:
        raise CourseError(f"Cannot read the progress in {folder}: {error.strerror}.") from error
    pages = []
    weeks = sorted({*catalog.by_week(), *_BETWEEN_WEEKS})
    for name in (name for week in weeks for name in (week, *_BETWEEN_WEEKS.get(week, ()))):
        # Where the shipped folder is worked in, a learner's copies have longer names.
        found = NOTEBOOKS.glob(f"{name if name != _FIRST else '00_'}*.ipynb")
        if path := min(found, key=lambda path: len(path.name), default=None):
            pages.append(_page(name, path, folder, entries, scores.get(name, "")))
    return pages


def _page(name: str, path: Path, folder: Path, entries: Statuses, score: str) -> _Page:
    text = "\n".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])
    exercises = [exercise.name for exercise in catalog.by_week().get(name, ())]
    quizzes = [quiz for quiz in lookup.quizzes() if f'\nquiz("{quiz}")' in text]
    own = [task.name for task in tasks.by_name().values() if task.notebook == path.stem]
    own.sort(key=lambda task: text.find(f'check("{task}"'))
    if name.startswith("project"):
        own.append(name)
    results = problem_results(folder)
    return _Page(
        path.stem,
        text.partition("\n")[0].strip("# "),
        {exercise: entries.get(exercise, "") for exercise in exercises},
        [answer for quiz in quizzes for answer in _answers(quiz, folder)],
        [results.get(problem) for problem in re.findall(r'(?m)^problem\("(\w+)"\)', text)],
        {task: entries.get(task, "") for task in own},
        score,
    )


def _answers(quiz: str, folder: Path) -> list[bool | None]:
    picked = quiz_answers(quiz, folder)
    return [
        next((o.right for o in question.options if o.text == picked.get(question.text)), None)
        for question in lookup.questions(quiz)
    ]


def _unfinished(pages: list[_Page]) -> tuple[list[_Page], list[_Page]]:
    """Those before the furthest one begun, and those from it onward.

    The review has something for every week, so a visit there says nothing of how far one has come.
    """
    begun = (n for n, page in enumerate(pages) if page.is_begun and page.notebook != _REVIEW)
    furthest = max(begun, default=0)
    return [p for p in pages[:furthest] if p.to_do], [p for p in pages[furthest:] if p.to_do]
