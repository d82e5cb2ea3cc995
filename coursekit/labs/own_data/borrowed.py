"""The labs of weeks 6, 8 and 9, handed the rows of a diagnosed table. None sees a test row."""

from collections.abc import Sequence
from numbers import Real

import numpy as np
import pandas as pd

from coursekit.diagnosis import Diagnosis, fitting
from coursekit.diagnosis.prepare import Task
from coursekit.diagnosis.scoring import losses
from coursekit.diagnosis.study import LAMBDAS
from coursekit.errors import CourseError, unknown
from coursekit.labs import week06, week08, week09
from coursekit.labs.own_data.penalty import diagnosed
from coursekit.live import Lab
from coursekit.models.types import Array
from coursekit.plots.parts import exact, literal, roundest
from coursekit.tables.columns import Kind
from coursekit.tables.table import folded, quoted, shortened
from coursekit.words import listed

_MOST_ROWS = 6000

Positive = str | float | None
Columns = str | Sequence[str] | None


def threshold(result: Diagnosis, positive: Positive = None) -> Lab:
    """Precision and recall for one class, or for the amounts that are at least `positive`."""
    examples, study = diagnosed(result).examples, result.study
    is_positive, names = _positives(result, positive)
    y_val = is_positive[examples.val]
    if examples.task is Task.REGRESSION:
        train = examples.train[:_MOST_ROWS]
        X, X_val = (
            study.terms.of(result.encoded.X[rows], study.search.degree)
            for rows in (train, examples.val)
        )
        models = fitting.fit(Task.BINARY, X, is_positive[train], LAMBDAS, 2)
        h = min(
            (model.predict(X_val) for model in models),
            key=lambda h: losses(Task.BINARY, h, y_val).mean(),
        )
    else:
        each = study.h_val if study.h_val.ndim == 2 else np.c_[1 - study.h_val, study.h_val]
        h = each[:, examples.y[examples.val][y_val][0]]
    return week06.precision_and_recall(h, y_val, names=names)


def clusters(result: Diagnosis, columns: Columns = None) -> Lab:
    """K-means on the training rows, in the named columns or in all that hold measurements."""
    examples = diagnosed(result).examples
    table = _measurements(result, columns, examples.train)
    lab = week08.elbow(table.iloc[examples.train])
    if table.shape[1] > 2:
        _entitle(lab, f"A flat view of {listed((shortened(name, 11) for name in table), 3)}")
    return lab


def anomalies(result: Diagnosis, positive: Positive = None, columns: Columns = None) -> Lab:
    """A Gaussian of the rows that are not positive, in the named or the two most useful columns."""
    examples = diagnosed(result).examples
    is_positive, (_, sought) = _positives(result, positive)
    normal = examples.train[~is_positive[examples.train]]
    table = _measurements(result, columns, normal)
    table = table.iloc[:, :2] if columns is None else table
    X, val = table.to_numpy(), examples.val
    lab = week09.threshold(X[normal], X[val], is_positive[val], labels=list(table))
    sought = sought if examples.task is Task.REGRESSION else f"= {sought}"
    _entitle(lab, f"Anomalies: {shortened(examples.target.name, 20)} {sought}")
    return lab


def _entitle(lab: Lab, title: str) -> None:
    lab.axes[0].set_title(literal(title), size=10)


def _positives(result: Diagnosis, positive: Positive) -> tuple[Array, tuple[str, str]]:
    """Which rows are the ones to find, and names for the others and for them."""
    examples = result.examples
    y, labels = examples.y, examples.target.labels
    if examples.task is Task.REGRESSION:
        if not isinstance(positive, Real | None):
            raise CourseError(f"The target is an amount, so give a number, not {quoted(positive)}.")
        cut = _top_tenth(y[examples.train], y[examples.val]) if positive is None else positive
        for part, name in ((examples.train, "training"), (examples.val, "validation")):
            if np.ptp((y[part] >= cut).astype(int)) == 0:
                raise CourseError(f"The {name} rows are all on one side of {exact(cut)}.")
        return y >= cut, (f"< {exact(cut)}", f"≥ {exact(cut)}")

    keys = [folded(label) for label in labels]
    if positive is None:
        k = 1 if examples.task is Task.BINARY else int(np.bincount(y).argmin())
    elif folded(positive) in keys:
        k = keys.index(folded(positive))
    else:
        raise unknown("class", positive, labels)
    others = labels[1 - k] if examples.task is Task.BINARY else "other"
    return y == k, (shortened(others, 11), shortened(labels[k], 11))


def _top_tenth(y_train: Array, y_val: Array) -> float:
    """About the training rows' 90th percentile, moved so that both sets have rows on each side."""
    values = np.unique(np.append(y_train, y_val))
    low, high = max(y_train.min(), y_val.min()), min(y_train.max(), y_val.max())
    possible = values[(values > low) & (values <= high)]
    wanted = np.quantile(y_train, 0.9)
    if not possible.size:
        return float(wanted)
    first = possible[np.abs(possible - wanted).argmin()]
    return roundest(values[values < first].max(), first)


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
            label = column.name + " (days since 1970)" * (column.kind is Kind.DATE)
            found[label] = np.nan_to_num(column.values, nan=np.nanmedian(column.values[rows]))
        elif columns is not None:
            raise CourseError(f"The column {quoted(column.name)} does not hold varying numbers.")
    if not found:  # a table of categories and flags: use the model's own scaled features
        for j in result.study.ranked[:30]:
            if np.ptp(result.encoded.X[rows, j]) > 0:
                source = result.examples.features[result.encoded.sources[j]].name
                found[f"{source}, one-hot feature {j + 1}"] = result.encoded.X[:, j]
    if not found:
        raise CourseError("No feature varies among the rows that this lab would learn from.")
    return pd.DataFrame(found).rename(columns=shortened)
