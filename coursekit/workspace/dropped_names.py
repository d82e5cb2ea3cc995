"""Names that a learner's cell took from the old lesson, and that the new one does not give it."""

import ast
from collections.abc import Iterable

from coursekit.statements import Statement, statements
from coursekit.workspace.notebook import Cell, text


def _statements(cell: Cell) -> list[Statement]:
    return statements(text(cell)) if cell["cell_type"] == "code" else []


def _import_lines(statement: Statement) -> dict[str, str]:
    """Each name that it imports, with a line that imports only that."""
    lines, node = {}, ast.parse(statement.text).body[-1]
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in list(node.names):
            node.names = [alias]
            lines[alias.asname or alias.name.partition(".")[0]] = ast.unparse(node)
    return lines


class DroppedNames:
    """Show it the cells of the new notebook in order."""

    def __init__(self, old_lesson: Iterable[Cell]) -> None:
        self._lines: dict[str, str] = {}  # empty for a name that was not imported
        for statement in (statement for cell in old_lesson for statement in _statements(cell)):
            self._lines |= dict.fromkeys(statement.binds, "") | _import_lines(statement)
        self._defined = set[str]()

    def missed_by(self, cell: Cell) -> tuple[list[str], list[str]]:
        """The import lines that this cell now lacks, and the other names that it lacks."""
        self._defined.update(*(statement.binds for statement in _statements(cell)))
        read = {name for statement in _statements(cell) for name in statement.reads}
        missing = sorted((read & self._lines.keys()) - self._defined)
        imported = [name for name in missing if self._lines[name]]
        self._defined.update(imported)
        return [self._lines[n] for n in imported], [n for n in missing if n not in imported]
