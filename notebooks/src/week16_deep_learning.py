# %% [markdown]
r"""
# Week 16: Deep learning

A post office uses a network to read the digits on envelopes. It gets about nine in ten right. Then the camera slips, and every digit
appears two pixels to the right. You would not notice. The network now gets most of them wrong. Can you build one that still reads them, without showing it a single moved digit?

You will need new kinds of layer, and each new layer needs its slopes. So first you write a program that finds the slopes of *any* network. That program is the center of
every library for **deep learning**, which means learning with networks of many layers. This week is optional, and builds on weeks 5 and 12.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: numbers that record their history | `add`, `multiply` | 50 minutes |
| 2 | 3–4: the backward pass | `topological_order`, `backward`, a plot | 75 minutes |
| 3 | 5–6: arrays, and convolution | `matmul_backward`, `convolve` | 70 minutes |
| 4 | 7–8: a convolutional network | `max_pool` | 60 minutes |
| 5 | 9–11: dropout, and larger networks | `dropout` | 50 minutes |
| 6 | 12: PyTorch | a training loop, two repairs | 60 minutes |
| 7 | Quiz; on your own | | 50 minutes |

Recall the chain rule: along a path, multiply the local derivatives, and where there are several paths, add them.
"""

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.exercises import pytorch
from coursekit.labs import week16 as labs
from coursekit.models import adam, autodiff, network, softmax
from coursekit.models.autodiff import Node
from coursekit.models.convolution import pool, windows
from coursekit.models.scalar import Value
from coursekit.plots import charts, networks
from coursekit.plots import week16 as plots

# %%
problem("recall_paths_add")

# %% [markdown]
r"""
## 1. Numbers that record their history

In week 5 you derived the backward pass on paper, for one kind of network. But every step was an application of the chain rule, and a program can do that. It only needs
to know which operations were done. So we record each operation while the forward pass runs. Finding slopes from such a record is **automatic differentiation**.

Take $a = 3$ and $b = 2$, and do three operations. This is their record, the computation graph:
"""

# %%
plots.recorded_graph()

# %% [markdown]
r"""
Each arrow points from a result back to one of its inputs. On the arrow is the local derivative: the factor by which a small change in that input changes the result. We need only two rules:

| Operation | Raise $a$ from 3 to 3.01 | Local derivative for $a$ | For $b$ |
|---|---|--:|--:|
| $a + b$ | 5 becomes 5.01 | 1 | 1 |
| $a \times b$ | 6 becomes 6.02 | $b$, here 2 | $a$, here 3 |

Neither rule depends on the rest of the graph. So an operation can write down its local derivatives at the moment that it runs.
"""

# %%
problem("local_derivatives_of_a_product")

# %% [markdown]
r"""
In code, each box is a `Value`. It holds two things, and does no arithmetic. `.number` is its number. `.inputs` is a list with one pair for each arrow: the input, and its local derivative.
A weight was not computed from anything, so it has no inputs.

Here is the sigmoid as an operation on a `Value`. If its result is $h$, its local derivative is $h(1 - h)$.
"""


# %%
def value_sigmoid(z):
    h = 1 / (1 + np.exp(-z.number))
    return Value(h, [(z, h * (1 - h))])


result = value_sigmoid(Value(0))
for source, local_derivative in result.inputs:
    print(f"{result.number} came from {source}, with the local derivative {local_derivative}")

# %% [markdown]
r"""
### Exercise: add and multiply

Follow the pattern of `value_sigmoid`. Each of your results has two inputs, so its list has two pairs.
"""


# %%
def add(a, b):
    """The sum, with a record of where it came from.

    a, b:    Values
    returns: a Value, whose inputs are [(a, local derivative), (b, local derivative)]
    """
    raise NotImplementedError


check(add)


# %%
def multiply(a, b):
    """The product, with a record of where it came from.

    a, b:    Values
    returns: a Value, whose inputs are [(a, local derivative), (b, local derivative)]
    """
    raise NotImplementedError


check(multiply)

# %% [markdown]
r"""
## 2. Reading the record backward

Now we want the slope of the loss for every Value. The slope of the loss for itself is 1. All the others start at 0. Then each Value passes its slope back along its arrows, by one rule:

$$\text{slope for the input} := \text{slope for the input} + \text{slope for the result} \times \text{local derivative}$$

The $\times$ is the chain rule along a path. The $+$ adds the paths, when an input was used more than once. In our graph:

| Step | Arrow | Adds | That input's slope is now |
|--:|---|--:|--:|
| 1 | loss to $d$ | 1 × 6 | 6 |
| 2 | loss to $c$ | 1 × 9 | 9 |
| 3 | $d$ to $c$ | 6 × 1 | 15 |
| 4 | $d$ to $a$ | 6 × 1 | 6 |
| 5 | $c$ to $a$ | 15 × 2 | **36** |
| 6 | $c$ to $b$ | 15 × 3 | **45** |

Test it: with $a = 3.001$, the loss rises from 54 to 54.036. That is a slope of 36.

### Lab: the backward pass

Drag **step** from 0 to 6, and follow the table.

**Predict first:** we let $d$ pass its slope back before $c$. Would the other **order** give the same slopes?
"""

# %%
labs.backward_pass().show()

# %% [markdown]
r"""
No. If $c$ goes first, it passes on 9 in place of 15, because the 6 from $d$ has not arrived. **A Value must wait until it has received from every Value that used it.**
"""

# %%
problem("backward_pass_in_order")

# %% [markdown]
r"""
---

**End of sitting 1.** In a graph of five Values, you can see a correct order. How can a program find one among a million?

<not-on-web>Whenever you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. The backward pass as a program

List the Values so that each comes after all its inputs, as in $a, b, c, d,$ loss. Such a list is a **topological order**. Now read it from its end.
Everything that used a Value stands later in the list, so it has already had its turn. That is the order that we need.

**Building the list is the hardest step of the week.** We start from the loss, with one procedure. To *visit* a Value:

1. If it is already in the list, do nothing.
2. Otherwise, visit each of its inputs.
3. Then append the Value itself.

The procedure calls itself, which is called **recursion**. Each call waits until the calls that it made have finished. Follow it on the graph:

| What happens | The list so far |
|---|---|
| The loss needs $d$, which needs $c$, which needs $a$. All three wait. | empty |
| $a$ has no inputs, so it is appended. So is $b$. | $a, b$ |
| Both inputs of $c$ are done. | $a, b, c$ |
| $d$ visits its other input, $a$, which is already there. | $a, b, c, d$ |
| The loss visits its other input, $c$, which is already there. | $a, b, c, d,$ loss |

### Exercise: a topological order

Make an empty list. Then define `visit(value)` inside your function, where it can append to that list. Step 2 is `for source, _ in value.inputs: visit(source)`. `value in order` is true only for that very Value, and not for another with an equal number.
"""


# %%
def topological_order(loss):
    """Every Value that the loss was computed from, once, and then the loss.

    loss:    a Value
    returns: a list of Values, in which each comes after all its inputs
    """
    raise NotImplementedError


check(topological_order)

# %% [markdown]
r"""
### Exercise: backward

Keep the slopes in a dictionary, with the Values as its keys. Start them at 0, and the loss's at 1. Go through your topological order in reverse, and apply the rule of section 2 to each arrow.
"""


# %%
def backward(loss, weights):
    """The slope of the loss for each weight.

    loss:    a Value
    weights: n Values that the loss was computed from
    returns: (n,) their slopes, as plain numbers
    """
    raise NotImplementedError


check(backward)

# %% [markdown]
r"""
Test it on the tiny network of week 5, which has one input, one hidden unit and one output. By hand, its slopes were −0.6, −1.2, −0.8 and −0.4.
We need one more operation, the log loss. We also write a unit: a bias, plus each weight times its input, and then the sigmoid.
"""


# %%
def value_log_loss(h, label):
    if label == 1:
        return Value(-np.log(h.number), [(h, -1 / h.number)])
    return Value(-np.log(1 - h.number), [(h, 1 / (1 - h.number))])


def unit(weights, inputs):
    z = weights[0]  # the bias
    for weight, x in zip(weights[1:], inputs, strict=True):
        z = my.add(z, my.multiply(weight, x))
    return value_sigmoid(z)


b1, w1, b2, w2 = Value(-1), Value(0.5), Value(-2.9), Value(3)
output = unit([b2, w2], [unit([b1, w1], [Value(2)])])
print(my.backward(value_log_loss(output, 1), [b1, w1, b2, w2]).round(1))

# %% [markdown]
r"""
They are the same, and nothing in your code mentions δ or layers. **You write the forward pass, and the gradient follows from it.**

## 4. Train a network with it

XNOR is 1 when its two inputs are equal, and otherwise 0. In week 4 you chose its weights by hand. Now let a network with three hidden units learn them. Each of those has 3 weights, and the output unit has 4.
"""


# %%
def xnor_output(w, x):
    inputs = [Value(x[0]), Value(x[1])]
    hidden = [unit(w[0:3], inputs), unit(w[3:6], inputs), unit(w[6:9], inputs)]
    return unit(w[9:13], hidden)


XNOR = {(0, 0): 1, (0, 1): 0, (1, 0): 0, (1, 1): 1}
theta, losses = np.random.default_rng(2).normal(size=13), []

for _ in range(150):
    w, total = [Value(number) for number in theta], Value(0)
    for x, label in XNOR.items():
        total = my.add(total, value_log_loss(xnor_output(w, x), label))
    theta = theta - 1.0 * my.backward(total, w)  # gradient descent, with α = 1
    losses.append(total.number)

for x, label in XNOR.items():
    print(f"inputs {x}, label {label}, output {xnor_output(w, x).number:.2f}")

# %% [markdown]
r"""
It has learned all four cases, though some other starting weights get stuck. Each step built a new graph, because the local derivatives change when the weights do.

### Draw it yourself

Plot `losses` against the step number, and name both axes. **Predict first:** did the loss fall fastest at the start?
"""

# %%
# Your turn: plot the losses.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
plt.plot(losses)
plt.xlabel("step")
plt.ylabel("total loss of the four cases")
plt.show()
```

No. It starts near 2.8, the loss of answering 0.5 every time. It falls slowly at first, and fastest near step 40.

</details>

---

**End of sitting 2.** Your program makes a Python object for every multiplication. One pass through our digits has millions of those. How can it become fast enough?
"""

# %% [markdown]
r"""
## 5. The same on arrays

Let each box of the graph hold a whole array. A layer then needs only a few boxes, and NumPy does the arithmetic. The slope for an array is an array of the same shape, with one slope for each entry.

The most important operation is the matrix product $C = AB$. Suppose that the slopes $S$ for $C$ have already arrived:

$$\underbrace{\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}}_{A} \underbrace{\begin{pmatrix} 5 \\ 6 \end{pmatrix}}_{B} = \underbrace{\begin{pmatrix} 1 \times 5 + 2 \times 6 \\ 3 \times 5 + 4 \times 6 \end{pmatrix}}_{C} \qquad\qquad S = \begin{pmatrix} 10 \\ -1 \end{pmatrix}$$

$C$ is made only of sums and products, so your two rules are enough:

| Entry | Where it is used | Its slope |
|---|---|--:|
| the 1 in $A$ | first row of $C$, times 5 | 10 × 5 = 50 |
| the 3 in $A$ | second row, times 5 | −1 × 5 = −5 |
| the 5 in $B$ | first row, times 1; second row, times 3 | 10 × 1 − 1 × 3 = 7 |
| the 6 in $B$ | first row, times 2; second row, times 4 | 10 × 2 − 1 × 4 = 16 |

The slope for the 5 is the first *column* of $A$ times $S$, added up. That is a matrix product too, with the transpose $A^T$, whose rows are the columns of $A$. In general:

$$\text{slopes for } A = S B^T \qquad\qquad \text{slopes for } B = A^T S$$

As in `multiply`, each input receives the slope times the *other* input.
"""

# %%
problem("slopes_of_a_matrix_product")

# %% [markdown]
r"""
### Exercise: the backward step of a matrix product

Use `@` and `.T`. Each result must have the shape of its own matrix.
"""


# %%
def matmul_backward(A, B, S):
    """Pass the slopes S for A @ B back to A and B.

    A:       (m, n)
    B:       (n, k)
    S:       (m, k)
    returns: the (m, n) slopes for A, and the (n, k) slopes for B
    """
    raise NotImplementedError


check(matmul_backward)

# %% [markdown]
r"""
The course's `Node` is a `Value` for arrays. It keeps its array in `.value`. There is one real difference: each input is paired with a *function* that passes the slopes back, in place of a number. For arrays, that step is not a multiplication by one number, so we store the step itself: for $A$, "given $S$, return $S B^T$".
`Node` already records `+`, `*`, indexing and reshaping. `autodiff.gradient` does the work of your `backward`.

We build a layer from your function. As before, $\Theta$ has a row for each unit, with the biases in column 0.
"""


# %%
def matrix_product(A, B):
    def back(S):
        return my.matmul_backward(A.value, B.value, S)

    return Node(A.value @ B.value, (A, lambda S: back(S)[0]), (B, lambda S: back(S)[1]))


def layer(A, Theta):
    return matrix_product(A, Theta[:, 1:].T) + Theta[:, 0]


def dense(weights, images):
    pixels = Node(images.reshape(len(images), -1))
    return layer(autodiff.relu(layer(pixels, weights[0])), weights[1])


# %% [markdown]
r"""
`dense` is a whole network. Its layers are **dense**, or fully connected: each unit has a separate weight for every input. It returns logits, the scores before softmax.

The next two functions serve any such `model`. `train` draws random starting weights for each layer's (inputs, units), and lowers the cross-entropy with Adam, in mini-batches of 25.
"""


# %%
def train(model, layer_sizes, images, labels, epochs, seed=0):
    def cost(weights, batch, Y):
        return autodiff.cross_entropy(model(weights, batch), Y)

    rng = np.random.default_rng(seed)
    start = [network.initialize_scaled(sizes, rng)[0] for sizes in layer_sizes]
    gradient, Y = partial(autodiff.gradient, cost), network.one_hot(labels, 10)
    trained = adam.fit(gradient, start, images, Y, alpha=0.01, epochs=epochs, batch_size=25)
    return [Node(Theta) for Theta in trained]


def predict_classes(model, weights, images):
    parts = np.array_split(images, 20)  # a few at a time, to save memory
    return np.concatenate([model(weights, part).value.argmax(axis=1) for part in parts])


# %% [markdown]
r"""
Now train the post office's network. We shrink the digits to 14 × 14 pixels, and add a blank border, which makes 16 × 16. We train on 3,000, and keep 1,000 each for validation and for the test. `np.roll` moves the test digits to the right.
"""

# %%
digits = datasets.load("digits")
small = digits["pixels"].reshape(-1, 14, 2, 14, 2).mean(axis=(2, 4)) / 255
X, X_val, X_test = np.split(np.pad(small, [(0, 0), (1, 1), (1, 1)]), [3000, 4000])
y, y_val, y_test = np.split(digits["labels"].astype(int), [3000, 4000])
moved = [np.roll(X_test, shift, axis=2) for shift in range(4)]


def accuracies(model, weights):
    return np.array([np.mean(predict_classes(model, weights, copy) == y_test) for copy in moved])


dense_scores = accuracies(dense, train(dense, [(256, 15), (15, 10)], X, y, epochs=6))
captions = [f"moved by {shift}: {score:.0%} right" for shift, score in enumerate(dense_scores)]
alt = "One test digit, moved by 0 to 3 pixels. The accuracy on all test digits falls quickly."
networks.digits(np.array([copy[0].ravel() for copy in moved]), captions, alt)

# %% [markdown]
r"""
## 6. Convolution

Why does it fail? Each weight belongs to one pixel. A unit that has learned to find a stroke in one place knows nothing about the same stroke two pixels away.

So take a unit with only 3 × 3 weights, called a **filter** or kernel. Lay it on a window of the picture, multiply each pixel by the weight on it, and add up. Then slide it along, and use *the same nine weights* on every other window.
"""

# %%
plots.one_convolution()

# %% [markdown]
r"""
This filter adds a window's right column, and subtracts its left column. Along the top of the picture:

1. The marked window has the stroke on its right. It scores $3 - 0 = 3$.
2. In the next window, the stroke lies under the zeros. It scores 0.
3. The last has the stroke on its left. It scores $0 - 3 = -3$.

The scores form a new picture, the **feature map**, which shows *where* the filter found its pattern. Computing it is called **convolution**. For a picture $x$ and a filter $\theta$, the window that starts at row $r$ and column $c$ scores

$$z[r, c] = \sum_i \sum_j \theta[i, j] \; x[r + i,\; c + j]$$
"""

# %%
problem("two_windows_by_hand")

# %% [markdown]
r"""
### Exercise: a convolution

Loop over the rows and columns at which a window can start. A filter of 3 fits into 5 pixels in $5 - 3 + 1 = 3$ places. The filter need not be square, so read its size from `weights.shape`.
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

Move the window with the two **position** sliders. In the map, red is above zero and blue is below.

**Predict first:** which part of the 7 will the filter for horizontal edges find? What happens to the map when you **move the picture**?
"""

# %% notches={"filter": ["horizontal edges"], "move the picture": [0, 2]}
labs.sliding_filter(X[y == 7][1], convolve).show()

# %% [markdown]
r"""
It finds the top bar. And when the 7 moves, its map moves with it, and keeps its shape. **A filter finds its pattern wherever it is.** Using the same weights in every place is called **weight sharing**.

---

**End of sitting 3.** The map moves when the digit moves. But the network's answer must stay the same. How can we keep *what* was found, and discard *where*?
"""

# %% [markdown]
r"""
## 7. Padding, stride and pooling

Our 5 × 5 picture gave a 3 × 3 map, and a second filter would shrink that to one number. **Padding** prevents this, by adding a border of zeros. Now every pixel is the center of a window.
"""

# %%
plots.padding()

# %% [markdown]
r"""
Sometimes we *want* a smaller map, because it is less work for the next layer. The **stride** is how far the window moves each time. A stride of 2 skips every second position, both across and down.
"""

# %%
plots.stride()

# %% [markdown]
r"""
Take a picture of width $n$, a filter of width $f$, a padding of $p$ and a stride of $s$. The padded picture is $n + 2p$ wide, so the window can travel $n + 2p - f$ pixels. Count its moves, rounding down, and add 1 for its first position:

$$\text{width of the map} = \frac{n + 2p - f}{s} + 1$$

In the padding picture, that is $(5 + 2 - 3) / 1 + 1 = 5$. In the stride picture, it is $(5 + 0 - 3) / 2 + 1 = 2$.

**Max pooling** also shrinks a map. It cuts the map into blocks, and keeps only the largest number of each. It has no weights.
"""

# %%
plots.pooling()

# %% [markdown]
r"""
The marked block gives 6, wherever in the block the 6 is. So pooling keeps how strongly a pattern was found, and discards its exact position. With one block as large as the map, it discards position completely. That is **global max pooling**.

In the backward pass, a block's slope goes only to its largest entry, because a small change in the others has no effect.
"""

# %%
problem("feature_map_width")

# %% [markdown]
r"""
### Exercise: max pooling

This is like `convolve`, but the blocks start `size` pixels apart, and you take `np.max` of each.
"""


# %%
def max_pool(image, size):
    """The largest number in each block of size × size. The blocks do not overlap.

    image:   (H, W), where H and W are multiples of size
    returns: (H // size, W // size)
    """
    raise NotImplementedError


check(max_pool)

# %% [markdown]
r"""
## 8. A convolutional network

One filter finds one pattern. A **convolutional layer** has several filters, each with a bias, and *learns* their weights. Its output is a stack of maps, which are called **channels**. A gray picture has one channel, and a color picture has three.

A filter in the next layer reads its window in *all* the channels. So it can combine patterns: a horizontal edge that meets a vertical edge is a corner. It has a separate 3 × 3 part for each channel. With two channels, if the parts score 3 and −1 and the bias is 1, the output is 3. With 8 channels, a 3 × 3 filter has $3 \times 3 \times 8 + 1 = 73$ weights, counting its bias.

A network of such layers is a **convolutional neural network**, or **CNN**. Ours uses 3 × 3 filters with a padding of 1, and ReLU after each pooling:

| Step | Output: height × width × channels | Weights |
|---|---|--:|
| the picture | 16 × 16 × 1 | |
| layer 1: 8 filters | 16 × 16 × 8 | 8 × 10 = 80 |
| 2 × 2 max pooling | 8 × 8 × 8 | |
| layer 2: 48 filters | 8 × 8 × 48 | 48 × 73 = 3,504 |
| global max pooling | 48 numbers | |
| a dense layer | 10 logits | 10 × 49 = 490 |

That is 4,074 weights. The dense network had 4,015. After the pooling, one window of layer 2 covers 8 × 8 pixels of the picture. So deeper filters see larger shapes: first edges, and then corners and loops.
"""

# %%
problem("weights_of_a_convolutional_layer")

# %% [markdown]
r"""
Python loops would be too slow for training. So `windows` pads the maps, and copies each window into a row of a matrix. A filter is then an ordinary unit, and our `layer` scores all the windows with one matrix product. `pool` is max pooling for a `Node`.
"""


# %%
def convolutional_layer(maps, Theta):
    m, height, width, _ = maps.value.shape
    return layer(windows(maps), Theta).reshape(m, height, width, -1)


def cnn_layers(weights, images):
    pictures = Node(images[..., None])  # (m, 16, 16, 1)
    first = autodiff.relu(pool(convolutional_layer(pictures, weights[0]), 2))
    second = convolutional_layer(first, weights[1])
    maxima = autodiff.relu(pool(second, 8)).reshape(len(images), -1)  # 8 is a whole map
    return first, second, maxima, layer(maxima, weights[2])


def cnn(weights, images):
    return cnn_layers(weights, images)[-1]


# %% [markdown]
r"""
In the next cell, each pair is (inputs of one unit, units): 9 is 3 × 3 × 1, and 72 is 3 × 3 × 8.

We wrote no backward pass. A filter's weight is used in every window, and automatic differentiation adds up all those paths.

**Predict first:** the CNN trains on the same centered digits as the dense network. How many will it read correctly after a move of two pixels?
"""

# %%
cnn_weights = train(cnn, [(9, 8), (72, 48), (48, 10)], X, y, epochs=6)
cnn_scores = accuracies(cnn, cnn_weights)

print("moved by:", np.arange(4))
print("dense:   ", dense_scores.round(2))
print("CNN:     ", cnn_scores.round(2))

# %% [markdown]
r"""
About nine in ten. That answers the opening question. The CNN never saw a moved digit: we built into its layers the knowledge that a pattern means the same in every position.

Does the fast code really compute your convolution and your pooling? Here is one learned filter, both ways.
"""

# %%
first_filter = cnn_weights[0].value[0]  # its bias, and then nine weights
scores = my.convolve(np.pad(X[0], 1), first_filter[1:].reshape(3, 3)) + first_filter[0]
by_loops = np.maximum(0, my.max_pool(scores, 2))
in_network = cnn_layers(cnn_weights, X[:1])[0].value[0, :, :, 0]

print("the same:", np.allclose(by_loops, in_network))

# %% [markdown]
r"""
### Lab: inside the network

Each small square is one channel, and dark means a high activation. The bars are the 48 numbers that the last layer receives.

**Predict first:** which panels change when you **move the picture**? Which change when you choose another **picture**?
"""

# %%
one_of_each = X_val[[list(y_val).index(digit) for digit in range(10)]]
labs.layers(one_of_each, partial(cnn_layers, cnn_weights)).show()

# %% [markdown]
r"""
The maps move with the digit, but the bars keep their pattern. Another digit gives another pattern. A move of 2 usually changes them less than a move of 1, because it keeps the same pixels together in each 2 × 2 block.

---

**End of sitting 4.** Weight sharing lets a network do more with few weights. But what if a network has far more weights than examples?
"""

# %% [markdown]
r"""
## 9. Dropout

Such a network can overfit: it finds combinations of units that suit only the training examples. **Dropout** is a kind of regularization that disturbs those combinations. In every training step, each hidden activation is set to 0 with some probability, the **dropout rate** $r$.
The next layer cannot depend on any one unit, because that unit is often missing.

For predictions, we switch dropout off and use all the units. Their sum would then be larger than in training. To prevent that, training enlarges the activations that it keeps:

$$a := \begin{cases} 0 & \text{with probability } r \\ a \,/\, (1 - r) & \text{otherwise} \end{cases}$$

Take $a = 4$ and $r = 0.2$. In one step out of five it becomes 0. In the other four it becomes $4 / 0.8 = 5$. Its average is $(0 + 5 + 5 + 5 + 5) / 5 = 4$, as without dropout.
"""

# %%
problem("dropout_keeps_the_average")

# %% [markdown]
r"""
### Exercise: dropout

`rng.random(A.shape)` gives each entry its own random number between 0 and 1. Drop the entries whose number is below `rate`.
"""


# %%
def dropout(A, rate, rng):
    """The activations for one training step.

    A:       (m, units)
    rate:    the probability of dropping an entry, at least 0 and below 1
    returns: (m, units), with each entry either 0 or divided by 1 - rate
    """
    raise NotImplementedError


check(dropout)

# %% [markdown]
r"""
## 10. Two questions to settle

### Does dropout help on this little data?

We give a dense network 64 hidden units, which is about 17,000 weights, and only 200 digits. Luck matters with so few, so we average three runs at each rate.
"""


# %%
def with_dropout(rate, rng, weights, images):
    hidden = autodiff.relu(layer(Node(images.reshape(len(images), -1)), weights[0]))
    return layer(hidden * my.dropout(np.ones(hidden.value.shape), rate, rng), weights[1])


def dropout_run(rate, seed):
    model = partial(with_dropout, rate, np.random.default_rng(seed))
    weights = train(model, [(256, 64), (64, 10)], X[:200], y[:200], epochs=30, seed=seed)
    Z, Z_val = dense(weights, X[:200]).value, dense(weights, X_val).value  # dropout is off
    cost = softmax.cross_entropy(Z, network.one_hot(y[:200], 10))
    cost_val = softmax.cross_entropy(Z_val, network.one_hot(y_val, 10))
    return cost, cost_val, np.mean(Z_val.argmax(axis=1) == y_val)


by_rate = {}
for rate in [0, 0.2, 0.4, 0.6, 0.8, 0.9]:
    by_rate[rate] = np.mean([dropout_run(rate, seed) for seed in range(3)], axis=0)

# %% [markdown]
r"""
### Lab: the dropout rate

The sketch shows ten of the hidden units, with a cross for each dropped one.

**Predict first:** which rate gives the lowest training cost? Which gives the lowest validation cost?
"""

# %%
labs.dropout_rates(by_rate).show()

# %% [markdown]
r"""
The training cost is lowest with little or no dropout. A middle rate lowers the validation cost, but the accuracy stays near 82%. At 0.9, too few units are left, and both costs rise. So dropout helps a little. More data helps far more: with 3,000 digits, even our small dense network reached 89%.

### Is convolution alone enough for moved digits?

The CNN beat a dense network with as many weights. Was that due to the filters, or to the global pooling? Keep two convolutional layers, but end with 2 × 2 pooling. The last layer then reads 16 maps of 4 × 4, with a separate weight for each position. This network has 3,818 weights.

**Predict first:** on moved digits, will it behave like our CNN or like the dense network?
"""


# %%
def keeps_position(weights, images):
    maps = Node(images[..., None])
    for Theta in weights[:2]:
        maps = autodiff.relu(pool(convolutional_layer(maps, Theta), 2))
    return layer(maps.reshape(len(images), -1), weights[2])


other_weights = train(keeps_position, [(9, 8), (72, 16), (256, 10)], X, y, epochs=6)
other_scores = accuracies(keeps_position, other_weights)

curves = {"CNN, global pooling": cnn_scores, "CNN, 2 × 2 pooling": other_scores}
curves["dense"] = dense_scores
alt = (
    "With global pooling, accuracy stays high. Without it, accuracy falls, most for the dense one."
)
charts.curves(np.arange(4), curves, ("pixels moved", "test accuracy"), alt, ylim=(0, 1))

# %% [markdown]
r"""
It is between them. On centered digits, both CNNs beat the dense network. But convolution only makes the maps *move with* the digit. Pooling is what discards the position, and small blocks discard only small moves.

## 11. Larger networks

Networks for photographs have dozens of layers and millions of weights. Two more things make them practical.

### Batch normalization

Gradient descent works best when the features have similar scales. You can standardize the inputs once, but each hidden layer makes new features, whose scales change during training.
**Batch normalization** standardizes each unit's scores $z$ again in every step. It uses their mean $\mu$ and standard deviation $\sigma$ in the current mini-batch:

$$z := \gamma \, \frac{z - \mu}{\sigma} + \beta$$

The weights $\gamma$ (gamma) and $\beta$ (beta) are learned, so each unit can still choose its scale. Take a mini-batch with the scores 10 and 30, and let $\gamma = 3$ and $\beta = 1$.

1. The mean is 20, and the standard deviation is 10.
2. The standardized scores are −1 and 1.
3. They become $3 \times (-1) + 1 = -2$ and $3 \times 1 + 1 = 4$.

The scores 100 and 300 would give the same result. So the size of a layer's output does not depend on the earlier layers, and deep networks can usually train with a larger learning rate. For predictions, averages of $\mu$ and $\sigma$ from training are used.
"""

# %%
problem("batch_normalization_by_hand")

# %% [markdown]
r"""
### GPUs

Most of a large network's arithmetic is in matrix products, forward and backward. Each entry of a product can be computed without waiting for any other. Your computer's main processor, the CPU, has a few fast cores. A GPU (week 10) has thousands of simple ones, which compute many entries at once.
It runs the same algorithm, often tens of times faster. A network as small as ours gains little, because it cannot keep so many cores busy.

---

**End of sitting 5.** NumPy cannot use a GPU, so people use a deep-learning library. How much of one will you recognize?
"""

# %% [markdown]
r"""
## 12. The same in PyTorch

PyTorch is the most widely used of these libraries. It is a large download, so the course does not install it. Until you do, this section's cells show the command, which gets the smaller build for a CPU.
On Windows, the command begins with `.uv\bin\uv`. If you installed the course with pip or conda, follow the "Get Started" page of PyTorch's website, and choose CPU. You can also just read on.

A **tensor** is PyTorch's `Node`. With `requires_grad=True`, the operations on it are recorded. This cell builds the graph of section 1, and gives the slopes 36 and 45.
"""

# %% tags=["varies"]
if pytorch.available():
    import torch
    from torch import nn

    a = torch.tensor(3.0, requires_grad=True)
    b = torch.tensor(2.0, requires_grad=True)
    c = a * b
    ((c + a) * c).backward()
    print(a.grad, b.grad)

# %% [markdown]
r"""
Your `backward` started every slope at 0. PyTorch's does not: it *adds* to what is already in each weight's `.grad`. So training must clear the slopes before every batch. These five steps train almost any model:

| Step | Code |
|---|---|
| 1. Clear the old slopes | `optimizer.zero_grad()` |
| 2. Forward pass | `logits = model(X_batch)` |
| 3. Loss; this applies softmax itself | `loss = nn.functional.cross_entropy(logits, y_batch)` |
| 4. Backward pass | `loss.backward()` |
| 5. Update the weights | `optimizer.step()` |

The `optimizer` holds the model's weights, and a rule for updating them, such as Adam. A model also has two modes. `model.train()` switches dropout on, and is the mode of a new model. `model.eval()` switches it off, for predictions.

### Exercise: the training loop

In each epoch, do the five steps for each batch. The check runs your loop on a small network, and compares the weights with those from a correct loop.
"""


# %% tags=["varies"]
def train_in_torch(model, optimizer, batches, epochs):
    """Train the model in place. `batches` is a list of pairs (X_batch, y_batch)."""
    raise NotImplementedError  # Your turn


loop_is_right = pytorch.check_loop(train_in_torch)

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
def train_in_torch(model, optimizer, batches, epochs):
    for epoch in range(epochs):
        for X_batch, y_batch in batches:
            optimizer.zero_grad()
            logits = model(X_batch)
            loss = nn.functional.cross_entropy(logits, y_batch)
            loss.backward()
            optimizer.step()
```

</details>

Once your loop is right, the next cell trains our CNN with it. `nn.Conv2d(8, 48, 3)` reads 8 channels with 48 filters of 3 × 3. PyTorch puts the channels before the height and the width.
Like our own version, this network reads about nine in ten of the moved digits.
"""

# %% tags=["varies"]
if pytorch.available() and loop_is_right:
    torch.manual_seed(0)
    torch_cnn = nn.Sequential(
        nn.Conv2d(1, 8, 3, padding=1),
        nn.MaxPool2d(2),
        nn.ReLU(),
        nn.Conv2d(8, 48, 3, padding=1),
        nn.MaxPool2d(8),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(48, 10),
    )
    X_torch, y_torch = torch.tensor(X[:, None]).float(), torch.tensor(y)  # (m, 1, 16, 16), (m,)
    batches = list(zip(X_torch.split(25), y_torch.split(25), strict=True))
    train_in_torch(torch_cnn, torch.optim.Adam(torch_cnn.parameters(), lr=0.01), batches, 6)

    torch_cnn.eval()
    with torch.no_grad():  # predictions need no record
        answers = torch_cnn(torch.tensor(moved[2][:, None]).float()).argmax(1).numpy()
    print(f"moved by 2: {np.mean(answers == y_test):.2f}")

# %% [markdown]
r"""
### Exercise: two broken loops

Both of these loops run without an error, and both train wrongly. Repair each by moving or adding one line. You can find the bugs without PyTorch.
"""


# %% tags=["varies"]
def first_loop(model, optimizer, batches, epochs):  # Your turn: repair it.
    for _ in range(epochs):
        optimizer.zero_grad()
        for X_batch, y_batch in batches:
            loss = nn.functional.cross_entropy(model(X_batch), y_batch)
            loss.backward()
            optimizer.step()


first_is_right = pytorch.check_loop(first_loop)

# %% [markdown]
r"""
<details><summary><b>The first bug</b></summary>

The slopes are cleared only once in each epoch. So every step also uses the slopes of all the earlier batches of that epoch. Move `zero_grad` into the inner loop:

```python
def first_loop(model, optimizer, batches, epochs):
    for _ in range(epochs):
        for X_batch, y_batch in batches:
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(X_batch), y_batch)
            loss.backward()
            optimizer.step()
```

</details>

The second loop prints a cost after each epoch. Its model has dropout.
"""


# %% tags=["varies"]
def second_loop(model, optimizer, batches, epochs):  # Your turn: repair it.
    for _ in range(epochs):
        for X_batch, y_batch in batches:
            optimizer.zero_grad()
            nn.functional.cross_entropy(model(X_batch), y_batch).backward()
            optimizer.step()
        model.eval()
        print(nn.functional.cross_entropy(model(X_batch), y_batch).item())


second_is_right = pytorch.check_loop(second_loop)

# %% [markdown]
r"""
<details><summary><b>The second bug</b></summary>

After the first epoch, `model.eval()` switches dropout off, and nothing switches it on again. Begin each epoch with `model.train()`:

```python
def second_loop(model, optimizer, batches, epochs):
    for _ in range(epochs):
        model.train()
        for X_batch, y_batch in batches:
            optimizer.zero_grad()
            nn.functional.cross_entropy(model(X_batch), y_batch).backward()
            optimizer.step()
        model.eval()
        print(nn.functional.cross_entropy(model(X_batch), y_batch).item())
```

</details>

---

**End of sitting 6.** You have built the main parts of a deep-learning library. Will your network work on pictures that are not digits?
"""

# %% [markdown]
r"""
## Quiz
"""

# %%
quiz("week16")

# %% [markdown]
r"""
## Summary

Automatic differentiation records each operation with its local derivatives. The backward pass goes through that record in reverse topological order. It multiplies along each arrow, and adds where a value was used more than once.

| Part | What it does | Why |
|---|---|---|
| Convolution | uses one filter on every window | finds a pattern anywhere, with few weights |
| Padding | adds a border of zeros | keeps the size of a map |
| Stride | skips positions | makes a smaller map |
| Max pooling | keeps each block's largest number | discards exact position |
| Dropout | sets random activations to 0 in training | reduces overfitting |
| Batch normalization | standardizes scores in each mini-batch | makes deep networks easier to train |

## On your own

A warehouse photographs clothes on a moving belt, so an item can be anywhere in the picture. We made these pictures by placing small photographs from Zalando Research's Fashion-MNIST at random. They have 28 × 28 pixels, and there are ten kinds, numbered 0 to 9.
"""

# %%
from coursekit.exercises.tasks import week16 as task

belt, belt_kinds, belt_new = task.load()

alt = "Eight pictures, each with a small item of clothing in a different place."
networks.digits(belt[:8].reshape(8, -1), [f"kind {kind}" for kind in belt_kinds[:8]], alt)

# %% [markdown]
r"""
Learn from the 1,400 pictures in `belt`, and predict the kind of each of the 600 in `belt_new`. Get **at least 65%** right. Use this week's functions, or PyTorch. Before you train, work out the shape after each layer on paper: `cnn_layers` pools with the fixed size 8, which will not cover your last map. Allow 35 minutes.
"""

# %%
belt_answers = None  # 600 numbers from 0 to 9

check("scattered_clothes", belt_answers)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Could augmentation have done the same?

Augmentation adds changed copies of the training examples. Give the dense network each digit in seven positions, from 3 pixels left to 3 pixels right.

**Predict first:** will it now match the CNN?
"""

# %%
X_seven = np.concatenate([np.roll(X, shift, axis=2) for shift in range(-3, 4)])
augmented = train(dense, [(256, 15), (15, 10)], X_seven, np.tile(y, 7), epochs=3)
augmented_scores = accuracies(dense, augmented)

print("moved by:", np.arange(4))
print("accuracy:", augmented_scores.round(2))

# %% [markdown] next="week17_language"
r"""
It reads moved digits far better than before, but not as well as the CNN. Its 15 hidden units must learn each stroke again in each position, and it would need more of them. Augmentation puts your knowledge into the data, and convolution puts it into the network. In practice, people use both.

### Why go backward?

Slopes can also travel forward: start with 1 at one weight, and carry it through the graph to the loss. That is called forward mode. It gives the slope for *one* weight, so our CNN would need 4,074 passes. Your `backward` uses reverse mode, which gives all the slopes of one loss in one pass. Its price is memory, because the whole record must be kept until the backward pass has read it.

Building automatic differentiation on single numbers first follows the manner of Andrej Karpathy's micrograd. The digits are part of MNIST, by Yann LeCun and Corinna Cortes.

**Previous:** [Project 3: Riders](project3_riders.ipynb) · **Next:** [Week 17: Language](week17_language.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
