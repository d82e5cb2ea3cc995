"""The labs of weeks 6, 8 and 9, handed the rows of a diagnosed table. None sees a test row."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from coursekit.diagnosis import Diagnosis, fitting
from coursekit.diagnosis.examples import Examples, Task
from coursekit.diagnosis.lettering import Lettering
from coursekit.diagnosis.scoring import losses
from coursekit.diagnosis.splitting import By
from coursekit.diagnosis.study import LAMBDAS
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
    examples, study, lettering = diagnosed(result).examples, result.study, Lettering()
    search = _search(examples, positive, lettering)
    y_val = search.is_positive[search.val]
    if examples.task is Task.REGRESSION:
        train = search.train[:_MOST_ROWS]
        X, X_val = (
            study.terms.of(result.encoded.X[rows], study.search.degree)
            for rows in (train, search.val)
        )
        models = fitting.fit(Task.BINARY, X, search.is_positive[train], LAMBDAS, 2)
        h = min(
            (model.predict(X_val) for model in models),
            key=lambda h: losses(Task.BINARY, h, y_val).mean(),
        )
    else:
        each = study.h_val if study.h_val.ndim == 2 else np.c_[1 - study.h_val, study.h_val]
        h = each[:, search.k]
    lab = week06.precision_and_recall(h, y_val, names=search.names)
    return signed(lab, result, lettering, search.aside)


def clusters(result: Diagnosis, columns: Columns = None) -> Lab:
    """K-means on the training rows, in the named columns or in all that hold measurements."""
    examples, lettering = diagnosed(result).examples, Lettering()
    table = _measurements(result, columns, examples.train)
    names = list(table)
    if len(names) <= 2:
        return signed(
            week08.elbow(table.iloc[examples.train], labels=lettering(names, 40)), result, lettering
        )
    lab = week08.elbow(table.iloc[examples.train])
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
    _entitle(lab, f"Anomalies: {target} {'= ' * bool(examples.classes)}{search.names[1]}")
    return signed(lab, result, lettering, search.aside)


def _entitle(lab: Lab, title: str) -> None:
    lab.axes[0].set_title(literal(title), size=10)


def _search(examples: Examples, positive: Positive, lettering: Lettering) -> _Search:
    if examples.task is Task.REGRESSION:
        return _search_above(examples, positive)
    y, labels, present = examples.y, examples.target.labels, np.unique(examples.y[examples.val])
    keys = [folded(label) for label in labels]
    if positive is None:
        k = 1 if examples.task is Task.BINARY else int(present[np.bincount(y)[present].argmin()])
    elif folded(positive) not in keys:
        raise unknown("class", positive, labels)
    elif (k := keys.index(folded(positive))) not in present:
        raise CourseError(f"No validation row is of the class {quoted(labels[k])}.")
    if examples.task is Task.BINARY:
        others, sought = lettering([labels[1 - k], labels[k]], 11)
    else:
        others, (sought,) = "other", lettering([labels[k]], 11)
    return _Search(y == k, (others, sought), examples.train, examples.val, k)


def _search_above(examples: Examples, positive: Positive) -> _Search:
    if not isinstance(positive, Real | None):
        raise CourseError(f"The target is an amount, so give a number, not {quoted(positive)}.")
    y, splits = examples.y, [(examples.train, examples.val, "")]
    if examples.plan.by is not By.RANDOM:  # a rising series can leave every early row below the cut
        rows = np.random.default_rng(0).permutation(np.append(examples.train, examples.val))
        aside = "; rows dealt at random for this lab, so that each part has both kinds"
        splits.append((rows[: len(examples.train)], rows[len(examples.train) :], aside))
    for train, val, aside in splits:
        cut = _top_tenth(y[train], y[val]) if positive is None else positive
        if all(np.ptp((y[part] >= cut).astype(int)) for part in (train, val)):
            return _Search(y >= cut, (f"< {exact(cut)}", f"≥ {exact(cut)}"), train, val, 1, aside)
    raise CourseError(f"The training or validation rows are all on one side of {exact(cut)}.")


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
                source = result.encoded.sources[j]
                found[f"{source}, one-hot feature {j + 1}"] = result.encoded.X[:, j]
    if not found:
        raise CourseError("No feature varies among the rows that this lab would learn from.")
    return pd.DataFrame(found)
