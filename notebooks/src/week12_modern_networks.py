# %% [markdown]
r"""
# Week 12: Modern networks

Suppose that you must teach a network to read 7, 8 and 9, and you have five examples of each. A child could manage, after years of looking at strokes and loops. Our networks begin every task with random weights. Could one of them
learn the digits 0 to 6 first, and bring that experience along?

It can, and most networks in use today are made in just that way. To get there, we first bring week 5's network up to date: a new output, new hidden units, a better way to step downhill, and slopes that work themselves out. Then we try three ways to make a few examples go far. By the end you will be able to:

- share out probability among many classes with **softmax**, and train it with **cross-entropy**;
- explain why deep networks use **ReLU**, and choose an activation on validation data;
- train with **Adam**, on slopes from **automatic differentiation**;
- stretch a small training set by **augmentation**, or need less of one with a **convolutional layer**;
- reuse a trained network by **transfer learning**, and tell when that will not help;
- read a PyTorch program, and know what every line of it does.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–4: a new output, and new hidden units | `stable_softmax`, `cross_entropy`, `relu`, `relu_gradient` | 75 minutes |
| 2 | 5–6: better steps, and slopes for free | `adam_step` | 60 minutes |
| 3 | 7–8: a stroke is the same stroke when it moves | `augment_images`, `convolve` | 65 minutes |
| 4 | 9–11: borrowing experience | `swap_output_layer` | 50 minutes |
| 5 | Quiz; on your own | | 35 minutes |

We use week 5's shrunken digits, 14 × 14 pixels each: 3,000 to train on, 1,000 for validation, and 1,000 for the test. Weeks 4 and 5 used the same test digits, so they are not quite fresh.
"""

# %%
import timeit
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week12 as labs
from coursekit.live import progress_bar
from coursekit.models import adam, autodiff, metrics, network, numerical, softmax, transfer
from coursekit.models.activations import LINEAR, RELU, SIGMOID
from coursekit.models.autodiff import Node
from coursekit.models.distortion import distort
from coursekit.plots import charts, networks
from coursekit.plots import week12 as pictures


def shrunken(name):
    data = datasets.load(name)
    small = data["pixels"].reshape(-1, 14, 2, 14, 2).mean(axis=(2, 4)) / 255
    return small.reshape(-1, 196), data["labels"]


pixels, labels = shrunken("digits")
X, X_val, X_test = np.split(pixels, [3000, 4000])
y, y_val, y_test = np.split(labels, [3000, 4000])

# %% [markdown]
r"""
## 1. Softmax: ten outputs, one answer

Until now, each output unit has answered its own yes-or-no question, without hearing the others. So one-vs-all can say that a picture is 90% likely to be a 4 and also 80% likely to be a 9. But a digit is exactly one thing. Evidence for the 4 ought to count against the 9.

So let the classes compete. Each still gets a score $z_k$, which in this setting is called a **logit**. A logit can be any number, so we make them all positive by [raising $e$ to them](math_primer.ipynb#3.-Exponentials-and-logarithms), and then give each class its share of the total.
"""

# %%
pictures.softmax_steps([2, 1, -1])

# %% [markdown]
r"""
This is **softmax**. With $K$ classes, the probability of class $k$ is

$$p_k = \frac{e^{z_k}}{e^{z_1} + e^{z_2} + \dots + e^{z_K}}$$

In the picture, class A gets $7.389 / 10.475 = 0.705$. The shares always add up to 1, and $p_k$ takes the place of week 5's output $h_k$. We try the formula on those logits, and then on the same ones with 1,000 added to each.
"""

# %%
for z in np.array([[2.0, 1, -1], [1002, 1001, 999]]):
    with np.errstate(all="ignore"):  # keep NumPy's warnings quiet
        print(z, "→", (np.exp(z) / np.exp(z).sum()).round(3))

# %% [markdown]
r"""
### Exercise: a stable softmax

As in week 3, $e^{1000}$ overflows to infinity, and infinity over infinity is `nan`, "not a number". The escape is to subtract the same number $c$ from every logit. Since $e^{z - c} = e^z / e^c$, that divides the top and the bottom alike, and changes no share. Let $c$ be the example's largest logit. Both rows above then become $0, -1, -3$. No power exceeds 1, and one of them is exactly 1, so the sum cannot be 0 either.

Each row of `Z` is one example. `Z.max(axis=1)` has shape `(m,)`, which NumPy would try to line up with the *columns*. `Z.max(axis=1, keepdims=True)` has shape `(m, 1)`, and pairs each row with its own number. `sum` takes `keepdims` too.
"""


# %%
def stable_softmax(Z):
    """The probabilities for each row of logits, with no overflow even at ±1000.

    Z:       (m, K)
    returns: (m, K), each row adding up to 1
    """
    raise NotImplementedError


check(stable_softmax)

# %% [markdown]
r"""
## 2. Cross-entropy

The loss is week 3's idea again: look at the probability given to what really happened, and pay $-\log$ of it. If the truth in our example is A, we pay $-\log 0.705 = 0.35$. If it is C, we pay $-\log 0.035 = 3.35$. This is the **cross-entropy**. A one-hot label such as $y = (1, 0, 0)$ picks out the true class, because its zeros wipe out the other terms:

$$\text{loss} = -\sum_{k=1}^{K} y_k \log p_k = -\log p_\text{true}$$

That plain formula can fail too. With logits of $-1000$ for the truth and $1000$ for a rival, $p_\text{true}$ is rounded to 0, and its log is minus infinity. So we take the log on paper. Call the shifted logits $s_k = z_k - c$. The log of a fraction is the log of its top minus the log of its bottom, and $\log e^{s_k}$ is just $s_k$:

$$\log p_k = s_k - \log\left( e^{s_1} + \dots + e^{s_K} \right)$$

For $s = (0, -1, -3)$, the sum is $1 + 0.368 + 0.050 = 1.418$, and its log is 0.35. So $\log p_A = 0 - 0.35$ and $\log p_C = -3 - 0.35$, as before. The sum always lies between 1 and $K$, so nothing can go wrong, and that terrible prediction costs a plain 2,000. This is why libraries ask for logits and not probabilities, and why our network will now end at the scores.

### Exercise: cross-entropy from logits
"""


# %%
def cross_entropy(Z, Y):
    """The mean loss over the examples, finite even when logits are ±1000.

    Z:       (m, K) logits
    Y:       (m, K) one-hot labels
    returns: one number
    """
    raise NotImplementedError


check(cross_entropy)

# %% [markdown]
r"""
### Lab: share out the probability

Here is one example, whose true class is A. The gray curve shows what the loss would be at each value of A's logit. The last slider divides all the logits by a **temperature** $T$ before softmax sees them.

**Predict first:** the loss mentions only A's probability. Can you lower it without touching A's logit? What happens if you raise all three logits by 2? And can any temperature change the winner?
"""

# %% notches={"logit of A": [-2, 0, 2, 4], "logit of B": [-1, 1, 3, 5], "logit of C": [-3, -1, 1, 3], "temperature": [0.1, 0.5, 1, 3, 30]}
labs.shares(stable_softmax, cross_entropy).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Lowering B helps A, because they draw on the same pot. Raising all three changes nothing.

No temperature changes the winner. Near 0, the largest logit takes everything, which is the hard "max" of which this is a soft version. At a high temperature, all get about a third. So cooling lowers the loss when A is ahead, and raises it steeply when A is behind.

</details>

Only the *differences* between logits count. Temperature stretches or shrinks them, and never reorders them. We train at $T = 1$, and the dial is used afterward, to calm a model that is too sure of itself.

### The slope

Backpropagation starts from $\delta_k$, the [slope](math_primer.ipynb#1.-Slopes) of the loss for a nudge to logit $k$. The lab's gray curve shows it for A. Far to the left, where $p_A$ is near 0, the curve falls with a slope of $-1$. On the right, where $p_A$ nears 1, it levels off. The slope is $p_A - 1$, and for every class it is prediction minus truth, once more:

$$\delta_k = p_k - y_k$$

In our example, $\delta = (0.705 - 1,\; 0.259,\; 0.035)$. Descent goes against the slope, so it raises A's logit, and lowers each rival's in proportion to the share that it took.

With no hidden layer, this model is **softmax regression**. Let us train it beside one-vs-all, by the same descent. (`softmax.fit` runs week 5's `descend` with this δ, and returns the last weights. `forward_pass` ends at the logits. Its `LINEAR` is for hidden layers, which section 3 comes to.)
"""

# %%
zeros, Y, rng = [np.zeros((10, 197))], network.one_hot(y, 10), np.random.default_rng(0)
apart = list(network.train(zeros, X, Y, lam=0, alpha=0.5, epochs=20, batch_size=50, rng=rng))[-1]
together = softmax.fit(zeros, X, y, alpha=0.5, epochs=20)

outputs = {
    "one-vs-all": network.forward(apart, X_val)[-1],
    "softmax": softmax.softmax(network.forward_pass(together, X_val, LINEAR)[-1]),
}
for name, P in outputs.items():
    right, totals = metrics.accuracy(P.argmax(axis=1), y_val), P.sum(axis=1)
    print(f"{name:>10}: accuracy {right:.2f}, totals from {totals.min():.2f} to {totals.max():.2f}")

# %% [markdown]
r"""
The accuracy barely moves, since both draw straight boundaries. The gain is in the meaning. One-vs-all's ten outputs add up to anything from 6% to 209%, while softmax's are probabilities that you could bet on without contradicting yourself.

Keep separate sigmoids for questions that really are separate: one photograph can hold a car *and* a bus.

## 3. Activations

The second change is to the hidden units. Here are three choices for their activation function $g$, and on the right, the slope of each.
"""

# %%
HIDDEN = {"linear": LINEAR, "sigmoid": SIGMOID, "ReLU": RELU}
pictures.activations(HIDDEN)

# %% [markdown]
r"""
Recall how δ travels backward: by the [chain rule](math_primer.ipynb#2.-The-chain-rule), it is multiplied at every layer by the slope $g'$. The sigmoid's slope is at most ¼. Six layers multiply δ by at most $(1/4)^6$, about 0.0002, and unless the weights are large enough to make up for it, the early layers hear almost nothing. This is the **vanishing gradient**.

The cure is the *rectified linear unit*, or **ReLU**. It passes a positive score on unchanged, and turns a negative one into 0. So the scores $3, -2$ become $3, 0$, with the slopes $1, 0$. The **linear** activation, which does nothing at all, is there for comparison.

| | $g(z)$ | $g'(z)$ |
|---|---|---|
| linear | $z$ | 1 |
| sigmoid | $1 / (1 + e^{-z})$ | $a(1 - a)$, at most ¼ |
| ReLU | $\max(0, z)$ | 1 if $z > 0$, and otherwise 0 |

### Exercise: ReLU and its slope

`np.maximum(a, b)` keeps the larger of the two, entry by entry. At the corner, $z = 0$, there is no true slope, and we say 0.
"""


# %%
def relu(z):
    """max(0, z) for every entry.

    z:       an array of any shape
    returns: the same shape
    """
    raise NotImplementedError


check(relu)


# %%
def relu_gradient(z):
    """The slope of ReLU at every entry: 1 above zero, and 0 at or below it.

    z:       an array of any shape
    returns: the same shape
    """
    raise NotImplementedError


check(relu_gradient)

# %% [markdown]
r"""
Here is the network that takes any activation. `hidden.g` stands where your `sigmoid` did, and `hidden.slope(A)` where `A * (1 - A)` did. (ReLU's activation is positive exactly where its score is, so either gives the slope.) The forward pass stops at the scores, and the backward pass is *given* the output δ, so neither needs to know what the loss is.
"""

# %%
show_source(network.forward_pass, network.backward_pass, softmax.gradient)

# %% [markdown]
r"""
That leaves the output free to suit the question:

| To predict | Output | Loss | Output δ |
|---|---|---|---|
| an amount | linear: $h = z$ | $\frac{1}{2}(h - y)^2$ | $h - y$ |
| yes or no | sigmoid | log loss | $h - y$ |
| one of $K$ classes | softmax | cross-entropy | $p - y$ |

One detail changes with ReLU. We still draw the starting weights from $[-\varepsilon, \varepsilon]$, but `initialize_scaled` gives each layer its own $\varepsilon = \sqrt{6 / \text{inputs}}$. That is 0.5 for a unit with 24 inputs, and 0.1 for one with 600. A unit that adds up more inputs gets smaller weights, so the scores stay about the same size from layer to layer.

### Lab: go deeper

These are three generated spirals. The **depth** is the number of hidden layers, each of 16 units, and every network trains for 150 epochs, at an α that suits its activation. On the right is one bar for each matrix: the typical size of its slopes, before the first step. Mind the scale: each labeled step is a factor of 100.

**Predict first:** a deeper network can do all that a shallower one can. Will eight sigmoid layers do better than two? Will eight linear ones?
"""

# %%
labs.depth(relu, relu_gradient).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Up to three sigmoid layers follow the spirals. Beyond that the bars form a staircase, and from six layers on, the network gets a third of the points right, which is guessing. It has room for a good answer, but plain descent cannot get there: at depth 8, the first matrix's slopes are tens of thousands of times smaller than the last's. An α that would move the first layer would wreck the last.

With ReLU, the bars stay within a factor of ten, and every depth learns. A unit that is on passes δ back undiminished. At depth 1 you can see that the boundary is made of straight pieces.

The linear networks have healthy gradients, and never manage a single bend. Section 10 shows why.

</details>

Depth is of use only if δ can reach the early layers, and only if there is a bend between them. Deep sigmoid networks fail the first test, linear ones fail the second, and ReLU passes both.

It is cheaper, too. A sigmoid needs a power of $e$ and a division, and ReLU needs one comparison. Here is each on the scores of 64 units for all our digits, beside the matrix product that makes those scores.
"""

# %% tags=["varies"]
wide = np.random.default_rng(0).normal(0, 0.1, (196, 64))
raw = X @ wide
jobs = {
    "the matrix product": lambda: X @ wide,
    "sigmoid": lambda: 1 / (1 + np.exp(-raw)),
    "ReLU": lambda: np.maximum(0, raw),
}
for name, job in jobs.items():
    print(f"{name:>18}: {1000 * min(timeit.repeat(job, number=1, repeat=30)):.2f} ms")

# %% [markdown]
r"""
ReLU is the quicker, by a margin that depends on your computer. But the matrix product has to be paid for either way, so the whole layer gains much less. The saving is welcome, and the healthy δ is the real prize.

## 4. Choosing an activation

An activation is a setting like λ, so choose it on the validation set. But each activation likes its own α: the sigmoid's small slopes call for long steps. So each gets three tries, on a network with hidden layers of 64 and 32 units.
"""

# %% tags=["varies"]
start = network.initialize_scaled([196, 64, 32, 10], np.random.default_rng(0))
rates = {"linear": [0.03, 0.1, 0.3], "sigmoid": [1, 3, 6], "ReLU": [0.1, 0.3, 1]}

fitted, validation = {}, {}
for name, hidden in HIDDEN.items():
    for alpha in rates[name]:
        fitted[name, alpha] = softmax.fit(start, X, y, alpha, 8, hidden)
        predictions = softmax.predict(fitted[name, alpha], X_val, hidden)
        validation[name, alpha] = metrics.accuracy(predictions, y_val)
    print(f"{name:>7}:", "   ".join(f"α = {a:<4} {validation[name, a]:.2f}" for a in rates[name]))

best = sorted(validation, key=validation.get, reverse=True)[0]
print("chosen:", best)

# %% [markdown]
r"""
ReLU wins, and it is the usual first choice for hidden layers. In a network this shallow the sigmoid is not far behind, once it has its own α. Notice that each row peaks in the middle. If the best α is at one end, look beyond it.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** Your network now ends in softmax, pays the cross-entropy, and has ReLU in its hidden layers, as most networks do today. But it took nine runs to compare three activations, because each wanted its own α. Could descent find the right length of step for itself? <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 5. Mini-batches and Adam

Training comes down to two decisions: how many examples to consult before a step, and how far to go.

Week 10 settled the first, and every network so far this week has used its **mini-batches**. Each step averages the slopes of $b$ shuffled examples, so an epoch holds $m / b$ steps. Here every run reads the data just three times.
"""

# %%
by_batch = {}
for b in [3000, 500, 50, 10]:
    weights = softmax.fit(start, X, y, alpha=0.1, epochs=3, batch_size=b)
    by_batch[b] = metrics.accuracy(softmax.predict(weights, X_val), y_val)
    print(f"batches of {b:4}: {3 * len(X) // b:3} steps, validation accuracy {by_batch[b]:.2f}")

# %% [markdown]
r"""
Three exact steps go almost nowhere, and hundreds of rough ones go most of the way. Tiny batches are noisier, and slower per epoch, so we stay with 50.

How far to go is harder. Plain descent moves every weight by α times its slope, with the same α for all. Look at what that one number is asked to serve. These are the slopes in our first matrix before the first step, grouped by the pixel that each weight listens to.
"""

# %%
first_slopes = softmax.gradient(start, X, Y)[0]

alt = "Slopes at the rim can be 1,000 times smaller than in the middle. Gray is never inked."
pictures.slope_sizes(first_slopes, alt)

# %% [markdown]
r"""
A weight's slope is a δ times its input, and the pixels near the rim are seldom inked. An α that is safe for the middle leaves their weights standing still. This is week 2's narrow valley, and there we cured it by scaling the features. But in a network the hidden layers make features of their own, and change them at every step.

So scale the *steps*. **Adam** watches each weight's slopes go by, and keeps two notes on it: which way they usually point, and how large they usually are.

Both notes are **running averages**. (Statisticians call such averages moments, and the name is short for "adaptive moments".) To update one, keep most of the old value and mix in a little of the new. With $D$ for the weight's slope in this mini-batch, and both averages starting at 0:

$$u := \beta_1 u + (1 - \beta_1)\, D \qquad\qquad v := \beta_2 v + (1 - \beta_2)\, D^2$$

Nearly everyone leaves $\beta_1$ ("beta") at 0.9 and $\beta_2$ at 0.999, so $u$ remembers about the last ten slopes, and $v$ the last thousand. In $u$, slopes that disagree cancel, and those that agree carry the weight along like a rolling ball. That is called **momentum**. In $v$ nothing cancels, because of the square, so $\sqrt{v}$ is the slopes' usual size.

Starting from 0 makes both too small at first. After a single slope of 4, $u$ is only 0.4: one tenth of it is slope, and nine tenths are still the starting zero. After $t$ steps the zero's share is down to $\beta^t$, so we divide by the share that is real. Then we step by the direction over the size:

$$\hat u = \frac{u}{1 - \beta_1^t} \qquad\qquad \hat v = \frac{v}{1 - \beta_2^t} \qquad\qquad \theta := \theta - \alpha\, \frac{\hat u}{\sqrt{\hat v} + 10^{-8}}$$

The first two are the **bias correction**, which has nothing to do with bias units. The $10^{-8}$ only saves a weight that has never had a slope from $0/0$. Follow two weights for two steps, with α = 0.1. One bounces between the walls of a valley, and the other is on a long, gentle slope.

| Weight | $t$ | $D$ | $u$ | $\hat u$ | $\sqrt{\hat v}$ | Adam moves it by | Plain descent would |
|---|---|---|---|---|---|---|---|
| bouncing | 1 | 4 | 0.4 | 0.4 / 0.1 = 4 | 4 | −0.1 | −0.4 |
| | 2 | −4 | 0.36 − 0.4 = −0.04 | −0.04 / 0.19 = −0.21 | 4 | +0.005 | +0.4 |
| gentle | 1 | 0.02 | 0.002 | 0.002 / 0.1 = 0.02 | 0.02 | −0.1 | −0.002 |
| | 2 | 0.02 | 0.0018 + 0.002 = 0.0038 | 0.0038 / 0.19 = 0.02 | 0.02 | −0.1 | −0.002 |

One weight's slopes are 200 times the other's, and their first steps are the same. **A weight whose slopes agree moves about α at each step, however small they are. One whose slopes keep changing sign slows down.**

### Exercise: an Adam step

In the code, $u$ is `mean` and $v$ is `square`. Arithmetic on arrays goes entry by entry, so you can write it as if there were one weight. The hats are for this step only: hand back the averages without them.
"""


# %%
def adam_step(theta, slope, mean, square, t, alpha, beta1=0.9, beta2=0.999):
    """Update both running averages, and take Adam's step.

    theta, slope: arrays of the same shape
    mean, square: that shape too: the averages of the slope and of its square, before this step
    t:            the number of this step, counted from 1
    returns:      the new theta, the new mean and the new square
    """
    raise NotImplementedError


check(adam_step)

# %% [markdown]
r"""
### Lab: Adam against plain descent

Here is a valley of two weights, $J = \frac{1}{2}(\theta_1^2 + \text{steepness} \cdot \theta_2^2)$. Both methods start at the same place, with the same α. Find the best **α** for each. Then set α to 0.1, and drag the **steepness** from end to end.

**Predict first:** walls ten times as steep make the slope for $\theta_2$ ten times as large. What will that do to each path?
"""

# %%
labs.race(adam_step).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At the opening steepness, plain descent is already at its best, with $J = 0.061$. One notch more of α, and the walls throw it out. Adam is behind at first, since 80 steps of 0.03 cannot cover a distance of 4. But it beats 0.061 at every α from 0.1 to 3.

The steepness does nothing at all to Adam's path. It multiplies $\hat u$ and $\sqrt{\hat v}$ alike, and cancels. In a round bowl, though, plain descent goes straight to the bottom, while momentum carries Adam past it and back.

</details>

Plain descent's α has to suit the steepest direction. Adam's α is a *distance*, roughly how far a weight may move in one step, and the size of the slopes drops out.

This valley flatters Adam, since its walls line up with one of the weights, and a real cost has valleys at every angle. So let us try the digits. The `Adam` object keeps $t$ and the averages for every matrix, and calls `adam_step` on each. `mini_batches` is week 10's. (`partial` fills in one argument of a function ahead of time.)

**Predict first:** in section 4, the sigmoid wanted ten times ReLU's α. Will it still? And can Adam's α be too large?
"""

# %%
show_source(adam.fit)

# %% tags=["varies"]
ladder, climbed = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3], {}
for name in progress_bar(["ReLU", "sigmoid"], "Training"):
    hidden = HIDDEN[name]
    slopes = partial(softmax.gradient, hidden=hidden)
    runs = {
        f"{name}, plain": [softmax.fit(start, X, y, alpha, 3, hidden) for alpha in ladder],
        f"{name}, Adam": [adam.fit(slopes, start, X, Y, alpha, 3) for alpha in ladder],
    }
    for run, ends in runs.items():
        climbed[run] = [metrics.accuracy(softmax.predict(w, X_val, hidden), y_val) for w in ends]

for run, scores in climbed.items():
    print(f"{run:>14}: at best {max(scores):.2f}, with α = {ladder[np.argmax(scores)]}")

# %%
alt = "After three epochs, Adam's two curves peak at the same α, and plain descent's far apart."
charts.curves(ladder, climbed, ("α", "validation accuracy"), alt, log="x")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

With Adam, 0.01 and 0.03 take both networks past 0.9. The sigmoid's small slopes no longer matter, so it gains the most. (Under plain descent its best α is the last that we tried, but 10 does far worse.) Adam's α can certainly be too large. At 0.3 both networks are wrecked: no starting weight in the first matrix is larger than 0.18, and a single step can move it farther than that.

</details>

Adam does not free you from choosing α. It makes the same few values work for most networks, which is why it is the usual optimizer. Libraries start it at 0.001, and small networks like ours can take ten times that. Never hand it an α that you tuned for plain descent.

## 6. Automatic differentiation

Adam will take slopes from anywhere. But so far, every new kind of network has sent us back to pencil and paper for its backward pass, and the next sitting has a layer for which that would be a real chore.

Week 5 needed only two rules: along a route, slopes multiply, and across routes, they add. Neither calls for any insight, so a program could follow them, if only it knew the computation graph. The trick is to make the numbers keep the record themselves. A `Node` behaves like a number, but the result of any arithmetic on it remembers where it came from. Here is week 5's first graph, as ordinary Python.
"""


# %%
def small_graph(weight):
    hidden = 2 * weight
    upper, lower = 5 * hidden, -1 * hidden
    output = upper + lower
    error = output - 2
    loss = error**2
    return locals()  # a dictionary of these seven variables


pictures.recorded_graph(small_graph(Node(1)))

# %% [markdown]
r"""
Nobody drew that graph: it was read off the nodes. Begin at the loss with a slope of 1, and follow the arrows. The error gets 12, and passes it on to the output. The two routes bring $5 \times 12$ and $-1 \times 12$ to the hidden number, which makes 48, and the weight gets 96. <in-jupyterlab>Now run the cell with `Node(2)`. Only one arrow changes: which, and why?

Recording the graph while the cost is computed, and then walking it backward, is **automatic differentiation**. It is not week 5's nudging. There is no ε, the slopes are exact but for rounding, and one walk finds them all.

Here is the recording half. When Python meets `a * b`, it calls the method `__mul__` of `a`, so a class can give the sign its own meaning. Ours computes the value as usual, and attaches a **route** back to each ingredient: that ingredient, and a little function that turns a slope `s` here into a slope there. (`boxed` makes a plain number or array into a node.)
"""

# %%
show_source(Node.__init__, Node.__add__, Node.__mul__, Node.__matmul__, autodiff.sigmoid)

# %% [markdown]
r"""
You know every one of these. A sum passes a slope on unchanged. In $3 \times 5$, a nudge to the 3 is multiplied by 5, and a nudge to the 5 by 3. The matrix product's two routes are the "step back" and the "slopes" of week 5's table, and the sigmoid's is $a(1 - a)$. The other operations, such as `.sum()` and `.T`, are written in the same way. Each knows its own slope, and nothing about networks. NumPy's functions keep no record, so on a node use `autodiff.log` and `autodiff.exp` in place of `np.log` and `np.exp`.

And here is the walk. It takes a cost function and a list of weights, puts the weights in nodes, and runs the cost. Then it sets out from the answer. A node may pass its slope on only when all its routes have come in, so the one farthest from the weights, by its `depth`, always goes next. (`summed_to` is the adding rule once more. NumPy adds the same bias to every example's score, so the bias has a route through each of them.)
"""

# %%
show_source(autodiff.gradient)

# %%
print("the weight's slope:", *autodiff.gradient(lambda w: small_graph(w[0])["loss"], [1.0]))

# %% [markdown]
r"""
That is the 96 that we found by following the arrows. Now for a real test. We write week 5's cost just as the formula reads, with sigmoid units, the log loss and the penalty, and not a word about slopes. In `layer`, column 0 of Θ holds the biases, and adding it does the work of `add_ones`.

**Predict first:** week 5's backpropagation starts from the shortcut $\delta = h - y$, and this code has never heard of it. It will grind through the logs and the sigmoid one at a time. How close will the two come, on all 15,018 weights?
"""


# %%
def layer(A, Theta):
    return A @ Theta[:, 1:].T + Theta[:, 0]


def week5_cost(weights, X, Y, lam):
    h, penalty = X, 0
    for Theta in weights:
        h = autodiff.sigmoid(layer(h, Theta))
        penalty = penalty + (Theta[:, 1:] ** 2).sum()
    losses = -Y * autodiff.log(h) - (1 - Y) * autodiff.log(1 - h)
    return losses.sum() / len(X) + lam / (2 * len(X)) * penalty


# %%
automatic = network.unroll(autodiff.gradient(week5_cost, start, X, Y, 1))
by_hand = network.unroll(network.gradient(start, X, Y, 1))

agree = np.abs(automatic - by_hand) < 1e-10
print(f"{agree.sum():,} of {len(agree):,} slopes agree to ten decimal places")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

They differ only by rounding. The log's route divides by $h$ or by $1 - h$, the sigmoid's multiplies by $h(1 - h)$, and what is left is $h - y$. The shortcut was only ever that cancellation, done in advance.

</details>

Backpropagation is automatic differentiation, done by hand for one kind of graph. From now on, **you write the forward pass, and the gradient comes with it.** The price is memory, since every value along the way is kept until the walk back.

Two things are still your job. If you write the wrong cost, you get the exact slopes of the wrong cost. And plain formulas overflow as they always did, which is why `autodiff.cross_entropy` is a single operation on the logits, with section 2's $p - y$ as its route.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** Automatic differentiation finds the slopes of any cost that you can write down, and Adam turns them into steps of a sensible size. That is the engine of every modern library. But our network learned from 3,000 digits, and the opening question allows it fifteen.
"""

# %% [markdown]
r"""
## 7. Augmentation

Now to the shortage of examples. Move a 7 one pixel to the left, and you would not notice. The network sees different numbers in nearly every inked pixel. To teach it that they mean the same, add the moved picture to the training set under the same label. That is how week 11 made new examples out of old ones, and its usual name is **data augmentation**. With eight shifts of one pixel, every example becomes nine.

The work is done by `distort(image, down, right)`, the course's version of your `distort_image` from week 11. Given two plain numbers, it shifts the whole picture. Given arrays, it can even make a mirror image: column $j$ reaches $13 - 2j$ to the right, to column $13 - j$.
"""

# %%
SHIFTS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
row, column = np.indices((14, 14))
MIRRORS = [(0, 13 - 2 * column), (13 - 2 * row, 0)]

two = X[y == 2][0].reshape(14, 14)
networks.digits(
    np.array([distort(two, *warp).ravel() for warp in [(0, 0), *SHIFTS[::2], *MIRRORS]]),
    ["original", *["shifted"] * 4, "mirrored", "mirrored"],
    alt="A handwritten 2, four copies moved by one pixel, and two mirror images unlike a 2.",
)

# %% [markdown]
r"""
### Exercise: augment

`distort` takes one picture at a time. Any order will do, so long as every picture keeps its own label. It is easiest to build two lists side by side, and pass each through `np.array` at the end.
"""


# %%
def augment_images(images, y, warps):
    """The images, and distort(image, down, right) of every image for every warp.

    images:  (m, height, width)
    y:       (m,) labels
    warps:   a list of w pairs (down, right)
    returns: pictures of shape (m * (w + 1), height, width), and their labels
    """
    raise NotImplementedError


check(augment_images)

# %% [markdown]
r"""
We train on only 200 digits, by plain descent at the one α. To be fair, the smaller sets get more epochs, so that all three networks take 720 steps. Split first and augment afterward, always: a validation digit whose shifted twin is in the training set tests nothing.

**Predict first:** mirrors triple the data. Will they help, as shifts should?
"""


# %%
def train_augmented(X, y, warps, alpha, epochs):
    images, labels = transfer.augment(X.reshape(-1, 14, 14), y, warps)
    start = network.initialize_scaled([196, 64, 32, y.max() + 1], np.random.default_rng(0))
    return softmax.fit(start, images.reshape(-1, 196), labels, alpha, epochs)


augmented = {}
for name, warps in {"nothing": [], "shifts": SHIFTS, "mirrors": MIRRORS}.items():
    weights = train_augmented(X[:200], y[:200], warps, 0.2, epochs=180 // (1 + len(warps)))
    augmented[name] = metrics.accuracy(softmax.predict(weights, X_val), y_val)
    print(f"200 digits and {name:>7}: validation accuracy {augmented[name]:.2f}")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Shifts cut the mistakes from 20% to 12%, with no new labeling. Mirrors do real harm. Nobody writes that way, and the mirrored 2 above would pass for a 6, so we have taught the network something false.

</details>

Augmentation tells the model which changes *you* know do not matter, and it is only as good as that knowledge. A left-right mirror is wrong for digits, and fine for photographs of cats.

## 8. Convolution

There is something wasteful about those shifts. Our first layer is **dense**: every unit has a separate weight for every pixel. A unit that has learned to find a stroke in one place knows nothing about the same stroke one pixel over, so we had to show it everything nine times. Why not build a layer that cannot help knowing?

Take a unit with only nine weights, in a square of 3 × 3. Week 11 called this a **filter**. Lay it on a window of the picture, multiply each pixel by the weight on top of it, and add up. Then slide it along, and use *the same nine weights* on every other window.
"""

# %%
stroke = np.array([[0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [0, 1, 0, 0, 0], [0] * 5])
pictures.one_convolution(stroke, np.array([[-1, 0, 1], [-1, 0, 1], [-1, 0, 1]]))

# %% [markdown]
r"""
This filter adds up a window's right column, and takes away its left. The first window scores $3 - 0 = 3$. One step to the right, the stroke lies under the zeros, and the score is 0. One more, and it is $0 - 3 = -3$.

The scores make a new picture, the **feature map**, which shows *where* the filter found what it looks for. Making it is called **convolution**. For a picture $x$ and a filter $\theta$, the score of the window whose corner is at row $r$ and column $c$ is

$$z[r, c] = \sum_i \sum_j \theta[i, j] \; x[r + i,\; c + j]$$

A filter of 3 fits into 5 pixels in $5 - 3 + 1 = 3$ places each way, so the map is a little smaller than the picture. Our digits will give maps of 12 × 12.

### Exercise: a convolution

A filter need not be 3 × 3, or even square, so read its size from `weights.shape`. Two loops will do, over the corners of the windows. Or call week 11's `sliding_windows`, from `coursekit.models.windows`, and score them all with one `@`. (In mathematics, a convolution first turns the filter through half a circle. Networks do not bother, so SciPy's name for ours is `correlate2d`.)
"""


# %%
def convolve(image, weights):
    """The filter's weighted sum for every window that fits, one pixel apart.

    image:   (H, W)
    weights: (height, width), the filter, no larger than the image
    returns: (H - height + 1, W - width + 1)
    """
    raise NotImplementedError


check(convolve)

# %% [markdown]
r"""
### Lab: a filter over a picture

Step the **position** across and down, and work out a score or two yourself before you read the caption. Then drag both to the end, and compare the filters on the finished map. Red is above zero, and blue is below.

**Predict first:** the opening filter is the one above. Which part of the 7 will it all but miss? And what will happen to the map when you **move the picture**?
"""

# %% notches={"filter": ["ink below", "any ink"]}
seven = X[y == 7][1].reshape(14, 14)
labs.sliding_filter(seven, convolve).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It misses the middle of the top bar, where the ink on the right cancels the ink on the left. "Ink below" sees the bar best of all, and "any ink" merely blurs the picture.

When the 7 moves, the map moves with it, and is otherwise unchanged, except for what slips over the edge.

</details>

One filter finds one kind of stroke, and **finds it wherever it is**. Nobody had to teach it that.

### A layer of filters

We chose those weights by hand, as week 11 did for its edge maps. A **convolutional layer** learns them. It has several filters, each with a bias, and it passes their maps through ReLU. Eight filters make $8 \times 12 \times 12 = 1{,}152$ activations from just $8 \times (9 + 1) = 80$ weights. A dense layer would need $1{,}152 \times 197$, or about 227,000. Using the same weights in many places is called **weight sharing**.

Next comes **pooling**: each block of 2 × 2 in a map is replaced by its mean, or often by its maximum. A block holding 0, 2, 0, 6 becomes 2, wherever in it the 6 was, so small moves matter less. That leaves $8 \times 6 \times 6 = 288$ features, for an ordinary softmax output.

What is the slope for a weight that was used in 144 places, and then pooled? We need not work it out. Here is the forward pass, and section 6 does the rest. `sliding_window_view` is NumPy's way to cut out every window. With the windows as its examples, the convolutional layer is just our `layer`. The pooling is the trick by which `shrunken` halved our digits: reshape 12 rows into 6 pairs, do the same to the columns, and average within the pairs.
"""


# %%
def convolutional(weights, X):
    filters, output = weights
    windows = sliding_window_view(X.reshape(-1, 14, 14), (3, 3), axis=(1, 2)).reshape(-1, 9)
    maps = autodiff.relu(layer(windows, filters))  # a row for each window, a column for each filter
    pooled = maps.reshape(len(X), 6, 2, 6, 2, 8).sum((2, 4)) / 4  # the 12 rows are 6 pairs
    return layer(pooled.reshape(len(X), 288), output)


def convolutional_cost(weights, X, Y):
    return autodiff.cross_entropy(convolutional(weights, X), Y)


# %% [markdown]
r"""
To train it, hand that cost to `autodiff.gradient`, and its slopes to Adam. The logits come back as a node, so we read their `.value`.
"""


# %%
def train_filters(X, y, epochs, seed=0):
    filters = network.initialize_scaled([9, 8], np.random.default_rng(seed))[0]
    output, Y = np.zeros((y.max() + 1, 289)), network.one_hot(y, y.max() + 1)
    slopes = partial(autodiff.gradient, convolutional_cost)
    return adam.fit(slopes, [filters, output], X, Y, 0.01, epochs)


def filters_score(weights, X, y):
    return metrics.accuracy(convolutional(weights, X).value.argmax(axis=1), y)


# %% [markdown]
r"""
We go back to the 200 digits, and give the dense network Adam too. All three runs take 180 steps.

**Predict first:** the convolutional network has 2,970 weights, a fifth as many as the dense one. Will it do worse? And has it anything left to learn from shifts?
"""

# %%
moved, moved_labels = transfer.augment(X[:200].reshape(-1, 14, 14), y[:200], SHIFTS)
dense = adam.fit(softmax.gradient, start, X[:200], Y[:200], 0.01, epochs=45)

on_200 = {
    "dense": metrics.accuracy(softmax.predict(dense, X_val), y_val),
    "convolutional": filters_score(train_filters(X[:200], y[:200], 45), X_val, y_val),
    "and with shifts": filters_score(train_filters(moved, moved_labels, 5), X_val, y_val),
}
for name, right in on_200.items():
    print(f"{name:>15}: validation accuracy {right:.2f}")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It does better, 0.85 against 0.80, without seeing one shifted digit. Yet shifts still help. The filters do not care where a stroke is, but the output layer does: it has separate weights for each of the 6 × 6 blocks.

</details>

Augmentation puts what you know into the data, and convolution puts it into the network. Both save examples, they can be combined, and both work only if what you know is true. In a table, neighboring columns have nothing to do with each other, and a sliding filter makes no sense.

Let us give it all 3,000 digits, and see what the filters become.
"""

# %%
learned = train_filters(X, y, epochs=8)
on_all = filters_score(learned, X_val, y_val)
print(f"validation accuracy {on_all:.2f}, with {len(network.unroll(learned)):,} weights")

# %%
alt = "Eight learned filters, and what each makes of the 7. Some find its bar, and some its stem."
pictures.learned_filters(learned[0], seven, block=2, alt=alt)

# %% [markdown]
r"""
That is as good as section 4's best, with a fifth of the weights. And the filters began as random numbers. The first and the fourth now have blue above red: they have reinvented the lab's "ink below", and they find the bar of the 7. The seventh is red along a diagonal, and finds its stem. Nobody asked for edges or strokes. Large networks stack dozens of such layers, each sliding its filters over the maps of the one before, so that edges combine into corners and loops, and those into whole objects.
"""

# %% [markdown]
r"""
---

**End of sitting 3.** You have two ways to tell a network something that you know about pictures. But we can put only so much of what we know into words. Could the network pick up the rest for itself, from some other task?
"""

# %% [markdown]
r"""
## 9. Transfer learning

We return to the dense network and plain descent, so that whatever we gain is due to experience alone. Like any network, it has two parts. The hidden layers turn pixels into features, and the output layer is a softmax regression on those features. Only the output layer is tied to particular classes. A hidden unit that finds the top bar of a 5 might serve just as well for the top bar of a 7. So we keep the blue weights in this sketch, and replace only the last ones.
"""

# %%
pictures.swapped_output()

# %% [markdown]
r"""
This is **transfer learning**, and it has three steps:

1. **Pretrain** a network on a task for which you have plenty of examples.
2. **Swap** its output layer for a new one, with a unit for each new class.
3. **Fine-tune**: carry on with descent, on the few examples of the new task.

We pretrain one network on the digits 0 to 6, with shifts. It never sees a 7, an 8 or a 9. To learn whether *any* experience will do, we pretrain a second on 2,000 pictures of clothes.
"""

# %%
tasks = {"digits 0 to 6": (X[y < 7], y[y < 7]), "clothes": shrunken("clothes")}
pretrained = {
    name: train_augmented(*tasks[name], SHIFTS, alpha=0.2, epochs=5)
    for name in progress_bar(tasks, "Pretraining")
}

X_new, y_new = X[y >= 7], y[y >= 7] - 7  # the new classes are numbered 0, 1 and 2
X_new_val, y_new_val = X_val[y_val >= 7], y_val[y_val >= 7] - 7
print("pretrained shapes:", [Theta.shape for Theta in pretrained["digits 0 to 6"]])

# %% [markdown]
r"""
### Exercise: swap the output layer

The new matrix has a row for each class, and as many columns as the one that it replaces: for our three digits, the 7 × 33 matrix gives way to one of 3 × 33. Fill it with zeros, using `np.zeros((rows, columns))`. Week 5's warning against zeros was about hidden units. Output units have different labels, so they part at the first step. And zeros begin with no opinion, where random weights would send random blame back into the features that we want to keep.
"""


# %%
def swap_output_layer(weights, classes):
    """The same hidden layers, under a new output layer of zeros.

    weights: a list of matrices, which must not be changed
    classes: the number of classes in the new task
    returns: a new list, as long as the old one
    """
    raise NotImplementedError


check(swap_output_layer)

# %% [markdown]
r"""
In step 3 you have a choice. You can train all the layers, or **freeze** the early ones, so that descent leaves them alone. A frozen layer always gives the same activations, so we compute them once, and treat them as the input of a shorter network. With both hidden layers frozen, only 99 weights are left to learn, out of 14,787.
"""

# %%
show_source(transfer.adapt)

# %% [markdown]
r"""
### Lab: a head start

With so few examples, luck matters. So the lab draws the examples five times, and gives each draw both to the pretrained network and to one that starts **from scratch**, with random hidden layers. Both train for 40 epochs at α = 0.2. The curves grow as you add examples.

**Predict first:** will pretraining's lead grow or shrink on the way to 100 examples of each digit? Is it better to train the last layer alone, or all of them? And will clothes be better than nothing?
"""

# %%
labs.head_start(pretrained, X_new, y_new, X_new_val, y_new_val, swap_output_layer).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

With 2 examples of each digit, pretraining lifts the accuracy from about 0.65 to 0.81. With 100, the lead is down to 0.03: by then the network can work out good features for itself.

Now freeze both hidden layers. With up to 5 examples, the last layer alone keeps much of the gain. From 10 on, it *loses* to starting from scratch. Those 32 features were made for telling 0 to 6 apart, and they have dropped some of what distinguishes a 7 from a 9. More examples cannot bring that back. Freezing only the first layer costs far less, since early features are the more general ones.

And with 1 or 2 examples, clothes are *worse* than nothing, in every draw: features for sleeves and soles are a poorer start than random ones. Fine-tuning on enough digits repairs the damage.

</details>

Transfer learning is a substitute for data, and is worth most when you have least. It needs a related task. Pretraining on an unrelated one can leave you worse off than a random start, which is called **negative transfer**.

Frozen layers set a ceiling: no number of examples brings back what their features have dropped. You will often read that with very few examples, you should train the last layer alone. That advice comes from huge networks, whose features suit nearly everything. For our small one, training all the layers is best at every size. Let the validation set decide.

## 10. Three questions to settle

Before the test, sitting 1 left some loose ends.

### Why exponentiate, and not just divide by the sum?

Dividing each score by the total would also make them add up to 1.

**Predict first:** in each row below, the first class has the highest score. What will plain division say?
"""

# %%
Z = np.array([[3.0, 2, 1], [2, 1, -1], [-1, -2, -3], [103, 102, 101]])
divided, shared = Z / Z.sum(axis=1, keepdims=True), softmax.softmax(Z)

for scores, plain, soft in zip(Z, divided, shared, strict=True):
    print(f"{scores!s:>17}   divided: {plain.round(2)!s:<17}  softmax: {soft.round(2)}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

It works only for the first row. In the second, it gives a probability of −0.5. In the third, the minus signs cancel, and the *lowest* score wins. In the fourth, the leads are the same as in the first, and they all but vanish. Scores of $1, 0, -1$ would have it divide by zero.

</details>

A score can be any number at all, but $e^z$ is always positive and always rising, so it keeps the order, and makes honest shares. It also turns differences into ratios: a lead of 1 means $e$ times the probability, wherever it occurs. That is why softmax treats rows one, three and four alike.

### What does a deep linear network compute?

Our linear network from section 4 has three matrices and 15,018 weights. Give each matrix a top row of $1, 0, 0, \dots$, which hands the bias unit's 1 on to the next layer, and we can [multiply them out](math_primer.ipynb#5.-Matrices).

**Predict first:** how much is lost, if we replace the network by that one product?
"""

# %%
deep = fitted["linear", 0.1]
product = deep[-1]
for Theta in reversed(deep[:-1]):
    top_row = np.append(1, np.zeros(Theta.shape[1] - 1))
    product = product @ np.vstack([top_row, Theta])

Z_deep, Z_flat = (network.forward_pass(w, X_val, LINEAR)[-1] for w in (deep, [product]))
print(f"{len(network.unroll(deep)):,} weights become one matrix of shape {product.shape}")
print("the same logits for every digit:", np.allclose(Z_deep, Z_flat))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Nothing. With single numbers, $3(2x + 1) - 4$ is just $6x - 1$, and matrices are no different: $\Theta^{(3)}(\Theta^{(2)}(\Theta^{(1)} x)) = (\Theta^{(3)} \Theta^{(2)} \Theta^{(1)})\, x$.

</details>

However many linear layers you stack, you have softmax regression, computed the long way. All the power of depth comes from the bend between the layers, and ReLU's one corner is bend enough.

### Is ReLU never flat?

We praised it for passing δ back undiminished. Call a unit **dead** if it is off for every one of the 3,000 training digits.

**Predict first:** we train with too large an α, and then go back to a good one. Does the network recover?
"""


# %% tags=["varies"]
def dead_units(weights):
    return [A.max(axis=0) == 0 for A in network.forward_pass(weights, X, RELU)[1:-1]]


stages = {"α = 0.3": softmax.fit(start, X, y, 0.3, 3), "α = 5": softmax.fit(start, X, y, 5, 3)}
stages["α = 5, then 0.3"] = softmax.fit(stages["α = 5"], X, y, 0.3, 10)

for name, weights in stages.items():
    first, second = (dead.sum() for dead in dead_units(weights))
    right = metrics.accuracy(softmax.predict(weights, X_val), y_val)
    print(f"{name:>15}: dead {first:2} of 64 and {second:2} of 32, accuracy {right:.2f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. The second hidden layer died out, and took the network with it.

</details>

ReLU is perfectly flat for every negative score. Usually that does no harm, because a unit that is off for one digit is on for others, and learns from those. But one wild step can push its score below zero for *all* of them. Then its δ is 0 for every example, so its weights have no slope to bring them back.

A few dead units are normal. If there are many, start again with a smaller α. Or use a *leaky* ReLU, $\max(0.01z, z)$, which keeps a little slope on the left.

## 11. The test, and the same in libraries

Back to the opening question: five examples each of 7, 8 and 9. The validation set told us to pretrain on digits and freeze nothing. We score that on the test set, over ten fresh draws. Three rivals start from scratch. A fourth pretrains for as many steps as ours did, but on digits that were never shifted. The last is section 8's convolutional network, with no pretraining.
"""

# %%
X_new_test, y_new_test = X_test[y_test >= 7], y_test[y_test >= 7] - 7
unshifted = train_augmented(X[y < 7], y[y < 7], [], alpha=0.2, epochs=45)


def five_of_each(seed, weights=None, warps=(), epochs=40):
    rng = np.random.default_rng(seed)
    few = transfer.few_of_each(y_new, 5, rng)
    images, truth = transfer.augment(X_new[few].reshape(-1, 14, 14), y_new[few], warps)
    weights = weights or network.initialize_scaled([196, 64, 32, 3], rng)
    swapped = transfer.swap_output_layer(weights, 3)
    tuned = softmax.fit(swapped, images.reshape(-1, 196), truth, 0.2, epochs)
    return metrics.accuracy(softmax.predict(tuned, X_new_test), y_new_test)


def five_with_filters(seed):
    few = transfer.few_of_each(y_new, 5, np.random.default_rng(seed))
    return filters_score(train_filters(X_new[few], y_new[few], 40, seed), X_new_test, y_new_test)


# %%
rivals = {
    "from scratch": {},
    "from scratch, for longer": {"epochs": 200},
    "from scratch, with shifts": {"warps": SHIFTS, "epochs": 100},
    "pretrained without shifts": {"weights": unshifted},
    "pretrained": {"weights": pretrained["digits 0 to 6"]},
}
tested = {
    name: np.array([five_of_each(seed, **settings) for seed in range(10, 20)])
    for name, settings in rivals.items()
}
tested["convolutional"] = np.array([five_with_filters(seed) for seed in range(10, 20)])

for name, results in tested.items():
    print(f"{name:>25}: {results.mean():.2f}")
wins = np.sum(tested["pretrained"] > tested["from scratch"])
print(f"pretrained beats from scratch in {wins} of 10 draws")

# %% [markdown]
r"""
Experience with other digits takes us from 0.77 to 0.84, and neither patience nor shifting the fifteen examples closes the gap. But look at the fourth line: without the shifts, pretraining gains next to nothing. So what carried over seems to be, above all, that a stroke is the same stroke when it moves. A network can hand on only the general things that its first task forced it to find.

That cannot be all of it, though. The shifted fifteen and the convolutional network were both *told* about moving strokes, and each reaches only 0.79. It seems to take both: knowing that strokes move, and having seen enough digits to know which strokes are worth looking for.

### In scikit-learn

scikit-learn's network uses ReLU, softmax, cross-entropy and Adam unless you say otherwise. Here it is beside our choice from section 4, on all ten digits.
"""

# %%
from sklearn.neural_network import MLPClassifier

library = MLPClassifier([64, 32], batch_size=50, learning_rate_init=0.003, random_state=0)
for _ in range(8):
    library.partial_fit(X, y, classes=range(10))

ours = metrics.accuracy(softmax.predict(fitted[best], X_test, HIDDEN[best[0]]), y_test)
theirs = library.score(X_test, y_test)
print(f"test accuracy: ours {ours:.2f}, scikit-learn's {theirs:.2f}")

# %% [markdown]
r"""
Both are below the 0.94 that we saw on validation. That was the best of nine tries, and one set of 1,000 digits can be harder than another.

### In PyTorch

scikit-learn can neither convolve nor freeze a layer. For that, people use PyTorch or Keras, which are this week's parts built for speed and size. The course does not install them, so this code is for reading. Here is our dense network. A **tensor** is PyTorch's `Node`: an array that can record how it was made.

```python
import torch
from torch import nn


def train(model, X, y, alpha, epochs):
    X, y = torch.tensor(X, dtype=torch.float32), torch.tensor(y, dtype=torch.long)
    optimizer = torch.optim.Adam(model.parameters(), lr=alpha)
    for _ in range(epochs):
        for batch in torch.randperm(len(X)).split(50):
            loss = nn.functional.cross_entropy(model(X[batch]), y[batch])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()


def accuracy(model, X, y):
    logits = model(torch.tensor(X, dtype=torch.float32))
    return (logits.argmax(dim=1).numpy() == y).mean()


torch.manual_seed(0)
model = nn.Sequential(
    nn.Linear(196, 64), nn.ReLU(),
    nn.Linear(64, 32), nn.ReLU(),
    nn.Linear(32, 10),
)
train(model, X, y, alpha=0.003, epochs=8)
print(accuracy(model, X_test, y_test))
```

With PyTorch 2.13 that prints 0.89. The names are new, and the ideas are not.

| PyTorch | What you know it as |
|---|---|
| `nn.Sequential` | a list of steps, each fed by the one before |
| `nn.Linear(196, 64)` | `layer`, with a Θ of 64 × 197 and a random start |
| `model.parameters()`, `lr` | the weights, and the learning rate α |
| `randperm(len(X)).split(50)` | the row numbers, shuffled and cut into mini-batches |
| `model(X[batch])` | the forward pass, which records the graph |
| `cross_entropy` | yours, but with plain labels. It wants logits, so the model has no softmax. |
| `loss.backward()` | the walk in `autodiff.gradient`. It *adds* each slope to a total that the weight keeps. |
| `optimizer.zero_grad()` | clears those totals. Forget it, and every step uses the sum of all the slopes so far. |
| `optimizer.step()` | your `adam_step`, on every matrix |

Section 8's network is only a different list of layers. The last four lines are section 9's steps: pretrain on 0 to 6, swap, and fine-tune on 7, 8 and 9.

```python
model = nn.Sequential(
    nn.Unflatten(1, (1, 14, 14)),  # each row of X becomes one map of 14 × 14
    nn.Conv2d(1, 8, kernel_size=3), nn.ReLU(),  # 1 map in, and 8 out, by filters of 3 × 3
    nn.AvgPool2d(2), nn.Flatten(),  # pool blocks of 2 × 2, and lay the maps out in a row
    nn.Linear(288, 7),
)
few = transfer.few_of_each(y_new, 5, np.random.default_rng(0))

train(model, X[y < 7], y[y < 7], alpha=0.01, epochs=8)
model.requires_grad_(False)  # freeze; leave this out to train the filters too
model[-1] = nn.Linear(288, 3)  # a new layer is not frozen
train(model, X_new[few], y_new[few], alpha=0.01, epochs=40)
```

In practice you would skip the first `train`, and download a network that someone else has pretrained on millions of pictures. The other steps stay as they are.

---

**End of sitting 4.** Shifted copies, shared weights and a borrowed network are three answers to one shortage: too few examples. The last sitting is short. It has the quiz, and then a network that you design and train with nobody's help.
"""

# %% [markdown]
r"""
## Quiz
"""

# %%
quiz("week12")

# %% [markdown]
r"""
## Summary

When each example has exactly one class, end the network with **softmax**, and compute the **cross-entropy** from the logits. The output δ is still prediction minus truth.

Hidden layers need a bend, or they collapse into one. The sigmoid's bend shrinks δ at every layer. **ReLU** does not, though its units can die. Choose on validation data, and give each candidate its own α.

**Automatic differentiation** records the forward pass, and walks it backward for the slopes. **Adam** divides each weight's usual direction by the usual size of its slopes, so that one small α suits most networks.

When examples are few, **augment** them with changes that keep the label true. For pictures, use a **convolutional layer**, whose filters look for the same thing in every place. And **start from a network trained on a related task**. That gain fades as your own data grows, frozen layers set a ceiling, and an unrelated task can do harm.

| Symbol | Meaning |
|---|---|
| $z_k$ | the logit, or score, of class $k$ |
| $p_k$ | its softmax probability, $e^{z_k} / \sum_j e^{z_j}$ |
| $s_k$ | the logit minus the example's largest logit |
| $T$ | the temperature, by which the logits are divided |
| $g$, $g'$ | any activation, and its slope |
| $b$ | the number of examples in a mini-batch |
| $u$, $v$ | Adam's running averages of a weight's slope $D$, and of $D^2$ |
| $\beta_1$, $\beta_2$ | the share of each that a step keeps: 0.9 and 0.999 |
| $\hat u$, $\hat v$ | the same averages after $t$ steps, corrected for starting at 0 |
| $z[r, c]$ | a feature map: the filter's score for the window at row $r$, column $c$ |

## On your own

In week 7's task you told Ideal diamonds from the rest. A jeweler has five grades of *cut*, from Fair to Ideal, and goes largely by a stone's proportions. Can a network learn her eye from a scale and a pair of calipers? Here are 6,000 graded stones from the ggplot2 project, and 2,000 more whose grades you are not shown. Columns `x`, `y` and `z` are millimeters. `depth` is a stone's height and `table` is the width of its flat top, each as a percentage of its width.
"""

# %%
from coursekit.exercises.tasks import week12 as task

stones, cut, new_stones = task.load()
print("the cuts 0 to 4 are", ", ".join(task.CUTS))
stones.assign(cut=cut).head()

# %% [markdown]
r"""
Give each new stone a probability for each of the five cuts, as a table of 2,000 × 5. Many stones are borderline, so you are scored on how honest those probabilities are: get the **cross-entropy below 0.75**. The layers, the optimizer and α are yours to choose, and so is the way to tell whether you are there before you check. Allow 20 minutes.

Pixels came to you on one scale, from 0 to 1. These columns do not. And `adam.fit` wants matrices, so give it the table's `.to_numpy()`, and one-hot labels.
"""

# %%
cut_chances = None  # a row for each of new_stones, and a column for each cut

check("diamond_cut", cut_chances)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### The sigmoid is a softmax

With two classes, $p_1 = e^{z_1} / (e^{z_1} + e^{z_2})$. Divide the top and the bottom by $e^{z_1}$, and you get $p_1 = 1 / (1 + e^{-(z_1 - z_2)})$. That is the sigmoid of the difference between the logits, so logistic regression is softmax regression with two classes.

### Why the slope is prediction minus truth

On paper nothing overflows, so we need no shift. Write $S$ for the sum $e^{z_1} + \dots + e^{z_K}$. Then the loss is $\log S - z_\text{true}$. Now nudge $z_k$ by a tiny $d$, and follow what happens:

1. $e^{z_k}$ grows by $e^{z_k} d$, because the slope of $e^z$ is $e^z$. So $S$ grows by the same amount.
2. $\log S$ grows by that amount divided by $S$, because the slope of $\log S$ is $1/S$. That is $p_k d$.
3. If $k$ is the true class, the second term takes away $d$. Otherwise it takes away nothing. Either way, that is $y_k d$.

The loss has changed by $(p_k - y_k)\, d$, so its slope is $p_k - y_k$.

### Can Adam wake the deep sigmoid network?

In section 3, eight sigmoid layers learned nothing, because the first matrix's slopes were tens of thousands of times smaller than the last's. But Adam does not care how small a slope is.

**Predict first:** the same spirals, start and 150 epochs. Does it learn now?
"""

# %% tags=["varies"]
points, arm = labs.spirals(np.random.default_rng(0))
tall = network.initialize_scaled([2, *[16] * 8, 3], np.random.default_rng(0))
slopes = partial(softmax.gradient, hidden=SIGMOID)

woken = adam.fit(slopes, tall, points, network.one_hot(arm, 3), 0.01, epochs=150, batch_size=60)
awake = metrics.accuracy(softmax.predict(woken, points, SIGMOID), arm)
print(f"training accuracy {awake:.2f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

It does, and gets about 0.95 of the points right. The slopes were tiny, but they pointed somewhere useful.

</details>

So Adam can make up for a fading δ, up to a point. Each further layer shrinks the first slopes again, until they sink below the $10^{-8}$ in Adam's formula and are no longer scaled up. ReLU removes the cause, and people use both.

### The rest of the automatic differentiation

Section 6 showed the heart of it. <in-jupyterlab>`show_source(autodiff)` shows the whole file, and it has no other tricks. To add an operation, give its value and its route back. Here is the leaky ReLU, with its slope at −2 and at 3.
"""


# %%
def leaky(z):
    steepness = np.where(z.value > 0, 1, 0.01)
    return Node(steepness * z.value, (z, lambda s: s * steepness))


(leaky_slopes,) = autodiff.gradient(lambda w: leaky(w[0]).sum(), [np.array([-2.0, 3.0])])
print(leaky_slopes)

# %% [markdown]
r"""
### Check every pairing

A new gradient gets a gradient check. Section 3 claimed that one backward pass serves any of three outputs, with any of three hidden activations. We try all nine, on random numbers.
"""

# %%
OUTPUTS = {  # for each: the output from the scores, and the mean loss
    "linear": (LINEAR.g, lambda Z, Y: np.sum((Z - Y) ** 2) / 2 / len(Z)),
    "sigmoid": (SIGMOID.g, lambda Z, Y: np.sum(np.logaddexp(0, np.where(Y, -Z, Z))) / len(Z)),
    "softmax": (softmax.softmax, softmax.cross_entropy),
}


def gradient_error(hidden, output, loss, sizes=(4, 5, 5, 3)):
    rng = np.random.default_rng(0)
    weights, X, Y = network.initialize_scaled(sizes, rng), rng.normal(size=(3, 4)), np.eye(3)

    def J(theta):
        return loss(network.forward_pass(network.roll(theta, sizes), X, hidden)[-1], Y)

    layers = network.forward_pass(weights, X, hidden)
    derived = network.backward_pass(weights, layers, output(layers[-1]) - Y, hidden)
    measured = numerical.gradient(J, network.unroll(weights), 1e-5)
    return numerical.relative_difference(network.unroll(derived), measured)


# %%
for name, hidden in HIDDEN.items():
    passed = [kind for kind, pair in OUTPUTS.items() if gradient_error(hidden, *pair) < 1e-7]
    print(f"{name:>7} hidden units pass with these outputs:", ", ".join(passed))

# %% [markdown] next="week13_trees_and_ensembles"
r"""
The digits are part of MNIST, by Yann LeCun and Corinna Cortes. The clothes are from Fashion-MNIST, by Zalando Research.

**Previous:** [Week 11: Photo OCR](week11_photo_ocr.ipynb) · **Next:** [Week 13: Trees and ensembles](week13_trees_and_ensembles.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
