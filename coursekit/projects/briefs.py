"""What each project asks for, how it is measured, and the scores to beat."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from coursekit.models.types import Array
from coursekit.paths import DATA


class Levels(NamedTuple):
    baseline: float
    good: float
    excellent: float


@dataclass(frozen=True)
class Brief:
    name: str
    notebook: str
    measure: str
    decimals: int
    loss: Callable[[Array, Array], Array]
    """Of each prediction, given its answer. The score is `from_mean` of their mean."""
    blocks: str
    """What the rows that share their luck are called."""
    baseline: str
    levels: dict[str, Levels]
    """For each part of the new rows, since one part is easier than the other for every model."""
    why_too_hopeful: str
    """The usual reasons for an estimate that is better than the score."""
    from_mean: Callable[[Array], Array] = np.asarray
    decisions: tuple[str, ...] = ()
    """The words for 0 and 1, where the predictions are not amounts."""

    def file(self, kind: str) -> Path:
        return DATA / "projects" / f"{self.name}_{kind}.csv.gz"

    def written(self, score: float) -> str:
        return f"{score:,.{self.decimals}f}"


LOANS = Brief(
    name="loans",
    notebook="project1_loans",
    measure="cost per applicant",
    decimals=2,
    loss=lambda refused, bad: 5 * (1 - refused) * bad + refused * (1 - bad),
    decisions=("approve", "refuse"),
    blocks="applicants",
    baseline="refuse everybody",
    levels={"feedback": Levels(0.72, 0.58, 0.50), "final": Levels(0.72, 0.52, 0.45)},
    why_too_hopeful="Was it measured on rows that the model was trained on, or that chose the "
    "threshold? Does it count a bad loan five times? The share of wrong decisions is far lower.",
)

CONCRETE = Brief(
    name="concrete",
    notebook="project2_concrete",
    measure="RMSE in MPa",
    decimals=1,
    loss=lambda h, y: (h - y) ** 2,
    from_mean=np.sqrt,
    blocks="mixes",
    baseline="linear regression on the columns as they come",
    levels={"feedback": Levels(11.0, 7.5, 5.8), "final": Levels(11.4, 8.1, 7.0)},
    why_too_hopeful="Did your folds keep each mix together? If not, the model was validated on "
    "mixes that it knew from another age, or from a rounded copy of the same row. These mixes are "
    "new.",
)

RIDERS = Brief(
    name="riders",
    notebook="project3_riders",
    measure="MAE in riders a day",
    decimals=0,
    loss=lambda h, y: np.abs(h - y),
    blocks="fortnights",
    baseline="the count of 14 days before",
    levels={"feedback": Levels(1757, 1100, 900), "final": Levels(1789, 1400, 950)},
    why_too_hopeful="Did you validate forward in time, and as far ahead as these days lie? "
    "Shuffled folds let a model see the days on both sides of each one that it is asked about. If "
    "your method was sound, remember that these fortnights are rich in holidays, and that cities "
    "grow.",
)

BRIEFS = {brief.name: brief for brief in (LOANS, CONCRETE, RIDERS)}
