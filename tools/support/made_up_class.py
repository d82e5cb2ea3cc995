"""A class's nbgrader folder, with submissions that are made up and the real nbgrader run on it."""

import csv
import json
import os
import subprocess
import sys
import sysconfig

import nbformat


def nbgrader(folder, *arguments, status=0):
    private = {name: str(folder / ".jupyter") for name in ("JUPYTER_CONFIG_DIR", "IPYTHONDIR")}
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])  # for alembic
    run = subprocess.run(
        [sys.executable, "-m", "nbgrader", *arguments],
        cwd=folder,
        env=os.environ | private | {"PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert run.returncode == status, run.stderr[-4000:]
    return run.stderr


def notebook_in(folder):
    (path,) = folder.glob("*.ipynb")
    return path.name, nbformat.read(path, as_version=4)


def answers_in(folder):
    """Each exercise's name, and what its cell holds."""
    cells = (c for c in notebook_in(folder)[1].cells if "nbgrader" in c.metadata)
    return {c.metadata.nbgrader.grade_id: c.source for c in cells if c.metadata.nbgrader.solution}


def hand_in(folder, assignment, student, answers, edit=None):
    """Submit the released notebook with these cells filled in, and then edit(its cells)."""
    name, notebook = notebook_in(folder / "release" / assignment)
    for cell in notebook.cells:
        cell.source = answers.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    if edit:
        edit(notebook.cells)
    submission = folder / "submitted" / student / assignment
    submission.mkdir(parents=True)
    (submission / name).write_text(json.dumps(notebook), encoding="utf-8")
    return submission / name


def scores(folder, assignment):
    nbgrader(folder, "export")
    with (folder / "grades.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["assignment"] == assignment]
    return {row["student_id"]: float(row["score"]) for row in rows}
