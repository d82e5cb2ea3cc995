def learn_policy(leads_to, rewards, is_end, gamma, rng):
    """The best action in each state. Action a in state s pays rewards[s, a], and leads_to[s, a]."""
    Q = np.zeros(rewards.shape)
    for _ in range(1500):
        s = rng.choice(np.flatnonzero(~is_end))
        while not is_end[s]:
            a = rng.integers(Q.shape[1]) if rng.random() < 0.5 else np.argmax(Q[s])
            target = rewards[s, a] + gamma * Q[leads_to[s, a]].max()  # the next state
            Q[s, a] += 0.5 * (target - Q[s, a])
            s = leads_to[s, a]
    return np.argmax(Q, axis=1)
