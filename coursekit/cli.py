"""The `coursekit` command."""

import argparse
import io
import json
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from coursekit.diagnosis import DATE_ORDERS, DECIMAL_MARKS, TASKS, diagnose
from coursekit.diagnosis.report import report_path
from coursekit.errors import CourseError
from coursekit.exercises import progress
from coursekit.storage import course_folder
from coursekit.tables.table import MOST_BYTES
from coursekit.workspace import copy_notebooks

DEFAULT_FOLDER = Path("my-course")
_OWN_OPTIONS = ("--no-launch", "--help", "-h")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    own, for_jupyter = _split(arguments) if arguments[:1] == ["start"] else (arguments, [])
    options = _parser().parse_args(own)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal's encoding has λ
    try:
        if options.command == "diagnose":
            _diagnose(options)
            return 0
        if options.command == "progress":
            print(progress.report(options.folder or course_folder(Path()) or DEFAULT_FOLDER))
            return 0
        folder = options.folder.expanduser().resolve()
        print(*copy_notebooks(folder), f"Your notebooks are in {folder}", sep="\n", flush=True)
        return 0 if options.no_launch else _run(jupyter_command(folder, for_jupyter))
    except CourseError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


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
        ("--LabApp.default_url",): "/lab/tree/00_start_here.ipynb",
        # Tornado's own limit of 10 MB would cut off the upload of a table without a word.
        ("--ServerApp.tornado_settings",): str({"websocket_max_message_size": 2 * MOST_BYTES}),
        ("--LabApp.news_url",): "None",
        ("--LabApp.check_for_updates_class",): "jupyterlab.NeverCheckForUpdate",
        ("--LabApp.extension_manager",): "readonly",
    }
    given = {argument.split("=")[0] for argument in extra}  # Jupyter refuses an option set twice
    kept = [f"{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)]
    return [sys.executable, "-m", "jupyterlab", *kept, *extra]


def _run(command: list[str]) -> int:
    with subprocess.Popen(command) as jupyter:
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
        help="copy the notebooks to your folder and open them",
        epilog="Any further options go to JupyterLab. Name the folder before them.",
    )
    start.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: %(default)s"
    )
    start.add_argument("--no-launch", action="store_true", help="copy only")
    report = commands.add_parser("progress", help="show which exercises you have solved")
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
