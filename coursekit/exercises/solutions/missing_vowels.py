from collections import Counter

import numpy as np

from coursekit.exercises.tasks import week17 as task
from coursekit.models import language

clean_text, damaged = task.load()
clean_alphabet = sorted(set(clean_text))
runs = Counter(clean_text[i : i + n] for n in range(1, 7) for i in range(len(clean_text) - n + 1))


def chance_at(line, i):
    """The 6-gram model's probability for the character at place i."""
    counts = [[runs.get(line[i - j : i] + c, 0) for c in clean_alphabet] for j in range(6)]
    return language.ngram_probabilities(np.array(counts), 2)[-1, clean_alphabet.index(line[i])]


def best_vowel(line):
    gap, scores = line.index("?"), []
    for vowel in "aeiou":  # it changes the predictions for the next five characters too
        given = [chance_at(line.replace("?", vowel), i) for i in range(gap, gap + 6)]
        scores.append(language.perplexity(np.array(given)))
    return "aeiou"[np.argmin(scores)]


restored = [best_vowel(line) for line in damaged]
