import math
import re

import numpy as np
from sklearn.svm import SVC


def hinges(t, X, y):
    return np.clip(np.where(y == 1, 1 - X @ t, 1 + X @ t), 0, None)


def cost_by_loop(t, X, y, C):
    losses = [max(0, 1 - z if label else 1 + z) for z, label in zip(X @ t, y, strict=True)]
    return float(C * sum(losses) + sum(w * w for w in t[1:]) / 2)


def kernel_by_loop(a, b, sigma):
    if a.ndim == 2:
        return [kernel_by_loop(row, b, sigma) for row in a]
    return math.exp(-0.5 * (math.dist(a, b) / sigma) ** 2)


def distance(a, b):
    return np.linalg.norm(a - b, axis=-1)


def accuracies(X, y, X_val, y_val, Cs, sigmas):
    return {
        (C, s): SVC(C=C, gamma=0.5 / s**2).fit(X, y).score(X_val, y_val) for C in Cs for s in sigmas
    }


def first_best(*case):
    scores = accuracies(*case)
    return max(scores, key=scores.get)


def last_best(*case):
    scores = accuracies(*case)
    return list(sorted(scores, key=scores.get)[-1])


def worst(*case):
    scores = accuracies(*case)
    return min(scores, key=scores.get)


def by_sorting(pick, *case):
    return pick((1 - score, *pair) for pair, score in accuracies(*case).items())[1:]


def by_appending(text):
    words = []
    for piece in text.split():
        found = list(by_scanning(piece))
        words.append(found[0] if {"LINK", "ADDRESS"} & set(found) else found)
    return words


def by_extending(text):
    words = []
    for piece in text.split():
        found = by_scanning(piece)
        words += found[0] if {"LINK", "ADDRESS"} & set(found) else found
    return words


def by_substitution(text, pad=" ", digits=r"\d+", word=r"[^\W\d_]{2,}"):
    text = re.sub(r"\S*(://|www\.)\S*", "LINK", text)
    text = re.sub(r"\S*(@\S*\.|\.\S*@)\S*", "ADDRESS", text)
    text = re.sub("[$€£]+", f"{pad}MONEY{pad}", text)
    return re.findall(word, re.sub(digits, f"{pad}NUMBER{pad}", text))


def by_scanning(text):
    words = []
    for piece in text.lower().split():
        if re.search(r"://|www\.", piece):
            words.append("LINK")
        elif {"@", "."} <= set(piece):
            words.append("ADDRESS")
        else:
            for money, number, word in re.findall(r"([$€£]+)|(\d+)|([^\W\d_]{2,})", piece):
                words.append("MONEY" if money else "NUMBER" if number else word)
    return tuple(words)


def features_by_index(words, vocabulary):
    x = np.zeros(len(vocabulary))
    for word in words:
        if word in vocabulary:
            x[vocabulary.index(word)] = 1
    return x


RIGHT = {
    "svm_cost": [cost_by_loop, lambda t, X, y, C: C * hinges(t, X, y).sum() + t[1:] @ t[1:] / 2],
    "gaussian_kernel": [kernel_by_loop, lambda a, b, s: np.exp(-((distance(a, b) / s) ** 2) / 2)],
    "choose_c_and_sigma": [first_best, last_best, lambda *case: by_sorting(min, *case)],
    "normalize_email": [by_scanning, lambda text: by_substitution(text.lower())],
    "email_features": [
        features_by_index,
        lambda words, vocabulary: [int(word in words) for word in vocabulary],
        lambda words, vocabulary: np.isin(vocabulary, words),
    ],
}

WRONG = {
    "svm_cost": [
        ("not averaged", lambda t, X, y, C: C * hinges(t, X, y).mean() + t[1:] @ t[1:] / 2),
        ("θ₀ is penalized", lambda t, X, y, C: C * hinges(t, X, y).sum() + t @ t / 2),
        ("½ is missing", lambda t, X, y, C: C * hinges(t, X, y).sum() + t[1:] @ t[1:]),
        ("only the losses", lambda t, X, y, C: hinges(t, X, y).sum() + C * t[1:] @ t[1:] / 2),
        ("swapped", lambda t, X, y, C: cost_by_loop(-t, X, y, C)),
        (
            "labels of −1 and 1",
            lambda t, X, y, C: C * np.clip(1 - y * (X @ t), 0, None).sum() + t[1:] @ t[1:] / 2,
        ),
    ],
    "gaussian_kernel": [
        ("minus sign", lambda a, b, s: np.exp(np.sum((a - b) ** 2, axis=-1) / 2 / s**2)),
        ("must be squared", lambda a, b, s: np.exp(-distance(a, b) / (2 * s * s))),
        ("each difference first", lambda a, b, s: np.exp(-(((a - b).sum(-1) / s) ** 2) / 2)),
        ("2 is missing", lambda a, b, s: np.exp(-((distance(a, b) / s) ** 2))),
        ("square σ", lambda a, b, s: np.exp(-(distance(a, b) ** 2) / (2 * s))),
        ("parentheses", lambda a, b, s: np.exp(-(distance(a, b) ** 2) / 2 * s**2)),
        ("all the rows", lambda a, b, s: np.exp(-(np.linalg.norm(a - b) ** 2) / (2 * s * s))),
    ],
    "choose_c_and_sigma": [
        ("training set", lambda X, y, X_val, y_val, Cs, ss: first_best(X, y, X, y, Cs, ss)),
        ("training set", lambda X, y, X_val, y_val, Cs, ss: by_sorting(min, X, y, X, y, Cs, ss)),
        ("training set", lambda X, y, X_val, y_val, Cs, ss: last_best(X, y, X, y, Cs, ss)),
        ("worst pair", worst),
        ("worst pair", lambda *case: by_sorting(max, *case)),
        ("swapped", lambda *case: first_best(*case)[::-1]),
        ("last pair", lambda *case: list(accuracies(*case))[-1]),
        ("value from `Cs`", lambda *case: (0, 1)),
    ],
    "normalize_email": [
        ("lower case first", by_substitution),
        ("always true", lambda text: ["LINK"] * len(text.split())),
        ("only for the dot", lambda text: by_scanning(text.replace(".", ".@"))),
        ("one by one", by_extending),
        ("stick", lambda text: by_substitution(re.sub("[$€£]+", " $ ", text.lower()), pad="")),
        ("as one item", by_appending),
        ("lost their capitals", lambda text: [w.lower() for w in by_scanning(text)]),
        ("stick", lambda text: by_substitution(text.lower(), pad="")),
        ("run of digits", lambda text: by_substitution(text.lower(), digits="[0-9]")),
        ("letters such as é", lambda text: by_substitution(text.lower(), word="[A-Za-z]{2,}")),
    ],
    "email_features": [
        ("counted", lambda words, vocabulary: [words.count(word) for word in vocabulary]),
        ("each word of the message", lambda words, vocabulary: np.isin(words, vocabulary)),
        ("whole words", lambda words, vocabulary: [word in str(words) for word in vocabulary]),
    ],
}
