"""Names for the types that the models share."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Sparse = Any
"""A SciPy `csr_array`: a matrix that stores only the entries that are not zero."""
Cost = Callable[..., float]
Gradient = Callable[..., Array]
