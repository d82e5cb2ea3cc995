# %% [markdown]
r"""
# Week 3: Logistic regression

A doctor finds a lump in a patient's breast, draws a few cells from it with a fine needle, and photographs them under a microscope. Is the tumor benign (harmless) or malignant (cancer)? In the early 1990s, William Wolberg,
Nick Street and Olvi Mangasarian at the University of Wisconsin took 30 measurements of the nuclei (cell centers) in 569 such photographs, and recorded each diagnosis. Can a model learn the difference, and say how sure it is?

This is classification, and it needs a new hypothesis and a new cost.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: probabilities and their cost | `sigmoid`, `plain_log_loss` | 60 minutes |
| 2 | 3–5: train a classifier | `logistic_gradient` | 55 minutes |
| 3 | 6–7: rounding; decision boundaries | `logistic_cost` | 60 minutes |
| 4 | 8–9: overfitting | the regularized cost and gradient, a plot | 70 minutes |
| 5 | 10–12: ridge regression; more classes | `predict_one_vs_all` | 55 minutes |
| 6 | 13: the test, the quiz; on your own | | 50 minutes |

First, recall last week.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import minimize

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week03 as labs
from coursekit.models import features, linear, logistic, optimize
from coursekit.plots import week03 as plots

# %%
problem("standardize_a_radius")

# %% [markdown]
r"""
## 1. From a weighted sum to a probability

We write $y = 1$ for malignant and $y = 0$ for benign. These are the **labels**. The class labeled 1 is called **positive**: it is what we are looking for, even if it is bad news.

We set aside a test set, and begin with one feature, the radius of the nuclei. It is standardized, so 0 is average and 1 is one standard deviation larger. Zero and one are numbers, so why not fit a straight line to them?
"""

# %%
tumors = datasets.load("tumors")
train = tumors.sample(frac=0.7, random_state=0)
test_set = tumors.drop(train.index)
y, y_test = train["malignant"].to_numpy(), test_set["malignant"].to_numpy()
radius = features.scale_features(train[["mean_radius"]].to_numpy())[0][:, 0]

plots.line_and_sigmoid(radius, y)

# %% [markdown]
r"""
The line predicts 1.8 for the largest radius, and less than 0 for the smallest. Those cannot be probabilities. We want the curve on the right, which stays between 0 and 1.

We get it in two steps. First compute last week's weighted sum, $z = \theta^T x$. It is now called the **logit**, or the **score**, and it can be any number. Then pass it through the **sigmoid** function $g$:

$$h_\theta(x) = g(z) = \frac{1}{1 + e^{-z}}$$

Here $e \approx 2.718$. The [exponential](math_primer.ipynb#3.-Exponentials-and-logarithms) $e^{-z}$ is always positive, so the denominator is always above 1. That keeps $h$ between 0 and 1, and it never reaches either.
"""

# %%
plots.sigmoid_curve()

# %% [markdown]
r"""
A large positive logit gives an $h$ near 1, and a large negative one gives an $h$ near 0. A logit of 0 gives 0.5: the model is undecided.

Take $\theta_0 = -1$ and $\theta_1 = 3$, and a tumor with $x = 1$.

1. The logit is $z = -1 + 3 \times 1 = 2$.
2. $e^{-2} = 0.135$.
3. $h = 1 / 1.135 = 0.88$.

The model claims that of 100 tumors like this one, about 88 are malignant. The other 12 are benign, so the probability of benign is $1 - h$. In [symbols](math_primer.ipynb#8.-Conditional-probability), $h = P(y = 1 \mid x; \theta)$:
"the probability that $y$ is 1, given $x$, with the parameters $\theta$".

This model is **logistic regression**. In spite of its name, it is used for classification.
"""

# %%
problem("sigmoid_by_hand")

# %% [markdown]
r"""
### Exercise: the sigmoid

Write the formula for $g$, with `np.exp`. If the check adds a note about extreme inputs, leave that until section 6.
"""


# %%
def sigmoid(z):
    """1 / (1 + e^-z), for each entry of z.

    z:       a number, or an array of any shape
    returns: the same shape
    """
    raise NotImplementedError


check(sigmoid)

# %% [markdown]
r"""
## 2. The cost: how good is a probability?

To choose $\theta$, we need a cost. Counting wrong answers would not work: a small change in $\theta$ usually leaves the count the same, so there is no slope to follow. We judge the probabilities instead.

A good model gives a high probability to *what really happened*. That probability is $h$ for a malignant tumor, and $1 - h$ for a benign one.

The cost of one example is called its **loss**. We use minus the logarithm of that probability. ($\log$ is the natural logarithm, `np.log`, which undoes $e^z$.)
"""

# %%
plots.loss_branches()

# %% [markdown]
r"""
A confident right answer has a loss near 0. A confident wrong answer has a very large loss. Here are three made-up tumors:

| Label $y$ | $h$ | Probability of the true label | Loss |
|--:|--:|--:|--:|
| 1 | 0.9 | 0.9 | $-\log 0.9 = 0.105$ |
| 0 | 0.2 | 0.8 | $-\log 0.8 = 0.223$ |
| 1 | 0.6 | 0.6 | $-\log 0.6 = 0.511$ |

The cost is the average loss: $J = 0.839 / 3 = 0.28$. It is called the **log loss**, or **binary cross-entropy**:

$$J(\theta) = \frac{1}{m} \sum_{i=1}^{m} \left[ -y^{(i)} \log h_\theta(x^{(i)}) - (1 - y^{(i)}) \log\left(1 - h_\theta(x^{(i)})\right) \right]$$

This is the table in one line. When $y = 1$, the second term is multiplied by 0, which leaves $-\log h$. When $y = 0$, the first term disappears, which leaves $-\log(1 - h)$.

Why a logarithm? The tumors are unrelated, so the probability of all three true labels is the product $0.9 \times 0.8 \times 0.6 = 0.432$. This is the **likelihood**. A logarithm turns a product into a sum: $-\log 0.432 = 0.839$, the total of our losses.
So the $\theta$ with the lowest cost makes the true labels most probable. Choosing it is called **maximum likelihood**.
"""

# %%
problem("log_loss_by_hand")

# %% [markdown]
r"""
### Exercise: the log loss

Write $J$. You are given the probabilities.
"""


# %%
def plain_log_loss(h, y):
    """The mean log loss of some predicted probabilities.

    h:       (m,) each above 0 and below 1
    y:       (m,) of 0s and 1s
    returns: one number
    """
    raise NotImplementedError


check(plain_log_loss)

# %% [markdown]
r"""
### Lab: fit the sigmoid by hand

The left panel shows $h = g(\theta_0 + \theta_1 x)$. The right panel shows each tumor's loss, and $J$ is the average height of those dots. Get $J$ below 0.29.

**Predict first:** a steeper curve gives more confident predictions. Is steeper always better?
"""

# %% notches={"θ₀": [-0.7], "θ₁": [3.5, 12]}
labs.s_curve(radius, y, sigmoid, plain_log_loss, label="radius (standardized)").show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. The best fit is near $\theta_0 = -0.7$, $\theta_1 = 3.6$. On a steeper curve most losses fall a little, but a few rise a lot.

</details>

$\theta_1$ sets how steep the curve is, and $\theta_0$ moves it sideways. Some small nuclei are malignant, so too much confidence raises the cost.

---

**End of sitting 1.** You fitted two parameters by hand. How can gradient descent do it for you?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. The gradient

Gradient descent needs the slope of the cost. **This is the hardest step of the week**, but the result is simple. Begin with one malignant tumor, and draw its loss against its logit.
"""

# %%
plots.loss_slopes()

# %% [markdown]
r"""
The slope is always negative, which says: raise this tumor's logit. It is steepest where the model is most wrong. Look at the three marked points. At each one, the slope is $h - 1$.

You can continue with that fact alone. To see *why*, we need two facts about a small number $d$, such as 0.01:

- $e^{-d}$ is almost exactly $1 - d$. For example, $e^{-0.01} = 0.99005$.
- When a number falls by 1%, or the fraction $d$, its logarithm falls by 0.01, or $d$. For example, $\log 100 = 4.605$ and $\log 99 = 4.595$.

Turning a fraction upside down changes the sign of its logarithm, so the loss $-\log h$ equals $\log(1 + e^{-z})$. Raise $z$ by $d$, and follow the change:

| Step | With $z = -2$, $d = 0.01$ | With letters |
|---|---|---|
| 1. $e^{-z}$ is multiplied by $e^{-d}$, so it falls by | $0.01 \times 7.39 = 0.0739$ | $d\,e^{-z}$ |
| 2. So $1 + e^{-z}$ falls by the fraction | $0.0739 / 8.39 = 0.0088$ | $d\,e^{-z} / (1 + e^{-z})$ |
| 3. Its logarithm, the loss, changes by | $-0.0088$ | $-d\,e^{-z} / (1 + e^{-z})$ |
| 4. Divide by $d$. The slope is | $-0.88$ | $-e^{-z} / (1 + e^{-z})$ |

That last expression is $h - 1$:

$$h - 1 = \frac{1}{1 + e^{-z}} - \frac{1 + e^{-z}}{1 + e^{-z}} = \frac{-e^{-z}}{1 + e^{-z}}$$

For a benign tumor, similar steps give $h$, which is $h - 0$. So in both cases **the slope is the error, $h - y$**.

Finally, raising $\theta_j$ by $d$ raises $z$ by $d\,x_j$. So the slope for $\theta_j$ is the error times $x_j$, averaged over the examples:

$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x_j^{(i)} \qquad\text{or, for all } j \text{ at once,}\qquad \nabla J = \frac{1}{m} X^T \left( g(X\theta) - y \right)$$

This is the formula of linear regression, with a new $h$. For our three tumors:

| $y$ | $h$ | Radius $x_1$ | Error × $x_0$ | Error × $x_1$ |
|--:|--:|--:|--:|--:|
| 1 | 0.9 | 2.2 | −0.1 | −0.22 |
| 0 | 0.2 | −1.4 | 0.2 | −0.28 |
| 1 | 0.6 | 0.4 | −0.4 | −0.16 |
| | | **Average** | **−0.1** | **−0.22** |
"""

# %%
problem("logistic_gradient_by_hand")

# %% [markdown]
r"""
### Exercise: the gradient

Compute the logits, call your `sigmoid`, and then follow the table.
"""


# %%
def logistic_gradient(theta, X, y):
    """The gradient of the mean log loss.

    theta:   (n + 1,)
    X:       (m, n + 1) with its column of ones
    y:       (m,) of 0s and 1s
    returns: (n + 1,)
    """
    raise NotImplementedError


check(logistic_gradient)

# %% [markdown]
r"""
## 4. Is this tumor malignant?

Your three functions can now train a classifier. There is no normal equation for this model, so we use gradient descent. We add a second feature, the texture: how much the nuclei vary in shade.
"""

# %%
columns = ["mean_radius", "mean_texture"]
two_features = train[columns].to_numpy()
standardized, mu, sigma = features.scale_features(two_features)
X = features.add_ones(standardized)

theta, alpha = np.zeros(3), 1
for step in range(1001):
    if step in (0, 10, 100, 1000):
        J = my.plain_log_loss(my.sigmoid(X @ theta), y)
        print(f"step {step:4}: J = {J:.3f}, θ = {theta.round(2)}")
    theta = theta - alpha * my.logistic_gradient(theta, X, y)

# %% [markdown]
r"""
At the start every $h$ is 0.5, so $J = -\log 0.5 = 0.693$. That is the cost of a model that knows nothing. Training lowers it to 0.258. Both coefficients, $\theta_1$ and $\theta_2$, are positive: a larger radius and a higher texture each make cancer more probable.

Now try the test set, which the model has never seen. We predict malignant when $h \ge 0.5$. The share of right predictions is the **accuracy**.
"""

# %%
X_test = features.add_ones((test_set[columns].to_numpy() - mu) / sigma)
h_test = my.sigmoid(X_test @ theta)
right = (h_test >= 0.5) == y_test
sure = (h_test > 0.9) | (h_test < 0.1)

print(f"the first test tumor: h = {h_test[0]:.2f}, y = {y_test[0]}")
print(f"accuracy on all {len(right)}: {right.mean():.2f}")
print(f"on the {sure.sum()} where it is over 90% sure: {right[sure].mean():.2f}")
print(f"on the other {(~sure).sum()}: {right[~sure].mean():.2f}")

# %% [markdown]
r"""
So a model can learn the difference. Yours classifies 90% of the new tumors correctly. Always saying "benign" would get only 61%. It can also say how sure it is: most of its mistakes are among the tumors that it was unsure about.

## 5. Why not squared error?

We could have kept week 1's loss, $\frac{1}{2}(h - y)^2$. Compare the two on one malignant tumor.
"""

# %%
plots.two_losses()

# %% [markdown]
r"""
A convex curve never rises above such a line. So with a sigmoid, squared error is **not convex**, and the cost can have local minima. Log loss is convex. Squared error is also flat where the model is most wrong.

### Lab: descend both costs

The first two panels are contour plots of the two costs, for the radius alone. The same descent runs on each. A very negative $\theta_1$ is confidently wrong about most tumors.

**Predict first:** from $\theta_1 = -12$, which descent reaches a good model sooner?
"""

# %% notches={"starting θ₁": [-12, 1]}
labs.loss_surfaces(radius, y).show()

# %% [markdown]
r"""
Log loss is faster. Squared error has almost no slope there, so after 200 steps it still gets most tumors wrong. From $\theta_1 = 1$, both work.

---

**End of sitting 2.** Your classifier uses two of the 30 measurements. Will your code still work with all of them?
"""

# %% [markdown]
r"""
## 6. When the computer runs out of digits

Here is the same descent with all 30 features, using the course's functions and the plain formula for $J$.
"""

# %%
measured = tumors.columns.drop("malignant")
all_30, mu_30, sigma_30 = features.scale_features(train[measured].to_numpy())
X_30 = features.add_ones(all_30)
z = X_30 @ optimize.gradient_descent(logistic.gradient, np.zeros(31), X_30, y, 1, 1000)[-1]
h = logistic.sigmoid(z)

print(f"largest logit: {z.max():.0f}, and its h: {h.max():.16f}")
with np.errstate(all="ignore"):  # hides NumPy's warnings
    print("J =", logistic.plain_log_loss(h, y))

# %% [markdown]
r"""
The cost is `nan`, "not a number". A computer keeps only about 16 digits, so above $z = 37$ it rounds $h$ to exactly 1. Then $\log(1 - h)$ is $\log 0$, which is minus infinity. Even 0 times infinity gives `nan`.

The digits are lost in $h$, so we compute the loss directly from $z$. Section 3 gave the formula for $y = 1$. The sigmoid is symmetric, $1 - h = g(-z)$, so for $y = 0$ only the sign of $z$ changes:

$$-\log h = \log(1 + e^{-z}) \qquad\qquad -\log(1 - h) = \log(1 + e^{z})$$

For a benign tumor with $z = 40$, the 1 is tiny beside $e^{40}$. So the loss is almost exactly $\log e^{40} = 40$.
"""

# %%
problem("loss_from_a_large_logit")

# %% [markdown]
r"""
One danger remains. Numbers above about $e^{709}$ are too large to store, and become `inf`, infinity. This is **overflow**. In your `sigmoid` it only causes a warning, because 1 / `inf` is 0, the right answer.
(`hint(sigmoid)` shows how to avoid the warning.) But in the two new formulas, it would make a loss of 1,000 infinite.

### Exercise: the cost from the logits

`np.logaddexp(a, b)` computes $\log(e^a + e^b)$ without overflow. Since $e^0 = 1$, our first formula is `np.logaddexp(0, -z)`. Compute the logits, and write $J$ again with the two new formulas.
"""


# %%
def logistic_cost(theta, X, y):
    """The mean log loss, finite even when a logit is ±1000.

    theta:   (n + 1,)
    X:       (m, n + 1) with its column of ones
    y:       (m,) of 0s and 1s
    returns: one number
    """
    raise NotImplementedError


check(logistic_cost)

# %% [markdown]
r"""
### A library optimizer

Now you can give your cost and gradient to a library's optimizer. **L-BFGS** uses its last few gradients to choose the direction and length of each step, so you need no $\alpha$. SciPy calls the gradient `jac`.
"""

# %%
found = minimize(
    my.logistic_cost, np.zeros(3), args=(X, y), jac=my.logistic_gradient, method="L-BFGS-B"
)
print(f"{found.nit} steps: θ = {found.x.round(2)}")

# %% [markdown]
r"""
It finds the $\theta$ of section 4 in about ten steps. Our descent had not reached it after 100. From here on, `logistic.fit(X, y)` makes this call for us.

## 7. The decision boundary

We predict 1 when $h \ge 0.5$, which happens exactly when $z \ge 0$. So the prediction changes at the points where $z = 0$. They form the **decision boundary**.
"""

# %%
plots.two_boundaries()

# %% [markdown]
r"""
On the left, $\theta = (-3, 1, 1)$. The point $(1, 1)$ has $z = -1$, so we predict 0. The point $(2, 3)$ has $z = 2$, so we predict 1. The boundary is the straight line $x_1 + x_2 = 3$.

On the right, the model has polynomial features, as last week. Its boundary is $x_1^2 + x_2^2 = 1$, a circle. With two inputs, **degree** 2 gives five features: $x_1, x_2, x_1^2, x_1 x_2$ and $x_2^2$. Degree 6 gives 27, and allows much more complex shapes.
"""

# %%
problem("decision_boundary_by_hand")

# %% [markdown]
r"""
### The threshold

The value 0.5 is the **threshold**, and we may choose another, because there are two ways to be wrong. A **false positive** is a benign tumor that we call malignant. A **false negative** is a cancer that we miss.
A **confusion matrix** counts both kinds of mistake, and both kinds of right answer.

### Lab: move the threshold

Find a threshold that misses at most 6 of the 146 cancers in the training set.

**Predict first:** should the threshold go up or down? Will the boundary turn, bend or shift?
"""

# %%
TUMOR_AXES, DIAGNOSES = ("mean radius", "mean texture"), ("benign", "malignant")

labs.boundary(two_features, y, logistic_cost, logistic_gradient, TUMOR_AXES, DIAGNOSES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Down, and the boundary shifts. At 0.15 the false negatives have fallen from 30 to 6, and the false positives have risen from 15 to 64.

</details>

**A lower threshold gives fewer false negatives and more false positives**, with no new training. At 0.15 the accuracy is lower, but a doctor may still prefer it. The data cannot say which mistake is worse. A person must decide.
"""

# %%
problem("count_mistakes_at_a_threshold")

# %% [markdown]
r"""
---

**End of sitting 3.** A higher degree lets the boundary follow the training set more closely. Is that always better?
"""

# %% [markdown]
r"""
## 8. Overfitting

Here are three models, trained on the same 80 generated points. Points above a U-shaped curve are usually labeled 1, but near the curve the labels are partly random. We test each model on 1,000 new points.
"""

# %%
rng = np.random.default_rng(16)
points = rng.uniform(-1, 1, size=(1080, 2))
above_the_curve = points[:, 1] - (2 * points[:, 0] ** 2 - 0.6)
labels = (rng.random(1080) < logistic.sigmoid(5 * above_the_curve)).astype(int)
few, y_few, new, y_new = points[:80], labels[:80], points[80:], labels[80:]

plots.three_fits(few, y_few, new, y_new)

# %% [markdown]
r"""
The first model **underfits**. A straight line cannot follow the pattern, so it does badly even on its training set. More examples would not help. This is also called **high bias**.

The third model **overfits**. With 27 features, it can bend around single points whose labels are due to chance. It has learned this **noise** as well as the pattern. New points have different noise, so it does much worse on them.
Other training points would give it a very different shape, so this is also called **high variance**. (We picked a sample that overfits clearly.)

The middle model has the best **generalization**: it does best on new examples, which is our real goal. **Training accuracy alone would have chosen the wrong model.**

There are three remedies for overfitting: collect more examples, use fewer features, or keep the features and limit their coefficients. The third is **regularization**.

## 9. Regularization

To give opposite, confident answers for two neighboring points, the logit must change very quickly between them. That needs large coefficients. So we add a **penalty** for large coefficients to the cost:

$$J(\theta) = \text{log loss} + \frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2$$

This is **L2 regularization**, named for the power 2. You choose its strength $\lambda$ (lambda). A coefficient can now grow only if it lowers the log loss by more than it adds to the penalty. Compare two made-up models, with $\lambda = 1$ and $m = 50$:

| $\theta$ | Log loss | Penalty | $J$ |
|---|--:|--:|--:|
| $(1, 6, -8)$ | 0.10 | $(36 + 64) / 100 = 1$ | 1.10 |
| $(1, 2, -1)$ | 0.30 | $(4 + 1) / 100 = 0.05$ | **0.35** |

The first fits the training set better, but training now prefers the second.

**The intercept $\theta_0$ is not penalized.** It adds the same amount to every logit, so it cannot fit one example's noise. Also, **standardize the features first**. Otherwise a feature with small values, which needs a large coefficient, is penalized more, only because of its units.

The slope of $\frac{1}{2}\theta_j^2$ is $\theta_j$, so the gradient gains one term:

$$\frac{\partial J}{\partial \theta_j} = \text{slope of the log loss} + \frac{\lambda}{m} \theta_j \qquad \text{for } j \ge 1$$

For the first model, the gradient gains $(0, 6/50, -8/50)$. Descent subtracts the gradient, so this term moves each coefficient toward 0. Coefficients are also called weights, so another name for this is **weight decay**.
"""

# %%
problem("l2_penalty_by_hand")

# %% [markdown]
r"""
### Exercise: the regularized cost and gradient

Call your earlier functions, and add the new terms. `lambda` is a reserved word in Python, so we write `lam`.
"""


# %%
def regularized_logistic_cost(theta, X, y, lam):
    """The mean log loss plus the penalty on every parameter but theta[0].

    theta: (n + 1,)   X: (m, n + 1)   y: (m,)   lam: one number
    returns: one number
    """
    raise NotImplementedError


check(regularized_logistic_cost)


# %%
def regularized_logistic_gradient(theta, X, y, lam):
    """The gradient of the regularized cost.

    theta: (n + 1,)   X: (m, n + 1)   y: (m,)   lam: one number
    returns: (n + 1,)
    """
    raise NotImplementedError


check(regularized_logistic_gradient)

# %% [markdown]
r"""
### Lab: choose λ

The left panel is the overfitted model of degree 6. The middle panel shows both accuracies at every λ, and the right panel shows the sizes of the 27 coefficients. Raise **λ** slowly.

**Predict first:** will some λ give a boundary close to the U, although all 27 features stay?
"""

# %%
yours = (regularized_logistic_cost, regularized_logistic_gradient)

labs.overfitting(few, y_few, new, y_new, *yours).show()

# %% [markdown]
r"""
Yes. As λ rises, the coefficients shrink and the extra bends disappear. Near λ = 1, the training accuracy is lower, but new points are classified about as well as with degree 2. At 1000 the coefficients are almost 0, and every point gets the same class.
**Too small a λ overfits, and too large a λ underfits.**

Choosing degree 2 works too, but with real data you rarely know which features to drop.

### Draw it yourself

Accuracy ignores how confident a model is, so λ is often chosen by the log loss on new examples. The next cell prepares the 27 features. For each λ in `lams`, train with `logistic.fit(X_few, y_few, lam)`. Then measure your `logistic_cost`, which has no penalty, on `X_new`. Draw the results with `plt.semilogx(lams, losses)`.
"""

# %%
terms, terms_mu, terms_sigma = features.scale_features(features.polynomial_terms(few, 6))
X_few = features.add_ones(terms)
X_new = features.add_ones((features.polynomial_terms(new, 6) - terms_mu) / terms_sigma)
lams = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]

# %%
# Your turn: plot the log loss on the new points against λ.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
losses = [my.logistic_cost(logistic.fit(X_few, y_few, lam), X_new, y_new) for lam in lams]
plt.semilogx(lams, losses)
plt.xlabel("λ")
plt.ylabel("log loss on new points")
plt.show()
```

The curve is a U, lowest near λ = 1. On the left the model is too confident, and on the right it is not confident enough.

</details>

Choose the λ with the lowest loss. The examples that you choose it on must not be your test set. Week 6 explains why.

---

**End of sitting 4.** Regularization repaired a classifier. Can it repair linear regression too?
"""

# %% [markdown]
r"""
## 10. Ridge regression

Add the same penalty to the squared-error cost, and you get **ridge regression**. Here it fits a polynomial of degree 8 to ten generated points.
"""

# %%
x_ten = np.linspace(0, 1, 10)
y_ten = np.sin(3 * x_ten) + np.random.default_rng(3).normal(0, 0.12, 10)

plots.ridge_fits(x_ten, y_ten)

# %% [markdown]
r"""
Again, too small a λ follows the noise, and too large a λ misses the pattern. The flat line lies at the average of $y$, and not at 0, because $\theta_0$ is not penalized.

The gradient gains the same $\frac{\lambda}{m}\theta_j$. Setting it to zero gives the **regularized normal equation**. With two features:

$$\theta = \left( X^T X + \lambda L \right)^{-1} X^T y \qquad\qquad L = \begin{bmatrix} 0 & 0 & 0 \\ 0 & 1 & 0 \\ 0 & 0 & 1 \end{bmatrix}$$

So $\lambda$ is added to each diagonal entry of $X^T X$, except the one for $\theta_0$. For any $\lambda > 0$ the result has an inverse, even if a feature is repeated.

Take one feature and two examples, $(x, y) = (-1, 1)$ and $(1, 5)$, with $\lambda = 2$:

1. $X^T X$ has 2 and 2 on its diagonal, and zeros elsewhere. $X^T y = (6, 4)$.
2. Adding $\lambda L$ makes the diagonal 2 and 4.
3. The inverse of such a matrix divides by its diagonal: $\theta = (6/2, \; 4/4) = (3, 1)$.

With no penalty, $\theta_1$ would be $4/2 = 2$. The penalty has halved it, and left $\theta_0$ unchanged.
"""

# %%
X_two, y_two, L = np.array([[1, -1], [1, 1]]), np.array([1, 5]), np.diag([0, 1])

for lam in [0, 2]:
    print(f"λ = {lam}: θ =", np.linalg.inv(X_two.T @ X_two + lam * L) @ X_two.T @ y_two)

# %%
problem("ridge_by_hand")

# %% [markdown]
r"""
## 11. Can the cost reach zero?

Data is **separable** if some boundary classifies every example correctly. Take $x = -2$ and $-1$ with the label 0, and $x = 1$ and 2 with the label 1. We follow the cost, and the length of the parameter vector, $\|\theta\| = \sqrt{\theta_0^2 + \theta_1^2}$.

**Predict first:** with $\lambda = 0$, where will $\theta$ stop?
"""

# %%
X_four, y_four = features.add_ones(np.array([-2, -1, 1, 2])), np.array([0, 0, 1, 1])

for lam in [0, 0.1]:
    moving = np.zeros(2)
    for step in range(1, 1001):
        moving = moving - my.regularized_logistic_gradient(moving, X_four, y_four, lam)  # α = 1
        if step in (10, 100, 1000):
            J = my.regularized_logistic_cost(moving, X_four, y_four, lam)
            print(f"λ = {lam:<3} step {step:4}:  J = {J:.4f}  ‖θ‖ = {np.linalg.norm(moving):.2f}")

# %% [markdown]
r"""
It never stops. Doubling $\theta$ keeps the same boundary, and makes every right prediction more confident. So $J$ keeps falling, but $h$ never reaches 0 or 1, and $J$ never reaches 0. With $\lambda > 0$ the penalty stops the growth.

This happens easily with many features. With all 30, our training tumors are separable, so the final model will need a penalty.

## 12. More than two classes

Our classifier answers yes or no. To tell three species of penguin apart, we train three classifiers: *Adelie or not? Chinstrap or not? Gentoo or not?* Each sees all the birds, labeled 1 for its own species and 0 for the others.
We predict the class whose classifier gives the highest $h$. This is **one-vs-all**, or **one-vs-rest**.

With $K$ classes there are $K$ parameter vectors. We store them as the rows of a matrix $\Theta$ (capital theta).
"""

# %%
SPECIES, measures = ["Adelie", "Chinstrap", "Gentoo"], ["bill_length_mm", "flipper_length_mm"]
penguins = datasets.load("penguins").dropna(subset=measures)
birds, species = penguins[measures].to_numpy(), penguins["species"].map(SPECIES.index).to_numpy()
X_birds = features.add_ones(features.scale_features(birds)[0])

Theta = np.array([logistic.fit(X_birds, (species == k).astype(int), lam=1) for k in range(3)])

print("one bird's logits:", (Theta @ X_birds[277]).round(1))
print("its three h:      ", my.sigmoid(Theta @ X_birds[277]).round(2))

# %% [markdown]
r"""
The second $h$ is the highest, so we predict class 1, Chinstrap. The classifiers were trained separately, so their $h$ need not add up to 1. The highest logit always gives the highest $h$, so comparing logits is enough.
"""

# %%
problem("one_vs_all_by_hand")

# %% [markdown]
r"""
### Exercise: one-vs-all prediction

`X @ Theta.T` gives the logits, with a row for each example and a column for each class. `np.argmax(Z, axis=1)` gives the position of the largest number in each row.
"""


# %%
def predict_one_vs_all(Theta, X):
    """The class of the most confident classifier, for each example.

    Theta:   (K, n + 1) one row of parameters per class
    X:       (m, n + 1) with its column of ones
    returns: (m,) of classes from 0 to K - 1
    """
    raise NotImplementedError


check(predict_one_vs_all)

# %% [markdown]
r"""
### Lab: three classifiers

On the left, no classifier says yes in the white triangle, and two say yes where colors overlap. On the right, the highest $h$ decides everywhere.

**Predict first:** there are 151 Adelies, 68 Chinstraps and 123 Gentoos. What will the model predict at the largest λ?
"""

# %%
BIRD_AXES = ("bill length (mm)", "flipper length (mm)")

labs.one_vs_all(birds, species, predict_one_vs_all, BIRD_AXES, SPECIES).show()

# %% [markdown]
r"""
Adelie, for every bird. Only $\theta_0$ is left, so each classifier gives all birds nearly the same $h$: its species' share of the training set.

---

**End of sitting 5.** With all 30 measurements and regularization, how many test tumors will you get wrong?
"""

# %% [markdown]
r"""
## 13. The final model, and scikit-learn

We fix $\lambda = 1$ before testing. That is also scikit-learn's default, but its setting is `C`, which is $1/\lambda$: a *smaller* `C` regularizes more.
"""

# %%
from sklearn.linear_model import LogisticRegression

cost, gradient = my.regularized_logistic_cost, my.regularized_logistic_gradient
final = minimize(cost, np.zeros(31), args=(X_30, y, 1), jac=gradient, method="L-BFGS-B").x
X_test_30 = features.add_ones((test_set[measured].to_numpy() - mu_30) / sigma_30)
predictions = X_test_30 @ final >= 0

library = LogisticRegression().fit(X_30[:, 1:], y)  # its predict_proba gives 1 − h and h

print(f"mistakes on {len(y_test)} test tumors: {np.sum(predictions != y_test)}")
print("scikit-learn agrees on all:", np.all(library.predict(X_test_30[:, 1:]) == predictions))

# %% [markdown]
r"""
Making only one mistake is partly luck: over twenty other random splits, the average accuracy is 0.98. All these patients came from one hospital, so real use would need much more testing.

## Quiz
"""

# %%
quiz("week03")

# %% [markdown]
r"""
## Summary

| | Linear regression | Logistic regression |
|---|---|---|
| Predicts | an amount | the probability that $y = 1$ |
| Hypothesis | $h = \theta^T x$ | $h = g(z)$, with the logit $z = \theta^T x$ |
| Loss | $\frac{1}{2}(h - y)^2$ | $-y \log h - (1 - y)\log(1 - h)$ |
| Gradient | $\frac{1}{m} X^T (h - y)$ | $\frac{1}{m} X^T (h - y)$ |
| L2 penalty | $\frac{\lambda}{2m}\sum_{j \ge 1} \theta_j^2$ | $\frac{\lambda}{2m}\sum_{j \ge 1} \theta_j^2$ |

- The model gives probabilities, and you choose the threshold. At 0.5, the decision boundary is where $z = 0$.
- An underfitted model does badly on its training set. An overfitted one does well there, and badly on new examples.
- Regularization reduces overfitting. Choose $\lambda$ on examples that the model did not train on.
- For $K$ classes, train $K$ classifiers and take the highest $h$.

## On your own

A forensic scientist who is shown a skeleton will be asked whether it was a man's or a woman's, and then, "How sure are you?" The second answer matters as much as the first.

You have 72 very rough measurements of each skeleton. We generated them by adding noise to nine real ones, which Grete Heinz, Louis Peterson, Roger Johnson and Carter Kerk took from living adults. Train on 100 people, and try your settings on another 100.
"""

# %%
from coursekit.exercises.tasks import week03 as task

bones, is_man, trial_bones, trial_is_man, found_bones = task.load()

print(f"to train on: {bones.shape}; to try: {trial_bones.shape}; unknown: {found_bones.shape}")

# %% [markdown]
r"""
For each row of `found_bones`, give the probability that it is a man. Your **log loss** must be at most 15% above that of a well-tuned logistic regression. Allow 30 minutes.
"""

# %%
p_man = None  # one probability for each row of found_bones

check("expert_witness", p_man)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### What does a coefficient mean?

The **odds** of an event are its probability divided by the probability of the opposite. If $h = 0.8$, the odds are $0.8 / 0.2 = 4$. Section 3 showed that $1 - h = e^{-z} / (1 + e^{-z})$, so

$$\frac{h}{1 - h} = \frac{1}{e^{-z}} = e^{z} \qquad\qquad z = \log\frac{h}{1 - h}$$

The logit is the logarithm of the odds. Adding 1 to feature $j$, with the others fixed, adds $\theta_j$ to the logit, and so multiplies the odds by $e^{\theta_j}$.
The texture's coefficient was 0.77. One more standard deviation of texture multiplies the model's odds of cancer by $e^{0.77} = 2.2$.
"""

# %%
problem("odds_from_a_coefficient")

# %% [markdown]
r"""
### Do two classes need two models?

Three species took three classifiers. Suppose that we swap the tumors' labels, and train a second model to detect *benign* ones.

**Predict first:** what will it say about a tumor to which the first model gives 0.7?
"""

# %%
p_malignant = my.sigmoid(X @ logistic.fit(X, y))
p_benign = my.sigmoid(X @ logistic.fit(X, 1 - y))
nearest = np.argmin(np.abs(p_malignant - 0.7))

print(f"P(malignant) = {p_malignant[nearest]:.2f}, P(benign) = {p_benign[nearest]:.2f}")
print("the two add up to 1 for every tumor:", np.allclose(p_malignant + p_benign, 1))

# %% [markdown]
r"""
It gives the other 0.3. The second model is the first with every sign reversed, so one model describes both classes.

### Do linear and logistic regression share a cost?

In the summary, their gradients look identical.

**Predict first:** at the same $\theta$, on the same tumors, will the two costs be equal? Will the two gradients?
"""

# %%
guess = np.array([0.0, 1.0, 1.0])
for name, model in {"linear": linear, "logistic": logistic}.items():
    J, slopes = model.cost(guess, X, y), model.gradient(guess, X, y)
    print(f"{name:>8}: J = {J:.3f}, gradient {slopes.round(3)}")

# %% [markdown]
r"""
No to both. One cost is made of squares, with $\frac{1}{2m}$, and the other of logarithms, with $\frac{1}{m}$. They share only the *form* of the gradient, $\frac{1}{m} X^T (h - y)$. In it, $h$ means $X\theta$ for one model and $g(X\theta)$ for the other.

### Does squared error really have local minima?

Section 5 showed that it is not convex, which does not prove that it has a second minimum. To find one, take seven made-up examples. The 1s tend to lie to the right, except for one 0 far out at $x = 15$.

**Predict first:** will two different starts end in the same place?
"""

# %%
X_seven = features.add_ones(np.array([1, 2, 3, 4, 5, 6, 15]))
y_seven = np.array([0, 0, 1, 0, 1, 1, 0])


def squared_cost(theta, X, y):
    return np.mean((logistic.sigmoid(X @ theta) - y) ** 2) / 2


minima = {}
for name, function in {"squared": squared_cost, "log loss": logistic.cost}.items():
    for start in [(0, 0), (-3, 1)]:
        end = minimize(function, start, args=(X_seven, y_seven), tol=1e-7)
        minima[name, start] = end.x
        print(f"{name:>8} from {start!s:7}: θ = {end.x.round(2)}, J = {end.fun:.4f}")

# %% [markdown]
r"""
Squared error has two minima, with different costs. The first fit is a nearly flat curve. The second follows six examples, and is confidently wrong about the seventh. That example's loss is flat there, so it no longer affects the gradient. Log loss reaches the same minimum from both starts.

### Newton's method on the log loss

[Newton's method](week02_multivariate_regression.ipynb#Going-deeper) takes the step $\theta := \theta - H^{-1} \nabla J$. The matrix $H$ is the Hessian, which says how quickly the slopes change. An example's slope is $h - y$, and that changes with $z$ at the rate $h(1 - h)$. So

$$H_{jk} = \frac{1}{m} \sum_{i=1}^{m} h^{(i)} \left(1 - h^{(i)}\right) x_j^{(i)} x_k^{(i)}$$

For linear regression, $H$ was the same everywhere, and one step reached the minimum. Here $H$ depends on $\theta$: an example with $h = 0.5$ counts 0.25, and one with $h = 0.99$ only 0.01.

**Predict first:** with the radius alone, the best $\theta$ is about $(-0.7, 3.6)$. Will Newton's method get there from $(0, 0)$? From $(0, 10)$, which has the lower cost of the two?
"""

# %%
X_radius, newton_costs = features.add_ones(radius), {}
for start in [(0, 0), (0, 10)]:
    moving = np.array(start)
    newton_costs[start] = [logistic.cost(moving, X_radius, y)]
    for _ in range(3):
        H = logistic.hessian(moving, X_radius, y)
        moving = moving - np.linalg.solve(H, logistic.gradient(moving, X_radius, y))
        newton_costs[start].append(logistic.cost(moving, X_radius, y))
    print(f"from {start!s:7}: J =", " → ".join(f"{J:.3g}" for J in newton_costs[start]))

# %% [markdown] next="week04_neural_networks"
r"""
From $(0, 0)$, three steps come within 1% of the lowest cost, 0.282. From $(0, 10)$ it diverges. That model is confident about most tumors, so $H$ is tiny, and the step is far too long.
The remedy is to halve a step until it no longer raises the cost. `optimize.newton` does that, and the lab in section 9 trains with it.

The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program.

**Previous:** [Week 2: Many features](week02_multivariate_regression.ipynb) · **Next:** [Week 4: Neural networks](week04_neural_networks.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
