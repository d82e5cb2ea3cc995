# %% [markdown]
r"""
# A NumPy refresher

The course gets by on three ideas from NumPy: shapes, broadcasting and `@`. This page takes about
fifteen minutes. Guess each cell's output before you look at it.

## Shapes

An array is a grid of numbers, and its **shape** says how long the grid is in each direction. Here are
three houses, one per row, with their floor area (in thousands of square feet) and their bedrooms.
"""

# %%
import numpy as np

X = np.array([[1.0, 2.0], [1.5, 3.0], [2.0, 4.0]])
prices = np.array([120.0, 180.0, 270.0])

print(X)
print("shapes:", X.shape, prices.shape)

# %% [markdown]
r"""
`X` is a **matrix** of shape `(3, 2)`: rows first, then columns. `prices` is a **vector** of shape `(3,)`.
It is neither a row nor a column, just three numbers. Every exercise gives the shapes that go in and
come out, and printing `.shape` is the quickest way to find a bug.

Indexing takes the row, then the column. A colon means "all of them", `1:` means "from 1 on", and `-1` is the last.
A list of positions picks out several at once. `X.T`, the **transpose**, turns the columns into rows.
"""

# %%
print("first house:      ", X[0])
print("bedroom column:   ", X[:, 1])
print("all but the first:", prices[1:])
print("last, then first: ", prices[[-1, 0]])
print("transposed:")
print(X.T)

# %% [markdown]
r"""
You will seldom type an array out. These functions make the usual ones. Random numbers come from a
**generator**, and the *seed* that you give it, here 0, makes them the same on every run.
"""

# %%
rng = np.random.default_rng(0)
print("zeros and ones:       ", np.zeros(3), np.ones(3))
print("counting:             ", np.arange(3))
print("5 points from 0 to 1: ", np.linspace(0, 1, 5))
print("random, around zero:  ", rng.normal(size=3).round(2))
print("0 to 4, shuffled:     ", rng.permutation(5))
print("two vectors, side by side:")
print(np.column_stack([np.ones(3), prices]))

# %% [markdown]
r"""
## Arithmetic without loops

Arithmetic and comparisons apply to every entry. A comparison gives an array of `True` and `False`,
which count as 1 and 0 in a sum, and which can pick entries out of another array.
"""

# %%
guesses = np.array([130.0, 170.0, 240.0])
errors = guesses - prices

print("errors:        ", errors)
print("squared:       ", errors**2)
print("too low?       ", errors < 0, "- that is", np.sum(errors < 0), "of them")
print("their prices:  ", prices[errors < 0])
print("chosen by test:", np.where(errors < 0, "low", "high"))

# %% [markdown]
r"""
`sum`, `mean` and `max` boil a whole array down to one number, unless you name an **axis**. The axis that
you name is the one that disappears: from shape `(3, 2)`, `axis=0` leaves `(2,)`, one result per column.
"""

# %%
print("everything:", X.sum())
print("per column:", X.sum(axis=0))
print("per row:   ", X.sum(axis=1))

# %% [markdown]
r"""
## Broadcasting

When two shapes differ, NumPy lines them up from the right and repeats the smaller array to fill the
gap. `(3, 2)` minus `(2,)` subtracts the same two numbers from every row, which is just what you want
for subtracting each column's mean:
"""

# %%
print(X - X.mean(axis=0))

# %% [markdown]
r"""
An axis of length 1 is repeated too, and that sets the best-known trap in NumPy. A column of shape
`(3, 1)` minus a vector of shape `(3,)` is not three differences. (`reshape` pours the same numbers into
another shape.)
"""

# %%
print(guesses.reshape(3, 1) - prices)

# %% [markdown]
r"""
It is nine: every guess against every price. There is no error message, and a `np.sum` on the next
line would hide the evidence. The course avoids this with one habit: **vectors are always `(m,)`, never
`(m, 1)`.**

## The `@` operator

Suppose that a house costs 100 per unit of area and 10 per bedroom. To price one house you multiply pair by
pair and add up, which is called a **dot product**. `@` does it. With a matrix on the left, it does it for
every row.
"""

# %%
rates = np.array([100.0, 10.0])

print("by hand:    ", 1.0 * 100 + 2.0 * 10)
print("one house:  ", X[0] @ rates)
print("every house:", X @ rates)

# %% [markdown]
r"""
The two sizes that touch the `@` must match, and they vanish: `(3, 2) @ (2,)` gives `(3,)`. With two
matrices, `(3, 2) @ (2, 5)` gives `(3, 5)`, and holds the dot product of each row of the first with each
column of the second. Do not confuse it with `*`, which multiplies but does not add.

## Two names, one array

`b = a` does not copy anything, and neither does a slice. `-=` and `b[0] = ...` change the array itself,
under all of its names. `b = b - 1` builds a new array and leaves the old one alone.
"""

# %%
a = np.array([1.0, 2.0])

b = a
b = b - 1
print("after b = b - 1, a is", a)

b = a
b -= 1
print("after b -= 1,    a is", a)

# %% [markdown]
r"""
This matters inside a function, where `theta -= step` would change the caller's `theta`. If you want an
array of your own to change, ask for `theta.copy()`.

## A lab of your own

<in-jupyterlab>Whenever you wonder "what if this number were different?", you can put a slider on it. What you draw
beforehand stays. What the function draws is replaced at every move, and the text that it returns
appears under the picture.
"""

# %%
from coursekit.live import Lab, Slider

lab = Lab("Three houses, and a line through the origin with an adjustable slope.")
ax = lab.axes[0]
ax.plot(X[:, 0], prices, "ko")
ax.set(xlim=(0, 2.5), ylim=(0, 350), xlabel="area (1,000 sq ft)", ylabel="price ($1,000s)")


@lab.draws(rate=Slider.linear("price per unit of area", 50, 200, step=5, start=100))
def draw(rate):
    ax.plot([0, 2.5], [0, 2.5 * rate])
    return f"The errors are {rate * X[:, 0] - prices}."


lab.show()

# %% [markdown] next="math_primer"
r"""
No slope makes all three errors zero. Which slope is best, then? That question is where week 1 begins.
You can go there now. The math primer can wait until a week sends you to one of its sections.

**Previous:** [Start here](00_start_here.ipynb) · **Next:** [A math primer](math_primer.ipynb), or straight to [Week 1: Linear regression](week01_linear_regression.ipynb)
"""
