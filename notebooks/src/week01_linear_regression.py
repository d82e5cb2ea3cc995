# %% [markdown]
r"""
# Week 1: Linear regression

A friend in Ames, Iowa, is about to sell her house. It has 1,800 square feet of living space, and she
asks you what it is worth. You know nothing about the property market, but you do have the town's
records of what other houses sold for. How do you get from *their* prices to *hers*?

You could draw a line through the data by eye. This week you teach a computer to do it, by a method
that still works when there are a million numbers to adjust and nothing to look at. By the end you
will be able to:

- say what kind of learning problem you are facing;
- measure how wrong a model is with one number, its **cost**;
- work out which way to adjust the model to lower that cost;
- write **gradient descent**, and tell from a plot whether its learning rate is too small or too large.

You need no calculus, and no exercise takes more than six lines.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–4: the line and its cost | `predict`, `linear_cost` | 55 minutes |
| 2 | 5–6: walking downhill | `linear_gradient`, `gradient_descent` | 45 minutes |
| 3 | 7–8: two questions, and the quiz; on your own | | 35 minutes |
"""

# %%
import numpy as np

from coursekit import check, datasets, hint, quiz, solution
from coursekit.labs import week01 as labs
from coursekit.models import linear, optimize
from coursekit.plots import charts
from coursekit.plots import week01 as plots

# %% [markdown]
r"""
## 1. Learning from examples

The records cover 2,930 sales from 2006 to 2010, collected by Dean De Cock. We take 60 of them at
random, few enough to see each one. To keep the numbers small, we measure area in thousands of square
feet and price in thousands of dollars, so your friend's house has an area of 1.8.

`datasets.load` gives a table from the pandas library. You need very little of pandas: `houses["area"]` is
one column, and `.to_numpy()` turns it into an array.
"""

# %%
houses = datasets.load("houses").sample(60, random_state=1)
area = houses["area"].to_numpy() / 1000
y = houses["price"].to_numpy() / 1000
LABELS = ("living area (1,000 sq ft)", "price ($1,000s)")

alt = "Sixty sales. Prices rise with area, and spread out as they rise."
charts.scatter(area, y, LABELS, alt)

# %% [markdown]
r"""
Each dot is an **example**, and together they are the **training set**. An example has an input, here the
area, called a **feature** and written $x$. It also has the answer that we would like to predict, called the
**target** and written $y$. There are $m = 60$ examples, and we number them with a superscript:
$x^{(3)}$ and $y^{(3)}$ are the area and price of the third house. The parentheses are there so that you do
not read it as a cube.

Learning from examples that come with their answers is **supervised learning**. It has two main kinds,
told apart by what the answer is:

- In **regression** the answer is an amount: a price, a temperature, a delay. You can be nearly right.
- In **classification** it is one of a few categories: spam or not, which of ten digits. You are right or
  you are wrong.

Now imagine the records with the prices torn off. You could still notice that the houses fall into
groups, say cottages and family homes, or that one house is like no other. Finding structure in data
that has no answers attached is **unsupervised learning**.

Your friend wants an amount, and we have answers to learn from, so this is regression. Had she asked only whether the
house would fetch over 200,000 dollars, it would be classification.

## 2. The hypothesis

We need a rule that turns any area into a price. The dots rise roughly along a line, so try a line:

$$h_\theta(x) = \theta_0 + \theta_1 x$$

The rule $h$ is called the **hypothesis**, or the model. The numbers $\theta_0$ and $\theta_1$ ("theta zero" and
"theta one") are its **parameters**. $\theta_1$ is the slope: what each extra thousand square feet adds to the
price. $\theta_0$ is the intercept, which slides the whole line up or down. With $\theta_0 = 50$ and $\theta_1 = 100$,
your friend's house comes out at $50 + 100 \times 1.8 = 230$ thousand dollars.

*We* chose the shape of the rule. The data will choose the two numbers, and that is all that "learning" means here.

$\theta_1$ multiplies a feature, while $\theta_0$ stands alone. To treat them alike, we invent a feature $x_0$ that is 1 for
every house, and call the area $x_1$:

$$h_\theta(x) = \theta_0 x_0 + \theta_1 x_1$$

In code, the features go in a **matrix** `X`, a table of numbers with one row per house: first the 1, then the area.
"""

# %%
X = np.column_stack([np.ones(len(area)), area])

print("shape:", X.shape)
print(X[:3])

# %% [markdown]
r"""
### Exercise: predict

Return the line's prediction for every row of `X`. The parameters come as one array, so $\theta_0$ is `theta[0]`
and $\theta_1$ is `theta[1]`. A loop is fine. So is NumPy's `@`, which multiplies each row by `theta` and adds
up the products (see the [refresher](numpy_refresher.ipynb)). If you get stuck, <not-on-web>run the cell and </not-on-web>click **Hint 1**<not-on-web> under its verdict</not-on-web>.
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

A computer cannot see that one line "looks better" than another. It needs a score.

Start with one house. If the line says 150 and the buyer paid 140, the **error** is 10. It is always prediction minus truth,
$h_\theta(x^{(i)}) - y^{(i)}$, so a positive error means too high. Too high and too low are both bad, and they must not cancel,
so we square each error. Then we average over the houses, and halve:

$$J(\theta) = \frac{1}{2m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right)^2$$

The [symbol](math_primer.ipynb#9.-Symbols) $\sum$ is a `for` loop that adds: work out what follows for $i = 1, 2, \dots, m$, and total the results. $J$ is the
**squared-error cost**. It is written as a function of $\theta$ alone, because the only thing that we can change is the line.

Why the $\frac{1}{m}$? Without it, collecting twice as many houses would double the cost of a line that had become no
worse. Why the $\frac{1}{2}$? Pure convenience: a 2 will appear in section 5, and this cancels it. Halving every
line's score does not change which line wins.

Here is the whole calculation for three made-up houses and the line $50 + 100x$:
"""

# %%
predicted = 50 + 100 * np.array([1.0, 1.5, 2.0])
errors = predicted - np.array([140, 220, 250])

print("errors: ", errors)
print("squared:", errors**2)
print(f"J = {np.sum(errors**2):.0f} / (2 × 3) = {np.sum(errors**2) / 6:.1f}")

# %% [markdown]
r"""
The house that is off by 20 costs four times as much as the one that is off by 10. Squared error would
rather make several small mistakes than one large one.

### Exercise: the cost

Write $J$. You may call your `predict`. Take care to work only from the arguments: this notebook has its own
`X` and `y`, but `check` will pass in others, of other sizes.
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
## 4. The shape of the cost

Every line has a cost, and we want the line whose cost is lowest. Begin with an easier problem. Fix $\theta_0$ at 0, so that
the line is $h = \theta_1 x$, with just one number to choose.

### Lab: one parameter

On the left is the line, with a gray stick for each error. On the right, the dot is that line's cost, and it leaves a trail as you
drag. The dashed line is the **tangent**: the straight line that runs along the trail at the dot.

**Predict first:** as the line swings from too flat to too steep, what shape will the trail be? How will the tangent lie at the best line?
"""

# %%
labs.one_parameter(area, y, linear_cost, LABELS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The trail is a U, a parabola. Its bottom is near $\theta_1 = 125$, and there the tangent is level.

</details>

The tangent's [slope](math_primer.ipynb#1.-Slopes), its rise divided by its run, is called the **slope of the cost**. (Keep it apart from the slope of the
line on the left, which is $\theta_1$.) At $\theta_1 = 50$ it is −186: raise $\theta_1$ by 1, and $J$ falls by about 186. At 200 it is 184, so there you
should lower $\theta_1$.

So you could find the bottom without seeing the curve. **The sign of the slope says which way to go, and its size shrinks as you get close.**

### Two parameters

Now set $\theta_0$ free. Think of the two parameters as east and north, and of the cost as the height of the ground. The U becomes a
bowl. Each *line* through the data is one *place* in this landscape, and the best line is the lowest place.
"""

# %%
plots.bowl(X, y)

# %% [markdown]
r"""
The picture on the right is a **contour plot**, the kind that hikers use. Each ring joins places of equal
height: different lines that are equally wrong.

### Lab: fit the line by hand

Your line is now a dot on that map. If the line leaves the chart, arrowheads point the way it went. Get $J$ to within 1% of the
lowest possible.

**Predict first:** you tune the slope until $J$ is as low as it will go, and then tune the intercept in the same
way. Are you done?
"""

# %% notches={"intercept θ₀": [-10, 130], "slope θ₁": [-5, 130]}
labs.fit_by_hand(area, y, predict, linear_cost, LABELS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Far from it. Neither slider helps much on its own, and $J$ is still more than twice what it could be. Raise the slope, and the line swings up
over all the houses, so you have to lower the intercept to bring it back. The bottom is near $\theta_0 = -7$, $\theta_1 = 130$, where $J$ is 1,421.

</details>

The rings form a long, tilted valley. Along its floor lie the lines that pass through the middle of the cloud at different angles. To follow
it, you have to move **both parameters together**. Even at the bottom $J$ is not zero, because no line passes through all 60 dots.

Pick any two places in this landscape and stretch a string between them: the ground never rises above the string. A function like that is called
**convex**. Squared error is convex because each house contributes a U, and adding up shapes that all curve upward can never produce a hump.
"""

# %%
plots.convex_or_not()

# %% [markdown]
r"""
On the right, a ball could roll into the shallower dip and stay there. That is a **local minimum**: lower than
everything nearby, but not the lowest of all, the **global minimum**. A convex cost has no such traps. Keep
walking downhill until you cannot, and you are at the very bottom.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** You can turn any line into one number, its cost, and you have seen that the costs form a bowl. So far you have looked for the
bottom by hand. Next we work out the slope of the bowl, so that the computer can do the looking.

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 5. Which way is down?

The lab found its tangent by trying nearby values of $\theta_1$. We would like a formula. Start with one house, of area $x = 2$, that the line prices 10 too high.
Its cost is $\frac{1}{2} \times 10^2 = 50$. Now nudge $\theta_1$ up by 0.01:

- The prediction rises by $0.01 \times 2$, so the error becomes 10.02.
- The cost becomes $\frac{1}{2} \times 10.02^2 = 50.2002$.
- Rise over run is $0.2002 / 0.01 = 20.02$.

That is almost exactly $10 \times 2$, the error times the area. To see that it is no accident, do the same with letters. Call the error $e$ and the nudge $d$.
The error becomes $e + d\,x$, and the cost becomes

$$\tfrac{1}{2}(e + d\,x)^2 = \tfrac{1}{2}e^2 + d \, e \, x + \tfrac{1}{2} d^2 x^2 .$$

The first term is the old cost, so the other two are the rise. Divide them by the run, $d$:

$$\frac{\text{change in cost}}{d} = e \, x + \tfrac{1}{2} d \, x^2 .$$

As the nudge shrinks toward nothing, the last term vanishes, and $e\,x$ is left. (There went the $\frac{1}{2}$, canceled by
the 2 in the middle term of the square.)

A slope found by shrinking the nudge is a **derivative**. When we nudge one parameter and hold the others still, it is a **partial derivative**, written
$\frac{\partial J}{\partial \theta_1}$. Read that as "the slope of $J$ as $\theta_1$ changes".

$J$ is the average over all the houses, so its slope is the average of $e\,x$. A nudge to $\theta_0$ works the same way, except that it moves each prediction by $d \times 1$:

$$\frac{\partial J}{\partial \theta_0} = \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right)
\qquad\qquad
\frac{\partial J}{\partial \theta_1} = \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x_1^{(i)}$$

Thanks to $x_0 = 1$, these are one formula: **the slope for $\theta_j$ is the average of error times $x_j$.** The three houses of section 3 had errors of 10, −20 and 0, and
areas of 1, 1.5 and 2. So their slope for $\theta_0$ is $(10 - 20 + 0)/3 = -3.3$, and for $\theta_1$ it is $(10 - 30 + 0)/3 = -6.7$. Both are negative, so both parameters should go up.

Let us test the formula on all 60 houses, against a real nudge. Here `linear.cost` is the course's version of your `linear_cost`.
"""

# %%
guess = np.array([50.0, 100.0])

for d in [10, 1, 0.001]:
    change = linear.cost(guess + [0, d], X, y) - linear.cost(guess, X, y)
    print(f"nudge of {d:<6} measured slope {change / d:7.3f}")

by_formula = np.mean((linear.predict(guess, X) - y) * area)
print(f"average of error times area:   {by_formula:7.3f}")

# %% [markdown]
r"""
The smaller the nudge, the closer the measurement comes to the formula.

### Exercise: the gradient

The array of all the partial derivatives is called the **gradient**. Read its two numbers as so far east and so far north, and it is an arrow
on the map that points straight *uphill*. Write it, using `X[:, j]`, which holds $x_j$ for every house.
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
## 6. Gradient descent

You are on a hillside in thick fog, and you can feel only the slope under your feet. So you take a step
downhill, feel again, and take another. That is **gradient descent**:

$$\text{repeat:} \qquad \theta_j := \theta_j - \alpha \, \frac{\partial J}{\partial \theta_j} \qquad \text{for } j = 0 \text{ and } j = 1$$

The sign $:=$ means "becomes", like Python's `=`. The minus turns uphill into downhill. The number $\alpha$ (alpha) is the
**learning rate**, which you choose: it sets how long a step you take for a given steepness.

In the first lab, $\theta_1 = 50$ had a slope of −186. With $\alpha = 0.1$, one step takes it to $50 - 0.1 \times (-186) = 68.6$, toward the bottom at 125. The ground is less
steep there, so the next step is shorter. Descent slows down by itself as it arrives.

With two parameters there is a rule to respect, called **simultaneous update**: measure both slopes first, then move both parameters. If you move $\theta_0$ and only then
measure the slope for $\theta_1$, you are mixing readings from two different places, and you land somewhere else:
"""

# %%
together = guess - 0.1 * linear.gradient(guess, X, y)

in_turn = guess.copy()
in_turn[0] -= 0.1 * linear.gradient(in_turn, X, y)[0]
in_turn[1] -= 0.1 * linear.gradient(in_turn, X, y)[1]  # measured after θ₀ has moved

print("simultaneous update:", together.round(2))
print("one after the other:", in_turn.round(2))

# %% [markdown]
r"""
With arrays, the simultaneous update is also the short way to write it: one subtraction moves every parameter at once.

### Exercise: gradient descent

Your function is handed the gradient *function* as an argument, and calls it as `gradient(theta, X, y)`. That way it
knows nothing about lines or houses, and will be able to train other models unchanged. Return every $\theta$ that you
visit, starting with the one you were given, so that the lab can draw the path. Collect them in a list, and finish with `np.array`.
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
### Lab: choose the learning rate

Descent starts from a flat line that is much too high. Drag **step** to replay the run. Then leave it at 50, and raise **α**
one notch at a time, watching the path in the middle panel.

**Predict first:** longer steps get you there sooner. What goes wrong if they are very long? And will it go
wrong gradually, or all at once?
"""

# %% notches={"learning rate α": [0.2, 0.24, 0.28, 0.35, 0.41, 0.47, 0.53, 0.56, 0.6], "step": [0, 1, 2, 3, 4, 5, 6, 7, 10, 15, 20, 30, 50, 75, 100, 150, 200]}
labs.descent(area, y, linear_gradient, gradient_descent, LABELS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

- **Up to α = 0.2** every step helps, but 200 of them are not enough.
- **At 0.24 and 0.28** it arrives, without ever crossing the valley.
- **From 0.35** the steps cross the valley floor, and by 0.53 the path is a plain zigzag. It dies away, and the longer steps still pay: α = 0.56
  gets within 1% of the lowest cost in 74 steps.
- **At 0.6** it goes wrong all at once. The fastest learning rate and a useless one are less than a tenth apart.

</details>

A run that settles at the bottom **converges**. With too small an α it crawls there. With a larger one it **overshoots**, crossing the valley and coming back.
With too large an α it **diverges**: each step lands higher up the far side, where the ground is steeper, so the next step is longer still.

With more than two parameters there is no map to draw, but you can always plot $J$, as the right-hand panel does. **If $J$ goes up, α is too large**
(or the gradient has a bug).

Now we can answer your friend. We give descent plenty of steps, with a learning rate safely short of the edge.
"""

# %%
path = optimize.gradient_descent(linear.gradient, np.zeros(2), X, y, alpha=0.3, steps=1000)
theta = path[-1]
her_price = theta[0] + theta[1] * 1.8
typical_miss = np.mean(np.abs(linear.predict(theta, X) - y))

print(f"θ₀ = {theta[0]:.1f}, θ₁ = {theta[1]:.1f}, J = {linear.cost(theta, X, y):,.0f}")
print(f"her house: {her_price:.0f} thousand dollars")
print(f"average miss on the 60 houses: {typical_miss:.0f} thousand dollars")

# %% [markdown]
r"""
About 226,000 dollars, with each extra square foot worth about 130. Tell her the third line as well: this model misses the
very houses it learned from by 37,000 dollars on average, because it knows nothing about a house but its size. Do not
read much into the negative $\theta_0$. It is the price of a house of area 0, and we have no examples anywhere near there.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** You have written a whole learning algorithm: measure the slope, step against it, and repeat. But we took its cost on trust. Next we ask why the errors are squared, and then you fit a line with nobody to guide you.
"""

# %% [markdown]
r"""
## 7. Two questions to settle

### Why square the error?

We could have used the plain error $h - y$, or its absolute value $|h - y|$. To compare them, make the problem as small as
possible: five made-up houses, one of them a mansion, and a model that guesses the same price for all five.

**Predict first:** which guess does each of the three costs prefer?
"""

# %%
five = np.array([100, 120, 140, 160, 480])
guesses = np.arange(-1000, 1001)
penalties = {"plain": lambda e: e, "absolute": np.abs, "squared": np.square}


def best_guess(prices, penalty):
    costs = np.sum([penalty(guesses - price) for price in prices], axis=0)
    return guesses[np.argmin(costs)]


for name, penalty in penalties.items():
    before, after = best_guess(five, penalty), best_guess(five + [0, 0, 0, 0, 500], penalty)
    print(f"{name:>8}: best guess {before:5}; with the mansion 500 more, {after:5}")

# %%
plots.three_penalties(five)

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The plain error rewards guessing low, and stopped at −1,000 only because our search did. The absolute error picks 140, whatever the mansion costs.
The squared error picks 200, and the mansion drags it to 300.

</details>

The plain error has no bottom, so it is no use as a cost. The **absolute error** is a good one, and convex too. It picks the **median**, the middle value,
where the squared error picks the **mean**, or average. So it is less swayed by an **outlier**, an example far from all the rest.

We square because the result is smooth. The absolute error has a kink at the bottom, where the slope flips from negative to positive without fading, so
steps with a fixed α keep hopping across it.

### Does convex mean that there is exactly one best answer?

Suppose that a clerk copies the area column twice, so that the model becomes $\theta_0 + \theta_1 x + \theta_2 x$. The cost is still convex.

**Predict first:** will descents from three different starting points end in the same place?
"""

# %%
X_twice = np.column_stack([X, area])
endings = []
for start in ([0, 0, 0], [0, 200, 0], [0, -100, 300]):
    end = optimize.gradient_descent(linear.gradient, np.array(start), X_twice, y, 0.2, 1000)[-1]
    endings.append(end)
    J, total = linear.cost(end, X_twice, y), end[1] + end[2]
    print(f"θ₁ = {end[1]:6.1f}   θ₂ = {end[2]:6.1f}   θ₁ + θ₂ = {total:.1f}   J = {J:,.0f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. They end in three different places, all at the same height, and all with the same $\theta_1 + \theta_2$.

</details>

The model depends only on that sum, so the bowl has become a gutter with a level floor. Convexity promises that **every local minimum is a global one**.
It does not promise that there is only one.

## 8. The same in scikit-learn

scikit-learn is the standard Python library for this kind of
work. It wants the features as a matrix, even if there is only one, and it looks after the intercept itself, so we leave out the ones.
"""

# %%
from sklearn.linear_model import LinearRegression

model = LinearRegression().fit(X[:, 1:], y)

print(f"θ₀ = {model.intercept_:.1f}, θ₁ = {model.coef_[0]:.1f}")
print(f"her house: {model.predict([[1.8]])[0]:.0f} thousand dollars")

# %% [markdown]
r"""
The same line, and it never asked for a learning rate. How it manages that is part of next week.

## Quiz
"""

# %%
quiz("week01")

# %% [markdown]
r"""
## Summary

You built a learning algorithm out of three parts, and you will meet the same three again and again:

| Part | The question it answers | This week |
|---|---|---|
| **Hypothesis** $h_\theta(x)$ | What rules are allowed? | $\theta_0 + \theta_1 x$ |
| **Cost** $J(\theta)$ | How wrong is this rule? | $\frac{1}{2m} \sum (h_\theta(x^{(i)}) - y^{(i)})^2$ |
| **Optimizer** | How do we find a better one? | $\theta_j := \theta_j - \alpha \frac{1}{m} \sum (h_\theta(x^{(i)}) - y^{(i)}) \, x_j^{(i)}$, for all $j$ at once |

Squared error is convex, so downhill leads to the best line from anywhere. Too small an $\alpha$ wastes your time, too large an $\alpha$
diverges, and a plot of $J$ tells you which you have.

| Symbol | Meaning |
|---|---|
| $m$ | the number of training examples |
| $x^{(i)}$, $y^{(i)}$ | the features and the target of example $i$, with $x_0 = 1$ |
| $\theta_0$, $\theta_1$ | the parameters: intercept and slope |
| $\frac{\partial J}{\partial \theta_j}$ | the slope of the cost as $\theta_j$ alone changes; all of them together are the gradient |
| $\alpha$ | the learning rate |

## On your own

Every week ends with a task like this one: new data, no function to fill in, and a check that looks only at your result. Use your own functions or the course's, and copy from the cells above as freely as you like. But give your variables new names, such as `X_flights`, because the lesson's own cells still need their `X` and `y`.

How fast does an airliner fly? Dividing distance by time gives too low an answer, because every flight spends a while climbing and a while lining up to land. A line can tell the two apart: its slope is the time that each extra mile takes, and its intercept is the time that is lost however short the trip. Here are 200 flights that left New York in 2013, from the US Bureau of Transportation Statistics.
"""

# %%
from coursekit.exercises.tasks import week01 as task

distance, minutes = task.load()

alt = "Two hundred flights. Time in the air rises with distance, close to a straight line."
charts.scatter(distance, minutes, ("distance (100 miles)", "time in the air (minutes)"), alt)

# %% [markdown]
r"""
Fit that line by gradient descent, in the units of the picture. Start from $\theta_0 = \theta_1 = 0$, and get $J$ to within 1% of the lowest possible in **at most 1,000 steps**. Hand in the whole path, so that the check can tell you how the walk went. Allow 15 minutes.

Before you check, read the speed in miles an hour off your $\theta_1$. Is it believable?
"""

# %%
flight_path = None  # every θ that your descent visits

check("flight_time", flight_path)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Does the unit of price matter?

Squaring makes 10 into 100, but 0.1 into 0.01. It seems to magnify large errors and shrink small ones, with 1 as the dividing
line. If we measured prices in millions, every error would be below 1. In dollars, they would all be far above it.

**Predict first:** would those give different lines, so that $y$ has to be brought to the right size first?
"""

# %%
in_thousands = {}
for unit, factor in {"dollars": 1000, "thousands": 1, "millions": 0.001}.items():
    fit = optimize.gradient_descent(linear.gradient, np.zeros(2), X, y * factor, 0.3, 1000)[-1]
    in_thousands[unit] = fit / factor
    print(f"{unit:>9}: θ₁ = {fit[1]:<8.6g} converted to thousands, θ = {(fit / factor).round(3)}")

# %% [markdown] next="week02_multivariate_regression"
r"""
<details><summary><b>The answer</b></summary>

No. It is the same line each time, found with the same α in the same number of steps.

</details>

Only the *ratios* between errors matter. A miss twice as large costs four times as much, whether that is 400 against 100 or 0.04 against 0.01. Changing the
unit multiplies every line's cost by the same number, and so cannot change the winner. The units of the *features* are another story, which is next week's.

**Previous:** [A NumPy refresher](numpy_refresher.ipynb) · **Next:** [Week 2: Many features](week02_multivariate_regression.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
