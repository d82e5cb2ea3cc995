"""Learning the features of films and the tastes of users from a table with holes in it."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Choice, Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import metrics, recommender
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, literal, log_axis, number, padded
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, INK, MARKERS, RED, styled
from coursekit.words import counted


def _rated(name: str, values: ArrayLike, Y: Array) -> Array:
    R = inputs.matrix(name, values)
    if R.shape != Y.shape or not np.isin(R, (0, 1)).all() or not R.any():
        raise CourseError(f"{name} must be shaped like Y, and hold 0s and at least one 1.")
    return R == 1


@styled
def fill_in(
    Y: ArrayLike,
    R: ArrayLike,
    collaborative_cost: Function | None = None,
    collaborative_gradients: Function | None = None,
    names: Sequence[str] = (),
) -> Lab:
    """Gradient descent on a small table, with two features."""
    table = inputs.matrix("Y", Y)
    rated = _rated("R", R, table)
    films, users = table.shape
    if max(films, users) > len(COLORS):
        raise CourseError(f"This lab has room for {len(COLORS)} films and {len(COLORS)} users.")
    if len(names) not in (0, films):
        raise CourseError(f"There are {films} films, but {len(names)} names.")
    table = np.where(rated, table, 0)
    size = np.linalg.norm(table, 2) or 1.0
    steps, alpha, lam, reach = 50, 0.3 / size, 0.01 * size, 0.95 * np.sqrt(size)
    choice = lab_code(
        collaborative_cost=collaborative_cost, collaborative_gradients=collaborative_gradients
    )
    lab = Lab(
        "A table of ratings whose holes are filled by predictions, and each film's two features.",
        panels=(5, 4),
        code=choice,
    )
    cells, plane = lab.axes
    for i, j in np.ndindex(films, users):
        cells.bar(j, 0.94, 0.94, i - 0.47, color="#E8E8E8" if rated[i, j] else "#F8DCC8")
        if rated[i, j]:
            cells.text(j, i, f"{table[i, j]:g}", ha="center", va="center", size=13)
    titles = [literal(name) for name in names] or [f"film {i + 1}" for i in range(films)]
    cells.set(xlim=(-0.8, users - 0.5), ylim=(films - 0.5, -0.5), xlabel="user")
    cells.set_xticks(range(users), [str(j + 1) for j in range(users)])
    cells.set_yticks(range(films), titles)
    cells.tick_params(length=0)
    cells.spines[:].set_visible(False)
    for i in range(films):
        dots(cells, -0.66, i, COLORS[i], MARKERS[i], markersize=9)
    plane.set(xlim=(-reach, reach), ylim=(-reach, reach), xlabel="learned x₁", ylabel="learned x₂")
    plane.plot([-reach, reach, np.nan, 0, 0], [0, 0, np.nan, -reach, reach], color=FAINT, lw=1)

    starts = {
        f"random {seed}": np.random.default_rng(seed).normal(0, reach / 15, (films + users, 2))
        for seed in (1, 2, 3)
    }
    starts["all equal"] = np.full((films + users, 2), reach / 15)
    starts["all zero"] = np.zeros((films + users, 2))

    @cache
    def descent(start: str, code: Code) -> Array:
        path = [starts[start]]
        for _ in range(steps):
            slopes = code.collaborative_gradients(*np.split(path[-1], [films]), table, rated, lam)
            # A wrong gradient may run away, and should be seen to without overflowing.
            path.append((path[-1] - alpha * np.vstack(slopes)).clip(-10 * reach, 10 * reach))
        return np.array(path)

    for start in starts:
        descent(start, choice.trusted)

    @lab.draws(step=Slider("step", range(steps + 1), 10), start=Choice("start", starts))
    def draw(step: int, start: str, code: Code) -> Reading:
        path = descent(start, code)
        X, Theta = np.split(path[step], [films])
        predictions, J = X @ Theta.T, code.collaborative_cost(X, Theta, table, rated, lam)
        for i, j in np.argwhere(~rated):
            guess = f"{round(predictions[i, j], 1) + 0:.1f}".replace("-", "−")
            cells.text(j, i, guess, ha="center", va="center", size=13, weight="bold")
        for i in range(films):
            plane.plot(
                *path[: step + 1, i].T, color=COLORS[i], lw=1, marker=MARKERS[i], markevery=[step]
            )
        plane.text(0.98, 0.02, f"step {step}", transform=plane.transAxes, ha="right")
        error = recommender.rmse(predictions, table, rated)
        stuck = {
            "all zero": " Every slope is zero, so nothing ever moves.",
            "all equal": " The two features get the same updates, so they stay one feature.",
        }
        return Reading(
            f"After {counted(step, 'step')} J = {number(J)}, and the known ratings (gray) "
            f"are typically missed by {error:.2f}.{stuck.get(start, '')}",
            cost=J,
            error=error,
            predictions=predictions,
            X=X,
        )

    return lab


_LAMBDAS = (0.1, 0.3, 1, 2, 3, 5, 7, 10, 15, 20, 30, 100)
_FEATURES = (1, 2, 3, 5, 10)


@styled
def factorization(
    Y: ArrayLike, R_train: ArrayLike, R_val: ArrayLike, normalize_ratings: Function | None = None
) -> Lab:
    """Train on the ratings that R_train picks out, and score on those of R_val too."""
    table = inputs.matrix("Y", Y)
    train, val = _rated("R_train", R_train, table), _rated("R_val", R_val, table)
    if np.any(train & val):
        raise CourseError("R_train and R_val share some ratings, so validation would flatter.")
    rng = np.random.default_rng(0)
    places = [rng.permutation(np.argwhere(R)).T for R in (train, val)]
    truths = [table[films, users] for films, users in places]
    low, high = padded(np.concatenate(truths), 0.25)
    means = recommender.normalize_ratings(table, train)[1]
    baseline = metrics.rmse(means[places[1][0]], truths[1])
    choice, shown = lab_code(normalize_ratings=normalize_ratings), 350

    @cache
    def normalized(code: Code) -> tuple[Array, Array]:
        # The exercise promises a 0 in every hole, and the held-out ratings are holes here.
        return code.normalize_ratings(np.where(train, table, 0), train)

    @cache
    def trained(lam: float, n: int, code: Code) -> tuple[Array, list[Array]]:
        """The two errors, and a sample of the predictions behind each."""
        centered, mu = normalized(code)
        X, Theta = recommender.alternate(centered, train, n, lam)
        everything = X @ Theta.T
        guesses = [everything[films, users] + mu[films] for films, users in places]
        errors = [metrics.rmse(g, t) for g, t in zip(guesses, truths, strict=True)]
        return np.array(errors), [guess[:shown].copy() for guess in guesses]

    settings = list(product(_LAMBDAS, _FEATURES))
    errors = np.array([trained(*s, choice.trusted)[0] for s in progress_bar(settings, "Training")])
    best = settings[np.argmin(errors[:, 1])]

    lab = Lab(
        "Training and validation error against λ, and a sample of predicted against true ratings.",
        panels=2,
        code=choice,
    )
    curves, sample = lab.axes
    looks = (("training", BLUE, "o", "--"), ("validation", RED, "^", "-"))
    for name, color, marker, dashes in looks:
        curves.plot([], [], dashes, color=color, marker=marker, label=name)
    curves.axhline(baseline, color=GRAY, linestyle=":", lw=1.2, label="validation, film means")
    log_axis(curves.xaxis)
    curves.set(xlim=(0.08, 125), ylim=padded(errors), xlabel="λ (log scale)", ylabel="RMSE")
    sample.plot([low, high], [low, high], color=FAINT, linewidth=1)
    sample.set(xlim=padded(np.concatenate(truths), 0.1), ylim=(low, high))
    sample.set(xlabel="true rating (spread a little sideways)", ylabel="predicted rating")
    key(lab.figure)
    nudged = [
        truth[:shown] + side * (high - low) * rng.uniform(0.003, 0.025, len(truth[:shown]))
        for truth, side in zip(truths, (-1, 1), strict=True)
    ]

    @lab.draws(lam=Slider("λ", _LAMBDAS), features=Slider("features", _FEATURES, start=10))
    def draw(lam: float, features: int, code: Code) -> Reading:
        (seen, new), guesses = trained(lam, features, code)
        lines = np.array([trained(each, features, code)[0] for each in _LAMBDAS]).T
        for look, line, x, guess in zip(looks, lines, nudged, guesses, strict=True):
            _, color, marker, dashes = look
            curves.plot(_LAMBDAS, line, dashes, color=color, marker=marker, markersize=4)
            dots(sample, x, guess.clip(low, high), color, marker, markersize=3.5)
        curves.plot([lam, lam], [seen, new], "o-", color=INK, lw=1)
        sweet = _LAMBDAS[np.argmin(lines[1])]
        if (lam, features) == best:
            verdict = "This is the best setting on offer."
        elif lam == sweet:
            verdict = "This is the best λ for this many features."
        else:
            verdict = "Overfitting: raise λ." if lam < sweet else "Underfitting: lower λ."
        return Reading(
            f"{features * sum(table.shape):,} parameters, {len(truths[0]):,} ratings. "
            f"RMSE {seen:.3f} in training and {new:.3f} in validation, where the film means "
            f"score {baseline:.3f}. {verdict}",
            train=seen,
            validation=new,
            baseline=baseline,
        )

    return lab
