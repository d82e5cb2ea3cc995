"""Word weights, n-gram models and attention, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models.attention import attend, masked_attention
from coursekit.models.language import cosine_similarities, perplexity

_COSINE = float(cosine_similarities(np.array([[1, 2, 2]]), np.array([0, 3, 4]))[0])
_PERPLEXITY = float(perplexity(1 / np.array([2, 2, 16, 64])))
_ANSWER = float(attend(np.ones(4), np.array([[1, 1, 0, 0], [1, -1, 0, 0]]), np.c_[[100, 0]])[0])
_MASKED = float(masked_attention(np.ones((4, 1)), np.ones((4, 1)), np.c_[[3, 9, 12, 40]])[2, 0])

PROBLEMS = (
    Problem(
        "recall_softmax_shares",
        "Two classes have the scores 2 and 0. What probability does softmax give to the first? "
        "Use e² = 7.39.",
        (Blank("probability", 7.39 / 8.39, {"e⁰ is 1, not 0.": 1.0}),),
        ("e² = 7.39 and e⁰ = 1, so the total is 8.39.", "The first gets 7.39 / 8.39 = 0.881."),
    ),
    Problem(
        "tf_idf_by_hand",
        'A passage of 50 words has "ball" 5 times. Of 400 training passages, 20 have that word. '
        "What is its TF-IDF? Use the natural logarithm.",
        (Blank("tf-idf", 0.1 * np.log(20), {"Take the logarithm of 400 / 20.": 2.0}),),
        ("tf = 5 / 50 = 0.1, and idf = log(400 / 20) = 3.00.", "Their product is 0.300."),
    ),
    Problem(
        "cosine_of_two_words",
        "Two words have the vectors (1, 2, 2) and (0, 3, 4). What is their cosine similarity?",
        (Blank("similarity", _COSINE, {"Now divide by both lengths.": 14.0}),),
        (
            "The dot product is 0 + 6 + 8 = 14. The lengths are √9 = 3 and √25 = 5.",
            "The similarity is 14 / (3 × 5) = 0.933.",
        ),
    ),
    Problem(
        "ppmi_by_hand",
        '"Tea" has 200 neighbors in all. "The" makes up 5% of the neighbors of all words, and '
        '"drink" 0.5%. "Tea" meets "the" 8 times, and "drink" 4 times. What is each PPMI?',
        (
            Blank("with the", 0, {"A negative logarithm is stored as 0.": np.log(0.8)}),
            Blank("with drink", np.log(4 / 1), {"Now take the natural logarithm.": 4.0}),
        ),
        (
            'For "the", we expect 200 × 0.05 = 10 meetings. 8 is fewer, so we store 0.',
            'For "drink", we expect 200 × 0.005 = 1. We store log(4 / 1) = 1.39.',
        ),
    ),
    Problem(
        "smoothing_an_unseen_character",
        'A context was seen 3 times, and "s" never followed it. The next shorter context gives '
        '"s" the probability 0.3. With λ = 2, what is the smoothed probability of "s"?',
        (Blank("probability", 2 * 0.3 / (3 + 2), {"Add λ to the total too.": 0.2}),),
        ("The top is 0 + 2 × 0.3 = 0.6, and the bottom is 3 + 2 = 5.", "0.6 / 5 = 0.12."),
    ),
    Problem(
        "perplexity_of_four_characters",
        "A model gives four true characters the probabilities 1/2, 1/2, 1/16 and 1/64. What is "
        "its cross-entropy in bits per character? What is its perplexity?",
        (
            Blank("bits", float(np.log2(_PERPLEXITY)), {"Take the mean, not the sum.": 12.0}),
            Blank("perplexity", _PERPLEXITY, {"Raise 2 to the power of the bits.": 9.0}),
        ),
        ("They cost 1, 1, 4 and 6 bits. The mean is 12 / 4 = 3.", "The perplexity is 2³ = 8."),
    ),
    Problem(
        "cooling_two_probabilities",
        "Two characters have the probabilities 0.75 and 0.25. What is the probability of the first "
        "at a temperature of 0.5?",
        (Blank("probability", 9 / 10, {"Now divide by the new total.": 0.5625}),),
        ("The power is 1 / 0.5 = 2, which gives 0.5625 and 0.0625.", "0.5625 / 0.625 = 0.9."),
    ),
    Problem(
        "attention_over_two_keys",
        "The query is (1, 1, 1, 1). The keys are (1, 1, 0, 0) and (1, −1, 0, 0), and their values "
        "are 100 and 0. What does scaled dot-product attention answer? Use e = 2.72.",
        (Blank("answer", _ANSWER, {"Divide the dot products by √4 first.": 88.08}),),
        (
            "The dot products are 2 and 0. Divided by √4, the scores are 1 and 0.",
            "Softmax gives the weights 2.72 / 3.72 = 0.731 and 1 / 3.72 = 0.269.",
            "The answer is 0.731 × 100 + 0.269 × 0 = 73.1.",
        ),
    ),
    Problem(
        "masked_average_of_values",
        "Four positions have the values 3, 9, 12 and 40. All the scores are equal. With a causal "
        "mask, what does attention answer at the third position?",
        (Blank("answer", _MASKED, {"It cannot see the 40.": 16.0, "It also sees itself.": 6.0}),),
        ("It sees three positions, each with the weight 1/3.", "(3 + 9 + 12) / 3 = 8."),
    ),
)
