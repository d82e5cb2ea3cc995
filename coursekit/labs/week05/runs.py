"""Whole training runs on small digits, from different starts and with different settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code, CodeChoice
from coursekit.models import metrics, network
from coursekit.models.types import Array
from coursekit.plots import networks
from coursekit.plots.parts import dots, key, padded, strokes
from coursekit.plots.style import BLUE, FAINT, GRAY, styled

_EPOCHS = (0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 20)
_DIGITS, _ALPHA, _BATCH_SIZE = 10, 2, 50


@dataclass(frozen=True)
class _Setting:
    units: int
    scale: float
    lam: float


@dataclass(frozen=True)
class _Run:
    """What a network was like at each of _EPOCHS."""

    first_layers: list[Array]
    seen: list[float]
    new: list[float]


class _Digits:
    """Square pictures to train on, and new ones to be scored on."""

    def __init__(self, X: ArrayLike, y: ArrayLike, X_new: ArrayLike, y_new: ArrayLike) -> None:
        self.X = inputs.matrix("X", X)
        networks.squares(self.X)
        self.y = inputs.labels("y", y, self.X, _DIGITS)
        self.X_new = inputs.matrix("X_new", X_new, columns=self.X.shape[1])
        self.y_new = inputs.labels("y_new", y_new, self.X_new, _DIGITS)

    def train(self, setting: _Setting, code: Code) -> _Run:
        Y = network.one_hot(self.y, _DIGITS)
        sizes = [self.X.shape[1], setting.units, _DIGITS]
        rng = np.random.default_rng(0)
        start = code.initialize_weights(sizes, setting.scale, rng)
        steps = network.descend(
            code.backpropagate, start, self.X, Y, setting.lam, _ALPHA, _EPOCHS[-1], _BATCH_SIZE, rng
        )
        history = [start, *steps]
        kept = [history[epoch] for epoch in _EPOCHS]
        return _Run(
            [weights[0].astype(np.float32) for weights in kept],
            [metrics.accuracy(network.predict(weights, self.X), self.y) for weights in kept],
            [metrics.accuracy(network.predict(w, self.X_new), self.y_new) for w in kept],
        )


def _train_ahead(
    digits: _Digits,
    settings: Sequence[_Setting],
    initialize_weights: Function | None,
    backpropagate: Function | None,
) -> tuple[CodeChoice, Callable[[_Setting, Code], _Run]]:
    """Train with every setting now. Gives the lab's code, and a way to look up each run."""
    choice = lab_code(initialize_weights=initialize_weights, backpropagate=backpropagate)
    trained = cache(digits.train)
    # An attempt trains one setting at a time instead: a control cannot show a progress bar.
    for setting in progress_bar(settings, f"Training {len(settings)} networks"):
        trained(setting, choice.trusted)
    return choice, trained


def _training_lab(code: CodeChoice) -> Lab:
    lab = Lab(
        "The weights of each hidden unit as a small picture, and the accuracy epoch by epoch.",
        panels=(2, 3),
        height=3.6,
        code=code,
    )
    tiles, accuracies = lab.axes
    networks.picture_frame(tiles)
    tiles.set_title("Hidden units (red +, blue −)")
    accuracies.set(xlim=padded(np.array(_EPOCHS), 0.03), ylim=(0, 1.04), xticks=range(0, 21, 5))
    accuracies.set(xlabel="epoch", ylabel="accuracy")
    accuracies.plot([], [], "--", color=GRAY, label="training digits")
    accuracies.plot([], [], color=BLUE, label="validation digits")
    key(lab.figure)
    return lab


def _draw_run(axes: Sequence[Axes], run: _Run, k: int) -> None:
    tiles, accuracies = axes
    networks.paste(tiles, networks.weight_tiles(run.first_layers[k]))
    strokes(accuracies, _EPOCHS, [run.seen, run.new], color=FAINT, linewidth=1)
    accuracies.plot(_EPOCHS[: k + 1], run.seen[: k + 1], "--", color=GRAY)
    accuracies.plot(_EPOCHS[: k + 1], run.new[: k + 1], color=BLUE)
    dots(accuracies, _EPOCHS[k], run.new[k], BLUE, markersize=8)


@styled
def symmetry(
    X: ArrayLike,
    y: ArrayLike,
    X_new: ArrayLike,
    y_new: ArrayLike,
    initialize_weights: Function | None = None,
    backpropagate: Function | None = None,
) -> Lab:
    """Train 16 hidden units on small pictures of digits, from weights of different sizes."""
    digits = _Digits(X, y, X_new, y_new)
    scales = (0, 1e-8, 1e-4, 0.01, 0.1, 1, 3, 10)
    settings = {scale: _Setting(16, scale, lam=0) for scale in scales}
    choice, trained = _train_ahead(
        digits, list(settings.values()), initialize_weights, backpropagate
    )
    lab = _training_lab(choice)

    @lab.draws(
        scale=Slider("initial scale ε", scales),
        epoch=Slider("epoch", _EPOCHS, start=_EPOCHS[-1], plays=True),
    )
    def draw(scale: float, epoch: int, code: Code) -> Reading:
        run, k = trained(settings[scale], code), _EPOCHS.index(epoch)
        _draw_run(lab.axes, run, k)
        Theta = run.first_layers[k]
        copies = np.ptp(Theta, axis=0).max() <= 0.02 * np.abs(Theta).max()
        activations = network.forward([Theta], digits.X[:100])[-1]
        saturated = np.mean(np.abs(activations - 0.5) > 0.49)
        if copies:
            remark = "16 hidden units that look the same"
        else:
            remark = f"hidden units that differ, and are saturated {saturated:.0%} of the time"
        return Reading(
            f"Accuracy {run.new[k]:.2f} on validation digits, with {remark}.",
            measured=f"Accuracy {run.new[k]:.2f} on validation digits.",
            new=run.new[k],
            copies=copies,
            saturated=saturated,
        )

    return lab


@styled
def training(
    X: ArrayLike,
    y: ArrayLike,
    X_new: ArrayLike,
    y_new: ArrayLike,
    initialize_weights: Function | None = None,
    backpropagate: Function | None = None,
) -> Lab:
    """Train on small pictures of digits, with every combination of λ and hidden units."""
    digits = _Digits(X, y, X_new, y_new)
    lambdas, widths = (0, 1, 10), (2, 4, 9, 16, 36)
    settings = {(lam, units): _Setting(units, 0.12, lam) for lam, units in product(lambdas, widths)}
    choice, trained = _train_ahead(
        digits, list(settings.values()), initialize_weights, backpropagate
    )
    lab = _training_lab(choice)

    @lab.draws(
        lam=Slider("λ", lambdas),
        units=Slider("hidden units", widths, start=16),
        epoch=Slider("epoch", _EPOCHS, start=_EPOCHS[-1], plays=True),
    )
    def draw(lam: int, units: int, epoch: int, code: Code) -> Reading:
        run, k = trained(settings[lam, units], code), _EPOCHS.index(epoch)
        _draw_run(lab.axes, run, k)
        seen, new = run.seen[k], run.new[k]
        measured = f"Accuracy {seen:.2f} on the training digits and {new:.2f} on validation ones."
        return Reading(measured, measured=measured, seen=seen, new=new)

    return lab
