# %% [markdown]
r"""
# Week 8: Clustering and PCA

You are going to sell a T-shirt in three sizes. You have the heights and weights of 507 adults, measured by Grete Heinz, Louis Peterson, Roger Johnson and Carter Kerk. What body should each size be cut for?

For seven weeks, every example came with its answer, and learning meant getting closer to the answers. This table has no column called "size". All we have is $X$, and the hope that it has some
structure. That is **unsupervised learning**, and this week has two ways of doing it. Part A replaces many *examples* by a few typical ones. Part B replaces many *features* by a few mixtures of them. By the end you will be able to:

- group examples with **K-means**, and notice when it has gone wrong;
- choose the number of groups, or explain why the data will not choose it for you;
- shrink a photo of your own to a sixth of its bits;
- find the directions that matter most with **principal component analysis**, and say exactly what is lost by keeping only those.

This is a double week, in four sittings.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: K-means and its cost | `assign_clusters`, `move_centroids`, `cluster_distortion`, `run_kmeans` | 70 minutes |
| 2 | 3–6: restarts, choosing $K$, and a photo | `best_of_restarts` | 60 minutes |
| 3 | 7–10: shadows, ellipses and components | `project_and_recover`, `principal_components`, `choose_components` | 75 minutes |
| 4 | 11–13: using PCA well, and the quiz; on your own | | 55 minutes |
"""

# %%
import time

import numpy as np

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week08 as labs
from coursekit.models import color, features, kmeans, logistic, metrics, pca
from coursekit.plots import charts
from coursekit.plots import week08 as plots

# %% [markdown]
r"""
# Part A: K-means

## 1. Two easy problems that solve each other

Here are the customers.
"""

# %%
bodies = datasets.load("bodies")
people = bodies[["height", "weight"]].to_numpy()
BODY_AXES = ("height (cm)", "weight (kg)")

charts.scatter(
    *people.T,
    labels=BODY_AXES,
    alt="Heights and weights of 507 adults form one long cloud, rising to the right, with no gaps.",
)

# %% [markdown]
r"""
We want to divide them into $K$ groups, called **clusters**, and to choose one point to stand for each cluster, called its **centroid**. A centroid is the body that a shirt is cut for, and its cluster is everyone who buys that shirt.

If somebody told you the centroids, the clusters would be easy: each person takes the size that is nearest. If somebody told you the clusters, the centroids would be easy: cut each shirt for the average of the people who wear it. Nobody will tell us either.
So we guess the centroids, and then solve the two easy problems in turn, again and again.

Try it on five numbers, 0, 2, 3, 9 and 14, with a poor guess for two centroids:

| Round | Centroids | Nearest to each | Their means |
|---|---|---|---|
| 1 | 0 and 2 | {0} and {2, 3, 9, 14} | 0 and 7 |
| 2 | 0 and 7 | {0, 2, 3} and {9, 14} | 1.67 and 11.5 |
| 3 | 1.67 and 11.5 | the same, so we stop | |

Write $\mu_k$ for centroid number $k$, and $c^{(i)}$ for the number of the cluster that example $i$ belongs to. Distance is measured in a straight line, so [by Pythagoras](math_primer.ipynb#4.-Vectors) its square is a sum over the features:
$\|x - \mu\|^2 = (x_1 - \mu_1)^2 + \dots + (x_n - \mu_n)^2$. There is no column of ones this week. The whole of **K-means** is:

1. **Start.** Put the $K$ centroids on $K$ different examples, picked at random. That way each begins where there is data.
2. **Assign.** $c^{(i)} :=$ the $k$ for which $\|x^{(i)} - \mu_k\|^2$ is smallest.
3. **Move.** $\mu_k :=$ the mean of the examples that have $c^{(i)} = k$.
4. Repeat 2 and 3 until no example changes cluster.

### Exercise: assign

If `mu` is one centroid, `X - mu` subtracts it from every row. Week 6's `np.argmin` also accepts a list of arrays, which it treats as the rows of a table, and with `axis=0` it searches each column. You need no square root, since the smallest square belongs to the smallest distance.
In code we call the $c^{(i)}$ `labels`, but remember that the algorithm invents them.
"""


# %%
def assign_clusters(X, centroids):
    """The number of the nearest centroid, for each example.

    X:         (m, n)
    centroids: (K, n)
    returns:   (m,) of whole numbers from 0 to K - 1
    """
    raise NotImplementedError


check(assign_clusters)

# %% [markdown]
r"""
The move step has a trap in it. A centroid can lose *all* of its examples to its neighbors, and the mean of nothing is NaN. It is rare, but seven numbers are enough to make it happen. Here the course's own two steps start on the examples 0, 2 and 19:
"""

# %%
seven = np.array([[0.0], [2], [10], [11], [12], [13], [19]])
centers = seven[[0, 1, 6]]

for _ in range(3):
    nearest = kmeans.assign(seven, centers)
    print(f"clusters {nearest} from centroids {centers[:, 0].round(2).tolist()}")
    centers = kmeans.move(seven, nearest, 3)

# %% [markdown]
r"""
The middle centroid wins the examples 2 and 10, moves to 6, and finds that both of them now prefer somebody else. In the second line, cluster 1 is **empty**. You can *drop* it and carry on with $K - 1$ clusters. Or, if you have promised three sizes, you can *reseed* it, by putting its
centroid back on an example. Any example will do. The course's version picks the one farthest from its own centroid, which here is 19.

### Exercise: move

`labels == 2` is an array of True and False, and `X[labels == 2]` keeps the rows where it is True. Our $K$ is a small `k` in the code.
"""


# %%
def move_centroids(X, labels, k):
    """The mean of each cluster. The centroid of an empty cluster goes on any one example.

    X:       (m, n)
    labels:  (m,) of whole numbers from 0 to k - 1
    k:       the number of clusters
    returns: (k, n)
    """
    raise NotImplementedError


check(move_centroids)

# %% [markdown]
r"""
## 2. What is it minimizing?

Why should this back-and-forth ever settle down? Because, without our saying so, it has a cost. The **distortion** is the mean squared distance from each example to its own centroid, or how badly the shirts fit:

$$J = \frac{1}{m} \sum_{i=1}^{m} \left\| x^{(i)} - \mu_{c^{(i)}} \right\|^2$$

For our five numbers, the first assignment has squared distances of 0, 0, 1, 49 and 144, so $J = 194 / 5 = 38.8$. Moving the second centroid to 7 makes them 0, 25, 16, 4 and 49, and $J$ falls to 18.8.

That was no accident. Assigning gives each example its nearest centroid, so no distance can grow. Moving helps because the mean is the point with the least total squared distance to a group. (For one feature, the [slope](math_primer.ipynb#1.-Slopes) of $\sum (x^{(i)} - \mu)^2$ is $-2\sum (x^{(i)} - \mu)$, which is zero just when $\mu$ is the mean.)

So **the distortion never rises**. There is no learning rate, and nothing to diverge. And since there are only so many ways to divide up the examples, $J$ cannot go on falling forever. If you ever see it go up, you have found a bug.

### Exercise: the distortion

An array of whole numbers can serve as an index. `centroids[[1, 1, 0]]` has three rows: centroid 1, centroid 1 again, and centroid 0. What is `centroids[labels]`, then?
"""


# %%
def cluster_distortion(X, labels, centroids):
    """The mean squared distance from each example to the centroid that its label names.

    X:         (m, n)
    labels:    (m,) of whole numbers from 0 to K - 1
    centroids: (K, n)
    returns:   one number
    """
    raise NotImplementedError


check(cluster_distortion)

# %% [markdown]
r"""
### Lab: K-means, step by step

To know the right answer for once, we generate five clear groups. The crosses are the centroids, the black lines are their tracks, and $J$ is the mean squared length of the gray threads. Move `step` one notch at a time, and try to call each move before it
happens. Then put `step` at its far end and go through the seeds, each of which is a different random start.

**Predict first:** there are five groups and five centroids, and $J$ can only fall. Will every start end with one centroid in each group?
"""

# %% notches={"step": [2, 3, 4, 5, 6, 7, 8], "seed": [2]}
true_centers = np.array([[0, 0], [5, 1], [1, 5], [9, 6], [5, 7.5]])
noise = np.random.default_rng(0).normal(0, 0.7, (300, 2))
blobs = np.repeat(true_centers, 60, axis=0) + noise  # each center 60 times over

labs.kmeans_steps(blobs, assign_clusters, move_centroids, cluster_distortion).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No: only about half of them do. Seed 0 finds the five groups, with $J = 0.94$. Seed 2 ends at $J = 2.53$, with two centroids sharing one group while another is stretched between two. A centroid feels only the pull of its own examples, so the spare one stays where it is.

</details>

A run can end in a **local minimum**: neither step can improve it, and yet it is not the best. Notice too that the algorithm never objects to your $K$. Ask for 3 clusters or 8, and that is what you get.

### Exercise: the whole loop

The lab took the steps for you. Now put them together, from your own two functions or the course's `kmeans.assign` and `kmeans.move`. You cannot know how many rounds it will take, so use `while`. Stop when a round changes no label, which `np.array_equal(labels, old_labels)` will tell you, or when it no longer lowers $J$. <in-jupyterlab>If your loop never ends, choose **Kernel → Interrupt Kernel**.
"""


# %%
def run_kmeans(X, centroids):
    """Assign and move in turn, from these starting centroids, until nothing changes.

    X:         (m, n)
    centroids: (K, n)
    returns:   the final labels (m,), and the final centroids (K, n)
    """
    raise NotImplementedError


check(run_kmeans)

# %% [markdown]
r"""
---

**End of sitting 1.** You have written all of K-means: assign, move, repeat. Neither step can raise the distortion, so it comes to rest, but where it rests depends on where it began. Next we deal with bad starts, and ask what $K$ should be. <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Try, try again

A run is cheap, and $J$ tells us which of two runs did better. So the cure for local minima is blunt: run K-means from many random starts, typically 50 to 1,000, and keep the result with the lowest distortion. Each try is called a **restart**. If one start in two succeeds, the chance that ten all fail is one in 1,024.

### Exercise: the best of many starts

Call `kmeans.run`, the course's version of your loop, on each start, and score its result with `kmeans.distortion`. `starts` has three axes, and a `for` loop over it hands you one `(K, n)` array at a time. `np.inf` is larger than every number, which makes it a handy "best so far" to begin with.
"""


# %%
def best_of_restarts(X, starts):
    """The final centroids of whichever start ends with the lowest distortion.

    X:       (m, n)
    starts:  (restarts, K, n) the starting centroids of each run
    returns: (K, n)
    """
    raise NotImplementedError


check(best_of_restarts)

# %% [markdown]
r"""
From here on, `kmeans.fit(X, K)` draws 50 random starts, does just that, and gives the labels and the centroids.

**Predict first:** with 50 centroids there are far more ways to get stuck than with 5. Do restarts matter more at a large $K$, or at a small one?
"""


# %%
def single_runs(X, K, count=50):
    """The distortions at the end of separate runs."""
    runs = [kmeans.fit(X, K, restarts=1, seed=seed) for seed in range(count)]
    return np.array([kmeans.distortion(X, *run) for run in runs])


luck = {}
for K in [5, 20, 50]:
    ends = single_runs(blobs, K)
    luck[K] = ends / ends.min()
    print(f"K = {K:2}: average run {luck[K].mean():.1f} × the best, worst {luck[K].max():.1f} ×")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At a small one. With five centroids, one misplaced is a big mistake, and the worst run costs four times as much as the best. With fifty, every run makes a few small mistakes, and the runs end up much alike.

</details>

Restarts pay most for $K$ from about 2 to 10. With hundreds of clusters, one or two runs are usually enough.

## 4. How many clusters?

We cannot choose $K$ by looking for the lowest $J$, because one more centroid always helps. But we can watch *how much* it helps. While there are still groups without a centroid of their own, each new one should bring a large drop. After that it can only split a
group that was fine already. So the curve of $J$ against $K$ should bend like an arm, and the **elbow method** says to take the $K$ at the bend.

### Lab: find the elbow

Drag $K$ to the right, and the curve is drawn as you go. Each point is the best of about fifty starts. First, the generated groups.

**Predict first:** where will the curve bend? And what will a sixth centroid do?
"""

# %%
labs.elbow(blobs, best_of_restarts, scale=False, labels=("x₁", "x₂")).show()

# %% [markdown]
r"""
Now the people. K-means adds up squared differences from all the features, so their units decide how much each one counts. Had we measured height in millimeters, it would have drowned out weight altogether. Unless the features share a unit for a good reason,
**scale them first**. The lab does so unless told not to, and draws the result in the original units.

**Predict first:** the table holds men and women in nearly equal numbers. Will this curve bend as sharply as the last?
"""

# %%
sizing = labs.elbow(people, best_of_restarts, labels=BODY_AXES)
sizing.show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

On the generated groups, the fifth cluster takes 64% off $J$, and the sixth only 9%, by cutting a good group in half. A large saving followed by a small one: that is as clear as elbows get.

On the people, the savings shrink gradually: 60%, then 32%, then 19%. No saving is suddenly small, so you could argue for stopping at 2, 3 or 4. Men and women overlap too much to leave a gap, and K-means is just slicing one cloud into pieces.

</details>

Real data often has no clear elbow. The curve is always worth a look, but do not expect it to make the decision.

### Choose by what the clusters are for

Slices of one cloud are still useful. We never needed people to *come in* three kinds, only to be served well by three shirts. So ask the question that the business would ask: how much better would five sizes fit?
"""

# %%
scaled_people, body_mu, body_sigma = features.scale_features(people)

shirts, misses = {}, {}
for K in [3, 5]:
    size, centroids = kmeans.fit(scaled_people, K)
    cut_for = centroids * body_sigma + body_mu
    misses[K] = np.abs(people - cut_for[size]).mean(axis=0)
    shirts[K] = cut_for[np.argsort(cut_for[:, 0])]
    print(f"{K} sizes:", ", ".join(f"{cm:.0f} cm/{kg:.0f} kg" for cm, kg in shirts[K]))
    print(f"   the average customer is off by {misses[K][0]:.1f} cm and {misses[K][1]:.1f} kg")

# %% [markdown]
r"""
There are our small, medium and large. Five sizes fit better, and they are not simply XS to XL: two are for people of nearly the same height and very different weights. Whether that is worth two more patterns is a question about money. Whenever the clusters feed some later purpose, choose $K$ by how well they serve it.

We named the lab on the people `sizing`, so that code can ask it questions. `sizing.settings` says where its slider is now, and `sizing.reading` holds the numbers behind its picture, among them each person's cluster. <in-jupyterlab>Scroll up,
leave the slider on the number of sizes that you would sell, and run this cell to write the factory's order.
"""

# %%
my_K = sizing.settings["K"]
my_sizes = sizing.reading["clusters"]

print(f"With K = {my_K}, of every 100 shirts:")
for k in range(my_K):
    buyers = people[my_sizes == k]
    cm, kg = buyers.mean(axis=0)
    print(f"   cut {100 * len(buyers) / len(people):3.0f} for {cm:.0f} cm and {kg:.0f} kg")

# %% [markdown]
r"""
<in-jupyterlab>The cell reads the slider at the moment that it runs, so after another drag, run it again. Try $K = 10$, and look at the smallest batch. K-means never promised clusters of equal size.

### Lab: a table of your own

The elbow lab takes any table of numbers. <in-jupyterlab>Drag a CSV file from your desktop into JupyterLab's file list on the left, run `import pandas as pd`, and set `my_table = pd.read_csv("its_name.csv")`. Drop any numbers that are not measurements, such as row numbers or postal codes.
The lab says if it leaves anything out. It clusters on *all* the columns of numbers, and draws a flat view that part B will explain. [Your own data](your_own_data.ipynb) does this for Excel files too.

Until you bring one, here are the penguins with four measurements each.

**Predict first:** you know that there are three species, and K-means does not. Will the curve give it away?
"""

# %%
my_table = datasets.load("penguins").drop(columns="year")

labs.elbow(my_table, best_of_restarts).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Not clearly. The biggest drop is at $K = 2$, which splits the large Gentoos from everybody else. $K = 3$ comes close to the three species, but nothing on the curve marks it out.

</details>

Clusters are whatever lies close together in the features that you supplied. They need not be the
categories that you had in mind.

## 5. A photo in sixteen colors

A pixel is three numbers, for red, green and blue (RGB), each from 0 to 255. A **bit** is a single 0 or 1, and $b$ bits can tell $2^b$ things apart, so each of those numbers takes 8 bits, and a pixel takes 24.

Now forget where the pixels are, and think of each as an example with three features. Cluster them, and the centroids are a **palette** of $K$ colors that suits this particular photo. Store the palette once, and for each pixel store only the number of its cluster. With
16 colors that takes 4 bits in place of 24. For $m$ pixels,

$$\text{bits} = 24K + m \lceil \log_2 K \rceil$$

where $\lceil \log_2 K \rceil$ is the smallest $b$ with $2^b \ge K$. So 1,000 pixels in 16 colors take $384 + 4{,}000$ bits, in place of 24,000.

The photo is a cup of coffee, by Rachel Michetti. A few thousand of its pixels are plenty for finding the palette, and then we assign them all.
"""

# %%
photo = datasets.load("photo")
pixels = photo.reshape(-1, 3).astype(float)  # -1 means "as many rows as it takes"
some_pixels = np.random.default_rng(0).choice(pixels, 4000, replace=False)

_, palette = kmeans.fit(some_pixels, 16, restarts=3)
repainted = palette.round()[kmeans.assign(pixels, palette)]

print(f"{len(pixels):,} pixels")
print(f"before: {24 * len(pixels):,} bits; after: {24 * 16 + 4 * len(pixels):,} bits")
print(f"quality: {color.psnr(pixels, repainted):.1f} dB")

# %% [markdown]
r"""
That is a sixth of the bits. Picture quality is usually quoted as the *peak signal-to-noise ratio*, $10 \log_{10}(255^2 / \text{mean squared error})$, in decibels (dB). It is the distortion on a [log scale](math_primer.ipynb#3.-Exponentials-and-logarithms), where higher is better: every extra 3 dB means that the squared error has halved. At 20 dB the damage is glaring, and at 40 it is hard to find.

### Lab: repaint the photo

**Predict first:** which will look wrong for longer as $K$ grows, the rough grain of the table or the smooth shine of the saucer? And does $K = 10$ take fewer bits than $K = 16$?

<in-jupyterlab>Then **try a photo of your own**. Drag a JPEG or PNG into the file list, beside this notebook, and change the first line to `my_photo = "holiday.jpg"`, with your file's name. The lab works on a copy, at most 600 pixels on a side, and counts the bits of the raw pixels, not of the file.
"""

# %%
my_photo = photo

labs.compression(my_photo, best_of_restarts).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The saucer. A smooth slope of color has to become a staircase, and the eye is quick to spot the steps, while the grain of the wood hides them. The palette is nearly all browns and reds, because centroids go where the examples are. A small patch of a rare color
adds little to $J$, however much you care about it, so it is served last.

$K = 10$ saves almost nothing over 16, since both need 4 bits a pixel. That is why palettes come in powers of two.

</details>

## 6. A question to settle

### Is K = m the best clustering of all?

**Predict first:** give each of the 507 people a centroid. What is $J$? What have we learned?
"""

# %%
one_each, own_shirt = kmeans.fit(scaled_people, len(people), restarts=1)

print(f"J = {kmeans.distortion(scaled_people, one_each, own_shirt):.6f}")
print(f"numbers in the data: {people.size}; numbers in the centroids: {own_shirt.size}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The distortion is zero, and we have learned nothing. The "summary" is a copy of the data, and the shop has become a tailor.

</details>

$J$ can compare two clusterings with the *same* $K$. It cannot choose $K$, because it charges nothing for a centroid.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** Restarts protect you from a bad start, and $J$ picks among them. Choosing $K$ is up to you: look for an elbow, and then ask what the clusters are for. So far we have cut down the rows of a table. Can we do the same for its columns?
"""

# %% [markdown]
r"""
# Part B: Principal component analysis

## 7. Two features, one fact

If a table gave height both in centimeters and in inches, you would delete a column without a qualm. Plotted against each other, the two would fall on a line, and one number says where you are on a line.

Real tables are full of less obvious cases. People with a big chest tend to have big arms, so the two girths are *nearly* **redundant**. Neither column can simply go, but perhaps one new number, something like "build", could stand in for both. Doing this in general, from
$n$ features down to $k$, is **dimensionality reduction**. It saves memory and time, and with $k = 2$ it lets us look at a table that has too many columns to draw.

Here is the idea. Draw a line through the cloud, and slide each example to the nearest point of the line. That point is its shadow, or **projection**, and one number says where it is.
"""

# %%
plots.shadow(
    np.array([5, 0]),
    np.array([0.6, 0.8]),
    alt="The point (5, 0) drops at a right angle onto a rising line. Its shadow, (1.8, 2.4), "
    "is 3 from the origin, and the error is 4 long.",
)

# %% [markdown]
r"""
Our lines will all pass through the origin, so first we **center** the data there, by subtracting each feature's mean. We describe a line by a vector $u$ of length 1 that points along it. Then a [dot product](math_primer.ipynb#4.-Vectors) says how far along the line the shadow falls:

$$z = u^T x \qquad\qquad x_{\text{approx}} = z\,u$$

The first formula compresses two numbers into one. The second recovers as much as can be recovered. In the picture, $u = (0.6, 0.8)$ and $x = (5, 0)$. So $z = 0.6 \cdot 5 + 0.8 \cdot 0 = 3$, and the point comes back as $3u = (1.8, 2.4)$.

With more features we can keep $k$ directions, all of length 1 and at right angles to each other. Stand them side by side as the columns of an $n \times k$ matrix $U_k$, and all the examples are handled at once:

$$Z = X U_k \qquad\qquad X_{\text{approx}} = Z U_k^T$$

### Exercise: project and recover

`U[:, :k]` is the first `k` columns of `U`.
"""


# %%
def project_and_recover(X, U, k):
    """Each example's coordinates along the first k directions, and the point that they name.

    X:       (m, n) centered
    U:       (n, n) one direction in each column
    k:       how many directions to keep
    returns: Z of shape (m, k), and X_approx of shape (m, n)
    """
    raise NotImplementedError


check(project_and_recover)

# %% [markdown]
r"""
### Lab: turn the line

Which line is best? One sensible wish is to *lose little*: the red errors, from the points to their shadows, should be short. Another is to *keep much*: the blue shadows should be spread out, so that different people still get different numbers. We measure spread by the
[**variance**](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian), the square of the standard deviation, which for centered numbers is just the mean of $z^2$. (This is the statistician's word, and not week 6's name for overfitting.) The lab draws the errors for one person in ten, and counts them all.

**Predict first:** will the two wishes pick the same angle, or will you have to compromise?
"""

# %%
girths = bodies[["che_gi", "bic_gi"]].to_numpy()
GIRTH_AXES = ("chest girth, centered (cm)", "biceps girth, centered (cm)")

labs.projection(girths, project_and_recover, GIRTH_AXES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

They pick the same angle. Kept and lost always add up to 118.4, and the best line, near 22°, keeps 97.7% of that. Simply deleting the biceps column is the line at 0°, which keeps 85%.

</details>

The origin, a point and its shadow form a right triangle, so $\|x\|^2 = z^2 + \text{error}^2$. In our example, $25 = 9 + 16$. Turning the line does nothing to $\|x\|$, so whatever the shadows gain, the errors lose. **Keeping the most variance and making the least error are the same thing.** The direction that does both is called the **first principal component**.

## 8. Finding the components

With hundreds of features there is no turning a slider. We need to describe the shape of a cloud in numbers, and then calculate where it is longest. Here are three clouds, each with an ellipse drawn around most of it, and a small table $\Sigma$. (That is a capital sigma, and here it is a name, not a sum.)
"""

# %%
plots.ellipses(
    {"Level": [[9, 0], [0, 1]], "Rising": [[5, 4], [4, 5]], "Falling": [[5, -4], [-4, 5]]},
    alt="One ellipse, three times as long as it is wide, in three positions. The corner entries "
    "of its table are 0 when it lies level, 4 when it rises and −4 when it falls.",
)

# %% [markdown]
r"""
The table is the **covariance matrix**, and it is the ellipse written as numbers. Its diagonal, from top left to bottom right, holds the variances of $x_1$ and $x_2$: the first cloud is wide (9) and low (1). The other two entries give the tilt. Both hold the **covariance**, the mean of $x_1 x_2$. That product is positive at the upper right and the lower left, so a rising cloud has a positive covariance, and a falling cloud a negative one.

With $n$ centered features the table is $n \times n$, and entry $(j, l)$ is the mean of $x_j x_l$. That is the dot product of columns $j$ and $l$ of $X$, divided by $m$, so one [matrix product](math_primer.ipynb#5.-Matrices) fills in every entry:

$$\Sigma = \frac{1}{m} X^T X$$

Take the four points $(3, 3)$, $(-3, -3)$, $(1, -1)$ and $(-1, 1)$. The mean of $x_1^2$ is $(9 + 9 + 1 + 1) / 4 = 5$, and so is that of $x_2^2$. The mean of $x_1 x_2$ is $(9 + 9 - 1 - 1) / 4 = 4$. That is the middle picture.

Of each ellipse's two blue axes, the long one is the line that we want. All three clouds are the same shape, turned, so each has a variance of 9 along its long axis and 1 along its short one. The axes are called the [**eigenvectors**](math_primer.ipynb#6.-Eigenvectors) of $\Sigma$, and those variances are its **eigenvalues**. A routine called the **singular value decomposition** (SVD) finds them all at once. We take it from the library, as we would a square root:

```python
U, S, _ = np.linalg.svd(Sigma)
```

The columns of `U` are the axes, or **principal components**. The first is the direction of greatest variance, the second is the best direction at right angles to the first, and so on. `S` is the vector of their variances, largest first. (For a covariance matrix, the third result holds nothing new.)
That is **principal component analysis**, or PCA.

### Exercise: PCA

A line has two ends, so $-u$ is as good a component as $u$. The check accepts either.
"""


# %%
def principal_components(X):
    """The components, and the variance along each, largest first.

    X:       (m, n) already centered
    returns: U of shape (n, n) with one component in each column, and S of shape (n,)
    """
    raise NotImplementedError


check(principal_components)

# %%
centered_girths = girths - girths.mean(axis=0)
U_girths, S_girths = pca.fit(centered_girths)
first_angle = np.degrees(np.arctan(U_girths[1, 0] / U_girths[0, 0]))  # from a slope to an angle

print("Σ =", (centered_girths.T @ centered_girths / len(girths)).round(1).tolist())
print(f"first component at {first_angle:.1f}°, variances {S_girths.round(2)}")

# %% [markdown]
r"""
`pca.fit` is the course's version of your function, and there is the angle that you found by hand.

Two preparations matter. **Always center**, because our lines all pass through the origin. Without centering, the first component merely points from the origin toward the cloud. And **scale if the units differ**, because PCA chases variance, and a feature can have as much variance as you
like if you measure it in small enough units. The girths were both in centimeters, so we left them alone. The next table is another matter.

## 9. A map of the world's countries

Here are five facts about each of 166 countries in 2011, from the Gapminder Foundation. Incomes and populations range over several powers of ten, so we use their logarithms. No one can draw five dimensions, but we can draw the best two. Each column printed below is a component. Read it as a recipe, which says how much of each fact goes in.

**Predict first:** which of the five facts do you expect to move together? Which is the odd one out?
"""

# %%
countries = datasets.load("countries")
facts = countries[["infant_mortality", "life_expectancy", "fertility"]].assign(
    log_income=np.log10(countries["gdp"] / countries["population"]),
    log_population=np.log10(countries["population"]),
)
world = features.scale_features(facts.to_numpy())[0]

U_world, S_world = pca.fit(world)
U_world = U_world * np.sign(U_world[1])  # our choice of signs: life expectancy counts as plus

for name, (first, second) in zip(facts, U_world[:, :2], strict=True):
    print(f"{name:>17}: {first:5.2f} {second:5.2f}")
print("share of variance: {:5.0%} {:5.0%}".format(*S_world / S_world.sum()))

# %%
plots.named_points(
    world @ U_world[:, :2],
    countries["country"],
    ["China", "India", "United States", "Nigeria", "Chad", "Japan", "Iceland", "Kiribati", "Kenya"],
    alt="Countries on two components. Chad is far left and Japan far right; China and India are "
    "at the top, and Kiribati at the bottom.",
)

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The first component takes about equal parts of long life and high income, against infant deaths and large families. Those four are largely one fact, which you might call development, and it carries 68% of the variance.
The second is almost purely population, which has little to do with the rest. Together they keep 88%, so countries that are close on this map are mostly alike in all five ways.

</details>

Any name that you give a component is your own. PCA supplies only directions, and often they have no tidy meaning. The elbow lab made its flat view of the penguins in just this way.
"""

# %% [markdown]
r"""
## 10. How many components?

For a picture, $k$ is 2. For compression, decide how much you are willing to lose. A common rule is to take the smallest $k$ whose squared error is at most 1% of the total, which is called **keeping 99% of the variance**:

$$\frac{\frac{1}{m}\sum_i \|x^{(i)} - x^{(i)}_{\text{approx}}\|^2}{\frac{1}{m}\sum_i \|x^{(i)}\|^2} \le 0.01$$

It looks as if we must project and recover for $k = 1, 2, 3, \dots$ until that holds. But kept and lost always add up to the total, and `S` already lists what each component keeps. So one SVD answers for every $k$, and the same rule reads

$$\frac{S_1 + \dots + S_k}{S_1 + \dots + S_n} \ge 0.99 .$$

With $S = (8, 4, 3, 1)$, the total is 16, and the first one, two and three components keep 50%, 75% and 94% of it. To keep 90% you need three, and to keep 99% all four. What you drop is the mean squared error: keep three, and it is 1.

### Exercise: choose k

`np.cumsum` gives running totals: it turns `[8, 4, 3]` into `[8, 12, 15]`.
"""


# %%
def choose_components(S, share):
    """The fewest components that keep at least this share of the variance.

    S:       (n,) variances, largest first
    share:   a number such as 0.99
    returns: a whole number from 1 to n
    """
    raise NotImplementedError


check(choose_components)

# %% [markdown]
r"""
Now for a wide table: 2,000 small pictures of clothes, from Zalando Research's Fashion-MNIST. As with the digits, each is 28 × 28, and so a point with 784 features. Pixels all share a unit, so we center them and do not scale each one separately.

The mean and the components are *learned from data*, just like $\theta$. So **fit them on the training set only**, and apply the same mean and the same $U$ to everything that comes later. We hold 500 pictures back as a validation set.
"""

# %%
clothes = datasets.load("clothes")
wardrobe, new_clothes = clothes["pixels"][:1500] / 255, clothes["pixels"][1500:] / 255

mean_picture = wardrobe.mean(axis=0)
started = time.perf_counter()
U_clothes, S_clothes = pca.fit(wardrobe - mean_picture)
pca_seconds = time.perf_counter() - started  # for later

for share in [0.5, 0.9, 0.95, 0.99]:
    print(f"{share:.0%} of the variance takes {pca.choose_k(S_clothes, share):3} components")

# %% [markdown]
r"""
A component has one entry for each pixel, so it can be drawn as a picture itself.
"""

# %%
plots.components(
    mean_picture,
    U_clothes,
    alt="The mean is a blur of all clothes. Each component is a ghostly pattern of tops, "
    "trousers and shoes, which adds ink in one color's area and removes it in the other's.",
)

# %% [markdown]
r"""
Red and blue are opposite signs. The first component roughly sets tops against shoes, and the second sets narrow things, such as trousers, against wide ones. Every picture is the mean, plus $z_1$ times the first pattern, plus $z_2$ times the second, and so on.

### Lab: rebuild the clothes

These nine pictures played no part in finding the components.

**Predict first:** how many of the 784 numbers will you need to recognize the trousers? And to see the straps of the sandal?
"""

# %%
pca_code = principal_components, project_and_recover, choose_components

labs.reconstruction(wardrobe, new_clothes, *pca_code).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Two numbers give the trousers their legs, though they give legs to the pale top too. Thirty give a good outline, but the straps take hundreds. The early components describe what many pictures have in common, and those straps belong to one sandal alone.

The two curves part a little. The 364 components that keep 99% on the training pictures keep 97% on new ones, since the later components are partly fitted to the accidents of these 1,500.

</details>

Even without labels, a model does better on its training set than on new examples.

### Does it save time?

Let us sort the training pictures into ten clusters twice: from their 784 pixels, and from the 72 components that keep 90% of the variance. To be fair, we score both clusterings by their distortion on the full pictures.

**Predict first:** with a tenth of the numbers, how much quicker will K-means be, and how much worse?
"""

# %% tags=["varies"]
all_pixels = wardrobe - mean_picture
short_codes = all_pixels @ U_clothes[:, :72]
print(f"PCA itself took {pca_seconds:.2f} s")

pile_costs = {}
for table in [all_pixels, short_codes]:
    started = time.perf_counter()
    piles, _ = kmeans.fit(table, 10, restarts=1)
    seconds, n = time.perf_counter() - started, table.shape[1]
    pile_costs[n] = kmeans.distortion(all_pixels, piles, kmeans.move(all_pixels, piles, 10))
    print(f"K-means on {n:3} features: {seconds:.2f} s, J = {pile_costs[n]:.1f}")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Your times will differ, but expect something like ten times quicker, or more. Both clusterings have $J = 31.6$.

</details>

The work of K-means, like that of a gradient step, grows with the number of features, so fewer features make it quicker. But PCA takes time too. It pays best when you reduce once and then train many times, as with restarts.
"""

# %% [markdown]
r"""
---

**End of sitting 3.** The covariance matrix describes a cloud as an ellipse, and the principal components are its axes, longest first. Projecting on the first few keeps as much variance as any few directions can, and the share that you want to keep says how few. Next come the jobs for which PCA is the wrong tool.
"""

# %% [markdown]
r"""
## 11. What PCA is not

### It is not regression

Both fit a line to a cloud by making squared errors small.

**Predict first:** on the scaled heights and weights, will they find the same line?
"""

# %%
height, weight = scaled_people.T
u_body = pca.fit(scaled_people)[0][:, 0]
fitted_slope = height @ weight / (height @ height)  # the normal equation, for one centered feature
slopes = {"regression": fitted_slope, "PCA": u_body[1] / u_body[0]}
print(", ".join(f"{name} slope {slope:.2f}" for name, slope in slopes.items()))

plots.two_errors(
    scaled_people,
    slopes["regression"],
    u_body,
    labels=("height (scaled)", "weight (scaled)"),
    alt="The regression line measures its errors vertically. "
    "The PCA line measures them at right angles to itself, and is steeper.",
)

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. The PCA line is steeper. Its slope of exactly 1 is no accident: once two features are scaled, neither is the wider, so the line is a diagonal.

</details>

Regression has a favorite: one column is $y$, the height is taken as known, and only the *vertical* error counts. PCA has no $y$. It treats all features alike, and measures the shortest way to the line. To guess a weight from a height, use regression. To summarize both in
one number, use PCA.

### It is not the first thing to try against overfitting

Fewer features means fewer weights, so it is tempting to reach for PCA when a model overfits. Let us try it. Logistic regression is to tell pullovers and coats from shirts and T-shirts, with more pixels than it has examples.

**Predict first:** with almost no regularization it will overfit. Will it help to keep 99% of the variance, in 364 components? Or 90%, in 72? The last line keeps every pixel and raises $\lambda$.
"""

# %% tags=["varies"]
kinds = clothes["labels"]  # 0 is a T-shirt, 2 a pullover, 4 a coat and 6 a shirt
is_top, is_warm = np.isin(kinds, [0, 2, 4, 6]), np.isin(kinds, [2, 4]).astype(int)
tops, y_tops = (clothes["pixels"] / 255 - mean_picture)[is_top], is_warm[is_top]
m_tops = np.sum(is_top[:1500])  # the training pictures come first

accuracy = {}
for k, lam in [(784, 0.001), (364, 0.001), (72, 0.001), (784, 10)]:
    design = features.add_ones(tops if k == 784 else tops @ U_clothes[:, :k])
    theta = logistic.fit(design[:m_tops], y_tops[:m_tops], lam)
    right = (design @ theta >= 0) == y_tops
    accuracy[k, lam] = seen, unseen = right[:m_tops].mean(), right[m_tops:].mean()
    print(f"{k:3} features, λ = {lam:<5}: training {seen:.2f}, validation {unseen:.2f}")

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At 364 components nothing improves: the model still gets every training picture right, and 84% of the new ones. Cutting to 72 does help, and reaches 89%. Raising $\lambda$ reaches 88%, and with only 183 validation pictures, that is a difference of two pictures.

</details>

So PCA *can* reduce overfitting, if you cut deep enough. But regularization did as well with no extra step, and it is safer. It looks at $y$ when it decides which weights are worth their cost. **PCA never sees $y$**, and throws away whatever varies least, even if that is the answer. In these generated points, the class depends only on the thin direction:
"""

# %%
thin = np.random.default_rng(0).normal(size=(400, 2)) * [10, 0.5]
y_thin = (thin[:, 1] > 0).astype(int)
thin = thin - thin[:200].mean(axis=0)
U_thin, S_thin = pca.fit(thin[:200])

thin_accuracy = {}
for k in [2, 1]:
    design = features.add_ones(thin @ U_thin[:, :k])
    theta = logistic.fit(design[:200], y_thin[:200], lam=1)
    thin_accuracy[k] = metrics.accuracy(design[200:] @ theta >= 0, y_thin[200:])
    kept = S_thin[:k].sum() / S_thin.sum()
    print(f"k = {k}: variance kept {kept:6.1%}, accuracy on new points {thin_accuracy[k]:.2f}")

# %% [markdown]
r"""
We kept over 99% of the variance, and were left tossing a coin. So do not put PCA into a plan out of habit. **Try without it first.** Bring it in when you have a reason: training is too slow, the data does not fit in memory, or you want a picture.

## 12. Another question to settle

### Does the first component run along the cloud, or across it?

Last week, the vector $\theta$ pointed *across* the line that it defined. Does $u$ point across the cloud too, or along it? We can check, even in five dimensions.

**Predict first:** among 1,000 random directions through the five-dimensional countries, where will the first component rank by variance: top or bottom?
"""

# %%
directions = np.random.default_rng(0).normal(size=(5, 1000))
directions = directions / np.linalg.norm(directions, axis=0)
spreads = (world @ directions).var(axis=0)
along_first, along_last = (world @ U_world[:, [0, -1]]).var(axis=0)

print(f"first component:   {along_first:.2f}")
print(f"random directions: {spreads.max():.2f} down to {spreads.min():.2f}")
print(f"last component:    {along_last:.2f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

At the very top.

</details>

The first component runs **along** the greatest variance, down the length of the cloud. What it minimizes is the error, which lies across. It is the *last* component that points through the cloud at its thinnest.

## 13. The same in scikit-learn

`KMeans` spreads its starting centroids apart, by a method called k-means++, and `n_init` is its number of restarts. Its `inertia_` is our distortion without the $\frac{1}{m}$. `PCA` centers the data for you, though it does not scale it, and keeps its components in *rows*. Give it a share in place of a whole number, and it chooses $k$.
"""

# %%
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

library_kmeans = KMeans(n_clusters=3, n_init=50, random_state=0).fit(scaled_people)
our_J = kmeans.distortion(scaled_people, *kmeans.fit(scaled_people, 3))
print(f"distortion: theirs {library_kmeans.inertia_ / len(people):.3f}, ours {our_J:.3f}")

library_pca = PCA(n_components=0.99).fit(wardrobe)
agreement = np.abs(np.sum(library_pca.components_[:50] * U_clothes.T[:50], axis=1))
print("components for 99%:", library_pca.n_components_)
print("the first 50 are ours, up to sign:", np.allclose(agreement, 1))

# %% [markdown]
r"""
After that, `library_kmeans.predict` assigns new examples, `library_pca.transform` projects them, and `library_pca.inverse_transform` recovers them.

## Quiz
"""

# %%
quiz("week08")

# %% [markdown]
r"""
## Summary

The two halves of the week are one idea. Each replaces an example by a short code, from which a rough copy can be rebuilt, and each makes the squared error of the copies small.

| | K-means | PCA |
|---|---|---|
| The code for an example | one cluster number, $c$ | $k$ coordinates, $z = U_k^T x$ |
| The copy | its centroid, $\mu_c$ | its shadow, $U_k z$ |
| Found by | assigning and moving, in turn | one SVD of $\Sigma$ |
| Finds the best answer? | not always, so restart | yes |
| Choose the size by | purpose, or an elbow if there is one | purpose, or the variance kept |
| Before you start | scale if units differ | center, and scale if units differ |

With no labels, nothing tells you that an answer is right. Both methods return something for any table, so judge it by whether it helps with what you wanted to do.

| Symbol | Meaning |
|---|---|
| $K$, $\mu_k$ | the number of clusters; the centroid of cluster $k$ |
| $c^{(i)}$ | the cluster of example $i$ |
| $J$ | the distortion: the mean squared distance to one's own centroid |
| $\Sigma$ | the covariance matrix, $X^T X / m$ for a centered $X$ |
| $U$, $S$ | the principal components, as columns; the variance along each |
| $k$, $U_k$ | in PCA, the number of components kept; those columns of $U$ |
| $z$, $x_{\text{approx}}$ | an example's projection; the point recovered from it |

## On your own

A cellar has flooded, and the labels have floated off 178 bottles. All the wine comes from one region of Italy, but nobody remembers how many kinds of grape there were. A laboratory has measured 13 things about each bottle. (The flood is our invention. The measurements are M. Forina and colleagues', from the UCI Machine Learning Repository, and come with scikit-learn.)
"""

# %%
from coursekit.exercises.tasks import week08 as task

cellar = task.load()

cellar.head(3)

# %% [markdown]
r"""
Sort the bottles into as many groups as you think there are grapes, and make the owner a flat map, with two numbers for each bottle, that keeps as much of all 13 measurements as a flat map can. For once there is a right answer, because the check knows the labels. Nine bottles in ten must end up with their own kind.

Decide on the number before you check, and see whether your map agrees: `charts.scatter(*wine_map.T, ("z₁", "z₂"), alt="My map")` draws it. Allow 20 minutes.
"""

# %%
wine_groups = None  # a cluster number for each bottle
wine_map = None  # (178, 2)

check("wine_cellar", (wine_groups, wine_map))

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section.

### Is there a better start than a random one?

A random start nearly always puts two centroids in one group. Sometimes one of them escapes, as with seed 0, and sometimes neither does. So why not spread them out? **Farthest-first** picks one example at random, and then keeps adding the example that is farthest from all those picked so far. **k-means++** is the same idea with dice: any example may
be next, with a chance in proportion to its squared distance from the nearest one picked.
"""

# %%
show_source(kmeans.plus_plus_start)

# %% [markdown]
r"""
(`misfit` gives those squared distances.) We try each kind of start 100 times on the five groups, and again after adding three stray points far from the rest. A run succeeds if it puts a centroid near each of the five true centers.

**Predict first:** which start wins on the clean data? Does it still win with the strays?
"""

# %%
with_strays = np.vstack([blobs, [[-9, 12], [18, -5], [-8, -8]]])  # three more rows
STARTS = {
    "random": kmeans.random_start,
    "farthest-first": kmeans.farthest_first_start,
    "k-means++": kmeans.plus_plus_start,
}

success = {}
for name, start in STARTS.items():
    for case, data in [("clean", blobs), ("strays", with_strays)]:
        found = [kmeans.fit(data, 5, restarts=1, seed=s, start=start)[1] for s in range(100)]
        success[name, case] = np.mean([kmeans.misfit(true_centers, c).max() < 1 for c in found])
    print(f"{name:>14}: {success[name, 'clean']:4.0%} clean, {success[name, 'strays']:4.0%} strays")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

On clean data, farthest-first is nearly perfect. With three strays among 303 points it *never* succeeds. The farthest example is an outlier almost by definition, so it spends its centroids on them, and since it makes much the same choices every time, restarts cannot save it.

k-means++ gets most of the benefit on clean data. The strays tempt it too, enough to cancel its lead over a random start. But a whole group of fairly distant points can outvote one very distant point, so it still succeeds often, and a few restarts finish the job.

</details>

Because it spreads the centroids out without always falling for outliers, k-means++ is the usual start, and the default in libraries.

### Is distance in RGB how different two colors look?

Section 5's palette minimized distance in RGB, but it will be judged by eye.

**Predict first:** add 60 to the red of a bright green, and 60 to the green of a gray. Both colors move equally far in RGB. Will the two changes look equally large?
"""

# %%
pairs = np.array([[[0, 255, 0], [60, 255, 0]], [[128, 128, 128], [128, 188, 128]]])

plots.color_pairs(
    {"60 more red": pairs[0], "60 more green": pairs[1]},
    alt="Two bright greens that are hard to tell apart, and a gray beside a clearly different "
    "green.",
)

# %% [markdown]
r"""
RGB says how hard to drive the three lamps of a screen, and was never meant as a map of what we see. **CIELAB** was. Its three coordinates are lightness, green-to-red and blue-to-yellow, stretched so that equal distances look about equally different. Distance in CIELAB is
called $\Delta E$ ("delta E"), and a $\Delta E$ of about 2 is just noticeable. `color.to_cielab` does the conversion in six lines, which `show_source` will show you. To cluster by appearance, we convert the pixels and leave K-means exactly as it is.
"""

# %%
_, lab_centroids = kmeans.fit(color.to_cielab(some_pixels), 16, restarts=3)
lab_clusters = kmeans.assign(color.to_cielab(pixels), lab_centroids)
lab_palette = kmeans.move(pixels, lab_clusters, 16).round()  # each cluster's mean color, in RGB
copies = {"clustered in RGB": repainted, "clustered in CIELAB": lab_palette[lab_clusters]}

print("ΔE within the two pairs:", color.delta_e(pairs[:, 0], pairs[:, 1]).round())
for name, copy in copies.items():
    looks = color.delta_e(pixels, copy).mean()
    print(f"{name:>19}: {color.psnr(pixels, copy):.1f} dB in RGB, average ΔE {looks:.1f}")

# %%
plots.pictures(
    {name: copy.reshape(photo.shape) for name, copy in copies.items()},
    alt="The coffee cup in 16 colors, twice. "
    "The two are much alike, with their bands of color in different places.",
)

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

No. The same step in RGB is a $\Delta E$ of 4 in one pair and 43 in the other. On the photo, each clustering wins by its own ruler: the RGB one has more decibels, and the CIELAB one has the smaller $\Delta E$. The gap is modest here, where nearly everything is some shade of brown.

</details>

K-means has no idea what "similar" means. You tell it, by your choice of features and their scales, and that choice usually matters more than anything inside the algorithm.

### Why is XᵀX/m the mean of the outer products?

Many books define the covariance matrix as a sum over the examples:

$$\Sigma = \frac{1}{m} \sum_{i=1}^{m} x^{(i)} (x^{(i)})^T$$

With the transpose on the *second* vector, this is no dot product. It is an **outer product**, as in week 5, `np.outer(x, x)`: the $n \times n$ multiplication table of one example's features.

**Predict first:** that is 166 tables added up, where we used one matrix product with its transpose on the *first* factor. Can they be the same?
"""

# %%
by_examples = np.sum([np.outer(x, x) for x in world], axis=0) / len(world)
at_once = world.T @ world / len(world)

print("outer product of (2, 3) with itself:", np.outer([2, 3], [2, 3]).tolist())
print("the two covariance matrices are equal:", np.allclose(by_examples, at_once))

# %% [markdown] next="week09_anomalies_and_recommenders"
r"""
<details><summary><b>The answer</b></summary>

Yes.

</details>

To see why, follow a single entry. In the table of example $i$, entry $(j, l)$ is $x_j^{(i)} x_l^{(i)}$, so in the sum of the tables it is $\sum_i x_j^{(i)} x_l^{(i)}$. In $X^T X$, entry $(j, l)$ is the dot product of columns $j$ and $l$ of $X$, which is that very sum. The transpose changes
sides only because a lone $x$ is written as a column, while $X$ stores its examples as rows.

---

The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program.

**Previous:** [Week 7: Support vector machines](week07_support_vector_machines.ipynb) · **Next:** [Week 9: Anomalies and recommenders](week09_anomalies_and_recommenders.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
