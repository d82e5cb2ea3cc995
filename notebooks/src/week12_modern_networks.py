# %% [markdown]
r"""
# Week 12: Modern networks

Suppose that you must teach a network to read 7, 8 and 9, and you have five examples of each. A child could manage, after years of looking at strokes and loops. Our networks begin every task with random weights. Could one of them
learn the digits 0 to 6 first, and bring that experience along?

It can, and most networks in use today are made in just that way. First we will bring week 5's network up to date, by changing two of its parts. Backpropagation stays as it is. By the end you will be able to:

- share out probability among many classes with **softmax**, and train it with **cross-entropy**;
- explain why deep networks use **ReLU**, and choose an activation on validation data;
- stretch a small training set by **augmentation**;
- reuse a trained network by **transfer learning**, and tell when that will not help.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–4: a new output, and new hidden units | `stable_softmax`, `cross_entropy`, `relu`, `relu_gradient` | 75 minutes |
| 2 | 5–8: learning from a few examples | `augment_images`, `swap_output_layer` | 70 minutes |

We use week 5's shrunken digits, 14 × 14 pixels each: 3,000 to train on, 1,000 for validation, and 1,000 for the test. Weeks 4 and 5 used the same test digits, so they are not quite fresh.
"""

# %%
import numpy as np

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week12 as labs
from coursekit.live import progress_bar
from coursekit.models import metrics, network, numerical, softmax, transfer
from coursekit.models.activations import LINEAR, RELU, SIGMOID
from coursekit.models.distortion import distort
from coursekit.plots import networks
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

# %%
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

Up to three sigmoid layers follow the spirals. Beyond that the bars form a staircase, and from six layers on, the network gets a third of the points right, which is guessing. It has room for a good answer, but descent cannot get there: at depth 8, the first matrix's slopes are tens of thousands of times smaller than the last's. An α that would move the first layer would wreck the last.

With ReLU, the bars stay within a factor of ten, and every depth learns. A unit that is on passes δ back undiminished. At depth 1 you can see that the boundary is made of straight pieces.

The linear networks have healthy gradients, and never manage a single bend. Section 7 shows why.

</details>

Depth is of use only if δ can reach the early layers, and only if there is a bend between them. Deep sigmoid networks fail the first test, linear ones fail the second, and ReLU passes both.

## 4. Choosing, and training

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

best = max(validation, key=validation.get)
print("chosen:", best)

# %% [markdown]
r"""
ReLU wins, and it is the usual first choice for hidden layers. In a network this shallow the sigmoid is not far behind, once it has its own α. Notice that each row peaks in the middle. If the best α is at one end, look beyond it.

All of this was trained on **mini-batches**. Each step averages the slopes of $b$ shuffled examples, so an epoch holds $m / b$ steps. Here every run reads the data just three times.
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
"""

# %% [markdown]
r"""
---

**End of sitting 1.** Your network now ends in softmax, pays the cross-entropy, and has ReLU in its hidden layers, as most networks do today. But it learned from 3,000 digits, and our opening question allows it fifteen. When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.
"""

# %% [markdown]
r"""
## 5. Augmentation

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
We train on only 200 digits. To be fair, the smaller sets get more epochs, so that all three networks take 720 steps. Split first and augment afterward, always: a validation digit whose shifted twin is in the training set tests nothing.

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

## 6. Transfer learning

A network has two parts. The hidden layers turn pixels into features, and the output layer is a softmax regression on those features. Only the output layer is tied to particular classes. A hidden unit that finds the top bar of a 5 might serve just as well for the top bar of a 7. So we keep the blue weights in this sketch, and replace only the last ones.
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

**Predict first:** will pretraining's lead grow or shrink on the way to 250 examples of each digit? Is it better to train the last layer alone, or all of them? And will clothes be better than nothing?
"""

# %%
labs.head_start(pretrained, X_new, y_new, X_new_val, y_new_val, swap_output_layer).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

With 2 examples of each digit, pretraining lifts the accuracy from about 0.65 to 0.81. With 250, the lead is down to 0.02: by then the network can work out good features for itself.

Now freeze both hidden layers. With up to 5 examples, the last layer alone keeps much of the gain. From 10 on, it *loses* to starting from scratch. Those 32 features were made for telling 0 to 6 apart, and they have dropped some of what distinguishes a 7 from a 9. More examples cannot bring that back. Freezing only the first layer costs far less, since early features are the more general ones.

And with 1 or 2 examples, clothes are *worse* than nothing, in every draw: features for sleeves and soles are a poorer start than random ones. Fine-tuning on enough digits repairs the damage.

</details>

Transfer learning is a substitute for data, and is worth most when you have least. It needs a related task. Pretraining on an unrelated one can leave you worse off than a random start, which is called **negative transfer**.

Frozen layers set a ceiling: no number of examples brings back what their features have dropped. You will often read that with very few examples, you should train the last layer alone. That advice comes from huge networks, whose features suit nearly everything. For our small one, training all the layers is best at every size. Let the validation set decide.

## 7. Three questions to settle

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

## 8. The test, and the same in scikit-learn

Back to the opening question: five examples each of 7, 8 and 9. The validation set told us to pretrain on digits and freeze nothing. We score that on the test set, over ten fresh draws. Three rivals start from scratch. A fourth pretrains for as many steps as ours did, but on digits that were never shifted.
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

for name, results in tested.items():
    print(f"{name:>25}: {results.mean():.2f}")
wins = np.sum(tested["pretrained"] > tested["from scratch"])
print(f"pretrained beats from scratch in {wins} of 10 draws")

# %% [markdown]
r"""
Experience with other digits takes us from 0.77 to 0.84, and neither patience nor shifting the fifteen examples closes the gap. But look at the fourth line: without the shifts, pretraining gains next to nothing. So what carried over seems to be, above all, that a stroke is the same stroke when it moves. A network can hand on only the general things that its first task forced it to find.

scikit-learn's network uses ReLU, softmax and cross-entropy unless you say otherwise. Its default optimizer, **Adam**, is mini-batch descent that keeps a running average of each weight's slopes, and scales that weight's steps by their usual size. That makes it much less fussy about α. Here it is beside our choice from section 4, on all ten digits.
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

scikit-learn cannot freeze layers. For transfer learning, people use PyTorch or Keras, and download a network that someone else has pretrained. The steps are the ones that you wrote: swap the last layer, choose what to freeze, and descend on the cross-entropy of the logits.

## Quiz
"""

# %%
quiz("week12")

# %% [markdown]
r"""
## Summary

When each example has exactly one class, end the network with **softmax**, and compute the **cross-entropy** from the logits. The output δ is still prediction minus truth.

Hidden layers need a bend, or they collapse into one. The sigmoid's bend shrinks δ at every layer. **ReLU** does not, though its units can die. Choose on validation data, and give each candidate its own α.

When examples are few, **augment** them with changes that keep the label true, and **start from a network trained on a related task**. The gain fades as your own data grows, frozen layers set a ceiling, and an unrelated task can do harm.

| Symbol | Meaning |
|---|---|
| $z_k$ | the logit, or score, of class $k$ |
| $p_k$ | its softmax probability, $e^{z_k} / \sum_j e^{z_j}$ |
| $s_k$ | the logit minus the example's largest logit |
| $T$ | the temperature, by which the logits are divided |
| $g$, $g'$ | any activation, and its slope |
| $b$ | the number of examples in a mini-batch |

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

# %% [markdown]
r"""
The digits are part of MNIST, by Yann LeCun and Corinna Cortes. The clothes are from Fashion-MNIST, by Zalando Research.

**Previous:** [Week 11: Photo OCR](week11_photo_ocr.ipynb) · **Next:** [Week 13: Trees and ensembles](week13_trees_and_ensembles.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
