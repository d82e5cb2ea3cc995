# %% [markdown]
r"""
# A math primer

This page teaches the math that the course uses beyond school algebra. You need not read it before week 1. When a week links to a section, work through that one, and go back.

Each section takes about half an hour. Have paper and a calculator ready.

| Section | The question | First needed in |
|---|---|---|
| [1. Slopes](math_primer.ipynb#1.-Slopes) | How steep is a curve? | week 1 |
| [2. The chain rule](math_primer.ipynb#2.-The-chain-rule) | How does a change pass through several steps? | week 5 |
| [3. Exponentials and logarithms](math_primer.ipynb#3.-Exponentials-and-logarithms) | What is $e$, and why take logs? | week 2 |
| [4. Vectors](math_primer.ipynb#4.-Vectors) | What does a dot product measure? | week 2 |
| [5. Matrices](math_primer.ipynb#5.-Matrices) | What does a matrix do? | week 2 |
| [6. Eigenvectors](math_primer.ipynb#6.-Eigenvectors) | Which directions does a matrix only stretch? | week 8 |
| [7. Mean, variance and the Gaussian](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian) | How spread out is the data? | week 2 |
| [8. Conditional probability](math_primer.ipynb#8.-Conditional-probability) | How does evidence change a probability? | week 3 |
| [9. Symbols](math_primer.ipynb#9.-Symbols) | How do I read this formula? | week 1 |

For arrays, shapes and `@`, see the [NumPy refresher](numpy_refresher.ipynb).
"""

# %% [markdown]
r"""
## 1. Slopes

*First needed in week 1, to make a model's errors smaller.* <not-on-web>Run the next cell first.</not-on-web>
"""

# %%
from coursekit import problem
from coursekit.labs import math_primer as labs

# %% [markdown]
r"""
A road that climbs 3 meters while it goes 10 forward has a **slope** of 0.3. The slope is the change in height, the **rise**, divided by the distance forward, the **run**. A road that falls has a negative slope.

A curve's steepness changes, so we ask for its slope at one point. Take $f(x) = x^2$ at $x = 1$, where the height is 1. The curve bends during a long run, so we try shorter and shorter ones:

| Run | New height | Rise | Rise ÷ run |
|--:|--:|--:|--:|
| 1 | $2^2 = 4$ | 3 | 3 |
| 0.1 | $1.1^2 = 1.21$ | 0.21 | 2.1 |
| 0.01 | $1.01^2 = 1.0201$ | 0.0201 | 2.01 |

The results approach 2. That is the curve's slope at $x = 1$. The lab shows this measurement on the left, and its result for every $x$ on the right.

**Predict first:** move to the bottom, $x = 0$. What will rise ÷ run approach as you shorten the run?
"""

# %%
labs.tangent().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It approaches 0, because the bottom is level. At any $x$, it approaches $2x$.

</details>

As the run shrinks, the red line becomes the **tangent**: the line that touches the curve and has the same direction there. Its slope is the **derivative**, written $f'(x)$ or $\frac{df}{dx}$. It says: *change $x$ by a small amount, and $f$ changes by about $f'(x)$ times that amount.*
"""

# %%
problem("rise_over_run")

# %% [markdown]
r"""
### Rules for derivatives

Algebra does the measurement for every $x$ at once. Call the run $r$:

$$\frac{\text{rise}}{\text{run}} = \frac{(x + r)^2 - x^2}{r} = \frac{2xr + r^2}{r} = 2x + r$$

As $r$ shrinks, $2x$ is left. The same method gives these rules:

| Rule | Function | Derivative |
|---|---|---|
| a constant has slope 0 | $7$ | $0$ |
| a line has one slope | $5x$ | $5$ |
| $x^k$ gives $kx^{k-1}$ | $x^3$ | $3x^2$ |
| a constant factor stays | $4x^2$ | $4 \times 2x = 8x$ |
| the slopes of a sum add | $4x^2 + 5x + 7$ | $8x + 5$ |

Find the derivative first, and put in the number last. At $x = 2$, the last function has slope $8 \times 2 + 5 = 21$.
"""

# %%
problem("derivative_by_the_rules")

# %% [markdown]
r"""
### More than one input

The function $f(x, y) = x^2 + 3y^2$ has two inputs, so it has two slopes. A **partial derivative**, written with $\partial$, changes one input and treats the other as a constant. At the point $(2, 1)$:

1. Change only $x$. Then $3y^2$ is constant, so $\frac{\partial f}{\partial x} = 2x = 4$.
2. Change only $y$. Then $x^2$ is constant, so $\frac{\partial f}{\partial y} = 6y = 6$.

The list of these slopes, $(4, 6)$, is the **gradient**, $\nabla f$. We draw it as an arrow that goes 4 across for every 6 up.
"""

# %%
problem("two_partial_derivatives")

# %% [markdown]
r"""
The graph of our $f$ is a bowl, which the lab shows from above. Each ring, or **contour**, joins points of equal height.

**Predict first:** at $(2, 1)$, the arrow opposite to the gradient does not point at the bottom. From which points will it?
"""

# %%
labs.gradient().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Only where $x$ or $y$ is 0. Elsewhere it leans toward the $y$ direction, in which the bowl is steeper.

</details>

The gradient crosses the contours at a right angle, and points the steepest way *up*: a step in $y$ gains 6 where a step in $x$ gains 4, so the best step has more $y$. The opposite way is the steepest way down, but may miss the bottom. So to reach the bottom, take a short step, and compute the gradient again.
"""

# %% [markdown]
r"""
## 2. The chain rule

*First needed in week 5, to train a neural network.* <not-on-web>Run the next cell first.</not-on-web>
"""

# %%
from coursekit import problem
from coursekit.labs import math_primer as labs
from coursekit.plots import math_primer as plots

# %% [markdown]
r"""
One turn of a bicycle's pedals turns the wheel 3 times. One turn of the wheel moves you 2 meters. So one turn of the pedals moves you $3 \times 2 = 6$ meters. When one change causes the next, their rates multiply.

A [slope](math_primer.ipynb#1.-Slopes) is such a rate. The slope $\frac{dy}{dx}$ says how many times as far $y$ moves, when $x$ moves a little. If $u$ depends on $x$, and $y$ depends on $u$, the slopes multiply. This is the **chain rule**:

$$\frac{dy}{dx} = \frac{du}{dx} \times \frac{dy}{du}$$

With slopes of 3 and 2, raising $x$ by 0.01 raises $u$ by 0.03, and $y$ by 0.06.
"""

# %%
problem("rates_multiply")

# %% [markdown]
r"""
### A formula as a chain

To find the slope of $y = (2x + 1)^2$, split it into two simple steps. The line $u = 2x + 1$ has slope 2. The square $y = u^2$ has slope $2u$, which depends on $u$. So we need the values before the slopes.
"""

# %%
plots.chain_of_steps()

# %% [markdown]
r"""
1. Go forward for the values: $x = 1$ gives $u = 3$, and $y = 9$.
2. Find each step's slope *at its own input*. The square receives 3, so its slope is $2 \times 3 = 6$.
3. Multiply the slopes: $2 \times 6 = 12$.

To check, raise $x$ by 0.001. Then $y = 3.002^2 \approx 9.012$, which has moved 12 times as far.
"""

# %%
problem("chain_of_two_steps")

# %% [markdown]
r"""
The lab draws each step, and then both together. The red lines show the slopes.

**Predict first:** at which $x$ is the slope of the whole chain 0?
"""

# %%
labs.chain().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At $x = -0.5$. There $u = 0$, so the square has slope 0.

</details>

One step with slope 0 stops a change from passing through.

A longer chain only has more factors. A model with a parameter $\theta$ predicts $h = \theta x$, and the true answer is $y$. Its error is $e = h - y$, and its cost is $J = \frac{1}{2}e^2$. As $\theta$ changes, these three steps have slopes $x$, 1 and $e$. So $\frac{dJ}{d\theta} = e\,x$: error times input, which week 1 found without the chain rule.

### When there are two paths

Suppose that $a = 2x$, $b = x + 3$, and $y = ab$. A change in $x$ now reaches $y$ twice, and the two effects add.
"""

# %%
plots.two_paths()

# %% [markdown]
r"""
1. Go forward: $x = 1$ gives $a = 2$ and $b = 4$.
2. If only $a$ changes, $y = 4a$, with slope 4. So the path through $a$ gives $2 \times 4 = 8$.
3. If only $b$ changes, $y = 2b$, with slope 2. So the path through $b$ gives $1 \times 2 = 2$.
4. Add the paths: $8 + 2 = 10$.

Indeed, $y = 2x^2 + 6x$ has slope $4x + 6 = 10$.
"""

# %%
problem("chain_with_two_paths")

# %% [markdown]
r"""
A neural network has millions of paths, and needs only these two rules: **multiply along a path, and add the paths.**
"""

# %% [markdown]
r"""
## 3. Exponentials and logarithms

*First needed in week 2, for log scales.* <not-on-web>Run the next cell first.</not-on-web>
"""

# %%
import numpy as np

from coursekit import problem
from coursekit.labs import math_primer as labs
from coursekit.plots import math_primer as plots

# %% [markdown]
r"""
Start at 1 and keep doubling. After $x$ steps you have $2^x$, an **exponential** with **base** 2. A step backward halves the number, so it becomes small, but never 0 or negative.

| $x$ | −2 | −1 | 0 | 1 | 2 | 3 |
|---|---|---|---|---|---|---|
| $2^x$ | 1/4 | 1/2 | 1 | 2 | 4 | 8 |

Half a step multiplies by $\sqrt{2}$.

A **logarithm**, or log, reads this table from bottom to top: how many steps give this number? Since $2^3 = 8$, we write $\log_2 8 = 3$. In the same way, $\log_2 \frac{1}{4} = -2$.
"""

# %%
problem("powers_and_logs_of_two")

# %% [markdown]
r"""
### Log scales

No ordinary axis shows both 0.01 and 100 clearly. A **log scale** places each number by its logarithm, so equal distances stand for equal *factors*.
"""

# %%
plots.log_scale()

# %% [markdown]
r"""
What lies halfway between 2 and 18 on a log scale? The whole distance is a factor of 9. Each half is a factor of $\sqrt{9} = 3$, so the answer is $2 \times 3 = 6$.
"""

# %%
problem("halfway_on_a_log_scale")

# %% [markdown]
r"""
### The number e

The higher an exponential is, the faster it rises. Its [slope](math_primer.ipynb#1.-Slopes), or steepness, is a fixed multiple of its height. For base 2, that multiple is 0.693.

**Predict first:** for which base does the slope *equal* the height?
"""

# %%
labs.powers().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The two curves meet at a base of about 2.718.

</details>

That base is called $e$. **The slope of $e^x$ is $e^x$**, which keeps formulas short. It is also written $\exp(x)$. Its logarithm is the **natural logarithm**. In this course and in NumPy, a plain $\log$ means that one, but on a calculator you must press *ln*.

**The slope of $\log x$ is $1/x$.** Test it: $\log 5 = 1.6094$ and $\log 5.01 = 1.6114$, so rise ÷ run is $0.002 / 0.01 = \frac{1}{5}$.
"""

# %%
plots.exp_and_log()

# %% [markdown]
r"""
### Logs turn products into sums

Three doublings and then two more make five doublings. So when the numbers multiply, $8 \times 4 = 32$, their logs add, $3 + 2 = 5$. This holds in every base. In the examples, $\log 2 \approx 0.7$ and $\log 5 \approx 1.6$.

| Rule | Example |
|---|---|
| $e^a e^b = e^{a + b}$ | $e^{0.7} e^{1.6} = e^{2.3} \approx 10$ |
| $\log(ab) = \log a + \log b$ | $\log 10 \approx 0.7 + 1.6 = 2.3$ |
| $\log(a^k) = k \log a$ | $\log 25 = \log(5^2) \approx 2 \times 1.6 = 3.2$ |
| $\log(a/b) = \log a - \log b$ | $\log \frac{1}{5} \approx 0 - 1.6 = -1.6$ |

There is no such rule for $\log(a + b)$.
"""

# %%
problem("logs_by_the_rules")

# %% [markdown]
r"""
This matters because models multiply many probabilities. Here are 400, each of them 0.1.
"""

# %%
chances = np.full(400, 0.1)

print("the product:        ", np.prod(chances))
print("the sum of the logs:", np.sum(np.log(chances)).round(1))

# %% [markdown]
r"""
The true product, $10^{-400}$, is too small for NumPy to store, so it became 0. That is **underflow**. Its log is an ordinary number. A larger number always has a larger log, so we can compare the logs instead of the products.
"""

# %% [markdown]
r"""
## 4. Vectors

*First needed in week 2, where every example is a vector.* <not-on-web>Run the next cell first.</not-on-web>
"""

# %%
from coursekit import problem
from coursekit.labs import math_primer as labs
from coursekit.plots import math_primer as plots

# %% [markdown]
r"""
A **vector** is a list of numbers, called its **entries**. You buy 3 apples and 4 pears: that is the vector $a = (3, 4)$. Their prices are $b = (2, 1)$. To get the bill, multiply the entries in pairs, and add:

$$a \cdot b = 3 \times 2 + 4 \times 1 = 10$$

This is the **dot product**. It takes two vectors with equally many entries, and gives *one number*. It is also written $a^T b$, and in NumPy `a @ b`. A linear model predicts in this way.
"""

# %%
problem("dot_product_of_three_entries")

# %% [markdown]
r"""
### Length and distance

We can draw $(3, 4)$ as the point 3 across and 4 up, or as the arrow from $(0, 0)$ to that point. Vectors add and subtract entry by entry. Multiplying by a number stretches the arrow: $2a = (6, 8)$.
"""

# %%
plots.arrows()

# %% [markdown]
r"""
The arrow is the long side of a right triangle, so Pythagoras' theorem gives its **length**, or **norm**. It is written with double bars, and works for any number of entries:

$$\lVert a \rVert = \sqrt{a_1^2 + a_2^2 + \dots + a_n^2} \qquad\qquad \lVert (3, 4) \rVert = \sqrt{9 + 16} = 5$$

The **distance** between two points is the length of their difference, $\lVert a - b \rVert$. For our two:

1. Subtract: $(3, 4) - (2, 1) = (1, 3)$.
2. Square and add: $1 + 9 = 10$. This is the *squared distance*.
3. Take the root: $\sqrt{10} = 3.16$.
"""

# %%
problem("distance_between_points")

# %% [markdown]
r"""
### Projection

In the lab, a dotted line goes from the tip of $b$ to the line of $a$, at a right angle. The green bar that it marks is the **projection** of $b$ onto $a$: how far $b$ goes in the direction of $a$.

**Predict first:** at which angle is the projection 0? What is the dot product there?
"""

# %%
labs.dot_product().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At 90°, both are 0. Beyond it, both are negative.

</details>

So the dot product is positive when two arrows point roughly the same way, and negative when they point roughly opposite ways. At a right angle it is 0, and the vectors are called **orthogonal**.

The dot product is the length of $a$ times the projection. You can see this in the lab, where $a$ is $(3, 0)$, so $a \cdot b$ is 3 times the first entry of $b$. To see it for any $a$, multiply out the squared distance:

$$\lVert a - b \rVert^2 = \sum_j (a_j - b_j)^2 = \lVert a \rVert^2 + \lVert b \rVert^2 - 2\, a \cdot b$$

Turning both arrows together changes none of these three lengths, so it cannot change $a \cdot b$. And we can always turn them until $a$ points to the right, as in the lab. So:

$$\text{projection of } b \text{ onto } a = \frac{a \cdot b}{\lVert a \rVert}$$

The projection of $(2, 1)$ onto $(3, 4)$ is $10 / 5 = 2$.

Dividing a vector by its length gives a **unit vector**, of length 1: here $(0.6, 0.8)$. A dot product with a unit vector *is* the projection: $0.6 \times 2 + 0.8 \times 1 = 2$.
"""

# %%
problem("projection_onto_a_vector")

# %% [markdown]
r"""
## 5. Matrices

*First needed in week 2, to predict for many examples at once.* <not-on-web>Run the next cell first.</not-on-web>
"""

# %%
from coursekit import problem
from coursekit.labs import math_primer as labs

# %% [markdown]
r"""
A **matrix** is a table of numbers. One with 3 rows and 2 columns has the **shape** 3 × 2. The entry in row $i$ and column $j$ is $A_{ij}$.

To multiply a matrix by a [vector](math_primer.ipynb#4.-Vectors), a list of numbers, take one row at a time. Multiply its entries by the vector's in pairs, and add. That is a *dot product*, and each row gives one:

$$Av = \begin{bmatrix} 2 & 1 \\ 0 & 1 \end{bmatrix} \begin{bmatrix} 3 \\ 4 \end{bmatrix} = \begin{bmatrix} 2 \times 3 + 1 \times 4 \\ 0 \times 3 + 1 \times 4 \end{bmatrix} = \begin{bmatrix} 10 \\ 4 \end{bmatrix}$$
"""

# %%
problem("matrix_times_vector")

# %% [markdown]
r"""
### The product of two matrices

The **product** $AB$, in NumPy `A @ B`, multiplies $A$ by each column of $B$. So its entry in row $i$ and column $j$ is the dot product of **row $i$ of $A$ and column $j$ of $B$**:

$$AB = \begin{bmatrix} \mathbf{2} & \mathbf{1} \\ 0 & 1 \end{bmatrix} \begin{bmatrix} 3 & \mathbf{1} \\ 4 & \mathbf{5} \end{bmatrix} = \begin{bmatrix} 2 \times 3 + 1 \times 4 & \mathbf{2 \times 1 + 1 \times 5} \\ 0 \times 3 + 1 \times 4 & 0 \times 1 + 1 \times 5 \end{bmatrix} = \begin{bmatrix} 10 & \mathbf{7} \\ 4 & 5 \end{bmatrix}$$

Those rows and columns must be equally long: a 3 × **2** matrix times a **2** × 5 matrix gives a 3 × 5 matrix. The order matters: $BA$ starts with 6, not 10.
"""

# %%
problem("entries_of_a_matrix_product")

# %% [markdown]
r"""
### The transpose

The **transpose** $X^T$, in NumPy `X.T`, has the columns of $X$ as its rows. So $X^T v$ takes the dot product of each *column* of $X$ with $v$:

$$X = \begin{bmatrix} 1 & 2 \\ 3 & 4 \\ 5 & 6 \end{bmatrix} \qquad\qquad X^T v = \begin{bmatrix} 1 & 3 & 5 \\ 2 & 4 & 6 \end{bmatrix} \begin{bmatrix} 1 \\ 0 \\ 2 \end{bmatrix} = \begin{bmatrix} 1 + 0 + 10 \\ 2 + 0 + 12 \end{bmatrix} = \begin{bmatrix} 11 \\ 14 \end{bmatrix}$$

The shape of $X^T$ is 2 × 3, so that of $X^T X$ is 2 × 2.
"""

# %%
problem("transpose_times_vector")

# %% [markdown]
r"""
### A matrix moves points

Our $A$ took the point $(3, 4)$ to $(10, 4)$. So a matrix is also a function, or **linear map**, that moves every point. Its columns say where $(1, 0)$ and $(0, 1)$ go. $(3, 4)$ is 3 of the first and 4 of the second, so it goes to $3 \times (2, 0) + 4 \times (1, 1) = (10, 4)$. The product $AB$ applies $B$ first, and then $A$.

The lab applies $A$ to every point of a square. The sliders are its four entries.

**Predict first:** raise *bottom left* to 2, so that both columns point the same way. What happens to the square?
"""

# %% notches={"top left": [-1, 0, 1, 2], "top right": [-1, 0, 1, 2], "bottom left": [-1, 0, 1, 2], "bottom right": [-1, 0, 1, 2]}
labs.matrix_map().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It is flattened onto a line, with no area.

</details>

The factor by which a matrix multiplies areas is its **determinant**, written $\det A$ or $\lvert A \rvert$. It is negative if the picture is mirrored.

### The inverse: undoing a map

The **inverse** $A^{-1}$ moves every point back: if $Av = w$, then $v = A^{-1}w$. So $A^{-1}A$ moves nothing. It is the **identity matrix** $I$, with ones on the diagonal from top left to bottom right, and zeros elsewhere. For a 2 × 2 matrix:

$$A = \begin{bmatrix} a & b \\ c & d \end{bmatrix} \qquad\qquad \det A = ad - bc \qquad\qquad A^{-1} = \frac{1}{\det A} \begin{bmatrix} d & -b \\ -c & a \end{bmatrix}$$

Our $A$ has determinant $2 \times 1 - 1 \times 0 = 2$. Its inverse takes $(10, 4)$ back:

$$\frac{1}{2} \begin{bmatrix} 1 & -1 \\ 0 & 2 \end{bmatrix} \begin{bmatrix} 10 \\ 4 \end{bmatrix} = \frac{1}{2} \begin{bmatrix} 6 \\ 8 \end{bmatrix} = \begin{bmatrix} 3 \\ 4 \end{bmatrix}$$

A matrix with determinant 0 is **singular**, and has no inverse. It sends many points to the same place, so nothing can tell which one you started from.
"""

# %%
problem("undo_a_matrix")

# %% [markdown]
r"""
## 6. Eigenvectors

*First needed in week 8, to find the direction in which data varies most.* <not-on-web>Run the next cell first.</not-on-web>
"""

# %%
from coursekit import problem
from coursekit.labs import math_primer as labs
from coursekit.plots import math_primer as plots

# %% [markdown]
r"""
A [matrix](math_primer.ipynb#5.-Matrices) takes an arrow $v$, and gives another arrow, $Av$. For each row, multiply its entries by those of $v$, and add:

$$A = \begin{bmatrix} 2 & 1 \\ 1 & 2 \end{bmatrix} \qquad \text{sends } (x, y) \text{ to } (2x + y,\; x + 2y)$$

It sends $(1, 0)$ to $(2, 1)$, which is longer, and points another way. Most arrows are both stretched and turned.

**Predict first:** the slider turns an arrow $v$ of length 1. In which directions is it not turned at all?
"""

# %%
labs.eigenvectors().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Along the long axis of the ellipse, at 45° and 225°. Also along the short axis, at 135° and 315°.

</details>

A nonzero arrow that a matrix keeps on its own line is an **eigenvector** of that matrix. The factor by which it is stretched is its **eigenvalue**, $\lambda$ (lambda):

$$Av = \lambda v$$

To test an arrow, multiply it by $A$, and see whether both entries grew by the same factor.

| $v$ | $Av$ | Eigenvector? |
|---|---|---|
| $(1, 2)$ | $(4, 5)$ | no: the factors are 4 and 2.5 |
| $(1, 1)$ | $(3, 3)$ | yes, with $\lambda = 3$ |

Only the line matters, so $(2, 2)$ and $(-1, -1)$ pass too. A negative eigenvalue reverses the arrow. Libraries return an eigenvector of length 1, with either sign.
"""

# %%
problem("eigenvalue_of_an_arrow")

# %% [markdown]
r"""
### Symmetric matrices

Our $A$ is **symmetric**: its rows are the same as its columns. A symmetric matrix with $n$ rows always has $n$ eigenvectors at right angles to one another. With two rows, one eigenvector therefore gives you the other:

1. To turn $(x, y)$ by a right angle, write $(-y, x)$. So $(1, 1)$ becomes $(-1, 1)$.
2. $A$ sends that to $(-2 + 1,\; -1 + 2) = (-1, 1)$. Its eigenvalue is 1.
"""

# %%
problem("second_eigenvector")

# %% [markdown]
r"""
### Why they help

Along its eigenvectors, a symmetric matrix only multiplies by a number. And every arrow is a sum of parts along those directions. So they tell you everything that the matrix does. Take $(1, 3)$:

1. Split it as $p\,(1, 1) + q\,(-1, 1)$. That needs $p - q = 1$ and $p + q = 3$, so $p = 2$ and $q = 1$.
2. Multiply each part by its eigenvalue: $3 \times (2, 2) = (6, 6)$, and $1 \times (-1, 1) = (-1, 1)$.
3. Add the parts: $(5, 7)$. Multiplying by $A$ directly gives the same.
"""

# %%
problem("stretch_along_eigenvectors")

# %% [markdown]
r"""
A cloud of data points has a symmetric matrix that describes its shape. It is called the covariance matrix, and [section 7](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian) shows how to compute it. For this generated cloud, it is our $A$.
"""

# %%
plots.cloud_axes()

# %% [markdown]
r"""
The eigenvector with the largest eigenvalue is the direction in which the cloud is longest. Each eigenvalue is the mean squared distance from the center, measured along that line.
"""

# %% [markdown]
r"""
## 7. Mean, variance and the Gaussian

*First needed in week 2, to put measurements on one scale.* <not-on-web>Run the next cell first.</not-on-web>
"""

# %%
from coursekit import problem
from coursekit.labs import math_primer as labs
from coursekit.plots import math_primer as plots

# %% [markdown]
r"""
Five parcels weigh 2, 4, 5, 6 and 8 kilograms. Their **mean** $\mu$ (mu) is the total divided by the count: $25 / 5 = 5$. How spread out are they?
"""

# %%
plots.deviations([2, 4, 5, 6, 8])

# %% [markdown]
r"""
1. Subtract the mean, to get the **deviations**: −3, −1, 0, 1, 3.
2. Deviations always add up to 0, so square them: 9, 1, 0, 1, 9.
3. The mean of the squares is the **variance** $\sigma^2$: $20 / 5 = 4$.
4. Its square root, 2, is in kilograms again. This **standard deviation** $\sigma$ (sigma) is a typical distance from the mean.

We divide by the count, as NumPy does. Some tools, such as pandas, divide by one less.
"""

# %%
problem("spread_of_four_numbers")

# %% [markdown]
r"""
To **standardize** a value $x$, compute $(x - \mu) / \sigma$. The heaviest parcel gives $(8 - 5) / 2 = 1.5$: it is 1.5 standard deviations above the mean. The result has no unit, so you can compare a weight with a price.

### The Gaussian

Many measurements, such as heights, are common near their mean and rare far from it. The usual model is the **Gaussian**, or **normal distribution**. The height of its curve is a **density**: the probability of a value between two numbers is the *area* under the curve between them. The whole area is 1.

**Predict first:** what happens to the peak when you halve $\sigma$?
"""

# %%
labs.bell().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It doubles, because the area stays 1.

</details>

A narrow curve rises above 1, so a density is not itself a probability. The curve's formula is

$$p(x) = \frac{1}{\sqrt{2\pi}\,\sigma} \exp\left(-\frac{1}{2} \left(\frac{x - \mu}{\sigma}\right)^2\right)$$

It standardizes $x$, and squares the result. The [exponential](math_primer.ipynb#3.-Exponentials-and-logarithms) is then 1 at the mean, and falls quickly on both sides. The fraction in front makes the area 1.

About 68% of the area is within $\sigma$ of the mean, and 95% within $2\sigma$. If weights are Gaussian with $\mu = 5$ and $\sigma = 2$, what share is above 7?

1. Standardize: $(7 - 5) / 2 = 1$.
2. 68% is within one standard deviation, so 32% is outside.
3. Half of that is on the high side: 16%.
"""

# %%
problem("share_in_a_gaussian_tail")

# %% [markdown]
r"""
### Covariance

Do heavier parcels cost more to send? Ours cost 3, 3, 4, 5 and 5 dollars, with mean 4. Multiply each parcel's two deviations:

| Parcel | 1 | 2 | 3 | 4 | 5 |
|---|--:|--:|--:|--:|--:|
| Deviation of weight | −3 | −1 | 0 | 1 | 3 |
| Deviation of price | −1 | −1 | 0 | 1 | 1 |
| Product | 3 | 1 | 0 | 1 | 3 |

A product is positive when both values are above their means, or both below. The mean of the products is the **covariance**: $8 / 5 = 1.6$.
"""

# %%
problem("covariance_of_three_pairs")

# %% [markdown]
r"""
**Predict first:** here $x$ and $y$ each have variance 1. What will the cloud look like at covariance −1?
"""

# %%
labs.cloud().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

A falling line. Every product is negative.

</details>

A positive covariance tilts the cloud upward, and a negative one downward. Divide it by both standard deviations to get the **correlation**, which is always between −1 and 1. A **covariance matrix** $\Sigma$ is the table of all covariances, with the variances on its diagonal. For weight and price:

$$\Sigma = \begin{bmatrix} 4 & 1.6 \\ 1.6 & 0.8 \end{bmatrix}$$
"""

# %% [markdown]
r"""
## 8. Conditional probability

*First needed in week 3, where a model predicts probabilities.* <not-on-web>Run the next cell first.</not-on-web>
"""

# %%
from coursekit import problem
from coursekit.labs import math_primer as labs

# %% [markdown]
r"""
A **probability** is a share, from 0 for never to 1 for always. Suppose that 1,000 people take a test for an illness:

| | Test positive | Test negative | Total |
|---|--:|--:|--:|
| Ill | 90 | 10 | 100 |
| Healthy | 180 | 720 | 900 |
| Total | 270 | 730 | 1,000 |

The probability that one of them is ill is $P(\text{ill}) = 100 / 1000 = 0.1$.

A **conditional probability** is a share of a smaller group. Read $P(A \mid B)$ as "the probability of $A$, *given* $B$". Keep only the cases with $B$, and ask what share of them have $A$.

- Keep the row of the ill: $P(\text{positive} \mid \text{ill}) = 90 / 100 = 0.9$.
- Keep the column of the positive: $P(\text{ill} \mid \text{positive}) = 90 / 270 = 0.33$.

Both count the same 90 people, but they divide by different groups. The test finds most of the ill, and yet most people who test positive are healthy.
"""

# %%
problem("conditional_from_counts")

# %% [markdown]
r"""
### Bayes' rule

**Predict first:** the test stays the same, but only 10 people in 1,000 are ill. What is $P(\text{ill} \mid \text{positive})$ now?
"""

# %%
labs.screening().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Only 0.04. The test is positive for 9 ill people, and for 198 healthy ones.

</details>

So what a positive test means depends on how common the illness is. **Bayes' rule** does this counting with shares:

$$P(\text{ill} \mid \text{positive}) = \frac{P(\text{positive} \mid \text{ill})\,P(\text{ill})}{P(\text{positive})}$$

Our test is positive for 90% of the ill, and 20% of the healthy. If 1% of people are ill:

1. The share who are ill and positive is $0.9 \times 0.01 = 0.009$.
2. The share who are healthy and positive is $0.2 \times 0.99 = 0.198$.
3. Together, $P(\text{positive}) = 0.207$.
4. Divide: $0.009 / 0.207 = 0.043$.
"""

# %%
problem("bayes_rule_for_an_alarm")

# %% [markdown]
r"""
### Independence and likelihood

Two events are **independent** when one tells you nothing about the other, as with two tosses of a coin. Then the probability of both is the product of their probabilities.

An unfair coin shows heads with an unknown probability $p$, and so tails with $1 - p$. We see heads, heads, tails, heads. The probability of these results is the **likelihood** of $p$. If $p = 0.6$, it is

$$0.6 \times 0.6 \times 0.4 \times 0.6 = 0.0864$$

**Predict first:** a high $p$ explains the three heads well. Is $p = 1$ the best explanation?
"""

# %%
labs.likelihood().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. That coin could never show tails, so its likelihood is 0.

</details>

The likelihood is greatest at $p = 0.75$, the share of heads that we saw. Choosing the value that makes the data most probable is called **maximum likelihood**. Many models are trained in this way.
"""

# %%
problem("likelihood_of_a_bent_coin")

# %% [markdown]
r"""
## 9. Symbols

*First needed in week 1, to read a sum.* <not-on-web>Run the next cell first.</not-on-web>
"""

# %%
from coursekit import problem
from coursekit.labs import math_primer as labs

# %% [markdown]
r"""
Most symbols in a formula are a short way to write a line of Python. The most common is $\sum$, the Greek capital S, for *sum*. It is a `for` loop that adds. Take the list $x = (3, -1, 2, 4)$, whose entry number $i$ is $x_i$:

$$\sum_{i=1}^{3} x_i^2 = x_1^2 + x_2^2 + x_3^2 = 9 + 1 + 4 = 14$$

Below the $\sum$ are the counter and its first value. Above it is the last value, which is included. On its right is the **term** to add each time. A plain $\sum_i$ runs over all the entries. The symbol $\prod$, for *product*, multiplies the terms instead. Math usually counts from 1, so $x_1$ is Python's `x[0]`.

**Predict first:** $\sum_i x_i$ is 8. Is $\sum_i x_i^2$ then 64?
"""

# %%
labs.unrolled().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No, it is 30. Each term is squared *before* it is added.

</details>
"""

# %%
problem("sum_and_product_signs")

# %% [markdown]
r"""
### The smallest value, and where it is

$\min$ is the smallest value, and $\arg\min$ is *where* that value is found. In our list, $\min_i x_i = -1$ and $\arg\min_i x_i = 2$. The same goes for $\max$ and $\arg\max$.

A square is never negative, so $J(\theta) = (\theta - 3)^2 + 1$ is smallest when the bracket is 0. So $\arg\min_\theta J = 3$, and $\min_\theta J = 1$.
"""

# %%
problem("min_and_argmin")

# %% [markdown]
r"""
### Reading a whole formula

Invent two examples, and work from the inside out. In this formula $m$ counts the examples, and the raised $(i)$ means "of example $i$". It is not a power.

$$J = \frac{1}{2m} \sum_{i=1}^{m} \left(h^{(i)} - y^{(i)}\right)^2$$

1. Take $h = (3, 5)$ and $y = (2, 8)$, so $m = 2$.
2. The brackets are $3 - 2 = 1$ and $5 - 8 = -3$.
3. Their squares add up to $1 + 9 = 10$.
4. Divide by $2m$: $J = 2.5$.
"""

# %%
problem("read_a_new_formula")

# %% [markdown] next="week01_linear_regression"
r"""
### Other symbols

| Symbol | Meaning | In Python |
|---|---|---|
| $x_j^{(i)}$ | entry $j$ of example $i$ | `X[i - 1, j]` |
| $y \in \lbrace 0, 1 \rbrace$ | $y$ is in this set | `y in {0, 1}` |
| $x \in \mathbb{R}^n$ | $x$ is a list of $n$ real (ordinary) numbers | `x.shape == (n,)` |
| $\lvert a \rvert$ | $a$ without its sign | `abs(a)` |
| $\lVert x \rVert$ | the [length](math_primer.ipynb#4.-Vectors) of $x$ | `np.linalg.norm(x)` |
| $a := a - 1$ | $a$ becomes $a - 1$ | `a = a - 1` |
| $a \approx b$ | $a$ is about $b$ | |
| $\bar{y}$ | "y bar": usually the mean of $y$; in weeks 4 and 5, a 1 put in front | `y.mean()` |
| $\hat{y}$ | "y hat": an estimate of $y$ | |
| $\lfloor a \rfloor$, $\lceil a \rceil$ | $a$ rounded down, and up | `np.floor(a)`, `np.ceil(a)` |
| $a \odot b$ | multiply entry by entry | `a * b` |
| $A^T$, $A^{-1}$ | [transpose and inverse](math_primer.ipynb#5.-Matrices) | `A.T`, `np.linalg.inv(A)` |
| $\frac{\partial J}{\partial \theta_j}$, $\nabla J$ | the [slope](math_primer.ipynb#1.-Slopes) of $J$ as only $\theta_j$ changes; all such slopes | |
| $P(A \mid B)$ | the [probability](math_primer.ipynb#8.-Conditional-probability) of $A$, given $B$ | |
| $10^{-4}$ | 0.0001 | `1e-4` |

Greek letters are only names: $\alpha$ alpha, $\beta$ beta, $\gamma$ gamma, $\delta$ and $\Delta$ delta, $\varepsilon$ epsilon, $\theta$ and $\Theta$ theta, $\lambda$ lambda, $\mu$ mu, $\pi$ pi, $\sigma$ and $\Sigma$ sigma. In weeks 8 and 9, $\Sigma$ also names a matrix.

**Previous:** [A NumPy refresher](numpy_refresher.ipynb) · **Next:** [Week 1: Linear regression](week01_linear_regression.ipynb)
"""
