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

Allow about three hours, with a natural break after section 4. There are five exercises.
"""

# %%
import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week10 as labs
from coursekit.models import features, large_scale, logistic, optimize
from coursekit.plots import charts

# %% [markdown]
r"""
## 1. Would a thousand rows do?

Our table holds 100,000 flights from 2013, recorded by the US Bureau of Transportation Statistics. That is small enough to let us work out the exact answer, and see how close each shortcut comes. A flight is late, $y = 1$, if it arrives 15 minutes or more behind schedule. (Canceled flights are left out.)
The features are the scheduled hour and the distance, scaled, and one-hot columns for the month, the airline and the airport. We shuffle, and split 60/20/20 with `np.split`. (Later we give it one number in place of a list, and it cuts that many equal parts.)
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
(We fit with λ = 1, by Newton's method, which is quick with so few columns.)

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

With the hour alone, 1,000 rows are enough. The curves have met, and sixty times the data buys next to nothing. (The sliver between them on the right is the luck of the split.) If this were your model, you could skip the rest of the week.

With all the features there is still a gap at 1,000 rows, which means variance, and more data closes it. The larger model's lead more than doubles. Big data pays when the model is rich enough to use it.

</details>

## 2. Stochastic gradient descent

Here is the step that we have used since week 1. It is called **batch** gradient descent, because it consults the whole batch of $m$ examples:

$$\theta := \theta - \alpha \, \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

The gradient is an average. Each flight has an opinion about which way $\theta$ should move, and we hold an election with 60,000 voters before every step. But an opinion poll would give nearly the same result. **Stochastic gradient descent** (stochastic means random)
runs the smallest poll there is. It asks one example, and moves at once:

$$\theta := \theta - \alpha \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

### Lab: take a poll

Can one example be trusted with a step? Here the model has two parameters, an intercept and a weight for the hour, and both are 0. The black line is the step that batch descent would take from there. Each orange dot is where the step would end if we asked only a few flights, picked at random. There are 300 such polls, and those that agree share a dot.

**Predict first:** can a poll of one send θ *uphill*? And to make a poll ten times as accurate, how many more voters does it need?
"""

# %%
labs.poll(amounts[:60_000, 0], y).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

It can, and about one in four does: every late flight votes to raise $\theta_0$, while the majority wants it lower. But raise the number of voters, and the dots close in on the exact step from all sides. A random example points the right way *on average*, so over many small steps the errors mostly cancel and the progress adds up.

Accuracy is expensive. It takes a hundred times the voters to cut the error to a tenth. A poll of 100 already points downhill every time, and the other 59,900 flights would only polish a direction that we are about to measure again.

</details>

The recipe is to shuffle the examples, and then take one step for each. As in weeks 4 and 5, one pass through the data is an epoch. For the reading that buys batch descent a single step, we get $m$ of them, and somewhere between one and ten epochs is usually enough.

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
Let us give each method one epoch, with an α that suits it. And to see whether the shuffle matters, we also feed in the same flights in the order of the original file, which keeps each month together and happens to end with September.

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

Without the shuffle, it does worse than a single batch step. September was the most punctual month of the year, with only 14% of flights late, and it had the last word. Stochastic descent remembers recent examples best, so this model believes that it is always September.
Real files are nearly always sorted by something. Shuffle them.

</details>

## 3. Mini-batches

Between a poll of one and a full election lies a poll of $b$ examples. This is **mini-batch** descent, which you met in passing when it trained the networks of weeks 4 and 5:

$$\theta := \theta - \alpha \, \frac{1}{b} \sum_{i \text{ in the batch}} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

The **batch size** $b$ is typically between 2 and 100, and 10 is a good first try. Setting $b = 1$ gives stochastic descent, and $b = m$ gives batch descent.

An average of ten opinions is steadier than one. But the main gain is week 2's: vectorization. With rows as short as ours, most of a step's time goes on Python's overhead, so `X_batch @ theta` costs about the same for ten rows as for one, and an epoch needs a tenth as many steps.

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

To have a picture, we again use two parameters: the hour alone, on 2,000 flights. All three methods start from the same bad guess, share one α, and get three epochs. The right panel charges them by the examples that they read. (Long paths are drawn with some steps left out.)

**Predict first:** which method gets near the minimum first? As you raise α, which is the first to suffer?
"""

# %%
labs.three_descents(amounts[:2000, 0], y[:2000], stochastic_epoch, mini_batches).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At α = 0.03, stochastic descent has arrived within 1,000 examples, while batch descent is still reading for its first step. But having arrived, it cannot keep still, because every flight gives it another shove. Raise α and the scribble grows, until at α = 3 it fills the picture.
That same α is just what batch descent needed.

Now compare the stochastic curve at α = 0.01 with the mini-batch curve at α = 0.1 and $b = 10$, and then at α = 1 and $b = 100$. All three come down at about the same pace. Averaging gives each example a weight of $\alpha / b$, so when you raise $b$, raise α with it. You then make the same journey in far fewer steps,
up to the point where α is too large even for batch descent.

</details>

## 4. Is it working?

We used to plot $J$ after every step. That would now mean reading all $m$ examples after each one, the very thing that we set out to avoid.

There is a free substitute. To take a step, we compute $h$ for one example anyway. So note down that example's loss, **just before** the update:

$$\text{loss}^{(t)} = -y^{(t)} \log h_\theta(x^{(t)}) - (1 - y^{(t)}) \log\left(1 - h_\theta(x^{(t)})\right)$$

Here $t$ counts the steps. A loss is the cost $J$ of a set of one example, which is why the code calls these numbers costs. Row $t$ of a path is the $\theta$ that met example $t$, so `example_costs`, which applies this formula row by row, gives the losses before each update from `path[:-1]`, and the losses after from `path[1:]`.

**Predict first:** can one step make much difference? We try both, with an α that is far too large.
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
During the first epoch each example is new when it is scored, so the losses before the update are as honest as a validation set.

</details>

### Exercise: the windowed cost

Single losses jump about far too much to read. So we average them over a **window**, commonly of 1,000 or 5,000 examples, and plot one point for each window. A loop over slices will do. So will `reshape(rows, columns)`, which fills its table one row at a time.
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

It starts at $c_1 / c_2$, and has halved by step $c_2$. The price is two numbers to tune in place of one, so people often try a constant α first.

### Lab: read the curve

This is one epoch over all 60,000 flights, with all the features. You set the starting α and $c_2$, and $c_1$ is their product. (The lab has trained all 63 combinations beforehand, side by side, with `large_scale.stochastic_race`. It takes the same steps as the plain loop.) Widen the window until you can see a trend. Then try α = 0.0001 and α = 0.3, and add decay to each.

**Predict first:** if the curve is flat, has descent found the minimum?
"""

# %%
labs.monitoring(X, y, windowed_cost).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Not necessarily. At α = 0.3 the curve is flat, but far above the dashed line: each step undoes as much as it achieves. In real work there is no dashed line, so the test is to lower α and see whether the curve drops. Add a decay with $c_2 = 300$, and the same start ends at the minimum, to three decimals.
At α = 0.0001 the trouble is the opposite: the data runs out before descent arrives, and decay only makes that worse. With $c_2 = 100$ the curve is flat again, at 0.69, because the steps died away before they had gone anywhere.

The window changes nothing about the training, only what you can see. A narrow one reports promptly but noisily, and even dips below the lowest possible $J$ when it happens on a run of easy flights. A wide one is smooth, and keeps you waiting for each point.

| The curve | Try |
|---|---|
| is too noisy to read | a wider window |
| is still falling at the end | a larger α, or another epoch |
| rises, or levels off high while α is large | a smaller α, or decay |
| levels off high once α has decayed to almost nothing | a larger $c_2$, or a larger starting α |
| stays high whatever α is | better features |

</details>

## 5. Online learning

Stochastic descent never needs two examples at once. So why keep a training set at all?

Picture a travel site that shows each visitor an offer. The features $x$ describe the offer and the visitor, and $y = 1$ if they click. The site would like to know $P(y = 1 \mid x; \theta)$, the **click-through rate**, so that it can show the offers most likely to be wanted.
Visitors never stop coming, and each is a fresh example with its label attached. **Online learning** repeats, forever:

1. Use the current $\theta$ to choose an offer.
2. See whether the visitor clicks.
3. Take one stochastic step on that $(x, y)$, and throw the example away.

That is your `stochastic_epoch`, on an epoch that never ends. And the short memory that ruined the unshuffled run is now a virtue. If tastes **drift**, so that people want discounts this year and comfort the next, the model forgets the old ones without being told to.

### Lab: follow the crowd

These 4,000 visitors are generated, so we know their true $\theta$. Each sees a random offer with two features, its discount and its comfort, and the weights on the two rise and fall in cycles. The right panel shows how much more log loss the learner pays than a model that knows the truth.

**Predict first:** when tastes change faster, does the best α go up or down? Would you let α decay here?
"""

# %%
labs.drift(stochastic_epoch).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Up. With no drift the best α is 0.01, with one cycle it is 0.1, and with eight it is 0.2. Think of α as setting the length of the model's memory. A small α averages over many visitors, which is accurate about a past that may be gone. A large α is up to date, but believes whatever the last few people did.
The best compromise costs more as the drift speeds up, because there are fewer visitors from whom to learn each fashion.

So do not let α decay to zero here. The model would slide off the left of that valley, and end up frozen while the world moved on.

</details>

## 6. Map-reduce

Now for the other way out. Keep the exact batch gradient, but hire help. The gradient is a sum, and a sum can be added up in pieces. With 400 examples and four computers, called **workers**, we give each a **partition** of 100 rows. Worker $k$ computes

$$s_k = \sum_{i \text{ in partition } k} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

All four can do so at the same time, as none needs anything from the others. That is the **map** step. The **reduce** step combines their answers in one place:

$$\nabla J = \frac{s_1 + s_2 + s_3 + s_4}{400}$$

Nothing here is approximate. And it works for any algorithm whose heavy part is a sum over examples, which includes backpropagation, the centroids of K-means and the covariance matrix of PCA. (A regularization term belongs to no partition. Add it once, after the reduce step.)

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

Only when the partitions are equal. Otherwise a worker with 5 rows gets as much say as one with 300. The result still looks like a gradient, and nothing warns you, so send sums and counts.

</details>

### On a real cluster

So far one process has played all four parts. The library **Dask** runs real workers, each a separate Python process with its own memory, and a **scheduler** that hands them their jobs.

The rule that matters is to **move the data once**. Sending a row to another computer takes longer than multiplying it by $\theta$. So `Partitions` deals the rows out at the start, and there they stay. At each step, 34 numbers go out to each partition with the function to call, and 34 sums and a count come back, however many rows there are.
If a worker dies, the scheduler rebuilds its partitions on a survivor, and the answer is the same.

The next cell starts two workers on your own computer, where no other computer can reach them. They stop when the `with` block ends, even if it ends in an error. While we have them, the block's last line takes some timings for section 7. Expect to wait several seconds. Once your two functions pass, delete `large_scale.` in front of them, and your own code will run on the workers.
"""

# %%
from coursekit import cluster

ADDRESS = None  # or that of a running scheduler, such as "tcp://127.0.0.1:8786"

with cluster.connect(ADDRESS, workers=2) as client:
    partitions = cluster.Partitions(client, zip(np.split(X, 4), np.split(y, 4), strict=True))
    shared = zero
    for _ in range(50):
        results = partitions.map(large_scale.map_gradient, shared)
        shared = shared - 3 * large_scale.reduce_gradient(results)
    timings = [cluster.time_one_step(client, m) for m in [1000, 10_000, 100_000, 10**6, 4 * 10**6]]

print("rows in each partition:", partitions.sizes)
print("same θ as section 2's 50 batch steps:", np.abs(shared - batch_path[50]).max() < 1e-10)

# %% [markdown]
r"""
To use several computers, install the course on each. Run `dask scheduler` on one, run `dask worker` followed by the address that it prints on the others, and put that address in `ADDRESS`. Nothing else changes. Do this only on a network that you trust, because a scheduler runs any code that is sent to it.

For data too large for your own computer, give `Partitions` a list of functions in place of the pairs, each of which loads one `(X, y)`. They are called on the workers, so the rows never pass through the notebook.

### The cluster inside your computer

Your processor has several **cores**, each able to do its own arithmetic, and they share one memory, so nothing has to be sent anywhere. The linear algebra library under NumPy knows this. It cuts a large matrix product into pieces and gives each to a **thread**, a line of work that can run on a core of its own. Here we allow it one thread, and then one for each core.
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

# %% [markdown]
r"""
If the second time is shorter, that is map-reduce you have been getting free whenever you wrote `@`. If it is not, your cores are busy with something else, or your library picks its own number of threads, as Apple's does. Either way, only the matrix products are shared out. `np.exp` and Python's loops use one core, which leaves separate workers something to gain.

## 7. Two questions to settle

### Does stochastic descent converge?

Batch descent slows down by itself, because the gradient shrinks to zero at the minimum. We take the hour-only model, whose minimum we know, and track how far $\theta$ is from it during 30,000 stochastic steps. The last run has a decaying α, which starts at 0.4.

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

With a constant α, no. At the minimum the examples' gradients *average* to zero, but no single one is zero: a late flight still pulls one way, and a punctual one the other. So $\theta$ reaches the neighborhood and then wanders in it for good, no closer in the last 10,000 steps than in the first.

The neighborhood shrinks with α, roughly as $\sqrt{\alpha}$: a quarter of the α gives half the distance. That is why a decaying α does keep closing in. Often you will not need it to, because the bowl is flat near its bottom, and a $\theta$ that is nearby predicts almost as well.

</details>

### When does distributing pay?

While the cluster was up, we timed one gradient on generated rows with five features, both on the two workers and in the notebook's own process. The rows were already in place on both sides. The **speedup** is the time alone divided by the time on the cluster, so above 1 the cluster wins.

**Predict first:** two workers, so twice as fast?
"""

# %% tags=["varies"]
for timing in timings:
    times = f"{1000 * timing.alone:7.2f} ms alone, {1000 * timing.shared:7.2f} ms on the cluster"
    print(f"{timing.rows:9,} rows: {times}, speedup {timing.speedup:.3f}")
print(cluster.verdict(timings))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Your numbers are the answer for your computer, and they will change from run to run. To read them, split the cluster's time in two. Every step pays a toll for its messages, whatever the amount of data, and only the arithmetic is divided among the $w$ workers:

$$\text{time on the cluster} \approx \text{toll} + \frac{\text{time alone}}{w}$$

With 1,000 rows there is hardly any arithmetic, so the cluster's time in the first line is about the toll. Two workers save at most half of the time alone, so they cannot win until the time alone is over twice the toll. If the toll is 15 ms and one process gets through 30,000 rows in a millisecond, the break-even is 900,000 rows. Below that, hiring help slows you down.

If your cluster lost at every size, then your break-even lies beyond this table, or the workers had no free cores to run on. If it won early, your toll is small for your speed of arithmetic. In neither case have we counted starting the workers and dealing out the rows.

So try things in this order: a sample, vectorized mini-batches, and only then a cluster. Its strongest case is data that does not fit in one computer at all.

</details>

## 8. The test, and the same in scikit-learn

Our final model is a single epoch of mini-batches, with $b = 10$ and α = 0.03, ten times section 2's stochastic α. scikit-learn's version of stochastic descent is `SGDClassifier`. Its `partial_fit` carries on from the current $\theta$, so you can feed it a file one chunk at a time, or a stream of visitors. Mind the names: our α is its `eta0`, and its `alpha` is a regularization strength. We turn its intercept off, because `X` already has a column of ones.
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
One reading of the data comes within a few thousandths of the exact minimum. A timetable knows nothing of tomorrow's thunderstorm, so the model cannot say which flight will be late. But it can tell a gamble from a safe bet, and its simplest advice is in the positive weight on the hour: fly in the morning.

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
| Map-reduce | $m$, shared out | an exact gradient on huge data | every step pays a toll |

To monitor the methods that take small steps, record each loss before its update, and average over a window.

| Symbol | Meaning |
|---|---|
| $b$ | the number of examples in a mini-batch |
| $t$ | the number of steps taken so far |
| $c_1$, $c_2$ | the constants of a decaying learning rate, $\alpha = c_1 / (t + c_2)$ |
| $s_k$ | the sum of the gradients of the examples in partition $k$ |
| $w$ | the number of workers |

**Previous:** [Week 9: Anomalies and recommenders](week09_anomalies_and_recommenders.ipynb) · **Next:** [Week 11: Photo OCR](week11_photo_ocr.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
