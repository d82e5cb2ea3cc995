# %% [markdown]
r"""
# Week 4: Neural networks

You can read a stranger's handwritten digits at once. Now try to say how. A 7 is a flat line above a sloping one, except when the first is bent, or the second is crossed, or it all leans so far that it is nearly a 1. For the tumors, somebody had already
decided what to measure. Here we get only the ink. Can a model work out for itself what to look for?

A neural network can, and it is built entirely from something that you already have: logistic regression. This week you write the code that takes a picture through a network, and use it to read handwriting. Next week you will see how the network learns.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: from one unit to a network | `xnor_weights` | 60 minutes |
| 2 | 4–6: reading one digit | `network_output`, `weight_shapes` | 75 minutes |
| 3 | 7–8: reading a thousand digits | `forward_propagate`, `network_predict`, a plot | 60 minutes |
| 4 | 9–10: two questions, the quiz; on your own | | 55 minutes |

First, recall logistic regression. Have a calculator ready.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week04 as labs
from coursekit.live import progress_bar
from coursekit.models import logistic, network
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.plots import charts, networks
from coursekit.plots import week04 as plots

# %%
problem("logistic_output_recalled")

# %% [markdown]
r"""
## 1. Too many features

We have 5,000 handwritten digits from the MNIST collection, by Yann LeCun and Corinna Cortes. Each is a square of 28 × 28 dots, or **pixels**. Read row by row, they make a [vector](math_primer.ipynb#4.-Vectors) of 784 features, which we scale from 0 for paper to 1 for ink.

We train on 3,000 digits. Another 1,000, the **validation set**, are for our experiments. The last 1,000 are the test set, for the final score.
"""

# %%
digits = datasets.load("digits")
pixels, labels = digits["pixels"] / 255, digits["labels"]

X, y = pixels[:3000], labels[:3000]
X_val, y_val = pixels[3000:4000], labels[3000:4000]
X_test, y_test = pixels[4000:], labels[4000:]

networks.digits(X[:10], y[:10], alt="The first ten training digits, each under its label.")

# %% [markdown]
r"""
Logistic regression gives each pixel one weight. Ink there always adds the same amount, whatever the other pixels show. But a digit is made of strokes and loops, and those are *combinations* of pixels.

Polynomial features can describe combinations: $x_1 x_2$ is large only if both pixels have ink. How many would we need? Each of the 784 pixels has 783 partners. That counts every pair twice, so there are $784 \times 783 / 2 = 306{,}936$ pairs.
"""

# %%
problem("pairs_of_pixels")

# %% [markdown]
r"""
Products of three pixels would add 80 million features, and a stroke has many more pixels than three. We would prefer a *few* good features, such as "there is ink at the lower left, but not above it". We do not know which ones are good. So we will give the features parameters of their own, and learn them.

## 2. One unit

Each feature will be computed by a **unit**, also called a **neuron**.
"""

# %%
plots.one_unit()

# %% [markdown]
r"""
$$z = \theta_0 + \theta_1 x_1 + \theta_2 x_2 \qquad\qquad a = g(z)$$

This is exactly logistic regression, with some new names. The parameters are **weights**, and $z$ is the **weighted input**. The result $a$ is the unit's **activation**, and the sigmoid $g$ is its **activation function**.

The intercept $\theta_0$ is called the **bias** (unrelated to the "high bias" of a model that underfits). It is the weight on an extra input that is always 1, the **bias unit**.

What can one unit do? Give it inputs that are 0 or 1, for false and true, and take $\theta = (-30, 20, 20)$. A **truth table** lists every case:

| $x_1$ | $x_2$ | $z = -30 + 20x_1 + 20x_2$ | $a = g(z)$ |
|--:|--:|--:|--:|
| 0 | 0 | −30 | 0.00 |
| 0 | 1 | −10 | 0.00 |
| 1 | 0 | −10 | 0.00 |
| 1 | 1 | 10 | 1.00 |

The unit is on only when both inputs are 1, so it computes $x_1$ AND $x_2$. Such a rule is a **logic gate**. The weights are large so that $z$ is far from 0, where the sigmoid is almost exactly 0 or 1. Dividing them all by 10 would not move the decision boundary, where $z = 0$. But the unit would change from off to on more gradually.
"""

# %%
problem("gate_with_three_inputs")

# %% [markdown]
r"""
### Lab: make a logic gate

The lab starts at AND. The four dots are the four cases, and the line is the boundary. Try to make these gates:

1. **OR** is 1 if at least one input is 1.
2. **NOT** $x_1$ is 1 if $x_1$ is 0.
3. **NOR** is 1 if both inputs are 0.
4. **XOR** is 1 if the two inputs differ.

**Predict first:** one of the four is impossible. Which?
"""

# %% notches={"θ₀": [-10, 10], "θ₁": [-20], "θ₂": [-20, 0]}
labs.logic_gate().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

OR is $(-10, 20, 20)$, NOT $x_1$ is $(10, -20, 0)$, and NOR is $(10, -20, -20)$. XOR is impossible.

</details>
"""

# %%
plots.three_gates()

# %% [markdown]
r"""
**One unit has one straight boundary**, and no straight line separates two opposite corners from the other two. In XOR, raising $x_1$ must turn the unit on when $x_2 = 0$, but off when $x_2 = 1$. One weight cannot do both. As with the pixels, the combination matters.

## 3. A network of units

Look at XOR's two lines above: one is OR's, and the other is AND's. XOR means "at least one input is 1, but not both". So let an OR unit test "at least one", and an AND unit test "both". A third unit combines their answers. Units that feed other units form a **neural network**.
"""

# %%
plots.xor_network()

# %% [markdown]
r"""
The units are arranged in **layers**. The **input layer** only holds the features. The **output layer** gives the hypothesis $h$. A layer between them is **hidden**, because the training set does not tell us what its activations should be. We write $a_i^{(l)}$ for the activation of unit $i$ in layer $l$.

The output unit gives OR a positive weight and AND a negative one. Follow each case from left to right:

| $x_1$, $x_2$ | OR: $a_1^{(2)}$ | AND: $a_2^{(2)}$ | $z = -10 + 20a_1^{(2)} - 20a_2^{(2)}$ | $h = g(z)$ |
|:-:|--:|--:|--:|--:|
| 0, 0 | 0 | 0 | −10 | 0 |
| 0, 1 | 1 | 0 | 10 | 1 |
| 1, 0 | 1 | 0 | 10 | 1 |
| 1, 1 | 1 | 1 | −10 | 0 |

That is XOR. We store the weights that leave layer $l$ in a [matrix](math_primer.ipynb#5.-Matrices) $\Theta^{(l)}$ (capital theta). It has **one row for each unit that receives them**, with the bias first:

$$\Theta^{(1)} = \begin{bmatrix} -10 & 20 & 20 \\ -30 & 20 & 20 \end{bmatrix} \begin{matrix} \leftarrow \text{OR}\phantom{\text{D}} \\ \leftarrow \text{AND} \end{matrix} \qquad\qquad \Theta^{(2)} = \begin{bmatrix} -10 & 20 & -20 \end{bmatrix}$$

### Exercise: XNOR

**XNOR** is 1 if the two inputs are equal: both are 1, or both are 0. OR's weights are in the matrix above, and NOR's are $(10, -20, -20)$. Choose a gate for each of the three units, and return the list of the two matrices. A matrix with one row needs two pairs of brackets, as in `np.array([[1, 2, 3]])`.
"""


# %%
def xnor_weights():
    """A network that gives 1 when its two inputs are equal, and 0 when they differ, to within 0.1.

    returns: [Theta1, Theta2]
             Theta1: (2, 3) a row for each hidden unit
             Theta2: (1, 3) a row for the output unit
    """
    raise NotImplementedError


check(xnor_weights)

# %% [markdown]
r"""
### Lab: what the hidden layer does

On the left, the four cases A to D are placed by their inputs. On the right, the same cases are placed by their two hidden activations. In the orange area the output is near 1. The slider multiplies $\Theta^{(1)}$. Drag it to 0, where both activations are always $g(0) = 0.5$, and then slowly back.

**Predict first:** the output unit still has only one straight boundary. How can it get all four cases right?
"""

# %%
labs.hidden_layer(xnor_weights).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

One answer uses AND and NOR as the hidden units, and OR as the output. Then B and C, which are neither "both 1" nor "both 0", move to the same point. One line separates that point from A and D.

</details>

On the right, the boundary stays still and the *points* move. The hidden layer puts them where one straight line can separate them. **The output layer is logistic regression, and the hidden layer computes its features.**

This needs the hidden sigmoids. Without them, two hidden units might give $x_1 + x_2$ and $x_1 - x_2$. An output unit with weights 3 and 2 would compute $3(x_1 + x_2) + 2(x_1 - x_2) = 5x_1 + x_2$, which one unit can do alone. A weighted sum of weighted sums is always just another weighted sum.

---

**End of sitting 1.** Three units can do what one cannot. How would you compute the output of a network with thousands of weights?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 4. Forward propagation

Computing the activations layer by layer, from input to output, is **forward propagation**. It is this week's main algorithm, so we go slowly. This network has smaller weights, so its activations are not just 0 and 1.
"""

# %%
plots.worked_example()

# %% [markdown]
r"""
$$\Theta^{(1)} = \begin{bmatrix} -5 & 2 & 3 \\ 1 & -3 & 4 \end{bmatrix} \qquad\qquad \Theta^{(2)} = \begin{bmatrix} -1 & 3 & -2 \end{bmatrix} \qquad\qquad x = (2, 1)$$

To name one weight, we give its row and then its column: $\Theta_{21}^{(1)} = -3$ goes *to* unit 2 *from* input 1. Rows count from 1, and column 0 holds the biases, so in code this is `Theta[1, 1]`. The raised number counts layers, not examples.

1. Put the bias unit's 1 in front of $x$, to get $(1, 2, 1)$.
2. Multiply by each row of $\Theta^{(1)}$, and add:
   - $z_1^{(2)} = -5 \times 1 + 2 \times 2 + 3 \times 1 = 2$
   - $z_2^{(2)} = 1 \times 1 - 3 \times 2 + 4 \times 1 = -1$
3. Apply the sigmoid: $a^{(2)} = (g(2), g(-1)) = (0.88, 0.27)$.

The next layer repeats the same three steps, with $a^{(2)}$ in place of $x$.

4. Put a 1 in front, to get $(1, 0.88, 0.27)$.
5. Multiply by the row of $\Theta^{(2)}$, and add: $z^{(3)} = -1 \times 1 + 3 \times 0.88 - 2 \times 0.27 = 1.1$.
6. Apply the sigmoid: $h = a^{(3)} = g(1.1) = 0.75$.

The weighted input of an output unit, here 1.1, is also called its **logit**, as in logistic regression.
"""

# %%
problem("forward_propagation_by_hand")

# %% [markdown]
r"""
Step 2 multiplies every row of a matrix by the same vector. That is a [matrix product](math_primer.ipynb#5.-Matrices). Write $\bar a$ ("a bar") for $a$ with a 1 in front. Then a layer of any size is:

$$z^{(l+1)} = \Theta^{(l)} \bar a^{(l)} \qquad\qquad a^{(l+1)} = g\left(z^{(l+1)}\right)$$

Start from $a^{(1)} = x$, and repeat for each matrix. The last activation is $h$.

### Exercise: forward propagation for one example

Write the three steps inside a loop over the matrices. `np.append(1, a)` puts a 1 in front of `a`, and `@` is the matrix product. `sigmoid` is already imported, and works on a whole array.
"""


# %%
def network_output(weights, x):
    """The activations of the output layer, for one example and any number of layers.

    weights: a list of matrices [Θ¹, Θ², ...]
    x:       (n,) the features, with no 1 in front
    returns: (number of output units,)
    """
    raise NotImplementedError


check(network_output)

# %% [markdown]
r"""
## 5. The shapes of a network

The number of layers and the number of units in each are the network's **architecture**. You choose it, and it decides the shape of every matrix.
"""

# %%
networks.diagram(
    [2, 4, 1], "Two inputs, four hidden units, one output. Three lines enter each hidden unit."
)

# %% [markdown]
r"""
Here each of the 4 hidden units needs a row. Each row has 2 weights for the inputs, and 1 bias. So $\Theta^{(1)}$ is 4 × 3. In general, if layer $l$ has $s_l$ units, not counting its bias unit:

$$\Theta^{(l)} \text{ has } s_{l+1} \text{ rows and } s_l + 1 \text{ columns.}$$
"""

# %%
problem("shape_of_a_weight_matrix")

# %% [markdown]
r"""
### Exercise: weight shapes

Apply that rule to each pair of neighboring layers.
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
### Lab: choose an architecture

Our network needs 784 inputs. We give it 10 outputs, one for each digit. The hidden layers are your choice. Three dots stand for units that are not drawn.

**Predict first:** start from one hidden layer of 25 units. Which adds more weights: widening it to 50 units, or adding two more layers of 25?
"""

# %%
labs.architecture(weight_shapes).show()

# %% [markdown]
r"""
Widening takes the count from 19,885 to 39,760. Two more layers take it only to 21,185. Most weights are in the first matrix, where each unit has one for every pixel.

## 6. One digit goes through the network

Why ten outputs? A single output that gave the digit as a number would treat 4 as close to 5 and far from 9, although a 4 often looks like a 9. So each output answers its own yes-or-no question: "Is this a 0?", "Is this a 1?", and so on.

The target for a 2 is then $(0, 0, 1, 0, 0, 0, 0, 0, 0, 0)$. This is **one-hot** encoding, and these targets are the rows of a matrix $Y$.

**The prediction is the class with the largest output.** Suppose that classes 0, 1 and 2 have the logits −2, 1 and 0.5. Their outputs are 0.12, 0.73 and 0.62, so we predict class 1. The outputs need not add up to 1. And the sigmoid always rises, so the largest logit gives the largest output.
"""

# %%
problem("class_from_hidden_activations")

# %% [markdown]
r"""
Nobody could choose 19,885 weights by hand, so the next cell uses next week's algorithm. It starts from random weights, and runs gradient descent on the log loss. Each step uses only 50 examples, a **mini-batch**. One pass through all the examples is an **epoch**.
"""

# %%
Y = network.one_hot(y, classes=10)
rng = np.random.default_rng(0)
start = network.initialize([784, 25, 10], epsilon=0.12, rng=rng)  # between −0.12 and 0.12
epochs = network.train(start, X, Y, lam=1, alpha=1, epochs=30, batch_size=50, rng=rng)
weights = list(progress_bar(epochs, "Training", total=30))[-1]  # after the last epoch

seven = X_val[7]  # a digit that the network has not seen
plots.digit_flow(weights, seven, label=7)

# %% [markdown]
r"""
Read the picture from left to right.

1. The 784 pixels are $x$.
2. Each hidden unit takes a weighted sum of all the pixels, and applies the sigmoid. The digit is now described by 25 numbers.
3. Each output unit does the same with those 25 numbers. The colored lines show weight × activation for the output "7": red raises its logit, blue lowers it, and a thicker line does more.
4. That output is the largest, so the prediction is 7.

What does a hidden unit look for? It has one weight for each pixel, so we can draw its weights as a picture. Here is unit 8. Most of the others are harder to describe.
"""

# %%
plots.hidden_unit(weights, 8, X_val[[7, 0]], y_val[[7, 0]])

# %% [markdown]
r"""
Ink in the red area, to the right of the center, raises this unit's $z$. Ink in the dark blue area, at the lower left, lowers it. The 7 misses the blue area, and the unit is on. The 2 crosses it, and the unit is off. Nobody designed this feature: training found it.

The network is larger than the one that you computed by hand, but the steps are the same. So your function can read the 7.
"""

# %%
h = my.network_output(weights, seven)

print("outputs for 0 to 9:", h.round(3))
print("prediction:", np.argmax(h))  # the position of the largest

# %% [markdown]
r"""
---

**End of sitting 2.** Your code has read one digit. How many would it get right out of a thousand?
"""

# %% [markdown]
r"""
## 7. Many examples at once

You could call `network_output` in a loop, but one large matrix product is faster than many small ones. So we put the activations of layer $l$ in a matrix $A^{(l)}$, with **one row for each example**, just like $X$. $\bar A$ is the same with a column of ones in front.

One detail changes, and it is easy to get wrong. We need each row of $\bar A$ times each *row* of $\Theta$. But a matrix product multiplies rows by *columns*. So we use the [transpose](math_primer.ipynb#5.-Matrices) $\Theta^T$, whose columns are the rows of $\Theta$:

$$A^{(1)} = X \qquad\qquad A^{(l+1)} = g\left(\bar A^{(l)} \, \Theta^{(l)\,T}\right)$$

Here is the first layer of section 4, for the three examples $(2, 1)$, $(0, 1)$ and $(1, 0)$:

$$\bar A^{(1)} \, \Theta^{(1)\,T} = \begin{bmatrix} 1 & 2 & 1 \\ 1 & 0 & 1 \\ 1 & 1 & 0 \end{bmatrix} \begin{bmatrix} -5 & 1 \\ 2 & -3 \\ 3 & 4 \end{bmatrix} = \begin{bmatrix} 2 & -1 \\ -2 & 5 \\ -3 & -2 \end{bmatrix}$$

The first row holds the 2 and the −1 that we found by hand. To check such code, follow the shapes. The two inner numbers of each product must match. For 1,000 digits:

| Layer | $\bar A$ | times $\Theta^T$ | gives |
|---|--:|--:|--:|
| hidden | 1,000 × **785** | **785** × 25 | 1,000 × 25 |
| output | 1,000 × **26** | **26** × 10 | 1,000 × 10 |
"""

# %%
problem("shape_of_the_activations")

# %% [markdown]
r"""
### Exercise: forward propagation for many examples

Adapt your loop. `add_ones(A)` puts the column of ones in front, and `Theta.T` is the transpose. Unlike in earlier weeks, **`X` arrives without its ones**. Return the activations of *every* layer in a list, because next week's algorithm needs them.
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
### Exercise: predict

Call your `forward_propagate`, and take the last layer. `np.argmax(A, axis=1)` gives the position of the largest number in each row of `A`.
"""


# %%
def network_predict(weights, X):
    """The class with the largest output, for each example.

    weights: a list of matrices [Θ¹, Θ², ...]
    X:       (m, n) with no column of ones
    returns: (m,) of classes, counted from 0
    """
    raise NotImplementedError


check(network_predict)

# %% [markdown]
r"""
### Lab: read the digits

Step through the examples, and watch the hidden layer. The network gets examples 3, 8 and 10 wrong. Then add **noise**, which changes every pixel by a random amount.

**Predict first:** does each digit have a hidden unit of its own? When the network is wrong, can you tell from its outputs?
"""

# %% notches={"example": [1, 3, 7, 8, 10], "noise": [0.5]}
labs.digit(weights, X_val[:200], y_val[:200], forward_propagate, network_predict).show()

# %% [markdown]
r"""
Many hidden units are on at once, and each is on for several different digits. It is their *combination* that identifies a digit.

The outputs often warn of a mistake. In example 3, the outputs for 8, 9 and 4 are all above 0.1. In example 10, no output reaches 0.5. But in example 8 it is wrong with an output above 0.9. And at a noise of 0.5, which it never met in training, it reads only about two thirds of the digits.

## 8. Did the network find good features?

Compare it with a model that has only the pixels: **one-vs-all**, with one logistic regression for each digit. Both models are finished, so we can use the test set.
"""

# %%
rows = [logistic.fit(add_ones(X), y == k, lam=3) for k in progress_bar(range(10), "One-vs-all")]
Theta_linear = np.array(rows)

predicted = {
    "one-vs-all": logistic.predict_one_vs_all(Theta_linear, add_ones(X_test)),
    "network": my.network_predict(weights, X_test),
}
for name, classes in predicted.items():
    print(f"{name:>10}: {np.sum(classes != y_test):3} mistakes in 1,000 test digits")

# %% [markdown]
r"""
Your code reads 91% of the test digits, and makes fewer mistakes than one-vs-all. (Three other random starts gave 87 to 101 mistakes.) Both models end in ten logistic regressions. One gives them 784 pixels, and the other gives them just 25 learned features. So yes: **a model can work out for itself what to look for.**

### Draw it yourself

You recognize a 7 anywhere on the page. Does the network? `np.roll(X_val, shift, axis=1)` moves every digit `shift` pixels to the right. For shifts from 0 to 5, compute the fraction of `my.network_predict`'s answers that equal `y_val`, and plot it.
"""

# %%
# Your turn: plot the accuracy against the shift.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
accuracies = []
for shift in range(6):
    moved = np.roll(X_val, shift, axis=1)
    accuracies.append(np.mean(my.network_predict(weights, moved) == y_val))
plt.plot(range(6), accuracies, "o-")
plt.xlabel("shift (pixels)")
plt.ylabel("accuracy")
plt.show()
```

The accuracy starts at 93%, and is below 50% after only three pixels. Each weight belongs to one position, and all the training digits were centered. Week 16 shows a layer that looks for the same pattern everywhere.

</details>

---

**End of sitting 3.** The network beat one-vs-all. But it was also trained in a different way. Was the hidden layer really the reason?
"""

# %% [markdown]
r"""
## 9. Two questions to settle

### What is a network with no hidden layer?

It has a single 10 × 785 matrix. So does one-vs-all, so we can pass `[Theta_linear]` to your function. We also train a new network of that shape, with mini-batches.

**Predict first:** will the new one score like one-vs-all, or like the network with a hidden layer?
"""

# %%
rng = np.random.default_rng(0)
start = network.initialize([784, 10], epsilon=0.12, rng=rng)
epochs = network.train(start, X, Y, lam=3, alpha=0.3, epochs=30, batch_size=50, rng=rng)
shallow = list(progress_bar(epochs, "Training", total=30))[-1]

models = {"one-vs-all": [Theta_linear], "no hidden layer": shallow, "hidden layer": weights}
for name, matrices in models.items():
    mistakes = np.sum(my.network_predict(matrices, X_val) != y_val)
    print(f"{name:>15}: {mistakes:3} mistakes in 1,000 validation digits")

# %% [markdown]
r"""
Like one-vs-all. **A network with no hidden layer is logistic regression**: each output is the sigmoid of a weighted sum of the pixels. So the improvement came from the hidden layer, not from the mini-batches.

### What does a bias unit output?

The bias unit has the number 0, as in $x_0$. Could its *value* be 0 too?
"""

# %%
problem("bias_unit_of_zero")

# %% [markdown]
r"""
No. The bias would be multiplied by 0, and every boundary would have to pass through the point where all inputs are 0. **A bias unit outputs 1, and nothing flows into it.** So 26 numbers leave our hidden layer, but only 25 are computed. That is why $\Theta^{(2)}$ has 26 columns, while $\Theta^{(1)}$ has 25 rows.

## 10. The same in scikit-learn

scikit-learn calls this kind of network a **multilayer perceptron** (MLP). Its name for the sigmoid is `"logistic"`.
"""

# %%
from sklearn.neural_network import MLPClassifier

training = {"learning_rate_init": 0.02, "tol": 0.03, "random_state": 0}  # tol: when to stop
library = MLPClassifier(hidden_layer_sizes=[25], activation="logistic", **training).fit(X, y)

print(f"validation accuracy: {library.score(X_val, y_val):.0%}")

# %% [markdown]
r"""
That is close to our network's 93% on the same digits.

## Quiz
"""

# %%
quiz("week04")

# %% [markdown]
r"""
## Summary

A unit is a logistic regression, with one straight boundary. In a network, hidden units compute the features for the next layer. Forward propagation repeats three steps for each layer: **put a 1 in front, multiply by the weights, apply $g$.** With one output for each class, predict the class whose output is largest.

| Symbol | Meaning |
|---|---|
| $s_l$ | the number of units in layer $l$, without the bias unit |
| $\Theta^{(l)}$ | the $s_{l+1} \times (s_l + 1)$ weights from layer $l$ to the next; in code, `weights[l - 1]` |
| $z^{(l)}$, $a^{(l)}$ | the weighted inputs and activations of layer $l$ |
| $A^{(l)}$ | the activations, with a row for each example |
| $\bar a$, $\bar A$ | the same, with the bias unit's 1 in front |

## On your own

On a made-up farm, each sheep wears a collar that knows its position, and beeps if the sheep leaves its field. The collar can compute only forward propagation. Sheep are allowed in two fields:

- the **meadow**, a triangle, where $x_1 > 1$, $x_2 > 1$ and $x_1 + x_2 < 9$;
- the **paddock**, a square, where $x_1 > 6$ and $x_2 > 6$.
"""

# %%
from coursekit.exercises.tasks import week04 as task

places, may_graze = task.load()

alt = "A square farm. Sheep are allowed in a triangle at the lower left and a square at top right."
charts.classes(places, may_graze, ("beep", "allowed"), ("x₁ (east)", "x₂ (north)"), alt)

# %% [markdown]
r"""
Design a network that takes $(x_1, x_2)$, and outputs at least 0.5 where sheep are allowed, and less elsewhere. Choose the architecture and every weight yourself, with no training. It must be **right in 99% of places**. Begin with one unit for one straight edge: what $z$ is positive exactly when $x_1 > 6$? Large weights make it sharp. You may use several hidden layers. Allow 30 minutes.
"""

# %%
collar = None  # a list of matrices [Θ¹, Θ², ...]; try it with my.network_output(collar, places[0])

check("sheep_collar", collar)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Can your code run the library's network?

A trained network is only its matrices, so any correct forward propagation can run it. scikit-learn keeps the biases in `intercepts_`. The other weights are in `coefs_`, with a column for each receiving unit, where we have a row. We put them together in our form.
"""

# %%
parts = zip(library.intercepts_, library.coefs_, strict=True)
converted = [np.column_stack([biases, others.T]) for biases, others in parts]

agree = my.network_predict(converted, X_val) == library.predict(X_val)
print(f"the same prediction for {np.sum(agree):,} of 1,000 digits")

# %% [markdown] next="week05_backpropagation"
r"""
The predictions agree, although the library's output layer does not use the sigmoid. It uses softmax, from week 12, which makes the ten outputs add up to 1. With either function, the largest logit gives the largest output.

**Previous:** [Week 3: Logistic regression](week03_logistic_regression.ipynb) · **Next:** [Week 5: Backpropagation](week05_backpropagation.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
