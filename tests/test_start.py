import ast
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from coursekit import cli, datasets
from coursekit.paths import NOTEBOOKS

COMMAND = [sys.executable, "-c", "import sys, coursekit.cli; sys.exit(coursekit.cli.main())"]


def test_start_copies_every_notebook_without_its_outputs():
    assert cli.main(["start", "--no-launch"]) == 0
    for path in NOTEBOOKS.glob("*.ipynb"):
        lesson, copy = (nbformat.read(p, as_version=4) for p in (path, f"my-course/{path.name}"))
        nbformat.validate(copy)
        assert [cell.source for cell in copy.cells] == [cell.source for cell in lesson.cells]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)


def test_start_opens_the_notebook_last_saved(monkeypatch):
    def opened():
        commands = []
        monkeypatch.setattr(cli, "_run", commands.append)
        cli.main(["start"])
        return next(word for word in commands[0] if "default_url" in word).split("/tree/")[1]

    assert opened() == "00_start_here.ipynb"
    os.utime("my-course/.coursekit/bookmark.json", (1, 1))
    for saved_at, name in enumerate(["week03_logistic_regression", "my notes #1"], 2):
        Path(f"my-course/{name}.ipynb").write_text('{"cells": [], "metadata": {}}')
        os.utime(f"my-course/{name}.ipynb", (saved_at, saved_at))
    assert opened() == "my%20notes%20%231.ipynb"
    assert opened() == "my%20notes%20%231.ipynb", "the update of week 3 counted as work"
    Path("my-course/my notes #1.ipynb").unlink()
    assert opened() == "00_start_here.ipynb"


@pytest.mark.parametrize(
    ("started_from", "now_in", "reported"),
    [(".", ".", "served"), ("other", "other", "served"), (".", "other", "other")],
)
def test_progress_in_jupyterlabs_terminal(
    started_from, now_in, reported, tmp_path, monkeypatch, capsys
):
    for name in ("my-course", "served", "other"):
        Path(name, ".coursekit").mkdir(parents=True)
    monkeypatch.setenv("JUPYTER_SERVER_ROOT", str(tmp_path / "served"))
    monkeypatch.setenv("COURSEKIT_STARTED_FROM", str(Path(started_from).resolve()))
    monkeypatch.chdir(now_in)
    assert cli.main(["progress"]) == 0
    assert f"Your progress in {tmp_path.resolve() / reported}\n" in capsys.readouterr().out


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_jupyterlabs_terminals_find_the_command(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.setenv("SHELL", "/bin/sh")
    monkeypatch.setattr(cli.signal, "signal", lambda *_: None)
    option = next(word for word in cli.jupyter_command(tmp_path, []) if "terminado" in word)
    shell = ast.literal_eval(option.partition("=")[2])["shell_command"]
    assert cli._run([*shell, "-c", "command -v coursekit"]) == 0


@pytest.mark.slow
def test_a_reader_that_stops_early_causes_no_traceback():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "progress", "."], **pipes) as command:
        command.stdout.close()
        assert command.stderr.read() == b""


@pytest.mark.parametrize("command", [["start", "taken/x", "--no-launch"], ["progress", "absent"]])
def test_a_bad_folder_gets_one_sentence(command, capsys):
    Path("taken").touch()
    assert cli.main(command) == 1
    (sentence,) = capsys.readouterr().err.splitlines()
    assert command[1].split("/")[0] in sentence


def test_further_options_go_to_jupyterlab(monkeypatch, tmp_path):
    commands = []
    monkeypatch.setattr(cli, "_run", commands.append)
    cli.main(["start", "--port", "9000"])
    cli.main(["start", "other", "--ip=::1"])
    assert commands[0][-2:] == ["--port", "9000"]
    assert "--ServerApp.ip=127.0.0.1" in commands[0]
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'my-course'}" in commands[0]
    assert [word for word in commands[1] if "ip=" in word] == ["--ip=::1"]


@pytest.mark.slow
def test_the_wheel_works_by_itself_in_a_plain_locale(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=NOTEBOOKS.parent, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall("site")
    script = (
        "import coursekit.cli, coursekit.paths, coursekit.exercises.lookup as lookup\n"
        "assert 'bundled' in coursekit.paths.DATA.parts and lookup.questions('week01')\n"
        f"assert coursekit.datasets.names() == {datasets.names()}\n"
        "assert coursekit.cli.main(['start', '--no-launch']) == 0\n"
        "assert coursekit.cli.main(['progress']) == 0\n"
        "assert coursekit.check('bug_corridor', len).status == 'incorrect'\n"
        "assert coursekit.projects.start('loans')\n"
        "assert len(coursekit.projects.scoring.answers(coursekit.projects.LOANS)) == 1500\n"
        "from coursekit.workspace.notebook import read_copy\n"
        "lesson = coursekit.paths.NOTEBOOKS / 'glossary.ipynb'\n"
        "assert read_copy(lesson, lesson.name).made_from"
    )
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": "site"}
    subprocess.run([sys.executable, "-c", script], env=os.environ | plain, check=True)
    assert len(list(Path("my-course").glob("*.ipynb"))) == len(list(NOTEBOOKS.glob("*.ipynb")))
