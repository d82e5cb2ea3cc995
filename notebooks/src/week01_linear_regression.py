# %% [markdown]
r"""
# Week 1: Linear regression

A friend in Ames, Iowa, is about to sell her house. It has 1,800 square feet (167 m²) of living space, and she
asks you what it is worth. You know nothing about the property market, but you do have the town's
records of what other houses sold for. How do you get from *their* prices to *hers*?

You could draw a line through the data by eye. This week you teach a computer to do it, by a method
that still works when there are a million numbers to adjust and nothing to look at. You need no calculus. You will:

- measure how wrong a model is with one number, its **cost**;
- work out which way to adjust the model to lower that cost;
- write **gradient descent**, and use it to price the house.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: a line and its cost | `predict`, `linear_cost` | 55 minutes |
| 2 | 4–5: the slope of the cost | `linear_gradient` | 65 minutes |
| 3 | 6–7: gradient descent | `gradient_descent`, a plot | 55 minutes |
| 4 | 8–9: two questions, the quiz; on your own | | 55 minutes |

Have paper ready. The first problem by hand recalls the straight lines that you met at school.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week01 as labs
from coursekit.models import linear, optimize
from coursekit.plots import charts
from coursekit.plots import week01 as plots

# %%
problem("line_through_two_points")

# %% [markdown]
r"""
## 1. Learning from examples

The records cover 2,930 sales from 2006 to 2010, collected by Dean De Cock. We take 60 at random. To keep the numbers small,
we measure area in thousands of square feet and price in thousands of dollars. So your friend's house has an area of 1.8.
"""

# %%
houses = datasets.load("houses").sample(60, random_state=1)  # a table, from the pandas library
area = houses["area"].to_numpy() / 1000  # one of its columns, as an array
y = houses["price"].to_numpy() / 1000
LABELS = ("living area (1,000 sq ft)", "price ($1,000s)")

charts.scatter(area, y, LABELS, "Sixty sales. Larger houses usually cost more.")

# %% [markdown]
r"""
Each dot is an **example**, and together they are the **training set**. An example has an input, here the
area, called a **feature** and written $x$. It also has the answer that we want to predict, called the
**target** and written $y$. There are $m = 60$ examples. We write $x^{(3)}$ and $y^{(3)}$ for the area and price of the third one: the $(3)$ is not a power.

Learning from examples that come with their answers is **supervised learning**. It has two main kinds:

- In **regression** the answer is an amount, such as a price. This is your friend's question.
- In **classification** the answer is a category, such as "spam" or "not spam".

Without the prices, you could still look for groups of similar houses. Finding structure in data that has no answers is **unsupervised learning**.

## 2. The hypothesis

We need a rule that turns any area into a price. The dots lie roughly along a line, so we try a line. This is **linear regression**:

$$h_\theta(x) = \theta_0 + \theta_1 x$$

The rule $h$ is called the **hypothesis**, or the **model**. The numbers $\theta_0$ and $\theta_1$ ("theta zero" and
"theta one") are its **parameters**. The **intercept** $\theta_0$ moves the whole line up or down. The slope $\theta_1$ is what one more unit of area adds to the
price. With $\theta_0 = 50$ and $\theta_1 = 100$, the prediction for your friend is $50 + 100 \times 1.8 = 230$ thousand dollars.

*We* chose the form of the rule. **Training**, or **fitting**, means using the data to choose its parameters.
"""

# %%
problem("predict_by_hand")

# %% [markdown]
r"""
Code is simpler if both parameters multiply a feature. So we add a feature $x_0$ that is 1 for
every house, and call the area $x_1$. Then $h_\theta(x) = \theta_0 x_0 + \theta_1 x_1$. The features go in a **matrix** `X`, a table of numbers with one row per house.
"""

# %%
X = np.column_stack([np.ones(len(area)), area])

print("shape:", X.shape)
print(X[:3])

# %% [markdown]
r"""
### Exercise: predict

Return the line's prediction for every row of `X`. $\theta_0$ is `theta[0]`, $\theta_1$ is `theta[1]`, and the areas are `X[:, 1]`. A loop is fine. So is NumPy's `@`, which multiplies each row by `theta` and adds
the products (see the [refresher](numpy_refresher.ipynb)).
"""


# %%
def predict(theta, X):
    """The line's prediction for each example.

    theta:   (2,) the intercept and the slope
    X:       (m, 2) a column of ones, then the feature
    returns: (m,)
    """
    raise NotImplementedError


check(predict)

# %% [markdown]
r"""
## 3. The cost: how wrong is a line?

A computer cannot see that one line looks better than another. It needs a number. Take three made-up houses, and the line $50 + 100x$.
"""

# %%
plots.errors([1, 1.5, 2], [140, 220, 250], theta=[50, 100], labels=LABELS)

# %% [markdown]
r"""
The **error** on one house is the prediction minus the true price. Positive and negative errors are both bad, and must not cancel.
So we square each error. Then we average over the houses, and halve:

$$J(\theta) = \frac{1}{2m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right)^2$$

The [symbol](math_primer.ipynb#9.-Symbols) $\sum$ is a `for` loop that adds: work out what follows it for $i = 1, 2, \dots, m$, and add the results. $J$ is the
**squared-error cost**. Without the $\frac{1}{2}$ it is called the **mean squared error** (MSE).

| Area $x$ | Price $y$ | Prediction $h$ | Error $h - y$ | Squared |
|--:|--:|--:|--:|--:|
| 1 | 140 | 150 | 10 | 100 |
| 1.5 | 220 | 200 | −20 | 400 |
| 2 | 250 | 250 | 0 | 0 |

The squares add up to 500, so $J = 500 / (2 \times 3) = 83.3$.

We divide by $m$ so that collecting more houses does not make the same line look worse. The $\frac{1}{2}$ only makes a formula in section 5 simpler. It does not change which line is best.
"""

# %%
problem("cost_by_hand")

# %% [markdown]
r"""
### Exercise: the cost

Write $J$. You may call your `predict`. Use only the arguments: `check` passes in its own `X` and `y`, of other sizes.
"""


# %%
def linear_cost(theta, X, y):
    """Half the mean squared error of the line.

    theta:   (2,)
    X:       (m, 2)
    y:       (m,)
    returns: one number
    """
    raise NotImplementedError


check(linear_cost)

# %% [markdown]
r"""
---

**End of sitting 1.** You can give any line a cost. But there are infinitely many lines. How can you find the best one without trying them all?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 4. The shape of the cost

Begin with an easier problem. Fix $\theta_0$ at 0, so that there is only $\theta_1$ to choose.

### Lab: one parameter

The left panel shows the line and its errors. The right panel shows the cost of every $\theta_1$, with a dot for yours.
The dashed **tangent** is the straight line that touches this curve at the dot, and has the same direction there.

**Predict first:** how will the tangent lie at the best $\theta_1$? Drag to find out.
"""

# %%
labs.one_parameter(area, y, linear_cost, LABELS).show()

# %% [markdown]
r"""
The curve is a U. At its lowest point, near 125, the tangent is horizontal.

The tangent's [slope](math_primer.ipynb#1.-Slopes) is called the **slope of the cost**. It is a different thing from the slope of the
line on the left. At $\theta_1 = 50$ it is −186: raise $\theta_1$ by 1, and $J$ falls by about 186. At 200 it is +184, so there you
should lower $\theta_1$. **The sign of the slope says which way to go, and its size shrinks as you get close.**

### Two parameters

Now let $\theta_0$ change too. Each line is a pair $(\theta_0, \theta_1)$, which is a point on a plane. Draw the cost as a height above that point, and the U becomes a bowl.
"""

# %%
plots.bowl(X, y)

# %% [markdown]
r"""
The picture on the right is a **contour plot**. Each point of it stands for one line through the houses. All the points on one ring, or **contour**, have the same cost.

### Lab: fit the line by hand

Your line is now a dot among the contours. Get $J$ to within 1% of the lowest possible.

**Predict first:** you move the slope until $J$ stops falling, and then the intercept. Have you reached the best line?
"""

# %% notches={"intercept θ₀": [-500, -450, -400, -330, -270, -220, -170, -120, -60, -10, 30, 100, 160, 190, 240, 300, 360, 410, 480], "slope θ₁": [-90, -70, -45, -15, 0, 10, 40, 85, 120, 130, 145, 185, 215, 250, 285, 305, 320, 350]}
labs.fit_by_hand(area, y, predict, linear_cost, LABELS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No: $J$ is still more than twice the lowest. The best line is near $\theta_0 = -7$, $\theta_1 = 130$, where $J$ is 1,421. It is not zero, because no line passes through all 60 dots.

</details>

The contours form a long, tilted valley. A larger slope lifts the line above the houses, so it needs a smaller intercept. You have to move **both parameters together**.

One more fact about the shape matters. Join any two points of a curve with a straight line. If the curve never rises above that line, it is **convex**.
"""

# %%
plots.convex_or_not()

# %% [markdown]
r"""
A **local minimum** is lower than all the points near it. The **global minimum** is the lowest of all. A search that only moves downhill can stop at a local minimum that is not global, unless the cost is convex.
Our $J$ is convex: each house's squared error is a convex U, and a sum of convex curves is convex.

## 5. Which way is down?

We want a formula for the slope of the cost. **This is the hardest step of the week**, so we do it three times: with numbers, with letters, and for many houses.

**With numbers.** Take one house, of area $x = 2$, whose error is 10. Raise $\theta_1$ by a small amount, 0.01.

1. Before the change, the cost is $\frac{1}{2} \times 10^2 = 50$.
2. The prediction rises by $0.01 \times 2$, so the error becomes 10.02.
3. The cost becomes $\frac{1}{2} \times 10.02^2 = 50.2002$.
4. The slope is the change in cost over the change in $\theta_1$: $0.2002 / 0.01 = 20.02$.
"""

# %%
problem("slope_by_a_small_change")

# %% [markdown]
r"""
**With letters.** Both times, the slope was almost exactly the error times the area. Here is why. Call the error $e$, and the small change $d$.

1. Before the change, the cost is $\frac{1}{2} e^2$.
2. The error becomes $e + d\,x$.
3. The cost becomes $\frac{1}{2}(e + d\,x)^2 = \frac{1}{2}e^2 + d \, e \, x + \frac{1}{2} d^2 x^2$. In the middle term, the $\frac{1}{2}$ has canceled a 2.
4. Subtract the old cost, and divide by $d$. The slope is $e \, x + \frac{1}{2} d \, x^2$.
5. Let $d$ shrink toward 0. The last term disappears, and $e\,x$ is left.

A slope found in this way is a **derivative**. When one parameter changes and the others stay fixed, it is a **partial derivative**, written
$\frac{\partial J}{\partial \theta_1}$. Read that as "the slope of $J$ as $\theta_1$ changes".

For $\theta_0$ the steps are the same, but the prediction rises by $d \times 1$. So the slope is $e \times 1$, which is $e\,x_0$.

**For many houses.** $J$ is the average of the houses' costs, so its slope is the average of their slopes. **The slope for $\theta_j$ is the average of error times $x_j$:**

$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x_j^{(i)} \qquad \text{for } j = 0 \text{ and } j = 1$$

For the three houses of section 3:

| Error | Area $x_1$ | Error × $x_0$ | Error × $x_1$ |
|--:|--:|--:|--:|
| 10 | 1 | 10 | 10 |
| −20 | 1.5 | −20 | −30 |
| 0 | 2 | 0 | 0 |
| | **Average** | **−3.3** | **−6.7** |

Both slopes are negative, so raising either parameter a little lowers the cost. The array of all the partial derivatives, here $(-3.3, -6.7)$, is the **gradient**. On the contour plot it is an arrow: 3.3 to the left and 6.7 down. It points in the direction in which the cost *rises* fastest, at a right angle to the contour.
"""

# %%
problem("gradient_by_hand")

# %% [markdown]
r"""
### Exercise: the gradient

Follow the table: compute the errors, and then the two averages. `X[:, j]` holds $x_j$ for every house.
"""


# %%
def linear_gradient(theta, X, y):
    """The slope of the cost with respect to each parameter.

    theta:   (2,)
    X:       (m, 2)
    y:       (m,)
    returns: (2,) the slope for theta[0], then the slope for theta[1]
    """
    raise NotImplementedError


check(linear_gradient)

# %% [markdown]
r"""
Now test the formula on all 60 houses. `my.linear_cost` means your `linear_cost` if it has passed its check, and the course's until then.
"""

# %%
guess = np.array([50.0, 100.0])

for d in [10, 1, 0.001]:
    change = my.linear_cost(guess + [0, d], X, y) - my.linear_cost(guess, X, y)
    print(f"raise θ₁ by {d:<6} measured slope {change / d:6.2f}")

print(f"slope from the formula:           {my.linear_gradient(guess, X, y)[1]:6.2f}")

# %% [markdown]
r"""
The smaller the change, the closer the measured slope is to the formula.

---

**End of sitting 2.** The gradient tells you which way to move each parameter. How far should you move it?
"""

# %% [markdown]
r"""
## 6. Gradient descent

Move each parameter a little, against its slope. Then compute the slopes again, and repeat. This is **gradient descent**:

$$\theta_j := \theta_j - \alpha \, \frac{\partial J}{\partial \theta_j} \qquad \text{for } j = 0 \text{ and } j = 1$$

The sign $:=$ means "becomes", like Python's `=`. The number $\alpha$ (alpha) is the **learning rate**, which you choose. Here is one step, or **iteration**, for our three houses, with $\alpha = 0.3$:

1. Start at $\theta = (50, 100)$. The gradient there is $(-3.33, -6.67)$.
2. $\theta_0$ becomes $50 - 0.3 \times (-3.33) = 51$.
3. $\theta_1$ becomes $100 - 0.3 \times (-6.67) = 102$.

The cost falls from 83.3 to 75. Both slopes were computed at the old $\theta$, before either parameter moved. This **simultaneous update** is part of the definition of gradient descent.
"""

# %%
problem("descent_step_by_hand")

# %% [markdown]
r"""
### Exercise: gradient descent

Write the whole loop. Your function receives the gradient *function* as an argument, and calls it as `gradient(theta, X, y)`, so it could train other models too.
Return every $\theta$ that you visit, starting with the one that you were given. Collect them in a list, and finish with `np.array`.

Write `theta = theta - ...`, which makes a new array. With `-=`, NumPy would change the array that you have already saved.
"""


# %%
def gradient_descent(gradient, theta, X, y, alpha, steps):
    """Take `steps` steps downhill from theta, without changing the theta passed in.

    gradient: a function; gradient(theta, X, y) returns the (2,) slopes
    theta:    (2,) where to start
    alpha:    the learning rate
    returns:  (steps + 1, 2) the starting theta, then theta after each step
    """
    raise NotImplementedError


check(gradient_descent)

# %% [markdown]
r"""
### The learning rate

Here are five steps on a U-shaped cost, with four learning rates.
"""

# %%
plots.learning_rates()

# %% [markdown]
r"""
A run **converges** if it settles at the minimum. Its steps get shorter even though $\alpha$ is fixed, because the slope shrinks. A step that passes the minimum **overshoots**.
If it lands higher than it started, the slope there is steeper, so the next step is longer still. That run **diverges**.

### Lab: choose the learning rate

Drag **step** to replay the run. The pale part is still to come. Then raise **α** slowly, and watch the middle panel.

**Predict first:** will the fastest α be far from the first one that diverges, or close to it?
"""

# %% notches={"learning rate α": [0.2, 0.24, 0.28, 0.35, 0.41, 0.47, 0.53, 0.56, 0.6], "step": [0, 1, 2, 3, 4, 5, 6, 7, 10, 15, 20, 30, 50, 75, 100, 150, 200]}
labs.descent(area, y, linear_gradient, gradient_descent, LABELS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Close. Up to α = 0.2, 200 steps are not enough. From 0.35 the path crosses the valley, but $J$ still falls. At 0.56 it gets within 1% of the lowest cost in 74 steps. At 0.6 it diverges.

</details>

The path turns because each step goes against the gradient: first down the steep side of the valley, and then along it. The valley is almost flat in that direction, so here a large α is fastest, even though it overshoots across the valley.

With many parameters you cannot draw contours, but you can always plot $J$ at each step. **If $J$ falls very slowly, raise α. If $J$ rises, lower α**, or look for a bug in the gradient.

## 7. Price the house

Your functions now form a complete learning algorithm. Give it 1,000 steps.
"""

# %%
path = my.gradient_descent(my.linear_gradient, np.zeros(2), X, y, alpha=0.3, steps=1000)
theta = path[-1]
her_price = my.predict(theta, np.array([[1, 1.8]]))[0]
typical_miss = np.mean(np.abs(my.predict(theta, X) - y))

print(f"θ₀ = {theta[0]:.1f}, θ₁ = {theta[1]:.1f}, J = {my.linear_cost(theta, X, y):,.0f}")
print(f"her house: {her_price:.0f} thousand dollars")
print(f"average size of the 60 errors: {typical_miss:.0f} thousand dollars")

# %% [markdown]
r"""
About 226,000 dollars. Tell her the last number too: the model knows only the area, and its predictions are wrong by 37,000 dollars on average.
That is on the training set. How well a model does on *new* examples, like her house, is its **generalization**. You will measure that next week.

The negative $\theta_0$ is the prediction for an area of 0. We have no examples near there, so it means little.

### Draw it yourself

Were 1,000 steps enough? Make a list of the cost of each $\theta$ in `path`, and draw it with `plt.plot(costs)`. Name the axes with `plt.xlabel("...")` and `plt.ylabel("...")`, and end with `plt.show()`.
The first costs are huge, so leave out the first 10.
"""

# %%
# Your turn: plot the cost against the step number.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
costs = [my.linear_cost(visited, X, y) for visited in path]
plt.plot(range(10, len(costs)), costs[10:])
plt.xlabel("step")
plt.ylabel("cost J")
plt.show()
```

The curve falls, and is flat at 1,421 from about step 200. So the run has converged.

</details>

---

**End of sitting 3.** You have trained a model. But we chose its cost without much reason. Would another cost have given another price?
"""

# %% [markdown]
r"""
## 8. Two questions to settle

### Why square the error?

We could have used the plain error $h - y$, or its absolute value $|h - y|$. To compare them, take five houses that cost 100, 120, 140, 160 and 480. The model is one number: the same guess for all five.

**Predict first:** which guess does each of the three costs prefer?
"""

# %%
five = np.array([100, 120, 140, 160, 480])
plots.three_penalties(five)

# %% [markdown]
r"""
The plain error has no minimum: a lower guess always scores better. The **absolute error** picks 140, which is the **median**, or middle value. The squared error picks 200, which is the **mean**, or average.
An example far from all the others, like 480, is an **outlier**.
"""

# %%
problem("outlier_mean_and_median")

# %% [markdown]
r"""
So the absolute error is a good cost too. It is convex, and outliers affect it less. We square because the result is smooth. The absolute error has a corner at its minimum, where the slope changes sign without shrinking, so
steps with a fixed α keep jumping across it.

### Does convex mean that there is exactly one best answer?

Copy the area column, so that the model becomes $\theta_0 + \theta_1 x + \theta_2 x$. The cost is still convex. Your functions expect two parameters, so here we use the course's.

**Predict first:** will descents from three different starting points end at the same $\theta$?
"""

# %%
X_twice = np.column_stack([X, area])

for start in np.array([[0, 0, 0], [0, 200, 0], [0, -100, 300]]):
    end = optimize.gradient_descent(linear.gradient, start, X_twice, y, 0.2, 1000)[-1]
    J, total = linear.cost(end, X_twice, y), end[1] + end[2]
    print(f"θ₁ = {end[1]:6.1f}   θ₂ = {end[2]:6.1f}   θ₁ + θ₂ = {total:.1f}   J = {J:,.0f}")

# %% [markdown]
r"""
No. The predictions depend only on $\theta_1 + \theta_2$, so many $\theta$ share the lowest cost. Convex means that **every local minimum is a global one**, not that there is only one.

## 9. The same in scikit-learn

scikit-learn is the standard Python library for this work. It adds the intercept itself, so we leave out the column of ones. It calls the other parameters **coefficients**.
"""

# %%
from sklearn.linear_model import LinearRegression

model = LinearRegression().fit(X[:, 1:], y)

print(f"θ₀ = {model.intercept_:.1f}, θ₁ = {model.coef_[0]:.1f}")
print(f"her house: {model.predict([[1.8]])[0]:.0f} thousand dollars")

# %% [markdown]
r"""
It found your line, with no learning rate. Next week shows how.

## Quiz
"""

# %%
quiz("week01")

# %% [markdown]
r"""
## Summary

Besides the examples, most algorithms in this course have three parts: a model, its score and a search.

| Part | The question that it answers | This week |
|---|---|---|
| **Hypothesis** $h_\theta(x)$ | Which rules are allowed? | $\theta_0 + \theta_1 x$ |
| **Cost** $J(\theta)$ | How wrong is this rule? | $\frac{1}{2m} \sum (h_\theta(x^{(i)}) - y^{(i)})^2$ |
| **Optimizer** | How do we find a better one? | $\theta_j := \theta_j - \alpha \frac{1}{m} \sum (h_\theta(x^{(i)}) - y^{(i)}) \, x_j^{(i)}$, for all $j$ at once |

Here $m$ counts the examples, $x^{(i)}$ and $y^{(i)}$ are the features and target of example $i$, and $\alpha$ is the learning rate.

Squared error is convex, so gradient descent finds the best line from any start. A small $\alpha$ is slow, too large an $\alpha$
diverges, and a plot of $J$ shows which you have.

## On your own

Every week ends with a task on new data, with no function to fill in. Give your variables new names, such as `X_flights`, because the cells above still need their `X` and `y`.

How fast does an airliner fly? Distance divided by time is too low, because every flight spends time climbing and landing. A line separates the two: its slope is the time for each extra 100 miles, and its intercept is the time that every flight loses. Here are 200 flights that left New York in 2013, from the US Bureau of Transportation Statistics.
"""

# %%
from coursekit.exercises.tasks import week01 as task

distance, minutes = task.load()

alt = "Two hundred flights. Time in the air rises with distance, close to a straight line."
charts.scatter(distance, minutes, ("distance (100 miles)", "time in the air (minutes)"), alt)

# %% [markdown]
r"""
Fit that line by gradient descent, in the units of the picture. Start from $\theta_0 = \theta_1 = 0$, and get $J$ to within 1% of the lowest possible in **at most 1,000 steps**. You will need a different α: plot $J$, and look for a curve that is flat at the end. Hand in the whole path. Allow 25 minutes.

Before you check, work out the speed in miles an hour from your $\theta_1$. Is it believable?
"""

# %%
flight_path = None  # every θ that your descent visits

check("flight_time", flight_path)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Is it wrong to update one parameter at a time?

Suppose that you move $\theta_0$, and only then compute the slope for $\theta_1$.

**Predict first:** will that find the same line?
"""

# %%
in_turn = np.zeros(2)
for _ in range(1000):
    for j in (0, 1):
        in_turn[j] -= 0.3 * my.linear_gradient(in_turn, X, y)[j]

print("simultaneous:", theta.round(1))
print("in turn:     ", in_turn.round(1))

# %% [markdown]
r"""
Yes. This is a different algorithm, called **coordinate descent**, and on these houses it even needs fewer rounds. But here it computes the errors again for each parameter.
Gradient descent computes them once per step, which matters when there are a million parameters.

### Does the unit of price matter?

Squaring makes 10 into 100, but 0.1 into 0.01. It seems to enlarge errors above 1, and to shrink those below 1. With prices in millions, every error would be below 1. In dollars, they would all be far above it.

**Predict first:** would those units give different lines?
"""

# %%
in_thousands = {}
for unit, factor in {"dollars": 1000, "thousands": 1, "millions": 0.001}.items():
    fit = my.gradient_descent(my.linear_gradient, np.zeros(2), X, y * factor, 0.3, 1000)[-1]
    in_thousands[unit] = fit / factor
    print(f"{unit:>9}: θ₁ = {fit[1]:<8.6g} converted to thousands, θ = {(fit / factor).round(3)}")

# %% [markdown] next="week02_multivariate_regression"
r"""
No. It is the same line each time. Only the *ratios* between errors matter: an error twice as large costs four times as much, in any unit. Changing the
unit multiplies every line's cost by the same number, so the best line stays the best. The units of the *features* do matter to gradient descent, as you will see next week.

**Previous:** [A NumPy refresher](numpy_refresher.ipynb) · **Next:** [Week 2: Many features](week02_multivariate_regression.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
