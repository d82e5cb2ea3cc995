"""A diagnosis in words and pictures: for a terminal, a notebook or a page of its own."""

import base64
import os
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from coursekit.diagnosis import pictures
from coursekit.diagnosis.outcome import Outcome
from coursekit.diagnosis.prepare import Task
from coursekit.errors import CourseError
from coursekit.plots.output import as_text, sharp_png
from coursekit.plots.parts import exact, number
from coursekit.storage import write_atomically
from coursekit.tables.columns import Kind
from coursekit.tables.table import quoted, shortened, tidy
from coursekit.words import counted, listed

Rows = Sequence[Sequence[str]]

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Diagnosis</title>
<style>
body {{ font: 15px/1.5 system-ui, sans-serif; color: #222; margin: 2em auto; max-width: 900px }}
table {{ border-collapse: collapse }}
th, td {{ padding: 2px 12px; border-bottom: 1px solid #ddd }}
</style></head><body>{}</body></html>
"""


class Diagnosis(Outcome):
    """Displays itself in a notebook, and prints as a summary."""

    def __repr__(self) -> str:
        lines = [*_wrapped(_opening(self)), "", f"Verdict: {self.verdict}."]
        lines += _wrapped(self.finding.meaning)
        for section in _sections(self):
            lines += ["", section.heading]
            for sentence in section.sentences:
                lines += _wrapped(sentence, "  - ")
            lines += _aligned(section.table)
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        parts = [
            f"<p>{as_text(_opening(self))}</p>",
            f"<h3>Verdict: {self.verdict}</h3>",
            f"<p>{as_text(self.finding.meaning)}</p>",
        ]
        for section in _sections(self):
            parts.append(f"<h4>{as_text(section.heading)}</h4>")
            parts += [_bullets(section.sentences), _table(section.table)]
            if section.heading == "Evidence":
                parts += map(_figure, self._pictures())
        parts += [
            f"<details><summary>All {len(rows):,} rows dropped {as_text(reason)}</summary>"
            f"{as_text(', '.join(map(tidy, rows)))}</details>"
            for reason, rows in self.account.dropped_rows.items()
            if len(rows) > 5
        ]
        return f'<div style="max-width:900px">{"".join(parts)}</div>'

    def _pictures(self) -> list[tuple[bytes, str]]:
        drawn = (pictures.validation_curves(self), pictures.learning_curve(self))
        return [(sharp_png(figure), alt) for figure, alt in drawn]

    def save_report(self, path: str | os.PathLike[str]) -> Path:
        """Write one HTML file that needs no other. It quotes the rows with the worst errors."""
        path = report_path(path)
        try:
            write_atomically(path, _PAGE.format(self._repr_html_()).encode(errors="replace"))
        except OSError as error:
            raise CourseError(
                f"The report cannot be written to {path}: {error.strerror}."
            ) from None
        return path


def report_path(path: str | os.PathLike[str]) -> Path:
    """The path, if a report can go there without destroying anything but an earlier report."""
    path = Path(os.path.expanduser(path))
    if path.suffix.lower() not in (".html", ".htm"):
        raise CourseError(f"The report's name must end in .html, and {path.name} does not.")
    if not path.parent.is_dir():
        raise CourseError(f"There is no folder '{path.parent}' to put the report in.")
    if path.exists() and not _is_replaceable(path):
        raise CourseError(f"{path} exists and is not an earlier report: choose another name.")
    return path


def _is_replaceable(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(1000)
    except OSError:
        return False
    return not start or b"<title>Diagnosis</title>" in start


@dataclass(frozen=True)
class _Section:
    heading: str
    sentences: Sequence[str] = ()
    table: Rows = ()


def _opening(outcome: Outcome) -> str:
    examples = outcome.examples
    what = {
        Task.REGRESSION: "an amount",
        Task.BINARY: "one of two classes",
        Task.MULTICLASS: f"one of {len(examples.target.labels)} classes",
    }[examples.task]
    return (
        f"{tidy(outcome.title)}: predicting {quoted(examples.target.name)}, {what}, from "
        f"{counted(len(outcome.useful), 'column')} and {counted(outcome.rows, 'row')}."
    )


def _sections(outcome: Outcome) -> list[_Section]:
    sections = [
        _Section("Warnings", outcome.warnings),
        _Section("Scores", _about_the_model(outcome), _score_table(outcome)),
        _Section("Evidence", outcome.finding.evidence),
        _Section("What to try next", outcome.finding.advice),
        _Section("Classes, on the validation rows", _threshold(outcome), _class_table(outcome)),
        _Section("Worst errors, on the validation rows", table=_error_table(outcome)),
        _Section("How the columns were read", _kinds(outcome)),
    ]
    return [section for section in sections if section.sentences or section.table]


def _about_the_model(outcome: Outcome) -> list[str]:
    search, task = outcome.study.search, outcome.examples.task
    name = {Task.REGRESSION: "Linear", Task.BINARY: "Logistic", Task.MULTICLASS: "Softmax"}[task]
    luck = f"Luck could move that score by about {number(2 * outcome.test_luck, 3)} either way."
    if outcome.test_luck > 0.2:
        luck = "So few rows decide that score that it says very little."
    terms = counted(outcome.study.terms.count(search.degree), "term")
    return [
        f"{name} regression of degree {search.degree} ({terms}) with λ = {exact(search.lam)}, "
        "both chosen on the validation rows.",
        f"The test rows were scored once, at the end. {luck}",
    ]


def _score_table(outcome: Outcome) -> Rows:
    examples = outcome.examples
    return [
        ["", "training", "validation", "test"],
        ["rows", *(f"{len(part):,}" for part in (examples.train, examples.val, examples.test))],
        [outcome.metric.spelled, *(number(score, 3) for score in outcome.scores.values())],
    ]


def _threshold(outcome: Outcome) -> list[str]:
    if not (best := outcome.best_threshold()):
        return []
    return [
        f"The best threshold for {quoted(best['positive'])} is {exact(best['threshold'])}: "
        f"precision {best['precision']:.2f}, recall {best['recall']:.2f}, F₁ {best['f1']:.2f}. "
        f"The scores and this table use {exact(outcome.study.threshold)}."
    ]


def _class_table(outcome: Outcome) -> Rows:
    rows = [
        [shortened(c["class"]), f"{c['rows']:,}", f"{c['precision']:.2f}", f"{c['recall']:.2f}"]
        for c in outcome.classes()
    ]
    return rows and [["class", "rows", "precision", "recall"], *rows]


def _error_table(outcome: Outcome) -> Rows:
    if not (worst := outcome.worst_errors()):
        return []
    spell = partial(number, digits=5) if outcome.examples.task is Task.REGRESSION else str
    rows = [
        [tidy(e["row"]), spell(e["actual"]), spell(e["predicted"]), *e["values"].values()]
        for e in worst
    ]
    header = ["row", "actual", "predicted", *worst[0]["values"]]
    return [[shortened(cell, 20) for cell in row] for row in (header, *rows)]


def _kinds(outcome: Outcome) -> list[str]:
    target = outcome.examples.target.name
    return [
        f"{kind.capitalize()}: {listed(map(quoted, names), 60)}."
        for kind in Kind
        if (
            names := [
                name for name, its in outcome.columns.items() if its == kind and name != target
            ]
        )
    ]


def _wrapped(sentence: str, bullet: str = "") -> list[str]:
    indent = " " * len(bullet)
    return textwrap.wrap(
        sentence, 88, initial_indent=bullet, subsequent_indent=indent, break_on_hyphens=False
    )


def _aligned(rows: Rows) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["    " + "  ".join(map(str.rjust, row, widths)) for row in rows]


def _tagged(tag: str, texts: Iterable[str], style: str = "") -> str:
    return "".join(f"<{tag}{style}>{as_text(text)}</{tag}>" for text in texts)


def _bullets(sentences: Sequence[str]) -> str:
    return f"<ul>{_tagged('li', sentences)}</ul>" if sentences else ""


def _table(rows: Rows) -> str:
    right = ' style="text-align:right"'
    lines = (f"<tr>{_tagged('td' if i else 'th', row, right)}</tr>" for i, row in enumerate(rows))
    return f'<table style="margin-left:2em">{"".join(lines)}</table>' if rows else ""


def _figure(picture: tuple[bytes, str]) -> str:
    png, alt = picture
    return (
        f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}" alt="{alt}" '
        f'style="width:900px;max-width:100%"><p style="opacity:0.7;font-size:90%">{alt}</p>'
    )
