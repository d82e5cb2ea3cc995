# %% [markdown]
r"""
# Week 5: Backpropagation

Last week's network looks at a 4 and calls it an 8. It has 19,885 weights. Which of them are to blame, and how much? For an output unit we can at least compare what it said with what it should have said. But no label tells a hidden unit what it should have said.

**Backpropagation** works out every weight's share of the blame, in one sweep backward through the network. It is how nearly every neural network is trained. By the end you will be able to:

- write down the cost of a network, and derive its gradient;
- catch a wrong gradient with a **gradient check**;
- explain why the weights must start out random;
- train a network on your own code, and look at what it has learned.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1: the idea, with a pencil | `sigmoid_gradient` | 55 minutes |
| 2 | 2–4: the algorithm | `network_cost`, `backpropagate` | 60 minutes |
| 3 | 5–6: checking and starting | `numerical_gradient`, `initialize_weights` | 50 minutes |
| 4 | 7–9: training; on your own | | 65 minutes |
"""

# %%
import timeit

import numpy as np

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week05 as labs
from coursekit.live import progress_bar
from coursekit.models import metrics, network, numerical
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.models.network import forward
from coursekit.plots import charts, networks

digits = datasets.load("digits")
pixels, labels = digits["pixels"] / 255, digits["labels"]
X, y, Y = pixels[:4000], labels[:4000], network.one_hot(labels[:4000], classes=10)
X_test, y_test = pixels[4000:], labels[4000:]

# %% [markdown]
r"""
## 1. Follow a nudge

Gradient descent needs a [slope](math_primer.ipynb#1.-Slopes) for each weight. A slope of 5 means that if we nudge the weight a little, the loss moves 5 times as far. But a weight reaches the loss only through a long line of go-betweens. Let us practice on a short one.

### Lab: values forward, slopes back

This is a **computation graph**: a calculation drawn as boxes, with one small operation on each arrow. Steps 1 to 5 work out the values. Steps 6 to 10 go back, and write a slope in each box: how far would the *loss* move, for each unit of a nudge *here*?

Three facts are enough. "Times 5" makes a nudge 5 times larger. Adding to a number, or subtracting from it, passes its nudge on unchanged. Squaring a number multiplies its nudge by twice that number, as in week 1. Try to say each slope before it appears, and then change the **weight**.

**Predict first:** the hidden number reaches the loss by two routes. Do their effects multiply, do they add, or does only the stronger one count?
"""

# %%
labs.computation_graph().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

They add. With a weight of 1 the error is 6, so its slope is 12. The upper route brings back 5 × 12 and the lower one −1 × 12, which makes 48. The weight's slope is twice that, 96.

</details>

You used only two rules.

**Along a route, slopes multiply.** A nudge to the weight is doubled on its way to the hidden number, and a nudge there moves the loss 48 times as far: 2 × 48 = 96. This is the [chain rule](math_primer.ipynb#2.-The-chain-rule).

**Across routes, slopes add.** A nudge travels down both, and the loss feels the sum.

Going backward saves work. To get the 96 you needed only the 48 beside it, and could forget everything further on. That is backpropagation. A network is a larger graph, with one more kind of arrow: the sigmoid.

### One link: through the sigmoid

The sigmoid's slope is written $g'(z)$, and read "g prime". Let us measure it, by nudging.
"""

# %%
z = np.linspace(-8, 8, 161)
steepness = (sigmoid(z + 1e-6) - sigmoid(z)) / 1e-6

alt = "The sigmoid's slope is a low hill: one quarter at z = 0, and nearly 0 at both ends."
charts.curves(z, {"sigmoid g": sigmoid(z), "its slope g′": steepness}, ("score z", "g and g′"), alt)

# %% [markdown]
r"""
At best, a quarter of a nudge gets through. Where the activation is near 0 or 1 the curve is flat, and hardly anything does. Such a unit is **saturated**.

For a formula, treat $a = 1/(1 + e^{-z})$ as a route of three arrows. Call the bottom of the fraction $u$.

| Operation | Result | Multiplies a nudge by | At $z = 0$ |
|---|---|---|---|
| change the sign | $-z$ | $-1$ | $-1$ |
| raise $e$ to that, and add 1 | $u = 1 + e^{-z}$ | $e^{-z}$ | $1$ |
| divide 1 by that | $a = 1/u$ | $-1/u^2$ | $-1/4$ |

The second row holds because an [exponential](math_primer.ipynb#3.-Exponentials-and-logarithms) is its own slope. For the third, nudge $u$ by a tiny $d$: the change is $\frac{1}{u + d} - \frac{1}{u} = \frac{-d}{u(u + d)}$, or very nearly $-d/u^2$.

Now multiply along the route. The last column gives $\frac{1}{4}$, the top of the hill. In general, the minus signs cancel and leave $e^{-z}/u^2$. Since $e^{-z} = u - 1$, that is $\frac{1}{u} \cdot \frac{u - 1}{u} = \frac{1}{u}\left(1 - \frac{1}{u}\right)$. And $\frac{1}{u}$ is $a$:

$$g'(z) = a\,(1 - a) \qquad \text{where } a = g(z)$$

A unit with activation 0.9 lets through $0.9 \times 0.1 = 0.09$ of a nudge.

### Exercise: the slope of the sigmoid
"""


# %%
def sigmoid_gradient(z):
    """The slope of the sigmoid at the score z.

    z:       a number, or an array of any shape
    returns: the same shape
    """
    raise NotImplementedError


check(sigmoid_gradient)

# %% [markdown]
r"""
### Lab: there and back

Now a real network, on one example. Each output answers a yes-or-no question and pays week 3's log loss, and the example's loss is their sum.

Under each unit we will write the slope of that loss for a nudge to the unit's *score*. It is called the unit's $\delta$ (delta). For an output, week 3 found it: prediction minus truth.

Activations are inside the units. The upper hidden unit feeds the outputs with weights 2 and 3. Stop at **step** 3, and work out its δ on paper: add its two routes, and then go back through its sigmoid. See whether step 4 agrees.

**Predict first:** at step 4, drag the unit's **score** up to 8. The outputs will still be badly wrong. Will its δ grow or shrink?
"""

# %%
labs.there_and_back(sigmoid_gradient).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It shrinks, from 0.340 to less than 0.001. Plenty of blame arrives, but the sigmoid is flat there.

</details>

The weights that enter a unit all get their slopes from its δ, so **a saturated hidden unit hardly learns**, however wrong the network is.

### One number for each unit

Let us write down what you just did. As last week, $\Theta_{ij}^{(l)}$ is the weight on one line of the diagram, in a network of $L$ layers. None of its indices counts examples.

| Index | Meaning | In the code |
|---|---|---|
| $l$ | the **layer** that the line leaves | which matrix: `weights[l - 1]` |
| $i$ | the unit that it goes **to**, in layer $l + 1$ | which row: `i - 1` |
| $j$ | the unit that it comes **from**, in layer $l$ | which column: `j`, since column 0 is the bias |

The δ of unit $i$ in layer $l$ is $\delta_i^{(l)} = \partial\, \text{loss} / \partial z_i^{(l)}$, where the [symbol](math_primer.ipynb#9.-Symbols) $\partial$ says "nudge only this". Books often call δ the unit's "error". But it is a slope, so a hidden unit can have one without having a right answer.

**An output's δ** is prediction minus truth. That already includes the trip through its sigmoid, so it needs no $g'$:

$$\delta_i^{(L)} = a_i^{(L)} - y_i$$

In the lab, $0.325 - 1 = -0.675$ and $0.903 - 0 = 0.903$. A negative δ says that a higher score would lower the loss.

**A hidden unit's δ** has one route through each unit $i$ that it feeds. Each brings back that unit's δ, times the weight between them. Add the routes, and go back through the sigmoid:

$$\delta_j^{(l)} = \Big( \sum_i \Theta_{ij}^{(l)}\, \delta_i^{(l+1)} \Big)\; g'(z_j^{(l)})$$

In the lab, $\big(2 \times (-0.675) + 3 \times 0.903\big) \times 0.25 = 0.340$.

**A weight's slope** takes one more arrow. The weight is multiplied by the activation $a_j^{(l)}$ on its way into a score, and so is any nudge to it. From that score on, δ tells the rest:

$$\frac{\partial\, \text{loss}}{\partial \Theta_{ij}^{(l)}} = \delta_i^{(l+1)}\, a_j^{(l)}$$

In the lab's step 5, $0.340 \times 0.5 = 0.170$. It is **the δ at the end of the line, times the activation at its start**: error times feature, once again. For a bias, that activation is 1.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** Values go forward, and slopes come back, multiplying along routes and adding across them. You can now find any weight's slope by hand. Next, NumPy finds them all at once. <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 2. The cost

Here is one example's loss in symbols. There are $K$ outputs $h_k$, and $y_k$ is entry $k$ of the one-hot label:

$$\text{loss} = \sum_{k=1}^{K} \left[ -y_k \log h_k - (1 - y_k) \log(1 - h_k) \right]$$

In the lab, 0.325 should have been 1, and 0.903 should have been 0. So the loss was $-\log 0.325 - \log 0.097 = 3.46$. The cost averages the losses, and adds the regularization penalty:

$$J(\Theta) = \frac{1}{m} \sum_{\text{examples}} \text{loss} \; + \; \frac{\lambda}{2m} \sum_{l=1}^{L-1} \sum_{i=1}^{s_{l+1}} \sum_{j=1}^{s_l} \left( \Theta_{ij}^{(l)} \right)^2$$

The triple sum only says "square every weight, and add them up". But $j$ starts at 1, so **the biases are not penalized**: a row $(-1, 2, -1)$ contributes $2^2 + (-1)^2 = 5$.

### Exercise: the cost

As in week 3, an output can round to exactly 0 or 1, so work from the output *scores* $Z$: $-\log h$ is `np.logaddexp(0, -Z)`, and $-\log(1 - h)$ is `np.logaddexp(0, Z)`.

`forward` is last week's forward propagation. To get $Z$, stop it one layer early, with `forward(weights[:-1], X)[-1]`, and do the last layer yourself, without the sigmoid. `Theta[:, 1:]` is a matrix without its column 0.
"""


# %%
def network_cost(weights, X, Y, lam):
    """The log loss, summed over outputs and averaged over examples, plus the penalty.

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
## 3. The algorithm, one example at a time

"Multiply by the weights, and add" is a [matrix product](math_primer.ipynb#5.-Matrices), so we can step back a whole layer at once. In the lab, the upper hidden unit sent out the weights 2 and 3, and the lower one −1 and 1. Give each a row:

$$\begin{bmatrix} 2 & 3 \\ -1 & 1 \end{bmatrix} \begin{bmatrix} -0.675 \\ 0.903 \end{bmatrix} = \begin{bmatrix} 1.359 \\ 1.578 \end{bmatrix} \qquad\qquad \begin{bmatrix} 1.359 \\ 1.578 \end{bmatrix} \odot \begin{bmatrix} 0.250 \\ 0.197 \end{bmatrix} \approx \begin{bmatrix} 0.34 \\ 0.31 \end{bmatrix}$$

The sign $\odot$ multiplies entry by entry, like NumPy's `*`. Here it gives each unit its own $g'$.

Our matrix comes from $\Theta$ in two moves. Drop column 0, since nothing flows into a bias unit, and call what is left $\tilde\Theta$ ("theta tilde"). Then transpose it, because $\Theta$ has a row for each *receiver*, and we want one for each *sender*:

$$\delta^{(L)} = a^{(L)} - y \qquad\qquad \delta^{(l)} = \left( \tilde\Theta^{(l)\,T} \delta^{(l+1)} \right) \odot g'(z^{(l)})$$

There is no $\delta^{(1)}$, because the inputs are not ours to change.

The weights' slopes are every δ times every activation. Such a multiplication table is an **outer product**, `np.outer`. With $\bar a$ for $a$ with a 1 in front, and the lab's inputs, 1 and 0.5:

$$\frac{\partial\, \text{loss}}{\partial \Theta^{(l)}} = \delta^{(l+1)}\, \bar a^{(l)\,T} \qquad\qquad \begin{bmatrix} 0.34 \\ 0.31 \end{bmatrix} \begin{bmatrix} 1 & 1 & 0.5 \end{bmatrix} = \begin{bmatrix} 0.34 & 0.34 & 0.17 \\ 0.31 & 0.31 & 0.155 \end{bmatrix}$$

The cost is an average over the examples, so its gradient $D$ is the average of their tables. Add them up into a total $\Delta^{(l)}$ (capital delta), divide by $m$, and add the penalty's slope from week 3:

$$D_{ij}^{(l)} = \frac{1}{m} \Delta_{ij}^{(l)} + \frac{\lambda}{m} \Theta_{ij}^{(l)} \qquad \text{with no second term when } j = 0$$

In the code, Python counts the layers from 0, so `weights[layer]` leads out of `a[layer]`. The backward loop finds the last matrix's slopes first, so `[::-1]` reverses the list at the end.
"""

# %%
show_source(network.example_gradient, network.gradient_by_example)

# %% [markdown]
r"""
## 4. All the examples at once

That loop over the examples is slow, and we can remove it as we did for forward propagation. Let $\delta^{(l)}$ be a matrix now, with a row for each example, like $A^{(l)}$. For the digits:

| | Formula | Shapes |
|---|---|---|
| start at the output | $\delta^{(3)} = A^{(3)} - Y$ | $m \times 10$ |
| slopes for $\Theta^{(2)}$ | $\frac{1}{m}\, \delta^{(3)\,T} \bar A^{(2)}$ | $(10 \times m)(m \times 26) \to 10 \times 26$ |
| step back | $\delta^{(2)} = \left( \delta^{(3)} \tilde\Theta^{(2)} \right) \odot A^{(2)} \odot (1 - A^{(2)})$ | $(m \times 10)(10 \times 25) \to m \times 25$ |
| slopes for $\Theta^{(1)}$ | $\frac{1}{m}\, \delta^{(2)\,T} \bar A^{(1)}$ | $(25 \times m)(m \times 785) \to 25 \times 785$ |

In the step back, $\tilde\Theta$ has lost its transpose and moved to the right, because each example's δ's are now a row instead of a column. It is the same arithmetic.

Where did the sum over the examples go? It is inside the matrix product, whose inner size is $m$, just as in $X^T(h - y)$. And since $g' = a(1 - a)$, the activations are all that we need from the forward pass. A deeper network only repeats "step back" and "slopes" for each further layer.

### Exercise: backpropagation

Follow the plan of `example_gradient`, with the formulas of the table. `forward(weights, X)` gives you every $A$, and `add_ones(A)` is $\bar A$. Remember the penalty: `D[:, 1:] += ...` changes every column of `D` but the first. In an error about shapes, two sizes that differ by 1 point to the bias: a missing `add_ones`, or a $\Theta$ that still has its column 0.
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

**End of sitting 2.** One pass forward keeps the activations, and one pass back turns them into the whole gradient. But without `check`, how would you know that it was right?
"""

# %% [markdown]
r"""
## 5. Check the gradient

A **gradient check** really nudges each weight, and compares the measured slopes with yours.

It is easier to go through the weights if they lie in one long vector $\theta$, which is also what an optimizer such as L-BFGS expects. Making that vector is called **unrolling**. `ravel` lays a matrix out row by row, and `reshape` folds it up again.
"""

# %%
show_source(network.unroll, network.roll)

# %%
unrolled = network.unroll(network.xnor_weights())
print(unrolled)
print([Theta.shape for Theta in network.roll(unrolled, sizes=[2, 2, 1])])

# %% [markdown]
r"""
This time we nudge both ways, by a small amount $\varepsilon$ (epsilon), while all the other entries stay put:

$$\frac{\partial J}{\partial \theta_k} \approx \frac{J(\ldots, \theta_k + \varepsilon, \ldots) - J(\ldots, \theta_k - \varepsilon, \ldots)}{2\varepsilon}$$

Why both ways? Try $J = \theta^2$ at $\theta = 3$, where the slope is 6. A nudge of 0.1 upward measures $(9.61 - 9)/0.1 = 6.1$, and one downward measures 5.9. The **two-sided** formula is their average, so the errors cancel. For other curves a little is left over, in proportion to $\varepsilon^2$.

### Exercise: the numerical gradient

Here `J` is a function, which you can call with any vector. Leave `theta` itself unchanged: add and subtract a vector that is all zeros except for one $\varepsilon$.
"""


# %%
def numerical_gradient(J, theta, epsilon):
    """The slope of J for each entry of theta, measured by a two-sided nudge.

    J:       a function that takes a vector like theta, and returns one number
    theta:   (p,)
    epsilon: the size of the nudge
    returns: (p,)
    """
    raise NotImplementedError


check(numerical_gradient)

# %% [markdown]
r"""
To compare two gradients $u$ and $v$, we use their **relative difference**, $\|u - v\| \,/\, (\|u\| + \|v\|)$, which does not care whether the slopes are large or small. ($\|u\|$ is the [length](math_primer.ipynb#4.-Vectors) of $u$: the square root of the sum of its squared entries.) Below $10^{-7}$ is a pass.

### Lab: choose ε, and catch a bug

This is a network of 31 weights, on five generated examples. On the left, the bars are the slopes from backpropagation, and the dots are the measured ones. On the right, their relative difference leaves a trail as you drag **ε** down. Then switch on the **bug**. Can you tell where in the network it is?

**Predict first:** a slope is defined by ever smaller nudges. So is the smallest ε the best?
"""

# %%
labs.gradient_check(network_cost, backpropagate, numerical_gradient).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No: the curve is a V. On its right arm, a tenth of the ε gives a hundredth of the error.

With the bug, the difference stays near 0.3 at every ε. The slopes for $\Theta^{(2)}$ are right, and those for $\Theta^{(1)}$ are wrong, so look in the step back from one to the other.

</details>

Too large an ε measures the bend in the curve. Too small an ε drowns in rounding: a computer keeps about 16 digits, and subtracting two nearly equal costs leaves few of them. **The usual choice is $\varepsilon = 10^{-4}$.**

A check should use a small network, and a λ above zero, so that the penalty is checked too. Here it is on the course's backpropagation, for one, two and three hidden layers.
"""


# %%
def gradient_error(gradient, sizes):
    rng = np.random.default_rng(0)
    weights = network.initialize(sizes, 1, rng)
    X = rng.normal(size=(6, sizes[0]))  # six random examples, with the classes taking turns
    Y = network.one_hot(np.arange(6) % sizes[-1], classes=sizes[-1])

    def J(theta):
        return network.cost(network.roll(theta, sizes), X, Y, lam=1)

    measured = numerical.gradient(J, network.unroll(weights), epsilon=1e-4)
    computed = network.unroll(gradient(weights, X, Y, lam=1))
    return numerical.relative_difference(computed, measured)


for sizes in [[4, 5, 3], [4, 5, 4, 3], [4, 5, 4, 5, 3]]:
    print(f"{str(sizes):<16} passes: {gradient_error(network.gradient, sizes) < 1e-7}")

# %% [markdown]
r"""
## 6. Where to start

For linear and logistic regression, $\theta = 0$ was a fine place to start. Think about what that does to a hidden layer. Its units all have the same weights coming in, so they have the same activation. They have the same weights going out, so they get the same δ. Then they take the same step, and
are still the same afterward. Nothing can ever tell them apart.

The cure, called **symmetry breaking**, is to draw every starting weight at random from a small range $[-\varepsilon, \varepsilon]$. (The letter is traditional. This ε has nothing to do with the one in the gradient check.)

### Exercise: random initialization

`rng.uniform(low, high, shape)` gives an array of that shape, full of numbers drawn evenly between the two ends. Last week's shape rule is `network.weight_shapes(sizes)`.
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
That was the last piece. Training is gradient descent, with a simultaneous update of every matrix: $\Theta^{(l)} := \Theta^{(l)} - \alpha D^{(l)}$. As last week, each step uses a mini-batch of 50 examples, and an epoch is one shuffled pass through them all. `network.train` is this loop, with the course's backpropagation as its `gradient`. (`rng.permutation` shuffles the row numbers, and `np.array_split` cuts them into batches. `yield` hands out a result, and then lets the function carry on.)
"""

# %%
show_source(network.descend)

# %% [markdown]
r"""
The next two labs train dozens of networks, so we give them a smaller job: 500 digits, shrunk to 14 × 14 by averaging each block of four pixels. Another 1,000 serve as new digits.

<in-jupyterlab>Each lab trains for a few seconds before it appears, and says whose code it ran. If your `backpropagate` is correct but slow, the course's trains the networks, and a switch lets you run yours.
"""

# %%
blocks = X.reshape(len(X), 14, 2, 14, 2)  # the 28 rows, and the 28 columns, as 14 pairs
small = blocks.mean(axis=(2, 4)).reshape(len(X), 196)
X_few, y_few, Y_few = small[:500], y[:500], Y[:500]
X_new, y_new = small[3000:], y[3000:]

# %% [markdown]
r"""
### Lab: break the symmetry

A hidden unit has one weight for each pixel, so we can draw it as a picture, like last week's stencils. Ink on red turns the unit on, and ink on blue turns it off. Each picture is scaled to its own largest weight. The lab opens on a network that started from zeros. Replay its **epochs**, and then raise the **scale**.

**Predict first:** can differences as tiny as $10^{-12}$ break the tie? And if some randomness is good, is more of it better?
"""

# %%
labs.symmetry(X_few, y_few, X_new, y_new, initialize_weights, backpropagate).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

From zero, all 16 units move together, and read about 30% of the digits. Even $10^{-12}$ breaks the tie, because training magnifies the differences, but it wastes most of the 60 epochs. From 0.01 to 1, the network reaches 0.87 or more. At 10 it fails again.

</details>

**Start random, but small.** Huge weights make huge scores, so the units are saturated from the start, and hardly learn. We use $\varepsilon = 0.12$ throughout.
"""

# %% [markdown]
r"""
---

**End of sitting 3.** You have a gradient that you can trust, and a start from which the units can learn different things. What remains is to choose a network and train it.
"""

# %% [markdown]
r"""
## 7. Choosing an architecture

The data decides two layers for you: an input for each feature, and an output for each class. For the rest, start with one hidden layer. If you add more, giving them all the same size is a fair default. More units can fit more, and take longer to train.

### Lab: train it

This lab trains 24 networks. Play the **epoch** from 0 to see the pictures form. Then, at epoch 60, try the other two sliders.

**Predict first:** 36 hidden units have more than 7,000 weights, to be learned from 500 digits. Will they do worse on new digits than 9 units do?
"""

# %% notches={"λ": [1, 3, 10], "hidden units": [4, 9, 16, 36], "epoch": [0, 2, 4, 6, 10, 20, 40, 60]}
labs.training(X_few, y_few, X_new, y_new, initialize_weights, backpropagate).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No, they do a little better. It is the *small* networks that suffer: two units get only half of even the training set right. From 16 units on, the scores hardly change.

With 25 units and λ = 0, the accuracy on new digits levels off near epoch 20, at 0.89. At λ = 1 the two curves are closer, but only because the training accuracy has fallen. (With 4 units, λ = 1 does help: from 0.68 to 0.75.) At λ = 10 the network underfits.

</details>

Too few units usually does more harm than too many. So **be generous with units, and use regularization if the network overfits.** Here, neither slider gets us much past 0.89. This network lacks examples, and next week you will learn how to tell.

## 8. Three questions to settle

### Can a wrong gradient still lower the cost?

If it cannot, then a falling cost is all the check that we need. Here is the bug from the lab, a hidden δ without its $g'$, in a race with the real thing from the same start.

**Predict first:** will the buggy cost rise, stay level or fall?
"""


# %%
def buggy_gradient(weights, X, Y, lam):
    right = network.gradient(weights, X, Y, lam)
    delta = (forward(weights, X)[-1] - Y) @ weights[1][:, 1:]  # * A * (1 - A) is missing
    D = delta.T @ add_ones(X) / len(X)
    D[:, 1:] += lam / len(X) * weights[0][:, 1:]
    return [D, right[1]]


settings = {"lam": 0, "alpha": 1, "batch_size": 50}
costs, scores, trained = {}, {}, {}
for name, gradient in [("right", network.gradient), ("buggy", buggy_gradient)]:
    rng = np.random.default_rng(0)
    start = network.initialize([196, 25, 10], 0.12, rng)
    path = [start, *network.descend(gradient, start, X_few, Y_few, epochs=40, rng=rng, **settings)]
    trained[name] = path[-1]
    costs[name] = [network.cost(step, X_few, Y_few) for step in path]
    scores[name] = metrics.accuracy(network.predict(path[-1], X_new), y_new)
    passes = gradient_error(gradient, [4, 5, 3]) < 1e-7
    print(f"{name}: accuracy {scores[name]:.2f} on new digits; passes the check: {passes}")

# %%
alt = "Both costs fall. The buggy one falls faster at first, and levels off higher."
charts.curves(np.arange(41), costs, ("epoch", "cost J"), alt)

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

It falls, and at first it falls *faster*. Seen alone, 0.83 looks like a respectable score, and you would never know that five points were missing.

</details>

A step can lose height without pointing straight downhill. So **a falling cost does not prove that a gradient is right.**

### If nudging is so reliable, why not train with it?

Let us time both gradients on the full-size network, for one mini-batch. For nudging, we time one cost, and multiply by the number that we would need.

**Predict first:** is nudging slower by tens of times, hundreds, or tens of thousands?
"""

# %% tags=["varies"]
full_size = network.initialize([784, 25, 10], 0.12, np.random.default_rng(0))
passes_needed = 2 * len(network.unroll(full_size))


def seconds_each(function):
    """The quickest of 200 calls, since the computer has other things to do as well."""
    return min(timeit.repeat(lambda: function(full_size, X[:50], Y[:50]), number=1, repeat=200))


backward = seconds_each(network.gradient)
nudging = seconds_each(network.cost) * passes_needed
print(f"backpropagation: {backward:.4f} s for one gradient")
print(f"nudging:         {nudging:.1f} s, for {passes_needed:,} forward passes")
print(f"nudging is {round(nudging / backward, -3):,.0f} times slower")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Tens of thousands. The exact figure varies from run to run.

</details>

Nudging takes **two forward passes for every parameter**, which is 39,770 here. Backpropagation takes one pass forward and one back, however many parameters there are. If those two take about equally long, it is some 20,000 times quicker. Check once, on a small network, and then train without the check.

### Is the cost convex?

Week 1's test was to stretch a string between two places: a convex cost never rises above it. Take a trained network, and list its hidden units in reverse order, weights and all. This twin computes the same outputs, so it has the same cost. That proves nothing yet, since week 1's convex gutter had equally low places too. We must walk from one to the other.

**Predict first:** halfway, every weight is the average of two good networks'. Will the cost be lower, the same, or higher?
"""

# %%
Theta1, Theta2 = trained["right"]
twin = [Theta1[::-1], np.column_stack([Theta2[:, 0], Theta2[:, 1:][:, ::-1]])]

shares = np.linspace(0, 1, 21)
blends = [[(1 - t) * Theta1 + t * twin[0], (1 - t) * Theta2 + t * twin[1]] for t in shares]
ground = np.array([network.cost(blend, X_few, Y_few) for blend in blends])
print(f"cost: {ground[0]:.2f} at the start, {ground[10]:.2f} halfway, {ground[-1]:.2f} at the twin")

# %%
walk = {"the cost": ground, "the string": np.linspace(ground[0], ground[-1], 21)}
alt = "The cost is equally low at both ends, and rises in a hill far above the string between them."
charts.curves(shares, walk, ("share of the way to the twin", "cost J"), alt)

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

About four times higher. Halfway, the units have been averaged in pairs, which blurs two useful features into one.

</details>

The ground rises above the string, so a network's cost is **not convex**. Descent finds *a* low place, with no promise that it is the lowest, and another seed finds another. In practice, they are usually about equally good.

## 9. The test, and the same in scikit-learn

Here is the whole recipe, on all 4,000 full-size digits: choose an architecture, start from small random weights, and descend along a gradient that has been checked. The settings are last week's, but now you know every line of it.

This is our second look at last week's test digits. No model has trained on them, but for a result that mattered you would want fresh ones.
"""

# %%
rng = np.random.default_rng(0)
start = network.initialize([784, 25, 10], epsilon=0.12, rng=rng)
epochs = network.train(start, X, Y, lam=1, alpha=1, epochs=30, batch_size=50, rng=rng)
final = list(progress_bar(epochs, "Network", total=30))[-1]

# %%
test_accuracy = metrics.accuracy(network.predict(final, X_test), y_test)
print(f"accuracy {test_accuracy:.3f} on the test set")

# %%
alt = "The 25 hidden units show patches and short strokes of red and blue, and no whole digits."
networks.unit_weights(final[0], columns=9, alt=alt)

# %% [markdown]
r"""
These are the features that we did not know how to write down. Several look for a short stroke in one place, or for a gap where a stroke might have been. Many are hard to put a name to. Nobody asked for strokes: they are what came of passing the blame backward, 2,400 times.

In scikit-learn, `partial_fit` runs one epoch. Beware of the names: its `alpha` is the penalty, which it counts per mini-batch, and our α is its `learning_rate_init`.
"""

# %%
from sklearn.neural_network import MLPClassifier

descent = {"solver": "sgd", "learning_rate_init": 1, "momentum": 0, "batch_size": 50}
library = MLPClassifier([25], "logistic", alpha=50 / 4000, random_state=0, **descent)

for _ in progress_bar(range(30), "scikit-learn"):
    library.partial_fit(X, Y, classes=range(10))

# %%
library_accuracy = metrics.accuracy(library.predict_proba(X_test).argmax(axis=1), y_test)
print(f"accuracy: {library_accuracy:.2f}")

# %% [markdown]
r"""
Libraries for large networks, such as PyTorch and JAX, go one step further. You write only the forward pass, and they record its computation graph and apply this week's two rules. That is called **automatic differentiation**, and it is backpropagation done for you. Week 12 shows how little code it takes.

## Quiz
"""

# %%
quiz("week05")

# %% [markdown]
r"""
## Summary

A unit's δ is the slope of the loss for a nudge to its score. At the output it is $a - y$. A hidden unit's δ is the weighted sum of the δ's that it feeds, times its own $g'$. The slope for a weight is the δ at its end times the activation at its start.

To train a network:

1. Choose an architecture. One generous hidden layer is a good first try.
2. Write the cost and backpropagation, and check them against each other on a small network. A falling cost proves nothing.
3. Start from small random weights. Equal units stay equal, and saturated ones hardly learn.
4. Descend, and watch the score on examples that the network does not train on.

| Symbol | Meaning |
|---|---|
| $L$ | the number of layers, the input included |
| $\Theta_{ij}^{(l)}$ | the weight to unit $i$ of layer $l + 1$, from unit $j$ of layer $l$ |
| $\tilde\Theta$ | $\Theta$ without its bias column |
| $g'(z)$ | the slope of the sigmoid, $a(1 - a)$ |
| $\delta_i^{(l)}$ | the slope of one example's loss for the score $z_i^{(l)}$ |
| $\Delta^{(l)}$, $D^{(l)}$ | the examples' slopes for $\Theta^{(l)}$, added up; the gradient of $J$ for $\Theta^{(l)}$ |
| $\odot$ | multiplication entry by entry |
| $\varepsilon$ | the nudge in a gradient check; also the range of the starting weights |
"""

# %% [markdown]
r"""
## On your own

Nothing in backpropagation knows about handwriting. To prove it, point it at something else: a mail-order firm's photographs of clothes, from Zalando Research's Fashion-MNIST. They are the same size as the digits, they come in ten kinds, and their pixels already run from 0 to 1. You have 1,300.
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
Train a network that sorts **at least 80%** of 700 other pictures rightly, and hand in its weights. The size, the start, α, λ and the number of epochs are all up to you. The settings that suited the digits are only a first guess, so find a way to watch how training is going before you ask the check. Allow 20 minutes.
"""

# %%
sorter = None  # your network's list of matrices

check("clothes_sorter", sorter)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### If two weights become equal, do they stay locked together?

Symmetry was fatal at the start, and among thousands of weights some are bound to coincide during training. Let us make hidden unit 2 a copy of hidden unit 1, to three different degrees, and see how far apart the copied weights are after ten epochs.

**Predict first:** in which of the three cases are they still equal?
"""

# %%
gaps = {}
for copied in ["one weight", "all incoming", "all incoming and outgoing"]:
    rng = np.random.default_rng(0)
    Theta1, Theta2 = network.initialize([196, 8, 10], 0.12, rng)
    columns = [105] if copied == "one weight" else list(range(197))  # 105 is a central pixel
    Theta1[1, columns] = Theta1[0, columns]
    if copied == "all incoming and outgoing":
        Theta2[:, 2] = Theta2[:, 1]
    path = list(network.train([Theta1, Theta2], X_few, Y_few, epochs=10, rng=rng, **settings))
    after = path[-1][0]  # Θ¹ at the end
    gaps[copied] = np.abs(after[1, columns] - after[0, columns]).max()
    print(f"{copied:>25}: largest gap {gaps[copied]:.2f}")

# %% [markdown] next="week06_diagnosing_models"
r"""
<details><summary><b>The answer</b></summary>

Only in the last.

</details>

A weight's slope is a δ times an activation, and two weights that happen to be equal have no reason to share those. Even two units with identical incoming weights, and so identical activations, get different δ's if their outgoing weights differ, and they drift apart. To lock, two units must
match in **all their incoming and all their outgoing weights**. Starting from zeros arranges exactly that. Chance, in practice, never does.

### How small should the start be?

A unit with many inputs adds up many weights, so it needs smaller ones to stay clear of saturation. A common rule, called *Glorot initialization*, gives each matrix its own range, $\varepsilon = \sqrt{6 / (s_l + s_{l+1})}$. From 784 pixels to 25 units that is 0.09, and from 25 units to 10 it is 0.41. Our 0.12 lies between the two.

The digits are part of MNIST, by Yann LeCun and Corinna Cortes.

**Previous:** [Week 4: Neural networks](week04_neural_networks.ipynb) · **Next:** [Week 6: Diagnosing models](week06_diagnosing_models.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
