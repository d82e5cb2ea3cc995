"""`coursekit diagnose` and `coursekit predict`."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from typing import Any

from coursekit.diagnosis import diagnose
from coursekit.diagnosis.exporting.outputs import MODEL, PREDICTIONS, REPORT, as_csv
from coursekit.diagnosis.exporting.trained_model import load_model
from coursekit.diagnosis.options import CHOICES
from coursekit.errors import CourseError
from coursekit.words import counted


def describe_diagnose(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a CSV file or a workbook, which is only read")
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--json", action="store_true", help="print JSON in place of the summary")
    add("--report", metavar="OUT.html", help="also write a page with the pictures")
    add("--save", metavar="MODEL", help="also write the model, for `coursekit predict`")
    add("--baseline", type=float, metavar="SCORE", help="a score within reach, such as 0.9")
    add("--ignore", action="append", default=[], metavar="COLUMN", help="leave out; repeatable")
    add("--keep", action="append", default=[], metavar="COLUMN", help="take it as it is written")
    add("--categories", action="append", default=[], metavar="COLUMN", help="its numbers are names")
    add("--task", choices=CHOICES["task"], help="for a target with a few whole values")
    add("--group", metavar="COLUMN", help="test on rows with new values of this column")
    add("--time", action="append", default=[], metavar="COLUMN", help="test on the latest rows")
    add("--split", choices=CHOICES["split"], help="even if entities repeat or time matters")
    add("--seed", type=int, default=0, help="which random split to make")
    _describe_reading(add)


def describe_predict(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a file written by `coursekit diagnose --save`")
    add("file", metavar="FILE", help="the rows to predict for, which are only read")
    add("--out", required=True, metavar="OUT.csv", help="where to write them with predictions")
    _describe_reading(add)


def _describe_reading(add: Callable[..., object]) -> None:
    add("--decimal", choices=CHOICES["decimal mark"], help="if 1,234 could be read either way")
    add("--dates", choices=CHOICES["date order"], help="if 01/02/2024 could be read either way")
    add("--header", choices=("yes", "no"), help="whether the first row holds the columns' names")
    add("--sheet", metavar="NAME", help="of a workbook; default: the largest")
    add("--encoding", help="for text that is neither Unicode nor Western European")


def run_diagnose(options: argparse.Namespace) -> None:
    for kind, path in ((REPORT, options.report), (MODEL, options.save)):
        if path is not None:
            kind.path(path)  # refuse it before the work, not after
    result = diagnose(options.file, **_keywords(options, "json", "report", "save"))
    # The files come first, since a reader such as `head` may end the printing early.
    notes = []
    if options.report:
        notes.append(f"The report is in {result.save_report(options.report)}")
    if options.save:
        notes.append(f"The model is in {result.save(options.save)}")
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if options.json else result)
    sys.stdout.flush()
    for note in notes:
        print(note, file=sys.stderr)


def run_predict(options: argparse.Namespace) -> None:
    out, source = map(os.path.expanduser, (options.out, options.file))
    if os.path.exists(out) and os.path.exists(source) and os.path.samefile(out, source):
        raise CourseError(f"{out} is the input, which is never replaced: choose another name.")
    PREDICTIONS.path(out)
    model = load_model(options.model)
    columns = model.annotated(source, **_keywords(options, "model", "out"))
    text = as_csv(columns)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    content = text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")
    path, count = PREDICTIONS.write(out, content), len(columns["prediction"])
    print(f"{model}\nThe predictions for {counted(count, 'row')} are in {path}")


def _keywords(options: argparse.Namespace, *own: str) -> dict[str, Any]:
    given = {n: v for n, v in vars(options).items() if n not in ("command", "file", *own)}
    return given | {"header": options.header and options.header == "yes"}
