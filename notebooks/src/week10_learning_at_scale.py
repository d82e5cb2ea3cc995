# %% [markdown]
r"""
# Week 10: Learning at scale

You are booking a flight out of New York, and you have a connection to make. All you know is what the timetable says. How likely is the plane to be late?

Logistic regression can answer that. The new difficulty is the amount of data. Every step of gradient descent reads every example. With a hundred million flights, you would read a hundred million rows, move $\theta$ a little, and start reading again.
There are two solutions: read less for each step, or share the reading among many processors. You will:

- write **stochastic gradient descent**, and use it to predict late flights;
- train on **mini-batches**, and see why a **GPU** makes that fast;
- follow a changing world with **online learning**;
- divide a gradient among several computers with **map-reduce**.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: one example for each step | `stochastic_epoch` | 65 minutes |
| 2 | 3–4: mini-batches and GPUs | `mini_batches` | 45 minutes |
| 3 | 5–6: is it working? | `windowed_cost`, a plot | 60 minutes |
| 4 | 7–8: endless data, and many computers | `map_gradient`, `reduce_gradient` | 70 minutes |
| 5 | 9: your flight, the quiz; on your own | | 55 minutes |

First, recall logistic regression from week 3.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week10 as labs
from coursekit.models import features, large_scale, logistic, optimize
from coursekit.plots import charts
from coursekit.plots import week10 as plots

# %%
problem("recall_gradient_of_two_flights")

# %% [markdown]
r"""
## 1. Would a thousand rows do?

Our table holds 100,000 flights from 2013, recorded by the US Bureau of Transportation Statistics. A flight is late, $y = 1$, if it arrived at least 15 minutes behind schedule. Canceled flights are left out. The features are the scheduled hour and the distance, both scaled, and one-hot columns for the airline and the airport.

Your flight is in the future, so we **split the data by time**. We train on January to June, validate on July to September, and test on October to December. A random split would put flights from the same storm into all three sets, and would hide the changes from one season to the next. After the split, we shuffle the training set only.
"""

# %%
flights = datasets.load("flights").sort_values(["month", "day"])
late = (flights["arr_delay"] >= 15).to_numpy(dtype=float)
cuts = np.searchsorted(flights["month"], [7, 10])  # the rows where July and October begin

amounts = flights[["hour", "distance"]].to_numpy(dtype=float)
_, mu, sigma = features.scale_features(amounts[: cuts[0]])
categories = pd.get_dummies(flights[["carrier", "origin"]], dtype=float)
table = features.add_ones(np.column_stack([(amounts - mu) / sigma, categories]))

X_by_date, X_val, X_test = np.split(table, cuts)
y_by_date, y_val, y_test = np.split(late, cuts)
order = np.random.default_rng(0).permutation(len(y_by_date))
X, y = X_by_date[order], y_by_date[order]
print(f"X has shape {X.shape}, and {y.mean():.0%} of these flights were late")

# %% [markdown]
r"""
The cheapest method is to train on a random sample of the data. Would that lose anything? A learning curve, which plots the cost against the number of training examples, tells you.
"""

# %%
plots.when_more_data_helps()

# %% [markdown]
r"""
In the left sketch, the validation cost is still falling, so more rows will help. In the right one it is flat: only a better model will help.

Here is the validation cost for two flight models. One sees only the hour, and the other sees all 21 features. Each point is the average of up to four samples.

**Predict first:** which model has learned almost all it can from 1,000 flights?
"""

# %%
sizes, curves = [100, 300, 1000, 3000, 10_000, len(y)], {}
for name, n in [("hour only", 2), ("all features", 22)]:  # the first n columns of X
    curves[name] = []
    for m in sizes:
        samples = np.arange(len(y) // m * m).reshape(-1, m)[:4]  # each holds m row numbers
        fits = [logistic.fit(X[rows, :n], y[rows], lam=1) for rows in samples]
        curves[name].append(np.mean([logistic.cost(fit, X_val[:, :n], y_val) for fit in fits]))

alt = "The hour-only curve is flat from 1,000 examples. The other falls until about 10,000."
charts.curves(sizes, curves, ("training examples (log scale)", "validation cost"), alt, log="x")

# %% [markdown]
r"""
The hour-only model gains almost nothing after 1,000 rows. The larger model has more parameters to learn, and needs about 10,000. Even then it is no better on these later months.

So **draw the learning curve first**: a sample may be enough, as it is here. But a network with millions of parameters can still be improving after millions of examples, and then you need this week's methods. We practice them on the larger flight model, which is the harder one to train.

## 2. Stochastic gradient descent

The step that you wrote in week 1 is called **batch gradient descent**, because it uses the whole batch of $m$ examples:

$$\theta := \theta - \alpha \, \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

Each example has a gradient of its own: its error times its features. The batch gradient is the [average](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian) of them all. But you do not measure every person in a country to learn the average height. You measure a random sample, as an opinion poll does. In the same way, the average gradient of $b$ random examples is a **gradient estimate**. How good is it?

### Lab: estimate the gradient

The model here uses only the hour, and starts at $\theta = (0, 0)$. The black line is the exact step, from all 49,061 flights. Each orange dot is where the step would end for one sample of $b$ flights. A step into the gray half goes uphill: it raises the cost.

**Predict first:** can the estimate from one flight point uphill? With 100 flights, is it 100 times as accurate?
"""

# %%
labs.poll(X[:, 1], y).show()

# %% [markdown]
r"""
At $b = 1$, a fifth to a quarter of the steps point uphill. Those come from the late flights, which raise $\theta_0$ when it should fall. But two facts make estimates useful:

1. **They are right on average.** The dots surround the exact step. Over many small steps, their errors mostly cancel, while their progress adds up.
2. **A close estimate is expensive.** The distance from the exact step is proportional to $1 / \sqrt{b}$. So 100 times the work brings the estimate only 10 times closer.

It is therefore better to take many rough steps than one exact step. **Stochastic gradient descent** (SGD; stochastic means random) takes a step after every single example.
"""

# %%
plots.two_paths(X[:500, :2], y[:500])

# %% [markdown]
r"""
The stochastic path is irregular, but it comes near the minimum before batch descent has read enough for its first step. Its rule has no sum, and no $\frac{1}{m}$:

$$\theta := \theta - \alpha \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

Here are two steps with $\alpha = 0.1$. The second flight uses the $\theta$ that the first one produced.

| $\theta$ before | $x$ | $y$ | $h = g(\theta^T x)$ | Error $h - y$ | $\alpha$ × error × $x$ | $\theta$ after |
|---|---|--:|--:|--:|---|---|
| (0, 0) | (1, 2) | 1 | $g(0) = 0.5$ | −0.5 | (−0.05, −0.1) | (0.05, 0.1) |
| (0.05, 0.1) | (1, −1) | 0 | $g(-0.05) = 0.49$ | 0.49 | (0.049, −0.049) | (0.001, 0.149) |
"""

# %%
problem("stochastic_step_by_hand")

# %% [markdown]
r"""
The whole algorithm is: shuffle the examples, take one step for each, and repeat. One pass through the data is an **epoch**. In an epoch, batch descent takes one step and stochastic descent takes $m$. On a large data set, one to ten epochs are usually enough.

### Exercise: a stochastic epoch

Follow the table. You need a loop, because each step uses the result of the one before. `zip(X, y)` gives one row and its label at a time, and `logistic.sigmoid` is $g$. The rows are already shuffled.
"""


# %%
def stochastic_epoch(theta, X, y, alpha):
    """One step of logistic regression for each example, in the order given.

    theta:   (n + 1,) where to start
    X:       (m, n + 1) with its column of ones
    y:       (m,) of 0s and 1s
    returns: (m + 1, n + 1) every θ visited, the starting one first
    """
    raise NotImplementedError


check(stochastic_epoch)

# %% [markdown]
r"""
Now compare your function with batch descent, each with an α that suits it. We also try the flights in order of date, unshuffled.

**Predict first:** the unshuffled run sees exactly the same examples. Will it do as well?
"""

# %%
zero = np.zeros(22)
batch_path = optimize.gradient_descent(logistic.gradient, zero, X, y, alpha=3, steps=10)
thetas = {
    "batch, 1 epoch": batch_path[1],
    "batch, 10 epochs": batch_path[10],
    "stochastic, 1 epoch": my.stochastic_epoch(zero, X, y, 0.001)[-1],
    "the same, unshuffled": my.stochastic_epoch(zero, X_by_date, y_by_date, 0.001)[-1],
}
for name, theta in thetas.items():
    J, h = logistic.cost(theta, X, y), logistic.sigmoid(X @ theta)
    print(f"{name:>20}: training J = {J:.3f}, expects {h.mean():.0%} to be late")

# %% [markdown]
r"""
One stochastic epoch does as well as ten batch epochs, with a tenth of the reading. But without the shuffle, it is worse than a single batch step.

Later steps partly undo earlier ones, so the last examples count most. The unshuffled run ends in the last week of June, when about half of the flights were late. So it expects too many late flights. Real files are nearly always sorted by something: **shuffle the training set first**.

---

**End of sitting 1.** One example gives a rough gradient, and all of them give a slow one. Is something in between better than both?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Mini-batches

**Mini-batch gradient descent** uses $b$ examples for each step. It trained the networks of weeks 4 and 5.

$$\theta := \theta - \alpha \, \frac{1}{b} \sum_{i \text{ in the mini-batch}} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

The **batch size** $b$ is often between 10 and 256. Setting $b = 1$ gives stochastic descent, and $b = m$ gives batch descent. With 25 examples and $b = 10$, the mini-batches hold 10, 10 and 5 examples, so an epoch has three steps. The last step divides by 5.

Why use 10 examples, if they give an estimate only 3 times closer? Because they take much less than 10 times as long. Starting a NumPy operation takes longer than the arithmetic of one row, so `X_batch @ theta` takes about the same time for ten rows as for one.
"""

# %%
problem("count_mini_batch_steps")

# %% [markdown]
r"""
### Exercise: make the mini-batches

`rng.permutation(m)` gives the numbers from 0 to $m - 1$ in a random order. If `rows` is an array of row numbers, `X[rows]` picks those rows. A slice that runs past the end of an array just stops there.
"""


# %%
def mini_batches(X, y, b, rng):
    """Shuffle the examples, and deal them out b at a time.

    X:       (m, n + 1)
    y:       (m,)
    returns: a list of pairs (X_batch, y_batch) that holds every example once;
             the last pair is shorter if b does not divide m
    """
    raise NotImplementedError


check(mini_batches)

# %% [markdown]
r"""
An epoch is now the loop of gradient descent, with a different mini-batch in each step.
"""

# %%
theta_mini = zero
for X_batch, y_batch in my.mini_batches(X, y, 10, np.random.default_rng(0)):
    theta_mini = theta_mini - 0.01 * logistic.gradient(theta_mini, X_batch, y_batch)

print(f"mini-batch, 1 epoch: training J = {logistic.cost(theta_mini, X, y):.3f}")

# %% [markdown]
r"""
The cost is about the same as before, after a tenth as many steps. The lab shows why we made α ten times as large.

### Lab: three descents

All three methods learn the hour-only model from 1,000 flights, with the same start, the same α, and three epochs. The right panel shows how far the cost is above its minimum.

**Predict first:** as you raise α to 3, which method gets worse first? Which one gains most?
"""

# %%
labs.three_descents(X[:1000, 1], y[:1000], stochastic_epoch, mini_batches).show()

# %% [markdown]
r"""
Stochastic descent gets worse first, because a large α enlarges the error of each estimate. Batch descent has an exact gradient and only three steps, so it needs the large α.

Now compare three curves: stochastic at α = 0.01, mini-batch at α = 0.1 with $b = 10$, and mini-batch at α = 1 with $b = 100$. They fall at about the same rate. In the formula, each example's gradient is multiplied by $\alpha / b$, and that is 0.01 in all three. So **when you multiply $b$ by a number, multiply α by it too**. This works until α is too large even for batch descent.
"""

# %%
problem("alpha_for_a_larger_batch")

# %% [markdown]
r"""
## 4. What a GPU does

A **core** is a part of a processor that can compute on its own. Your computer's main processor, the **CPU**, has a few fast cores, and each can do a different job. A **GPU** (graphics processing unit) has thousands of simple cores, which all apply the same operation to different numbers at the same time.

Training needs the same kind of work. Passing a mini-batch through a layer of a network is one matrix product, with one entry for each example and each unit. Every entry is computed in the same way: multiply the example's inputs by the unit's weights, and add. **No entry needs the result of another**, so they can be computed **in parallel**, which means at the same time.
"""

# %%
plots.cpu_and_gpu()

# %% [markdown]
r"""
Each square is an entry, and the blue ones are being computed. Take a mini-batch of 100 examples and a layer of 400 units. The product has $100 \times 400 = 40{,}000$ entries. If each core computes one entry per round, 4 cores need 10,000 rounds, and 4,000 cores need 10. A GPU's cores are slower, and must wait for data from memory, so the real gain is smaller: often 10 to 100 times.

A GPU cannot take the *steps* in parallel, because each needs the $\theta$ from the one before. So each step must hold enough work for all the cores. That is why large networks use mini-batches of hundreds. NumPy uses only the CPU. Deep-learning libraries such as PyTorch can use a GPU.
"""

# %%
problem("rounds_on_a_gpu")

# %% [markdown]
r"""
---

**End of sitting 2.** You can take thousands of cheap steps. But computing $J$ still reads every example. How can you tell whether the steps are helping?
"""

# %% [markdown]
r"""
## 5. Is it working?

To take a stochastic step, we compute $h$ for one example. With almost no more work we can record that example's log loss, **just before** the update:

$$\text{loss} = -y \log h - (1 - y) \log(1 - h)$$

If a flight was late and the model said $h = 0.25$, we record $-\log 0.25 = 1.39$. The [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms) is the natural one.

Why before? After the update, the model has just been adjusted to fit that very example, so the loss is too low. Before it, in the first epoch, the example is new to the model, like a validation example.

Single losses vary too much to read. So we average each **window** of consecutive losses, commonly 1,000 or 5,000 of them. We call these averages the windowed cost. With a window of 2, the losses 1, 3, 2, 6, 5 give $(1 + 3)/2 = 2$ and $(2 + 6)/2 = 4$. The 5 does not fill a window, and is left out.
"""

# %%
problem("average_losses_in_windows")

# %% [markdown]
r"""
### Exercise: the windowed cost

A loop over slices is fine.
"""


# %%
def windowed_cost(costs, window):
    """The mean of the first `window` costs, of the next `window`, and so on.

    costs:   (m,)
    returns: (m // window,) leaving out an incomplete window at the end
    """
    raise NotImplementedError


check(windowed_cost)

# %% [markdown]
r"""
### Draw it yourself

The next cell runs your descent on 30,000 flights, and records each loss before its update. Use `my.windowed_cost` to plot `losses` with windows of 100 and of 2,000. Put the number of examples read on the horizontal axis. Which curve shows the progress?
"""

# %%
path = my.stochastic_epoch(zero, X[:30_000], y[:30_000], 0.001)
losses = large_scale.example_costs(path[:-1], X[:30_000], y[:30_000])  # each θ with its next flight

# %%
# Your turn: plot the windowed cost for both windows.

# %% [markdown]
r"""
<details><summary><b>One way to draw it</b></summary>

```python
for window in [100, 2000]:
    averages = my.windowed_cost(losses, window)
    plt.plot(window * np.arange(1, len(averages) + 1), averages, label=f"window {window}")
plt.xlabel("examples read")
plt.ylabel("average loss")
plt.legend()
plt.show()
```

The narrow window shows mostly noise. The wide one falls, and then stays near 0.55. The training is the same: the window changes only what you can see.

</details>

## 6. Does stochastic descent converge?

Batch descent slows down by itself, because the gradient shrinks to zero at the minimum. At the minimum, however, the examples' gradients are zero only *on average*. A late flight still moves $\theta$ one way, and a punctual flight moves it the other way.

To make the steps shrink, we can let α **decay**. If $t$ is the number of steps taken so far, and $c_1$ and $c_2$ are constants that you choose:

$$\alpha = \frac{c_1}{t + c_2}$$

With $c_1 = 10$ and $c_2 = 100$, α starts at $10/100 = 0.1$. It is $10/200 = 0.05$ at step 100, and 0.01 at step 900. So $c_1 / c_2$ is the starting α, and $c_2$ is the step at which it has halved.
"""

# %%
problem("decayed_learning_rate")

# %% [markdown]
r"""
We now measure the distance from $\theta$ to the minimum of the hour-only model, with two constant values of α and with a decaying one.

**Predict first:** with a constant α, does the distance keep shrinking?
"""

# %%
X_hour, y_hour, start = X[:20_000, :2], y[:20_000], np.zeros(2)
best = logistic.fit(X_hour, y_hour)

paths = {f"α = {a}": my.stochastic_epoch(start, X_hour, y_hour, a) for a in [0.4, 0.1]}
paths["α = 10/(t + 25)"] = large_scale.decaying_epoch(start, X_hour, y_hour, c1=10, c2=25)
distances = {}
for name, visited in paths.items():
    distances[name] = my.windowed_cost(np.linalg.norm(visited[1:] - best, axis=1), 1000)

alt = "With a constant α the distance stays level. With a decaying α it falls toward zero."
steps = 1000 * np.arange(1, 21)
charts.curves(steps, distances, ("step t", "distance to the minimum"), alt, ylim=(0, 0.8))

# %% [markdown]
r"""
No. **With a constant α, stochastic descent keeps moving around the minimum.** A quarter of the α gives about half the distance. Only with decay does it approach zero. But decay gives you two numbers to tune, and a small constant α is often close enough, so try that first.

### Lab: read the curve

This is the windowed cost of the model with all the features. A window of easy flights can fall below the dashed line. Try α = 0.3, and then add decay with $c_2 = 300$. Then try α = 0.0001, without decay and with $c_2 = 100$.

**Predict first:** if the curve is flat, has descent found the minimum?
"""

# %%
labs.monitoring(X[:30_000], y[:30_000], windowed_cost).show()

# %% [markdown]
r"""
Not always. At α = 0.3 the curve is flat but high, because the steps are too large to stay near the minimum. Decay repairs that. At α = 0.0001 the data ends before descent arrives, and decay makes it worse: the curve is flat at 0.69, because $\theta$ has hardly moved.

In real work, no dashed line shows the lowest possible cost. So change α, and see whether the curve drops.

| If the curve | Try |
|---|---|
| is too noisy to read | a wider window |
| is still falling at the end | a larger α, or another epoch |
| rises, or is flat while α is large | a smaller α, or decay |
| is flat after α has become tiny | a larger $c_2$, or a larger starting α |
| stays high for every α | better features |

---

**End of sitting 3.** So far, the data has been one table on one computer. What if it never ends, or does not fit?
"""

# %% [markdown]
r"""
## 7. Online learning

A travel site shows each visitor an offer. The features $x$ describe the offer and the visitor, and $y = 1$ if the visitor clicks. The site wants to predict the probability of a click, called the **click-through rate**, so that it can show the best offers.

Visitors keep arriving, and stochastic descent needs only one example at a time. So we need not store a training set. **Online learning** repeats three steps forever:

1. Compute $h$ for each offer with the current $\theta$, and show the one with the highest.
2. See whether the visitor clicks.
3. Take one stochastic step on that $(x, y)$, and discard the example.

The last examples count most, which spoiled the unshuffled run. Here it is useful. People may want discounts this year and comfort next year. Such a change in the pattern is called **drift**, and the model follows it.

### Lab: follow the drift

These 4,000 visitors are generated, so we know the true $\theta$. Its weights rise and fall in cycles. The left panel shows your `stochastic_epoch` following one weight. The right panel shows how much higher its loss is than that of the true $\theta$, for each α.

**Predict first:** when the drift is faster, does the best α go up or down? Try all three speeds.
"""

# %%
labs.drift(stochastic_epoch).show()

# %% [markdown]
r"""
Up. The best α is 0.01 with no drift, 0.1 with one cycle, and 0.3 with six.

A small α averages over many past visitors, so the model is steady but out of date. A large α is up to date, but depends too much on the last few people. So **where there is drift, do not let α decay to zero**. The model would stop learning while the world kept changing.

## 8. Map-reduce

The second solution keeps the exact batch gradient, and shares the work. The gradient is built from a sum, and a sum can be added up in pieces. Take 400 examples and four computers, called **workers**. Each holds a **partition** of 100 rows. Here is one entry of the gradient, with made-up sums.
"""

# %%
plots.map_reduce([12, -4, 20, -8], rows=100)

# %% [markdown]
r"""
In the **map** step, worker $k$ adds up the gradients of its own examples. No worker needs another's result, so they all work in parallel.

$$s_k = \sum_{i \text{ in partition } k} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

In the **reduce** step, one computer adds their sums, and divides by the total number of examples:

$$\text{gradient} = \frac{s_1 + s_2 + s_3 + s_4}{m}$$

In the picture, that is $(12 - 4 + 20 - 8) / 400 = 0.05$. This is the exact gradient, not an estimate. Map-reduce suits any algorithm whose main work is a sum over examples, such as backpropagation or K-means. If there is a regularization term, add it once, after the reduce step.

Why not send averages? Suppose that one worker has 1 row with a sum of 6, and another has 3 rows with a sum of 6. The gradient is $12 / 4 = 3$. But their averages are 6 and 2, and the average of those is 4: the single row counts too much. So **each worker sends its sum and its number of rows**.
"""

# %%
problem("reduce_unequal_partitions")

# %% [markdown]
r"""
### Exercise: the map step

Write the gradient, without dividing by $m$.
"""


# %%
def map_gradient(theta, X, y):
    """One worker's job, given only its own rows.

    theta:   (n + 1,)
    X:       (rows, n + 1) with its column of ones
    y:       (rows,) of 0s and 1s
    returns: a pair: the sum of (h − y) x, of shape (n + 1,), and the number of rows
    """
    raise NotImplementedError


check(map_gradient)

# %% [markdown]
r"""
### Exercise: the reduce step

Add the sums, add the counts, and divide once.
"""


# %%
def reduce_gradient(results):
    """The gradient over all the examples.

    results: a list with one pair (sum, number of rows) from each partition
    returns: (n + 1,)
    """
    raise NotImplementedError


check(reduce_gradient)

# %% [markdown]
r"""
Now run ten steps of descent with your two functions, on 400 flights in four unequal partitions. This notebook does each worker's job in turn.
"""

# %%
ends = [20, 100, 220]
partitions = list(zip(np.split(X[:400], ends), np.split(y[:400], ends), strict=True))

theta_shared = zero
for _ in range(10):
    results = [my.map_gradient(theta_shared, X_part, y_part) for X_part, y_part in partitions]
    theta_shared = theta_shared - 3 * my.reduce_gradient(results)

theta_alone = optimize.gradient_descent(logistic.gradient, zero, X[:400], y[:400], 3, 10)[-1]
print("the same θ as batch descent:", np.allclose(theta_shared, theta_alone))

# %% [markdown]
r"""
### When is it faster?

A group of workers is called a **cluster** (unrelated to the clusters of K-means). Its workers can also be the cores of one computer. Sending a row takes longer than multiplying it by $\theta$, so each partition is sent once and stays on its worker. In each step, only $\theta$ and the sums travel.

Those messages still take time, called the **communication overhead**. It is about the same for any number of rows, and more workers do not reduce it. Here it is 20 milliseconds (ms).
"""

# %%
plots.toll(20, light=10, heavy=200)

# %% [markdown]
r"""
With $w$ workers, each as fast as one computer alone:

$$\text{time on the cluster} \approx \text{overhead} + \frac{\text{time alone}}{w}$$

The **speedup** is the time alone divided by the time on the cluster. The heavy job takes $20 + 200/2 = 120$ ms, a speedup of $200/120 = 1.7$. The light job takes $20 + 10/2 = 25$ ms, a speedup of 0.4: the cluster is slower.
"""

# %%
problem("speedup_of_a_cluster")

# %% [markdown]
r"""
A cluster helps when a step's arithmetic takes much longer than its messages, or when the data does not fit on one computer. So try a sample first, then mini-batches, and only then a cluster. "Going deeper" starts a real one.

---

**End of sitting 4.** You have all the methods. So how likely is your plane to be late?
"""

# %% [markdown]
r"""
## 9. Will your flight be late?

In section 1, the extra features did not lower the validation cost, so we choose the hour-only model. Your `stochastic_epoch` trains it, reading each flight once. Then we use the test set for the first time. For each hour, a dot shows the share of flights that really were late from October to December.
"""

# %%
final = my.stochastic_epoch(np.zeros(2), X[:, :2], y, 0.001)[-1]

hours = np.arange(6, 22)
predicted = logistic.sigmoid(final[0] + final[1] * (hours - mu[0]) / sigma[0])
observed = np.array([y_test[amounts[cuts[1] :, 0] == hour].mean() for hour in hours])
for hour in [7, 19]:
    print(f"{hour:2}:00  predicted {predicted[hour - 6]:.0%}, observed {observed[hour - 6]:.0%}")

alt = "The predicted chance of a late arrival rises through the day. The test flights level off at 15:00."
axes = ("scheduled hour of departure", "probability of being late")
charts.curves(hours, {"your model": predicted}, axes, alt, points=(hours, observed), ylim=(0, 0.5))

# %% [markdown]
r"""
**Fly in the morning.** A flight at 7:00 is late about one time in seven, and a flight at 19:00 about one time in three. The predictions are mostly a little high, partly because fewer flights were late in the test months: 23%, against 26% in training. After 15:00 the real share almost stops rising, and one feature cannot follow that.

### The same in scikit-learn

`SGDClassifier` is stochastic gradient descent. Its `partial_fit` continues from the current $\theta$, so you can give it a huge file one piece at a time, or use it for online learning. Our α is its `eta0`. Its `alpha` is a regularization strength. We turn its intercept off, because `X` has a column of ones.
"""

# %%
from sklearn.linear_model import SGDClassifier

library = SGDClassifier(loss="log_loss", penalty=None, fit_intercept=False, shuffle=False)
library.set_params(learning_rate="constant", eta0=0.001)
for rows in np.array_split(np.arange(len(y)), 5):
    library.partial_fit(X[rows, :2], y[rows], classes=[0, 1])

print("your θ:        ", final.round(3))
print("scikit-learn's:", library.coef_[0].round(3))

# %% [markdown]
r"""
## Quiz
"""

# %%
quiz("week10")

# %% [markdown]
r"""
## Summary

Draw the learning curve first, because a sample may be enough. If it is not:

| Method | Examples per step | Good for | Remember |
|---|---|---|---|
| Batch | $m$ | an exact gradient | each step reads everything |
| Stochastic | 1 | progress from the first row | shuffle; it converges only if α decays |
| Mini-batch | $b$ | matrix products, and so GPUs | raise α with $b$ |
| Online | 1, then discarded | endless or drifting data | keep α above zero |
| Map-reduce | $m$, among workers | heavy steps, or huge data | each step has communication overhead |

To monitor descent, record each loss before its update, and average over a window. To predict the future, test on later data than you trained on.

## On your own

An archive holds 45,222 records from a 1994 US census survey, prepared by Barry Becker and Ronny Kohavi. You want a logistic regression that says who earned over 50,000 dollars. Pretend that the archive is enormous and slow. You can reach it only by calling `read(rows)` with some row numbers, which gives those rows of $X$ and $y$. **At most 100 rows fit in memory at once, and you may read 10,000 in all.**

$X$ is scaled, and has its column of ones. Here is a `read` to practice with.
"""

# %%
from coursekit.exercises.tasks import week10 as task

X_archive, y_archive = task.load()


def read(rows):
    return X_archive[rows], y_archive[rows]


print("shape:", X_archive.shape)
print(f"high earners: {y_archive[:100].mean():.0%} of the first 100 rows,", end=" ")
print(f"{y_archive[-100:].mean():.0%} of the last 100")

# %% [markdown]
r"""
Write a function `learn_from_archive(read, m)`, where `m` is the number of rows. It must return a θ whose cost on the whole file is **within 4% of the minimum**. You choose the rows, their order, the batch size and α. The check passes in its own `read`, which counts the rows that you read and the rows that you keep. Allow 25 minutes.
"""

# %%
learn_from_archive = None  # replace this line with your function

check("slow_archive", learn_from_archive)

# %% [markdown]
r"""
**Before week 11,** find the bugs in [the review's cases for weeks 7 to 10](review.ipynb#After-weeks-7-to-10).

## Going deeper

Nothing later in the course needs this section.

### A real cluster

The library **Dask** runs a cluster. Each worker is a separate Python program with its own memory, and a **scheduler** gives the workers their jobs. `Partitions` sends each worker its rows once. Its `map` then sends only $\theta$ and the function to call.

The next cell starts two workers, which only your own computer can reach, and repeats the ten steps of section 8 on them. They stop when the `with` block ends. Starting them takes several seconds, so the cell is switched off. <in-jupyterlab>Set `USE_CLUSTER = True` to run it. Once your two functions pass, delete `large_scale.` in front of them, and your own code will run.
"""

# %%
USE_CLUSTER = False
ADDRESS = None  # or that of a running scheduler, such as "tcp://127.0.0.1:8786"

if USE_CLUSTER:
    from coursekit import cluster

    with cluster.connect(ADDRESS, workers=2) as client:
        on_workers, theta_dask = cluster.Partitions(client, partitions), zero
        for _ in range(10):
            sums = on_workers.map(large_scale.map_gradient, theta_dask)
            theta_dask = theta_dask - 3 * large_scale.reduce_gradient(sums)
    print("the same θ as batch descent:", np.allclose(theta_dask, theta_alone))

# %% [markdown]
r"""
### Timing the cluster

With the same switch on, the next cell times one gradient on generated rows, alone and on two workers. It does so for logistic regression, and for a network with 100 hidden units.

**Predict first:** both models get the same rows. Will the cluster help them equally?
"""

# %% tags=["varies"]
if USE_CLUSTER:
    with cluster.connect(ADDRESS, workers=2) as client:
        for name, hidden in [("logistic regression", 0), ("network", 100)]:
            timings = [cluster.time_one_step(client, m, hidden=hidden) for m in [1000, 100_000]]
            print(f"{name}: {cluster.verdict(timings)}")
            for timing in timings:
                alone, shared = 1000 * timing.alone, 1000 * timing.shared
                print(f"{timing.rows:9,} rows: {alone:6.1f} ms alone, {shared:6.1f} ms shared")

# %% [markdown]
r"""
No. What matters is the time alone, not the number of rows. The cluster's shortest time is almost all communication overhead. Two workers save half of the time alone, so they are faster only if the time alone is more than twice the overhead. Logistic regression does so little with each row that it usually needs millions of rows for that. The network needs far fewer. If only one core is free, the workers take turns, and the cluster is slower at every size.

### A cluster of several computers

Install the course on each computer. Run `dask scheduler` on one. On the others, run `dask worker` followed by the address that the scheduler prints, and put that address in `ADDRESS`. Do this only on a network that you trust, because a scheduler runs any code that is sent to it. If a worker stops, the scheduler rebuilds its partitions on another, and the answer is the same.

For data too large for your own computer, give `Partitions` a list of functions, each of which loads one `(X, y)`. They are called on the workers, so the rows never pass through the notebook.

### The cores inside your computer

The cores of a CPU share one memory, so nothing has to be sent. The linear algebra library under NumPy uses this. It cuts a large matrix product into pieces, and gives each to a **thread**, a sequence of instructions that can run on a core of its own. Here we allow it one thread, and then one for each core.
"""

# %% tags=["varies"]
import os
from timeit import repeat

from threadpoolctl import threadpool_limits

square = np.random.default_rng(0).normal(size=(700, 700))
for threads in [1, os.cpu_count()]:
    with threadpool_limits(threads):
        seconds = min(repeat(lambda: square @ square, number=1, repeat=3))
    print(f"threads: {threads}, time: {1000 * seconds:.0f} ms")

# %% [markdown] next="week11_photo_ocr"
r"""
If the second time is shorter, `@` has been using several cores for you all along. If it is not, your cores are busy, or your library chooses its own number of threads, as Apple's does. Only the matrix products are shared in this way. `np.exp` and Python's loops use one core, so separate workers can still be faster.

**Previous:** [Week 9: Anomalies and recommenders](week09_anomalies_and_recommenders.ipynb) · **Next:** [Week 11: Photo OCR](week11_photo_ocr.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
