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
    """What the groups of rows that are resampled together are called."""
    baseline: str
    levels: dict[str, Levels]
    """For each part of the new rows, since one part is easier than the other for every model."""
    on_low_estimate: str
    """What can make an estimate too low. It must be true however the learner validated."""
    toward_good: str
    toward_excellent: str
    """What to look into while the feedback score is above each level. Neither gives the answer."""
    tolerance: float = 0.2
    """How far an estimate may be from the score, as a share of the score, at the top level."""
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
    levels={"feedback": Levels(0.72, 0.62, 0.56), "final": Levels(0.72, 0.55, 0.48)},
    on_low_estimate="An estimate must count 5 for each bad loan that is approved, and must come "
    "from rows that the model was not trained on. Also, the feedback rows are harder than "
    "average for every model, so expect a better final score.",
    toward_good="Plot your cross-validated cost against the threshold. Are you near its minimum?",
    toward_excellent="Check the largest value in each column, and what your model does with a "
    "missing income. Then compare a simple model with a flexible one, by cross-validation.",
)

RECIPE = ["cement", "slag", "fly_ash", "water", "plasticizer", "gravel", "sand"]
CONCRETE = Brief(
    name="concrete",
    notebook="project2_concrete",
    measure="RMSE in MPa",
    decimals=1,
    loss=lambda h, y: (h - y) ** 2,
    from_mean=np.sqrt,
    blocks="mixes",
    tolerance=0.25,  # the final mixes are about a fifth harder than sound folds suggest
    baseline="linear regression on the given columns",
    levels={"feedback": Levels(11.0, 7.5, 5.9), "final": Levels(11.4, 8.7, 7.3)},
    on_low_estimate="These mixes are new, so an estimate needs folds that keep all the rows of a "
    "mix together, rounded copies included. Even then, some sets of mixes are harder than others.",
    toward_good="Plot strength against age. Can your model follow that shape?",
    toward_excellent="The brief says what decides a mix's strength. Make a column for each of "
    "those quantities. If you have them all, try boosted trees with a depth of 3 or 4, a small "
    "learning rate and many rounds. Compare with folds that keep each mix together.",
)

RIDERS = Brief(
    name="riders",
    notebook="project3_riders",
    measure="MAE in riders a day",
    decimals=0,
    loss=lambda h, y: np.abs(h - y),
    blocks="periods of two weeks",
    tolerance=0.25,  # the final days are harder than a sound backtest's
    baseline="the count of 14 days before",
    levels={"feedback": Levels(1757, 1270, 930), "final": Levels(1789, 1550, 950)},
    on_low_estimate="An estimate needs validation on later days, and even that can be too low: "
    "the count can drift after training, and these days include many holidays. An estimate is most "
    "reliable when it comes from several periods. In each, train on the earlier days, and "
    "score the next two years.",
    toward_good="List the days with your largest validation errors. What kind of day are they, "
    "and what kind of day was it 14 days before? Can your model tell? If your forecasts are too "
    "low on most days, the station has grown since training, and the lag can tell your model so.",
    toward_excellent="There are three things to look into, unless you have done so. (1) Do your "
    "validation residuals keep one sign for months? Then predict the change from the lag, as a "
    "difference or a ratio. (2) Can your model tell that the day 14 days before was unusual? Older "
    "lags show that. (3) Does it know the days before and after each holiday?",
)

BRIEFS = {brief.name: brief for brief in (LOANS, CONCRETE, RIDERS)}
