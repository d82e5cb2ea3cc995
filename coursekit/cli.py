"""The `coursekit` command."""

import argparse
import codecs
import io
import os
import signal
import subprocess
import sys
import sysconfig
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from coursekit.diagnosis import commands as own_table
from coursekit.errors import CourseError
from coursekit.exercises import overview
from coursekit.storage import course_folder
from coursekit.tables.table import MOST_BYTES
from coursekit.teaching.classroom import assign
from coursekit.workspace import copy_notebooks, last_worked_in

DEFAULT_FOLDER = Path("my-course")
_OWN_OPTIONS = ("--no-launch", "--help", "-h")
_STAND_INS = {"−": "-", "–": "-", "λ": "lambda", "≥": ">=", "≤": "<=", "×": "x", "±": "+/-"}
_STARTED_FROM = "COURSEKIT_STARTED_FROM"


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    own, for_jupyter = _split(arguments) if arguments[:1] == ["start"] else (arguments, [])
    options = _parser().parse_args(own)
    codecs.register_error("plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")
    try:
        if options.command == "diagnose":
            own_table.run_diagnose(options)
        elif options.command == "predict":
            own_table.run_predict(options)
        elif options.command == "assign":
            print(*assign(options.lesson, options.to.expanduser()), sep="\n")
        elif options.command == "progress":
            print(overview.report((options.folder or _present_course()).expanduser()))
        else:
            folder = options.folder.expanduser().resolve()
            print(*copy_notebooks(folder), f"Your notebooks are in {folder}", sep="\n", flush=True)
            if not options.no_launch:
                return _run(jupyter_command(folder, for_jupyter))
        sys.stdout.flush()
        return 0
    except BrokenPipeError:  # `| head` has read enough; Python would flush once more as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except CourseError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """Stand-ins for the signs that the output's encoding lacks: - for −, and R2 for R²."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = unicodedata.normalize("NFKD", error.object[error.start : error.end])
    letters = (_STAND_INS.get(sign, sign) for sign in lacking if not unicodedata.combining(sign))
    return "".join(letters).encode("ascii", "replace").decode(), error.end


def _present_course() -> Path:
    """The course that this terminal is in, or else the one that its JupyterLab shows."""
    places = [Path.cwd()]
    if served := os.environ.get("JUPYTER_SERVER_ROOT"):
        # A new terminal opens where `coursekit start` was typed, which may be in another course.
        has_moved = os.getcwd() != os.environ.get(_STARTED_FROM)
        places.insert(has_moved, Path(served))
    return next(filter(None, map(course_folder, places)), DEFAULT_FOLDER)


def jupyter_command(folder: Path, extra: Sequence[str]) -> list[str]:
    """JupyterLab on loopback, with its usual token and with nothing that calls out."""
    defaults = {
        ("--ServerApp.ip", "--ip"): "127.0.0.1",
        ("--ServerApp.root_dir", "--notebook-dir"): str(folder),
        ("--LabApp.default_url",): f"/lab/tree/{quote(last_worked_in(folder))}",
        # Tornado's own limit of 10 MB would cut off the upload of a table without a word.
        ("--ServerApp.tornado_settings",): str({"websocket_max_message_size": 2 * MOST_BYTES}),
        ("--LabApp.news_url",): "None",
        ("--LabApp.check_for_updates_class",): "jupyterlab.NeverCheckForUpdate",
        ("--LabApp.extension_manager",): "readonly",
    }
    if os.name != "nt":  # with no tty, Jupyter would start a login shell, which resets PATH
        shell = {"shell_command": [os.environ.get("SHELL") or "sh"]}
        defaults["--ServerApp.terminado_settings",] = str(shell)
    given = {argument.split("=")[0] for argument in extra}  # Jupyter refuses an option set twice
    kept = [f"{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)]
    return [sys.executable, "-m", "jupyterlab", *kept, *extra]


def _run(command: list[str]) -> int:
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    for_terminals = {"PATH": path, _STARTED_FROM: os.getcwd()}
    with subprocess.Popen(command, env=os.environ | for_terminals) as jupyter:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches JupyterLab by itself
        signal.signal(signal.SIGTERM, lambda *_: jupyter.terminate())
        return jupyter.wait()


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """From the first unknown option on, words are JupyterLab's: 9000 in `--port 9000` too."""
    foreign = (i for i, a in enumerate(arguments) if a.startswith("-") and a not in _OWN_OPTIONS)
    cut = next(foreign, len(arguments))
    rest = [argument for argument in arguments[cut:] if argument != "--"]
    return (
        arguments[:cut] + [argument for argument in rest if argument in _OWN_OPTIONS],
        [argument for argument in rest if argument not in _OWN_OPTIONS],
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="coursekit", description="Learn machine learning.")
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser(
        "start",
        help="copy or update the notebooks in your folder, and open them",
        epilog="Any further options go to JupyterLab. Name the folder before them.",
    )
    start.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: %(default)s"
    )
    start.add_argument("--no-launch", action="store_true", help="do not open JupyterLab")
    report = commands.add_parser("progress", help="show which exercises and quizzes you have done")
    report.add_argument(
        "folder", nargs="?", type=Path, help="default: the course folder you are in, or my-course"
    )
    own_table.describe_diagnose(
        commands.add_parser("diagnose", help="apply week 6 to a table of your own")
    )
    own_table.describe_predict(
        commands.add_parser("predict", help="apply a saved model to new rows")
    )
    homework = commands.add_parser("assign", help="write a lesson as an nbgrader assignment")
    homework.add_argument("lesson", help="a week, such as week03, or a notebook of your own")
    homework.add_argument(
        "--to", type=Path, required=True, metavar="CLASS", help="the class's nbgrader folder"
    )
    return parser
