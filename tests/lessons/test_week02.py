"""The claims that week 2 makes."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression

from coursekit.models import features, linear, metrics


def standardized(table):
    return features.scale_features(table)[0]


def condition(table):
    return np.linalg.cond(linear.hessian(table - table.mean(axis=0)))


def test_one_step_for_the_four_houses(lesson):
    X, y, theta = lesson.X_four, np.array([120, 160, 240, 270]), np.array([50, 80, 10])
    assert (X @ theta).tolist() == [130, 150, 220, 310]
    assert (X @ theta - y).tolist() == [10, -10, -20, 40]
    assert linear.gradient(theta, X, y) == approx([5, 20, 10])
    following = theta - 0.1 * linear.gradient(theta, X, y)
    assert following == approx([49.5, 78, 9])
    assert [round(linear.cost(at, X, y)) for at in (theta, following)] == [275, 239]
    assert lesson.predict_by_loops(theta, X) == approx(X @ theta)


def test_unscaled_descent_diverges_or_is_slow(lesson):
    assert lesson.X_raw.shape == (2051, 7)
    assert np.all(np.diff(linear.train(lesson.X_raw, lesson.y, 1e-6, 3)[1]) > 0)
    costs = linear.train(lesson.X_raw, lesson.y, 1e-7, 1000)[1]
    assert np.all(np.diff(costs) < 0) and costs[-1] > 1.4 * lesson.lowest
    best = linear.normal_equation(lesson.X_raw, lesson.y)
    assert lesson.X_raw @ best == approx(lesson.X @ lesson.solved)
    assert round(lesson.lowest) == 858


def test_one_step_moves_the_prediction_by_the_square_of_the_feature():
    x = np.array([1500, 2])
    theta, _ = linear.train(x[None], np.array([-10]), 1e-6, 1)
    assert -theta == approx([0.015, 0.00002])
    assert -theta * x == approx([22.5, 0.00004])


def test_the_five_areas():
    scaled, mu, sigma = features.scale_features(np.array([[900], [1300], [1500], [1700], [2100]]))
    assert (mu[0], sigma[0]) == (1500, 400)
    assert scaled[:, 0] == approx([-1.5, -0.5, 0, 0.5, 1.5])


def test_scaling_reaches_the_same_cost_in_fewer_steps(lesson):
    lab = lesson.lab("scaling")

    def quickest(scaled):
        runs = [
            (lab.at(alpha=a, scaled=scaled)["arrival"], a) for a in lab.controls["alpha"].values
        ]
        return min(run for run in runs if run[0])

    assert quickest(False) == (46, 0.2)
    assert quickest(True)[0] == lab.at(alpha=1, scaled=True)["arrival"] == 2
    assert lab.at(alpha=0.25)["diverges"]
    assert lab.at(alpha=0.2)["costs"][-1] == approx(
        lab.at(alpha=1, scaled=True)["costs"][-1], rel=1e-3
    )
    area_spread, age_spread = lesson.area_and_age.std(axis=0)
    assert round(age_spread / area_spread) == 6


def test_the_eight_learning_rates(lesson):
    lab = lesson.lab("alpha_ladder")
    assert [lab.at(alpha=a)["arrival"] for a in (0.03, 0.1, 0.3)] == [186, 55, 18]
    assert lab.at(alpha=1)["diverges"]
    after_20 = {a: lab.at(alpha=a)["costs"][:21][-1] for a in lab.controls["alpha"].values}
    assert min(after_20, key=after_20.get) == 0.3


def test_the_labs_open_with_their_whole_curves(lesson):
    rates, curves = lesson.lab("alpha_ladder"), lesson.lab("curves")
    rates.at()
    curves.at()
    assert sum(len(line.get_xdata()) > 2 for line in rates.axes[0].lines) == 8 + 1
    assert sum(len(line.get_xdata()) == 6 for line in curves.axes[1].lines) == 2


def test_a_tiny_alpha_or_another_unit_stops_the_convergence_test_early(lesson):
    before, after = linear.train(lesson.X, lesson.y, 1e-8, 1)[1]
    assert before - after < 0.001 and after > 20 * lesson.lowest
    assert lesson.stopped_at["thousands"] == approx(lesson.lowest, rel=1e-3)
    assert lesson.stopped_at["millions"] > 5 * lesson.lowest


def test_the_model_tells_the_two_houses_apart(lesson):
    expected = LinearRegression().fit(lesson.raw, lesson.y).predict(lesson.pair)
    assert [lesson.new, lesson.old] == approx(expected)
    assert lesson.new > 1.5 * lesson.old


def test_the_other_worked_examples():
    X, y = features.add_ones(np.array([0, 1, 2])), np.array([100, 160, 190])
    assert ((X.T @ X).tolist(), (X.T @ y).tolist()) == ([[3, 3], [3, 5]], [450, 540])
    assert np.polyfit(X[:, 1], y, 1) == approx([45, 105])
    assert np.polyval([-5, 30, 60, 20], 2) == 220
    h, prices = np.array([140, 220, 300]), np.array([100, 200, 300])
    assert metrics.r_squared(h, prices) == approx(0.9)
    assert metrics.mean_absolute_error(h, prices) == approx(20)


def test_both_optimizers_give_the_same_model(lesson):
    assert lesson.theta == approx(lesson.solved, abs=1e-4)


def test_the_pseudo_inverse_shares_a_coefficient_between_copies(lesson):
    with_copy = linear.least_squares(np.column_stack([lesson.X, lesson.X[:, 1]]), lesson.y)
    assert with_copy[[1, -1]] == approx([lesson.solved[1] / 2] * 2)


def test_a_higher_degree_lowers_the_cost_and_extrapolates_badly(lesson):
    for root in (False, True):
        frames = [lesson.lab("curves").at(degree=degree, root=root) for degree in range(1, 7)]
        assert np.all(np.diff([frame["cost"] for frame in frames]) <= 0)
        assert [frame["at_edge"] < 0 for frame in frames[2:]] == [True, True, True, False]
        assert frames[-1]["at_edge"] > 2 * lesson.y[lesson.area.argmax()]
    assert sorted(lesson.y[lesson.area > 4] < 200) == [False, False, True, True, True]
    slopes = np.polyval(np.polyder(np.polyfit(lesson.area, lesson.y, 2)), [0.3, 5.6])
    assert 0 < slopes[1] < slopes[0]


def test_rounding_spoils_the_normal_equation_on_unscaled_powers(lesson):
    powers = features.polynomial_features(1000 * lesson.area, 3)
    designs = [features.add_ones(table) for table in (powers, standardized(powers))]
    unscaled, scaled = (
        linear.cost(linear.least_squares(X, lesson.y), X, lesson.y) for X in designs
    )
    assert unscaled > 1.1 * scaled


def test_more_features_lower_the_test_error(lesson):
    one, six, every = map(lesson.score_on_test, lesson.choices.values())
    assert [round(mae) for mae, _ in (one, six, every)] == [39, 26, 20]
    library = lesson.model.score(lesson.test_set[lesson.columns], lesson.y_test)
    assert six[1] == approx(library, abs=1e-4)


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_conclusions_hold_on_other_splits(lesson, seed):
    train = lesson.houses.sample(frac=0.7, random_state=seed)
    unseen, errors = lesson.houses.drop(train.index), []
    for chosen in lesson.choices.values():
        table = pd.get_dummies(lesson.houses[chosen], dtype=float)
        model = LinearRegression().fit(table.loc[train.index], train["price"])
        errors.append(np.abs(model.predict(table.loc[unseen.index]) - unseen["price"]).mean())
    assert errors[2] < errors[1] < 0.75 * errors[0] and errors[2] < 0.6 * errors[0]
    alone, with_area = (
        LinearRegression().fit(train[chosen], train["price"]).coef_[0]
        for chosen in (["bedrooms"], ["bedrooms", "area"])
    )
    assert with_area < 0 < alone


def test_standardization_does_not_remove_correlation(lesson):
    weak, strong = lesson.pairs.values()
    assert abs(np.corrcoef(weak.T)[0, 1]) < 0.3 and np.corrcoef(strong.T)[0, 1] > 0.9
    assert round(condition(weak)) == 38
    assert round(condition(standardized(weak)), 1) == 1.6
    assert condition(standardized(strong)) > 40
    assert round(condition(standardized(features.polynomial_features(lesson.area, 3)))) == 1262


def test_the_coefficient_for_bedrooms_depends_on_the_other_features(lesson):
    assert lesson.X[:, 4] == approx(standardized(lesson.raw)[:, lesson.columns.index("bedrooms")])
    assert max(lesson.solved[4], lesson.with_area[1]) < 0 < lesson.alone[1]
    assert np.corrcoef(lesson.X[:, 4], lesson.area)[0, 1] > 0.4


def test_alpha_must_stay_well_below_two_over_the_largest_eigenvalue(lesson):
    slow, half, most, edge, beyond = lesson.excess.values()
    assert most[-1] < half[-1] < slow[-1] < edge[-1] < edge[-2]
    assert 0 < np.argmin(beyond) < 10 and np.all(np.diff(beyond[10:]) > 0)
    assert round(lesson.limit, 3) == 0.694


def test_the_eigenvalues_are_the_least_and_greatest_curvature_of_the_bowl(lesson):
    X, angles = features.add_ones(lesson.area), np.radians(np.arange(180))
    costs = [
        [linear.cost(reach * np.array([np.cos(a), np.sin(a)]), X, lesson.y) for reach in (-1, 0, 1)]
        for a in angles
    ]
    measured = np.diff(costs, 2).ravel()
    eigenvalues = np.linalg.eigvalsh(X.T @ X / len(X))
    assert [measured.min(), measured.max()] == approx(eigenvalues, abs=1e-3)
    assert abs(measured.argmax() - measured.argmin()) == 90
    assert (round(eigenvalues[1], 2), round(2 / eigenvalues[1], 2)) == (3.46, 0.58)


def test_newton_converges_bounces_or_diverges_according_to_its_start(lesson):
    lab = lesson.lab("newton")
    for start in lab.controls["start"].values:
        frame = lab.at(start=start)
        path = frame["path"]
        assert path[1:] == approx(-(path[:-1] ** 3))  # θ − θ(1 + θ²), by algebra
        growth = np.sign(round(abs(path[-1]) - start, 9))
        assert {-1: "Converging", 0: "Not converging", 1: "Diverging"}[growth] in frame.caption
    assert lab.at(start=1)["path"] == approx([1, -1, 1, -1])
    assert "Converging" in lab.at().caption


def test_newton_lands_in_one_step_from_anywhere(lesson):
    assert np.array(lesson.landings) == approx(np.tile(lesson.solved, (3, 1)))
