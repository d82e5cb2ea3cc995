# %% [markdown]
r"""
# Week 7: Support vector machines

Below are sixty penguins of two species, placed by flipper and bill (beak), with a clear gap between them. Any number of straight lines would separate them without a single mistake, and the training error cannot tell those lines apart. Yet you would trust some of them more than others. Which is the best, and why?

The answer leads to the **support vector machine**, or SVM. You will:

- measure how much room a boundary leaves, and write the cost that makes this room large;
- make the boundary curve, with the **kernel trick**;
- build a spam filter, and try it on your own message.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: the margin | | 45 minutes |
| 2 | 3–4: the hinge loss and $C$ | `svm_cost` | 55 minutes |
| 3 | 5–7: the kernel trick | `gaussian_kernel` | 75 minutes |
| 4 | 8–9: tuning | `choose_c_and_sigma`, a plot | 60 minutes |
| 5 | 10–11: a spam filter | `normalize_email`, `email_features` | 65 minutes |
| 6 | 12–13: testing, the quiz; on your own | | 55 minutes |
"""

# %%
import re
import time

import matplotlib.pyplot as plt
import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week07 as labs
from coursekit.models import features, logistic, mail, metrics, svm, vocabulary
from coursekit.plots import charts
from coursekit.plots import week07 as plots

# %%
penguins = datasets.load("penguins").dropna().sample(frac=1, random_state=0)
two_species = penguins[penguins["species"] != "Chinstrap"]
sizes = two_species[["flipper_length_mm", "bill_depth_mm"]].to_numpy()
is_gentoo = (two_species["species"] == "Gentoo").to_numpy(int)

birds, bird_mu, bird_sigma = features.scale_features(sizes[:60])
gentoo = is_gentoo[:60]  # y is 1 for a Gentoo, and 0 for an Adelie
BIRD_AXES, SPECIES = ("flipper length (scaled)", "bill depth (scaled)"), ("Adelie", "Gentoo")
LINES = {
    "line 1": [-0.64, 0.34, -0.94],
    "line 2": [-0.63, 0.77, -0.64],
    "line 3": [-0.3, 0.98, 0.17],
}  # θ₀, θ₁, θ₂

plots.separating_lines(birds, gentoo, LINES, BIRD_AXES, SPECIES)

# %% [markdown]
r"""
First recall week 3. A linear classifier computes the score $z = \theta_0 + \theta_1 x_1 + \theta_2 x_2$, and predicts 1 if $z \ge 0$. Its decision boundary is the line where $z = 0$.
"""

# %%
problem("recall_linear_score")

# %% [markdown]
r"""
## 1. The margin

You probably trust line 2 the most. Lines 1 and 3 pass very close to some birds, so a new bird that is only slightly different could be on the wrong side.

We can measure this. The **margin** of a boundary is its distance to the nearest training example. Each gray band below reaches that distance on both sides.
"""

# %%
plots.margins(birds, gentoo, LINES, BIRD_AXES, SPECIES)

# %% [markdown]
r"""
With a large margin, a new bird must be far from every known bird of its species before we get it wrong. So the SVM chooses **the boundary with the largest margin**.

### Lab: turn the boundary

The green arrow shows the direction of the weights $(\theta_1, \theta_2)$. It is always at a right angle to the boundary. You turn it, and the lab puts the boundary in the middle of the gap. The lab opens at line 2.

**Predict first:** line 2 is not quite the best. How many of the sixty birds will touch the widest band?
"""

# %%
labs.projection(birds, gentoo, BIRD_AXES, SPECIES).show()

# %% [markdown]
r"""
The largest margin is 0.59, near −25°. There, three birds touch the band. They are called the **support vectors**: each is a vector of features, and together they hold the boundary in place. You could delete the other 57, and the best boundary would stay the same.

## 2. A formula for the margin

With 1,000 features you cannot turn a boundary by hand. We need a formula for the margin. **This step is hard**, so we use small numbers.

Take $\theta_0 = 0$ and the weights $(3, 4)$, so that $z = 3x_1 + 4x_2$. The [length](math_primer.ipynb#4.-Vectors) of the weights is $\|\theta\| = \sqrt{3^2 + 4^2} = 5$. This week we leave out $\theta_0$, which shifts the boundary without turning it.
"""

# %%
plots.score_and_distance()

# %% [markdown]
r"""
Start on the boundary, at $(0, 0)$, where the score is 0.

1. Walk one unit along the boundary, to $(0.8, -0.6)$. The score is $3 \times 0.8 - 4 \times 0.6 = 0$. Moving this way changes nothing.
2. Go back, and walk one unit in the direction of $\theta$. That is at a right angle to the boundary, and ends at $(3, 4) / 5 = (0.6, 0.8)$.
3. The score is now $3 \times 0.6 + 4 \times 0.8 = 5$. So **each unit of distance adds $\|\theta\|$ to the score**.
4. The score therefore reaches 1 after $1/5$ of a unit.

Call an example's distance from the boundary $p$, and count it as negative on the side where we predict 0. It is measured along $\theta$, so it is called a **projection**. Step 3 says:

$$z = p \times \|\theta\|$$
"""

# %%
problem("distance_from_score")

# %% [markdown]
r"""
Many $\theta$ give the same boundary: doubling every parameter doubles every score, and $z = 0$ stays where it is. To pick one, the SVM makes a rule. Every training example must score at least 1 if $y = 1$, and at most −1 if $y = 0$:

$$p \times \|\theta\| \ge 1 \quad \text{if } y = 1 \qquad\qquad p \times \|\theta\| \le -1 \quad \text{if } y = 0$$

A very long $\theta$ obeys this rule even if an example almost touches the boundary. A short $\theta$ obeys it only if every example is far away. Compare two boundaries:

| Boundary | Nearest example's $p$ | Shortest $\theta$ that gives it a score of 1 |
|---|--:|--:|
| close to the examples | 0.2 | $1 / 0.2 = 5$ |
| far from the examples | 0.5 | $1 / 0.5 = 2$ |

The nearest example's distance is the margin. So when its score is exactly 1 or −1,

$$\text{margin} = \frac{1}{\|\theta\|}$$

**To find the largest margin, find the shortest $\theta$ that obeys the rule.** The edges of the gray band are then the lines $z = 1$ and $z = -1$.
"""

# %%
problem("margin_from_weights")

# %% [markdown]
r"""
---

**End of sitting 1.** The rule allows no exceptions, and is called a **hard margin**. What can we do if the classes overlap, so that no line obeys it?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. The hinge loss

We let an example break the rule, but give it a loss. The loss is the amount by which its score misses the required 1 or −1. This is the **hinge loss**.
"""

# %%
plots.hinge_and_log_loss()

# %% [markdown]
r"""
$$\text{loss} = \begin{cases} \max(0,\ 1 - z) & \text{if } y = 1 \\ \max(0,\ 1 + z) & \text{if } y = 0 \end{cases}$$

Here $\max$ takes the larger of two numbers. Logistic regression's log loss has a similar shape, but never reaches 0, so every example affects its boundary. The hinge loss is exactly 0 for an example that obeys the rule.

| $y$ | Score $z$ | The example is | Hinge loss |
|--:|--:|---|--:|
| 1 | 2 | right, and outside the margin | $\max(0, 1 - 2) = 0$ |
| 1 | 0.5 | right, but inside the margin | $\max(0, 1 - 0.5) = 0.5$ |
| 0 | 1 | wrong | $\max(0, 1 + 1) = 2$ |

We now want two things: small losses, and a short $\theta$. The SVM's cost adds them:

$$J(\theta) = C \sum_{i=1}^{m} \text{loss}^{(i)} + \frac{1}{2} \sum_{j=1}^{n} \theta_j^2$$

The second term is $\frac{1}{2}\|\theta\|^2$. It is week 3's regularization penalty, with a new meaning: it asks for a large margin. The number $C$, which you choose, says how much the losses matter. For the table's examples, with $C = 10$ and the weights $(3, 4)$:

1. The losses add up to 2.5, and $10 \times 2.5 = 25$.
2. The penalty is $\frac{1}{2}(9 + 16) = 12.5$.
3. So $J = 25 + 12.5 = 37.5$.
"""

# %%
problem("hinge_cost_by_hand")

# %% [markdown]
r"""
### Exercise: the SVM's cost

Compute the scores, the losses, and then $J$. A loop is fine. Without one, `np.maximum(0, a)` replaces every negative entry of `a` with 0.
"""


# %%
def svm_cost(theta, X, y, C):
    """C times the total hinge loss, plus half the sum of the squares of theta[1:].

    theta:   (n + 1,)
    X:       (m, n + 1) with its column of ones
    y:       (m,) of 0s and 1s
    returns: one number
    """
    raise NotImplementedError


check(svm_cost)

# %% [markdown]
r"""
Now your cost can choose the line, with $C = 1$. SciPy's `minimize` searches for its lowest point, by a method that needs no gradient. Then we test all four lines on the 205 penguins that we have not used.
"""

# %%
X_birds = features.add_ones(birds)
best_line = minimize(my.svm_cost, np.zeros(3), (X_birds, gentoo, 1), method="Nelder-Mead").x
print(f"θ = {best_line.round(2)}")

X_new_birds = features.add_ones((sizes[60:] - bird_mu) / bird_sigma)
for name, line in {**LINES, "SVM": best_line}.items():
    wrong = np.sum((X_new_birds @ line >= 0) != is_gentoo[60:])
    print(f"{name:>6}: {wrong:2} mistakes on {len(X_new_birds)} new penguins")

# %% [markdown]
r"""
The weights $(1.45, -0.69)$ point at −25°, the direction that you found by hand. That answers our opening question: all four lines are perfect on the training set, but only the two with large margins are perfect on the new birds.

The cost is convex, so every local minimum is a global one. But the corner of the hinge can stop a general optimizer too early. So from now on we use a **solver** written for SVMs. scikit-learn includes two, **LIBSVM** and **LIBLINEAR**.

## 4. What C does

The SVM may now accept some losses to get a larger margin. This is called a **soft margin**. The margin is still $1/\|\theta\|$, the distance from the boundary to the lines $z = \pm 1$, but examples may now be inside it. The support vectors are all the examples on its edge, inside it, or on the wrong side.

$C$ decides how much loss the SVM accepts. To see how, compare the costs of two SVMs.
"""

# %%
problem("which_margin_is_cheaper")

# %% [markdown]
r"""
### Lab: one outlier

The star is an Adelie that we made up, close to the Gentoos. The right panel shows every bird's loss. Lower **C** to 1, and then to 0.01. Then return to 100, and slide the **outlier** slowly along the dotted line.

**Predict first:** which $C$ will get the star wrong? Is that bad?
"""

# %% notches={"C": [0.01, 1, 100], "outlier": [0, 0.2, 0.8]}
route = [(-0.7, 1.0), (1.6, -0.7)]

labs.margin(birds, gentoo, route, svm_cost, BIRD_AXES, SPECIES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At $C = 100$, one bird turns the boundary and leaves almost no margin. At $C = 1$ the SVM gets the star wrong and keeps a large margin, which is better for new birds. At $C = 0.01$ the losses hardly matter, and even ordinary birds are on the wrong side.

While the star is outside the margin, its loss is 0, and moving it changes nothing.

</details>

In week 3, $\lambda$ multiplied the penalty. $C$ multiplies the losses instead, so it acts like $1/\lambda$. **A large $C$ risks overfitting (high variance), and a small $C$ risks underfitting (high bias).**

---

**End of sitting 2.** All our boundaries are straight. What if one class surrounds the other?
"""

# %% [markdown]
r"""
## 5. Lifting the data to a higher dimension

On the left are seven examples with one feature, $x$. No single threshold separates the classes. So give each example a second feature, $x^2$, and draw it as a height. Now a straight line separates them.
"""

# %%
plots.lifting_a_line()

# %% [markdown]
r"""
The same works with two features. In this generated data, one class surrounds the other. Add a third feature, $x_3 = x_1^2 + x_2^2$, the squared distance from the center. The outer examples rise higher than the inner ones, and a flat plane fits between them.
"""

# %%
plots.lifting_a_plane()

# %% [markdown]
r"""
The plane is $x_3 = 2$, so the score is $z = x_3 - 2$. The example $(1, 0)$ is lifted to $(1, 0, 1)$, and scores −1. The example $(0, 2)$ is lifted to $(0, 2, 4)$, and scores 2. In the original features, the boundary $x_1^2 + x_2^2 = 2$ is a circle.

**A flat boundary in the new features is a curved boundary in the old ones.** The function that makes the new features is called a **feature mapping**, written $\phi(x)$ ("phi"). With more than three features, a flat boundary is called a **hyperplane**.
"""

# %%
problem("lift_a_point")

# %% [markdown]
r"""
## 6. The kernel trick

We could see which feature to add here. Usually we cannot, so we want to add very many. But 100 features have over 96 million polynomial terms up to degree 5. The SVM can use them all without computing any. **This is the hardest idea of the week**, and it has three steps.

**Step 1: the SVM needs only dot products.** The dot product $a \cdot b$ multiplies two vectors pair by pair, and adds. So the score is $\theta_0 + \theta \cdot x$, where $\theta$ again leaves out $\theta_0$.

The solver builds $\theta$ from the training examples. It gives example $i$ an influence $w_i$, positive if $y = 1$ and negative if $y = 0$, and adds: $\theta = w_1 x^{(1)} + w_2 x^{(2)} + \cdots$. Why is such a sum enough? Suppose that every example has $x_3 = 0$, so that no such sum can make a $\theta_3$. But then $\theta_3$ changes no training score, and only adds to the penalty, so it should be 0 anyway. The same holds for any direction that the examples do not use.

Take two training examples, $(2, 1)$ and $(1, -2)$, with $w_1 = 2$ and $w_2 = -1$. Then $\theta = 2 \times (2, 1) - 1 \times (1, -2) = (3, 4)$. With $\theta_0 = 0$, we can score $x = (1, 1)$ in two ways:

- With $\theta$: $(3, 4) \cdot (1, 1) = 7$.
- With the two examples: their dot products with $x$ are 3 and −1, and $2 \times 3 - 1 \times (-1) = 7$.

The second way never uses $\theta$, only dot products between examples. The solver can do all its training in this way too.

**Step 2: some dot products have a shortcut.** Let $\phi$ list all the products of two features: $\phi(x) = (x_1 x_1,\ x_1 x_2,\ x_2 x_1,\ x_2 x_2)$. Take the examples $a = (1, 2)$ and $b = (3, 1)$.

| Lift, then take the dot product | Take the dot product, then square |
|---|---|
| $\phi(a) = (1, 2, 2, 4)$ and $\phi(b) = (9, 3, 3, 1)$ | $a \cdot b = 3 + 2 = 5$ |
| $9 + 6 + 6 + 4 = \mathbf{25}$ | $5^2 = \mathbf{25}$ |

They always agree: multiply out $(a_1 b_1 + a_2 b_2)^2$, and you get the four terms on the left. With 100 features, lifting needs 10,000 terms, and the shortcut only 100.
"""

# %%
problem("kernel_shortcut")

# %% [markdown]
r"""
A function $k(a, b)$ that gives the dot product of two lifted examples is called a **kernel**. Ours, $(a \cdot b)^2$, is a **polynomial kernel**. The plain $a \cdot b$ lifts nothing, and is the **linear kernel**.

**Step 3: replace every dot product with the kernel.** The score becomes

$$z = \theta_0 + \sum_{i} w_i \, k(x, x^{(i)})$$

In step 1, the dot products were 3 and −1. Our kernel squares them, so the score becomes $2 \times 9 - 1 \times 1 = 17$. That is the score of a linear SVM in four lifted features, but we computed none of them.

This is the **kernel trick**: the SVM finds the largest margin among the lifted examples, without ever lifting one. And the sum is often short. Only the support vectors affect the boundary, so every other $w_i$ is 0.
"""

# %%
problem("kernel_score_by_hand")

# %% [markdown]
r"""
## 7. The Gaussian kernel

The most used kernel is the **Gaussian kernel**, also called the **RBF** (radial basis function) kernel. Its feature mapping has infinitely many features, so we can use it only through the trick. You do not need those features to understand it. Think of it as a *similarity*: 1 for equal points, and near 0 for distant ones.
"""

# %%
offsets = np.linspace(-5, 5, 201)[:, None]
bells = {f"σ = {sigma}": svm.gaussian_kernel(offsets, 0, sigma) for sigma in [0.5, 1, 2]}
alt = "The similarity is 1 where a equals b. A larger σ makes it fall more slowly with distance."
charts.curves(offsets, bells, ("position of a, with b at 0", "similarity k(a, b)"), alt)

# %% [markdown]
r"""
$$k(a, b) = \exp\left( -\frac{\|a - b\|^2}{2\sigma^2} \right)$$

$\exp(u)$ is the [exponential](math_primer.ipynb#3.-Exponentials-and-logarithms) $e^u$. You choose the width $\sigma$ ("sigma"), which says what distance counts as far. For $a = (3, 2)$, $b = (1, 0)$ and $\sigma = 2$:

1. Subtract: $a - b = (2, 2)$.
2. Square and add: the squared distance $\|a - b\|^2$ is $4 + 4 = 8$.
3. Divide by $2\sigma^2 = 8$, and change the sign: −1.
4. The similarity is $e^{-1} = 0.37$.
"""

# %%
problem("gaussian_kernel_by_hand")

# %% [markdown]
r"""
### Exercise: the Gaussian kernel

`a` may be one point, or a matrix with a point in each row. `np.sum(..., axis=-1)` adds along the last axis, so it works for both.
"""


# %%
def gaussian_kernel(a, b, sigma):
    """The similarity of a to b: 1 if they are equal, near 0 if they are far apart.

    a:       (n,) one point, or (m, n) one point per row
    b:       (n,)
    returns: one number, or (m,)
    """
    raise NotImplementedError


check(gaussian_kernel)

# %% [markdown]
r"""
### Lab: three landmarks

The score compares $x$ with some fixed points, often called **landmarks**. In an SVM, they are the support vectors. Write $f_i$ for the similarity of $x$ to landmark $i$. You can think of each $f_i$ as a new feature.

This lab's score is $z = -0.5 + f_1 + f_2 + w_3 f_3$. On landmark 1, $f_1 = 1$ and the others are near 0, so $z$ is near 0.5. Far from all three, $z = -0.5$.

**Predict first:** what happens to the shaded regions as **σ** grows? What does a negative **w₃** do?
"""

# %% notches={"σ": [0.6, 0.85, 1.2], "w₃": [-1, 1]}
labs.landmarks(gaussian_kernel).show()

# %% [markdown]
r"""
The regions grow and join, because the similarities add up. A positive $w$ raises the score near its landmark, and a negative one lowers it. With enough landmarks, the boundary can have almost any shape.

---

**End of sitting 3.** A boundary of any shape can also fit noise. How do you stop it?
"""

# %% [markdown]
r"""
## 8. Tuning the SVM

Here is a harder question: is a penguin male or female? Males usually have larger bills *within each species*, but there are three species, and the model is not told which is which. We train on 200 birds, and keep 133 for validation.
"""

# %%
male = (penguins["sex"] == "male").to_numpy(int)
y_train, y_val = male[:200], male[200:]
BILL_AXES, SEXES = ("bill length (scaled)", "bill depth (scaled)"), ("female", "male")


def scaled_parts(columns):
    values = penguins[columns].to_numpy()
    train, mu, spread = features.scale_features(values[:200])
    return train, (values[200:] - mu) / spread


bills, bills_val = scaled_parts(["bill_length_mm", "bill_depth_mm"])
plots.kernel_widths(bills, y_train, bills_val, y_val, BILL_AXES, SEXES)

# %% [markdown]
r"""
(With only 133 birds, a validation error can be below the training error by luck.) With a large $\sigma$, all birds are similar, and the boundary is almost straight. With a small $\sigma$, each bird is similar only to its closest neighbors, so the boundary can surround single birds. **For high variance, raise $\sigma$ or lower $C$. For high bias, do the opposite.**

### Exercise: choose C and σ

The best $C$ depends on $\sigma$. So try every pair, and keep the one with the lowest validation error. This is a **grid search**. `model = svm.fit_gaussian_svm(X, y, C, sigma)` trains an SVM, and `model.predict(X_val)` gives its 0s and 1s.
"""


# %%
def choose_c_and_sigma(X, y, X_val, y_val, Cs, sigmas):
    """The pair with the lowest validation error. If several tie, any of them.

    X, X_val:   (m, n) and (m_val, n), with no column of ones
    y, y_val:   (m,) and (m_val,) of 0s and 1s
    Cs, sigmas: lists of the values to try
    returns:    (C, sigma)
    """
    raise NotImplementedError


check(choose_c_and_sigma)

# %% [markdown]
r"""
Let your search choose. Then let your kernel score a validation bird, by the formula of section 6. The trained model holds the support vectors, their influences $w_i$ (in `dual_coef_`), and $\theta_0$ (in `intercept_`).
"""

# %%
Cs, sigmas = [0.1, 1, 10, 100, 1000], [0.03, 0.1, 0.3, 1, 3, 10]
best_C, best_sigma = my.choose_c_and_sigma(bills, y_train, bills_val, y_val, Cs, sigmas)
curved = svm.fit_gaussian_svm(bills, y_train, best_C, best_sigma)
straight = svm.fit_linear(features.add_ones(bills), y_train, C=1)
straight_error = np.mean((features.add_ones(bills_val) @ straight >= 0) != y_val)
curved_error = 1 - curved.score(bills_val, y_val)
print(f"C = {best_C:g}, σ = {best_sigma:g}: validation error {curved_error:.2f}")
print(f"a straight boundary: validation error {straight_error:.2f}")

similarities = my.gaussian_kernel(curved.support_vectors_, bills_val[0], best_sigma)
bird_score = curved.intercept_[0] + curved.dual_coef_[0] @ similarities  # θ₀ + Σ wᵢ k(x, x⁽ⁱ⁾)
print(f"your score {bird_score:.3f}, the library's {curved.decision_function(bills_val)[0]:.3f}")

# %% [markdown]
r"""
The scores agree, so that sum is the whole model. Its error is 0.12, against 0.19 for a straight line. As the best of 30 tries, 0.12 is a little optimistic.

### Lab: C and σ

The table shows the validation error of every pair that you tried. Pale birds are not support vectors.

**Predict first:** at the smallest **σ**, how many birds will be support vectors: a few, half, or all?
"""

# %%
labs.kernel(bills, y_train, bills_val, y_val, choose_c_and_sigma, BILL_AXES, SEXES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

All 200. Each bird is similar to almost no other, so it needs its own $w$. The model has memorized the training set. A large $C$ can overfit too, though the effect is small here. At $\sigma = 0.3$, raise it from 10 to 1,000. The training error falls, but the validation error does not.

</details>

### Draw it yourself

Keep $C = 10$. Plot the training error and the validation error for each value in `sigmas`. `1 - model.score(X, y)` is the error, and `plt.xscale("log")` spaces the values evenly.
"""

# %%
# Your turn: plot both errors against σ.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
models = [svm.fit_gaussian_svm(bills, y_train, 10, sigma) for sigma in sigmas]
plt.plot(sigmas, [1 - model.score(bills, y_train) for model in models], label="training")
plt.plot(sigmas, [1 - model.score(bills_val, y_val) for model in models], label="validation")
plt.xscale("log")
plt.xlabel("σ")
plt.ylabel("error")
plt.legend()
plt.show()
```

The validation error is a U, with overfitting on the left and underfitting on the right.

</details>

## 9. Using SVMs in practice

**Scale the features first.** The Gaussian kernel sees only distances, so a feature with large numbers hides the others.
"""

# %%
problem("distance_before_scaling")

# %%
MEASURES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
raw = penguins[MEASURES].to_numpy()
versions = {"raw": (raw[:200], raw[200:]), "scaled": scaled_parts(MEASURES)}

scaling_error = {}
for name, (seen, held) in versions.items():
    pair = my.choose_c_and_sigma(seen, y_train, held, y_val, [1, 10, 100], [0.3, 3, 30, 100, 300])
    scaling_error[name] = 1 - svm.fit_gaussian_svm(seen, y_train, *pair).score(held, y_val)
    print(f"{name:>6}: validation error {scaling_error[name]:.2f}")

# %% [markdown]
r"""
With all four measurements, scaling roughly halves the error, although each version had its own search.

**Choose the model** by the number of features, $n$, and of examples, $m$:

| Your data | Try first | Why |
|---|---|---|
| $n$ near $m$ or larger, as with text | logistic regression or a linear SVM | a hyperplane is already flexible enough |
| $n$ small, $m$ up to tens of thousands | an SVM with a Gaussian kernel | you need curves, and training is quick |
| $n$ small, $m$ larger still | more features and a linear model, or a neural network | a kernel compares pairs of examples, so the work grows like $m^2$ |

Logistic regression and the linear SVM usually do about equally well, but an SVM's score is not a probability. A neural network can serve in every row, with more tuning.

---

**End of sitting 4.** An SVM needs a row of numbers. How do you make one from an e-mail?
"""

# %% [markdown]
r"""
## 10. From an e-mail to a row of numbers

Last week the spam arrived with its words already counted. Now you build that part. Here is a made-up message. We first remove its **headers**, the lines at the top, except for the subject. We also remove the **HTML** tags, such as `<b>`, which control how it looks.
"""

# %%
message = """From: Prize Desk <desk@example.com>
To: you@example.org
Subject: You have WON
Content-Type: text/html

<p>Claim your <b>$2500</b> in winnings! <a href="https://example.com/x7">Click here</a>
or write to claims@example.com within 48 hours.</p>"""

readable = mail.strip_html(mail.strip_headers(message))
print(*readable.split())

# %% [markdown]
r"""
Next we **normalize** the text: we remove differences that do not matter. "WON" becomes "won". This exact link will never appear again, but *having a link* will, so every link becomes the word `LINK`. Addresses, currency signs and numbers are treated in the same way.

### Exercise: normalize an e-mail

Put the text in lower case, and `split()` it into pieces. For each piece, follow the first rule that applies:

1. If it contains `://` or `www.`, it becomes `LINK`.
2. If it contains both `@` and `.`, it becomes `ADDRESS`.
3. Otherwise, replace currency signs with `" MONEY "` and digits with `" NUMBER "`, spaces included. Then keep every run of two or more letters.

Rule 3 uses **regular expressions**, which are patterns that describe text. Here it is for the piece `"€20/day"`:

| Code | The pattern matches | Result |
|---|---|---|
| `piece = re.sub(r"[$€£]+", " MONEY ", piece)` | one or more of these signs | `" MONEY 20/day"` |
| `piece = re.sub(r"\d+", " NUMBER ", piece)` | one or more digits | `" MONEY  NUMBER /day"` |
| `re.findall(r"[^\W\d_]{2,}", piece)` | two or more letters | `["MONEY", "NUMBER", "day"]` |
"""


# %%
def normalize_email(text):
    """The words of a text, in order and in lower case, with placeholders in capitals.

    text:    a string, such as "Win $500 NOW!"
    returns: a list of strings, such as ["win", "MONEY", "NUMBER", "now"]
    """
    raise NotImplementedError


check(normalize_email)

# %% [markdown]
r"""
Then **stemming** cuts off word endings, so that "claims" and "claiming" both become the stem "claim". The resulting pieces are called **tokens**.

### Exercise: e-mail features

Last, we fix a list of tokens, the vocabulary. Feature $x_j$ is 1 if token $j$ is in the message, however often, and otherwise 0. With the vocabulary *buy, lunch, now*, the tokens *buy, now, buy, pill* become $(1, 0, 1)$.
"""


# %%
def email_features(words, vocabulary):
    """Which words of the vocabulary are in the message.

    words:      a list of strings, perhaps empty
    vocabulary: a list of n different strings
    returns:    (n,) of 0s and 1s
    """
    raise NotImplementedError


check(email_features)

# %% [markdown]
r"""
## 11. The filter

These steps were applied to 5,710 real messages, each labeled spam or ham (wanted mail). Our vocabulary is the stems found in at least 30 training messages. Most features of a message are 0, so `X_mail` is a **sparse** array, which stores only the 1s.

With 1,900 features and 3,426 examples, section 9's table suggests a linear SVM. `LinearSVC` trains one with LIBLINEAR.
"""

# %%
from sklearn.svm import LinearSVC

spam = datasets.load("spam")  # the rows are already shuffled
counts, stems = vocabulary.merge_stems(spam["counts"], spam["words"])
is_spam = spam["labels"]
train, val, test_set = np.split(np.arange(len(is_spam)), [3426, 4568])  # 60%, 20% and 20%

vocab = vocabulary.choose(counts[train], stems, min_messages=30)
X_mail = vocabulary.presence(counts, stems, vocab)


# %%
def train_filter(X, rows, C=0.03):  # any C from 0.01 to 0.1 does about as well on validation
    return LinearSVC(C=C, loss="hinge", max_iter=50_000, random_state=0).fit(X[rows], is_spam[rows])


spam_filter = train_filter(X_mail, train)
theta = np.append(spam_filter.intercept_, spam_filter.coef_)
ranked = [vocab[j] for j in np.argsort(theta[1:])]  # from the lowest weight to the highest

print("most like spam:", *ranked[::-1][:8])
print("most like ham: ", *ranked[:8])

# %% [markdown]
r"""
Every feature is 0 or 1, so a weight is what its token adds to the score. Spam asks you to "click" and offers MONEY, while a reply quotes what someone "wrote". But "url" and "date" come from news feeds that were filed as ham. "sight" and the very long token come from a mailing list for reporting spam. So the model has also learned where this mail was collected.
"""

# %%
problem("spam_score_by_hand")

# %% [markdown]
r"""
Now your functions classify the message from section 10.
"""

# %%
tokens = [mail.stem(word) for word in my.normalize_email(readable)]
x_message = np.array(my.email_features(tokens, vocab))
message_score = theta[0] + theta[1:] @ x_message

print(*tokens)
print(f"z = {message_score:.2f}:", "spam" if message_score >= 0 else "ham")

# %% [markdown]
r"""
### Lab: classify your own message

The lab runs the same steps on any text. <in-jupyterlab>Type or paste a message of your own. Its tokens are saved with the notebook, so clear the box before you share it.

**Predict first:** can you make the sample pass as ham, without deleting anything?
"""

# %% notches={"message": ["Dear friend, you have been selected! Click www.example.com to receive a FREE $500 gift card. I wrote up my notes on the old version, but I think it still has a bug. What date suits? Thanks.", "<p>Our <b>lowest</b> prices: <a href='https://example.com'>click here</a></p>", "From: desk@example.com\nSubject: Lunch\n\nI wrote up the notes. Thanks!"]}
val_scores = spam_filter.decision_function(X_mail[val])

labs.spam_filter(theta, vocab, val_scores, is_spam[val], normalize_email, email_features).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Yes. Add "I wrote up my notes on the old version, but I think it still has a bug. What date suits? Thanks." The negative weights of these tokens bring the sum below 0. Real spammers do this.

</details>

---

**End of sitting 5.** We ignored every stem that is in fewer than 30 messages. Did that hurt the filter?
"""

# %% [markdown]
r"""
## 12. How large should the vocabulary be?

**Predict first:** how many mistakes will we avoid by lowering the cut-off from 30 messages to 10?
"""


# %%
def mistakes(X):
    return int(np.sum(train_filter(X, train).predict(X[val]) != is_spam[val]))


def try_vocabulary(counts, words, min_messages):
    chosen = vocabulary.choose(counts[train], words, min_messages)
    return len(chosen), mistakes(vocabulary.presence(counts, words, chosen))


sweep = {cutoff: try_vocabulary(counts, stems, cutoff) for cutoff in [10, 30, 100, 300, 1000]}
for cutoff, (size, wrong) in sweep.items():
    print(f"in at least {cutoff:4} messages: {size:5,} stems, {wrong:3} validation mistakes")

# %% [markdown]
r"""
Only three, which could be luck, although the vocabulary nearly doubles. An uncommon stem has few examples to learn its weight from, and few new messages contain it. Far above 30, useful stems are lost. So we keep 30.

This says nothing about very rare words. Names, and words in fewer than five messages, were removed before the data reached you.

Our choices are made, so we can use the test set.
"""

# %%
test_accuracy = spam_filter.score(X_mail[test_set], is_spam[test_set])
test_predictions = spam_filter.predict(X_mail[test_set])
(_, lost), (let_in, _) = metrics.confusion_matrix(test_predictions, is_spam[test_set])
print(f"test accuracy {test_accuracy:.2f}: {let_in} spam called ham, {lost} ham called spam")

# %% [markdown]
r"""
Losing ham is the worse mistake, so a real filter would use a threshold above 0.

## 13. The same in scikit-learn

`SVC` trains a kernel SVM with LIBSVM. In place of $\sigma$ it takes `gamma`, which is $1/(2\sigma^2)$: a *large* `gamma` is a *narrow* kernel. `GridSearchCV` is your grid search, with cross-validation in place of one validation set.
"""

# %%
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

choices = {"svc__C": [1, 10, 100], "svc__gamma": [0.01, 0.1, 1]}
search = GridSearchCV(make_pipeline(StandardScaler(), SVC(kernel="rbf")), choices)
search.fit(raw[:200], y_train)

print(f"male or female, from four measurements: error {1 - search.score(raw[200:], y_val):.2f}")

# %% [markdown]
r"""
## Quiz
"""

# %%
quiz("week07")

# %% [markdown]
r"""
## Summary

- An SVM looks for a large **margin**, $1/\|\theta\|$. Its cost is $C$ times the **hinge losses**, plus $\frac{1}{2}\|\theta\|^2$.
- Only the **support vectors** affect the boundary.
- A hyperplane in lifted features is a curve in the original ones. The **kernel trick** finds it from a kernel $k(a, b)$, without computing those features.
- Scale the features, and choose $C$ and $\sigma$ by **grid search**. A large $C$ or a small $\sigma$ risks overfitting.
- For text: normalize, stem, choose a vocabulary, and use a linear model.

## On your own

A diamond sparkles only if it is cut to the right proportions, and a grader calls the best cut *Ideal*. Can a model do the grader's job? Here are 2,000 stones from the ggplot2 project, of which the first 1,000 are graded. Each has four numbers: width and height in millimeters, weight in carats, and price in dollars.
"""

# %%
from coursekit.exercises.tasks import week07 as task

gems, is_ideal = task.load()

alt = "All the stones lie close to one line. Ideal stones form a thin band among the others."
charts.classes(gems[:1000, :2], is_ideal, ("other", "Ideal"), ("width (mm)", "height (mm)"), alt)

# %% [markdown]
r"""
The classes are hard to separate: always saying "other" is right for 62%. Choose an SVM and its settings, and **agree with the grader on 68%** of the other 1,000. Hand in a 0 or a 1 for all 2,000 stones. Allow 25 minutes.
"""

# %%
called_ideal = None  # a 0 or 1 for each row of gems

check("ideal_cut", called_ideal)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Other kernels

A kernel lets an SVM work on anything that you can compare, even if it is not a row of numbers.

| Kernel | $k(a, b)$ | Suits |
|---|---|---|
| polynomial | $(a \cdot b + c)^d$, for a constant $c$ | products of up to $d$ features |
| histogram intersection | $\sum_j \min(a_j, b_j)$ | counts, such as the colors in a photograph |
| chi-square | $\sum_j 2 a_j b_j / (a_j + b_j)$ | counts, too |
| string | the number of short pieces that two texts share | text and DNA |
"""

# %%
a, b = np.array([3, 1]), np.array([2, 6])


def triples(text):
    return {text[i : i + 3] for i in range(len(text) - 2)}


print("polynomial, with c = 1 and d = 2:", (a @ b + 1) ** 2)
print(f"intersection: {np.minimum(a, b).sum()}, chi-square: {np.sum(2 * a * b / (a + b)):.2f}")
for word in ["m0rtgage", "meeting"]:
    print(f"string, mortgage and {word}:", len(triples("mortgage") & triples(word)))

# %% [markdown]
r"""
The string kernel sees that "m0rtgage" resembles "mortgage". Our filter's features do not.
"""

# %%
problem("other_kernels_by_hand")

# %% [markdown]
r"""
### Mercer's condition

Can any similarity be a kernel? No: it must be the dot product of some lifted examples. Here is how to test that.

1. The lifted $\theta$ is $\sum_i w_i \, \phi(x^{(i)})$, as in section 6.
2. Its squared length is its dot product with itself. Multiplied out, that is $\sum_i \sum_j w_i \, w_j \, k(x^{(i)}, x^{(j)})$.
3. A squared length is never negative.

So this sum must never be negative, for any examples and any $w$. Also, $k(a, b)$ must equal $k(b, a)$. Together these are **Mercer's condition**. With two examples, $w = (1, -1)$, and a similarity of 0.6 between them, the four terms are $1 - 0.6 - 0.6 + 1 = 0.8$. Now test an invented similarity.
"""

# %%
problem("mercer_by_hand")

# %% [markdown]
r"""
A similarity that fails this test makes the cost not convex, and the solver may not find its minimum. So use the established kernels.

### Do kernel features work with logistic regression?

Put a landmark on every training example, and use the $m$ similarities as features for logistic regression. We compare it with the SVM on generated points, labeled by whether they are outside a circle, with some noise.

**Predict first:** which will be more accurate? Which will be faster?
"""

# %% tags=["varies"]
rng = np.random.default_rng(0)
points = rng.uniform(-1.25, 1.25, size=(2000, 2))
outside = (np.sum(points**2, axis=1) + rng.normal(0, 0.1, 2000) > 1).astype(int)
F = features.add_ones(svm.landmark_features(points, points[:1000], sigma=0.5))

start = time.perf_counter()
weights = logistic.fit(F[:1000], outside[:1000], lam=1)
middle = time.perf_counter()
machine = svm.fit_gaussian_svm(points[:1000], outside[:1000], C=1, sigma=0.5)
end = time.perf_counter()

race = (
    np.mean((F[1000:] @ weights >= 0) == outside[1000:]),
    machine.score(points[1000:], outside[1000:]),
)
print(
    f"logistic: accuracy {race[0]:.2f}, {np.sum(weights[1:] != 0)} landmarks, {middle - start:.3f} s"
)
print(f"SVM:      accuracy {race[1]:.2f}, {len(machine.support_)} landmarks, {end - middle:.3f} s")

# %% [markdown]
r"""
They are equally accurate. Your times will differ, but the SVM should be faster. Logistic regression keeps a weight for every landmark, and each step of training reads all $m \times m$ similarities. The SVM keeps only its support vectors, about a fifth of the examples here.

### Does stemming help?

We use Martin Porter's stemmer, from 1980. It has rules for spelling, and knows nothing about meaning.

**Predict first:** which of these pairs will it merge?
"""

# %%
for first, second in [("offer", "offering"), ("universe", "university"), ("deal", "dealer")]:
    print(first, second, "→", mail.stem(first), mail.stem(second))

unstemmed = {k: try_vocabulary(spam["counts"], spam["words"], k) for k in [10, 30, 100]}
for cutoff, (_, wrong) in unstemmed.items():
    print(f"cut-off {cutoff:3}: {sweep[cutoff][1]} mistakes with stemming, {wrong} without")

# %% [markdown]
r"""
It rightly merges the first pair, wrongly merges the second, and misses the third. The filters differ by a few mistakes among 1,142 messages, which is too few to show that either is better.

### Did we remove useful evidence?

Normalizing removes punctuation and capitals, and we dropped nearly all the headers. Yet "!!!" in a subject suggests spam. Any yes-or-no question about a message can be a feature, and `mail.clues` asks seven. The data set holds the answers for every message.

**Predict first:** can seven more features make a difference among 1,900?
"""

# %%
for question, answer in mail.clues(message).items():  # for the message of section 10
    print(f"{question:24} {answer}")

with_clues = mistakes(sparse.hstack([X_mail, spam["clues"]], "csr"))
print(f"validation mistakes: {sweep[30][1]} with the words, {with_clues} with words and clues")

# %% [markdown]
r"""
Yes, and they lower the mistakes on most other splits too. Seven features of a *new kind* help more than 1,500 more stems did. Much of this ham comes from mailing lists, where replies are common and HTML is rare, so your own mail may differ.

### Mail that arrives later

A real filter is used on mail that arrives after its training. So train on the earlier folders of the collection, and test on those that were added later. For comparison, test on just as much spam and ham, picked at random.
"""


# %%
def accuracy_on(unseen):
    X = vocabulary.presence(counts, stems, vocabulary.choose(counts[~unseen], stems, 30))
    return train_filter(X, ~unseen).score(X[unseen], is_spam[unseen])


later = np.isin(spam["folders"], ["easy-ham-2", "spam-2"])  # true where it is one of these
at_random, rng = later.copy(), np.random.default_rng(0)
for label in (0, 1):
    at_random[is_spam == label] = rng.permutation(later[is_spam == label])

later_accuracy, random_accuracy = accuracy_on(later), accuracy_on(at_random)
print(f"spam: {is_spam[~later].mean():.0%} of earlier mail, {is_spam[later].mean():.0%} of later")
print(f"accuracy {later_accuracy:.2f} on the later folders, {random_accuracy:.2f} at random")

# %% [markdown] next="week08_clustering_and_pca"
r"""
Both are below our test accuracy, because these filters saw little spam in training and much in the test. The later folders are harder still, because the mail itself changed. A shuffled test set measures only how well you will do on *more of the same*.

The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program. The mail was collected by the SpamAssassin project, mostly in 2002.

**Previous:** [Project 1: Loans](project1_loans.ipynb) · **Next:** [Week 8: Clustering and PCA](week08_clustering_and_pca.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
