"""The labs of weeks 6, 8 and 9, handed the rows of a diagnosed table. None sees a test row."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from coursekit.diagnosis import Diagnosis
from coursekit.diagnosis.judging.scoring import losses
from coursekit.diagnosis.preparing.examples import Examples, Goal
from coursekit.diagnosis.reporting.lettering import Lettering
from coursekit.diagnosis.training import fitting
from coursekit.diagnosis.training.folds import Fold
from coursekit.diagnosis.training.study import LAMBDAS
from coursekit.errors import CourseError, unknown
from coursekit.labs import week06, week08, week09
from coursekit.labs.own_data.signing import diagnosed, signed
from coursekit.live import Lab
from coursekit.models.types import Array
from coursekit.plots.parts import exact, literal, roundest
from coursekit.tables.columns import Kind
from coursekit.tables.table import folded, quoted
from coursekit.words import listed

_MOST_ROWS = 6000

Positive = str | float | None
Columns = str | Sequence[str] | None


@dataclass(frozen=True)
class _Search:
    """Which rows are the ones to find, and where to learn and to look for them."""

    is_positive: Array
    names: tuple[str, str]
    train: Array
    val: Array
    k: int = 1
    aside: str = ""


def threshold(result: Diagnosis, positive: Positive = None) -> Lab:
    """Precision and recall for one class, or for the amounts that are at least `positive`."""
    examples, lettering = diagnosed(result).examples, Lettering()
    search = _search(examples, positive, lettering)
    if examples.task is Goal.REGRESSION:
        y_val = search.is_positive[search.val]
        fold = Fold(examples, search.train[:_MOST_ROWS], search.val)
        X, X_val = map(fold.terms(result.search.degree).of, (fold.X, fold.X_held))
        models = fitting.fit(Goal.BINARY, X, search.is_positive[fold.seen], LAMBDAS, 2)
        h = min(
            (model.predict(X_val) for model in models),
            key=lambda h: losses(Goal.BINARY, h, y_val).mean(),
        )
    else:  # the probabilities of the model that is handed over, so that a threshold suits it
        h, y_val = result.chosen.h, search.is_positive[examples.held]
        h = (h if h.ndim == 2 else np.c_[1 - h, h])[:, search.k]
    lab = week06.precision_and_recall(h, y_val, names=search.names)
    return signed(lab, result, lettering, search.aside)


def clusters(result: Diagnosis, columns: Columns = None) -> Lab:
    """K-means on the training rows, in the named columns or in all that hold measurements."""
    examples, lettering = diagnosed(result).examples, Lettering()
    table = _measurements(result, columns, examples.split.train)
    names = list(table)
    if len(names) <= 2:
        return signed(
            week08.elbow(table.iloc[examples.split.train], labels=lettering(names, 40)),
            result,
            lettering,
        )
    lab = week08.elbow(table.iloc[examples.split.train])
    _entitle(lab, f"A flat view of {listed(lettering(names[:3], 11) + names[3:], 3)}")
    return signed(lab, result, lettering)


def anomalies(result: Diagnosis, positive: Positive = None, columns: Columns = None) -> Lab:
    """A Gaussian of the rows that are not positive, in the named or the two most useful columns."""
    examples, lettering = diagnosed(result).examples, Lettering()
    search = _search(examples, positive, lettering)
    normal = search.train[~search.is_positive[search.train]]
    table = _measurements(result, columns, normal)
    table = table.iloc[:, :2] if columns is None else table
    X, val, labels = table.to_numpy(), search.val, lettering(list(table)[:2], 40)
    lab = week09.threshold(X[normal], X[val], search.is_positive[val], labels=labels)
    (target,) = lettering([examples.target.name], 20)
    sign = "= " if examples.classes else ""
    _entitle(lab, f"Anomalies: {target} {sign}{search.names[1]}")
    return signed(lab, result, lettering, search.aside)


def _entitle(lab: Lab, title: str) -> None:
    lab.axes[0].set_title(literal(title), size=10)


def _search(examples: Examples, positive: Positive, lettering: Lettering) -> _Search:
    if examples.task is Goal.REGRESSION:
        return _search_above(examples, positive)
    y, labels, present = (
        examples.y,
        examples.target.labels,
        np.unique(examples.y[examples.split.val]),
    )
    keys = [folded(label) for label in labels]
    if positive is None:
        k = 1 if examples.task is Goal.BINARY else int(present[np.bincount(y)[present].argmin()])
    elif folded(positive) not in keys:
        raise unknown("class", positive, labels)
    elif (k := keys.index(folded(positive))) not in present:
        raise CourseError(f"No validation row is of the class {quoted(labels[k])}.")
    if examples.task is Goal.BINARY:
        others, sought = lettering([labels[1 - k], labels[k]], 11)
    else:
        others, (sought,) = "other", lettering([labels[k]], 11)
    return _Search(y == k, (others, sought), examples.split.train, examples.split.val, k)


def _search_above(examples: Examples, positive: Positive) -> _Search:
    if not isinstance(positive, Real | None):
        raise CourseError(f"The target is an amount, so give a number, not {quoted(positive)}.")
    y, train, val, aside = examples.y, examples.split.train, examples.split.val, ""
    rows = np.append(train, val)
    cut = _top_tenth(y[rows]) if positive is None else positive
    shares = [np.mean(y[part] >= cut) for part in (train, val)]
    if max(shares) > 3 * min(shares):  # a rising series has all its high values at the end
        rows = rows[np.argsort(y[rows])[::-1]]
        train, val = np.random.default_rng(0).permutation(np.delete(rows, np.s_[::4])), rows[::4]
        aside = "; rows dealt anew for this lab, so that each part has both kinds"
    if not all(np.ptp((y[part] >= cut).astype(int)) for part in (train, val)):
        raise CourseError(f"The training or validation rows are all on one side of {exact(cut)}.")
    return _Search(y >= cut, (f"< {exact(cut)}", f"≥ {exact(cut)}"), train, val, 1, aside)


def _top_tenth(y: Array) -> float:
    """A round number near the 90th percentile, with rows on each side."""
    values = np.unique(y)
    above = max(np.searchsorted(values, np.quantile(y, 0.9, method="lower")), 1)
    return roundest(values[above - 1], values[above])


def _measurements(result: Diagnosis, columns: Columns, rows: Array) -> pd.DataFrame:
    """Columns that vary among these rows, most useful first, with gaps filled by their median."""
    by_name = {folded(column.name): column for column in result.examples.features}
    wanted = (
        result.useful if columns is None else [columns] if isinstance(columns, str) else columns
    )
    found = {}
    for name in wanted:
        if not (column := by_name.get(folded(name))):
            raise unknown("feature", name, result.useful)
        fewest = 3 if columns is None else 2
        kinds = (Kind.NUMBER,) if columns is None else (Kind.NUMBER, Kind.DATE)
        if column.kind in kinds and len(column.take(rows).distinct()) >= fewest:
            label = f"{column.name} (days since 1970)" if column.kind is Kind.DATE else column.name
            found[label] = np.nan_to_num(column.values, nan=np.nanmedian(column.values[rows]))
        elif columns is not None:
            raise CourseError(f"The column {quoted(column.name)} does not hold varying numbers.")
    if not found:  # a table of categories and flags: use the model's own scaled features
        fold = Fold(result.examples, rows, np.arange(result.rows))
        for j in map(fold.features.index, fold.ranked[:30]):
            if np.ptp(fold.X[:, j]) > 0:
                found[f"{fold.features[j][0]}, one-hot feature {j + 1}"] = fold.X_held[:, j]
    if not found:
        raise CourseError("No feature varies among the rows that this lab would learn from.")
    return pd.DataFrame(found)
