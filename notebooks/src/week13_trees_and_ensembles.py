# %% [markdown]
r"""
# Week 13: Trees and ensembles

What is a diamond worth? A dealer does not multiply its measurements by weights and add them up. She asks questions. Is it over a carat? If so, how clear is it? If it is clear, what about the color? Each answer decides what is worth asking next.

A model that works this way is a **decision tree**. One tree is a weak predictor, but many trees together are among the best models for data in a table. Someone offers you a one-carat diamond for 5,000 dollars. This week your own trees will say whether it is worth that much.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: the best question | `binary_entropy`, `information_gain` | 60 minutes |
| 2 | 4: a tree | `split_threshold`, `grow_tree`, `tree_predictions` | 70 minutes |
| 3 | 5–6: overfitting, categories, amounts | `one_hot_columns` | 45 minutes |
| 4 | 7–8: forests | `bootstrap_rows`, `majority_vote`, `out_of_bag_error` | 75 minutes |
| 5 | 9–10: boosting, the diamond | `boosting_step`, a plot | 70 minutes |
| 6 | 11: libraries, the quiz; on your own | | 55 minutes |
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, datasets, hint, my, problem, quiz, show_source, solution
from coursekit.labs import week13 as labs
from coursekit.models import ensemble, features, linear, metrics, tree
from coursekit.models.metrics import rmse
from coursekit.plots import charts
from coursekit.plots import week13 as pictures

# %%
problem("error_of_predicting_the_mean")

# %% [markdown]
r"""
## 1. A model made of questions

We start with something small enough to draw. Male and female penguins look alike. Can measurements tell them apart? One is *bill depth*, the height of the beak. This tree was trained on 200 birds, with $y = 1$ for male. The other 133 are our validation set.
"""

# %%
MEASURES = ["bill_depth_mm", "body_mass_g", "bill_length_mm", "flipper_length_mm"]
NAMES = ["bill depth (mm)", "mass (g)", "bill length (mm)", "flipper (mm)"]
SEXES = ["female", "male"]

penguins = datasets.load("penguins").dropna().sample(frac=1, random_state=0)
birds, birds_val = np.split(penguins[MEASURES].to_numpy(), [200])
male, male_val = np.split((penguins["sex"] == "male").to_numpy(int), [200])

alt = "Light birds are called female, as are heavier ones with a shallow bill, and the rest male."
pictures.small_tree(tree.grow(birds[:, :2], male, depth=2), NAMES, SEXES, alt)

# %% [markdown]
r"""
Each box is a **node**, which compares one feature with a number, its **threshold**. A bird starts at the top node, the **root**. It goes left for yes and right for no, until it reaches a **leaf**, a node with no question. The leaf predicts the more common class among the training birds that ended there. The **depth** is the largest number of questions on any route: here 2.

There is no $\theta$, and no gradient. Training means choosing the questions.

## 2. How mixed is a group?

A group is **pure** if it holds only one class. A good question divides a mixed group into nearly pure ones. So we need a measure of **impurity**: 0 for a pure group, and highest for an even mix. Two measures are in common use. Both depend only on $p$, the fraction of the group with $y = 1$.
"""

# %%
alt = "Entropy and Gini impurity are both 0 for a pure group, and highest for an even mix."
pictures.entropy_curve(SEXES, alt)

# %% [markdown]
r"""
### Entropy

Draw one bird from the group at random. The rarer its sex, the more it surprises you. We measure the surprise of an event of probability $p$ as $-\log_2 p$, in **bits**. This [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms) counts halvings: probabilities of 1, $\frac{1}{2}$ and $\frac{1}{8}$ give 0, 1 and 3 bits. The **entropy** is the average surprise:

$$H(p) = -p \log_2 p - (1 - p) \log_2 (1 - p)$$

For the group with one male in ten:

| You draw | Probability | Surprise | Product |
|---|--:|--:|--:|
| a male | 0.1 | 3.32 | 0.33 |
| a female | 0.9 | 0.15 | 0.14 |
| | | **Entropy** | **0.47** |

### Gini impurity

Now draw a bird, put it back, and draw again. The **Gini impurity** is the probability that the two differ in sex. Male and then female has probability $p(1 - p)$, and so has the other order:

$$G(p) = 2\,p\,(1 - p)$$

For one male in ten, $G = 2 \times 0.1 \times 0.9 = 0.18$.
"""

# %%
problem("entropy_and_gini_of_a_group")

# %% [markdown]
r"""
The two curves have almost the same shape, so they usually give equally accurate trees. Gini needs no logarithm, and is scikit-learn's default. We will use entropy.

### Exercise: entropy

A pure group needs $0 \times \log_2 0$. That should be 0, because an event that never happens adds nothing to an average, but NumPy gives NaN. So use `np.log2(np.where(p > 0, p, 1))`, which replaces the 0 by 1. Do the same for $1 - p$.
"""


# %%
def binary_entropy(p):
    """H(p) in bits, and 0 where p is 0 or 1.

    p:       a fraction, or an array of fractions
    returns: the same shape
    """
    raise NotImplementedError


check(binary_entropy)

# %% [markdown]
r"""
## 3. Which question is best?

A question **splits** a group into two **branches**. Its **information gain** is the entropy before the split, minus the average entropy after it.
"""

# %%
pictures.one_split(np.array([1, 1, 1, 1, 0, 0, 0, 0]), np.arange(8) < 2, SEXES)

# %% [markdown]
r"""
The branches are weighted by their sizes, because a pure branch helps only the examples that go there. If a share $w$ goes left:

$$\text{gain} = H(p) - \Big( w\, H(p_\text{left}) + (1 - w)\, H(p_\text{right}) \Big)$$

1. Before the split, $H = 1$.
2. Two birds of the eight go left, so $w = 0.25$.
3. The average entropy afterward is $0.25 \times 0 + 0.75 \times 0.92 = 0.69$.
4. The gain is $1 - 0.69 = 0.31$ bits.

With Gini impurity the steps are the same, with $G$ in place of $H$: the gain is $0.5 - (0.25 \times 0 + 0.75 \times 0.444) = 0.17$.
"""

# %%
problem("gain_of_a_split")

# %% [markdown]
r"""
### Exercise: information gain

`y[left]` keeps the entries where `left` is True, and `y[~left]` keeps the others. `left.mean()` is $w$. If every example goes the same way, return 0.
"""


# %%
def information_gain(y, left):
    """The entropy that a split removes, in bits.

    y:       (m,) of 0s and 1s
    left:    (m,) True for the examples that go left
    returns: one number
    """
    raise NotImplementedError


check(information_gain)

# %% [markdown]
r"""
### Lab: choose the first question

The left panel shows the birds and your threshold. The right panel shows the gain of every threshold. Try all four features.

**Predict first:** a threshold near the edge cuts off a few birds, all of one sex. Will its gain be high?
"""

# %%
labs.split(birds, male, NAMES, binary_entropy, information_gain, SEXES).show()

# %% [markdown]
r"""
No. That branch is pure, but its weight is tiny, and the other branch is still mixed. The best question is about mass, 24% along the slider. Gini impurity also chooses mass.

---

**End of sitting 1.** You can score any question. How can a program find the best one, and then the rest of the tree?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 4. Growing the tree

The gain can have several peaks, as it has for bill depth, so a search that only moves uphill could stop at the wrong one. A tree tries every threshold instead. All thresholds between two neighboring values split the examples in the same way, so the midpoints are enough.

Take $x = 1, 2, 3, 4, 5, 6$ and $y = 0, 0, 0, 1, 1, 0$:

| Threshold | 1.5 | 2.5 | 3.5 | 4.5 | 5.5 |
|---|--:|--:|--:|--:|--:|
| Gain | 0.11 | 0.25 | **0.46** | 0.04 | 0.11 |

### Exercise: the best threshold

`np.unique(x)` gives the different values in order. Loop over their midpoints `t`, and score each with `information_gain(y, x <= t)`.
"""


# %%
def split_threshold(x, y):
    """The midpoint t for which asking x <= t gains the most. If several tie, any of them.

    x:       (m,) unsorted, with at least two different values
    y:       (m,) of 0s and 1s
    returns: one number
    """
    raise NotImplementedError


check(split_threshold)

# %% [markdown]
r"""
The course's `tree.best_split` does this for every feature, and returns the best question of all.

After a split, each branch is a smaller training set, which needs a tree of its own. So the function that grows a tree calls *itself* on each branch. Such a function is **recursive**. **This is the hardest step of the week**, so follow it on our six examples:

| Call | Its $x$ | Its $y$ | What it does |
|---|---|---|---|
| A | 1–6 | 0, 0, 0, 1, 1, 0 | asks $x \le 3.5$; calls B for yes, C for no |
| B | 1–3 | 0, 0, 0 | pure: returns the leaf 0 |
| C | 4–6 | 1, 1, 0 | asks $x \le 5.5$; calls D for yes, E for no |
| D | 4, 5 | 1, 1 | pure: returns the leaf 1 |
| E | 6 | 0 | pure: returns the leaf 0 |

In code, a leaf is one number, the mean of its $y$. A mean of 0.5 or more predicts class 1. A question about feature number `j` is a tuple `(j, t, yes, no)`, where `yes` and `no` are trees. So C returns `(0, 5.5, 1.0, 0.0)`, and A returns `(0, 3.5, 0.0, (0, 5.5, 1.0, 0.0))`.
"""

# %%
problem("follow_a_tree")

# %% [markdown]
r"""
### Exercise: grow a tree

1. Get the best question with `j, t, gain = tree.best_split(X, y, "entropy")`.
2. If `depth` is 0, or `gain <= 0` (as in a pure group), return a leaf.
3. Otherwise set `left = X[:, j] <= t`. Call `grow_tree` on each branch's rows, with `depth - 1`.
4. Return the tuple.

You need not follow the calls in your head. Assume that each returns a finished tree for its own rows. The recursion must end, because `depth` gets smaller at every call.
"""


# %%
def grow_tree(X, y, depth):
    """A tree that asks at most `depth` questions on any route.

    X, y:    (m, n), and (m,) of 0s and 1s
    returns: the mean of y, or (j, t, the tree for X[:, j] <= t, the tree for the rest)
    """
    raise NotImplementedError


check(grow_tree)

# %% [markdown]
r"""
### Exercise: predict with a tree

Start each row at the root. `np.isscalar(node)` is True for a leaf. Any other node is a question: unpack it, and move to `yes` or to `no`. Repeat, with a `while` loop or by recursion, until you reach a leaf. Its number is the prediction.
"""


# %%
def tree_predictions(root, X):
    """The leaf that each row of X reaches.

    root:    a number, or (j, t, the tree for x[j] <= t, the tree for the rest)
    X:       (m, n)
    returns: (m,)
    """
    raise NotImplementedError


check(tree_predictions)

# %% [markdown]
r"""
You have written a complete learning algorithm. Try it on all four measurements, at three depths.
"""

# %%
for depth in [1, 3, 20]:
    root = my.grow_tree(birds, male, depth)
    on_train = metrics.accuracy(my.tree_predictions(root, birds) >= 0.5, male)
    on_val = metrics.accuracy(my.tree_predictions(root, birds_val) >= 0.5, male_val)
    print(f"depth {depth:2}: training accuracy {on_train:.2f}, validation accuracy {on_val:.2f}")

# %% [markdown]
r"""
Your algorithm is **greedy**: it takes the question that helps most now, and never goes back. It may miss the best tree, but there are too many trees to try them all. It also needs no feature scaling, because a split depends only on the *order* of a feature's values.

---

**End of sitting 2.** Your deepest tree is right about every training bird. Why is it wrong about some new ones?
"""

# %% [markdown]
r"""
## 5. When to stop

A tree can keep splitting until each unusual example has its own leaf. That is overfitting, or high variance. **Stopping rules** limit it. A node becomes a leaf when:

1. it is pure;
2. it is at the greatest depth allowed;
3. it holds too few examples;
4. its best gain is too small.

### Lab: depth and overfitting

This tree uses only bill depth and mass, so that we can draw its leaves. A node with fewer birds than **min examples** is not split.

**Predict first:** within a species, males are heavier and have deeper bills, so the natural boundary is diagonal. What shape will a deep tree give it?
"""

# %%
two_measures = birds[:, :2], male, birds_val[:, :2], male_val
labs.growing(*two_measures, information_gain, split_threshold, NAMES, SEXES).show()

# %% [markdown]
r"""
A staircase. Each question uses one feature, so each cut is horizontal or vertical, and each leaf is a rectangle. **A tree needs many leaves to follow a diagonal boundary.**

At depth 10, thin rectangles surround single birds. Training accuracy is 0.99, but validation accuracy has fallen from its best, 0.86. Set **min examples** to 20: ten leaves reach the same 0.86.

## 6. Categories and amounts

These penguins belong to three species: Adelie, Chinstrap and Gentoo. Species have no order, so they cannot have a threshold. **One-hot encoding** gives each category a column of 0s and 1s. A threshold of 0.5 on one column then asks "is it a Gentoo?"

### Exercise: one-hot columns

The categories come from the training set, so that new examples get the same columns. For one category, the column is `values == category`.
"""


# %%
def one_hot_columns(values, categories):
    """Entry [i, k] is 1 if values[i] is categories[k]. An unknown value gets a row of 0s.

    values:     (m,)
    categories: (K,)
    returns:    (m, K)
    """
    raise NotImplementedError


check(one_hot_columns)

# %%
species = penguins["species"].to_numpy(str)[:200]
kinds = np.unique(species)
for kind, column in zip(kinds, my.one_hot_columns(species, kinds).T, strict=True):
    print(f"is it {kind + '?':10} gain {my.information_gain(male, column <= 0.5):.3f}")

# %% [markdown]
r"""
Every species is about half male, so these gains are almost 0. Yet a mass that is high for one species is low for another. A greedy tree cannot see that a question would help *later* questions.

### Regression trees

A **regression tree** predicts an amount. Here are two, trained on 200 of the Ames houses.
"""

# %%
houses = datasets.load("houses").query("area <= 4000").sample(frac=1, random_state=0)
area, _, area_val, _ = np.split(houses["area"].to_numpy(), [200, 1755, 2340])
price, _, price_val, _ = np.split(houses["price"].to_numpy() / 1000, [200, 1755, 2340])
HOUSE_AXES = ("living area (sq ft)", "price ($1,000s)")

steps = {d: tree.grow(area[:, None], price, depth=d, criterion="variance") for d in [1, 3]}
grid = np.linspace(400, 4000, 600)
fits = {f"depth {d}": tree.predict(steps[d], grid[:, None]) for d in steps}
alt = "A regression tree is flat within each leaf: two levels at depth 1, and eight at depth 3."
charts.curves(grid, fits, HOUSE_AXES, alt, points=(area, price))

# %% [markdown]
r"""
Each flat piece is a leaf, which predicts the mean of its examples' $y$. Its mean squared error is then their [**variance**](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian), as in this week's first problem. So variance is our impurity:

$$\text{gain} = \text{Var}(y) - \Big( w\, \text{Var}(y_\text{left}) + (1 - w)\, \text{Var}(y_\text{right}) \Big)$$

1. The prices 1, 3, 7 and 9 have mean 5, and variance $(16 + 4 + 4 + 16)/4 = 10$.
2. Send 1 and 3 left. The leaves predict 2 and 8, and each has variance 1.
3. The gain is $10 - (0.5 \times 1 + 0.5 \times 1) = 9$.
"""

# %%
problem("variance_gain_of_a_split")

# %% [markdown]
r"""
### Can a regression tree predict a value that it never saw?

**Predict first:** what will the depth 3 tree say for 1,500 square feet, and for 10,000?
"""

# %%
ordinary, huge = tree.predict(steps[3], np.array([[1500], [10_000]]))
print(f"1,500 sq ft: {ordinary:.1f}; training houses with that price: {np.sum(price == ordinary)}")
print(f"10,000 sq ft: {huge:.1f}; highest training price: {price.max():.1f}")

# %% [markdown]
r"""
A leaf's mean can be a new value. But a mean is never above the highest $y$ or below the lowest, and all houses beyond the last threshold share one leaf. So **a tree cannot extrapolate**: it never continues a trend beyond its training data.

---

**End of sitting 3.** A shallow tree has high bias, and a deep tree has high variance. Can we keep the depth and lose the variance?
"""

# %% [markdown]
r"""
## 7. Bagging

A tree is **unstable**. When two questions have nearly equal gains, a few examples decide between them, and everything below that node changes. Trees from different training sets therefore make different mistakes, and a vote among them could cancel those mistakes.

We have only one training set, so we imitate others. Draw one of the $m$ examples at random, put it back, and repeat until you have drawn $m$ times. This is **sampling with replacement**, and the result is a **bootstrap sample**. From rows 0, 1, 2, 3 you might draw 2, 0, 0, 1. Each tree below was grown on its own bootstrap sample.
"""

# %%
bagged = ensemble.grow_forest(birds[:, :2], male, trees=51)
alt = "Three trees agree in outline and differ in their strips and corners. Last, the vote of 51."
pictures.trees_and_vote(bagged, birds[:, :2], male, NAMES, SEXES, alt)

# %% [markdown]
r"""
A model made of several models is an **ensemble**. This kind is **bagging**, short for "bootstrap aggregating": grow $B$ deep trees on $B$ bootstrap samples, and let them vote. For an amount, average their predictions.

Why does voting help? Suppose that each of three trees is wrong with probability 0.2, independently of the others. The vote is wrong only if at least two are.

1. All three are wrong with probability $0.2^3 = 0.008$.
2. There are three ways for exactly two to be wrong: $3 \times 0.2^2 \times 0.8 = 0.096$.
3. So the vote is wrong with probability 0.104, about half as often as one tree.
"""

# %%
problem("vote_of_three_trees")

# %% [markdown]
r"""
### Exercises: bootstrap and vote

`rng.integers(m, size=shape)` fills an array with independent draws from 0 to $m - 1$. In `votes`, each row is a tree and each column is an example.
"""


# %%
def bootstrap_rows(m, trees, rng):
    """For each tree, the row numbers of its own bootstrap sample of m examples.

    rng:     a NumPy random generator; take all your randomness from it
    returns: (trees, m) of whole numbers from 0 to m - 1
    """
    raise NotImplementedError


check(bootstrap_rows)


# %%
def majority_vote(votes):
    """The class that most trees choose, for each example. A tie goes to 1.

    votes:   (trees, m) of 0s and 1s
    returns: (m,) of 0s and 1s
    """
    raise NotImplementedError


check(majority_vote)

# %% [markdown]
r"""
### Out-of-bag error

One draw misses a given example with probability $1 - \frac{1}{m}$. All $m$ draws miss it with probability $(1 - \frac{1}{m})^m$, which is about 0.37 for any large $m$. So each tree never sees about 37% of the training set. Those examples are **out of bag** for that tree, and can test it as new examples would.

For each training example, take a vote of *only the trees that never saw it*. The fraction of these votes that are wrong is the **out-of-bag error**. It estimates the error on new examples, without a validation set. In this table, "saw it" means that the tree may not vote.

| Example | Tree A | Tree B | Tree C | Vote | $y$ | Result |
|---|---|---|---|---|---|---|
| 0 | saw it | 1 | saw it | 1 | 1 | right |
| 1 | saw it | saw it | saw it | none | 0 | skipped |
| 2 | saw it | 1 | 1 | 1 | 0 | wrong |
| 3 | 0 | saw it | saw it | 0 | 0 | right |

One of the three votes is wrong, so the error is $\frac{1}{3}$.
"""

# %%
problem("out_of_bag_voters")

# %% [markdown]
r"""
### Exercise: out-of-bag error

Loop over the examples. Tree `b` votes on example `i` if `i not in samples[b]`.
"""


# %%
def out_of_bag_error(votes, samples, y):
    """The fraction of out-of-bag votes that are wrong. A tie goes to 1.

    Skip any example that every tree saw. At least one example will be left.

    votes:   (trees, m) each tree's class, 0 or 1, for each training example
    samples: (trees, m) the row numbers that each tree was grown on
    y:       (m,) of 0s and 1s
    returns: one number
    """
    raise NotImplementedError


check(out_of_bag_error)

# %% [markdown]
r"""
Now bag 51 of your own trees.

**Predict first:** will the out-of-bag error be nearer to the training error, or to the validation error?
"""

# %%
samples = my.bootstrap_rows(200, 51, np.random.default_rng(0)).astype(int)
own_trees = [my.grow_tree(birds[rows], male[rows], 20) for rows in samples]
votes = np.array([my.tree_predictions(one, birds) >= 0.5 for one in own_trees], int)
votes_val = np.array([my.tree_predictions(one, birds_val) >= 0.5 for one in own_trees], int)

print(f"average tree, validation error: {np.mean(votes_val != male_val):.2f}")
print(f"the vote, validation error:     {np.mean(my.majority_vote(votes_val) != male_val):.2f}")
print(f"the vote, out-of-bag error:     {my.out_of_bag_error(votes, samples, male):.2f}")
print(f"the vote, training error:       {np.mean(my.majority_vote(votes) != male):.2f}")

# %% [markdown]
r"""
The vote beats its average tree. Its training error is about 0, which tells us nothing about new birds. The out-of-bag error uses those same training birds, and yet is near the validation error.

## 8. Random forests

Real trees are not independent. They all choose the same strong features, so they share mistakes, and a vote cannot cancel a shared mistake. A **random forest** is bagging with one change that makes the trees differ more. At *every node* it draws $k$ of the $n$ features at random, and the question must use one of those. For classification, $k \approx \sqrt{n}$ is usual.

### Lab: from one tree to a forest

We use week 3's tumors, which have 30 features. With 30 features per split, this is plain bagging. In the left panel, each mark is a validation tumor. The vote calls it malignant if it lies to the right of the line.

**Predict first:** with 1 feature per split, a node cannot choose its feature. What will happen to the average tree? And to the vote?
"""

# %%
tumors = datasets.load("tumors").sample(frac=1, random_state=0)
cells, cells_val = np.split(tumors.drop(columns="malignant").to_numpy(), [341])
sick, sick_val = np.split(tumors["malignant"].to_numpy(), [341])
DIAGNOSES = ("benign", "malignant")

labs.forest(cells, sick, cells_val, sick_val, bootstrap_rows, majority_vote, DIAGNOSES).show()

# %% [markdown]
r"""
The average tree gets worse, from about 0.08 to 0.10, but the vote of 51 keeps a validation error near 0.03. A smaller $k$ gives worse trees, but they are wrong about different tumors. Here these two effects about cancel. On your own data, choose $k$ by the out-of-bag error.

Here the out-of-bag error is higher than the validation error. One reason is chance: it is measured on other tumors. Another is that only about 37% of the trees vote on each example, so it describes a smaller forest.

**More trees do not make a forest overfit.** They only make the vote steadier.

---

**End of sitting 4.** A forest's trees are grown separately. Could each new tree correct the earlier ones instead?
"""

# %% [markdown]
r"""
## 9. Gradient boosting

In **boosting**, small trees are grown one after another, and each works on what the earlier ones got wrong. For an amount, that is the **residual** $y - h$: what we must add to the prediction $h$ to make it right.

Begin by predicting the mean for every example. In each **round**, fit a small regression tree *to the residuals*, and add it to the model. Read this picture one column at a time: the model so far is above, and its residuals are below.
"""

# %%
pictures.boosting_rounds(area, price, HOUSE_AXES)

# %% [markdown]
r"""
Each tree also fits some noise. So in practice we add only a fraction $\alpha$ of it, the **learning rate**:

$$h(x) := h(x) + \alpha \cdot \text{tree}(x) \qquad\text{where the tree is fitted to } y - h$$

Here is one round with $\alpha = 0.5$. The tree has two leaves, and each predicts its mean residual.

| $y$ | $h$ | Residual | Leaf | Tree predicts | New $h$ |
|--:|--:|--:|---|--:|--:|
| 1 | 5 | −4 | left | −3 | 3.5 |
| 3 | 5 | −2 | left | −3 | 3.5 |
| 7 | 5 | 2 | right | 3 | 6.5 |
| 9 | 5 | 4 | right | 3 | 6.5 |
"""

# %%
problem("second_round_of_boosting")

# %% [markdown]
r"""
The [slope](math_primer.ipynb#1.-Slopes) of the squared error $\frac{1}{2}(h - y)^2$, as $h$ changes, is $h - y$. The residual is minus that slope. Gradient descent on the predictions would be $h := h - \alpha (h - y) = h + \alpha (y - h)$. That is our round, so the method is called **gradient boosting**. The tree is there so that new examples, whose $y$ we do not know, can take the step too. For two classes, the trees add up to a logit, and each is fitted to $y$ minus the predicted probability.

### Exercise: one round of boosting

`tree.grow(X, targets, depth=2, criterion="variance")` gives a regression tree, and `tree.predict(that_tree, X)` its predictions. Grow one tree, and use it to update both sets of predictions.
"""


# %%
def boosting_step(X, y, h, X_new, h_new, alpha):
    """Add α times one tree of depth 2, fitted to the training residuals.

    X, y, h:      (m, n), (m,), (m,) the training set and its predictions so far
    X_new, h_new: (k, n), (k,) other examples and their predictions so far
    returns:      the next h and the next h_new
    """
    raise NotImplementedError


check(boosting_step)

# %% [markdown]
r"""
### Lab: fit the residuals

Each round adds α times the middle panel's tree to the fit on the left. The right panel shows the root mean squared error (RMSE).

**Predict first:** more trees did not harm the forest. Is that true here?
"""

# %%
labs.boosting(area, price, area_val, price_val, boosting_step, HOUSE_AXES).show()

# %% [markdown]
r"""
No. At α = 0.3 the validation RMSE falls to 58 within ten rounds. After that the trees fit noise, and it rises to 71. So boosting needs **early stopping**: keep only the rounds up to the lowest validation error. A smaller α needs more rounds, but stays near its lowest error for longer.

## 10. What is the diamond worth?

These diamonds come from the ggplot2 project. A carat is a weight of 0.2 grams. We remove impossible sizes and repeated rows, and take 3,000 stones each for training, validation and testing. Cut, color and clarity have an order, so we number their grades from worst to best. One question can then ask "is it at least this clear?"
"""

# %%
GRADES = {
    "cut": ["Fair", "Good", "Very Good", "Premium", "Ideal"],
    "color": ["J", "I", "H", "G", "F", "E", "D"],
    "clarity": ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"],
}
COLUMNS = ["carat", "cut", "color", "clarity", "width"]
diamonds = datasets.load("diamonds").drop_duplicates().query("x > 0 and y > 0 and z > 0")
stones = diamonds.sample(9000, random_state=0).rename(columns={"y": "width"})
for column, grades in GRADES.items():
    stones[column] = stones[column].map(grades.index)

X, X_val, X_test = np.split(stones[COLUMNS].to_numpy(float), 3)
y, y_val, y_test = np.split(stones["price"].to_numpy(float), 3)
offered = np.array([[1.0, 4, 3, 3, 6.4]])  # one carat, Ideal, G, VS2, 6.4 mm wide

# %% [markdown]
r"""
Is the offered stone worth more than 5,000 dollars? That is classification, so your bagged trees can vote on it.
"""

# %%
expensive = (y > 5000).astype(int)
stone_samples = my.bootstrap_rows(len(y), 15, np.random.default_rng(0)).astype(int)
voters = [my.grow_tree(X[rows], expensive[rows], 20) for rows in stone_samples]
opinions = np.array([my.tree_predictions(one, offered) >= 0.5 for one in voters], int)

verdict = "yes" if my.majority_vote(opinions)[0] else "no"
print(f"worth more than 5,000 dollars? {verdict}: {opinions.sum()} of 15 trees say so")

# %% [markdown]
r"""
How much more? That is regression. Your boosting step in a loop is the whole algorithm. `X_new` holds every stone that we do not train on: 3,000 for validation, 3,000 for testing, and the offered one.
"""

# %%
X_new = np.vstack([X_val, X_test, offered])
h, h_new = np.full(len(X), y.mean()), np.full(len(X_new), y.mean())
history = []
for _ in range(200):
    h, h_new = my.boosting_step(X, y, h, X_new, h_new, 0.3)
    history.append(h_new)

best = np.argmin([rmse(stage[:3000], y_val) for stage in history])  # early stopping
_, boosted_test, (worth,) = np.split(history[best], [3000, 6000])
print(f"after {best + 1} rounds, the offered stone is worth {np.round(worth, -2):,.0f} dollars")

# %% [markdown]
r"""
The offer looks good, at the prices in this table. Indeed, the table has 71 stones with these grades and 1.00 to 1.02 carats, and all cost more than 5,000 dollars.

### Draw it yourself

Did boosting overfit here, as it did on 200 houses? For each `stage` in `history`, the validation RMSE is `rmse(stage[:3000], y_val)`. Plot it against the round.
"""

# %%
# Your turn: plot the validation RMSE against the round.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
plt.plot(range(1, 201), [rmse(stage[:3000], y_val) for stage in history])
plt.xlabel("round")
plt.ylabel("validation RMSE (dollars)")
plt.show()
```

The curve falls quickly, and then is almost level. It has not turned upward. With more examples and less noise, overfitting comes later.

</details>

How accurate is your model? We compare it with three others on the test set.

**Predict first:** put linear regression, one tree, a random forest and boosting in order.
"""

# %%
theta = linear.normal_equation(features.add_ones(X), y)
one_tree = tree.grow(X, y, criterion="variance", min_examples=10)
forest = ensemble.grow_forest(X, y, 15, "variance", features=3, min_examples=10)
errors = {
    "linear regression": rmse(features.add_ones(X_test) @ theta, y_test),
    "one tree": rmse(tree.predict(one_tree, X_test), y_test),
    "random forest": rmse(ensemble.predict_forest(forest, X_test), y_test),
    "your boosting": rmse(boosted_test, y_test),
}
for name, error in errors.items():
    print(f"{name:>17}: test RMSE {np.round(error, -1):5,.0f} dollars")

# %% [markdown]
r"""
The two ensembles are about equal, and both beat one tree. Linear regression is last. Price is not a straight line in size, and better clarity adds more to a large stone than to a small one. That is an **interaction**. A linear model needs extra features for both effects. A tree finds them by asking one question after another.

---

**End of sitting 5.** Your trees have priced the diamond. But nobody can read hundreds of trees. How can we tell which features they use?
"""

# %% [markdown]
r"""
## 11. Feature importance, and the libraries

Multiply each question's gain by the number of examples that reached it. Add these up for each feature, and divide by the total. The result is the **feature importance**.

**Predict first:** we remove `width`, an important feature, and train the forest again. Will its error rise much?
"""

# %%
importance, val_error = {}, {}
for n in [5, 4]:  # width is the last column
    trees = ensemble.grow_forest(X[:, :n], y, 5, "variance", features=3, min_examples=10)
    importance[n] = dict(zip(COLUMNS[:n], ensemble.importances(trees, n), strict=True))
    val_error[n] = rmse(ensemble.predict_forest(trees, X_val[:, :n]), y_val)
    shares = ", ".join(f"{name} {share:.0%}" for name, share in importance[n].items())
    print(f"validation RMSE {np.round(val_error[n], -1):.0f}: {shares}")

# %% [markdown]
r"""
No. Width and carat both measure size, so carat takes its place. Importance says what *this model* uses. It does not say which features are necessary, or what causes a high price. It also favors features with many different values, so compare it with permutation importance: the rise in validation error when one column is shuffled.

### The libraries

scikit-learn has trees and forests. **XGBoost** is a fast library for gradient boosting, which also regularizes the leaves and accepts missing values. In both, `n_estimators` is the number of trees.
"""

# %% tags=["varies"]
from sklearn.ensemble import RandomForestRegressor  # for classes, RandomForestClassifier
from xgboost import XGBRegressor  # for classes, XGBClassifier

library = RandomForestRegressor(n_estimators=25, max_features=3, oob_score=True, random_state=0)
library.fit(X, y)
xgb = XGBRegressor(n_estimators=500, learning_rate=0.1, max_depth=4, early_stopping_rounds=20)
xgb.fit(X, y, eval_set=[(X_val, y_val)], verbose=False)

print(f"forest:  out-of-bag RMSE {rmse(library.oob_prediction_, y):.0f}")
print(f"forest:  test RMSE {rmse(library.predict(X_test), y_test):.0f}")
print(f"XGBoost: test RMSE {rmse(xgb.predict(X_test), y_test):.0f}")

# %% [markdown]
r"""
The forest's out-of-bag RMSE is close to its test RMSE, and needed no extra data. XGBoost beats your boosting here mainly because we gave it trees of depth 4, which can combine more features. With `max_depth=2`, it scores about 700 too.

### Trees or a network?

| | Tree ensembles | Neural networks |
|---|---|---|
| Best for | tables | pictures, sound and text |
| Feature scaling | not needed | needed |
| Training | fast, with little tuning | slower, with more tuning |
| Transfer learning | no | yes |

## Quiz
"""

# %%
quiz("week13")

# %% [markdown]
r"""
## Summary

A decision tree asks the question with the highest gain, and repeats on each branch until a stopping rule applies. Gain is the fall in impurity: entropy or Gini for classes, and variance for amounts. One tree is unstable, and cannot extrapolate.

| | Random forest | Gradient boosting |
|---|---|---|
| Trees | deep, grown separately | small, grown in turn |
| Each is fitted to | a bootstrap sample | the residuals |
| Combined by | a vote, or the mean | adding $\alpha$ times each |
| Mainly lowers | variance | bias |
| Number of trees | until the out-of-bag error is level | chosen by early stopping |

## On your own

Rachel Michetti's photograph of a cup of coffee has lost 85% of its pixels. Repairing it is regression. Each remaining pixel is an example. Its features are its row and its column, and its target is its gray, from 0 to 255.
"""

# %%
from coursekit.exercises.tasks import week13 as task

kept_pixels, grays, every_pixel = task.load()

alt = "Scattered gray dots, in which the rim of a cup can just be made out."
pictures.pixels(kept_pixels, grays, alt)

# %% [markdown]
r"""
Predict a gray for each row of `every_pixel`, with an **RMSE of at most 17** on the lost ones. Start with one tree, and look at `pictures.pixels(every_pixel, restored)`. Then try an ensemble. Finally, look at the cup's diagonal edges: which new features would let a tree cut along them? Allow 30 minutes.
"""

# %%
restored = None  # a gray for each row of every_pixel

check("lost_pixels", restored)

# %% [markdown]
r"""
Next, [Project 2](project2_concrete.ipynb) asks for the strength of concrete that nobody has mixed yet.

## Going deeper

Nothing later in the course needs this section.

### The course's tree

`tree.grow` is your recursion with all four stopping rules. In place of a tuple it makes a `Node`, which also records its size. The line with `offered` draws a random forest's $k$ features.
"""

# %%
show_source(tree.grow)

# %% [markdown]
r"""
### Boosting by reweighting

An older kind of boosting, **AdaBoost**, gives every example a weight. Each round grows a **stump**, a tree of depth 1, on a sample in which examples with more weight are drawn more often. Suppose that the stump's mistakes hold a share $\varepsilon$ of the weight. Then its vote counts $s$ times, where

$$s = \log \frac{1 - \varepsilon}{\varepsilon}$$

This is 0 for a stump that is wrong half of the time, and large for one that is rarely wrong. Next, the weights of its mistakes are multiplied by $e^s$. With $\varepsilon = 0.2$, $s = \log 4 = 1.39$, and those weights are multiplied by 4. The mistakes now weigh as much as all the other examples together, so the next stump must attend to them.
"""

# %%
rng = np.random.default_rng(0)
weights, tally, reweighted = np.full(200, 1 / 200), np.zeros(len(male_val)), []
for _ in range(50):
    rows = rng.choice(200, size=200, p=weights)
    stump = my.grow_tree(birds[rows], male[rows], 1)
    wrong = (my.tree_predictions(stump, birds) >= 0.5) != male
    s = np.log(weights[~wrong].sum() / weights[wrong].sum())
    weights = weights * np.exp(s * wrong)
    weights = weights / weights.sum()
    tally += np.where(my.tree_predictions(stump, birds_val) >= 0.5, s, -s)
    reweighted.append(metrics.accuracy(tally >= 0, male_val))

print(f"validation accuracy: one stump {reweighted[0]:.2f}, fifty stumps {reweighted[-1]:.2f}")

# %% [markdown]
r"""
### Why not put a small model in each leaf?

You can, and it is called a **model tree**. Ours grows an ordinary tree, and then fits a linear regression, with a small λ, to the houses in each leaf. `tree.route` tells us which rows end in which leaf. We go back to the houses, with all eleven numeric features, and split them 60/20/20.

**Predict first:** who wins: one linear model, a tree with flat leaves, or a tree with linear ones? Will the two trees want the same depth?
"""

# %%
numeric = houses.select_dtypes("number").drop(columns="price").to_numpy()
_, mu, sigma = features.scale_features(numeric[:1755])
homes, homes_val, homes_test = np.split(features.add_ones((numeric - mu) / sigma), [1755, 2340])
paid, paid_val, paid_test = np.split(houses["price"].to_numpy() / 1000, [1755, 2340])


def model_tree(root, X_new):
    h = np.empty(len(X_new))
    for (_, own), (_, new) in zip(tree.route(root, homes), tree.route(root, X_new), strict=True):
        h[new] = X_new[new] @ linear.normal_equation(homes[own], paid[own], lam=10)
    return h


# %%
deep = tree.grow(homes, paid, criterion="variance", min_examples=20)
candidates = [tree.pruned(deep, depth) for depth in range(16)]  # the same tree, cut shorter

chosen, leaf_scores = {}, {"no tree": rmse(model_tree(candidates[0], homes_test), paid_test)}
print(f"one linear model:        test RMSE {leaf_scores['no tree']:.1f}")
for name, model in [("flat", tree.predict), ("linear", model_tree)]:
    chosen[name] = np.argmin([rmse(model(root, homes_val), paid_val) for root in candidates])
    leaf_scores[name] = rmse(model(candidates[chosen[name]], homes_test), paid_test)
    print(f"{name:>6} leaves, depth {chosen[name]:2}: test RMSE {leaf_scores[name]:.1f}")

# %% [markdown]
r"""
There is another way to mix kinds of model. **Stacking** trains several, and then treats *their predictions* as the features of one more, here a linear regression that learns a weight for each. It must learn from examples that they did not train on, or it would prefer the model that overfits most.
"""

# %%
house_forest = ensemble.grow_forest(homes, paid, 15, "variance", features=4, min_examples=10)
members = {
    "linear": lambda X: model_tree(candidates[0], X),
    "model tree": lambda X: model_tree(candidates[chosen["linear"]], X),
    "forest": lambda X: ensemble.predict_forest(house_forest, X),
}
h_val, h_test = (np.array([f(X) for f in members.values()]) for X in (homes_val, homes_test))
member_weights = linear.normal_equation(features.add_ones(h_val.T), paid_val)

for name, guesses, weight in zip(members, h_test, member_weights[1:], strict=True):
    print(f"{name:>10}: test RMSE {rmse(guesses, paid_test):.1f}, weight {weight:.2f}")
stacked = rmse(features.add_ones(h_test.T) @ member_weights, paid_test)
print(f"   stacked: test RMSE {stacked:.1f}")

# %% [markdown] next="project2_concrete"
r"""
The model tree beats both the linear model and the flat tree. Flat leaves need many steps to follow a slope, so the flat tree is deeper. But each linear leaf has twelve parameters, and needs many examples. A plain forest does about as well, which is one reason why model trees are rare.

Stacking changes the best error by only a few percent, and needs three models. It helps only as far as they make different mistakes.

The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program, and the tumors by William Wolberg, Nick Street and Olvi Mangasarian. Dean De Cock compiled the houses.

**Previous:** [Week 12: Modern networks](week12_modern_networks.ipynb) · **Next:** [Project 2: Concrete](project2_concrete.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
