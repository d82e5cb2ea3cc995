import math

import numpy as np


def through(tower, x):
    hidden = [max(0, row[0] + row[1:] @ x) for row in tower[0]]
    return np.array([row[0] + row[1:] @ hidden for row in tower[1]])


def two_tower_predict(user_tower, film_tower, X_user, X_film):
    ratings = np.zeros(len(X_user))
    for i in range(len(ratings)):
        ratings[i] = through(user_tower, X_user[i]) @ through(film_tower, X_film[i])
    return ratings


def nearest_items(V, item, count):
    others = [(math.dist(V[i], V[item]), i) for i in range(len(V)) if i != item]
    return np.array([i for _, i in sorted(others)[:count]])


def retrieve_and_rank(v_user, V, lists, seen, count):
    candidates = []
    for films in lists:
        for film in films:
            if film not in seen and film not in candidates:
                candidates.append(film)
    return np.array(sorted(candidates, key=lambda film: -V[film] @ v_user)[:count], dtype=int)


def rates_by_group(predictions, y, groups):
    selected, counts = np.zeros((max(groups) + 1, 3)), np.zeros((max(groups) + 1, 3))
    for i in range(len(y)):
        for column in (0, 1 if y[i] == 1 else 2):
            selected[groups[i], column] += predictions[i]
            counts[groups[i], column] += 1
    return selected / np.maximum(counts, 1)


def thresholds_for_tpr(h, y, groups, target):
    thresholds = []
    for group in range(max(groups) + 1):
        scores = [h[i] for i in range(len(h)) if groups[i] == group and y[i] == 1]
        for found, score in enumerate(sorted(scores, reverse=True), start=1):
            if found / len(scores) >= target:
                thresholds.append(score)
                break
    return np.array(thresholds)
