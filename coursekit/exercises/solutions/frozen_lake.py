import gymnasium
import numpy as np

from coursekit.models import planning

rules = gymnasium.make("FrozenLake-v1").unwrapped.P
R_lake, P_lake = np.zeros((16, 4)), np.zeros((16, 4, 16))
for square, action in np.ndindex(16, 4):
    for probability, landing, reward, _ in rules[square][action]:
        P_lake[square, action, landing] += probability  # two outcomes can land on one square
        R_lake[square, action] += probability * reward

Q_lake = planning.value_iteration(R_lake, P_lake, gamma=0.99)[-1]
lake_policy = planning.greedy_policy(Q_lake)
