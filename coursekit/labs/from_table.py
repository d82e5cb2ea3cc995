"""Splits for rows that come in groups or in order of time, and forecasts from earlier days."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, log_axis, padded, sticks
from coursekit.plots.style import BLUE, GRAY, GREEN, INK, ORANGE, RED, styled
from coursekit.words import counted

_KS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40)
_ROWS, _HELD, _TABLES = 120, 24, 200
_VISITS = 8
_RANDOM = "at random"
_WINDOWS, _HORIZONS = (1, 2, 3, 5, 7, 10, 14, 21, 28), (1, 2, 3, 7)
_UNSCORED = max(_WINDOWS) + max(_HORIZONS) - 1  # days for which some setting has no forecast
_DAYS_SHOWN = 60


def _patients(rng: np.random.Generator) -> tuple[Array, Array]:
    """Age and blood pressure, visit by visit. Each patient runs high or low in their own way."""
    patients = (_ROWS + _HELD) // _VISITS
    ages, offsets = rng.permutation(np.linspace(25, 75, patients)), rng.normal(0, 10, patients)
    age = np.repeat(ages, _VISITS) + rng.uniform(-0.7, 0.7, patients * _VISITS)
    return age, 100 + 0.5 * age + np.repeat(offsets, _VISITS) + rng.normal(0, 2.5, len(age))


def _days(rng: np.random.Generator) -> tuple[Array, Array]:
    """Daily sales, whose level wanders."""
    days = _ROWS + _HELD
    return np.arange(1.0, days + 1), 200 + rng.normal(0, 4, days).cumsum() + rng.normal(0, 3, days)


def _neighbor_means(x: Array, y: Array, at: Array) -> Array:
    """For each k, a row: the mean y of the k examples nearest to each place in `at`."""
    nearest = np.argsort(np.abs(at[:, None] - x), axis=1, kind="stable")[:, : max(_KS)]
    ks = np.array(_KS)
    return (y[nearest].cumsum(axis=1)[:, ks - 1] / ks).T


def _cuts(rng: np.random.Generator) -> list[tuple[Array, Array]]:
    """Training and scored rows: a random split, the last rows held out, and rows yet to come."""
    rows, shuffled = np.arange(_ROWS + _HELD), rng.permutation(_ROWS)
    return [
        (shuffled[:-_HELD], shuffled[-_HELD:]),
        (rows[: _ROWS - _HELD], rows[_ROWS - _HELD : _ROWS]),
        (rows[:_ROWS], rows[_ROWS:]),
    ]


@dataclass(frozen=True)
class _Scenario:
    table: Callable[[np.random.Generator], tuple[Array, Array]]
    labels: tuple[str, str]
    unit: str
    fair_split: str
    newcomers: str
    shown: int
    """The seed of the table in the picture."""

    def mean_errors(self) -> Array:
        """For each of the three cuts, a row: the MAE at each k, averaged over many tables."""
        rng, errors = np.random.default_rng(0), np.zeros((3, len(_KS)))
        for _ in range(_TABLES):
            x, y = self.table(rng)
            for total, (seen, held) in zip(errors, _cuts(rng), strict=True):
                total += np.abs(_neighbor_means(x[seen], y[seen], x[held]) - y[held]).mean(axis=1)
        return errors / _TABLES


def _lab(scenario: _Scenario) -> Lab:
    rng = np.random.default_rng(scenario.shown)
    x, y = scenario.table(rng)
    cuts = dict(zip((_RANDOM, scenario.fair_split), _cuts(rng), strict=False))
    random, fair, truth = errors = scenario.mean_errors()
    grid = np.linspace(*padded(x[:_ROWS], 0.02), 400)
    curves = {name: _neighbor_means(x[seen], y[seen], grid) for name, (seen, _) in cuts.items()}

    lab = Lab(
        "A model's curve through training and validation rows, and beside it the errors that two "
        f"splits estimate, against the error on {scenario.newcomers}.",
        panels=(3, 2),
    )
    rows, scores = lab.axes
    rows.set(xlim=(grid[0], grid[-1]), ylim=padded(y[:_ROWS]))
    rows.set(xlabel=scenario.labels[0], ylabel=scenario.labels[1])
    log_axis(scores.xaxis)
    scores.set(xlim=(0.85, 48), ylim=(0, 1.1 * errors.max()), xticks=[1, 2, 5, 10, 20, 40])
    scores.set(xlabel="neighbors k (log scale)", ylabel=f"MAE ({scenario.unit})")
    dots(rows, [], [], GRAY, label="training")
    dots(rows, [], [], RED, "D", label="validation")
    lines = [
        (random, ORANGE, "-", f"split {_RANDOM}"),
        (fair, GREEN, "-", f"split {scenario.fair_split}"),
        (truth, INK, ":", f"truth: {scenario.newcomers}"),
    ]
    rows.plot([], [], color=BLUE, linewidth=1.5, label="model")
    for error, color, dashes, label in lines:
        scores.plot(_KS, error, dashes, color=color, label=label)
    key(lab.figure)

    @lab.draws(k=Slider("neighbors k", _KS, start=4), split=Choice("split", cuts))
    def draw(k: int, split: str) -> Reading:
        (seen, held), notch = cuts[split], _KS.index(k)
        said = _neighbor_means(x[seen], y[seen], x[held])[notch]
        dots(rows, x[seen], y[seen], GRAY, markersize=4)
        rows.plot(grid, curves[split][notch], color=BLUE, linewidth=1.5)
        sticks(rows, x[held], said, y[held], color=RED, linewidth=1)
        dots(rows, x[held], y[held], RED, "D", markersize=4.5)
        estimate, color = (random[notch], ORANGE) if split == _RANDOM else (fair[notch], GREEN)
        dots(scores, k, estimate, color, markersize=10)
        dots(scores, k, truth[notch], INK)
        return Reading(
            f"On average, a split {split} estimates an MAE of {estimate:.1f} {scenario.unit}. On "
            f"{scenario.newcomers} it is {truth[notch]:.1f}, which is "
            f"{truth[notch] / estimate:.1f} times the estimate.",
            estimate=estimate,
            truth=truth[notch],
        )

    return lab


@styled
def grouped_rows() -> Lab:
    """Generated patients, with several visits each."""
    labels = ("age (years)", "blood pressure (mmHg)")
    return _lab(_Scenario(_patients, labels, "mmHg", "by patient", "new patients", shown=3))


@styled
def dated_rows() -> Lab:
    """A generated bakery's sales, day by day."""
    return _lab(
        _Scenario(_days, ("day", "loaves sold"), "loaves", "by time", "days to come", shown=3)
    )


@styled
def rolling_forecast(daily: pd.Series) -> Lab:
    """Forecasts of daily minutes by a rolling mean. Every setting is scored on the same days."""
    minutes = pd.Series(inputs.vector("daily", daily))
    if len(minutes) < _UNSCORED + _DAYS_SHOWN:
        raise CourseError(f"`daily` needs at least {_UNSCORED + _DAYS_SHOWN} days.")
    forecasts = {
        (horizon, window): minutes.shift(horizon).rolling(window).mean()
        for horizon in _HORIZONS
        for window in _WINDOWS
    }
    errors = {at: (said - minutes)[_UNSCORED:].abs().mean() for at, said in forecasts.items()}
    days = np.arange(1, _DAYS_SHOWN + 1)

    lab = Lab(
        "Daily air times with their forecast, and beside them the forecast's MAE for each window.",
        panels=(3, 2),
    )
    series, scores = lab.axes
    series.plot(days, minutes[-_DAYS_SHOWN:], "o-", color=GRAY, lw=1, ms=3, label="actual")
    series.plot([], [], color=BLUE, label="forecast")
    series.set(xlabel=f"day (the last {_DAYS_SHOWN})", ylabel="air time (minutes)")
    series.set(xlim=padded(days, 0.02), ylim=padded(minutes[-_DAYS_SHOWN - _UNSCORED :].to_numpy()))
    log_axis(scores.xaxis)
    scores.set(xlim=(0.85, 33), ylim=(0, 1.1 * max(errors.values())), xticks=[1, 2, 3, 7, 14, 28])
    scores.set(xlabel="window (days, log scale)", ylabel="MAE (minutes)")
    key(lab.figure)

    @lab.draws(
        window=Slider("window", _WINDOWS, start=7), horizon=Slider("horizon", _HORIZONS, start=1)
    )
    def draw(window: int, horizon: int) -> Reading:
        mae, naive = errors[horizon, window], errors[horizon, 1]
        series.plot(days, forecasts[horizon, window][-_DAYS_SHOWN:], color=BLUE)
        scores.plot(_WINDOWS, [errors[horizon, each] for each in _WINDOWS], color=BLUE)
        dots(scores, window, mae, BLUE, markersize=10)
        verdict = (
            "This is the naive forecast." if window == 1 else f"The naive one has {naive:.1f}."
        )
        return Reading(
            f"Made {counted(horizon, 'day')} ahead, this forecast has an MAE of {mae:.1f} minutes. "
            f"{verdict}",
            mae=mae,
        )

    return lab
