"""Carrying a learner's cells into a new version of the lesson, each near where it was."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfVectorizer

from coursekit.words import listed
from coursekit.workspace.dropped_names import DroppedNames
from coursekit.workspace.notebook import Cell, Copy, fingerprint, tags, text

_SAME_PASSAGE, _EDITED_PASSAGE = 0.35, 0.5  # cosine similarities
_GAP = "raise NotImplementedError"
_TASK = re.compile(r"""^check\(["'](\w+)["'],""", re.M)
_BINDING = re.compile(r"^(?:(?:def|class) +|(?:from|import) .*\b(?=\w+$)|(?=\w+ *=))(\w+)", re.M)


@dataclass
class _Carried:
    cell: Cell
    after: int  # the new lesson's cell that it follows, or -1 at the very top
    is_version: bool = False  # of that cell, as an answer is of its stub


def own_cells(copy: Copy, lesson: list[Cell]) -> dict[int, Cell]:
    """The cells that the learner added or changed, by their place in the copy."""
    known = Counter(copy.made_from) | Counter(map(fingerprint, lesson))
    own = {}
    for place, (cell, mark) in enumerate(zip(copy.cells, copy.fingerprints, strict=True)):
        known[mark] -= 1
        is_note = cell.get("metadata", {}).get("coursekit") == mark
        if (
            known[mark] < 0
            and not is_note
            and (text(cell) or cell.get("attachments") or tags(cell))
        ):
            own[place] = cell
    return own


def carry_over(copies: list[Copy], lesson: list[Cell]) -> list[Cell]:
    """The lesson with the work from these copies. Of two answers, the later copy's runs last."""
    following: dict[int, list[Cell]] = {place: [] for place in range(-1, len(lesson))}
    heads = {place: [cell] for place, cell in enumerate(lesson)}
    stubs, seen = stubs_in(lesson), set[str]()
    for copy in copies:
        for carried in _place(copy, lesson):
            cell, place = carried.cell, carried.after
            if fingerprint(cell) in seen:
                continue
            if carried.is_version and fingerprint(lesson[place]) in copy.made_from:
                heads[place] = []
            elif carried.is_version and place in stubs.values():
                heads[place] = _revised_stub(lesson[place], cell, own_cells(copy, lesson).values())
                cell = _may_fail(cell) if _tasks(cell) else cell  # its data may have changed too
            elif carried.is_version:
                following[place].append(_note("The cell above was updated. Your version follows."))
                cell = _may_fail(cell)
            if _is_unfinished(cell) and (names := answered(cell, stubs)):
                following[stubs[names[0]]].insert(0, cell)  # where it overrides no answer
            else:
                following[place].append(cell)
        seen.update(copy.fingerprints[place] for place in own_cells(copy, lesson))
    cells = [cell for place in following for cell in heads.get(place, []) + following[place]]
    return _with_dropped_names(cells, copies, lesson) if seen else cells


def _with_dropped_names(cells: list[Cell], copies: list[Copy], lesson: list[Cell]) -> list[Cell]:
    """A cell gets back the imports that it relied on, and is told of other names that are gone."""
    dropped = DroppedNames(
        cell
        for copy in copies
        for cell, mark in zip(copy.cells, copy.fingerprints, strict=True)
        if mark in copy.made_from
    )
    shipped, mended = set(map(fingerprint, lesson)), []
    for cell in cells:
        imports, others = dropped.missed_by(cell)
        if fingerprint(cell) not in shipped:
            if imports:
                source = "\n".join(
                    ["# Your next cell needs this from the earlier lesson.", *imports]
                )
                mended.append(_may_fail({"cell_type": "code", "source": source}))
            if others:
                names = listed(f"`{name}`" for name in others)
                where = "Your earlier notebook is in the folder `earlier`."
                mended.append(_note(f"Your next cell uses {names}, now gone from above. {where}"))
                cell = _may_fail(cell)
        mended.append(cell)
    return mended


def _may_fail(cell: Cell) -> Cell:
    """An error in it will not stop Run All."""
    tagged = {"tags": sorted({*tags(cell), "raises-exception"})}
    return cell | {"metadata": cell.get("metadata", {}) | tagged}


def _place(copy: Copy, lesson: list[Cell]) -> list[_Carried]:
    """Walk down the copy, keeping track of the matching cell of the new lesson."""
    own, stubs = own_cells(copy, lesson), stubs_in(lesson)
    if not own:
        return []
    alike = _similarities(copy.cells, lesson)
    old = [row for row in range(len(copy.cells)) if row not in own and text(copy.cells[row])]
    free = set(range(len(lesson)))
    missing = set(copy.made_from) - set(copy.fingerprints)
    # Cells that the update leaves as they were, and that the learner has edited or deleted.
    vacant = {p for p in free if fingerprint(lesson[p]) in missing}
    left_unanswered = stubs_in([copy.cells[row] for row in old])
    taken = vacant | {place for name, place in stubs.items() if name not in left_unanswered}
    scores = np.where(alike >= _SAME_PASSAGE, alike**2, 0)[old]
    scores[:, sorted(taken)] = 0
    pairs = zip(*linear_sum_assignment(scores, maximize=True), strict=True)
    matches = {old[row]: int(place) for row, place in pairs if scores[row, place]}
    free -= {*matches.values(), *stubs.values()}

    position = -1
    carried: list[_Carried] = []
    defined_at: dict[str, int] = {}
    for row, cell in enumerate(copy.cells):
        if row in old:
            position = matches.get(row, position + (position + 1 in free - vacant))
        elif names := answered(cell, stubs):
            in_stub = [stubs[n] for n in names if n not in {*left_unanswered, *defined_at}]
            if in_stub:
                position = max(in_stub)
            place = max(position, *(defined_at.get(name, stubs[name]) for name in names))
            defined_at |= dict.fromkeys(names, place)
            _bring_helpers(carried, cell, place, stubs)
            carried.append(_Carried(cell, place, is_version=place in in_stub))
        elif row in own:
            gap_end = next(p for p in range(position + 1, len(lesson) + 1) if p not in free)
            nearby = sorted({*range(position + 1, gap_end), *(vacant & free)})
            edited = [p for p in nearby if alike[row, p] >= _EDITED_PASSAGE]
            if (
                position + 1 in vacant & free
                and lesson[position + 1]["cell_type"] == cell["cell_type"]
            ):
                edited.append(position + 1)
            if edited:
                position = edited[alike[row, edited].argmax()]
                free.remove(position)
            carried.append(_Carried(cell, position, is_version=bool(edited)))
    return carried


def _similarities(cells: list[Cell], lesson: list[Cell]) -> NDArray[np.float64]:
    """From 0 to 1 for each pair of cells of one type. Rare words count for the most."""
    both = cells + lesson
    words = TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True)
    vectors = words.fit_transform([f"{cell['cell_type']} {text(cell)}" for cell in both])
    kinds = np.array([cell["cell_type"] for cell in both])
    alike = (vectors @ vectors.T).toarray() * (kinds[:, None] == kinds)
    return alike[: len(cells), len(cells) :]


def _bring_helpers(
    earlier: list[_Carried], answer: Cell, place: int, stubs: dict[str, int]
) -> None:
    """An exercise may have moved up, past added cells that define what its answer uses."""
    added = {
        number: carried.cell
        for number, carried in enumerate(earlier)
        if not carried.is_version and _defined(carried.cell).isdisjoint(stubs)
    }
    for number in helpers_of([answer], added):
        earlier[number].after = min(earlier[number].after, place)


def helpers_of(cells: Iterable[Cell], candidates: Mapping[int, Cell]) -> list[int]:
    """The candidates that define a name which these cells use, or which a later helper uses."""
    used, found = {word for cell in cells for word in re.findall(r"\w+", text(cell))}, []
    for number in sorted(candidates, reverse=True):
        if used & _defined(candidates[number]):
            found.append(number)
            used.update(re.findall(r"\w+", text(candidates[number])))
    return found


def _defined(cell: Cell) -> set[str]:
    """Found without parsing, since a learner's cell need not be valid Python."""
    return set(_BINDING.findall(text(cell))) if cell["cell_type"] == "code" else set()


def stubs_in(cells: list[Cell]) -> dict[str, int]:
    """Each exercise's or task's name, and the place of its cell."""
    return {name: place for place, cell in enumerate(cells) for name in _tasks(cell)} | {
        name: place
        for place, cell in enumerate(cells)
        if _GAP in text(cell)
        for name in _defined(cell)
        if f"def {name}(" in text(cell)
    }


def _tasks(cell: Cell) -> list[str]:
    return _TASK.findall(text(cell)) if cell["cell_type"] == "code" else []


def answered(cell: Cell, stubs: dict[str, int]) -> list[str]:
    """`accuracy = 0.9` is no answer, but `sigmoid = expit` above `check(sigmoid)` is."""
    names = sorted(_defined(cell) & stubs.keys())
    exercises = [name for name in names if re.search(rf"(def +|check\(){name}\b", text(cell))]
    return exercises + [name for name in _tasks(cell) if name in stubs]


def _is_unfinished(cell: Cell) -> bool:
    return _GAP in text(cell) and not re.search(r"\breturn\b", text(cell).split('"""')[-1])


def _revised_stub(stub: Cell, answer: Cell, own: Iterable[Cell]) -> list[Cell]:
    """What stands above an answer whose stub has changed: the new wording, as text if possible."""
    start, _, call = (text(stub), "", "") if _tasks(stub) else text(stub).rpartition(_GAP)
    defined = {name for cell in (own if _tasks(stub) else [answer]) for name in _defined(cell)}
    if _defined(stub) <= defined and call.strip() in text(answer):
        quoted = f"\n\n````python\n{start.rstrip()}\n````"
        return [
            _note("This exercise was updated to read as follows. Your answer is below.", quoted)
        ]
    return [stub]


def _note(sentence: str, more: str = "") -> Cell:
    """It carries its own fingerprint, so that the next update drops it unless it was edited."""
    cell = {"cell_type": "markdown", "source": f"*{sentence}*{more}"}
    return cell | {"metadata": {"coursekit": fingerprint(cell)}}
