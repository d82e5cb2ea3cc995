"""Fewer notches for a lab that has more settings than can be drawn beforehand."""

from collections.abc import Mapping, Sequence
from math import prod

from coursekit.errors import unknown
from web.mentions import mentioned
from web.recording import Dial

MOST_FRAMES = 360


def thinned(
    dials: Sequence[Dial], prose: str, chosen: Mapping[str, list[str]], most: int = MOST_FRAMES
) -> list[list[int]]:
    """The notches to offer on each control, with at most `most` settings between them.

    A control has the readouts `chosen` for its label, or else begins with its start alone. Then
    the one that is furthest behind takes its next offer, for as long as one can afford to.
    """
    labels = [dial.label for dial in dials]
    if strays := chosen.keys() - labels:
        raise unknown("control", min(strays), labels)
    offers = [[] if dial.label in chosen else _offers(dial, prose) for dial in dials]
    kept = [{dial.start, *map(dial.notch, chosen.get(dial.label, []))} for dial in dials]
    for _, i, offer in sorted(
        ((is_filling, len(offer)), i, sorted(offer))
        for i, ladder in enumerate(offers)
        for is_filling, offer in ladder
    ):
        others = prod(map(len, kept)) // len(kept[i])
        if others * len(offer) <= most:
            kept[i] = set(offer)
    return [sorted(notches) for notches in kept]


def _offers(dial: Dial, prose: str) -> list[tuple[bool, set[int]]]:
    """The start, the ends and what the prose mentions, one by one; then evenly spaced filling."""
    count = len(dial.readouts)
    ends = sorted({0, count - 1}, key=lambda end: -abs(end - dial.start))
    first, *rest = [*mentioned(dial, prose), dial.start]
    wanted = list(dict.fromkeys([dial.start, ends[0], first, ends[1], *rest]))
    needs = [set(wanted[:n]) for n in range(1, len(wanted) + 1)]
    spaced = [set(range(dial.start % step, count, step)) for step in range(1, count)]
    return [(False, need) for need in needs] + [(True, needs[-1] | even) for even in spaced]
