"""The math primer's labs. Each brings its own small numbers, so that a section stands alone."""

from coursekit.labs.math_primer.derivatives import chain, gradient, powers, tangent
from coursekit.labs.math_primer.probability import bell, cloud, likelihood, screening
from coursekit.labs.math_primer.sums import unrolled
from coursekit.labs.math_primer.vectors import dot_product, eigenvectors, matrix_map

__all__ = [
    "bell",
    "chain",
    "cloud",
    "dot_product",
    "eigenvectors",
    "gradient",
    "likelihood",
    "matrix_map",
    "powers",
    "screening",
    "tangent",
    "unrolled",
]
