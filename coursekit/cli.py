"""The `coursekit` command."""

import argparse
import io
import json
import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from coursekit.diagnosis import DATE_ORDERS, DECIMAL_MARKS, TASKS, diagnose
from coursekit.diagnosis.report import report_path
from coursekit.errors import CourseError
from coursekit.exercises import overview
from coursekit.storage import course_folder
from coursekit.tables.table import MOST_BYTES
from coursekit.workspace import copy_notebooks, last_worked_in

DEFAULT_FOLDER = Path("my-course")
_OWN_OPTIONS = ("--no-launch", "--help", "-h")
_STARTED_FROM = "COURSEKIT_STARTED_FROM"


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    own, for_jupyter = _split(arguments) if arguments[:1] == ["start"] else (arguments, [])
    options = _parser().parse_args(own)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal's encoding has λ
    try:
        if options.command == "diagnose":
            _diagnose(options)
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


def _present_course() -> Path:
    """The course that this terminal is in, or else the one that its JupyterLab shows."""
    places = [Path.cwd()]
    if served := os.environ.get("JUPYTER_SERVER_ROOT"):
        # A new terminal opens where `coursekit start` was typed, which may be in another course.
        has_moved = os.getcwd() != os.environ.get(_STARTED_FROM)
        places.insert(has_moved, Path(served))
    return next(filter(None, map(course_folder, places)), DEFAULT_FOLDER)


def _diagnose(options: argparse.Namespace) -> None:
    report = options.report and report_path(options.report)  # refuse it before the work, not after
    own = ("command", "file", "json", "report")
    result = diagnose(options.file, **{n: v for n, v in vars(options).items() if n not in own})
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if options.json else result)
    if report:
        print(f"The report is in {result.save_report(report)}", file=sys.stderr)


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
    _describe_diagnose(commands.add_parser("diagnose", help="apply week 6 to a table of your own"))
    return parser


def _describe_diagnose(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a CSV or .xlsx file, which is only read")
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--json", action="store_true", help="print JSON in place of the summary")
    add("--report", metavar="OUT.html", help="also write a page with the pictures")
    add("--baseline", type=float, metavar="SCORE", help="a score within reach, such as 0.9")
    add("--ignore", action="append", default=[], metavar="COLUMN", help="leave out; repeatable")
    add("--keep", action="append", default=[], metavar="COLUMN", help="it is no identifier")
    add("--categories", action="append", default=[], metavar="COLUMN", help="its numbers are names")
    add("--task", choices=TASKS, help="for a target with a few whole values")
    add("--seed", type=int, default=0, help="which random split to make")
    add("--decimal", choices=DECIMAL_MARKS, help="if 1,234 could be read either way")
    add("--dates", choices=DATE_ORDERS, help="if 01/02/2024 could be read either way")
    add("--sheet", metavar="NAME", help="of a workbook; default: the largest")
    add("--encoding", help="for text that is neither Unicode nor Western European")
