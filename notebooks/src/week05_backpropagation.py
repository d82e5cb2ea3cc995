# %% [markdown]
r"""
# Week 5: Backpropagation

Last week's network looks at a 4 and calls it an 8. It has 19,885 weights. Which of them are to blame, and how much? For an output unit we can at least compare what it said with what it should have said. But no label tells a hidden unit what it should have said.

**Backpropagation** works out every weight's share of the blame, in one sweep backward through the network. It is how nearly every neural network is trained, and it takes no more calculus than the nudges of weeks 1 and 3. By the end you will be able to:

- write down the cost of a network, and derive its gradient;
- catch a wrong gradient with a **gradient check**;
- explain why the weights must start out random;
- train a network on your own code, and look at what it has learned.

Allow about four hours, with a natural break after section 4. There are five exercises. Section 2 is the hardest stretch of the course so far, so take it slowly, with a pencil.
"""

# %%
import time

import numpy as np

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week05 as labs
from coursekit.live import progress_bar
from coursekit.models import logistic, metrics, network, numerical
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
## 1. The cost

Each of the $K$ output units answers a yes-or-no question, so each pays week 3's log loss. The loss on one example is the sum of what they pay, where $h_k$ is output $k$, and $y_k$ is entry $k$ of the one-hot label:

$$\text{loss} = \sum_{k=1}^{K} \left[ -y_k \log h_k - (1 - y_k) \log(1 - h_k) \right]$$

The cost averages that over the examples, and charges for large weights as before:

$$J(\Theta) = \frac{1}{m} \sum_{\text{examples}} \text{loss} \; + \; \frac{\lambda}{2m} \sum_{l=1}^{L-1} \sum_{i=1}^{s_{l+1}} \sum_{j=1}^{s_l} \left( \Theta_{ij}^{(l)} \right)^2$$

The triple sum only says "square every weight, and add them up". But its three indices will be with us all week, so learn them now. They are last week's *layer*, *to* and *from*. In a network of $L$ layers, $\Theta_{ij}^{(l)}$ is the weight on one line of the diagram:

| Index | Meaning | In the code |
|---|---|---|
| $l$ | the **layer** that the line leaves | which matrix: `weights[l - 1]` |
| $i$ | the unit that it goes **to**, in layer $l + 1$ | which row: `i - 1` |
| $j$ | the unit that it comes **from**, in layer $l$ | which column: `j` |

None of them counts examples. And $j$ starts at 1, so column 0 is left out: **the biases are not penalized.**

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
## 2. Follow a nudge

Gradient descent needs the slope for each weight: if we nudge that weight, how much does the loss change, per unit of nudge? For now, take a single example, and forget the penalty.

A weight reaches the loss only through a chain of go-betweens. It moves a score, which moves an activation, which moves the scores of the next layer, and so on. Two rules are enough to follow it.

**Along a chain, slopes multiply.** If nudging $u$ moves $v$ by 3 times as much, and nudging $v$ moves $w$ by 2 times as much, then nudging $u$ moves $w$ by 6 times as much. This is the *chain rule*, and you used it in week 3 without the name.

**Across separate routes, slopes add.** If $u$ reaches $w$ by two routes, a tiny nudge travels down both, and $w$ feels the sum of the two effects.

### One link: through the sigmoid

We need to know what the sigmoid does to a nudge. Its slope is written $g'(z)$, and week 3 has done the work already. We found there that nudging $z$ by $d$ changes $-\log a$, where $a = g(z)$, by $(a - 1)\,d$. So $\log a$ changes by $(1 - a)\,d$. We also know that the change in $\log a$ is
the change in $a$, divided by $a$. So $a$ itself must have changed by $a\,(1 - a)\,d$:

$$g'(z) = a\,(1 - a) \qquad \text{where } a = g(z)$$

That fits the S-curve. In the middle, where $a = \frac{1}{2}$, the slope is at its steepest, $\frac{1}{4}$. Where $a$ is near 0 or 1 the curve is flat, and a nudge hardly gets through. Such a unit is called **saturated**.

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
### One number for each unit

We could trace every weight's nudge all the way to the loss. But all the weights that enter a unit act through that unit's score, and from there on their journeys are the same. So we work out that shared part once, and call it $\delta$ (delta):

$$\delta_i^{(l)} = \frac{\partial\, \text{loss}}{\partial z_i^{(l)}}$$

In words: *nudge this unit's score by $d$, and the loss changes by $\delta \times d$.* A positive $\delta$ means that the score had better be lower. It is often called the unit's "error", but it is a slope, and that is why a hidden unit can have one without having a right answer. Three steps remain.

**Step 1: the δ of an output unit.** Its score affects only its own log loss, and in week 3 we found the slope of that to be prediction minus truth:

$$\delta_k^{(L)} = a_k^{(L)} - y_k$$

**Step 2: the δ of a hidden unit.** Suppose that we know the δ's of layer $l + 1$. Nudge the score of unit $j$ in layer $l$ by $d$, and follow it.

1. The unit's activation moves by $g'(z_j^{(l)})\, d$.
2. That activation is an input to every unit $i$ of the next layer, with weight $\Theta_{ij}^{(l)}$. So the score of unit $i$ moves by $\Theta_{ij}^{(l)}\, g'(z_j^{(l)})\, d$.
3. We need follow it no further, because $\delta_i^{(l+1)}$ says what a move in that score does to the loss: multiply by it.
4. There is one such route for each $i$. Add them up, and divide by $d$:

$$\delta_j^{(l)} = \Big( \sum_i \Theta_{ij}^{(l)}\, \delta_i^{(l+1)} \Big)\; g'(z_j^{(l)})$$

A hidden unit collects the blame of the units that it feeds, in proportion to how much they listen to it, and passes on only as much as its sigmoid lets through. Since each layer's δ's come from the next layer's, we start at the output and work backward. That is the name of the algorithm.

**Step 3: the slope for a weight.** The score of unit $i$ contains the term $\Theta_{ij}^{(l)} a_j^{(l)}$. Nudge the weight by $d$, and the score moves by $a_j^{(l)} d$. Then $\delta$ takes it the rest of the way:

$$\frac{\partial\, \text{loss}}{\partial \Theta_{ij}^{(l)}} = \delta_i^{(l+1)}\, a_j^{(l)}$$

It is **the δ at the end of the line, times the activation at its start**: error times feature, for the third time in this course. For a bias, that activation is 1.

### Lab: there and back

Here is one example in a network small enough to do by hand. Activations are written inside the units. The upper hidden unit feeds the two outputs, with weights 2 and 3. Move **step** one notch at a time, and stop at 3. Work out that unit's δ on paper, and then see whether step 4 agrees.

**Predict first:** at step 4, drag the unit's **score** up to 8. The outputs will still be badly wrong. Will its δ grow or shrink?
"""

# %%
labs.there_and_back(sigmoid_gradient).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The two outputs disagree. The upper one is too low and wants more from the hidden unit: $2 \times (-0.675)$. The lower one is too high and wants less: $3 \times 0.903$. The lower one wins, by 1.359. The sigmoid lets a quarter of that through, so $\delta = 0.340$, and really nudging the score gives the same number.

At a score of 8, δ all but vanishes. Plenty of blame arrives, but the unit is saturated, and a small change to its score would make no difference. All the weights that enter it get their slopes from that δ, so **a saturated unit hardly learns**, however wrong it is.

</details>

## 3. The algorithm, one example at a time

Now we do whole layers at once. The sum in step 2 runs down a *column* of $\Theta^{(l)}$, so it is a product with the transpose. We leave out column 0: nothing flows into a bias unit, so it needs no δ. Write $\tilde\Theta$ for the matrix without that column, and $\odot$ for multiplying entry by entry, which is NumPy's `*`.
As last week, $\bar a$ is $a$ with a 1 in front.

$$\delta^{(L)} = a^{(L)} - y \qquad\qquad \delta^{(l)} = \left( \tilde\Theta^{(l)\,T} \delta^{(l+1)} \right) \odot g'(z^{(l)}) \qquad\qquad \frac{\partial\, \text{loss}}{\partial \Theta^{(l)}} = \delta^{(l+1)}\, \bar a^{(l)\,T}$$

The last of these is a multiplication table, with $\delta_i\, a_j$ in row $i$ and column $j$. It is called an *outer product*, `np.outer`, and it has just the shape of $\Theta^{(l)}$. There is no $\delta^{(1)}$, because the inputs are not ours to change.

The cost is an average over the examples, so its slope is the average of theirs. Add up their tables into a total $\Delta^{(l)}$, divide by $m$, and add the penalty's slope from week 3:

$$D_{ij}^{(l)} = \frac{\partial J}{\partial \Theta_{ij}^{(l)}} = \frac{1}{m} \Delta_{ij}^{(l)} + \frac{\lambda}{m} \Theta_{ij}^{(l)} \qquad \text{with no second term when } j = 0$$

Here is all of that in code. Python counts the layers from 0, so `weights[layer]` leads out of `a[layer]`. The backward loop finds the last matrix's slopes first, so `[::-1]` reverses the list at the end.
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

Where did the sum over the examples go? It is inside the matrix product, whose inner size is $m$, just as in $X^T(h - y)$. And since $g' = a(1 - a)$, the activations are all that we need from the forward pass. A deeper network only repeats "step back" and "slopes" for each further layer.

### Exercise: backpropagation

Follow the plan of `example_gradient`, with the formulas of the table. `forward(weights, X)` gives you every $A$, and `add_ones(A)` is $\bar A$. Remember the penalty: `D[:, 1:] += ...` changes every column of `D` but the first. If you get an error about shapes, print them, and compare with the table. Two sizes that differ by 1 point to the bias: a missing `add_ones`, or a $\Theta$ that still has its column 0.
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
## 5. Check the gradient

You had `check` to tell you whether that was right. With a model of your own, you will have nothing to compare with. But you can always do what we did in week 1: really nudge each weight, and measure.

It is easier to go through the weights if they lie in one long vector $\theta$. Making that vector is called **unrolling**, and it is also the form that an optimizer such as L-BFGS expects. `ravel` lays a matrix out row by row, and `reshape` folds it up again.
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

Why both ways? Try $J = \theta^2$, whose slope is $2\theta$. A one-sided nudge measures $\frac{(\theta + \varepsilon)^2 - \theta^2}{\varepsilon} = 2\theta + \varepsilon$, which is off by $\varepsilon$. A nudge the other way is off by $-\varepsilon$, and the **two-sided** formula is the average of the two, so the errors cancel.
For other curves a little is left over, but only in proportion to $\varepsilon^2$.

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
To compare two gradients $u$ and $v$, we use their **relative difference**, $\|u - v\| \,/\, (\|u\| + \|v\|)$, which does not care whether the slopes are large or small. ($\|u\|$ is the length of $u$: the square root of the sum of its squared entries.) Below $10^{-7}$ is a pass.

### Lab: choose ε, and catch a bug

This is a network of 31 weights, on five generated examples. On the left, the bars are the slopes from backpropagation, and the dots are the measured ones. On the right is their relative difference at each ε. Drag **ε** all the way down. Then switch on the **bug**, and see whether you can tell from the left panel where in the network it is.

**Predict first:** a slope is defined by ever smaller nudges. So is the smallest ε the best?
"""

# %%
labs.gradient_check(network_cost, backpropagate, numerical_gradient).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No: the curve is a V. On its right arm, a tenth of the ε gives a hundredth of the error, as promised. But a computer keeps only about 16 digits. At $\varepsilon = 10^{-12}$, the two costs agree in their first dozen, and subtracting them leaves just a few digits that mean anything. The usual choice, $10^{-4}$, is near the bottom of the V.

With the bug there is no V. The difference stays near 0.3 at every ε, billions of times what it should be. The slopes for $\Theta^{(2)}$ are still right, and those for $\Theta^{(1)}$ are wrong, which tells you where to look: in the step back from one to the other.

</details>

A check should use a small network, and a λ above zero, so that the penalty is checked too. Here it is on the course's backpropagation, for one, two and three hidden layers.
"""


# %%
def gradient_error(gradient, sizes, epsilon=1e-4):
    rng = np.random.default_rng(0)
    weights = network.initialize(sizes, 1, rng)
    X = rng.normal(size=(6, sizes[0]))  # six random examples, with the classes taking turns
    Y = network.one_hot(np.arange(6) % sizes[-1], classes=sizes[-1])

    def J(theta):
        return network.cost(network.roll(theta, sizes), X, Y, lam=1)

    measured = numerical.gradient(J, network.unroll(weights), epsilon)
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
That was the last piece. Training is week 1's gradient descent, on every matrix at once: $\Theta^{(l)} := \Theta^{(l)} - \alpha D^{(l)}$. As last week, each step uses a mini-batch of 50 examples, and an epoch is one shuffled pass through them all. Many rough steps get downhill sooner than a few exact ones, as week 10 will
show. `network.train` is this loop, with the course's backpropagation as its `gradient`. (`rng.permutation` shuffles the row numbers, and `np.array_split` cuts them into batches. `yield` hands out a result, and then lets the function carry on.)
"""

# %%
show_source(network.descend)

# %% [markdown]
r"""
The next two labs train dozens of networks, so we give them a smaller job: 500 digits, shrunk to 14 × 14 by averaging each block of four pixels. Another 1,000 serve as new digits, and the test set takes no part.

Each lab does all its training before it appears, under a progress bar. That takes a few seconds. A `backpropagate` that loops over the examples would take about ten times as long. If yours is that slow, it trains the network that the lab opens on, and the course's trains the others.
"""

# %%
blocks = X.reshape(len(X), 14, 2, 14, 2)  # the 28 rows, and the 28 columns, as 14 pairs
small = blocks.mean(axis=(2, 4)).reshape(len(X), 196)
X_few, y_few, Y_few = small[:500], y[:500], Y[:500]
X_new, y_new = small[3000:], y[3000:]

# %% [markdown]
r"""
### Lab: break the symmetry

A hidden unit has one weight for each pixel, so we can draw it as a picture, like last week's stencils. Ink on red turns the unit on, and ink on blue turns it off. Each picture is scaled to its own largest weight. Start at a **scale** of 0, and run the **epoch** back and forth. Then raise the scale, one notch at a time.

**Predict first:** from all zeros, will the network learn anything at all? And if some randomness is good, is more of it better?
"""

# %%
labs.symmetry(X_few, y_few, X_new, y_new, initialize_weights, backpropagate).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

From zero, the weights do move, but all 16 units move together. The network has one feature, copied 16 times, and reads about 30% of the digits.

Even a scale of $10^{-12}$ breaks the tie in the end, because training magnifies any difference. It just wastes most of the 60 epochs in doing so. From about 0.01 to 1, the network gets to work promptly, and reaches 0.87 or more.

At 10 it fails again, for the reason that you saw in the first lab. Huge weights make huge scores, so the units are saturated (within 0.01 of 0 or 1) nearly all the time. Their δ's are tiny, and the pictures remain the static that they started as.

So start random, but small. A unit with many inputs adds up many weights, so it needs smaller ones. A common rule is $\varepsilon = \sqrt{6 / (s_l + s_{l+1})}$, which for our layers gives values around 0.1 to 0.5. We use 0.12 throughout.

</details>

## 7. Choosing an architecture

The data decides two layers for you: an input for each feature, and an output for each class. For the rest, start with one hidden layer. If you add more, giving them all the same size is a fair default. More units can fit more, and take longer to train.

### Lab: train it

Every setting here is a real training run, and there are 42 of them, so this lab takes longer to start than the last. Play the **epoch** from 0 to see the pictures form. Then, at epoch 60, try the other two sliders.

**Predict first:** 36 hidden units have more than 7,000 weights, to be learned from 500 digits. Will they do worse on new digits than 9 units do?
"""

# %%
labs.training(X_few, y_few, X_new, y_new, initialize_weights, backpropagate).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No, they do a little better. It is the *small* networks that suffer: two units cannot carry enough about a picture to name ten digits, and get only half of even the training set right. From 16 units on, the scores hardly change. Too few units usually does more harm than too many, so be generous, and keep λ ready in case it overfits.

With 25 units and λ = 0, the accuracy on new digits stops rising near epoch 20, at about 0.89. After that the network is only memorizing its last few training digits. Raising λ to 1 shrinks the weights, and narrows the gap between the curves. But here it narrows the gap from above: new digits
are read no better. (With 4 units it does help, from 0.68 to 0.75.) At λ = 10 the network underfits, and at 30 it has given up.

So neither slider gets us much past 0.89. What this network lacks is examples, and next week you will learn how to tell that from its curves.

</details>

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
costs, scores = {}, {}
for name, gradient in [("right", network.gradient), ("buggy", buggy_gradient)]:
    rng = np.random.default_rng(0)
    start = network.initialize([196, 25, 10], 0.12, rng)
    path = [start, *network.descend(gradient, start, X_few, Y_few, epochs=40, rng=rng, **settings)]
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

It falls, and at first it falls *faster*. A step does not have to point straight downhill to lose height: anything within a right angle of that will do. Seen alone, the buggy curve looks healthy, and 0.83 looks like a respectable score. You would never know that five points were missing, and might spend a week
adjusting λ to find them. The check exposes it at once, which is why we check.

</details>

### If nudging is so reliable, why not train with it?

First, mind the minus sign in $\varepsilon = 10^{-4}$. The cell tries it with and without. Then it times both kinds of gradient on the full-size network, for one mini-batch. For nudging, we time the cost, and multiply by the number of times that we would have to compute it.

**Predict first:** is nudging about 10 times slower than backpropagation, or 100, or 10,000?
"""

# %% tags=["varies"]
by_epsilon = {e: gradient_error(network.gradient, [4, 5, 3], e) for e in [1e4, 1e-4, 1e-14]}
for epsilon, error in by_epsilon.items():
    print(f"ε = {epsilon:.0e}: relative difference {error:.0e}")

# %% tags=["varies"]
full_size = network.initialize([784, 25, 10], 0.12, np.random.default_rng(0))
passes_needed = 2 * len(network.unroll(full_size))


def seconds_each(function, repeats):
    started = time.perf_counter()
    for _ in range(repeats):
        function(full_size, X[:50], Y[:50])
    return (time.perf_counter() - started) / repeats


backward = seconds_each(network.gradient, 200)
nudging = seconds_each(network.cost, 200) * passes_needed
print(f"backpropagation: {backward:.4f} s for one gradient")
print(f"nudging:         {nudging:.1f} s, for {passes_needed:,} forward passes")
print(f"30 epochs of 80 steps by nudging: {30 * 80 * nudging / 3600:.1f} hours")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

$10^4$ is a leap, and says nothing about the slope where you stand. $10^{-14}$ drowns in rounding. $10^{-4}$ is right.

But even with the right ε, nudging takes **two forward passes for every parameter**, which is 39,770 passes for one step. Backpropagation takes one pass forward and one back, however many parameters there are, so here it is something like 10,000 times quicker. Check once, on a small network, and then switch the check off and train.

</details>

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

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Only in the last. A weight's slope is a δ times an activation, and two weights that happen to be equal have no reason to share those. Even two units with identical incoming weights, and so identical activations, get different δ's if their outgoing weights differ, and they drift apart. To lock, two units must
match in **all their incoming and all their outgoing weights**. Starting from zeros arranges exactly that. Chance, in practice, never does.

</details>

## 9. The test, and the same in scikit-learn

Here is the whole recipe, on all 4,000 full-size digits: choose an architecture, start from small random weights, and descend along a gradient that has been checked. We keep last week's settings, and train last week's rival on the same digits.

The test digits are the 1,000 that we unlocked last week, so this is a second look. No model has trained on them, but a test set wears out if its scores start to steer your choices. For a result that mattered, you would want fresh ones.
"""

# %%
rng = np.random.default_rng(0)
start = network.initialize([784, 25, 10], epsilon=0.12, rng=rng)
epochs = network.train(start, X, Y, lam=1, alpha=1, epochs=30, batch_size=50, rng=rng)
final = list(progress_bar(epochs, "Network", total=30))[-1]

rows = [logistic.fit(add_ones(X), y == k, lam=3) for k in progress_bar(range(10), "One-vs-all")]

# %%
tested = {
    "one-vs-all": logistic.predict_one_vs_all(np.array(rows), add_ones(X_test)),
    "network": network.predict(final, X_test),
}
for name, predictions in tested.items():
    print(f"{name:>10}: accuracy {metrics.accuracy(predictions, y_test):.3f} on the test set")

# %%
alt = "The 25 hidden units show patches and short strokes of red and blue, and no whole digits."
networks.unit_weights(final[0], columns=9, alt=alt)

# %% [markdown]
r"""
These are the features that we did not know how to write down. Several look for a short stroke in one place, or for a gap where a stroke might have been. Many are hard to put a name to. Nobody asked for strokes: they are what came of passing the blame backward, 2,400 times.

Another seed would give other pictures. Unlike our earlier costs, this one is **not convex**. (Swap two hidden units, weights and all, and you have a different point with the very same cost.) Descent finds *a* low place, with no promise that it is the lowest. In practice, most of them are about equally good.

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
Libraries for large networks, such as PyTorch and JAX, go one step further. You write only the forward pass, and they apply this week's two rules to every operation in it. That is called *automatic differentiation*, and it is backpropagation done for you.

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

The digits are part of MNIST, by Yann LeCun and Corinna Cortes.

**Previous:** [Week 4: Neural networks](week04_neural_networks.ipynb) · **Next:** [Week 6: Diagnosing models](week06_diagnosing_models.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
