"""A quiz on a page. Each answer carries its verdict, which `static/quiz.js` reveals."""

from collections.abc import Sequence

from coursekit.live.quiz import Option, Question
from coursekit.markup import inline_html


def quiz_html(questions: Sequence[Question]) -> str:
    asked = "".join(
        f"<fieldset><legend>{number}. {inline_html(question.text)}</legend>"
        f"{''.join(map(_option, question.shuffled(seed=question.text)))}"
        '<div class="verdict" role="status"></div></fieldset>'
        for number, question in enumerate(questions, 1)
    )
    return f'<div class="coursekit-quiz">{asked}<p class="score" role="status"></p></div>'


def _option(option: Option) -> str:
    """A button, since an arrow key on a radio button would give an answer by passing over it."""
    right = " data-right" if option.right else ""
    return (
        f'<button type="button" aria-pressed="false"{right}>'
        f"<span>{inline_html(option.text)}</span><template>{option.feedback()}</template></button>"
    )
