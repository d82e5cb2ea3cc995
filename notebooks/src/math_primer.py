# %% [markdown]
r"""
# A math primer

This page has the math that the course uses beyond school algebra. You need not read it before week 1. When a week leans on one of these ideas, it links to the section. Read that one, and go back.

A section takes ten to fifteen minutes. <in-jupyterlab>Start at its heading and run its cells in order: none of them needs a cell from further up the page.

| Section | The question | First needed in |
|---|---|---|
| [1. Slopes](math_primer.ipynb#1.-Slopes) | How steep is a curve, and which way is down? | week 1 |
| [2. The chain rule](math_primer.ipynb#2.-The-chain-rule) | How does a change pass through several steps? | week 3 |
| [3. Exponentials and logarithms](math_primer.ipynb#3.-Exponentials-and-logarithms) | What is $e$, and why take logs? | week 2 |
| [4. Vectors](math_primer.ipynb#4.-Vectors) | What does a dot product measure? | week 2 |
| [5. Matrices](math_primer.ipynb#5.-Matrices) | What does a matrix do, and can it be undone? | week 2 |
| [6. Eigenvectors](math_primer.ipynb#6.-Eigenvectors) | Which way does a matrix stretch the most? | week 2 |
| [7. Mean, variance and the Gaussian](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian) | Where is the data, and how spread out? | week 2 |
| [8. Conditional probability](math_primer.ipynb#8.-Conditional-probability) | How does evidence change a chance? | week 3 |
| [9. Symbols](math_primer.ipynb#9.-Symbols) | How do I read this formula aloud? | week 1 |

For arrays, shapes and `@`, see the [NumPy refresher](numpy_refresher.ipynb).
"""

# %% [markdown]
r"""
## 1. Slopes

*Weeks 1, 2, 3, 5, 10 and 12 use slopes to find the way downhill.*

A road that climbs 3 meters while it goes 10 forward has a **slope** of 0.3: the *rise* divided by the *run*. A road that falls has a negative slope.

A curve is steeper in some places than in others, so we ask for its slope at one point. Take $f(x) = x^2$ at $x = 1$, and nudge $x$ up by 1. The height goes from 1 to 4, so rise over run is 3. But the curve bent on the way. A smaller nudge would give it less room to bend.

**Predict first:** as the nudge shrinks, the rise and the run both head for 0. What happens to rise ÷ run? Shrink the nudge and see. Then leave it small, and drag $x$.
"""

# %%
import numpy as np

from coursekit.labs import math_primer as labs

labs.tangent().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It goes from 3 down to 2.01, and is settling on 2. At any other $x$ it settles on twice that $x$: negative on the left, where the curve falls, and 0 at the bottom.

</details>

The line through the two points settles onto the **tangent**, the line that runs along the curve at that point. The tangent's slope is the **derivative**, written $f'(x)$ or $\frac{df}{dx}$. It says: *nudge $x$ a little, and $f$ changes by about this many times the nudge.*

Algebra agrees with the lab. Call the nudge $\varepsilon$ (epsilon):

$$\frac{\text{rise}}{\text{run}} = \frac{(x + \varepsilon)^2 - x^2}{\varepsilon} = \frac{2x\varepsilon + \varepsilon^2}{\varepsilon} = 2x + \varepsilon$$

As $\varepsilon$ shrinks, $2x$ is left. The same reasoning gives a few rules, which save us from doing it again:

| Rule | Function | Derivative |
|---|---|---|
| a constant is flat | $7$ | $0$ |
| a line has one slope | $5x$ | $5$ |
| $x^k$ gives $kx^{k-1}$ | $x^3$ | $3x^2$ |
| a constant factor stays | $3x^2$ | $3 \cdot 2x = 6x$ |
| a sum goes term by term | $3x^2 + 5x + 7$ | $6x + 5$ |

So the last function has slope $6 \cdot 2 + 5 = 17$ at $x = 2$. You can check any derivative by nudging:
"""


# %%
def f(x):
    return 3 * x**2 + 5 * x + 7


nudges = np.array([1, 0.1, 0.001])
measured_slopes = (f(2 + nudges) - f(2)) / nudges
print(measured_slopes.round(3))

# %% [markdown]
r"""
The slope is itself a function, so it has a slope too: the **second derivative** $f''(x)$, or **curvature**. It is 2 for $x^2$, and 6 for the narrower bowl $3x^2$. Where the slope is 0 and the curvature is positive, you are at the bottom of a dip.

### More than one input

The bowl $f(x, y) = x^2 + 3y^2$ has two inputs, so it has two slopes. A **partial derivative** nudges one input and treats the others as constants. It is written with a curly $\partial$:

$$\frac{\partial f}{\partial x} = 2x \qquad \frac{\partial f}{\partial y} = 6y$$

The list of all the partial derivatives is the **gradient**, $\nabla f$. At the point $(2, 1)$ it is $(4, 6)$, which we can draw as an arrow that goes 4 across for every 6 up. The lab shows the bowl from above. Each ring is a **contour**, which joins points of equal height.

**Predict first:** at $(2, 0)$, the way opposite to the gradient leads straight to the bottom. Will it at $(2, 1)$?
"""

# %%
labs.gradient().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. The bowl is steeper along $y$, so the arrow leans that way, and misses the bottom.

</details>

The gradient crosses the contours at a right angle, and points the steepest way *up* from where you stand. The opposite way is the steepest way down. That need not be the way to the bottom, so gradient descent takes a short step and then looks again.
"""

# %% [markdown]
r"""
## 2. The chain rule

*Weeks 1 and 3 use it to find the slope of a cost. Weeks 5 and 12 use it to train a network.*

One turn of a bicycle's pedals turns the wheel 3 times, and one turn of the wheel carries you 2 meters. So a turn of the pedals carries you $3 \times 2 = 6$ meters. When one thing drives another, the rates multiply.

A [slope](math_primer.ipynb#1.-Slopes) is such a rate: how far a function's output moves for each unit of a small nudge to its input. Think of $y = (2x + 1)^2$ as two steps. First $u = 2x + 1$, which has slope 2. Then $y = u^2$, which has slope $2u$. The lab draws each step, and then both together, with a short red line to show the slope.

**Predict first:** move to $x = -1$ in your head. What is $u$ there, what is each step's slope, and what is the slope of the whole?
"""

# %%
import numpy as np

from coursekit.labs import math_primer as labs

labs.chain().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

There $u = -1$, so the slopes are 2 and −2, and together they make −4. Raising $x$ raises $u$, and that lowers $y$.

</details>

The third slope is always the product of the other two. So one flat step makes the whole chain flat, as it does at $x = -0.5$. This is the **chain rule**. With $\frac{dy}{dx}$ for "the slope of $y$ as $x$ is nudged":

$$\frac{dy}{dx} = \frac{dy}{du} \cdot \frac{du}{dx}$$

Use it in two passes. Go *forward* for the values: $x = 1$ gives $u = 3$ and $y = 9$. Then go *back* for the slopes, each at the value that its own step received: $2u = 6$ for the square, times 2 for the line, makes 12. Let us follow a real nudge through.
"""

# %%
x = np.array([1, 1.001])  # before and after the nudge
u = 2 * x + 1
y = u**2

moves = np.diff([x, u, y]).ravel()
print("x, u and y move by", moves.round(4))

# %% [markdown]
r"""
The nudge was doubled, and then multiplied by 6. A longer chain only has more factors.

### The chain behind week 1's gradient

A model multiplies an input $x$ by an adjustable number $\theta$ (theta), and should get $y$. Its error is $u = \theta x - y$, and its cost is $J = \frac{1}{2}u^2$. This time we nudge $\theta$, while $x$ and $y$ are fixed data. The cost's slope in $u$ is $\frac{1}{2} \cdot 2u = u$, and the error's slope in $\theta$ is $x$. So

$$\frac{dJ}{d\theta} = u \cdot x = (\theta x - y)\,x$$

That is *error times input*, which you will meet all through the course. With $\theta = 2$, $x = 3$ and $y = 4$, the error is 2 and the slope is 6.

### When there are two routes

Suppose that $x$ feeds both $a = 2x$ and $b = x + 3$, and that $y = ab$. A nudge to $x$ now reaches $y$ twice. Multiply along each route, and **add the routes**.

At $x = 1$ we have $a = 2$ and $b = 4$. A nudge to $a$ is multiplied by $b$ on its way into $y$, so the route through $a$ gives $2 \times 4 = 8$. The route through $b$ gives $1 \times 2 = 2$. The slope should be 10.
"""

# %%
x = np.array([1, 1.001])
y = (2 * x) * (x + 3)

both_routes = (y[1] - y[0]) / 0.001
print(f"measured slope: {both_routes:.2f}")

# %% [markdown]
r"""
A neural network can have millions of routes, and its slopes come from the same two moves: multiply along a route, and add across routes.
"""

# %% [markdown]
r"""
## 3. Exponentials and logarithms

*Weeks 3, 5 and 12 build probabilities and costs from them. Week 7 uses them for similarity, week 9 for tiny probabilities, and week 13 for entropy.*

Start at 1 and keep doubling: 2, 4, 8. After $x$ steps you have $2^x$, an **exponential** with **base** 2. A step backward halves, so $2^0 = 1$, $2^{-1} = \frac{1}{2}$ and $2^{-2} = \frac{1}{4}$. However far back you go, the result stays above 0. That makes an exponential a handy way to turn any number into a positive one.

A **logarithm** asks the reverse question: how many steps did it take? Since $2^3 = 8$, we write $\log_2 8 = 3$.

The higher an exponential is, the faster it climbs. In the lab, the dashed curve is its [slope](math_primer.ipynb#1.-Slopes), which for base 2 is a little less than its height.

**Predict first:** is there a base for which the slope *equals* the height? Guess it, and then look for it.
"""

# %%
import numpy as np

from coursekit.labs import math_primer as labs

labs.powers().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At base 2 the slope is 0.693 times the height, and at base 3 it is 1.099 times. The two curves meet in between, at 2.718.

</details>

That base is called $e$, and it is 2.718… . **The slope of $e^x$ is $e^x$**, which keeps formulas short, so nearly everyone uses it. It is also written $\exp(x)$. Its logarithm is the **natural logarithm**. In this course and in NumPy, a plain $\log$ means that one, though a calculator calls it *ln*. **The slope of $\log x$ is $1/x$.**

The right panel shows what else to remember. The log of 1 is 0. Below 1 the log is negative, and it plunges without limit on the way to 0. Zero and negative numbers have no log. And a larger number always has a larger log.

### Logs turn products into sums

Three doublings and then two more make five doublings: $8 \times 4 = 32$, and $3 + 2 = 5$. Each rule for logs is that fact in another form.

| Rule | In base 2 |
|---|---|
| $e^a e^b = e^{a + b}$ | $2^3 \cdot 2^2 = 2^5$ |
| $e^{-a} = 1/e^a$ | $2^{-3} = 1/8$ |
| $\log(ab) = \log a + \log b$ | $\log_2 32 = 3 + 2$ |
| $\log(a/b) = \log a - \log b$ | $\log_2 (8/4) = 3 - 2$ |
| $\log(a^k) = k \log a$ | $\log_2 (8^2) = 2 \cdot 3$ |
| $\log(e^a) = a$ | $\log_2 (2^3) = 3$ |

There is no such rule for $\log(a + b)$.

Here is why we care. Multiply 400 probabilities of 0.1 each, and the true answer is $10^{-400}$. A computer cannot store a number that small.
"""

# %%
chances = np.full(400, 0.1)

print("the product:        ", np.prod(chances))
print("the sum of the logs:", np.sum(np.log(chances)).round(1))

# %% [markdown]
r"""
The product was rounded to 0, which is called **underflow**. Its log, −921.0, is an ordinary number, and we can still compare it with others. The opposite accident is **overflow**: `np.exp(1000)` is too large to store, and gives `inf`.

### Log scales

Look at the lab's middle panel. Its ticks go 0.01, 0.1, 1, 10, 100: on a **log scale**, equal distances stand for equal *factors*. Halfway from 1 to 100 is 10, and there is no 0. Anything that grows or shrinks by a steady factor becomes a straight line.

The course uses log scales when a number may be of any size. That is why many sliders go 0.01, 0.03, 0.1, 0.3, 1, with each step about three times the last. Python writes very large and small numbers by their power of ten, so `1e-4` means $10^{-4}$, or 0.0001. That `e` has nothing to do with 2.718.
"""

# %% [markdown]
r"""
## 4. Vectors

*From week 2 on, every example is a vector. Weeks 7, 8 and 14 use lengths, distances and projections.*

A **vector** is a list of numbers, such as a house's area and its age. With two entries we can draw it: $(3, 4)$ is the point 3 across and 4 up, or the arrow from the origin to that point.

Vectors add entry by entry, so $(3, 4) + (2, 1) = (5, 5)$: walk along one arrow, and then along the other. Multiplying by a number stretches the arrow, so $2 \cdot (3, 4) = (6, 8)$.

The **dot product** multiplies two vectors pair by pair, and adds up. The result is one number:

$$(3, 4) \cdot (2, 1) = 3 \cdot 2 + 4 \cdot 1 = 10$$

It is written $a \cdot b$ or $a^T b$, and in NumPy `a @ b`. It is how you total a bill, from a list of amounts and a list of prices. It also says something about the two arrows. In the lab, $a$ stays put while $b$ turns, and the green bar is the shadow that $b$ casts straight down on the line of $a$.

**Predict first:** neither arrow changes its length. At what angle is the dot product largest? Can it be 0?
"""

# %%
import numpy as np

from coursekit.labs import math_primer as labs

labs.dot_product().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It is largest, 6, at 0°. It is 0 at 90°, where the shadow vanishes, and −6 at 180°. At every angle it is 3 times the shadow, and 3 is the length of $a$.

</details>

So a dot product measures agreement. It is positive when the arrows point roughly the same way, and negative when they point roughly opposite ways. It is 0 when they are at a right angle, and then they are called **orthogonal**.

### Length and distance

The arrow $(3, 4)$ is the long side of a right triangle, so by Pythagoras its length is $\sqrt{3^2 + 4^2} = 5$. A vector's length is also called its **norm**, and is written with double bars. With $n$ entries:

$$\lVert a \rVert = \sqrt{a_1^2 + a_2^2 + \dots + a_n^2} = \sqrt{a \cdot a}$$

The **distance** between two points is the length of their difference, $\lVert a - b \rVert$. Dividing a vector by its length gives a **unit vector**, which has the same direction and length 1. For $(3, 4)$ that is $(0.6, 0.8)$.

### Projection

The shadow's length is the **projection** $p$ of $b$ onto $a$. It counts as negative when the shadow falls backward. The lab showed that

$$a \cdot b = p\,\lVert a \rVert \qquad \text{so} \qquad p = \frac{a \cdot b}{\lVert a \rVert}$$

The projection of $(2, 1)$ onto $(3, 4)$ is $10 / 5 = 2$. When $a$ is a unit vector there is nothing to divide by, and the dot product *is* the projection.

Divide by both lengths, and only the angle is left. That number is the **cosine similarity**: 1 for the same direction, 0 for a right angle, and −1 for opposite directions.
"""

# %%
a, b = np.array([3, 4]), np.array([2, 1])
length = np.linalg.norm

print("dot product:", a @ b)
print("length of a:", length(a))
print("distance:   ", length(a - b).round(2))
print("projection: ", a @ b / length(a))
print("cosine:     ", (a @ b / (length(a) * length(b))).round(2))

# %% [markdown]
r"""
A picture of a digit is a vector with 784 entries. Nobody can draw that arrow, but these five lines work on it unchanged, and mean the same.
"""

# %% [markdown]
r"""
## 5. Matrices

*Week 2 keeps its data in a matrix, and weeks 4, 5 and 12 their weights. Weeks 2 and 9 need the inverse, and week 9 the determinant.*

A **matrix** is a table of numbers. One with 3 rows and 2 columns is "3 × 2", and $A_{ij}$ is the entry in row $i$ and column $j$. To multiply a matrix by a [vector](math_primer.ipynb#4.-Vectors), take one row at a time, multiply it by the vector pair by pair, and add up:

$$\begin{bmatrix} 2 & 1 \\ 0 & 1 \end{bmatrix} \begin{bmatrix} 3 \\ 4 \end{bmatrix} = \begin{bmatrix} 2 \cdot 3 + 1 \cdot 4 \\ 0 \cdot 3 + 1 \cdot 4 \end{bmatrix} = \begin{bmatrix} 10 \\ 4 \end{bmatrix}$$

A vector went in, and a vector came out. So a matrix is also a function, or **map**, which moves every point of the plane somewhere. The lab shows what it does to a square with an F on it. The sliders are the matrix's four entries, and it starts by doubling every width.

**Predict first:** set *top right* to 2, and the square leans over. What will become of it when you then raise *bottom left* to 1?
"""

# %% notches={"top left": [-1, 0, 1, 2], "top right": [-1, 0, 1, 2], "bottom left": [-1, 0, 0.5, 1, 1.5], "bottom right": [-1, 0, 0.5, 1]}
import numpy as np

from coursekit.labs import math_primer as labs

labs.matrix_map().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It is squashed into a line, because both arrows now land on $(2, 1)$. Go one notch further, and it opens again with the F mirrored.

</details>

The **columns** of the matrix say where the arrows $(1, 0)$ and $(0, 1)$ land, and everything else follows them. The factor by which areas grow is the **determinant**, written $\det A$ or $\lvert A \rvert$, with a minus sign if the picture is mirrored. For rows $(a, b)$ and $(c, d)$ it is $ad - bc$.

### The product: one map after another

The **product** $AB$ is the one matrix that does $B$ first and then $A$. Its entry in row $i$ and column $j$ is row $i$ of $A$ times column $j$ of $B$, pair by pair and added up. Here $B$ swaps a vector's two entries:

$$AB = \begin{bmatrix} 2 & 1 \\ 0 & 1 \end{bmatrix} \begin{bmatrix} 0 & 1 \\ 1 & 0 \end{bmatrix} = \begin{bmatrix} 2 \cdot 0 + 1 \cdot 1 & 2 \cdot 1 + 1 \cdot 0 \\ 0 \cdot 0 + 1 \cdot 1 & 0 \cdot 1 + 1 \cdot 0 \end{bmatrix} = \begin{bmatrix} 1 & 2 \\ 1 & 0 \end{bmatrix}$$

The rows of $A$ must be as long as the columns of $B$. A 3 × **2** matrix times a **2** × 5 matrix gives a 3 × 5 matrix. And the order matters, as it does with socks and shoes:
"""

# %%
A = np.array([[2, 1], [0, 1]])
B = np.array([[0, 1], [1, 0]])

print("the rows of AB:", *(A @ B))
print("the rows of BA:", *(B @ A))

# %% [markdown]
r"""
### The transpose

The **transpose** $A^T$, in NumPy `A.T`, has the columns of $A$ as its rows. So a 3 × 2 matrix becomes 2 × 3. You will often see $X^T v$, which multiplies each *column* of $X$ by $v$ and adds up. Transposing a product reverses its order: $(AB)^T = B^T A^T$. A matrix that equals its own transpose is **symmetric**, and $X^T X$ always is.

### The inverse: undoing a map

The **identity matrix** $I$ has ones on its diagonal, from top left to bottom right, and zeros elsewhere. It moves nothing. The **inverse** $A^{-1}$ is the matrix that undoes $A$, so that $A^{-1}A = I$. It plays the part of division: if $Av = w$, then $v = A^{-1}w$. Our $A$ sent $(3, 4)$ to $(10, 4)$. Let us bring it back.
"""

# %%
inverse = np.linalg.inv(A)

print("the rows of the inverse:", *inverse)
print("(10, 4) came from:      ", inverse @ [10, 4])

# %% [markdown]
r"""
A matrix that squashes the square flat has no inverse. Many points land on the same spot, and nothing can tell which one you started from. Such a matrix is called **singular**, and its determinant is 0. It happens when one column can be made from the others. Week 2 runs into this with a table that holds the area column twice.
"""

# %% [markdown]
r"""
## 6. Eigenvectors

*Week 2 uses them for the shape of a cost's bowl, and weeks 8 and 9 for the shape of a cloud of data.*

A [matrix](math_primer.ipynb#5.-Matrices) takes an arrow $v$ and gives another arrow, $Av$. Take

$$A = \begin{bmatrix} 2 & 1 \\ 1 & 2 \end{bmatrix} \qquad \text{which sends } (x, y) \text{ to } (2x + y,\; x + 2y)$$

It sends $(1, 0)$ to $(2, 1)$, which is longer, and points another way. Most arrows are both stretched and turned. In the lab, $v$ has length 1, and you take it around a circle.

**Predict first:** are there directions in which $v$ is not turned at all? And what shape will the tip of $Av$ draw?
"""

# %%
import numpy as np

from coursekit.labs import math_primer as labs

labs.eigenvectors().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At 45°, $v$ is only stretched, to 3 times its length. At 135° it is left as it was. The same happens at 225° and 315°, which are those two lines again, backward. The tip draws an ellipse.

</details>

An arrow that a matrix keeps on its own line is an **eigenvector** of that matrix. The factor by which it is stretched is its **eigenvalue**, $\lambda$ (lambda). *Eigen* is German for "own".

$$Av = \lambda v$$

Check both by hand. $A$ sends $(1, 1)$ to $(3, 3)$, so that is an eigenvector with eigenvalue 3. It sends $(-1, 1)$ to $(-1, 1)$, so that is one with eigenvalue 1. Only the line matters: $(2, 2)$ and $(-1, -1)$ would do as well as $(1, 1)$. Libraries give you one of length 1, and may pick either sign.
"""

# %%
A = np.array([[2, 1], [1, 2]])
values, vectors = np.linalg.eigh(A)  # smallest first, with an eigenvector in each column

for value, vector in zip(values, vectors.T, strict=True):
    print(f"eigenvalue {value:.0f} along", (vector * np.sign(vector[1])).round(2))

# %% [markdown]
r"""
### Why they help

Our $A$ is **symmetric**: its rows are the same as its columns. So is every matrix whose eigenvectors this course needs, and `eigh` is made for those. A symmetric $n \times n$ matrix always has $n$ eigenvectors at right angles to one another. In the lab, they are the long and the short axis of the ellipse.

Tilt your head until those are your axes, and the matrix becomes simple: it multiplies by 3 along one, and by 1 along the other. To see where any arrow goes, split it into those two parts. Since $(0, 2) = (1, 1) + (-1, 1)$,

$$A \text{ sends } (0, 2) \text{ to } 3 \cdot (1, 1) + 1 \cdot (-1, 1) = (2, 4)$$

Now apply $A$ again and again. The first part triples each time, while the second stays as it is.
"""

# %%
v = np.array([0, 2])
for times in range(1, 6):
    v = A @ v
    print(f"after {times}:", v)

# %% [markdown]
r"""
After five rounds we have $243 \cdot (1, 1) + (-1, 1)$, which lies almost on the first eigenvector. Whenever a step is repeated, the eigenvalue of the greatest size takes over. That is why, in week 2, one eigenvalue decides how long a step gradient descent can take. In week 8 the matrix describes a cloud of points, and the eigenvector with the largest eigenvalue is the direction in which the cloud is longest.

An eigenvalue of 0 means that its direction is squashed to nothing, and then the matrix has no inverse.
"""

# %% [markdown]
r"""
## 7. Mean, variance and the Gaussian

*Week 2 scales features with the mean and the standard deviation. Weeks 6 and 13 use variance, week 8 covariance, and week 9 all of this.*

Five parcels weigh 2, 4, 5, 6 and 8 kilograms. Their **mean** $\mu$ (mu) is the total divided by the count: $25 / 5 = 5$.

How spread out are they? Their **deviations** from the mean are −3, −1, 0, 1 and 3. Deviations always add up to 0, so we square them first, and get 9, 1, 0, 1 and 9. The mean of those squares is the **variance**, $20 / 5 = 4$. Its square root, 2, is back in kilograms. That is the **standard deviation** $\sigma$ (sigma): roughly, how far a typical value lies from the mean. For $m$ values:

$$\mu = \frac{x_1 + \dots + x_m}{m} \qquad \sigma^2 = \frac{(x_1 - \mu)^2 + \dots + (x_m - \mu)^2}{m}$$
"""

# %%
import numpy as np

from coursekit.labs import math_primer as labs

weights = np.array([2, 4, 5, 6, 8])
print("mean, variance, standard deviation:", weights.mean(), weights.var(), weights.std())
print("standardized:", (weights - weights.mean()) / weights.std())

# %% [markdown]
r"""
The last line **standardizes** the weights, so that each says how many standard deviations it lies from the mean. (Some tools, pandas among them, divide by $m - 1$ to get the variance. With many values it hardly matters.)

### The Gaussian

Many measurements, such as people's heights, crowd around their mean and thin out on both sides. The usual model for that is the **Gaussian** or **normal distribution**, the bell curve. Its height is a **density**: the chance of landing between two values is the *area* under the curve between them, and the whole area is 1.

**Predict first:** what happens to the peak when you halve $\sigma$? Can it rise above 1?
"""

# %%
labs.bell().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Half as wide means twice as high, since the area stays 1. At $\sigma = 0.25$ the peak is 1.60.

</details>

So a density is not a probability, and may be more than 1. Whatever $\mu$ and $\sigma$ are, about 68% of the area lies within $\sigma$ of the mean, 95% within $2\sigma$, and 99.7% within $3\sigma$. The curve's formula is

$$p(x) = \frac{1}{\sqrt{2\pi}\,\sigma} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)$$

Read it from the inside. Take the squared distance from the mean, counted in standard deviations, and halve it. The [exponential](math_primer.ipynb#3.-Exponentials-and-logarithms) of minus that is 1 at the mean, and fades quickly on both sides. The fraction in front makes the area 1. With $\mu = 5$ and $\sigma = 2$, the fraction is 0.199, and the density at 7 is $0.199 \cdot e^{-0.5} = 0.121$.

### Covariance

Do heavier parcels cost more to send? For each parcel, multiply its weight's deviation by its price's deviation. The product is positive when both are above their means, or both below. The mean of those products is the **covariance**.

**Predict first:** both features in this lab have variance 1. What will the cloud look like when their covariance is −1?
"""

# %%
labs.cloud().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It is a falling line. Every product is negative, and $x$ tells you $y$ exactly.

</details>

A positive covariance tilts the cloud upward, and a negative one downward. Say that our parcels cost 3, 3, 4, 5 and 5 dollars, with deviations −1, −1, 0, 1 and 1. The products are 3, 1, 0, 1 and 3, so the covariance is $8 / 5 = 1.6$. A **covariance matrix** $\Sigma$ holds the covariance of every pair of features, with the variances on its diagonal:
"""

# %%
prices = np.array([3, 3, 4, 5, 5])
Sigma = np.cov(weights, prices, bias=True)  # bias=True divides by m
print(Sigma)

# %% [markdown]
r"""
Divide a covariance by both standard deviations, and you have the **correlation**, which always lies between −1 and 1. Here it is $1.6 / (2 \cdot 0.894) = 0.89$.
"""

# %% [markdown]
r"""
## 8. Conditional probability

*Week 3 predicts conditional probabilities, and gets its cost from the likelihood. Weeks 6 and 14 judge classifiers with them, and week 9 relies on independence.*

A **probability** is a share, from 0 for never to 1 for always. If 10 people in 1,000 have an illness, then $P(\text{ill}) = 0.01$, and the rest make up $P(\text{healthy}) = 0.99$.

A **conditional probability** is a share of a smaller group. $P(\text{positive} \mid \text{ill})$ is read "the probability of a positive test, *given* that you are ill". Keep only the ill people, and ask what share of *them* test positive.

Suppose that a test is right for 90% of the ill and 90% of the healthy. Yours comes back positive. Now you want a different share, $P(\text{ill} \mid \text{positive})$: of the people with a ring in the lab, how many are ill?

**Predict first:** when half of all people are ill, the answer is 0.9. What is it when only 10 in 1,000 are?
"""

# %%
import numpy as np

from coursekit.labs import math_primer as labs

labs.screening().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Only 0.08. The test finds 9 of the 10 who are ill, but it also rings 99 of the 990 who are healthy. So 9 of the 108 positives are real.

</details>

$P(A \mid B)$ and $P(B \mid A)$ count the same people, those with both $A$ and $B$, but divide by different groups. So they can be far apart. (Week 6 calls our two *recall* and *precision*.) **Bayes' rule** gets one from the other:

$$P(\text{ill} \mid \text{positive}) = \frac{P(\text{positive} \mid \text{ill})\,P(\text{ill})}{P(\text{positive})} = \frac{0.9 \cdot 0.01}{0.108} = 0.083$$

The top is the share of people who are both ill and positive. The bottom is the share who are positive, rightly or wrongly: $0.9 \cdot 0.01 + 0.1 \cdot 0.99$. If you doubt it, make up a million people and count.
"""

# %%
rng = np.random.default_rng(0)
ill = rng.random(1_000_000) < 0.01
positive = rng.random(1_000_000) < np.where(ill, 0.9, 0.1)

print(f"P(positive | ill) = {positive[ill].mean():.2f}")
print(f"P(ill | positive) = {ill[positive].mean():.2f}")

# %% [markdown]
r"""
### Independence

Two events are **independent** when learning one tells you nothing about the other, so that $P(A \mid B) = P(A)$. Then, and only then, the chance of both is the product $P(A)\,P(B)$. Two tosses of a fair coin are independent, and two heads have probability $0.5 \cdot 0.5 = 0.25$. Being ill and testing positive are not, or the test would be useless.

### Likelihood

A bent coin lands heads with some probability $p$ that we do not know. We toss it, and see heads, heads, tails, heads. The tosses are independent, so that result had probability $p \cdot p \cdot (1 - p) \cdot p$. This is the **likelihood** of $p$: the probability of the data that we saw, if $p$ were the truth. For $p = 0.5$ it is 0.0625.

**Predict first:** which $p$ has the greatest likelihood?
"""

# %%
labs.likelihood().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It is $p = 0.75$, the share of heads that we saw, with a likelihood of 0.1055. At $p = 1$ the likelihood is 0, because such a coin could never have shown the tail.

</details>

Choosing the parameter that makes the data most probable is called **maximum likelihood**, and many of the course's costs come from it. A long product is awkward, so in practice we take its [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms), here $3 \log p + \log(1 - p)$. That is a sum, and it peaks at the same $p$.
"""

# %% [markdown]
r"""
## 9. Symbols

*Every week uses some of these.*

Most of the alarming symbols in a formula are a line of Python, written smaller. The commonest is $\sum$, a Greek capital S for *sum*. It is a `for` loop that adds:

$$\sum_{i=1}^{3} x_i = x_1 + x_2 + x_3$$

Below it are the counter and its first value. Above it is the last value, which is included. To its right is the **term** that gets added each time around. Its sister $\prod$, a capital P for *product*, multiplies the terms. When the limits are left off, as in $\sum_i x_i$, the counter runs over everything.

**Predict first:** take $x = (3, -1, 2, 0, 4)$. Work out $\sum_i x_i$, $\sum_i x_i^2$ and $\prod_i x_i$. Is the second the square of the first?
"""

# %%
import numpy as np

from coursekit.labs import math_primer as labs

labs.unrolled().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

They are 8, 30 and 0. The second is not $8^2$, because each term is squared *before* it is added. And one zero wipes out a whole product.

</details>

A sum inside a sum, $\sum_i \sum_j$, is a loop inside a loop. And $\frac{1}{m}\sum_{i=1}^{m}$ adds $m$ things and divides by $m$, so read it as "the mean of".

Two more symbols are easily confused. $\min$ is the smallest value, and $\arg\min$ is *where* that value is found. So $\min_\theta J(\theta)$ is the lowest cost, and $\arg\min_\theta J(\theta)$ is the $\theta$ that achieves it. The same goes for $\max$ and $\arg\max$.
"""

# %%
x = np.array([3, -1, 2, 0, 4])

print("sum, sum of squares, product:", np.sum(x), np.sum(x**2), np.prod(x))
print("min:", np.min(x), " argmin:", np.argmin(x))

# %% [markdown] next="week01_linear_regression"
r"""
The smallest entry is the second one, which math calls $x_2$ and Python calls `x[1]`. Math usually counts from 1, and Python from 0.

| Symbol | Say | In Python |
|---|---|---|
| $x_j$ | entry $j$ of $x$ | an index into `x` |
| $x^{(i)}$ | example number $i$; not a power | a row of `X` |
| $y \in \lbrace 0, 1 \rbrace$ | $y$ is in the set that holds 0 and 1 | `y in {0, 1}` |
| $x \in \mathbb{R}$ | $x$ is a real number: any point of the number line | a `float` |
| $x \in \mathbb{R}^n$ | $x$ is a list of $n$ real numbers | `x.shape == (n,)` |
| $X \in \mathbb{R}^{m \times n}$ | $X$ is a table with $m$ rows and $n$ columns | `X.shape == (m, n)` |
| $\lvert a \rvert$ | the size of $a$, without its sign | `abs(a)` |
| $\lVert x \rVert$ | the [length](math_primer.ipynb#4.-Vectors) of $x$, which is $\sqrt{\sum_j x_j^2}$ | `np.linalg.norm(x)` |
| $a := a - 1$ | $a$ becomes $a - 1$; an order, not an equation | `a = a - 1` |
| $a \approx b$ | $a$ is about $b$ | |
| $\bar{x}$ | $x$ bar: the mean of $x$ | `x.mean()` |
| $\hat{y}$ | $y$ hat: an estimate of $y$ | |
| $\lfloor a \rfloor$, $\lceil a \rceil$ | $a$ rounded down, and up | `np.floor(a)`, `np.ceil(a)` |
| $a \odot b$ | multiply entry by entry, and do not add | `a * b` |
| $A^T$, $A^{-1}$ | the [transpose and the inverse](math_primer.ipynb#5.-Matrices) of $A$ | `A.T`, `np.linalg.inv(A)` |
| $\frac{\partial J}{\partial \theta_j}$, $\nabla J$ | the [slope](math_primer.ipynb#1.-Slopes) of $J$ along $\theta_j$, and the list of all such slopes | |
| $P(A \mid B)$ | the [probability](math_primer.ipynb#8.-Conditional-probability) of $A$, given $B$ | `A[B].mean()`, for arrays of `True` and `False` |

Greek letters are only names: $\alpha$ alpha, $\gamma$ gamma, $\delta$ and $\Delta$ delta, $\varepsilon$ epsilon, $\theta$ and $\Theta$ theta, $\lambda$ lambda, $\mu$ mu, $\sigma$ and $\Sigma$ sigma. A $\Sigma$ with no counter and no term, in weeks 8 and 9, is the name of a matrix and not a sum.

Now try a whole formula, from the inside out:

$$J = \frac{1}{2m} \sum_{i=1}^{m} \left(h^{(i)} - y^{(i)}\right)^2$$

For each example, take the prediction $h$ minus the truth $y$, and square it. Take the mean of those, and halve it. With predictions $(3, 5)$ and truths $(2, 8)$, that is $(1 + 9) / 4 = 2.5$. When a formula will not yield, do just this: give it two examples, and write out every term.

**Previous:** [A NumPy refresher](numpy_refresher.ipynb) · **Next:** [Week 1: Linear regression](week01_linear_regression.ipynb)
"""
