"""Splitting, choosing and diagnosing; precision, recall and the threshold."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    f1_of,
    last_best,
)
from coursekit.inspection import Function
from coursekit.models import linear, metrics, selection
from coursekit.models.features import add_ones
from coursekit.models.metrics import f1_score, precision_recall
from coursekit.models.types import Array

_EMPTY = "Test for a zero denominator before you divide, and give 0.0 in that case."


def _counts(rng: np.random.Generator) -> Iterator[Case]:
    for m in (10, 11, 12, 13, 14, 25, 209, 1001):
        yield m, np.random.default_rng(m)


def _split_objection(parts: Sequence[Array], m: int, rng: np.random.Generator) -> str | None:
    rows = np.concatenate(parts)
    if len(set(rows)) < len(rows):
        return (
            "Some rows appear twice, so a model could be scored on what it trained on. "
            "Shuffle once, and cut that one array into three."
        )
    if len(rows) < m:
        return (
            f"Only {len(rows)} of the {m} rows are in any part. Cut in two places, start each "
            "part where the last one ended, and let the third run to the end."
        )
    sizes = [len(part) for part in parts]
    if np.abs(sizes - m * np.array([0.6, 0.2, 0.2])).max() >= 2:
        return f"The parts have {sizes} rows, which is not 60%, 20% and 20% of {m}."
    if set(rows) != set(range(m)):
        return "The three parts together must hold the row numbers 0 to m − 1."
    if any(len(part) > 20 and np.ptp(part) == len(part) - 1 for part in parts):
        return (
            "The rows are not shuffled before the cut. Tables often come sorted, and then each "
            "part would hold a different kind of example."
        )
    return None


def _regression(rng: np.random.Generator, m: int, n: int, noise: float) -> Case:
    X = add_ones(rng.normal(size=(m + 30, n)).round(2))
    y = (X @ rng.normal(size=n + 1) + rng.normal(0, noise, len(X))).round(2)
    return X[:m], y[:m], X[m:], y[m:]


def _by_hand() -> Case:
    X, X_val = add_ones(np.array([0.0, 1.0, 2.0, 3.0])), add_ones(np.array([0.0, 2.0, 4.0]))
    return X, np.array([0.0, 2.0, 1.0, 5.0]), X_val, np.array([1.0, 2.0, 4.0])


def _mean_of_y(X: Array, y: Array, lam: float = 0) -> float:
    return y.sum() / (len(y) + lam)


def _absolute_error(level: float, X: Array, y: Array, lam: float = 0) -> float:
    return float(np.mean(np.abs(level - y)))


def _nearest_miss(level: float, X: Array, y: Array, lam: float = 0) -> float:
    return float(np.min(np.abs(level - y)))


def _lambda_choices(rng: np.random.Generator) -> Iterator[Case]:
    tools = linear.normal_equation, linear.cost
    yield *tools, *_by_hand(), [0.0, 3.0, 100.0]
    for m, n, noise in ((10, 8, 2), (14, 10, 3), (30, 2, 0.01), (12, 9, 1)):
        yield *tools, *_regression(rng, m, n, noise), [0.0, *(0.01 * 2**k for k in range(11))]
    X, y, X_val, _ = _by_hand()
    yield _mean_of_y, _absolute_error, X, y, X_val, np.full(3, 0.5), [12.0, 4.0, 0.0]
    lambdas = (0, 4, 12, 28, 60)
    yield _mean_of_y, _nearest_miss, X, y, X_val, np.array([1.1, 0.25, 5]), lambdas  # two dips
    yield _mean_of_y, _absolute_error, X, 1e10 * y, X_val, np.full(3, -1e10), lambdas  # only falls
    yield _mean_of_y, _absolute_error, X, y, X_val, np.full(3, 0.75), lambdas  # 4 and 12 tie
    yield _mean_of_y, _absolute_error, X, y, X_val, np.ones(3), [1e-6]


def _training_sizes(rng: np.random.Generator) -> Iterator[Case]:
    tools = linear.normal_equation, linear.squared_error
    yield *tools, *_by_hand(), [2, 3, 4]
    yield *tools, *_regression(rng, 25, 2, 1), [5, 10, 20, 25]
    yield _mean_of_y, _absolute_error, *_regression(rng, 50, 1, 1), [1, 40]
    yield _mean_of_y, _absolute_error, *_regression(rng, 9, 1, 1), [9, 2, 5]
    yield *tools, *_by_hand(), [3]


def _curve(*, retrain: bool = True, all_train: bool = False, cut_val: bool = False) -> Function:
    def curve(
        fit: Function, error: Function, X: Array, y: Array, X_val: Array, y_val: Array, sizes: Array
    ) -> tuple[Array, Array]:
        train, val = [], []
        for m in sizes:
            theta = fit(X[:m], y[:m]) if retrain else fit(X, y)
            train.append(error(theta, X, y) if all_train else error(theta, X[:m], y[:m]))
            val.append(
                error(theta, X_val[:m], y_val[:m]) if cut_val else error(theta, X_val, y_val)
            )
        return np.array(train), np.array(val)

    return curve


def _choice(score: Function) -> Function:
    """Choosing the λ with the lowest score(error, θ, training set, validation set, λ)."""
    return lambda fit, error, X, y, X_val, y_val, lambdas: min(
        lambdas, key=lambda lam: score(error, fit(X, y, lam), (X, y), (X_val, y_val), lam)
    )


def _val_errors(fit: Function, error: Function, *data: Array) -> list[float]:
    X, y, X_val, y_val, lambdas = data
    return [error(fit(X, y, lam), X_val, y_val) for lam in lambdas]


def _until_first_rise(*given: Any) -> float:
    rises = np.diff(_val_errors(*given), append=np.inf) > 0
    return given[-1][np.argmin(_val_errors(*given)[: np.argmax(rises) + 1])]


def _foldings(rng: np.random.Generator) -> Iterator[Case]:
    tools = linear.normal_equation, linear.squared_error
    X, y = _by_hand()[:2]
    yield _mean_of_y, _absolute_error, X, y, 2
    yield *tools, *_regression(rng, 15, 2, 1)[:2], 3
    yield *tools, *_regression(rng, 50, 6, 3)[:2], 5
    yield *tools, *_regression(rng, 23, 1, 1)[:2], 4  # folds of unequal size
    yield *tools, X, y, 4  # one row in each


def _each_fold(score: Function, combine: Function = np.mean) -> Function:
    """Combining score(fit, error, the other rows, the fold's rows, all rows) over the folds."""

    def validate(fit: Function, error: Function, X: Array, y: Array, k: int) -> Any:
        scores = [
            score(fit, error, (np.delete(X, f, 0), np.delete(y, f)), (X[f], y[f]), (X, y))
            for f in np.array_split(np.arange(len(y)), k)
        ]
        return combine(scores)

    return validate


def _left_out(fit: Function, error: Function, rest: Case, fold: Case, whole: Case) -> float:
    return error(fit(*rest), *fold)


def _equal_folds(fit: Function, error: Function, X: Array, y: Array, k: int) -> float:
    size = len(y) // k
    folds = np.arange(size * k).reshape(k, size)
    errors = [error(fit(np.delete(X, f, 0), np.delete(y, f)), X[f], y[f]) for f in folds]
    return float(np.mean(errors))


def _predictions(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1, 1, 1, 1, 0, 0]), np.array([1, 0, 0, 0, 1, 0])
    for m in (12, 200):
        yield rng.integers(0, 2, m), (rng.random(m) < 0.3).astype(int)
    yield np.array([True, False, True, False]), np.array([1, 1, 1, 0])
    yield np.zeros(4, int), np.array([0, 1, 0, 0])
    yield np.array([0, 1, 0]), np.zeros(3, int)
    yield np.array([1, 0, 0]), np.array([0, 1, 1])
    yield np.zeros(2, bool), np.zeros(2, int)


def _unguarded(predictions: Array, y: Array) -> tuple[float, float]:
    hits = np.sum((predictions == 1) & (y == 1))
    return hits / np.sum(predictions), hits / np.sum(y)


def _pairs(rng: np.random.Generator) -> Iterator[Case]:
    pairs = ((0.5, 0.25), (1, 1), (0.02, 1), (0.9, 0.6), (0, 0.3), (0, 0))
    yield from ((np.float64(precision), np.float64(recall)) for precision, recall in pairs)
    yield from ((0.5, 0.4), (0.001, 0.002), (1, 0), (0.0, 0.0))


def _probabilities(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.1, 0.9, 0.3, 0.4, 0.2]), np.array([0, 1, 1, 0, 0])
    for m in (30, 200):
        y = (rng.random(m) < 0.2).astype(int)
        yield (1 / (1 + np.exp(2 - 1.5 * y - rng.normal(size=m)))).round(4), y
    yield np.array([0.0004, 0.0001, 0.0003, 0.0002]), np.array([1, 0, 1, 0])
    yield np.array([0.6, 0.6, 0.2, 0.7]), np.array([1, 0, 1, 1])
    yield np.array([2e-13, 1e-13, 3e-13]), np.array([0, 0, 1])  # the highest is best
    for labels in ([1, 1, 0, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0, 1, 1]):  # two peaks, each best once
        yield np.linspace(0, 1, 8).round(2), np.array(labels)


def _f1_at(threshold: float, h: Array, y: Array) -> float:
    return f1_of(h >= threshold, y)


def _threshold_objection(threshold: float, h: Array, y: Array) -> str | None:
    own, best = _f1_at(threshold, h, y), _f1_at(metrics.best_threshold(h, y), h, y)
    if own >= best - 1e-9:
        return None
    return f"Predicting 1 where h ≥ {threshold:g} gives F₁ = {own:.3f}, but {best:.3f} is possible."


def _threshold_by(score: Function) -> Function:
    return lambda h, y: max(np.unique(h), key=lambda threshold: score(threshold, h, y))


EXERCISES = (
    Exercise(
        "split_rows",
        selection.split,
        _counts,
        hints=(
            "`rows = rng.permutation(m)` holds every row number once, in a random order.",
            "Cut it at `round(0.6 * m)` and at `round(0.8 * m)`, and return the three slices.",
        ),
        objection=_split_objection,
        any_length=True,
    ),
    Exercise(
        "choose_lambda",
        selection.choose_lambda,
        _lambda_choices,
        also_right=(lambda *given: given[-1][last_best(-np.array([_val_errors(*given)]))[0]],),
        hints=(
            "For each λ, train with `fit(X, y, lam)` and score with `error(theta, X_val, y_val)`.",
            "Collect the errors in a list. `np.argmin` gives the position of the smallest, "
            "and you want the entry of `lambdas` at that position.",
        ),
        mistakes=(
            Mistake(
                "You chose by the training error, which always favors the smallest λ. "
                "Score each θ on `X_val` and `y_val`.",
                _choice(lambda error, theta, seen, val, lam: error(theta, *seen)),
                _choice(lambda error, theta, seen, val, lam: error(theta, *seen, lam)),
            ),
            Mistake(
                "The penalty is in your validation error. λ goes to `fit`, and not to `error`.",
                _choice(lambda error, theta, seen, val, lam: error(theta, *val, lam)),
            ),
            Mistake(
                "You trained on the validation set. `fit` gets `X` and `y`.",
                lambda fit, error, X, y, X_val, y_val, lambdas: selection.choose_lambda(
                    fit, error, X_val, y_val, X_val, y_val, lambdas
                ),
            ),
            Mistake(
                "That is the position of the best λ. Return the λ itself.",
                lambda *given: np.argmin(_val_errors(*given)),
            ),
            Mistake(
                "That is the lowest error. Return the λ that gave it.",
                lambda *given: min(_val_errors(*given)),
            ),
            Mistake(
                "You stop as soon as the error rises, but it can fall again later. Try every λ.",
                _until_first_rise,
            ),
            Mistake(
                "That is always the first λ. Does each one reach `fit`, as in `fit(X, y, lam)`?",
                lambda *given: given[-1][0],
            ),
            Mistake(
                "Your lowest error so far is never updated, so you return the last λ.",
                lambda *given: given[-1][-1],
            ),
            Mistake(
                "That λ has the highest error. Lower is better.",
                _choice(lambda error, theta, seen, val, lam: -error(theta, *val)),
            ),
        ),
    ),
    Exercise(
        "cross_validation_error",
        selection.cross_validation_error,
        _foldings,
        hints=(
            "Start with `rows = np.arange(len(y))`, and loop over `np.array_split(rows, k)`.",
            "For each fold, `rest = np.delete(rows, fold)` holds the other row numbers. "
            "Train on `X[rest]` and `y[rest]`.",
            "Score that θ on `X[fold]` and `y[fold]`, keep the k errors in a list, "
            "and return their mean.",
        ),
        mistakes=(
            Mistake(
                "Your model trains on every row, so it has seen the fold that scores it. "
                "Train afresh for each fold, on the other rows alone.",
                _each_fold(lambda fit, error, rest, fold, whole: error(fit(*whole), *fold)),
            ),
            Mistake(
                "The roles are swapped. Train on the other rows, and score on the one fold.",
                _each_fold(lambda fit, error, rest, fold, whole: error(fit(*fold), *rest)),
            ),
            Mistake(
                "You score each model on rows that it trained on. Use only the fold left out.",
                _each_fold(lambda fit, error, rest, fold, whole: error(fit(*rest), *rest)),
                _each_fold(lambda fit, error, rest, fold, whole: error(fit(*rest), *whole)),
            ),
            Mistake(
                "That is the sum of the k errors. Return their mean.", _each_fold(_left_out, sum)
            ),
            Mistake(
                "That is the error on one fold. Collect all k, and take the mean after the loop.",
                _each_fold(_left_out, lambda errors: errors[0]),
                _each_fold(_left_out, lambda errors: errors[-1]),
            ),
            Mistake(
                "When k does not divide the number of rows, your last rows are in no fold. "
                "`np.array_split` shares them out.",
                _equal_folds,
            ),
        ),
    ),
    Exercise(
        "learning_curve",
        selection.learning_curve,
        _training_sizes,
        hints=(
            "Loop over `sizes`. The first m examples are `X[:m]` and `y[:m]`.",
            "Each time around, call `fit` once and `error` twice: on those same m examples, "
            "and on all of `X_val` and `y_val`. Append to two lists, and return both.",
        ),
        mistakes=(
            Mistake(
                "The model is trained on all of X. Train it afresh on the first m examples.",
                _curve(retrain=False),
                _curve(retrain=False, cut_val=True),
                _curve(retrain=False, all_train=True),
            ),
            Mistake(
                "Your training error covers all of X, most of which this model never saw. "
                "Score it on the m examples that it trained on.",
                _curve(all_train=True),
            ),
            Mistake(
                "You cut the validation set down to m too. Score every model on all of it.",
                _curve(cut_val=True),
            ),
            Mistake(
                "The two are swapped: the training errors come first.",
                lambda *given: selection.learning_curve(*given)[::-1],
            ),
            Mistake(
                "You returned a pair for each size. Return two lists: all the training errors, "
                "and then all the validation errors.",
                lambda *given: np.transpose(selection.learning_curve(*given)),
            ),
        ),
    ),
    Exercise(
        "precision_recall",
        precision_recall,
        _predictions,
        hints=(
            "The true positives number `np.sum((predictions == 1) & (y == 1))`.",
            "Precision divides that by the number of 1s in `predictions`, and recall by the "
            "number of 1s in `y`.",
            _EMPTY,
        ),
        mistakes=(
            Mistake(
                "The two are swapped. Precision comes first, and divides by the predicted "
                "positives; recall divides by the actual ones. Mind that the predictions are the "
                "first parameter, and the truth the second.",
                lambda predictions, y: precision_recall(y, predictions),
                lambda predictions, y: _unguarded(y, predictions),
            ),
            Mistake(f"The formulas are right, but one input gives 0/0. {_EMPTY}", _unguarded),
            Mistake(
                "You counted every correct prediction. A true positive is 1 in both arrays.",
                lambda p, y: tuple(np.sum(p == y) / n if n else 0.0 for n in (p.sum(), y.sum())),
                lambda p, y: (np.sum(p == y) / p.sum(), np.sum(p == y) / y.sum()),
            ),
        ),
    ),
    Exercise(
        "f1_score",
        f1_score,
        _pairs,
        hints=("Twice the product, divided by the sum. Mind the parentheses.", _EMPTY),
        mistakes=(
            Mistake("That is the plain average of the two.", lambda P, R: (P + R) / 2),
            Mistake(
                "The 2 is missing: a perfect classifier should score 1.",
                lambda P, R: f1_score(P, R) / 2,
            ),
            Mistake(
                "The denominator needs parentheses around the sum.",
                lambda P, R: 2 * P * R / P + R,
                lambda P, R: 2 * P * R / P + R if P + R else 0.0,
            ),
            Mistake(
                f"The formula is right, but two zeros give 0/0. {_EMPTY}",
                lambda P, R: 2 * P * R / (P + R),
            ),
        ),
    ),
    Exercise(
        "best_threshold",
        metrics.best_threshold,
        _probabilities,
        hints=(
            "Loop over `np.unique(h)`. At each threshold, the predictions are `h >= threshold`.",
            "Hand those to your `precision_recall`, and its two results to your `f1_score`.",
            "Keep the scores in a list, and return the threshold at their `np.argmax`.",
        ),
        objection=_threshold_objection,
        mistakes=(
            Mistake(
                "You used `h > threshold`. An example exactly at the threshold is predicted to be "
                "1, so use `>=`.",
                _threshold_by(lambda t, h, y: f1_of(h > t, y)),
            ),
            Mistake(
                "That threshold has the best accuracy. Choose by F₁.",
                _threshold_by(lambda t, h, y: metrics.accuracy(h >= t, y)),
            ),
            Mistake(
                "That is the best F₁. Return the threshold that gave it.",
                lambda h, y: _f1_at(metrics.best_threshold(h, y), h, y),
            ),
            Mistake(
                "That is the position of the best threshold. Return the threshold itself.",
                lambda h, y: np.argmax([_f1_at(t, h, y) for t in np.unique(h)]),
                lambda h, y: np.argmax([_f1_at(t, h, y) for t in h]),
            ),
            Mistake(
                "The position is right for `np.unique(h)`, but you looked it up in `h`, which is "
                "in another order.",
                lambda h, y: h[np.argmax([_f1_at(t, h, y) for t in np.unique(h)])],
            ),
            Mistake(
                "A fixed grid of thresholds can step over the best one. Try the values in `h`.",
                *(
                    lambda h, y, grid=grid: max(grid, key=lambda t: _f1_at(t, h, y))
                    for grid in (np.linspace(0, 1, count) for count in (11, 21, 100, 101, 1001))
                ),
            ),
        ),
    ),
)
