"""The shipped notebooks: in step with their sources, and run by nbval with all solved."""

import ast
import inspect
import json
import re
import subprocess
import sys

import nbformat
import pytest

from coursekit.exercises import catalog, lookup, tasks
from coursekit.exercises.source import solution_source
from coursekit.storage import Record
from tools.support.lesson_runner import EVERY_SOURCE, code_cells, lab_name, run_lesson, short_name
from tools.support.sources import CHECKED, NOTEBOOKS, SOURCES, WIDGET_VIEW, read_source
from tools.web.course import declared

every_source = pytest.mark.parametrize("source", EVERY_SOURCE)
every_source_with_code = pytest.mark.parametrize(
    "source", [case for case in EVERY_SOURCE if code_cells(*case.values)]
)


def shipped(source):
    return nbformat.read(NOTEBOOKS / f"{source.stem}.ipynb", as_version=4)


def stubs(cell):
    body = ast.parse(cell.source).body if cell.cell_type == "code" else []
    return [n for n in body if isinstance(n, ast.FunctionDef) and n.name in catalog.by_name()]


def task_checks(cell):
    """The lines `check("name", result)`, each with its task's name."""
    return re.findall(r'^(check\("(\w+)", .*)$', cell.source, flags=re.MULTILINE)


def nbval(notebook, folder):
    nbformat.write(notebook, folder / "lesson.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env"]
    # Whose code ran differs once the exercises are solved, and is asserted in the kernel.
    ignored = "This cell ran .*|solid #[0-9A-F]+"
    (folder / "ignored.cfg").write_text(f"[whose code]\nregex: {ignored}\nreplace: -\n")
    command += ["--nbval-sanitize-with", "ignored.cfg"]
    return subprocess.run([*command, "lesson.ipynb"], cwd=folder, capture_output=True, text=True)


def test_every_notebook_has_a_source():
    assert sorted(p.stem for p in NOTEBOOKS.glob("*.ipynb")) == [source.stem for source in SOURCES]


@every_source
def test_notebook_is_in_step_with_its_source(source):
    def cells(notebook):
        return [
            (c.cell_type, c.source, set(c.metadata.get("tags", [])) - {CHECKED}, declared(c))
            for c in notebook.cells
        ]

    assert cells(shipped(source)) == cells(read_source(source)), "run notebooks/build.py"


@every_source
def test_notebook_reads_well_with_no_kernel(source):
    notebook = shipped(source)
    assert WIDGET_VIEW not in json.dumps(notebook)
    for cell in (c for c in notebook.cells if c.cell_type == "code"):
        assert not [
            o for o in cell.outputs if o.output_type == "error" or o.get("name") == "stderr"
        ]
        pictures = [o for o in cell.outputs if "image/png" in o.get("data", {})]
        assert all(picture.metadata["image/png"]["alt"] for picture in pictures)
        assert pictures or not lab_name(cell.source)


@every_source
def test_no_output_names_a_folder_of_the_machine_that_built_it(source):
    outputs = [output for cell in shipped(source).cells for output in cell.get("outputs", [])]
    said = [o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs]
    assert not re.findall(r"/(?:tmp|var|home|root|Users)/\S*", "\n".join(said))


@every_source
def test_links_lead_to_notebooks_that_exist(source):
    links = re.findall(r"\]\((\w+\.ipynb)", source.read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (NOTEBOOKS / link).exists()] == []


@every_source
def test_stubs_match_the_weeks_exercises(source):
    week = {"00": "week00"}.get(short_name(source), short_name(source))
    written = [
        (stub.name, [argument.arg for argument in stub.args.args])
        for cell in shipped(source).cells
        for stub in stubs(cell)
    ]
    assert written == [
        (exercise.name, list(inspect.signature(exercise.reference).parameters))
        for exercise in catalog.by_week().get(week, ())
    ]


@every_source
def test_a_notebook_sets_its_own_tasks(source):
    checked = [name for cell in shipped(source).cells for _, name in task_checks(cell)]
    assert sorted(checked) == sorted(
        task.name for task in tasks.by_name().values() if task.notebook == source.stem
    )


@every_source_with_code
def test_a_lesson_with_exercises_imports_what_the_learner_will_need(source):
    lesson = run_lesson(short_name(source))
    needed = {"np", "hint", "solution"} if "check" in lesson.variables else {"np"}
    assert needed <= set(lesson.variables)


@every_source_with_code
def test_with_nothing_solved_a_lesson_prints_what_was_shipped(source):
    cells = [cell for cell in shipped(source).cells if cell.cell_type == "code"]
    assert any(CHECKED in cell.metadata.get("tags", []) for cell in cells)
    for cell, printed in zip(cells, run_lesson(short_name(source)).printed, strict=False):
        if CHECKED in cell.metadata.get("tags", []):
            texts = [o.text for o in cell.outputs if o.output_type == "stream"]
            values = [
                o.data["text/plain"] for o in cell.outputs if o.output_type == "execute_result"
            ]
            assert texts or values
            assert all(text in printed for text in texts), cell.source
            assert all(f"\n{printed}".endswith(f"\n{value}\n") for value in values), cell.source


RECORD_LABS = """
import coursekit.live as _live
_live.time_limit.SECONDS = 1e6  # or a busy machine could make a lab swap in the course's code
_credits, _show = [], _live.Lab.show
def _show_and_record(lab):
    for end in (0, -1):
        _credits.append(lab.at(**{n: c.values[end] for n, c in lab.controls.items()}).credit)
    _show(lab)
_live.Lab.show = _show_and_record
import coursekit.exercises.learners_code as _mine
def _note_and_record(text, *arguments, show=_mine.show_note, **options):
    _credits.append(text.replace("This cell ran", "Running"))
    show(text, *arguments, **options)
_mine.show_note = _note_and_record
"""


@every_source_with_code
def test_nbval_with_the_solutions_pasted_in(source, tmp_path):
    notebook, solved = shipped(source), []
    for cell in notebook.cells:
        for stub in stubs(cell):
            answer = solution_source(lookup.find(stub.name))
            cell.source = cell.source.replace(ast.get_source_segment(cell.source, stub), answer)
            solved.append(stub.name)
    verdict = (
        "_said = list(filter(None, _credits))\n"
        "assert _said and all(c.startswith('Running your') for c in _said), _said\n"
        "assert not any('course' in c or 'failing' in c for c in _said), _said"
    )
    first, last = map(nbformat.v4.new_code_cell, (RECORD_LABS, verdict))
    if solved:
        notebook.cells = [first, *notebook.cells, last]
    for cell in notebook.cells:
        for line, name in task_checks(cell):
            cell.source = cell.source.replace(line, tasks.by_name()[name].solution + line)
            cell.metadata.pop("tags", None)
            solved.append(name)
    run = nbval(notebook, tmp_path)
    assert run.returncode == 0, run.stdout[-6000:]
    assert Record(tmp_path, "progress").read() == dict.fromkeys(solved, "correct")


def test_nbval_notices_a_changed_result(tmp_path):
    notebook = shipped(SOURCES[0])
    cell = next(c for c in notebook.cells if CHECKED in c.metadata.get("tags", []))
    cell.outputs[0].text += "and one more thing"
    assert "1 failed" in nbval(notebook, tmp_path).stdout
