# %% [markdown]
r"""
# Week 9: Anomalies and recommenders

This week is two separate lessons. In part A (sittings 1–3) you build a detector of unusual examples. In part B (sittings 4–6) you build a film recommender. Run the next cell, and then start with either part.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: a model of normal | `fit_gaussian`, `gaussian_log_density` | 60 minutes |
| 2 | 3–4: the threshold; features | `select_epsilon` | 65 minutes |
| 3 | 5–7: correlated features | `multivariate_log_density` | 55 minutes |
| 4 | 8–10: cost and gradients | `collaborative_cost`, `collaborative_gradients` | 75 minutes |
| 5 | 11–12: training | `train_recommender`, `normalize_ratings`, a plot | 75 minutes |
| 6 | 13–14: 1,303 films | | 45 minutes |
| 7 | Quiz; on your own | | 50 minutes |
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week09 as labs
from coursekit.models import anomaly, logistic, metrics, recommender
from coursekit.plots import charts
from coursekit.plots import week09 as plots
from coursekit.plots.week08 import ellipses

# %% [markdown]
r"""
# Part A: Anomaly detection

Nine sensors on a space shuttle report, again and again, and nearly always all is well. You are asked to raise an alarm when it is not. The next fault may never have happened before. Can a model that has seen only good days recognize a bad one?

First, recall from week 6 how to score an alarm.
"""

# %%
problem("scores_of_an_alarm")

# %% [markdown]
r"""
## 1. Learn what normal looks like

You know when your refrigerator sounds wrong, though nobody ever played you recordings of broken ones. You have heard the normal sound so often that you notice any other. An example that is unlike the normal ones is an **anomaly**.

We take 10,000 of NASA's readings, from the UCI Statlog and ODDS collections. Some are labeled as anomalies. The training set gets 60% of the normal readings, and no anomalies. The validation and test sets share everything else equally.
"""

# %%
shuttle = datasets.load("shuttle").sample(10_000, random_state=1)
readings, is_anomaly = shuttle.drop(columns="anomaly").to_numpy(float), shuttle["anomaly"] == 1
normal, flawed = readings[~is_anomaly], readings[is_anomaly]
X_train, X_val, y_val, X_test, y_test = anomaly.split(normal, flawed)  # y is 1 for an anomaly

plots.low_density(X_train[:, 6], epsilon=0.002, label="sensor 7")

# %% [markdown]
r"""
This is the whole method, for one sensor. The bars show the normal readings. The curve $p(x)$ is high where they are common, and low where they are rare. We choose a small number $\varepsilon$ (epsilon), and

$$\text{flag } x \text{ as an anomaly if } p(x) < \varepsilon$$

The curve is a [**Gaussian**](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian). It fits only roughly, and flags some normal readings above 65. But it says that 40 is ordinary and that 5 is not. Its center is the mean $\mu$, and its width is set by the standard deviation $\sigma$:

$$p(x) = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)$$

Here $\exp(t)$ means $e^t$. The height $p(x)$ is a **density**. Probabilities are areas under the curve, and the fraction in front makes the whole area 1. Take $\mu = 40$, $\sigma = 10$ and the reading $x = 50$:

1. The reading is $(50 - 40) / 10 = 1$ standard deviation from the mean.
2. Square that, so that too low and too high count alike. Multiply by $-\frac{1}{2}$, which gives $-0.5$.
3. The fraction in front is $1/\sqrt{628} = 0.04$.
4. So $p(50) = 0.04\times e^{-0.5} = 0.024$.

Fitting a Gaussian needs no gradient descent. For each feature $j$, use the training set's own mean and variance:

$$\mu_j = \frac{1}{m} \sum_{i=1}^{m} x_j^{(i)} \qquad\qquad \sigma_j^2 = \frac{1}{m} \sum_{i=1}^{m} \left(x_j^{(i)} - \mu_j\right)^2$$
"""

# %%
problem("density_of_a_reading")

# %% [markdown]
r"""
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
## 2. Many features

Suppose that one reading in ten is hot, and one in ten is fast. If heat tells you nothing about speed, then one in a hundred is both. Such features are **independent**, and their densities multiply:

$$p(x) = p(x_1)\times p(x_2)\times \dots\times p(x_n)$$
"""

# %%
plots.two_densities(x=[50, 70], mu=[40, 85], sigma=[10, 5])

# %% [markdown]
r"""
One unusual feature is enough to make the product small. Real features are seldom quite independent, but this **independent model** often works well anyway. It needs no feature scaling, because each feature is measured in its own standard deviations.

The product has one practical problem. A thousand densities of 0.4 multiply to about $10^{-398}$. The computer cannot store so small a number, and rounds it to 0. This is **underflow**. So we take the [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms), which turns the product into a sum, and cancels the $\exp$:

$$\log p(x) = \sum_{j=1}^{n} \left[ -\frac{1}{2} \log\left(2\pi\sigma_j^2\right) - \frac{(x_j - \mu_j)^2}{2\sigma_j^2} \right]$$

For the reading in the picture:

| Feature | First term | Second term | Together |
|---|--:|--:|--:|
| 1 | $-\frac{1}{2}\log(2\pi\times100)=-3.22$ | $-10^2/200=-0.5$ | −3.72 |
| 2 | $-\frac{1}{2}\log(2\pi\times25)=-2.53$ | $-15^2/50=-4.5$ | −7.03 |

So $\log p(x) = -3.72 - 7.03 = -10.75$. A smaller number always has a smaller logarithm, so the rule $\log p(x) < \log\varepsilon$ flags the same examples as before.
"""

# %%
problem("log_density_of_two_sensors")

# %% [markdown]
r"""
### Exercise: the log density

Follow the table for every row of `X`. $\pi$ is `np.pi`. You do not need `np.exp`.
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
---

**End of sitting 1.** You can say how unusual any reading is. How unusual must it be before you raise the alarm?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Choose the threshold

Here we need the labeled anomalies. They are rare, so a detector that never raises an alarm would have a high accuracy. We therefore try every threshold on the validation set, and keep the one with the highest $F_1$.

Take five readings with $\log p$ of −9, **−8**, **−6**, −4 and −3. The two in bold are anomalies.

| $\log\varepsilon$ | Flagged | Precision | Recall | $F_1$ |
|--:|---|--:|--:|--:|
| −6 | −9, **−8** | 1/2 | 1/2 | 0.5 |
| −4 | −9, **−8**, **−6** | 2/3 | 1 | 0.8 |
| −3 | −9, **−8**, **−6**, −4 | 1/2 | 1 | 0.67 |

The best is −4.
"""

# %%
problem("best_threshold_of_six")

# %% [markdown]
r"""
### Exercise: select ε

The flags change only when the threshold passes an example, so try each value in `np.unique(log_p)`. Score it with `metrics.precision_recall(predictions, y)` and `metrics.f1_score(precision, recall)`. If several thresholds tie, return any of them.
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
### Lab: move the threshold

This detector uses only two sensors, so that we can draw it. On the black ellipse $p(x) = \varepsilon$, and everything outside is flagged. A flagged normal reading is a **false alarm**. One mark can stand for many equal readings.

**Predict first:** when you lower ε, will the ellipse grow or shrink?
"""

# %%
two_sensors = X_train[:, [2, 6]], X_val[:, [2, 6]], y_val
independent_code = fit_gaussian, gaussian_log_density, select_epsilon
SENSORS = ("sensor 3", "sensor 7")

labs.threshold(*two_sensors, *independent_code, labels=SENSORS, multivariate=False).show()

# %% [markdown]
r"""
It grows, because a reading must now be rarer to be flagged. **A lower ε gives fewer false alarms, and misses more anomalies.**

### Your detector on all nine sensors

Your three functions form a complete detector. We fit on the training set, choose ε on the validation set, and flag the test set.
"""


# %%
def detect(X_train, X_val, y_val, X_new):
    """True for each row of X_new that is flagged."""
    mu, var = my.fit_gaussian(X_train)
    log_epsilon, _ = my.select_epsilon(my.gaussian_log_density(X_val, mu, var), y_val)
    return my.gaussian_log_density(X_new, mu, var) < log_epsilon


def report(flagged, y):
    f1 = metrics.f1_score(*metrics.precision_recall(flagged, y))
    caught, false_alarms = np.sum(flagged[y == 1]), np.sum(flagged[y == 0])
    return f"caught {caught} of {np.sum(y)}, false alarms: {false_alarms}, F₁ = {f1:.2f}"


alarms = detect(X_train, X_val, y_val, X_test)
print(report(alarms, y_test))

# %% [markdown]
r"""
So yes: Gaussians fitted to good days recognize nearly all the bad ones, with an $F_1$ of about 0.97. Here sensor 1 alone would do as well. We keep all nine, because the next fault may affect another sensor.

Usually anomalies are much rarer. With 10,000 good engines and 20 faulty ones, the validation and test sets would each get 2,000 good and 10 faulty. Keep a test set even then: a threshold chosen to suit ten examples scores too well on those ten.

## 4. Choose the features

A few mild anomalies in the training set do little harm, because they hardly move a mean or a variance. Poor features do much more harm, because training has no labels from which to learn to ignore them.

### Transform a skewed feature

Prices and waiting times are **skewed**: most values are small, and a few are very large. A Gaussian is symmetric, so it flags many normal large values, and no small ones. The remedy is to model $\sqrt{x}$ or $\log x$, which bring the large values closer to the others. If $x$ can be 0, use $\log(x + 1)$.

To measure the fit, compare shares. If 62% of the data lies below the mean, where a Gaussian has 50%, they differ there by 0.12. The largest such difference, at any value, is the **Kolmogorov–Smirnov (KS) distance**. Smaller is better.

### Lab: make a feature Gaussian

The lab raises week 1's house prices to a power. A power of 0.5 is the square root, and 0 stands for the logarithm.

**Predict first:** at which power will both sides have about equally many red ticks?
"""

# %%
prices = datasets.load("houses")["price"]

labs.transform(prices, fit_gaussian, label="price").show()

# %% [markdown]
r"""
Near the logarithm, which also has the smallest KS distance. Whichever transform you choose, apply it to the validation and test sets too.

### Add a feature for what you missed

Here are web servers, generated for this lesson. A healthy one uses its processor (CPU) more when it gets more traffic. A few are stuck in a loop.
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

alt = "The looping servers have ordinary traffic and ordinary load, but lie above the healthy band."
charts.classes(S_val, s_val, ["healthy", "looping"], SERVER_AXES, alt)

# %% [markdown]
r"""
A load of 60% is ordinary, and so are 400 requests a second. The independent model looks at each feature alone, so it cannot flag them without flagging hundreds of healthy servers. What is unusual is so much load *for* so little traffic. We can give the model that as a third feature: load divided by traffic.

**Predict first:** which will help more, ten times the training data, or this ratio?
"""


# %%
def with_ratio(S):
    return np.column_stack([S, S[:, 1] / S[:, 0]])


remedies = {
    "as it is": detect(S_train, S_val, s_val, S_test),
    "more data": detect(servers(60_000, 500, 80, 0.1, seed=4), S_val, s_val, S_test),
    "the ratio": detect(with_ratio(S_train), with_ratio(S_val), s_val, with_ratio(S_test)),
}
for remedy, flagged in remedies.items():
    print(f"{remedy:>9}: {report(flagged, s_test)}")

# %% [markdown]
r"""
The ratio. More data only measures the same means and variances more precisely. Moving ε cannot help either, because hundreds of healthy servers have a lower density than the looping ones. **When an anomaly is missed, study it, and add a feature in which it is unusual.**

---

**End of sitting 2.** A person had to invent that ratio. Could the model find unusual combinations by itself?
"""

# %% [markdown]
r"""
## 5. The multivariate Gaussian

Traffic and load are **correlated**: they rise together. Last week's **covariance matrix** $\Sigma$ records this. It holds the variances on its diagonal, and the covariances elsewhere. To fit it, subtract the mean $\mu$ from every row of $X$, and compute $\Sigma = X^T X / m$. In code, that is `(X - mu).T @ (X - mu) / len(X)`.
"""

# %%
ellipses(
    {"Independent": [[5, 0], [0, 5]], "Correlated": [[5, 4], [4, 5]]},
    marks={"A": np.array([3, 3]), "B": np.array([3, -3])},
    alt="A is at (3, 3), and B at (3, −3). On the left they are equally ordinary. "
    "On the right, B is far outside the cloud.",
)

# %% [markdown]
r"""
Both clouds have the same variances, so the independent model cannot tell them apart. We want a distance from the mean that is small for A on the right, and large for B. **This is the hardest step of part A.**

So far we divided each squared distance by the feature's variance. Now we do the same along the blue axes of the ellipse, which are last week's principal components:

1. On the right, PCA finds a variance of 9 along the long axis, and 1 along the short one.
2. A and B both have a squared distance of $3^2 + 3^2 = 18$ from the mean.
3. A lies on the long axis, so it scores $18 / 9 = 2$.
4. B lies on the short axis, so it scores $18 / 1 = 18$.

This score is the squared **Mahalanobis distance**. For a point between the axes, score its distance along each axis, and add the two results.
"""

# %%
problem("mahalanobis_by_hand")

# %% [markdown]
r"""
The [inverse](math_primer.ipynb#5.-Matrices) $\Sigma^{-1}$ does this dividing for all the axes at once. The score is $(x - \mu)^T \Sigma^{-1} (x - \mu)$: multiply $x - \mu$ by the inverse, and take the dot product with $x - \mu$. For A, the inverse divides $(3, 3)$ by 9, and the dot product is 2. For B, it divides by 1:

$$\Sigma^{-1} \begin{bmatrix}3 \\ -3\end{bmatrix} = \frac{1}{9} \begin{bmatrix}5 & -4 \\ -4 & 5\end{bmatrix} \begin{bmatrix}3 \\ -3\end{bmatrix} = \begin{bmatrix}3 \\ -3\end{bmatrix} \qquad\qquad 3\times 3 + (-3)\times (-3) = 18$$

Using this score in the log density gives the **multivariate Gaussian**:

$$\log p(x) = -\frac{1}{2} \Big[\, n \log 2\pi + \log \lvert\Sigma\rvert + (x - \mu)^T \Sigma^{-1} (x - \mu) \Big]$$

The first two terms are the same for every $x$, and make the total probability 1. The **determinant** $\lvert\Sigma\rvert$ is the product of the variances along the axes, here $9\times 1$. So B gets $-\frac{1}{2}(3.68 + 2.20 + 18) = -11.94$.

### Exercise: the multivariate log density

`np.linalg.inv` inverts a matrix. The determinant can underflow, so get its logarithm directly, from `np.linalg.slogdet(Sigma)[1]`. A loop over the examples is fine.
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

These are the servers, without the ratio. Change the **model**, and then move ε to the peak of $F_1$.

**Predict first:** how many false alarms will the multivariate model need, to catch all ten?
"""

# %%
detector_code = fit_gaussian, gaussian_log_density, select_epsilon, multivariate_log_density

labs.threshold(S_train, S_val, s_val, *detector_code, labels=SERVER_AXES).show()

# %% [markdown]
r"""
None, because its ellipse can tilt to follow the data. The independent model's cannot. The two models agree exactly when $\Sigma$ is **diagonal**, which means that all the covariances are 0.

Why not always use the multivariate model? It is slower, and $\Sigma$ must have an inverse. That needs more examples than features, and no feature that is a copy or a sum of others. Aim for ten examples per feature.

## 6. Why not train a classifier?

We have ten labeled faults, so we could train logistic regression. But suppose that a new kind of fault appears: servers crash, and do almost no work.

**Predict first:** which method will flag them?
"""

# %%
crashed = servers(10, 590, 25, 0.055, seed=3)

plots.classifier_and_detector(S_train, S_val, s_val, crashed, SERVER_AXES)

# %% [markdown]
r"""
Only the detector, which here is the multivariate one. **A classifier learns what past faults looked like. A detector learns what normal looks like.** Use a classifier when you have many positive examples, and future ones will be similar, as with spam. Use a detector when you have few, or expect new kinds, as with failing machines.

## 7. The same in scikit-learn

A `GaussianMixture` with one Gaussian is our model. `"diag"` makes it independent, and `"full"` multivariate.
"""

# %%
from sklearn.mixture import GaussianMixture

library = GaussianMixture(1, covariance_type="diag", reg_covar=0).fit(X_train)
ours = my.gaussian_log_density(X_val, *my.fit_gaussian(X_train))

print("the same log densities:", np.allclose(library.score_samples(X_val), ours))

# %% [markdown]
r"""
## Summary of part A

1. Transform skewed features, and fit a density $p(x)$ to normal examples.
2. Flag $x$ if $\log p(x) < \log\varepsilon$. Choose $\varepsilon$ by $F_1$ on the validation set.
3. Study the anomalies that you miss, and add features that reveal them.

| | Independent | Multivariate |
|---|---|---|
| Learns | each feature's mean and variance | $\mu$ and $\Sigma$ |
| Unusual combinations | need a new feature | found, if they break a straight-line trend |
| Operations, roughly | $mn$ | $mn^2+n^3$ |

---

**End of sitting 3.** So far, we were always given the features. Could a model learn them?
"""

# %% [markdown]
r"""
# Part B: Recommender systems

Some hundreds of people have each rated a few films. Knowing nothing about what is *in* any film, can you tell me what to watch tonight?

## 8. Predict the missing ratings

Four users have given 0 to 5 stars to five made-up films. Try to guess the four missing ratings.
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
Users 1 and 2 seem to agree, so you probably guessed that user 2 would like *Slow Waltz*. A **recommender system** fills in such holes, and offers each user the films with the highest predictions.

We write $r(i,j)=1$ if user $j$ has rated film $i$, and $y^{(i,j)}$ for that rating. In code these are the matrices `R` and `Y`, with **a row for each film and a column for each user**. `Y` holds 0 both for a missing rating and for zero stars. Only `R` tells them apart.

Suppose that we knew how much romance and action each film has. That gives film $i$ a vector of features, $x^{(i)}$. Give user $j$ a vector $\theta^{(j)}$ for their taste: how much they like each feature. We predict with the [dot product](math_primer.ipynb#4.-Vectors), as in linear regression:

$$\text{predicted rating} = (\theta^{(j)})^T x^{(i)}$$
"""

# %%
romance_action = np.array([[1, 0], [0.9, 0.1], [0.8, 0], [0.1, 0.9], [0, 1]])
tastes = np.array([[5, 0], [5, 0], [0, 5], [0, 3]])

plots.factors(romance_action, tastes, TOY_FILMS, film=1, user=1)

# %% [markdown]
r"""
The films' vectors are the rows of a matrix $X$, and the users' vectors are the rows of $\Theta$ (capital theta). So the [matrix product](math_primer.ipynb#5.-Matrices) $X\Theta^T$ holds every prediction, including those for the missing ratings.
"""

# %%
problem("rating_from_two_vectors")

# %% [markdown]
r"""
## 9. Learn both vectors

We know neither $X$ nor $\Theta$. But either one would give us the other:

- **If we knew the films' vectors,** each user would be a small linear regression. Its examples are the films that they rated, and its parameters are their $\theta$.
- **If we knew the users' vectors,** each film would be a regression too. A film that romance lovers like and action lovers dislike must be a romance.

K-means had the same difficulty, with centroids and clusters, and the same solution works. Start from a random $X$. Solve for $\Theta$ with the normal equation, then for $X$, and repeat. This is **alternating least squares** (ALS). With one factor, a user who gave 2 and 4 stars to films with $x = 1$ and $x = 2$ gets $\theta = 2$.

Each user's ratings improve the films' vectors, which helps every other user. So learning from ratings alone is called **collaborative filtering**.

Nobody tells the model about romance or action. We choose only the length $n$ of the vectors. The $n$ learned features are **latent factors**: "latent" means hidden. The learned vector that stands for a film or a user is its **embedding**. Writing the large table as the product of two thin matrices is **low-rank matrix factorization**.

### One cost for both

Both regressions reduce the same squared errors, so they share one cost:

$$J = \frac{1}{2} \sum_{(i,j):\,r(i,j)=1} \left((\theta^{(j)})^T x^{(i)} - y^{(i,j)}\right)^2 + \frac{\lambda}{2} \sum_{i,k} \left(x_k^{(i)}\right)^2 + \frac{\lambda}{2} \sum_{j,k} \left(\theta_k^{(j)}\right)^2$$

The first sum runs over **only the ratings that exist**. The other two are the regularization penalty, on every entry of $X$ and $\Theta$. We do not divide by the number of ratings. There is no intercept, because the model can learn a factor that is equal for all films.

Take one film with $x = (1, 2)$, and one user with $\theta = (3, 1)$ who gave it 4 stars. Let $\lambda = 0.1$.

1. The prediction is $3\times 1 + 1\times 2 = 5$, so the error is 1.
2. The squares of all the entries add up to $1 + 4 + 9 + 1 = 15$.
3. So $J = \frac{1}{2}\times 1^2 + \frac{0.1}{2}\times 15 = 1.25$.
"""

# %%
problem("cost_with_a_missing_rating")

# %% [markdown]
r"""
### Exercise: the collaborative cost

`X @ Theta.T` makes all the predictions. `R` holds `True` and `False`, which count as 1 and 0. So multiplying the errors by `R`, with `*`, removes those of the missing ratings.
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
## 10. The gradients

With one cost, we need not alternate. Gradient descent can move $X$ and $\Theta$ together. **This is the hardest step of part B**, because both are now parameters.

In linear regression, the slope for a parameter was the error times the feature that it multiplies. Here $\theta$ multiplies $x$, and $x$ multiplies $\theta$. So **the slope for each vector is the error times the other vector**. The penalty adds $\lambda$ times the vector itself. In our example the error was 1:

| Slopes for | Error × other vector | λ × itself | Sum |
|---|---|---|---|
| $x$ | (3, 1) | (0.1, 0.2) | (3.1, 1.2) |
| $\theta$ | (1, 2) | (0.3, 0.1) | (1.3, 2.1) |

A film with several ratings gets one such product from each of its users, and we add them. A user gets one from each film that they rated. Write $E_{ij}$ for prediction minus rating, or 0 if the rating is missing:

$$\frac{\partial J}{\partial x_k^{(i)}} = \sum_j E_{ij}\, \theta_k^{(j)} + \lambda x_k^{(i)} \qquad\qquad \frac{\partial J}{\partial \theta_k^{(j)}} = \sum_i E_{ij}\, x_k^{(i)} + \lambda \theta_k^{(j)}$$
"""

# %%
problem("slopes_for_a_film")

# %% [markdown]
r"""
### Exercise: its gradients

Loop over the ratings, and add each one's products to its film's row and its user's row. Or write each sum as one matrix product with $E$.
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
---

**End of sitting 4.** You have a cost and its gradients. For regression, descent could start from all zeros. Can it here?
"""

# %% [markdown]
r"""
## 11. Train it

### Lab: watch the embeddings form

Gradient descent learns two latent factors for our five films. The orange cells are its predictions for the missing ratings. Drag **step** to replay the run, and then try each **start**.

**Predict first:** will two random starts end with the same embeddings?
"""

# %%
labs.fill_in(Y_toy, R_toy, collaborative_cost, collaborative_gradients, TOY_FILMS).show()

# %% [markdown]
r"""
No, but they make similar predictions. The three romances point one way, and the two action films another. If you rotate all the films and users by the same angle, no dot product changes. So a single factor has no fixed meaning, and vectors from different runs cannot be mixed.

From all zeros nothing moves, because every slope is a multiple of some zero vector. From equal values, the two factors get equal updates, and stay equal. So **start from small random numbers**. The cost is not convex, so different starts can reach different local minima.

### Exercise: train the recommender

Write the whole loop. In each step, call `gradients` once, and then move both matrices against their slopes.
"""


# %%
def train_recommender(gradients, X, Theta, Y, R, lam, alpha, steps):
    """Take `steps` steps of gradient descent, without changing the X and Theta passed in.

    gradients: a function; gradients(X, Theta, Y, R, lam) returns the slopes for X and for Theta
    X, Theta:  (films, n) and (users, n), where to start
    alpha:     the learning rate
    returns:   the final X, and the final Theta
    """
    raise NotImplementedError


check(train_recommender)

# %% [markdown]
r"""
### A user with no ratings

A fifth user joins. Their $\theta$ appears only in the penalty, so training moves it to zero, and we predict 0 stars for every film. Having too few ratings of a new user or a new film is the **cold start** problem.

We can make zero mean "average". Subtract each film's mean rating $\mu_i$ before training, and add it back afterward. This is **mean normalization**:

$$\text{predicted rating} = (\theta^{(j)})^T x^{(i)} + \mu_i$$

*Slow Waltz* has the ratings 5 and 0. Its mean is 2.5, so the model trains on 2.5 and −2.5. The new user now gets each film's mean: 2.5, 2.5, 2, 2.25 and 1.25.

Subtracting each *user's* mean would do the same for a new film. But to learn who will like that film, you need ratings, or other facts such as its genre.
"""

# %%
problem("center_a_films_ratings")

# %% [markdown]
r"""
### Exercise: mean normalization

Average only the ratings that `R` marks. `mu[:, None]` turns a vector into a column, which you can subtract from every column of `Y`.
"""


# %%
def normalize_ratings(Y, R):
    """Subtract each film's mean from its ratings. A film with no ratings has a mean of 0.

    Y, R:    (films, users)
    returns: the centered ratings (films, users), with 0 where R is False, and mu (films,)
    """
    raise NotImplementedError


check(normalize_ratings)

# %% [markdown]
r"""
## 12. Your recommender on real ratings

These ratings come from MovieLens, run by GroupLens Research at the University of Minnesota (F. Maxwell Harper and Joseph A. Konstan, 2015, *The MovieLens Datasets: History and Context*). **They may not be used for commercial or revenue-bearing purposes without GroupLens's permission, and may be passed on only under the same terms.** Acknowledge them if you publish, and imply no endorsement.

We begin with nine films, and the 106 users who rated at least six of them. Then we add a column for me. I gave five stars to *Aladdin* and *The Lion King*, and two to *Star Wars*.
"""

# %%
ratings = datasets.load("ratings")  # one rating in each row
stars = ratings.pivot(index="film", columns="user", values="rating")  # films by users
films = ratings.drop_duplicates("film").set_index("film").loc[stars.index]
titles = labs.Titles(films["title"], films["year"], stars.count(axis=1))

NINE = ["Star Wars", "The Empire Strikes Back", "Return of the Jedi"]
NINE += ["Aladdin", "The Lion King", "Beauty and the Beast", "Pulp Fiction", "Fargo", "Taxi Driver"]
nine = stars.iloc[[titles.find(name) for name in NINE]].set_axis(NINE)
nine = nine.loc[:, nine.count() >= 6].copy()
nine["me"] = pd.Series({"Aladdin": 5, "The Lion King": 5, "Star Wars": 2})
Y_nine, R_nine = nine.fillna(0).to_numpy(), nine.notna().to_numpy()

# %%
rng = np.random.default_rng(2)
X_start, Theta_start = rng.normal(0, 0.1, (9, 2)), rng.normal(0, 0.1, (nine.shape[1], 2))

centered, nine_means = my.normalize_ratings(Y_nine, R_nine)
X_nine, Theta_nine = my.train_recommender(
    my.collaborative_gradients, X_start, Theta_start, centered, R_nine, lam=3, alpha=0.03, steps=50
)
for_me = X_nine @ Theta_nine[-1] + nine_means  # I am the last user

plots.embeddings(X_nine, NINE, for_me, kinds=["space adventure", "animated", "crime"])

# %% [markdown]
r"""
Your code saw no titles and no genres. Yet it has placed each kind of film together, because people tend to rate them alike. And it answers my question: tonight I should watch *Beauty and the Beast*, although its mean rating is one of the lowest of the nine.

### Draw it yourself

Were 50 steps enough? Begin again from `X_start` and `Theta_start`. Train with `steps=1`, 50 times, and plot your cost after each step.
"""

# %%
# Your turn: plot the collaborative cost against the step number.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
A, B, costs = X_start, Theta_start, []
for step in range(50):
    A, B = my.train_recommender(my.collaborative_gradients, A, B, centered, R_nine, 3, 0.03, 1)
    costs.append(my.collaborative_cost(A, B, centered, R_nine, 3))
plt.plot(range(1, 51), costs)
plt.xlabel("step")
plt.ylabel("cost J")
plt.show()
```

The cost falls slowly at first, because small vectors give small slopes. Then it falls quickly, and is almost flat after step 30.

</details>

---

**End of sitting 5.** Your recommender fits the ratings that it was given. Does it predict ratings that it has not seen?
"""

# %% [markdown]
r"""
## 13. All the films

The whole table has 1,303 films and 671 users, and 92% of its ratings are missing. We split the *ratings* 60/20/20, so the training, validation and test sets are three versions of `R`.

Our score is the **root mean squared error** (RMSE), the square root of the mean squared error. It is the size of a typical error, in stars. The baseline predicts each film's mean for everyone.

### Lab: choose λ and the number of factors

The lab trains by alternating least squares, which needs no learning rate.

**Predict first:** with a very large λ, what will the model predict?
"""

# %%
Y, R = stars.fillna(0).to_numpy(), stars.notna().to_numpy()
lottery = np.random.default_rng(0).random(R.shape)
R_train, R_test = R & (lottery < 0.6), R & (lottery >= 0.8)
R_val = R & ~R_train & ~R_test

labs.factorization(Y, R_train, R_val, normalize_ratings).show()

# %% [markdown]
r"""
The film means, because the penalty forces every embedding to zero. With a small λ, ten factors overfit, and do worse than those means. The best setting is ten factors with λ = 10.

### Would a simpler model do as well?

One factor does almost as well as ten. That factor mostly learns that some users give higher ratings than others. A **user bias** is the average amount by which a user's ratings lie above the films' means.

An average of few ratings is weak evidence, so we add 5 to the count. Take two users who always rate 1 star above the mean:

- After one rating, the bias is $1 / (1 + 5) = 0.17$.
- After 45 ratings, it is $45 / (45 + 5) = 0.9$.

Pulling uncertain estimates toward zero is **shrinkage**. The penalty λ does the same to the embeddings.
"""

# %%
problem("shrink_a_user_bias")

# %% [markdown]
r"""
Now we train on the training and validation ratings together, and score four models on the test set.

**Predict first:** will ten latent factors beat one bias for each user?
"""

# %%
N_FACTORS, LAM, R_known = 10, 10, R_train | R_val
Y_centered, film_means = my.normalize_ratings(Y, R_known)
user_bias = Y_centered.sum(axis=0) / (R_known.sum(axis=0) + 5)
X, Theta = recommender.alternate(Y_centered, R_known, N_FACTORS, LAM)
X_rest, Theta_rest = recommender.alternate(Y_centered - user_bias, R_known, N_FACTORS, LAM)

additions = {
    "nothing": 0,
    "user bias": user_bias,
    "factors": X @ Theta.T,
    "both": user_bias + X_rest @ Theta_rest.T,  # these factors learn what the bias leaves
}
for name, added in additions.items():
    error = recommender.rmse(film_means[:, None] + added, Y, R_test)
    print(f"film mean + {name:<9}  test RMSE {error:.3f}")

# %% [markdown]
r"""
No. Each lowers the RMSE to 0.86. Together they reach 0.85, so real systems use both. Why learn factors for so small a gain? A user bias adds the same number to every film, so everyone gets the same list. **Only the factors make the list personal.**

### Similar films

Two films with nearby embeddings get similar ratings from everyone, compared with their means. So to find films like film $i$, look for the smallest distances $\lVert x^{(i)} - x^{(k)} \rVert$. Testing is finished, so we use all the ratings.
"""

# %%
all_centered, all_means = recommender.normalize_ratings(Y, R)
X_all, _ = recommender.alternate(all_centered, R, N_FACTORS, LAM, rounds=40)

neighbors = {}
for name in ["star wars 1977", "aladdin"]:  # try a favorite of your own
    film = titles.find(name)
    distances = np.linalg.norm(X_all - X_all[film], axis=1)
    neighbors[name] = [titles[k] for k in np.argsort(distances)[1:4]]
    print(titles[film], *neighbors[name], sep="\n    ")

# %% [markdown]
r"""
### Lab: your own list

The films' embeddings are known now, so finding your $\theta$ takes one small regression. <in-jupyterlab>Type part of a title, and click a number of stars. Rate about ten films, including some that you disliked. The collection ends in 2016. Your ratings are saved.
"""

# %%
labs.rate_films(titles, X_all, all_means, LAM)

# %% [markdown]
r"""
With few ratings, shrinkage keeps your predictions close to the films' means.

## 14. Likes and clicks

Some sites ask only for "like" or "dislike". Then $y$ is 1 or 0. As in logistic regression, we pass the dot product through the sigmoid, and train with the log loss.

Clicks and purchases are **implicit feedback**: the user acts, but gives no opinion. They need a further change, because a list of clicks holds only ones. A model could fit it perfectly by predicting 1 for everything. So we must supply zeros. We can use films that were shown and not clicked. Or we count missing entries as zeros with a small weight, since the user may simply not know those films.

scikit-learn has no collaborative filtering. The usual libraries are Surprise for stars, and `implicit` for clicks.

## Summary of part B

1. Each film and each user has an **embedding** of $n$ **latent factors**. The prediction is their dot product, plus the film's mean.
2. The cost counts only the ratings that exist. Minimize it by gradient descent or **alternating least squares**, from a small random start.
3. Choose λ and $n$ on validation ratings, and compare with simple baselines.
4. A new user or film has no ratings to learn from: the **cold start**.

---

**End of sitting 6.** You have built two models. Can you apply them to new cases?
"""

# %% [markdown]
r"""
# Practice for both parts

## Quiz
"""

# %%
quiz("week09")

# %% [markdown]
r"""
## On your own

This task uses part A. A clinic measures five things in each patient's blood, and wants to know which reports need a second look. The records come from the Garavan Institute and Ross Quinlan. You have healthy patients, a diagnosed group in which some have an underactive thyroid, and a group that is waiting.
"""

# %%
from coursekit.exercises.tasks import week09 as task

well, diagnosed, is_ill, waiting = task.load()

print(f"{len(well):,} well; {len(diagnosed)} diagnosed, {is_ill.sum()} ill; {len(waiting)} waiting")
pd.DataFrame(well, columns=["TSH", "T3", "TT4", "T4U", "FTI"]).describe().round(1)

# %% [markdown]
r"""
Some of the waiting patients are ill. There is also a new kind of fault, which we added: in some reports, one number belongs to another healthy patient. You have no labeled example of that. But FTI is calculated from TT4 and T4U, so in a correct report those three agree.

Flag both kinds, with an **$F_1$ of at least 0.76**. Hand in the log densities and the threshold. Allow 30 minutes.
"""

# %%
blood_log_p = None  # log p(x) for each row of waiting
blood_log_epsilon = None  # flag whoever is below this

check("blood_screen", (blood_log_p, blood_log_epsilon))

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section. The first three topics belong to part A, and the last to part B.

### Can choosing one number overfit?

We take 1,000 normal readings and only 20 anomalies from the shuttle, so that ε is chosen on ten. We repeat this 300 times.

**Predict first:** will the validation $F_1$ be higher than the test $F_1$, on average?
"""


# %%
def both_scores(X_train, X_val, y_val, X_test, y_test):
    """The best F1 on the validation set, and the F1 of that same threshold on the test set."""
    fitted = anomaly.fit_gaussian(X_train)
    log_epsilon, f1_val = anomaly.select_epsilon(anomaly.log_density(X_val, *fitted), y_val)
    flagged = anomaly.log_density(X_test, *fitted) < log_epsilon
    return f1_val, metrics.f1_score(*metrics.precision_recall(flagged, y_test))


draws, scarce = np.random.default_rng(0), []
for _ in range(300):
    good, bad = draws.choice(normal, 1000, replace=False), draws.choice(flawed, 20, replace=False)
    scarce.append(both_scores(*anomaly.split(good, bad)))

print("average F₁ on validation {:.2f}, on test {:.2f}".format(*np.mean(scarce, axis=0)))
print("middle 90% of the test scores:", np.percentile(scarce, [5, 95], axis=0)[:, 1].round(2))

# %% [markdown]
r"""
Yes, a little. Single test scores also differ widely. So when you report a score from ten anomalies, give the counts with it.

### What if the training set is not all normal?

In real data, some anomalies go unnoticed. We set 200 aside, and add more and more of them to the training set.

**Predict first:** how many will it take to ruin the detector?
"""

# %%
clean, *held_out = anomaly.split(normal, flawed[200:])

polluted = {}
for count in [0, 20, 200]:
    mixed = np.vstack([clean, flawed[:count]])
    polluted[count] = both_scores(mixed, *held_out)[1]
    print(f"{count:3} anomalies, {count / len(mixed):.1%} of the set: F₁ = {polluted[count]:.2f}")

# %% [markdown]
r"""
More than we have. The model stores only means and variances, and the normal majority decides those. The exception is an extreme value, such as 1,000,000 from a broken sensor. One such value can make a variance so large that the feature detects nothing. So look at each feature's largest and smallest values first.

### Can I make one feature count for more?

An engineer tells you that sensor 1 matters most.

**Predict first:** if you multiply its readings by 1,000, will the detector flag different examples?
"""

# %%
mu, variances = anomaly.fit_gaussian(X_train)
scale = np.array([1000, 1, 1, 1, 1, 1, 1, 1, 1])
log_p = anomaly.log_density(X_val, mu, variances)

versions = {
    "as it is": log_p,
    "rescaled": anomaly.log_density(X_val * scale, *anomaly.fit_gaussian(X_train * scale)),
    "weighted": log_p + 4 * anomaly.log_density(X_val[:, :1], mu[:1], variances[:1]),
}
for name, scores in versions.items():
    log_epsilon, f1 = anomaly.select_epsilon(scores, y_val)
    print(f"{name}: log ε = {log_epsilon:7.2f}, F₁ = {f1:.3f}")

# %% [markdown]
r"""
No. Its standard deviation is multiplied by 1,000 too. Every $\log p$ falls by $\log 1000 = 6.91$, and so does the best $\log\varepsilon$.

What does work is a weight on each feature's *log density*. In the last line, sensor 1 counts five times. The sum is no longer a true log density, but you can still put a threshold on it. Choose the weights on validation data.

### Likes and clicks, in code

With $g$ for the sigmoid, the model for likes is

$$P(y^{(i,j)} = 1) = g\left((\theta^{(j)})^T x^{(i)}\right)$$

The error is still prediction minus truth, so only one line of the gradients changes. In the five-film table, we count four stars or more as a like. We train once on the likes and dislikes, and once on the likes alone, as if they were clicks.

**Predict first:** what will the second model predict for the four missing ratings?
"""


# %%
def like_gradients(X, Theta, Y, R, lam):
    E = (logistic.sigmoid(X @ Theta.T) - Y) * R
    return E @ Theta + lam * X, E.T @ X + lam * Theta


likes, p_like = 1.0 * (Y_toy >= 4), {}
start = np.split(np.random.default_rng(0).normal(0, 0.1, (9, 2)), [5])  # 5 films and 4 users
for name, known in {"likes and dislikes": R_toy, "likes alone": likes == 1}.items():
    X_like, Theta_like = my.train_recommender(like_gradients, *start, likes, known, 0.1, 0.3, 200)
    p_like[name] = logistic.sigmoid(X_like @ Theta_like.T)[~R_toy]

missing = [f"user {j + 1}, {TOY_FILMS[i]}" for i, j in np.argwhere(~R_toy)]
print(pd.DataFrame(p_like, missing).round(1))

# %% [markdown] next="week10_learning_at_scale"
r"""
With dislikes, the model learns that users 3 and 4 will not like the romances. With likes alone, no error ever pushes a prediction down. Here the model expects everyone to like everything. It has no evidence about those two cases, so another random start can give another answer.

---

The house prices were compiled by Dean De Cock.

**Previous:** [Week 8: Clustering and PCA](week08_clustering_and_pca.ipynb) · **Next:** [Week 10: Learning at scale](week10_learning_at_scale.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
