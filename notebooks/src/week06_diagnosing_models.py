# %% [markdown]
r"""
# Week 6: Diagnosing models

Your model for house prices is finished, and on new houses it is not good enough. What now? You could collect more houses, or measure more things about each. You could add features or drop some, raise λ or lower it. Some of these take a minute and some take
six months, and some will hardly help at all. This week is about finding out which, *before* you spend the six months. You will:

- choose between models fairly, with a **validation set** or **cross-validation**;
- tell **high bias** from **high variance**, and pick the right remedy;
- judge a detector of something rare by its **precision** and **recall**.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: choosing fairly | `split_rows`, `choose_lambda` | 60 minutes |
| 2 | 3–4: cross-validation, bias and variance | `cross_validation_error` | 60 minutes |
| 3 | 5–6: the diagnosis | `learning_curve` | 70 minutes |
| 4 | 7–8: remedies, error analysis | a plot | 60 minutes |
| 5 | 9–10: rare classes | `precision_recall`, `f1_score`, `best_threshold` | 75 minutes |
| 6 | 11–12: ROC, the quiz; on your own | | 75 minutes |

First, recall the regularized cost of week 3.
"""

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week06 as labs
from coursekit.models import features, logistic, metrics, ridge, selection, vocabulary
from coursekit.plots import charts
from coursekit.plots import week06 as plots

# %%
problem("error_with_and_without_penalty")

# %% [markdown]
r"""
## 1. Three sets

We care about **generalization**: how well a model does on examples that it has never seen. To estimate it, we can train on 70% of the examples and test on the other 30%. That works for one model. But suppose that you have twelve, one for each degree of polynomial. Can you test them all, and report the winner's error?

To find out, we generate data whose truth we know: a smooth wave, plus random **noise** with a [standard deviation](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian) of 1.
"""


# %%
def wave(x):
    return 3 * np.sin(2.6 * x + 0.6)


def measure(m, rng):
    x = rng.uniform(-1, 1, m)
    return x, wave(x) + rng.normal(size=m)


x_all, y_all = measure(20_000, np.random.default_rng(0))
grid, sample = np.linspace(-1, 1, 100), (x_all[:50], y_all[:50])
alt = "Fifty points scattered around a wave."
charts.curves(grid, {"the wave": wave(grid)}, ("x", "y"), alt, points=sample)

# %% [markdown]
r"""
Until now, an error belonged to one example. A model's **error on a set** is its cost $J$ there: half the mean of the squared errors. Even the true wave misses each dot by the noise, whose squares average 1. So its error is 0.5, and no model can expect to do better on new examples.

`ridge.fit(X, y, lam)` trains regularized linear regression, with λ = 0 if you give none. It standardizes the features and adds the ones itself. `ridge.error` measures the error. Below, we train twelve models on 40 examples, and choose the best on 10 others. Then we score that winner on 10 more. We repeat this 200 times.

**Predict first:** the winner trained on neither group of 10. Will it do equally well on both?
"""

# %%
powers = features.polynomial_features(x_all, 12)  # its first d columns make a model of degree d

reported, actual = [], []
for rows in np.arange(12_000).reshape(200, 60):  # 200 separate groups of 60 rows
    seen, held, fresh = rows[:40], rows[40:50], rows[50:]
    thetas = [ridge.fit(powers[seen, :d], y_all[seen]) for d in range(1, 13)]
    errors = [ridge.error(thetas[d - 1], powers[held, :d], y_all[held]) for d in range(1, 13)]
    winner = np.argmin(errors) + 1  # argmin gives the position of the smallest
    reported.append(errors[winner - 1])
    actual.append(ridge.error(thetas[winner - 1], powers[fresh, :winner], y_all[fresh]))

print(f"median error on the 10 that chose the winner: {np.median(reported):.2f}")
print(f"median error on 10 fresh examples:            {np.median(actual):.2f}")

# %% [markdown]
r"""
No. The winner looks clearly better on the examples that chose it. On any small set, some models score well by luck. Taking the lowest error favors those models, and their luck does not repeat. **Examples that were used to choose a model give too low an estimate of its error.**

So we need three sets, often 60%, 20% and 20% of the examples:

| Set | Its job | Its error |
|---|---|---|
| **training set** | fit the parameters $\theta$ | $J_\text{train}$ |
| **validation set** | choose the degree, λ and the features | $J_\text{val}$ |
| **test set** | estimate the final model's **generalization error**, once | $J_\text{test}$ |

A setting that you choose, such as the degree or λ, is a **hyperparameter**.

### Exercise: split the rows

Tables are often sorted by date or by class, so shuffle first. `rng.permutation(m)` gives the numbers 0 to $m - 1$ in a random order. Cut that array in two places. A slice needs whole numbers, so `round` the two positions. You return row numbers, so that one split serves both `X` and `y`.
"""


# %%
def split_rows(m, rng):
    """Deal the row numbers 0 … m - 1 at random into 60%, 20% and 20%.

    m:       the number of examples
    rng:     a NumPy random generator
    returns: three arrays of row numbers: training, validation, test
    """
    raise NotImplementedError


check(split_rows)

# %% [markdown]
r"""
## 2. Choosing a hyperparameter

Your function now splits the wave's examples. We train each degree on only 30 of them, and plot both errors. This is a **validation curve**. One small training set gives an uneven curve, so our pictures of the wave show medians over many.
"""

# %%
train_rows, val_rows, test_rows = my.split_rows(len(y_all), np.random.default_rng(0))
x, y = x_all[train_rows], y_all[train_rows]
x_val, y_val = x_all[val_rows], y_all[val_rows]

plots.validation_u(x, y, x_val, y_val, m=30)

# %% [markdown]
r"""
The training error only falls, because each polynomial can do everything that the one before it could. So it would always choose the highest degree. The validation error makes a U. On the left, the model is too simple to follow the wave. On the right, it follows the noise. Choose the bottom of the U.

We can also keep degree 12, and choose λ in the same way. Try 0, then 0.01, and keep doubling up to 10.24. If the largest wins, try larger ones.

One detail matters. The penalty is there to guide the training, but we judge a model only by its predictions. So **train with the penalty, and measure all three errors without it**:

$$J_\text{val} = \frac{1}{2 m_\text{val}} \sum_{i=1}^{m_\text{val}} \left( h_\theta(x_\text{val}^{(i)}) - y_\text{val}^{(i)} \right)^2$$
"""

# %%
problem("choose_lambda_from_a_table")

# %% [markdown]
r"""
### Exercise: choose λ

For each λ, train a model and measure its validation error. `np.argmin` gives the position of the smallest entry in a list. Your function receives `fit` and `error` as arguments, so it works for any model.
"""


# %%
def choose_lambda(fit, error, X, y, X_val, y_val, lambdas):
    """The λ whose model has the lowest validation error.

    fit:     fit(X, y, lam) gives theta
    error:   error(theta, X, y) gives one number
    lambdas: a list of values to try
    returns: one of them
    """
    raise NotImplementedError


check(choose_lambda)

# %%
X_30, y_30 = powers[train_rows[:30]], y[:30]
LAMBDAS = [0] + [0.01 * 2**k for k in range(11)]
best_lam = my.choose_lambda(ridge.fit, ridge.error, X_30, y_30, powers[val_rows], y_val, LAMBDAS)

on_test = {}
for lam in [0, best_lam]:
    on_test[lam] = ridge.error(ridge.fit(X_30, y_30, lam), powers[test_rows], y_all[test_rows])
    print(f"degree 12, λ = {lam:g}: test error {on_test[lam]:.2f}")

# %% [markdown]
r"""
The λ that your function chose generalizes better than no penalty. We can believe this, because the test set had no part in the choice.

---

**End of sitting 1.** You can choose a hyperparameter fairly. But we had 4,000 validation examples. What if you have only 50 examples for both training and choosing?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Cross-validation

If you validate on 10 of the 50, the choice depends on luck. If you validate on more, few are left for training. The solution is to use every example for both jobs, in turn. Cut the examples into $k$ parts, called **folds**. In each round, one fold is the validation set, and a new model trains on the others.
"""

# %%
plots.folds(5, alt="Five rounds. In each, a different fold validates and the other four train.")

# %% [markdown]
r"""
This is **k-fold cross-validation**. Its result is the mean of the $k$ validation errors. It needs $k$ trainings, so $k$ is usually 5 or 10.

Here is a small case with $k = 3$. The targets are 2, 4 and 9, one in each fold. The model predicts the mean of its training targets.

| Validate on | Train on | Prediction | Error |
|--:|--:|--:|--:|
| 2 | 4, 9 | 6.5 | ½ × 4.5² = 10.125 |
| 4 | 2, 9 | 5.5 | ½ × 1.5² = 1.125 |
| 9 | 2, 4 | 3 | ½ × 6² = 18 |

The mean of the three errors is 9.75. To choose a hyperparameter, compute this mean for each value, and take the lowest. Then train a final model on *all* the folds. The test set is in no fold.
"""

# %%
problem("three_folds_by_hand")

# %% [markdown]
r"""
### Exercise: cross-validate

The rows arrive shuffled, so keep their order. `np.array_split(np.arange(5), 2)` cuts row numbers into folds, here `[0, 1, 2]` and `[3, 4]`. `np.delete(np.arange(5), fold)` gives the row numbers outside a fold.
"""


# %%
def cross_validation_error(fit, error, X, y, k):
    """The mean, over k folds, of the error on a fold after training on the other rows.

    fit:     fit(X, y) gives theta
    error:   error(theta, X, y) gives one number
    returns: one number
    """
    raise NotImplementedError


check(cross_validation_error)

# %% [markdown]
r"""
Is it worth five times the work? The bottom of the U is at degree 3 or 4. We look for it both ways, in 40 different sets of 50 examples.
"""

# %%
found = {"one split": 0, "five folds": 0}
for rows in np.arange(2000).reshape(40, 50):
    once, five_times = [], []
    for d in range(1, 9):
        X_50, y_50 = powers[rows, :d], y_all[rows]
        once.append(ridge.error(ridge.fit(X_50[:40], y_50[:40]), X_50[40:], y_50[40:]))
        five_times.append(my.cross_validation_error(ridge.fit, ridge.error, X_50, y_50, 5))
    found["one split"] += (np.argmin(once) + 1) in (3, 4)
    found["five folds"] += (np.argmin(five_times) + 1) in (3, 4)

for name, count in found.items():
    print(f"{name:>10}: chose degree 3 or 4 in {count} of the 40 sets")

# %% [markdown]
r"""
Five folds find it more often, because they judge each degree on all 50 examples.

## 4. Bias and variance

Both ends of the U have a high error, but for opposite reasons. To see them, imagine that many people each measure the wave at the same 20 evenly spaced points, and fit their own polynomial. Each person gets different noise. (Random points, as in section 2, leave gaps, where a high degree does far worse.)
"""

# %%
plots.bias_and_variance(wave)

# %% [markdown]
r"""
On the left, the fits are all wrong in the same way, so even their average is wrong. That is **bias**. On the right, their average is good, but each fit has followed its own noise, so they disagree. That is **variance**: how much the fit changes when the training set changes. High bias is **underfitting**, and high variance is **overfitting**.

We can measure both. **This step is hard**, so begin at one $x$. The truth there is 5, and three people predict 6, 7 and 8.

1. Their average prediction is 7, which misses the truth by 2. So bias² is ½ × 2² = 2.
2. They differ from that average by −1, 0 and 1. So the variance is ½ × (1 + 0 + 1) / 3 = 0.33.
3. They miss the truth by 1, 2 and 3. So their error is ½ × (1 + 4 + 9) / 3 = 2.33.

The error is exactly bias² plus variance. (The ½ is there because our error has one.) A new example also carries its own noise, which adds a third part:

$$\text{generalization error} = \text{noise} + \text{bias}^2 + \text{variance}$$
"""

# %%
problem("bias_and_variance_at_one_point")

# %% [markdown]
r"""
### Lab: five hundred training sets

Now 500 people fit the wave. Each bar shows the three parts for one degree, averaged over all $x$. Raise the **degree** to 12. Then raise **m**, the size of each training set.

**Predict first:** which part will more examples shrink?
"""

# %%
labs.many_training_sets(wave).show()

# %% [markdown]
r"""
As the degree rises, the bias falls and the variance grows. This is the **bias-variance trade-off**, and it explains the U.

**For a fixed model, more examples shrink the variance, and hardly change the bias.** With more examples, the noise averages out. But a straight line through 300 points is still a straight line.

---

**End of sitting 2.** We measured bias and variance with 500 training sets and the true curve. In real work you have one training set, and no true curve. How can you tell which problem you have?
"""

# %% [markdown]
r"""
## 5. The diagnosis

You can measure $J_\text{train}$ and $J_\text{val}$. Bias shows in the first: a model that is too simple fails even on its own examples. Variance shows in the gap between them: the noise that a model has fitted does not help on new examples.

But when is a training error high? Suppose that a speech recognizer gets 12% of its training clips wrong. That sounds bad, until you learn that people get 11% of those clips wrong. So you need a **baseline** level of performance: a *good* error that you know can be reached. It can come from people, a rival method or an earlier model. For the wave it is 0.5.

Here is the rule that we use for every diagnosis. It makes two comparisons:

- **High bias:** the training error is more than 1.25 times the baseline.
- **High variance:** the validation error is more than 1.25 times the training error.

If neither is true, we say **good fit**. The comparisons are standard. The limit of 1.25 is this course's choice, so a ratio near it is weak evidence. Here are four recognizers, with a baseline of 11%:

| Training | Validation | Training / baseline | Validation / training | Diagnosis |
|--:|--:|--:|--:|---|
| 12% | 13% | 1.09 | 1.08 | good fit |
| 19% | 20% | **1.73** | 1.05 | high bias |
| 10% | 20% | 0.91 | **2.00** | high variance |
| 19% | 30% | **1.73** | **1.58** | both |

**The diagnosis says what to try next, and the validation error says which model to keep.** With few examples, even the best model can have high variance.

The second and third recognizers have the same validation error, and opposite problems. A model can also have both: it may lack an important feature, and overfit with a hundred useless ones.
"""

# %%
problem("two_ratios_of_a_diagnosis")

# %% [markdown]
r"""
### Lab: validation curves

These models train on 60 examples. The dots mark your model, and the caption applies the rule. Lower the **degree** to 1, and watch the diagnosis change. Then return to 12, and raise **λ**.

**Predict first:** high bias is at the left end of the degree curve. At which end of the λ curve is it?
"""

# %%
labs.validation_curves(x, y, x_val, y_val, 0.5, 60, choose_lambda).show()

# %% [markdown]
r"""
At the right end. A higher degree makes the model more flexible, and a larger λ makes it less flexible. So the two curves run in opposite directions.

## 6. Learning curves

The expensive question is whether to collect more data. You cannot try data that you do not have. But you can try *less* data, and look at the trend. A **learning curve** plots both errors against the number of training examples, $m$.
"""

# %%
plots.two_learning_curves(x, y, x_val, y_val, baseline=0.5)

# %% [markdown]
r"""
In both pictures, the training error *rises* with $m$. A line can pass exactly through two points, but not through twenty. The validation error falls, because each noisy point has less effect on the fit. So more data brings the two curves together.

- With **high bias**, they are already together, far above the baseline. More data will not help. So a narrow gap is good news only if both errors are low.
- With **high variance**, there is still a wide gap to close. More data will probably help.

To compute the curves, do this for each size $m$:

1. Train a new model on the first $m$ examples.
2. Measure its training error on **those $m$ examples**. The other rows are new to it, so they would hide the gap.
3. Measure its validation error on **the whole validation set**, so that all sizes are judged alike.
"""

# %%
problem("learning_curve_point_by_hand")

# %% [markdown]
r"""
### Exercise: the learning curve

Follow the three steps, and collect the errors in two lists.
"""


# %%
def learning_curve(fit, error, X, y, X_val, y_val, sizes):
    """Both errors, for a model trained on the first m examples, for each m in sizes.

    fit:     fit(X, y) gives theta
    error:   error(theta, X, y) gives one number
    returns: the training errors and the validation errors, each as long as sizes
    """
    raise NotImplementedError


check(learning_curve)

# %% [markdown]
r"""
### Lab: diagnose and improve

The pale lines come from your `learning_curve`, on one training set. The thick lines are medians over many. A triangle is an error too large for the chart. The model starts with high variance. Find three ways to lower its validation error, each with one slider.

**Predict first:** at degree 1, can any $m$ give a good fit?
"""

# %% notches={"λ": [1e-06, 0.001, 0.3, 1, 3, 10, 30, 1000], "degree": [1, 2, 3, 4, 8, 12], "m": [10, 20, 60, 100, 200, 500, 1000]}
labs.learning_curves(x, y, x_val, y_val, 0.5, learning_curve).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Raising $m$ to 200 gives a good fit. So does lowering the degree to 3. Raising λ to about 0.3 also narrows the gap, but from λ = 10 the model has high bias. At degree 1, no $m$ is enough: the validation error is almost the same with 1,000 examples as with 60.

</details>

---

**End of sitting 3.** You can diagnose a model from three numbers. So should you spend six months collecting more houses?
"""

# %% [markdown]
r"""
## 7. What to try next

Each remedy from the top of the page treats one of the two problems:

| For high bias | For high variance |
|---|---|
| add features | collect more examples |
| raise the degree | drop features, or lower the degree |
| lower λ | raise λ |

For a neural network, size has the role of the degree.

If you have both problems, treat the bias first. More data helps most when the bias is low. That needs a flexible model, and features that contain the answer: could an expert predict $y$ from $x$ alone?

So the work is a loop: **choose** a model, **train** it, **diagnose** it, and choose again. We try it on the houses of Ames, with prices in thousands of dollars. Dean De Cock, who collected them, advises leaving out the five largest.

Our baseline is a rival: boosted trees, a strong method that you will build in week 13. On real data we use the course's split, so that your numbers match the text.
"""

# %%
from sklearn.ensemble import HistGradientBoostingRegressor

houses = datasets.load("houses").query("area < 4000")
price = houses["price"].to_numpy() / 1000
train, val, test_set = selection.split(len(houses), np.random.default_rng(0))

SEVEN = ["area", "year_built", "basement_area", "garage_cars"]
SEVEN += ["bedrooms", "fireplaces", "year_remodeled"]
facts = houses[SEVEN].to_numpy()
_, mu, sigma = features.scale_features(facts[train])
facts = (facts - mu) / sigma

rival = HistGradientBoostingRegressor().fit(facts[train], price[train])
baseline = round(np.mean((rival.predict(facts[val]) - price[val]) ** 2) / 2, -1)
area_sets = facts[train, :1], price[train], facts[val, :1], price[val]
print(f"{len(train):,} training houses, and a baseline of {baseline:.0f}")

# %% [markdown]
r"""
### Draw it yourself

Our first model is a line that knows only the area. Would more houses help it? Get its two errors from `my.learning_curve(ridge.fit, ridge.error, *area_sets, sizes)`, for several sizes from 20 to 1,755. The `*` passes the four arrays one by one. Plot both, and add the baseline with `plt.axhline`.
"""

# %%
# Your turn: plot the training and validation errors against m.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
sizes = [20, 50, 100, 200, 400, 800, 1200, 1755]
J_train, J_val = my.learning_curve(ridge.fit, ridge.error, *area_sets, sizes)
plt.plot(sizes, J_train, "--", label="training error")
plt.plot(sizes, J_val, label="validation error")
plt.axhline(baseline, color="green", label="baseline")
plt.xlabel("training houses m")
plt.ylabel("error")
plt.legend()
plt.show()
```

The training curve is uneven, because it comes from one training set. But from 200 houses on, both errors stay above three times the baseline, and the validation error is flat from 800 on.

</details>

This is high bias, so more houses would not help. We add six more features instead, and then raise the degree one step at a time. Degree 2 adds the square of each feature, and the product of each pair.
"""


# %%
def attempt(columns, degree, lambdas=(0,)):
    X = features.polynomial_terms(facts[:, :columns], degree)
    lam = my.choose_lambda(
        ridge.fit, ridge.error, X[train], price[train], X[val], price[val], lambdas
    )
    theta = ridge.fit(X[train], price[train], lam)
    J_train, J_val = (ridge.error(theta, X[rows], price[rows]) for rows in (train, val))
    verdict = selection.verdict(J_train, J_val, baseline)  # the rule of section 5
    print(f"{columns:8} {degree:7} {X.shape[1]:6} {lam:4g} {J_train:9.0f} {J_val:11.0f}  {verdict}")
    return theta, X


print("features  degree  terms    λ  training  validation")
rounds = [attempt(1, degree=1), attempt(7, degree=1), attempt(7, degree=2)]
print("and if we go on:")
rounds += [attempt(7, degree=3), attempt(7, degree=4), attempt(7, 4, [1, 10, 100, 1000])]

house_theta, house_terms = rounds[2]
house_test_error = ridge.error(house_theta, house_terms[test_set], price[test_set])
print(f"test error of degree 2: {house_test_error:.0f}")

# %% [markdown]
r"""
With seven features, training / baseline is 611 / 400 = 1.53. That is still high bias, so we raise the degree. Now the two ratios are 0.90 and 1.16, which is a good fit. The validation error has fallen from 1,550 to 417, and **we needed no new houses**.

Going on gains almost nothing. Degree 4 has 329 terms, and overfits badly. The λ that your function chooses repairs most of that, though a wide gap remains.

The validation errors 413, 414 and 417 are almost equal, so we keep the simplest, with 35 terms. Only now do we use the test set. Our estimate of the generalization error is 449, a typical miss of $\sqrt{2 \times 449} = 30$ thousand dollars.

## 8. Error analysis

One number cannot say *which* examples go wrong. So start any project with a simple model, plot its learning curve, and then study its mistakes.

We build a spam filter from 5,710 e-mails, collected by the SpamAssassin project, which calls wanted mail *ham*. The 500 words that occur in the most training messages are our **vocabulary**. Feature $x_j$ is 1 if word $j$ is in the message, and 0 if not. With the vocabulary *buy, deal, meeting, now*, the message "Buy now, buy!" becomes $(1, 0, 0, 1)$.

The model is logistic regression, and its error is the share of wrong answers. `partial(logistic.fit, lam=1)` is that function with `lam` already filled in.
"""

# %%
spam = datasets.load("spam")
is_spam = spam["labels"]
mail_train, mail_val, _ = selection.split(len(is_spam), np.random.default_rng(0))


def word_features(counts, words):
    chosen = vocabulary.choose(counts[mail_train], words)[:500]
    return features.add_ones(vocabulary.presence(counts, words, chosen).toarray())


def share_wrong(theta, X, y):
    return np.mean((X @ theta > 0) != y)


mails, SIZES = word_features(spam["counts"], spam["words"]), [30, 100, 300, 1000, 3400]
mail_sets = mails[mail_train], is_spam[mail_train], mails[mail_val], is_spam[mail_val]
spam_curve = my.learning_curve(partial(logistic.fit, lam=1), share_wrong, *mail_sets, SIZES)

alt = "The training error stays near zero. The validation error falls to 3%, and is still falling."
labels = ("training messages m (log scale)", "wrong answers (%)")
plots.learning_curve(SIZES, *(100 * np.array(spam_curve)), labels, alt)

# %% [markdown]
r"""
The validation error is many times the training error. This is high variance, so more mail would help. But what kind of mail?

In **error analysis**, you read the validation examples that the model got wrong, sort them into kinds, and count. Our data has no text to read, so we use the collectors' folders. "Hard ham" is wanted mail that looks like spam. The cell's last lines try an idea that we explain below.
"""


# %%
def mistakes_of(X):
    theta = logistic.fit(X[mail_train], is_spam[mail_train], lam=1)
    return (X[mail_val] @ theta > 0) != is_spam[mail_val]


mistaken, folder = mistakes_of(mails), spam["folders"][mail_val]
kinds = {
    "easy ham": np.char.startswith(folder, "easy"),
    "hard ham": np.char.startswith(folder, "hard"),
    "spam": is_spam[mail_val] == 1,
}
for name, kind in kinds.items():
    print(f"{name:>8}: {mistaken[kind].sum():2} mistakes in {kind.sum():3} messages")

stem_mistaken = mistakes_of(word_features(*vocabulary.merge_stems(spam["counts"], spam["words"])))
print(f"\nin all: {mistaken.sum()} mistakes, or {stem_mistaken.sum()} with stemming")

# %% [markdown]
r"""
Hard ham is only 4% of the mail, but it causes 12 of the 35 mistakes. So collect more hard ham. The count also shows the most that you can gain: with no mistakes on hard ham, 23 would remain.

Other ideas have to be tried. **Stemming** cuts words to a common root, so that *offer*, *offers* and *offered* become one feature. Judge such an idea by one number, the validation error, with and without it. Here it saves 3 mistakes in 1,142 messages, which could easily be luck.
"""

# %%
problem("most_that_a_fix_can_gain")

# %% [markdown]
r"""
---

**End of sitting 4.** We judged the filter by its share of wrong answers. Can a classifier be right 95% of the time, and still be useless?
"""

# %% [markdown]
r"""
## 9. Precision and recall

An underactive thyroid makes people tired and cold, and is easy to treat once it is found. These patients' records come from the Garavan Institute and Ross Quinlan. Fewer than one in twenty is ill. Classes so unequal are called **imbalanced**, or **skewed**.

The table needs two repairs. We drop duplicate rows *before* splitting, so that no patient is in two sets. We fill each missing value with its column's median *after* splitting, from the training rows alone.
"""

# %%
thyroid = datasets.load("thyroid").drop_duplicates()
sick = thyroid.pop("hypothyroid").to_numpy()  # pop takes the column out of the table
thyroid["sex"] = thyroid["sex"].map({"M": 0, "F": 1})
p_train, p_val, p_test = selection.split(len(thyroid), np.random.default_rng(0))

filled = thyroid.fillna(thyroid.iloc[p_train].median()).to_numpy(dtype=float)
_, mu, sigma = features.scale_features(filled[p_train])
patients = features.add_ones((filled - mu) / sigma)
risk = logistic.sigmoid(patients @ logistic.fit(patients[p_train], sick[p_train], lam=1))
h_val, sick_val = risk[p_val], sick[p_val]

print(f"{len(p_val)} validation patients, of whom {sick_val.sum()} are ill")
print(f"accuracy of logistic regression: {metrics.accuracy(h_val >= 0.5, sick_val):.0%}")
print(f"accuracy of always predicting 0: {metrics.accuracy(0, sick_val):.0%}")

# %% [markdown]
r"""
A model that calls everybody healthy has 95% accuracy, and finds nobody. Accuracy mostly counts the healthy majority, so we need other measures. Take ten made-up patients, with the rare class as $y = 1$. We predict 1 when the probability $h$ reaches the threshold, 0.5.
"""

# %%
TEN_H = [0.05, 0.1, 0.2, 0.3, 0.4, 0.55, 0.6, 0.7, 0.8, 0.9]
TEN_Y = [0, 0, 0, 1, 0, 0, 1, 0, 1, 1]
plots.patients_in_order(TEN_H, TEN_Y, threshold=0.5)

# %% [markdown]
r"""
Each prediction is positive (1) or negative (0), and is true or false. The confusion matrix counts the four outcomes:

| | Predicted 0 | Predicted 1 |
|---|---|---|
| **Healthy** | 4 true negatives (TN) | 2 false positives (FP), or false alarms |
| **Ill** | 1 false negative (FN), or miss | 3 true positives (TP) |

**Precision** asks: of the patients that we *predict* to be ill, what share are ill? Here that is 3 of 5, or 0.6. **Recall** asks: of the patients who *are* ill, what share do we find? That is 3 of 4, or 0.75.

$$P = \frac{TP}{TP + FP} \qquad\qquad R = \frac{TP}{TP + FN}$$

Neither uses the true negatives, so the healthy majority cannot raise them. Always predicting 0 has a recall of 0. Always predicting 1 has a recall of 1, but its precision is only the share of patients who are ill.
"""

# %%
problem("precision_and_recall_from_counts")

# %% [markdown]
r"""
### Exercise: precision and recall

`(predictions == 1) & (y == 1)` is true where both conditions hold, and `np.sum` counts those places.
"""


# %%
def precision_recall(predictions, y):
    """Precision and recall, each 0 if its denominator is 0.

    predictions, y: (m,) of 0s and 1s
    returns:        two numbers: precision, recall
    """
    raise NotImplementedError


check(precision_recall)

# %% [markdown]
r"""
### One number for both

To choose between models, we want a single number. The average of $P$ and $R$ is a poor one, because a useless model can have a recall of 1. The **F₁ score** is high only when both are high:

$$F_1 = \frac{2PR}{P + R}$$

For the first model below, that is 2 × 0.5 × 0.4 / 0.9 = 0.444.

| Model | $P$ | $R$ | Average | $F_1$ |
|---|--:|--:|--:|--:|
| balanced | 0.5 | 0.4 | 0.45 | **0.444** |
| rarely predicts 1 | 0.7 | 0.1 | 0.4 | 0.175 |
| always predicts 1 | 0.02 | 1 | **0.51** | 0.039 |

The average prefers the useless model. $F_1$ puts it last, because the product $PR$ is small if either score is small. $F_1$ is called the **harmonic mean** of $P$ and $R$.

### Exercise: F₁
"""


# %%
def f1_score(precision, recall):
    """2PR / (P + R), or 0 if both are 0.

    returns: one number
    """
    raise NotImplementedError


check(f1_score)

# %% [markdown]
r"""
## 10. Choosing the threshold

The threshold need not be 0.5. Lower it, and we find more of the ill, but usually with more false alarms. The **precision-recall curve** shows both scores at every threshold. Here it is for the real patients.
"""

# %%
plots.precision_against_recall(h_val, sick_val)

# %% [markdown]
r"""
The threshold only moves you along this curve. To move the curve toward the top right corner, you need a better model.

The threshold is a hyperparameter, so choose it on the validation set. The predictions change only when it passes some patient's $h$, so only those values need to be tried. Here are three, for the ten patients:

| Threshold | Predicted ill | TP | $P$ | $R$ | $F_1$ |
|--:|--:|--:|--:|--:|--:|
| 0.3 | 7 | 4 | 4/7 | 4/4 | 0.73 |
| 0.6 | 4 | 3 | 3/4 | 3/4 | **0.75** |
| 0.8 | 2 | 2 | 2/2 | 2/4 | 0.67 |
"""

# %%
problem("f1_at_two_thresholds")

# %% [markdown]
r"""
### Exercise: the best threshold

Compute $F_1$ for each value in `np.unique(h)`, with your last two functions.
"""


# %%
def best_threshold(h, y):
    """The threshold at which predicting 1 for h >= threshold has the highest F1.

    h:       (m,) of probabilities
    y:       (m,) of 0s and 1s
    returns: one number; if several tie, any of them
    """
    raise NotImplementedError


check(best_threshold)

# %% [markdown]
r"""
### Lab: precision against recall

The bars count the validation patients by their $h$: the ill above the line, and the healthy below. Find a threshold that misses nobody, and one with no false alarms.

**Predict first:** as the threshold rises, can recall ever rise? Can precision ever fall?
"""

# %%
STATES = ("healthy", "ill")
labs.precision_and_recall(
    h_val, sick_val, precision_recall, f1_score, best_threshold, STATES
).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Recall never rises. Precision usually rises, but it can fall when the threshold passes an ill patient. On this slider, 0.027 misses nobody, with 55 false alarms. At 0.69 there are none, but we find only 17 of the 32.

</details>

$F_1$ treats a miss and a false alarm as equally bad. If a miss is ten times worse, choose the threshold with the lowest $10 \times FN + FP$.

The best validation $F_1$ is the winner of hundreds of tries, so it is probably too high. We fix the threshold, and use the test set.
"""

# %%
threshold = my.best_threshold(h_val, sick_val)
P, R = my.precision_recall((risk[p_test] >= threshold).astype(int), sick[p_test])
test_f1 = my.f1_score(P, R)

print(f"threshold {threshold:.2f}: precision {P:.2f}, recall {R:.2f}, F₁ {test_f1:.2f}")

# %% [markdown]
r"""
That is a good result, but the test set has only 28 ill patients. Other splits give an $F_1$ between about 0.6 and 0.9. With a rare class, you need many *positive* test examples.

---

**End of sitting 5.** Each of these scores depends on the threshold. Can you compare two models before you choose one?
"""

# %% [markdown]
r"""
## 11. The ROC curve

For each threshold, ask two questions. What share of the ill do we find? That is the recall, or **true positive rate**. What share of the healthy get a false alarm? That is the **false positive rate**. For the ten patients:

| Threshold | False positive rate | True positive rate |
|--:|--:|--:|
| 0.8 | 0/6 | 2/4 |
| 0.6 | 1/6 | 3/4 |
| 0.3 | 3/6 | 4/4 |

Each row is one point of the **ROC curve** (receiver operating characteristic). As the threshold falls, each ill patient moves the curve up, and each healthy one moves it right. The real patients' curve is on the right.
"""

# %%
alt = "Precision falls steeply as recall nears 1, but the ROC curve stays near its top left corner."
plots.two_curves(h_val, sick_val, threshold, alt)

# %% [markdown]
r"""
A perfect model passes all the ill first, so it reaches the top left corner. Random guessing gives the diagonal. So the **area under the curve**, or **AUC**, is 1 for a perfect model and 0.5 for guessing. Ours is 0.99.

The AUC is also the chance that a random ill patient has a higher $h$ than a random healthy one. Suppose that two ill patients get 0.9 and 0.4, and two healthy ones get 0.6 and 0.2. Of the four ill-healthy pairs, only (0.4, 0.6) is in the wrong order. So the AUC is 3/4.
"""

# %%
problem("auc_by_counting_pairs")

# %% [markdown]
r"""
With a rare class, a high AUC can hide many false alarms. On the validation set, our threshold finds 28 ill patients with 6 false alarms, so its precision is 28/34 = 0.82. With ten times as many healthy patients, there would be 60 false alarms, and precision would fall to 28/88 = 0.32. The ROC curve would not change, because each of its rates is a share within one class.

## 12. The same in scikit-learn

`cross_val_score` does five-fold cross-validation with `cv=5`. A **pipeline** repeats the filling and scaling in each round, from that round's training rows. The library reports **scores**, for which higher is better.
"""

# %%
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
library = {}
for name in ["accuracy", "precision", "recall", "f1", "roc_auc"]:
    library[name] = cross_val_score(model, thyroid.iloc[p_train], sick[p_train], cv=5, scoring=name)
    print(f"{name:>9}: {library[name].mean():.2f}")

# %% [markdown]
r"""
Precision, recall and $F_1$ are at a threshold of 0.5 here. `sklearn.model_selection` also has `train_test_split`, `learning_curve` and `GridSearchCV`.

## Quiz
"""

# %%
quiz("week06")

# %% [markdown]
r"""
## Summary

Fit on the training set, choose on the validation set, and estimate the generalization error on the test set, once. With few examples, choose by cross-validation.

| Diagnosis | Evidence | Remedy |
|---|---|---|
| **High bias** | $J_\text{train}$ is over 1.25 times the baseline | better features, a more flexible model |
| **High variance** | $J_\text{val}$ is over 1.25 times $J_\text{train}$ | more examples, a less flexible model |

A learning curve shows whether more data will help, and error analysis shows which kind. For a rare class, use precision, recall and $F_1$ in place of accuracy.

To apply this week to a table of yours, open [Your own data](your_own_data.ipynb).

## On your own

Imagine a survey whose only scale broke after weighing 35 people. For everybody, you still have 24 other measurements, such as height. (These real people were measured by Grete Heinz, Louis Peterson, Roger Johnson and Carter Kerk.)
"""

# %%
from coursekit.exercises.tasks import week06 as task

taped, kg, only_taped = task.load()

print(f"weighed: {taped.shape}, from {kg.min():.0f} to {kg.max():.0f} kg")
print(f"not weighed: {only_taped.shape}")

# %% [markdown]
r"""
Predict the missing weights. Your error may be at most 1.25 times that of `ridge.fit` with its best λ. Also **promise an error**: the $J$ that you expect on those people. It must be right within a factor of 1.7, either way. You have too few people for a validation set. Allow 30 minutes.
"""

# %%
guessed_kg = None  # one weight for each row of only_taped
promised_error = None  # one number

check("tape_measure", (guessed_kg, promised_error))

# %% [markdown]
r"""
Next, [From a table to a model](from_table_to_model.ipynb) does a whole job with everyday tools. Then [Project 1](project1_loans.ipynb) leaves the job to you. The [review](review.ipynb#After-week-6) has more bugs to find.

## Going deeper

Nothing later in the course needs this section. Choose the topics that interest you.

### Does a curve with many bends have high variance?

Here is the lab of section 4 again, with a true curve that bends more often.

**Predict first:** which has more variance: degree 12 with 300 examples, or a straight line with 20?
"""

# %%
ripple_lab = labs.many_training_sets(lambda x: 2 * np.sin(7 * x))
ripple_lab.show()

# %% [markdown]
r"""
The straight line has about twice as much. The polynomial bends because the truth does, and it makes the *same* bends for every training set. Variance is how much the fit changes with the training set. Many bends are only a common symptom.

### The best degree depends on the amount of data

This lab predicts house prices from the area, the year built and the basement's area. With those three features, boosted trees reach an error of 520, which is the baseline. The left panel shows predicted against actual prices, so a perfect model would put every dot on the diagonal.

**Predict first:** is the best degree for 30 houses also the best for 1,000?
"""

# %% notches={"λ": [1e-06, 1, 100], "degree": [1, 2, 3, 4], "m": [30, 150, 1000]}
home_sets = facts[train, :3], price[train], facts[val, :3], price[val]
PRICE = ("", "price (thousands of dollars)")

house_lab = labs.learning_curves(*home_sets, 520, learning_curve, PRICE, shuffles=31)
house_lab.show()

# %% [markdown]
r"""
No. Leave λ at its smallest. With 30 houses, degree 1 has the lowest validation error. With 1,000 houses it has the highest. So a diagnosis belongs to a model *and* an amount of data.

With a very large λ, more examples lower *both* errors, although the problem is bias. The penalty is multiplied by $\lambda / m$, so raising $m$ weakens it. Lowering λ does the same at no cost.

<in-jupyterlab>To use a lab's result in your own code, read `house_lab.settings` for its sliders, and `house_lab.reading` for its numbers.

### How large should a network be?

For a neural network, the number of hidden units has the role of the degree. We train three networks on 1,000 handwritten digits, and validate on 1,000 more.

**Predict first:** the largest has about 80 weights for each example. Will it generalize worse than the middle one?
"""

# %%
from coursekit.models import network

digits = datasets.load("digits")
pixels, digit = digits["pixels"][:2000] / 255, digits["labels"][:2000]
X_ink, Y_ink = pixels[:1000], network.one_hot(digit[:1000], classes=10)
settings = {"lam": 0.3, "alpha": 1, "epochs": 10, "batch_size": 50}

by_size = {}
for units in [3, 25, 100]:
    rng = np.random.default_rng(0)
    initial = network.initialize([784, units, 10], 0.12, rng)
    *_, weights = network.train(initial, X_ink, Y_ink, rng=rng, **settings)  # the last epoch's
    wrong = network.predict(weights, pixels) != digit
    by_size[units] = on_seen, on_new = wrong[:1000].mean(), wrong[1000:].mean()
    print(f"{units:3} hidden units: training error {on_seen:3.0%}, validation error {on_new:3.0%}")

# %% [markdown]
r"""
No. Three hidden units are too few, and fail even on the training set. The other two networks have high variance, but the larger is about as good as the smaller. With a suitable λ, a large network is seldom worse than a small one. So enlarge the network until its training error is acceptable, and then add data until its validation error is.

### Do capital letters matter?

Should *FREE* and *free* be one word? Our counts have no capitals, so here are sixteen messages made up for the course (model-written). With so few, we make each message its own fold. This is **leave-one-out cross-validation**.
"""

# %%
junk = [
    "WIN a FREE phone NOW", "FREE pills order NOW", "claim your CASH prize NOW",
    "you WIN call TODAY", "FREE CASH for you", "order cheap pills TODAY",
    "cheap loans call NOW", "claim your FREE prize",
]  # fmt: skip
wanted = [
    "are you free for lunch today", "call me when you are free", "did we win the game",
    "we are at lunch now", "the order is on my desk", "bring me cash for the game",
    "the meeting is now at two", "my phone is on your desk",
]  # fmt: skip
is_junk = np.array([1] * len(junk) + [0] * len(wanted))

by_case = {}
for name, change in {"capitals kept": str, "all lower case": str.lower}.items():
    texts = [change(message).split() for message in junk + wanted]
    words = sorted({word for text in texts for word in text})
    X_text = features.add_ones([vocabulary.features(text, words) for text in texts])
    fit = partial(logistic.fit, lam=1)
    by_case[name] = my.cross_validation_error(fit, share_wrong, X_text, is_junk, len(texts))
    print(f"{name:>14}: {by_case[name]:.0%} wrong")

# %% [markdown]
r"""
Capitals help here, but only because this spam was written with many of them. <in-jupyterlab>Put messages from your own inbox into the two lists, and see whether the result holds.

### When a narrower model is better

Suppose that your clients buy only houses under 1,000 square feet. A model of the whole town is fitted mostly to houses that they will never see.

**Predict first:** can a model improve by losing 85% of its training set?
"""

# %%
is_small = houses["area"].to_numpy() < 1000
small_train, small_val = train[is_small[train]], val[is_small[val]]

reach = {}
for name, rows in [("all houses", train), ("small houses", small_train)]:
    theta = ridge.fit(facts[rows, :3], price[rows])
    on_small = ridge.error(theta, facts[small_val, :3], price[small_val])
    on_all = ridge.error(theta, facts[val, :3], price[val])
    reach[name] = on_small, on_all
    print(f"trained on {len(rows):4} ({name}): error {on_small:.0f} on small, {on_all:.0f} on all")

# %% [markdown]
r"""
Yes, on the houses that matter. One linear model cannot fit both small and large houses, so leaving out the large ones lowers the bias on the small ones. This works when the model has high bias, and enough examples remain. Make sure that your validation set holds the cases that you care about.

### Can a model be better than its labels?

We damage the labels of week 3's tumors in two ways. A careless labeler flips a quarter of them at random. A mistaken labeler calls every tumor benign unless it is very large.

**Predict first:** trained on each, how often will a model give the *true* label of a new tumor?
"""

# %%
tumors, rng = datasets.load("tumors"), np.random.default_rng(0)
truth, size = tumors.pop("malignant").to_numpy(), tumors["mean_radius"].to_numpy()
known, unknown = np.split(rng.permutation(len(truth)), [400])  # cut after 400 rows
_, mu, sigma = features.scale_features(tumors.to_numpy()[known])
cells = features.add_ones((tumors.to_numpy() - mu) / sigma)

careless = np.where(rng.random(len(truth)) < 0.25, 1 - truth, truth)
by_labeler = {}
for name, given in [("careless", careless), ("mistaken", (size > 19).astype(int))]:
    theta = logistic.fit(cells[known], given[known], lam=10)
    model_right = metrics.accuracy(cells[unknown] @ theta >= 0, truth[unknown])
    labels_right = metrics.accuracy(given[known], truth[known])
    by_labeler[name] = labels_right, model_right
    print(f"{name}: labels {labels_right:.0%} right, model {model_right:.0%} right")

# %% [markdown]
r"""
The first model is right far more often than its labels. Random errors have no pattern, so a simple model follows the majority, which is right. The second model learns the labeler's mistake, like any other pattern.

So a model can be better than its labels if their errors are random. You need true labels to see that. If you can check only some of yours, check the validation and test sets.

### Four simple learners

How much does the choice of algorithm matter? In 2001, Michele Banko and Eric Brill trained four simple learners to choose between words such as *then* and *than*, on up to a billion words of text. We make a small version of their comparison, on the spam.

- The **perceptron** predicts $h = 1$ if $\theta^T x > 0$, and $h = 0$ if not. After each example, it updates $\theta := \theta + (y - h)\,x$.
- **Winnow** also learns from its mistakes, but it *multiplies* or divides the weights of the words in the message by a fixed factor.
- **Naive Bayes** treats each word as separate evidence, with the weight $\theta_j = \log \frac{\text{share of word } j \text{ in spam}}{\text{share of word } j \text{ in ham}}$.
- **Nearest neighbor** does not train at all. It copies the label of the most similar training message.

**Predict first:** which is better: the best of the four with 100 messages, or the worst with 3,000?
"""

# %%
from coursekit.models import simple

AMOUNTS, X_new = [10, 30, 100, 300, 1000, 3000], mails[mail_val]
learners = {
    "perceptron": lambda X, y: X_new @ simple.perceptron(X, y) > 0,
    "winnow": lambda X, y: X_new @ simple.winnow(X, y) > 0,
    "naive Bayes": lambda X, y: X_new @ simple.naive_bayes(X, y) > 0,
    "nearest neighbor": lambda X, y: simple.nearest_neighbor(X, y, X_new),
}
rng = np.random.default_rng(0)
shuffles = [rng.permutation(mail_train) for _ in range(2)]

results = {name: [] for name in learners}
for name, learn in learners.items():
    for m in AMOUNTS:
        answers = [learn(mails[rows[:m]], is_spam[rows[:m]]) for rows in shuffles]
        results[name].append(100 * np.mean(np.array(answers) != is_spam[mail_val]))

alt = "All four errors fall from about 20% with 10 messages to about 5% with 3,000."
charts.curves(AMOUNTS, results, (labels[0], "validation error (%)"), alt, log="x")

# %% [markdown]
r"""
The worst learner with 3,000 messages is better than the best with 100. Naive Bayes leads while there is little data, and then the others reach it. So a ranking from a small sample may not hold for a large one.

More data wins here because the words of a message contain the answer. A million houses would not make the area alone a good guide to the price.

### Is a perceptron logistic regression?

Both compute $\theta^T x$, and both change $\theta$ in proportion to $(y - h)\,x$. But logistic regression's $h$ is the sigmoid of $\theta^T x$. Compare them on one example.
"""

# %%
problem("perceptron_and_logistic_step")

# %% [markdown]
r"""
They are different models. The perceptron's $h$ is exactly 0 or 1, so it learns only from mistakes. It stops at the first boundary that makes none, and gives no probabilities. Logistic regression's $h$ is never exactly 0 or 1, so every example keeps changing $\theta$.
"""

# %% [markdown] next="from_table_to_model"
r"""
The digits are from MNIST, by Yann LeCun and Corinna Cortes. The tumors were measured by William Wolberg, Nick Street and Olvi Mangasarian.

**Previous:** [Week 5: Backpropagation](week05_backpropagation.ipynb) · **Next:** [From a table to a model](from_table_to_model.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
