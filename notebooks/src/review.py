# %% [markdown]
r"""
# Review: Find the bug

In most programming, a bug announces itself with a traceback. In machine learning, the worst ones run to the end and print a number. Here are sixteen functions of that kind. Each comes with a story and a symptom, and each has **one** thing wrong with it.

Until now you always knew which week's idea to use, because it was that week. Here nobody tells you. For each case:

1. **Read the symptom before the code.** What would have to be true for this number to come out?
2. <in-jupyterlab>**Test your guess.** Print a shape, look at some rows, or feed the function data whose answer you know.
3. **Mend the function where it stands**, and run its cell again. Keep its name and its arguments.

<in-jupyterlab>`check` runs your version on other data, so any real cure passes, and making the printed number look nicer does not. Sometimes the cure makes that number *worse*. The stories are invented, and the data is real unless it is said to be generated.

| Sitting | Cases | Do it after | Time |
|---|---|---|---|
| 1 | 1–4 | week 5 | 45 minutes |
| 2 | 5–8, and mixed questions | week 6 and [From a table to a model](from_table_to_model.ipynb) | 60 minutes |
| 3 | 9–12, and mixed questions | week 10 | 55 minutes |
| 4 | 13–16, and mixed questions | week 15 | 60 minutes |

The cases do not depend on each other. <in-jupyterlab>Run the next cell, and then start at any of them. Each has two cells. The first only sets the scene, so run it without studying it. The bug is in the function at the top of the second.
"""

# %%
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from coursekit import check, datasets, hint, quiz, solution
from coursekit.models import distortion, linear, logistic, network, recommender, svm, transfer
from coursekit.models.features import add_ones, scale_features

# %% [markdown]
r"""
## After weeks 2 to 5

### Case 1: The estate agent

*Needs week 2.* An agent's model did well on a random test set. Now she uses it to value whole neighborhoods at once, and it tells her that one of the grandest in town is worth just as much as one of the most modest.
"""

# %%
homes = datasets.load("houses").query("area < 4000")
MEASURES = ["area", "year_built", "basement_area"]
TWO_PLACES = ["Northridge", "Meadow_Village"]
elsewhere = homes[~homes["neighborhood"].isin(TWO_PLACES)]
X_sold, y_sold = elsewhere[MEASURES].to_numpy(), elsewhere["price"].to_numpy() / 1000


# %%
def value_houses(X, y, X_new):
    """Learn from the houses X with prices y, and give a price for each row of X_new."""
    scaled, mu, sigma = scale_features(X)
    theta = np.zeros(X.shape[1] + 1)
    for _ in range(300):
        theta = theta - 0.3 * linear.gradient(theta, add_ones(scaled), y)
    scaled_new, mu, sigma = scale_features(X_new)
    return add_ones(scaled_new) @ theta


for place in TWO_PLACES:
    there = homes[homes["neighborhood"] == place]
    valued, sold = value_houses(X_sold, y_sold, there[MEASURES].to_numpy()), there["price"] / 1000
    print(f"{place}: valued at {valued.mean():.0f} thousand on average, sold for {sold.mean():.0f}")

check("bug_estate_agent", value_houses)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

The new houses were scaled with their *own* μ and σ. That makes every batch average, by construction, so every batch gets the training set's mean price. A random test set hides the bug, because its μ and σ are nearly those of the training set. **The μ and σ are part of the model**: learn them once, and keep them with θ.

</details>

### Case 2: The bad report

*Needs week 2.* A student fits house prices by the normal equation, and is about to give up on the subject. His model misses by more than if he had guessed the same price for every house.
"""

# %%
ames = datasets.load("houses").query("area < 4000")
ames_train, ames_test = train_test_split(ames, random_state=0)


# %%
def average_miss(train, test, columns, target):
    """Fit a linear model to the training table, and give its mean absolute error on the test."""
    X, X_test = add_ones(train[columns].to_numpy()), add_ones(test[columns].to_numpy())
    theta = linear.normal_equation(X, train[target].to_numpy())
    misses = X_test @ theta - test[[target]].to_numpy()
    return np.mean(np.abs(misses))


reported = average_miss(ames_train, ames_test, ["area", "year_built", "basement_area"], "price")
guessing = (ames_test["price"] - ames_train["price"].mean()).abs().mean()
print(f"the model misses by {reported:,.0f} dollars, and guessing the mean by {guessing:,.0f}")

check("bug_bad_report", average_miss)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

The model was fine. Double brackets give a table, so the answers had the shape $(m, 1)$ and the predictions $(m,)$. NumPy broadcast them to $(m, m)$, comparing every prediction with *every* house's price, and `np.mean` hid the evidence. The true miss is about 27,000 dollars. When a result is absurd, **suspect the measurement too**, and print the shapes.

</details>

### Case 3: The clinic's budget

*Needs week 3.* A clinic adds up its patients' predicted risks, to know how many will need thyroid treatment. To be on the safe side, it uses a strong penalty. The total comes out far too high, even for the patients that the model was trained on.
"""

# %%
records = datasets.load("thyroid").dropna(subset=["age", "TSH", "TT4"])
X_clinic = add_ones(scale_features(records[["age", "TSH", "TT4"]].to_numpy())[0])
y_clinic = records["hypothyroid"].to_numpy()


# %%
def fit_risks(X, y, lam):
    """θ for regularized logistic regression. X has its column of ones."""
    m, theta = len(y), np.zeros(X.shape[1])
    for _ in range(1000):
        errors = logistic.sigmoid(X @ theta) - y
        slopes = X.T @ errors / m + lam / m * theta
        theta = theta - 1.0 * slopes
    return theta


risks = logistic.sigmoid(X_clinic @ fit_risks(X_clinic, y_clinic, lam=100))
print(f"the risks add up to {risks.sum():.0f} cases, and there are {y_clinic.sum()}")

check("bug_clinic_budget", fit_risks)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

The penalty included $\theta_0$. For a rare illness $\theta_0$ has to be well below zero, and pulling it toward zero pulls every risk toward one half. Left free, it settles where the errors $h - y$ add up to zero, so the risks add up to the true count at *any* λ. That makes **a test that costs one line**: compare the mean of $h$ with the mean of $y$.

</details>

### Case 4: The post room

*Needs week 5.* A network with 25 hidden units is to read the digits of postal codes. Its gradient has passed the numerical check, and its cost falls. Yet it cannot even learn its own training set.
"""

# %%
mail = datasets.load("digits")
X_mail, y_mail = mail["pixels"][:1000] / 255, mail["labels"][:1000]


# %%
def train_reader(X, y, rng):
    """The weights of a network that sorts pictures of 784 pixels into 10 classes."""
    start = [np.full((25, 785), 0.01), np.full((10, 26), 0.01)]
    Y = network.one_hot(y, classes=10)
    *_, weights = network.train(start, X, Y, lam=0.1, alpha=1, epochs=10, batch_size=50, rng=rng)
    return weights


weights = train_reader(X_mail, y_mail, np.random.default_rng(0))
print(f"training accuracy: {np.mean(network.predict(weights, X_mail) == y_mail):.0%}")

check("bug_post_room", train_reader)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

Every weight started at the same value. Avoiding zero is not enough: units that start alike get the same gradient, so the 25 were one unit, copied 25 times. The symptom says high bias, and its usual cure, a larger network, would have done nothing. Before you treat a model for bias, **make sure that it can fit a small training set**.

</details>

---

**End of sitting 1.** Those four were slips in the arithmetic. In the next four, every line computes just what its author meant.

## After week 6

### Case 5: The gene study

*Needs week 6.* A laboratory has measured 3,000 genes in 80 patients, half of whom responded to a drug. It keeps the 20 genes that differ most between the two halves, which is what `SelectKBest` does, cross-validates a classifier, and starts writing its paper. Then a second hospital tries the classifier. (The data is generated.)
"""

# %%
rng = np.random.default_rng(1)
genes, responded = rng.normal(size=(80, 3000)), np.arange(80) % 2
other_genes, other_responded = rng.normal(size=(400, 3000)), np.arange(400) % 2

published = make_pipeline(StandardScaler(), SelectKBest(k=20), LogisticRegression())
elsewhere_score = published.fit(genes, responded).score(other_genes, other_responded)


# %%
def estimate_accuracy(X, y):
    """How often a classifier on the 20 most telling genes will be right about new patients."""
    scaled = StandardScaler().fit_transform(X)
    telling = SelectKBest(k=20).fit_transform(scaled, y)
    return cross_val_score(LogisticRegression(), telling, y, cv=5).mean()


claimed = estimate_accuracy(genes, responded)
print(f"the paper says {claimed:.0%}, and the second hospital finds {elsewhere_score:.0%}")

check("bug_gene_study", estimate_accuracy)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

The genes were scaled and chosen *before* the split, with every patient's label in view. Among 3,000 columns of noise, some match any 80 labels by chance, and they match in the validation folds too, since those helped to pick them. There was never anything to find.

The two early steps are not equally guilty. Scaling before the split leaks only a μ and a σ, and here moves the estimate by a point or two at most. The selection sees the labels, and does all the rest. You need not judge which leaks are small: **put every step that has a `fit` inside the pipeline**.

</details>

### Case 6: The market tip

*Needs week 6.* An investor has 500 indicators, each of which says +1 or −1 every morning. He wants the one that best foretells whether the market will rise. He knows better than to score on the training days, so he holds out the last quarter. Still he makes no money. (The data is generated.)
"""

# %%
rng = np.random.default_rng(0)
signals, moves = rng.choice([-1, 1], (1200, 500)), rng.choice([-1, 1], 1200)


# %%
def pick_indicator(X, y):
    """The best column of X, and the share of future days on which it will be right."""
    train, test = np.split(np.arange(len(y)), [3 * len(y) // 4])
    direction = np.where(y[train] @ X[train] >= 0, 1, -1)  # follow it, or do the opposite
    is_right = direction * X == y[:, None]
    best = np.argmax(is_right[test].mean(axis=0))
    return best, is_right[test, best].mean()


tip, promised = pick_indicator(signals[:200], moves[:200])
agrees = np.mean(signals[200:, tip] == moves[200:])
print(f"indicator {tip} should be right on {promised:.0%} of days")
print(f"in the next 1,000, following it wins {agrees:.0%}, and opposing it {1 - agrees:.0%}")

check("bug_market_tip", pick_indicator)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

The test days chose the winner, and then scored it. Let 500 coins each be tossed 50 times, and the luckiest will come up heads about 70% of the time. The same happens, more gently, when the 500 are settings of λ and the degree. **Rows that made a choice cannot grade it.** Choose on the training days or on a validation set, and the test tells the truth: these indicators are coins.

</details>

### Case 7: The cheap test

*Needs week 6.* A rural clinic can afford one blood test, for the hormone T4, which tends to be low when the thyroid is underactive. So a patient's score is minus their T4, and those whose score reaches a cutoff are referred to a hospital. The doctors reckon that a missed case does as much harm as 20 needless referrals. The cutoff was carefully optimized, and they are not happy with it.
"""

# %%
tested = datasets.load("thyroid").drop_duplicates().dropna(subset="TT4")
low_t4, is_ill = -tested["TT4"].to_numpy(), tested["hypothyroid"].to_numpy()
t4_val, t4_new, ill_val, ill_new = train_test_split(low_t4, is_ill, test_size=0.5, random_state=0)


# %%
def choose_cutoff(score, y):
    """The best cutoff for the clinic, which refers a patient if score >= cutoff."""
    cutoffs = np.unique(score)
    merits = [np.mean((score >= cutoff) == y) for cutoff in cutoffs]
    return cutoffs[np.argmax(merits)]


referred = t4_new >= choose_cutoff(t4_val, ill_val)
print(f"right about {np.mean(referred == ill_new):.0%} of new patients")
print(f"of the {ill_new.sum()} who are ill, it sends home {np.sum(~referred & (ill_new == 1))}")

check("bug_cheap_test", choose_cutoff)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

It optimized accuracy, which prices a miss and a false alarm alike. With so few patients ill, the most accurate policy is to refer only the plainest cases. Minimize $20 \cdot FN + FP$, and the accuracy *falls* while nine in ten of the ill are found. **An optimizer gives you what you ask for**, so ask for what you want.

</details>

### Case 8: The evening text

*Needs the lesson after week 6.* An airline wants to text its passengers the evening before, if their flight is likely to arrive over 15 minutes late. On held-out flights the model was excellent. To find out why it fails in service, an engineer replays those same flights, as the booking system had them on the evening before.
"""

# %%
log = datasets.load("flights").query("origin == 'LGA'").sample(9000, random_state=0)
was_late = (log.pop("arr_delay") > 15).to_numpy(int)
history, held_out, late_history, late_held = train_test_split(log, was_late, random_state=0)

IN_BOOKING_SYSTEM = ["carrier", "origin", "dest", "month", "day", "hour", "distance"]
evening_before = held_out[IN_BOOKING_SYSTEM].reindex(columns=log.columns)


# %%
def chance_of_delay(history, late, flights):
    """Learn from the history, and give the probability that each of these flights is late."""
    amounts = ["hour", "distance", "air_time", "dep_delay"]
    prepare = make_column_transformer(  # a ColumnTransformer that names its own routes
        (make_pipeline(SimpleImputer(), StandardScaler()), amounts),
        (OneHotEncoder(handle_unknown="ignore"), ["carrier", "month"]),
    )
    model = make_pipeline(prepare, LogisticRegression(max_iter=1000)).fit(history, late)
    return model.predict_proba(flights)[:, 1]


for name, rows in [("held out", held_out), ("in service", evening_before)]:
    h = chance_of_delay(history, late_history, rows)
    print(f"{name}: AUC {roc_auc_score(late_held, h):.2f}")

check("bug_evening_text", chance_of_delay)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

A leak, in two columns. On the evening before, nobody knows how late a flight will leave, or how long it will be in the air. The model leaned on both, and in service the imputer quietly filled them with their means. Without them, the held-out score drops and the score in service *rises* to meet it. **A split cannot catch a leak.** Only asking when each column is written down can.

</details>

### Mixed questions on weeks 1 to 6
"""

# %%
quiz("mixed1")

# %% [markdown]
r"""
---

**End of sitting 2.** In all four, the number that looked best was the one to distrust.

## After weeks 7 to 10

### Case 9: The second opinion

*Needs week 7.* A researcher tuned week 7's Gaussian SVM on the tumors, and settled on $C = 3$ and $\sigma = 4$. A colleague rewrites it with scikit-learn, using the same numbers. His version is flawless on the training set.
"""

# %%
biopsies = datasets.load("tumors")
malignant = biopsies.pop("malignant").to_numpy()
X_old, X_next, y_old, y_next = train_test_split(biopsies.to_numpy(), malignant, random_state=0)
X_old, tumor_mu, tumor_sigma = scale_features(X_old)
X_next = (X_next - tumor_mu) / tumor_sigma

hers = svm.fit_gaussian_svm(X_old, y_old, 3, 4).score(X_next, y_next)


# %%
def svm_scores(X, y, X_new, C, sigma):
    """The score of each row of X_new, from an SVM with a Gaussian kernel of width sigma."""
    model = SVC(kernel="rbf", C=C, gamma=sigma)
    return model.fit(X, y).decision_function(X_new)


called_malignant = svm_scores(X_old, y_old, X_next, C=3, sigma=4) >= 0
his = np.mean(called_malignant == y_next)
print(f"on new tumors, hers gets {hers:.0%} right, and his {his:.0%}")
print(f"his calls {called_malignant.sum()} of the {len(y_next)} malignant")

check("bug_second_opinion", svm_scores)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

`gamma` is not σ. It is $1 / (2\sigma^2)$, so he asked for a kernel eleven times narrower than hers. Each training tumor sat on its own tiny bump, and every new one fell on the flat ground between. Libraries often turn a setting upside down, as $C$ does with λ. **When you port a model, compare the two on the same rows** before you trust the new one.

</details>

### Case 10: The aid agency

*Needs week 8.* An agency wants three groups of countries with similar needs, so that it can design a program for each. It clusters them on four facts. One group turns out to hold nearly the whole world, Norway and Sierra Leone included.
"""

# %%
world = datasets.load("countries").set_index("country")
world = world[["life_expectancy", "infant_mortality", "fertility", "population"]]


# %%
def find_groups(X, k):
    """A group number for each row of X, such that similar rows share a group."""
    clusters = KMeans(n_clusters=k, n_init=20, random_state=0)
    return clusters.fit_predict(X)


group = find_groups(world.to_numpy(), 3)
for lives in sorted((world["life_expectancy"][group == g] for g in range(3)), key=len):
    print(f"{len(lives):3} countries, with life expectancy {lives.min():.0f} to {lives.max():.0f}")

check("bug_aid_agency", find_groups)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

Nothing was scaled. Populations differ by millions and life expectancies by tens, so the distance between two countries was their difference in population, and the other columns might as well not have been there. With no labels, there is no score to warn you. **Look at what is in the clusters.** (After scaling, China and India still get a group to themselves. Whether population belongs in the table is the agency's next question.)

</details>

### Case 11: The film club

*Needs week 9.* A film club keeps its ratings in a table, with a row for each film and a column for each member. Ratings run from 0.5 to 5 stars, and a 0 marks a film that the member has not seen. Its recommender seems to think that everybody hates everything.
"""

# %%
stars = datasets.load("ratings").pivot(index="film", columns="user", values="rating")
stars = stars[stars.count(axis=1) >= 80].fillna(0).to_numpy()
is_hidden = (stars > 0) & (np.random.default_rng(0).random(stars.shape) < 0.1)
club_table = np.where(is_hidden, 0, stars)


# %%
def predict_stars(Y):
    """A predicted rating for every film and member."""
    R = Y >= 0
    centered, mu = recommender.normalize_ratings(Y, R)
    X, Theta = recommender.alternate(centered, R, n=4, lam=8)
    return X @ Theta.T + mu[:, None]


foreseen, given = predict_stars(club_table)[is_hidden], stars[is_hidden]
print(f"held-out ratings average {given.mean():.1f}, and the predictions {foreseen.mean():.1f}")

check("bug_film_club", predict_stars)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

`Y >= 0` is true everywhere, so each unseen film counted as a rating of zero stars. Most of the table is unseen, and the model mostly learned who has watched what. **A code for "missing" is not a value**, whether it is 0, −1 or 999, and nothing will stop you from averaging it.

</details>

### Case 12: One pass

*Needs week 10.* A statistics office joins two of its files, and trains a classifier of high incomes with a single pass of stochastic descent. The same code did well on last year's file. This time it finds riches almost everywhere.
"""

# %%
survey = datasets.load("census")[:12_000]
survey = pd.concat(part for _, part in survey.groupby("high_income"))
X_survey = add_ones(
    scale_features(survey[["age", "education_num", "hours_per_week"]].to_numpy())[0]
)
y_survey = survey["high_income"].to_numpy()


# %%
def one_pass(X, y, rng):
    """θ for logistic regression, after one step for each example."""
    theta = np.zeros(X.shape[1])
    for i in range(len(y)):
        error = logistic.sigmoid(X[i] @ theta) - y[i]
        theta = theta - 0.01 * error * X[i]
    return theta


called_high = X_survey @ one_pass(X_survey, y_survey, np.random.default_rng(0)) >= 0
print(f"it calls {called_high.mean():.0%} of people high earners, and {y_survey.mean():.0%} are")

check("bug_one_pass", one_pass)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

The rows were never shuffled, and the file had all the high earners at its end. For the last 3,000 steps "yes" was always right, and the descent learned just that. Batch descent would not have cared, since a sum has no order. **Assume that every file is sorted by something.** (Once mended, it calls only about 15% high earners. That is no second bug: many who do earn a lot have an $h$ below one half.)

</details>

### Mixed questions on weeks 1 to 10
"""

# %%
quiz("mixed2")

# %% [markdown]
r"""
---

**End of sitting 3.** Three of those four could have been foreseen by printing the data.

## After weeks 11 to 15

### Case 13: Too few forms

*Needs week 12.* An archive has labeled only 150 handwritten digits from its forms. It stretches them with eight slightly warped copies of each, holds out a quarter, and gets a score that would let it stop labeling. The next box of forms goes much worse.
"""

# %%
forms = datasets.load("digits")
scans, written = forms["pixels"][:1150].reshape(-1, 28, 28) / 255, forms["labels"][:1150]


def with_copies(pictures, labels, rng):
    """The pictures and eight warped copies of each, as rows of 784 pixels; and their labels."""
    warps = [distortion.random_warp((28, 28), 0.6, rng) for _ in range(8)]
    more, more_labels = transfer.augment(pictures, labels, warps)
    return more.reshape(-1, 784), more_labels


neighbor = KNeighborsClassifier(1)  # copies the label of the most similar training picture
neighbor.fit(*with_copies(scans[:150], written[:150], np.random.default_rng(0)))
next_box = neighbor.score(scans[150:].reshape(-1, 784), written[150:])


# %%
def validate_reader(model, pictures, labels, rng):
    """Train the model with the help of warped copies, and estimate its accuracy on new digits."""
    X, y = with_copies(pictures, labels, rng)
    X_train, X_val, y_train, y_val = train_test_split(X, y, test_size=0.25, random_state=0)
    return model.fit(X_train, y_train).score(X_val, y_val)


hoped = validate_reader(neighbor, scans[:150], written[:150], np.random.default_rng(0))
print(f"validation accuracy {hoped:.0%}, and on the next box {next_box:.0%}")

check("bug_few_forms", validate_reader)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

The copies were made before the split, so each validation picture had near twins in the training set. A digit and its copies are a group, like one patient's visits. **Split first, and then augment the training part.** The honest estimate rests on only 38 digits, so it is rough, but it is an estimate of the right thing.

</details>

### Case 14: The growing shop

*Needs week 13.* A shop has grown steadily, and is busiest on weekends. A random forest fits its first 500 days closely, and is asked to plan the next 90. The shelves get emptier every week. (The data is generated.)
"""

# %%
calendar = np.arange(590)
by_weekday = np.array([-20, -25, -15, -5, 10, 35, 20])[calendar % 7]
sold_daily = 100 + 0.5 * calendar + by_weekday + np.random.default_rng(0).normal(0, 5, 590)


# %%
def forecast(days, sales, days_ahead):
    """The sales to expect on each of days_ahead. Days are numbered 0, 1, 2, …"""
    X, X_ahead = (np.column_stack([d, d % 7]) for d in (days, days_ahead))
    forest = RandomForestRegressor(n_estimators=40, random_state=0)
    return forest.fit(X, sales).predict(X_ahead)


shortfall = sold_daily[500:] - forecast(calendar[:500], sold_daily[:500], calendar[500:])
for month, short in enumerate(np.split(shortfall, 3), 1):
    print(f"month {month}: demand is {short.mean():.0f} a day above the forecast")

check("bug_growing_shop", forecast)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

A tree can only ask whether the day is past some threshold, and every day ahead is past them all. So the forest repeats its last week forever. **Trees do not extrapolate.** Fit the trend with a line and let the forest learn what is left, or use a linear model with one-hot weekdays. A time split would have shown the trouble before the shelves did.

</details>

### Case 15: The clean audit

*Needs week 14.* A bank invites the people whom its model takes for high earners to apply for a better account. A regulator asks: does a woman who qualifies have the same chance of an invitation as a man who does? The bank's audit finds little to choose between them. The complaints go on.
"""

# %%
people = datasets.load("census")[:20_000]
ON_FILE = ["age", "education_num", "hours_per_week", "marital_status", "occupation"]
facts = pd.get_dummies(people[ON_FILE])
qualifies, is_man = people["high_income"].to_numpy(), (people["sex"] == "Male").to_numpy(int)

bank = make_pipeline(StandardScaler(), LogisticRegression()).fit(facts[:8000], qualifies[:8000])
invited, qualifies, is_man = bank.predict(facts[8000:]), qualifies[8000:], is_man[8000:]


# %%
def chance_by_group(chosen, y, groups):
    """For each group, the chance that a member who qualifies (y = 1) is chosen."""
    chances = []
    for group in np.unique(groups):
        counted = (groups == group) & (chosen == 1)
        chances.append(np.mean(chosen[counted] == y[counted]))
    return chances


women, men = chance_by_group(invited, qualifies, is_man)
print(f"the audit: women {women:.2f}, men {men:.2f}")
for name, member in [("women", is_man == 0), ("men", is_man == 1)]:
    left_out = member & (qualifies == 1) & (invited == 0)
    print(f"complaints: {left_out.sum()} of {qualifies[member].sum()} qualified {name}")

check("bug_clean_audit", chance_by_group)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

The audit counted among those who were *invited*, so it measured precision. The question was about those who *qualify*, which is recall, or the true positive rate. People who were wrongly passed over never entered the sum. One of these rates can be level while the other is not, so **for every rate, ask "out of whom?"**

</details>

### Case 16: The corridor

*Needs week 15.* A robot lives in a corridor of eight squares. Reaching the left end pays 1, and reaching the right end pays 10. With $\gamma = 0.9$, going right is better from every square. After 1,500 episodes of Q-learning, it has not worked that out.
"""

# %%
corridor = np.clip(np.arange(8)[:, None] + [-1, 1], 0, 7)  # action 0 is left, and 1 is right
pay = np.zeros((8, 2))
pay[1, 0], pay[6, 1] = 1, 10
ends = np.isin(np.arange(8), [0, 7])


# %%
def learn_policy(leads_to, rewards, is_end, gamma, rng):
    """The best action in each state. Action a in state s pays rewards[s, a], and leads_to[s, a]."""
    Q = np.zeros(rewards.shape)
    for _ in range(1500):
        s = rng.choice(np.flatnonzero(~is_end))
        while not is_end[s]:
            a = rng.integers(Q.shape[1]) if rng.random() < 0.5 else np.argmax(Q[s])
            target = rewards[s, a] + gamma * Q[s].max()
            Q[s, a] += 0.5 * (target - Q[s, a])
            s = leads_to[s, a]
    return np.argmax(Q, axis=1)


policy = learn_policy(corridor, pay, ends, 0.9, np.random.default_rng(0))
print("1", *("←→"[action] for action in policy[1:-1]), "10")

check("bug_corridor", learn_policy)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

The target looked at the best Q of the square that the robot was *leaving*. It should be the square where it *arrives*, $\max_{a'} Q(s', a')$. That term is the only way for news of a reward to travel backward, so only the two squares beside the ends ever learned anything. **Try a learner first on a world small enough to solve by hand.** In a large one, this would just have looked like slow progress.

</details>

### Mixed questions on the whole course
"""

# %%
quiz("mixed3")

# %% [markdown]
r"""
## The questions that you missed

<in-jupyterlab>Any question that you got wrong, here or in an earlier quiz, comes back below until you get it right.
"""

# %%
quiz("review")

# %% [markdown]
r"""
## Summary

The sixteen bugs were all different, and a few habits would have caught them all. Use these on your own work, most of all when the number pleases you.

| Habit | What it catches |
|---|---|
| Compare with a guess that takes no skill. | scores that are too bad to be true, and good ones that mean nothing |
| Run on data whose answer you know: shuffled labels, a tiny set, a world that you can solve. | flattering estimates, and updates that are subtly wrong |
| Look at the rows, the shapes and the predictions, and not only at their mean. | codes for gaps, sorted files, lopsided units, broadcasting |
| Ask what each step has seen, and when each column is known. | every kind of leak |
| Say in words what your metric counts, and out of whom. | the right answer to the wrong question |
| Rehearse the real use: one new batch, from later on, as it will arrive. | whatever the others missed |
"""

# %% [markdown] next="project3_riders"
r"""
The houses are from Dean De Cock, the thyroid records from the Garavan Institute and Ross Quinlan, the digits from Yann LeCun and Corinna Cortes, and the flights from the US Bureau of Transportation Statistics. The tumors were measured by William Wolberg, Nick Street and Olvi Mangasarian. The countries are from Gapminder, the ratings from GroupLens's MovieLens (not for commercial use), and the census records from Barry Becker and Ronny Kohavi. One check uses Zalando's Fashion-MNIST.

**Previous:** [Week 15: Reinforcement learning](week15_reinforcement_learning.ipynb) · **Next:** [Project 3: Riders](project3_riders.ipynb)
"""
