"""Time the course's algorithms against scikit-learn's, on the same data and at equal quality.

Each job runs on the rows that its lesson uses, and on ten times as many. The larger set is drawn
from the same rows with replacement. Noise of 5% of a standard deviation is then added to every
column that has more than ten different values, so that categories stay categories.

After one call each to warm up, the two sides take turns, and the table gives the medians of the
wall-clock times. Only fitting is timed, except for the Gaussians, where only scoring is.
scikit-learn runs its default solver, and where it has a quicker one, that gets rows of its own.
The exit status is 1 if the two sides differ in quality in any row.
"""

import math
import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from statistics import median
from time import perf_counter, sleep
from typing import Any, cast

import numpy as np
import pandas as pd
import sklearn
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.mixture import GaussianMixture
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_info

from coursekit import datasets
from coursekit.models import anomaly, kmeans, linear, logistic, metrics, network, pca, tree
from coursekit.models.features import add_ones, scale_features
from coursekit.models.types import Array


@dataclass(frozen=True)
class Race:
    """One job done twice. `judge` takes the two results and gives the `measure` of each."""

    shape: tuple[int, ...]
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    measure: str
    judge: Callable[[Any, Any], tuple[float, float]]
    tolerance: float = 1e-6
    """The relative difference up to which the two count as equal."""


def enlarged(times: int, X: Array, *targets: Array) -> tuple[Array, ...]:
    if times == 1:
        return np.ascontiguousarray(X), *targets
    rng = np.random.default_rng(0)
    rows = rng.integers(len(X), size=times * len(X))
    spread = [0.05 * x.std() if len(np.unique(x)) > 10 else 0 for x in X.T]
    return X[rows] + rng.normal(0, spread, (len(rows), X.shape[1])), *(y[rows] for y in targets)


def linear_regression(times: int, columns: list[str] | None = None) -> Race:
    houses = datasets.load("houses").sample(frac=0.7, random_state=0)
    price = houses.pop("price").to_numpy() / 1000
    table = pd.get_dummies(houses[columns or houses.columns]).to_numpy(float)
    X, y = enlarged(times, scale_features(table)[0], price)
    design = add_ones(X)
    cost = partial(linear.cost, X=design, y=y)
    return Race(
        X.shape,
        lambda: linear.normal_equation(design, y),
        lambda: LinearRegression().fit(X, y),
        "cost",
        lambda theta, model: (cost(theta), cost(np.append(model.intercept_, model.coef_))),
    )


def logistic_regression(X: Array, y: Array, lam: float, solver: str = "lbfgs") -> Race:
    design = add_ones(X)
    cost = partial(logistic.cost, X=design, y=y, lam=lam)
    return Race(
        X.shape,
        lambda: logistic.fit(design, y, lam),
        # With its default tol it stops at a higher cost, so it gets our stopping rule.
        lambda: LogisticRegression(C=1 / lam, solver=solver, tol=1e-7, max_iter=1000).fit(X, y),
        "cost",
        lambda theta, model: (cost(theta), cost(np.append(model.intercept_, model.coef_))),
    )


def diagnosis(times: int, solver: str = "lbfgs") -> Race:
    tumors = datasets.load("tumors").sample(frac=0.7, random_state=0)
    malignant = tumors.pop("malignant").to_numpy()
    X, y = enlarged(times, scale_features(tumors.to_numpy())[0], malignant)
    return logistic_regression(X, y, lam=1, solver=solver)


def training_digits() -> tuple[Array, Array]:
    digits = datasets.load("digits")
    return digits["pixels"][:4000] / 255, digits["labels"][:4000]


def one_digit(times: int) -> Race:
    pixels, labels = training_digits()
    X, y = enlarged(times, pixels, labels == 0)
    return logistic_regression(X, y, lam=3)


class LibraryShuffle:
    """In place of a random generator, deals the mini-batches that scikit-learn deals at seed 0."""

    def __init__(self, m: int) -> None:
        self.order, self.state = np.arange(m), np.random.RandomState(0)

    def permutation(self, m: int) -> Array:
        self.order = self.order[self.state.permutation(m)]
        return self.order


def network_training(times: int) -> Race:
    pixels, labels = training_digits()
    X, Y = enlarged(times, pixels, network.one_hot(labels, 10))
    start = network.initialize([784, 25, 10], 0.12, np.random.default_rng(0))
    epochs = 30 // times  # the lesson's 2,400 steps at either size

    descent = {"solver": "sgd", "learning_rate_init": 1, "momentum": 0, "batch_size": 50}
    untrained = MLPClassifier([25], "logistic", alpha=50 / len(X), random_state=0, **descent)
    untrained.partial_fit(X[:50], Y[:50], classes=range(10))  # so that it has weights to replace
    untrained.set_params(warm_start=True, max_iter=epochs, n_iter_no_change=epochs)
    untrained.coefs_ = [Theta[:, 1:].T.copy() for Theta in start]
    untrained.intercepts_ = [Theta[:, 0].copy() for Theta in start]

    def ours() -> list[Array]:
        rng = cast(np.random.Generator, LibraryShuffle(len(X)))
        *_, weights = network.train(start, X, Y, 1, 1, epochs, batch_size=50, rng=rng)
        return weights

    def cost(model: MLPClassifier) -> float:
        layers = zip(model.intercepts_, model.coefs_, strict=True)
        return network.cost([np.column_stack([bias, W.T]) for bias, W in layers], X, Y, lam=1)

    return Race(
        X.shape,
        ours,
        lambda: deepcopy(untrained).fit(X, Y),
        "cost",
        lambda weights, model: (network.cost(weights, X, Y, lam=1), cost(model)),
    )


def principal_components(times: int, solver: str = "auto") -> Race:
    (X,) = enlarged(times, datasets.load("clothes")["pixels"][:1500] / 255)

    def kept(U: Array) -> float:
        return (X @ U[:, :50]).var(axis=0).sum() / X.var(axis=0).sum()

    return Race(
        X.shape,
        lambda: pca.fit(X - X.mean(axis=0)),
        lambda: PCA(svd_solver=solver).fit(X),
        "variance kept by 50",
        lambda found, model: (kept(found[0]), kept(model.components_.T)),
    )


def gaussian_scoring(times: int, covariance: str) -> Race:
    normal = datasets.load("shuttle").query("anomaly == 0").drop(columns="anomaly")
    (X,) = enlarged(times, normal.to_numpy(float))
    fit, log_density = {
        "diag": (anomaly.fit_gaussian, anomaly.log_density),
        "full": (anomaly.fit_multivariate, anomaly.multivariate_log_density),
    }[covariance]
    bell, model = fit(X), GaussianMixture(1, covariance_type=covariance, reg_covar=0).fit(X)
    return Race(
        X.shape,
        lambda: log_density(X, *bell),
        lambda: model.score_samples(X),
        "mean log p",
        lambda ours, theirs: (ours.mean(), theirs.mean()),
    )


def plain_fit(X: Array, k: int, restarts: int, seed: int) -> tuple[Array, Array]:
    """What `kmeans.fit` finds, with the loop that the lesson shows."""
    X, rng = np.asfortranarray(X), np.random.default_rng(seed)
    starts = np.array([kmeans.random_start(X, k, rng) for _ in range(restarts)])
    centroids = kmeans.best_of_restarts(X, starts)
    return kmeans.assign(X, centroids), centroids


def clustering(X: Array, k: int, restarts: int, fit: Callable[..., Any]) -> Race:
    def theirs() -> KMeans:
        rng = np.random.default_rng(0)  # draws the rows on which `kmeans.fit` starts

        def start(X: Array, k: int, random_state: object) -> Array:
            return kmeans.random_start(X, k, rng)

        return KMeans(k, init=start, n_init=restarts, tol=0).fit(X)  # until nothing changes

    return Race(
        X.shape,
        lambda: fit(X, k, restarts, seed=0),
        theirs,
        "distortion",
        lambda found, model: (kmeans.distortion(X, *found), model.inertia_ / len(X)),
        tolerance=1e-3,  # a tie between two centroids can fall either way
    )


def shirt_sizes(times: int, fit: Callable[..., Any] = kmeans.fit) -> Race:
    people = scale_features(datasets.load("bodies")[["height", "weight"]].to_numpy())[0]
    return clustering(enlarged(times, people)[0], k=3, restarts=50, fit=fit)


def palette(times: int, fit: Callable[..., Any] = kmeans.fit) -> Race:
    pixels = datasets.load("photo").reshape(-1, 3).astype(float)
    some_pixels = np.random.default_rng(0).choice(pixels, 4000, replace=False)
    return clustering(enlarged(times, some_pixels)[0], k=16, restarts=3, fit=fit)


def classification_tree(times: int) -> Race:
    penguins = datasets.load("penguins").dropna().sample(frac=1, random_state=0)[:200]
    birds = penguins[["bill_depth_mm", "body_mass_g"]].to_numpy()
    X, y = enlarged(times, birds, (penguins["sex"] == "male").to_numpy(int))
    return Race(
        X.shape,
        lambda: tree.grow(X, y),
        lambda: DecisionTreeClassifier(criterion="entropy", random_state=0).fit(X, y),
        "training accuracy",
        lambda root, model: (metrics.accuracy(tree.predict(root, X) > 0.5, y), model.score(X, y)),
    )


def regression_tree(times: int) -> Race:
    diamonds = datasets.load("diamonds").drop_duplicates().query("x > 0 and y > 0 and z > 0")
    stones = diamonds.sample(15_000, random_state=0)[:9000]
    for column, grades in {
        "cut": ["Fair", "Good", "Very Good", "Premium", "Ideal"],
        "color": ["J", "I", "H", "G", "F", "E", "D"],
        "clarity": ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"],
    }.items():
        stones[column] = stones[column].map(grades.index)
    price = stones.pop("price").to_numpy(float)
    X, y = enlarged(times, stones.to_numpy(float), price)
    error = partial(metrics.mean_absolute_error, y=y)
    return Race(
        X.shape,
        lambda: tree.grow(X, y, criterion="variance", min_examples=10),
        lambda: DecisionTreeRegressor(min_samples_split=10, random_state=0).fit(X, y),
        "mean training miss",
        lambda root, model: (error(tree.predict(root, X)), error(model.predict(X))),
        tolerance=1e-3,  # a tie between two questions can fall either way
    )


SIX = ["area", "basement_area", "year_built", "bedrooms", "bathrooms", "garage_cars"]
JOBS: list[tuple[str, float, Callable[[int], Race]]] = [
    ("Linear regression, six features", 1.5, partial(linear_regression, columns=SIX)),
    ("Linear regression, all columns", 1.5, linear_regression),
    ("Logistic regression, tumors", 1.5, diagnosis),
    ("The same, against `newton-cholesky`", 1.5, partial(diagnosis, solver="newton-cholesky")),
    ("Logistic regression, one digit", 1.5, one_digit),
    ("Network training", 1.5, network_training),
    ("PCA", 1.5, principal_components),
    (
        "The same, against `covariance_eigh`",
        1.5,
        partial(principal_components, solver="covariance_eigh"),
    ),
    ("Gaussian scoring, independent", 1.5, partial(gaussian_scoring, covariance="diag")),
    ("Gaussian scoring, multivariate", 1.5, partial(gaussian_scoring, covariance="full")),
    ("K-means, K = 3, 50 starts", 3, shirt_sizes),
    ("The same, with the lesson's plain loop", 3, partial(shirt_sizes, fit=plain_fit)),
    ("K-means, K = 16, 3 starts", 3, palette),
    ("The same, with the lesson's plain loop", 3, partial(palette, fit=plain_fit)),
    ("Classification tree", 10, classification_tree),
    ("Regression tree", 10, regression_tree),
]


def turn(job: Callable[[], Any]) -> Iterator[float]:
    """The seconds taken by each call, for one call or as many as fill a twentieth of a second."""
    sleep(0.1)  # the other side's threads keep spinning for a while after their work
    end = perf_counter() + 0.05
    while (started := perf_counter()) < end:
        job()
        yield perf_counter() - started


def median_seconds(race: Race) -> tuple[float, float]:
    """Ours and theirs, over all the calls in three turns each."""
    ours: list[float] = []
    theirs: list[float] = []
    for _ in range(3):
        ours += turn(race.ours)
        theirs += turn(race.theirs)
    return median(ours), median(theirs)


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # the network's epochs are fixed
    threads = max((pool["num_threads"] for pool in threadpool_info()), default=1)
    print(f"NumPy {np.__version__}, scikit-learn {sklearn.__version__}, threads: {threads}\n")
    print("| Job | m × n | Ours, ms | scikit-learn, ms | Ratio | Target | Quality: ours, theirs |")
    print("|---|--:|--:|--:|--:|--:|---|")
    all_equal = True
    for name, target, prepare in JOBS:
        for times in (1, 10):
            race = prepare(times)
            our_quality, their_quality = race.judge(race.ours(), race.theirs())  # the warm-up too
            equal = math.isclose(our_quality, their_quality, rel_tol=race.tolerance)
            all_equal &= equal
            ours, theirs = median_seconds(race)
            cells = [
                name,
                " × ".join(f"{size:,}" for size in race.shape),
                f"{1000 * ours:,.1f}",
                f"{1000 * theirs:,.1f}",
                f"{ours / theirs:.2f}",
                f"{target}" + ("" if ours / theirs <= target else " **missed**"),
                f"{race.measure} {our_quality:.5g}, {their_quality:.5g}"
                + ("" if equal else " **not equal**"),
            ]
            print(f"| {' | '.join(cells)} |", flush=True)
    if not all_equal:
        raise SystemExit("The ratios marked 'not equal' compare results of different quality.")


if __name__ == "__main__":
    main()
