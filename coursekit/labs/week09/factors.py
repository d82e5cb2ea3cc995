"""Learning the features of films and the tastes of users from a table with holes in it."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np
from matplotlib.axes import Axes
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


_STEPS = 50
_STUCK = {
    "all zero": " Every slope is zero, so nothing ever moves.",
    "all equal": " The two features get the same updates, so they stay one feature.",
}


class _Descent:
    """Gradient descent on a small table, with α and λ in proportion to its ratings."""

    def __init__(self, table: Array, rated: Array) -> None:
        self.table, self.rated = np.where(rated, table, 0), rated
        size = np.linalg.norm(self.table, 2) or 1.0
        self.alpha, self.lam, self.reach = 0.3 / size, 0.01 * size, 0.95 * np.sqrt(size)
        shape, small = (sum(table.shape), 2), self.reach / 15
        self.starts = {
            f"random {seed}": np.random.default_rng(seed).normal(0, small, shape)
            for seed in (1, 2, 3)
        } | {"all equal": np.full(shape, small), "all zero": np.zeros(shape)}

    def path(self, start: str, code: Code) -> Array:
        """X on top of Θ, before the first step and after each."""
        path, far = [self.starts[start]], 10 * self.reach
        for _ in range(_STEPS):
            X, Theta = np.split(path[-1], [len(self.table)])
            slopes = code.collaborative_gradients(X, Theta, self.table, self.rated, self.lam)
            # A wrong gradient may run away, and should be seen to without overflowing.
            path.append((path[-1] - self.alpha * np.vstack(slopes)).clip(-far, far))
        return np.array(path)


def _draw_table(ax: Axes, table: Array, rated: Array, names: Sequence[str]) -> None:
    films, users = table.shape
    for i, j in np.ndindex(films, users):
        ax.bar(j, 0.94, 0.94, i - 0.47, color="#E8E8E8" if rated[i, j] else "#F8DCC8")
        if rated[i, j]:
            ax.text(j, i, number(float(table[i, j])), ha="center", va="center", size=13)
    titles = [literal(name) for name in names] or [f"film {i + 1}" for i in range(films)]
    ax.set(xlim=(-0.8, users - 0.5), ylim=(films - 0.5, -0.5), xlabel="user")
    ax.set_xticks(range(users), [str(j + 1) for j in range(users)])
    ax.set_yticks(range(films), titles)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    for i in range(films):
        dots(ax, -0.66, i, COLORS[i], MARKERS[i], markersize=9)


def _draw_tracks(ax: Axes, path: Array) -> None:
    """Each film's features so far, from an array (steps + 1, films, 2)."""
    step = len(path) - 1
    for i, track in enumerate(path.transpose(1, 2, 0)):
        ax.plot(*track, color=COLORS[i], lw=1, marker=MARKERS[i], markevery=[step])
    ax.text(0.98, 0.02, f"step {step}", transform=ax.transAxes, ha="right")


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
    rated, films = _rated("R", R, table), len(table)
    if max(table.shape) > len(COLORS):
        raise CourseError(f"This lab has room for {len(COLORS)} films and {len(COLORS)} users.")
    if len(names) not in (0, films):
        raise CourseError(f"There are {films} films, but {len(names)} names.")
    lab = Lab(
        "A table of ratings whose holes are filled by predictions, and each film's two features.",
        panels=(5, 4),
        code=lab_code(
            collaborative_cost=collaborative_cost, collaborative_gradients=collaborative_gradients
        ),
    )
    cells, plane = lab.axes
    descent = _Descent(table, rated)
    paths, reach = cache(descent.path), descent.reach
    _draw_table(cells, table, rated, names)
    plane.set(xlim=(-reach, reach), ylim=(-reach, reach), xlabel="learned x₁", ylabel="learned x₂")
    plane.plot([-reach, reach, np.nan, 0, 0], [0, 0, np.nan, -reach, reach], color=FAINT, lw=1)

    @lab.draws(
        step=Slider("step", range(_STEPS + 1), 10, plays=True),
        start=Choice("start", descent.starts),
    )
    def draw(step: int, start: str, code: Code) -> Reading:
        X, Theta = np.split(paths(start, code)[step], [films])
        J = code.collaborative_cost(X, Theta, descent.table, rated, descent.lam)
        predictions = X @ Theta.T
        for i, j in np.argwhere(~rated):
            guess = number(predictions[i, j], 1)
            cells.text(j, i, guess, ha="center", va="center", size=13, weight="bold")
        _draw_tracks(plane, paths(start, code)[: step + 1, :films])
        error = recommender.rmse(predictions, table, rated)
        measured = (
            f"After {counted(step, 'step')} J = {number(J)}, and the known ratings (gray) "
            f"are typically missed by {error:.2f}."
        )
        return Reading(
            measured + _STUCK.get(start, ""),
            measured=measured,
            cost=J,
            error=error,
            predictions=predictions,
            X=X,
        )

    return lab


_LAMBDAS = (0.1, 0.3, 1, 3, 5, 10, 15, 30, 100)
_FEATURES = (1, 2, 5, 10)
_SETS = (("training", BLUE, "o", "--"), ("validation", RED, "^", "-"))
_SHOWN = 350
_VISIBLE = 0.01  # the share of the picture's height that two errors must differ by


class _Ratings:
    """The training and the validation ratings, each in a random order."""

    def __init__(self, table: Array, train: Array, val: Array) -> None:
        if np.any(train & val):
            raise CourseError("R_train and R_val share some ratings, so validation would flatter.")
        self.train = train
        rng = np.random.default_rng(0)
        self.places = [rng.permutation(np.argwhere(R)).T for R in (train, val)]
        self.truths = [table[films, users] for films, users in self.places]
        means = recommender.normalize_ratings(table, train)[1]
        self.baseline = metrics.rmse(means[self.places[1][0]], self.truths[1])

    def learn(self, centered: Array, mu: Array, lam: float, n: int) -> tuple[Array, list[Array]]:
        """The two errors, and the first few predictions behind each."""
        X, Theta = recommender.alternate(centered, self.train, n, lam)
        everything = X @ Theta.T
        guesses = [everything[films, users] + mu[films] for films, users in self.places]
        errors = [metrics.rmse(g, t) for g, t in zip(guesses, self.truths, strict=True)]
        return np.array(errors), [guess[:_SHOWN].copy() for guess in guesses]


def _frame_errors(ax: Axes, errors: Array, baseline: float) -> None:
    for name, color, marker, dashes in _SETS:
        ax.plot([], [], dashes, color=color, marker=marker, label=name)
    ax.axhline(baseline, color=GRAY, linestyle=":", lw=1.2, label="validation, film means")
    log_axis(ax.xaxis)
    ax.set(xlim=(0.08, 125), ylim=padded(errors), xlabel="λ (log scale)", ylabel="RMSE")


def _frame_sample(ax: Axes, truths: list[Array]) -> list[Array]:
    """Gives the places across at which to draw the first few ratings of each set."""
    rng, (low, high) = np.random.default_rng(0), padded(np.concatenate(truths), 0.25)
    ax.plot([low, high], [low, high], color=FAINT, linewidth=1)
    ax.set(xlim=padded(np.concatenate(truths), 0.1), ylim=(low, high))
    ax.set(xlabel="true rating (spread a little sideways)", ylabel="predicted rating")
    return [
        truth[:_SHOWN] + side * (high - low) * rng.uniform(0.003, 0.025, len(truth[:_SHOWN]))
        for truth, side in zip(truths, (-1, 1), strict=True)
    ]


def _verdict(lam: float, validation: Array, lowest: float, visible: float) -> str:
    """Judge one λ by the validation error at each, and the lowest with any number of features."""
    here, sweet = validation[_LAMBDAS.index(lam)], _LAMBDAS[np.argmin(validation)]
    if here <= lowest:
        return "This is the best setting on offer."
    if lam == sweet:
        return "This is the best λ for this many features."
    if here < validation.min() + visible:
        return "No λ does much better with this many features."
    fault, move = ("Overfitting", "raise") if lam < sweet else ("Underfitting", "lower")
    return f"{fault}: {move} λ."


@styled
def factorization(
    Y: ArrayLike, R_train: ArrayLike, R_val: ArrayLike, normalize_ratings: Function | None = None
) -> Lab:
    """Train on the ratings that R_train picks out, and score on those of R_val too."""
    table = inputs.matrix("Y", Y)
    ratings = _Ratings(table, _rated("R_train", R_train, table), _rated("R_val", R_val, table))
    choice = lab_code(normalize_ratings=normalize_ratings)

    @cache
    def normalized(code: Code) -> tuple[Array, Array]:
        return code.normalize_ratings(table, ratings.train)

    @cache
    def trained(lam: float, n: int, code: Code) -> tuple[Array, list[Array]]:
        return ratings.learn(*normalized(code), lam, n)

    settings = list(product(_LAMBDAS, _FEATURES))
    errors = np.array([trained(*s, choice.trusted)[0] for s in progress_bar(settings, "Training")])
    lab = Lab(
        "Training and validation error against λ, and a sample of predicted against true ratings.",
        panels=2,
        code=choice,
    )
    curves, sample = lab.axes
    _frame_errors(curves, errors, ratings.baseline)
    nudged = _frame_sample(sample, ratings.truths)
    key(lab.figure)

    @lab.draws(lam=Slider("λ", _LAMBDAS), features=Slider("features", _FEATURES, start=10))
    def draw(lam: float, features: int, code: Code) -> Reading:
        (seen, new), guesses = trained(lam, features, code)
        lines = np.array([trained(each, features, code)[0] for each in _LAMBDAS]).T
        curves.plot([lam, lam], [seen, new], color=INK, lw=1)
        passed = slice(_LAMBDAS.index(lam) + 1)
        for look, line, x, guess in zip(_SETS, lines, nudged, guesses, strict=True):
            _, color, marker, dashes = look
            curves.plot(
                _LAMBDAS[passed], line[passed], dashes, color=color, marker=marker, markersize=4
            )
            dots(sample, x, guess.clip(*sample.get_ylim()), color, marker, markersize=3.5)
        scores = f"RMSE {seen:.3f} in training and {new:.3f} in validation"
        return Reading(
            f"{features * sum(table.shape):,} parameters, {len(ratings.truths[0]):,} ratings. "
            f"{scores}, where the film means score {ratings.baseline:.3f}. "
            + _verdict(lam, lines[1], errors[:, 1].min(), _VISIBLE * np.ptp(errors)),
            measured=f"{scores}.",
            train=seen,
            validation=new,
            baseline=ratings.baseline,
        )

    return lab
