"""The claims that week 2 makes."""

import numpy as np
from pytest import approx

from coursekit.models import features, linear, optimize


def test_the_three_houses_worked_by_hand(lesson):
    X, y, theta = lesson.X_three, np.array([140, 270, 310]), np.array([50, 100])
    assert (X @ theta - y).tolist() == [10, -20, 40]
    assert linear.gradient(theta, X, y) == approx([10, 30])
    assert ((X.T @ X).tolist(), (X.T @ y).tolist()) == ([[3, 6], [6, 14]], [720, 1610])
    assert np.polyfit(X[:, 1], y, 1) == approx([85, 70])


def test_unscaled_descent_explodes(lesson):
    costs = np.array([linear.cost(theta, lesson.X_raw, lesson.y) for theta in lesson.blown_up])
    assert np.all(costs[1:] / costs[:-1] > 1e7)
    assert lesson.gradient_by_loops(*lesson.problem) == approx(linear.gradient(*lesson.problem))


def test_scaling_shortens_the_journey_to_the_same_cost(lesson):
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


def test_the_ladder(lesson):
    lab = lesson.lab("alpha_ladder")
    assert [lab.at(alpha=a)["arrival"] for a in (0.03, 0.1, 0.3)] == [186, 55, 18]
    assert lab.at(alpha=1)["diverges"]
    path = optimize.gradient_descent(linear.gradient, np.zeros(7), lesson.X, lesson.y, 0.03, 400)
    assert lab.at(alpha=0.03)["costs"] == approx([linear.cost(t, lesson.X, lesson.y) for t in path])


def test_the_ladder_and_the_degrees_appear_as_the_slider_reaches_them(lesson):
    ladder, curves = lesson.lab("alpha_ladder"), lesson.lab("curves")
    for settings, rungs in (({}, 1), ({"alpha": 0.1}, 5)):
        ladder.at(**settings)
        assert sum(len(line.get_xdata()) > 2 for line in ladder.axes[0].lines) == rungs
    for settings, degree in (({}, 1), ({"degree": 4}, 4)):
        curves.at(**settings)
        assert max(len(line.get_xdata()) for line in curves.axes[1].lines) == degree


def test_a_fixed_convergence_test_is_fooled_by_units(lesson):
    assert linear.cost(lesson.stopped_at * 1000, lesson.X, lesson.y) > 5 * lesson.lowest


def test_curves_fit_ever_better_and_extrapolate_ever_worse(lesson):
    frames = [lesson.lab("curves").at(degree=degree) for degree in range(1, 7)]
    assert np.all(np.diff([frame["cost"] for frame in frames]) <= 0)
    assert [frame["at_edge"] < 0 for frame in frames] == [False, False, True, True, True, False]
    assert lesson.cubic_costs["scaled"] == approx(frames[2]["cost"])
    assert lesson.cubic_costs["unscaled"] > 1.1 * lesson.cubic_costs["scaled"]
    assert sorted(lesson.y[lesson.area > 4000] < 200) == [False, False, True, True, True]


def test_alpha_must_stay_well_below_two_over_the_largest_eigenvalue(lesson):
    slow, half, most, edge, beyond = lesson.excess.values()
    assert most[-1] < half[-1] < slow[-1] < edge[-1] < edge[-2]
    assert 0 < np.argmin(beyond) < 10 and np.all(np.diff(beyond[10:]) > 0)
    assert round(lesson.limit, 3) == 0.694


def test_the_eigenvalues_are_the_least_and_greatest_curvature_of_the_bowl(lesson):
    X, angles = features.add_ones(lesson.area / 1000), np.radians(np.arange(180))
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
        assert {-1: "Converging", 0: "Bouncing", 1: "Diverging"}[growth] in frame.caption
    assert lab.at(start=1)["path"] == approx([1, -1, 1, -1])
    assert "Converging" in lab.at().caption


def test_newton_lands_in_one_step_from_anywhere(lesson):
    assert np.array(lesson.landings) == approx(np.tile(lesson.solved, (3, 1)))


def test_both_routes_give_the_same_model(lesson):
    assert lesson.largest_gap < 0.005
    assert lesson.with_copy[[1, -1]] == approx([lesson.solved[1] / 2] * 2)


def test_more_features_pay_on_the_test_set(lesson):
    chosen = (["area"], lesson.columns, lesson.everything)
    one, six, every = (lesson.score_on_test(columns)[0] for columns in chosen)
    assert 0.45 < one < 0.55 and every > 0.8
    assert six == approx(lesson.model.score(lesson.test_set[lesson.columns], lesson.y_test))
