# %% [markdown]
r"""
# Week 3: Logistic regression

A doctor finds a lump in a patient's breast, draws a few cells from it with a fine needle, and photographs them under a microscope. Is the tumor benign or malignant? In the early 1990s, William Wolberg,
Nick Street and Olvi Mangasarian at the University of Wisconsin measured the cell nuclei in 569 such photographs, and recorded what each tumor turned out to be. Can a model learn to tell, and to say how sure it is?

This is classification, and it needs a new hypothesis and a new cost. The optimizer can stay. By the end you will be able to:

- turn a linear score into a probability, and train it with the **log loss**;
- draw a **decision boundary**, and move it according to which mistake is worse;
- recognize **overfitting**, and cure it with **regularization**;
- handle more than two classes.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: probabilities and their cost | `sigmoid`, `plain_log_loss`, `logistic_cost` | 60 minutes |
| 2 | 3–6: boundaries and overfitting | `logistic_gradient`, the regularized cost and gradient | 70 minutes |
| 3 | 7–9: more classes, and the test; on your own | `predict_one_vs_all` | 65 minutes |
"""

# %%
import numpy as np
from scipy.optimize import minimize

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week03 as labs
from coursekit.models import features, linear, logistic, metrics, optimize
from coursekit.plots import charts

# %% [markdown]
r"""
## 1. From a score to a probability

We write $y = 1$ for malignant and $y = 0$ for benign. The class labeled 1 is called **positive**, meaning that it is the thing we are looking for, and not that it is good news. As last week, we lock away a test set first. We begin with a
single feature, the mean radius of the nuclei, scaled so that 0 is average and 1 is one standard deviation larger.
"""

# %%
tumors = datasets.load("tumors")
train = tumors.sample(frac=0.7, random_state=0)
test_set = tumors.drop(train.index)
y = train["malignant"].to_numpy()

radius = features.scale_features(train[["mean_radius"]].to_numpy())[0][:, 0]
X_radius = features.add_ones(radius)
print(f"{len(y)} tumors to train on, of which {y.sum()} are malignant")

# %% [markdown]
r"""
Zero and one are numbers, so why not fit a straight line to them?
"""

# %%
grid = np.linspace(-2.3, 4.3, 200)
straight = features.add_ones(grid) @ linear.normal_equation(X_radius, y)

axes = ("radius (scaled)", "y (1 = malignant)")
alt = "Large nuclei tend to be malignant. A fitted line runs from below 0 to far above 1."
charts.curves(grid, {"linear regression": straight}, axes, alt, points=(radius, y))

# %% [markdown]
r"""
The line catches the trend, but it gives the largest tumor about 1.8, which is no sort of probability. Worse, squared error counts that as a *mistake* of 0.8, and tilts the line to reduce it.

So we keep the weighted sum, call it the **score** $z = \theta^T x$, and squeeze it into the space between 0 and 1, with this S-shaped curve:
"""

# %%
z = np.linspace(-8, 8, 200)
alt = "An S-shaped curve: near 0 below z = −5, one half at z = 0, and near 1 above z = 5."
charts.curves(z, {"sigmoid": logistic.sigmoid(z)}, ("score z", "g(z)"), alt)

# %% [markdown]
r"""
It is the **sigmoid**, also called the logistic function:

$$g(z) = \frac{1}{1 + e^{-z}} \qquad\qquad h_\theta(x) = g(\theta^T x)$$

Here $e \approx 2.718$, and the [exponential](math_primer.ipynb#3.-Exponentials-and-logarithms) $e^{-z}$ is `np.exp(-z)`. At $z = 2$ it is 0.135, so $g = 1/1.135 = 0.88$. At $z = -2$ it is 7.39, so $g = 0.12$. And $g(0)$ is exactly one half.

We read the output as a [probability](math_primer.ipynb#8.-Conditional-probability):

$$h_\theta(x) = P(y = 1 \mid x; \theta)$$

Say it as "the probability that $y$ is 1, given the features $x$, according to the parameters $\theta$". If $h = 0.7$, the model claims that of all the tumors that look like this one, seven in ten are malignant. This model is
**logistic regression**. In spite of the name, it is used for classification.

### Exercise: the sigmoid

Write the formula just as it stands.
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
The plain formula passes, with a note about **overflow**. Scores can get very large during training. At $z = -1000$ the formula asks for $e^{1000}$, and a computer's numbers end at about $e^{709}$. NumPy uses `inf`, for infinity,
and prints a warning. We get away with it, since 1 divided by `inf` is 0. <in-jupyterlab>To see the warning, run `sigmoid(-1000)` in a new cell.

To mend it, multiply the top and the bottom of the fraction by $e^z$, and use that second form for negative scores:

$$g(z) = \frac{1}{1 + e^{-z}} \quad \text{for } z \ge 0 \qquad\qquad g(z) = \frac{e^{z}}{1 + e^{z}} \quad \text{for } z < 0$$

Either way the exponent is $-|z|$, which is never positive. <in-jupyterlab>Go back and build both forms from `np.exp(-np.abs(z))`, and the note will go away. `np.where(z >= 0, a, b)` takes `a` where $z \ge 0$, and `b` elsewhere.

## 2. The cost: how surprised was the model?

How should we score probabilities? Look at the probability that the model gave to *what really happened*. That is $h$ for a malignant tumor, and $1 - h$ for a benign one. Here are three made-up tumors:

| $y$ | $h$ | probability of the truth | $-\log$ of that |
|---|---|---|---|
| 1 | 0.9 | 0.9 | 0.105 |
| 0 | 0.2 | 0.8 | 0.223 |
| 1 | 0.6 | 0.6 | 0.511 |

The tumors are unrelated, so the probability of all three turning out as they did is the product, $0.9 \times 0.8 \times 0.6 = 0.432$. This is the **likelihood** of the model. Choosing the $\theta$ that makes it largest is called
**maximum likelihood**: prefer the model that is least surprised by the data.

A product of hundreds of probabilities is awkwardly tiny, so we take its logarithm. $\log$ here is the natural logarithm, `np.log`, which undoes $e^z$ and turns products into sums. A minus sign then makes smaller mean better:
$-\log 0.432 = 0.839$, which is the total of the last column. So each example adds its own amount, called its **loss**. It has one branch for each label:
"""

# %%
h = np.linspace(0.005, 0.995, 200)
branches = {"if y = 1: −log(h)": -np.log(h), "if y = 0: −log(1 − h)": -np.log(1 - h)}
alt = "Each branch is zero where h is certain and right, and soars where it is certain and wrong."
charts.curves(h, branches, ("predicted probability h", "loss"), alt)

# %% [markdown]
r"""
For a malignant tumor, saying 0.9 costs 0.11, shrugging and saying 0.5 costs 0.69, and saying 0.01 costs 4.6.

Since $y$ is either 0 or 1, we can use it as a switch, and write both branches in one line. Put in $y = 1$ and then $y = 0$, and watch one of the two terms disappear each time. Averaged over the examples, this is the **log loss**:

$$J(\theta) = \frac{1}{m} \sum_{i=1}^{m} \left[ -y^{(i)} \log h_\theta(x^{(i)}) - (1 - y^{(i)}) \log\left(1 - h_\theta(x^{(i)})\right) \right]$$

For our three tumors, $J = 0.839 / 3 = 0.28$. The lowest log loss is the highest likelihood.

### Exercise: the log loss

Again, write the formula as it stands. You are given the probabilities.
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
Now try it on one benign tumor, about which the model is ever more sure, and wrong. <in-jupyterlab>(Delete `logistic.` before `plain_log_loss` to run yours.)
"""

# %%
plain_losses = {}
with np.errstate(divide="ignore"):  # hides NumPy's warning
    for score in [10, 20, 30, 40]:
        h = logistic.sigmoid(np.array([score]))
        plain_losses[score] = logistic.plain_log_loss(h, np.array([0]))
        print(f"z = {score}: h = {h[0]:.16f}, loss {plain_losses[score]:.1f}")

# %% [markdown]
r"""
The last loss should be 40. But a computer keeps only about 16 digits, so $h$ has been rounded to exactly 1, and we took the log of zero. One such tumor makes $J$ infinite, and then no $\theta$ looks better than another.

### Exercise: a cost that does not break

The digits were lost in $h$, so skip it and work from $z$. We have $h = \frac{1}{1 + e^{-z}}$. The S-curve is symmetric ($g(2)$ was 0.88, and $g(-2)$ was 0.12), so $1 - h = g(-z) = \frac{1}{1 + e^{z}}$. And $-\log\frac{1}{a} = \log a$, so

$$-\log h = \log(1 + e^{-z}) \qquad\qquad -\log(1 - h) = \log(1 + e^{z})$$

`np.logaddexp(a, b)` is $\log(e^a + e^b)$, computed without overflow. As $e^0 = 1$, the first of our two is `np.logaddexp(0, -z)`. Compute the scores from `theta` and `X`, and write the log loss again with these in place of $-\log h$ and $-\log(1 - h)$.
"""


# %%
def logistic_cost(theta, X, y):
    """The mean log loss, finite even when a score is ±1000.

    theta:   (n + 1,)
    X:       (m, n + 1) with its column of ones
    y:       (m,) of 0s and 1s
    returns: one number
    """
    raise NotImplementedError


check(logistic_cost)

# %% [markdown]
r"""
### Lab: fit the S-curve by hand

The left panel shows $h = g(\theta_0 + \theta_1 x)$ over the tumors. The right panel shows what each tumor pays, and $J$ is the average height of those dots. Find out what each slider does to the curve, and get $J$ below 0.29.

**Predict first:** a steeper curve is a more confident one. Since large nuclei really do tend to be malignant, is steeper always better?
"""

# %% notches={"θ₀": [-0.7, 3.6], "θ₁": [-0.75, 3.5]}
labs.s_curve(radius, y, sigmoid, logistic_cost, label="radius (scaled)").show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. The best fit is near $\theta_0 = -0.7$, $\theta_1 = 3.6$. Go steeper, and most of the dots sink a little. But a few shoot upward, and outweigh the rest: the small tumors that were malignant, and the large ones that were benign.

</details>

$\theta_1$ sets how steep the curve is, and $\theta_0$ slides it sideways. The log loss is lowest when the model is as confident as the data allows, and no more.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** The sigmoid turns a score into a probability, and the log loss says how surprised the model was by the truth. Next we let the computer find the best $\theta$, and turn probabilities into decisions.

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. The gradient, and a better optimizer

To descend, we need the slope, and so we need to know how $e^u$ and $\log u$ respond to a small nudge $d$.

- **$e^u$ changes by $e^u d$.** The nudge multiplies it by $e^d$, which is almost exactly $1 + d$: $e^{0.001} = 1.0010005$.
- **$\log u$ changes by $d / u$.** From 2 to 2.01, the log goes from 0.693 to 0.698, a change of $0.01 / 2$.

Now take one malignant tumor, whose loss is $\log(1 + e^{-z})$, and follow a nudge to $z$ through it, [one link at a time](math_primer.ipynb#2.-The-chain-rule). The exponent changes by $-d$. By the first rule, the inside of the log changes by $-e^{-z} d$.
By the second, the loss changes by that amount divided by $1 + e^{-z}$. Divide by the run, $d$, and the slope is

$$\frac{-e^{-z}}{1 + e^{-z}} = \frac{1 - (1 + e^{-z})}{1 + e^{-z}} = \frac{1}{1 + e^{-z}} - 1 = h - 1 .$$

For a benign tumor, the same steps give $h$, which is $h - 0$. Either way it is the error, $h - y$. A malignant tumor with $h = 0.2$ has a slope of −0.8, which says: raise my score. And a nudge to $\theta_j$ moves $z$ by $x_j$ times as much, just as in week 1. So

$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x_j^{(i)} \qquad\text{or}\qquad \nabla J = \frac{1}{m} X^T \left( g(X\theta) - y \right)$$

After all those logarithms, it is error times feature again, although both the cost and $h$ differ from week 1's. We test that with a real nudge.
"""

# %%
guess = np.array([0.5, 1.0])
change = logistic.cost(guess + [0, 1e-6], X_radius, y) - logistic.cost(guess, X_radius, y)

errors = logistic.sigmoid(X_radius @ guess) - y
print(f"measured slope for θ₁:      {change / 1e-6:.5f}")
print(f"average of (h − y) times x: {np.mean(errors * radius):.5f}")

# %% [markdown]
r"""
### Exercise: the gradient

Use the matrix form, and call your `sigmoid`.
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
The log loss is convex, so week 1's gradient descent will find its bottom, unchanged. There is no normal equation this time, because $\theta$ is stuck inside the sigmoid.

In practice, though, people hand the cost and the gradient to a library. SciPy's **L-BFGS** is a cheap relative of Newton's method. It estimates the curvature from its last few gradients, so there is no $\alpha$ to choose. Let us race the two, adding a second feature: the *texture* of the nuclei, or how much their shade of gray varies.
"""

# %%
two_features = train[["mean_radius", "mean_texture"]].to_numpy()
X = features.add_ones(features.scale_features(two_features)[0])

found = minimize(logistic.cost, np.zeros(3), args=(X, y), jac=logistic.gradient, method="L-BFGS-B")
theta = found.x
print(f"L-BFGS,  {found.nit:4} steps: θ = {theta.round(2)}")

path = optimize.gradient_descent(logistic.gradient, np.zeros(3), X, y, alpha=1, steps=1000)
for steps in [found.nit, 100, 1000]:
    print(f"descent, {steps:4} steps: θ = {path[steps].round(2)}")

# %% [markdown]
r"""
They reach the same answer, but L-BFGS is there in about ten steps. (`jac` is SciPy's name for the gradient, and `args` is whatever the two functions need after $\theta$.) From here on, `logistic.fit(X, y)` stands for that call.

## 4. The decision boundary

Sooner or later a probability has to become a decision. The obvious rule is to predict malignant when $h \ge 0.5$. The sigmoid passes 0.5 exactly at $z = 0$, so that is the same as asking whether

$$\theta_0 + \theta_1 x_1 + \theta_2 x_2 \ge 0 .$$

With $\theta = (-3, 1, 1)$, that means $x_1 + x_2 \ge 3$. The points at which the score is exactly 0 form a straight line, called the **decision boundary**.

But the **threshold** does not have to be 0.5, because there are two ways to be wrong. A **false positive** is a false alarm: a frightened patient and a needless operation. A **false negative** is a cancer sent home. A table that counts all four outcomes, the actual class against the predicted
one, is called a **confusion matrix**.

### Lab: move the threshold

These are the training tumors. Find a threshold that misses no more than 6 of the 146 malignant ones, and see what it costs.

**Predict first:** to miss fewer cancers, should the threshold go up or down? Will the boundary rotate, bend or slide?
"""

# %%
TUMOR_AXES, DIAGNOSES = ("mean radius", "mean texture"), ("benign", "malignant")

labs.boundary(two_features, y, logistic_cost, logistic_gradient, TUMOR_AXES, DIAGNOSES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Down, and the boundary slides. At 0.5 the model misses 30 cancers and raises 15 false alarms. At 0.15 it misses 6 and raises 64.

</details>

Nothing is retrained: you are only choosing at which score to cut. Lowering the threshold to 0.15 takes the **accuracy**, the share of right answers, from 0.887 down to 0.824, and yet most patients would prefer it. The data cannot tell you how much worse
one mistake is than the other. Somebody has to decide that.

## 5. Curved boundaries

Last week's trick works here too. Give the model the features $x_1^2$ and $x_2^2$, and it could learn the score $z = -1 + x_1^2 + x_2^2$. Its boundary, $x_1^2 + x_2^2 = 1$, is a circle. With two inputs, the polynomial terms up to degree 2 are $x_1, x_2, x_1^2, x_1 x_2$ and $x_2^2$. Here they are at work on generated points, labeled by whether
they lie outside that circle:
"""

# %%
points = np.random.default_rng(0).uniform(-1.25, 1.25, size=(300, 2))
outside = (np.sum(points**2, axis=1) > 1).astype(int)

circle_accuracy = {}
for degree in [1, 2]:
    terms = features.add_ones(features.polynomial_terms(points, degree))
    weights = logistic.fit(terms, outside)
    circle_accuracy[degree] = metrics.accuracy(terms @ weights >= 0, outside)
    print(f"degree {degree}: accuracy {circle_accuracy[degree]:.2f}")

proportions = (weights / weights[3]).round(1) + 0  # adding 0 turns −0 into 0
print("weights on 1, x₁, x₂, x₁², x₁x₂, x₂², in proportion:", proportions)

# %% [markdown]
r"""
A straight boundary is hardly better than tossing a coin. With the squares, the model finds the circle. Higher degrees allow almost any shape, and that freedom is the next problem.

## 6. Overfitting and regularization

A model **underfits** when it is too rigid to follow the real pattern, like the straight line on the circle. It does badly even on its own training set. This is also called **high bias**.

It **overfits** when it is so flexible that it follows the accidents of its particular training set, like a student who memorizes last year's exam. It looks wonderful on those examples and disappoints on new ones. This is also called **high variance**.

You could cure overfitting by dropping features, if you knew which ones to drop. **Regularization** keeps them all, and makes the model pay for using them. Sharp twists take large weights, so we add a **penalty** for large weights to the cost:

$$J(\theta) = \text{log loss} + \frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2$$

The number $\lambda$ (lambda) sets the price. With $\lambda = 1$ and $m = 50$, a weight of 1 adds 0.01 to the cost, and a weight of 10 adds 1. At $\lambda = 0$ nothing has changed, and at a huge $\lambda$ every weight is pressed to nearly zero. Since all the weights pay the same price, the features must be scaled first, or the choice of units would decide
which of them are cheap.

**The sum starts at $j = 1$: $\theta_0$ is not penalized.** The intercept cannot make the boundary twist.

Last week $\frac{1}{2} c\,\theta^2$ had the slope $c\,\theta$. Here $c$ is $\frac{\lambda}{m}$, so the gradient gains one term:

$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x_j^{(i)} + \frac{\lambda}{m} \theta_j \qquad \text{for } j \ge 1 \text{, and as before for } j = 0$$

In descent, the new term takes a small share, $\alpha\lambda/m$, off each weight at every step. That is why it also goes by the name *weight decay*.

### Exercises: the regularized cost and gradient

Build on the two functions that you already have. `lambda` is a reserved word in Python, so we write `lam`.
"""


# %%
def regularized_logistic_cost(theta, X, y, lam):
    """The mean log loss plus the penalty on every weight but theta[0].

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
### Lab: tame an overfitted model

Overfitting is worst when examples are few, so this model trains on only 60 tumors, with all 27 polynomial terms up to degree 6. The other 338 training tumors play the part of new patients, and the test set stays locked. The middle panel shows the size of each weight, and the right one shows both accuracies.

Drag **λ** slowly from one end to the other. Then put it back at the left, and try lowering the **degree** instead.

**Predict first:** as λ rises, what happens to the accuracy on the 60? And on the new patients?
"""

# %%
few, others = (two_features[:60], y[:60]), (two_features[60:], y[60:])
yours = (regularized_logistic_cost, regularized_logistic_gradient)
labs.overfitting(*few, *others, *yours, TUMOR_AXES, DIAGNOSES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At the far left, the boundary loops out of its way to capture single tumors, on weights in the hundreds. It scores 0.98 on the 60 and only 0.78 on new patients. As λ rises the loops disappear, and from about 0.01 to 1 both
accuracies are near 0.88. At 1000 the model calls nearly everything benign.

</details>

**Too small a λ overfits, and too large a λ underfits.** In between, the model does worse on its training set and better on new patients. Lowering the degree works too, but you rarely know the right one in advance.
So give the model more freedom than it needs, and take some back with λ. Week 6 shows how to choose it.

### The same cure for linear regression

Add the same penalty to the squared error, and you get regularized linear regression, or **ridge regression**:

$$J(\theta) = \frac{1}{2m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right)^2 + \frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2$$

Its gradient gains the same $\frac{\lambda}{m}\theta_j$, and setting that gradient to zero gives the **regularized normal equation**:

$$\theta = \left( X^T X + \lambda L \right)^{-1} X^T y \qquad\qquad L = \begin{bmatrix} 0 & & & \\ & 1 & & \\ & & \ddots & \\ & & & 1 \end{bmatrix}$$

$L$ has ones down its diagonal and zeros everywhere else, except for the 0 in the corner, which spares $\theta_0$. There is a bonus: for any $\lambda > 0$ the matrix is never singular, because the penalty curves the floor of week 1's gutter. Here is a polynomial of degree 8 through ten generated points:
"""

# %%
x_few = np.linspace(0, 1, 10)
y_few = np.sin(3 * x_few) + np.random.default_rng(3).normal(0, 0.12, 10)
x_fine = np.linspace(0, 1, 300)

powers, mu, sigma = features.scale_features(features.polynomial_features(x_few, 8))
X_few = features.add_ones(powers)
X_fine = features.add_ones((features.polynomial_features(x_fine, 8) - mu) / sigma)
L = np.diag([0] + [1] * 8)

ridge = {lam: np.linalg.solve(X_few.T @ X_few + lam * L, X_few.T @ y_few) for lam in [0, 0.1, 1000]}

# %%
fits = {f"λ = {lam:,}": X_fine @ weights for lam, weights in ridge.items()}
alt = "At λ = 0 the curve swerves to meet the points, at 0.1 it bends gently, at 1,000 it is flat."
charts.curves(x_fine, fits, ("x", "y"), alt, points=(x_few, y_few))

# %% [markdown]
r"""
Overfitted, about right, and underfitted, all from the same eight features. The flat line sits at the average of $y$, and not at zero, because $\theta_0$ went free. (`np.linalg.solve(A, b)` is the usual way to compute $A^{-1} b$.)
"""

# %% [markdown]
r"""
---

**End of sitting 2.** You can train a classifier, choose its threshold, bend its boundary, and keep it from overfitting with λ. So far it answers only yes or no. What if there are three possible answers?
"""

# %% [markdown]
r"""
## 7. More than two classes

Here are penguins of three species, numbered 0, 1 and 2. Our classifier answers only yes-or-no questions, so we ask it three: *Adelie or not? Chinstrap or not? Gentoo or not?* Each gets its own $\theta$, trained on all the birds with the labels rewritten as 1 for
that species and 0 for the others. To classify a new bird, we run all three and **believe the most confident**. This is called **one-vs-all**:

$$\text{prediction} = \text{the class } k \text{ with the largest } h_{\theta^{(k)}}(x)$$

Here $\theta^{(k)}$ is the parameter vector for class $k$, and there are $K$ classes in all. The training takes one line. It stacks the $K$ vectors as the rows of a matrix $\Theta$, a capital theta.
"""

# %%
show_source(logistic.fit_one_vs_all)

# %%
SPECIES, measures = ["Adelie", "Chinstrap", "Gentoo"], ["bill_length_mm", "flipper_length_mm"]
penguins = datasets.load("penguins").dropna(subset=measures)
birds, species = penguins[measures].to_numpy(), penguins["species"].map(SPECIES.index).to_numpy()

X_birds = features.add_ones(features.scale_features(birds)[0])
Theta = logistic.fit_one_vs_all(X_birds, species, classes=3, lam=1)

print("Θ has shape", Theta.shape)
for row in [0, 72]:
    h = logistic.sigmoid(Theta @ X_birds[row])
    print(f"bird {row:2} ({SPECIES[species[row]]}): h = {h.round(2)}")

# %% [markdown]
r"""
The first bird is an easy case. The second is an Adelie with an unusually long bill, and *no* classifier gives it as much as a half. The three were trained separately, so nothing makes their outputs add up to 1. We take the largest all the same, even though here it is wrong.

### Exercise: one-vs-all prediction

`X @ Theta.T` gives all the scores, with a row for each example and a column for each class. `np.argmax` tells you *where* the largest entry of an array is, and takes an `axis` just as `mean` does. You can skip the sigmoid, since the largest score has the largest $h$.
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
### Lab: three classifiers share out the plane

On the left, each classifier tints the side of its boundary on which it says yes. On the right is who wins where.

**Predict first:** there are 151 Adelies, 68 Chinstraps and 123 Gentoos. When λ is so large that all the weights are nearly zero, what will the model predict?
"""

# %%
BIRD_AXES = ("bill length (mm)", "flipper length (mm)")

labs.one_vs_all(birds, species, predict_one_vs_all, BIRD_AXES, SPECIES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Adelie, the commonest, for every bird.

</details>

At a small λ, the three lines leave a white triangle that nobody claims, and darker wedges that two classifiers claim at once. Taking the most confident settles both, and gets about 96% of the birds right.

At a huge λ only the unpenalized $\theta_0$ is left, so a classifier gives every bird the same $h$: its species' share of the training set.

## 8. Three questions to settle

### Do two classes need two models?

Three species took three classifiers. Suppose that we swap the tumors' labels, and train a second model to detect *benign* ones.

**Predict first:** what will it say about a tumor to which the first model gives 0.7? And will either model ever say exactly 1?
"""

# %%
p_malignant = logistic.sigmoid(X @ logistic.fit(X, y))
p_benign = logistic.sigmoid(X @ logistic.fit(X, 1 - y))
nearest = np.argmin(np.abs(p_malignant - 0.7))

print(f"P(malignant) = {p_malignant[nearest]:.2f}, P(benign) = {p_benign[nearest]:.2f}")
print("the two add up to 1 for every tumor:", np.allclose(p_malignant + p_benign, 1))
print(f"lowest h: {p_malignant.min():.5f}, highest h: {p_malignant.max():.7f}")

# %% [markdown]
r"""
The other 0.3 is $P(y = 0)$. There are only two possibilities, so one model describes both.

And $h$ never reaches 0 or 1, since $e^{-z}$ is always positive. The sigmoid's range is the *open* interval $(0, 1)$, with both ends left out. An exact 1.0, as in section 2, is the computer's rounding.

### Then can the cost ever reach zero?

A loss of zero needs $h$ to be exactly 0 or 1. Here are four points that a boundary separates perfectly: such data is called **separable**. We track the cost, and the length of the parameter vector, $\|\theta\| = \sqrt{\theta_0^2 + \theta_1^2}$.

**Predict first:** where does descent stop?
"""

# %%
X_apart, y_apart = features.add_ones(np.array([-2, -1, 1, 2])), np.array([0, 0, 1, 1])

lengths = {}
for lam in [0, 0.1]:
    weights = np.zeros(2)
    for step in range(1, 10_001):
        weights = weights - logistic.gradient(weights, X_apart, y_apart, lam)  # α = 1
        if step in (10, 100, 1000, 10_000):
            lengths[lam, step] = np.linalg.norm(weights)
            J = logistic.cost(weights, X_apart, y_apart, lam)
            print(f"λ = {lam:<3} step {step:6,}:  J = {J:.5f}   ‖θ‖ = {lengths[lam, step]:.2f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

With $\lambda = 0$ it never does. Each tenfold increase in the steps adds about the same amount to $\|\theta\|$.

</details>

On separable data, doubling $\theta$ leaves the boundary where it is, but makes every prediction more confident. So the cost creeps toward zero while $\|\theta\|$ grows without end, and there is no best $\theta$.
Any $\lambda > 0$ puts a price on that growth, and there is a bottom again.

### Why not keep the squared error?

We could have put the sigmoid inside week 1's cost, as $\frac{1}{2m}\sum (g(\theta^T x) - y)^2$. The lab shows both landscapes for the radius alone, and runs the same descent on each, with α = 1.

**Predict first:** a very negative $\theta_1$ is a model that is confident and wrong about nearly everything. Drag the start down there. Which cost pushes harder to put it right?
"""

# %% notches={"starting θ₁": [-12]}
labs.loss_surfaces(radius, y).show()

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The log loss, which recovers from every start. From $\theta_1 = -12$, the squared error still gets most tumors wrong after 200 steps.

</details>

Through a sigmoid, the squared error goes **flat exactly where the model is most wrong**. Raise a malignant tumor's $h$ from 0.0001 to 0.001, and its log loss falls from 9.2 to 6.9. Its squared error stays at almost exactly 1, which leaves descent no slope to follow.
A cost that levels off like this is **not convex**, and on some data it has local minima too.

## 9. The test, and the same in scikit-learn

Two features were for drawing pictures. The real model gets all 30 measurements, scaled, with $\lambda = 1$, a common default that we fix before looking at the test set.
"""

# %%
measured, y_test = tumors.columns.drop("malignant"), test_set["malignant"].to_numpy()
known, known_mu, known_sigma = features.scale_features(train[measured].to_numpy())
unseen = (test_set[measured].to_numpy() - known_mu) / known_sigma

final = logistic.fit(features.add_ones(known), y, lam=1)
predictions = logistic.sigmoid(features.add_ones(unseen) @ final) >= 0.5
(_, false_alarms), (missed, caught) = metrics.confusion_matrix(predictions, y_test)

print(f"accuracy on {len(y_test)} unseen tumors: {metrics.accuracy(predictions, y_test):.3f}")
print(f"cancers caught: {caught}, missed: {missed}; false alarms: {false_alarms}")

# %% [markdown]
r"""
One mistake in 171. Before celebrating, ask how much of that is the luck of which tumors landed in the test set. We can find out by splitting the data afresh, twenty times.
"""


# %%
def accuracy_on_a_new_split(seed):
    shuffled = tumors.sample(frac=1, random_state=seed)
    values, truth = shuffled[measured].to_numpy(), shuffled["malignant"].to_numpy()
    _, mu, sigma = features.scale_features(values[:398])
    X = features.add_ones((values - mu) / sigma)
    theta = logistic.fit(X[:398], truth[:398], lam=1)
    return metrics.accuracy(X[398:] @ theta >= 0, truth[398:])


scores = [accuracy_on_a_new_split(seed) for seed in range(1, 21)]
print(f"lowest {min(scores):.2f}, average {np.mean(scores):.2f}, highest {max(scores):.2f}")

# %% [markdown]
r"""
So our split was a lucky one, and about 0.98 is the fair figure. But it comes from one group of patients at one hospital, and it would take much more than this to trust a model with a diagnosis.

scikit-learn regularizes by default, with the same $\lambda = 1$. To change it, set `C`, which is $1/\lambda$: a *smaller* `C` means more regularization. (From version 1.10, it asks you to give $\lambda$ itself instead, as `alpha`.)
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

library = make_pipeline(StandardScaler(), LogisticRegression()).fit(train[measured], y)

print(f"accuracy: {library.score(test_set[measured], y_test):.3f}")
agree = library.predict(test_set[measured]) == predictions
print("same prediction as ours for every tumor:", np.all(agree))

# %% [markdown]
r"""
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
| Hypothesis | $h = \theta^T x$ | $h = g(\theta^T x)$ |
| Loss on one example | $\frac{1}{2}(h - y)^2$ | $-y \log h - (1 - y)\log(1 - h)$ |
| Gradient | $\frac{1}{m} X^T (h - y)$ | $\frac{1}{m} X^T (h - y)$ |
| Regularized by adding | $\frac{\lambda}{2m}\sum_{j \ge 1} \theta_j^2$ | $\frac{\lambda}{2m}\sum_{j \ge 1} \theta_j^2$ |

The model supplies probabilities, and you supply the threshold. Polynomial features bend the boundary, and $\lambda$ keeps it from bending too much: too little overfits, and too much underfits. You can tell only by looking at examples that the model did not train on. For $K$ classes, train $K$ classifiers and believe the most confident.

| Symbol | Meaning |
|---|---|
| $z$ | the score, $\theta^T x$; the decision boundary at threshold 0.5 is $z = 0$ |
| $g(z)$ | the sigmoid, $1 / (1 + e^{-z})$ |
| $P(y = 1 \mid x; \theta)$ | the probability of the positive class, given $x$ |
| $\lambda$ | the strength of regularization, never applied to $\theta_0$ |
| $\lVert\theta\rVert$ | the length of the vector $\theta$ |
| $K$, $\Theta$ | the number of classes; their parameter vectors, one per row |

## On your own

A forensic scientist who is shown a skeleton will be asked whether it was a man's or a woman's, and then, "How sure are you?" The second answer matters as much as the first. A witness who says 99% and is wrong one time in ten does more harm than one who says 90%.

You have nine measurements of bones, such as the width of the shoulders, the pelvis and the wrist, in centimeters. Grete Heinz, Louis Peterson, Roger Johnson and Carter Kerk took them, with calipers, from living adults. Train on 40 people, and use another 100 to try out your settings.
"""

# %%
from coursekit.exercises.tasks import week03 as task

bones, is_man, trial_bones, trial_is_man, found_bones = task.load()

print(f"to train on: {bones.shape}; to try: {trial_bones.shape}; unknown: {found_bones.shape}")

# %% [markdown]
r"""
For each row of `found_bones`, give the probability that it is a man. You are scored by the **log loss**, and must come within a fifth of the best that these 40 people allow. Two models can get the same skeletons right and still be far apart on that score. Allow 20 minutes.
"""

# %%
p_man = None  # one probability for each row of found_bones

check("expert_witness", p_man)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Can squared error trap a classifier?

First, the string test from week 1, for a single malignant tumor. Stretch a string from $z = -10$ to $z = 0$, and compare it with the ground halfway along.
"""

# %%
losses = {
    "squared": lambda z: (logistic.sigmoid(z) - 1) ** 2 / 2,
    "log loss": lambda z: np.logaddexp(0, -z),
}
for name, loss in losses.items():
    string, slope = (loss(-10) + loss(0)) / 2, (loss(-9.999) - loss(-10)) / 0.001
    print(f"{name:>8}: ground {loss(-5):.2f}, string {string:.2f}; slope at z = −10 is {slope:.5f}")

# %% [markdown]
r"""
The squared error's ground rises above the string, so it is not convex. That alone does not prove that it has a second dip. To look for one, take seven made-up examples, in which the 1s tend to lie to the right, except for one 0
far out at $x = 15$. We minimize each cost from two starts.

**Predict first:** will the two starts end in the same place?
"""

# %%
x_seven, y_seven = np.array([1, 2, 3, 4, 5, 6, 15]), np.array([0, 0, 1, 0, 1, 1, 0])


def squared_cost(theta, X, y):
    return np.mean((logistic.sigmoid(X @ theta) - y) ** 2) / 2


bottoms = {}
for name, cost in {"squared": squared_cost, "log loss": logistic.cost}.items():
    for start in [(0, 0), (-3, 1)]:
        end = minimize(cost, start, args=(features.add_ones(x_seven), y_seven), tol=1e-7)
        bottoms[name, start] = end.x
        print(f"{name:>8} from {start!s:7}: θ = {end.x.round(2)}, J = {end.fun:.4f}")

# %%
x_wide = np.linspace(0, 16, 200)
X_wide = features.add_ones(x_wide)
two_fits = {
    f"squared error, from {start}": logistic.sigmoid(X_wide @ bottoms["squared", start])
    for start in [(0, 0), (-3, 1)]
}
alt = "One fit is nearly flat. The other is an S that follows six points and misses the last."
charts.curves(x_wide, two_fits, ("x", "y and h(x)"), alt, points=(x_seven, y_seven))

# %% [markdown]
r"""
The squared error has two bottoms, at different heights. One fit hedges on every example. The other follows the trend of the first six, and gives up on the seventh, whose error is already as large as an error can be, and so no longer pulls. That second fit is a true
local minimum: every small change makes it worse. The log loss never lets an example go, and has one bottom.

### Newton's method on the log loss

In [week 2](week02_multivariate_regression.ipynb#Going-deeper), the step $\theta := \theta - H^{-1} \nabla J$ reached the bottom at once. The log loss has a Hessian too. An example's slope is $h - y$, and that changes with $z$ at the rate
$h(1 - h)$, so $H$ is week 2's table of averages with each example counted $h(1 - h)$ times:

$$H_{jk} = \frac{1}{m} \sum_{i=1}^{m} h^{(i)} \left(1 - h^{(i)}\right) x_j^{(i)} x_k^{(i)}$$

An example with $h = 0.5$ counts 0.25, and one with $h = 0.99$ only 0.01. So this time the curvature depends on where you stand.

**Predict first:** on the radius alone, the best $\theta$ is about $(-0.7, 3.6)$. Will Newton's method get there from $(0, 0)$? From $(0, 10)$, which has the lower cost of the two?
"""

# %%
newton_costs = {}
for start in [(0, 0), (0, 10)]:
    weights, newton_costs[start] = np.array(start), [logistic.cost(np.array(start), X_radius, y)]
    for _ in range(3):
        H = logistic.hessian(weights, X_radius, y)
        weights = weights - np.linalg.solve(H, logistic.gradient(weights, X_radius, y))
        newton_costs[start].append(logistic.cost(weights, X_radius, y))
    print(f"from {start!s:7}: J =", " → ".join(f"{J:.3g}" for J in newton_costs[start]))

# %% [markdown]
r"""
From $(0, 0)$, three steps come within 1% of the lowest cost, 0.282. From $(0, 10)$ it diverges. That model is sure about nearly every tumor, so the curvature is tiny, and dividing by it throws $\theta$ far past the bottom, to where the model is surer
still. It is week 2's rounded V again, on real data.

The remedy is to halve any step that would raise the cost, until it does not. `optimize.newton` does that, and the overfitting lab trains with it.
"""

# %%
rescued = optimize.newton(
    logistic.cost, logistic.gradient, logistic.hessian, np.array([0, 10]), X_radius, y
)
print("from (0, 10), with halving: θ =", rescued.round(2))

# %% [markdown]
r"""
### Do linear and logistic regression share a cost?

In the summary, their gradients look identical.

**Predict first:** at $\theta = 0$, on the same tumors, will the two costs be equal? Will the two gradients?
"""

# %%
zero = np.zeros(3)
rivals = [("linear", linear, X @ zero), ("logistic", logistic, logistic.sigmoid(X @ zero))]
for name, model, h in rivals:
    slopes = model.gradient(zero, X, y)
    print(f"{name:>8}: J = {model.cost(zero, X, y):.3f}, gradient {slopes.round(3)}")
    same_form = np.allclose(slopes, X.T @ (h - y) / len(y))
    print(f"{'':>8}  equals Xᵀ(h − y)/m with its own h: {same_form}")

# %% [markdown] next="week04_neural_networks"
r"""
No to both. One cost is made of squares, with $\frac{1}{2m}$, and the other of logarithms, with $\frac{1}{m}$. What they share is the *form* of the gradient, $\frac{1}{m} X^T (h - y)$, in which $h$ means $X\theta$ for one model and $g(X\theta)$ for the other. (The last two entries agree here by a special
circumstance: at $\theta = 0$ the two $h$'s differ by a constant, and a centered feature times a constant averages to zero.)

The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program.

**Previous:** [Week 2: Many features](week02_multivariate_regression.ipynb) · **Next:** [Week 4: Neural networks](week04_neural_networks.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
