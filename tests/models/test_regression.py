"""Linear and logistic regression against scikit-learn, SciPy and numerical derivatives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.differentiate import jacobian
from scipy.special import expit
from sklearn import metrics as sk_metrics
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from coursekit import datasets
from coursekit.models import features, linear, logistic, metrics, optimize
from tools.support.references import library_logistic

seeds, lambdas = st.integers(0, 10**6), st.sampled_from([0, 0.01, 1, 50])


def problem(seed, m=40):
    rng = np.random.default_rng(seed)
    X = features.add_ones(rng.normal(size=(m, rng.integers(1, 5))))
    return rng.normal(size=X.shape[1]), X, rng.permutation(m) % 2


def derivative(function, theta):
    return jacobian(lambda t: np.apply_along_axis(function, 0, t), theta).df


def test_costs_worked_by_hand():
    theta, X, y = np.array([1, 2]), np.array([[1, 0], [1, 1]]), np.array([0, 1])
    assert linear.cost(theta, X, y) == (1 + 4) / 4
    assert linear.cost(theta, X, y, lam=3) == (1 + 4 + 3 * 4) / 4
    assert list(linear.gradient(theta, X, y, lam=3)) == [1.5, 1 + 3]
    assert logistic.cost(0 * theta, X, y, lam=3) == pytest.approx(np.log(2))


@pytest.mark.parametrize("model", [linear, logistic])
@given(seeds, lambdas)
def test_gradients_match_numerical_ones(model, seed, lam):
    theta, X, y = problem(seed)
    numerical = derivative(lambda t: model.cost(t, X, y, lam), theta)
    assert_allclose(model.gradient(theta, X, y, lam), numerical, atol=1e-7)


@given(seeds, lambdas, st.sampled_from([1, 1000]), st.sampled_from([int, bool, float]))
def test_cost_and_gradient_together_are_the_two_apart(seed, lam, size, labels):
    theta, X, y = problem(seed)
    arguments = size * theta, X, y.astype(labels), lam
    J, slopes = logistic.cost_and_gradient(*arguments)
    assert logistic.cost(*arguments) == J
    assert np.array_equal(slopes, logistic.gradient(*arguments))


@given(seeds, lambdas)
def test_hessians_match_numerical_ones(seed, lam):
    theta, X, y = problem(seed)
    numerical = derivative(lambda t: logistic.gradient(t, X, y, lam), theta)
    assert_allclose(logistic.hessian(theta, X, y, lam), numerical, atol=1e-7)
    assert_allclose(
        linear.hessian(X), derivative(lambda t: linear.gradient(t, X, y), theta), atol=1e-7
    )


@given(seeds, lambdas)
def test_normal_equation_and_descent_match_ridge(seed, lam):
    theta, X, y = problem(seed)
    ridge = Ridge(alpha=lam).fit(X[:, 1:], y)
    expected = np.r_[ridge.intercept_, ridge.coef_]
    assert_allclose(linear.normal_equation(X, y, lam), expected, atol=1e-9)
    path = optimize.gradient_descent(lambda *a: linear.gradient(*a, lam), theta, X, y, 0.3, 400)
    assert_allclose(path[[0, -1]], [theta, expected], atol=1e-6)


@given(seeds, st.sampled_from([2, 40]))
def test_a_singular_problem_gets_the_shortest_solution(seed, m):
    _, X, y = problem(seed, m)
    X = np.column_stack([X, 3 * X[:, 1]])
    assert_allclose(linear.normal_equation(X, y), np.linalg.pinv(X, rtol=1e-10) @ y, atol=1e-7)


@pytest.mark.parametrize("dtype", [float, np.float32, np.uint8])
def test_one_hot_columns_are_found_singular_in_a_long_table(dtype):
    group = np.random.default_rng(0).integers(3, size=100_000)
    X = features.add_ones(np.eye(3)[group]).astype(dtype)
    y = np.array([2, 4, 10], dtype=dtype)[group]
    assert_allclose(linear.normal_equation(X, y), [4, -2, 0, 6], atol=1e-9)


@pytest.mark.parametrize("degree", [2, 3, 5])
def test_normal_equation_survives_unscaled_powers(degree):
    houses = datasets.load("houses")
    powers, y = features.polynomial_features(houses["area"], degree), houses["price"].to_numpy()
    X, scaled = features.add_ones(powers), StandardScaler().fit_transform(powers)
    expected = LinearRegression().fit(scaled, y).predict(scaled)
    assert_allclose(X @ linear.normal_equation(X, y), expected, rtol=1e-5)


@given(seeds, st.sampled_from([0.01, 1, 50]))
def test_both_optimizers_match_logistic_regression(seed, lam):
    theta, X, y = problem(seed)
    library = library_logistic(lam, tol=1e-10, solver="newton-cholesky").fit(X[:, 1:], y)
    expected = np.r_[library.intercept_, library.coef_[0]]
    by_newton = optimize.newton(
        logistic.cost, logistic.gradient, logistic.hessian, 3 * theta, X, y, lam
    )
    assert_allclose([logistic.fit(X, y, lam), by_newton], [expected] * 2, atol=1e-4)
    assert logistic.cost(theta, X, y) == pytest.approx(sk_metrics.log_loss(y, expit(X @ theta)))


def test_one_vs_all_matches_scikit_learn():
    penguins = datasets.load("penguins").dropna()
    X = features.scale_features(penguins[["bill_length_mm", "flipper_length_mm"]].to_numpy())[0]
    y = penguins["species"].factorize()[0]
    Theta = logistic.fit_one_vs_all(features.add_ones(X), y, 3, lam=1)
    library = OneVsRestClassifier(LogisticRegression(tol=1e-8)).fit(X, y)
    assert list(logistic.predict_one_vs_all(Theta, features.add_ones(X))) == list(
        library.predict(X)
    )


@given(st.floats(-1000, 1000))
def test_sigmoid_matches_scipy_even_in_the_tails(z):
    assert logistic.sigmoid(z) == pytest.approx(expit(z), rel=1e-12, abs=1e-300)


def test_costs_are_finite_and_silent_at_scores_of_a_thousand():
    theta, X = np.array([0, 1000.0]), np.array([[1, 1.0], [1, -1.0]])
    assert list(logistic.sigmoid(X @ theta)) == [1, 0]
    assert logistic.cost(theta, X, np.array([0, 1])) == 1000
    assert logistic.cost(theta, X, np.array([1, 0])) == 0
    assert list(logistic.gradient(theta, X, np.array([0, 1]))) == [0, 1]


@given(seeds, st.integers(1, 4))
def test_features_match_scikit_learn(seed, degree):
    X = problem(seed)[1] * 0.1  # its constant column has a σ of rounding error, not of 0
    assert_allclose(features.scale_features(X)[0], StandardScaler().fit_transform(X), atol=1e-12)
    terms = PolynomialFeatures(degree, include_bias=False)
    assert_allclose(features.polynomial_terms(X, degree), terms.fit_transform(X))
    assert_allclose(features.polynomial_features(X[:, 1], degree), terms.fit_transform(X[:, 1:2]))


@given(seeds)
def test_metrics_match_scikit_learn(seed):
    guess, y = np.random.default_rng(seed).integers(0, 3, (2, 50))
    assert metrics.accuracy(guess, y) == sk_metrics.accuracy_score(y, guess)
    assert metrics.r_squared(guess, y) == pytest.approx(sk_metrics.r2_score(y, guess))
    scores = metrics.precision_recall(guess == 1, y == 1)
    expected = sk_metrics.precision_recall_fscore_support(y == 1, guess == 1, average="binary")
    assert (*scores, metrics.f1_score(*scores)) == pytest.approx(expected[:3])
    assert metrics.mean_absolute_error(guess, y) == sk_metrics.mean_absolute_error(y, guess)
    assert_allclose(metrics.rmse(guess, y), sk_metrics.mean_squared_error(y, guess) ** 0.5)
    assert_allclose(metrics.confusion_matrix(guess, y, 3), sk_metrics.confusion_matrix(y, guess))
