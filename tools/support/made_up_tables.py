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


def measured(m, rng, n=3):
    """An ordinary table: y is a weighted sum with noise, and R² is about 0.9."""
    X = rng.normal(size=(m, n)).round(3)
    return table_from(X, (2 * X[:, 0] - 2 * X[:, 1] + rng.normal(0, 0.9, m)).round(3), "regression")


def checkups(rng, name="patient", people=60):
    """Each person has a build of their own and a label by coin toss, and comes in several times."""
    who = rng.permutation(np.repeat(np.arange(people), rng.integers(3, 8, people)))
    X = rng.normal(size=(people, 5))[who] + rng.normal(0, 0.1, (len(who), 5))
    table = table_from(X.round(3), rng.normal(size=people)[who], "binary")
    return table.assign(**{name: [f"K{k:03}" for k in who]})


def voice_study(rng, name="subject#", people=30):
    """Many noisy recordings of a few people. Only their age and height tell them apart."""
    who = np.repeat(np.arange(people), rng.integers(22, 30, people))
    age, height, level = (
        rng.integers(40, 85, people),
        rng.normal(170, 9, people),
        rng.normal(20, 8, people),
    )
    table = table_from(
        rng.normal(size=(len(who), 4)), level[who] + rng.normal(size=len(who)), "regression"
    )
    return table.assign(age=age[who], height=height[who].round(1), **{name: who + 1})


def prices(rng, m=400):
    """A level that wanders from day to day, in rows that are out of order."""
    table = table_from(rng.normal(size=(m, 2)), 50 + rng.normal(size=m).cumsum(), "regression")
    return table.assign(day=pd.bdate_range("2019-03-01", periods=m)).sample(
        frac=1, random_state=rng
    )


def districts(rng, name="neighborhood", count=30):
    """An ordinary category that matters a lot, and that the next rows will bring again."""
    table, place = measured(500, rng), rng.integers(count, size=500)
    table["y"] += rng.normal(0, 3, count)[place]
    table["x2"] += rng.normal(size=count)[place]
    return table.assign(**{name: [f"Place {k}" for k in place]})


def passengers(rng, m=600):
    """Different people, of whom those with no age on record often look alike."""
    cabin, sex = rng.integers(1, 4, m), rng.choice(["f", "m"], m)
    age = np.where(rng.random(m) < 0.25, np.nan, rng.integers(1, 70, m))
    fare = 90 / cabin**2 + rng.integers(5, size=m) * np.where(
        np.isnan(age), 1, rng.integers(1, 9, m)
    )
    lived = rng.random(m) < 0.15 + 0.55 * (sex == "f") + 0.1 * (3 - cabin)
    return pd.DataFrame({"cabin": cabin, "sex": sex, "age": age, "fare": fare, "y": lived})


def reviews(rng, m=240):
    """Only the words say whether the writer was pleased."""
    pleased = rng.random(m) < 0.5
    filler = [
        "the",
        "lamp",
        "came",
        "on",
        "time",
        "and",
        "it",
        "was",
        "in",
        "a",
        "box",
        "with",
        "cable",
    ]
    moods = (["awful", "broken", "flimsy"], ["lovely", "sturdy", "bright"])
    texts = [" ".join([*rng.choice(filler, 6), rng.choice(moods[int(p)])]) for p in pleased]
    return pd.DataFrame({"review": texts, "paid": rng.normal(30, 5, m), "y": pleased})
