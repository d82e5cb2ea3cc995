import numpy as np


def from_the_end(rewards, gamma):
    total = 0
    for r in rewards[::-1]:
        total = r + gamma * total
    return total


def sweep(Q, R, P, gamma, future=max):
    new = np.zeros(Q.shape)
    for s, a, s_next in np.ndindex(P.shape):
        new[s, a] += gamma * P[s, a, s_next] * future(Q[s_next])
    return new + R


def sweep_in_a_copy(Q, R, P, gamma):
    Q = Q * 1.0
    for s in range(len(Q)):
        for a in range(Q.shape[1]):
            Q[s, a] = R[s, a] + gamma * sum(P[s, a] * Q.max(1))
    return Q


def mouse_by_mouse(Q, epsilon, rng):
    return [
        rng.integers(len(row)) if rng.random() < chance else np.argmax(row)
        for row, chance in zip(Q, epsilon, strict=True)
    ]


def noise_for_explorers(Q, epsilon, rng):
    greedy = rng.uniform(size=(len(Q), 1)) >= epsilon[:, None]
    return np.where(greedy, Q, rng.random(Q.shape)).argmax(1)


def choice(toss=None, pick=None, best=np.argmax):
    def choose(Q, epsilon, rng):
        u = rng.random(len(Q))
        explores = toss(u, epsilon) if toss else u < epsilon
        anything = pick(Q, u, rng) if pick else rng.choice(Q.shape[1], len(Q))
        return np.where(explores, anything, best(Q, axis=1))

    return choose


def any_but_the_best(Q, u, rng):
    return (Q.argmax(1) + rng.integers(1, Q.shape[1], len(Q))) % Q.shape[1]


def step_by_step(q, r, Q_next, alpha, gamma):
    return [q[i] + alpha[i] * (r[i] + gamma * max(Q_next[i]) - q[i]) for i in range(len(q))]


def row_by_row(Q, a, r, Q_next, done, gamma):
    Y = np.array(Q, dtype=float)
    for i in range(len(Y)):
        Y[i, a[i]] = r[i] if done[i] else r[i] + gamma * max(Q_next[i])
    return Y


def put(Q, a, y):
    return np.where(np.eye(Q.shape[1])[a] == 1, y[:, None], Q)


def into_columns(Q, a, r, Q_next, done, gamma):
    Y = Q + 0.0
    Y[:, a] = r + gamma * Q_next.max(1) * ~done
    return Y


def into_q_itself(Q, a, r, Q_next, done, gamma):
    Q[range(len(Q)), a] = r + gamma * Q_next.max(1) * ~done
    return Q


def layer_by_layer(target, weights, tau):
    return [target[j] + tau * (weights[j] - target[j]) for j in range(len(target))]


def blend_in_place(target, weights, tau):
    for old, new in zip(target, weights, strict=True):
        old += tau * (new - old)
    return target


def blend_and_forget(target, weights, tau):
    for old, new in zip(target, weights, strict=True):
        old = old + tau * (new - old)
    return target


def with_lists(env, Q, episodes, epsilon, alpha, gamma, rng):
    table, scores = Q.tolist(), []
    for _ in range(episodes):
        s, total = env.reset()[0], 0
        while True:
            a = table[s].index(max(table[s]))
            if rng.uniform() >= 1 - epsilon:
                a = int(rng.random() * len(table[s]))
            s_next, r, terminated, truncated, _ = env.step(a)
            y = r if terminated else r + gamma * max(table[s_next])
            table[s][a] = (1 - alpha) * table[s][a] + alpha * y
            s, total = s_next, total + r
            if terminated or truncated:
                break
        scores.append(total)
    return table, scores


def loop(slip=""):
    """A beginner's Q-learning, with one slip or none."""

    def run_q_learning(env, start, episodes, epsilon, alpha, gamma, rng):
        Q, scores, total = start * 1.0, [], 0
        for _ in range(episodes):
            Q = start * 1.0 if slip == "forgets" else Q
            total = total if slip == "running total" else 0
            (s, _), done, toss = env.reset(), False, rng.random()
            while not done:
                toss = toss if slip == "one toss" else rng.random()
                explores = toss < epsilon and slip != "greedy"
                a = rng.choice(len(Q[s]) - (slip == "no last")) if explores else np.argmax(Q[s])
                s_next, r, terminated, truncated, _ = env.step(a)
                done, total = terminated or (truncated and slip != "no limit"), total + r
                if (done and slip == "breaks") or (explores and slip == "ignores random"):
                    s = s_next
                    continue
                row = Q[s] if slip == "leaves" else Q[s_next]
                best = np.argmax(row) if slip == "argmax" else row[a] if slip == "a" else max(row)
                best = 0 if done and slip == "done" else best
                y = r + (1 if slip == "gamma" else gamma) * best
                step = y if slip == "adds" else Q[s, a] - y if slip == "sign" else y - Q[s, a]
                Q[s, a] += step if slip == "alpha" else alpha * step
                s = s if slip == "stays" else s_next
            scores.append(total)
        return Q, np.array(scores)

    return run_q_learning


RIGHT = {
    "run_q_learning": [loop(), with_lists],
    "discounted_return": [from_the_end, lambda r, g: float(np.polyval(r[::-1], g))],
    "greedy_policy": [
        lambda Q: [list(row).index(max(row)) for row in Q],
        lambda Q: (-Q).argmin(-1),
    ],
    "bellman_update": [sweep, lambda Q, R, P, g: R + g * np.einsum("san,n->sa", P, Q.max(1))],
    "epsilon_greedy": [mouse_by_mouse, noise_for_explorers, choice()],
    "q_learning_step": [
        step_by_step,
        lambda q, r, N, alpha, g: (1 - alpha) * q + alpha * (r + g * N.max(1)),
    ],
    "q_targets": [
        row_by_row,
        lambda Q, a, r, N, done, g: put(Q, a, r + g * (1 - done) * N.max(1)),
    ],
    "soft_update": [
        layer_by_layer,
        lambda T, W, tau: [w - (1 - tau) * (w - t) for t, w in zip(T, W, strict=True)],
    ],
}
WRONG = {
    "run_q_learning": [
        ("s = s_next", loop("stays")),
        ("not of `Q[s]`", loop("leaves")),
        ("whatever a was", loop("a")),
        ("argmax", loop("argmax")),
        ("γ is missing", loop("gamma")),
        ("share α", loop("alpha")),
        ("TD error", loop("adds")),
        ("last move", loop("breaks")),
        ("still counts", loop("done")),
        ("Copy Q once", loop("forgets")),
        ("should become", loop("sign")),
        ("plain total", loop("running total")),
        ("No episode is running", loop("no limit")),
        ("0% of your actions", loop("greedy")),
        ("It should be about", loop("no last")),
        ("at every move", loop("one toss")),
        ("after random moves", loop("ignores random")),
    ],
    "discounted_return": [
        ("first reward too", lambda r, g: sum(g**t * x for t, x in enumerate(r, 1))),
        ("backward", lambda r, g: np.polyval(r, g)),
        ("its own power", lambda r, g: sum(g * x for x in r)),
        ("plain total", lambda r, g: sum(r)),
        ("not a mean", lambda r, g: np.mean(r * g ** np.arange(len(r)))),
    ],
    "greedy_policy": [
        ("best values", lambda Q: np.max(Q, 1)),
        ("axis=1", lambda Q: np.argmax(Q, 0)),
        ("smallest", lambda Q: np.argmin(Q, 1)),
        ("tie", lambda Q: np.argsort(Q, 1, kind="stable")[:, -1]),
        ("whole array", lambda Q: Q.argmax()),
    ],
    "bellman_update": [
        ("not discounted", lambda Q, R, P, g: R + P @ Q.max(1)),
        ("reward too", lambda Q, R, P, g: g * (R + P @ Q.max(1))),
        ("R is missing", lambda Q, R, P, g: g * P @ Q.max(1)),
        ("averaged", lambda *world: sweep(*world, future=np.mean)),
        ("axis=1", lambda Q, R, P, g: R + g * P @ np.max(Q, 0)),
        ("axis=1", lambda Q, R, P, g: R + g * np.max(Q)),
        ("axis=1", lambda Q, R, P, g: R + g * (P * np.max(Q)).sum(2)),
        ("argmax", lambda Q, R, P, g: R + g * P @ np.argmax(Q, 1)),
        ("leaves", lambda Q, R, P, g: R + g * Q.max(1)[:, None]),
        ("maximum comes first", lambda Q, R, P, g: R + g * np.max(P @ Q, axis=-1)),
        ("That is V", lambda *world: sweep(*world).max(1)),
        ("just changed", sweep_in_a_copy),
    ],
    "epsilon_greedy": [
        ("not its value", choice(best=np.max)),
        ("ε = 0 must get its best", choice(toss=lambda u, epsilon: u > epsilon)),
        ("ε = 0 must get its best", choice(toss=lambda u, epsilon: u < epsilon[0])),
        ("number of its own", choice(toss=lambda u, epsilon: u[0] < epsilon)),
        ("never explores", lambda Q, epsilon, rng: Q.argmax(1)),
        ("It should be about", choice(toss=lambda u, epsilon: u < epsilon**2)),
        ("size=m", choice(pick=lambda Q, u, rng: rng.integers(Q.shape[1]))),
        ("never tried", choice(pick=lambda Q, u, rng: rng.integers(Q.shape[1] - 1, size=len(Q)))),
        ("Q.shape[1]", choice(pick=lambda Q, u, rng: rng.integers(4, size=len(Q)))),
        ("the best included", choice(pick=any_but_the_best)),
        ("fresh draw", choice(pick=lambda Q, u, rng: (u * Q.shape[1]).astype(int))),
    ],
    "q_learning_step": [
        ("That is the target", lambda q, r, N, alpha, g: r + g * N.max(1)),
        ("grow forever", lambda q, r, N, alpha, g: q + alpha * r + alpha * g * N.max(1)),
        ("away", lambda q, r, N, alpha, g: q + alpha * (q - r - g * N.max(1))),
        ("changed places", lambda q, r, N, al, g: al * q + (1 - al) * (r + g * N.max(1))),
        ("only the change", lambda q, r, N, alpha, g: alpha * (r + g * N.max(1) - q)),
        ("γ is missing", lambda q, r, N, alpha, g: q + alpha * (r + N.max(1) - q)),
        ("axis=1", lambda q, r, N, alpha, g: q + alpha * (r + g * np.max(N) - q)),
        ("argmax", lambda q, r, N, alpha, g: q + alpha * (r + g * np.argmax(N, 1) - q)),
    ],
    "q_targets": [
        ("ignore `done`", lambda Q, a, r, N, done, g: put(Q, a, r + g * N.max(1))),
        ("reversed", lambda Q, a, r, N, done, g: put(Q, a, r + g * done * N.max(1))),
        ("still earns", lambda Q, a, r, N, done, g: put(Q, a, (r + g * N.max(1)) * ~done)),
        ("not tried", lambda Q, *rest: row_by_row(np.zeros(Q.shape), *rest)),
        ("alone", lambda Q, a, r, N, done, g: r + g * N.max(1) * ~done),
        ("whole columns", into_columns),
        ("maximum of Q", lambda Q, a, r, N, done, g: put(Q, a, r + g * ~done * Q.max(1))),
        ("axis=1", lambda Q, a, r, N, done, g: put(Q, a, r + g * ~done * N.max())),
        ("in place", into_q_itself),
    ],
    "soft_update": [
        ("changed places", lambda T, W, tau: layer_by_layer(T, W, 1 - tau)),
        ("shrink", lambda T, W, tau: [T[j] + tau * W[j] for j in range(len(T))]),
        ("plain copy", lambda T, W, tau: [Theta.copy() for Theta in W]),
        ("unchanged", blend_and_forget),
        ("in place", blend_in_place),
    ],
}
