"""The claims that week 15 makes. Those about trained networks leave room for another machine."""

import json
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week15 as labs
from coursekit.live.code import LearnerError
from coursekit.models import planning, q_learning, q_network
from coursekit.models.kitchen import KitchenEnv
from tools.support.answers import week15 as answers
from tools.support.sources import SOURCES

UP, RIGHT, DOWN, LEFT = range(4)
DASH, DETOUR, CRUMB = [14, 15, 16, 17], [14, 8, 2, 3, 4, 5, 11, 17], [14, 13, 12]


def test_the_returns_and_the_action_values(lesson):
    walks = [0, 1], [0, 0, 10], [0, 0, 0, 0, 10]
    returns = [planning.discounted_return(np.array(rewards), 0.9) for rewards in walks]
    assert returns == approx([0.9, 8.1, lesson.Q_best[14, LEFT]])
    assert lesson.Q_best[14].round(1).tolist() == [6.6, 8.1, 6.6, 6.6]
    assert lesson.Q_best[[14, 15, 16], RIGHT] == approx([8.1, 9, 10])


def test_the_worked_examples(lesson):
    icy, Q = lesson.polished, np.zeros((24, 4))
    Q[10] = 8
    assert icy.R[16, RIGHT] == approx(7)
    assert planning.bellman_update(Q, icy.R, icy.P, 0.9)[16, RIGHT] == approx(7.72)
    assert q_learning.q_learning_step(2, 0, np.array([[5, 1]]), 0.4, 0.9) == approx([3])
    rows = np.tile([0, 1, 0, 0], (40_000, 1))
    picks = q_learning.epsilon_greedy(rows, 0.2, np.random.default_rng(0))
    assert np.mean(picks == 1) == approx(0.85, abs=0.01)
    batch = [[4, 6], [3, 2]], [1, 0], [1, 1], [[5, 9], [7, 1]], [False, True]
    assert q_network.q_targets(*map(np.array, batch), 0.5).tolist() == [[4, 5.5], [1, 2]]
    assert q_network.soft_update([10], [20], 0.1) == approx([11])


def test_the_crumb_counts_first_and_the_dry_floor_is_solved_exactly(lesson):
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


LOOPS = [None, *answers.RIGHT["run_q_learning"]]


@pytest.mark.parametrize("loop", LOOPS)
def test_one_mouse_learns_the_crumb_and_then_the_cheese(lesson, loop):
    lab = labs.one_mouse(lesson.kitchen, loop)
    assert lab.at().credit == ("Running your run_q_learning." if loop else "")
    assert 0 < lab.at(episode=10)["Q"][14].max() <= 0.9
    last = lab.at(episode=150)
    assert last["destination"] == "cheese" and last["Q"][14].max() == approx(8.1, abs=0.1)
    assert lab.at(episode=150, epsilon=0)["Q"][14].max() == approx(0.9)
    assert lab.at(episode=150, epsilon=1)["destination"] == "cheese"
    assert lab.at(alpha=0.1)["Q"].max() < lab.at()["Q"].max()


def test_the_path_on_show_is_the_one_that_changed_the_table(lesson):
    lab, kitchen = lesson.lab("one_mouse"), lesson.kitchen
    first = int(np.argmax(lab.at()["scores"] == 10)) + 1
    before, after = lab.at(episode=first - 1), lab.at(episode=first)
    path = after["path"]
    assert path[0] == 14 and all(b in kitchen.neighbors[a] for a, b in pairwise(path))
    assert set(np.flatnonzero((before["Q"] != after["Q"]).any(axis=1))) == set(path[:-1])
    assert np.flatnonzero(after["Q"].max(axis=1) > 1).tolist() == [path[-2]]
    assert "ended at the cheese" in after.caption and "cheese 1 time so" in after.caption


@pytest.mark.parametrize("loop", LOOPS)
def test_exploring_teaches_the_route_and_a_moderate_epsilon_earns_the_most(lesson, loop):
    learned, scores = lesson.learned, lesson.scores
    if loop:
        kitchen, rng, learned, scores = lesson.kitchen, np.random.default_rng(1), {}, {}
        for epsilon in lesson.scores:
            starts = q_learning.blank_tables(kitchen, 20, rng)
            runs = [loop(KitchenEnv(kitchen), Q, 150, epsilon, 0.5, 0.9, rng) for Q in starts]
            learned[epsilon] = [kitchen.destination(np.argmax(Q, 1)) == "cheese" for Q, _ in runs]
            scores[epsilon] = [earned for _, earned in runs]
    late = {epsilon: np.mean(np.array(each)[:, -50:]) for epsilon, each in scores.items()}
    assert sum(learned[0]) == 0 < sum(learned[0.3]) < sum(learned[1]) == 20
    assert 0.15 <= max(late, key=late.get) <= 0.5
    assert late[1] < 0 < late[0] == 1 < late[0.3]
    assert np.mean(np.array(scores[1])[:, :50]) == approx(late[1], abs=1)


def test_the_network_learns_to_balance_but_not_steadily(lesson):
    lab = lesson.lab("replay")
    ends = [lab.at(moves=moves, time=10) for moves in lab.controls["moves"].values]
    scores = np.array([frame["score"] for frame in ends])
    assert scores[0] < 20 and lab.at()["score"] == 500
    assert scores[scores.argmax() :].min() < 250
    later = " ".join(frame.caption for frame in ends[scores.argmax() :])
    assert "off the track" in later and "the pole fell" in later
    assert lesson.recipe.moves / 50 == 60


def test_the_web_edition_offers_every_checkpoint(lesson):
    source = next(source for source in SOURCES if "week15" in source.name)
    (line,) = [line for line in source.read_text("utf-8").splitlines() if '"time": [' in line]
    declared = json.loads(line.partition("notches=")[2])
    assert declared["moves of training"] == list(lesson.lab("replay").controls["moves"].values)


def test_every_seed_lasts_hundreds_of_moves_and_random_pushing_about_20(lesson):
    assert [len(played) for played in lesson.test_scores.values()] == [100] * 3
    assert min(played.mean() for played in lesson.test_scores.values()) >= 200
    rng = np.random.default_rng(0)
    at_random = q_network.scores(lesson.carts_test, lambda S: rng.integers(2, size=len(S)), 200)
    assert at_random.mean() == approx(20, abs=4)


def test_the_test_episodes_start_elsewhere_than_those_that_chose_the_checkpoint(lesson):
    chosen_on, tested_on = lesson.carts_val.reset(seed=100)[0], lesson.carts_test.reset(seed=200)[0]
    assert not set(map(tuple, chosen_on)) & set(map(tuple, tested_on))


def test_the_seeds_differ_by_hundreds(lesson):
    assert np.ptp(list(lesson.validation.values()), axis=0).max() > 200


def test_a_bonus_for_coming_closer_is_collected_forever_unless_leaving_costs(lesson):
    kitchen = lesson.kitchen
    assert kitchen.route(lesson.helped)[-3:] == [11, 5, 11]
    V = planning.policy_values(lesson.helped, kitchen.R + (lesson.closer > 0), kitchen.P, 0.99)
    assert V[14] == approx(50, abs=2)
    repaired = planning.value_iteration(kitchen.R + lesson.closer, kitchen.P, 0.99)[-1]
    assert kitchen.route(repaired.argmax(axis=1)) == DASH


def test_with_a_tenth_of_a_second_of_delay_no_agent_lasts_two_seconds(lesson):
    assert max(lesson.late) < 100


def test_only_optimistic_initial_values_lead_greedy_mice_to_the_cheese(lesson):
    assert lesson.found == {0.01: 0, 10: 10}


def test_a_larger_gamma_helps_until_waiting_costs_nothing(lesson):
    food, icy = lesson.food, lesson.polished
    assert food[1] < food[0.3] < food[0.9] < food[0.99]
    tables = [planning.value_iteration(icy.R, icy.P, g)[-1].round(6) for g in food]
    assert [icy.route(Q.argmax(axis=1)) for Q in tables] == [CRUMB, DASH, DETOUR, [14, 8, 2, 2]]
    assert tables[-1][2].tolist() == [10] * 4


def test_a_constant_changes_the_policy_only_where_episodes_end(lesson):
    kitchen = lesson.kitchen
    ends = {c: kitchen.destination(policy) for c, policy in lesson.shifted.items()}
    assert ends == {-10: "crumb", 0: "cheese", 2: "nowhere"}
    endless = kitchen.P + np.eye(24)[:, None] * kitchen.terminal[:, None, None]
    for c in ends:
        Q = planning.value_iteration(kitchen.R + c, endless, 0.9)[-1]
        assert approx(lesson.Q_best + c / (1 - 0.9)) == Q


def test_going_deeper(lesson):
    assert lesson.knows[:100].sum() + 30 < lesson.knows[100:].sum()
    assert lesson.swept.max(axis=1) == approx(lesson.solved)
    noise = np.random.default_rng(0).normal(size=(10_000, 4))
    assert noise.max(axis=1).mean() == approx(1, abs=0.06)


def test_with_slips_a_smaller_alpha_ends_with_a_better_policy(lesson):
    icy, rng = lesson.polished, np.random.default_rng(0)
    tables = q_learning.blank_tables(icy, 80, rng)
    list(q_learning.learn(icy, tables, 0.8, np.repeat([1, 0.2], 40), 0.9, 400, rng))
    values = [planning.policy_values(Q.argmax(axis=1), icy.R, icy.P, 0.9)[14] for Q in tables]
    assert np.mean(values[:40]) + 0.5 < np.mean(values[40:])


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


@pytest.mark.parametrize("phrase", ["TD error", "s = s_next", "should become"])
def test_a_failing_loop_can_be_watched(lesson, phrase):
    lab = labs.one_mouse(lesson.kitchen, wrong("run_q_learning", phrase))
    frame = lab.at(episode=150, epsilon=1, alpha=1, my_attempt=True)
    assert frame["Q"][14].max() != approx(8.1) and frame.caption.startswith("With your code")
    assert len(frame["path"]) <= 31


def test_the_network_is_trained_with_the_learners_functions(lesson):
    short = lesson.recipe._replace(moves=300, checkpoint_every=100)
    lab = labs.replay(short, answers.row_by_row, wrong("soft_update", "plain copy"))
    last = lab.controls["moves"].values[-1]
    right, own = (lab.at(moves=last, my_attempt=switch) for switch in (False, True))
    assert right.credit.startswith("Running your q_targets, and the course's soft_update")
    assert not np.allclose(right["Q"][0], own["Q"][0], rtol=0.05)


@pytest.mark.parametrize("lab", [labs.sweeps, labs.small_world, labs.one_mouse])
def test_a_lab_asks_for_a_kitchen(lab):
    with pytest.raises(CourseError, match="expects a kitchen"):
        lab("M..C")
