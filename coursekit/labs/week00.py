"""The first lab: a rule with one number in it."""

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import metrics
from coursekit.plots.parts import dots, exact, key, number, padded, rings
from coursekit.plots.style import BLUE, GRAY, INK, ORANGE, styled


@styled
def flipper_rule(
    flippers: ArrayLike, is_gentoo: ArrayLike, accuracy: Function | None = None
) -> Lab:
    """Call a penguin a Gentoo when its flipper is longer than a cutoff."""
    x = inputs.varying("flippers", inputs.vector("flippers", flippers))
    y = inputs.labels("is_gentoo", is_gentoo, x)
    cutoffs = np.asarray(MaxNLocator(40, steps=[1, 2, 5, 10]).tick_values(x.min(), x.max()))
    scores = np.array([metrics.accuracy(x > cutoff, y) for cutoff in cutoffs])
    lab = Lab(
        "Penguins by flipper length, split by a movable cutoff, and the accuracy of every cutoff.",
        panels=(3, 2),
        height=3.3,
        code=lab_code(accuracy=accuracy),
    )
    birds, curve = lab.axes
    spots = np.column_stack([x, y + np.random.default_rng(0).uniform(-0.3, 0.3, len(y))])
    dots(birds, x[y == 0], spots[y == 0, 1], BLUE)
    dots(birds, x[y == 1], spots[y == 1, 1], ORANGE, "^")
    rings(birds, spots[:0], label="the rule gets this bird wrong")
    birds.set(xlim=padded(cutoffs), ylim=(-0.5, 1.5), xlabel="flipper length (mm)")
    birds.set_yticks([0, 1], ["other\nspecies", "Gentoo"])
    curve.set(xlim=padded(cutoffs), ylim=(0, 1.05), xlabel="cutoff (mm)", ylabel="accuracy")
    curve.plot(cutoffs, scores, color=GRAY)
    key(lab.figure)

    @lab.draws(cutoff=Slider("cutoff (mm)", cutoffs, start=cutoffs[len(cutoffs) // 3]))
    def draw(cutoff: float, code: Code) -> Reading:
        predictions = (x > cutoff).astype(int)
        score, wrong = code.accuracy(predictions, y), predictions != y
        birds.plot([cutoff, cutoff], [-0.5, 1.5], color=INK)
        rings(birds, spots[wrong])
        dots(curve, cutoff, score, INK, markersize=9)
        best = " No cutoff on the slider does better." if np.isclose(score, scores.max()) else ""
        return Reading(
            f"“Gentoo if longer than {exact(cutoff)} mm” gets {wrong.sum()} of {len(y)} birds "
            f"wrong: accuracy {score:.3f}.{best}",
            measured=f"Accuracy {number(score, 3)}.",
            accuracy=score,
        )

    return lab
