"""A content-based recommender: two networks whose outputs meet in a dot product.

`towers` is a pair of weight lists, the users' and then the films'. Y and R are (films, users), as
in `recommender`. The towers predict how far a rating lies above the overall mean.
"""

from collections.abc import Sequence

import numpy as np

from coursekit.models import network, recommender
from coursekit.models.activations import RELU
from coursekit.models.features import add_ones
from coursekit.models.optimize import minimize_jointly
from coursekit.models.types import Array

Towers = tuple[list[Array], list[Array]]


def describe_users(Y: Array, R: Array, genres: Array) -> Array:
    """A row per user, from the ratings in R alone: the user bias, then a taste for each genre."""
    above_all = np.where(R, Y - Y[R].mean(), 0)
    user_bias = above_all.sum(axis=0) / (R.sum(axis=0) + 5)
    above_own = np.where(R, above_all - user_bias, 0)
    tastes = above_own.T @ genres / (R.T @ genres + 20)
    return np.column_stack([user_bias, tastes])


def vectors(weights: list[Array], X: Array) -> Array:
    """The embedding of each row of X, by one tower."""
    return network.forward_pass(weights, X, RELU)[-1]


def predict_pairs(
    user_tower: list[Array], film_tower: list[Array], X_user: Array, X_film: Array
) -> Array:
    """The score of each pair: the user in row i of X_user with the film in row i of X_film."""

    def run(tower: list[Array], X: Array) -> Array:
        hidden = np.maximum(0, add_ones(X) @ tower[0].T)
        return add_ones(hidden) @ tower[1].T

    return np.sum(run(user_tower, X_user) * run(film_tower, X_film), axis=1)


def predict_table(towers: Towers, X_user: Array, X_film: Array) -> Array:
    """The score of every film for every user, (films, users)."""
    return vectors(towers[1], X_film) @ vectors(towers[0], X_user).T


def cost(towers: Towers, X_user: Array, X_film: Array, Y: Array, R: Array, lam: float) -> float:
    """½ Σ (v_user · v_film − y)² over the ratings in R, plus λ/2 · Σ Θ² without the biases."""
    V_user, V_film = vectors(towers[0], X_user), vectors(towers[1], X_film)
    return recommender.cost(V_film, V_user, Y, R) + network.penalty(towers[0] + towers[1], lam, 1)


def gradient(
    towers: Towers, X_user: Array, X_film: Array, Y: Array, R: Array, lam: float
) -> Towers:
    """The slope of `cost` for every weight of both towers."""
    user_layers = network.forward_pass(towers[0], X_user, RELU)
    film_layers = network.forward_pass(towers[1], X_film, RELU)
    film_delta, user_delta = recommender.gradients(film_layers[-1], user_layers[-1], Y, R)
    return (
        _backward(towers[0], user_layers, user_delta, lam),
        _backward(towers[1], film_layers, film_delta, lam),
    )


def _backward(tower: list[Array], layers: list[Array], delta: Array, lam: float) -> list[Array]:
    # The backward pass averages over its rows, and this cost is a sum.
    return [len(delta) * D for D in network.backward_pass(tower, layers, delta, RELU, lam)]


def initialize(
    user_features: int, film_features: int, layers: Sequence[int], rng: np.random.Generator
) -> Towers:
    """Small random towers, both with these layers after their inputs."""
    return (
        network.initialize([user_features, *layers], 0.3, rng),
        network.initialize([film_features, *layers], 0.3, rng),
    )


def unroll(towers: Towers) -> Array:
    """Every weight of both towers in one long vector."""
    return network.unroll(towers[0] + towers[1])


def roll(theta: Array, like: Towers) -> Towers:
    """The towers that `unroll` made this vector from, given any with the same shapes."""
    user_sizes, film_sizes = ([tower[0].shape[1] - 1, *map(len, tower)] for tower in like)
    cut = sum(Theta.size for Theta in like[0])
    return network.roll(theta[:cut], user_sizes), network.roll(theta[cut:], film_sizes)


def fit(
    X_user: Array, X_film: Array, Y: Array, R: Array, lam: float, layers: Sequence[int] = (16, 8)
) -> Towers:
    """Train both towers together, by 60 steps of L-BFGS from a small random start."""
    from scipy.sparse import csr_array

    start = initialize(X_user.shape[1], X_film.shape[1], layers, np.random.default_rng(0))
    films, users = np.nonzero(R)
    stars = Y[films, users]
    errors = csr_array((np.ones(len(films)), (films, users)), shape=R.shape)

    def cost_and_gradient(theta: Array) -> tuple[float, Array]:
        """`cost` and `gradient`, without the work that they spend on the missing ratings."""
        user_tower, film_tower = roll(theta, start)
        user_layers = network.forward_pass(user_tower, X_user, RELU)
        film_layers = network.forward_pass(film_tower, X_film, RELU)
        V_user, V_film = user_layers[-1], film_layers[-1]
        errors.data = np.einsum("ik,ik->i", V_film.take(films, 0), V_user.take(users, 0)) - stars
        J = errors.data @ errors.data / 2 + network.penalty(user_tower + film_tower, lam, 1)
        user_slopes = _backward(user_tower, user_layers, errors.T @ V_film, lam)
        film_slopes = _backward(film_tower, film_layers, errors @ V_user, lam)
        return J, unroll((user_slopes, film_slopes))

    return roll(minimize_jointly(cost_and_gradient, unroll(start), steps=60), start)
