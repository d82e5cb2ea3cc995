"""A diagnosis in words and pictures: for a terminal, a notebook or a page of its own."""

import base64
import os
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path

from matplotlib.figure import Figure

from coursekit.diagnosis.exporting.final_model import TREES, describe
from coursekit.diagnosis.exporting.outputs import REPORT
from coursekit.diagnosis.reporting.outcome import Outcome
from coursekit.diagnosis.reporting.pictures import learning_curve, validation_curves
from coursekit.diagnosis.training.encode import CALENDAR
from coursekit.markup import as_text
from coursekit.plots.output import sharp_png
from coursekit.plots.parts import exact, number
from coursekit.tables.columns import Kind
from coursekit.tables.table import quoted, shortened, tidy, told_apart
from coursekit.words import counted, listed

Rows = Sequence[Sequence[str]]

_MOST_IMPORTANT = 10
_TAKING_IT_AWAY = [
    "After the scoring, it was trained again on all the rows.",
    "In Python, use result.predict(rows) and result.save(path). In a terminal, add --save MODEL, "
    "and then run coursekit predict MODEL FILE --out OUT.csv.",
    "This scikit-learn pipeline does the same:",
]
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
        lines = [*_wrapped(_opening(self)), ""]
        lines += [line for sentence in _verdict(self) for line in _wrapped(sentence)]
        for section in _sections(self):
            bullets = [line for each in section.sentences for line in _wrapped(each, "  - ")]
            lines += ["", section.heading, *bullets, *_aligned(section.table)]
            if section.code:
                lines += ["", textwrap.indent(section.code, "    ")]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        verdict, *meanings = _verdict(self)
        parts = [_tagged("p", [_opening(self)]), _tagged("h3", [verdict]), _tagged("p", meanings)]
        for section in _sections(self):
            parts.append(f"<h4>{as_text(section.heading)}</h4>")
            parts += [f"<ul>{_tagged('li', section.sentences)}</ul>", _table(section.table)]
            if section.code:
                parts.append(_folded("The code", _tagged("pre", [section.code])))
            if section.heading == "Evidence":
                parts += (_figure(*draw(self)) for draw in (validation_curves, learning_curve))
        for reason, rows in self.account.dropped_rows.items():
            if len(rows) > 5:
                numbers = as_text(", ".join(map(tidy, rows)))
                parts.append(_folded(f"All {len(rows):,} rows dropped {reason}", numbers))
        return f'<div style="max-width:900px">{"".join(parts)}</div>'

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
    examples, columns = outcome.examples, len(outcome.model.contents.columns)
    what = f"one of {examples.classes} classes" if examples.classes else "an amount"
    return (
        f"{tidy(outcome.title)}: predicting {quoted(examples.target.name)}, {what}, from "
        f"{counted(columns, 'column')} and {counted(outcome.rows, 'row')}."
    )


def _verdict(outcome: Outcome) -> list[str]:
    """A headline, and then what it means. It speaks first of the model that is handed over."""
    about, own = outcome.model.contents, outcome.judge.finding(outcome.chosen)
    headline = f"Verdict: {own.verdict}"
    said = [f"Your model is {about.description}. {own.meaning}", about.promise]
    if own.runner_up:
        headline += " (uncertain)"
    if outcome.chosen is outcome.trees:
        headline += f" for the trees that you get; {outcome.verdict} for the course's model"
        name = describe(outcome.examples, outcome.search)
        said.append(f"The course's model is {name}. {outcome.finding.meaning}")
    return [f"{headline}.", *said]


def _sections(outcome: Outcome) -> list[_Section]:
    sections = [
        _Section("Scores", _about_the_scores(outcome), _score_table(outcome)),
        _Section("Warnings", outcome.warnings),
        _Section("The split", _about_the_split(outcome)),
        _Section("Evidence", outcome.evidence),
        _Section("What to try next", outcome.advice),
        _Section("Which columns matter", *_importance(outcome)),
        _Section("Classes, on the validation rows", _threshold(outcome), _class_table(outcome)),
        _Section("Worst errors, on the validation rows", table=_error_table(outcome)),
        _Section("How the columns were read", _kinds(outcome)),
        _Section("The model to take away", _TAKING_IT_AWAY, code=outcome.pipeline_code),
    ]
    return [section for section in sections if section.sentences or section.table]


def _about_the_split(outcome: Outcome) -> list[str]:
    plan, other = outcome.examples.plan, outcome.random_split_score
    if other is None:
        return [plan.reason]
    scored = f"Split at random, the course's model scores {number(other, 3)}"
    if other - (test := outcome.ours.test) < 0.03:
        return [plan.reason, f"{scored}, so here that would not have flattered it."]
    similar = "its neighbors in time" if plan.timeline else f"the same {quoted(plan.columns[0])}"
    scored += f", against {number(test, 3)} here, because for each test row it trains on {similar}."
    remedy = 'If your next rows will have that help too, give --split random or split="random".'
    return [plan.reason, f"{scored} {remedy}"]


def _importance(outcome: Outcome) -> tuple[list[str], Rows]:
    shown = [item for item in outcome.importance.items() if item[1] >= 0.0005][:_MOST_IMPORTANT]
    said = "Each column was shuffled among the validation rows, to see what your model loses. "
    if not shown:
        return [said + "None made a difference."], []
    names = told_apart([name for name, _ in shown], 40)
    rows = [[name, number(lost, 3)] for name, (_, lost) in zip(names, shown, strict=True)]
    said += "Columns that say the same thing can cover for each other."
    return [said], [["column", "loss"], *rows]


def _about_the_scores(outcome: Outcome) -> list[str]:
    examples, split = outcome.examples, outcome.examples.split
    said = [
        f"Every choice was made on {len(examples.held):,} validation rows, in "
        f"{counted(len(split.folds), 'fold')}. The {len(split.test):,} test rows were scored last."
    ]
    if examples.plan.timeline and not examples.classes:
        spread = number(examples.variance**0.5)
        said.append(f"Here R² = 1 − (RMSE / {spread})². That number is y's usual spread in a fold.")
    return said


def _score_table(outcome: Outcome) -> Rows:
    name = f"{describe(outcome.examples, outcome.search)}, λ = {exact(outcome.search.lam)}"
    methods = [(name, outcome.ours), (TREES, outcome.trees)]
    rows = [[outcome.metric.spelled, "training", "validation", "test"]]
    for name, figures in sorted(methods, key=lambda method: method[1] is not outcome.chosen):
        rows.append([name, *(number(s, 3) for s in (figures.train, figures.unseen, figures.test))])
    naive = outcome.judge.naive.items()
    return rows + [[name, "", *(number(s, 3) for s in scores)] for name, scores in naive]


def _threshold(outcome: Outcome) -> list[str]:
    if not (best := outcome.best_threshold()):
        return []
    return [
        f"F₁ for {quoted(best['positive'])} peaks at the threshold {exact(best['threshold'])}: "
        f"precision {best['precision']:.2f}, recall {best['recall']:.2f}, F₁ {best['f1']:.2f}. "
        f"Your model and this table use {exact(outcome.chosen.threshold)}."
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
    names = list(worst[0]["values"])
    cells = zip(*(told_apart([e["values"][n] for e in worst], 20) for n in names), strict=True)
    rows = [
        [shortened(tidy(e["row"]), 20), spell(e["actual"]), spell(e["predicted"]), *values]
        for e, values in zip(worst, cells, strict=True)
    ]
    return [["row", "actual", "predicted", *told_apart(names, 20)], *rows]


def _kinds(outcome: Outcome) -> list[str]:
    features, said = outcome.model.contents.encoder.features, []
    columns = {n: kind for n, kind in outcome.columns.items() if n != outcome.examples.target.name}
    for kind in Kind:
        if names := [name for name in columns if columns[name] == kind]:
            said.append(f"{kind.capitalize()}: {listed(map(quoted, names), 60)}.")
    for name in columns:
        if columns[name] == Kind.DATE or name in outcome.examples.clocks:
            won = [g for g, parts in CALENDAR.items() if any((name, p) in features for p in parts)]
            said.append(f"Features of {quoted(name)} that helped: {listed(won) or 'none'}.")
    return said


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


def _table(rows: Rows) -> str:
    right = ' style="text-align:right"'
    lines = (f"<tr>{_tagged('td' if i else 'th', row, right)}</tr>" for i, row in enumerate(rows))
    return f'<table style="margin-left:2em">{"".join(lines)}</table>' if rows else ""


def _folded(title: str, html: str) -> str:
    return f"<details><summary>{as_text(title)}</summary>{html}</details>"


def _figure(figure: Figure, alt: str) -> str:
    png = base64.b64encode(sharp_png(figure)).decode()
    return (
        f'<img src="data:image/png;base64,{png}" alt="{escape(alt)}" style="width:100%">'
        f'<p style="opacity:0.7;font-size:90%">{as_text(alt)}</p>'
    )
