"""Returns, the Bellman equation and Q-learning, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import planning, q_network

_RETURN = planning.discounted_return(np.array([2, 0, 0, 16]), 0.5)
_TD_TARGET = 1 + 0.5 * 8
_TARGETS = q_network.q_targets(
    Q=np.array([[7, 9], [5, 4]]),
    a=np.array([0, 1]),
    r=np.array([1, 1]),
    Q_next=np.array([[6, 10], [20, 8]]),
    done=np.array([False, True]),
    gamma=0.8,
)

PROBLEMS = (
    Problem(
        "descent_toward_one_label",
        "A model has one parameter θ, which is also its prediction. Its cost on a label y is "
        "½(θ − y)². With θ = 2 and y = 10, what is the slope of the cost? What is θ after one step "
        "of gradient descent with α = 0.25?",
        (
            Blank("slope", 2.0 - 10, {"That is the cost. Its slope is the error, θ − y.": 32.0}),
            Blank(
                "new θ",
                2 - 0.25 * (2 - 10),
                {"Subtract α times the slope, which is negative.": 0.0, "Multiply by α.": 10.0},
            ),
        ),
        (
            "The slope of ½(θ − y)² is the error: 2 − 10 = −8.",
            "θ becomes 2 − 0.25 × (−8) = 4. It has moved a quarter of the way to y.",
        ),
    ),
    Problem(
        "discounted_return_by_hand",
        "The four moves of an episode earn the rewards 2, 0, 0 and 16. What is its return, with "
        "the discount factor γ = 0.5?",
        (
            Blank(
                "G",
                _RETURN,
                {
                    "The first reward is not discounted, and the fourth gets γ³.": _RETURN / 2,
                    "The fourth reward is multiplied by γ³, because t starts at 0.": 3.0,
                    "A move that earns 0 still takes time. The 16 gets γ³.": 10.0,
                    "That is the plain total. Multiply each reward by its power of γ.": 18.0,
                },
            ),
        ),
        ("The four weights are 1, 0.5, 0.25 and 0.125.", "G = 2 + 0 + 0 + 0.125 × 16 = 4."),
    ),
    Problem(
        "action_value_in_a_corridor",
        "A corridor has the squares A, B, C and D, from left to right. Arriving at D earns 8, and "
        "ends the episode. Other moves earn 0, and γ = 0.5. What are Q(B, right) and Q(B, left)?",
        (
            Blank(
                "Q(B, right)",
                planning.discounted_return(np.array([0, 8]), 0.5),
                {"The first reward has no γ, so the second has only one.": 2.0},
            ),
            Blank(
                "Q(B, left)",
                planning.discounted_return(np.array([0, 0, 0, 8]), 0.5),
                {
                    "Only the first move goes left. After it, the agent walks to D.": 0.0,
                    "The walk B, A, B, C, D has four moves, so the 8 gets γ³.": 0.5,
                },
            ),
        ),
        (
            "Right: the walk B, C, D earns 0 and 8. Its return is 0.5 × 8 = 4.",
            "Left, and then as well as possible: B, A, B, C, D earns 0, 0, 0 and 8.",
            "Its return is 0.125 × 8 = 1.",
        ),
    ),
    Problem(
        "bellman_with_two_outcomes",
        "With probability 0.75, an action earns 0 and leads to a state whose action values are 2 "
        "and 8. Otherwise it earns −4, and the episode ends. With γ = 0.5, what is its Q?",
        (
            Blank(
                "Q",
                0.75 * (0 + 0.5 * 8) + 0.25 * -4,
                {
                    "Multiply the next state's value by γ.": 0.75 * 8 - 1,
                    "A state's value is its largest Q, not their mean.": 0.75 * 0.5 * 5 - 1,
                    "γ multiplies only the next state's value, not the reward.": 2.5,
                    "Multiply each outcome by its probability before you add.": 0.0,
                    "Add the second outcome, which has probability 0.25.": 3.0,
                },
            ),
        ),
        (
            "The first outcome is worth 0 + 0.5 × 8 = 4, since 8 is the larger action value.",
            "The second is worth −4, and nothing follows it.",
            "Q = 0.75 × 4 + 0.25 × (−4) = 2.",
        ),
    ),
    Problem(
        "temporal_difference_by_hand",
        "An agent has Q(s, a) = 3. It takes action a, earns 1, and reaches a state whose action "
        "values are 8 and 2. Do one Q-learning update, with γ = 0.5 and α = 0.25.",
        (
            Blank(
                "target y",
                _TD_TARGET,
                {"Add the reward.": 4.0, "Multiply the 8 by γ.": 9.0, "r gets no γ.": 4.5},
            ),
            Blank("TD error", _TD_TARGET - 3),
            Blank(
                "new Q(s, a)",
                3 + 0.25 * (_TD_TARGET - 3),
                {
                    "Add α times the TD error, not α times the target.": 4.25,
                    "That is the change. Add it to the old estimate.": 0.5,
                },
            ),
        ),
        (
            "The target is y = 1 + 0.5 × 8 = 5.",
            "The TD error is y − Q(s, a) = 5 − 3 = 2.",
            "The estimate becomes 3 + 0.25 × 2 = 3.5.",
        ),
    ),
    Problem(
        "epsilon_greedy_by_hand",
        "An ε-greedy agent has three actions, and ε = 0.3. With what probability does it take the "
        "action with the largest Q?",
        (
            Blank(
                "probability",
                1 - 0.3 + 0.3 / 3,
                {
                    "A random choice can also pick the best action.": 0.7,
                    "Add the probability that the agent is greedy.": 0.1,
                    "There are three actions here, not four.": 0.775,
                },
            ),
        ),
        (
            "It is greedy with probability 1 − 0.3 = 0.7.",
            "It explores and picks the best action by chance with probability 0.3 / 3 = 0.1.",
            "Together that is 0.8.",
        ),
    ),
    Problem(
        "q_network_targets_by_hand",
        "Two moves each earned 1, and γ = 0.8. After the first, the network's outputs for the next "
        "state are 6 and 10. After the second they are 20 and 8, but that state is terminal. What "
        "are the two targets y?",
        (
            Blank(
                "first y",
                float(_TARGETS[0, 0]),
                {"Use the larger output.": 5.8, "Add the reward.": 8.0, "Multiply by γ.": 11.0},
            ),
            Blank(
                "second y",
                float(_TARGETS[1, 1]),
                {
                    "Nothing follows a terminal state, whatever the network says.": 17.0,
                    "The last move still earns its reward.": 0.0,
                },
            ),
        ),
        (
            "The first is 1 + 0.8 × 10 = 9.",
            "The second move reached a terminal state, so its target is only the reward, 1.",
        ),
    ),
    Problem(
        "soft_update_by_hand",
        "A weight is 4 in the target network, and stays at 12 in the network that is learning. "
        "What is the target network's weight after one soft update with τ = 0.25? After a second?",
        (
            Blank("after one", 0.75 * 4 + 0.25 * 12, {"τ is the share of the new weight.": 10.0}),
            Blank(
                "after two",
                0.75 * 6 + 0.25 * 12,
                {"The distance has shrunk, so the second step is shorter.": 8.0},
            ),
        ),
        ("First, 0.75 × 4 + 0.25 × 12 = 6.", "Then, 0.75 × 6 + 0.25 × 12 = 7.5."),
    ),
    Problem(
        "return_of_an_endless_bonus",
        "An agent can earn 3 on every move forever, or take a single reward of 10 now. What is the "
        "return of the first choice with γ = 0.5? With γ = 0.9?",
        (
            Blank("γ = 0.5", 3 / (1 - 0.5), {"The first 3 is not discounted.": 3.0}),
            Blank("γ = 0.9", 3 / (1 - 0.9), {"Divide by 1 − γ, not by γ.": 3 / 0.9}),
        ),
        (
            "A reward of r on every move has the return r / (1 − γ).",
            "With γ = 0.5 that is 3 / 0.5 = 6, so the agent takes the 10.",
            "With γ = 0.9 it is 3 / 0.1 = 30, so the agent never takes the 10.",
        ),
    ),
)
