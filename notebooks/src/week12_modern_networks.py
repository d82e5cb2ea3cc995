# %% [markdown]
r"""
# Week 12: Modern networks

Suppose that you must teach a network to read 7, 8 and 9, and you have five examples of each. A child could manage, after years of looking at strokes and loops. Our networks begin every task with random weights. Could one of them learn the digits 0 to 6 first, and bring that experience along?

It can, and many networks in use today are made in that way. To get there, we replace three parts of week 5's network: its output, its hidden units and its optimizer. Backpropagation stays the same.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: the output | `stable_softmax`, `cross_entropy` | 75 minutes |
| 2 | 4–5: the hidden units | `relu`, `relu_gradient` | 55 minutes |
| 3 | 6: the training loop | `train_in_batches`, a plot | 55 minutes |
| 4 | 7: the optimizer | `adam_step` | 60 minutes |
| 5 | 8–10: few examples | `augment_images`, `swap_output_layer` | 70 minutes |
| 6 | 11–12: the quiz; on your own | | 75 minutes |

The digits have 14 × 14 pixels. We train on 3,000, and keep 1,000 each for validation and the test.
"""

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week12 as labs
from coursekit.models import adam, metrics, network, softmax, transfer
from coursekit.models.activations import LINEAR, RELU, SIGMOID
from coursekit.models.distortion import distort
from coursekit.plots import networks
from coursekit.plots import week12 as plots


def shrunken(name):
    data = datasets.load(name)
    small = data["pixels"].reshape(-1, 14, 2, 14, 2).mean(axis=(2, 4)) / 255
    return small.reshape(-1, 196), data["labels"]


pixels, labels = shrunken("digits")
X, X_val, X_test = np.split(pixels, [3000, 4000])
y, y_val, y_test = np.split(labels, [3000, 4000])

# %%
problem("recall_hidden_delta")

# %% [markdown]
r"""
## 1. Softmax: ten outputs, one answer

Until now, each output unit had its own sigmoid, and answered its own yes-or-no question. So a network could say that a picture is 90% likely to be a 4, and also 80% likely to be a 9. But a digit has exactly one class. Its probabilities should add up to 1.

We start from the **logits**: the output units' weighted inputs $z_k$, one for each class. A logit can be any number. So first make them all positive, by [raising $e$ to each](math_primer.ipynb#3.-Exponentials-and-logarithms). Then divide each result by the total.
"""

# %%
plots.softmax_steps([2, 1, -1])

# %% [markdown]
r"""
This is **softmax**. With $K$ classes, the probability of class $k$ is

$$p_k = \frac{e^{z_k}}{e^{z_1} + e^{z_2} + \dots + e^{z_K}}$$

In the picture, class A gets $7.389 / 10.475 = 0.705$. Every logit appears in the total, so evidence for one class lowers the probability of all the others. If several classes can be true at once, as in a photograph of a car *and* a bus, keep the separate sigmoids.
"""

# %%
problem("softmax_by_hand")

# %% [markdown]
r"""
## 2. Cross-entropy

The loss follows the idea of logistic regression. Take the probability given to the true class, and compute $-\log$ of it. This is the **cross-entropy**. A one-hot label such as $y = (1, 0, 0)$ selects that class, because its zeros remove the other terms:

$$\text{loss} = -\sum_{k=1}^{K} y_k \log p_k = -\log p_\text{true}$$

If A is the true class, our loss is $-\log 0.705 = 0.35$. If C is, it is $-\log 0.035 = 3.35$. A confident mistake costs much more.

### Lab: three logits

The true class is A. The curve shows the loss for each value of A's logit. The last slider divides all the logits by a **temperature** before softmax.

**Predict first:** what happens if you raise all three logits by 2? Can any temperature change the winner?
"""

# %% notches={"logit of A": [-4, 0, 2, 4], "logit of B": [-1, 1, 3], "logit of C": [-3, -1, 1], "temperature": [0.1, 0.5, 1, 3, 30]}
labs.shares().show()

# %% [markdown]
r"""
Adding the same number to every logit changes nothing: **only the differences between logits matter**. A low temperature enlarges the differences, and a high one shrinks them. The winner stays the same.

### The output's δ

Backpropagation starts from $\delta_k$, the slope of the loss for logit $k$. Look at the lab's curve, at temperature 1. On the left, where $p_A$ is near 0, its slope is −1. On the right, where $p_A$ nears 1, it becomes flat. The slope is $p_A - 1$. For every class, it is the prediction minus the label, as it was for the sigmoid:

$$\delta_k = p_k - y_k$$

In our example, $\delta = (0.705 - 1,\; 0.259,\; 0.035)$. Descent moves against the slope, so it raises A's logit and lowers the others. "Going deeper" derives this formula.

You now know three ways to end a network, and all have the same δ:

| To predict | Output | Loss |
|---|---|---|
| an amount | $z$ itself | half the squared error |
| yes or no | sigmoid | log loss |
| one of $K$ classes | softmax | cross-entropy |
"""

# %%
problem("cross_entropy_and_delta")

# %% [markdown]
r"""
## 3. Overflow and log-sum-exp

The formulas are complete, but a computer cannot always follow them. Add 1,000 to each of our logits, which should change nothing.
"""

# %%
for z in np.array([[2.0, 1, -1], [1002, 1001, 999]]):
    with np.errstate(all="ignore"):  # hide NumPy's warnings
        print(z, "→", (np.exp(z) / np.exp(z).sum()).round(3))

# %% [markdown]
r"""
$e^{1000}$ overflows to infinity, and infinity divided by infinity is `nan`, "not a number". But only differences matter, so we may **subtract the largest logit** from all of them. Both rows then become $s = (0, -1, -3)$. The largest power is now $e^0 = 1$, so nothing overflows.

### Exercise: a stable softmax

Each row of `Z` is one example, and needs its own maximum. `Z.max(axis=1, keepdims=True)` gives these as a column, which you can subtract from `Z`. `sum` takes `keepdims` too.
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
The loss has the opposite problem. A tiny probability such as $e^{-1000}$ is rounded to 0, and $\log 0$ is not finite. So we find $\log p_k$ without computing $p_k$. The log of a fraction is the log of its top minus the log of its bottom, and $\log e^{s_k}$ is just $s_k$:

$$\log p_k = s_k - \log\left( e^{s_1} + \dots + e^{s_K} \right)$$

The last term is called **log-sum-exp**, after its three operations. Take the logits $(1002, 1001, 999)$, with C as the true class:

1. Subtract the largest: $s = (0, -1, -3)$.
2. Add the powers: $1 + 0.368 + 0.050 = 1.418$. This sum is always between 1 and $K$, so its log is safe.
3. Take its log: 0.35.
4. So $\log p_C = -3 - 0.35$, and the loss is 3.35, as before.

This is why deep-learning libraries compute the loss from logits, and why our network will now end at the logits.
"""

# %%
problem("log_sum_exp_by_hand")

# %% [markdown]
r"""
### Exercise: cross-entropy from logits

Follow the four steps for every row, and average the losses.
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

# %%
huge, true_class = np.array([[1002.0, 1001, 999]]), np.array([[0, 0, 1]])
print("probabilities:", my.stable_softmax(huge)[0].round(3))
print(f"loss if C is true: {my.cross_entropy(huge, true_class):.2f}")

# %% [markdown]
r"""
These are the same numbers as for the small logits.

---

**End of sitting 1.** The output no longer uses the sigmoid. Is the sigmoid a good choice for the hidden units?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 4. Activations

Here are three activation functions $g$ for a hidden unit, with their slopes $g'$ below.
"""

# %%
HIDDEN = {"linear": LINEAR, "sigmoid": SIGMOID, "ReLU": RELU}
plots.activations(HIDDEN)

# %% [markdown]
r"""
The slopes matter because backpropagation multiplies δ by a weight and by $g'$ at every layer. The sigmoid's $g'$ is at most ¼. Follow a δ of 1 back through a chain of sigmoid units, joined by weights of 1. It becomes at most 0.25, then 0.06, then 0.016. After six units it is 0.0002, so the early layers hardly learn. This is the **vanishing gradient**.

The **linear activation**, $g(z) = z$, has a slope of 1, so δ does not shrink. But a linear function of a linear function is still linear, so its boundaries stay straight. The **ReLU**, or rectified linear unit, keeps that slope and adds one corner:

$$g(z) = \max(0, z) \qquad\qquad g'(z) = \begin{cases} 1 & \text{if } z > 0 \\ 0 & \text{otherwise} \end{cases}$$

A unit with $z = 3$ is *on*: it outputs 3, and passes δ back unchanged. A unit with $z = -2$ is *off*: it outputs 0, and passes nothing back.

How can one corner make a curve? Each unit adds a corner at its own place. At $x = 0$, 1 and 2, the sum $g(x) - 2\,g(x - 1) + g(x - 2)$ is 0, 1 and 0: a peak, with flat ground on both sides. Many such straight pieces can follow any curve.

ReLU is also cheaper to compute than the sigmoid, since it needs only a comparison.
"""

# %%
problem("delta_through_three_units")

# %% [markdown]
r"""
### Exercise: ReLU and its slope

`np.maximum(a, b)` keeps the larger of the two, entry by entry.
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
### Lab: go deeper

A network's **depth** is its number of hidden layers. These networks have 16 units in each, and learn three generated spirals. The background color is the predicted class. The bars show the typical size of each matrix's slopes, on a log scale.

**Predict first:** will eight sigmoid layers do better than two? What about eight ReLU layers?
"""

# %%
labs.depth(relu, relu_gradient).show()

# %% [markdown]
r"""
Two sigmoid layers learn the spirals, but eight learn nothing. The first matrix's slopes are over 10,000 times smaller than the last's, so no single α suits both. With ReLU, all the bars have similar heights, and every depth learns. Linear layers have large enough slopes, but cannot follow a spiral. **Use ReLU first for hidden layers.**

## 5. He initialization

The starting weights must be random, so that the units differ. In a deep network their size matters too. Here the digits pass through ten untrained ReLU layers, with biases of 0 and three sizes of weights. We measure the activations by their mean square: square each, and take the average.
"""

# %%
plots.starting_sizes(X[:200])

# %% [markdown]
r"""
Each layer multiplies the mean square by some factor. Unless that factor is near 1, the activations vanish or explode, and so do the slopes. Finding the factor is a hard step, so we take it in three parts.

1. A unit has $n$ inputs, whose mean square is 1. Its weights are random around 0, with [standard deviation](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian) $\sigma$. So each product of a weight and an input has the mean square $\sigma^2$.
2. $z$ adds $n$ such products. When the signs are random, mean squares add. For example, $\pm 1 \pm 1$ gives 2, 0, 0 or −2, whose mean square is $1 + 1 = 2$. So $z$ has the mean square $n \sigma^2$.
3. ReLU sets half of the $z$'s to 0, which leaves $n \sigma^2 / 2$. That is the factor.

With 100 inputs and $\sigma = 0.1$, the factor is $100 \times 0.01 / 2 = 0.5$. Ten layers would shrink the mean square about 1,000 times. For a factor of 1, we need

$$\sigma = \sqrt{2 / n}$$

This is **He initialization**, after Kaiming He. A unit with more inputs gets smaller weights. `network.initialize_scaled` draws each layer's weights with this $\sigma$.
"""

# %%
problem("he_initialization_by_hand")

# %% [markdown]
r"""
---

**End of sitting 2.** You have a modern network, and good starting weights. Until now, the course has run the loop that trains a network. Can you write it?
"""

# %% [markdown]
r"""
## 6. The training loop

Networks are trained on **mini-batches**: a few examples for each step. The slopes are less exact than those from all the data, but we can afford many more steps. One pass through all the examples is an **epoch**:

1. Shuffle the row numbers. With seven examples, you might get 4, 0, 6, 2, 5, 1, 3.
2. Cut that order into batches. A batch size of 3 gives (4, 0, 6), (2, 5, 1) and (3). The last batch takes what is left.
3. For each batch, compute the slopes on those rows only. Then update the weights, before the next batch.

The next epoch shuffles again, so its batches are different.
"""

# %%
problem("steps_in_a_training_run")

# %% [markdown]
r"""
The rule that updates the weights is the **optimizer**. We keep it outside the loop, so that we can replace it later. Here is plain gradient descent as an optimizer.
"""


# %%
class PlainDescent:
    def __init__(self, alpha):
        self.alpha = alpha

    def step(self, weights, slopes):
        return [Theta - self.alpha * D for Theta, D in zip(weights, slopes, strict=True)]


# %% [markdown]
r"""
### Exercise: the training loop

Write one loop over the epochs, and inside it one over the batches. `rng.permutation(m)` gives the shuffled row numbers, and `X[rows]` selects a batch. Keep a list of the weights: the starting ones, and then those at the end of each epoch. Nearly every neural network is trained by this loop.
"""


# %%
def train_in_batches(gradient, optimizer, weights, X, Y, epochs, batch_size, rng):
    """Train on mini-batches, with a new shuffle in every epoch.

    gradient:  a function; gradient(weights, X_batch, Y_batch) returns the slopes
    optimizer: optimizer.step(weights, slopes) returns the new weights
    weights:   a list of matrices, where to start
    X, Y:      (m, n) and (m, K)
    returns:   a list of epochs + 1 items, each a list of matrices
    """
    raise NotImplementedError


check(train_in_batches)

# %% [markdown]
r"""
Your loop trains the digits from here on. We give it `softmax.gradient`, which is backpropagation with two changes: it starts from $\delta = p - y$, and it uses ReLU's slope in the hidden layers. `network.forward_pass` returns every layer's values, with the logits last.

Begin with no hidden layer. That model is **softmax regression**. We compare it with one-vs-all, which has ten separate sigmoids, and uses week 5's `network.gradient`.
"""


# %% tags=["varies"]
def train(weights, X, y, optimizer, epochs, gradient=softmax.gradient):
    Y, rng = network.one_hot(y, classes=len(weights[-1])), np.random.default_rng(0)
    return my.train_in_batches(gradient, optimizer, weights, X, Y, epochs, 50, rng)


zeros = [np.zeros((10, 197))]
separate = train(zeros, X, y, PlainDescent(0.5), 20, network.gradient)[-1]
shared = train(zeros, X, y, PlainDescent(0.5), 20)[-1]
outputs = {
    "one-vs-all": network.forward(separate, X_val)[-1],
    "softmax": my.stable_softmax(network.forward_pass(shared, X_val, RELU)[-1]),  # of the logits
}
for name, P in outputs.items():
    right, totals = metrics.accuracy(P.argmax(axis=1), y_val), P.sum(axis=1)
    print(f"{name:>10}: accuracy {right:.2f}, totals from {totals.min():.2f} to {totals.max():.2f}")

# %% [markdown]
r"""
The accuracies are similar, because both models have straight boundaries. But only softmax's ten outputs always add up to 1.

### Choosing an activation

Now add hidden layers of 64 and 32 units. The activation is a hyperparameter, so we choose it on the validation set. For a fair comparison, each activation tries three learning rates.
"""


# %% tags=["varies"]
def accuracy_of(weights, X, y, hidden=RELU):
    return metrics.accuracy(softmax.predict(weights, X, hidden), y)


start = network.initialize_scaled([196, 64, 32, 10], np.random.default_rng(0))
rates = {"linear": [0.01, 0.1, 0.3], "sigmoid": [1, 3, 10], "ReLU": [0.03, 0.3, 3]}

runs, validation = {}, {}
for name, hidden in HIDDEN.items():
    gradient = partial(softmax.gradient, hidden=hidden)  # the same function, with `hidden` fixed
    for alpha in rates[name]:
        runs[name, alpha] = train(start, X, y, PlainDescent(alpha), 5, gradient)
        validation[name, alpha] = accuracy_of(runs[name, alpha][-1], X_val, y_val, hidden)
    print(f"{name:>7}:", "    ".join(f"α = {a:<4} {validation[name, a]:.2f}" for a in rates[name]))

# %% [markdown]
r"""
ReLU with α = 0.3 wins. The sigmoid's small slopes need a larger α: it does well at 3, where ReLU fails completely. One α for all three would have given a misleading result.

### Draw it yourself

`runs["ReLU", 0.3]` holds the winner's weights after each epoch. Plot their accuracy on the training set and on the validation set, against the epoch. Call `plt.plot` once for each curve.
"""

# %%
# Your turn: plot both accuracies against the epoch.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
history = runs["ReLU", 0.3]
plt.plot([accuracy_of(weights, X, y) for weights in history], label="training")
plt.plot([accuracy_of(weights, X_val, y_val) for weights in history], label="validation")
plt.xlabel("epoch")
plt.ylabel("accuracy")
plt.legend()
plt.show()
```

The first epoch gives most of the gain, because it already contains 60 steps.

</details>

---

**End of sitting 3.** Your loop reads digits. But each activation needed its own search for α. Could an optimizer adjust the step size itself?
"""

# %% [markdown]
r"""
## 7. Adam

Plain descent moves every weight by α times its slope. But even inside one matrix, the slopes differ greatly. A weight's slope is δ times its input, and pixels near the edge rarely have ink.
"""

# %%
first_slopes = softmax.gradient(start, X, network.one_hot(y, 10))[0]
plots.slope_sizes(first_slopes, "Slopes at the edge can be 1,000 times smaller than in the middle.")

# %% [markdown]
r"""
An α that is safe for the large slopes hardly moves the other weights. The optimizer **Adam** gives each weight its own step size. It has three parts, which we take one at a time.

**Part 1: average the slopes.** Call one weight's slope in this batch $D$. It changes from batch to batch, so we keep a **running average** $u$. It starts at 0. Each step keeps most of the old average, and adds a little of the new slope:

$$u := \beta_1 u + (1 - \beta_1)\, D \qquad \text{with } \beta_1 = 0.9$$
"""

# %%
plots.running_averages()

# %% [markdown]
r"""
Slopes that alternate in sign cancel, and slopes that agree remain. Stepping along $u$ in place of $D$ is called **momentum**.

**Part 2: measure their size.** A second running average $v$ follows the *squared* slope. Squares cannot cancel, so $\sqrt{v}$ is the usual size of this weight's slopes. Dividing by it makes large and small slopes give similar steps.

$$v := \beta_2 v + (1 - \beta_2)\, D^2 \qquad \text{with } \beta_2 = 0.999$$

**Part 3: correct the start.** Both averages begin at 0, so at first they are too small, as the right panel shows. After one slope of 4, $u$ is only 0.4. After $t$ steps, the starting 0 still has the share $\beta^t$ in the average, and the real slopes have $1 - \beta^t$. So we divide by that: $0.4 / (1 - 0.9) = 4$. This is **bias correction**, which is not related to the bias unit or to high bias. It is marked by a hat:

$$\hat u = \frac{u}{1 - \beta_1^t} \qquad\qquad \hat v = \frac{v}{1 - \beta_2^t}$$

Adam's step is the average slope divided by the usual size. The $10^{-8}$ prevents a division by zero:

$$\theta := \theta - \alpha\, \frac{\hat u}{\sqrt{\hat v} + 10^{-8}}$$

That is many symbols, so follow one weight with numbers. Its first two slopes are 4 and −4, and α = 0.1. After step 1, $u = 0.4$ and $v = 0.001 \times 16 = 0.016$. Step 2 does this:

1. Average the slopes: $u = 0.9 \times 0.4 + 0.1 \times (-4) = -0.04$.
2. Average the squares: $v = 0.999 \times 0.016 + 0.001 \times 16 = 0.032$.
3. Correct both: $\hat u = -0.04 / (1 - 0.9^2) = -0.21$, and $\hat v = 0.032 / (1 - 0.999^2) = 16$.
4. Move by $-0.1 \times (-0.21) / \sqrt{16} = 0.005$.

That is weight A in this table. Weight B's slopes are 200 times smaller, but steady.

| | A, step 1 | A, step 2 | B, step 1 | B, step 2 |
|---|--:|--:|--:|--:|
| $D$ | 4 | −4 | 0.02 | 0.02 |
| $\hat u$ | 4 | −0.21 | 0.02 | 0.02 |
| $\sqrt{\hat v}$ | 4 | 4 | 0.02 | 0.02 |
| **Adam's move** | **−0.1** | **+0.005** | **−0.1** | **−0.1** |
| plain descent's | −0.4 | +0.4 | −0.002 | −0.002 |

**A weight with steady slopes moves about α in each step, however small they are. A weight whose slopes alternate slows down.**
"""

# %%
problem("adam_second_step_by_hand")

# %% [markdown]
r"""
### Exercise: an Adam step

In the code, $u$ is `mean` and $v$ is `square`. NumPy works entry by entry, so write it as if there were one weight. Return the averages *without* bias correction, because the next step continues from them.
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

This cost is a narrow valley: $J = \frac{1}{2}(\theta_1^2 + \text{steepness} \cdot \theta_2^2)$. Plain descent always gets its best α for the valley. You choose Adam's.

**Predict first:** more steepness means larger slopes for $\theta_2$. How will each path change?
"""

# %%
labs.race(adam_step).show()

# %% [markdown]
r"""
Plain descent jumps from side to side, and advances slowly. Adam starts by moving both weights equally far, although one slope is 25 times the other.

Steeper sides force plain descent to use a smaller α, so it becomes even slower. Adam's path does not change, because the steepness multiplies $\hat u$ and $\sqrt{\hat v}$ equally. But Adam does not always win. At steepness 1, plain descent needs one step, while momentum carries Adam past the minimum.

This valley is easy for Adam, because each weight runs exactly along it or across it. So try the digits. `adam.Adam` is an optimizer that remembers $t$ and the averages, and takes this step for every matrix. Your loop needs no change.

**Predict first:** will the sigmoid still need a larger α than ReLU?
"""

# %% tags=["varies"]
with_adam = {}
for name in ["sigmoid", "ReLU"]:
    gradient = partial(softmax.gradient, hidden=HIDDEN[name])
    for alpha in [0.01, 0.3]:
        weights = train(start, X, y, adam.Adam(start, alpha), 5, gradient)[-1]
        with_adam[name, alpha] = accuracy_of(weights, X_val, y_val, HIDDEN[name])
        print(f"{name:>7}, α = {alpha:<5}  validation accuracy {with_adam[name, alpha]:.2f}")

# %% [markdown]
r"""
No: α = 0.01 suits both. Adam is no more accurate here than the best plain descent, but it saves most of the search for α: **values from 0.001 to 0.01 work for most networks**. But 0.3, which suited ReLU with plain descent, now fails. With Adam, each weight can move by about α in one step, and 0.3 is larger than most of the weights themselves.

---

**End of sitting 4.** Your network learned from 3,000 digits. The opening question allows only fifteen. How can we manage with so few?
"""

# %% [markdown]
r"""
## 8. Augmentation

Move a 2 by one pixel, and you would hardly notice. But the network sees different numbers in nearly every inked pixel. To teach it that both pictures mean the same, add the moved one to the training set, with the same label. This is **data augmentation**.

`distort(image, down, right)` makes the copies. It is the course's version of the function that you wrote in week 11. We call each pair `(down, right)` a *warp*. If these are single numbers, every pixel moves equally. To mirror, column $c$ is read from column $13 - c$, which is an offset of $13 - 2c$.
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
With eight shifts, 200 pictures become $200 \times 9 = 1{,}800$. **Split the data first, and augment only the training set.** Otherwise the validation set contains near copies of training pictures, and its score is too high.

### Exercise: augment

Build one list of pictures and one of labels, in the same order. Finish each with `np.array`.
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
We train on only 200 digits. Smaller sets get more epochs, so that every network takes 360 steps.

**Predict first:** mirrors triple the data. Will they help?
"""


# %% tags=["varies"]
def train_augmented(X, y, warps, epochs):
    images, labels = my.augment_images(X.reshape(-1, 14, 14), y, warps)
    start = network.initialize_scaled([196, 64, 32, y.max() + 1], np.random.default_rng(0))
    return train(start, images.reshape(-1, 196), labels, adam.Adam(start, 0.003), epochs)[-1]


augmented = {}
for name, warps in {"no copies": [], "shifts": SHIFTS, "mirrors": MIRRORS}.items():
    weights = train_augmented(X[:200], y[:200], warps, epochs=90 // (1 + len(warps)))
    augmented[name] = accuracy_of(weights, X_val, y_val)
    print(f"{name:>9}: validation accuracy {augmented[name]:.2f}")

# %% [markdown]
r"""
Shifts help, with no new labeling. Mirrors do harm: the mirrored 2 above looks like a 6, so we have taught something false. **Use only changes that keep the label true.** Mirroring is wrong for digits, and fine for photographs of cats.

## 9. Transfer learning

Think of a network as two parts. The hidden layers turn pixels into features. The output layer is a softmax regression on those features, and only it belongs to particular classes. A hidden unit that detects the top bar of a 5 may also detect the top bar of a 7. So we can keep the hidden layers for a new task.
"""

# %%
plots.swapped_output()

# %% [markdown]
r"""
This is **transfer learning**:

1. **Pretrain** a network on a task that has many examples.
2. Replace its output layer with one for the new classes.
3. **Fine-tune**: continue training, on the new task's few examples.

In step 3 you may **freeze** some hidden layers, which means that their weights stay fixed. Our last hidden layer has 32 units. So three new outputs need $3 \times 33 = 99$ weights, counting the biases. With both hidden layers frozen, only those 99 are trained, out of 14,787.
"""

# %%
problem("weights_left_to_fine_tune")

# %% [markdown]
r"""
### Exercise: swap the output layer

The new matrix has one row for each class, and as many columns as the old one. Fill it with zeros. That is safe for output units: their labels differ, so their weights differ after one step.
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
Now your loop pretrains on the digits 0 to 6, with shifts. This network never sees a 7, 8 or 9. To test whether *any* experience helps, we pretrain another on pictures of clothes.
"""

# %%
clothes, kinds = shrunken("clothes")
pretrained = {
    "digits 0 to 6": train_augmented(X[y < 7], y[y < 7], SHIFTS, epochs=2),
    "clothes": train_augmented(clothes[:1000], kinds[:1000], SHIFTS, epochs=2),
}
X_new, y_new = X[y >= 7], y[y >= 7] - 7  # the new classes are numbered 0, 1 and 2
X_new_val, y_new_val = X_val[y_val >= 7], y_val[y_val >= 7] - 7

# %% [markdown]
r"""
### Lab: pretrained or from scratch

The rival is trained **from scratch**, which means from random weights. Both take 40 steps of plain descent. With so few examples luck matters, so each point averages five trials, each with other examples.

**Predict first:** will pretraining help more with few examples, or with many? Will freezing help? Will clothes?
"""

# %%
labs.head_start(pretrained, X_new, y_new, X_new_val, y_new_val, swap_output_layer).show()

# %% [markdown]
r"""
**Pretraining helps most when examples are few.** With 50 of each digit, a network can learn good features itself.

With both layers frozen, the curve rises more slowly, and at 50 examples the lead is gone. Those 32 features were made for 0 to 6, and miss some differences between 7, 8 and 9. Freezing works better in large networks, whose features are more general. Let the validation set decide.

Clothes help much less than digits, or not at all: **the two tasks must be related**. When pretraining makes the result worse, that is **negative transfer**.

## 10. Five examples of each

Your functions can now answer the opening question. We freeze nothing, and score ten new trials on the test set. The pretrained network saw shifted pictures, so we also try shifts without pretraining.
"""

# %% tags=["varies"]
X_new_test, y_new_test = X_test[y_test >= 7], y_test[y_test >= 7] - 7


def five_of_each(seed, weights=None, warps=()):
    rng = np.random.default_rng(seed)
    few = transfer.few_of_each(y_new, 5, rng)  # 15 row numbers
    images, truth = my.augment_images(X_new[few].reshape(-1, 14, 14), y_new[few], list(warps))
    weights = my.swap_output_layer(weights or network.initialize_scaled([196, 64, 32, 3], rng), 3)
    tuned = train(weights, images.reshape(-1, 196), truth, PlainDescent(0.2), 40)[-1]
    return accuracy_of(tuned, X_new_test, y_new_test)


tested = {
    "from scratch": [five_of_each(seed) for seed in range(10, 20)],
    "from scratch, with shifts": [five_of_each(seed, warps=SHIFTS) for seed in range(10, 20)],
    "pretrained": [five_of_each(seed, pretrained["digits 0 to 6"]) for seed in range(10, 20)],
}
for name, results in tested.items():
    print(f"{name:>25}: test accuracy {np.mean(results):.2f}")

# %% [markdown]
r"""
So the answer is yes. Experience with other digits raises the accuracy by several points, and by more than shifting the fifteen examples does. How we pretrain matters too: a network pretrained without shifts gains much less.

In practice you would skip the pretraining, and download a network that has learned from millions of pictures.

---

**End of sitting 5.** You have answered the opening question. But did softmax really need $e$, and does ReLU have no weakness?
"""

# %% [markdown]
r"""
## 11. Three questions to settle

### Why not just divide the logits by their sum?

The results would also add up to 1. Try it with negative logits.
"""

# %%
problem("dividing_logits_by_their_sum")

# %% [markdown]
r"""
The *smallest* logit got the largest share. With mixed signs, a share can even be negative. But $e^z$ is always positive and always rising, so softmax gives valid probabilities in the right order.

### What does a deep linear network compute?

With single numbers, the two linear layers $3(2x + 1) - 4$ are just $6x - 1$. Try the same with section 6's linear network, by multiplying its three matrices. We put the row (1, 0, …, 0) on top of each hidden matrix, so that its output begins with the bias unit's 1.

**Predict first:** how much is lost?
"""

# %%
deep = runs["linear", 0.1][-1]
product = deep[-1]
for Theta in reversed(deep[:-1]):
    top_row = np.append(1, np.zeros(Theta.shape[1] - 1))
    product = product @ np.vstack([top_row, Theta])

Z_deep, Z_flat = (network.forward_pass(w, X_val, LINEAR)[-1] for w in (deep, [product]))
print(f"one matrix of shape {product.shape} gives the same logits:", np.allclose(Z_deep, Z_flat))

# %% [markdown]
r"""
Nothing. **Any number of linear layers equals one.** Depth helps only with a nonlinear activation between the layers.

### Does ReLU always pass δ back?

A unit is **dead** if it is off for every training example. Section 6's ReLU network failed at α = 3.

**Predict first:** will more training at a good α repair it?
"""

# %% tags=["varies"]
stages = {"α = 0.3": runs["ReLU", 0.3][-1], "α = 3": runs["ReLU", 3][-1]}
stages["α = 3, then 0.3"] = train(stages["α = 3"], X, y, PlainDescent(0.3), 5)[-1]

dead = {}
for name, weights in stages.items():
    second_layer = network.forward_pass(weights, X, RELU)[2]
    dead[name] = np.sum(second_layer.max(axis=0) == 0)
    right = accuracy_of(weights, X_val, y_val)
    print(f"{name:>15}: {dead[name]:2} of 32 units are dead, validation accuracy {right:.2f}")

# %% [markdown]
r"""
No. One very large step can make a unit's $z$ negative for all examples. ReLU is flat there, so the unit's δ is always 0, and its weights stop changing. If many units die, start again with a smaller α.

## 12. The same in scikit-learn

`MLPClassifier` uses ReLU, softmax, cross-entropy and Adam by default. Each call of `partial_fit` runs one epoch.
"""

# %% tags=["varies"]
from sklearn.neural_network import MLPClassifier

library = MLPClassifier([64, 32], batch_size=50, learning_rate_init=0.01, random_state=0)
for _ in range(5):
    library.partial_fit(X, y, classes=range(10))

ours, theirs = accuracy_of(runs["ReLU", 0.3][-1], X_test, y_test), library.score(X_test, y_test)
print(f"test accuracy: ours {ours:.2f}, scikit-learn's {theirs:.2f}")

# %% [markdown]
r"""
The two agree. Ours is lower than on validation, partly because it was chosen there, and partly because these test digits are harder: week 4 showed the same fall.

Larger networks are built in PyTorch. The optional week 16 introduces it, with automatic differentiation and convolution.

## Quiz
"""

# %%
quiz("week12")

# %% [markdown]
r"""
## Summary

| Part | Week 5 | This week | Why |
|---|---|---|---|
| Output | sigmoids | **softmax**, **cross-entropy** | probabilities add up to 1 |
| Hidden units | sigmoid | **ReLU** | δ does not vanish |
| Starting weights | one range | **He initialization** | activations keep their size |
| Optimizer | plain descent | **Adam** | each weight gets its own step size |

The training loop shuffles, takes a mini-batch, computes its slopes and updates the weights. When examples are few, use **augmentation** that keeps the labels true, and **transfer learning** from a related task.

## On your own

A jeweler grades a diamond's *cut* from Fair to Ideal, mostly by its proportions. Can a network learn to do it? Here are 6,000 graded stones from the ggplot2 project, and 2,000 whose grades are hidden. `carat` is the weight, and `price` is in dollars. `x`, `y` and `z` are the length, width and height. `table` is the width of the flat top, as a percentage of the stone's width.
"""

# %%
from coursekit.exercises.tasks import week12 as task

stones, cut, new_stones = task.load()
print("the cuts 0 to 4 are", ", ".join(task.CUTS))
stones.assign(cut=cut).head()

# %% [markdown]
r"""
Give each new stone a probability for each cut, in an array of 2,000 × 5. Get the **cross-entropy below 0.72**. You choose the layers, α and the epochs, so keep some graded stones for validation. `.to_numpy()` turns a table into a matrix. Unlike pixels, these columns have very different scales. Allow 35 minutes.
"""

# %%
cut_chances = None  # a row for each of new_stones, and a column for each cut

check("diamond_cut", cut_chances)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### The sigmoid is a softmax

With two classes, $p_1 = e^{z_1} / (e^{z_1} + e^{z_2})$. Divide the top and the bottom by $e^{z_1}$, and you get $p_1 = 1 / (1 + e^{-(z_1 - z_2)})$. That is the sigmoid of the difference between the logits. So logistic regression is softmax regression with two classes.

### Why δ is prediction minus label

Write $S$ for the sum $e^{z_1} + \dots + e^{z_K}$. Then the loss is $\log S - z_\text{true}$. Raise $z_k$ by a small amount $d$:

1. $e^{z_k}$ grows by $e^{z_k} d$, because the slope of $e^z$ is $e^z$. So $S$ grows by the same amount.
2. $\log S$ grows by that amount divided by $S$, because the slope of $\log S$ is $1/S$. That is $p_k d$.
3. If $k$ is the true class, $z_\text{true}$ grows by $d$. Otherwise it does not change. In both cases we subtract $y_k d$.

The loss has changed by $(p_k - y_k)\, d$, so its slope is $p_k - y_k$.

### He initialization from a uniform range

Numbers drawn evenly from $[-\varepsilon, \varepsilon]$ have the mean square $\varepsilon^2 / 3$. Set that equal to $2/n$, and you get $\varepsilon = \sqrt{6/n}$. This is the range that `network.initialize_scaled` uses.

### Can Adam train a deep sigmoid network?

In section 4, eight sigmoid layers learned nothing, because their first slopes were tiny. But Adam divides by the size of the slopes.

**Predict first:** does it solve the problem, at any depth?
"""

# %% tags=["varies"]
points, arm = labs.spirals(np.random.default_rng(0))
sigmoid_slopes = partial(softmax.gradient, hidden=SIGMOID)

by_depth = {}
for depth in [8, 10]:
    tall = network.initialize_scaled([2, *[16] * depth, 3], np.random.default_rng(0))
    spread = network.forward_pass(tall, points, SIGMOID)[-2].std(axis=0).mean()
    tall = adam.fit(sigmoid_slopes, tall, points, network.one_hot(arm, 3), 0.01, 150, 60)
    by_depth[depth] = accuracy_of(tall, points, arm, SIGMOID), spread
    print(f"depth {depth:2}: accuracy {by_depth[depth][0]:.2f}, starting spread {spread:.0e}")

# %% [markdown] next="week13_trees_and_ensembles"
r"""
Only partly. Eight layers now learn, but ten get little more than half of the points right in these 150 epochs. The $10^{-8}$ in Adam's formula is not the cause. The first matrix's slopes are about $5 \times 10^{-7}$, which is larger, and the result is as poor with that constant at $10^{-30}$.

A deep sigmoid network has a second problem, which dividing the slopes does not remove. The "spread" is the standard deviation of a unit in the last hidden layer, over all the points. Each sigmoid layer shrinks the *differences between examples* on the way forward. After ten layers, all the points start with the same activations to about five decimal places. ReLU with He initialization avoids both problems, so people use it together with Adam.

The digits are part of MNIST, by Yann LeCun and Corinna Cortes. Weeks 4 and 5 used the same test digits. The clothes are from Fashion-MNIST, by Zalando Research.

**Previous:** [Week 11: Photo OCR](week11_photo_ocr.ipynb) · **Next:** [Week 13: Trees and ensembles](week13_trees_and_ensembles.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
