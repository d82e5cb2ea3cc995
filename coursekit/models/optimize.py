"""Ways to find the θ with the lowest cost."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from coursekit.models.types import Array, Cost, Gradient


def gradient_descent(
    gradient: Gradient, theta: Array, X: Array, y: Array, alpha: float, steps: int
) -> Array:
    """Repeat θ := θ − α · gradient, and return every θ visited, the starting one included."""
    path = [theta]
    for _ in range(steps):
        theta = theta - alpha * gradient(theta, X, y)
        path.append(theta)
    return np.array(path)


def minimize(
    cost: Cost, gradient: Gradient, theta: Array, *data: object, steps: int | None = None
) -> Array:
    """Let SciPy's L-BFGS minimize cost(θ, *data) from theta: to the bottom, or for some steps."""
    return minimize_jointly(lambda at: (cost(at, *data), gradient(at, *data)), theta, steps=steps)


def minimize_jointly(
    both: Callable[..., tuple[float, Array]], theta: Array, *data: object, steps: int | None = None
) -> Array:
    """`minimize`, where one function both(θ, *data) gives the cost and its gradient."""
    import scipy.optimize

    # SciPy's default also stops when the cost merely falls slowly, which is too soon in a valley.
    options = {"maxiter": steps} if steps else {"ftol": 0, "gtol": 1e-7}
    # NumPy and SciPy each keep their own threads, which fight for the cores when the two alternate.
    with _threads().limit(limits=1, user_api="blas"):
        found = scipy.optimize.minimize(
            both, theta, args=data, jac=True, method="L-BFGS-B", options=options
        )
    return found.x


@cache
def _threads() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def newton(cost: Cost, gradient: Gradient, hessian: Gradient, theta: Array, *data: object) -> Array:
    """Minimize a convex cost(θ, *data) by Newton's method: few steps, but each costs n³."""
    J = cost(theta, *data)
    for _ in range(100):
        slopes = gradient(theta, *data)
        step = np.linalg.solve(hessian(theta, *data), slopes)
        if slopes @ step < 1e-12:  # twice the fall in cost that the step promises
            break
        while (next_J := cost(theta - step, *data)) > J:
            step = step / 2
        theta, J = theta - step, next_J
    return theta
