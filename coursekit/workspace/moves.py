"""Answers whose exercise is now in another notebook."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from coursekit.workspace.carry import answered, helpers_of, own_cells, stubs_in
from coursekit.workspace.notebook import Cell, Copy


@dataclass(frozen=True)
class Move:
    origin: str
    destination: str
    work: Copy
    """The old lesson's cells, for the names that they define, and then the cells that move."""
    leaving: frozenset[str]
    """Fingerprints of the cells that the old notebook no longer needs."""


def moves(lessons: Mapping[str, list[Cell]], copies: Mapping[str, list[Copy]]) -> Iterator[Move]:
    """Both are by the notebook's name."""
    for destination, lesson in lessons.items():
        stubs = stubs_in(lesson)
        # An answer that was only pasted into another week has its exercise here already.
        had = {
            name for c in copies[destination] for cell in c.cells for name in answered(cell, stubs)
        }
        if new := {name: place for name, place in stubs.items() if name not in had}:
            for origin in lessons.keys() - {destination}:
                for copy in copies[origin]:
                    if move := _move(copy, lessons[origin], new):
                        yield Move(origin, destination, *move)


def _move(
    copy: Copy, lesson: list[Cell], new: dict[str, int]
) -> tuple[Copy, frozenset[str]] | None:
    names = {row: found for row, cell in enumerate(copy.cells) if (found := answered(cell, new))}
    own = own_cells(copy, lesson) if names else {}
    staying, moving = stubs_in(lesson), list[int]()
    for row, cell in own.items():
        if row in names or (row - 1 in moving and not answered(cell, staying)):
            moving.append(row)
    if not moving:
        return None
    others = {row: cell for row, cell in own.items() if row not in moving}
    helpers = helpers_of([own[row] for row in moving], others)
    old = [row for row in range(len(copy.cells)) if row not in own]
    still_used = helpers_of(others.values(), {row: own[row] for row in moving})
    kept = {*still_used, *(row for row in moving if answered(own[row], staying))}
    leaving = frozenset(copy.fingerprints[row] for row in moving if row not in kept)
    return copy.only([*old, *sorted({*helpers, *moving})]), leaving
