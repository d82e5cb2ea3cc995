"""nbgrader's first step with a submission: undoing what editing has done to the marking.

A class's configuration names the class here. Nothing else imports this module, or nbgrader.
"""

from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_locked, is_solution

from coursekit.statements import Statement, needed_for, statements
from coursekit.teaching.assignment import SKIPPED


class MendSubmission(NbGraderPreprocessor):  # type: ignore[misc]
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        course, names = CourseDirectory(config=self.config), resources["nbgrader"]
        folder = course.format_path(course.release_directory, ".", names["assignment"])
        released = nbformat.read(Path(folder, f"{names['notebook']}.ipynb"), as_version=4)
        nb.cells, nb.nbformat_minor = mended(nb.cells, released.cells), released.nbformat_minor
        return nb, resources


def mended(cells: list[NotebookNode], released: list[NotebookNode]) -> list[NotebookNode]:
    originals = {name: cell for cell in released if (name := _grade_id(cell))}
    answers = [name for name, cell in originals.items() if is_solution(cell)]
    cells = _with_one_of_each(cells, originals)
    _put_back_missing(cells, originals)
    for name in answers:
        _mark_after_answer(cells, name)
    cells = _with_answers_run(cells, answers)
    return [nbformat.from_dict(cell | {"id": f"cell-{n:03}"}) for n, cell in enumerate(cells)]


def _grade_id(cell: NotebookNode) -> str | None:
    match cell:
        case {"metadata": {"nbgrader": {"grade_id": str(name)}}}:
            return name
    return None


def _code(cell: NotebookNode) -> list[Statement]:
    return statements(cell.source) if cell.cell_type == "code" else []


def _defines(cell: NotebookNode, name: str) -> bool:
    return any(name in statement.binds and not statement.is_stub for statement in _code(cell))


def _with_one_of_each(
    cells: list[NotebookNode], originals: dict[str, NotebookNode]
) -> list[NotebookNode]:
    """One cell for each of nbgrader's ids, as released. Any copies become ordinary cells.

    Duplicating or splitting a cell copies its id, and that stops nbgrader for the whole class.
    """
    cells = list(cells)
    ids = list(map(_grade_id, cells))
    for cell in cells:
        cell.setdefault("metadata", {}).pop("nbgrader", None)
    for name, original in originals.items():
        places = [place for place, own in enumerate(ids) if own == name]
        unchanged = [place for place in places if cells[place].cell_type == original.cell_type]
        # An answer that was turned into text is run as code, unless another has taken its place.
        if not unchanged and any(_defines(cell, name) for cell in cells):
            continue
        for place in (unchanged or places)[-1:]:
            source = original.source if is_locked(original) else cells[place].source
            cells[place] = nbformat.from_dict(original | {"source": source})
    return cells


def _put_back_missing(cells: list[NotebookNode], originals: dict[str, NotebookNode]) -> None:
    """A deleted graded cell goes before nbgrader's next cell, and the imports go to the top."""
    following = len(cells)
    for number, (name, original) in reversed(list(enumerate(originals.items()))):
        ids = list(map(_grade_id, cells))
        if name in ids:
            following = ids.index(name)
        elif is_locked(original):
            cells.insert(following if number else 0, original)


def _mark_after_answer(cells: list[NotebookNode], name: str) -> None:
    """An answer may have been typed anew below the cell that marks it."""
    ids = list(map(_grade_id, cells))
    answer = next((place for place, cell in enumerate(cells) if _defines(cell, name)), 0)
    if (graded := f"{name}-marks") in ids[:answer]:
        cells.insert(answer, cells.pop(ids.index(graded)))


def _with_answers_run(cells: list[NotebookNode], answers: list[str]) -> list[NotebookNode]:
    """What the answers need runs, even from a skipped cell, or below a line that fails."""
    needed = needed_for(answers, [statement for cell in cells for statement in _code(cell)])
    run = []
    for cell in cells:
        if SKIPPED in cell.metadata.get("tags", []):
            run += [cell, *(new_code_cell(s.text) for s in _code(cell) if s in needed)]
        elif is_locked(cell) or len(parts := _cut_before(needed, _code(cell))) < 2:
            run.append(cell)
        else:
            run += [
                *map(new_code_cell, parts[:-1]),
                nbformat.from_dict(cell | {"source": parts[-1]}),
            ]
    return run


def _cut_before(needed: set[Statement], code: list[Statement]) -> list[str]:
    """The code in parts, so that no needed statement follows another kind in its part."""
    parts: list[str] = []
    for place, statement in enumerate(code):
        if place == 0 or (statement in needed and code[place - 1] not in needed):
            parts.append(statement.text)
        else:
            parts[-1] += f"\n{statement.text}"
    return parts
