"""A quiz, a problem, or the review of all that was missed, with the learner's earlier answers."""

from collections.abc import Sequence

from coursekit.errors import unknown
from coursekit.exercises import lookup, problems, progress
from coursekit.exercises.problem import Problem
from coursekit.live.notes import show_note
from coursekit.live.problem import ProblemForm
from coursekit.live.quiz import Option, Question, Quiz
from coursekit.plots.style import GRAY


def quiz(week: str) -> None:
    """Show a week's quiz, such as quiz("week01"), or with "review" all that you missed."""
    weeks = [week] if week != "review" else lookup.quizzes()
    week_of = {question: name for name in weeks for question in lookup.questions(name)}
    picked = {name: progress.quiz_answers(name) for name in weeks}
    earlier = {
        question: option
        for question, name in week_of.items()
        for option in question.options
        if option.text == picked[name].get(question.text)
    }
    missed = [question for question, option in earlier.items() if not option.right]

    def save(question: Question, option: Option) -> str | None:
        return progress.save_quiz_answer(week_of[question], question.text, option.text)

    if week != "review":
        Quiz(list(week_of), earlier, save).show()
        return
    if missed:
        Quiz(missed, {}, save).show()
    results = progress.problem_results()
    again = [asked for name, asked in problems.by_name().items() if results.get(name) is False]
    for asked in again:
        _ask(asked, [""] * len(asked.blanks), is_first_try=True)
    if not (missed or again):
        show_note("Nothing to review. Questions and problems that you miss come back here.", GRAY)


def problem(name: str) -> None:
    """Show a problem to work out by hand, with the numbers that you typed last time."""
    if not isinstance(name, str) or name not in problems.by_name():
        raise unknown("problem", name, problems.by_name())
    asked = problems.by_name()[name]
    _ask(asked, progress.typed_answers(asked), name not in progress.problem_results())


def _ask(asked: Problem, earlier: Sequence[str], is_first_try: bool) -> None:
    def save(typed: Sequence[str], right: bool) -> str | None:
        nonlocal is_first_try
        result, is_first_try = right if is_first_try else None, False
        return progress.save_problem(asked, typed, result)

    form = ProblemForm(asked.form_html(), asked.question_html(), asked.labels, earlier, save)
    form.show(asked.folded_html())
