"""The claims that week 15 makes. Those about trained networks leave room for another machine."""

from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week15 as labs
from coursekit.live.code import LearnerError
from coursekit.models import planning, q_learning, q_network
from tools.support.answers import week15 as answers

UP, RIGHT, DOWN, LEFT = range(4)
DASH, DETOUR, CRUMB = [14, 15, 16, 17], [14, 8, 2, 3, 4, 5, 11, 17], [14, 13, 12]


def test_the_returns_and_the_chalked_numbers(lesson):
    def returns(gamma):
        return [planning.discounted_return(np.array(r), gamma) for r in lesson.walks.values()]

    assert returns(0.9)[:2] == approx([0.9, 8.1]) and np.argmax(returns(0.05)) == 0
    assert lesson.Q_best[14].round(1).tolist() == [6.6, 8.1, 6.6, 6.6]
    assert lesson.Q_best[[14, 15, 16], RIGHT] == approx([8.1, 9, 10])


def test_the_worked_examples(lesson):
    icy = lesson.polished
    Q = planning.value_iteration(icy.R, icy.P, 0.9)[-1]
    assert icy.R[16, RIGHT] == approx(7)
    assert [Q[10].max(), Q[16, RIGHT], Q[14].max()] == approx([8.28, 7.75, 4.33], abs=0.005)
    assert q_learning.q_learning_step(2, 0, np.array([[5, 1]]), 0.2, 0.9) == approx([2.5])
    rows = np.tile([0, 1, 0, 0], (40_000, 1))
    picks = q_learning.epsilon_greedy(rows, 0.2, np.random.default_rng(0))
    assert np.bincount(picks) / 40_000 == approx([0.05, 0.85, 0.05, 0.05], abs=0.01)
    batch = [[4, 6], [3, 2]], [1, 0], [1, 1], [[5, 9], [7, 1]], [False, True]
    assert q_network.q_targets(*map(np.array, batch), 0.5).tolist() == [[4, 5.5], [1, 2]]
    assert q_network.soft_update([10], [20], 0.1) == approx([11])


def test_news_of_the_crumb_arrives_first_and_the_dry_floor_is_solved_exactly(lesson):
    lab = lesson.lab("sweeps")
    assert [lab.at(sweep=k)["V"][14] for k in range(4)] == approx([0, 0, 0.9, 8.1])
    tables = planning.value_iteration(lesson.kitchen.R, lesson.kitchen.P, 0.9)
    assert [tables[k][14].argmax() for k in (2, 3)] == [LEFT, RIGHT]
    assert "solution" in lab.at(sweep=9).caption and "solution" not in lab.at(sweep=8).caption
    changes = [lab.at(sweep=k, slippery=True)["largest"] for k in range(1, 21)]
    assert all(after < before for before, after in pairwise(changes)) and 0 < changes[-1] < 0.01


def test_the_plan_turns_with_gamma_and_with_slips(lesson):
    lab = lesson.lab("small_world")
    assert [lab.at(crumb=5, gamma=g)["route"] for g in (0.45, 0.55)] == [CRUMB, DASH]
    routes = [lab.at(slip=slip)["route"] for slip in lab.controls["slip"].values[:10]]
    assert routes == [DASH] * 5 + [DETOUR] * 4 + [[14, 15, 15]]
    assert lab.at(slip=0.45)["Q"][15].argmax() == UP
    assert "against a wall" in lab.at(slip=0.45).caption


@pytest.mark.parametrize("whose", ["the course's", "the learner's"])
def test_exploring_costs_reward_and_buys_knowledge(lesson, whose):
    lab = lesson.lab("explore")
    if whose == "the learner's":
        step = answers.RIGHT["q_learning_step"][1]
        own = labs.explore(lesson.kitchen, answers.noise_for_explorers, step)
        assert own.at().credit == "Running your epsilon_greedy and q_learning_step."
        assert own.at(epsilon=1)["collected"] != lab.at(epsilon=1)["collected"]
        lab = own
    at = {epsilon: lab.at(epsilon=epsilon) for epsilon in lab.controls["epsilon"].values}
    assert at[0]["cheese"] == 0 < at[0.2]["cheese"] < at[1]["cheese"] == 20
    assert 0.1 <= max(at, key=lambda epsilon: at[epsilon]["collected"]) <= 0.4
    assert at[1]["collected"] < 0 and at[1]["learned"] == approx(8.1)
    assert lab.at(epsilon=0.5, episode=10)["cheese"] < 5 < 15 < at[0.5]["cheese"]
    assert lab.at(epsilon=0.1, alpha=1)["cheese"] > lab.at(epsilon=0.1, alpha=0.1)["cheese"]
    assert 20 * len(at) * len(lab.controls["alpha"].values) == 720


def test_the_right_panel_collects_the_ends_of_the_curves_up_to_this_epsilon(lesson):
    lab, setting = lesson.lab("explore"), {"alpha": 1, "episode": 50}
    frames = [lab.at(epsilon=epsilon, **setting) for epsilon in (0, 0.05, 0.1, 0.2)]
    ends = [[frame["collected"], frame["learned"]] for frame in frames]
    assert frames[-1]["by_epsilon"].tolist() == ends


def test_random_mice_learn_the_optimal_policy_and_slips_call_for_a_small_alpha(lesson):
    assert lesson.perfect >= 19
    assert lesson.on_polish[1] + 1 < lesson.on_polish[0.2] < 4.3


def test_pushing_right_drops_the_pole_to_the_left(lesson):
    x, _, angle, _ = lesson.state
    assert x > 0 and angle < -np.radians(12) and round(np.radians(12), 2) == 0.21


def test_the_network_learns_to_balance_but_not_steadily(lesson):
    lab = lesson.lab("replay")
    ends = [lab.at(episode=episode, time=10) for episode in lab.controls["episode"].values]
    scores = np.array([frame["score"] for frame in ends])
    assert scores[0] < 50 and scores.max() == 500
    assert scores[scores.argmax() :].min() < 350
    assert sum("off the track" in frame.caption for frame in ends) >= 2
    Q = ends[-1]["Q"]
    assert np.median(np.ptp(Q, axis=1)) < 0.05 * np.median(Q) and np.median(Q) < 100


def test_every_seed_scores_200_on_fresh_episodes_and_the_median_350(lesson):
    means = [played.mean() for played in lesson.test_scores.values()]
    assert [len(played) for played in lesson.test_scores.values()] == [100] * 5
    assert min(means) >= 200 and np.median(means) >= 450
    assert lesson.at_random.mean() == approx(20, abs=4)
    assert lesson.recipe.moves / 50 < 180


def test_the_test_episodes_start_elsewhere_than_those_that_chose_the_checkpoint(lesson):
    chosen_on, tested_on = lesson.carts_val.reset(seed=100)[0], lesson.carts_test.reset(seed=200)[0]
    assert not set(map(tuple, chosen_on)) & set(map(tuple, tested_on))


def test_the_seeds_differ_by_hundreds_and_change_places(lesson):
    curves = np.array(list(lesson.validation.values()))
    assert np.ptp(curves, axis=0).max() > 200
    leads = curves[:, None] - curves
    assert np.any((leads.max(axis=2) > 100) & (leads.min(axis=2) < -100))


def test_a_bonus_for_coming_closer_is_farmed_until_leaving_is_fined(lesson):
    kitchen = lesson.kitchen
    assert kitchen.destination(lesson.helped) == "nowhere" and kitchen.route(lesson.fair) == DASH
    assert sorted(lesson.distance[kitchen.route(lesson.helped)[-2:]]) == [1, 2]
    V = planning.policy_values(lesson.helped, kitchen.R + (lesson.closer > 0), kitchen.P, 0.99)
    assert V[14] == approx(50, abs=2)


def test_a_tenth_of_a_second_of_delay_fells_every_agent(lesson):
    assert np.median(lesson.late[1]) > 200 and max(lesson.late[5]) < 100


def test_only_optimists_find_the_cheese_greedily(lesson):
    assert lesson.found == {0.01: 0, 10: 100}


def test_patience_pays_until_nothing_is_urgent(lesson):
    food, icy = lesson.food, lesson.polished
    assert food[1] < 0.2 < food[0.3] < food[0.6] < food[0.9] < food[0.99]
    assert food[0.999] == approx(food[0.99], abs=0.05)
    assert lesson.sweeps[0.999] > lesson.sweeps[0.99]
    tables = [planning.value_iteration(icy.R, icy.P, g)[-1].round(6) for g in (0.3, 0.9, 0.99, 1)]
    assert [icy.route(Q.argmax(axis=1)) for Q in tables] == [CRUMB, DASH, DETOUR, [14, 8, 2, 2]]
    assert tables[-1][2].tolist() == [10] * 4


def test_a_constant_changes_the_policy_only_where_episodes_end(lesson):
    ends = {c: lesson.kitchen.destination(policy) for c, policy in lesson.shifted.items()}
    assert ends == {-10: "crumb", 0: "cheese", 2: "nowhere"}
    assert list(lesson.endless.values()) == [DASH] * 3
    assert lesson.Q_endless == approx(lesson.Q_best + 2 / (1 - 0.9), abs=1e-5)


def test_going_deeper(lesson):
    assert list(lesson.gaps) == [0, 0.2] and max(lesson.gaps.values()) < 1e-9
    assert [lesson.flattered, lesson.honest] == approx([1.03, 0], abs=0.02)


def wrong(name, phrase):
    return dict(answers.WRONG[name])[phrase]


def test_a_failing_update_is_what_draws_the_planning_labs(lesson):
    undiscounted = wrong("bellman_update", "not discounted")
    assert labs.sweeps(lesson.kitchen, undiscounted).at(sweep=3, my_attempt=True)["V"][14] == 10
    lab = labs.small_world(lesson.kitchen, undiscounted)
    assert lab.at(my_attempt=True)["Q"][14].max() == 10 > lab.at()["Q"][14].max()
    with pytest.raises(LearnerError, match="other than 0, 1, 2 or 3"):
        labs.small_world(lesson.kitchen, None, wrong("greedy_policy", "best values")).at(
            my_attempt=True
        )


def test_a_step_that_overflows_still_gives_a_picture(lesson):
    lab = labs.explore(lesson.kitchen, None, wrong("q_learning_step", "grow forever"))
    frame = lab.at(epsilon=1, alpha=1, my_attempt=True)
    assert frame["learned"] < 5 and frame.caption.startswith("With your code")
    assert len(frame["by_epsilon"]) == 1


def test_the_network_is_trained_with_the_learners_functions(lesson):
    short = lesson.recipe._replace(moves=300, checkpoint_every=100)
    lab = labs.replay(short, answers.row_by_row, wrong("soft_update", "plain copy"))
    last = lab.controls["episode"].values[-1]
    right, own = (lab.at(episode=last, my_attempt=switch) for switch in (False, True))
    assert right.credit.startswith("Running your q_targets, and the course's soft_update")
    assert not np.allclose(right["Q"][0], own["Q"][0], rtol=0.05)


@pytest.mark.parametrize("lab", [labs.sweeps, labs.small_world, labs.explore])
def test_a_lab_asks_for_a_kitchen(lab):
    with pytest.raises(CourseError, match="expects a kitchen"):
        lab("M..C")
