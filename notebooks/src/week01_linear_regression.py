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

Allow about two hours. There are four exercises, and none needs more than six lines.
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

The same table can pose all three problems:
"""

# %%
print("regression, predict the price:     ", y[:5].round())
print("classification, is it above 150?   ", y[:5] > 150)
print("unsupervised, only the inputs known:", area[:5].round(1))

# %% [markdown]
r"""
Your friend wants an amount, and we have answers to learn from. This is supervised regression.

## 2. The hypothesis

We need a rule that turns any area into a price. The dots rise roughly along a line, so try a line:

$$h_\theta(x) = \theta_0 + \theta_1 x$$

The rule $h$ is called the **hypothesis**, or the model. The numbers $\theta_0$ and $\theta_1$ ("theta zero" and
"theta one") are its **parameters**. $\theta_1$ is the slope: what each extra thousand square feet adds to the
price. $\theta_0$ is the intercept, which slides the whole line up or down. With $\theta_0 = 50$ and $\theta_1 = 100$,
your friend's house comes out at $50 + 100 \times 1.8 = 230$ thousand dollars.

Notice the division of labor. *We* chose the shape of the rule. The data will choose the two numbers,
and that is all that "learning" means here.

One bookkeeping trick will pay off for the rest of the course. $\theta_1$ multiplies a feature, while $\theta_0$
stands alone. So we invent a feature $x_0$ that is 1 for every house, and call the area $x_1$:

$$h_\theta(x) = \theta_0 x_0 + \theta_1 x_1$$

Now both parameters play the same role, and one formula will serve for both. In code, the features go in
a matrix `X` with one row per house: first the 1, then the area.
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
up the products (see the [refresher](numpy_refresher.ipynb)).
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

Start with one house. The line says $h_\theta(x^{(i)})$ and the buyer paid $y^{(i)}$, so the **error**, or *residual*, is
$h_\theta(x^{(i)}) - y^{(i)}$. Too high and too low are both bad, and they must not cancel, so we square each
error. Then we average over the houses, and halve:

$$J(\theta) = \frac{1}{2m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right)^2$$

The $\sum$ is a `for` loop that adds: work out what follows for $i = 1, 2, \dots, m$, and total the results. $J$ is the
**squared-error cost**. It is written as a function of $\theta$ alone, because the data is fixed. The houses have been
sold, and the only thing we can change is the line.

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

Every choice of $(\theta_0, \theta_1)$ has a cost. Think of the two parameters as east and north, and of the cost as the
height of the ground there. Each *line* through the data is then one *place* in a landscape, and the best
line is the lowest place.
"""

# %%
plots.bowl(X, y)

# %% [markdown]
r"""
The picture on the right is a **contour plot**, the kind that hikers use. Each ring joins places of equal
height: different lines that are equally wrong. We will use it from now on, because it is easier to draw on.

### Lab: fit the line by hand

The left panel shows your line, with a gray stick for each error. The right panel shows the same line
as a dot on the map. If the line leaves the chart, arrowheads point the way it went. Get $J$ to within 1% of the lowest possible.

**Predict first:** you tune the slope until $J$ is as low as it will go, and then tune the intercept in the same
way. Are you done?
"""

# %%
labs.fit_by_hand(area, y, predict, linear_cost, LABELS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

You are far from done. From the starting position, neither slider helps much on its own, and yet $J$ is more
than twice what it could be. Raise the slope, and the line swings up over all the houses, so you have to
lower the intercept to bring it back. Then the slope can go up a little more.

That is why the rings are long and tilted. Along the valley floor lie the lines that pass through the middle of
the cloud at different angles, and they differ little in cost. Step out of the valley, and the line misses the
cloud altogether. To make progress you have to move **both parameters together**. The bottom is near
$\theta_0 = -7$, $\theta_1 = 130$, where $J$ is 1,421. It is not zero, because no line passes through all 60 dots.

</details>

The landscape has a property that is about to matter a great deal. Pick any two places on it and
stretch a string between them: the ground never rises above the string. A function like that is called
**convex**. Squared error is convex because each house contributes a parabola, and adding up shapes that all
curve upward can never produce a hump.
"""

# %%
plots.convex_or_not()

# %% [markdown]
r"""
On the right, a ball could roll into the shallower dip and stay there. That is a **local minimum**: lower than
everything nearby, but not the lowest of all, the **global minimum**. A convex cost has no such traps. If some
other place were lower than yours, the string to it would slope down, and the ground under the string would
too. So if you keep walking downhill until you cannot, you are at the very bottom.

All that we need now is to know which way is downhill.

## 5. Which way is down?

Stand somewhere on the map and nudge one parameter by a tiny amount. The change in cost, divided by the size
of the nudge, is the slope of the ground in that direction. It is called the **partial derivative**, and is
written $\frac{\partial J}{\partial \theta_1}$ for a nudge to $\theta_1$. If it is positive, raising $\theta_1$ takes you uphill. If it is negative,
downhill.

We can find it with nothing but algebra. Take one house, with area $x$ and error $e = \theta_0 + \theta_1 x - y$. Add a
small amount $d$ to $\theta_1$. The prediction goes up by $d \, x$, so the error becomes $e + d\,x$, and half its square becomes

$$\tfrac{1}{2}(e + d\,x)^2 = \tfrac{1}{2}e^2 + d \, e \, x + \tfrac{1}{2} d^2 x^2 .$$

The first term is what the house cost before, so the other two are the change. Divide them by the nudge $d$:

$$\frac{\text{change in cost}}{d} = e \, x + \tfrac{1}{2} d \, x^2 .$$

As the nudge shrinks toward nothing, the last term vanishes, and $e\,x$ is left. (There went the $\frac{1}{2}$, canceled by
the 2 in the middle term of the square.) $J$ is the average over all the houses, so its slope is the average
of $e\,x$. A nudge to $\theta_0$ works the same way, except that it moves each prediction by $d \times 1$:

$$\frac{\partial J}{\partial \theta_0} = \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right)
\qquad\qquad
\frac{\partial J}{\partial \theta_1} = \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x_1^{(i)}$$

Thanks to $x_0 = 1$, these are one formula: *the slope for $\theta_j$ is the average of error times $x_j$.* It makes sense in
words, too. If the predictions are too high on average, lower the intercept. If they are too high especially
for the large houses, lower the slope.

Never trust a derivation that you can test. Let us really nudge $\theta_1$, and compare. Here `linear.cost` is the course's
version of the function that you just wrote.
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

The array of all the partial derivatives is called the **gradient**. As an arrow on the map, it points in the
direction of steepest *ascent*. Write it.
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
downhill, feel again, and take another. That is the entire algorithm:

$$\text{repeat:} \qquad \theta_j := \theta_j - \alpha \, \frac{\partial J}{\partial \theta_j} \qquad \text{for } j = 0 \text{ and } j = 1$$

The sign $:=$ means "becomes", like Python's `=`. The minus turns uphill into downhill. The number $\alpha$ (alpha) is the
**learning rate**, which you choose: it sets how long a step you take for a given steepness. You do not have to
slow down by hand as you arrive. Near the bottom the ground flattens, the gradient shrinks, and the steps shrink with it.

There is one rule to respect. **Measure both slopes first, then move both parameters.** If you move $\theta_0$ and only then
measure the slope for $\theta_1$, you are mixing readings from two different places. One step shows the difference:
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
The second version often reaches the bottom too, which is why the bug can go unnoticed. But it is a different
algorithm, and what you learn about gradient descent will not quite apply to it. With arrays, the right way is also
the short way: one subtraction moves every parameter at once.

### Exercise: gradient descent

Your function is handed the gradient *function* as an argument, and calls it as `gradient(theta, X, y)`. That way it
knows nothing about lines or houses, and will be able to train other models unchanged. Return every $\theta$ that you
visit, starting with the one you were given, so that the lab can draw the path.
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

# %%
labs.descent(area, y, linear_gradient, gradient_descent, LABELS).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Every run that works has two phases. First comes a quick drop into the valley, as the line finds the right height.
Then comes a long walk along the valley floor, where the ground is nearly level and the line slowly tilts.

- **Up to α = 0.2 it crawls.** Every step helps, but 200 of them are not enough.
- **At 0.24 and 0.28 it converges**, which means that it settles at the bottom, without ever crossing the valley.
- **From 0.35 it overshoots.** Steps cross the valley floor and land part of the way up the far side. At first that is
  just a small hook in the path, and by 0.53 it is a plain zigzag. It dies away, and the longer steps still pay: α = 0.56
  gets within 1% of the lowest cost in 74 steps.
- **At 0.6 it diverges.** Each step lands farther up the far side than it started. The ground is steeper there, so the
  next step is longer still.

So it goes wrong all at once: the fastest learning rate and a useless one are less than a tenth apart. Next week you will
calculate exactly where the edge is. Remember the right-hand panel. With more than two parameters there is no map to
draw, but you can always plot $J$, and **if $J$ goes up, α is too large** (or the gradient has a bug).

</details>

Now we can answer your friend. We give descent plenty of steps, with a learning rate safely short of the edge.
"""

# %%
path = optimize.gradient_descent(linear.gradient, np.zeros(2), X, y, alpha=0.3, steps=2000)
theta = path[-1]
her_price = theta[0] + theta[1] * 1.8
typical_miss = np.mean(np.abs(linear.predict(theta, X) - y))

print(f"θ₀ = {theta[0]:.1f}, θ₁ = {theta[1]:.1f}, J = {linear.cost(theta, X, y):,.0f}")
print(f"her house: {her_price:.0f} thousand dollars")
print(f"average miss on the 60 houses: {typical_miss:.0f} thousand dollars")

# %% [markdown]
r"""
About 226,000 dollars, with each extra square foot worth about 130. Tell her the third line as well: this model misses the
very houses it learned from by 37,000 dollars on average, because it knows nothing about a house but its size. And do not
read much into $\theta_0$. Taken literally, it says that a house with no floor has a negative price, but we have no examples
anywhere near zero, and a model knows only the territory that its data covers.

## 7. Three questions to settle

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
    return min(guesses, key=lambda g: np.mean(penalty(g - prices)))


for name, penalty in penalties.items():
    before, after = best_guess(five, penalty), best_guess(five + [0, 0, 0, 0, 500], penalty)
    print(f"{name:>8}: best guess {before:5}; with the mansion 500 more, {after:5}")

# %%
plots.three_penalties(five)

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The **plain error** is no cost at all. It rewards guessing low, without limit, and it stopped at −1,000 only because our search did.

The **absolute error** is a perfectly good cost, and convex too. It picks 140, the *median*: the middle house. Raising the mansion's
price does not move it.

The **squared error** picks 200, the *mean*, and the mansion drags it to 300. So squaring is the more sensitive to outliers.

We square because the result is smooth. Its slope fades to zero as you near the bottom, so descent slows down and settles. The
absolute error has a kink at the bottom, where the slope flips from negative to positive without fading, and steps of a fixed α keep
hopping across it. When your data has wild outliers, that can be a price worth paying.

</details>

### Does it matter whether the errors are above or below 1?

Squaring makes 10 into 100, but 0.1 into 0.01. It seems to magnify large errors and shrink small ones, with 1 as the dividing
line. If we measured prices in millions, every error would be below 1. In dollars, they would all be far above it.

**Predict first:** would those give different lines, so that $y$ has to be brought to the right size first?
"""

# %%
in_thousands = {}
for unit, factor in {"dollars": 1000, "thousands": 1, "millions": 0.001}.items():
    fit = optimize.gradient_descent(linear.gradient, np.zeros(2), X, y * factor, 0.3, 2000)[-1]
    in_thousands[unit] = fit / factor
    print(f"{unit:>9}: θ₁ = {fit[1]:<8.6g} converted to thousands, θ = {(fit / factor).round(3)}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

It is the same line each time, found with the same α in the same number of steps. Only the *ratios* between errors matter. A miss
twice as large costs four times as much, whether that is 400 against 100 or 0.04 against 0.01. Changing the unit multiplies every
line's cost by the same number, and so cannot change the winner. There is nothing special about 1.

The units of the *features* are another story, which is next week's.

</details>

### Does convex mean that there is exactly one best answer?

Suppose that a clerk copies the area column twice, so that the model becomes $\theta_0 + \theta_1 x + \theta_2 x$. The cost is still a sum
of parabolas, so it is still convex.

**Predict first:** will descents from three different starting points end in the same place?
"""

# %%
X_twice = np.column_stack([X, area])
endings = []
for start in ([0, 0, 0], [0, 200, 0], [0, -100, 300]):
    end = optimize.gradient_descent(linear.gradient, np.array(start), X_twice, y, 0.2, 3000)[-1]
    endings.append(end)
    J, total = linear.cost(end, X_twice, y), end[1] + end[2]
    print(f"θ₁ = {end[1]:6.1f}   θ₂ = {end[2]:6.1f}   θ₁ + θ₂ = {total:.1f}   J = {J:,.0f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Three different places, all at the same height. The model depends only on the sum $\theta_1 + \theta_2$, so the bowl has become a gutter with
a perfectly level floor. Convexity promises that **every local minimum is a global one**. It does not promise that there is only one.
The predictions are the same anywhere along the gutter, but it would be a mistake to read a meaning into $\theta_1$ or $\theta_2$ alone.

</details>

## 8. The same in scikit-learn

Now that you know what is inside, you are entitled to the shortcut. scikit-learn is the standard Python library for this kind of
work. It wants the features as a matrix, even if there is only one, and it looks after the intercept itself, so we leave out the ones.
"""

# %%
from sklearn.linear_model import LinearRegression

model = LinearRegression().fit(X[:, 1:], y)

print(f"θ₀ = {model.intercept_:.1f}, θ₁ = {model.coef_[0]:.1f}")
print(f"her house: {model.predict([[1.8]])[0]:.0f} thousand dollars")

# %% [markdown]
r"""
The same line, and it never asked for a learning rate. How it manages that is also part of next week.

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

**Previous:** [A NumPy refresher](numpy_refresher.ipynb) · **Next:** [Week 2: Many features](week02_multivariate_regression.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
