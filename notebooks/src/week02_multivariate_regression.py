# %% [markdown]
r"""
# Week 2: Many features

Last week's model gives the same price to any two houses of the same size, even if one is new with a double garage and the
other has not seen paint since 1920. The town's records know all that. How much better can we do if the model knows it too?

Adding features takes little new math. But gradient descent, which worked so nicely last week, is about to blow up. By the end you will be able to:

- write a model with any number of features in one line of NumPy;
- **scale** features, and explain why descent needs it;
- choose a learning rate methodically, and tell when to stop;
- solve for $\theta$ in one stroke with the **normal equation**, and know when not to;
- fit curves with a method that knows only straight lines.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: descent with many features | `scale_features` | 50 minutes |
| 2 | 4–5: solving directly, and curves | `normal_equation`, `polynomial_features` | 40 minutes |
| 3 | 6–7: the limit on α, and the test; on your own | | 50 minutes |
"""

# %%
import timeit

import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, quiz, solution
from coursekit.labs import week02 as labs
from coursekit.models import features, linear, metrics, optimize
from coursekit.plots import charts
from coursekit.plots import week02 as plots

# %% [markdown]
r"""
## 1. One row per house, one column per feature

This time we use all of Dean De Cock's 2,930 sales from Ames, but we lock 30% of them away before we begin. A model is
useful only if it can price houses that it has never seen. Those are the **test set**, and we will not touch them until section 7.
"""

# %%
houses = datasets.load("houses")
train = houses.sample(frac=0.7, random_state=0)
test_set = houses.drop(train.index)

columns = ["area", "basement_area", "year_built", "bedrooms", "bathrooms", "garage_cars"]
raw = train[columns].to_numpy(dtype=float)
y = train["price"].to_numpy() / 1000

print(f"{len(train):,} houses to train on, {len(test_set)} locked away")
train[[*columns, "price"]].head(3)

# %% [markdown]
r"""
We now have $n = 6$ features, and we tell them apart with a subscript: $x_j^{(i)}$ is feature $j$ of house $i$. Areas are in square feet,
as the records give them, and $y$ is in thousands of dollars as before. Each feature gets a parameter of its own, also called its **weight**:

$$h_\theta(x) = \theta_0 x_0 + \theta_1 x_1 + \dots + \theta_n x_n \qquad \text{with } x_0 = 1$$

Multiplying two lists pair by pair and adding up is a **[dot product](math_primer.ipynb#4.-Vectors)**. Math writes it $\theta^T x$, which you can read as "theta dot x", and NumPy writes `theta @ x`.

Stack the houses as the rows of a matrix $X$. The **[matrix product](math_primer.ipynb#5.-Matrices)** $X\theta$ takes the dot product of *each row* with $\theta$, which gives all the
predictions at once. Here it is for three made-up houses, with areas of 1, 2 and 3, and the line $50 + 100x$:
"""

# %%
X_three = np.array([[1, 1], [1, 2], [1, 3]])
plots.product(X_three, np.array([50, 100]), ("X", "θ", "predictions"))

# %% [markdown]
r"""
Say that they sold for 140, 270 and 310, so that the errors are 10, −20 and 40. The slope for $\theta_j$ is still the average of error times $x_j$, which calls for a dot
product with *column* $j$ of $X$. The **transpose** $X^T$ turns the columns into rows, so one more product does it:
"""

# %%
plots.product(X_three.T, np.array([10, -20, 40]), ("Xᵀ", "errors", "sums"))

# %% [markdown]
r"""
Divide by $m = 3$, and the two slopes are 10 and 30. With any number of features, then, the gradient $\nabla J$ ("grad J") is

$$\nabla J = \frac{1}{m} X^T (X\theta - y)$$

Follow the shapes. $X$ is $(m, n+1)$, so the errors $X\theta - y$ are $m$ numbers. $X^T$ is $(n+1, m)$, and turns them into $n+1$: one slope per parameter.

Writing a calculation with whole arrays in place of loops is called **vectorizing** it. Here are both versions, against the clock. (`features.add_ones` puts the column of ones in front.)
"""


# %%
def gradient_by_loops(theta, X, y):
    slopes = np.zeros(len(theta))
    for i in range(len(y)):
        error = -y[i]
        for j in range(len(theta)):
            error += theta[j] * X[i, j]
        for j in range(len(theta)):
            slopes[j] += error * X[i, j] / len(y)
    return slopes


def gradient_by_matrix(theta, X, y):
    return X.T @ (X @ theta - y) / len(y)


# %% tags=["varies"]
def seconds(function, *arguments):
    return min(timeit.repeat(lambda: function(*arguments), number=1, repeat=3))


X_raw = features.add_ones(raw)
problem = (np.ones(7), X_raw, y)
speedup = seconds(gradient_by_loops, *problem) / seconds(gradient_by_matrix, *problem)

print("same answer:", np.allclose(gradient_by_loops(*problem), gradient_by_matrix(*problem)))
print(f"the matrix version is {speedup:,.0f} times as fast")

# %% [markdown]
r"""
Expect a factor of hundreds or thousands. The arithmetic is the same, but the loops make Python interpret every multiplication, while `@` hands the whole job to compiled code.

## 2. Feature scaling

We have a gradient, so let us descend. Last week $\alpha = 0.3$ was safe. To be careful, we use a learning rate three hundred times smaller.
"""

# %%
blown_up = optimize.gradient_descent(linear.gradient, np.zeros(7), X_raw, y, alpha=0.001, steps=3)

for step, visited in enumerate(blown_up):
    print(f"step {step}: J = {linear.cost(visited, X_raw, y):.1e}")

# %% [markdown]
r"""
(`2.0e+04` means $2.0 \times 10^4$.) The cost grows more than ten-million-fold *per step*. What happened?

Look at the sizes of the features. An area is about 1,500, and a number of bathrooms is about 2. Add 0.1 to the weight on bathrooms, and
the predictions barely stir. Add 0.1 to the weight on area, and a typical house gains 150,000 dollars. So the cost is a cliff in one direction and
a plain in another, and **one $\alpha$ has to serve for both**. Any $\alpha$ small enough for the cliff gets nowhere on the plain.

The cure is to put all the features on a similar scale. From each one, subtract its mean $\mu_j$ ("mu"), so that it is centered on zero. That step
is called **mean normalization**. Then divide by a measure of its spread, $s_j$:

$$x_j := \frac{x_j - \mu_j}{s_j}$$

One choice for the spread is the **range**, the largest value minus the smallest. Another is the **[standard deviation](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian)**
$\sigma_j$ ("sigma"), the typical distance from the mean. Square the distances, average them, and take the root:

$$\sigma_j = \sqrt{\frac{1}{m} \sum_{i=1}^{m} \left(x_j^{(i)} - \mu_j\right)^2}$$

Two houses of 1,000 and 2,000 square feet have $\mu = 1500$ and $\sigma = 500$, so they become −1 and 1. Here are the real areas:
"""

# %%
area = train["area"].to_numpy()
versions = {
    "as recorded": area,
    "by range": (area - area.mean()) / (area.max() - area.min()),
    "by σ": (area - area.mean()) / area.std(),
}
for name, values in versions.items():
    low, high = np.percentile(values, [2.5, 97.5])
    print(f"{name:>11}: 95% lie from {low:7.2f} to {high:7.2f}; the largest is {values.max():.2f}")

# %% [markdown]
r"""
Scaling does not have to be exact. A rough rule is that a feature is fine if the bulk of its values reach out to somewhere between $\pm\frac{1}{3}$ and $\pm 3$. The range falls short
here, because it is set by the single largest house, and squeezes the ordinary ones into a narrow band. We will use $\sigma$.

### Exercise: scale the features

Scale each column of a matrix. In NumPy, `X.mean(axis=0)` and `X.std(axis=0)` give one value per column. Two details matter:

- Return $\mu$ and $\sigma$ as well. The model will learn in scaled units, so any house that you price later has to be converted with
  **these same numbers**, and not with a mean and spread of its own.
- A column that is the same for every house has $\sigma = 0$. Use 1 in its place, and the column becomes all zeros. This is also why we add
  the column of ones *after* scaling.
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
### Lab: what scaling does to the landscape

To have a map to look at, we go back to two features: area in thousands of square feet, and age in decades. Their spreads differ by a factor of only six, which is
mild. The lab centers them, and the prices too, so that $\theta_0$ is 0 and drops out of the picture.

With **scaled** off, find the α that arrives soonest. Then switch it on, and search again.

**Predict first:** scaling adds no information about the houses. Will it change the lowest cost? The number of steps? The largest α that works?
"""

# %%
area_and_age = np.column_stack([train["area"] / 1000, (2010 - train["year_built"]) / 10])

labs.scaling(area_and_age, y, scale_features, labels=("area", "age")).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The lowest cost, the dotted line, never moves. Unscaled, the best you can do is α = 0.2, which zigzags for 46 steps, and 0.25 already diverges. Scaled, α = 1 arrives in 2 steps.

</details>

Downhill is always at right angles to the ring that you are standing on. On a long ring, that points *across* the valley. Scaling makes the rings nearly circles, so that downhill
points almost straight at the bottom. **You get the same model in fewer steps.** The star moves only because $\theta$ is in new units, price per standard deviation.

## 3. Choosing α, and knowing when to stop

With six features there is no map, so we steer by the plot of $J$ against the step number. One fact makes that plot easy to read: **with a small
enough $\alpha$, $J$ falls at every single step.** If it ever rises, then $\alpha$ is too large, or your gradient is wrong.

To find a good $\alpha$, climb a ladder on which each rung is about three times the last: 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, and so on. We multiply
because we do not even know the order of magnitude. Go up until $J$ misbehaves, then come down one rung.

### Lab: the α ladder

Climb one rung at a time. The cost is on a [log scale](math_primer.ipynb#3.-Exponentials-and-logarithms), where each labeled tick is ten times the one below.

**Predict first:** if α = 0.03 needs about 180 steps, how many will α = 0.1 need? And α = 1?
"""

# %%
scaled, mu, sigma = features.scale_features(raw)
X = features.add_ones(scaled)

labs.alpha_ladder(X, y).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Each rung cuts the work to about a third: 186 steps, then 55, then 18 at α = 0.3. The pattern suggests 5 or 6 steps for α = 1, which
diverges instead.

</details>

So 0.3 is our rung. But all four from 0.01 to 0.3 end at nearly the same cost, which is why such a coarse ladder is enough.

Could the program decide for itself when to stop? A common **convergence test** is to stop when a step lowers $J$ by less than $10^{-3}$.
Here it is on our houses, twice. The only difference is the unit of price.
"""


# %%
def run_until_flat(prices, alpha):
    theta, steps = np.zeros(7), 0
    while True:
        following = theta - alpha * linear.gradient(theta, X, prices)
        if linear.cost(theta, X, prices) - linear.cost(following, X, prices) < 1e-3:
            return theta, steps
        theta, steps = following, steps + 1


for unit, factor in {"thousands": 1, "millions": 0.001}.items():
    stopped_at, steps = run_until_flat(y * factor, alpha=0.1)
    J = linear.cost(stopped_at / factor, X, y)
    print(f"prices in {unit:>9}: stops after {steps:3} steps, at J = {J:,.0f} in our usual units")

# %% [markdown]
r"""
In thousands, the test works. In millions, every cost is a million times smaller, so it declares victory almost at once, with the job
barely begun. No single threshold suits every problem. It is safer to look at the plot, and see whether the curve has leveled off.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** You can now run descent on any number of features: scale them, climb the ladder, and watch $J$. Next comes a way to skip the descent altogether.

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 4. The normal equation

Descent feels its way toward the place where the ground is level. But we have a formula for the slope, so why not set it to zero and solve? Multiply by $m$, open
the bracket, and take $X^T y$ to the other side:

$$\frac{1}{m} X^T (X\theta - y) = 0 \qquad\Longrightarrow\qquad X^T X \, \theta = X^T y$$

This is the **normal equation**. Each entry of $X^T X$ is the dot product of two columns of $X$, so it is a small square matrix, $(n+1) \times (n+1)$. For the three made-up houses of section 1,

$$X^T X = \begin{bmatrix} 3 & 6 \\ 6 & 14 \end{bmatrix} \qquad X^T y = \begin{bmatrix} 720 \\ 1610 \end{bmatrix} \qquad\text{so}\qquad \begin{aligned} 3\theta_0 + 6\theta_1 &= 720 \\ 6\theta_0 + 14\theta_1 &= 1610 \end{aligned}$$

The 14 is the area column times itself, $1 \times 1 + 2 \times 2 + 3 \times 3$, and the 1610 is that column times the prices, $1 \times 140 + 2 \times 270 + 3 \times 310$.
What is left is a pair of simultaneous equations, as at school. Take twice the first from the second, and you get $\theta_1 = 85$, and then $\theta_0 = 70$.

To solve $a\,\theta = b$ with ordinary numbers, you multiply by $a^{-1}$. A square matrix $A$ usually has an **inverse** $A^{-1}$ too, the matrix that undoes
multiplying by $A$. That gives $\theta = (X^T X)^{-1} X^T y$.

*Usually*, because zero has no inverse, and some matrices share that trouble. They are called **singular**. $X^T X$ is singular when the data cannot pin $\theta$ down:

- **A feature is redundant**: it is a copy of another, or the same thing in other units, or the sum of two others. This is last week's gutter.
- **There are fewer examples than parameters**, like asking for *the* line through a single point.

The **pseudo-inverse**, written $A^+$, copes with both. It equals the inverse when there is one. Otherwise it picks the point on the gutter's floor that is nearest to zero. So the formula to remember is

$$\theta = (X^T X)^{+} X^T y$$

### Exercise: the normal equation

It is one line. The pseudo-inverse is `np.linalg.pinv`, and the transpose is `X.T`. Check the shapes: the last $X^T$ is what turns the $m$ prices into $n+1$ numbers.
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
The course keeps that one-liner as `linear.least_squares`. Does it agree with descent? And what does it do if we hand it the area twice?
"""

# %%
descended = optimize.gradient_descent(linear.gradient, np.zeros(7), X, y, 0.3, 400)[-1]
solved = linear.least_squares(X, y)
with_copy = linear.least_squares(np.column_stack([X, X[:, 1]]), y)

weights = {"descent": descended, "normal equation": solved, "with area twice": with_copy}
names = ["intercept", *columns, "area again"]
table = pd.DataFrame({name: pd.Series(theta) for name, theta in weights.items()})
table.set_axis(names).round(2)

# %% [markdown]
r"""
The first two columns match. In the third, the pseudo-inverse has shared the weight on area evenly between the two copies, and left the rest alone. (`NaN` marks an empty cell.)

Because the features are scaled, we can compare their weights: each is the change in price, in thousands of dollars, for one standard deviation more of that
feature. Area matters most. But why is the weight on bedrooms *negative*? A weight tells you what happens when its feature grows **while all the
others stay fixed**, and more bedrooms within the same floor area means a house chopped into smaller rooms.

### So why did we learn gradient descent?

The normal equation needs no $\alpha$, no steps and, as a rule, no scaling. Its weakness is the number of features. Inverting an $n \times n$ matrix takes about $n^3$
operations, so doubling $n$ makes it eight times slower. A step of descent takes about $m \times n$, so doubling $n$ makes it twice as slow.

The rule of thumb is to **solve directly up to about 10,000 features, and descend beyond that.** Besides, the normal equation belongs to linear regression alone. From next week on there will be
no formula for the bottom, and walking downhill will still work.

## 5. Curves from a straight-line method

Nothing says that the columns of $X$ must be things that somebody measured. You can *compute* them. If $x$ is the area, then let $x_1 = x$, $x_2 = x^2$ and $x_3 = x^3$:

$$h_\theta(x) = \theta_0 + \theta_1 x + \theta_2 x^2 + \theta_3 x^3$$

This is **polynomial regression**, and the highest power is its **degree**. It draws a curve, but the algorithm never finds out. To it, a house of area 2 simply has the features 2, 4 and 8. "Linear" regression
has to be linear only in $\theta$, so any function of the inputs can be a feature. $\sqrt{x}$, for instance, suits something that keeps rising, but ever more slowly.

### Exercise: polynomial features

Build one vector for each power. `np.column_stack([a, b, c])` stands a list of vectors side by side, as the columns of a matrix.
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
Powers make the scaling problem far worse. If areas are in the thousands, their cubes are in the billions, which is too much even for the normal equation. So the order is always:
**build the features, scale them, add the ones.**

### Lab: bend the line

This lab chains all three of your functions together. Step through the degrees, with and without $\sqrt{x}$, and keep an eye on the right-hand end of the curve.

**Predict first:** can a higher degree ever make $J$ on the training data *worse*? Does a lower $J$ mean a curve that you would trust more?
"""

# %%
LABELS = ("living area (1,000 sq ft)", "price ($1,000s)")
labs.curves(area / 1000, y, polynomial_features, scale_features, normal_equation, LABELS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No, and no. From degree 3 to 5 the curve dives to meet three huge houses that sold cheaply, and says that you would have to be *paid* to take one of 6,300 square feet. Degree 6 turns around and shoots up. The
line plus $\sqrt{x}$ bends gently and stays sensible.

</details>

A higher degree can never raise the training cost, since the larger model could always give its new feature a weight of zero. But where the data is thin, it uses its freedom to chase single houses.
**A lower training cost is not the same as a better model.** And little was gained: all this bending took $J$ from 1,615 to about 1,500, while five more *real* features took it to 858.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** The normal equation finds the best $\theta$ in one stroke, and features that you compute yourself let it fit curves. Next we work out why descent blows up when it does, and try our models on houses that they have never seen.
"""

# %% [markdown]
r"""
## 6. Three questions to settle

### How large may α be?

Take the simplest bowl there is, $J = \frac{1}{2} c \, \theta^2$, whose bottom is at 0. Nudge $\theta$ by $d$, as we did last week, and $J$ changes by $c\,\theta\,d + \frac{1}{2} c\,d^2$, so the slope is $c\,\theta$.
The number $c$ says how quickly the slope itself changes. It is called the **curvature**, or second derivative: a large $c$ is a narrow bowl. One step gives

$$\theta := \theta - \alpha \, c \, \theta = (1 - \alpha c) \, \theta .$$

Try $c = 4$, starting from $\theta = 8$:

| α | $1 - \alpha c$ | θ goes | |
|---|---|---|---|
| 0.125 | 0.5 | 8, 4, 2 | closing in |
| 0.25 | 0 | 8, 0, 0 | there at once |
| 0.5 | −1 | 8, −8, 8 | bouncing |
| 0.75 | −2 | 8, −16, 32 | diverging |

So $1/c$ is the perfect α, and $2/c$ is the limit. With two parameters, the curvature depends on which way you face. Here is the bowl for price against area, in last week's units:
"""

# %%
plots.curvatures(features.add_ones(area / 1000))

# %% [markdown]
r"""
The gentlest direction and the sharpest are at right angles. To find them, open the bracket in the gradient: $\nabla J = (X^T X / m)\,\theta - X^T y / m$. The matrix $X^T X / m$ multiplies $\theta$, just as $c$ did.
Multiplying by a matrix turns most arrows, but a few it only stretches. Those are its **[eigenvectors](math_primer.ipynb#6.-Eigenvectors)**, and the factor by which it stretches one is
an **eigenvalue**. Here the eigenvectors are the two lines in the picture, and the eigenvalues are their curvatures. One α has to survive the sharpest, so

$$\alpha < \frac{2}{\text{largest eigenvalue of } X^T X / m}$$

Here that is $2 / 3.46 = 0.58$, about where last week's lab broke. For our six scaled features there are seven eigenvalues, and `np.linalg.eigvalsh` finds them.

**Predict first:** is the fastest α the one just under the limit?
"""

# %%
H = X.T @ X / len(y)
limit = 2 / np.linalg.eigvalsh(H).max()
lowest = linear.cost(solved, X, y)
print(f"the limit is α = {limit:.3f}")

excess = {}
for share in [0.1, 0.5, 0.9, 0.999, 1.01]:
    path = optimize.gradient_descent(linear.gradient, np.zeros(7), X, y, share * limit, 60)
    excess[f"{share:.1%} of the limit"] = [linear.cost(t, X, y) - lowest for t in path]

# %%
alt = "The cost falls fastest at 90% of the limit, stalls at 99.9%, and turns upward at 101%."
charts.curves(np.arange(61), excess, ("step", "J minus the lowest J (log scale)"), alt, log="y")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. At 99.9% of the limit descent stalls, because it bounces between the walls of the valley. At 101% the cost falls for a few steps, and then climbs for good.

</details>

The best α lies some way below the limit, and a limit of 0.694 is why the ladder broke between 0.3 and 1. This also explains scaling: it brings the curvatures close together, so that one α suits them all.

### Could we get rid of α altogether?

At the bottom of the cost, the slope is zero. A place where a function is zero is called a **root**, and **Newton's method** is an old way to find one. Draw the tangent to the function where you stand,
follow it to zero, and start again from there.

### Lab: follow the tangent

On the left is a made-up cost, $J = \sqrt{1 + \theta^2}$, a V with a rounded tip. On the right is its slope, whose root we want. From the black dot, the method follows three tangents.

**Predict first:** will it reach the root from every start?
"""

# %%
labs.newton().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. From below 1 it closes in, and very quickly. From 1 it bounces between 1 and −1. From farther out, every step makes things worse.

</details>

How long is a step? If the slope is 6, and changes by 2 for each unit of $\theta$, the tangent reaches zero 3 units to the left. That 2 is the curvature, so

$$\theta := \theta - \frac{\text{slope}}{\text{curvature}}$$

This is descent with the perfect α, $1/c$, measured afresh at each step. With many parameters, each eigenvector's direction gets its own α.
On squared error the curvatures do not depend on where you stand, so one step lands on the normal equation's answer, for the same $n^3$ work. On other costs,
**Newton's method is fast near the bottom, and can diverge from far away.** Libraries shorten any step that would raise the cost.

### Is the normal equation a different model from gradient descent?

In section 4 their weights matched to two decimal places, but that could still hide a few dollars on a house.

**Predict first:** over all the training houses, what is the largest gap between the two methods' prices?
"""

# %%
largest_gap = 1000 * np.abs(X @ descended - X @ solved).max()
print(f"largest disagreement: {largest_gap:.2f} dollars")

# %% [markdown]
r"""
They agree to the cent. **Linear regression** is the model and its cost. Gradient descent and the normal equation are two routes to the bottom of that same cost.

## 7. The test, and the same in scikit-learn

It is time to unlock the test set. We will report $R^2$, which compares our squared errors with those of a lazy model that guesses the average price $\bar{y}$ for every house:

$$R^2 = 1 - \frac{\sum (h_\theta(x^{(i)}) - y^{(i)})^2}{\sum (\bar{y} - y^{(i)})^2}$$

A perfect model scores 1, and the lazy one 0. A model whose squared errors are a fifth of the lazy one's scores 0.8, and is said to *account for* four fifths of the variation in price.

We compare three models: area alone, our six features, and every column in the table. Some of those columns hold words, such as the neighborhood. Numbering the neighborhoods 1, 2, 3 would claim that one is three times another, so instead each gets
a column of its own, with 1 for the houses in it and 0 for the rest. That is **one-hot encoding**, and pandas calls it `get_dummies`. Those columns always add up to the column of ones, so $X^T X$ is singular. `linear.normal_equation` copes: it is your one-liner, with more care over rounding.
"""


# %%
def score_on_test(chosen):
    known = pd.get_dummies(train[chosen], dtype=float)
    unseen = pd.get_dummies(test_set[chosen], dtype=float)
    unseen = unseen.reindex(columns=known.columns, fill_value=0)
    known, mu, sigma = features.scale_features(known.to_numpy(dtype=float))
    theta = linear.normal_equation(features.add_ones(known), y)
    unseen = (unseen.to_numpy() - mu) / sigma  # the training set's μ and σ
    predictions = features.add_ones(unseen) @ theta
    return metrics.r_squared(predictions, y_test), metrics.mean_absolute_error(predictions, y_test)


y_test = test_set["price"].to_numpy() / 1000
everything = list(houses.columns.drop("price"))
choices = {"area alone": ["area"], "six features": columns, "all columns": everything}
for name, chosen in choices.items():
    r_squared, miss = score_on_test(chosen)
    print(f"{name:>12}: R² = {r_squared:.2f}, average miss {miss:.0f} thousand dollars")

# %% [markdown]
r"""
There is the answer to our opening question. Size alone accounts for about half of the variation in price, and the whole table for more than four fifths, with the average miss nearly halved. All the gain came from the features.

In scikit-learn, a *pipeline* chains the steps. It remembers the training set's $\mu$ and $\sigma$, and applies them to whatever you ask it about later. Its `score` is $R^2$.
"""

# %%
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(StandardScaler(), LinearRegression()).fit(train[columns], y)
print(f"six features: R² = {model.score(test_set[columns], y_test):.2f}")

# %% [markdown]
r"""
`LinearRegression` solves for $\theta$ directly, which is why it did not ask for a learning rate last week.

## Quiz
"""

# %%
quiz("week02")

# %% [markdown]
r"""
## Summary

With many features the predictions are $X\theta$, and the gradient is $\frac{1}{m} X^T (X\theta - y)$. Features can be measured or computed, so the same method fits curves. There are two ways to the best $\theta$:

| | Gradient descent | Normal equation |
|---|---|---|
| What it does | repeats $\theta := \theta - \alpha \nabla J$ | computes $\theta = (X^T X)^+ X^T y$ |
| Learning rate | climb the ladder, and watch $J$ | none |
| Scaling | essential | only for extremes, such as powers |
| Work | about $m n$ per step | about $n^3$, plus $m n^2$ to form $X^T X$ |
| Use it | beyond about 10,000 features, and for other models | for linear regression with fewer |

Whatever you learn from the training set, $\mu$ and $\sigma$ included, you apply unchanged to new examples.

| Symbol | Meaning |
|---|---|
| $n$, $x_j^{(i)}$ | the number of features; feature $j$ of example $i$ |
| $X$, $X^T$ | the $m \times (n+1)$ matrix of examples, ones first; its transpose |
| $\nabla J$ | the gradient, as a vector |
| $\mu_j$, $\sigma_j$ | the mean and standard deviation of feature $j$ in the training set |
| $A^{-1}$, $A^+$ | the inverse and the pseudo-inverse of $A$ |
| $c$ | a curvature: how quickly the slope changes |
| $R^2$ | the share of the variation in $y$ that the model accounts for |

## On your own

A jeweler wants a function that puts a price on a diamond. She has the prices of 2,000, from the ggplot2 project, and three numbers for each: its weight in carats, its color from 1 (yellowish) to 7 (colorless), and its clarity from 1 (visibly flawed) to 8 (flawless).
"""

# %%
from coursekit.exercises.tasks import week02 as task

stones, stone_prices = task.load()  # the columns are carats, color and clarity

alt = "Price curves upward with weight, and the prices of large stones fan out widely."
charts.scatter(stones[:, 0], stone_prices, ("weight (carats)", "price (dollars)"), alt)

# %% [markdown]
r"""
Write her a function `appraise(rows)`, which takes a matrix with those three columns and returns a price for each row. She will try it on stones that you have not seen, sometimes a thousand at once and sometimes a handful, and she will keep it if it **misses by at most 600 dollars on average**.

The three columns as they stand will not get you there. She has one piece of advice: "Nobody minds a flaw or a tinge of yellow in a small stone. In a large one, either costs a fortune." Allow 20 minutes.
"""

# %%
appraise = None  # replace this line with your function

check("diamond_appraiser", appraise)

# %% [markdown]
r"""
## Going deeper

Nothing later needs this section, except week 3's Going deeper.

### The Hessian, and Newton's method with many parameters

With one parameter, the curvature says how the slope changes as $\theta$ does. With many, each slope can change with each parameter, and it takes a table to say how. That table is the **Hessian**, $H$. Row $j$, column $k$
says how much the slope for $\theta_j$ grows when $\theta_k$ goes up by 1.

For squared error we can work it out. Raising $\theta_k$ by 1 raises each error by $x_k$. The slope for $\theta_j$ is the average of error times $x_j$, so it grows by the average of $x_k x_j$. Those averages are the
entries of $X^T X / m$. So the matrix whose eigenvalues we took in section 6 is the Hessian.

Newton's method divides the slope by the curvature. Dividing by a matrix means multiplying by its inverse:

$$\theta := \theta - H^{-1} \nabla J$$

**Predict first:** we start from wild random guesses. How near to the lowest cost, 858, will one step bring us?
"""

# %%
landings = []
for seed in range(3):
    start = np.random.default_rng(seed).normal(0, 1000, size=7)
    landings.append(start - np.linalg.inv(H) @ linear.gradient(start, X, y))
    before, after = linear.cost(start, X, y), linear.cost(landings[-1], X, y)
    print(f"J = {before:9,.0f}, and after one step {after:.0f}")

print("all equal to the normal equation's θ:", np.allclose(landings, solved))

# %% [markdown]
r"""
All the way, from anywhere. $X^T X / m$ contains neither $\theta$ nor $y$, so a curvature measured at one place is exact for all places. Put the formulas in, and the starting point cancels:

$$\theta - (X^T X)^{-1} X^T (X\theta - y) = \theta - \theta + (X^T X)^{-1} X^T y$$

That is the normal equation. Next week's cost has no such luck, and its [Going deeper](week03_logistic_regression.ipynb#Going-deeper) shows the same step diverging on real data.

### The formula against the clock

Section 4 said that the normal equation's work grows like $n^3$, and that of a step of descent like $n$. Here is a race on random numbers, with $m$ fixed at 1,000.
"""

# %% tags=["varies"]
rng = np.random.default_rng(0)
for n in [100, 200, 400, 800]:
    wide, target = rng.normal(size=(1000, n)), rng.normal(size=1000)
    solving = seconds(linear.least_squares, wide, target)
    one_step = seconds(linear.gradient, np.zeros(n), wide, target)
    ms, steps = 1000 * solving, solving / one_step
    print(f"n = {n:4}: the formula takes {ms:4.0f} ms, as long as {steps:5,.0f} steps of descent")

# %% [markdown]
r"""
Your times will differ, and at these small sizes each doubling usually costs less than the full factor of eight. Still, the formula's time climbs steeply, and buys more and more steps of descent. At
100,000 features, which is ordinary for text, $X^T X$ alone would fill 80 gigabytes.

### Why even the formula needs scaled powers

A computer keeps only about 16 digits of a number. When one column is in the thousands and another in the billions, the small one gets lost in the rounding of the large one. Here is the one-line formula on a cubic
in square feet, unscaled and scaled.
"""

# %%
powers = features.polynomial_features(area, 3)
print("largest value in each column:", ", ".join(f"{top:.0e}" for top in powers.max(axis=0)))

cubic_costs = {}
for name, table in {"unscaled": powers, "scaled": features.scale_features(powers)[0]}.items():
    X_cubic = features.add_ones(table)
    cubic_costs[name] = linear.cost(linear.least_squares(X_cubic, y), X_cubic, y)
    print(f"{name:>8}: J = {cubic_costs[name]:,.0f}")

# %% [markdown] next="week03_logistic_regression"
r"""
On paper those two are the same model, and should have the same cost. `linear.normal_equation` and scikit-learn lose fewer digits, because they solve the equation without ever forming $X^T X$.

**Previous:** [Week 1: Linear regression](week01_linear_regression.ipynb) · **Next:** [Week 3: Logistic regression](week03_logistic_regression.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
