"""The committed notebooks, in the order in which they are read."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from coursekit.errors import CourseError, unknown

ROOT = Path(__file__).resolve().parents[2]
Notches = dict[str, list[float | str]]
"""For a control's label, the numbers or the readouts that must be on offer."""


def declared(cell: NotebookNode) -> dict[str, Any]:
    """What the lesson's source says about this cell for the web edition."""
    return cell.metadata.get("web", {})


def last_statement(code: str) -> str:
    """Without comments, and with single quotes."""
    return "".join(map(ast.unparse, ast.parse(code).body[-1:]))


@dataclass(frozen=True)
class Page:
    name: str
    cells: list[NotebookNode]
    data_sets: list[str]

    def __post_init__(self) -> None:
        for number in range(len(self.cells)):
            if self.notches(number) and number not in self.lab_cells:
                raise CourseError(f"Cell {number} of {self.name} has notches but shows no lab.")

    @property
    def code(self) -> dict[int, str]:
        return {n: cell.source for n, cell in enumerate(self.cells) if cell.cell_type == "code"}

    @property
    def lab_cells(self) -> list[int]:
        return [n for n, source in self.code.items() if last_statement(source).endswith(".show()")]

    @cached_property
    def exercises(self) -> dict[int, str]:
        return self._ending_on(r"check\((\w+)\)")

    @cached_property
    def problems(self) -> dict[int, str]:
        return self._ending_on(r"problem\('(\w+)'\)")

    @cached_property
    def quizzes(self) -> dict[int, str]:
        return self._ending_on(r"quiz\('(?!review')(\w+)'\)")

    def _ending_on(self, call: str) -> dict[int, str]:
        """The cells whose last statement is such a call, each with the name in that call."""
        found = {n: re.fullmatch(call, last_statement(code)) for n, code in self.code.items()}
        return {n: match[1] for n, match in found.items() if match}

    @property
    def following(self) -> str | None:
        return next(
            (declared(cell)["next"] for cell in self.cells if "next" in declared(cell)), None
        )

    def notches(self, number: int) -> Notches:
        return declared(self.cells[number]).get("notches", {})


def read_pages(folder: Path = ROOT / "notebooks") -> list[Page]:
    """The start page, those that follow from it by their `next`, and then the others."""
    left = {}
    for path in sorted(folder.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        left[path.stem] = Page(path.stem, notebook.cells, notebook.metadata.data_sets)
    for page in left.values():
        if page.following and page.following not in left:
            raise unknown(f"notebook to follow {page.name}", page.following, left)
    chain = []
    name = next(iter(left), None)
    while name in left:
        chain.append(left.pop(name))
        name = chain[-1].following
    return [*chain, *left.values()]
