"""A score on one part of the new rows, and how much of it may be luck."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from coursekit.models.types import Array
from coursekit.projects.briefs import Brief

_RESAMPLES = 2000


class Condition(NamedTuple):
    is_met: bool
    remark: str


@dataclass(frozen=True)
class Score:
    value: float
    low: float
    high: float
    """With `low`, a 95% interval for the score on endlessly many such rows."""
    blocks: int
    level: str
    conditions: tuple[Condition, ...] = ()


def answers(brief: Brief) -> pd.DataFrame:
    """For each new row: its `answer`, its `part`, and the `block` that it shares its luck with."""
    return pd.read_csv(brief.file("answers"))


def score(brief: Brief, predictions: Array, part: str) -> Score:
    rows = answers(brief)
    rows["loss"] = brief.loss(predictions, rows["answer"].to_numpy())
    by_block = rows[rows["part"] == part].groupby("block")["loss"]
    totals, sizes = by_block.sum().to_numpy(), by_block.size().to_numpy()
    value = float(brief.from_mean(totals.sum() / sizes.sum()))

    drawn = np.random.default_rng(0).integers(len(totals), size=(_RESAMPLES, len(totals)))
    resampled = brief.from_mean(totals[drawn].sum(axis=1) / sizes[drawn].sum(axis=1))
    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    return Score(value, low, high, len(totals), _level(brief, value, part))


def _level(brief: Brief, value: float, part: str) -> str:
    levels, as_shown = brief.levels[part], round(value, brief.decimals)
    if as_shown <= levels.excellent:
        return "excellent"
    if as_shown <= levels.good:
        return "good"
    return f"{'better' if as_shown < levels.baseline else 'no better'} than the baseline"
