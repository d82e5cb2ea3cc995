"""Week 16 on your own: clothes that lie anywhere in the picture."""

from functools import cache
from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models.types import Array

GOAL = 0.65
_KNOWN, _ROOM = 1400, 14


@cache
def _scattered() -> tuple[Array, Array]:
    clothes = datasets.load("clothes")
    small = clothes["pixels"].reshape(-1, 14, 2, 14, 2).mean(axis=(2, 4)) / 255
    corners = np.random.default_rng(0).integers(0, _ROOM + 1, (len(small), 2))
    margins = np.stack([corners, _ROOM - corners], axis=2)
    return np.array(list(map(np.pad, small, margins))), clothes["labels"].astype(int)


def load() -> tuple[Array, Array, Array]:
    """Labeled pictures of 28 × 28 pixels, their kinds, and the pictures to be sorted."""
    pictures, kinds = _scattered()
    return pictures[:_KNOWN].copy(), kinds[:_KNOWN].copy(), pictures[_KNOWN:].copy()


def _assess(result: Any) -> str:
    kinds = _scattered()[1][_KNOWN:]
    right = np.mean(results.labels(result, len(kinds), "new pictures", range(10)) == kinds)
    found = f"You sort {right:.1%} of the new pictures correctly."
    if right < 0.2:
        raise NotYet(f"{found} Guessing gets 10%. Are your answers in the order of the pictures?")
    if right < GOAL:
        raise NotYet(
            f"{found} The goal is {GOAL:.0%}. Does your model give the same answer wherever the "
            "item lies? If so, train it for longer, and watch pictures that you hold out."
        )
    return found


TASKS = (
    Task(
        "scattered_clothes",
        "week16_deep_learning",
        _assess,
        hints=(
            "A dense layer must learn each kind again in each place, and 1,400 pictures are too "
            "few for that. Which network of this week does not have to?",
            "Copy `cnn_layers` and `cnn` under new names. These pictures are 28 × 28, so the "
            "second layer's maps are 14 × 14. The global pooling must cover all of that.",
            "Train it with `train`, for about 8 epochs. Then hand in what `predict_classes` gives.",
        ),
    ),
)
