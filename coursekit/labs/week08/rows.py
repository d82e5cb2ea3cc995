"""The rows of a learner's table that the elbow lab clusters."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.models.features import scale_features
from coursekit.models.types import Array
from coursekit.words import counted, listed

_MOST_ROWS, _MOST_STRAYS = 2000, 100


@dataclass(frozen=True, eq=False)
class Rows:
    """All of a short table. Of a long one, a random sample and then any strays that it missed."""

    raw: Array
    X: Array
    """The same rows, scaled if that was asked for."""
    positions: Array
    """Where they are in the table."""
    sampled: int
    shares: Array
    """The share of the table that each row stands for. A stray stands only for itself."""
    names: list[str]
    notes: list[str]
    """Sentences on what was left out."""


def usable_rows(table: ArrayLike, scale: bool) -> Rows:
    raw, names, notes = _numbers_in(table)
    complete = np.flatnonzero(np.isfinite(raw).all(axis=1))
    if not len(complete):
        raise CourseError("The table has no complete rows; fill the gaps or drop their columns.")
    if gaps := len(raw) - len(complete):
        notes.append(f"Rows left out for missing or infinite values: {gaps:,}.")
    raw = raw[complete]
    if np.abs(raw).max() > 1e100:
        raise CourseError("The table has numbers beyond 1e100, which are too large to work with.")

    m, most = len(raw), int(np.clip(100_000 // raw.shape[1], 300, _MOST_ROWS))
    sample, strays = np.arange(m), np.arange(0)
    if m > most:
        sample = np.random.default_rng(0).choice(m, most, replace=False)
        strays = _strays(raw, raw[sample])
        more = f", and {counted(len(strays), 'row')} far outside that sample" if len(strays) else ""
        notes.append(f"Using a random {most:,} of the {m:,} rows{more}.")
    kept = np.concatenate([sample, strays])
    X = np.asfortranarray((scale_features(raw)[0] if scale else raw)[kept])
    if np.all(X[0] == X):
        raise CourseError("The table needs at least two different rows to have any clusters.")
    each = np.repeat([(m - len(strays)) / len(sample), 1], [len(sample), len(strays)])
    return Rows(raw[kept], X, complete[kept], len(sample), each / m, names, notes)


def _strays(rows: Array, sample: Array) -> Array:
    """The rows that would stretch the sample's range in some column by more than half."""
    low, high = sample.min(axis=0), sample.max(axis=0)
    beyond = np.maximum(low - rows, rows - high)
    far = np.flatnonzero(np.any(beyond > (high - low) / 2, axis=1))
    reach = np.max(beyond[far] / np.maximum(np.ptp(rows, axis=0), 1e-300), axis=1)
    return far[np.argsort(-reach, kind="stable")[:_MOST_STRAYS]]


def _numbers_in(table: ArrayLike) -> tuple[Array, list[str], list[str]]:
    """The columns of numbers, their names, and a sentence on any others."""
    if not isinstance(table, pd.DataFrame | pd.Series):
        try:
            rows = np.array(table, dtype=float)
        except (TypeError, ValueError):
            raise CourseError(
                "The table must be a DataFrame, such as pd.read_csv gives, or rows of numbers."
            ) from None
        rows = rows[:, None] if rows.ndim == 1 else rows
        inputs.matrix("The table", np.nan_to_num(rows))
        return rows, [f"column {j}" for j in range(rows.shape[1])], []

    whole = pd.DataFrame(table).infer_objects()
    numeric = whole.select_dtypes(["number", "bool"], exclude=["timedelta", "complex"])
    numeric = numeric.dropna(axis=1, thresh=(len(numeric) + 1) // 2)
    if numeric.empty:
        raise CourseError("The table has no column that is mostly numbers to cluster on.")
    unused = listed(name for name in whole if name not in numeric)
    notes = [f"Columns left out as not numeric, or mostly empty: {unused}."] if unused else []
    return numeric.to_numpy(float, na_value=np.nan), list(map(str, numeric)), notes
