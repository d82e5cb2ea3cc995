"""Checking the labeled examples that this week's labs are handed."""

from numpy.typing import ArrayLike

from coursekit.labs import inputs
from coursekit.models.types import Array


def labeled(
    X: ArrayLike, y: ArrayLike, columns: int | None = None, suffix: str = ""
) -> tuple[Array, Array]:
    table = inputs.matrix(f"X{suffix}", X, columns)
    return table, inputs.labels(f"y{suffix}", y, table)
