# %% [markdown]
r"""
# Week 13: Trees and ensembles

What is a diamond worth? A dealer does not multiply its measurements by weights and add them up. She asks questions. Is it over a carat? If so, how clear is it? If it is clear, what about the color? Each answer decides what is worth asking next.

A model that works this way is a **decision tree**. It has no $\theta$, and needs no gradient. One tree is a mediocre predictor, but a crowd of them is among the best tools there are for data that comes in a table. By the end you will be able to:

- score a question by its **information gain**, and grow a tree from the best ones;
- use trees for categories and for amounts, and know when to stop growing;
- combine trees into a **random forest**, or by **boosting**;
- run **XGBoost**, and say when you would prefer it to a neural network.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: the best question | `binary_entropy`, `information_gain`, `split_threshold` | 50 minutes |
| 2 | 3–5: a tree, then a forest | `grow_tree`, `one_hot_columns`, `bootstrap_rows`, `majority_vote` | 75 minutes |
| 3 | 6–8: boosting, and the diamonds; on your own | `boosting_step` | 75 minutes |
"""

# %%
import numpy as np

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week13 as labs
from coursekit.models import ensemble, features, linear, metrics, tree
from coursekit.models.metrics import rmse
from coursekit.plots import charts
from coursekit.plots import week13 as pictures

# %% [markdown]
r"""
## 1. A model made of questions

The diamonds can wait. We start with something small enough to draw. Male and female penguins look alike, and telling them apart for certain takes a blood sample. Would calipers and a scale do? Here is a tree that has learned from 200 birds, with $y = 1$ for male. The other 133 are our validation set.
"""

# %%
MEASURES = ["bill_depth_mm", "body_mass_g", "bill_length_mm", "flipper_length_mm"]
NAMES = ["bill depth (mm)", "mass (g)", "bill length (mm)", "flipper (mm)"]
SEXES = ["female", "male"]

penguins = datasets.load("penguins").dropna().sample(frac=1, random_state=0)
birds, birds_val = np.split(penguins[MEASURES].to_numpy(), [200])
male, male_val = np.split((penguins["sex"] == "male").to_numpy(int), [200])

# %%
alt = "Light birds are called female, as are heavier ones with a shallow bill, and the rest male."
pictures.small_tree(tree.grow(birds[:, :2], male, depth=2), NAMES, SEXES, alt)

# %% [markdown]
r"""
Trees are drawn upside down. A bird starts at the **root**, at the top, and follows its answers from **node** to node until it reaches a **leaf**. Yes goes left, and no goes right. The leaf predicts whichever class was commoner among the training birds that ended there. The **depth** is the largest number of questions on any route.

Learning comes down to two decisions: which question to ask, and when to stop asking.

## 2. Which question is best?

A good question sorts a mixed group into groups that are nearly **pure**, all of one class. So we need a number for how mixed a group is. It should be 0 for a pure group, of either sex, and highest for an even mix. The usual choice is called **entropy**, and it looks like this.
"""

# %%
alt = "Five groups of ten birds. Entropy is 0 for the two pure groups, and 1 for the even mix."
pictures.entropy_curve(SEXES, alt)

# %% [markdown]
r"""
Where does that arch come from? Week 3 measured surprise as $-\log p$: the less likely a thing, the more it surprises you. Suppose that a fraction $p$ of a group is male, and you pull out one bird. With probability $p$ it is male, and your surprise is $-\log p$. Otherwise it is female, and your surprise is $-\log(1 - p)$. Your *average* surprise is the group's entropy:

$$H(p) = -p \log_2 p - (1 - p) \log_2 (1 - p)$$

The [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms) to base 2, `np.log2`, counts halvings: $\log_2 \frac{1}{2} = -1$ and $\log_2 \frac{1}{8} = -3$. It makes an even mix come out at exactly 1. The unit is week 8's bit, since a single 0 or 1 settles an even choice.

Try the second group in the picture, with one male in ten. Drawing the male is a surprise of $-\log_2 0.1 = 3.32$, and drawing a female only 0.15. So $H = 0.1 \times 3.32 + 0.9 \times 0.15 = 0.47$ bits.

### Exercise: entropy

A pure group asks for $0 \times \log_2 0$. That should be 0, since something that never happens adds nothing to an average, but NumPy makes it NaN. Swap the zero for a 1 *inside* the logarithm, with `np.where(p > 0, p, 1)`, and the term vanishes as it should. The term with $1 - p$ needs the same care.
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
A question **splits** the group. It sends a share $w$ of the examples to the left branch and $1 - w$ to the right, and each branch has its own fraction of males. The **information gain** is the entropy before, minus the entropy that the average example finds itself in afterward:

$$\text{gain} = H(p) - \Big( w\, H(p_\text{left}) + (1 - w)\, H(p_\text{right}) \Big)$$

Take four males and four females, so that $H = 1$. A question sends two of the males left and everyone else right. The left branch is pure. The right has two males in six, and $H(\frac{1}{3}) = 0.92$. The gain is $1 - (\frac{2}{8} \times 0 + \frac{6}{8} \times 0.92) = 0.31$ bits.

### Exercise: information gain

`left` is an array of True and False. `y[left]` keeps the entries where it is True, `~left` flips it, and `left.mean()` is the share that is True. If everyone goes the same way (`left.all()`, or `not left.any()`), nothing has been learned: return 0.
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

A measurement becomes a yes-or-no question when we give it a **threshold**: is $x_j \le t$? In the middle panel each branch is a block, as wide as its share of the birds and as tall as its entropy. The less gray, the better the split. On the right, the curve of gains fills in as you drag toward either end. Our tree saw only two of the four measurements. Can the others beat its first question?

**Predict first:** a threshold near the edge cuts off a few birds that are all of one sex. That branch is perfectly pure. Will the gain be high?
"""

# %%
labs.split(birds, male, NAMES, binary_entropy, information_gain, SEXES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. The pure branch has no height, but it is only a sliver of the width, and the other block is nearly as tall as the dotted line. Mass still wins, a quarter of the way along, with 0.21 bits. The tree's own threshold, between two notches of the slider, gains 0.23.

Look at the curve for bill depth, too. It has two humps, because Gentoos have shallower bills than the other species, and each group has its own line between the sexes.

</details>

The gain can have several humps, and a search that only went uphill could get stuck on the wrong one. So a tree does something simpler: it tries everything.

### Exercise: the best split of one feature

"Everything" is not much. Between two neighboring values of $x$, all thresholds sort the examples the same way, so it is enough to try the midpoints. `np.unique(x)` gives the distinct values in order. Of an array `v`, `v[:-1]` is all but the last entry and `v[1:]` is all but the first, which lines each value up with its neighbor. A loop over the midpoints is fine.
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
That loop counts the males afresh for every threshold. The course's `tree.best_split` tries every feature as well, and saves time by keeping a running count.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** You can say how mixed a group is, score a question by how much of that it removes, and find the best threshold. How do we get the rest of the tree? <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Growing the tree

Find the best question over all the features, and split. Now each branch is a smaller data set with the same problem as before, so *do the same to it*. A function that calls itself like this is **recursive**, and it needs a reason to stop. There are four in common use. A node becomes a leaf when:

1. it is **pure**;
2. it has reached the greatest **depth** allowed;
3. it holds **too few examples** to trust another split;
4. even the best question has **too small a gain**.

Try it on six examples, with $x = 1, 2, 3, 4, 5, 6$ and $y = 0, 0, 0, 1, 1, 0$. The best question is $x \le 3.5$. Its yes side is 0, 0, 0, which is pure: a leaf. Its no side is 1, 1, 0, so we start again with just those three. Now the best question is $x \le 5.5$, and both sides are pure.

### Exercise: grow a tree

Write a leaf as one number, the mean of its $y$: 0.5 or more means male. Write a question as a tuple `(j, t, yes, no)`, where `yes` and `no` are trees themselves. Our example, whose only feature is number 0, is `(0, 3.5, 0.0, (0, 5.5, 1.0, 0.0))`.

1. Get the best question with `j, t, gain = tree.best_split(X, y, "entropy")`.
2. Return a leaf if `depth` is 0, or if `gain <= 0`, as it is for a pure group.
3. Otherwise split the rows of `X` and `y`, and call `grow_tree` on each side, with one question fewer to spend.

Do not try to follow the calls all the way down. Trust each to hand back a finished tree for its own rows.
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
The course's `tree.grow` is the same recursion with all four rules. Find them in `branch` below. In place of a tuple it makes a `Node`, which also records its size. (The line with `offered` offers every feature for now. Section 5 has a use for it.)
"""

# %%
show_source(tree.grow)

# %%
sizes = {}
for rule in [{}, {"depth": 3}, {"min_examples": 20}, {"min_gain": 0.15}]:
    sizes[str(rule)] = len(tree.leaves(tree.grow(birds[:, :2], male, **rule)))
    print(f"{sizes[str(rule)]:2} leaves with", rule or "purity as the only rule")

# %% [markdown]
r"""
(`**rule` passes a dictionary's entries as named arguments.) This way of growing is **greedy**: it takes the question that helps most right now, and never goes back. A duller first question might have led to a better tree, but there are far too many trees to try them all.

### Lab: grow it

This tree is grown with your gain and your threshold, on bill depth and mass. A node with fewer birds than `min examples` is not split. In the narrow panel, each dot is a question of the fully grown tree. The green area holds those that your sliders allow. Raise the depth a level at a time. Then use the other slider to rein in the deepest tree.

**Predict first:** the males of each species lie above and to the right of the females, so the natural boundary is slanted. What will the tree make of that? And which depth will do best on the validation birds?
"""

# %%
two_measures = birds[:, :2], male, birds_val[:, :2], male_val
labs.growing(*two_measures, information_gain, split_threshold, NAMES, SEXES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

A staircase. Each question looks at one feature, so each cut is horizontal or vertical, and each leaf is a rectangle.

Training accuracy climbs to 0.99, but validation accuracy peaks at 0.86, around depth 6. The later cuts fence off thin strips for one or two odd birds. At depth 10, setting `min examples` to 20 gets 0.86 back with only 10 leaves.

</details>

A tree left to grow fits its training set almost perfectly, and new examples less well. This is week 6's high variance, and the stopping rules are a tree's regularization.

Notice what we did not do: scale the features. Grams are in the thousands and millimeters in the teens, but a split depends only on the *order* of the values.

## 4. Categories, and amounts

Species would help, but "is species ≤ Chinstrap?" means nothing. The cure is the **one-hot encoding** that you met in week 2. A feature with $K$ categories becomes $K$ columns of 0s and 1s, and a threshold of 0.5 on one of them asks "is it a Gentoo?"

### Exercise: one-hot columns

The list of categories comes from the training set, and is passed in so that new examples get the same columns. `values[:, None]` stands the values up as a column, and comparing a column with a row compares every pair.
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
species = penguins["species"].to_numpy(str)
kinds = np.unique(species[:200])
flags = tree.one_hot_columns(species[:200], kinds)
for kind, column in zip(kinds, flags.T, strict=True):
    print(f"is it {kind + '?':10} gain {tree.information_gain(male, column <= 0.5):.3f}")

# %% [markdown]
r"""
Next to nothing! Every species is about half male, so a greedy tree will not open with this question, although it would make the later ones much easier. Gain sees only one step ahead.

### Regression trees

To predict an amount, change two things. A leaf predicts the **mean** of its examples' $y$. And "mixed" now means spread out, so the [**variance**](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian), the mean squared distance from that mean, takes the place of entropy:

$$\text{gain} = \text{Var}(y) - \Big( w\, \text{Var}(y_\text{left}) + (1 - w)\, \text{Var}(y_\text{right}) \Big)$$

The variance in a leaf is exactly its mean squared error, so this picks the split that lowers the squared error most. Prices of 1, 3, 7 and 9 have a variance of 10. Split them down the middle and each pair has a variance of 1, so the gain is 9.

Here it is on 200 of the Ames houses, with prices in thousands of dollars, and without the five giants that week 6 left out. Another 585 are for validation.
"""

# %%
houses = datasets.load("houses").query("area <= 4000").sample(frac=1, random_state=0)
area, _, area_val, _ = np.split(houses["area"].to_numpy(), [200, 1755, 2340])
price, _, price_val, _ = np.split(houses["price"].to_numpy() / 1000, [200, 1755, 2340])
HOUSE_AXES = ("living area (sq ft)", "price (thousands of dollars)")

steps = {d: tree.grow(area[:, None], price, depth=d, criterion="variance") for d in [1, 3]}
grid = np.linspace(400, 4000, 600)

# %%
charts.curves(
    grid,
    {f"depth {d}": tree.predict(root, grid[:, None]) for d, root in steps.items()},
    points=(area, price),
    labels=HOUSE_AXES,
    alt="A regression tree is flat within each leaf: two levels at depth 1, and eight at depth 3.",
)

# %% [markdown]
r"""
## 5. A forest

Trees have a weakness. When two questions are nearly tied, a few examples can tip the choice, and then everything below that node is grown from different groups. To see this **instability** we would like several training sets, and we have only one.

So we imitate them. Put the $m$ examples in a bag, draw one, note it, *put it back*, and repeat $m$ times. This is **sampling with replacement**, and the result is a **bootstrap sample**. It has some examples twice or more, and others not at all. An example escapes one draw with probability $1 - \frac{1}{m}$, and all of them with probability $(1 - \frac{1}{m})^m \approx 0.37$, for any large $m$. So each sample holds about 63% of the examples.
"""

# %%
bagged = ensemble.grow_forest(birds[:, :2], male, trees=101)
alt = "Three trees agree in outline and differ in their strips and corners. Last, the vote of 101."
pictures.trees_and_vote(bagged, birds[:, :2], male, NAMES, SEXES, alt)

# %% [markdown]
r"""
Each tree has its own quirks, and that is an opportunity. If they go wrong in *different* places, then in any one place most of them are right. So grow $B$ trees on $B$ bootstrap samples, and let them vote. For amounts, take the mean of their predictions $h_b(x)$:

$$h(x) = \frac{1}{B} \sum_{b=1}^{B} h_b(x)$$

A model made of models is an **ensemble**, and this kind is called **bagging**, from "bootstrap aggregating". The trees are left deep on purpose. Depth keeps their bias low, and averaging takes care of much of the variance.

### Exercises: bootstrap and vote

`rng.integers(k, size=shape)` fills an array with independent draws from 0 to $k - 1$.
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
A vote cannot cancel a mistake that all the voters share, and bagged trees share a lot, since they all reach for the same few strong features. A **random forest** forces them apart. At *every node* it draws $k$ of the $n$ features at random, and the split must use one of those. That is the `offered` line in `grow`. A common choice for classification is $k \approx \sqrt{n}$.

### Lab: from one tree to a forest

This needs more features than a penguin has, so we borrow week 3's tumors, with their 30. On the left, each dot is a validation tumor, placed by the share of the trees that call it malignant. The right panel shows which features the trees ask about first. With all 30 features per split, this is plain bagging.

**Predict first:** with 1 feature per split, a tree has no say in what it asks about. What will that do to each tree? And to the vote of 101?
"""

# %%
tumors = datasets.load("tumors").sample(frac=1, random_state=0)
cells, cells_val = np.split(tumors.drop(columns="malignant").to_numpy(), [341])
sick, sick_val = np.split(tumors["malignant"].to_numpy(), [341])
DIAGNOSES = ("benign", "malignant")

labs.forest(cells, sick, cells_val, sick_val, bootstrap_rows, majority_vote, DIAGNOSES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

With all 30 features, the average tree scores 0.93 and the vote 0.97. The improvement comes from the first thirty or so trees. After that the curve wobbles and levels off.

With 1 feature per split, the average tree drops to 0.90, and yet the vote is as good as ever, at 0.98. The trees are worse, but they are wrong about different tumors. On the right, 5 opening features have become 29.

Do not crown a winner among the forests. One tumor is 0.004 of this validation set, so they differ by two or three tumors. And $k = 1$ gets by only because nearly every feature here is informative.

</details>

More trees do not make a forest overfit. They only steady the average, and cost time.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** A tree is one step, repeated on each branch until a rule stops it. One deep tree is jumpy, and a forest calms it by averaging many that differ. Could the trees do better still by working together?
"""

# %% [markdown]
r"""
## 6. Boosting

A forest's trees never hear of one another. In **boosting** they are grown in turn, and each concentrates on what the others have so far got wrong, as you would practice the hard bars of a piece and not the whole of it. These trees are kept *small*. Each has high bias, and the sequence wears it down.

How do we point a tree at the mistakes? Here is today's usual way. An older one is under Going deeper.

### By fitting residuals

Since week 1, the *error* of a prediction has been $h - y$. Turn it around and you have the **residual**, $y - h$: what we would have to *add* to the prediction to make it right. Begin by predicting the mean for everyone. Then, in each round, fit a small regression tree *to the residuals*, and add a fraction $\alpha$ of it to the model:

$$h(x) := h(x) + \alpha \cdot \text{tree}(x) \qquad\text{where the tree is fitted to } y - h$$

Say that a house sold for 300 and the model says 200. Its residual is 100. The next tree puts it in a leaf whose mean residual is 80, and with $\alpha = 0.1$ the prediction moves to 208.

If that update looks familiar, it should. The [slope](math_primer.ipynb#1.-Slopes) of $\frac{1}{2}(h - y)^2$ with respect to $h$ is the error, $h - y$, so the residual points straight downhill. This is gradient descent on the predictions themselves, with a tree to carry each step over to examples that it has not seen. Hence the name **gradient boosting**, and $\alpha$ is the **learning rate** again.

### Exercise: one step of boosting

`tree.grow(X, targets, depth=2, criterion="variance")` gives a tree, and `tree.predict(that_tree, X)` its predictions. Grow just one, and use it to update the predictions for both sets of examples.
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
### Lab: chase the residuals

Step through the first rounds slowly. The green tree in the middle is fitted to the residuals, and at the next round α times that shape is added to the fit on the left. The right panel shows week 9's RMSE, the square root of the mean squared error, which is in the same units as the price.

**Predict first:** more trees never did the forest any harm. Is the same true here?
"""

# %%
labs.boosting(area, price, area_val, price_val, boosting_step, HOUSE_AXES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. At α = 0.3 the trend is gone from the residuals within ten rounds, and the validation error is at its lowest, 58. What remains is noise, as far as area can tell, but boosting chases it just as hard. By round 300 the training error is 11, and the validation error is back up to 71.

A smaller α takes longer to reach the bottom, about 90 rounds at 0.03, but the bottom is wide and hard to miss.

</details>

So boosting, unlike a forest, can go on too long. The cure is **early stopping**: measure the validation error after every round, and keep only the rounds up to its lowest point. The usual recipe is a small α, with early stopping to choose the number of trees.

## 7. Two questions to settle

### What are the branches' entropies weighted by?

A split has two sets of fractions, the shares of the *branches* and of the *classes*, and they are easy to confuse. We try each as the weight $w$, on two questions: the tree's first, and one that picks out the single lightest bird.

**Predict first:** the second question is nearly useless. Will both ways of weighting say so?
"""

# %%
mass, p = birds[:, 1], male.mean()
questions = {"the tree's": mass <= 3462.5, "lightest bird": np.arange(200) == mass.argmin()}

by_branch, by_class = {}, {}
for name, left in questions.items():
    H_left, H_right = (tree.binary_entropy(male[side].mean()) for side in (left, ~left))
    for gains, w in [(by_branch, left.mean()), (by_class, p)]:
        gains[name] = tree.binary_entropy(p) - (w * H_left + (1 - w) * H_right)
    print(f"{name:>13}: gain by branch sizes {by_branch[name]:.3f}, by class {by_class[name]:.3f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

By the **sizes of the branches**. Weighted that way, setting one bird aside gains almost nothing, which is the truth: the other 199 are as mixed as ever. Weighted by class, that one bird counts for half of the data, and a useless question scores half a bit, nearly as much as the best one.

</details>

Class shares go inside $H$, and branch shares outside.

### Can a regression tree predict a value that it never saw?

**Predict first:** can the depth 3 tree predict a price that no training house had? And what will it ask for a mansion of 10,000 sq ft?
"""

# %%
levels = np.array([leaf.value for leaf in tree.leaves(steps[3])])
unseen_levels = ~np.isin(levels, price)
mansions = tree.predict(steps[3], np.array([[4000], [10_000], [1_000_000]]))

print("its leaves:", levels.round(1), f"of which {unseen_levels.sum()} are no house's price")
print(f"training prices run from {price.min():.1f} to {price.max():.1f}")
print("at 4,000, 10,000 and 1,000,000 sq ft:", mansions.round(1))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Yes: a leaf predicts a mean, and the mean of several prices is usually not one of them. Past the last threshold, every house lands in the same leaf, which here holds just the most expensive one.

</details>

A leaf's mean can be a new value, but not a new extreme. So a tree **never predicts outside the range that it saw**, and neither does a forest. A sum of boosted trees can stray beyond that range, but it too goes flat where the data ends. Remember this if you ever use trees to forecast something that grows.

## 8. The diamonds, and the libraries

Now for the dealer's question. The table, from the ggplot2 project, needs two repairs. Twenty stones have a length, width or height (columns `x`, `y` and `z`) of zero, which is a missing measurement in disguise. And some rows appear twice. Those must go *before* we split, because a deep tree would memorize one twin and be praised for recognizing the other.

Cut, color and clarity are categories, but they have an order, from worst to best. So we number the grades instead of one-hot encoding them, and a single question can ask "is it at least this clear?" To keep the wait short, we use a random 15,000 of the stones.
"""

# %%
GRADES = {
    "cut": ["Fair", "Good", "Very Good", "Premium", "Ideal"],
    "color": ["J", "I", "H", "G", "F", "E", "D"],
    "clarity": ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"],
}
diamonds = datasets.load("diamonds").drop_duplicates().query("x > 0 and y > 0 and z > 0")
stones = diamonds.sample(15_000, random_state=0)
for column, grades in GRADES.items():
    stones[column] = stones[column].map(grades.index)

X, X_val, X_test = np.split(stones.drop(columns="price").to_numpy(float), [9000, 12_000])
y, y_val, y_test = np.split(stones["price"].to_numpy(float), [9000, 12_000])
print(f"{len(diamonds):,} usable stones; we train on {len(y):,}, with {X.shape[1]} features")

# %% [markdown]
r"""
`ensemble.boost` is your boosting step in a loop, keeping the trees. The validation set chooses the single tree's depth, and the depth and the number of rounds for boosting. The forest's settings are fixed beforehand.

**Predict first:** put linear regression, the tree, the forest and boosting in order.
"""

# %%
show_source(ensemble.grow_forest, ensemble.boost)

# %%
whole = tree.grow(X, y, criterion="variance", min_examples=10)
by_depth = {d: rmse(tree.predict(tree.pruned(whole, d), X_val), y_val) for d in range(2, 21)}
best_depth = sorted(by_depth, key=by_depth.get)[0]

forest = ensemble.grow_forest(X, y, 25, "variance", features=5, min_examples=10)

runs = {}
for d in [3, 5]:
    runs[d] = ensemble.boost(X, y, 95, alpha=0.1, depth=d).stopped_early(X_val, y_val)
boost_depth = sorted(runs, key=lambda d: rmse(runs[d].predict(X_val), y_val))[0]
boosted = runs[boost_depth]
print(f"tree: depth {best_depth}; boosting: depth {boost_depth}, {len(boosted.trees)} rounds")

# %%
theta = linear.normal_equation(features.add_ones(X), y)
errors = {
    "linear": rmse(features.add_ones(X_test) @ theta, y_test),
    "tree": rmse(tree.predict(tree.pruned(whole, best_depth), X_test), y_test),
    "forest": rmse(ensemble.predict_forest(forest, X_test), y_test),
    "boosting": rmse(boosted.predict(X_test), y_test),
}
for name, error in errors.items():
    print(f"{name:>8}: test RMSE {round(error, -1):5,.0f} dollars")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Linear regression comes last, at about 1,210 dollars. The tree gets 730, the forest 650, and boosting 600.

</details>

Why does a weighted sum do so badly? A better clarity adds far more to a large stone than to a small one, and the sum cannot say so unless we build that product for it. A tree finds such **interactions** by itself, by asking one question inside another.

### Which features mattered?

Nobody can read 80 trees, but we can measure **feature importance**, in two ways. The first credits each question's gain, times the number of examples that reached it, to the feature that it asked about. The second, **permutation importance**, works for any model: shuffle one column of the validation set, so that it says nothing about its stone, and see how far the error rises.

**Predict first:** a carat is a unit of weight, and diamonds are sold by it. Will `carat` come first? (`depth` and `table` describe a stone's proportions.)
"""

# %%
columns = stones.columns.drop("price")
credit = dict(zip(columns, ensemble.importances(boosted.trees, len(columns)), strict=True))
shuffler, intact, rise = np.random.default_rng(0), rmse(boosted.predict(X_val), y_val), {}
for j, column in enumerate(columns):
    shuffled = X_val.copy()
    shuffled[:, j] = shuffler.permutation(X_val[:, j])
    rise[column] = rmse(boosted.predict(shuffled), y_val) - intact
    print(f"{column:>7}: {credit[column]:4.0%} of the gain; shuffled, RMSE +{rise[column]:,.0f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. On both measures the winner is column `y`, the stone's width, with 64% of the gain against 19% for `carat`. Clarity and color earn little gain, yet shuffling either more than doubles the error.

</details>

Columns `x`, `y`, `z` and `carat` all say "how big?". Whichever makes a slightly better question takes the credit, and leaves little for the others. So importance tells you what *this model* uses. It does not tell you which features you could do without, nor what causes a high price.

### The libraries

In practice you would use a library. **XGBoost**, for "extreme gradient boosting", is the same idea with refinements. It regularizes the leaf values with a λ, sorts each feature into bins so that there are fewer thresholds to try, and copes with missing values. Here it is on the same split, beside scikit-learn's tree and forest, and a neural network with week 12's ReLU units. Your numbers may differ a little.
"""

# %% tags=["varies"]
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBRegressor  # for classes, XGBClassifier

stopping = {"n_estimators": 1000, "early_stopping_rounds": 30}
xgb = XGBRegressor(learning_rate=0.05, max_depth=boost_depth, **stopping)
library = {
    "tree": DecisionTreeRegressor(max_depth=best_depth, min_samples_split=10, random_state=0),
    "forest": RandomForestRegressor(25, max_features=5, min_samples_split=10, random_state=0),
}
for name, model in library.items():
    errors[f"library {name}"] = rmse(model.fit(X, y).predict(X_test), y_test)
xgb.fit(X, y, eval_set=[(X_val, y_val)], verbose=False)
errors["XGBoost"] = rmse(xgb.predict(X_test), y_test)

for name in ["library tree", "library forest", "XGBoost"]:
    print(f"{name:>14}: test RMSE {round(errors[name], -1):.0f} dollars")

# %% tags=["varies"]
from sklearn.neural_network import MLPRegressor

X_scaled, X_mu, X_sigma = features.scale_features(X)
net = MLPRegressor(hidden_layer_sizes=(64, 64), early_stopping=True, random_state=0)
net.fit(X_scaled, (y - y.mean()) / y.std())
errors["network"] = rmse(net.predict((X_test - X_mu) / X_sigma) * y.std() + y.mean(), y_test)
print(f"network: test RMSE {round(errors['network'], -1):.0f} dollars")

# %% [markdown]
r"""
### Trees or a network?

The libraries land where our own models did, with XGBoost at about 600 dollars. The network, at about 620, is close behind, but it needed both its features and its targets scaled. Accuracy is often not what decides between the two families.

| | Tree ensembles | Neural networks |
|---|---|---|
| At home with | tables, whose columns each mean something | pictures, sound and text, where one pixel or letter means little |
| Preparation | no scaling; an extreme value of a feature is just the largest | scale everything, and watch for extremes |
| Training | quick, and forgiving of its settings | slower, with more to tune |
| Reuse | start afresh for each task | transfer learning; several can be trained as one by backpropagation |
| Can you read it? | one small tree, yes; hundreds, no | no |

For a new table, boosted trees are the baseline to beat, which is why week 6 took them as its rival.

## Quiz
"""

# %%
quiz("week13")

# %% [markdown]
r"""
## Summary

A tree asks the question with the highest gain, splits, and repeats on each side until a stopping rule ends it. Gain is the drop in entropy, or in variance, with each branch weighted by its size. A tree needs no scaling and finds interactions by itself, but it is unstable, and flat beyond its data.

| | Random forest | Boosting |
|---|---|---|
| Its trees are | deep, and grown independently | small, and grown in turn |
| Each one sees | a bootstrap sample, and $k$ features at each node | what the earlier ones got wrong |
| Combined by | a vote, or the mean | adding $\alpha$ times each |
| Mainly lowers | variance | bias |
| Too many trees | waste time | overfit, so stop early |

| Symbol | Meaning |
|---|---|
| $p$, $H(p)$ | the fraction of a group that is positive; its entropy, in bits |
| $t$, $w$ | a threshold; the share of the examples that go left |
| $B$, $k$ | the number of trees; the features offered at each split |
| $y - h$, $\alpha$ | the residual; the learning rate |

## On your own

Rachel Michetti's cup of coffee, from week 8, has had an accident: 85% of its pixels are lost. Repairing it is a regression problem, if an unusual one. Each pixel that is left is an example, with just two features, its row and its column. Its target is its gray, from 0 to 255. So whatever your model believes, you will be able to see it.
"""

# %%
from coursekit.exercises.tasks import week13 as task

kept_pixels, grays, every_pixel = task.load()

alt = "Scattered gray dots, in which the rim of a cup can just be made out."
pictures.pixels(kept_pixels, grays, alt)

# %% [markdown]
r"""
Predict a gray for each row of `every_pixel`, with an **RMSE of at most 21** on the lost ones. Start with a single tree of depth 4, and look at its idea of a cup with `pictures.pixels(every_pixel, restored)`. Then let it grow. When depth stops helping, you will need the second half of the week. Allow 20 minutes.
"""

# %%
restored = None  # a gray for each row of every_pixel

check("lost_pixels", restored)

# %% [markdown]
r"""
You now have the strongest tool there is for most tables. [Project 2](project2_concrete.ipynb) comes next, and asks you for the strength of concrete that nobody has mixed yet. The tool alone will not be enough.

## Going deeper

Nothing later in the course needs this section.

### Boosting by reweighting

The first successful kind of boosting, **AdaBoost**, gives every example a weight. Each round grows a **stump**, a tree of depth 1, on a sample drawn according to the weights. If the examples that it gets wrong hold a share $\varepsilon$ of the weight, the stump gets a say in the final vote of

$$s = \log \frac{1 - \varepsilon}{\varepsilon}$$

which is 0 for a coin toss, and large for a stump that is rarely wrong. Then the weights of those examples are multiplied by $e^s$. With $\varepsilon = 0.2$, the say is $\log 4 = 1.39$, and the mistakes become four times as heavy. They now weigh as much as all the rest together, so the next stump can hardly ignore them. We use all four of the penguins' measurements.
"""

# %%
rng = np.random.default_rng(0)
weights, tally, reweighted = np.full(200, 1 / 200), np.zeros(len(male_val)), []
for _ in range(50):
    rows = rng.choice(200, size=200, p=weights)  # heavy examples are drawn more often
    stump = tree.grow(birds[rows], male[rows], depth=1)
    wrong = (tree.predict(stump, birds) >= 0.5) != male
    say = np.log(weights[~wrong].sum() / weights[wrong].sum())
    weights = weights * np.exp(say * wrong)
    weights = weights / weights.sum()
    tally += np.where(tree.predict(stump, birds_val) >= 0.5, say, -say)
    reweighted.append(metrics.accuracy(tally >= 0, male_val))

print(f"validation accuracy: one stump {reweighted[0]:.2f}, fifty stumps {reweighted[-1]:.2f}")

# %% [markdown]
r"""
### Why not put a small model in each leaf?

You can, and it is called a **model tree**. Ours grows an ordinary tree, and then fits a linear regression, with a little λ, to the houses in each leaf. `tree.route` tells us which rows end in which leaf. We go back to the houses, with all eleven numeric features, and split them 60/20/20.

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

chosen, leaf_scores = {}, {"linear": rmse(model_tree(candidates[0], homes_test), paid_test)}
print(f"one linear model:        test RMSE {leaf_scores['linear']:.1f}")
for name, model in [("flat", tree.predict), ("sloped", model_tree)]:
    chosen[name] = np.argmin([rmse(model(root, homes_val), paid_val) for root in candidates])
    leaf_scores[name] = rmse(model(candidates[chosen[name]], homes_test), paid_test)
    print(f"{name:>6} leaves, depth {chosen[name]:2}: test RMSE {leaf_scores[name]:.1f}")

# %% [markdown]
r"""
There is another way to mix kinds of model. **Stacking** trains several, and then treats *their predictions* as the features of one more, here a linear regression that learns how far to trust each. It must learn that from examples that they did not train on, or it would trust whichever had memorized the most.
"""

# %%
grove = ensemble.grow_forest(homes, paid, 30, "variance", features=4, min_examples=10)
members = {
    "linear": lambda X: model_tree(candidates[0], X),
    "model tree": lambda X: model_tree(candidates[chosen["sloped"]], X),
    "forest": lambda X: ensemble.predict_forest(grove, X),
}
said_val, said_test = (np.array([f(X) for f in members.values()]) for X in (homes_val, homes_test))
trust = linear.normal_equation(features.add_ones(said_val.T), paid_val)

for name, h, weight in zip(members, said_test, trust[1:], strict=True):
    print(f"{name:>10}: test RMSE {rmse(h, paid_test):.1f}, weight {weight:.2f}")
stacked = rmse(features.add_ones(said_test.T) @ trust, paid_test)
print(f"   stacked: test RMSE {stacked:.1f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The model tree wins, with 29.6 against 34.5 for one linear model, and the flat tree comes last. Flat leaves need many steps to imitate a slope, while sloped ones need only three levels of questions. The price is that each leaf now has twelve parameters to fit, and so needs many more examples. That, and the fact that a plain forest does as well, is why model trees are less common.

The stack is the best of all, but by only 3%, and it is three models to maintain.

</details>

That is typical. Stacking gains only as far as its members make different mistakes.

### Is our tree the library's tree?

Both take the best question at every node, so they should agree until two questions tie.
"""

# %% tags=["varies"]
theirs = DecisionTreeRegressor(max_depth=4, random_state=0).fit(X, y).predict(X)
same = np.allclose(theirs, tree.predict(tree.pruned(whole, 4), X))
print("down to depth 4, scikit-learn's tree sorts the stones exactly as ours does:", same)

# %% [markdown] next="project2_concrete"
r"""
The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program, and the tumors by William Wolberg, Nick Street and Olvi Mangasarian. Dean De Cock compiled the houses.

**Previous:** [Week 12: Modern networks](week12_modern_networks.ipynb) · **Next:** [Project 2: Concrete](project2_concrete.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
