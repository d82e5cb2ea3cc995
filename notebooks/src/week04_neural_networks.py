# %% [markdown]
r"""
# Week 4: Neural networks

You can read a zip code in a stranger's handwriting at a glance. Now try to say how. A 7 is a bar with a slash beneath it, except when the bar droops, or the slash is crossed, or the whole thing leans so far that it is nearly a 1. For the tumors, somebody had already
decided what to measure. Here we get only the ink. Can a model work out for itself what to look for?

A neural network can, and it is built entirely from something that you already have: logistic regression. By the end you will be able to:

- say why polynomial features cannot cope with pictures;
- wire up **units** by hand to do logic, including logic that no single unit can do;
- work out the shape of every matrix in a network;
- run a network on thousands of examples at once, by **forward propagation**.

This week is about what a network computes. How it learns is next week's subject.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–4: units and layers | `xnor_weights`, `weight_shapes` | 55 minutes |
| 2 | 5–6: reading digits | `forward_propagate`, `network_predict` | 45 minutes |
| 3 | 7–8: two questions, and the test; on your own | | 45 minutes |
"""

# %%
import math

import numpy as np

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week04 as labs
from coursekit.live import progress_bar
from coursekit.models import logistic, metrics, network
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.plots import charts, networks

# %% [markdown]
r"""
## 1. Too many features

Our data is 5,000 handwritten digits, already shuffled. Each is a square of 28 × 28 pixels, read off row by row into a [vector](math_primer.ipynb#4.-Vectors) of $n = 784$ features. A pixel runs from 0 for bare paper to 255 for solid ink, so dividing by 255 is all the scaling that we need.

We train on 3,000 digits. Another 1,000 play the part of new digits while we experiment, and the last 1,000 are the test set, which stays locked until the end.
"""

# %%
digits = datasets.load("digits")
pixels, labels = digits["pixels"] / 255, digits["labels"]

X, y = pixels[:3000], labels[:3000]
X_new, y_new = pixels[3000:4000], labels[3000:4000]
X_test, y_test = pixels[4000:], labels[4000:]

networks.digits(X[:10], y[:10], alt="The first ten training digits, each under its label.")

# %% [markdown]
r"""
Logistic regression would give each pixel one weight, so that ink in that spot always counts for a digit, or always against it. But what a spot of ink means depends on its company. Ink at the upper left suggests a 9 if the top is closed, and a 4 if the top is open.

Last week's way to let features depend on each other was to multiply them: $x_1 x_2$ is large only when both pixels are inked. Two features gave us a handy 5 terms up to degree 2. Let us count the terms for 784. (`math.comb` counts the ways to choose which features go into a product.)
"""

# %%
terms = {degree: math.comb(784 + degree, degree) - 1 for degree in [1, 2, 3]}

for degree, count in terms.items():
    gigabytes = len(X) * count * 8 / 1e9  # a number takes 8 bytes
    print(f"up to degree {degree}: {count:>10,} features, and X would fill {gigabytes:8,.2f} GB")

# %% [markdown]
r"""
Each of $n$ pixels can pair up with each other one, which makes about $n^2/2$ pairs, and about $n^3/6$ triples. At degree 2 we would have a hundred parameters for every training example. At degree 3 we could not even store $X$, and three pixels are still far too few to
make a stroke.

Nearly all of those products would be useless, too. Who cares whether two opposite corners are both inked? We want a *few* good features, such as "there is a loop at the top". We do not know how to write them down, so we will give them parameters, and let them be learned along with everything else.

## 2. One unit

A **unit** takes some numbers in, weighs them, adds a constant, and squeezes the total through the sigmoid:

$$a = g(\theta_0 + \theta_1 x_1 + \theta_2 x_2)$$

That is last week's hypothesis under a new name, and its parts get new names too. The output $a$ is the unit's **activation**, and $g$ is its **activation function**. The parameters are **weights**. The intercept $\theta_0$ is the **bias** (no relation to the "high bias" of a model that underfits). As always, we treat
it as the weight on an extra input that is fixed at 1, and that input is called the **bias unit**.

Units are often called *neurons*, from a loose likeness to a nerve cell, which fires if the signals that it collects add up to enough.

To see what one unit can do, give it inputs that are only ever 0 or 1, for false and true. The sigmoid of 10 is 0.99995 and the sigmoid of −10 is 0.00005, so with large weights the output is as good as 0 or 1 too. Take $\theta = (-30, 20, 20)$. The unit starts 30 in debt, and each true input
pays off 20. One is not enough, and two are. So it computes $x_1$ AND $x_2$.

### Lab: make a logic gate

The lab starts at AND. On the left is the unit's output for all inputs, with the four true-or-false cases at the corners. On the right is its **truth table**. Try to make these:

1. **OR**, which is 1 if either input is. One slider is enough.
2. **NOT** $x_1$, which is the opposite of $x_1$, whatever $x_2$ is.
3. **NOR**, which is 1 only if neither input is.
4. **XNOR**, which is 1 if the two inputs are equal.

**Predict first:** one of the four is impossible. Which?
"""

# %%
labs.logic_gate().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

For OR, shrink the debt until one input can pay it. For NOT and NOR, start in credit, and let the inputs count against you.

XNOR cannot be done. Going from $(0, 0)$ to $(1, 0)$ must switch the unit off, so $\theta_1$ is negative. Going from $(0, 1)$ to $(1, 1)$ must switch it on, so $\theta_1$ is positive.

</details>

**One unit draws one straight boundary**, and no straight line separates two *opposite* corners from the other two, as XNOR requires. It is the trouble with the pixels in miniature: what $x_1$ means depends on $x_2$.

Here are weights for the gates that work.
"""

# %%
corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
gates = {"AND": [-30, 20, 20], "OR": [-10, 20, 20], "NOT x₁": [10, -20, 0], "NOR": [10, -20, -20]}

print(f"{'inputs':>27}:  00 01 10 11")
for name, theta in gates.items():
    outputs = sigmoid(add_ones(corners) @ theta)
    print(f"{name:<7} θ = {str(theta):<15}:", *(f"{h:2.0f}" for h in outputs))

# %% [markdown]
r"""
## 3. Units that listen to units

No single gate computes XNOR, but you can *say* it with gates: the inputs are equal if both are on, or if neither is. So let two units look at the inputs, and let a third look only at those two. That is a **neural network**.
"""

# %%
alt = "Two inputs feed two hidden units, which feed one output. Squares are bias units."
networks.diagram([2, 2, 1], alt)

# %% [markdown]
r"""
The units stand in **layers**, and every line carries one weight, from left to right. Layer 1 is the **input layer**, which only holds the features. The last is the **output layer**, whose activation is the hypothesis $h$. Any layer between is **hidden**, because the training
set tells us the inputs and the right outputs, but never what these units ought to say.

We write $a_i^{(l)}$ for the activation of unit $i$ in layer $l$. The weights that lead from layer $l$ to layer $l + 1$ make up a [matrix](math_primer.ipynb#5.-Matrices) $\Theta^{(l)}$ (capital theta), with **one row for each receiving unit**. Spelled out in full, this network is three logistic regressions:

$$\begin{aligned}
a_1^{(2)} &= g\left(\Theta_{10}^{(1)} + \Theta_{11}^{(1)} x_1 + \Theta_{12}^{(1)} x_2\right) \\
a_2^{(2)} &= g\left(\Theta_{20}^{(1)} + \Theta_{21}^{(1)} x_1 + \Theta_{22}^{(1)} x_2\right) \\
h_\Theta(x) = a_1^{(3)} &= g\left(\Theta_{10}^{(2)} + \Theta_{11}^{(2)} a_1^{(2)} + \Theta_{12}^{(2)} a_2^{(2)}\right)
\end{aligned}$$

Read the two subscripts as *to*, then *from*. So $\Theta_{21}^{(1)}$ goes to hidden unit 2 from input 1, and a "from" of 0 is the bias unit. (A raised number in parentheses now counts layers. On $x^{(i)}$ and $y^{(i)}$ it still counts examples.)

### Exercise: wire up XNOR

Fill in the nine weights. Each row is one gate, with its bias first. In code, a network is simply the list of its matrices, and `np.array([[1, 2, 3]])`, with two pairs of brackets, is a matrix of one row. Any weights pass that bring all four outputs within 0.1 of the truth.
"""


# %%
def xnor_weights():
    """A network that says 1 when its two inputs are equal, and 0 when they differ.

    returns: [Theta1, Theta2]
             Theta1: (2, 3) a row for each hidden unit
             Theta2: (1, 3) a row for the output unit
    """
    raise NotImplementedError


check(xnor_weights)

# %% [markdown]
r"""
### Lab: what the hidden layer is for

On the left are the four cases as the inputs describe them. On the right are the same four as the output unit sees them, each placed according to the two hidden activations, so that two may share a spot. The slider multiplies the hidden layer's weights. At 0 both hidden units say ½ whatever the input, and at 1 they are at full strength.

**Predict first:** the output unit can still draw only one straight line, and the slider does not touch it. So how can the network ever get all four right?
"""

# %%
labs.hidden_layer(xnor_weights).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The line on the right never moves. The *points* do. With AND and NOR as the hidden units, the two cases that should be 0 travel to the very same place, "not both, and not neither", and the other two go to corners of their own. Now one straight line is enough. Seen from the
inputs, on the left, that one line has become two.

</details>

This is the whole idea. **The last layer is plain logistic regression, and the layers before it make its features.** In week 3 we chose those features ourselves, by squaring and multiplying. Here they have weights, and weights can be learned.

The hidden sigmoids are essential. Without them the output's score would be a weighted sum of weighted sums of $x$, which is just another weighted sum, with one straight boundary.

## 4. The shapes of a network

The number of layers and the number of units in each are a network's **architecture**. Let $s_l$ be the number of units in layer $l$, not counting the bias unit. Each of the $s_{l+1}$ units in the next layer needs a row, and that row needs a weight for each of the $s_l$ senders, plus one for the bias. So

$$\Theta^{(l)} \text{ has shape } s_{l+1} \times (s_l + 1) .$$

From 2 inputs to 4 units, that is 4 × 3: four little logistic regressions, with three parameters each.

### Exercise: weight shapes
"""


# %%
def weight_shapes(sizes):
    """The shape of each Θ in a network.

    sizes:   a list of the units in each layer, input first, such as [2, 4, 1]
    returns: a list of (rows, columns), one for each Θ
    """
    raise NotImplementedError


check(weight_shapes)

# %% [markdown]
r"""
### Lab: build an architecture

For the digits, the two ends are fixed: 784 pixels go in, and 10 answers come out, one for each digit. The middle is up to you. The shape of each matrix is written above its bundle of lines, and three dots stand for units that there is no room to draw.

**Predict first:** take one hidden layer of 25 units. Which adds more parameters: widening it to 50 units, or adding two more layers of 25?
"""

# %%
labs.architecture(weight_shapes).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Widening, by far. One layer of 25 has 19,885 parameters. Widening it to 50 nearly doubles that, to 39,760, while two more layers bring it only to 21,185.

</details>

Most of the parameters are in the first matrix, where each unit needs a weight for every pixel. Even so, the lab's largest network has under a third of the 308,504 that degree 2 wanted.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** A unit is a logistic regression, and hidden units make features for the next layer. Next we run a network on real handwriting. <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 5. Forward propagation

Nobody writes out 19,885 weights with subscripts. Look again at the equations for XNOR: each row of $\Theta^{(1)}$ is multiplied by the same vector, and that is just what a [matrix product](math_primer.ipynb#5.-Matrices) does. So a whole layer takes two steps. Put the bias unit's 1 in front of the activations, which we will mark with a
bar, as in $\bar a$. Then compute all the scores, and squeeze them:

$$z^{(l+1)} = \Theta^{(l)} \bar a^{(l)} \qquad\qquad a^{(l+1)} = g\left(z^{(l+1)}\right)$$

Start with $a^{(1)} = x$, and repeat until you run out of layers. This is **forward propagation**. Here it is for one example, $x = (1, 0)$, in the XNOR network. `np.append(1, a)` puts the 1 in front.
"""

# %%
a = np.array([1, 0])

for layer, Theta in enumerate(network.xnor_weights(), start=2):
    z = Theta @ np.append(1, a)
    a = sigmoid(z)
    print(f"layer {layer}: z = {z.round(1)}, a = {a.round(3)}")

# %% [markdown]
r"""
The hidden units are AND and NOR, and both are off. So the output, their OR, says that the inputs differ.

To do all $m$ examples at once, stack their activations as the rows of a matrix $A^{(l)}$, just as $X$ stacks their features. `add_ones` gives every row its 1. Each row of $\bar A$ must meet each *row* of $\Theta$, so $\Theta$ gets [transposed](math_primer.ipynb#5.-Matrices), which turns its rows into columns:

$$A^{(1)} = X \qquad\qquad \underbrace{A^{(l+1)}}_{m \,\times\, s_{l+1}} = g\Big(\underbrace{\bar A^{(l)}}_{m \,\times\, (s_l + 1)} \; \underbrace{\Theta^{(l)\,T}}_{(s_l + 1) \,\times\, s_{l+1}}\Big)$$

Send 3,000 digits into 25 units, and that is 3,000 × 785 times 785 × 25. The two 785s must match, since they are the lists in each dot product. The result is 3,000 × 25:
a row for each example and a column for each unit.

### Exercise: forward propagation

One habit changes from earlier weeks. Every layer needs its own column of ones, so the network adds them as it goes, and **`X` arrives without them**. Keep each layer's activations and return them all: we are about to look at them, and next week's algorithm needs them. `sigmoid` and `add_ones` are already imported. If `@` complains of two sizes that differ by 1, suspect a missing column of ones.
"""


# %%
def forward_propagate(weights, X):
    """The activations of every layer, for any number of layers.

    weights: a list of matrices [Θ¹, Θ², ...]
    X:       (m, n) with no column of ones
    returns: a list [X, A², A³, ...], each of shape (m, units), with no columns of ones
    """
    raise NotImplementedError


check(forward_propagate)

# %% [markdown]
r"""
## 6. Ten answers

Why ten output units? One unit that gave the digit as a number would have to treat 4 as nearly 5 and far from 9, when in handwriting it is the other way around. So we ask ten yes-or-no questions, as in one-vs-all. The right answer for an example is then a row of ten numbers, with a 1 in the position of its
digit. This is week 2's **one-hot** encoding, now for the labels, and the rows make up a matrix $Y$.
"""

# %%
Y = network.one_hot(y, classes=10)

for label, row in zip(y[:3], Y[:3], strict=True):
    print(label, "→", row.astype(int))

# %% [markdown]
r"""
To read off a prediction, we believe the most active of the $K$ output units, which the subscript $k$ numbers:

$$\text{prediction} = \text{the class } k \text{ with the largest } \left(h_\Theta(x)\right)_k$$

### Exercise: predict

Build on your `forward_propagate`.
"""


# %%
def network_predict(weights, X):
    """The most active output unit, for each example.

    weights: a list of matrices [Θ¹, Θ², ...]
    X:       (m, n) with no column of ones
    returns: (m,) of classes from 0 to K - 1
    """
    raise NotImplementedError


check(network_predict)

# %% [markdown]
r"""
### One-vs-all against a network

First, the model to beat: ten logistic regressions on the raw pixels, exactly as in week 3.
"""

# %%
rows = [logistic.fit(add_ones(X), y == k, lam=3) for k in progress_bar(range(10), "One-vs-all")]
Theta_linear = np.array(rows)

# %% [markdown]
r"""
Each of the ten has one weight per pixel, so we can fold its weights back into a square and look at them. They run from 0 on the left to 9 on the right. Ink on red counts for the digit, and ink on blue against it.
"""

# %%
alt = "The weights of the classifiers for 0 to 9: red counts for the digit, and blue against it."
networks.unit_weights(Theta_linear, alt=alt)

# %% [markdown]
r"""
Each is a stencil. The one for 0 objects to ink in the middle, and the one for 1 wants ink there and nowhere near it. But a digit gets only *one* stencil, which has to serve for upright 1s and slanted ones, and for 2s with and without a loop.

Now a network with 25 hidden units. Nobody could set its weights by hand, so here we borrow from next week. `network.train` starts from random weights, within ±`epsilon`, and runs gradient descent on the log loss of the ten outputs. To save time, it takes each step after looking at only 50 examples, a
**mini-batch**, which gives a rough but cheap idea of the way downhill (week 10 has the full story). One pass through all the examples is an **epoch**.
"""

# %%
rng = np.random.default_rng(0)
start = network.initialize([784, 25, 10], epsilon=0.12, rng=rng)
epochs = network.train(start, X, Y, lam=1, alpha=1, epochs=30, batch_size=50, rng=rng)

history = list(progress_bar(epochs, "Training", total=30))  # the weights after each epoch
weights = history[-1]

# %%
predicted = {
    "one-vs-all": logistic.predict_one_vs_all(Theta_linear, add_ones(X_new)),
    "network": network.predict(weights, X_new),
}
accuracy = {name: metrics.accuracy(said, y_new) for name, said in predicted.items()}
for name, score in accuracy.items():
    print(f"{name:>10}: accuracy {score:.2f} on new digits")

# %% [markdown]
r"""
Three points may not sound like much, so count the mistakes instead: about three in ten of them are gone. The network also asks ten yes-or-no questions, with ten logistic regressions. The difference is that they look at 25 learned features, which all ten share, in place of 784 raw pixels.

### Lab: a digit goes through the network

These are new digits, which the network did not train on. Step through the **examples**, and watch the pattern in the hidden layer. Have a good look at examples 3, 8 and 10. Then return to example 0, and add **noise**, which makes every pixel randomly lighter or darker.

**Predict first:** will each digit have a hidden unit of its own? And when the network is wrong, will its outputs give that away?
"""

# %% notches={"example": [1, 3, 8, 10], "noise": [0.5]}
labs.digit(weights, X_new[:200], y_new[:200], forward_propagate, network_predict).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No: many hidden units are on at once, and each is on for several different digits.

Often the outputs do give a mistake away. On example 3 the network is torn between three digits, and on example 10 no output reaches one half. (As in one-vs-all, nothing makes them add up to 1.) But on example 8 it is wrong with an output above 0.9.

A little noise does no harm, because each hidden unit adds up hundreds of pixels, and random errors tend to cancel. At 0.5 you can still read most of the digits, but the network is down to about 65%.

</details>

It is the *combination* of hidden units that names a digit, much as a few letters can spell many words. The network's confidence is a clue, and no guarantee. And having seen only clean paper, it has not learned to ignore heavy noise.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** Add the ones, multiply, apply $g$, and repeat: that is all that a network does to read a digit. Next we take pieces out of one to see what they were for, and then you design your own.
"""

# %% [markdown]
r"""
## 7. Two questions to settle

### What does a bias unit output, and what feeds it?

The bias unit is numbered 0, as in $x_0$. Could its value be 0 too? Let us try that in the AND gate. We will also look at the trained network, whose hidden layer sends 26 numbers onward.

**Predict first:** with a bias unit of 0, is it still an AND gate? And does $\Theta^{(1)}$ have 25 rows, or 26?
"""

# %%
and_gate = {}
for bias_unit in [1, 0]:
    with_bias = np.column_stack([np.full(4, bias_unit), corners])
    and_gate[bias_unit] = sigmoid(with_bias @ gates["AND"])
    print(f"bias unit = {bias_unit}: outputs {and_gate[bias_unit].round(2)}")

print("shapes of Θ¹ and Θ²:", weights[0].shape, weights[1].shape)

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. The gate loses its debt of 30, so one input is enough to fire it. And at $(0, 0)$ it is stuck on one half, whatever the weights. $\Theta^{(1)}$ has 25 rows.

</details>

**A bias unit outputs 1, and nothing flows into it.** $\Theta^{(2)}$ has 26 columns, because 26 numbers leave the hidden layer. But $\Theta^{(1)}$ has only 25 rows, because only 25 of them are calculated. That is why the $+1$ in the shape rule is on one side only.

### What is a network with no hidden layer?

It would have a single matrix, of shape 10 × 785. We happen to have one of those: the ten logistic regressions. Let us hand it to the network code. We will also train a fresh network of that shape, by mini-batches like the one above.

**Predict first:** will the fresh one score like the network, or like one-vs-all?
"""

# %%
start = network.initialize([784, 10], epsilon=0.12, rng=rng)
epochs = network.train(start, X, Y, lam=3, alpha=0.3, epochs=30, batch_size=50, rng=rng)
shallow = list(progress_bar(epochs, "Training", total=30))[-1]

# %%
as_network = network.forward([Theta_linear], X_new)[-1]
as_logistic = sigmoid(add_ones(X_new) @ Theta_linear.T)
print("same outputs as logistic regression:", np.allclose(as_network, as_logistic))

shallow_accuracy = metrics.accuracy(network.predict(shallow, X_new), y_new)
print(f"trained as a network, with no hidden layer: accuracy {shallow_accuracy:.2f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Like one-vs-all. Mini-batches change only the route down the same cost.

</details>

**A network with no hidden layer is logistic regression**: the same formula, with the same outputs. So the credit for our network's better score belongs to its hidden layer.

## 8. The test, and the same in scikit-learn

Both models are finished, so we can unlock the test set.
"""

# %%
tested = {
    "one-vs-all": logistic.predict_one_vs_all(Theta_linear, add_ones(X_test)),
    "network": network.predict(weights, X_test),
}
for name, predictions in tested.items():
    print(f"{name:>10}: accuracy {metrics.accuracy(predictions, y_test):.2f} on the test set")

# %% [markdown]
r"""
Both find these thousand digits a little harder than the last thousand, but the network keeps its lead.

scikit-learn calls this kind of network a *multilayer perceptron*, or MLP. Its `alpha` is the penalty, and its "logistic" is our sigmoid. It keeps each layer's biases apart from its other weights, and its matrices are the transposes of ours. If we put them back together in our form, our forward propagation should reproduce its outputs.
"""

# %%
from sklearn.neural_network import MLPClassifier

settings = {"learning_rate_init": 0.003, "alpha": 0.1, "tol": 0.01, "random_state": 0}
library = MLPClassifier([25], activation="logistic", **settings).fit(X, Y)

parts = zip(library.intercepts_, library.coefs_, strict=True)
borrowed = [np.column_stack([biases, others.T]) for biases, others in parts]
ours, theirs = network.forward(borrowed, X_new)[-1], library.predict_proba(X_new)

print("same outputs from our code and theirs:", np.allclose(ours, theirs))
print(f"accuracy {metrics.accuracy(theirs.argmax(axis=1), y_new):.2f} on new digits")

# %% [markdown]
r"""
The formula is the same, but the weights are not. The library takes its own route downhill, and to save time we let `tol` stop it early, so it scores a little below our network.

## Quiz
"""

# %%
quiz("week04")

# %% [markdown]
r"""
## Summary

A unit is a logistic regression, and draws one straight boundary. A network feeds units into units, so that the hidden layers make features for the last one. A few learned features do a job for which polynomial terms would need hundreds of thousands.

Forward propagation is one line, repeated for each layer: **add the ones, multiply by $\Theta^T$, apply $g$.** For $K$ classes, use $K$ output units and one-hot labels, and believe the most active output.

| Symbol | Meaning |
|---|---|
| $s_l$ | the number of units in layer $l$, without the bias unit |
| $\Theta^{(l)}$ | the weights from layer $l$ to layer $l + 1$, of shape $s_{l+1} \times (s_l + 1)$; in code, `weights[l - 1]` |
| $z_i^{(l)}$, $a_i^{(l)}$ | the score and the activation of unit $i$ in layer $l$ |
| $A^{(l)}$ | the activations of layer $l$, with a row for each example |
| $\bar a$, $\bar A$ | the same, with the bias unit's 1 in front |
| $Y$ | the one-hot labels, of shape $m \times K$ |

Nobody told the hidden units what to look for, so how did they learn it? That is next week's question.

## On your own

A farmer's sheep wear collars that know where they are, and beep when a sheep strays. The chip in a collar can do just one thing, which is forward propagation. The farm is made up, and measures 10 by 10. Sheep may graze in two places:

- the **meadow**, a triangle, where $x_1 > 1$, $x_2 > 1$ and $x_1 + x_2 < 9$;
- the **paddock**, in the far corner, where $x_1 > 6$ and $x_2 > 6$.
"""

# %%
from coursekit.exercises.tasks import week04 as task

places, may_graze = task.load()

alt = "A square farm. Grazing is allowed in a triangle at the lower left and a square at top right."
charts.classes(places, may_graze, ("beep", "may graze"), ("x₁ (east)", "x₂ (north)"), alt)

# %% [markdown]
r"""
Design a network that takes $(x_1, x_2)$ and says 1 where a sheep may graze, and 0 elsewhere. The architecture is yours to choose, and so is every weight: there is no training. It must be **right in 99% of places**, with an output of 0.5 or more counting as 1. Start on paper, and try it out with `network.forward(collar, places)`. Allow 20 minutes.
"""

# %%
collar = None  # a list of matrices [Θ¹, Θ², ...]

check("sheep_collar", collar)

# %% [markdown] next="week05_backpropagation"
r"""
---

The digits are part of MNIST, which Yann LeCun and Corinna Cortes made from handwriting collected by the US National Institute of Standards and Technology.

**Previous:** [Week 3: Logistic regression](week03_logistic_regression.ipynb) · **Next:** [Week 5: Backpropagation](week05_backpropagation.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
