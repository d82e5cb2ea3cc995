import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics.pairwise import cosine_similarity

from coursekit.models import attention, autodiff, language, numerical

MASK = np.triu(np.full((3, 3), -np.inf), 1)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_tf_idf_is_scikit_learns_without_its_added_one(rng):
    training, counts = rng.integers(0, 3, (20, 6)), rng.integers(1, 9, (4, 6))
    idf = TfidfTransformer(smooth_idf=False).fit(training).idf_ - 1
    tf = TfidfTransformer(norm="l1", use_idf=False).fit_transform(counts).toarray()
    assert_allclose(language.tf_idf(counts, training), tf * idf)


def test_cosine_similarity_is_scikit_learns(rng):
    E = rng.normal(size=(6, 4))
    assert_allclose(language.cosine_similarities(E, E[2]), cosine_similarity(E)[2])


def test_smoothing_gives_the_mean_of_a_dirichlet_posterior(rng):
    counts, prior = np.triu(rng.integers(0, 9, (6, 5))), np.full(5, 1 / 5)
    for row, p in zip(counts, language.ngram_probabilities(counts, 1.5), strict=True):
        prior = stats.dirichlet(1.5 * prior + row).mean()
        assert_allclose(p, prior)


def test_perplexity_is_one_over_the_geometric_mean(rng):
    p = rng.uniform(0.001, 0.1, 5000)
    assert language.perplexity(p) == pytest.approx(1 / stats.gmean(p))


@pytest.mark.parametrize("temperature", [0.5, 1, 3])
def test_sampled_text_follows_softmax_of_the_divided_logits(rng, temperature):
    logits = {"a": np.array([0.0, 1]), "b": np.array([0.5, 0])}
    text = language.generate_text(
        lambda so_far: special.softmax(logits[so_far[-1]]), "ab", "a", 3000, temperature, rng
    )
    for before, scores in logits.items():
        after = [b for a, b in zip(text, text[1:], strict=False) if a == before]
        share = after.count("a") / len(after)
        assert share == pytest.approx(special.softmax(scores / temperature)[0], abs=0.04)


def test_masked_attention_is_the_matrix_formula(rng):
    Q, K, V = rng.normal(size=(3, 3, 4))
    expected = special.softmax(Q @ K.T / 2 + MASK, axis=1) @ V
    assert_allclose(attention.masked_attention(Q, K, V), expected)
    assert_allclose(autodiff.softmax(Q @ K.T / 2 + MASK).value @ V, expected)
    assert_allclose(attention.attend(1e4 * Q[0], K, V), V[np.argmax(K @ Q[0])])


@pytest.mark.parametrize(
    "expression",
    [
        lambda X, W: X @ W,
        lambda X, W: W @ X.mT,
        lambda X, W: X[:1] @ X.mT,
        lambda X, W: autodiff.softmax(X) * np.arange(4),
        lambda X, W: autodiff.softmax(X @ W @ X.mT + MASK) @ X,
    ],
)
def test_slopes_through_stacks_and_softmax_match_the_numerical_gradient(rng, expression):
    def cost(weights):
        return autodiff.sigmoid(expression(*weights)).sum()

    def split(theta):
        return [theta[:24].reshape(2, 3, 4), theta[24:].reshape(4, 4)]

    theta = rng.normal(size=40)
    found = np.concatenate([slope.ravel() for slope in autodiff.gradient(cost, split(theta))])
    expected = numerical.gradient(lambda t: float(cost(map(autodiff.Node, split(t))).value), theta)
    assert_allclose(found, expected, atol=1e-6)
