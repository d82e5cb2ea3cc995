# %% [markdown]
r"""
# Week 10: Learning at scale

You are booking a flight out of New York, and you have a connection to make. All you know is what the timetable says. How likely is the plane to be late?

Week 3's logistic regression can answer that. The new difficulty is the amount of data. Every step of gradient descent reads every example, so with a hundred million flights you would read a hundred million rows, move $\theta$ a little, and start reading again.
There are two ways out: read less for each step, or share the reading among many computers. By the end you will be able to:

- find out whether you need all that data in the first place;
- train with **stochastic** and **mini-batch** descent, and tell whether they are working;
- follow a changing world with **online learning**;
- spread a gradient over a cluster of computers with **map-reduce**, and measure whether it was worth it.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–4: reading less for each step | `stochastic_epoch`, `mini_batches`, `windowed_cost` | 75 minutes |
| 2 | 5–6: endless data, and many computers | `map_gradient`, `reduce_gradient` | 45 minutes |
| 3 | 7–8: two questions, and the test; on your own | | 45 minutes |
"""

# %%
import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week10 as labs
from coursekit.models import features, large_scale, logistic, optimize
from coursekit.plots import charts
from coursekit.plots import week10 as pictures

# %% [markdown]
r"""
## 1. Would a thousand rows do?

Our table holds 100,000 flights from 2013, recorded by the US Bureau of Transportation Statistics. That is few enough to check each shortcut against the exact answer. A flight is late, $y = 1$, if it arrives 15 minutes or more behind schedule. (Canceled flights are left out.)
The features are the scheduled hour and the distance, scaled, and one-hot columns for the month, the airline and the airport. We shuffle, and split 60/20/20 with `np.split`.
"""

# %%
flights = datasets.load("flights").sample(frac=1, random_state=0)
late = (flights["arr_delay"] >= 15).to_numpy(dtype=float)

amounts = flights[["hour", "distance"]].to_numpy(dtype=float)
_, mu, sigma = features.scale_features(amounts[:60_000])
categories = pd.get_dummies(flights[["month", "carrier", "origin"]].astype(str), dtype=float)
table = features.add_ones(np.column_stack([(amounts - mu) / sigma, categories]))

X, X_val, X_test = np.split(table, [60_000, 80_000])
y, y_val, y_test = np.split(late, [60_000, 80_000])
print(f"X has shape {X.shape}, and {y.mean():.0%} of these flights were late")

# %% [markdown]
r"""
The cheapest way to handle a huge data set is to ignore most of it. So before anything clever, draw week 6's learning curve. We draw two: for a model that sees only the hour, and for one that sees all 33 features. Small samples are erratic, so each point averages up to ten of them.
(`fit_exactly` finds the same θ as `logistic.fit` with λ = 1, only sooner. You need not know how.)

**Predict first:** which model, if either, has learned all it can from 1,000 flights?
"""


# %%
def fit_exactly(X, y):
    start = np.zeros(X.shape[1])
    return optimize.newton(logistic.cost, logistic.gradient, logistic.hessian, start, X, y, 1)


def train_and_validation_cost(m, columns):
    costs = []
    for first in range(0, 60_000, m)[:10]:
        X_sample, y_sample = X[first : first + m, :columns], y[first : first + m]
        theta = fit_exactly(X_sample, y_sample)
        on_train = logistic.cost(theta, X_sample, y_sample)
        on_val = logistic.cost(theta, X_val[:, :columns], y_val)
        costs.append((on_train, on_val))
    return np.mean(costs, axis=0)


# %%
sizes, curves = [100, 300, 1000, 3000, 10_000, 60_000], {}
for name, columns in [("hour only", 2), ("all features", 34)]:
    on_train, on_val = np.transpose([train_and_validation_cost(m, columns) for m in sizes])
    curves[f"{name}, validation"] = on_val
    curves[f"{name}, training"] = on_train
    print(f"{name}: validation J = {on_val[2]:.3f} from 1,000 rows, {on_val[-1]:.3f} from 60,000")

charts.curves(
    sizes,
    curves,
    labels=("training examples (log scale)", "log loss"),
    log="x",
    alt="With the hour alone, the curves have met by 1,000 examples. "
    "With all features they meet later, and lower.",
)

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

With the hour alone, 1,000 rows are enough. The curves have met, and sixty times the data buys next to nothing. (The sliver between them is the luck of the split.)

With all the features there is still a gap at 1,000 rows, which means variance, and more data closes it. The larger model's lead more than doubles.

</details>

Big data pays only when the model is rich enough to use it. Our full model is, so we keep all the rows.

## 2. Stochastic gradient descent

Here is the step that we have used since week 1. It is called **batch** gradient descent, because it consults the whole batch of $m$ examples:

$$\theta := \theta - \alpha \, \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

The gradient is an [average](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian). Each flight has an opinion about which way $\theta$ should move, and we hold an election with 60,000 voters before every step. An opinion poll might give nearly the same result, for far less work.

### Lab: take a poll

Here the model has two parameters, an intercept and a weight for the hour, and both are 0. The black line is batch descent's step. Each orange dot is where the step would end if we asked only some random flights. There are 300 polls, and those that agree share a dot. We start with 1,000 voters in each. Drag that down to one.

**Predict first:** can a poll of one send θ *uphill*? And with a hundredth of the voters, is a poll a hundred times as far off?
"""

# %%
labs.poll(amounts[:60_000, 0], y).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It can, and about one in four does: every late flight votes to raise $\theta_0$, while the majority wants it lower.

But a hundredth of the voters is only ten times as far off. A poll of 100 already points downhill every time, and the other 59,900 flights would only polish its direction.

</details>

A poll's luck shrinks only as the square root of its size, so accuracy is expensive. But even a poll of one is right *on average*: over many small steps, the luck mostly cancels and the progress adds up. **Stochastic gradient descent** (stochastic means random) relies on that. It asks one example, and moves at once:

$$\theta := \theta - \alpha \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

Say $\theta = (0, 0)$ and $\alpha = 0.1$, and the first flight has $x = (1, 2)$ and was late. Then $h = 0.5$, and the error is $0.5 - 1 = -0.5$. So $\theta$ moves by $0.1 \times 0.5 \times (1, 2)$, to $(0.05, 0.1)$, and the second flight is judged by that new $\theta$.

The recipe is to shuffle the examples, and then take one step for each. One pass through the data is an **epoch**. For the reading that buys batch descent a single step, we get $m$ of them, and one to ten epochs are usually enough.

### Exercise: a stochastic epoch

This time a loop is the right tool, because each step needs the $\theta$ that the last one left. `zip(X, y)` gives you one row and its label at a time, and `logistic.sigmoid` is $g$. Leave the shuffling to the caller.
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
Let us give each method one epoch, with an α that suits it. We also try the flights unshuffled, in the order of the original file, which keeps each month together and ends with September.

**Predict first:** the unshuffled run sees exactly the same examples. Will it do as well?
"""

# %%
zero, exact = np.zeros(34), fit_exactly(X, y)
file_order = np.argsort(flights.index[:60_000])
batch_path = optimize.gradient_descent(logistic.gradient, zero, X, y, alpha=3, steps=50)
shuffled_path = large_scale.stochastic_epoch(zero, X, y, alpha=0.003)
unshuffled_path = large_scale.stochastic_epoch(zero, X[file_order], y[file_order], alpha=0.003)

thetas = {
    "exact minimum": exact,
    "batch, 1 epoch": batch_path[1],
    "batch, 50 epochs": batch_path[50],
    "stochastic, 1 epoch": shuffled_path[-1],
    "the same, unshuffled": unshuffled_path[-1],
}
for name, theta in thetas.items():
    J, h = logistic.cost(theta, X_val, y_val), logistic.sigmoid(X_val @ theta)
    print(f"{name:>20}: validation J = {J:.3f}, expects {h.mean():.0%} to be late")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

One stochastic epoch gets about as far as fifty batch epochs.

Without the shuffle, it does worse than a single batch step. September was the most punctual month of the year, with only 14% of flights late, and it had the last word. This model believes that it is always September.

</details>

Stochastic descent remembers recent examples best, and real files are nearly always sorted by something. **Always shuffle.**

## 3. Mini-batches

Between a poll of one and a full election lies a poll of $b$ examples. This is **mini-batch** descent, which trained the networks of weeks 4 and 5:

$$\theta := \theta - \alpha \, \frac{1}{b} \sum_{i \text{ in the batch}} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

The **batch size** $b$ is typically between 2 and 100, and 10 is a good first try. With $b = 10$, our 60,000 flights make 6,000 steps an epoch. Setting $b = 1$ gives stochastic descent, and $b = m$ gives batch descent.

Ten opinions are steadier than one, but the main gain is vectorization. Most of a step's time goes on Python's overhead, so `X_batch @ theta` costs about the same for ten rows as for one, and an epoch needs a tenth as many steps.

### Exercise: deal the batches

`rng` is a NumPy random generator, and `rng.permutation(m)` gives the numbers from 0 to $m - 1$ in a random order. If `rows` is an array of row numbers, `X[rows]` picks those rows. A slice that runs past the end of an array just stops there.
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
With the batches dealt, an epoch is the familiar loop.
"""

# %%
show_source(large_scale.mini_batch_epoch)

# %% [markdown]
r"""
### Lab: three descents

To have a picture, we again use two parameters: the hour alone, on 2,000 flights. All three methods start from the same bad guess, share one α, and get three epochs. The right panel charges them by the examples that they read. (Long paths are thinned.)

At α = 0.03, stochastic descent has arrived within 1,000 examples, while batch descent is still reading for its first step.

**Predict first:** as you raise α, which method is the first to suffer? Does any of them gain?
"""

# %%
labs.three_descents(amounts[:2000, 0], y[:2000], stochastic_epoch, mini_batches).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Stochastic descent suffers first. Having arrived, it cannot keep still, because every flight gives it another shove. Raise α and the scribble grows, until at α = 3 it fills the picture.
That same α is just what batch descent needed.

Now compare the stochastic curve at α = 0.01 with the mini-batch curve at α = 0.1 and $b = 10$, and then at α = 1 and $b = 100$. All three come down at about the same pace.

</details>

Each example enters the formula with a weight of $\alpha / b$, and that sets the pace: α = 0.1 with $b = 10$ keeps up with α = 0.01 with $b = 1$. So **when you raise $b$, raise α with it**. You then make the same journey in fewer steps, up to the point where α is too large even for batch descent.

## 4. Is it working?

We used to plot $J$ after every step. That would now mean reading all $m$ examples after each one, the very thing that we set out to avoid.

There is a free substitute. To take a step, we compute $h$ for one example anyway. So note down that example's loss, **just before** the update:

$$\text{loss}^{(t)} = -y^{(t)} \log h_\theta(x^{(t)}) - (1 - y^{(t)}) \log\left(1 - h_\theta(x^{(t)})\right)$$

This is week 3's log loss for one example, and $t$ counts the steps. If a flight was late and we had said $h = 0.25$, we note $-\log 0.25 = 1.39$. (The [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms) is the natural one.)

Why before? We can try both. `example_costs` scores each example with the $\theta$ in the same row of a path. `path[:-1]` holds the $\theta$ that met each example, and `path[1:]` the one that it left behind.

**Predict first:** can one step make much difference? We use an α that is far too large.
"""

# %%
reckless = large_scale.stochastic_epoch(zero, X[:5000], y[:5000], alpha=0.5)
before = large_scale.example_costs(reckless[:-1], X[:5000], y[:5000]).mean()
after = large_scale.example_costs(reckless[1:], X[:5000], y[:5000]).mean()
print(f"average loss before each update: {before:.2f}; after it: {after:.2f}")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Measured afterward, this looks like by far the best model of the week. It is being asked a question whose answer it was told a moment ago. Measured beforehand, it is worse than the 0.69 that you get by always saying 0.5, and that is the truth.

</details>

Score each example before you learn from it. During the first epoch it is then new to the model, so these losses are as honest as a validation set.

### Exercise: the windowed cost

Single losses jump about far too much to read. So we average them over a **window**, commonly of 1,000 or 5,000 examples, and plot one point for each window. With a window of 2, the losses 1, 3, 2, 6, 5 give the points 2 and 4, and the 5 is left over. A loop over slices will do.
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
The three descents left us with a dilemma: a large α travels quickly, and a small one settles. We can have both, by letting α **decay** as the steps go by:

$$\alpha = \frac{c_1}{t + c_2}$$

With $c_1 = 10$ and $c_2 = 100$, α starts at 0.1, is 0.05 at step 100, and is 0.01 at step 900. In general it starts at $c_1 / c_2$, and has halved by step $c_2$. That is two numbers to tune, so try a constant α first.

### Lab: read the curve

This is one epoch over all 60,000 flights, with all the features. You set the starting α and $c_2$, and $c_1$ is their product. The right panel shows α at each step. Widen the window until you can see a trend. Then try α = 0.0001 and α = 0.3, and add decay to each.

**Predict first:** if the curve is flat, has descent found the minimum?
"""

# %% notches={"starting α": [0.0001, 0.3], "decay": ["c₂ 300"]}
labs.monitoring(X, y, windowed_cost).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Not necessarily. At α = 0.3 the curve is flat, but far above the dashed line: each step undoes as much as it achieves. Add a decay with $c_2 = 300$, and the same start ends at the minimum, to three decimals.
At α = 0.0001 the trouble is the opposite: the data runs out before descent arrives, and decay only makes that worse. With $c_2 = 100$ the curve is flat again, at 0.69, because the steps died away before they had gone anywhere.

The window changes nothing about the training, only what you can see. A narrow one even dips below the lowest possible $J$, when it happens on a run of easy flights.

</details>

A flat curve says that descent has stopped gaining, and not that it has found the minimum. In real work there is no dashed line, so change α and see whether the curve drops.

| The curve | Try |
|---|---|
| is too noisy to read | a wider window |
| is still falling at the end | a larger α, or another epoch |
| rises, or levels off high while α is large | a smaller α, or decay |
| levels off high once α has decayed to almost nothing | a larger $c_2$, or a larger starting α |
| stays high whatever α is | better features |
"""

# %% [markdown]
r"""
---

**End of sitting 1.** You can now train on one example or a handful at a time, and read from the losses whether α is right. So far the data has sat in one file, on one computer. What if it never ends, or does not fit? <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 5. Online learning

Stochastic descent never needs two examples at once. So why keep a training set at all?

Picture a travel site that shows each visitor an offer. The features $x$ describe the offer and the visitor, and $y = 1$ if they click. The site would like to know $P(y = 1 \mid x; \theta)$, the **click-through rate**, so that it can show the offers most likely to be wanted. Each visitor is a fresh example. **Online learning** repeats, forever:

1. Use the current $\theta$ to choose an offer.
2. See whether the visitor clicks.
3. Take one stochastic step on that $(x, y)$, and throw the example away.

That is your `stochastic_epoch`, without an end. The short memory that ruined the unshuffled run is now a virtue. If tastes **drift**, so that people want discounts this year and comfort the next, the model forgets the old ones without being told to.

### Lab: follow the crowd

These 4,000 visitors are generated, so we know their true $\theta$. Each sees a random offer with two features, its discount and its comfort, and the weights on the two rise and fall in cycles. The right panel shows how much more log loss our model pays than one that knows the truth. Tastes start out fixed. Raise α to find its best value, then speed them up and look again.

**Predict first:** when tastes change faster, does the best α go up or down? Would you let α decay here?
"""

# %%
labs.drift(stochastic_epoch).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Up. With no drift the best α is 0.01, with one cycle it is 0.1, and with eight it is 0.2. The best α also costs more as the drift speeds up, because there are fewer visitors from whom to learn each fashion.

</details>

Think of α as setting the length of the model's memory. A small α averages over many visitors, which is accurate about a past that may be gone. A large α is up to date, but believes whatever the last few people did. So in online learning, never let α decay to zero. The model would freeze while the world moved on.

## 6. Map-reduce

The other way out is to keep the exact batch gradient, and hire help. The gradient is a sum, and a sum can be added up in pieces. With 400 examples and four computers, called **workers**, we give each a **partition** of 100 rows. Here is one entry of the gradient, with made-up sums.
"""

# %%
pictures.map_reduce([12, -4, 20, -8], rows=100)

# %% [markdown]
r"""
In symbols, worker $k$ computes

$$s_k = \sum_{i \text{ in partition } k} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

All four can do so at the same time, as none needs anything from the others. That is the **map** step. The **reduce** step combines their answers in one place:

$$\nabla J = \frac{s_1 + s_2 + s_3 + s_4}{400}$$

In the picture, that is $(12 - 4 + 20 - 8) / 400 = 0.05$. Nothing here is approximate. And it works for any algorithm whose heavy part is a sum over examples, which includes backpropagation, the centroids of K-means and the covariance matrix of PCA. (A regularization term belongs to no partition. Add it once, after the reduce step.)

### Exercises: map and reduce

Partitions need not be the same size, so each worker reports how many rows it had, as well as their sum.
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
Here are the 400 rows, cut once evenly and once unevenly.

**Predict first:** it would be simpler for each worker to send its own average gradient, and for us to average the four. Would that work?
"""

# %%
whole = logistic.gradient(zero, X[:400], y[:400])

matches = {}
for name, cuts in [("even", [100, 200, 300]), ("uneven", [5, 20, 100])]:
    four = zip(np.split(X[:400], cuts), np.split(y[:400], cuts), strict=True)
    results = [large_scale.map_gradient(zero, *partition) for partition in four]
    reduced = large_scale.reduce_gradient(results)
    averaged = np.mean([total / count for total, count in results], axis=0)
    matches[name] = [np.abs(answer - whole).max() < 1e-10 for answer in (reduced, averaged)]
    by_sums, by_averages = ("right" if match else "wrong" for match in matches[name])
    print(f"{name:>6}: map-reduce is {by_sums}, and the average of averages is {by_averages}")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Only when the partitions are equal. Otherwise a worker with 5 rows gets as much say as one with 300. Nothing warns you.

</details>

So workers send sums and counts, and we divide once, at the end.

### On a real cluster

So far this notebook has played all four workers. The library **Dask** runs a real **cluster** (no relation to week 8's): several workers, each a separate Python program with its own memory, and a **scheduler** that hands them their jobs. The workers can be on different computers, or on the **cores** of one, which are the parts of a processor that can compute at the same time.

The rule that matters is to **move the data once**. Sending a row to another computer takes longer than multiplying it by $\theta$. So `Partitions` deals the rows out at the start, here in four equal parts, and there they stay. At each step, 34 numbers go out to each partition with the function to call, and 34 sums and a count come back, however many rows there are.

The next cell starts two workers, which only your own computer can reach. They stop when the `with` block ends. `light` and `heavy` are timings for section 7, and take several seconds. <in-jupyterlab>Once your two functions pass, delete `large_scale.` in front of them, and your own code will run on the workers.
"""

# %%
from coursekit import cluster

ADDRESS = None  # or that of a running scheduler, such as "tcp://127.0.0.1:8786"
ROWS = [1000, 10_000, 100_000]

with cluster.connect(ADDRESS, workers=2) as client:
    partitions = cluster.Partitions(client, zip(np.split(X, 4), np.split(y, 4), strict=True))
    shared = zero
    for _ in range(10):
        results = partitions.map(large_scale.map_gradient, shared)
        shared = shared - 3 * large_scale.reduce_gradient(results)
    light = [cluster.time_one_step(client, m) for m in ROWS]
    heavy = [cluster.time_one_step(client, m, repeats=3, hidden=100) for m in ROWS]

print("rows in each partition:", partitions.sizes)
print("same θ as 10 batch steps in section 2:", np.abs(shared - batch_path[10]).max() < 1e-10)

# %% [markdown]
r"""
---

**End of sitting 2.** An online learner uses each example once and lets it go. Map-reduce shares out the gradient's sum, and arrives at the same θ as one computer would. We have yet to ask whether it arrives any sooner.
"""

# %% [markdown]
r"""
## 7. Two questions to settle

### Does stochastic descent converge?

Batch descent slows down by itself, because the gradient shrinks to zero at the minimum. Does stochastic descent? We track the hour-only model's distance from its minimum for 30,000 steps. The last run has a decaying α, which starts at 0.4.

**Predict first:** with a constant α, does the distance keep shrinking? What does dividing α by four do to it?
"""

# %%
hour_only, start = (X[:30_000, :2], y[:30_000]), np.zeros(2)
bottom = logistic.fit(*hour_only)

paths = {f"α = {a}": large_scale.stochastic_epoch(start, *hour_only, a) for a in [0.4, 0.1, 0.025]}
paths["α = 10/(t + 25)"] = large_scale.decaying_epoch(start, *hour_only, c1=10, c2=25)

print("average distance in the first, second and third 10,000 steps")
distances = {}
for name, path in paths.items():
    distances[name] = large_scale.windowed_cost(np.linalg.norm(path[1:] - bottom, axis=1), 10_000)
    print(f"{name:>16}:", "  ".join(f"{distance:.2f}" for distance in distances[name]))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. With a constant α, $\theta$ is no closer in the last 10,000 steps than in the first. A quarter of the α gives about half the distance, and only the decaying α keeps closing in.

</details>

At the minimum the examples' gradients *average* to zero, but no single one is zero: a late flight still pulls one way, and a punctual one the other. So stochastic descent wanders around the minimum for good, at a distance that shrinks roughly as $\sqrt{\alpha}$. Often that is close enough.

### When does distributing pay?

Every step on a cluster pays a **toll**: the time to send out $\theta$ and collect the sums, which is about the same however many rows there are. Only the arithmetic is shared. Here is what a toll of 20 milliseconds (ms) would do to two jobs.
"""

# %%
pictures.toll(20, light=10, heavy=200)

# %% [markdown]
r"""
With $w$ workers, if each runs as fast as the notebook does alone,

$$\text{time on the cluster} \approx \text{toll} + \frac{\text{time alone}}{w}$$

The **speedup** is the time alone divided by the time on the cluster, so above 1 the cluster wins. The light job takes $20 + 10/2 = 25$ ms, a speedup of 0.4. The heavy one takes $20 + 200/2 = 120$ ms, a speedup of 1.7. Two workers save half of the time alone, so they break even when that is twice the toll.

While the cluster was up, we timed one gradient on generated rows with five features, for two models. Logistic regression needs one sigmoid for each row. A network with 100 hidden units needs 101, and a backward pass. For the toll we take the cluster's quickest time, which holds hardly any arithmetic.

**Predict first:** both models get the same rows. Will the cluster help them equally?
"""

# %% tags=["varies"]
toll = min([timing.shared for timing in light])

for name, timings in [("logistic regression", light), ("network", heavy)]:
    print(f"{name:<20}    alone    cluster    formula  speedup")
    for timing in timings:
        seconds = timing.alone, timing.shared, toll + timing.alone / 2
        times = "".join(f"{1000 * time:8.1f} ms" for time in seconds)
        print(f"{timing.rows:13,} rows{times}{timing.speedup:9.3f}")
    print(cluster.verdict(timings), end="\n\n")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. What counts is the time alone, and not the number of rows. Timings differ from run to run, so double your own toll, and look down the "alone" column. A line below that figure should lose, and a line well above it should win, if two cores are free.

Logistic regression does so little with each row that it usually needs millions of rows to break even. The network takes dozens of times as long, so it gets there with far fewer.

</details>

Distributing pays when a step's arithmetic takes much longer than its messages. The formula describes a good day. If your cluster is slower than it says, the likely reason is that the workers had to share their cores, with each other or with other programs. With only one core free, they take turns, and cannot win at any size. Starting the workers costs extra.

So try things in this order: a sample, vectorized mini-batches, and only then a cluster. Its strongest case is data that does not fit in one computer at all.

## 8. The test, and the same in scikit-learn

Our final model is one epoch of mini-batches, with $b = 10$ and α = 0.03. scikit-learn's version of stochastic descent is `SGDClassifier`. Its `partial_fit` carries on from the current $\theta$, so you can feed it a file one chunk at a time, or a stream of visitors. Mind the names: our α is its `eta0`, and its `alpha` is a regularization strength. We turn its intercept off, because `X` already has a column of ones.
"""

# %%
from sklearn.linear_model import SGDClassifier

library = SGDClassifier(loss="log_loss", penalty=None, fit_intercept=False, shuffle=False)
library.set_params(learning_rate="constant", eta0=0.003)
for chunk in np.split(np.arange(60_000), 6):
    library.partial_fit(X[chunk], y[chunk], classes=[0, 1])

same = np.allclose(library.coef_[0], shuffled_path[-1])
print("scikit-learn's θ is our stochastic one:", same)

# %%
batches = large_scale.mini_batches(X, y, 10, np.random.default_rng(0))
final = large_scale.mini_batch_epoch(zero, batches, alpha=0.03)[-1]

for name, theta in [("exact", exact), ("mini-batch", final), ("scikit-learn", library.coef_[0])]:
    print(f"{name:>12}: test J = {logistic.cost(theta, X_test, y_test):.3f}")

# %%
by_risk = y_test[np.argsort(X_test @ final)]
print(f"late among the tenth of test flights rated safest:   {by_risk[:2000].mean():.0%}")
print(f"late among the tenth of test flights rated riskiest: {by_risk[-2000:].mean():.0%}")

# %% [markdown]
r"""
One reading of the data comes within a few thousandths of the exact minimum. A timetable knows nothing of tomorrow's thunderstorm, so the model cannot say which flight will be late. But it can tell a gamble from a safe bet. Its weight on the hour is positive, so fly in the morning.

## Quiz
"""

# %%
quiz("week10")

# %% [markdown]
r"""
## Summary

Ask the learning curve first, because a sample may be all that you need. If it is not:

| Method | Examples per step | Good for | Mind |
|---|---|---|---|
| Batch | $m$ | an exact gradient | each step reads everything |
| Stochastic | 1 | progress from the first row | shuffle; it wanders unless α decays |
| Mini-batch | $b$ | the same, vectorized | raise α along with $b$ |
| Online | 1, then discarded | endless or drifting data | keep α from reaching zero |
| Map-reduce | $m$, shared out | a heavy model, or huge data | every step pays a toll |

To monitor descent, record each loss before its update, and average over a window.

| Symbol | Meaning |
|---|---|
| $b$ | the number of examples in a mini-batch |
| $t$ | the number of steps taken so far |
| $c_1$, $c_2$ | the constants of a decaying learning rate, $\alpha = c_1 / (t + c_2)$ |
| $s_k$ | the sum of the gradients of the examples in partition $k$ |
| $w$ | the number of workers |

## On your own

An archive holds 45,222 records from a 1994 US census survey, prepared by Barry Becker and Ronny Kohavi, and you want a logistic regression that says who earned over 50,000 dollars. Pretend that the archive is enormous and slow. You can reach it only by calling `read(rows)` with some row numbers, which gives those rows of $X$ and $y$. **At most 100 rows fit in memory at once, and you may read 10,000 in all.**

The features are scaled, and the ones are in place. Here is a `read` to practice with, and a look at both ends of the file.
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
Write a function `learn_from_archive(read, m)`, where `m` is the number of rows, that returns a θ whose cost on the whole file is **within 4% of the minimum**. Which rows to read, in what order, how many at a time and with what α are yours to decide. The check will call it with a `read` of its own, which keeps count. Allow 20 minutes.
"""

# %%
learn_from_archive = None  # replace this line with your function

check("slow_archive", learn_from_archive)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### A cluster of several computers

To use several computers, install the course on each. Run `dask scheduler` on one, run `dask worker` followed by the address that it prints on the others, and put that address in section 6's `ADDRESS`. Nothing else changes. Do this only on a network that you trust, because a scheduler runs any code that is sent to it. If a worker dies, the scheduler rebuilds its partitions on a survivor, and the answer is the same.

For data too large for your own computer, give `Partitions` a list of functions in place of the pairs, each of which loads one `(X, y)`. They are called on the workers, so the rows never pass through the notebook.

### The cluster inside your computer

The cores of your processor share one memory, so nothing has to be sent anywhere. The linear algebra library under NumPy knows this. It cuts a large matrix product into pieces and gives each to a **thread**, a line of work that can run on a core of its own. Here we allow it one thread, and then one for each core.
"""

# %% tags=["varies"]
import os
from timeit import repeat

from threadpoolctl import threadpool_limits

square = np.random.default_rng(0).normal(size=(1000, 1000))
for threads in [1, os.cpu_count()]:
    with threadpool_limits(threads):
        seconds = min(repeat(lambda: square @ square, number=1, repeat=3))
    print(f"threads: {threads}, time: {1000 * seconds:.0f} ms")

# %% [markdown] next="week11_photo_ocr"
r"""
If the second time is shorter, that is map-reduce you have been getting free whenever you wrote `@`. If it is not, your cores are busy with something else, or your library picks its own number of threads, as Apple's does. Either way, only the matrix products are shared out. `np.exp` and Python's loops use one core, which leaves separate workers something to gain.

Sharing one memory has a price. Logistic regression on millions of rows can spend much of its time waiting for the rows to arrive from memory, and a second core does not make them arrive twice as fast. Meanwhile the notebook, "alone", may already be using every core for `@`. For both reasons, section 7's formula tends to promise too much for a light model on one computer. <in-jupyterlab>To see by how much, put `[1000, 4_000_000]` in place of `ROWS` in the line that makes `light`.

**Previous:** [Week 9: Anomalies and recommenders](week09_anomalies_and_recommenders.ipynb) · **Next:** [Week 11: Photo OCR](week11_photo_ocr.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
