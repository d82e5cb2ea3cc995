"""A lesson's cells, rewritten as those of an nbgrader source notebook."""

import ast
import re
from collections.abc import Iterator, Mapping
from textwrap import dedent, indent

from coursekit.errors import CourseError
from coursekit.exercises import catalog
from coursekit.exercises.exercise import Exercise
from coursekit.exercises.source import solution_source
from coursekit.paths import NOTEBOOKS
from coursekit.workspace.notebook import Cell, tags, text

SKIPPED = "skip-execution"
"""nbgrader runs no cell with this tag. JupyterLab runs it as any other."""

_RULES = """\
**This lesson is an assignment.** Under each exercise is a cell that marks it. Run your answer, and
then that cell. After you hand in, your functions are also tried on inputs that you have not seen.

- Your function may call your earlier answers, and the helpers that the exercise mentions. Calling
  the course's own version of it earns nothing.
- Only exercises are marked, and the cells with labs and experiments are skipped. Any import or
  helper that your answer needs is still run. Your feedback may show a `NameError` for another line
  that uses a variable of a skipped cell, and that costs nothing.
- Save the notebook, and hand it in under the name that it came with. Under any other name, it is
  not marked."""
_WITHHOLD = "from coursekit.teaching import withhold_solutions\n\nwithhold_solutions()"
_NO_VERDICT_YET = "# This cell shows nothing yet. The verdict comes with your feedback."
_GRADED = """\
from coursekit.teaching import grade

{visible}
### BEGIN HIDDEN TESTS
grade("{name}", hidden=True)
### END HIDDEN TESTS"""


def checked_names(lesson: list[Cell]) -> list[str]:
    """The exercises that a lesson sets. Tasks, which are checked by a name in quotes, are not."""
    code = "\n".join(text(cell) for cell in lesson if cell["cell_type"] == "code")
    return list(dict.fromkeys(re.findall(r"^check\( *(\w+) *\)", code, re.M)))


def as_assignment(lesson: list[Cell], exercises: Mapping[str, Exercise]) -> list[Cell]:
    stubs = {_stub_of(name, lesson): exercise for name, exercise in exercises.items()}
    if len(stubs) < len(exercises):
        raise CourseError("Give each exercise a cell of its own, so that it is marked by itself.")
    first = next(place for place, cell in enumerate(lesson) if cell["cell_type"] == "code")
    cells: list[Cell] = []
    for place, cell in enumerate(lesson):
        if place == first:
            imports = "" if place in stubs else text(cell)
            cells.append({"cell_type": "markdown", "source": _RULES})
            cells.append(_nbgrader_cell("setup", f"{_WITHHOLD}\n\n{imports}".strip(), locked=True))
        if place in stubs:
            cells += _exercise_cells(text(cell), stubs[place])
        elif cell["cell_type"] == "markdown":
            cells.append(cell | {"source": _with_links_up(text(cell))})
        elif cell["cell_type"] != "code" or (place != first and _only_defines(text(cell))):
            cells.append(cell)
        elif place != first:
            cells.append(cell | {"metadata": {"tags": [*tags(cell), SKIPPED]}})
    return cells


def _stub_of(name: str, lesson: list[Cell]) -> int:
    places = [
        place
        for place, cell in enumerate(lesson)
        if cell["cell_type"] == "code" and re.search(rf"^def {name}\(", text(cell), re.M)
    ]
    if len(places) != 1:
        raise CourseError(f"One cell must hold `def {name}(...)`, but {len(places)} do.")
    return places[0]


def _exercise_cells(stub: str, exercise: Exercise) -> Iterator[Cell]:
    name = exercise.name
    yield _nbgrader_cell(name, _solved(stub, exercise), solution=True)
    # A teacher's own exercise is not released, since its file holds the solution.
    visible = f'grade("{name}")' if name in catalog.by_name() else _NO_VERDICT_YET
    source = _GRADED.format(name=name, visible=visible)
    graded = _nbgrader_cell(f"{name}-marks", source, grade=True, locked=True, points=1)
    graded["metadata"]["tags"] = ["raises-exception"]  # or Run All would stop at it
    yield graded


def _solved(stub: str, exercise: Exercise) -> str:
    """The stub with the reference's body between nbgrader's marks, and without its `check`."""
    try:
        gap = _body(stub, exercise.name)
    except SyntaxError as error:
        raise CourseError(
            f"Line {error.lineno} of the cell that defines {exercise.name}: {error.msg}."
        ) from None
    if isinstance(gap[-1], ast.Raise):  # any lines above it are there to start the student off
        gap = gap[-1:]
    lines = stub.split("\n")
    before, after = lines[: gap[0].lineno - 1], lines[gap[-1].end_lineno :]
    if not any(line.startswith(f"def {exercise.name}(") for line in before):
        raise CourseError(f"Put the body of {exercise.name} on a line of its own.")
    marked = f"### BEGIN SOLUTION\n{_solution_body(exercise)}\n### END SOLUTION"
    solution = indent(marked, lines[gap[0].lineno - 1][: gap[0].col_offset])
    after = [line for line in after if not line.startswith("check(")]
    return "\n".join([*before, solution, *after]).strip()


def _solution_body(exercise: Exercise) -> str:
    source = solution_source(exercise)
    lines = source.splitlines()
    imports = [line for line in lines if line.startswith(("from ", "import "))]
    body = lines[_body(source, exercise.name)[0].lineno - 1 :]
    return "\n".join([*imports, dedent("\n".join(body))])


def _body(source: str, name: str) -> list[ast.stmt]:
    """The statements of the function with this name, after its docstring."""
    (function,) = (
        node
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef) and node.name == name
    )
    return function.body[ast.get_docstring(function) is not None :] or function.body


def _only_defines(source: str) -> bool:
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # IPython's own syntax, such as %timeit
        return False
    return all(isinstance(s, ast.Import | ast.ImportFrom | ast.FunctionDef) for s in statements)


def _with_links_up(markdown: str) -> str:
    """nbgrader puts an assignment into a folder of its own, inside the student's course folder."""
    pages = "|".join(re.escape(path.name) for path in NOTEBOOKS.glob("*.ipynb"))
    return re.sub(rf"\]\((?={pages})", "](../", markdown)


def _nbgrader_cell(grade_id: str, source: str, **roles: int) -> Cell:
    plain = dict.fromkeys(("grade", "locked", "solution", "task"), False)
    nbgrader = plain | roles | {"grade_id": grade_id, "schema_version": 3}
    return {"cell_type": "code", "source": source, "metadata": {"nbgrader": nbgrader}}
