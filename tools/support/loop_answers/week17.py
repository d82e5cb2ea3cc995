import math

import numpy as np


def tf_idf(counts, training_counts):
    result = np.zeros(counts.shape)
    totals = [sum(row) for row in counts]
    for j in range(counts.shape[1]):
        having = sum(1 for row in training_counts if row[j] > 0)
        for i in range(len(counts)):
            result[i, j] = counts[i, j] / totals[i] * math.log(len(training_counts) / having)
    return result


def cosine_similarities(E, v):
    return np.array([np.dot(row, v) / math.sqrt(np.dot(row, row) * np.dot(v, v)) for row in E])


def ngram_probabilities(counts, lam):
    result = np.zeros(counts.shape)
    for n, row in enumerate(counts):
        total = row.sum()
        for c in range(len(row)):
            shorter = result[n - 1, c] if n else 1 / len(row)
            result[n, c] = (row[c] + lam * shorter) / (total + lam)
    return result


def perplexity(p):
    bits = 0
    for one in p:
        bits -= math.log2(one)
    return 2 ** (bits / len(p))


def generate_text(model, alphabet, text, length, temperature, rng):
    for _ in range(length):
        powers = [p ** (1 / temperature) for p in model(text)]
        total = sum(powers)
        text = text + rng.choice(alphabet, p=[power / total for power in powers])
    return text


def attend(q, K, V):
    scores = [np.dot(q, key) / math.sqrt(len(q)) for key in K]
    powers = [math.exp(score - max(scores)) for score in scores]
    return sum(power / sum(powers) * value for power, value in zip(powers, V, strict=True))


def masked_attention(Q, K, V):
    result = np.zeros(V.shape)
    for i in range(len(Q)):
        result[i] = attend(Q[i], K[: i + 1], V[: i + 1])
    return result
