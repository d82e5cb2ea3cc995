"""A problem to work out by hand, and how the typed numbers are judged."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from coursekit.live.problem import Verdict

_LONGEST = 40  # characters
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ,.'])\d{3}(\1\d{3})*(?=$|(?!\1)[.,]\d+$)")
_ROUNDED_ON_THE_WAY = 0.01
_HOW_TO_TYPE = "Type one number, such as 12, -0.75 or 3/4."


@dataclass(frozen=True)
class _Number:
    """One way to read what was typed. A fraction is exact, and has no last digit."""

    value: float
    last_digit: float = 0  # its place value: 0.01 in 3.14

    def rounds(self, answer: float) -> bool:
        return abs(self.value - answer) <= self.last_digit / 2 + 1e-9 * abs(answer) + 1e-12

    def stands_for(self, answer: float) -> bool:
        if isinstance(answer, int):
            return self.value == answer
        if math.isclose(self.value, answer, rel_tol=1e-9, abs_tol=1e-12):
            return True
        if self.last_digit and abs(self.value) < 9.5 * self.last_digit:  # a single digit
            return False
        if math.isclose(answer, float(f"{answer:.3g}"), rel_tol=1e-9):  # no step needed rounding
            return self.rounds(answer)
        is_cut_off = (
            0 <= abs(answer) - abs(self.value) < self.last_digit and self.value * answer > 0
        )
        is_near = math.isclose(self.value, answer, rel_tol=_ROUNDED_ON_THE_WAY)
        return self.rounds(answer) or is_cut_off or is_near


def _readings(typed: str) -> list[_Number]:
    """`1,250` is 1.25 in some countries and 1250 in others, and either reading may be right."""
    text = " ".join(typed.lower().replace("−", "-").replace("–", "-").split()).replace("- ", "-")
    if len(text) > _LONGEST:
        return []
    if text.count("/") == 1:
        above, below = map(_readings, text.split("/"))
        return [_Number(a.value / b.value) for a in above for b in below if b.value]
    digits = text.removesuffix("%").strip()
    spellings = [digits.replace(",", ".")]
    if grouped := _GROUPED.match(digits):
        spellings.append(digits.replace(grouped[1], "").replace(",", "."))
    numbers = [Decimal(spelling) for spelling in spellings if _DECIMAL.fullmatch(spelling)]
    if text.endswith("%"):
        numbers = [*(number.scaleb(-2) for number in numbers), *numbers]
    return [_Number(float(n), 10.0 ** int(n.as_tuple().exponent)) for n in numbers]


@dataclass(frozen=True)
class Blank:
    """One number to find. An `int` is a count, and must be exact. A `float` may be rounded."""

    label: str
    answer: float
    slips: Mapping[str, float] = field(default_factory=dict)
    """What to tell the learner, and the number that this slip gives."""

    def judge(self, typed: str) -> Verdict:
        numbers = _readings(typed)
        if not numbers:
            return Verdict(None, _HOW_TO_TYPE)
        if any(number.stands_for(self.answer) for number in numbers):
            return Verdict(True, "")
        for message, value in self.slips.items():
            if any(number.stands_for(value) for number in numbers):
                return Verdict(False, message)
        if any(_Number(-n.value, n.last_digit).stands_for(self.answer) for n in numbers):
            return Verdict(False, "The size is right. Check the sign.")
        if 0 < self.answer < 1 and any(n.stands_for(100.0 * self.answer) for n in numbers):
            return Verdict(None, "If that is a percentage, type % after it.")
        if isinstance(self.answer, float) and any(
            n.value and n.rounds(self.answer) for n in numbers
        ):
            return Verdict(None, "Give one more digit.")
        return Verdict(False, f"It is not {typed.strip()}. Check each step.")


@dataclass(frozen=True)
class Problem:
    name: str
    question: str
    """It holds all that is needed, because the review asks it away from its lesson."""
    blanks: tuple[Blank, ...]
    steps: tuple[str, ...]

    def judge(self, typed: Sequence[str]) -> Verdict:
        verdicts = {b.label: b.judge(text) for b, text in zip(self.blanks, typed, strict=True)}
        if unread := [f"{label}: {v.message}" for label, v in verdicts.items() if v.right is None]:
            return Verdict(None, "\n".join(unread))
        if all(verdict.right for verdict in verdicts.values()):
            return Verdict(True, "")
        if len(verdicts) == 1:
            return next(iter(verdicts.values()))
        lines = (f"{label}: {v.message or 'Right.'}" for label, v in verdicts.items())
        return Verdict(False, "\n" + "\n".join(lines))
