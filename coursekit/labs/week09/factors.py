"""Learning the embeddings of films and users from a table with missing ratings."""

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
from coursekit.plots.parts import dots, key, literal, log_axis, number, padded, strokes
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
    "all equal": " The two factors get the same updates, so they stay equal.",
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


def _draw_tracks(ax: Axes, path: Array, step: int) -> None:
    """Each film's embedding at this step and on the way, from an array (steps + 1, films, 2)."""
    strokes(ax, path[step:, :, 0].T, path[step:, :, 1].T, color=FAINT, lw=1)
    for i, track in enumerate(path[: step + 1].transpose(1, 2, 0)):
        ax.plot(*track, color=COLORS[i], lw=1, marker=MARKERS[i], ms=8, markevery=[step])
    ax.text(0.98, 0.02, f"step {step}", transform=ax.transAxes, ha="right")


@styled
def fill_in(
    Y: ArrayLike,
    R: ArrayLike,
    collaborative_cost: Function | None = None,
    collaborative_gradients: Function | None = None,
    names: Sequence[str] = (),
) -> Lab:
    """Gradient descent on a small table, with two latent factors."""
    table = inputs.matrix("Y", Y)
    rated, films = _rated("R", R, table), len(table)
    if max(table.shape) > len(COLORS):
        raise CourseError(f"This lab has room for {len(COLORS)} films and {len(COLORS)} users.")
    if len(names) not in (0, films):
        raise CourseError(f"There are {films} films, but {len(names)} names.")
    lab = Lab(
        "A table of ratings with predictions for the missing ones, and each film's embedding.",
        panels=(5, 4),
        code=lab_code(
            collaborative_cost=collaborative_cost, collaborative_gradients=collaborative_gradients
        ),
    )
    cells, plane = lab.axes
    descent = _Descent(table, rated)
    paths, reach = cache(descent.path), descent.reach
    _draw_table(cells, table, rated, names)
    plane.set(xlim=(-reach, reach), ylim=(-reach, reach))
    plane.set(xlabel="latent factor 1", ylabel="latent factor 2")
    plane.plot([-reach, reach, np.nan, 0, 0], [0, 0, np.nan, -reach, reach], color=FAINT, lw=1)

    @lab.draws(
        step=Slider("step", range(_STEPS + 1), _STEPS, plays=True),
        start=Choice("start", descent.starts),
    )
    def draw(step: int, start: str, code: Code) -> Reading:
        X, Theta = np.split(paths(start, code)[step], [films])
        J = code.collaborative_cost(X, Theta, descent.table, rated, descent.lam)
        predictions = X @ Theta.T
        for i, j in np.argwhere(~rated):
            guess = number(predictions[i, j], 1)
            cells.text(j, i, guess, ha="center", va="center", size=13, weight="bold")
        _draw_tracks(plane, paths(start, code)[:, :films], step)
        error = recommender.rmse(predictions, table, rated)
        measured = (
            f"After {counted(step, 'step')} J = {number(J)}, and a typical error on the "
            f"known ratings (gray) is {error:.2f} stars."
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


_LAMBDAS = (0.3, 1, 3, 5, 10, 15, 30, 100)
_FACTORS = (1, 2, 5, 10)
_SETS = (("training", BLUE, "o", "--"), ("validation", RED, "^", "-"))
_VISIBLE = 0.01  # the share of the picture's height that two errors must differ by


def _frame_errors(ax: Axes, errors: Array, baseline: float) -> None:
    for name, color, marker, dashes in _SETS:
        ax.plot([], [], dashes, color=color, marker=marker, label=name)
    ax.axhline(baseline, color=GRAY, linestyle=":", lw=1.2, label="film means (validation)")
    log_axis(ax.xaxis)
    ax.set(xlim=(0.25, 120), ylim=padded(errors), xlabel="λ (log scale)", ylabel="RMSE (stars)")


def _verdict(lam: float, validation: Array, lowest: float, visible: float) -> str:
    """Judge one λ by the validation error at each, and the lowest with any number of factors."""
    here, best = validation[_LAMBDAS.index(lam)], _LAMBDAS[np.argmin(validation)]
    if here <= lowest:
        return "This is the best setting in the lab."
    if lam == best:
        return "This is the best λ for this many factors."
    if here < validation.min() + visible:
        return "No λ does much better with this many factors."
    fault, move = ("Overfitting", "raise") if lam < best else ("Underfitting", "lower")
    return f"{fault}: {move} λ."


@styled
def factorization(
    Y: ArrayLike, R_train: ArrayLike, R_val: ArrayLike, normalize_ratings: Function | None = None
) -> Lab:
    """Train on the ratings that R_train picks out, and score on those of R_val too."""
    table = inputs.matrix("Y", Y)
    train, val = _rated("R_train", R_train, table), _rated("R_val", R_val, table)
    if np.any(train & val):
        raise CourseError("R_train and R_val share some ratings; put each in only one of them.")
    baseline = recommender.rmse(recommender.normalize_ratings(table, train)[1][:, None], table, val)
    places = np.nonzero(train), np.nonzero(val)
    choice = lab_code(normalize_ratings=normalize_ratings)

    @cache
    def normalized(code: Code) -> tuple[Array, Array]:
        return code.normalize_ratings(table, train)

    @cache
    def trained(lam: float, n: int, code: Code) -> list[float]:
        centered, mu = normalized(code)
        X, Theta = recommender.alternate(centered, train, n, lam)
        products = X @ Theta.T
        return [metrics.rmse(products[i, j] + mu[i], table[i, j]) for i, j in places]

    settings = list(product(_LAMBDAS, _FACTORS))
    errors = np.array([trained(*s, choice.trusted) for s in progress_bar(settings, "Training")])
    lab = Lab("Training and validation error against λ.", code=choice)
    (ax,) = lab.axes
    _frame_errors(ax, errors, baseline)
    key(lab.figure)

    @lab.draws(lam=Slider("λ", _LAMBDAS, 1), features=Slider("factors", _FACTORS, 10))
    def draw(lam: float, features: int, code: Code) -> Reading:
        seen, new = trained(lam, features, code)
        lines = np.array([trained(each, features, code) for each in _LAMBDAS]).T
        for (_, color, marker, dashes), line in zip(_SETS, lines, strict=True):
            ax.plot(_LAMBDAS, line, dashes, color=color, marker=marker, markersize=4)
        ax.plot([lam, lam], [seen, new], "o-", color=INK, lw=1)
        scores = f"RMSE {seen:.3f} in training and {new:.3f} in validation"
        return Reading(
            f"{scores}, where the film means score {baseline:.3f}. "
            + _verdict(lam, lines[1], errors[:, 1].min(), _VISIBLE * np.ptp(errors)),
            measured=f"{scores}.",
            train=seen,
            validation=new,
            baseline=baseline,
        )

    return lab
