"""Tables whose right diagnosis is known, because it was built in."""

import numpy as np
import pandas as pd

TASKS = ("regression", "binary", "multiclass")


def table_from(X, amount, task):
    """Classes are the amount cut into two or three equal groups."""
    table = pd.DataFrame(X).add_prefix("x")
    groups = {"binary": ["no", "yes"], "multiclass": ["low", "middle", "high"]}.get(task)
    return table.assign(y=pd.qcut(amount, len(groups), groups).astype(str) if groups else amount)


def good_fit(task, rng):
    X = rng.normal(size=(1200, 4))
    return table_from(X, X @ [3, -2, 1, 0] + rng.normal(size=1200), task)


def high_bias(task, rng):
    X = rng.uniform(-1, 1, (1500, 2))
    return table_from(X, np.sin(14 * X[:, 0]) + 0.3 * X[:, 1] + rng.normal(0, 0.1, 1500), task)


def high_variance(task, rng):
    X = rng.normal(size=(220, 80))
    return table_from(X, X @ rng.normal(size=80) + rng.normal(0, 3, 220), task)


def no_signal(task, rng):
    return table_from(rng.normal(size=(400, 6)), rng.normal(size=400), task)
