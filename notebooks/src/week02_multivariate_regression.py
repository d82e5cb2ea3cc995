# %% [markdown]
r"""
# Week 2: Many features

Last week's model gives the same price to any two houses of the same size, even if one is new with a double garage and the
other has not been painted since 1920. The town's records know all that. How much better can we do if the model knows it too?

Adding features takes little new math, but it will make gradient descent fail. You will:

- train a model with any number of features, using matrices;
- **standardize** the features, so that gradient descent works again;
- solve for $\theta$ directly, with the **normal equation**;
- fit curves, and test a model on houses that it has never seen.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: training with matrices | `train_linear` | 60 minutes |
| 2 | 3–4: scaling, and the learning rate | `scale_features` | 65 minutes |
| 3 | 5–6: the normal equation, and curves | `normal_equation`, `polynomial_features`, a plot | 75 minutes |
| 4 | 7–9: the test, the quiz; on your own | | 75 minutes |

First, recall last week's gradient.
"""

# %%
import timeit

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week02 as labs
from coursekit.models import features, linear, metrics
from coursekit.plots import charts
from coursekit.plots import week02 as plots

# %%
problem("recall_slope_and_step")

# %% [markdown]
r"""
## 1. Predictions with many features

This time we use all 2,930 sales from Ames. A model is useful only if it can price houses that it was not trained on. So before we begin, we
set aside a random 30% of them. They are the **test set**, and we will not use them until section 7.
"""

# %%
houses = datasets.load("houses")
train = houses.sample(frac=0.7, random_state=0)
test_set = houses.drop(train.index)

columns = ["area", "basement_area", "year_built", "bedrooms", "bathrooms", "garage_cars"]
raw = train[columns].to_numpy(dtype=float)
X_raw = features.add_ones(raw)  # puts a column of ones in front
y = train["price"].to_numpy() / 1000  # in thousands of dollars

print(f"{len(train):,} houses for training, {len(test_set)} for the test")
train[[*columns, "price"]].head(3)

# %% [markdown]
r"""
There are now $n = 6$ features, and $x_j^{(i)}$ means feature $j$ of house $i$. Each feature is multiplied by its own parameter, called its **coefficient** or **weight**.
As before, $x_0 = 1$, so $\theta_0$ is the intercept:

$$h_\theta(x) = \theta_0 x_0 + \theta_1 x_1 + \dots + \theta_n x_n$$

A list of numbers is a **vector**. Multiplying two vectors pair by pair, and adding the results, gives their **[dot product](math_primer.ipynb#4.-Vectors)**. So a prediction is the dot product
of $\theta$ and $x$. Books write it $\theta^T x$, where $T$ is not a power. NumPy writes `theta @ x`.

Take four made-up houses with two features: $x_1$ is the area in thousands of square feet, and $x_2$ is the number of cars that fit in the garage. Each house is one row of the matrix $X$. We try $\theta = (50, 80, 10)$.
"""

# %%
X_four = np.array([[1, 1, 0], [1, 1, 2], [1, 2, 1], [1, 3, 2]])
rows = ["house 1", "house 2", "house 3", "house 4"]
plots.product(X_four, np.array([50, 80, 10]), ("X", "θ", "predictions"), rows)

# %% [markdown]
r"""
Follow the shaded row. House 4 gets 50, plus 3 × 80 for its area, plus 2 × 10 for its garage. The **[matrix product](math_primer.ipynb#5.-Matrices)** $X\theta$ does this for every row:
it takes the dot product of **each row** of $X$ with $\theta$. So `X @ theta` gives all the predictions at once.

The shapes must fit: a row of $X$ must be as long as $\theta$. The result has one number for each row.
"""

# %%
problem("two_predictions_by_matrix")

# %% [markdown]
r"""
Replacing loops with operations on whole arrays is called **vectorization**.

**Predict first:** how many times faster than a loop is `@`, on our 2,051 houses?
"""


# %% tags=["varies"]
def predict_by_loops(theta, X):
    h = np.zeros(len(X))
    for i in range(len(X)):
        for j in range(len(theta)):
            h[i] += X[i, j] * theta[j]
    return h


guess = np.ones(7)
by_loops = min(timeit.repeat(lambda: predict_by_loops(guess, X_raw), number=1))
by_matrix = min(timeit.repeat(lambda: X_raw @ guess, number=1))
print(f"@ is {by_loops / by_matrix:,.0f} times as fast")

# %% [markdown]
r"""
Expect hundreds of times, or more. The arithmetic is the same, but Python handles one number at a time, while `@` passes the whole job to fast compiled code.

## 2. The gradient with many features

The cost $J$ is still half the mean of the squared errors. The slope for $\theta_j$ is still **the average of error times $x_j$**. We now write all the slopes as one matrix product.
**This is the hardest step of the week**, so we begin with numbers. Here are the four houses, with their true prices:

| Prediction | Price | Error | Error × $x_0$ | Error × $x_1$ | Error × $x_2$ |
|--:|--:|--:|--:|--:|--:|
| 130 | 120 | 10 | 10 × 1 | 10 × 1 | 10 × 0 |
| 150 | 160 | −10 | −10 × 1 | −10 × 1 | −10 × 2 |
| 220 | 240 | −20 | −20 × 1 | −20 × 2 | −20 × 1 |
| 310 | 270 | 40 | 40 × 1 | 40 × 3 | 40 × 2 |
| | | **Sum** | **20** | **80** | **40** |

Look at the last sum. It multiplies the errors by $(0, 2, 1, 2)$, pair by pair, and adds. That is a dot product with the last **column** of $X$. The other two sums use the other two columns.

But a matrix product works with rows. So we first turn each column of $X$ into a row. The result is the **transpose** $X^T$, which NumPy writes `X.T`.
"""

# %%
rows = ["x₀: ones", "x₁: area", "x₂: garage"]
plots.product(X_four.T, np.array([10, -10, -20, 40]), ("Xᵀ", "errors", "sums"), rows)

# %% [markdown]
r"""
These are the table's three sums. Divide them by $m = 4$, and you have the gradient, $(5, 20, 10)$. Its symbol is $\nabla J$, read "grad J". Here is one whole step of gradient descent, with $\alpha = 0.1$:

| Compute | Formula | For the four houses | One number for each |
|---|---|---|---|
| 1. predictions | $X\theta$ | (130, 150, 220, 310) | house |
| 2. errors | $X\theta - y$ | (10, −10, −20, 40) | house |
| 3. gradient | $\nabla J = \frac{1}{m} X^T (X\theta - y)$ | (5, 20, 10) | parameter |
| 4. new $\theta$ | $\theta - \alpha \nabla J$ | (49.5, 78, 9) | parameter |

The cost falls from 275 to 239. None of these formulas mentions the number of features, so the same code works for two or for a thousand.
"""

# %%
problem("gradient_by_transpose")

# %% [markdown]
r"""
### Exercise: train with any number of features

Start with every parameter at 0, and repeat the four lines of the last table. You need only one loop, over the steps. Record the cost before the first step and after each step, so that you can see whether training works.
The number of parameters is `X.shape[1]`.
"""


# %%
def train_linear(X, y, alpha, steps):
    """Fit linear regression by gradient descent, starting from theta = 0.

    X:       (m, n + 1) with its column of ones
    y:       (m,)
    returns: theta (n + 1,) after the last step,
             costs (steps + 1,) J at the start, then J after each step
    """
    raise NotImplementedError


check(train_linear)

# %% [markdown]
r"""
---

**End of sitting 1.** Last week, α = 0.3 worked well. Now the areas are in square feet, as the records give them. Will the same α still work?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Feature scaling

To be careful, we try two tiny learning rates on the real houses.
"""

# %%
for alpha, steps in [(0.000001, 3), (0.0000001, 1000)]:
    _, costs = my.train_linear(X_raw, y, alpha, steps)
    print(f"α = {alpha:.7f}: in {steps:,} steps, J goes from {costs[0]:,.0f} to {costs[-1]:,.0f}")

# %% [markdown]
r"""
Even α = 0.000001 diverges. The smaller α is safe but slow: as you will see, the lowest cost is 858, and 1,000 steps do not come close.

The cause is the size of the features. Take one house with an area of 1,500, with 2 bathrooms, and with an error of 10. Follow one step with α = 0.000001:

| | Area, $x = 1500$ | Bathrooms, $x = 2$ |
|---|--:|--:|
| The slope is error × $x$ | 15,000 | 20 |
| The coefficient falls by α × slope | 0.015 | 0.00002 |
| The prediction falls by that × $x$ | **22.5** | **0.00004** |

We needed the prediction to fall by 10. The area's coefficient overshoots, and turns the error into −12.5, which is worse. Yet the same step does almost nothing for the bathrooms. A feature's size counts twice, in the slope and in the prediction.
So **one α is too large for the large features, and too small for the small ones.**

You can see this in the contours of $J$. The left panel uses just two features: area in thousands of square feet, and age in decades. In these units the ages are spread only six times as widely as the areas, but that is enough to make a narrow valley. (We subtract all the means. That makes $\theta_0$ zero, so we need not draw it.)
"""

# %%
area = train["area"].to_numpy() / 1000
area_and_age = np.column_stack([area, (2010 - train["year_built"]) / 10])

plots.before_and_after_scaling(area_and_age, y, ("area", "age"))

# %% [markdown]
r"""
Each step goes in the steepest direction, which is at a right angle to the contour. On the left, that direction points across the valley, so the path zigzags. On the right, both features have been given the same spread.
The contours are nearly circles, and the steps point almost at the minimum.

### Standardization

Bringing features to similar sizes is called **feature scaling**. The usual method is **standardization**:

$$x_j := \frac{x_j - \mu_j}{\sigma_j}$$

Here $\mu_j$ ("mu") is the mean of feature $j$. Subtracting it, which is called **mean normalization**, centers the feature on zero. A year such as 1972 is then no longer a large number.
And $\sigma_j$ ("sigma") is the feature's **[standard deviation](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian)**: its typical distance from the mean. For five areas of 900, 1,300, 1,500, 1,700 and 2,100:

1. The mean is $\mu = 1500$.
2. Subtract it: −600, −200, 0, 200, 600.
3. Square these, and average the squares: 800,000 / 5 = 160,000.
4. Take the square root: $\sigma = 400$.
5. Divide the numbers in step 2 by $\sigma$: **−1.5, −0.5, 0, 0.5, 1.5**.

A value of 1.5 now means "1.5 standard deviations above the mean", whatever the original unit was.

The model learns in these new units. So a house that you price later must be converted with **the training set's $\mu$ and $\sigma$**. A new house of 1,900 square feet becomes (1900 − 1500) / 400 = 1.
"""

# %%
problem("standardize_four_ages")

# %% [markdown]
r"""
Scaling need not be exact. You can also divide by the **range**, the largest value minus the smallest, although one outlier can change that greatly. A feature that reaches ⅓ is fine, and so is one that reaches 3.

### Exercise: standardize the features

`X.mean(axis=0)` and `X.std(axis=0)` give one $\mu$ and one $\sigma$ for each column. Return them too, for later houses.

A column whose values are all equal has $\sigma = 0$. `sigma[sigma == 0] = 1` makes that column become zeros. This is why we add the column of ones *after* scaling.
"""


# %%
def scale_features(X):
    """Give every column a mean of 0 and a standard deviation of 1.

    X:       (m, n) with no column of ones
    returns: X_scaled (m, n), mu (n,), sigma (n,); sigma is 1 for a constant column
    """
    raise NotImplementedError


check(scale_features)

# %% [markdown]
r"""
### Lab: with and without standardization

Find the α that converges in the fewest steps. Then turn on **standardized**, and search again.

**Predict first:** will standardization change the lowest cost?
"""

# %%
labs.scaling(area_and_age, y, scale_features, labels=("area", "age")).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No: the dotted line stays where it is. Without standardization, the best α is 0.2, which needs 46 steps, and 0.25 diverges. With it, α = 1 needs 2 steps.

</details>

Scaling adds no information, so **you get the same predictions, usually in fewer steps.** The star moves only because $\theta$ has new units. A coefficient now gives the change in price for one standard deviation of its feature.

## 4. Choosing the learning rate

With six features we cannot draw contours, so we watch $J$ at each step. **With a small enough α, $J$ falls at every step until it reaches the minimum.** If it rises, α is too large, or the gradient has a bug.

A good α could be 0.001 or 1, so search by multiplying. Try 0.001, 0.003, 0.01, 0.03, 0.1 and so on, each about three times the last. Run each for a few steps, and keep the one that lowers $J$ most.

### Lab: eight learning rates

The lab trains on all six features, standardized. The cost is on a [log scale](math_primer.ipynb#3.-Exponentials-and-logarithms): each labeled tick is ten times the one below. The left panel shows all eight runs, and the right panel compares them after 20 steps.

**Predict first:** α = 0.03 needs 186 steps. How many will 0.1 need? And 1?
"""

# %%
scaled, mu, sigma = my.scale_features(raw)
X = features.add_ones(scaled)

labs.alpha_ladder(X, y, train_linear).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Three times the α needs about a third of the steps: 186, then 55, then 18 at α = 0.3. But α = 1 diverges here, because these six features tend to rise together. So we choose 0.3.

</details>

When should training stop? A common **convergence test** stops when a step lowers $J$ by less than 0.001. But a tiny α also makes tiny changes, far from the minimum. It is safer to look at the curve as well.

Now your code can price the two houses from the opening. Both have 1,800 square feet. They differ only in their year and their garage.
"""

# %%
theta, costs = my.train_linear(X, y, alpha=0.3, steps=400)

pair = np.array([[1800, 1000, 2008, 3, 2, 2], [1800, 1000, 1920, 3, 2, 0]])
new, old = features.add_ones((pair - mu) / sigma) @ theta  # the training set's μ and σ

print(f"J = {costs[-1]:.0f}")
print(f"built in 2008, double garage: {new:.0f} thousand dollars")
print(f"built in 1920, no garage:     {old:.0f} thousand dollars")

# %% [markdown]
r"""
---

**End of sitting 2.** The model now tells the two houses apart. But you had to choose an α, and take many steps. Could you compute the best $\theta$ directly?
"""

# %% [markdown]
r"""
## 5. The normal equation

At the minimum, every slope is zero. We have a formula for the slopes, so we can solve for the $\theta$ where that happens. Take three made-up houses with one feature, the garage. It holds 0, 1 and 2 cars, and the prices are 100, 160 and 190.
"""

# %%
plots.zero_slopes(features.add_ones(np.array([0, 1, 2])), np.array([100, 160, 190]))

# %% [markdown]
r"""
The cost has two slopes, one for each parameter. Each is zero along one line, and the minimum is where the lines cross. To find their equations, set the gradient to zero. Multiply by $m$, expand the parentheses, and move $X^T y$ to the right:

$$\frac{1}{m} X^T (X\theta - y) = 0 \qquad\Longrightarrow\qquad X^T X \, \theta = X^T y$$

This is the **normal equation**. $X^T X$ is a product of two matrices. Its entry in row $j$ and column $k$ is the dot product of columns $j$ and $k$ of $X$. So it has one row and one column for each parameter. Our columns are $(1, 1, 1)$ and $(0, 1, 2)$:

1. $X^T X = \begin{bmatrix} 3 & 3 \\ 3 & 5 \end{bmatrix}$. For example, the 5 is 0 × 0 + 1 × 1 + 2 × 2.
2. $X^T y = (450, 540)$. The 540 is 0 × 100 + 1 × 160 + 2 × 190.
3. Each row gives one equation: $3\theta_0 + 3\theta_1 = 450$ and $3\theta_0 + 5\theta_1 = 540$. These are the picture's two lines.
4. Subtract the first from the second: $2\theta_1 = 90$. So $\theta_1 = 45$, and then $\theta_0 = 105$.
"""

# %%
problem("normal_equation_by_hand")

# %% [markdown]
r"""
With ordinary numbers, you solve $a\theta = b$ by multiplying by $a^{-1}$. A square matrix $A$ usually has an **inverse** $A^{-1}$ too, which undoes multiplying by $A$. So $\theta = (X^T X)^{-1} X^T y$.

But if many different $\theta$ fit equally well, there is no inverse, and $X^T X$ is called **singular**. That happens in two ways:

- A feature is **redundant**: it is a copy, a multiple or a sum of other columns, such as the area in both square feet and square meters.
- There are fewer examples than parameters. Many lines pass through a single point.

The **pseudo-inverse** $A^+$ equals the inverse when there is one. Otherwise it picks one of the equally good $\theta$. So we use

$$\theta = (X^T X)^{+} X^T y$$

### Exercise: the normal equation

It is one line. The pseudo-inverse is `np.linalg.pinv`. Do not forget the last $X^T$.
"""


# %%
def normal_equation(X, y):
    """The theta with the lowest squared error, even if X has redundant columns.

    X:       (m, n + 1) with its column of ones
    y:       (m,)
    returns: (n + 1,)
    """
    raise NotImplementedError


check(normal_equation)

# %% [markdown]
r"""
**Predict first:** will it find a better $\theta$ than your 400 steps of gradient descent?
"""

# %%
solved = my.normal_equation(X, y)
both = pd.DataFrame({"descent": theta, "normal equation": solved}, index=["intercept", *columns])
print(both.round(2))

# %% [markdown]
r"""
It finds the same one. The model and the cost are the same, and only the optimizer differs.

Then why learn gradient descent? Inverting $X^T X$ takes about $n^3$ operations, so ten times the features means a thousand times the work. A step of descent takes only about $m \times n$.
As a rough rule, **use the normal equation up to about 10,000 features.** Also, most other models, including next week's, have no such formula.

## 6. Polynomial regression

Not every relation is a straight line. Here are the prices of some made-up square gardens. Against the width $x$, they lie on a curve. Against $x^2$, the same prices lie on a line.
"""

# %%
plots.curve_becomes_line()

# %% [markdown]
r"""
So linear regression can fit a curve, if you give it the right feature. Computing new features from those that you have is called **feature engineering**. When you do not know which power you need, give the model several:

$$h_\theta(x) = \theta_0 + \theta_1 x + \theta_2 x^2 + \theta_3 x^3$$

This is **polynomial regression**, and the highest power is its **degree**. To the algorithm, an example with $x = 2$ simply has the features 2, 4 and 8. With $\theta = (20, 60, 30, -5)$, its prediction is 20 + 120 + 120 − 40 = 220.

This is still linear regression, because each parameter only multiplies a column that we compute in advance. Any such column will do. $\sqrt{x}$ suits a price that rises more and more slowly.
A product of two features, called an **interaction**, lets the effect of one depend on the other. With width × depth as a feature, extra width adds more to the price of a deep garden than of a shallow one.
"""

# %%
problem("polynomial_prediction")

# %% [markdown]
r"""
### Exercise: polynomial features

Compute one vector for each power. `np.column_stack([a, b, c])` makes a list of vectors into the columns of a matrix.
"""


# %%
def polynomial_features(x, degree):
    """The powers of one feature, as columns.

    x:       (m,) of floats
    returns: (m, degree) with columns x, x**2, ..., x**degree, and no column of ones
    """
    raise NotImplementedError


check(polynomial_features)

# %% [markdown]
r"""
Powers differ enormously in size: an area of 1,000 has a cube of one billion. Gradient descent fails on such columns, and rounding errors can spoil even the normal equation. So always
**compute the features, standardize them, and then add the ones.**

### Draw it yourself

Fit `y` with a polynomial of degree 2 in `area`, which is in thousands of square feet. Draw the houses with `plt.plot(area, y, ".")`. Then draw your predictions for `grid = np.linspace(0.3, 5.6, 100)`, and label the axes.
The grid's areas are new houses, so they need the same powers, $\mu$ and $\sigma$. Use new names, because other cells need `X`, `mu` and `sigma`.
"""

# %%
# Your turn: fit the curve, and draw it over the houses.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
powers, mu_2, sigma_2 = my.scale_features(my.polynomial_features(area, 2))
theta_2 = my.normal_equation(features.add_ones(powers), y)
grid = np.linspace(0.3, 5.6, 100)
on_grid = (my.polynomial_features(grid, 2) - mu_2) / sigma_2
plt.plot(area, y, ".")
plt.plot(grid, features.add_ones(on_grid) @ theta_2)
plt.xlabel("area")
plt.ylabel("price")
plt.show()
```

The curve rises, and becomes less steep toward the right.

</details>

### Lab: choose the degree

Try each degree, with and without $\sqrt{x}$. Watch the right end of the curve.

**Predict first:** can a higher degree make the training cost worse? Can it make the predictions worse?
"""

# %%
LABELS = ("living area (1,000 sq ft)", "price ($1,000s)")
labs.curves(area, y, polynomial_features, scale_features, normal_equation, LABELS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The cost never rises. But degrees 3 to 5 bend down toward three huge houses that sold cheaply, and predict a *negative* price at the right edge. Degree 6 turns upward again.

</details>

A higher degree cannot raise the lowest training cost, because the new coefficient could always be zero. But where there are few examples, the curve bends to fit single houses.
Predicting beyond the data, called **extrapolation**, is especially unreliable. **A lower training cost does not prove that a model is better.**

---

**End of sitting 3.** Even a useless feature never raises the training cost. So how can you know that your six features really help?
"""

# %% [markdown]
r"""
## 7. Testing on new houses

We measure **generalization**: how well the model predicts examples that it was not trained on. That is what the test set is for. We use two scores.

The **mean absolute error** (MAE) is the average size of the errors. **$R^2$** ("R squared") compares the model with a **baseline** that always predicts the mean price, $\bar{y}$:

$$R^2 = 1 - \frac{\sum (h_\theta(x^{(i)}) - y^{(i)})^2}{\sum (\bar{y} - y^{(i)})^2}$$

A perfect model scores 1, and the baseline scores 0. For three prices whose mean is 200:

| Price | Prediction | Model's error, squared | Baseline's error, squared |
|--:|--:|--:|--:|
| 100 | 140 | 1,600 | 10,000 |
| 200 | 220 | 400 | 0 |
| 300 | 300 | 0 | 10,000 |

So $R^2$ = 1 − 2,000 / 20,000 = 0.9: the model removes 90% of the baseline's squared error. Its MAE is (40 + 20 + 0) / 3 = 20.
"""

# %%
problem("r_squared_by_hand")

# %% [markdown]
r"""
We compare three models: area alone, our six features, and every column in the records. Some columns hold words, such as the neighborhood. Numbering the neighborhoods 1, 2, 3 would force the second one's effect to lie halfway between the others.
Instead, each gets its own column, with 1 for its houses and 0 for the rest. With three neighborhoods, a house in the second becomes (0, 1, 0). This is **one-hot encoding**, and pandas calls it `get_dummies`.
"""

# %%
problem("one_hot_neighborhood")

# %% [markdown]
r"""
Now your functions train each model on the training set, and predict the test set.

**Predict first:** with area alone, the MAE is about 39 thousand dollars. How low will it go?
"""


# %%
def score_on_test(chosen):
    table = pd.get_dummies(houses[chosen], dtype=float)
    known, unseen = table.loc[train.index].to_numpy(), table.loc[test_set.index].to_numpy()
    known, mu, sigma = my.scale_features(known)
    theta, _ = my.train_linear(features.add_ones(known), y, alpha=0.1, steps=500)
    h = features.add_ones((unseen - mu) / sigma) @ theta
    return metrics.mean_absolute_error(h, y_test), metrics.r_squared(h, y_test)


y_test = test_set["price"].to_numpy() / 1000
everything = list(houses.columns.drop("price"))
choices = {"area alone": ["area"], "six features": columns, "all columns": everything}
for name, chosen in choices.items():
    mae, r_squared = score_on_test(chosen)
    print(f"{name:>12}: MAE = {mae:.0f} thousand dollars, R² = {r_squared:.2f}")

# %% [markdown]
r"""
On houses that it has never seen, your model's average error falls from 39,000 dollars to 20,000. The algorithm is the same in all three lines, so the gain comes from the features. (To *choose* among models, you need a third set: see week 6.)

## 8. Two questions to settle

### Does standardization always make the contours round?

Two features are **correlated** if they tend to rise together, or if one tends to fall as the other rises. Area and age are only weakly correlated. Area and area² are strongly correlated.

**Predict first:** we standardize both pairs. Will both have round contours?
"""

# %%
pairs = {("area", "age"): area_and_age, ("area", "area²"): my.polynomial_features(area, 2)}
plots.standardized_pairs(pairs, y)

# %% [markdown]
r"""
No. On the right, you can raise one coefficient and lower the other, and the predictions hardly change. So the cost has a long diagonal valley, and descent is slow again.
**Standardization removes differences in size, but not correlation.**

### Does a bedroom lower the price?

In section 5's table, the coefficient for bedrooms was negative.

**Predict first:** will it still be negative if bedrooms are the only feature?
"""

# %%
alone = my.normal_equation(X[:, [0, 4]], y)  # column 4 is bedrooms, and column 1 is area
with_area = my.normal_equation(X[:, [0, 4, 1]], y)
print(f"coefficient for bedrooms: {alone[1]:.0f} alone, {with_area[1]:.0f} together with area")

# %% [markdown]
r"""
No. Houses with more bedrooms are usually larger, and cost more. But among houses *of the same area*, those with more bedrooms sold for less.
A coefficient says how the prediction changes **while the model's other features stay fixed**. It does not tell you what building a bedroom would do.

## 9. The same in scikit-learn

`StandardScaler` standardizes. A **pipeline** joins it to the model, and applies the training set's $\mu$ and $\sigma$ to every later example. `score` gives $R^2$.
"""

# %%
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(StandardScaler(), LinearRegression()).fit(train[columns], y)
print(f"six features: R² = {model.score(test_set[columns], y_test):.2f}")

# %% [markdown]
r"""
The score matches yours. `LinearRegression` computes the normal equation's solution directly, which is why it needs no learning rate.

## Quiz
"""

# %%
quiz("week02")

# %% [markdown]
r"""
## Summary

The predictions are $X\theta$, and the gradient is $\nabla J = \frac{1}{m} X^T (X\theta - y)$. Features can be measured or computed, so the same method fits curves. Two optimizers find the same model:

| | Gradient descent | Normal equation |
|---|---|---|
| Method | repeat $\theta := \theta - \alpha \nabla J$ | $\theta = (X^T X)^+ X^T y$ |
| Learning rate | try several, and watch $J$ | none |
| Standardization | needed when sizes differ | only for extreme sizes |
| Use it for | very many features, and other models | up to about 10,000 features |

Learn $\mu$, $\sigma$ and $\theta$ from the training set. Measure generalization on the test set.

## On your own

A jeweler wants a function that puts a price on a diamond. She has the prices of 2,000, from the ggplot2 project, and three numbers for each: its weight in carats, its color from 1 (yellowish) to 7 (colorless), and its clarity from 1 (visibly flawed) to 8 (flawless).
"""

# %%
from coursekit.exercises.tasks import week02 as task

stones, stone_prices = task.load()  # the columns are carats, color and clarity

alt = "Price curves upward with weight, and the prices of large stones vary widely."
charts.scatter(stones[:, 0], stone_prices, ("weight (carats)", "price (dollars)"), alt)

# %% [markdown]
r"""
Write her a function `appraise(rows)`, which takes a matrix with those three columns and returns a price for each row. She will try it on new stones, sometimes a thousand at once and sometimes five. She needs an **MAE of at most 600 dollars**.

Linear regression on these three columns is not enough. She gives you one piece of advice: "A flaw or a yellow color matters little in a small stone. In a large one, it lowers the price a lot." Allow 30 minutes.
"""

# %%
appraise = None  # replace this line with your function

check("diamond_appraiser", appraise)

# %% [markdown]
r"""
## Going deeper

Nothing later needs this section, except week 3's Going deeper.

### How large may α be?

Take the simplest cost, $J = \frac{1}{2} c \, \theta^2$, whose minimum is at 0. Raise $\theta$ by a small amount $d$, and $J$ changes by $c\,\theta\,d + \frac{1}{2} c\,d^2$. So the slope is $c\,\theta$.
The number $c$ says how quickly the slope itself changes. It is called the **curvature**, or second derivative. A large $c$ makes a narrow U. One step of descent gives

$$\theta := \theta - \alpha \, c \, \theta = (1 - \alpha c) \, \theta$$

Try $c = 4$, starting from $\theta = 8$:

| α | $1 - \alpha c$ | Values of θ | The run |
|---|---|---|---|
| 0.125 | 0.5 | 8, 4, 2 | converges |
| 0.25 | 0 | 8, 0, 0 | arrives in one step |
| 0.5 | −1 | 8, −8, 8 | never gets closer |
| 0.75 | −2 | 8, −16, 32 | diverges |

So the best α is $1/c$, and α must stay below $2/c$.
"""

# %%
problem("learning_rate_from_curvature")

# %% [markdown]
r"""
With two parameters, the curvature depends on the direction in which you move. Here is the cost for price against area, in last week's units.
"""

# %%
plots.curvatures(features.add_ones(area))

# %% [markdown]
r"""
To find these two directions, expand the gradient: $\nabla J = H\theta - X^T y / m$, where $H = X^T X / m$. The matrix $H$ multiplies $\theta$, just as $c$ did. It is called the **Hessian**.
Its entry in row $j$ and column $k$ says how much the slope for $\theta_j$ grows when $\theta_k$ rises by 1. It contains neither $\theta$ nor $y$.

Multiplying by a matrix changes the direction of most vectors. Those that it only stretches are its **[eigenvectors](math_primer.ipynb#6.-Eigenvectors)**, and the factor by which it stretches one is
an **eigenvalue**. The eigenvectors of $H$ point along the two lines in the picture, and its eigenvalues are their curvatures. Descent must converge in every direction, so

$$\alpha < \frac{2}{\text{largest eigenvalue of } H}$$

Here that is $2 / 3.46 = 0.58$, about where last week's lab began to diverge. Our six standardized features and the intercept give seven eigenvalues, and `np.linalg.eigvalsh` finds them.

**Predict first:** is the fastest α the one just below the limit?
"""

# %%
H = X.T @ X / len(y)
limit = 2 / np.linalg.eigvalsh(H).max()
lowest = linear.cost(solved, X, y)

excess = {}
for share in [0.1, 0.5, 0.9, 0.999, 1.01]:
    excess[f"{share:.1%} of the limit"] = my.train_linear(X, y, share * limit, 60)[1] - lowest

alt = f"The limit is α = {limit:.2f}. The cost falls fastest at 90% of it, and rises at 101%."
charts.curves(np.arange(61), excess, ("step", "J minus the lowest J (log scale)"), alt, log="y")

# %% [markdown]
r"""
No. At 99.9% of the limit, each step jumps across the valley and lands almost as high as it started. The limit of 0.69 also explains why α = 0.3 worked in section 4, and α = 1 did not.

So the largest eigenvalue limits α, and the smallest decides how slow the slowest direction is. Their ratio is the **condition number**, and descent is fast when it is near 1.
For area and age, standardization lowers it from 38 to 1.6. For the correlated features $x$, $x^2$ and $x^3$, it is 1,262 even after standardization.

### Could we do without α?

The best α was $1/c$. So measure the curvature at each step, and divide by it. This is **Newton's method**:

$$\theta := \theta - \frac{\text{slope}}{\text{curvature}}$$

Suppose that the slope is 6, and that it changes by 2 for each unit of $\theta$. If it keeps changing at that rate, it is zero 3 units to the left. So the method moves there.
"""

# %%
problem("newton_step_on_a_parabola")

# %% [markdown]
r"""
### Lab: follow the tangent

On the left is a made-up cost, $J = \sqrt{1 + \theta^2}$, a V with a rounded tip. On the right is its slope. Each of Newton's steps follows a tangent of this second curve to zero. The first starts at the black dot.

**Predict first:** will the method reach the minimum from every start?
"""

# %%
labs.newton().show()

# %% [markdown]
r"""
No. From below 1 it converges very quickly. From 1 it jumps between 1 and −1. From farther away it diverges, because the curvature there is much smaller than near the minimum. Libraries therefore shorten any step that would raise the cost.

With many parameters, dividing by the curvature becomes multiplying by the inverse of the Hessian:

$$\theta := \theta - H^{-1} \nabla J$$

**Predict first:** we start from random guesses for our houses. How near to the lowest cost, 858, will one step bring us?
"""

# %%
landings = []
for seed in range(3):
    start = np.random.default_rng(seed).normal(0, 1000, size=7)
    landings.append(start - np.linalg.inv(H) @ linear.gradient(start, X, y))
    before, after = linear.cost(start, X, y), linear.cost(landings[-1], X, y)
    print(f"J = {before:9,.0f}, and after one step {after:.0f}")

# %% [markdown]
r"""
One step is enough, from any start, because squared error has the same Hessian everywhere. Put in the formulas, and the starting point cancels:

$$\theta - (X^T X)^{-1} X^T (X\theta - y) = \theta - \theta + (X^T X)^{-1} X^T y$$

What remains is the solution of the normal equation.

### Timing the normal equation

The work of the inverse grows like $n^3$, and that of a step of descent grows like $n$. Here are both on random numbers, with $m$ fixed at 1,000.
"""


# %% tags=["varies"]
def seconds(function, *arguments):
    return min(timeit.repeat(lambda: function(*arguments), number=1, repeat=2))


rng = np.random.default_rng(0)
for n in [100, 200, 400, 800]:
    wide, target = rng.normal(size=(1000, n)), rng.normal(size=1000)
    solving = seconds(linear.least_squares, wide, target)
    ratio = solving / seconds(linear.gradient, np.zeros(n), wide, target)
    print(f"n = {n}: {1000 * solving:4.0f} ms, as long as {ratio:5,.0f} steps of descent")

# %% [markdown]
r"""
Your times will differ. At these small sizes, doubling $n$ usually multiplies the time by less than the full factor of eight. Memory is a limit too: with 100,000 features, $X^T X$ alone would fill 80 gigabytes.

### Can the convergence test stop too early?

Section 4's test stops when a step lowers $J$ by less than 0.001. Here it is twice. The only difference is the unit of price.
"""

# %%
stopped_at = {}
for unit, factor in {"thousands": 1, "millions": 0.001}.items():
    _, history = my.train_linear(X, y * factor, alpha=0.1, steps=300)
    stop = np.argmax(history[:-1] - history[1:] < 0.001) + 1  # the first such step
    stopped_at[unit] = history[stop] / factor**2
    print(f"prices in {unit:>9}: stops at step {stop:3}, where our J is {stopped_at[unit]:,.0f}")

# %% [markdown] next="week03_logistic_regression"
r"""
Yes. In millions, every cost is a million times smaller, so the test stops far from the minimum. No fixed threshold suits every problem.

**Previous:** [Week 1: Linear regression](week01_linear_regression.ipynb) · **Next:** [Week 3: Logistic regression](week03_logistic_regression.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
