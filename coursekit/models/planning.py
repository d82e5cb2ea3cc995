"""The best policy for a world whose rules are known.

Q and R have a row for each state and a column for each action. P[s, a, s′] is the probability
that action a leads from s to s′. A terminal state has only zeros in R and in P.
"""

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.types import Array

MOST_SWEEPS = 5000


def discounted_return(rewards: Array, gamma: float) -> float:
    """r₀ + γ·r₁ + γ²·r₂ + …"""
    return np.sum(gamma ** np.arange(len(rewards)) * rewards)


def greedy_policy(Q: Array) -> Array:
    """For each row, the action with the largest Q. A tie goes to the first."""
    return np.argmax(Q, axis=1)


def bellman_update(Q: Array, R: Array, P: Array, gamma: float) -> Array:
    """Each move's reward, plus γ times the expected value of the state that it lands in."""
    V = Q.max(axis=1)
    return R + gamma * (P @ V)


def value_iteration(R: Array, P: Array, gamma: float, tolerance: float = 1e-10) -> list[Array]:
    """Q at the start and after every sweep, until a sweep changes almost nothing."""
    tables = [np.zeros(R.shape)]
    for _ in range(MOST_SWEEPS):
        tables.append(bellman_update(tables[-1], R, P, gamma))
        if np.abs(tables[-1] - tables[-2]).max() < tolerance:
            return tables
    raise CourseError(f"Q is still changing after {MOST_SWEEPS:,} sweeps. Try a smaller γ.")


def policy_values(policy: Array, R: Array, P: Array, gamma: float) -> Array:
    """The expected return from each state under a policy: the solution of V = R + γ·P·V."""
    states = np.arange(len(policy))
    return np.linalg.solve(np.eye(len(policy)) - gamma * P[states, policy], R[states, policy])
