"""Forecasts that need no model. Like the model, they know only the rows before the fold."""

import numpy as np
import pandas as pd

from coursekit.diagnosis.judging.scoring import Metric, score
from coursekit.diagnosis.preparing.examples import Examples, Goal
from coursekit.diagnosis.splitting.plan import Holdout, held_out
from coursekit.models.types import Array

Scores = dict[str, tuple[float, float]]
"""Each forecast's validation and test score, by its name. The first is a constant."""

_CONSTANTS = {
    Metric.R_SQUARED: "the training mean",
    Metric.ACCURACY: "the commonest class",
    Metric.F1: "flagging every row",
}


def naive_scores(examples: Examples) -> Scores:
    metric, split = Metric.suited_to(examples), examples.split
    periods: dict[str, float | None] = {_CONSTANTS[metric]: None}
    series = np.empty(0)
    if line := examples.plan.timeline:
        series = _series(examples)
        periods["the last value"] = 0
        for name, period in line.seasons(split.test_folds[0][0]).items():
            periods[f"the same time a {name} earlier"] = period

    def scored(folds: list[Holdout], period: float | None) -> float:
        found = np.concatenate([_forecast(examples, series, fold, period) for fold in folds])
        return score(examples, found, examples.y[held_out(folds)])

    return {n: (scored(split.folds, p), scored(split.test_folds, p)) for n, p in periods.items()}


def _forecast(examples: Examples, series: Array, fold: Holdout, period: float | None) -> Array:
    (seen, held), line = fold, examples.plan.timeline
    guess = np.bincount(examples.y[seen]).argmax() if examples.classes else examples.y[seen].mean()
    guess = 1 if examples.is_skewed else guess
    if line is None or period is None:
        return np.full(len(held), guess)
    table = pd.DataFrame({"time": line.times, "series": series, "y": examples.y})
    seen = np.flatnonzero(examples.plan.units < examples.plan.units[held].min())  # no sample
    first, last = line.times[seen].min(), line.times[seen].max()
    wanted = table.iloc[held].drop(columns="y")
    earlier = wanted.time - period * np.ceil((wanted.time - last) / (period or 1))
    wanted["time"] = earlier.where(earlier.between(first, last), last)
    known = table.iloc[seen].groupby(["time", "series"], as_index=False)
    known = known.mean() if examples.task is Goal.REGRESSION else known.quantile(0.5, "lower")
    wanted = wanted.reset_index().sort_values("time")
    found = pd.merge_asof(wanted, known, on="time", by="series", direction="nearest")
    return found.set_index("index").y.fillna(guess).loc[held].to_numpy()


def _series(examples: Examples) -> Array:
    """Where each date lists several shops, which shop each row is."""
    moments = examples.plan.units
    each = len(moments) / (moments.max() + 1)
    for column in examples.features if each > 1.5 else ():
        if len(pd.unique(column.values[:5000])) < 3 * each:
            series = pd.factorize(column.values)[0] + 1
            if len(pd.unique(series * len(moments) + moments)) > 0.95 * len(moments):
                return series
    return np.zeros_like(moments)
