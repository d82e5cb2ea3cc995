"""Planning and Q-learning against linear algebra, and the Q-network against numerical slopes."""

from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog

from coursekit.errors import CourseError
from coursekit.models import network, numerical, planning, q_learning, q_network
from coursekit.models.activations import RELU
from coursekit.models.kitchen import Kitchen, KitchenEnv

KITCHEN = Kitchen("...... ...#.. c.M..C ...TTT")
UP, RIGHT, DOWN, LEFT = range(4)


def test_moves_walls_and_slips_by_hand():
    icy = replace(KITCHEN, slip=0.2)
    assert KITCHEN.neighbors[[0, 15]].tolist() == [[0, 1, 6, 0], [15, 16, 21, 14]]
    assert icy.P[15, RIGHT, [16, 15, 21]] == approx([0.8, 0.1, 0.1])
    assert icy.R[16, RIGHT] == approx(0.8 * 10 - 0.1 * 10)
    assert icy.P.sum(axis=2) == approx(np.outer(~icy.terminal, np.ones(4)))


def test_steps_are_drawn_with_the_probabilities_that_planning_uses():
    icy, rng = replace(KITCHEN, slip=0.3), np.random.default_rng(0)
    for s, a in [(15, RIGHT), (16, UP), (0, LEFT), (14, DOWN)]:
        s_next, r = icy.step(np.full(20_000, s), np.full(20_000, a), rng)
        assert np.bincount(s_next, minlength=24) / 20_000 == approx(icy.P[s, a], abs=0.015)
        assert r.mean() == approx(icy.R[s, a], abs=0.15)


def test_one_mouse_slips_with_those_probabilities_too():
    icy = Kitchen(".T. cMC ...", slip=0.3)
    env, landings = KitchenEnv(icy), []
    for _ in range(5000):
        env.reset()
        landings.append(env.step(RIGHT)[0])
    assert np.bincount(landings, minlength=9) / 5000 == approx(icy.P[4, RIGHT], abs=0.02)


def test_an_episode_is_terminated_or_truncated_and_then_needs_a_reset():
    env = KitchenEnv(KITCHEN)
    for action, moves, last in [(LEFT, 2, (12, 1, True, False)), (UP, 30, (2, 0, False, True))]:
        assert env.reset() == (14, {})
        outcomes = [env.step(action) for _ in range(moves)]
        assert outcomes[-1][:4] == last and not any(any(each[2:4]) for each in outcomes[:-1])
        with pytest.raises(CourseError, match="env.reset"):
            env.step(action)


@pytest.mark.parametrize("action", [-1, 4, 0.5, "up"])
def test_an_action_that_does_not_exist_is_refused(action):
    env = KitchenEnv(KITCHEN)
    env.reset()
    with pytest.raises(CourseError, match="0, 1, 2 and 3"):
        env.step(action)


def test_one_random_mouse_learns_the_table_that_value_iteration_finds():
    world, rng = Kitchen("c.M. ..TC"), np.random.default_rng(0)
    Q, _ = q_learning.run_q_learning(KitchenEnv(world), 0 * world.R, 1000, 1, 1, 0.9, rng)
    assert approx(planning.value_iteration(world.R, world.P, 0.9)[-1]) == Q


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"plan": "M.. C."}, "equal length"),
        ({"plan": ""}, "equal length"),
        ({"plan": "M.x"}, "holds 'x'"),
        ({"plan": "..C"}, "exactly one M"),
        ({"plan": "M.C", "slip": 20}, "probability"),
    ],
)
def test_a_bad_kitchen_is_refused(arguments, said):
    with pytest.raises(CourseError, match=said):
        Kitchen(**arguments)


@pytest.mark.parametrize("slip", [0, 0.1, 0.3])
@pytest.mark.parametrize("gamma", [0.5, 0.9, 0.99])
def test_value_iteration_solves_the_bellman_equations_as_a_linear_system(slip, gamma):
    world = replace(KITCHEN, slip=slip)
    Q = planning.value_iteration(world.R, world.P, gamma, tolerance=1e-13)[-1]
    V = planning.policy_values(planning.greedy_policy(Q), world.R, world.P, gamma)
    assert np.abs(Q.max(axis=1) - V).max() < 1e-10
    assert np.abs(Q - (world.R + gamma * world.P @ V)).max() < 1e-10


@given(st.integers(0, 999), st.floats(0, 0.95))
def test_value_iteration_agrees_with_a_linear_program_in_any_world(seed, gamma):
    rng = np.random.default_rng(seed)
    R, P = rng.normal(size=(5, 3)), rng.dirichlet(np.ones(5), (5, 3))
    at_least = (gamma * P - np.eye(5)[:, None]).reshape(15, 5)
    V = linprog(np.ones(5), at_least, -R.ravel(), bounds=(None, None)).x
    assert planning.value_iteration(R, P, gamma)[-1].max(axis=1) == approx(V, abs=1e-6)


def test_values_that_grow_forever_are_reported():
    with pytest.raises(CourseError, match="smaller γ"):
        planning.value_iteration(np.ones((1, 1)), np.ones((1, 1, 1)), gamma=1)


def trained(seed):
    rng = np.random.default_rng(seed)
    (Q,) = q_learning.blank_tables(KITCHEN, 1, rng)
    return q_learning.run_q_learning(KitchenEnv(KITCHEN), Q, 400, 1, 1, 0.9, rng)[0]


@pytest.mark.slow
def test_q_learning_reaches_the_optimal_policy_in_every_state_for_19_of_20_seeds():
    best = planning.value_iteration(KITCHEN.R, KITCHEN.P, 0.9)[-1].max(axis=1)
    policies = [trained(seed).argmax(1) for seed in range(20)]
    values = [planning.policy_values(policy, KITCHEN.R, KITCHEN.P, 0.9) for policy in policies]
    assert sum(np.allclose(V, best) for V in values) >= 19


def test_with_slips_a_q_learning_step_is_a_bellman_update_on_average():
    icy, rng = replace(KITCHEN, slip=0.2), np.random.default_rng(0)
    Q = rng.uniform(0, 10, (24, 4)) * ~icy.terminal[:, None]
    swept = planning.bellman_update(Q, icy.R, icy.P, 0.9)
    for s, a in [(16, RIGHT), (15, UP), (13, DOWN)]:
        s_next, r = icy.step(np.full(40_000, s), np.full(40_000, a), rng)
        stepped = q_learning.q_learning_step(Q[s, a], r, Q[s_next], 0.25, 0.9)
        assert stepped.mean() == approx(0.75 * Q[s, a] + 0.25 * swept[s, a], abs=0.03)


def test_a_greedy_mouse_with_the_true_table_earns_the_true_value():
    icy, rng = replace(KITCHEN, slip=0.1), np.random.default_rng(0)
    best = planning.value_iteration(icy.R, icy.P, 0.9)[-1]
    (returns,) = q_learning.learn(icy, np.tile(best, (8000, 1, 1)), 0, 0, 0.9, 1, rng)
    assert returns.mean() == approx(best[icy.start].max(), abs=0.2)


def test_q_minus_the_targets_is_the_delta_of_the_squared_error_on_the_tried_actions():
    rng, sizes = np.random.default_rng(0), [4, 5, 3]
    weights, (S, S_next) = network.initialize_scaled(sizes, rng), rng.normal(size=(2, 6, 4))
    a, r, done = rng.integers(3, size=6), rng.normal(size=6), np.arange(6) < 2
    Q_next = q_network.Agent(weights, 1, 0).Q(S_next)
    y = r + 0.9 * ~done * Q_next.max(axis=1)

    def cost(theta):
        return (
            np.mean((q_network.Agent(network.roll(theta, sizes), 1, 0).Q(S)[range(6), a] - y) ** 2)
            / 2
        )

    layers = network.forward_pass(weights, S, RELU)
    delta = layers[-1] - q_network.q_targets(layers[-1], a, r, Q_next, done, 0.9)
    slopes = network.unroll(network.backward_pass(weights, layers, delta, RELU))
    assert slopes == approx(numerical.gradient(cost, network.unroll(weights), 1e-6), abs=1e-7)


def test_running_out_of_time_is_not_remembered_as_a_fall():
    seen = []

    def targets(Q, a, r, Q_next, done, gamma):
        seen.append(done.any())
        return Q

    env = gymnasium.make("CartPole-v1", max_episode_steps=4)
    recipe = q_network.Recipe(np.ones(4), moves=200, checkpoint_every=100)
    assert [agent.episodes for agent in q_network.train(env, recipe, 0, targets)] == [0, 25, 50]
    assert seen and not any(seen)


def test_scores_count_only_the_first_episode_of_each_environment():
    def lean(S):
        return (S[:, 2] > 0).astype(int)

    def alone(seed):
        env = gymnasium.make("CartPole-v1")
        s, total, is_over = env.reset(seed=seed)[0], 0, False
        while not is_over:
            s, r, is_over, _, _ = env.step(lean(s[None])[0])
            total += r
        return total

    together = q_network.scores(gymnasium.make_vec("CartPole-v1", 6, "sync"), lean, seed=10)
    assert together.tolist() == [alone(seed) for seed in range(10, 16)]
    assert len(set(together)) > 1
