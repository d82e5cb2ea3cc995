"""Reading a quiz from its TOML file."""

import tomllib
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.live.quiz import Option, Question


def read_quiz(path: Path) -> list[Question]:
    try:
        match tomllib.loads(path.read_text(encoding="utf-8-sig")):
            case {"question": [_, *_] as entries}:
                return [_question(number, entry) for number, entry in enumerate(entries, 1)]
        raise ValueError("It has no [[question]]")
    except (OSError, ValueError) as error:
        raise CourseError(f"{path} cannot be used as a quiz. {error}.") from None


def _question(number: int, entry: object) -> Question:
    match entry:
        case {"text": str(text), "option": [_, _, *_] as listed}:
            options = tuple(_option(number, option) for option in listed)
            if not any(option.right for option in options):
                raise ValueError(f"Question {number} has no option with right = true")
            return Question(text, options)
    raise ValueError(f"Question {number} needs a text, and two or more of [[question.option]]")


def _option(number: int, entry: object) -> Option:
    match entry:
        case {"text": str(text), "why": str(why), **rest} if rest in ({}, {"right": False}):
            return Option(text, why)
        case {"text": str(text), "why": str(why), **rest} if rest == {"right": True}:
            return Option(text, why, right=True)
    raise ValueError(
        f"Each option of question {number} takes a text and a why, both in quotes, and "
        "right = true if it is the answer"
    )
