# %% [markdown]
r"""
# Week 5: Backpropagation

Last week's network looks at a 4 and calls it an 8. It has 19,885 weights. Which of them caused the mistake, and how much? For an output unit we can at least compare what it said with what it should have said. But no label tells a hidden unit what it should have said.

**Backpropagation** answers this for every weight, in one pass backward through the network. Nearly every neural network is trained with it. This is the hardest week, so you write it three times: for single numbers, for one example, and for many. Then your code learns to read digits.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: the chain rule | `sigmoid_gradient` | 50 minutes |
| 2 | 3–4: single numbers | `tiny_gradient` | 60 minutes |
| 3 | 5–6: one example | `example_gradient` | 55 minutes |
| 4 | 7: many examples | `network_cost`, `backpropagate` | 65 minutes |
| 5 | 8–9: checking and starting | `numerical_gradient`, `initialize_weights` | 60 minutes |
| 6 | 10–11: training | a plot | 45 minutes |
| 7 | 12–13: the quiz; on your own | | 60 minutes |
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week05 as labs
from coursekit.live import progress_bar
from coursekit.models import metrics, network, numerical
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.models.network import forward
from coursekit.plots import charts, networks
from coursekit.plots import week05 as plots

# %%
problem("recall_unit_forward")

# %% [markdown]
r"""
## 1. The chain rule

Gradient descent needs the [slope](math_primer.ipynb#1.-Slopes) of the loss for each weight. "The slope for $w$ is 5" means that a small change in $w$ changes the loss 5 times as much. In symbols, $\partial\, \text{loss} / \partial w = 5$. The **loss** is the cost of a single example.

But a weight does not change the loss directly. It changes a unit, which changes other units, which change the loss. So we follow the change one operation at a time. Each operation multiplies a small change by some factor, called its **local derivative**:

| Operation on $u$ | Example: $u$ rises from 3 to 3.01 | Local derivative |
|---|---|--:|
| multiply by 5 | 15 becomes 15.05 | 5 |
| add 4 | 7 becomes 7.01 | 1 |
| square | 9 becomes about 9.06 | $2u$, here 6 |

Now do two in a row: square $u$, and multiply the result by 5. The change of 0.01 becomes 0.06, and that becomes 0.3. It has grown $6 \times 5 = 30$ times. This is the [**chain rule**](math_primer.ipynb#2.-The-chain-rule): **along a path, multiply the local derivatives.**
"""

# %%
problem("chain_rule_one_path")

# %% [markdown]
r"""
### Lab: values forward, slopes back

In a network, one number is often used twice. This **computation graph** shows such a calculation, with a box for each number and an arrow for each operation. The **forward pass** computes the blue values, from left to right. The **backward pass** goes from right to left, and writes in red the slope of the loss for each box. Under each arrow is its local derivative.
"""

# %%
labs.computation_graph().show()

# %% [markdown]
r"""
Drag **step** from 5 to 10 as you read the backward pass:

1. The loss is the error squared, and the error is 6. So the slope for the error is $2 \times 6 = 12$.
2. Subtracting and adding have a local derivative of 1. So *output*, *upper* and *lower* also get 12.
3. A change in *hidden* travels along two paths, and the loss receives both effects. Its slope is $5 \times 12 + (-1) \times 12 = 48$.
4. The slope for the weight is $2 \times 48 = 96$.

Step 3 is the second half of the chain rule: **where there are several paths, add them.**

Why go backward? Step 4 needed only the 48, and nothing to the right of it. If a thousand weights fed into *hidden*, they could all reuse that 48. Backpropagation is the chain rule, in the order that repeats no work.

**Predict first:** at a weight of 0.25, the error is 0. What is the slope for the weight there? Drag **weight** to find out.

<details><summary><b>What to notice</b></summary>

It is 0. The square's local derivative is $2 \times 0$, and every path goes through it. So gradient descent would leave this weight unchanged.

</details>
"""

# %%
problem("chain_rule_two_paths")

# %% [markdown]
r"""
## 2. The slope of the sigmoid

A network has one more operation, the sigmoid $a = g(z)$. Its local derivative is written $g'(z)$, and read "g prime".
"""

# %%
plots.sigmoid_slope()

# %% [markdown]
r"""
The curve on the right has a simple formula, which "Going deeper" derives:

$$g'(z) = a\,(1 - a) \qquad \text{where } a = g(z)$$

At $z = 0$ the activation is 0.5, so the slope is $0.5 \times 0.5 = 0.25$. Test it: $g(0.01) = 0.5025$, which is higher by $0.25 \times 0.01$.

At an activation of 0.99, the slope is only $0.99 \times 0.01 \approx 0.01$. A unit whose activation is near 0 or 1 is **saturated**: a small change in its $z$ has almost no effect.

### Exercise: the slope of the sigmoid

`sigmoid` is already imported.
"""


# %%
def sigmoid_gradient(z):
    """The slope of the sigmoid at z.

    z:       a number, or an array of any shape
    returns: the same shape
    """
    raise NotImplementedError


check(sigmoid_gradient)

# %% [markdown]
r"""
---

**End of sitting 1.** You know the local derivatives inside a unit. Can you now find the slope for a hidden unit's weight?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Backpropagation on single numbers

Take a tiny network: one input, one hidden unit and one output. Each matrix has only a bias and a weight, so we name them: $\Theta^{(1)} = (b_1, w_1) = (-1, 0.5)$ and $\Theta^{(2)} = (b_2, w_2) = (-2.9, 3)$. Our example is $x = 2$, with the label $y = 1$.

The loss is the one from logistic regression, the log loss or **cross-entropy**. For an output $a$, it is $-\log a$ if $y = 1$, and $-\log(1 - a)$ if $y = 0$.
"""

# %%
plots.tiny_network()

# %% [markdown]
r"""
The top row is the forward pass. The hidden unit has $z^{(2)} = -1 + 0.5 \times 2 = 0$, so its activation is 0.5. The output unit has $z^{(3)} = -2.9 + 3 \times 0.5 = -1.4$, so the output is 0.2. It should be 1.

A unit's weights affect the loss only through its weighted input $z$. So the slope for $z$ is the number that they can all reuse. It is called the unit's **δ** (delta):

$$\delta = \frac{\partial\, \text{loss}}{\partial z}$$

If δ is negative, raising $z$ lowers the loss. If δ is near 0, a small change in $z$ hardly matters. Books often call δ the unit's "error". But it is a slope, and a slope needs no label. **So a hidden unit has a δ too.** That is the central idea of the week.

Follow the picture's bottom row from right to left.

**Step 1: the output's δ.** The path from $z^{(3)}$ to the loss has two operations. The [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms) of $a$ has the local derivative $1/a$. (Test it: $\log 0.201 - \log 0.2 = 5 \times 0.001$.)

| Operation | Local derivative | At $a = 0.2$ |
|---|--:|--:|
| the sigmoid | $a(1 - a)$ | 0.16 |
| $-\log a$ | $-1/a$ | −5 |
| **both: multiply** | $a - 1$ | **−0.8** |

For $y = 0$, the same method gives $a$. Both results are the prediction minus the label, as in logistic regression:

$$\delta^{(3)} = a^{(3)} - y = 0.2 - 1 = -0.8$$

**Step 2: the hidden δ.** The hidden activation is multiplied by $w_2 = 3$ on its way to $z^{(3)}$. So its slope is $-0.8 \times 3 = -2.4$. Then go back through the hidden sigmoid, whose local derivative is $0.5 \times 0.5$:

$$\delta^{(2)} = \delta^{(3)} \, w_2 \; g'(z^{(2)}) = -0.8 \times 3 \times 0.25 = -0.6$$

**Step 3: the weights.** In $z^{(2)} = b_1 + w_1 x$, a change in $w_1$ is multiplied by $x$. So **a weight's slope is its unit's δ times the weight's input.** A bias has the input 1.

| Weight | Its unit's δ | Its input | Slope |
|---|--:|--:|--:|
| $b_1$ | −0.6 | 1 | −0.6 |
| $w_1$ | −0.6 | $x = 2$ | −1.2 |
| $b_2$ | −0.8 | 1 | −0.8 |
| $w_2$ | −0.8 | $a^{(2)} = 0.5$ | −0.4 |

Test it: raise $w_1$ by 0.01, and the loss falls from 1.620 to 1.608. That is a slope of −1.2.
"""

# %%
problem("tiny_network_backward")

# %% [markdown]
r"""
### Exercise: backpropagation on single numbers

Write the forward pass, and then the three steps. You need no loops or matrices.
"""


# %%
def tiny_gradient(b1, w1, b2, w2, x, y):
    """The slopes of the loss, in a network with one unit in each layer.

    b1, w1:  the hidden unit's bias and weight
    b2, w2:  the output unit's bias and weight
    x, y:    the input, and its label, 0 or 1
    returns: four numbers, the slopes for b1, w1, b2 and w2
    """
    raise NotImplementedError


check(tiny_gradient)

# %% [markdown]
r"""
Now let gradient descent use your slopes, with $\alpha = 0.5$.
"""

# %%
tiny = np.array([-1, 0.5, -2.9, 3])

for step in range(4):
    b1, w1, b2, w2 = tiny
    print(f"step {step}: the output is {sigmoid(b2 + w2 * sigmoid(b1 + w1 * 2)):.2f}")
    tiny = tiny - 0.5 * my.tiny_gradient(b1, w1, b2, w2, x=2, y=1)

# %% [markdown]
r"""
The output rises toward its label, 1.

## 4. A unit that feeds several units

A larger network needs only one more rule. With several outputs, the loss is the sum of their cross-entropies, and each output still has $\delta = a - y$. But a hidden unit now has one path through each output, so we add the paths.

### Lab: the δ of a hidden unit

This network has two inputs, two hidden units and two outputs. The activations are inside the circles, and the biases are not drawn. The two red lines are the paths of the upper hidden unit.
"""

# %%
labs.there_and_back(sigmoid_gradient).show()

# %% [markdown]
r"""
1. The outputs' δ's are $0.4 - 1 = -0.6$ and $0.8 - 0 = 0.8$.
2. Multiply each by the weight on its path, and add: $2 \times (-0.6) + 3 \times 0.8 = 1.2$.
3. Multiply by the hidden unit's own $g'$: $\delta = 1.2 \times 0.25 = 0.3$.

The two paths disagree. Raising this unit's activation would improve the first output, but make the second worse. The sum is positive, so the harm is larger, and gradient descent will lower this unit's $z$.

**Predict first:** drag **z** to 8, where the loss is higher. Will this δ grow or shrink?

<details><summary><b>What to notice</b></summary>

It shrinks to less than 0.001, because $g'$ is almost 0.

</details>

Every weight that enters a unit gets its slope from that unit's δ. So **a saturated hidden unit hardly learns**, even when the network is wrong.

---

**End of sitting 2.** You can find any slope by hand. How can a few lines of code find 19,885?
"""

# %% [markdown]
r"""
## 5. One example, with vectors

The three steps stay the same. We only do each for a whole layer at once. Recall that $\Theta_{ij}^{(l)}$ is the weight *from* unit $j$ of layer $l$ *to* unit $i$ of the next layer.

**Step 1: the output's δ.** Call the last layer $L$. Subtract the one-hot label from its activations:

$$\delta^{(L)} = a^{(L)} - y$$

**Step 2: step back one layer.** This step is the easiest to get wrong. Here is section 4's $\Theta^{(2)}$ without its bias column, which we write $\tilde\Theta$ ("theta tilde"). We drop that column because nothing flows into a bias unit, so it needs no δ.

$$\tilde\Theta^{(2)} = \begin{bmatrix} 2 & -1 \\ 3 & 0.5 \end{bmatrix}$$

The weights that leave the upper hidden unit, 2 and 3, form a *column*. But a [matrix product](math_primer.ipynb#5.-Matrices) multiplies each *row* by the vector. So we transpose the matrix:

$$\tilde\Theta^{(2)\,T} \delta^{(3)} = \begin{bmatrix} 2 & 3 \\ -1 & 0.5 \end{bmatrix} \begin{bmatrix} -0.6 \\ 0.8 \end{bmatrix} = \begin{bmatrix} 1.2 \\ 1.0 \end{bmatrix}$$

The 1.2 is the sum that we found by hand. Now multiply each sum by its unit's $g'$, 0.25 and 0.16, to get $\delta^{(2)} = (0.3, 0.16)$. Multiplying entry by entry is written $\odot$, and is `*` in NumPy. For any layer:

$$\delta^{(l)} = \left( \tilde\Theta^{(l)\,T} \delta^{(l+1)} \right) \odot a^{(l)} \odot (1 - a^{(l)})$$
"""

# %%
problem("step_back_one_layer")

# %% [markdown]
r"""
**Step 3: the weights.** The slope for $\Theta_{ij}^{(l)}$ is δ times input, $\delta_i^{(l+1)} a_j^{(l)}$. So we multiply every δ by every input. The lab's inputs were 2 and 0.5, so for its $\Theta^{(1)}$:

| | bias unit: 1 | $x_1 = 2$ | $x_2 = 0.5$ |
|---|--:|--:|--:|
| $\delta_1 = 0.3$ | 0.3 | 0.6 | 0.15 |
| $\delta_2 = 0.16$ | 0.16 | 0.32 | 0.08 |

Such a multiplication table is an **outer product**. It has the shape of $\Theta^{(1)}$, with each slope in the place of its weight. In formulas a vector is a column, and its transpose is a row. A column times a row gives this table. With $\bar a$ for $a$ with a 1 in front:

$$\frac{\partial\, \text{loss}}{\partial \Theta^{(l)}} = \delta^{(l+1)}\, \bar a^{(l)\,T}$$
"""

# %%
problem("slopes_by_an_outer_product")

# %% [markdown]
r"""
A deeper network needs nothing new. Each layer's δ gives the slopes for the matrix that enters it, and the δ of the layer before. Stop at the input layer: no weights enter it.

### Exercise: backpropagation for one example

1. Run the forward pass, and keep each layer's activations in a list that starts with `x`. Then `weights[k]` takes its input from `activations[k]`.
2. Compute the output's δ.
3. Loop backward, with `for k in reversed(range(len(weights)))`. Let `Theta = weights[k]` and `a = activations[k]`.
   - Save this matrix's slopes, `np.outer(delta, np.append(1, a))`.
   - Then step back, to get the new `delta` (unused at `k = 0`). `Theta[:, 1:]` is $\tilde\Theta$.
4. You found the last matrix's slopes first, so reverse the list.
"""


# %%
def example_gradient(weights, x, y):
    """The slope of one example's loss for every weight, for any number of layers.

    weights: a list of matrices [Θ¹, Θ², ...]
    x:       (n,) the features, with no 1 in front
    y:       the one-hot label, with one entry for each output
    returns: a list of matrices, in the shapes and the order of weights
    """
    raise NotImplementedError


check(example_gradient)

# %% [markdown]
r"""
## 6. Which weights made the 4 an 8?

This cell rebuilds last week's network, from the MNIST digits of Yann LeCun and Corinna Cortes.
"""

# %%
digits = datasets.load("digits")
pixels, labels = digits["pixels"] / 255, digits["labels"]
targets = network.one_hot(labels, classes=10)

rng = np.random.default_rng(0)
start = network.initialize([784, 25, 10], epsilon=0.12, rng=rng)
settings = {"lam": 1, "alpha": 1, "epochs": 30, "batch_size": 50}
epochs = network.train(start, pixels[:3000], targets[:3000], rng=rng, **settings)
last_week = list(progress_bar(epochs, "Training", total=30))[-1]

# %%
four = pixels[3003]  # the digit that it calls an 8
slopes = my.example_gradient(last_week, four, targets[3003])

plots.digit_gradient(four, slopes)

# %% [markdown]
r"""
The outputs' δ's say that output 4 must rise, and that 8 and 9 must fall.

On the right, each square shows one hidden unit's 784 slopes. Each is the digit itself, multiplied by that unit's δ. Blue is a negative slope, so that weight should rise. Red weights should fall. Most squares look empty, because their δ is near 0. Nearly all of those units are saturated.

So in $\Theta^{(1)}$, the largest slopes belong to the weights **from the inked pixels to a few hidden units**. Take one small step of gradient descent, and read the digit again. (`forward` is last week's forward propagation.)
"""

# %%
corrected = [Theta - 0.02 * D for Theta, D in zip(last_week, slopes, strict=True)]

for name, matrices in {"before": last_week, "after": corrected}.items():
    h = forward(matrices, np.array([four]))[-1][0]
    print(f"{name:>6}: output 4 is {h[4]:.2f}, output 8 is {h[8]:.2f}, prediction {np.argmax(h)}")

# %% [markdown]
r"""
---

**End of sitting 3.** Your gradient corrected one digit. But a step that helps one example can harm others. How do we improve on all of them?
"""

# %% [markdown]
r"""
## 7. Many examples

### The cost

One example's loss adds the cross-entropies of its $K$ outputs $h_k$:

$$\text{loss} = \sum_{k=1}^{K} \left[ -y_k \log h_k - (1 - y_k) \log(1 - h_k) \right]$$

In section 4, the outputs were 0.4 and 0.8, with labels 1 and 0. So the loss was $-\log 0.4 - \log 0.2 = 2.53$. The cost averages the losses of all $m$ examples, and adds the regularization penalty:

$$J(\Theta) = \frac{1}{m} \sum_{\text{examples}} \text{loss} \; + \; \frac{\lambda}{2m} \sum_{l} \sum_{i} \sum_{j \ge 1} \left( \Theta_{ij}^{(l)} \right)^2$$

The triple sum adds the square of every weight, **except the biases**, which have $j = 0$.
"""

# %%
problem("network_loss_two_outputs")

# %% [markdown]
r"""
### Exercise: the cost

An output can round to exactly 0 or 1, and $\log 0$ is not finite. So work from the logits `Z`, the outputs' weighted inputs: $-\log h$ is `np.logaddexp(0, -Z)`, and $-\log(1 - h)$ is `np.logaddexp(0, Z)`.

`forward(weights[:-1], X)[-1]` gives the last hidden layer. Compute `Z` from it, with `add_ones` and the last matrix.
"""


# %%
def network_cost(weights, X, Y, lam):
    """The cross-entropy, summed over outputs and averaged over examples, plus the penalty.

    weights: a list of matrices [Θ¹, Θ², ...]
    X:       (m, n) with no column of ones
    Y:       (m, K) one-hot
    lam:     one number
    returns: one number
    """
    raise NotImplementedError


check(network_cost)

# %% [markdown]
r"""
### The gradient

The cost is an average, so its gradient $D$ is the average of the examples' gradients, plus the slope of the penalty:

$$D^{(l)} = \frac{1}{m} \sum_{\text{examples}} \frac{\partial\, \text{loss}}{\partial \Theta^{(l)}} \; + \; \frac{\lambda}{m} \Theta^{(l)} \qquad \text{with no second term in column 0}$$

Suppose that two examples give one weight the slopes 0.6 and −0.2. Their average is 0.2. If the weight is 3 and $\lambda = 1$, the penalty adds $\frac{1}{2} \times 3$, which makes 1.7.
"""

# %%
problem("average_slope_with_a_penalty")

# %% [markdown]
r"""
A loop over the examples computes $D$. Matrix products do it faster. Give δ one row for each example, like the activations $A$:

| | One example | All examples | Shapes for the digits |
|---|---|---|---|
| output's δ | $a - y$ | $A - Y$ | $m \times 10$ |
| step back, before $g'$ | $\tilde\Theta^T \delta$ | $\delta\, \tilde\Theta$ | $(m \times 10)(10 \times 25)$ |
| slopes | $\delta\, \bar a^T$ | $\frac{1}{m}\, \delta^T \bar A$ | $(10 \times m)(m \times 26)$ |

The transposes move because each example is now a row, not a column. To see why the last line replaces the loop, take one weight and two examples. Its unit's δ's are 0.3 and −0.2, and its inputs are 2 and 1:

$$\begin{bmatrix} 0.3 & -0.2 \end{bmatrix} \begin{bmatrix} 2 \\ 1 \end{bmatrix} = 0.6 - 0.2$$

This row of $\delta^T$ times this column of $\bar A$ adds up the two examples' slopes. The whole product does so for every weight.

### Exercise: backpropagation for many examples

First write the loop, calling your `example_gradient`. `D[:, 1:] += ...` changes every column except the biases. When that passes, try the table's version: `forward(weights, X)` gives every $A$, and `add_ones(A)` is $\bar A$.
"""


# %%
def backpropagate(weights, X, Y, lam):
    """The slope of network_cost for every weight, for any number of layers.

    weights: a list of matrices [Θ¹, Θ², ...]
    X:       (m, n) with no column of ones
    Y:       (m, K) one-hot
    lam:     one number
    returns: a list [D¹, D², ...], in the shapes and the order of weights
    """
    raise NotImplementedError


check(backpropagate)

# %% [markdown]
r"""
---

**End of sitting 4.** You have the whole gradient. Without `check`, how would you know that it is right?
"""

# %% [markdown]
r"""
## 8. Check the gradient

We can *measure* a slope, with no chain rule. Move one weight $\theta$ up and down by a small amount $\varepsilon$ (epsilon), keep the others fixed, and see how the cost changes.
"""

# %%
plots.two_sided()

# %% [markdown]
r"""
The line through the two red dots is almost parallel to the tangent. Its slope is its rise divided by its width:

$$\frac{\partial J}{\partial \theta} \approx \frac{J(\theta + \varepsilon) - J(\theta - \varepsilon)}{2\varepsilon}$$

Why both directions? Take $J = \theta^2$ at $\theta = 3$, where the slope is 6. A step of 0.1 up measures 6.1, and a step down measures 5.9. This **two-sided difference** is their average, in which the errors cancel. On other smooth curves they nearly cancel. Doing this for every weight gives the **numerical gradient**.
"""

# %%
problem("two_sided_difference_of_a_cube")

# %% [markdown]
r"""
### Exercise: the numerical gradient

Here all the weights are in one vector. For each position, make a vector of zeros with ε in that position. Add it to `theta`, and subtract it.
"""


# %%
def numerical_gradient(J, theta, epsilon):
    """The slope of J for each entry of theta, measured by a two-sided difference.

    J:       a function that takes a vector like theta, and returns one number
    theta:   (p,) which must stay unchanged
    epsilon: the size of the change
    returns: (p,)
    """
    raise NotImplementedError


check(numerical_gradient)

# %% [markdown]
r"""
Copying a network's matrices into one long vector is called **unrolling**. `network.unroll` does it, and `network.roll` reverses it.

A **gradient check** compares the two gradients, $u$ and $v$, on a small network. Their **relative difference** is $\|u - v\| \,/\, (\|u\| + \|v\|)$, where $\|u\|$ is the [length](math_primer.ipynb#4.-Vectors) of $u$. It should be below $10^{-7}$. Now your functions check each other, with $\lambda = 1$ to test the penalty too.
"""

# %%
rng = np.random.default_rng(0)
sizes = [3, 4, 4, 2]
trial = network.initialize(sizes, 1, rng)
X_trial, Y_trial = rng.normal(size=(2, 3)), np.array([[1, 0], [0, 1]])  # two made-up examples


def J(theta):
    return my.network_cost(network.roll(theta, sizes), X_trial, Y_trial, lam=1)


measured = my.numerical_gradient(J, network.unroll(trial), epsilon=1e-4)
computed = network.unroll(my.backpropagate(trial, X_trial, Y_trial, lam=1))
print("backpropagation:", computed[:4].round(6), f"and {len(computed) - 4} more")
print("numerical:      ", measured[:4].round(6))
print("below the limit:", numerical.relative_difference(computed, measured) < 1e-7)

# %% [markdown]
r"""
### Lab: choose ε, and find a bug

On the left, the bars come from backpropagation, and the dots are measured. On the right is their relative difference at each ε. Switch on the **bug**, and see which matrix it affects.

**Predict first**, before you run the cell: is the smallest ε the most accurate?
"""

# %%
labs.gradient_check(network_cost, backpropagate, numerical_gradient).show()

# %% [markdown]
r"""
No. With a large ε, the cost curves too much between the two points. With a tiny ε, the two costs agree in almost all of the 16 digits that a computer keeps, so their difference is mostly rounding error. **The usual choice is $\varepsilon = 10^{-4}$.**

The bug affects only $\Theta^{(1)}$, which tells you to look at the step back.

## 9. The starting weights

Logistic regression could start from zeros. A network cannot. Suppose that all its weights are equal:

1. The hidden units have the same incoming weights, so they have the same activation.
2. They have the same outgoing weights, so they get the same δ.
3. So they get the same update, and are still copies of each other.

This repeats at every step, and the whole layer learns only one feature. The solution, **symmetry breaking**, is to draw each starting weight at random between $-\varepsilon$ and $\varepsilon$. (This ε is unrelated to the gradient check's.)

### Exercise: random initialization

`rng.uniform(low, high, shape)` gives an array of random numbers. `network.weight_shapes(sizes)` lists the shapes.
"""


# %%
def initialize_weights(sizes, epsilon, rng):
    """Random starting weights between -epsilon and epsilon.

    sizes:   a list of the units in each layer, such as [784, 25, 10]
    rng:     a NumPy random generator
    returns: a list of matrices [Θ¹, Θ², ...]
    """
    raise NotImplementedError


check(initialize_weights)

# %% [markdown]
r"""
To make training quick, we now use only 1,000 training digits, reduced to 14 × 14 pixels.
"""

# %%
blocks = pixels.reshape(-1, 14, 2, 14, 2)  # each picture, cut into blocks of 2 × 2 pixels
small = blocks.mean(axis=(2, 4)).reshape(-1, 196)

X, y, Y = small[:1000], labels[:1000], targets[:1000]
X_val, y_val = small[3000:4000], labels[3000:4000]
X_test, y_test = small[4000:], labels[4000:]

# %% [markdown]
r"""
### Lab: break the symmetry

Each square shows one hidden unit's weights. This network started from zeros. Raise the **scale** of the starting weights.

<not-on-web>This lab and the next use larger batches, so they take fewer steps per epoch.</not-on-web>

**Predict first:** is a larger scale always better?
"""

# %%
labs.symmetry(X, y, X_val, y_val, initialize_weights, backpropagate).show()

# %% [markdown]
r"""
From zeros, all 16 units stay identical, and accuracy is about 0.3. Scales from 0.01 to 1 reach about 0.9. At 10, most units are saturated from the start, and accuracy is poor again. So **start random, but small.**

---

**End of sitting 5.** You have a checked gradient and a good start. Is that enough to learn to read?
"""

# %% [markdown]
r"""
## 10. Train your network

This is gradient descent on every matrix, $\Theta^{(l)} := \Theta^{(l)} - \alpha D^{(l)}$. Each step uses a mini-batch of 10 examples. An **epoch** is one pass through all 1,000, in a new random order.
"""


# %%
def train(gradient, weights, rng):
    alpha, history = 1, [weights]
    for _ in range(4):  # epochs
        for batch in rng.permutation(1000).reshape(100, 10):  # 100 mini-batches of row numbers
            slopes = gradient(weights, X[batch], Y[batch], lam=0)
            weights = [Theta - alpha * D for Theta, D in zip(weights, slopes, strict=True)]
        history.append(weights)
    return history


untrained = my.initialize_weights([196, 25, 10], 0.12, np.random.default_rng(0))
history = train(my.backpropagate, untrained, np.random.default_rng(1))

for name, matrices in {"before": history[0], "after": history[-1]}.items():
    accuracy = np.mean(network.predict(matrices, X_test) == y_test)
    print(f"test accuracy {name} training: {accuracy:.2f}")

# %% [markdown]
r"""
Your code began by guessing, and after only four epochs it reads about 85% of the test digits. That is below last week's models, because we used fewer and smaller digits. Here is what your hidden units learned: ink on red turns a unit on, and ink on blue turns it off.
"""

# %%
alt = "The weights of 25 hidden units: patches and strokes of red and blue."
networks.unit_weights(history[-1][0], columns=9, alt=alt)

# %% [markdown]
r"""
They began as random noise, and now respond to patches and strokes. **No label told a hidden unit what to say.** Its δ told it which change would lower the loss, and that was enough.

### Draw it yourself

`history` holds the weights at the start and after each epoch. Use `my.network_cost`, with `lam=0`, to plot the training cost against the epoch. Has it converged?
"""

# %%
# Your turn: plot the cost against the epoch.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
costs = [my.network_cost(saved, X, Y, lam=0) for saved in history]
plt.plot(costs, "o-")
plt.xticks(range(5))
plt.xlabel("epoch")
plt.ylabel("cost J")
plt.show()
```

Not yet. Most of the fall comes in the first epoch, but the cost is still falling.

</details>

A network's cost is **not convex**. Another random start ends at other weights, and nothing promises the global minimum. Usually the accuracies are similar.

## 11. Choosing an architecture

The data fixes the numbers of inputs and outputs. Begin with one hidden layer, and choose its size on the validation set.

### Lab: hidden units and λ

**Predict first:** 36 hidden units have over 7,000 weights, to be learned from 1,000 digits. Will they do worse on the validation digits than 4 units?
"""

# %%
labs.training(X, y, X_val, y_val, initialize_weights, backpropagate).show()

# %% [markdown]
r"""
No, much better. With 2 or 4 units the network underfits: even its training accuracy is low. From 16 to 36, little changes. So **too few units usually do more harm than too many.** If a large network overfits, try raising λ. Here λ = 1 changes little, and λ = 10 underfits.

---

**End of sitting 6.** The cost fell, and the network reads. Did we really need the gradient check?
"""

# %% [markdown]
r"""
## 12. Two questions to settle

### Can a wrong gradient still lower the cost?

Train again from the same start, with a bug: the hidden δ has no $g'$.

**Predict first:** will the cost rise, stay level or fall?
"""


# %%
def buggy_gradient(weights, X, Y, lam):
    _, A, H = forward(weights, X)
    delta = (H - Y) @ weights[1][:, 1:]  # * A * (1 - A) is missing
    return [delta.T @ add_ones(X) / len(X), (H - Y).T @ add_ones(A) / len(X)]


runs = {"right": history, "buggy": train(buggy_gradient, untrained, np.random.default_rng(1))}
curves = {name: [network.cost(saved, X, Y) for saved in run] for name, run in runs.items()}
for name, run in runs.items():
    print(f"{name}: validation accuracy {np.mean(network.predict(run[-1], X_val) == y_val):.2f}")

alt = "Both costs fall quickly. The buggy one ends a little higher."
charts.curves(np.arange(5), curves, ("epoch", "cost J"), alt)

# %% [markdown]
r"""
It falls, almost like the right one. The missing factor is positive, so each hidden δ has the wrong size but the right sign. The curve gives no warning, but the buggy network's accuracy is a few points lower. **A falling cost does not prove that a gradient is right.**

### Why not train with the numerical gradient?

It is easy to write, and hard to get wrong. So work out how long it would take.
"""

# %%
problem("passes_for_a_numerical_gradient")

# %% [markdown]
r"""
That is the time for a single step. The numerical gradient needs **two forward passes for every weight**. Backpropagation needs one pass forward and one back, however many weights there are. So check once, on a small network, and train with backpropagation.

## 13. The same in scikit-learn

Its `learning_rate_init` is our α, and its `alpha` sets the penalty. `partial_fit` runs one epoch.
"""

# %%
from sklearn.neural_network import MLPClassifier

descent = {"solver": "sgd", "learning_rate_init": 1, "momentum": 0, "batch_size": 10}
library = MLPClassifier([25], activation="logistic", alpha=0, random_state=0, **descent)
for _ in range(4):
    library.partial_fit(X, Y, classes=range(10))

library_accuracy = metrics.accuracy(library.predict_proba(X_test).argmax(axis=1), y_test)
print(f"test accuracy: {library_accuracy:.2f}")

# %% [markdown]
r"""
That is close to yours. In libraries such as PyTorch, you write only the forward pass. They record its computation graph, and run the backward pass for you, as week 16 shows.

## Quiz
"""

# %%
quiz("week05")

# %% [markdown]
r"""
## Summary

The chain rule multiplies along a path, and adds across paths. A unit's δ is the slope of the loss for its weighted input $z$.

| Slope | In words | For one example |
|---|---|---|
| output δ | prediction minus label | $a^{(L)} - y$ |
| hidden δ | the weighted sum of the next δ's, times $g'$ | $(\tilde\Theta^{(l)\,T} \delta^{(l+1)}) \odot g'(z^{(l)})$ |
| weight | δ times input | $\delta^{(l+1)}\, \bar a^{(l)\,T}$ |

Here $g' = a(1 - a)$, $\tilde\Theta$ has no bias column, and $\bar a$ has a 1 in front. The gradient of the cost averages these slopes over the examples, and adds the penalty's. To train a network, check the gradient numerically, start from small random weights, and run gradient descent.

## On your own

Try backpropagation on 1,300 photographs of ten kinds of clothes, from Zalando Research's Fashion-MNIST. Each has 784 pixels, from 0 to 1.
"""

# %%
from coursekit.exercises.tasks import week05 as task

garments, kinds = task.load()

KINDS = ["T-shirt", "trousers", "pullover", "dress", "coat"]
KINDS += ["sandal", "shirt", "sneaker", "bag", "boot"]
one_of_each = [list(kinds).index(kind) for kind in range(10)]
networks.digits(garments[one_of_each], KINDS, alt="One small gray picture of each kind.")

# %% [markdown]
r"""
Train a sigmoid network, with at most 50 units in a hidden layer, that classifies **at least 80%** of 700 other pictures correctly. The digits' settings are only a first guess. Adapt section 10's loop, or use `network.train` as in section 6. Keep some pictures for validation, and watch their accuracy after each epoch. Allow 30 minutes.
"""

# %%
sorter = None  # your network's list of matrices

check("clothes_sorter", sorter)

# %% [markdown]
r"""
The [review](review.ipynb#After-weeks-2-to-5) has four bugs to find.

## Going deeper

Nothing later in the course needs this section.

### Where the slope of the sigmoid comes from

The sigmoid $a = 1/(1 + e^{-z})$ is a path of three operations. Call the bottom of the fraction $u$.

| Operation | Result | Local derivative |
|---|---|---|
| change the sign | $-z$ | $-1$ |
| raise $e$ to that power, and add 1 | $u = 1 + e^{-z}$ | $e^{-z}$ |
| divide 1 by that | $a = 1/u$ | $-1/u^2$ |

The second row holds because an [exponential](math_primer.ipynb#3.-Exponentials-and-logarithms) equals its own slope. For the third, raise $u$ by a tiny $d$. The change is $\frac{1}{u + d} - \frac{1}{u} = \frac{-d}{u(u + d)}$, which is almost exactly $-d/u^2$.

1. Multiply along the path. The minus signs cancel, and leave $e^{-z}/u^2$.
2. Since $e^{-z} = u - 1$, that is $\frac{1}{u} \times \frac{u - 1}{u} = \frac{1}{u}\left(1 - \frac{1}{u}\right)$.
3. Since $\frac{1}{u} = a$, that is $a(1 - a)$.

### Why the cost is not convex

Take your trained network, and list its hidden units in reverse order, with their weights. This second network computes the same outputs, so it has the same cost. If the cost were convex, no network on the straight line between the two could have a higher cost.

**Predict first:** halfway, each weight is the average of two good networks' weights. Is its cost as low?
"""

# %%
Theta1, Theta2 = history[-1]
twin = [Theta1[::-1], np.column_stack([Theta2[:, 0], Theta2[:, 1:][:, ::-1]])]

shares = np.linspace(0, 1, 21)
blends = [[(1 - t) * Theta1 + t * twin[0], (1 - t) * Theta2 + t * twin[1]] for t in shares]
between = np.array([network.cost(blend, X, Y) for blend in blends])

lines = {"the cost": between, "a convex cost could not be above this": np.full(21, between[0])}
alt = "The cost is equally low at both ends, and more than twice as high in the middle."
charts.curves(shares, lines, ("fraction of the way to the second network", "cost J"), alt)

# %% [markdown]
r"""
No. Halfway, the hidden units have been averaged in pairs, so each pair computes one feature in place of two.

### If two weights become equal, do they stay equal?

Among thousands of weights, some will become equal during training. To see what follows, make hidden unit 2 a copy of hidden unit 1 in three ways, and train.

**Predict first:** in which cases are the copied weights still equal afterward?
"""

# %%
gaps = {}
for copied in ["one weight", "all incoming", "all incoming and outgoing"]:
    rng = np.random.default_rng(0)
    first, second = network.initialize([196, 8, 10], 0.12, rng)
    columns = [105] if copied == "one weight" else list(range(197))  # 105 is a central pixel
    first[1, columns] = first[0, columns]
    if copied == "all incoming and outgoing":
        second[:, 2] = second[:, 1]
    after = train(network.gradient, [first, second], rng)[-1][0]  # Θ¹ at the end
    gaps[copied] = np.abs(after[1, columns] - after[0, columns]).max()
    print(f"{copied:>25}: largest difference {gaps[copied]:.2f}")

# %% [markdown]
r"""
Only in the last. A weight's slope is δ times input, and two equal weights need not share either. Even two units with the same activation get different δ's if their outgoing weights differ. Units stay copies only if they match in **all their incoming and all their outgoing weights**. A start from zeros causes that. Chance almost never does.

### How much slower is the numerical gradient?

We time one cost and one backpropagation for last week's network, on 50 digits.
"""

# %% tags=["varies"]
import timeit


def seconds(function):
    """The quickest of 50 calls, because other programs slow some of them down."""
    batch = pixels[:50], targets[:50]
    return min(timeit.repeat(lambda: function(last_week, *batch), number=1, repeat=50))


passes = 2 * len(network.unroll(last_week))
print(f"backpropagation:    {1000 * seconds(network.gradient):.2f} milliseconds")
print(f"numerical gradient: {passes * seconds(network.cost):.1f} seconds, for {passes:,} passes")

# %% [markdown] next="week06_diagnosing_models"
r"""
### How small should the start be?

A unit with many inputs adds many terms, so it needs smaller weights to avoid saturation. A common rule, **Glorot initialization**, gives each matrix its own range, $\varepsilon = \sqrt{6 / (s_l + s_{l+1})}$, where $s_l$ is the number of units in layer $l$. From 196 pixels to 25 units, that is 0.16. From 784 pixels, it is 0.09.

**Previous:** [Week 4: Neural networks](week04_neural_networks.ipynb) · **Next:** [Week 6: Diagnosing models](week06_diagnosing_models.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
