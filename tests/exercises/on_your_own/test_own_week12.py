"""Week 12's task passes a well-trained network, and says what is wrong with the others."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from coursekit.exercises.tasks import week12
from coursekit.models import adam, features, network, softmax
from coursekit.models.activations import RELU
from tools.support.own_tasks import objection, praise, solved

stones, cut, new_stones = week12.load()
X, mu, sigma = features.scale_features(stones.to_numpy())
X_new = (new_stones.to_numpy() - mu) / sigma


def chances(hidden, epochs, X=X, X_new=X_new):
    start = network.initialize_scaled([6, *hidden, 5], np.random.default_rng(0))
    weights = adam.fit(softmax.gradient, start, X, network.one_hot(cut[: len(X)], 5), 0.01, epochs)
    return softmax.softmax(network.forward_pass(weights, X_new, RELU)[-1])


@pytest.fixture(scope="module")
def good():
    return solved("diamond_cut")["cut_chances"]


def test_the_solution_passes_in_any_form_with_scikit_learns_score(good):
    loss = log_loss(week12._stones()[1][len(cut) :], good)
    for form in (good, good.tolist(), pd.DataFrame(good, columns=week12.CUTS)):
        assert f"is {loss:.3f}" in praise("diamond_cut", form)


def test_the_librarys_network_passes_with_two_layers_and_a_falling_rate():
    library = MLPClassifier([32, 32], batch_size=100, random_state=0, warm_start=True)
    for rate, epochs in ((0.01, 30), (0.002, 5)):
        with pytest.warns(ConvergenceWarning):
            library.set_params(learning_rate_init=rate, max_iter=epochs).fit(X, cut)
    praise("diamond_cut", library.predict_proba(X_new))


@pytest.mark.slow
@pytest.mark.parametrize("model", [HistGradientBoostingClassifier, MLPClassifier])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_librarys_defaults_fail(model):
    P = model(random_state=0).fit(stones, cut).predict_proba(new_stones)
    objection("diamond_cut", P)


def test_no_new_stone_has_a_graded_twin():
    assert stones.merge(new_stones).empty


SLIPS = {
    "how sure you are": lambda P: P.argmax(axis=1),
    "shape (5, 2000)": lambda P: P.T,
    "logits, pass them": lambda P: np.log(P),
    "add up to between": lambda P: P / P.sum(axis=0),
    "exactly 0": lambda P: network.one_hot(P.argmax(axis=1), 5),
    "NaN": lambda P: P * np.nan,
    "applied twice": softmax.softmax,
    "too sure": lambda P: softmax.softmax(4 * np.log(P)),
    "rows and the cuts in order": lambda P: P[::-1],
    "not helping": lambda P: np.full(P.shape, 0.2),
    "straight boundaries": lambda _: chances([], 5),
    "Scale the columns": lambda _: chances([32, 32], 5, stones.to_numpy(), new_stones.to_numpy()),
    "more epochs": lambda _: chances([32], 8),
    "overfitting": lambda _: chances([64, 64], 150, X[:500]),
}


@pytest.mark.parametrize("said", SLIPS)
def test_a_slip_is_named(good, said):
    assert said in objection("diamond_cut", SLIPS[said](good))
