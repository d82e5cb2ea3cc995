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


def flats(m=150, seed=0):
    """A small table with a column of each kind, and gaps."""
    rng = np.random.default_rng(seed)
    area, city = rng.uniform(20, 200, m).round(1), rng.choice(["Köln", "Lyon", "Málaga"], m)
    listed = pd.Timestamp("2023-01-01") + pd.to_timedelta(rng.integers(700, size=m), "D")
    rate = rng.integers(1, 99, m).astype(float)
    price = 900 * area + 20_000 * (city == "Lyon") + 300 * rate + rng.normal(0, 20_000, m) + 60_000
    rate[::13] = np.nan
    return pd.DataFrame(
        {"area": area, "city": city, "listed": listed, "rate": rate, "price": price.round()}
    )
