"""Names that a learner's cell took from the old lesson, and that the new one does not give it."""

import ast
import symtable
import warnings
from collections.abc import Iterable

from coursekit.workspace.notebook import Cell, text


def _names(cell: Cell) -> tuple[set[str], set[str]]:
    """The notebook's names that a cell defines, and those that it needs from other cells."""
    if cell["cell_type"] != "code":
        return set(), set()
    try:
        with warnings.catch_warnings(action="ignore"):
            top = symtable.symtable(text(cell), "cell", "exec")
    except (SyntaxError, ValueError):  # a learner's cell need not be valid Python
        return set(), set()
    defined = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    needed, scopes = set[str](), [top]
    while scopes:
        scope = scopes.pop()
        needed |= {s.get_name() for s in scope.get_symbols() if s.is_global()}
        scopes += scope.get_children()
    return defined, needed - defined


def _imports(cell: Cell) -> dict[str, str]:
    """Each name that a lesson's cell imports, with a line that imports only that."""
    lines = {}
    for statement in ast.parse(text(cell)).body if _names(cell)[0] else ():
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in list(statement.names):
                statement.names = [alias]
                lines[alias.asname or alias.name.partition(".")[0]] = ast.unparse(statement)
    return lines


class DroppedNames:
    """Show it the cells of the new notebook in order."""

    def __init__(self, old_lesson: Iterable[Cell]) -> None:
        self._lines: dict[str, str] = {}  # empty for a name that was not imported
        for cell in old_lesson:
            self._lines |= dict.fromkeys(_names(cell)[0], "") | _imports(cell)
        self._defined = set[str]()

    def missed_by(self, cell: Cell) -> tuple[list[str], list[str]]:
        """The import lines that this cell now lacks, and the other names that it lacks."""
        defined, needed = _names(cell)
        missing = sorted((needed & self._lines.keys()) - self._defined)
        imported = [name for name in missing if self._lines[name]]
        self._defined |= defined | set(imported)
        return [self._lines[n] for n in imported], [n for n in missing if n not in imported]
