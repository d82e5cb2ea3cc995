"""Fewer notches for a lab that has more settings than can be drawn beforehand."""

from collections.abc import Sequence
from math import prod

from coursekit.errors import CourseError, unknown
from tools.web.course import Notches
from tools.web.recording import Dial

MOST_FRAMES = 360


def thinned(dials: Sequence[Dial], declared: Notches, most: int = MOST_FRAMES) -> list[list[int]]:
    """The notches to offer on each control, with at most `most` settings between them.

    If they do not all fit, a control begins with its start and the notches declared for its label.
    Then the one that is furthest behind takes its next offer, for as long as one can afford to.
    A declaration that runs from end to end is complete, and gets no offers.
    """
    labels = [dial.label for dial in dials]
    if strays := declared.keys() - labels:
        raise unknown("control", min(strays), labels)
    listed = [set(dial.notches(declared.get(dial.label, []))) for dial in dials]
    if prod(len(dial.readouts) for dial in dials) <= most:
        return [list(range(len(dial.readouts))) for dial in dials]
    kept = [notches | {dial.start} for dial, notches in zip(dials, listed, strict=True)]
    if (count := prod(map(len, kept))) > most:
        raise CourseError(f"With the starts, they make {count} settings, and the limit is {most}.")
    offers = [
        ((is_filling, len(offer)), i, sorted(offer))
        for i, dial in enumerate(dials)
        if not {0, len(dial.readouts) - 1} <= listed[i]
        for is_filling, offer in _offers(dial, kept[i])
    ]
    for _, i, offer in sorted(offers):
        others = prod(map(len, kept)) // len(kept[i])
        if others * len(offer) <= most:
            kept[i] = set(offer)
    return [sorted(notches) for notches in kept]


def _offers(dial: Dial, needed: set[int]) -> list[tuple[bool, set[int]]]:
    """What is needed, with the farther end, then with both, then with evenly spaced filling."""
    count = len(dial.readouts)
    farther_end = max(0, count - 1, key=lambda end: abs(end - dial.start))
    with_ends = needed | {0, count - 1}
    spaced = [set(range(dial.start % step, count, step)) for step in range(1, count)]
    filled = [(True, with_ends | even) for even in spaced]
    return [(False, needed | {farther_end}), (False, with_ends), *filled]
