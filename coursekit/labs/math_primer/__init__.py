"""The math primer's labs. Each brings its own small numbers, so that a section stands alone."""

from coursekit.labs.math_primer.arrows import dot_product, eigenvectors, matrix_map
from coursekit.labs.math_primer.chance import bell, cloud, likelihood, screening
from coursekit.labs.math_primer.curves import chain, gradient, powers, tangent
from coursekit.labs.math_primer.symbols import unrolled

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
