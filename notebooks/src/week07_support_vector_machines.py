# %% [markdown]
r"""
# Week 7: Support vector machines

Below are sixty penguins of two species, with a clear gap between them. Any number of straight lines would separate them without a single mistake, and the training error cannot tell those lines apart. Yet you would trust some of them more than others. Which is the best, and why?

The answer leads to the **support vector machine**, or SVM. By the end you will be able to:

- explain how a small change to the log loss produces the widest possible **margin**;
- bend the boundary with a **kernel**, and tune it with $C$ and $\sigma$;
- decide between an SVM, logistic regression and a neural network;
- build a spam filter, from the raw message to the verdict.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: the hinge and the widest street | `svm_cost` | 45 minutes |
| 2 | 3–5: kernels | `gaussian_kernel`, `choose_c_and_sigma` | 60 minutes |
| 3 | 6–7: a spam filter | `normalize_email`, `email_features` | 45 minutes |
| 4 | 8–9: testing the filter, and the quiz; on your own | | 40 minutes |
"""

# %%
import re
import time

import numpy as np
from scipy import sparse

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week07 as labs
from coursekit.models import features, logistic, mail, metrics, selection, svm, vocabulary
from coursekit.plots import charts
from coursekit.plots import week07 as plots

# %%
penguins = datasets.load("penguins").dropna().sample(frac=1, random_state=0)
sixty = penguins[penguins["species"] != "Chinstrap"][:60]
birds = features.scale_features(sixty[["flipper_length_mm", "bill_depth_mm"]].to_numpy())[0]
gentoo = (sixty["species"] == "Gentoo").to_numpy(int)
BIRD_AXES, SPECIES = ("flipper length (scaled)", "bill depth (scaled)"), ("Adelie", "Gentoo")

charts.classes(birds, gentoo, SPECIES, BIRD_AXES, alt="Two species, with a wide gap between them.")

# %% [markdown]
r"""
## 1. A loss that can be satisfied

Logistic regression is never content. However far an example lies on the right side of the boundary, its log loss is still above zero, so it still pulls on $\theta$. The SVM keeps the score $z = \theta^T x$, but sets a target: at least $+1$ for a positive example, and at most $-1$ for a negative one. Meet the target and you pay nothing. Fall short, and you pay the shortfall. This is the **hinge loss**, named for its shape:
"""

# %%
z = np.linspace(-3, 4, 141)
charts.curves(
    z,
    {"hinge loss": np.maximum(0, 1 - z), "log loss": np.logaddexp(0, -z)},
    labels=("score z", "loss when y = 1"),
    alt="Both losses climb steadily on the left. "
    "On the right the log loss fades, and the hinge is exactly 0 from z = 1.",
)

# %% [markdown]
r"""
As a formula, where $\max$ takes the larger of two numbers:

$$\text{loss} = \begin{cases} \max(0,\ 1 - z) & \text{if } y = 1 \\ \max(0,\ 1 + z) & \text{if } y = 0 \end{cases}$$

Three positive examples with scores of 2, 0.5 and −1 pay 0, 0.5 and 2. We still predict 1 when $z \ge 0$, so the second is classified correctly and pays all the same. The SVM wants a right answer with room to spare. There is no sigmoid, and the score is not a probability.

To the losses we add week 3's regularization penalty. There, a number $\lambda$ multiplied the penalty. By custom, an SVM puts a number $C$ on the losses instead, and leaves out the $\frac{1}{m}$:

$$J(\theta) = C \sum_{i=1}^{m} \text{loss}^{(i)} + \frac{1}{2} \sum_{j=1}^{n} \theta_j^2$$

With our three examples, $C = 10$ and a single weight $\theta_1 = 2$, that is $10 \cdot 2.5 + \frac{1}{2} \cdot 2^2 = 27$.

Only the balance between the two terms matters, so $C$ does the job of $1/\lambda$. Where $\lambda$ was the price of a large weight, $C$ is the price of a shortfall. **A large $C$ means little regularization.**

### Exercise: the SVM's cost

`np.maximum(0, a)` replaces every negative entry of `a` with 0. (`np.max` is another thing: it finds one largest entry.) Use $y$ as a switch between the branches, as you did for the log loss.
"""


# %%
def svm_cost(theta, X, y, C):
    """C times the total hinge loss, plus half the sum of the squares of theta[1:].

    theta:   (n + 1,)
    X:       (m, n + 1) with its column of ones
    y:       (m,) of 0s and 1s
    returns: one number
    """
    raise NotImplementedError


check(svm_cost)

# %% [markdown]
r"""
## 2. The widest street

Suppose that $C$ is enormous, so that no shortfall is worth paying for. Then every example meets its target, and all that is left to minimize is the penalty. Picture the weights $(\theta_1, \theta_2)$ as an arrow. Its [length](math_primer.ipynb#4.-Vectors) is $\|\theta\| = \sqrt{\theta_1^2 + \theta_2^2}$, leaving out $\theta_0$, so the penalty is $\frac{1}{2}\|\theta\|^2$. The SVM wants a short arrow. Why should that make a good boundary?

Think of the boundary, where $z = 0$, as the center line of a street. Its curbs are the lines where $z = 1$ and $z = -1$. To meet its target, an example must stay out of the street, on its own side.
"""

# %%
alt = "A street between two curbs. θ points straight across it, and so does an example's distance."
plots.street(theta=(1.2, 1.6), example=(2, 0.375), alt=alt)

# %% [markdown]
r"""
In the picture $\theta_0 = 0$ and $\theta = (1.2, 1.6)$, of length 2. A step of length 1 along the street, $(0.8, -0.6)$, adds $1.2 \cdot 0.8 - 1.6 \cdot 0.6 = 0$ to the score. One in the arrow's direction, $(0.6, 0.8)$, adds $0.72 + 1.28 = 2$, which is $\|\theta\|$. So all that matters is how far an example lies from the boundary in that direction. Call this its **projection** $p$, negative if it lies behind. Then

$$z = p \cdot \|\theta\|$$

The example at $(2, 0.375)$ has $p = 1.5$, so its score is $1.5 \cdot 2 = 3$. The usual way agrees: $1.2 \cdot 2 + 1.6 \cdot 0.375 = 3$. The targets now read

$$p \cdot \|\theta\| \ge 1 \quad \text{if } y = 1 \qquad\qquad p \cdot \|\theta\| \le -1 \quad \text{if } y = 0$$

So each curb is $1/\|\theta\|$ from the boundary, and this distance is the **margin**. A length of 2 gives a margin of 0.5, and a length of 10 only 0.1. **The shorter $\theta$, the wider the street.** The SVM builds the widest street that fits between the classes.

### Lab: turn the arrow

You aim $\theta$ toward the Gentoos, which are $y = 1$, and the lab sets $\theta_0$ to put the boundary in the middle of the gap. The center panel shows every bird's $p$, and the right one records the margin as you turn. It is negative while the two species overlap.

**Predict first:** 0° points right, and −90° points down. Looking at the birds, which angle will give the widest street?
"""

# %%
labs.projection(birds, gentoo, BIRD_AXES, SPECIES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

About −25°, with a margin of 0.59 and $\|\theta\| = 1.7$. At any angle, just two birds set the width: the nearest of each species. As you turn, the job passes from one bird to another, which puts the corners in the curve.

Every angle from −70° to 10° gets all sixty birds right. But near the ends of that range the boundary grazes a bird, and a slightly different one could land on the wrong side.

</details>

So the best line is the one with the widest margin, because it leaves the most room for birds that we have not met yet.

You have just trained an SVM by hand. The corner in the hinge has no single slope, which troubles ordinary descent, so libraries use special **solvers**. scikit-learn wraps two: **LIBSVM** as `SVC`, and **LIBLINEAR** as `LinearSVC`. The cost is convex, so unlike a neural network, an SVM has no poor local minimum to be trapped in.

The examples that touch or overstep their curb are the **support vectors**. The others pay nothing and exert no pull. Let us throw those away, and train again.
"""

# %%
X_birds = features.add_ones(birds)
widest = svm.fit_linear(X_birds, gentoo, C=100)
on_curb = np.abs(X_birds @ widest) < 1.001
from_few = svm.fit_linear(X_birds[on_curb], gentoo[on_curb], C=100)

print(f"from all 60 birds: θ = {widest.round(2)}, margin {1 / np.linalg.norm(widest[1:]):.2f}")
print(f"from {on_curb.sum()} of them:    θ = {from_few.round(2)}")

# %% [markdown]
r"""
Three birds give the same boundary as sixty.

### Lab: one bird out of place

If three birds hold up the whole street, one badly measured bird could wreck it. So far we have demanded a **hard margin**, with nobody in the street. A smaller $C$ gives a **soft margin**: an example may stand in the street, or even on the wrong side, if paying its loss is cheaper than narrowing the street.

The star is an Adelie that we made up. The right panel puts every bird on the hinge, and spells out the cost: $C$ times the total loss, plus the penalty. Leave **C** at 100, and drag **outlier** to walk it toward the Gentoos. Stop at 0.8, and lower **C**.

**Predict first:** when will the boundary begin to move? And at 0.8, would you rather have the star classified correctly, or not?
"""

# %% notches={"C": [0.01, 1, 3], "outlier": [0.8]}
route = [(-0.7, 1.0), (1.6, -0.7)]

labs.margin(birds, gentoo, route, svm_cost, BIRD_AXES, SPECIES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Nothing moves until the star touches the curb, because until then it sits on the flat part of the hinge. After that it pushes the street ahead of it. At 0.8, with $C = 100$, the street has swung around and shrunk to an alley, all to please one bird.

At $C = 1$ the star is not worth it. The SVM pays its loss, gets it wrong, and goes back to a wide street, which is the better bet for the next penguin. Go down to $C = 0.01$, though, and shortfalls are so cheap that the street swallows most of the birds.

</details>

A soft margin keeps one odd example from deciding the boundary, and lets an SVM work when no line separates the classes. A large $C$ risks high variance, and a small one high bias.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** The hinge loss ignores an example once it is clear of the street, and the penalty makes that street as wide as it can be. $C$ says how dearly a shortfall is paid for. So far the street is straight, and next we bend it. <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Landmarks and kernels

To bend a boundary we have so far used hidden layers, or else polynomial terms, whose number explodes as the features multiply. Here is another way. Pick a few points, call them **landmarks**, and describe each example by *how similar it is to each one*. We want a similarity that is 1 on the landmark, and fades to 0 with distance:
"""

# %%
offsets = np.linspace(-5, 5, 201)[:, None]
bumps = {f"σ = {sigma}": svm.gaussian_kernel(offsets, 0, sigma) for sigma in [0.5, 1, 2]}
alt = "Three bells, each of height 1 at the landmark. A larger σ makes a wider bell."
charts.curves(offsets, bumps, ("position, with the landmark at 0", "similarity"), alt)

# %% [markdown]
r"""
A similarity function is called a **kernel**, and this bell is the **Gaussian kernel**. Its width $\sigma$ says what counts as far. (It is ours to choose, unlike the $\sigma$ of feature scaling.) Each landmark $l^{(j)}$ gives one new feature:

$$f_j = k(x, l^{(j)}) = \exp\left( -\frac{\|x - l^{(j)}\|^2}{2\sigma^2} \right)$$

Here $\|x - l\|^2$ is the squared distance: subtract, square each entry and add up. And $\exp(u)$ is the [exponential](math_primer.ipynb#3.-Exponentials-and-logarithms) $e^u$, which is 1 at $u = 0$ and fades as $u$ goes negative. For $x = (3, 2)$ and $l = (1, 0)$, the squared distance is $4 + 4 = 8$. With $\sigma = 2$, the similarity is $e^{-8/8} = 0.37$. With $\sigma = 1$, it is only $e^{-8/2} = 0.02$.

The score is linear in the new features: $z = \theta_0 + \theta_1 f_1 + \theta_2 f_2 + \cdots$. So each landmark raises a hill around itself, or digs a hollow if its weight is negative.

### Exercise: the Gaussian kernel

It should take either one point or a whole matrix of them. `axis=-1` means "the last axis, however many there are", so one sum serves for both.
"""


# %%
def gaussian_kernel(a, b, sigma):
    """The similarity of a to b: 1 if they coincide, near 0 if they are far apart.

    a:       (n,) one point, or (m, n) one point per row
    b:       (n,)
    returns: one number, or (m,)
    """
    raise NotImplementedError


check(gaussian_kernel)

# %% [markdown]
r"""
### Lab: three landmarks

The score is $z = -0.5 + f_1 + f_2 + \theta_3 f_3$. Think of hills on a seabed half a unit deep: we predict 1 wherever there is dry land.

**Predict first:** as **σ** grows, will the two islands join before or after either would have reached the midpoint by itself? What will a negative **θ₃** do?
"""

# %% notches={"σ": [0.85, 1.2], "θ₃": [-0.5]}
labs.landmarks(gaussian_kernel).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Before. Hills add up, so at the midpoint each needs to supply only a quarter, and the islands join at $\sigma = 0.85$. Alone, either would need $\sigma = 1.2$. A positive $\theta_3$ raises a third island. A negative one digs a bay into the coast, once $\sigma$ is large enough to reach it.

</details>

With enough landmarks you could draw any map. A small $\sigma$ draws fine detail, and a large one only smooth coasts.

## 4. A landmark on every example

Where should the landmarks go? The SVM's answer is bold: **on every training example**. That makes $m$ features, each with its own weight.

We need a harder question to try it on: is a penguin male or female? Males have the larger bills *within each species*, but there are three species, and we will not tell the model which is which.
"""

# %%
male = (penguins["sex"] == "male").to_numpy(int)
y_train, y_val = male[:200], male[200:]


def scaled_parts(columns):
    values = penguins[columns].to_numpy()
    train, mu, sigma = features.scale_features(values[:200])
    return train, (values[200:] - mu) / sigma


bills, bills_val = scaled_parts(["bill_length_mm", "bill_depth_mm"])
straight = svm.fit_linear(features.add_ones(bills), y_train, C=1)
straight_error = np.mean((features.add_ones(bills_val) @ straight >= 0) != y_val)
print(f"validation error of a straight boundary: {straight_error:.3f}")

# %% [markdown]
r"""
Now give each of the 200 training birds a landmark. Their new features make a 200 × 200 table $K$, in which $K_{ij}$ is the similarity of bird $i$ to bird $j$. We hand it to the SVM of section 2, and compare the result with the library's own Gaussian SVM.

**Predict first:** birds that are clear of the street pay no loss. Will their landmarks get a weight of zero?
"""

# %%
K = svm.landmark_features(bills, bills, sigma=0.5)
plain = svm.fit_linear(features.add_ones(K), y_train, C=1)
toward = np.where(y_train == 1, 1, -1) * (features.add_ones(K) @ plain)  # 1 on a bird's own curb
library = svm.fit_gaussian_svm(bills, y_train, C=1, sigma=0.5)

kept = {
    "ours": (np.sum(toward < 1.001), np.count_nonzero(plain[1:])),
    "library": (len(library.support_), np.count_nonzero(library.dual_coef_)),
}
for name, (supports, nonzero) in kept.items():
    print(f"{name:>7}: {supports:3} support vectors, {nonzero} weights that are not zero")

# %% [markdown]
r"""
Not in ours. Only 86 birds are support vectors, yet all 200 landmarks have a weight. Our penalty likes to spread weight over neighbors: two weights of 1 cost $\frac{1}{2}(1 + 1) = 1$, while a single weight of 2, raising much the same hill, costs $\frac{1}{2} \cdot 2^2 = 2$.

The library changes the penalty so that spreading gains nothing. It multiplies every *pair* of weights, and counts the pair as much as their landmarks are alike:

$$\text{penalty} = \frac{1}{2} \sum_{i=1}^{m} \sum_{j=1}^{m} \theta_i \theta_j K_{ij} \qquad \text{written for short as} \qquad \frac{1}{2}\theta^T K \theta$$

For two landmarks in the same spot, every $K_{ij}$ is 1. Two weights of 1 now cost $\frac{1}{2}(1 + 1 + 1 + 1) = 2$, just as the single weight does.

With this penalty, it can be proved that each landmark's weight is exactly its own example's pull on the boundary. A pull comes from the slope of the loss, and clear of the street the hinge is flat. So it takes both: **with the hinge loss and the penalty $\frac{1}{2}\theta^T K \theta$, only the support vectors keep a weight.** The rest can be thrown away. From here on we use the library's version.

### Exercise: choose C and σ

There are now two hyperparameters, and the best setting of each depends on the other. So try every pair, which is called a **grid search**, and let the validation set decide. `model = svm.fit_gaussian_svm(X, y, C, sigma)` trains an SVM, and `model.predict(X_val)` gives its 0s and 1s.
"""


# %%
def choose_c_and_sigma(X, y, X_val, y_val, Cs, sigmas):
    """The pair with the lowest validation error. If several tie, any of them.

    X, X_val:   (m, n) and (m_val, n), with no column of ones
    y, y_val:   (m,) and (m_val,) of 0s and 1s
    Cs, sigmas: lists of the values to try
    returns:    (C, sigma)
    """
    raise NotImplementedError


check(choose_c_and_sigma)

# %% [markdown]
r"""
### Lab: C and σ

On the left are the 200 training birds, with the region called male shaded. On the right is the validation error of every pair, where paler is better.

**Predict first:** at the smallest **σ**, how many of the 200 birds will be support vectors: a handful, about half, or nearly all?
"""

# %%
BILL_AXES, SEXES = ("bill length (scaled)", "bill depth (scaled)"), ("female", "male")

labs.kernel(bills, y_train, bills_val, y_val, choose_c_and_sigma, BILL_AXES, SEXES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Every one. At $\sigma = 0.03$ each bird resembles little but itself, so all 200 become support vectors, and the females live on private islands. The training error is 0 and the validation error 0.30: high variance. At $\sigma = 10$ all birds look alike, the boundary is almost straight, and both errors are about 0.2: high bias.

In between, the boundary finds the three species unaided, and cuts each in two. $C$ works the other way around: at $\sigma = 0.3$, raise it and watch the coast grow ragged. The best error is 0.113, against 0.188 for the straight line. As the best of 99 tries, it flatters a little.

</details>

**High variance calls for a larger $\sigma$ or a smaller $C$, and high bias for the opposite.**

### Scale first

A single $\sigma$ serves for every feature, so the units matter. In raw numbers, a mere 30 grams of body mass counts for more than the whole range of bill lengths in millimeters. Here is the search on all four measurements, with widths to suit either version:
"""

# %%
MEASURES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
raw = penguins[MEASURES].to_numpy()
versions = {"raw": (raw[:200], raw[200:]), "scaled": scaled_parts(MEASURES)}

scaling_error = {}
for name, (seen, held) in versions.items():
    best = svm.choose_c_and_sigma(seen, y_train, held, y_val, [1, 10, 100], [0.3, 3, 30, 100, 300])
    scaling_error[name] = 1 - svm.fit_gaussian_svm(seen, y_train, *best).score(held, y_val)
    print(f"{name:>6}: validation error {scaling_error[name]:.2f}")

# %% [markdown]
r"""
Scaling more than halves the error. Without it, the kernel notices little but body mass.

## 5. Which model to use

The solver needs nothing from the examples except their similarities, so you can change the kernel and keep all the rest. The plain dot product, $k(a, b) = a^T b$, gives the straight boundary of section 2, and is called the **linear kernel**. That and the Gaussian cover most needs.

To choose a model, count the features, $n$, and the examples, $m$.

| | Try first | Because |
|---|---|---|
| $n$ near $m$ or above, as with text | logistic regression or a linear SVM | a flat boundary already has more freedom than the data can pin down |
| $n$ small, $m$ up to tens of thousands | an SVM with a Gaussian kernel | you need curves, and can afford them |
| $n$ small, $m$ in the hundreds of thousands | more features and a linear model, or a network | a kernel's work grows like $m^2$ or faster |

Logistic regression and the linear SVM usually do about equally well, as their losses suggest; take the first if you need probabilities. A network can serve in all three rows, at the price of more tuning and a cost that is not convex. Often the features matter more than the choice, as they do in our next job.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** A kernel turns similarity to the training examples into features, and a straight street in those features is a curved one on the page. Scale first, then choose $C$ and $\sigma$ on validation data. Next comes a job in which making the features is most of the work.
"""

# %% [markdown]
r"""
## 6. From an e-mail to a row of numbers

Last week the spam arrived with its words already counted. Now we build the machine that counted them. Here is a message, made up for the course, as a mail server sees it:
"""

# %%
message = """From: Prize Desk <desk@example.com>
To: you@example.org
Subject: You have WON
Content-Type: text/html

<p>Claim your <b>$2500</b> in winnings! <a href="https://example.com/x7">Click here</a>
or write to claims@example.com within 48 hours.</p>"""

readable = mail.strip_html(mail.strip_headers(message))
print(*readable.split())

# %% [markdown]
r"""
Two steps are done. The **headers** are gone, except for the subject: they are the lines at the top, and mostly record whose mailbox the message passed through. A model would gladly learn that in place of what spam says. (Section 8 goes back for a few of them.) The **HTML** tags are gone too, though we kept the link's destination.

The next step is to **normalize**: to make things look the same when their differences do not matter. "WON" is "won". This exact link will never turn up again, but *having a link* will, so we replace it with a placeholder, and likewise addresses, currency signs and numbers. The placeholders are in capitals, so that no lower-cased word can be mistaken for one.

### Exercise: normalize an e-mail

Put the text in lower case, and `split()` it into pieces at the white space. For each piece, follow the first rule that applies:

1. If it contains `://` or `www.`, it becomes `LINK`.
2. If it contains both `@` and `.`, it becomes `ADDRESS`.
3. Otherwise, replace each run of currency signs with `" MONEY "` and each run of digits with `" NUMBER "`, spaces included. Then keep every run of two or more letters.

Rule 3 is a job for **regular expressions**, which are patterns that describe text. `re.sub(pattern, new, piece)` returns the piece with every match replaced, and `re.findall(pattern, piece)` lists the matches. You need three patterns:

```python
r"[$€£]+"  # one or more of these signs
r"\d+"  # one or more digits
r"[^\W\d_]{2,}"  # two or more letters, in any alphabet
```
"""


# %%
def normalize_email(text):
    """The words of a text, in order and in lower case, with placeholders in capitals.

    text:    a string, such as "Win $500 NOW!"
    returns: a list of strings, such as ["win", "MONEY", "NUMBER", "now"]
    """
    raise NotImplementedError


check(normalize_email)

# %% [markdown]
r"""
Last comes **stemming**, by the rules that Martin Porter published in 1980. What comes out are called **tokens**, since not all of them are words any more.
"""

# %%
show_source(mail.words_of)
tokens = [mail.stem(word) for word in mail.words_of(message)]
print(*tokens)

# %% [markdown]
r"""
That very function made the course's data, from the SpamAssassin project's public collection of mail, most of it from 2002. Afterward, names and very rare words were removed. So were duplicates, since a message in both the training and the test set would flatter the score.

The rows are already shuffled, so `np.split` can cut them 60/20/20, at the two places that we list. As last week, only the tokens in a vocabulary get a feature: this time, those found in at least 30 *training* messages.
"""

# %%
spam = datasets.load("spam")
counts, stems = vocabulary.merge_stems(spam["counts"], spam["words"])
is_spam = spam["labels"]
train, val, test_set = np.split(np.arange(len(is_spam)), [3426, 4568])

vocab = vocabulary.choose(counts[train], stems, min_messages=30)
X_mail = vocabulary.presence(counts, stems, vocab)

print(f"{len(is_spam):,} messages, {is_spam.mean():.0%} of them spam; {len(vocab):,} features")
print(f"{X_mail.mean():.0%} of the entries are 1")

# %% [markdown]
r"""
With so few ones, `X_mail` is kept as a **sparse** array, which stores only where they are.

### Exercise: e-mail features

A new message needs a row of the same kind: $x_j = 1$ if word $j$ of the vocabulary appears in it, however often, and $x_j = 0$ if not. Words outside the vocabulary are ignored.
"""


# %%
def email_features(words, vocabulary):
    """Which words of the vocabulary are in the message.

    words:      a list of strings, perhaps empty
    vocabulary: a list of n different strings
    returns:    (n,) of 0s and 1s
    """
    raise NotImplementedError


check(email_features)

# %% [markdown]
r"""
## 7. The filter

With 1,900 features for 3,426 examples, we are in the first row of section 5's table, so we want a linear SVM. `LinearSVC` is the quick one. It needs `loss="hinge"`, or it would square the loss.
"""

# %%
from sklearn.svm import LinearSVC


def fit(X, y, C=0.01):
    return LinearSVC(C=C, loss="hinge", max_iter=50_000, random_state=0).fit(X, y)


def train_filter(X, rows, C=0.01):
    return fit(X[rows], is_spam[rows], C)


def mistakes(model, X, rows):
    return int(np.sum(model.predict(X[rows]) != is_spam[rows]))


by_C = {C: mistakes(train_filter(X_mail, train, C), X_mail, val) for C in [0.001, 0.01, 0.1]}
print(f"mistakes on {len(val):,} validation messages, for each C: {by_C}")

# %% [markdown]
r"""
We keep $C = 0.01$. Since every feature is 0 or 1, a weight is simply what its word adds to the score, and we can read the model's mind. `np.argsort` gives the positions of the weights from lowest to highest.
"""

# %%
spam_filter = train_filter(X_mail, train)
theta = np.append(spam_filter.intercept_, spam_filter.coef_)
ranked = [vocab[j] for j in np.argsort(theta[1:])]

print("most like spam:", *ranked[::-1][:10])
print("most like ham: ", *ranked[:10])

# %% [markdown]
r"""
Spam sells ("click", "our", MONEY, and "remov" from the promise to remove you from the list), while ham converses ("wrote", "my", "but"). But look at the oddities. "url" and "date" open hundreds of news-feed items that were filed as ham. "sight" and the long chant come from a mailing list for reporting sightings of spam. The model has learned where this collection came from, as well as what spam is.

### Lab: write to the filter

The histograms show the scores of the validation messages. <in-jupyterlab>Type over the made-up message, or paste one of your own, with or without headers and HTML, up to 20,000 characters. (It takes two headers, such as `From:` and `Subject:`, for them to be read as headers.) Its tokens become part of the output, so clear the box before you share this notebook.

**Predict first:** can you get the sample past the filter without deleting anything? Does writing "free" ten times count for more than once?
"""

# %% notches={"message": ["free", "free free free free free free free free free free", "Dear friend, you have been selected! Click www.example.com to receive a FREE $500 gift card. I wrote up my notes on the old version, but I think it still has a bug. What date suits? Thanks.", "<p>Our <b>lowest</b> prices: <a href='https://example.com'>click here</a></p>", "From: desk@example.com\nSubject: Lunch\n\nI wrote up the notes. Thanks!", "Note: the bug is fixed, but I think the old version still has it."]}
val_scores = spam_filter.decision_function(X_mail[val])

labs.spam_filter(theta, vocab, val_scores, is_spam[val], normalize_email, email_features).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Repeating a word does nothing, and neither does changing the order. But add "I wrote up my notes on the old version, but I think it still has a bug. What date suits? Thanks." and the same offer passes as ham. Real spammers pad their messages this way. Misspelling works too: "cl1ck" falls apart into pieces that carry none of the weight of "click".

A message in an alphabet that the filter has never seen gets the same score as an empty one, $\theta_0$, apart from any links and numbers in it. The filter could not read it.

</details>

The score is only a sum of weights, one for each word present. Anyone who can guess the weights can steer it.
"""

# %% [markdown]
r"""
---

**End of sitting 3.** A message becomes a row of 0s and 1s, one for each word of the vocabulary, and a linear SVM gives each word a weight. We made several choices on the way without testing them. Were they good ones?
"""

# %% [markdown]
r"""
## 8. Two questions to settle

### Why keep only the frequent words, and why 30?

**Predict first:** a larger vocabulary holds more information. How many mistakes will we save by keeping every stem in the training set?
"""


# %%
def try_vocabulary(counts, words, min_messages):
    chosen = vocabulary.choose(counts[train], words, min_messages)
    X = vocabulary.presence(counts, words, chosen)
    return len(chosen), mistakes(train_filter(X, train), X, val)


sweep = {cutoff: try_vocabulary(counts, stems, cutoff) for cutoff in [1, 10, 30, 100, 300, 1000]}
for cutoff, (size, wrong) in sweep.items():
    print(f"in at least {cutoff:4} messages: {size:5,} stems, {wrong:3} validation mistakes")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

None. A rare word has few examples to learn its weight from, and few chances to use it. It does no harm either, since the penalty keeps that weight small, but it takes up room. Cut deeper than 30, though, and useful words start to go.

</details>

The cut-off is one more hyperparameter. Of those that we tried, 30 gives the smallest vocabulary with no loss on validation. On other mail, try them again.

### Did we throw away good evidence?

Our pipeline drops punctuation, capitals and nearly all the headers. Yet you can often spot spam by "!!!" in its subject, or by a sender called `win4u2002`. Any yes-or-no question about a message can be a feature, and `mail.clues` asks seven. The data set holds their answers for each real message, worked out from its full text. Here is how often each is true in the training set.
"""

# %%
clues, spam_rows, ham_rows = spam["clues"], train[is_spam[train] == 1], train[is_spam[train] == 0]

print(f"{'':24} spam   ham   our made-up message")
for clue, (name, answer) in zip(clues.T, mail.clues(message).items(), strict=True):
    print(f"{name:24} {clue[spam_rows].mean():4.0%}  {clue[ham_rows].mean():4.0%}   {answer}")

# %% [markdown]
r"""
Each is far commoner in one class. But do they add anything to the words? `hstack` puts the seven columns beside the 1,900. A few mistakes either way could be luck, so for a second opinion we also use last week's cross-validation, within the training set.

**Predict first:** can seven features make a difference among 1,900?
"""


# %%
def share_wrong(model, X, y):
    return np.mean(model.predict(X) != y)


evidence = {}
X_both = sparse.hstack([X_mail, clues], "csr")
for name, X in {"clues": clues, "words": X_mail, "both": X_both}.items():
    held_out = share_wrong(train_filter(X, train), X[val], is_spam[val])
    in_turn = selection.cross_validation_error(fit, share_wrong, X[train], is_spam[train], k=3)
    evidence[name] = held_out, in_turn
    print(f"{name:>5}: validation error {held_out:5.1%}, cross-validation error {in_turn:5.1%}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Yes. Alone they make a poor filter, but added to the words they lower the error by both measures. On the validation set, 30 mistakes become 26.

</details>

A few features of a *new kind* did what thousands of extra rare words could not. But much of this ham comes from mailing lists, where replies are common and HTML is rare, so your own inbox may differ. And a spammer can forge a header. We go on with words alone, which works on any text that you paste.

## 9. The test, and the same in scikit-learn

The validation messages have done their job, so the final filter trains on them too. Then we open the test set.
"""

# %%
final = train_filter(X_mail, np.append(train, val))
test_accuracy = final.score(X_mail[test_set], is_spam[test_set])
test_predictions = final.predict(X_mail[test_set])
(_, lost), (let_in, _) = metrics.confusion_matrix(test_predictions, is_spam[test_set])
print(f"test set: accuracy {test_accuracy:.3f}; {let_in} spam let in, {lost} ham thrown out")

# %% [markdown]
r"""
The two kinds of mistake are not equally bad, so in real use you would raise the threshold above 0, as you learned last week, and lose less ham.

Do not trust the third decimal. Other shuffles of the same mail score a point higher or lower, and mail that arrives later is harder still. Going deeper measures both.

For the Gaussian SVM, scikit-learn says `"rbf"` (radial basis function), and gives the width as `gamma`, which is $1/(2\sigma^2)$: a *large* `gamma` is a *narrow* kernel. `GridSearchCV` is your grid search, with each pair judged by last week's five-fold cross-validation.
"""

# %%
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

choices = {"svc__C": [1, 10, 100], "svc__gamma": [0.01, 0.1, 1]}
search = GridSearchCV(make_pipeline(StandardScaler(), SVC(kernel="rbf")), choices)
search.fit(raw[:200], y_train)

print(f"male or female, from four measurements: error {1 - search.score(raw[200:], y_val):.2f}")

# %% [markdown]
r"""
## Quiz
"""

# %%
quiz("week07")

# %% [markdown]
r"""
## Summary

The hinge loss stops caring about an example once it is safely on the right side. With the penalty on $\theta$, that gives the widest street, held in place by a few support vectors. A kernel measures similarity to the training examples, and so lets the street curve. Scale the features first, choose $C$ and $\sigma$ on validation data, and leave the solving to a library. For text, most of the work lies in deciding what counts as the same word, and a flat boundary does the rest.

| Symbol | Meaning | Raising it gives |
|---|---|---|
| $C$ | the price of a shortfall, $1/\lambda$ | less bias, more variance |
| $\sigma$ | the width of the Gaussian kernel | more bias, less variance |
| $p$ | an example's signed distance from the boundary; $z = p \cdot \lVert\theta\rVert$ | |
| $1/\lVert\theta\rVert$ | the margin, with $\theta_0$ left out of the length | |
| $l^{(j)}$, $f_j$ | a landmark; an example's similarity to it | |
| $k(a, b)$, $K$ | a kernel; its table for all pairs of training examples | |
"""

# %% [markdown]
r"""
## On your own

A diamond sparkles only if it is cut to the right proportions, and a grader calls the best cut *Ideal*. Can a model stand in for the grader? Here are 2,000 stones from the ggplot2 project, of which the first 1,000 have been graded. Each has four numbers: its depth and the width of its flat top, both as percentages of its own width, then its weight in carats, and its price in dollars.
"""

# %%
from coursekit.exercises.tasks import week07 as task

gems, is_ideal = task.load()

alt = "Ideal stones crowd into a small patch, with other stones above it and on both sides."
charts.classes(gems[:1000, :2], is_ideal, ("other", "Ideal"), ("depth (%)", "top (%)"), alt)

# %% [markdown]
r"""
Choose a kind of SVM and its settings, and **agree with the grader on 84%** of the other 1,000. Hand in a 0 or a 1 for all 2,000 stones, the graded ones too: if you fall short, the two scores together will say why. Allow 20 minutes.
"""

# %%
called_ideal = None  # a 0 or 1 for each row of gems

check("ideal_cut", called_ideal)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section. Take whichever topics interest you.

### Other kernels

Besides the linear and the Gaussian kernel, you may meet these:

| Kernel | $k(a, b)$ | Suits |
|---|---|---|
| polynomial | $(a^T b + c)^d$ | products of up to $d$ features, without listing them |
| histogram intersection | $\sum_j \min(a_j, b_j)$ | counts, such as the colors in a photograph |
| chi-square | $\sum_j 2 a_j b_j / (a_j + b_j)$ | the same, with a smoother overlap |
| string | the number of short pieces that two texts share | text and DNA |
"""

# %%
a, b = np.array([3, 1]), np.array([2, 6])


def triples(text):
    return {text[i : i + 3] for i in range(len(text) - 2)}


def products(x):
    return np.outer(x, x).ravel()  # x₁x₁, x₁x₂, x₂x₁, x₂x₂


print("polynomial:", (a @ b) ** 2, "and the long way:", products(a) @ products(b))
print(f"intersection: {np.minimum(a, b).sum()}, chi-square: {np.sum(2 * a * b / (a + b)):.2f}")
for word in ["m0rtgage", "meeting"]:
    print(f"string, mortgage and {word}:", len(triples("mortgage") & triples(word)))

# %% [markdown]
r"""
Look at the first line. The dot product of $(3, 1)$ and $(2, 6)$ is 12, and its square is 144. Listing all the products gives $(9, 3, 3, 1)$ and $(4, 12, 12, 36)$, whose dot product is 144 too. So this kernel *is* a dot product, between longer lists of features that we never had to build. That is called the **kernel trick**. The SVM is still laying a straight street, only in that larger space.

### Mercer's condition

Not every similarity is a dot product in disguise. The test is **Mercer's condition**: the table $K$ must be symmetric, and $\theta^T K \theta$ must never be negative, for any examples and any $\theta$. That is the penalty from section 4, which is the squared length of the arrow in the larger space, and a squared length cannot be negative. Try a plausible invention, "1 if closer than one unit, and otherwise 0", on three points in a row:
"""

# %%
row, signs = np.array([[0.0], [0.8], [1.6]]), np.array([1, -1, 1])
tables = {"Gaussian": svm.landmark_features(row, row, sigma=1), "invented": abs(row - row.T) < 1}

for name, table in tables.items():
    print(f"{name}: θᵀKθ = {signs @ table @ signs:.2f}")

# %% [markdown]
r"""
With a penalty that can go negative the cost is no longer convex, and the solver's guarantee is gone. Keep to the established kernels.

### Do kernel features work with logistic regression?

Nothing about landmarks mentioned the hinge. So let us give one landmark per example to week 3's model, and race it against the SVM. The points are generated, and labeled by whether they lie outside a blurred circle.

**Predict first:** which will be more accurate? Which will be faster?
"""

# %% tags=["varies"]
rng = np.random.default_rng(0)
points = rng.uniform(-1.25, 1.25, size=(2000, 2))
outside = (np.sum(points**2, axis=1) + rng.normal(0, 0.1, 2000) > 1).astype(int)

for m in [250, 500, 1000]:
    start = time.perf_counter()
    F = features.add_ones(svm.landmark_features(points[:m], points[:m], sigma=0.5))
    weights = logistic.fit(F, outside[:m], lam=1)
    middle = time.perf_counter()
    machine = svm.fit_gaussian_svm(points[:m], outside[:m], C=1, sigma=0.5)
    end = time.perf_counter()
    print(f"m = {m:4}: logistic regression {middle - start:.3f} s, SVM {end - middle:.3f} s")

# %%
F_new = features.add_ones(svm.landmark_features(points[1000:], points[:1000], sigma=0.5))
race = {
    "logistic": (metrics.accuracy(F_new @ weights >= 0, outside[1000:]), np.sum(weights[1:] != 0)),
    "SVM": (machine.score(points[1000:], outside[1000:]), len(machine.support_)),
}
for name, (accuracy, used) in race.items():
    print(f"{name:>8}: accuracy {accuracy:.2f} on new points, using {used} landmarks")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

They work, and just as accurately. The price is time. Your timings will differ, but the SVM should be many times faster, and pull further ahead as $m$ grows. Logistic regression keeps a weight on every landmark, and every step of training goes through the whole $m \times m$ table. The library's SVM ends with about a fifth of the landmarks.

</details>

Section 4's penalty alone would not thin them out, because under the log loss every example pulls a little. That is why kernels and the hinge are usually found together.

### Does stemming pay?

Last week it made little difference to logistic regression. Now you can see what a stemmer does: it knows spelling, and nothing about meaning.

**Predict first:** which of these pairs will it merge? And will the filter be better off for it?
"""

# %%
for pair in [("offer", "offering"), ("universe", "university"), ("deal", "dealer")]:
    print(*pair, "→", *map(mail.stem, pair))

unstemmed = {k: try_vocabulary(spam["counts"], spam["words"], k) for k in [1, 10, 30, 100]}
for cutoff, (_, wrong) in unstemmed.items():
    print(f"cut-off {cutoff:3}: {sweep[cutoff][1]} mistakes with stemming, {wrong} without")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

It rightly merges the first pair, wrongly merges the second, and misses the third. Stemming is five messages ahead at our cut-off, one ahead or one behind at others, and level at 100. Among 1,142 messages, luck alone can do that.

</details>

Once again, stemming hardly changes the errors. What it does buy is a shorter list: about 5,900 stems in place of 10,000 words.

### Other shuffles, and later mail

How much of the test set's 0.971 is the luck of the split? Deal the messages out eight more times, and build the vocabulary and the filter afresh for each deal. We choose nothing by these scores.
"""


# %%
def accuracy_on(unseen):
    X = vocabulary.presence(counts, stems, vocabulary.choose(counts[~unseen], stems, 30))
    return train_filter(X, ~unseen).score(X[unseen], is_spam[unseen])


rng = np.random.default_rng(0)
deals = [accuracy_on(rng.permutation(len(is_spam)) < len(test_set)) for _ in range(8)]
print(f"accuracy from {min(deals):.3f} to {max(deals):.3f}, and {np.mean(deals):.3f} on average")

# %% [markdown]
r"""
The same recipe scores anywhere from 96% to 99%, and the unluckiest deal has over three times the mistakes of the luckiest. So report "about 97%". A rival filter that scores 98% on some other split may be no better.

A real filter faces a harder test: mail that arrives after its training. So train on the earlier folders, and test on those that were added later. For comparison, hold out just as much spam and just as much ham, picked at random.
"""

# %%
later = np.isin(spam["folders"], ["easy-ham-2", "spam-2"])  # true where it is one of these
at_random = later.copy()
for label in (0, 1):
    at_random[is_spam == label] = rng.permutation(later[is_spam == label])

later_accuracy, random_accuracy = accuracy_on(later), accuracy_on(at_random)
print(f"spam: {is_spam[~later].mean():.0%} of earlier mail, {is_spam[later].mean():.0%} of later")
print(f"accuracy {later_accuracy:.2f} on the later folders, {random_accuracy:.2f} at random")

# %% [markdown]
r"""
On the later folders the error rate is about three times that of the test set, and nearly every mistake is spam let in. More than half of that drop needs no new kind of mail: the filter met little spam in training and a great deal in the test, and the random pick suffers from that too. The rest comes from the later mail being different. A shuffled split promises only that you will do well on *more of the same*.
"""

# %% [markdown] next="week08_clustering_and_pca"
r"""
The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program. The mail was collected by the SpamAssassin project.

**Previous:** [Project 1: Loans](project1_loans.ipynb) · **Next:** [Week 8: Clustering and PCA](week08_clustering_and_pca.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
