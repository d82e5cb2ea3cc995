"""Tasks that hand the learner's function a model of ours, and see what is done with it."""

from typing import Any

import numpy as np
import pandas as pd

from coursekit.exercises.task import NotYet
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.from_table.flights import KNOWN, tables
from coursekit.exercises.tasks.running import RegressorSpy, Round, run
from coursekit.words import listed

_TAKES = "Give the model `table[KNOWN]`: a table with those columns, and no others."


def _is_known(X: Any) -> bool:
    return isinstance(X, pd.DataFrame) and set(X.columns) == set(KNOWN)


def _rule(X: Any) -> pd.Series:
    if not _is_known(X):
        raise ValueError(_TAKES)
    return X["distance"] / 8 + X["dep_delay"].clip(0, 60) / 3


def _planted_error(X: pd.DataFrame) -> pd.Series:
    """What the rule is made to be off by, so that any round's true score is known."""
    return (X["hour"] - 12) * X["month"] / 3


def _table() -> pd.DataFrame:
    table = tables()[1].iloc[::10].dropna()
    return table.assign(air_time=_rule(table[KNOWN]) + _planted_error(table))


def _rounds(function: Any) -> tuple[list[Round], float]:
    rounds: list[Round] = []
    answer = run(function, RegressorSpy(_rule, rounds.append), _table())
    if not rounds:
        raise NotYet(
            "The `model` that is passed in was never scored. Cross-validate that one, with "
            "`table[KNOWN]` as X and the column `air_time` as y."
        )
    if len(rounds) < 2 or any(one.trained_on is None for one in rounds):
        raise NotYet("Cross-validation has several rounds, and trains the model anew in each.")
    if not all(_is_known(one.trained_on) for one in rounds):  # scoring swallows the rule's error
        raise NotYet(_TAKES)
    if any(len(one.trained_on) > len(_table()) for one in rounds):
        raise NotYet("Use the `table` that is passed in, and not one from the notebook.")
    return rounds, results.number(answer, "the mean of the rounds' errors")


def _require_mae(rounds: list[Round], answer: float) -> None:
    misses = [_planted_error(one.asked_about).abs() for one in rounds]
    mae = np.mean([miss.mean() for miss in misses])
    if np.isclose(answer, -mae, rtol=0.01):
        raise NotYet("That is the score, which is minus the error. Change its sign.")
    if not np.isclose(answer, mae, rtol=0.01):
        raise NotYet(
            f"The folds are right. But our model's MAE on them is {mae:.1f}, and your function "
            f'says {answer:.3g}. Ask for `scoring="neg_mean_absolute_error"`, and take the mean.'
        )


def assess_by_airport(function: Any) -> str:
    rounds, answer = _rounds(function)
    for one in rounds:
        if shared := sorted(set(one.trained_on["dest"]) & set(one.asked_about["dest"])):
            raise NotYet(
                f"In one round, {listed(shared, most=3)} had flights on both sides of the split, "
                "so they were not new to the model. That takes both `cv=GroupKFold(5)` and "
                '`groups=table["dest"]`: other kinds of `cv` ignore the groups.'
            )
    _require_mae(rounds, answer)
    return f"In all {len(rounds)} rounds, the model was scored on airports that it had never seen."


def _days(X: pd.DataFrame) -> pd.Series:
    return 100 * X["month"] + X["day"]


def looks_ahead(trained_on: pd.DataFrame, asked_about: pd.DataFrame) -> bool:
    return bool(_days(trained_on).max() > _days(asked_about).min())


def assess_by_time(function: Any) -> str:
    rounds, answer = _rounds(function)
    if any(looks_ahead(one.trained_on, one.asked_about) for one in rounds):
        raise NotYet(
            "In some round, the model trained on later days than it was scored on. That takes two "
            "things to avoid: `TimeSeriesSplit`, and rows that are in order of date. Are they? "
            'Look at `past["month"].unique()`.'
        )
    _require_mae(rounds, answer)
    return f"In all {len(rounds)} rounds, the model was scored on what came after its training."


def assess_importance(function: Any) -> str:
    table, rounds = _table(), list[Round]()
    spy = RegressorSpy(_rule, rounds.append).fit(table[KNOWN].head(), None)
    answer = run(function, spy, table)
    if any(len(one.trained_on) != 5 for one in rounds):
        raise NotYet("The model arrives trained. Training it on these rows would spoil the test.")
    if not isinstance(answer, pd.Series) or set(answer.index) != set(KNOWN):
        raise NotYet(
            "Return a Series with a number for each column of `KNOWN`, under its name: "
            "`pd.Series(numbers, index=KNOWN)`. The numbers are the result's `importances_mean`."
        )
    rises, rng = results.numbers(answer[KNOWN], len(KNOWN), "columns"), np.random.default_rng(0)

    def rise(column: str) -> float:
        shuffled = table[KNOWN].assign(**{column: rng.permutation(table[column])})
        return (_rule(shuffled) - table["air_time"]).abs().mean() - _planted_error(
            table
        ).abs().mean()

    right = np.array([rise(column) for column in KNOWN])
    if np.allclose(-rises, right, rtol=0.1, atol=0.4):
        raise NotYet("The signs are reversed. A column that matters makes the error rise.")
    if not np.allclose(rises, right, rtol=0.1, atol=0.4):
        worst = int(np.abs(rises - right).argmax())
        raise NotYet(
            f"Shuffling `{KNOWN[worst]}` raises our model's MAE by about {right[worst]:.0f} "
            f"minutes, and you report {rises[worst]:.3g}. Check the order of the names, and the "
            "`scoring`, which is R² unless you say otherwise."
        )
    return "Our model used only `distance` and `dep_delay`, and your function found that out."
