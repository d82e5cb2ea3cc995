"""A quiz on a page. Each answer carries its verdict, which `static/asking.js` reveals."""

from html import escape

from coursekit.exercises import lookup
from coursekit.live.quiz import Option, Question
from coursekit.markup import inline_html


def question_key(quiz: str, question: Question) -> str:
    """As in `quiz_answers.json`."""
    return f"{quiz}: {question.text}"


def quiz_html(quiz: str) -> str:
    asked = "".join(
        f'<fieldset data-key="{escape(question_key(quiz, question))}">'
        f"<legend>{number}. {inline_html(question.text)}</legend>"
        f"{''.join(map(_option, question.shuffled(seed=question.text)))}"
        '<div class="verdict" role="status"></div></fieldset>'
        for number, question in enumerate(lookup.questions(quiz), 1)
    )
    return f'<div class="coursekit-quiz">{asked}<p class="score" role="status"></p></div>'


def _option(option: Option) -> str:
    """A button, since an arrow key on a radio button would give an answer by passing over it."""
    right = " data-right" if option.right else ""
    return (
        f'<button type="button" aria-pressed="false" value="{escape(option.text)}"{right}>'
        f"<span>{inline_html(option.text)}</span><template>{option.feedback()}</template></button>"
    )
