"""A diagnosis in words and pictures: for a terminal, a notebook or a page of its own."""

import base64
import os
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path

from coursekit.diagnosis import pictures
from coursekit.diagnosis.examples import Task
from coursekit.diagnosis.handover import REGRESSIONS
from coursekit.diagnosis.outcome import Outcome
from coursekit.diagnosis.outputs import REPORT
from coursekit.diagnosis.splitting import By
from coursekit.plots.output import as_text, sharp_png
from coursekit.plots.parts import exact, number
from coursekit.tables.columns import Kind
from coursekit.tables.table import quoted, shortened, tidy, told_apart
from coursekit.words import counted, listed

Rows = Sequence[Sequence[str]]

_MOST_IMPORTANT = 10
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
            lines += ["", textwrap.indent(section.code, "    ")] * bool(section.code)
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        parts = [
            f"<p>{as_text(_opening(self))}</p>",
            f"<h3>Verdict: {self.verdict}</h3>",
            f"<p>{as_text(self.finding.meaning)}</p>",
        ]
        for section in _sections(self):
            parts.append(f"<h4>{as_text(section.heading)}</h4>")
            parts += [_bullets(section.sentences), _table(section.table), _folded(section.code)]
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
        return REPORT.write(path, _PAGE.format(self._repr_html_()).encode(errors="replace"))


@dataclass(frozen=True)
class _Section:
    heading: str
    sentences: Sequence[str] = ()
    table: Rows = ()
    code: str = ""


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
        _Section("The split", _about_the_split(outcome)),
        _Section("Scores", _about_the_model(outcome), _score_table(outcome)),
        _Section("Evidence", outcome.finding.evidence),
        _Section("What to try next", outcome.finding.advice),
        _Section("Which columns matter", *_importance(outcome)),
        _Section("Classes, on the validation rows", _threshold(outcome), _class_table(outcome)),
        _Section("Worst errors, on the validation rows", table=_error_table(outcome)),
        _Section("How the columns were read", _kinds(outcome)),
        _Section(
            "The model to take away", _about_the_handover(outcome), code=outcome.pipeline_code
        ),
    ]
    return [section for section in sections if section.sentences or section.table]


def _about_the_split(outcome: Outcome) -> list[str]:
    plan, other = outcome.examples.plan, outcome.random_split_score
    if other is None:
        return [plan.reason]
    scored = f"A random split gives a test {outcome.metric.spelled} of {number(other, 3)}"
    if other - outcome.test < 0.03:
        return [plan.reason, f"{scored}, so here it would not have flattered the model."]
    crutch = "rows from just before and after it"
    if plan.by is By.GROUP:
        crutch = f"rows with the same {quoted(plan.columns[0])}"
    return [
        plan.reason,
        f"{scored}, against {number(outcome.test, 3)} here. It lets the model study, for each test "
        f"row, {crutch}. If your next rows will have that help too, give --split random or "
        'split="random".',
    ]


def _importance(outcome: Outcome) -> tuple[list[str], Rows]:
    shown = [item for item in outcome.importance.items() if item[1] >= 0.0005][:_MOST_IMPORTANT]
    said = (
        f"Each column was shuffled among the validation rows, to see how much "
        f"{outcome.metric.spelled} the model to take away would lose. "
    )
    if not shown:
        return [said + "None made a difference."], []
    names = told_apart([name for name, _ in shown], 40)
    rows = [[name, number(lost, 3)] for name, (_, lost) in zip(names, shown, strict=True)]
    said += "Columns that say the same thing can cover for each other."
    return [said], [["column", "loss"], *rows]


def _about_the_handover(outcome: Outcome) -> list[str]:
    about = outcome.model.contents
    return [
        f"You get {about.description}, with a test {outcome.metric.spelled} of "
        f"{number(about.test_score, 3)}. {outcome.handover.reason}.",
        "In Python, use result.predict(rows) and result.save(path). In a terminal, add --save "
        "MODEL, and then run coursekit predict MODEL FILE --out OUT.csv.",
        "This scikit-learn pipeline does the same:",
    ]


def _about_the_model(outcome: Outcome) -> list[str]:
    search, task = outcome.study.search, outcome.examples.task
    name = REGRESSIONS[task].capitalize()
    luck = f"Luck could move that score by about {number(2 * outcome.test_luck, 3)} either way."
    if outcome.test_luck > 0.2:
        luck = "Luck has so large a part in that score that it is only a rough guide."
    elif outcome.test_luck < 0.0005:
        luck = "The errors are so small that luck could hardly move that score."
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
    names = told_apart(outcome.examples.target.labels, 40)
    rows = [
        [name, f"{c['rows']:,}", f"{c['precision']:.2f}", f"{c['recall']:.2f}"]
        for name, c in zip(names, outcome.classes(), strict=True)
    ]
    return rows and [["class", "rows", "precision", "recall"], *rows]


def _error_table(outcome: Outcome) -> Rows:
    if not (worst := outcome.worst_errors()):
        return []
    labels = outcome.examples.target.labels
    short = dict(zip(labels, told_apart(labels, 20), strict=True))
    spell = short.__getitem__ if labels else partial(number, digits=5)
    cells = zip(
        *(told_apart([e["values"][name] for e in worst], 20) for name in worst[0]["values"]),
        strict=True,
    )
    rows = [
        [shortened(tidy(e["row"]), 20), spell(e["actual"]), spell(e["predicted"]), *values]
        for e, values in zip(worst, cells, strict=True)
    ]
    return [["row", "actual", "predicted", *told_apart(list(worst[0]["values"]), 20)], *rows]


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


def _folded(code: str) -> str:
    return code and f"<details><summary>The code</summary><pre>{as_text(code)}</pre></details>"


def _figure(picture: tuple[bytes, str]) -> str:
    png, alt = picture
    return (
        f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}" alt="{escape(alt)}" '
        f'style="width:900px;max-width:100%">'
        f'<p style="opacity:0.7;font-size:90%">{as_text(alt)}</p>'
    )
