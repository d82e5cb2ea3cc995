"""A notebook shows a result only when its cell is run. A page covers it until it is asked for."""

import hashlib
import re

_QUESTION = "**Predict first"
_SOMETHING_ELSE = re.compile(r"#|---|<details|```|\*\*End of sitting|\*\*Previous")
_MOST_PARAGRAPHS = 2


def question_in(markdown: str) -> str | None:
    """A name for the prediction that this text ends on, if it ends on one."""
    last = markdown.strip().rpartition("\n\n")[2]
    return hashlib.sha256(last.encode()).hexdigest()[:12] if _QUESTION in last else None


def answer_and_rest(markdown: str) -> tuple[str, str]:
    """The paragraphs that discuss the result above them, and those that go on from there."""
    paragraphs, count = markdown.strip().split("\n\n"), 0
    for paragraph in paragraphs[:_MOST_PARAGRAPHS]:
        if _SOMETHING_ELSE.match(paragraph) or _QUESTION in paragraph:
            break
        count += 1
    return "\n\n".join(paragraphs[:count]), "\n\n".join(paragraphs[count:])


def covered(question: str, blocks: list[str]) -> str:
    opening = f"::::{{container}} after-prediction\n:name: prediction-{question}"
    return "\n\n".join([opening, *blocks, "::::"])
