"""Refitting the chosen method on all the rows, and packing it to be taken away."""

from dataclasses import replace
from zlib import crc32

import numpy as np

from coursekit.diagnosis.exporting.model_file import Contents
from coursekit.diagnosis.exporting.pipeline import pipeline_code
from coursekit.diagnosis.exporting.trained_model import TrainedModel
from coursekit.diagnosis.judging.figures import Figures
from coursekit.diagnosis.judging.scoring import Metric
from coursekit.diagnosis.preparing.examples import Examples, Goal
from coursekit.diagnosis.training.folds import Fold
from coursekit.diagnosis.training.study import Search
from coursekit.diagnosis.training.trees import Boosted
from coursekit.plots.parts import number
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import UNNAMED, Table

TREES = "boosted trees"
_REGRESSIONS = {Goal.REGRESSION: "linear", Goal.BINARY: "logistic", Goal.MULTICLASS: "softmax"}


def describe(examples: Examples, search: Search) -> str:
    return f"{_REGRESSIONS[examples.task]} regression of degree {search.degree}"


def final_model(
    table: Table, last: Fold, search: Search, figures: Figures
) -> tuple[TrainedModel, str]:
    """The model, and the scikit-learn code that does the same."""
    examples = last.examples
    everything = np.random.default_rng(0).permutation(len(examples.rows))
    fold = Fold(examples, everything, everything[:0], like=last)
    boosted = fold.boosted() if isinstance(figures.models[0], Boosted) else None
    used = {name for name, _ in fold.features}
    source = table.origin
    if source == UNNAMED:  # its first targets tell it from other tables, and survive added rows
        source = f"DataFrame {crc32(examples.y[:20].tobytes()):08x}"
    contents = Contents(
        source,
        examples.target.name,
        examples.task,
        list(examples.target.labels),
        float(figures.threshold),
        Metric.suited_to(examples),
        figures.test,
        _promise(examples, figures),
        TREES if boosted else describe(examples, search),
        "" if table.encoding.startswith("utf") else table.encoding,
        None if table.has_header else list(table.columns),
        [_summarized(c, c.name in examples.clocks) for c in examples.features if c.name in used],
        fold.encoder,
        boosted.as_numbers() if boosted else fold.polynomial(search.degree, search.lam),
    )
    return TrainedModel(contents), pipeline_code(contents, fold, search, boosted)


def _promise(examples: Examples, figures: Figures) -> str:
    name, luck = Metric.suited_to(examples).spelled, number(2 * figures.test_luck, 2)
    said = f"On the next rows, expect an {name} of {number(figures.expected, 2)} ± {luck}"
    if examples.task is Goal.REGRESSION:
        said += f", and a typical error (RMSE) of {number(figures.rmse)}"
    if line := examples.plan.timeline:
        unit = "days" if line.columns[0].kind is Kind.DATE else "steps"
        said += f". It was tested up to {number(np.ptp(line.times) / 10, digits=2)} {unit} ahead"
    return f"{said}."


def _summarized(column: Column, is_clock: bool) -> Column:
    """A clock's span reaches as far ahead as the folds tested, a tenth, and at least one step."""
    if column.kind is not Kind.CATEGORY:
        values = column.distinct()
        step = np.median(np.diff(values)) if len(values) > 1 else 0
        ahead = max(np.ptp(values) / 10, step) if is_clock else 0
        column = replace(column, span=(float(values[0]), float(values[-1] + ahead)))
    return replace(column, values=np.empty(0))
