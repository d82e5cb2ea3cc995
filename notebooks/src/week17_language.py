# %% [markdown]
r"""
# Week 17: Language

"It is a truth universally acknowl…" You can guess the next letter, even if you have never read the book. Your phone makes such guesses when you type.
A chatbot writes whole pages in the same way: it predicts one small piece of text, adds it, and predicts again.

This week you build two such predictors, and train them on Jane Austen's *Pride and Prejudice*. One only counts. The other is a small transformer, the kind of network inside chatbots.
Which will predict her better? This week is optional, and builds on weeks 12 and 16.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: a text as numbers | `tf_idf` | 45 minutes |
| 2 | 3–4: a word as numbers | `cosine_similarities` | 55 minutes |
| 3 | 5–6: predicting by counting | `ngram_probabilities`, `perplexity`, a plot | 75 minutes |
| 4 | 7: writing new text | `generate_text` | 50 minutes |
| 5 | 8–9: attention | `attend` | 55 minutes |
| 6 | 10–12: a transformer | `masked_attention` | 70 minutes |
| 7 | Quiz; on your own | | 55 minutes |

Recall softmax, which turns scores into probabilities: raise $e$ to each score, and divide by the total.
"""

# %%
import re
from collections import Counter
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week17 as labs
from coursekit.models import adam, autodiff, softmax
from coursekit.plots import charts
from coursekit.plots import week17 as plots

# %%
problem("recall_softmax_shares")

# %% [markdown]
r"""
## 1. A text as a row of numbers

Start with an easier question. You get a passage from one of three novels by Austen. Can a model tell which novel it is from?

A model needs numbers, so we first cut the text into pieces, called **tokens**. For now, a token is a word in lower case. Our **vocabulary** is the 1,000 most common words, and we drop all the others.
A passage of 200 words then becomes a row of 1,000 counts. This row is called a **bag of words**, because the order of the words is lost.

Passages from one chapter share a scene. If some were in the training set and others in the test set, the test would be too easy. So we hold out *whole chapters*. Of every five, one is for validation and one is for the test.
"""

# %%
austen = datasets.load("austen")  # a row for each chapter: novel, chapter, text
NOVELS = list(austen["novel"].unique())
turn = austen["chapter"] % 5
training, validation, test_chapters = austen[turn > 1], austen[turn == 1], austen[turn == 0]


def words_of(text):
    return re.findall("[a-z]+", text.lower())  # each run of letters


training_text = " ".join(training["text"])
vocabulary = [word for word, _ in Counter(words_of(training_text)).most_common(1000)]
column = {word: j for j, word in enumerate(vocabulary)}


def bags(chapters):
    rows, labels = [], []
    for novel, text in zip(chapters["novel"], chapters["text"], strict=True):
        tokens = [column[word] for word in words_of(text) if word in column]
        for start in range(0, len(tokens) - 199, 200):
            rows.append(np.bincount(tokens[start : start + 200], minlength=1000))
            labels.append(NOVELS.index(novel))
    return np.array(rows), np.array(labels)


(bag, y), (bag_test, y_test) = bags(training), bags(test_chapters)
print(NOVELS, bag.shape)
print({word: int(bag[0, column[word]]) for word in ["the", "of", "mother", "elinor", "emma"]})

# %% [markdown]
r"""
## 2. TF-IDF

The largest counts belong to words such as "the". But "the" is in nearly every passage, so it says little about any one of them. We want a weight that is small for such a word, and large for a word that few passages have.
"""

# %%
plots.idf_curve(bag, {word: column[word] for word in ["darcy", "sister", "very", "the"]})

# %% [markdown]
r"""
This weight is the **inverse document frequency**, or idf. A *document* is one text, here a passage. We multiply the idf by the **term frequency**, or tf, which is the word's share of the passage. The product is called **TF-IDF**:

$$\text{tf-idf} = \underbrace{\frac{\text{count of the word in this passage}}{\text{words in this passage}}}_{\text{tf}} \times \underbrace{\log \frac{\text{training passages}}{\text{training passages with the word}}}_{\text{idf}}$$

The logarithm is the natural one. Take 100 training passages, and one passage of 200 words:

| Word | Count | tf | Passages with it | idf | tf-idf |
|---|--:|--:|--:|--:|--:|
| the | 10 | 0.05 | 100 | log 1 = 0 | 0 |
| sister | 2 | 0.01 | 25 | log 4 = 1.39 | 0.014 |
| darcy | 2 | 0.01 | 10 | log 10 = 2.30 | 0.023 |
"""

# %%
problem("tf_idf_by_hand")

# %% [markdown]
r"""
### Exercise: TF-IDF

The idf is learned from data, so it must come from the training passages, even when `counts` holds test passages. `training_counts > 0` is true wherever a passage has a word. Our table has a million entries, so work on whole rows or columns at once.
"""


# %%
def tf_idf(counts, training_counts):
    """Each word's share of its passage, times the word's idf.

    counts:          (m, words), with at least one word in each row
    training_counts: (training passages, words), in which every word occurs
    returns:         (m, words)
    """
    raise NotImplementedError


check(tf_idf)

# %% [markdown]
r"""
Now train a linear classifier on these features. It has a row of weights for each novel, and softmax turns the three scores into probabilities. We train it twice. The second time, we remove the words that Austen always writes with a capital, which are mostly names.

**Predict first:** guessing gets about a third right. How many will the classifier get without the names?
"""

# %%
in_lower_case = set(re.findall(r"\b[a-z]+", training_text))
no_names = [column[word] for word in vocabulary if word in in_lower_case]
novel_scores = {}

for title, kept in [("all words", list(range(1000))), ("no names", no_names)]:
    X, X_test = my.tf_idf(bag[:, kept], bag[:, kept]), my.tf_idf(bag_test[:, kept], bag[:, kept])
    zeros = [np.zeros((3, len(kept) + 1))]
    (Theta,) = adam.fit(softmax.gradient, zeros, X, np.eye(3)[y], alpha=0.1, epochs=20)
    novel_scores[title] = np.mean(softmax.predict([Theta], X_test) == y_test)
    strongest = [vocabulary[kept[j]] for j in Theta[:, 1:].argmax(axis=1)]
    print(f"{title}: {novel_scores[title]:.0%} right. Each novel's largest weight: {strongest}")

# %% [markdown]
r"""
With all the words, it gets 97% right, and its largest weights belong to the three heroines. Without names, it gets 73%, so names gave much of the high score. And one name has escaped: Frank is a man in *Emma*, but "frank" is also an ordinary word. Always look at what a text model has learned.

TF-IDF with a linear classifier trains in a second, and its weights can be read. It is the baseline that a larger text classifier must beat.

---

**End of sitting 1.** To this model, "morning" and "evening" are two unrelated columns. How could a program discover that they are alike?
"""

# %% [markdown]
r"""
## 3. When are two words alike?

Look at the words around them. Both "morning" and "evening" follow "this" and "next". "Sister" almost never follows "next". **Words that are used in similar places tend to have similar meanings.**

So count how often each two words stand near each other. These are **co-occurrence** counts. Here is an invented example:

| | near "next" | near "her" |
|---|--:|--:|
| morning | 12 | 5 |
| evening | 4 | 3 |
| sister | 0 | 5 |

Each row is a vector, which we can draw as an arrow.
"""

# %%
plots.word_arrows()

# %% [markdown]
r"""
The tip of "evening" is closer to "sister" than to "morning". But that is only because "morning" is a more common word, which makes its arrow long. What matters is the *direction*.

The [dot product](math_primer.ipynb#4.-Vectors) is large when two vectors point the same way, but it also grows with their lengths. So divide it by both lengths. The result is the **cosine similarity**:

$$\text{similarity}(a, b) = \frac{a \cdot b}{\lVert a \rVert \, \lVert b \rVert}$$

It is 1 for the same direction, 0 for a right angle, and −1 for opposite directions. For "evening" and "morning":

1. The dot product is $4 \times 12 + 3 \times 5 = 63$.
2. The lengths are $\sqrt{4^2 + 3^2} = 5$ and $\sqrt{12^2 + 5^2} = 13$.
3. The similarity is $63 / (5 \times 13) = 0.97$. For "evening" and "sister", it is only $15 / (5 \times 5) = 0.6$.
"""

# %%
problem("cosine_of_two_words")

# %% [markdown]
r"""
### Exercise: cosine similarity

Compare one vector with every row of a matrix. `np.linalg.norm(v)` is a vector's length. With `axis=1`, it gives the length of each row.
"""


# %%
def cosine_similarities(E, v):
    """The cosine similarity of v with each row of E.

    E:       (words, d), with no row of only zeros
    v:       (d,), not all zeros
    returns: (words,)
    """
    raise NotImplementedError


check(cosine_similarities)

# %% [markdown]
r"""
## 4. Word embeddings

Now use real counts, from all three novels. Two words are *near* if they are at most two places apart. That gives a table of 1,000 × 1,000, which needs two repairs.

**First, every word is often near "the".** So we compare each count with what chance would give. Suppose that "morning" has 500 neighbors in all, and "next" makes up 1% of the neighbors of all words.

1. By chance, we expect $500 \times 0.01 = 5$ meetings.
2. We count 40, which is 8 times as many.
3. We store $\log 8 = 2.08$. If a pair meets less often than expected, we store 0.

The stored number is the **positive pointwise mutual information**, or **PPMI**.
"""

# %%
problem("ppmi_by_hand")

# %% [markdown]
r"""
**Second, each row is long, and its small counts are noisy.** So we compress it, as PCA did in week 8. The singular value decomposition, or SVD, finds the directions that describe the rows best, with the most important first.
Row $j$ of `U * S` holds word $j$'s coordinates along those directions.
We keep only a word's first $d$ coordinates. This short vector is the word's embedding, like a film's in week 9.
"""

# %%
stream = np.array([column[word] for word in words_of(" ".join(austen["text"])) if word in column])
together = np.zeros((1000, 1000))
for gap in [1, 2]:
    np.add.at(together, (stream[:-gap], stream[gap:]), 1)  # add 1 for each pair, this far apart
together = together + together.T  # count neighbors on both sides

neighbors = together.sum(axis=1)
expected = np.outer(neighbors, neighbors / neighbors.sum())
ppmi = np.log(np.maximum(together / expected, 1))

U, S, _ = np.linalg.svd(ppmi, hermitian=True)  # this option is quicker for a symmetric table
coordinates = U * S  # a row for each word

# %% [markdown]
r"""
### Lab: a word's neighbors

The bars show the eight words whose embeddings are most similar to that of the chosen **word**.

**Predict first:** will 2 **dimensions** be enough to find the relatives of "sister"?
"""

# %%
labs.word_neighbors(coordinates, vocabulary, cosine_similarities).show()

# %% [markdown]
r"""
No. In two dimensions, many unrelated words must share each direction. With 50, "sister" finds her family, "morning" finds times of day, and "two" finds numbers. Nobody told the program what any of them means. It also fails: "good" finds "and" and "of".

### Do embeddings hold meaning?

Here is a harder test, an analogy: "he" is to "his" as "she" is to what? Take the step from "he" to "his", add it to "she", and find the most similar word, apart from those three.
"""

# %%
E = coordinates[:, :50]


def analogy(a, b, c):
    similarity = my.cosine_similarities(E, E[column[b]] - E[column[a]] + E[column[c]])
    return next(vocabulary[j] for j in np.argsort(-similarity) if vocabulary[j] not in (a, b, c))


for question in ["he his she", "go went come", "is was are", "see saw know", "he husband she"]:
    print("{} → {}, so {} →".format(*question.split()), analogy(*question.split()))

for word in ["elegance", "smile", "income"]:
    man, woman = my.cosine_similarities(E[[column["man"], column["woman"]]], E[column[word]])
    print(f"{word}: similarity {man:.2f} to man, {woman:.2f} to woman")

# %% [markdown]
r"""
We chose three analogies that work, and two that fail: those should give "knew" and "wife". So the embeddings hold some meaning, but not reliably.

They can also hold the stereotypes of their text. Of the three words that we picked, "elegance" and "smile" are closer to "woman", and "income" is slightly closer to "man". Three words only illustrate this. But embeddings record how people *wrote*, and a model that uses them can repeat those habits.

---

**End of sitting 2.** So far we have ignored the order of the words, but no one can write without it. How can a model predict what comes *next*?
"""

# %% [markdown]
r"""
## 5. Predicting the next token

A **language model** reads the text so far, called the **context**, and gives a probability to each possible next token. That is classification, and the labels are free: every token of a book is the label for the text before it.

From here on, a token is one *character*. We keep the 26 letters, the space, the comma, the period and the apostrophe, so there are only 30 classes.

The simplest language model counts. A run of $n$ tokens is an **n-gram**. An n-gram model looks at the last $n - 1$ tokens, and asks what followed them in the training text.
The function below counts all runs of up to 8 characters. It returns a function, `table`, which gives one row of counts for each $n$.
"""


# %%
def characters_of(chapters):
    text = " ".join(chapters["text"][chapters["novel"] == "Pride and Prejudice"])
    return re.sub("[^a-z,.']+", " ", text.lower())  # anything else becomes one space


def count_ngrams(text):
    counts = Counter(text[i : i + n] for n in range(1, 9) for i in range(len(text) - n + 1))
    characters = sorted(set(text))

    def table(context):  # give it at least 7 characters
        endings = [context[len(context) - j :] for j in range(8)]  # the last 0, 1, … 7
        return np.array([[counts.get(end + c, 0) for c in characters] for end in endings])

    return table


book, book_val, book_test = map(characters_of, (training, validation, test_chapters))
alphabet, table = sorted(set(book)), count_ngrams(book)
plots.next_characters(table, alphabet, "my dear siste")

# %% [markdown]
r"""
A longer context gives a sharper prediction. It also rests on far fewer examples, and that is a danger. If we simply divide each count by its row's total, a character that never followed this context gets the probability 0. The model then says that a new phrase is impossible.

The repair is called **smoothing**. We add a small number $\lambda$ to the row's total, and share it among the characters as the *next shorter* context predicts:

$$p_n(c) = \frac{\text{count of } c + \lambda \; p_{n-1}(c)}{\text{total of the row} + \lambda}$$

Here $p_n(c)$ is the n-gram model's probability for the character $c$. We begin with $p_0$, which gives all characters the same probability. **This is a hard step, so follow it row by row.** Take an alphabet of only "a" and "b", and $\lambda = 2$:

| $n$ | Context | Counts of a, b | $p_n(\text{a})$ | $p_n(\text{b})$ |
|--:|---|---|--:|--:|
| 0 | | | 0.5 | 0.5 |
| 1 | none | 11, 7 | (11 + 2 × 0.5) / 20 = 0.6 | (7 + 2 × 0.5) / 20 = 0.4 |
| 2 | the last character | 6, 0 | (6 + 2 × 0.6) / 8 = 0.9 | (0 + 2 × 0.4) / 8 = 0.1 |
| 3 | the last two | 0, 0 | (0 + 2 × 0.9) / 2 = 0.9 | (0 + 2 × 0.1) / 2 = 0.1 |

At $n = 2$, "b" was never seen, but it keeps some probability. At $n = 3$, the context itself was never seen, so the shorter one decides. Where the counts are large, $\lambda$ hardly matters.
"""

# %%
problem("smoothing_an_unseen_character")

# %% [markdown]
r"""
### Exercise: an n-gram model

Start with equal probabilities. Go through the rows in order, apply the formula to a whole row at once, and keep each result.
"""


# %%
def ngram_probabilities(counts, lam):
    """The smoothed probabilities of the next character, for n = 1, 2, …

    counts:  (rows, characters), with the shortest context first
    lam:     λ, above 0
    returns: (rows, characters), in which each row adds up to 1
    """
    raise NotImplementedError


check(ngram_probabilities)

# %% [markdown]
r"""
## 6. How good is a language model?

Show it text that it has not seen, and note the probability that it gave to each character that really came. The score is the usual cross-entropy, the mean of $-\log p$. With logarithms to base 2, its unit is **bits per character**. Lower is better.

| True character | Its probability $p$ | $-\log_2 p$ |
|---|--:|--:|
| t | 1/8 | 3 |
| h | 1/4 | 2 |
| e | 1/2 | 1 |

The mean is 2 bits. People often report 2 to the power of this mean, which is called the **perplexity**:

$$\text{perplexity} = 2^{\,\text{mean of } -\log_2 p}$$

Here it is $2^2 = 4$. The model is as uncertain as someone who chooses among 4 equally likely characters. A perfect model has a perplexity of 1, and equal probabilities for our whole alphabet give 30.
"""

# %%
problem("perplexity_of_four_characters")

# %% [markdown]
r"""
### Exercise: perplexity

Use `np.log2`. Do not multiply the probabilities together: a product of thousands of them is rounded to 0.
"""


# %%
def perplexity(p):
    """2 to the power of the cross-entropy in bits.

    p:       (m,) the probability that was given to each true token, above 0
    returns: a number
    """
    raise NotImplementedError


check(perplexity)

# %% [markdown]
r"""
Now score your models, with $\lambda = 2$. To save time, we test 2,000 places, spread evenly through a text.
"""


# %%
def places_in(text):
    return np.linspace(16, len(text) - 1, 2000).astype(int)


def ngram_perplexities(text):
    given = []
    for i in places_in(text):
        P = my.ngram_probabilities(table(text[i - 7 : i]), 2)
        given.append(P[:, alphabet.index(text[i])])  # what each n gave to the true character
    return np.array([my.perplexity(p) for p in np.transpose(given)])


ns = np.arange(1, 9)
on_training, on_validation = ngram_perplexities(book), ngram_perplexities(book_val)
print("n:         ", ns)
print("validation:", on_validation.round(1))

# %% [markdown]
r"""
### Draw it yourself

Plot `on_training` and `on_validation` against `ns`, and name both axes. Use `plt.yscale("log")`, to see the small values clearly. **Predict first:** does the training curve also rise at the end?
"""

# %%
# Your turn: plot both perplexities against n.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
plt.plot(ns, on_training, "o--", label="training")
plt.plot(ns, on_validation, "o-", label="validation")
plt.yscale("log")
plt.xlabel("n")
plt.ylabel("perplexity")
plt.legend()
plt.show()
```

No. It keeps falling, and the gap between the curves grows.

</details>

A small $n$ underfits. A large $n$ overfits, because it trusts contexts that it has seen only once or twice. We choose $n = 6$, where the validation perplexity is lowest.

---

**End of sitting 3.** Your model can predict one character. How can it write a whole page?
"""

# %% [markdown]
r"""
## 7. Sampling

A language model writes by repeating three steps:

1. Ask the model for the probabilities of the next character.
2. Draw one character at random, with those probabilities. This is **sampling**.
3. Add it to the text, where it becomes part of the next context.

A temperature $T$ controls how often unlikely characters are drawn. In week 12, it divided the logits before softmax. For probabilities, that is the same as raising each to the power $1/T$, and dividing by the new total:

$$p(c) := \frac{p(c)^{1/T}}{\text{the sum of } p^{1/T} \text{ over all characters}}$$

| $T$ | Power | 0.8 and 0.2 become | Divided by their total |
|--:|---|---|---|
| 0.5 | the square | 0.64 and 0.04 | 0.94 and 0.06 |
| 1 | no change | 0.8 and 0.2 | 0.8 and 0.2 |
| 2 | the square root | 0.894 and 0.447 | 0.67 and 0.33 |
"""

# %%
problem("cooling_two_probabilities")

# %% [markdown]
r"""
### Exercise: generate text

Write the whole loop. `rng.choice(len(p), p=p)` draws a position in the alphabet, with the probabilities `p`.
"""


# %%
def generate_text(model, alphabet, text, length, temperature, rng):
    """The text, followed by `length` sampled characters.

    model:    a function: model(text) is an array, with a probability for each character
    alphabet: a list of those characters, in the same order
    text:     a string to start from
    returns:  a string
    """
    raise NotImplementedError


check(generate_text)

# %% [markdown]
r"""
### Lab: your model writes

The bars show how the **temperature** changes the probabilities of the first new character. **Sample** chooses other random numbers.

**Predict first:** what will the text look like at **n** = 2? And at n = 6, with a temperature of 0.1, or of 3?
"""

# %% notches={"n": [2, 6], "temperature": [0.1, 0.7, 1, 3]}
labs.sampling(book, table, "elizabeth was s", ngram_probabilities, generate_text).show()

# %% [markdown]
r"""
At $n = 2$, most of the words do not exist. At $n = 6$, nearly all are real, and short phrases sound like Austen. But the sentences mean nothing, because the model sees only five characters.

A low temperature nearly always takes the likeliest character, so the text uses common phrases, and often repeats them. A high one takes unlikely characters, and the words break apart. The temperature changes only the sampling. The model stays the same.

### Lab: a text of your own

<in-jupyterlab>Put a plain text file of up to 1 MB beside this notebook, and write its name in place of `None`. It can be in any language, though the sliders are slower with thousands of different characters, as in Chinese. The sample is saved with the notebook, so clear this cell's output before you share a private text.

Without a file, the model learns from one short chapter. **Predict first:** with so little text, where will its phrases come from at **n** = 8?
"""

# %% notches={"n": [3, 8]}
my_file = None  # for example "my_story.txt"

own = datasets.read_text(my_file) if my_file else austen["text"][50]
labs.sampling(own, count_ngrams(own), own[:14], ngram_probabilities, generate_text).show()

# %% [markdown]
r"""
They are copied, a few words at a time. In a short text, most long contexts occur only once, so the model usually continues as the text did.

---

**End of sitting 4.** "Anne has 3 cats, and Ben has 7. So Anne has …" The answer is in the context, but far more than five characters back. How could a model look it up?
"""

# %% [markdown]
r"""
## 8. Attention

A Python dictionary looks things up. It compares your **query** with its **keys**, and returns the **value** of the key that matches. But a key either matches or does not, so there is no slope for gradient descent to follow.

**Attention** is a lookup with slopes. The query, the keys and the values are all vectors. Each key gets a weight for how well it matches the query, and the answer is a weighted average of *all* the values.
"""

# %%
plots.soft_lookup()

# %% [markdown]
r"""
**This is the hardest idea of the week.** Follow the picture from left to right:

1. Take the dot product of the query with each key. That gives 4, 0 and 2.
2. Divide by $\sqrt{d}$, where $d$ is the number of entries in a key. Here $d = 4$, so the scores are 2, 0 and 1.
3. Apply softmax: $e^2$, $e^0$ and $e^1$ are 7.39, 1 and 2.72, with a total of 11.11. The **attention weights** are 0.665, 0.090 and 0.245.
4. Average the values with those weights: $0.665 \times 10 + 0.090 \times 50 + 0.245 \times 20 = 16.05$.

The best key has the largest share, but every value contributes. If the values are vectors, each of their entries is averaged with these same weights. With the query $q$, a key in each row of $K$, and a value in each row of $V$:

$$\text{weights} = \text{softmax}\!\left(\frac{K q}{\sqrt{d}}\right) \qquad\qquad \text{answer} = \sum_j \text{weight}_j \; V_j$$

Why divide by $\sqrt{d}$? A dot product of $d$ random entries has a typical size that grows like $\sqrt{d}$. Large scores would put nearly all the weight on one key, and softmax would then have almost no slope. The whole method is called **scaled dot-product attention**.
"""

# %%
problem("attention_over_two_keys")

# %% [markdown]
r"""
### Exercise: attention for one query

Write the four steps. Subtract the largest score before `np.exp`, which prevents overflow and does not change the weights.
"""


# %%
def attend(q, K, V):
    """The average of the values, weighted by how well each key matches the query.

    q:       (d,)
    K:       (positions, d)
    V:       (positions, width)
    returns: (width,)
    """
    raise NotImplementedError


check(attend)

# %% [markdown]
r"""
## 9. What can attention learn?

We generate puzzles like the one about Anne's cats. Each has eight pairs of a letter and a digit, and then asks for one letter:

`k4 b7 x1 e7 m0 t9 c2 r5`, and the question `t`. The answer is 9.

Every puzzle has new pairs, so remembering old answers is useless. We write each pair as one row of 36 numbers: a one-hot letter, and then a one-hot digit. The question is a ninth row, with no digit.
"""


# %%
def puzzles(m, rng):
    letters = np.array([rng.permutation(26)[:8] for _ in range(m)])
    digits, asked = rng.integers(10, size=(m, 8)), rng.integers(8, size=m)
    pairs = np.eye(36)[letters] + np.eye(36)[26 + digits]
    question = np.eye(36)[letters[np.arange(m), asked]]
    return np.concatenate([pairs, question[:, None]], axis=1), digits[np.arange(m), asked]


puzzle_rng = np.random.default_rng(0)
(X_puzzle, y_puzzle), (X_new, y_new) = puzzles(3000, puzzle_rng), puzzles(1000, puzzle_rng)

# %% [markdown]
r"""
Where do the query, the keys and the values come from? **They are learned.** Three matrices of weights turn the question into a query, and each pair into a key and a value. A value has ten entries, so the answer can serve as the logits of the ten digits.

Multiplying a one-hot row by a matrix selects one row of that matrix. So the query for `t` is row `t` of the query matrix. The pair `t9` has two ones, so its key is row `t` plus row `9` of the key matrix. To succeed, training must make the query for `t` match the keys that contain `t`, and make each value point to its pair's digit.

We write your `attend` again with week 16's `autodiff`, which finds the slopes. It handles a whole batch: `@` multiplies each puzzle's matrices separately, and `.mT` transposes each. As a rival, a dense network reads the same nine rows, with 14 times as many weights.
"""


# %%
def attention_weights(Q, K, mask=0):  # section 10 explains the mask
    return autodiff.softmax(Q @ K.mT / np.sqrt(K.value.shape[-1]) + mask)


def looks_at(weights, X):
    to_query, to_key, _ = weights
    question, pairs = X[:, 8:], X[:, :8]  # (m, 1, 36) and (m, 8, 36)
    return attention_weights(question @ to_query, pairs @ to_key)  # (m, 1, 8)


def lookup(weights, X):
    _, _, to_value = weights
    return (looks_at(weights, X) @ (X[:, :8] @ to_value)).reshape(len(X), 10)


def dense(weights, X):
    return autodiff.relu(X.reshape(len(X), -1) @ weights[0]) @ weights[1]


def train(model, shapes, X, y, epochs, batch_size, seed=0):
    def cost(weights, batch, labels):
        logits = model(weights, batch)
        return autodiff.cross_entropy(logits, np.eye(logits.value.shape[1])[labels.ravel()])

    rng = np.random.default_rng(seed)
    start = [rng.normal(size=shape) / np.sqrt(shape[0]) for shape in shapes]
    gradient, optimizer = partial(autodiff.gradient, cost), adam.Adam(start, alpha=0.005)
    history = adam.train_in_batches(gradient, optimizer, start, X, y, epochs, batch_size, rng)
    return [[autodiff.Node(Theta) for Theta in weights] for weights in history]  # for each epoch


lookups = train(lookup, [(36, 16), (36, 16), (36, 10)], X_puzzle, y_puzzle, 10, 50)
rivals = train(dense, [(324, 64), (64, 10)], X_puzzle, y_puzzle, 10, 50)
accuracies = {
    "attention": [np.mean(lookup(w, X_new).value.argmax(axis=1) == y_new) for w in lookups],
    "dense": [np.mean(dense(w, X_new).value.argmax(axis=1) == y_new) for w in rivals],
}

# %% [markdown]
r"""
### Lab: learning where to look

The bars are the attention weights on one new puzzle. **Query** chooses the letter that we ask for.

**Predict first:** where will the weight be at **epoch** 0, before any training?
"""

# %%
labs.lookup_attention(X_new[0], lookups, looks_at, accuracies).show()

# %% [markdown]
r"""
At first, it is spread evenly. After a few epochs, nearly all of it is on the pair with the right letter, and the model solves every new puzzle. We never told it where to look. It learned that from the digits alone.

The dense network gets about a quarter right. That is no better than ignoring the question, and naming the puzzle's most common digit. It has separate weights for each position, so it would have to learn the comparison again for each letter in each place.
Attention uses the *same* three matrices at every position, and comparing is built into it. An n-gram model could only guess, because it has never seen these contexts.

---

**End of sitting 5.** One query can find one fact. To predict a text, every position needs its own query. What must a position never be allowed to see?
"""

# %% [markdown]
r"""
## 10. Self-attention and the mask

A text does not come in ready-made pairs and questions. In **self-attention**, every position of a text makes a query, a key and a value. Each position then attends to the positions of that same text. So one pass predicts the next character at all the positions together.

But the next character is also in the input, one place to the right. A model that could look there would copy it, and would fail when it must write new text. So each position may attend only to itself and to earlier positions. This rule is the **causal mask**.
"""

# %%
plots.causal_mask()

# %% [markdown]
r"""
To apply it, add $-\infty$ to each forbidden score *before* softmax. Since $e^{-\infty} = 0$, those weights become 0, and the others still add up to 1. For the second row of the picture:

1. The scores are 1, 1, 3 and 0.
2. With the mask, they are 1, 1, $-\infty$ and $-\infty$.
3. Softmax gives 0.5, 0.5, 0 and 0.

Put a query in each row of $Q$, and let $M$ hold 0 where looking is allowed and $-\infty$ elsewhere. With softmax along each row, all the answers are

$$\text{softmax}\!\left(\frac{Q K^T}{\sqrt{d}} + M\right) V$$
"""

# %%
problem("masked_average_of_values")

# %% [markdown]
r"""
### Exercise: masked attention

The plain way needs no $-\infty$. For each position `i`, call your `attend` with that position's query, and only the keys and values up to and including `i`.
"""


# %%
def masked_attention(Q, K, V):
    """Attention for each position, over itself and the positions before it.

    Q, K:    (positions, d)
    V:       (positions, width)
    returns: (positions, width)
    """
    raise NotImplementedError


check(masked_attention)

# %% [markdown]
r"""
## 11. A transformer

A **transformer** is a network that alternates self-attention with small dense networks. One of each makes a **transformer block**. Ours has a single block, and reads 16 characters.
"""

# %%
plots.transformer_block()

# %% [markdown]
r"""
1. Each character gets a learned embedding of 32 numbers. Attention compares contents, and does not know how far back a key is. For the last letter of "stop" and "tsop", it would give the same answer. So we add a learned vector for each of the 16 places, the **position embedding**.
2. Self-attention lets each position collect information from earlier ones.
3. A dense network with one hidden layer then works on each position separately, with the same weights for all.
4. A last layer gives 30 logits for the next character.

Steps 2 and 3 *add* their result to their input, in place of replacing it. This is a **residual connection**. It keeps what a position already knows, and gives the slopes a direct path back.
"""

# %%
MASK = np.triu(np.full((16, 16), -np.inf), k=1)  # −∞ above the diagonal, and 0 elsewhere
SHAPES = [(30, 32), (16, 32), (32, 32), (32, 32), (32, 32), (32, 64), (64, 32), (32, 30)]


def transformer(weights, tokens):  # tokens is (m, 16)
    characters, positions, to_query, to_key, to_value, first, second, last = weights
    X = np.eye(30)[tokens] @ characters + positions  # (m, 16, 32)
    X = X + attention_weights(X @ to_query, X @ to_key, MASK) @ (X @ to_value)
    X = X.reshape(-1, 32)  # a row for each position of each example
    X = X + autodiff.relu(X @ first) @ second
    return X @ last


Q, K, V = np.random.default_rng(0).normal(size=(3, 16, 32))
in_network = attention_weights(autodiff.Node(Q), autodiff.Node(K), MASK) @ V
print("the same as masked_attention:", np.allclose(in_network.value, my.masked_attention(Q, K, V)))

# %% [markdown]
r"""
### Does attention beat counting?

We cut 40,000 pieces of 17 characters from the training text. The first 16 are the input, and the last 16 are the labels, so each position's label is its next character. Then we score both models at the same places in the test chapters.

**Predict first:** the transformer sees 16 characters, and your 6-gram model sees 5. Which has the lower perplexity?
"""


# %% tags=["varies"]
def pieces(text, ends):
    return np.array([[alphabet.index(c) for c in text[end - 16 : end + 1]] for end in ends])


def transformer_perplexity(weights):
    tested = pieces(book_test, places_in(book_test))
    logits = [transformer(weights, part[:, :-1]).value[15::16] for part in np.split(tested, 20)]
    P = softmax.softmax(np.vstack(logits))  # 15::16 kept the last position of each piece
    return my.perplexity(P[np.arange(2000), tested[:, -1]])


cut = pieces(book, np.random.default_rng(0).integers(16, len(book), 40_000))
learned = train(transformer, SHAPES, cut[:, :-1], cut[:, 1:], epochs=1, batch_size=16)[-1]
by_attention, by_counting = transformer_perplexity(learned), ngram_perplexities(book_test)

lines = {"counting": by_counting, "our transformer": np.full(8, by_attention)}
alt = f"Test perplexity is {by_counting[5]:.1f} for the 6-gram model, and"
alt += f" {by_attention:.1f} for the transformer."
charts.curves(ns, lines, ("n of the n-gram model", "test perplexity"), alt, ylim=(0, 20))

# %% [markdown]
r"""
That answers the opening question: **at this size, counting wins.** The transformer is about as good as a 3-gram model. Is that only because it trained for a few seconds? With `epochs=10`, its perplexity stays above 5, which is still well behind.

The next letter depends mostly on the last few, and the 6-gram model keeps an exact count for more than 100,000 such runs. Our transformer must fit everything into fewer than 10,000 weights.

Why, then, does anyone use transformers? Because counting cannot use a long context. Even in a whole library, most sentences occur only once. Attention can use a context that it has never seen, as the puzzles showed. And transformers have kept improving as they were given more weights, more text and more training.

## 12. Large language models

A **large language model**, or **LLM**, predicts the next token with masked attention, learns by lowering the cross-entropy, and writes with your sampling loop. It differs in size:

| | Ours | A large one |
|---|---|---|
| Token | a character | a common word, or a part of a word |
| Context | 16 tokens | many thousands |
| Blocks | 1 | dozens |
| **Attention heads**: separate lookups in one block | 1 | dozens |
| Weights | 9,600 | billions |
| Training text | 400,000 characters | trillions of tokens |

It also trains in stages. **Pretraining** is what we did: predicting the next token of ordinary text. The result continues documents, so it may answer a question with more questions.
**Instruction tuning** then trains it further on requests with good answers. It is usually also trained to prefer the answers that people rate higher.

**Fluent text need not be true.** Your model produced phrases that sound like Austen, about things that never happen in her book. No step of your loop checks a fact. A large model is right far more often, but it too can write a likely sentence that is false, such as a reference to a book that does not exist.
This is called a **hallucination**. A low temperature does not prevent it, because the likeliest answer can be wrong.

### In the libraries

scikit-learn's `TfidfVectorizer` goes from raw texts to TF-IDF. Its idf differs slightly from ours, and it scales each row to length 1. In PyTorch, your `masked_attention` is `nn.functional.scaled_dot_product_attention(Q, K, V, is_causal=True)`.

---

**End of sitting 6.** Your language model reads only from left to right. Could it still use the text that comes *after* a gap?
"""

# %% [markdown]
r"""
## Quiz
"""

# %%
quiz("week17")

# %% [markdown]
r"""
## Summary

| To | Use | Remember |
|---|---|---|
| classify a text | TF-IDF and a linear model | Hold out whole chapters, and read the largest weights. |
| compare words | embeddings and cosine similarity | They record how words were used, with the stereotypes. |
| predict by counting | an n-gram model with smoothing | A long context overfits. |
| score a language model | perplexity on held-out text | Lower is better. |
| write text | sampling, at a temperature | Likely does not mean true. |
| look something up | attention | Compare the query with the keys, and average the values. |
| predict from a long context | a transformer with a causal mask | It needs much data and training to beat counting. |

## On your own

A scanner has failed to read one vowel in each of 500 lines from *Emma*, and has written `?` in its place. We removed these vowels ourselves. You also get `clean_text`, which is all of *Sense and Sensibility*.
"""

# %%
from coursekit.exercises.tasks import week17 as task

clean_text, damaged = task.load()
print(*damaged[:4], sep="\n")

# %% [markdown]
r"""
Learn from `clean_text`, and restore each vowel: a, e, i, o or u. Get **at least 88%** right. Do not train on *Emma*, which holds the answers. To test a method, hold out the end of `clean_text`, and remove some vowels from that. Allow 40 minutes.
"""

# %%
restored = None  # a list of 500 vowels

check("missing_vowels", restored)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Let the transformer write

Your `generate_text` works with any model. **Predict first:** judging by its perplexity, which $n$ will this text resemble?
"""


# %% tags=["varies"]
def transformer_model(text):
    tokens = np.array([[alphabet.index(c) for c in text[-16:]]])
    return softmax.softmax(transformer(learned, tokens).value)[-1]


writer_rng = np.random.default_rng(0)
print(my.generate_text(transformer_model, alphabet, "elizabeth could not ", 200, 0.7, writer_rng))

# %% [markdown] next="your_own_data"
r"""
It resembles $n = 3$: many short words are real, and most long ones are not.

### Between characters and words

Characters make a text long, and a vocabulary of words has no token for a new word. **Byte pair encoding** lies between them. Start with single characters, or their bytes. Find the most common pair of neighboring tokens, such as "t" and "h", and make it one new token. Repeat this thousands of times.
Common words end as one token, and rare words as several. Perplexities can be compared only between models that use the same tokens.

### What we left out

Real blocks also standardize each position's vector, which is called layer normalization, and which keeps a deep network trainable. Self-attention compares every position with every earlier one, so twice the context needs about four times as many scores.

The novels were transcribed by Project Gutenberg, and packaged by Julia Silge.

**Previous:** [Week 16: Deep learning](week16_deep_learning.ipynb) · **Next:** [Your own data](your_own_data.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
