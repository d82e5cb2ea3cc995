"""The claims that week 1 makes."""

from itertools import product

import numpy as np
from pytest import approx

from coursekit.labs.week01 import _Line, one_parameter
from coursekit.models import linear, optimize


def test_the_tangent_has_the_slope_of_the_formula_and_points_to_the_bottom(lesson):
    lab = lesson.lab("one_parameter")
    frames = {t: lab.at(theta1=t) for t in (0, 50, 120, 125, 130, 200)}
    for theta1, frame in frames.items():
        errors = theta1 * lesson.area - lesson.y
        assert frame["cost"] == approx(np.mean(errors**2) / 2)
        assert frame["slope"] == approx(np.mean(errors * lesson.area))
        advice = {-1: "raise θ₁", 0: "closer to the minimum", 1: "lower θ₁"}[np.sign(theta1 - 125)]
        assert advice in frame.caption
    assert [round(frames[t]["slope"]) for t in (50, 200)] == [-186, 184]
    assert min(frames, key=lambda t: frames[t]["cost"]) == 125


def test_the_whole_cost_curve_is_drawn_from_the_start(lesson):
    lab = lesson.lab("one_parameter")
    lab.at()
    assert lab.axes[1].lines[0].get_xdata().tolist() == list(lab.controls["theta1"].values)


def test_one_parameter_reaches_the_bottom_for_falling_data():
    assert "closer to the minimum" in one_parameter([1, 2, 3], [-2, -4, -6]).at(theta1=-2).caption


def test_the_slopes_worked_by_hand():
    one_house = np.array([[1, 2]]), np.array([240])
    costs = [linear.cost(np.array([50, t]), *one_house) for t in (100, 100.01)]
    assert costs == approx([50, 50.2002])
    three_houses = np.array([[1, 1], [1, 1.5], [1, 2]]), np.array([140, 220, 250])
    assert linear.gradient(np.array([50, 100]), *three_houses).round(1).tolist() == [-3.3, -6.7]
    path = optimize.gradient_descent(linear.gradient, np.array([50, 100]), *three_houses, 0.3, 1)
    assert path[1] == approx([51, 102])
    assert [round(linear.cost(theta, *three_houses), 1) for theta in path] == [83.3, 75]


def test_fitting_by_hand_takes_both_sliders(lesson):
    lab = lesson.lab("fit_by_hand")
    for name, control in lab.controls.items():
        assert min(lab.at(**{name: value})["cost"] for value in control.values) > 2 * 1421
    assert "within 1%" in lab.at(theta0=-10, theta1=130).caption
    assert "too high" in lab.at(theta1=130).caption
    assert "smaller slope" in lab.at(theta0=-200, theta1=260).caption


def test_following_the_advice_always_lowers_the_cost(lesson):
    line = _Line(lesson.area, lesson.y)
    moves = {"too high": [-1, 0], "too low": [1, 0]}
    moves |= {"larger slope": [-lesson.area.mean(), 1], "smaller slope": [lesson.area.mean(), -1]}
    for theta in map(np.array, product(line.intercepts, line.slopes)):
        said, J = line.advice(theta), linear.cost(theta, lesson.X, lesson.y)
        assert ("within 1%" in said) == (1.01 * linear.cost(lesson.theta, lesson.X, lesson.y) > J)
        if "within 1%" not in said:
            (move,) = (np.array(move) for words, move in moves.items() if words in said)
            assert linear.cost(theta + move, lesson.X, lesson.y) < J, theta


def test_a_line_that_misses_the_chart_is_pointed_to(lesson):
    lab = lesson.lab("fit_by_hand")
    for theta0, arrows in ((480, {"^"}), (-480, {"v"}), (180, set())):
        lab.at(theta0=theta0)
        assert {line.get_marker() for line in lab.axes[0].lines} & {"^", "v"} == arrows


def test_descent_goes_from_slow_to_diverging(lesson):
    lab = lesson.lab("descent")
    for alpha in lab.controls["alpha"].values:
        frame = lab.at(alpha=alpha)
        bands = (
            (0.2, "converging slowly"),
            (0.28, "converging"),
            (0.59, "overshooting"),
            (1, "diverging"),
        )
        assert frame["verdict"] == next(name for top, name in bands if alpha <= top)
        assert np.all(np.diff(frame["costs"]) < 0) == (alpha < 0.6)
        first, second = np.diff(frame["path"][:3] @ [1, lesson.area.mean()])
        assert (first * second < 0) == (alpha >= 0.35)
    assert "from step 74 on" in lab.at(alpha=0.56).caption


def test_the_friends_house(lesson):
    assert lesson.theta == approx([lesson.model.intercept_, *lesson.model.coef_])
    assert lesson.theta.round().tolist() == [-7, 130]
    assert round(linear.cost(lesson.theta.round(1), lesson.X, lesson.y)) == 1421
    assert (round(lesson.her_price), round(lesson.typical_miss)) == (226, 37)


def test_the_cost_is_flat_from_about_step_200(lesson):
    costs = [linear.cost(lesson.path[step], lesson.X, lesson.y) for step in (10, 200, 1000)]
    assert costs[1] - costs[2] < 0.01 * (costs[0] - costs[2])


def test_absolute_error_finds_the_median_and_squared_error_the_mean(lesson):
    errors = np.arange(1000)[:, None] - lesson.five
    assert np.abs(errors).sum(axis=1).argmin() == np.median(lesson.five) == 140
    assert np.square(errors).sum(axis=1).argmin() == lesson.five.mean() == 200


def test_updating_in_turn_finds_the_same_line_in_fewer_rounds(lesson):
    assert lesson.in_turn == approx(lesson.theta)
    theta, X, y = np.zeros(2), lesson.X, lesson.y
    for _, j in product(range(100), (0, 1)):
        theta[j] -= 0.3 * linear.gradient(theta, X, y)[j]
    assert linear.cost(theta, X, y) < linear.cost(lesson.path[100], X, y)


def test_rescaling_y_only_rescales_the_fit(lesson):
    assert np.array(list(lesson.in_thousands.values())) == approx(np.tile(lesson.theta, (3, 1)))


def test_a_copied_feature_makes_a_valley_of_minima(lesson):
    (printed,) = [text for text in lesson.printed if "θ₁ + θ₂" in text]
    rows = [line.split("   θ") for line in printed.splitlines()]
    assert len({row[0] for row in rows}) == 3
    assert {row[-1] for row in rows} == {"₁ + θ₂ = 129.5   J = 1,421"}
