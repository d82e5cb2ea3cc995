# %% [markdown]
r"""
# Week 9: Anomalies and recommenders

Nine sensors on a space shuttle report, again and again, and nearly always all is well. You are asked to raise an alarm when it is not. You cannot list the ways in which a spacecraft might go wrong, and the next one may never have happened before. Can a model that has seen only good days recognize a bad one?

The second question sounds unrelated. Some hundreds of people have each rated a few films. Knowing nothing about what is *in* any film, can you tell me what to watch tonight?

In both, the thing that you would normally train on is missing: first the examples of failure, and then the features. By the end you will be able to:

- model what is normal with a **Gaussian**, and choose how unlikely is too unlikely;
- repair a detector that misses things, with a transform, a new feature or a **covariance matrix**;
- learn features and tastes together, by **collaborative filtering**;
- get a list of films from your own ratings.

Allow about five hours, in two sittings. Part A has four exercises and part B has three, and part B does not depend on part A.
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

# %% [markdown]
r"""
# Part A: Anomaly detection

## 1. Learn what normal looks like

You know when your refrigerator sounds wrong, though nobody ever played you recordings of broken ones. You have heard the normal hum so often that anything else stands out. That is the whole plan. From normal examples alone we build a function $p(x)$ that is high where examples are common and low where they are rare. Then we pick a small number $\varepsilon$ (epsilon), and

$$\text{flag } x \text{ as an anomaly if } p(x) < \varepsilon .$$

The readings come from NASA, by way of the UCI Statlog and ODDS collections, which do not say what the sensors measure. Some are labeled as anomalies. We keep all of those out of training, and use them only to mark the result: half for validation, and half for the test.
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
Start with one sensor. Its values cluster around a middle and thin out on both sides, and the standard model for that is the bell curve, or **Gaussian**:

$$p(x; \mu, \sigma^2) = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\left( -\frac{(x - \mu)^2}{2\sigma^2} \right)$$

You know the shape from week 7's kernel. Read it from the inside. The fraction measures how far $x$ is from the mean $\mu$, in standard deviations $\sigma$, and squares that. The exponential turns it into a height, which is greatest at the mean and falls away very fast: to 61% of the peak at one $\sigma$, and to 1% at three. The factor in front only makes the area under the curve equal 1.

The height is called a **density**. It is not a probability, and a narrow bell can be taller than 1. Probabilities are *areas* under it.

To fit the bell to feature $j$, use the data's own mean and variance, as week 8 measured them. No descent is needed:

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

# %%
mu, var = anomaly.fit_gaussian(X_train)
values = np.arange(-5, 90)
shares = [np.mean(X_train[:, 6] == value) for value in values]  # sensor 7 is column 6
bell = np.exp(-((values - mu[6]) ** 2) / (2 * var[6])) / np.sqrt(2 * np.pi * var[6])

charts.curves(
    values,
    {"Gaussian": bell},
    points=(values, shares),
    labels=("sensor 7", "share of the normal readings"),
    alt="Normal readings of sensor 7 (dots) pile up near 40. The fitted bell follows them roughly.",
)

# %% [markdown]
r"""
The fit is rough, and that will do. We need it only to say that 40 is ordinary and that 5 is not.

## 2. Many features: multiply, in logs

If one reading in ten is this hot, and one in ten is this fast, then one in a hundred is both, provided that heat tells you nothing about speed. Features like that are called **independent**, and their densities multiply. $\prod$ is to multiplying what $\sum$ is to adding:

$$p(x) = \prod_{j=1}^{n} p(x_j; \mu_j, \sigma_j^2)$$

Real features are seldom independent, but the product is useful anyway. One wild feature drags it down, and so do several mildly odd ones together. It does have a practical flaw. Here is the most ordinary example possible, exactly at the mean of every feature, with every $\sigma = 1$:
"""

# %%
for count in [10, 100, 1000]:
    peaks = np.full(count, 1 / np.sqrt(2 * np.pi))
    print(f"{count:4} features: p = {np.prod(peaks):<8.2g} log p = {np.sum(np.log(peaks)):.1f}")

# %% [markdown]
r"""
The true value of the last one is about $10^{-399}$, and the smallest positive number that NumPy's floats can hold is about $10^{-323}$. This is **underflow**: every example gets 0, and the ordinary can no longer be told from the bizarre. The logarithm has no such trouble, because it turns the product into a sum, and it cancels the exponential too:

$$\log p(x) = \sum_{j=1}^{n} \left[ -\frac{1}{2} \log\left(2\pi\sigma_j^2\right) - \frac{(x_j - \mu_j)^2}{2\sigma_j^2} \right]$$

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

The normal data cannot tell us where to put $\varepsilon$. This is what the labeled anomalies are for. They are the rare class, so accuracy would flatter a detector that never spoke, and we use week 6's remedy: try every threshold on the validation set, and keep the one with the highest $F_1 = 2PR / (P + R)$.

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

This detector sees only sensors 3 and 7, so that we can look at it. The black line is where $p(x) = \varepsilon$, and everything outside it is flagged. The readings are whole numbers, so one mark may stand for hundreds of them, and the few that lie off the picture are drawn at its edge.

**Predict first:** when you *lower* ε, does the ring grow or shrink? Which of precision and recall can only go down?
"""

# %%
two_sensors = X_train[:, [2, 6]], X_val[:, [2, 6]], y_val
independent_code = fit_gaussian, gaussian_log_density, select_epsilon
SENSORS = ("sensor 3", "sensor 7")

labs.threshold(*two_sensors, *independent_code, labels=SENSORS, multivariate=False).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Think of $p$ as a hill and of ε as the sea level. Lower the sea, and the island of normality *grows*. Fewer examples are flagged, so recall can only fall. At the far right only the summit is left: almost every anomaly is caught, along with thousands of good readings.

The best $F_1$ is about 0.9, and it is on the edge of a cliff. The anomalies sit in tight clumps, so one more notch to the left lets hundreds of them in at once.

Now look at the false alarms that remain. Most are at the upper right, where both sensors read high *together*, as they often do on a good day. The cloud leans, and our ring cannot. Section 6 will fix that.

</details>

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
Nine means, nine variances and one threshold reach an $F_1$ of 0.97 on readings that they have never seen.

### When anomalies are really scarce

We were spoiled with thousands of them. A factory is more likely to have 10,000 good engines and 20 flawed ones. The same recipe then gives 6,000 good engines for training, 2,000 good and 10 flawed for validation, and 2,000 and 10 for the test. With so few, it is tempting to skip the test set and report the validation score. Let us cut the shuttle data down to that size, 200 times over.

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

Yes, a little: validation promises 0.84 on average, and the test delivers 0.82. The threshold was placed to suit ten particular anomalies. Every further choice made on those same ten, such as which features to keep, adds to the flattery, and without a test set you would never find out.

The luck of the draw is larger still. With ten anomalies, one test says 0.67 and another 0.95, so quote such a score with its counts. Both averages are also well below 0.97, partly because the rarer anomalies are, the more each false alarm costs in precision.

</details>

## 4. Features decide everything

A classifier can learn to ignore a poor feature, because the labels tell it to. A detector has no labels to learn from, so it believes whatever you give it. Two things are worth your time.

### Make each feature look like a bell

Prices, sizes and waiting times are lopsided: they cannot go below zero, and they have a long tail on the right. A Gaussian fitted to one is astonished by every large value, and blind to the small ones. The remedy is to model $\sqrt{x}$, or some other power, or $\log x$, each of which pulls the long tail in. (If $x$ can be zero, use $\log(x + c)$ with a small constant $c$.)

To judge the result by a number, ask of every value: what share of the data lies below it, and what share of the fitted Gaussian? The largest disagreement is the **gap**, known to statisticians as the Kolmogorov–Smirnov distance. A perfect bell has a gap of 0.
"""

# %%
show_source(anomaly.gaussian_gap)

# %% [markdown]
r"""
### Lab: straighten a lopsided feature

Here are the prices of the Ames houses from week 1. A power of 1 leaves them alone, and 0.5 is the square root. As the power nears 0, the shape nears that of $\log x$, so the slider uses the log there.

**Predict first:** as they stand, how many of the 2,930 prices are more than $3\sigma$ *below* the mean? The cheapest house sold for under 13,000 dollars.
"""

# %%
prices = datasets.load("houses")["price"]

labs.transform(prices, fit_gaussian, label="price").show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

None. The expensive houses inflate $\sigma$ so much that $3\sigma$ below the mean is a *negative* price. A house could be given away without raising an alarm, while 45 are flagged merely for being grand.

The square root helps, and the log helps most: the gap falls from 0.123 to 0.041, and the alarms are shared between the tails, 11 low and 9 high. Go past it, and the long tail grows back on the other side.

Whichever transform you pick, apply the same one to the validation and test sets.

</details>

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

Both catch the familiar fault. The classifier misses every crash: it learned that a high ratio is bad, so a very low one looks like splendid health. It knows what the *past faults* looked like, while the detector knows what *normal* looks like.

So use a classifier when positives are plentiful and tomorrow's will resemble yesterday's, as with spam or a common disease. Use a detector when you have a few dozen at most, or when the next will be of a new kind, as with fraud, break-ins and failing machines.

</details>

## 6. Let the bell lean

Inventing the ratio took a human. But the trouble was only that two features move together, and last week's **covariance matrix** records just that, for every pair:

$$\Sigma = \frac{1}{m} \sum_{i=1}^{m} (x^{(i)} - \mu)(x^{(i)} - \mu)^T$$

The variances run down its diagonal. The **multivariate Gaussian** uses the rest of it too, to fit one bell to all the features at once:

$$\log p(x) = -\frac{1}{2} \Big[\, n \log 2\pi + \log \lvert\Sigma\rvert + (x - \mu)^T \Sigma^{-1} (x - \mu) \Big]$$

Set it beside the formula in section 2. The last term is still a squared distance divided by a variance, with $\Sigma^{-1}$ doing the dividing. In last week's terms, it measures $x - \mu$ along each principal component, in units of that component's own spread. A step along the band of servers is cheap, and the same step across it is expensive. $\lvert\Sigma\rvert$ is the **determinant**, the product of the variances along those components, and it keeps the total probability at 1.

### Exercise: the multivariate log density

`np.linalg.inv` inverts a matrix. The determinant is a product of many numbers, so it can underflow too, and `np.linalg.slogdet(Sigma)[1]` gives its log directly. You may loop over the examples. To do without the loop, note that `np.sum(A * B, axis=1)` is the dot product of each row of `A` with the same row of `B`.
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

These are the servers again, without the ratio. Do the best that you can with the independent model, and then change the **model**. The lab takes any arrays, so afterward try it on the shuttle, with `labs.threshold(*two_sensors).show()`, or on data of your own.

**Predict first:** is there any ε at which the independent model catches all ten without a flood of false alarms?
"""

# %%
detector_code = fit_gaussian, gaussian_log_density, select_epsilon, multivariate_log_density

labs.threshold(S_train, S_val, s_val, *detector_code, labels=SERVER_AXES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

There is none. The independent ring can stretch sideways or upward, but never on a slant. To leave the looping servers outside, it must shrink until it has cut off both ends of the healthy band.

The multivariate ring lies along the band, and at its best ε it catches all ten with no false alarm. It found for itself what the ratio told the other model. On shuttle sensors 3 and 7, the same switch lifts the best $F_1$ from 0.91 to 0.97.

</details>

Why not always use it? First, $\Sigma$ must have an inverse. If the examples lie flat in some direction, the variance there is zero, and the formula divides by it. That happens when a feature is constant, or is a sum of others, and it *always* happens unless $m > n$: two points lie on a line, three on a plane, and so on.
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
Barely more is not enough, either. $\Sigma$ has $n(n+1)/2$ different entries to estimate, and a common rule is to want $m \ge 10n$. Second, there is the cost. Building $\Sigma$ takes about $mn^2$ operations and inverting it about $n^3$, where the independent model takes $mn$.
"""

# %% tags=["varies"]
INDEPENDENT = anomaly.fit_gaussian, anomaly.log_density
MULTIVARIATE = anomaly.fit_multivariate, anomaly.multivariate_log_density

for count in [10, 100, 1000]:
    noise, seconds = np.random.default_rng(0).normal(size=(2000, count)), []
    for fit, density in [INDEPENDENT, MULTIVARIATE]:
        started = time.perf_counter()
        density(noise, *fit(noise))
        seconds.append(time.perf_counter() - started)
    print(f"n = {count:4}: independent {seconds[0]:.4f} s, multivariate {seconds[1]:.4f} s")

# %% [markdown]
r"""
## 7. Four questions to settle

### Can I make one feature count for more?

Suppose that an engineer tells you that sensor 1 is the one to watch.

**Predict first:** will multiplying its readings by 1,000 make the detector pay it more attention?
"""

# %%
louder = np.array([1000, 1, 1, 1, 1, 1, 1, 1, 1])
log_p = anomaly.log_density(X_val, mu, var)
log_p_louder = anomaly.log_density(X_val * louder, *anomaly.fit_gaussian(X_train * louder))
each = np.column_stack([anomaly.log_density(X_val[:, [j]], mu[[j]], var[[j]]) for j in range(9)])
log_p_weighted = each @ np.array([5, 1, 1, 1, 1, 1, 1, 1, 1])

for name, scores in [("as is", log_p), ("rescaled", log_p_louder), ("weighted", log_p_weighted)]:
    log_epsilon, f1 = anomaly.select_epsilon(scores, y_val)
    print(f"{name:>8}: log ε = {log_epsilon:7.2f}, F₁ = {f1:.3f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. $\sigma$ grows a thousandfold too, so every reading is as many standard deviations out as it was. Every $\log p$ drops by the same $\log 1000 = 6.91$, the best $\log\varepsilon$ drops with them, and the same examples are flagged. This is why we never scaled the features.

What does work is a weight on each *log density*, $\sum_j w_j \log p(x_j)$, as in the last line, where sensor 1 gets five votes. The sum is no longer a true log density, but it is a fine score to put a threshold on. Choose the weights on validation data.

</details>

### When do the two models agree?

**Predict first:** what must $\Sigma$ look like for the two formulas to give the same numbers? The shuttle's sensors are far from independent, so how much will the multivariate model gain there?
"""

# %%
Sigma = anomaly.fit_multivariate(X_train)[1]
diagonal = Sigma * np.eye(9)  # np.eye has ones down its diagonal, and zeros elsewhere
for name, matrix in [("the full Σ", Sigma), ("its diagonal alone", diagonal)]:
    same = np.allclose(anomaly.multivariate_log_density(X_val, mu, matrix), log_p)
    print(f"with {name}, equal to the independent model: {same}")

deals = [anomaly.split(normal, flawed, seed) for seed in range(1, 11)]
contest = [np.mean([detect(*d, *model)[1] for d in deals]) for model in (INDEPENDENT, MULTIVARIATE)]
print(f"test F₁ over ten splits: independent {contest[0]:.3f}, multivariate {contest[1]:.3f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

They agree exactly when $\Sigma$ is **diagonal**, with zeros everywhere else. The independent model is a multivariate Gaussian that is not allowed to lean.

On the shuttle, leaning gains less than 0.01. It is not enough for the features to be **correlated**, which means that they move together. The anomalies must also hide *in* the correlation, as the looping servers do, and most of the shuttle's are so far out on a single sensor that either model sees them.

</details>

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

The feature. A missed anomaly has the same $p(x)$ as plenty of normal examples, and no threshold can separate equal numbers. More data only measures the same means and variances more precisely. You need a feature on which the anomaly is *unusual*, and you find it by studying the case that you missed.

</details>

### Does the square in the exponent matter?

It is easily lost in copying.

**Predict first:** with $\mu = 0$ and $\sigma = 1$, what would a formula without it make of $x = -6$?
"""

# %%
far_and_near = np.array([-6, 0, 6])
with_square = np.exp(-(far_and_near**2) / 2) / np.sqrt(2 * np.pi)
without_square = np.exp(-far_and_near / 2) / np.sqrt(2 * np.pi)
for x, right, wrong in zip(far_and_near, with_square, without_square, strict=True):
    print(f"x = {x:2}: with the square {right:<8.2g} without it {wrong:.2g}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

It would find a reading six standard deviations too low twenty times *more* normal than the mean itself. The square makes both directions count alike, and makes a bell out of what would be a one-way slope.

</details>

This is the place for a break. When you come back, run the first code cell and carry on from here.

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
To recommend is to fill in the holes, and offer each person the films that come out highest. You can probably fill in these by eye. The task is to find out how you did it.

### If we knew the films

Suppose that a critic has scored each film for romance and for action, which gives film $i$ a feature vector $x^{(i)}$. Then each user is a small regression problem, whose training set is the films that they rated. User $j$ gets parameters of their own, $\theta^{(j)}$, which we can call their **taste**:

$$\text{predicted rating} = (\theta^{(j)})^T x^{(i)} \qquad\qquad \min_{\theta^{(j)}} \; \frac{1}{2} \sum_{i:\, r(i,j) = 1} \left( (\theta^{(j)})^T x^{(i)} - y^{(i,j)} \right)^2 + \frac{\lambda}{2} \lVert \theta^{(j)} \rVert^2$$

The sum runs over the films that this user rated. It is week 3's ridge regression, with two changes. The $1/m$ is gone, which does not move the minimum. And we leave out the intercept, for a reason that will appear shortly. So week 3's $L$ loses the 0 in its corner, and has ones all down its diagonal. NumPy calls that matrix `np.eye(n)`.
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

Critics are expensive, and who says that romance and action are what matters? So turn the problem around. Suppose that users 1 and 2 tell us that they live for romance, and users 3 and 4 for action. A film that the first two love and the others hate must then be a romance, and we need not watch it to know.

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
Every user's ratings sharpen the features, and so improve the predictions for everyone else. Hence the name, **collaborative filtering**. And the $J$ that keeps falling? Both halves were adding up the same squared errors, one by columns and the other by rows. So they are both lowering one cost:

$$J(X, \Theta) = \frac{1}{2} \sum_{(i,j):\, r(i,j) = 1} \left( (\theta^{(j)})^T x^{(i)} - y^{(i,j)} \right)^2 + \frac{\lambda}{2} \sum_{i,k} \left(x_k^{(i)}\right)^2 + \frac{\lambda}{2} \sum_{j,k} \left(\theta_k^{(j)}\right)^2$$

Here $k$ counts through the $n$ features, and $n$ is ours to choose. Now you can see why there is no intercept. The features are learned, so if one that is the same for every film would be useful, the model can make it. With no $\theta_0$ to spare, everything is penalized.

### Exercise: the collaborative cost

Entry $(i, j)$ of the matrix $X\Theta^T$ is film $i$'s row times user $j$'s, so `X @ Theta.T` makes every prediction at once. Multiplying a table by `R`, entry by entry, wipes out the holes.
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

From zero, nothing moves: the slopes for $X$ are multiples of $\Theta$, and those for $\Theta$ are multiples of $X$. From equal values, the two features get equal updates forever, like the twin hidden units of week 5, and one feature cannot describe two kinds of film. So we start from **small random numbers**.

Another random start gives nearly the same predictions from *different* features. Turn all the films and all the users through the same angle, and no dot product changes. So do not expect $x_1$ to mean "romance". The information is in where the films lie relative to each other.

</details>

## 10. Someone who has rated nothing

A fifth user signs up. None of the errors involves their $\theta$, so only the penalty has a say, and it sets $\theta$ to zero. We predict 0 stars for every film, which is both useless and rude.

The cure is to make zero mean "average". Subtract from each rating the mean $\mu_i$ of that film's ratings, learn from what is left, and add the mean back at the end. This is week 2's **mean normalization**, one film at a time:

$$\text{predicted rating} = (\theta^{(j)})^T x^{(i)} + \mu_i$$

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
The table has 874,313 cells. With ten features, $X$ and $\Theta$ together have 19,740 numbers, and we are claiming that those are enough to rebuild it:

$$Y - \mu \approx X \Theta^T$$

A product of two such thin matrices is said to have **low rank**: every user's column is a mixture of the same $n$ basic columns. So the method is also called **low-rank matrix factorization**. It is the bet that PCA made, that a few directions explain most of the variation, placed on a table that is mostly missing.

We score it by the **RMSE**, the square root of the mean squared error, which is a typical miss in stars. The score to beat is that of giving everyone the film's mean.

### Lab: how many features, and how much λ?

The lab trains sixty models first, by alternating, which takes a few seconds. (`recommender.alternate` is the loop of section 9, with all the small regressions solved in one batch.)

**Predict first:** with ten features and hardly any penalty, will the model beat the film means on validation ratings? What will it predict when λ is huge?
"""

# %%
labs.factorization(Y, R_train, R_val, normalize_ratings).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

With λ = 0.1 the model is far *worse* than the film means, 1.39 against 0.94. It has a parameter for every two ratings, and it memorizes them. With a huge λ, $X$ and $\Theta$ shrink to zero and we are back at the means exactly, which is another gift of mean normalization. The best setting is ten features with λ = 10, at 0.880.

Now try a *single* feature. With λ = 3 it scores 0.882, which is as good to within luck. That feature has the same sign for nearly every film, so a user's $\theta$ simply says how generous they are. The model has built the intercept that we left out. Most of what can be predicted here is that some films are better and some people kinder. We keep ten, because generosity cannot tell one good film from another.

</details>

With that choice made, the validation ratings can join the training set. This time we minimize the joint cost directly, by unrolling $X$ and $\Theta$ into one vector, as for week 5's gradient check, and handing it to week 3's L-BFGS. Then we open the test set.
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
From 0.94 to 0.87 stars. That looks modest, and it is what progress looks like in this field, because much of a rating is the mood of an evening, which no table records.

### Films like this one

The testing is done, so for the rest of this section we learn from every rating. We cannot name the features, but two films with nearly the same features get nearly the same reaction from everyone. So the films most like film $i$ are those with the smallest distance $\lVert x^{(i)} - x^{(k)} \rVert$. Put in a favorite of your own.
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
The model has never seen a title, a genre or a poster, and it has found the sequels to *Star Wars* and shelved *Aladdin* with other family musicals. The third list is more of a jumble. Ten numbers learned from so few ratings are a noisy description, and "liked by the same people" is not always "alike".

### Lab: your own list

To add you, there is no need to train again. The films' features are known now, so you are the first problem of section 8: one small regression, which takes less time than a click.
"""

# %%
show_source(recommender.predict_for_newcomer)

# %% [markdown]
r"""
Type part of a title, and click a number of stars; **none** takes a rating back. Rate ten films or so, including some that you disliked. The collection ends in 2016. Your ratings are saved in your course folder, in `.coursekit/film_ratings.json`, so they will be here when you come back.

**Predict first:** which tells the model more about you: five stars for a film that everyone loves, or one star for it?
"""

# %%
labs.rate_films(titles, X_all, all_means, LAM)

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The one star. The model learns from your rating *minus the film's mean*, so agreeing with the crowd says little.

The first list changes slowly, and at first it is mostly acclaimed classics. That is λ at work: a few ratings are weak evidence, and the model stays near the means until you give it more. The second list shows where it is heading. From the top quarter of your predictions, it picks the films where you are furthest above the crowd, and says by how much.

</details>

## 12. Two loose ends

### The cold start

How many ratings does it take before the model knows someone? We hide a third of the users, and learn the features from the rest. Then the hidden users with at least 50 training ratings sign up, and reveal them a few at a time.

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

This is the **cold start** problem, and for a new film it is worse: with no ratings it has no features, so it is never recommended, so it gets no ratings. Sites ask newcomers to pick some favorites, and fall back on what they do know about a film, such as its genre and cast. That is the critic of section 8, back in work.

</details>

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
## 13. The same in scikit-learn

A `GaussianMixture` with a single component (its word for a bell, and nothing to do with PCA) is our detector: `"diag"` gives the independent model, `"full"` the multivariate one, and `score_samples` is $\log p$. With more components it fits several bells, for data that is normal in more than one way.
"""

# %%
from sklearn.mixture import GaussianMixture

sensors = datasets.load("shuttle").query("anomaly == 0").drop(columns="anomaly").to_numpy(float)
library = GaussianMixture(1, covariance_type="diag", reg_covar=0).fit(sensors)
ours = anomaly.log_density(sensors, *anomaly.fit_gaussian(sensors))
print("the same log densities as ours:", np.allclose(library.score_samples(sensors), ours))

# %% [markdown]
r"""
scikit-learn has no collaborative filtering; the usual libraries are Surprise for stars and `implicit` for clicks. Its `TruncatedSVD` does factorize a table, and it is a tempting mistake, because it has no `R`. It takes every hole for a rating of exactly average, and works hard to reproduce those.
"""

# %%
from sklearn.decomposition import TruncatedSVD

svd = TruncatedSVD(N_FEATURES, algorithm="arpack", random_state=0)
rebuilt = svd.inverse_transform(svd.fit_transform(Y_centered)) + film_means[:, None]
rmse_svd = recommender.rmse(rebuilt, Y, R_test)
print(f"test RMSE: holes taken as data {rmse_svd:.2f}, holes left out {rmse_model:.2f}")

# %% [markdown]
r"""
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

The house prices were compiled by Dean De Cock.

**Previous:** [Week 8: Clustering and PCA](week08_clustering_and_pca.ipynb) · **Next:** [Week 10: Learning at scale](week10_learning_at_scale.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
