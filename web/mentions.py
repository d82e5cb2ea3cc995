"""Which of a control's values the prose around its lab speaks of."""

import re
import unicodedata
from collections.abc import Iterator

from web.recording import Dial

_BESIDE, _NEAR, _FAR = 2, 6, 7  # words between a control's name and a number
_IN_A_ROW = 8
_NAMES_NOTHING = {"of", "the", "in", "for", "it", "on", "per", "from", "to", "out", "each"}
_NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def mentioned(dial: Dial, prose: str) -> list[int]:
    """The notches that are mentioned, the surest first."""
    if dial.kind != "slider":
        return [n for n, text in enumerate(dial.readouts) if text and _says(prose, text)]
    sentences = re.split(r"[.?!]\s|\n\n|\|\n", _plain(prose))
    found = [pair for sentence in sentences for pair in _in_sentence(dial, _words(sentence))]
    return list(dict.fromkeys(notch for _, notch in sorted(found, key=lambda pair: pair[0])))


def _in_sentence(slider: Dial, words: list[str]) -> Iterator[tuple[int, int]]:
    """Notches, each after a measure of doubt: mostly how far its number is from the name."""
    names = {word for word in _words(slider.label) if not re.fullmatch(_NUMBER, word)}
    places = [i for i, word in enumerate(words) if word in names - _NAMES_NOTHING]
    notch_of = {number: n for n, number in enumerate(slider.numbers) if number is not None}
    if places and "one notch at a time" in " ".join(words):
        yield from ((_BESIDE, n) for n in range(len(slider.readouts))[slider.start :][:_IN_A_ROW])
    for i, word in enumerate(words):
        if not (notch_of and re.fullmatch(_NUMBER, word)):
            continue
        away, value = min((abs(i - place) for place in places), default=_FAR), float(word)
        if value in notch_of and away <= _NEAR:
            yield away, notch_of[value]
        elif value in notch_of and i and words[i - 1] in ("at", "with"):
            yield _FAR, notch_of[value]
        elif min(notch_of) < value < max(notch_of) and away <= _BESIDE:
            yield _NEAR, notch_of[min(notch_of, key=lambda number: abs(number - value))]


def _says(prose: str, text: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(text)}(?!\w)", prose, re.IGNORECASE))


def _words(text: str) -> list[str]:
    words = re.findall(rf"(?<!\w){_NUMBER}|\w+", text.lower())
    return [word.removesuffix("s") or word for word in words]


def _plain(prose: str) -> str:
    """Math as the controls spell it: θ₁ for `\\theta_1`, and 1e-3 for `10^{-3}`."""
    prose = re.sub(r"\\(?:var)?([a-z]+)", lambda command: _greek(command[1]), prose)
    prose = re.sub(r"_(\d)", lambda digit: digit[1].translate(_SUBSCRIPTS), prose)
    prose = re.sub(r"10\^\{?(-?\d+)\}?", r"1e\1", prose.replace("−", "-"))
    prose = re.sub(r"\b(?:[Ww]eek|[Ss]ection|[Ss]itting) \d+|\]\([^)]*\)", "", prose)
    return re.sub(r"(?<=\d)(?:,|\{,\})(?=\d{3})", "", prose)


def _greek(name: str) -> str:
    try:
        return unicodedata.lookup(f"greek small letter {name.replace('lambda', 'lamda')}")
    except KeyError:
        return " "
