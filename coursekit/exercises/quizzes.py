"""One quiz, or the questions missed in all of them, with the learner's earlier answers."""

from coursekit.exercises import catalog, progress
from coursekit.live.notes import show_note
from coursekit.live.quiz import Option, Question, Quiz
from coursekit.plots.style import GRAY


def quiz(week: str) -> None:
    """Show a week's quiz, such as quiz("week01"), or with "review" the questions you missed."""
    weeks = [week] if week != "review" else catalog.quizzes()
    week_of = {question: name for name in weeks for question in catalog.questions(name)}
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
    elif missed:
        Quiz(missed, {}, save).show()
    else:
        show_note("Nothing to review. Quiz questions that you miss will come back here.", GRAY)
