import numpy as np
import pytest
from numpy.testing import assert_allclose

from coursekit.models.adam import Adam, adam_step, train_in_batches


def test_two_steps_match_a_case_worked_by_hand():
    theta, mean, square = adam_step(np.ones(2), np.array([4, 0.02]), 0, 0, t=1, alpha=0.1)
    assert_allclose(mean, [0.4, 0.002])
    assert_allclose(square, [0.016, 4e-7])
    assert_allclose(theta, [0.9, 0.9], atol=1e-7)

    theta, mean, square = adam_step(theta, np.array([-4, 0.02]), mean, square, t=2, alpha=0.1)
    assert_allclose(mean, [-0.04, 0.0038])
    assert_allclose(square, [0.031984, 7.996e-7])
    assert_allclose(theta, [0.9 + 0.1 * (0.04 / 0.19) / 4, 0.8], atol=2e-7)


def test_a_run_matches_scikit_learns_optimizer():
    from sklearn.neural_network._stochastic_optimizers import AdamOptimizer

    rng = np.random.default_rng(0)
    ours = [rng.normal(size=(3, 4)), rng.normal(size=(2, 4))]
    theirs = [Theta.copy() for Theta in ours]
    adam, library = Adam(ours, 0.01), AdamOptimizer(theirs, 0.01)
    for _ in range(50):
        slopes = [rng.normal(1, 3, Theta.shape) for Theta in ours]
        ours = adam.step(ours, slopes)
        library.update_params(theirs, slopes)
    for Theta, expected in zip(ours, theirs, strict=True):
        assert_allclose(Theta, expected, atol=1e-6)  # it adds the 1e-8 before the correction


@pytest.mark.parametrize("seed", range(5))
def test_the_steps_do_not_depend_on_the_scale_of_each_weights_slopes(seed):
    rng = np.random.default_rng(seed)
    scale = 10 ** rng.uniform(0, 6, (2, 3))
    plain = scaled = [np.zeros((2, 3))]
    first, second = Adam(plain, 0.1), Adam(scaled, 0.1)
    for slope in rng.normal(size=(20, 2, 3)):
        plain, scaled = first.step(plain, [slope]), second.step(scaled, [scale * slope])
    assert_allclose(plain, scaled, atol=1e-6)


def test_a_weight_with_no_slope_stays_and_the_given_weights_are_left_alone():
    weights = [np.ones((1, 2))]
    (Theta,) = Adam(weights, 0.5).step(weights, [np.array([[0.0, 3.0]])])
    assert_allclose(Theta, [[1, 0.5]])
    assert (weights[0] == 1).all()


def test_each_epoch_steps_once_on_every_batch_of_a_new_shuffle():
    X, start, batches = np.arange(7.0)[:, None], [np.zeros((1, 1))], []

    def gradient(weights, X_batch, Y_batch):
        assert (Y_batch == -X_batch).all()
        batches.append(X_batch.ravel())
        return [np.ones((1, 1))]

    rng = np.random.default_rng(0)
    history = train_in_batches(gradient, Adam(start, 1), start, X, -X, 2, 3, rng)
    first, second = np.concatenate(batches).reshape(2, 7).tolist()
    assert list(map(len, batches)) == [3, 3, 1] * 2
    assert first != second and sorted(first) == sorted(second) == list(range(7))
    assert_allclose(np.ravel(history), [0, -3, -6], atol=1e-6)
