# %% [markdown]
r"""
# Week 8: Clustering and PCA

You are going to sell a T-shirt in three sizes. You have the heights and weights of 507 adults, measured by Grete Heinz, Louis Peterson, Roger Johnson and Carter Kerk. What height and weight should each size fit?

For seven weeks, every example came with its answer. This table has no column called "size". All we have is $X$, and the hope that it has some
structure. Finding that structure is **unsupervised learning**. You will write two methods:

- **K-means** replaces many *examples* by a few typical ones. It will choose your sizes.
- **Principal component analysis** (PCA) replaces many *features* by a few combinations of them.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1: assign and move | `assign_clusters`, `move_centroids` | 60 minutes |
| 2 | 2–3: the cost, and restarts | `cluster_distortion`, `run_kmeans`, `best_of_restarts` | 75 minutes |
| 3 | 4–6: the elbow, the shirts, a photo | a plot | 60 minutes |
| 4 | 7–8: projection and covariance | `project_and_recover` | 65 minutes |
| 5 | 9–11: principal components | `principal_components`, `choose_components` | 75 minutes |
| 6 | 12–13: two questions, the quiz; on your own | | 70 minutes |

First, recall from week 2 how to scale a feature.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from coursekit import check, datasets, hint, my, problem, quiz, solution
from coursekit.labs import week08 as labs
from coursekit.models import color, features, kmeans, logistic, pca
from coursekit.plots import charts
from coursekit.plots import week08 as plots

# %%
problem("standardize_a_height")

# %% [markdown]
r"""
## 1. K-means: assign and move
"""

# %%
bodies = datasets.load("bodies")
people = bodies[["height", "weight"]].to_numpy()
BODY_AXES = ("height (cm)", "weight (kg)")

charts.scatter(*people.T, BODY_AXES, "Your 507 customers. Taller people usually weigh more.")

# %% [markdown]
r"""
We want to divide these people into $K$ groups, called **clusters**. One point, the **centroid**, represents each cluster. A centroid is the body that a shirt is cut for, and its cluster is everyone who buys that shirt.

If you knew the centroids, the clusters would be easy: each person takes the nearest size. If you knew the clusters, the centroids would be easy: cut each shirt for the average of its buyers.
We know neither. So we guess the centroids, and then solve the two easy problems in turn. Here are five examples, with $K = 2$.
"""

# %%
five = {"A": (1, 1), "B": (1, 3), "C": (3, 1), "D": (7, 3), "E": (8, 5)}
plots.two_rounds(five, start="AC")

# %% [markdown]
r"""
Write $\mu_k$ ("mu k") for the centroid of cluster $k$, and $c^{(i)}$ for the cluster number of example $i$. The squared [distance](math_primer.ipynb#4.-Vectors) between two points is a sum over the $n$ features:

$$\|x - \mu\|^2 = (x_1 - \mu_1)^2 + \dots + (x_n - \mu_n)^2$$

There is no column of ones this week. This is the whole algorithm:

1. **Start.** Put the centroids on $K$ different examples, chosen at random.
2. **Assign.** Set each $c^{(i)}$ to the $k$ with the smallest $\|x^{(i)} - \mu_k\|^2$.
3. **Move.** Set each $\mu_k$ to the mean of the examples in cluster $k$.
4. Repeat steps 2 and 3 until no example changes cluster.

In the picture, $\mu_0$ starts on A and $\mu_1$ on C. To assign, compute every squared distance. From D to $\mu_1$, it is $(7-3)^2 + (3-1)^2 = 20$.

| Example | To $\mu_0=(1,1)$ | To $\mu_1=(3,1)$ | Cluster |
|---|--:|--:|--:|
| A (1, 1) | **0** | 4 | 0 |
| B (1, 3) | **4** | 8 | 0 |
| C (3, 1) | 4 | **0** | 1 |
| D (7, 3) | 40 | **20** | 1 |
| E (8, 5) | 65 | **41** | 1 |

To move, average each feature separately. $\mu_0$ goes to the mean of A and B, which is (1, 2). $\mu_1$ goes to the mean of C, D and E, which is (6, 3). Now C is nearer to $\mu_0$, so it changes cluster in round 2. Round 3 changes nothing, and we stop.
"""

# %%
problem("kmeans_round_by_hand")

# %% [markdown]
r"""
### Exercise: assign

Build the table, and pick the smallest distance for each example. `np.argmin` gives the position of the smallest number. Loops are fine. Your code will be much faster if you treat all the examples at once: `X - mu` subtracts one centroid from every row.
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
### Exercise: move

In code, the cluster numbers are called `labels`, although nobody gave them to us, and `k` stands for $K$. `X[labels == 2]` keeps the rows of cluster 2.

Sometimes a centroid is nearest to no example. An **empty cluster** has no mean. You could drop it, and continue with $K-1$ clusters. But we promised three sizes, so put that centroid on any example.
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
---

**End of sitting 1.** You have written both steps. But each step changes what the other one sees. Could they continue forever?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 2. The cost that K-means lowers

A shirt fits well when its buyers are close to its centroid. So take the squared distance from each example to its own centroid, $\mu_{c^{(i)}}$. The sum of these is the **inertia**. Their mean is the **distortion**, which is our cost:

$$J = \frac{1}{m} \sum_{i=1}^{m} \left\| x^{(i)} - \mu_{c^{(i)}} \right\|^2$$

For the five examples:

| After | Squared distances, A to E | Inertia | $J$ |
|---|---|--:|--:|
| assign | 0, 4, 0, 20, 41 | 65 | 13 |
| move | 1, 1, 13, 1, 8 | 24 | 4.8 |
| assign | 1, 1, 5, 1, 8 | 16 | 3.2 |

**Neither step can raise $J$.** Assigning changes an example's centroid only for a nearer one. Moving puts each centroid on the mean, and in week 1 the mean was the guess with the lowest squared error.

There is a limited number of ways to divide the examples into clusters. So $J$ cannot fall forever, and K-means always stops. It needs no learning rate.
"""

# %%
problem("distortion_by_hand")

# %% [markdown]
r"""
### Exercise: the distortion

The centroid of example `i` is `centroids[labels[i]]`.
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

We generate four clear groups, so that we know the right answer. Gray lines join the examples to their centroids, and black lines show where the centroids have been.

Drag **step** to watch one run. Then leave it at the end, and change **seed**, which chooses the random start.

**Predict first:** will every start end with one centroid in each group?
"""

# %% notches={"step": [1, 2, 3, 4, 5, 6, 16], "seed": [0, 3]}
true_centers = np.array([[0, 0], [6, 1], [1, 5], [8, 6]])
noise = np.random.default_rng(0).normal(0, 0.7, (60, 2))
blobs = np.repeat(true_centers, 15, axis=0) + noise  # 15 examples around each center

labs.kmeans_steps(blobs, assign_clusters, move_centroids, cluster_distortion).show()

# %% [markdown]
r"""
No. Seed 0 finds the four groups, with $J = 0.85$. Seed 3 stops at $J = 4$: two centroids share one group, while another covers two groups. Neither step can improve this, although it is not the best answer. It is a **local minimum**.

### Exercise: the whole loop

Put your two steps together. You do not know how many rounds are needed, so use `while`. Stop when `np.array_equal(labels, old_labels)`. <in-jupyterlab>If your loop never ends, choose **Kernel → Interrupt Kernel**.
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
## 3. Restarts

The distortion tells us which of two runs did better. So run K-means from several random starts, called **restarts**, and keep the result with the lowest $J$.

On the four groups, about 4 random starts in 10 end in a poor local minimum. So two runs both fail with probability $0.4 \times 0.4 = 0.16$, and ten all fail about once in 10,000 tries. Harder data can need 50 to 1,000 restarts.
"""

# %%
problem("all_restarts_fail")

# %% [markdown]
r"""
### Exercise: the best of many starts

`for start in starts:` gives one set of starting centroids at a time. Call your `run_kmeans` and `cluster_distortion` for each, and remember the best result so far. If one of those does not pass yet, use the course's `kmeans.run` or `kmeans.distortion`.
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
The next function chooses the random starts, and your code does the rest. You will use it from now on.
"""


# %%
def find_clusters(X, K, restarts=10):
    """The labels and the centroids of the best of several runs."""
    rng = np.random.default_rng(0)
    starts = np.array([rng.choice(X, K, replace=False) for _ in range(restarts)])
    centroids = my.best_of_restarts(X, starts)
    return my.assign_clusters(X, centroids), centroids


labels, centroids = find_clusters(blobs, 4)
print(f"J = {my.cluster_distortion(blobs, labels, centroids):.2f}")

# %% [markdown]
r"""
---

**End of sitting 2.** Your K-means found the four groups. But we told it to look for four. What if you do not know $K$?
"""

# %% [markdown]
r"""
## 4. How many clusters?

Why not take the $K$ with the lowest $J$? Because one more centroid always helps. With $K = m$, every example is its own centroid and $J = 0$. Each customer gets a personal size, and we have learned nothing.

Look instead at *how much* each new centroid helps. While two groups share a centroid, a new one lowers $J$ greatly. When every group has its own, a new one can only split a group, and $J$ falls little.
So the curve of $J$ against $K$ bends like an arm. The **elbow method** takes the $K$ after which the curve is almost flat.

### Lab: the elbow

**Predict first,** before you run the cell: what will a fifth centroid do to the four groups?
"""

# %%
labs.elbow(blobs, best_of_restarts, scale=False, labels=("x₁", "x₂")).show()

# %% [markdown]
r"""
Drag **K** to 5: the new centroid splits a good group. The fourth centroid lowered $J$ by 3.2, but the fifth lowers it by only 0.2. That sudden change is the elbow.

### Draw it yourself

The next table has six features, so you cannot see its groups. Their number is chosen at random. Find it with your own K-means.

For each $K$ from 1 to 8, call `find_clusters(hidden, K)`, and compute the distortion with `my.cluster_distortion`. Plot it against $K$, and label the axes. Where is the elbow?
"""

# %%
rng = np.random.default_rng(4)
hidden_centers = rng.normal(0, 3, (rng.integers(3, 7), 6))
hidden = np.repeat(hidden_centers, 8, axis=0)
hidden = hidden + rng.normal(size=hidden.shape)

# %%
# Your turn: plot the distortion of `hidden` against K.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
costs = []
for K in range(1, 9):
    labels, centroids = find_clusters(hidden, K)
    costs.append(my.cluster_distortion(hidden, labels, centroids))
plt.plot(range(1, 9), costs, "o-")
plt.xlabel("K")
plt.ylabel("distortion J")
plt.show()
```

The curve is flat from $K = 5$, and `len(hidden_centers)` is 5.

</details>

## 5. Choose the T-shirt sizes

K-means adds squared differences from all the features, so their units matter. Take two people who differ by 10 cm and 10 kg:

- With height in centimeters, their squared distance is $10^2 + 10^2$. Both features count equally.
- With height in millimeters, it is $100^2 + 10^2$. Weight hardly counts.

The sizes should not depend on that choice. So when units differ, begin with **standardization**: subtract each feature's mean, and divide by its standard deviation. The next lab does this, and draws the result in the original units.

### Lab: the customers

**Predict first,** before you run the cell: will this curve have a clear elbow?
"""

# %%
labs.elbow(people, best_of_restarts, labels=BODY_AXES).show()

# %% [markdown]
r"""
No. The curve bends at 2, but it keeps falling, and becomes flat only gradually. People form one cloud with no gaps, and K-means cuts it into as many pieces as you request. Real data is often like this.

The pieces are still useful. **Choose $K$ by what the clusters are for.** Five sizes have a distortion one third lower than three, but cost more to produce. You decided on three. Your code can now find them.
"""

# %%
scaled_people, body_mean, body_std = features.scale_features(people)
shirt_of, centroids = find_clusters(scaled_people, 3, restarts=3)
shirts = centroids * body_std + body_mean  # back to centimeters and kilograms

for k in np.argsort(shirts[:, 0]):
    cm, kg = shirts[k]
    print(f"{cm:.0f} cm and {kg:.0f} kg, for {np.mean(shirt_of == k):.0%} of the customers")

misses = np.abs(people - shirts[shirt_of]).mean(axis=0)
print(f"average difference from one's own size: {misses[0]:.0f} cm and {misses[1]:.0f} kg")

# %% [markdown]
r"""
These are your small, medium and large, found with no labeled example. Each serves about a third of your customers.

K-means has a limit. It gives each example to the nearest centroid, so it works best on round groups of similar size. Here it cuts across two long groups, which we generated.
"""

# %%
stripes = np.random.default_rng(0).normal(size=(100, 2)) * [6, 0.3]
stripes[50:, 1] += 3
stripe_labels, _ = find_clusters(stripes, 2, restarts=3)

alt = "Two long groups, one above the other. K-means divides them into left and right."
charts.classes(stripes, stripe_labels, ("cluster 0", "cluster 1"), ("x₁", "x₂"), alt)

# %% [markdown]
r"""
## 6. A photo in sixteen colors

A pixel is three numbers from 0 to 255, for red, green and blue (RGB). Treat each pixel as an example with three features, and run K-means. The centroids are $K$ colors that suit this photo, called its **palette**. Replace each pixel by its centroid, and the photo needs less memory.

Memory is counted in **bits**. A bit is one 0 or 1, and $b$ bits can represent $2^b$ different values. Take 1,000 pixels and 16 colors:

1. A full color takes 3 × 8 = 24 bits, so the original takes 24,000.
2. Now each pixel stores only its cluster number. That takes 4 bits, because $2^4 = 16$.
3. The palette is stored once, in 16 × 24 = 384 bits.
4. The total is 4,000 + 384 = 4,384 bits.
"""

# %%
problem("palette_bits_by_hand")

# %% [markdown]
r"""
### Lab: compress a photo

The photo is by Rachel Michetti. Its "quality", in decibels (dB), rises as the distortion falls. <in-jupyterlab>To use your own photo, put it beside this notebook and write `my_photo = "holiday.jpg"`.

**Predict first:** at $K = 16$, which will look worse, the rough table or the smooth saucer under the cup? Drag to find out.
"""

# %%
my_photo = datasets.load("photo")

labs.compression(my_photo, best_of_restarts).show()

# %% [markdown]
r"""
The saucer. Its gradual change of color becomes visible bands, while the pattern of the wood hides them. But with 16 colors, the photo takes only a sixth of the bits.

---

**End of sitting 3.** K-means summarizes the rows of a table. Can we summarize its columns too?
"""

# %% [markdown]
r"""
## 7. Projection: one number in place of two

Suppose that a table gives height both in centimeters and in inches. One column is **redundant**. The examples lie on a line, and one number says where each is on that line.

Real features are often *nearly* redundant. People with a large chest usually have large arms, so the examples lie *near* a line. One number can still describe them well.
Replacing $n$ features by $k$ new ones is **dimensionality reduction**. It saves memory and time, and with $k = 2$ it lets us draw any table.

First we **center** the data: we subtract each feature's mean, so that the middle of the cloud is at the origin, (0, 0). Now a line through the origin passes through the middle of the cloud. We choose such a line, and move each example to the nearest point on it. That point is the example's **projection**. (The word is also used for its position along the line, as it was last week.)
"""

# %%
alt = "The nearest point of the line is where the path from x meets it at a right angle."
plots.shadow(np.array([5, 0]), np.array([0.6, 0.8]), alt)

# %% [markdown]
r"""
We describe the line by its **direction** $u$, a vector of length 1 that points along it. The [dot product](math_primer.ipynb#4.-Vectors) of $u$ and $x$ is the position $z$ along the line:

$$z = u_1 x_1 + u_2 x_2 \qquad\qquad x_{\text{approx}} = z\,u$$

For example, $u = (1, 0)$ is the horizontal axis, and then $z$ is simply $x_1$. Other directions mix the two features.

We store only $z$. From it we can recover an approximate copy of $x$, called the **reconstruction**. In the picture, $x = (5, 0)$ and $u = (0.6, 0.8)$.

1. Project: $z = 0.6 \times 5 + 0.8 \times 0 = 3$.
2. Reconstruct: $x_{\text{approx}} = 3u = (1.8, 2.4)$.
3. The difference $x - x_{\text{approx}}$ is $(3.2, -2.4)$.
4. So the squared error is $3.2^2 + 2.4^2 = 16$.
"""

# %%
problem("project_one_example")

# %% [markdown]
r"""
### Exercise: project and recover

With more features we keep $k$ directions, at right angles to each other. Each gives its own $z$, and the reconstruction is $z_1$ times the first direction, plus $z_2$ times the second, and so on. With the directions $(0.6, 0.8)$ and $(0.8, -0.6)$, our $x = (5, 0)$ has $z = (3, 4)$. Then $3 \times (0.6, 0.8) + 4 \times (0.8, -0.6) = (5, 0)$: with all $n$ directions, nothing is lost.

Make the directions the columns of a matrix $U_k$, which is `U[:, :k]`. A [matrix product](math_primer.ipynb#5.-Matrices) takes the dot product of each row of $X$ with each column of $U_k$, so it projects all the examples at once. A second product reconstructs them:

$$Z = X U_k \qquad\qquad X_{\text{approx}} = Z U_k^T$$
"""


# %%
def project_and_recover(X, U, k):
    """Each example's position along the first k directions, and its reconstruction.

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

Which line is best? There are two reasonable goals:

- **Lose little.** The mean squared error should be small.
- **Keep much.** The values of $z$ should be spread out, so that different people get different numbers.

We measure spread by the [**variance**](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian), the square of the standard deviation. For centered numbers it is the mean of $z^2$. (This is not the "high variance" of a model that overfits.)

The lab uses the chest and arm sizes of your customers. For a few of them, it draws the projection in blue and the error in red.

**Predict first,** before you run the cell: will both goals choose the same angle?
"""

# %%
chest_and_arm = bodies[["che_gi", "bic_gi"]].to_numpy()
SIZE_AXES = ("chest size, centered (cm)", "arm size, centered (cm)")

labs.projection(chest_and_arm, project_and_recover, SIZE_AXES).show()

# %% [markdown]
r"""
Yes. The blue curve is highest exactly where the red one is lowest. The angle 0° simply deletes the arm size, and keeps 85% of the variance. Drag to 22°, which keeps 97.7%. At every angle, kept plus lost is 118.4.

The reason is the right triangle in the earlier picture. By Pythagoras, $\|x\|^2 = z^2 + \text{error}^2$, or $25 = 9 + 16$. Turning the line does not change $\|x\|$, so when $z^2$ rises, the squared error falls equally.
**The direction with the most variance also has the least error.** It is called the **first principal component**.

## 8. The covariance matrix

With hundreds of features we cannot try every angle. We must calculate the best direction. **This is the hardest part of the week**, so we follow four small examples through it. The first step is to describe the cloud's shape with numbers.

The examples are already centered. For each, compute two squares and one product:

| $x_1$ | $x_2$ | $x_1^2$ | $x_2^2$ | $x_1x_2$ |
|--:|--:|--:|--:|--:|
| 3 | 3 | 9 | 9 | 9 |
| −3 | −3 | 9 | 9 | 9 |
| 1 | −1 | 1 | 1 | −1 |
| −1 | 1 | 1 | 1 | −1 |
| | **Mean** | **5** | **5** | **4** |

The first two means are the variances of $x_1$ and $x_2$. The third is their **covariance**. A product is positive when both features are above average, or both below. So a positive covariance says that the features rise together. A negative one says that one falls as the other rises.

The **covariance matrix** holds the variances on its diagonal, and the covariances elsewhere. Its name is $\Sigma$ ("sigma"), which here does not mean a sum.

$$\Sigma = \begin{bmatrix}5&4\\4&5\end{bmatrix}$$
"""

# %%
plots.ellipses(
    {"Level": [[9, 0], [0, 1]], "Rising": [[5, 4], [4, 5]], "Falling": [[5, -4], [-4, 5]]},
    alt="Three generated clouds, each with an ellipse around most of it, and the ellipse's two "
    "axes in blue. The variances give the width and height. The covariance gives the tilt.",
)

# %% [markdown]
r"""
An ellipse is a stretched circle, and $\Sigma$ gives its shape. The middle cloud has our matrix. The right one has the same variances, and only the covariance shows that it is different.

With $n$ features, $\Sigma$ has $n$ rows and $n$ columns. Each entry multiplies two columns of $X$, adds the products, and divides by $m$. The matrix product $X^TX$ does that multiplying and adding for every pair of columns. So, for a centered $X$:

$$\Sigma = \frac{1}{m} X^T X$$

Check it on the four examples. The top right entry is $3 \times 3 + (-3) \times (-3) + 1 \times (-1) + (-1) \times 1 = 16$, before we divide by 4.

$$\frac{1}{4} \begin{bmatrix}3&-3&1&-1\\3&-3&-1&1\end{bmatrix} \begin{bmatrix}3&3\\-3&-3\\1&-1\\-1&1\end{bmatrix} = \frac{1}{4} \begin{bmatrix}20&16\\16&20\end{bmatrix} = \begin{bmatrix}5&4\\4&5\end{bmatrix}$$
"""

# %%
problem("covariance_matrix_by_hand")

# %% [markdown]
r"""
---

**End of sitting 4.** Three numbers describe the shape of a cloud. How can they tell us its best direction?
"""

# %% [markdown]
r"""
## 9. The principal components

Here are the four examples, projected on three directions. Remember that a direction has length 1. So the diagonal $(1, 1)$ is divided by its length $\sqrt{2}$, and becomes (0.707, 0.707).
"""

# %%
four = np.array([[3, 3], [-3, -3], [1, -1], [-1, 1]])
plots.variance_along(four, directions=[(1, 0), (1, 1), (1, -1)])

# %% [markdown]
r"""
We can get these variances from $\Sigma$ alone, without projecting anything:

1. One example's position is $z = u_1x_1 + u_2x_2$.
2. Square it: $z^2 = u_1^2\,x_1^2 + 2u_1u_2\,x_1x_2 + u_2^2\,x_2^2$.
3. Average over the examples. The means of $x_1^2$, $x_1x_2$ and $x_2^2$ are the entries of $\Sigma$: 5, 4 and 5.

$$\text{variance along } u = u_1^2 \times 5 + 2u_1u_2 \times 4 + u_2^2 \times 5$$

| Direction $u$ | Three terms | Variance |
|---|---|--:|
| (1, 0) | 5 + 0 + 0 | 5 |
| (0.8, 0.6) | 3.2 + 3.84 + 1.8 | 8.84 |
| (0.707, 0.707) | 2.5 + 4 + 2.5 | **9** |
| (0.707, −0.707) | 2.5 − 4 + 2.5 | **1** |
"""

# %%
problem("variance_along_a_direction")

# %% [markdown]
r"""
Return to our four examples. Because $u_1^2 + u_2^2 = 1$, the first and last terms always add up to 5. And $2u_1u_2 = 1 - (u_1 - u_2)^2$, so the middle term is largest when $u_1 = u_2$. No direction gives more than 9. That makes (0.707, 0.707) the first principal component.

The first component runs *along* the cloud, and the errors run across it. The second component is the best direction at right angles to the first. Its variance is 1. Together they hold the whole variance: $9 + 1 = 5 + 5$.

**The principal components are the axes of the cloud's ellipse**, longest first. They have a special property, which lets a computer find them. Multiply $\Sigma$ by each of our two diagonals:

$$\begin{bmatrix}5&4\\4&5\end{bmatrix} \begin{bmatrix}1\\1\end{bmatrix} = \begin{bmatrix}9\\9\end{bmatrix} \qquad\qquad \begin{bmatrix}5&4\\4&5\end{bmatrix} \begin{bmatrix}1\\-1\end{bmatrix} = \begin{bmatrix}1\\-1\end{bmatrix}$$

Each keeps its direction, and is only multiplied by its variance, 9 or 1. Any other arrow has a part along each axis. The part along the long axis grows more, so the arrow turns toward that axis: (1, 0) becomes (5, 4). A direction that a matrix does not turn is an [**eigenvector**](math_primer.ipynb#6.-Eigenvectors), and the multiplier is its **eigenvalue**.

A library routine, the **singular value decomposition** (SVD), finds the eigenvectors of $\Sigma$ for any number of features. So **principal component analysis** has four steps:

1. Center the features. If their units differ, standardize them, so that no feature decides the result only because its numbers are large.
2. Compute $\Sigma$.
3. Call `U, S, _ = np.linalg.svd(Sigma)`. The columns of `U` are the components, and `S` holds their variances, largest first.
4. Project on the first $k$ columns of `U`.

### Exercise: PCA

Write steps 2 and 3. Do not worry about signs: $u$ and $-u$ describe the same line.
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
U_four, S_four = my.principal_components(four)
print("four examples: first component", U_four[:, 0].round(3), "variances", S_four.round(2))

U_body, S_body = my.principal_components(chest_and_arm - chest_and_arm.mean(axis=0))
angle = np.degrees(np.arctan(U_body[1, 0] / U_body[0, 0]))  # from a slope to an angle
print(f"chest and arm: first component at {angle:.0f}°")

# %% [markdown]
r"""
Your function agrees with the table, perhaps with opposite signs. It also finds the lab's 22° without a search.

## 10. A map of the countries

Here are five features of 166 countries in 2011, from the Gapminder Foundation. Incomes and populations differ by factors of hundreds or more, so we use their logarithms. Nobody can draw five dimensions, but your PCA can find the best two.

**Predict first:** which feature has little to do with the other four?
"""

# %%
countries = datasets.load("countries")
facts = countries[["infant_mortality", "life_expectancy", "fertility"]].assign(
    log_income=np.log10(countries["gdp"] / countries["population"]),
    log_population=np.log10(countries["population"]),
)
world = features.scale_features(facts.to_numpy())[0]

U_world, S_world = my.principal_components(world)
U_world = U_world * np.sign(U_world[1])  # choose the signs that make life expectancy positive
Z_world, _ = my.project_and_recover(world, U_world, 2)

print("         component      1      2")
for name, (first, second) in zip(facts, U_world[:, :2], strict=True):
    print(f"{name:>18} {first:6.2f} {second:6.2f}")
print("variances S:", S_world.round(1))

named = ["China", "India", "United States", "Nigeria", "Chad", "Japan", "Kiribati"]
plots.named_points(Z_world, countries["country"], named, "Each dot is a country.")

# %% [markdown]
r"""
Each printed column is a component, and shows how much each feature contributes. The first adds long life and income, and subtracts infant deaths and fertility (children per woman). These four are nearly redundant, and you might call their combination "development".
The second is almost only population. PCA gives only the directions: the names are ours.

## 11. How many components?

How much does that map leave out? The variances in `S` add up to the total variance of the features. The share that the first $k$ components keep is their **explained variance**:

$$\frac{S_1 + \dots + S_k}{S_1 + \dots + S_n}$$

The five standardized features have a variance of 1 each. So the map explains $(3.4 + 1.0) / 5 = 88\%$.

Here is another example, with $S = (8, 4, 3, 1)$ and a total of 16. The variance that is not kept is the mean squared error of the reconstructions.

| $k$ | Kept | Mean squared error | Explained variance |
|--:|--:|--:|--:|
| 1 | 8 | 8 | 50% |
| 2 | 12 | 4 | 75% |
| 3 | 15 | 1 | 94% |
| 4 | 16 | 0 | 100% |

A common rule is to take the smallest $k$ that explains 99%, or 95%, or 90%. One SVD gives the whole table, so you need not run PCA again for each $k$.
"""

# %%
problem("explained_variance_by_hand")

# %% [markdown]
r"""
### Exercise: choose k

`np.cumsum` gives running totals: it turns `[8, 4, 3]` into `[8, 12, 15]`.
"""


# %%
def choose_components(S, share):
    """The fewest components that explain at least this share of the variance.

    S:       (n,) variances, largest first
    share:   a number such as 0.99
    returns: a whole number from 1 to n
    """
    raise NotImplementedError


check(choose_components)

# %% [markdown]
r"""
Now take pictures of clothes, from Zalando Research's Fashion-MNIST. Each has 784 pixels, so it is an example with 784 features. They share one unit, so we only center them.

The mean and the components are learned from data, like any parameters. So **fit them on the training set only**, and use the same mean and the same `U` for every new example.
"""

# %%
clothes = datasets.load("clothes")
train_clothes, new_clothes = clothes["pixels"][:1500] / 255, clothes["pixels"][1500:] / 255
mean_picture = train_clothes.mean(axis=0)
U_clothes, S_clothes = pca.fit(train_clothes - mean_picture)  # the course's principal_components

for share in [0.5, 0.9, 0.99]:
    print(f"{share:.0%} of the variance takes {my.choose_components(S_clothes, share)} components")

plots.components(mean_picture, U_clothes, "Red entries are positive, and blue ones are negative.")

# %% [markdown]
r"""
A component has one entry for each pixel, so we can draw it. The first one roughly separates tops from shoes. A reconstruction is the mean picture, plus $z_1$ times the first component, plus $z_2$ times the second, and so on.

### Lab: reconstruct the clothes

These nine pictures were not in the training set.

**Predict first:** how many components will you need to recognize the trousers? And to see the straps of the sandal?
"""

# %%
pca_code = principal_components, project_and_recover, choose_components

labs.reconstruction(train_clothes, new_clothes, *pca_code).show()

# %% [markdown]
r"""
Two components give the trousers their legs, but the straps need hundreds. The first components describe what many pictures share, and the later ones add rare details.

---

**End of sitting 5.** PCA fits a line to a cloud, and reduces the number of features. Is it a kind of regression? Is it a cure for overfitting?
"""

# %% [markdown]
r"""
## 12. Two questions to settle

### Is PCA the same as linear regression?

**Predict first:** on the standardized heights and weights, will they find the same line?
"""

# %%
u_people = my.principal_components(scaled_people)[0][:, 0]
regression_slope = np.polyfit(*scaled_people.T, deg=1)[0]  # fits a line by squared error

alt = f"The slopes are {regression_slope:.2f} and {u_people[1] / u_people[0]:.2f}."
axis_names = ("standardized height", "standardized weight")
plots.two_errors(scaled_people, regression_slope, u_people, axis_names, alt)

# %% [markdown]
r"""
No, because they measure different errors. Regression has a target, and counts only the *vertical* error in that target. PCA has no target. It treats all features alike, and counts the *shortest* distance to the line. To predict weight from height, use regression. To summarize both in one number, use PCA.

### Should you use PCA against overfitting?

Fewer features mean fewer parameters, so PCA can reduce overfitting. But it chooses what to delete **without looking at $y$**. Here are two generated classes.

**Predict first:** one component explains over 99% of their variance. Is that enough to classify them?
"""

# %%
y_thin = np.arange(100) % 2
thin = np.random.default_rng(0).normal(size=(100, 2)) * [10, 0.15]
thin[:, 1] += 1.5 * y_thin  # class 1 lies a little higher
thin = thin - thin.mean(axis=0)

U_thin, S_thin = my.principal_components(thin)
print(f"explained variance: {S_thin[0] / S_thin.sum():.1%}")
plots.classes_projected(thin, y_thin, U_thin[:, 0])

# %% [markdown]
r"""
No. The classes differ only in the direction that PCA deleted. Regularization is safer against overfitting, because its cost includes $y$, so it keeps the features that help to predict.

**Try your model without PCA first.** Add PCA when you have a reason: training is too slow, the data does not fit in memory, or you want a picture.

## 13. The same in scikit-learn

`n_init` is the number of restarts. `PCA` centers the data for you, but neither class standardizes it.
"""

# %%
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

library_kmeans = KMeans(n_clusters=3, n_init=10, random_state=0).fit(scaled_people)
print("sizes:", (library_kmeans.cluster_centers_ * body_std + body_mean).round().tolist())
print(f"inertia {library_kmeans.inertia_:.0f}, J = {library_kmeans.inertia_ / len(people):.2f}")

library_pca = PCA(n_components=2).fit(world)
print("explained variance:", library_pca.explained_variance_ratio_.round(2))

# %% [markdown]
r"""
These are your three sizes, and your map's 88%. For new examples, `predict` assigns a cluster, `transform` projects, and `inverse_transform` reconstructs.

## Quiz
"""

# %%
quiz("week08")

# %% [markdown]
r"""
## Summary

Both methods replace each example by a short description, from which an approximate copy can be made. Both make the squared error of those copies small.

| | K-means | PCA |
|---|---|---|
| Stores | a cluster number | $k$ numbers $z$ |
| The copy | the centroid | the reconstruction |
| Method | assign and move, in turn | SVD of the covariance matrix |
| Finds the best answer? | not always, so restart | yes |
| Choose the size by | purpose, or an elbow | purpose, or explained variance |

Both depend on distances, so standardize features whose units differ. Both give an answer for any table, so judge it by whether it serves your purpose.

## On your own

A cellar has flooded, and 178 bottles of wine have lost their labels. Nobody remembers how many kinds of grape there were. A laboratory has made 13 measurements of each bottle. (The flood is invented. The measurements are by M. Forina and colleagues, from the UCI Machine Learning Repository.)
"""

# %%
from coursekit.exercises.tasks import week08 as task

cellar = task.load()

cellar.head(3)

# %% [markdown]
r"""
Decide how many kinds of grape there are, and sort the bottles into that many groups. Nine bottles in ten must be with their own kind. Then make a map, with two numbers for each bottle, that keeps as much of all 13 measurements as possible.

`cellar.to_numpy()` gives an array. Before you check, plot your map: does it agree with your number? Allow 35 minutes.
"""

# %%
wine_groups = None  # a cluster number for each bottle
wine_map = None  # (178, 2)

check("wine_cellar", (wine_groups, wine_map))

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section. Its experiments need many runs, so they use the course's fast K-means, `kmeans.fit(X, K)`, which returns the labels and the centroids.

### Lab: a table of your own

The elbow lab accepts any table. It clusters on all the columns of numbers, and draws the first two principal components. <in-jupyterlab>Put a CSV file beside this notebook, run `import pandas as pd`, and write `my_table = pd.read_csv("its_name.csv")`. Drop columns that are not measurements, such as row numbers.

Until then, here are penguins, measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program.

**Predict first,** before you run the cell: there are three species. Will the curve show that?
"""

# %%
my_table = datasets.load("penguins").drop(columns="year")

labs.elbow(my_table, best_of_restarts).show()

# %% [markdown]
r"""
Not clearly. $K = 2$ separates the large Gentoo penguins from the rest. $K = 3$ comes close to the three species, but the curve has no sharp bend there. Clusters are groups of nearby examples, and they may not be the categories that you had in mind.

### When do restarts matter most?

You may read that restarts matter most at a small $K$. We can measure it: make 25 separate runs, and divide the worst distortion by the best.

**Predict first:** will that ratio fall as $K$ grows?
"""

# %%
worst_over_best = {}
for name, data, Ks in [("groups", blobs, [2, 4, 20]), ("people", scaled_people, [3, 5, 20, 50])]:
    for K in Ks:
        runs = [kmeans.fit(data, K, restarts=1, seed=seed) for seed in range(25)]
        ends = np.array([kmeans.distortion(data, *run) for run in runs])
        worst_over_best[name, K] = ends.max() / ends.min()
        print(f"{name}, K = {K:2}: the worst run has {worst_over_best[name, K]:.2f} × the best J")

# %% [markdown]
r"""
It depends on the data. On the four groups the ratio is largest at $K = 4$, because one misplaced centroid leaves a whole group far from any centroid. On the people it *rises* with $K$, from 1.00 to 1.36.
So a small $K$ is not the reason. Restarts helped most where there were separate groups and one centroid for each. You rarely know in advance whether that is your case, so always restart.

### Is there a better start than a random one?

A random start often puts two centroids in one group. Two other methods try to avoid that. Both choose the first centroid at random.

- **Farthest-first** always adds the example that is farthest from the centroids chosen so far.
- **k-means++** adds a random example. Each example's probability is proportional to its squared distance from the nearest centroid chosen so far.

We try each method 100 times on four groups of 75 examples. Then we add three outliers, and try again. A run succeeds if it ends with a centroid near each true center.

**Predict first:** which method is best without the outliers? Is it still best with them?
"""

# %%
clean = np.repeat(true_centers, 75, axis=0) + np.random.default_rng(0).normal(0, 0.7, (300, 2))
with_outliers = np.vstack([clean, [[-9, 12], [18, -5], [-8, -8]]])
STARTS = {
    "random": kmeans.random_start,
    "farthest-first": kmeans.farthest_first_start,
    "k-means++": kmeans.plus_plus_start,
}

success = {}
for name, start in STARTS.items():
    for case, data in [("without", clean), ("with", with_outliers)]:
        found = [kmeans.fit(data, 4, restarts=1, seed=s, start=start)[1] for s in range(100)]
        success[name, case] = np.mean([kmeans.misfit(true_centers, c).max() < 1 for c in found])
        print(f"{name:>14} {case:>7} outliers: {success[name, case]:4.0%} succeed")

# %% [markdown]
r"""
Farthest-first is best without outliers, but with them it never succeeds. The farthest examples are the outliers, so it chooses them every time, and restarts do not help.

k-means++ is almost as good without outliers. With them, it is still about as good as a random start, because a whole distant group has more total probability than one very distant example. It is scikit-learn's default.

### Is distance in RGB how different two colors look?

The photo lab's quality is the **peak signal-to-noise ratio**, $10 \log_{10}(255^2 / \text{mean squared error})$. It rises by 3 dB when the error in RGB halves. But people judge a photo by eye.

**Predict first:** add 60 to the red of a bright green, and 60 to the green of a gray. Will the two changes look equally large?
"""

# %%
pairs = np.array([[[0, 255, 0], [60, 255, 0]], [[128, 128, 128], [128, 188, 128]]])

plots.color_pairs(
    {"60 more red": pairs[0], "60 more green": pairs[1]},
    alt="Two bright greens that look almost the same, and a gray beside a clearly different green.",
)

# %% [markdown]
r"""
No. **CIELAB** is another way to give a color three numbers, designed so that equal distances look about equally different. A distance in CIELAB is called $\Delta E$ ("delta E"). To cluster by appearance, we convert the pixels and leave K-means unchanged.
"""

# %%
photo = datasets.load("photo")
pixels = photo.reshape(-1, 3).astype(float)
some = np.random.default_rng(0).choice(len(pixels), 4000, replace=False)
print("ΔE within the two pairs:", color.delta_e(pairs[:, 0], pairs[:, 1]).round())

copies = {}
for name, points in {"RGB": pixels, "CIELAB": color.to_cielab(pixels)}.items():
    nearest = kmeans.assign(points, kmeans.fit(points[some], 16, restarts=3)[1])
    copies[name] = kmeans.move(pixels, nearest, 16).round()[nearest]
    quality, delta = color.psnr(pixels, copies[name]), color.delta_e(pixels, copies[name]).mean()
    print(f"clustered in {name:>6}: {quality:.1f} dB, average ΔE {delta:.1f}")

alt = "The photo in 16 colors, twice. The bands of color are in different places."
plots.pictures({name: copy.reshape(photo.shape) for name, copy in copies.items()}, alt)

# %% [markdown]
r"""
Each result is better by its own measure: the first has more decibels, and the second has a smaller $\Delta E$. K-means does not know what "similar" means. You tell it, by your choice of features and their scales.

### PCA or regularization, on real data?

We train logistic regression to tell pullovers and coats from shirts and T-shirts. With 784 pixels, 500 examples and almost no regularization, it overfits.

**Predict first:** will it help to keep only 99% of the variance? Or 90%? The last line keeps everything and raises $\lambda$.
"""

# %% tags=["varies"]
is_top = np.isin(clothes["labels"], [0, 2, 4, 6])  # T-shirts, pullovers, coats and shirts
tops, y_tops = clothes["pixels"][is_top] / 255, np.isin(clothes["labels"][is_top], [2, 4]) * 1
tops = tops - tops[:500].mean(axis=0)  # the first 500 are the training set
U_tops, S_tops = pca.fit(tops[:500])

accuracy = {}
for share, lam in [(1, 0.001), (0.99, 0.001), (0.9, 0.001), (1, 10)]:
    inputs = tops if share == 1 else tops @ U_tops[:, : pca.choose_k(S_tops, share)]
    design = features.add_ones(inputs)
    is_right = (design @ logistic.fit(design[:500], y_tops[:500], lam) >= 0) == y_tops
    accuracy[share, lam] = seen, unseen = is_right[:500].mean(), is_right[500:].mean()
    print(f"keep {share:4.0%}, λ = {lam:<5}: training {seen:.2f}, validation {unseen:.2f}")

# %% [markdown]
r"""
Keeping 99% does not help: the model still gets every training picture right. Keeping 90% closes most of the gap between training and validation. But regularization does about as well or better, with no extra step.

### Why is XᵀX/m the mean of the outer products?

Many books define the covariance matrix as a mean over the examples:

$$\Sigma = \frac{1}{m} \sum_{i=1}^{m} x^{(i)} (x^{(i)})^T$$

Each term is an **outer product**, `np.outer(x, x)`: a table of every feature of one example times every feature of the same example. For $x = (1, -1)$, its diagonal holds the squares 1 and 1, and its other entries hold the product −1. That is one row of section 8's table.
"""

# %%
by_examples = np.mean([np.outer(x, x) for x in four], axis=0)

print("mean of the outer products:", by_examples.tolist())
print("XᵀX / m:                   ", (four.T @ four / len(four)).tolist())

# %% [markdown] next="week09_anomalies_and_recommenders"
r"""
Both formulas add the same products. The outer products go through that table row by row, and $X^TX$ goes through it column by column.

**Previous:** [Week 7: Support vector machines](week07_support_vector_machines.ipynb) · **Next:** [Week 9: Anomalies and recommenders](week09_anomalies_and_recommenders.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
