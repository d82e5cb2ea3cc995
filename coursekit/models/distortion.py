"""Making new examples by bending old ones."""

import numpy as np

from coursekit.models.types import Array
from coursekit.models.windows import Shape, resize


def distort(image: Array, down: Array, right: Array) -> Array:
    """Pixel (r, c) takes its value from (r + down, c + right); beyond the edge, from the edge."""
    from scipy.ndimage import map_coordinates

    rows, columns = np.indices(image.shape)
    return map_coordinates(image, [rows + down, columns + right], order=1, mode="nearest")


def wobble(shape: Shape, size: float, rng: np.random.Generator) -> Array:
    """Random offsets of about `size` pixels that change slowly, so neighbors move together."""
    knots = rng.normal(0, size, (3, max(2, round(3 * shape[1] / shape[0]))))
    return resize(knots, shape)


def random_warp(shape: Shape, amount: float, rng: np.random.Generator) -> tuple[Array, Array]:
    """Offsets for `distort` that stretch, slant and bend a letter, in proportion to `amount`."""
    rows, columns = np.meshgrid(*(np.linspace(-1, 1, n) for n in shape), indexing="ij")
    taller, wider, slant = rng.normal(0, amount, 3)
    down = wobble(shape, amount, rng) + taller * rows
    right = wobble(shape, amount, rng) + 2 * wider * columns + slant * rows
    return down, right
