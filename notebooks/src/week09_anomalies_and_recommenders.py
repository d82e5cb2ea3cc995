# %% [markdown]
r"""
# Week 9: Anomalies and recommenders

Nine sensors on a space shuttle report, again and again, and nearly always all is well. You are asked to raise an alarm when it is not. The next fault may never have happened before. Can a model that has seen only good days recognize a bad one?

The second question sounds unrelated. Some hundreds of people have each rated a few films. Knowing nothing about what is *in* any film, can you tell me what to watch tonight?

By the end you will be able to:

- model what is normal with a **Gaussian**, and choose how unlikely is too unlikely;
- repair a detector that misses things, with a transform, a new feature or a **covariance matrix**;
- learn features and tastes together, by **collaborative filtering**;
- get a list of films from your own ratings.

This is a double week, in four sittings. Part B, from section 8, does not depend on part A.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: a first detector | `fit_gaussian`, `gaussian_log_density`, `select_epsilon` | 70 minutes |
| 2 | 4–7: repairing it | `multivariate_log_density` | 60 minutes |
| 3 | 8–10: filling in a table | `collaborative_cost`, `collaborative_gradients`, `normalize_ratings` | 70 minutes |
| 4 | 11–13: real ratings, and the quiz; on your own | | 75 minutes |
"""

# %%
import time

import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.errors import CourseError
from coursekit.labs import week09 as labs
from coursekit.models import anomaly, features, logistic, metrics, recommender
from coursekit.plots import charts
from coursekit.plots.week08 import ellipses

# %% [markdown]
r"""
# Part A: Anomaly detection

## 1. Learn what normal looks like

You know when your refrigerator sounds wrong, though nobody ever played you recordings of broken ones. You have heard the normal hum so often that anything else stands out. That is the whole plan. From normal examples alone we build a function $p(x)$ that is high where examples are common and low where they are rare. Then we pick a small number $\varepsilon$ (epsilon), and

$$\text{flag } x \text{ as an anomaly if } p(x) < \varepsilon .$$

The readings come from NASA, by way of the UCI Statlog and ODDS collections, which do not say what the sensors measure. Some are labeled as anomalies. We keep all of those out of training, and use them only to judge the result: half for validation, and half for the test.
"""

# %%
show_source(anomaly.split)

# %%
shuttle = datasets.load("shuttle")
readings, is_anomaly = shuttle.drop(columns="anomaly").to_numpy(float), shuttle["anomaly"] == 1
normal, flawed = readings[~is_anomaly], readings[is_anomaly]

X_train, X_val, y_val, X_test, y_test = anomaly.split(normal, flawed)
print(f"training: {len(X_train):,} normal readings")
print(f"validation: {np.sum(y_val == 0):,} normal and {y_val.sum():,} anomalous")

# %% [markdown]
r"""
Start with one sensor. The dots show how often each of its values turns up on good days.
"""

# %%
mu, variances = anomaly.fit_gaussian(X_train)
values = np.arange(-5, 90)
shares = [np.mean(X_train[:, 6] == value) for value in values]  # sensor 7 is column 6
bell = np.exp(-((values - mu[6]) ** 2) / (2 * variances[6])) / np.sqrt(2 * np.pi * variances[6])

charts.curves(
    values,
    {"Gaussian": bell},
    points=(values, shares),
    labels=("sensor 7", "share of the normal readings"),
    alt="Normal readings of sensor 7 (dots) pile up near 40. The fitted bell follows them roughly.",
)

# %% [markdown]
r"""
They pile up in the middle and thin out on both sides. The standard model for that is the bell curve, or [**Gaussian**](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian). The fit is rough, and that will do: we need it only to say that 40 is ordinary and that 5 is not. A bell is fixed by its center, the mean $\mu$, and its width, the standard deviation $\sigma$:

$$p(x; \mu, \sigma^2) = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\left( -\frac{(x - \mu)^2}{2\sigma^2} \right)$$

Read it from the inside. Count how many standard deviations $x$ is from the mean, and square that, so that too low and too high count alike. Halve it. Then $\exp(-t)$, which means $e^{-t}$, turns it into a height that is 1 at the mean and falls away fast. The factor in front only makes the area under the curve equal 1.

With $\mu = 40$ and $\sigma = 10$, that factor is 0.04. A reading of 50 is one $\sigma$ out, and gets $0.04\,e^{-0.5} = 0.024$. A reading of 10 is three out, and gets $0.04\,e^{-4.5} = 0.0004$.

The height is called a **density**. It is not a probability, and a narrow bell can be taller than 1. Probabilities are *areas* under it.

To fit the bell to feature $j$, use the data's own mean and variance, as week 8 measured them. No descent is needed, and no scaling either, since each feature is measured against its own $\sigma$:

$$\mu_j = \frac{1}{m} \sum_{i=1}^{m} x_j^{(i)} \qquad\qquad \sigma_j^2 = \frac{1}{m} \sum_{i=1}^{m} \left( x_j^{(i)} - \mu_j \right)^2$$

### Exercise: fit the Gaussians
"""


# %%
def fit_gaussian(X):
    """The mean and the variance of every feature.

    X:       (m, n) with no column of ones
    returns: mu (n,) and var (n,)
    """
    raise NotImplementedError


check(fit_gaussian)

# %% [markdown]
r"""
## 2. Many features: multiply, in logs

If one reading in ten is this hot, and one in ten is this fast, then one in a hundred is both, provided that heat tells you nothing about speed. Features like that are called **independent**, and their densities multiply. $\prod$ is to multiplying what $\sum$ is to adding:

$$p(x) = \prod_{j=1}^{n} p(x_j; \mu_j, \sigma_j^2)$$

Two features with densities of 0.024 and 0.0004 give about 0.00001 together. So one wild feature drags the product down. Real features are seldom independent, but it is useful anyway. It does have a practical flaw. Here is the most ordinary example possible, exactly at the mean of every feature, with every $\sigma = 1$:
"""

# %%
for count in [10, 100, 1000]:
    peaks = np.full(count, 1 / np.sqrt(2 * np.pi))
    print(f"{count:4} features: p = {np.prod(peaks):<8.2g} log p = {np.sum(np.log(peaks)):.1f}")

# %% [markdown]
r"""
The true value of the last one is about $10^{-399}$, and the smallest positive number that NumPy's floats can hold is about $10^{-323}$. This is **underflow**: every example gets 0, and the ordinary can no longer be told from the bizarre. The [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms) has no such trouble, because it turns the product into a sum, and it cancels the exponential too:

$$\log p(x) = \sum_{j=1}^{n} \left[ -\frac{1}{2} \log\left(2\pi\sigma_j^2\right) - \frac{(x_j - \mu_j)^2}{2\sigma_j^2} \right]$$

With $\sigma = 1$, each feature adds $-0.92$, less half its squared distance from the mean. Two features that are 1 and 3 away give $-1.42 - 5.42 = -6.84$.

Logs keep things in order, so $\log p(x) < \log\varepsilon$ flags the same examples as before. From here on we never form $p$ itself.

### Exercise: the log density

$\pi$ is `np.pi`. One of the checks has 1,000 features, and another has a reading so far out that its density underflows all alone.
"""


# %%
def gaussian_log_density(X, mu, var):
    """log p(x) for every example, with the features taken as independent.

    X: (m, n)   mu: (n,)   var: (n,)
    returns: (m,)
    """
    raise NotImplementedError


check(gaussian_log_density)

# %% [markdown]
r"""
## 3. How unlikely is too unlikely?

The normal data cannot tell us where to put $\varepsilon$. This is what the labeled anomalies are for. They are the rare class, so accuracy would flatter a detector that never spoke, and we use week 6's remedy: try every threshold on the validation set, and keep the one with the highest $F_1 = 2PR / (P + R)$. Precision $P$ is the share of the alarms that are real, and recall $R$ is the share of the anomalies that are caught.

### Exercise: select ε

The flags change only when the threshold passes one of the examples, so the values in `np.unique(log_p)` are all the candidates that you need. `metrics.precision_recall(predictions, y)` and `metrics.f1_score(precision, recall)` do the scoring. If several thresholds tie, any of them will do.
"""


# %%
def select_epsilon(log_p, y):
    """The threshold for which flagging log_p < threshold has the highest F1.

    log_p:   (m,) the log densities of the validation examples
    y:       (m,) 1 for an anomaly, 0 for a normal example
    returns: log ε, and its F1
    """
    raise NotImplementedError


check(select_epsilon)

# %% [markdown]
r"""
### Lab: draw the line around normal

This detector sees only sensors 3 and 7, so that we can look at it. The black line is where $p(x) = \varepsilon$, and everything outside it is flagged. One mark may stand for hundreds of equal readings, and any off the picture are drawn at its edge.

Drag ε to the left, and the scores are drawn as you go.

**Predict first:** when you *lower* ε, does the ring grow or shrink? Which kind of mistake becomes more common?
"""

# %%
two_sensors = X_train[:, [2, 6]], X_val[:, [2, 6]], y_val
independent_code = fit_gaussian, gaussian_log_density, select_epsilon
SENSORS = ("sensor 3", "sensor 7")

labs.threshold(*two_sensors, *independent_code, labels=SENSORS, multivariate=False).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The ring *grows*, so more anomalies are missed, and recall falls. At the far right, almost every anomaly is caught, along with thousands of good readings.

The best $F_1$ is about 0.9. The anomalies sit in tight clumps, so one more notch to the left misses hundreds of them at once.

Now look at the false alarms that remain. Most are at the upper right, where both sensors read high *together*, as they often do on a good day. The cloud leans, and our ring cannot. Section 6 will fix that.

</details>

Think of $p$ as a hill, and of ε as the sea level. Lower the sea, and the island that counts as normal grows: fewer false alarms, and more missed anomalies.

Now all nine sensors. We fit on the training set, choose ε on the validation set, and only then open the test set.
"""


# %%
def detect(X_train, X_val, y_val, X_test, y_test, fit=anomaly.fit_gaussian, at=anomaly.log_density):
    """The best F1 on the validation set, and the F1 of that same threshold on the test set."""
    parameters = fit(X_train)
    log_epsilon, f1_val = anomaly.select_epsilon(at(X_val, *parameters), y_val)
    flagged = at(X_test, *parameters) < log_epsilon
    return f1_val, metrics.f1_score(*metrics.precision_recall(flagged, y_test))


f1_val, f1_test = detect(X_train, X_val, y_val, X_test, y_test)
print(f"F₁ on validation: {f1_val:.3f}, on the test set: {f1_test:.3f}")

# %% [markdown]
r"""
Nine bells and one threshold reach an $F_1$ of 0.975 on unseen readings.

### When anomalies are really scarce

A factory is more likely to have 10,000 good engines and 20 flawed ones. The same recipe then gives 6,000 good engines for training, 2,000 good and 10 flawed for validation, and 2,000 and 10 for the test. With so few, it is tempting to skip the test set and report the validation score. Let us cut the shuttle data down to that size, 200 times over.

**Predict first:** ε is only one number. Can choosing one number overfit?
"""

# %%
rng = np.random.default_rng(0)
scarce = []
for _ in range(200):
    good, bad = rng.choice(normal, 10_000, replace=False), rng.choice(flawed, 20, replace=False)
    scarce.append(detect(*anomaly.split(good, bad)))

print("average F₁ on validation {:.2f}, on test {:.2f}".format(*np.mean(scarce, axis=0)))
print("middle 90% of the test scores:", np.percentile(scarce, [5, 95], axis=0)[:, 1].round(2))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Yes, a little: validation promises 0.84 on average, and the test delivers 0.82. One test says 0.67 and another 0.95. The averages are below 0.97 partly because rarer anomalies make precision harder to keep.

</details>

A threshold placed to suit ten particular anomalies looks better on those ten than it is. Every further choice made on them adds to the flattery, so keep a test set. And a score from ten anomalies is largely luck, so quote it with its counts.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** You have a working detector: a bell for each feature, their log densities added up, and a threshold chosen by $F_1$. It needed labels only to place ε. Next we find out what it misses. <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 4. Features decide everything

Labels can teach a classifier to ignore a poor feature. A detector trains without them, so it believes whatever you give it.

### Make each feature look like a bell

Prices, sizes and waiting times are lopsided: they cannot go below zero, and they have a long tail on the right. A Gaussian fitted to one is astonished by every large value, and blind to the small ones. The remedy is to model $\sqrt{x}$, or some other power, or $\log x$, each of which pulls the long tail in. (If $x$ can be zero, use $\log(x + c)$ with a small constant $c$.)

To judge the result by a number, compare shares. If 62% of the data lies below the mean, where a bell has 50%, the two disagree there by 0.12. The largest such disagreement, at any value, is the **Kolmogorov–Smirnov distance**, which the lab calls the **gap**. A perfect bell has a gap of 0.

### Lab: straighten a lopsided feature

Here are the prices of the Ames houses from week 1. A power of 1 leaves them alone, and 0.5 is the square root. As the power nears 0, the shape nears that of $\log x$, so the slider uses the log there. As the prices stand, $3\sigma$ below the mean is a *negative* price. A house could be given away without raising an alarm, while 45 are flagged merely for being grand.

**Predict first:** the square root should help. Will a lower power always help more?
"""

# %%
prices = datasets.load("houses")["price"]

labs.transform(prices, fit_gaussian, label="price").show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. The square root helps, and the log helps most: the gap falls from 0.123 to 0.041, and the alarms are shared between the tails, 11 low and 9 high. Go past it, and the long tail grows back on the other side.

</details>

Try a few powers, keep the one that looks most like a bell, and apply that same one to the validation and test sets.

### Look at what it missed

Here are 10,020 web servers, generated for this lesson. A healthy one works harder the more traffic it gets. Twenty are stuck in a loop, and keep their processor (CPU) busy while serving few requests.
"""


# %%
def servers(count, traffic, spread, effort, seed):
    """Rows of (requests per second, CPU load in percent)."""
    rng = np.random.default_rng(seed)
    requests = rng.normal(traffic, spread, count)
    return np.column_stack([requests, requests * effort * rng.normal(1, 0.06, count)])


healthy, looping = servers(10_000, 500, 80, 0.1, seed=1), servers(20, 410, 20, 0.145, seed=2)
S_train, S_val, s_val, S_test, s_test = anomaly.split(healthy, looping)
SERVER_AXES = ("traffic (requests per second)", "CPU load (%)")

charts.classes(
    S_val,
    s_val,
    ["healthy", "looping"],
    SERVER_AXES,
    alt="Healthy servers form a rising band. "
    "Ten looping ones sit above it, at ordinary traffic and ordinary load.",
)

# %% [markdown]
r"""
This picture is week 6's error analysis: take the validation anomalies, and ask what *you* can see that the model cannot. A load of 60% is ordinary. So are 400 requests a second. The model looks at each in turn, and finds nothing. What is odd is that much work *for* that little traffic, so let us hand it exactly that:

$$x_3 = \frac{\text{CPU load}}{\text{traffic}}$$
"""


# %%
def with_ratio(S):
    return np.column_stack([S, S[:, 1] / S[:, 0]])


plain = detect(S_train, S_val, s_val, S_test, s_test)
ratio = detect(with_ratio(S_train), with_ratio(S_val), s_val, with_ratio(S_test), s_test)
print(f"test F₁ from traffic and load: {plain[1]:.2f}; with their ratio too: {ratio[1]:.2f}")

# %% [markdown]
r"""
## 5. Why not just train a classifier?

We do have ten labeled faults, so we could give them to logistic regression. Let us do that, with the same three features. Then comes a fault that nobody has seen before: ten servers whose program has crashed, so that they answer every request with an error, and hardly work at all.

**Predict first:** how many of each kind will each method catch?
"""

# %%
crashed = servers(10, 590, 25, 0.055, seed=3)

labeled, center, scale = features.scale_features(with_ratio(S_val))
classifier = logistic.fit(features.add_ones(labeled), s_val, lam=0.1)
usual = anomaly.fit_gaussian(with_ratio(S_train))
limit, _ = anomaly.select_epsilon(anomaly.log_density(with_ratio(S_val), *usual), s_val)

caught = {}
for fault, S in [("looping", with_ratio(S_test[s_test == 1])), ("crashed", with_ratio(crashed))]:
    by_classifier = features.add_ones((S - center) / scale) @ classifier >= 0
    caught[fault] = by_classifier.sum(), np.sum(anomaly.log_density(S, *usual) < limit)
    print("{}: the classifier catches {} of 10, the detector {}".format(fault, *caught[fault]))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Both catch the familiar fault. The classifier misses every crash: it learned that a high ratio is bad, so a very low one looks like splendid health.

</details>

A classifier knows what the *past faults* looked like, while a detector knows what *normal* looks like. So use a classifier when positives are plentiful and tomorrow's will resemble yesterday's, as with spam or a common disease. Use a detector when you have a few dozen at most, or when the next will be of a new kind, as with fraud, break-ins and failing machines.

## 6. Let the bell lean

Inventing the ratio took a human. But the trouble was only that two features move together, and last week's **covariance matrix** $\Sigma$ records just that. It describes a cloud as an ellipse, with the variances on its diagonal and the tilt in its other entries. In both of these clouds, each feature has a variance of 5.
"""

# %%
ellipses(
    {"Independent": [[5, 0], [0, 5]], "Moving together": [[5, 4], [4, 5]]},
    marks={"A": np.array([3, 3]), "B": np.array([3, -3])},
    alt="In a round cloud, A at (3, 3) and B at (3, −3) are both just inside the ring. In a thin "
    "rising cloud, A is well inside the ellipse and B is far outside it.",
)

# %% [markdown]
r"""
Features that move together, as on the right, are called **correlated**. The independent model sees only the variances, so it takes both clouds for the left one, and finds A and B equally ordinary. On the right, though, B is far outside.

The remedy is to measure along the blue axes of the ellipse, which are the principal components, or [eigenvectors](math_primer.ipynb#6.-Eigenvectors). The variance is 9 along the long axis and 1 along the short one. A and B both have a squared distance of $3^2 + 3^2 = 18$ from the mean. Divide by the variance *in that direction*, and A scores $18 / 9 = 2$, while B scores $18 / 1 = 18$. A point between the axes gets a term for each.

The [inverse matrix](math_primer.ipynb#5.-Matrices) $\Sigma^{-1}$ does all that dividing at once: the score is $(x - \mu)^T \Sigma^{-1} (x - \mu)$, the squared **Mahalanobis distance**. Put it where section 2 had $(x_j - \mu_j)^2 / \sigma_j^2$, and you have the **multivariate Gaussian**, one bell over all the features:

$$\log p(x) = -\frac{1}{2} \Big[\, n \log 2\pi + \log \lvert\Sigma\rvert + (x - \mu)^T \Sigma^{-1} (x - \mu) \Big]$$

The first two terms are the same for every $x$, and only keep the total probability at 1. $\lvert\Sigma\rvert$ is the **determinant**, the product of the variances along the axes, here $9 \cdot 1$. With $n = 2$, A gets $-\frac{1}{2}[3.68 + 2.20 + 2] = -3.94$, and B gets $-11.94$.

To fit the model, take the mean $\mu$, subtract it from every row of $X$, and compute $\Sigma = X^T X / m$ as you did last week.

### Exercise: the multivariate log density

`np.linalg.inv` inverts a matrix. The determinant is a product of many numbers, so it can underflow too, and `np.linalg.slogdet(Sigma)[1]` gives its log directly. Loop over the examples, or note that `np.sum(A * B, axis=1)` is the dot product of each row of `A` with the same row of `B`.
"""


# %%
def multivariate_log_density(X, mu, Sigma):
    """log p(x) for every example, under one Gaussian over all the features.

    X: (m, n)   mu: (n,)   Sigma: (n, n)
    returns: (m,)
    """
    raise NotImplementedError


check(multivariate_log_density)

# %% [markdown]
r"""
### Lab: independent or multivariate

These are the servers again, without the ratio. Do the best that you can with the independent model, and then change the **model**. <in-jupyterlab>Afterward, try the shuttle, with `labs.threshold(*two_sensors).show()`.

**Predict first:** what shape will the multivariate ring have? How many false alarms will it need to catch all ten?
"""

# %%
detector_code = fit_gaussian, gaussian_log_density, select_epsilon, multivariate_log_density

labs.threshold(S_train, S_val, s_val, *detector_code, labels=SERVER_AXES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The independent ring can stretch sideways or upward, but never on a slant. To leave the looping servers outside, it must shrink until it has cut off both ends of the healthy band, with hundreds of false alarms.

The multivariate ring lies along the band, and at its best ε it catches all ten with no false alarm. On shuttle sensors 3 and 7, the same switch lifts the best $F_1$ from 0.91 to 0.97.

</details>

The multivariate model finds odd combinations by itself. Why not always use it? First, $\Sigma$ must have an inverse. If the examples lie flat in some direction, the variance there is zero, and the formula divides by it. That happens when a feature is constant, or is a sum of others, and it *always* happens unless $m > n$: two points lie on a line, three on a plane, and so on.

Even then $\Sigma$ has $n^2$ entries to estimate, so a common rule is to want $m \ge 10n$. Second, there is the cost. Building $\Sigma$ takes about $mn^2$ operations and inverting it about $n^3$, where the independent model takes $mn$.

## 7. Three questions to settle

### What if the training set is not all normal?

We kept every anomaly out of training, but in real life a few go unnoticed. Let us set 1,000 of the shuttle's anomalies aside, and slip more and more of them in among the 27,351 training readings. Each time, ε is chosen afresh.

**Predict first:** how many will it take to ruin the detector?
"""

# %%
unnoticed, noticed = np.split(np.random.default_rng(0).permutation(flawed), [1000])
clean, *held_out = anomaly.split(normal, noticed)

polluted = {}
for count in [0, 30, 300, 1000]:
    mixed = np.vstack([clean, unnoticed[:count]])
    polluted[count] = detect(mixed, *held_out)[1]
    print(f"{count:4} anomalies, {count / len(mixed):.1%} of the set: F₁ = {polluted[count]:.3f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

More than we have. Thirty make no difference, and a thousand cost less than 0.01.

</details>

**A few anomalies in the training set do little harm.** The model remembers no examples, only means and variances, and the normal majority decides those. The exception is a wild value, such as a faulty sensor's 1,000,000. One of those can inflate a variance until that feature notices nothing, so look at each feature's largest and smallest values first.

### When do the two models agree?

**Predict first:** what must $\Sigma$ look like for the two formulas to give the same numbers? The shuttle's sensors are far from independent, so how much will the multivariate model gain there?
"""

# %%
INDEPENDENT = anomaly.fit_gaussian, anomaly.log_density
MULTIVARIATE = anomaly.fit_multivariate, anomaly.multivariate_log_density

log_p, Sigma = anomaly.log_density(X_val, mu, variances), anomaly.fit_multivariate(X_train)[1]
diagonal = Sigma * np.eye(9)  # np.eye has ones down its diagonal, and zeros elsewhere
for name, matrix in [("the full Σ", Sigma), ("its diagonal alone", diagonal)]:
    same = np.allclose(anomaly.multivariate_log_density(X_val, mu, matrix), log_p)
    print(f"with {name}, equal to the independent model: {same}")

# %%
deals = [anomaly.split(normal, flawed, seed) for seed in range(1, 11)]
contest = [np.mean([detect(*d, *model)[1] for d in deals]) for model in (INDEPENDENT, MULTIVARIATE)]
print(f"test F₁ over ten splits: independent {contest[0]:.3f}, multivariate {contest[1]:.3f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Only the diagonal may be filled. And on the shuttle, leaning gains less than 0.01, because most of its anomalies are so far out on a single sensor that either model sees them.

</details>

The two agree exactly when $\Sigma$ is **diagonal**, with zeros everywhere else. The independent model is a multivariate Gaussian that is not allowed to lean. Leaning helps when the anomalies are odd *combinations* of ordinary values, as the looping servers are.

### An anomaly slipped through. Should I raise ε, or get more data?

**Predict first:** for the independent model on the servers, we set ε just high enough to catch all ten in the validation set. Which helps more with the false alarms: a hundred times the training data, or one more feature?
"""

# %%
remedies = {
    "just raise ε": (S_train, S_val),
    "100 times the data": (servers(600_000, 500, 80, 0.1, seed=4), S_val),
    "the ratio": (with_ratio(S_train), with_ratio(S_val)),
}
false_alarms = {}
for remedy, (fitted_on, judged) in remedies.items():
    scores = anomaly.log_density(judged, *anomaly.fit_gaussian(fitted_on))
    false_alarms[remedy] = np.sum(scores[s_val == 0] <= scores[s_val == 1].max())
    print(f"{remedy:>18}: {false_alarms[remedy]} false alarms among 2,000 healthy servers")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The feature, which removes them all. More data hardly changes the count.

</details>

A missed anomaly has the same $p(x)$ as plenty of normal examples, and no threshold can separate equal numbers. More data only measures the same means and variances more precisely. You need a feature on which the anomaly is *unusual*, and you find it by studying the case that you missed.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** When a detector misses something, look at the miss. Then reshape a feature, add one, or let the bell lean with a covariance matrix. Part B starts afresh, with a table that has no features at all.
"""

# %% [markdown]
r"""
# Part B: Recommenders

## 8. A table with holes in it

Four people have rated five films, all made up for this lesson, from 0 to 5 stars. We write $r(i, j) = 1$ if user $j$ has rated film $i$, and then $y^{(i,j)}$ is the rating. In code they are two tables, `R` and `Y`, with **a row for each film and a column for each user**. `Y` holds a 0 in each hole, but so it does for a film that someone hated, and only `R` knows the difference. Its entries are `True` and `False`, which count as 1 and 0 in arithmetic.
"""

# %%
TOY_FILMS = ["June Letters", "Slow Waltz", "Two Umbrellas", "Crash Alley", "Sky Heist IV"]
toy = pd.DataFrame(
    [[5, 5, 0, 0], [5, None, None, 0], [None, 4, 0, None], [0, 0, 5, 4], [0, 0, 5, 0]],
    index=TOY_FILMS,
    columns=["user 1", "user 2", "user 3", "user 4"],
    dtype=float,
)
Y_toy, R_toy = toy.fillna(0).to_numpy(), toy.notna().to_numpy()
print(toy.to_string(na_rep="?", float_format="{:.0f}".format))

# %% [markdown]
r"""
To recommend is to fill in the holes, and offer each person the films that come out highest. Try these by eye first.

### If we knew the films

Suppose that a critic has scored each film for romance and for action, which gives film $i$ a feature vector $x^{(i)}$. *Slow Waltz* might be $(0.9, 0.1)$. Give user $j$ a weight for each feature, $\theta^{(j)}$, and call it their **taste**. Someone with a taste of $(5, 0)$ should give that film $5 \cdot 0.9 + 0 \cdot 0.1 = 4.5$ stars. That is a [dot product](math_primer.ipynb#4.-Vectors):

$$\text{predicted rating} = (\theta^{(j)})^T x^{(i)}$$

So each user is a small linear regression, whose training set is the films that they rated. We choose their taste to minimize

$$\frac{1}{2} \sum_{i:\, r(i,j) = 1} \left( (\theta^{(j)})^T x^{(i)} - y^{(i,j)} \right)^2 + \frac{\lambda}{2} \lVert \theta^{(j)} \rVert^2$$

The small print under the sum says "over the films that this user rated". This is week 3's regularized regression, with two changes. The $1/m$ is gone, which does not move the minimum. And we leave out the intercept, for a reason that will appear shortly. The code solves it by the normal equation, where the penalty adds $\lambda$ down the diagonal. (`np.eye` has ones there, and zeros elsewhere.)
"""

# %%
show_source(recommender.fit_users)

# %%
romance_action = np.array([[1, 0], [0.9, 0.1], [0.8, 0], [0.1, 0.9], [0, 1]])
tastes = recommender.fit_users(romance_action, Y_toy, R_toy, lam=0.1)

print("user 1's taste for romance and action:", tastes[0].round(1))
print(f"user 1 on Two Umbrellas: {tastes[0] @ romance_action[2]:.1f} stars")

# %% [markdown]
r"""
### If we knew the users

Critics are expensive, so turn the problem around. Suppose that users 1 and 2 tell us that they live for romance, and users 3 and 4 for action. A film that the first two love and the others hate must then be a romance, and we need not watch it to know.

The prediction $\theta^T x$ treats its two vectors alike, so finding each film's $x$ from known tastes is the same regression with the roles swapped. We only have to transpose the table.
"""

# %%
told = np.array([[5, 0], [5, 0], [0, 5], [0, 5]])
inferred = recommender.fit_users(told, Y_toy.T, R_toy.T, lam=0.1)
print(pd.DataFrame(inferred, TOY_FILMS, ["romance", "action"]).round(1))

# %% [markdown]
r"""
## 9. Knowing neither

Features give tastes, and tastes give features. You met a circle like this last week, when centroids gave clusters and clusters gave centroids, and the way in is the same: guess one at random, and **alternate**. Stack the films' vectors as the rows of $X$, and the users' as the rows of $\Theta$.
"""

# %%
guessed, toy_costs = np.random.default_rng(0).normal(0, 0.1, (5, 2)), []
for turn in range(1, 6):
    fitted = recommender.fit_users(guessed, Y_toy, R_toy, lam=0.1)
    guessed = recommender.fit_users(fitted, Y_toy.T, R_toy.T, lam=0.1)
    toy_costs.append(recommender.cost(guessed, fitted, Y_toy, R_toy, lam=0.1))
    print(f"round {turn}: J = {toy_costs[-1]:.2f}")

# %% [markdown]
r"""
Every user's ratings sharpen the features, and so improve the predictions for everyone else. Hence the name, **collaborative filtering**. Both halves add up the same squared errors, one by columns and the other by rows, so both lower the same cost $J$:

$$J(X, \Theta) = \frac{1}{2} \sum_{(i,j):\, r(i,j) = 1} \left( (\theta^{(j)})^T x^{(i)} - y^{(i,j)} \right)^2 + \frac{\lambda}{2} \sum_{i,k} \left(x_k^{(i)}\right)^2 + \frac{\lambda}{2} \sum_{j,k} \left(\theta_k^{(j)}\right)^2$$

In words: square the error of every rating that exists, and penalize every number that we learn. Take one film with $x = (1, 2)$, and one user with $\theta = (3, 1)$ who gave it 4 stars. We predict 5, so the error is 1. With $\lambda = 0.1$, $J = 0.5 + 0.05 \cdot 5 + 0.05 \cdot 10 = 1.25$.

The index $k$ counts through the $n$ features, and $n$ is ours to choose. We need no intercept, because the model can learn a feature that is the same for every film.

### Exercise: the collaborative cost

Entry $(i, j)$ of the [matrix product](math_primer.ipynb#5.-Matrices) $X\Theta^T$ is film $i$'s row times user $j$'s, so `X @ Theta.T` makes every prediction at once. Multiplying a table by `R`, entry by entry, wipes out the holes.
"""


# %%
def collaborative_cost(X, Theta, Y, R, lam):
    """Half the squared error on the ratings that exist, plus the penalty on X and Theta.

    X: (films, n)   Theta: (users, n)   Y, R: (films, users)   lam: one number
    returns: one number
    """
    raise NotImplementedError


check(collaborative_cost)

# %% [markdown]
r"""
With a single cost we need not take turns. We can descend on everything at once. A nudge to $\theta_k^{(j)}$ moves each of that user's predictions by $x_k^{(i)}$ times as much, so its slope is error times feature, as always. By symmetry, a feature's slope is error times taste. Write $E$ for the table of errors, prediction minus rating, with 0 in the holes:

$$\frac{\partial J}{\partial x_k^{(i)}} = \sum_j E_{ij}\, \theta_k^{(j)} + \lambda x_k^{(i)} \qquad\qquad \frac{\partial J}{\partial \theta_k^{(j)}} = \sum_i E_{ij}\, x_k^{(i)} + \lambda \theta_k^{(j)}$$

In our example the error is 1, so the slopes for $x$ are $1 \cdot (3, 1) + 0.1 \cdot (1, 2) = (3.1, 1.2)$, and those for $\theta$ are $(1.3, 2.1)$.

### Exercise: its gradients

Each of the sums is one matrix product. Let the shapes tell you which.
"""


# %%
def collaborative_gradients(X, Theta, Y, R, lam):
    """The slopes of the collaborative cost.

    X: (films, n)   Theta: (users, n)   Y, R: (films, users)   lam: one number
    returns: the slopes for X (films, n), and the slopes for Theta (users, n)
    """
    raise NotImplementedError


check(collaborative_gradients)

# %% [markdown]
r"""
### Lab: features from nothing

Plain gradient descent learns two features for our five films, and the orange cells show what it makes of the holes. Nobody tells it about romance or action. Drag the **step**, and then try each **start**.

**Predict first:** zero was a fine start for regression. What happens here? And will two random starts end with the same features?
"""

# %%
labs.fill_in(Y_toy, R_toy, collaborative_cost, collaborative_gradients, TOY_FILMS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

From a random start, the three romances set off together in one direction, and the two action films at about a right angle to them. The holes fill in much as you would have filled them.

From zero, nothing moves: the slopes for $X$ are multiples of $\Theta$, and those for $\Theta$ are multiples of $X$. From equal values, the two features get equal updates forever, like the twin hidden units of week 5, and one feature cannot describe two kinds of film.

Another random start gives nearly the same predictions from *different* features.

</details>

Zeros never move, and equal features stay equal, so we start from **small random numbers**. Do not expect $x_1$ to mean "romance". Turn all the films and all the users through the same angle, and no dot product changes. The information is in where the films lie relative to each other.

## 10. Someone who has rated nothing

A fifth user signs up. None of the errors involves their $\theta$, so only the penalty has a say, and it sets $\theta$ to zero. We predict 0 stars for every film, which is no help. Having too few ratings to learn from, for a new user or a new film, is called the **cold start** problem.

The first remedy is to make zero mean "average". Subtract from each rating the mean $\mu_i$ of that film's ratings, learn from what is left, and add the mean back at the end. This is week 2's **mean normalization**, one film at a time:

$$\text{predicted rating} = (\theta^{(j)})^T x^{(i)} + \mu_i$$

*Slow Waltz* has ratings of 5 and 0, so its mean is 2.5, and the model learns from 2.5 and −2.5. A user with $\theta = 0$ is now predicted $0 + 2.5$ stars.

### Exercise: mean normalization

Average only the ratings that exist. `mu[:, None]` stands a vector up as a column, so that it can be subtracted from every column of a table.
"""


# %%
def normalize_ratings(Y, R):
    """Subtract each film's mean from its ratings. A film with no ratings has a mean of 0.

    Y, R:    (films, users)
    returns: the centered ratings (films, users), with 0 in the holes, and mu (films,)
    """
    raise NotImplementedError


check(normalize_ratings)

# %% [markdown]
r"""
Let us add that user, and a sixth film that nobody has seen. For comparison we also center each *user's* ratings instead, which is the same function on the transposed table.
"""

# %%
Y_new, R_new = np.pad(Y_toy, (0, 1)), np.pad(R_toy, (0, 1))  # one more row and one more column


def filled_in(Y, R):
    centered, means = recommender.normalize_ratings(Y, R)
    X, Theta = recommender.alternate(centered, R, n=2, lam=0.1)
    return X @ Theta.T + means[:, None]


by_film, by_user = filled_in(Y_new, R_new), filled_in(Y_new.T, R_new.T).T
for name, table in [("by film", by_film), ("by user", by_user)]:
    print(f"{name}: new user {table[:5, 4].round(2)}, new film {table[5, :4].round(2)}")

# %% [markdown]
r"""
Centered by film, the new user gets each film's mean: 2.5, 2.5, 2, 2.25 and 1.25. Centered by user, it is the new *film* that gets a sensible guess, each person's usual rating. We center by film, because a new user needs a list today, while a new film can wait for its first few ratings.
"""

# %% [markdown]
r"""
---

**End of sitting 3.** A rating is the dot product of a film's features and a user's taste, plus the film's mean. One cost, counted only where there are ratings, teaches both vectors at once. It works on five made-up films. Will it work on real ones?
"""

# %% [markdown]
r"""
## 11. Real ratings

These ratings were collected by the MovieLens site, run by GroupLens Research at the University of Minnesota (F. Maxwell Harper and Joseph A. Konstan, 2015, *The MovieLens Datasets: History and Context*). **They may not be used for commercial or revenue-bearing purposes without GroupLens's permission, and may be passed on only under the same terms.** Acknowledge them if you publish, and imply no endorsement.

They run from half a star to five, and we kept the films with at least 20 of them. They come as a list, one to a line, and `pivot` lays them out as a table like our small one. This time we split the *ratings* 60/20/20, and not the rows or the columns, so the three sets are three versions of `R`.
"""

# %%
ratings = datasets.load("ratings")
stars = ratings.pivot(index="film", columns="user", values="rating")
Y, R = stars.fillna(0).to_numpy(), stars.notna().to_numpy()

lottery = np.random.default_rng(0).random(R.shape)
R_train, R_test = R & (lottery < 0.6), R & (lottery >= 0.8)
R_val = R & ~R_train & ~R_test

print(f"{len(Y):,} films, {Y.shape[1]} users, {R.sum():,} ratings: {1 - R.mean():.0%} holes")

# %% [markdown]
r"""
With ten features, $X$ and $\Theta$ hold 19,740 numbers, from which we hope to rebuild all 874,313 cells:

$$Y - \mu \approx X \Theta^T$$

A product of two such thin matrices is said to have **low rank**: every user's column is a mixture of the same $n$ basic columns. So the method is also called **low-rank matrix factorization**. Like PCA, it assumes that a few directions explain most of the variation.

We score it by the **RMSE**, the square root of the mean squared error, which is a typical miss in stars. The score to beat is that of giving everyone the film's mean.

### Lab: how many features, and how much λ?

The lab trains 36 models first, by alternating as in section 9, which takes a few seconds. It opens with hardly any penalty. With a parameter for every two ratings, the model memorizes them, and on validation ratings it is far *worse* than the film means: 1.39 against 0.94.

**Predict first:** as you raise λ, will the validation error ever get below the dotted line of the film means? Where will it end up when λ is huge?
"""

# %%
labs.factorization(Y, R_train, R_val, normalize_ratings).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It does, and is lowest with ten features and λ = 10, at 0.880. With a huge λ, $X$ and $\Theta$ shrink to zero, and we are back at the means exactly.

Now try a *single* feature. With λ = 3 it scores 0.882, which is as good to within luck. That feature has the same sign for nearly every film, so a user's $\theta$ simply says how generous they are. The model has built the intercept that we left out.

</details>

Most of what can be predicted here is that some films are better and some people more generous, and one feature captures that. We keep ten features, with λ = 10, because generosity cannot tell one good film from another.

With that choice made, the validation ratings can join the training set. This time we minimize the joint cost directly, by laying $X$ and $\Theta$ out in one long vector, and handing that to a library optimizer, as in week 3. Then we open the test set.
"""

# %%
show_source(recommender.fit)

# %%
N_FEATURES, LAM = 10, 10
Y_centered, film_means = recommender.normalize_ratings(Y, R_train | R_val)
X, Theta = recommender.fit(Y_centered, R_train | R_val, N_FEATURES, LAM)

rmse_means = recommender.rmse(film_means[:, None], Y, R_test)
rmse_model = recommender.rmse(X @ Theta.T + film_means[:, None], Y, R_test)
print(f"test RMSE: film means {rmse_means:.2f}, collaborative filtering {rmse_model:.2f}")

# %% [markdown]
r"""
From 0.94 to 0.87 stars. The gain is modest, because much of a rating is the mood of an evening, which no table records.

### Films like this one

The testing is done, so for the rest of this section we learn from every rating. We cannot name the features, but two films with nearly the same features get nearly the same reaction from everyone. So the films most like film $i$ are those with the smallest distance $\lVert x^{(i)} - x^{(k)} \rVert$. <in-jupyterlab>Put in a favorite of your own.
"""

# %%
films = ratings.drop_duplicates("film").set_index("film").loc[stars.index]
titles = labs.Titles(films["title"], films["year"], R.sum(axis=1))
all_centered, all_means = recommender.normalize_ratings(Y, R)
X_all, _ = recommender.alternate(all_centered, R, N_FEATURES, LAM, rounds=40)

neighbors = {}
for name in ["star wars 1977", "aladdin", "sleepless in seattle"]:
    film = titles.find(name)
    distances = np.linalg.norm(X_all - X_all[film], axis=1)
    neighbors[name] = [titles[k] for k in np.argsort(distances)[1:4]]
    print(titles[film], *neighbors[name], sep="\n    ")

# %% [markdown]
r"""
The model has never seen a title, a genre or a poster, and it has found the sequels to *Star Wars* and shelved *Aladdin* with other family musicals. The third list is more of a jumble. "Liked by the same people" is not always "alike".

### Lab: your own list

The films' features are known now, so adding you takes just one small regression, as in section 8.
"""

# %%
show_source(recommender.predict_for_newcomer)

# %% [markdown]
r"""
<in-jupyterlab>Type part of a title, and click a number of stars; **none** takes a rating back. Rate ten films or so, including some that you disliked. The collection ends in 2016. Your ratings are saved in your course folder, in `.coursekit/film_ratings.json`, so they will be here when you come back.

**Predict first:** which tells the model more about you: five stars for a film that everyone loves, or one star for it?
"""

# %%
labs.rate_films(titles, X_all, all_means, LAM)

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The one star.

</details>

The model learns from your rating *minus the film's mean*, so agreeing with the crowd says little. <in-jupyterlab>The first list starts as acclaimed classics, because λ holds the model near the means until you rate more. The second shows where it is heading: among your top quarter of films, those where you are furthest above the crowd.

## 12. The cold start

Mean normalization gives a newcomer everybody's list. How many ratings does it take before they get their own? We hide a third of the users, and learn the features from the rest. Then the hidden users with at least 50 training ratings sign up, and reveal them a few at a time.

**Predict first:** how much of the benefit has arrived after five ratings?
"""

# %%
hidden = np.arange(Y.shape[1]) % 3 == 0
old_centered, old_means = recommender.normalize_ratings(Y, R_train & ~hidden)
X_old, _ = recommender.alternate(old_centered, R_train & ~hidden, N_FEATURES, LAM)

joining = hidden & (R_train.sum(axis=0) >= 50)
# Sorting twice gives ranks: each user's training ratings are numbered 0, 1, 2, ... at random.
place_in_queue = np.where(R_train, lottery, 1).argsort(axis=0).argsort(axis=0)
cold = {}
for count in [0, 1, 5, 20, 50]:
    revealed = joining & (place_in_queue < count)
    Theta_new = recommender.fit_users(X_old, Y - old_means[:, None], revealed, LAM)
    cold[count] = recommender.rmse(X_old @ Theta_new.T + old_means[:, None], Y, R_val & joining)
    print(f"ratings known: {count:2}, validation RMSE {cold[count]:.3f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Very little: five ratings bring less than a fifth of the gain that fifty do.

</details>

A cold start wears off slowly, and for a new film it is worse: with no ratings it has no features, so it is never recommended, so it gets no ratings. Sites ask newcomers to pick some favorites, and fall back on what they do know about a film, such as its genre and cast. Those are given features, like the critic's in section 8.

Many sites have only clicks, and no stars. Then $y^{(i,j)}$ is 1 or 0, and as in week 3 we pass the dot product through the sigmoid and train with the log loss. Nothing else changes.

## 13. The same in scikit-learn

A `GaussianMixture` with a single component (its word for a bell, and nothing to do with PCA) is our detector: `"diag"` gives the independent model, `"full"` the multivariate one, and `score_samples` is $\log p$.
"""

# %%
from sklearn.mixture import GaussianMixture

sensors = datasets.load("shuttle").query("anomaly == 0").drop(columns="anomaly").to_numpy(float)
library = GaussianMixture(1, covariance_type="diag", reg_covar=0).fit(sensors)
ours = anomaly.log_density(sensors, *anomaly.fit_gaussian(sensors))
print("the same log densities as ours:", np.allclose(library.score_samples(sensors), ours))

# %% [markdown]
r"""
scikit-learn has no collaborative filtering; the usual libraries are Surprise for stars and `implicit` for clicks.

## Quiz
"""

# %%
quiz("week09")

# %% [markdown]
r"""
## Summary

To find anomalies, fit a density to normal examples, keep it in logs, and flag whatever falls below a threshold chosen by $F_1$ on validation data. Transform lopsided features. When something slips through, look at it, and add the feature that gives it away.

| | Independent | Multivariate |
|---|---|---|
| Learns | $\mu_j$ and $\sigma_j^2$ for each feature | $\mu$ and $\Sigma$ |
| Odd combinations | need a feature made for them | are found, if they break a straight-line trend |
| Needs | features that vary | also $m > n$, and no redundant feature |
| Work to fit | $mn$ | $mn^2 + n^3$ |

To recommend, give each film and each user a short vector, and train their dot products to match the ratings that exist. Center each film's ratings, start small and random, and choose λ on held-out ratings.

| Symbol | Meaning |
|---|---|
| $p(x)$, $\varepsilon$ | the density of normal examples at $x$; the threshold below which we flag |
| $\sigma_j^2$, $\Sigma$, $\lvert\Sigma\rvert$ | a feature's variance; the covariance matrix; its determinant |
| $r(i,j)$, $y^{(i,j)}$ | whether user $j$ rated film $i$; the rating |
| $x^{(i)}$, $X$ | a film's learned features; all of them, one film per row |
| $\theta^{(j)}$, $\Theta$ | a user's taste; all of them, one user per row |
| $\mu_j$, $\mu_i$ | the mean of feature $j$ in part A; the mean rating of film $i$ in part B |

## On your own

In week 6 a classifier learned to spot an underactive thyroid from patients who had one. Could you find them knowing only what the *others* look like? These are five blood tests from the same records, of the Garavan Institute and Ross Quinlan. You have one group without the condition, one mixed group that has been diagnosed, and one that is waiting to hear.
"""

# %%
from coursekit.exercises.tasks import week09 as task

well, diagnosed, is_ill, waiting = task.load()

print(f"{len(well):,} well; {len(diagnosed)} diagnosed, {is_ill.sum()} ill; {len(waiting)} waiting")
pd.DataFrame(well, columns=["TSH", "T3", "TT4", "T4U", "FTI"]).describe().round(1)

# %% [markdown]
r"""
Build a detector that reaches an **$F_1$ of 0.74** on those who are waiting. Five bells on the numbers as they stand will fall short, and the table holds a clue to why: compare each column's largest value with its middle one, in the row marked 50%. Hand in the log densities and the threshold separately, so that the check can tell which of them needs work. With so few ill, your $F_1$ on the diagnosed is only a rough guide, so ask the check once it passes 0.7. Allow 25 minutes.
"""

# %%
blood_log_p = None  # log p(x) for each row of waiting
blood_log_epsilon = None  # flag whoever is below this

check("blood_screen", (blood_log_p, blood_log_epsilon))

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section. The first three topics belong to part A, and need its cells to have run.

### Can I make one feature count for more?

Suppose that an engineer tells you that sensor 1 is the one to watch.

**Predict first:** will multiplying its readings by 1,000 make the detector pay it more attention?
"""

# %%
louder = np.array([1000, 1, 1, 1, 1, 1, 1, 1, 1])
log_p_louder = anomaly.log_density(X_val * louder, *anomaly.fit_gaussian(X_train * louder))
each = np.column_stack(
    [anomaly.log_density(X_val[:, [j]], mu[[j]], variances[[j]]) for j in range(9)]
)
log_p_weighted = each @ np.array([5, 1, 1, 1, 1, 1, 1, 1, 1])

for name, scores in [("as is", log_p), ("rescaled", log_p_louder), ("weighted", log_p_weighted)]:
    log_epsilon, f1 = anomaly.select_epsilon(scores, y_val)
    print(f"{name:>8}: log ε = {log_epsilon:7.2f}, F₁ = {f1:.3f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. Every $\log p$ drops by the same $\log 1000 = 6.91$, the best $\log\varepsilon$ drops with them, and the same examples are flagged.

</details>

Rescaling a feature rescales its $\sigma$ too, so every reading is as many standard deviations out as it was. What does work is a weight on each *log density*, $\sum_j w_j \log p(x_j)$, as in the last line, where sensor 1 gets five votes. The sum is no longer a true log density, but it is a fine score to put a threshold on. Choose the weights on validation data.

### How the gap is computed

Sort the values. The share of the data below each is then just its position, divided by $m$. SciPy's `ndtr` gives the share of a bell that lies below it.
"""

# %%
show_source(anomaly.gaussian_gap)

# %% [markdown]
r"""
### What does leaning cost?

A matrix with no inverse is called **singular**. Here are section 6's three ways to get one, and what the course's code says to each.
"""

# %%
troubles = {
    "too few rows": np.random.default_rng(0).normal(size=(9, 9)),
    "a sum": np.column_stack([X_train, X_train[:, 0] + X_train[:, 1]]),
    "a constant": np.column_stack([X_train, np.ones(len(X_train))]),
}
for trouble, rows in troubles.items():
    try:
        anomaly.fit_multivariate(rows)
    except CourseError as error:
        print(f"{trouble}: {error}")

# %% [markdown]
r"""
Section 6 also counted the operations. Here are the two models against the clock, on 2,000 examples. Watch how the times draw apart as $n$ grows.
"""

# %% tags=["varies"]
for count in [5, 50, 500]:
    noise, seconds = np.random.default_rng(0).normal(size=(2000, count)), []
    for fit, density in [INDEPENDENT, MULTIVARIATE]:
        started = time.perf_counter()
        density(noise, *fit(noise))
        seconds.append(time.perf_counter() - started)
    print(f"n = {count:3}: independent {seconds[0]:.4f} s, multivariate {seconds[1]:.4f} s")

# %% [markdown]
r"""
### Likes in place of stars

Most people never rate anything. They click or scroll past, finish or give up. Then $y^{(i,j)}$ is 1 or 0, and we make the same move as in week 3: pass the score through the sigmoid, and swap the squared error for the log loss.

$$P(y^{(i,j)} = 1) = g\left( (\theta^{(j)})^T x^{(i)} \right)$$

The error is still prediction minus truth, so the gradients keep their form. Take care over `R`: a film that was shown and ignored is a 0, but a film that was never shown is a hole.
"""


# %%
def like_cost(X, Theta, Y, R, lam):
    Z = X @ Theta.T
    losses = Y * np.logaddexp(0, -Z) + (1 - Y) * np.logaddexp(0, Z)
    return np.sum(losses * R) + lam / 2 * (np.sum(X**2) + np.sum(Theta**2))


def like_gradients(X, Theta, Y, R, lam):
    E = (logistic.sigmoid(X @ Theta.T) - Y) * R
    return E @ Theta + lam * X, E.T @ X + lam * Theta


X_like, Theta_like = recommender.fit(1.0 * (Y_toy >= 4), R_toy, 2, 0.3, like_cost, like_gradients)
p_like = logistic.sigmoid(X_like @ Theta_like.T)
for i, j in np.argwhere(~R_toy):  # the row and the column of each hole
    print(f"P(user {j + 1} likes {TOY_FILMS[i]}) = {p_like[i, j]:.1f}")

# %% [markdown]
r"""
### Why not a library SVD?

scikit-learn's `TruncatedSVD` does factorize a table, and it is a tempting mistake, because it has no `R`. It takes every hole for a rating of exactly average, and works hard to reproduce those.
"""

# %%
from sklearn.decomposition import TruncatedSVD

svd = TruncatedSVD(N_FEATURES, algorithm="arpack", random_state=0)
rebuilt = svd.inverse_transform(svd.fit_transform(Y_centered)) + film_means[:, None]
rmse_svd = recommender.rmse(rebuilt, Y, R_test)
print(f"test RMSE: holes taken as data {rmse_svd:.2f}, holes left out {rmse_model:.2f}")

# %% [markdown] next="week10_learning_at_scale"
r"""
---

The house prices were compiled by Dean De Cock.

**Previous:** [Week 8: Clustering and PCA](week08_clustering_and_pca.ipynb) · **Next:** [Week 10: Learning at scale](week10_learning_at_scale.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
