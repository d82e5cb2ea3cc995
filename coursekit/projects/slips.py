"""From what a learner hands in to one number for each row, or to a sentence on what is amiss."""

from typing import Any

import numpy as np
import pandas as pd

from coursekit.exercises.task import NotYet
from coursekit.exercises.tasks.results import number
from coursekit.models.types import Array
from coursekit.projects.briefs import CONCRETE, RECIPE, Brief
from coursekit.projects.scoring import answers, score
from coursekit.words import counted, listed

_BEYOND_CHANCE = 3  # standard errors of a correlation
_OTHER_SCALE = 3  # times too large or too small


def read_predictions(brief: Brief, handed_in: Any) -> Array:
    """Only the feedback rows' answers are consulted, so a slip gives nothing final away."""
    rows = answers(brief)
    column = _one_column(brief, handed_in)
    _require_every_row(brief, column, len(rows))
    predictions = _decisions(brief, column) if brief.decisions else _amounts(column)
    if np.all(predictions == predictions[0]):
        feedback = brief.written(score(brief, predictions, "feedback").value)
        raise NotYet(
            f"Every prediction is {column.iloc[0]}. That would score {feedback} "
            f"({brief.measure}), but it takes no notice of the rows, so it is not counted."
        )
    is_open = (rows["part"] == "feedback").to_numpy()
    _require_correlation(brief, predictions[is_open], rows["answer"].to_numpy()[is_open])
    return predictions


def read_estimate(estimate: Any) -> float | None:
    if estimate is None:
        return None
    value = number(estimate, "your `estimate`, such as the mean of your folds' scores")
    if value < 0:
        raise NotYet(
            "Your estimate is negative, and an error cannot be. scikit-learn's `neg_` scores "
            "are the error times −1. If you used one, change its sign."
        )
    return value


def read_folds(brief: Brief, folds: Any) -> pd.DataFrame | None:
    """It holds the recipes themselves, so the learner may have dropped or reordered rows."""
    if folds is None:
        return None
    if brief is not CONCRETE:
        raise NotYet("This project does not ask for `folds`. Leave it out.")
    columns = [*RECIPE, "fold"]
    wanted = "`folds` must be your table of past tests, with one more column, called `fold`"
    if not isinstance(folds, pd.DataFrame):
        raise NotYet(f"{wanted}, as in `past.assign(fold=fold)`.")
    if lacking := [name for name in columns if name not in folds]:
        raise NotYet(f"{wanted}. Yours has no column called {listed(map(repr, lacking))}.")
    past = pd.read_csv(brief.file("past"))
    if not len(past) / 2 < len(folds) <= len(past):
        raise NotYet(f"{wanted}. Yours has {len(folds):,} rows, and the file has {len(past)}.")
    table = folds[columns].apply(pd.to_numeric, errors="coerce")
    if table.isna().any(axis=None) or table["fold"].nunique() < 2:
        raise NotYet(f"{wanted}. Every row needs its amounts and the number of one of the folds.")
    return table


def _one_column(brief: Brief, handed_in: Any) -> pd.Series:
    if isinstance(handed_in, pd.Series):
        return handed_in
    if isinstance(handed_in, pd.DataFrame):
        if handed_in.shape[1] != 1:
            raise NotYet(
                f"That is a table of {counted(handed_in.shape[1], 'column')}. Hand in only the "
                'one that holds your predictions, as in `table["its name"]`.'
            )
        return handed_in.iloc[:, 0]
    if hasattr(handed_in, "fit"):  # NumPy would take a pipeline or a forest for a list
        raise NotYet(
            f"That is the model itself. Hand in its answer for each row of `{brief.name}_new.csv`."
        )
    values = np.asarray(handed_in, dtype=object)
    if values.ndim == 0:
        raise NotYet(
            f"That is one {type(handed_in).__name__}. Hand in a list, an array or a Series, with "
            f"a prediction for each row of `{brief.name}_new.csv`."
        )
    if values.shape[1:] not in ((), (1,)):
        both = " `predict_proba` has a column for each class." if brief.decisions else ""
        raise NotYet(f"That has shape {values.shape}. Hand in one column.{both}")
    return pd.Series(values.ravel())


def _require_every_row(brief: Brief, column: pd.Series, m: int) -> None:
    if len(column) != m:
        if len(column) == len(pd.read_csv(brief.file("past"))):
            cause = f"Did you predict the rows of `{brief.name}_past.csv`? It has that many."
        elif len(column) < m:
            cause = "Were rows dropped on the way, or are these your own validation rows?"
        else:
            cause = "Are past rows among them, or has a merge doubled some?"
        raise NotYet(
            f"You have {counted(len(column), 'prediction')}, and `{brief.name}_new.csv` has "
            f"{m:,} rows. {cause}"
        )
    index = column.index
    if index.dtype.kind in "iM" and index.is_unique and not index.is_monotonic_increasing:
        raise NotYet(
            "The index of your predictions is not in increasing order. If the rows were sorted or "
            "shuffled, `.sort_index()` puts them back in the order of the file. If they are in "
            "that order already, hand in `.to_numpy()` of them."
        )
    if len(gaps := np.flatnonzero(column.isna())):
        raise NotYet(
            f"A prediction is missing (NaN) for {counted(len(gaps), 'row')}: {listed(gaps)}, "
            "counting from 0. A missing feature can cause that, and so can an index that does "
            "not match the table's."
        )


def _decisions(brief: Brief, column: pd.Series) -> Array:
    no, yes = brief.decisions
    words = column.astype(str).str.strip().str.lower()
    if not (others := sorted(set(words) - {no, yes})):
        return (words == yes).to_numpy(float)
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    if numbers.isin([0, 1]).all():
        found = "These are 0s and 1s, or True and False, which could be meant either way around."
    elif numbers.between(0, 1).all():
        found = "These are probabilities, and turning them into decisions is part of the job."
    else:
        found = f"Your predictions include {listed(map(repr, others), most=3)}."
    raise NotYet(
        f'{found} Say "{no}" or "{yes}" for each row, as in '
        f'`np.where(risk > threshold, "{yes}", "{no}")`.'
    )


def _amounts(column: pd.Series) -> Array:
    numbers = pd.to_numeric(column.astype(object), errors="coerce").to_numpy(float)
    if not np.isfinite(numbers).all():
        odd = column[~np.isfinite(numbers)].iloc[0]
        raise NotYet(f"Each prediction must be a finite number, and one of yours is `{odd}`.")
    return numbers


def _require_correlation(brief: Brief, h: Array, y: Array) -> None:
    if not brief.decisions and not 1 / _OTHER_SCALE < np.median(h) / np.median(y) < _OTHER_SCALE:
        raise NotYet(
            f"Your median prediction is {np.median(h):,.4g}, which is far from the answers in "
            f"`{brief.name}_past.csv`. If you trained on a logarithm, a difference or a scaled "
            "target, undo that. If you scaled the past rows, scale the new ones in the same way."
        )
    z_score = pd.Series(h).rank().corr(pd.Series(y).rank()) * np.sqrt(len(y)) if np.ptp(h) else 0
    if z_score < -_BEYOND_CHANCE:
        said = "Your predictions tend to be the opposite of the answers."
        if brief.decisions:
            said += (
                " Check the direction of your `>`, and which column of `predict_proba` you took."
            )
        raise NotYet(said)
    if z_score < _BEYOND_CHANCE:
        other = "that the model has learned very little"
        if brief.decisions:
            other += ", or that nearly all get the same decision"
        raise NotYet(
            "Your predictions match the answers hardly better than they would if shuffled. One "
            f"possible cause is that they are not in the order of `{brief.name}_new.csv`, as after "
            f"a `groupby`, a merge or a sort (here or in a spreadsheet). Another is {other}."
        )
