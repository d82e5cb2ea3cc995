from itertools import accumulate

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import gmean

from tools.support.loop_answers import week17 as loops


def shares(counts):
    return (counts.T / counts.sum(1)).T


def by_column(counts, training_counts):
    idf = [np.log(len(column) / np.count_nonzero(column)) for column in training_counts.T]
    return shares(counts) * idf


def mixed(counts, lam):
    def step(p, row):
        return p + (row - row.sum() * p) / (row.sum() + lam)

    return list(accumulate(counts, step, initial=1 / counts.shape[1]))[1:]


def in_place(counts, lam):
    P, totals = counts.astype(float), counts.sum(1) + lam
    for n in range(len(P)):
        P[n] = (P[n] + lam * (P[n - 1] if n else 1 / P.shape[1])) / totals[n]
    return P


def writer(power=lambda T: 1 / T, context=lambda old, new: new, finish=lambda old, new: new):
    def generate(model, alphabet, text, length, temperature, rng):
        new = text
        for _ in range(length):
            totals = np.cumsum(model(context(text, new)) ** power(temperature))
            new += alphabet[np.searchsorted(totals, rng.random() * totals[-1], side="right")]
        return finish(text, new)

    return generate


def at_once(Q, K, V, allowed=np.tri, scale=np.sqrt):
    scores = np.where(allowed(len(Q)), Q @ K.T / scale(K.shape[1]), -np.inf)
    return softmax(scores, axis=1) @ V


def overflowing(q, K, V):
    powers = np.exp(K @ q / len(q) ** 0.5)
    return powers @ V / powers.sum()


RIGHT = {
    "tf_idf": [by_column, lambda C, T: -shares(C) * np.log((T != 0).mean(0))],
    "cosine_similarities": [
        loops.cosine_similarities,
        lambda E, v: 1 - cdist(E, [v], "cosine")[:, 0],
    ],
    "ngram_probabilities": [in_place, mixed, loops.ngram_probabilities],
    "perplexity": [loops.perplexity, lambda p: 1 / gmean(p)],
    "generate_text": [loops.generate_text, writer()],
    "attend": [loops.attend, lambda q, K, V: V.T @ softmax(K @ q / len(q) ** 0.5)],
    "masked_attention": [loops.masked_attention, at_once],
}
WRONG = {
    "tf_idf": [
        ("from `training_counts`", lambda C, T: by_column(C, C)),
        ("words in its passage", lambda C, T: -C * np.log((T > 0).mean(0))),
        ("not how often", lambda C, T: -shares(C) * np.log(T.mean(0))),
    ],
    "cosine_similarities": [
        ("both lengths", lambda E, v: E.dot(v)),
        ("both lengths", lambda E, v: E.dot(v) / np.sqrt(np.sum(E**2) * np.sum(v**2))),
    ],
    "ngram_probabilities": [
        ("row before it", lambda C, lam: shares(C + lam / C.shape[1])),
        ("every row", lambda C, lam: mixed(C, lam)[-1]),
    ],
    "perplexity": [
        ("cross-entropy", lambda p: -np.log2(gmean(p))),
        ("`np.log2`", lambda p: 2 ** -np.log(gmean(p))),
    ],
    "generate_text": [
        ("begins with", writer(finish=lambda old, new: new[len(old) :])),
        ("one string", writer(finish=lambda old, new: list(new))),
        ("exactly 5", writer(finish=lambda old, new: new[:-1])),
        ("again in each step", writer(context=lambda old, new: old)),
        ("1 / temperature", writer(power=lambda T: 1)),
        ("1 / temperature", writer(power=lambda T: T)),
        ("draw at random", writer(power=lambda T: 200)),
    ],
    "attend": [
        ("√d", lambda q, K, V: softmax(K @ q) @ V),
        ("Apply softmax", lambda q, K, V: V.T @ K @ q / len(q) ** 0.5),
        ("overflow", overflowing),
    ],
    "masked_attention": [
        ("√d", lambda Q, K, V: at_once(Q, K, V, scale=lambda d: 1)),
        ("later ones", lambda Q, K, V: at_once(Q, K, V, lambda n: True)),
        ("later ones", lambda Q, K, V: at_once(Q, K, V, lambda n: np.tri(n).T)),
    ],
}
