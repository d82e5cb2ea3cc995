# %% [markdown]
r"""
# Review: Find the bug

Most bugs stop a program with an error message. In machine learning, many bugs do not: the code runs, and prints a wrong number. Here are sixteen functions of that kind, each with **one** bug. As in real work, you must decide which idea you need. For each case:

1. **Read the story and the output before the code.** What could cause this number?
2. <in-jupyterlab>**Test your guess.** Print a shape, look at some rows, or use data whose answer you know.
3. **Fix the function in its cell**, and run the cell again. Keep its name and its parameters.
4. Open "What went wrong". It names the week to read again.

<in-jupyterlab>`check` runs your function on other data, so changing only the printed number does not pass. If you need help, run `hint("bug_estate_agent")` or `solution("bug_estate_agent")`, with the name from the case's `check`.

Sometimes the right fix makes the printed number *worse*. The stories are invented. The data is real, unless we call it generated.

| Sitting | Cases | Do it after | Time |
|---|---|---|---|
| 1 | [1–4](review.ipynb#After-weeks-2-to-5) | week 5 | 75 minutes |
| 2 | [5–6](review.ipynb#After-week-6) | week 6 | 45 minutes |
| 3 | 7–8, a quiz | [From a table to a model](from_table_to_model.ipynb) | 55 minutes |
| 4 | [9–10](review.ipynb#After-weeks-7-to-10) | week 10 | 45 minutes |
| 5 | 11–12, a quiz | week 10 | 55 minutes |
| 6 | [13–14](review.ipynb#After-weeks-11-to-15) | week 15 | 45 minutes |
| 7 | 15–16, a quiz | week 15 | 55 minutes |

Each case has two cells. The first prepares the data, and has no bug. The bug is in the function at the top of the second.

<in-jupyterlab>Run the imports below, and then start at any case.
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

<in-jupyterlab>First run the imports at the top.

### Case 1: The estate agent

An agent's model of house prices did well on a random test set. Now she uses it on one neighborhood at a time. It gives an expensive neighborhood and a cheap one the same average price.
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

The new houses were standardized with their *own* μ and σ. So in every neighborhood, each feature has a mean of 0, and the mean prediction is $\theta_0$. A random test set hides this, because its μ and σ are close to the training set's. **Learn μ and σ from the training set, and use them for every new example** (week 2).

</details>

### Case 2: The bad report

A student fits house prices with the normal equation. His function reports a larger error than the baseline, which predicts the mean price for every house.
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

The model was good, and the measurement was wrong. `test[[target]]` is a table with the shape $(m, 1)$, while the predictions have the shape $(m,)$. NumPy [broadcasts](numpy_refresher.ipynb#Broadcasting) their difference to $(m, m)$, so each prediction was compared with *every* price. With `test[target]`, the mean absolute error (week 2) is about 27,000 dollars. **When a result is hard to believe, print the shapes.**

</details>

### Case 3: The clinic's budget

A clinic's model gives each patient a risk: the probability $h$ of a thyroid illness. Among ten patients with a risk of 0.1, about one is ill. So the clinic adds up the risks to plan its budget. To avoid overfitting, the clinic uses a large λ. The sum is far too high, even on the training set.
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

The penalty included the intercept $\theta_0$. A rare illness needs a $\theta_0$ far below 0, and moving it toward 0 raises every risk. **The intercept is not penalized** (week 3). When $\theta_0$ is not penalized, its slope is the mean of $h - y$, which is 0 at the minimum. So the risks add up to the true count, for any λ.

</details>

### Case 4: The post room

A network with 25 hidden units should read the digits of postal codes. Its gradient check passes, and its cost falls. But it gets most of its own training set wrong.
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

All the weights started at the same value. Hidden units that start equal get equal gradients, so they stay equal, and all 25 learn the same feature. This looks like underfitting, but more units would only be more copies. **Break the symmetry with small random starting weights** (week 5).

</details>

---

**End of sitting 1.** Those four results looked bad, so somebody investigated. Would you investigate one that looked good?

## After week 6

<in-jupyterlab>First run the imports at the top.

### Case 5: The gene study

A laboratory measures 3,000 genes in 80 patients. A drug helped half of them. `SelectKBest` keeps the 20 genes that differ most between the two halves. The laboratory cross-validates a classifier, and publishes its accuracy. Then a second hospital tries the classifier. (The data is generated.)
"""

# %%
rng = np.random.default_rng(1)
genes, responded = rng.normal(size=(80, 3000)), np.arange(80) % 2
other_genes, other_responded = rng.normal(size=(400, 3000)), np.arange(400) % 2

is_kept = SelectKBest(k=20).fit(genes, responded).get_support()
published = LogisticRegression().fit(genes[:, is_kept], responded)
elsewhere_score = published.score(other_genes[:, is_kept], other_responded)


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

The genes were chosen *before* cross-validation, using every patient's label. These genes are pure noise, but among 3,000 columns, some match the labels by luck. They match in the validation folds too, because those folds helped to choose them. Choosing features is part of training, so each round must do it again, on its own training rows. **Put every step that has a `fit` inside the pipeline** (week 6).

</details>

### Case 6: The market tip

An investor has 500 indicators. Each says +1 or −1 every morning, and then the market rises (+1) or falls (−1). On 150 training days, he learns whether to follow each indicator or do the opposite. He keeps 50 more days for testing. His best indicator looks good, but earns nothing. In his code, `is_right` has a row for each day and a column for each indicator. (The data is generated.)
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

The test days chose the winner, and then scored it. Every indicator here is random. But if you toss 500 coins 50 times each, the luckiest shows about 70% heads. **Examples that chose a model cannot also estimate its error** (week 6). Choose on the training days or on a validation set.

</details>

---

**End of sitting 2.** If an estimate is correct, can the model still be useless?

### Case 7: The cheap test

A village clinic can afford one blood test. It measures the hormone T4. A low T4 suggests a thyroid illness, so a patient's score is minus their T4. If the score reaches a threshold, the `cutoff`, the patient is referred: sent to a hospital. Missing one ill patient does as much harm as 20 false alarms. The cutoff was optimized, but the doctors dislike it.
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

The function maximized accuracy, which treats a miss and a false alarm as equally bad. Few patients are ill, so it referred only the clearest cases. Minimize $20 \times FN + FP$ instead. The accuracy *falls*, but nine in ten of the ill are found. **Choose the threshold by what the mistakes cost** (week 6).

</details>

### Case 8: The evening text

An airline wants to warn passengers, the evening before, if their flight will probably arrive over 15 minutes late. The model was excellent on the flights held out as a test set. In daily service, it is no better than guessing. An engineer tries the test flights again, with the booking system's records from the evening before. (`make_column_transformer` builds a `ColumnTransformer`, and names its parts for you.)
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
    prepare = make_column_transformer(  # a ColumnTransformer that names its own parts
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

Two columns are leaks. On the evening before, nobody knows the departure delay or the time in the air. In service they were missing, and the imputer filled them with their means. If you remove both columns, the test AUC falls, and the AUC in service *rises* to the same value. A test set contains the leaks too, so it cannot warn you. **Ask when each column is written down** ([From a table to a model](from_table_to_model.ipynb)).

</details>

### Mixed questions on weeks 1 to 6
"""

# %%
quiz("mixed1")

# %% [markdown]
r"""
---

**End of sitting 3.** Which of the last four bugs could be in your own code?

## After weeks 7 to 10

<in-jupyterlab>First run the imports at the top.

### Case 9: The second opinion

A researcher classifies tumors with a Gaussian-kernel SVM, and chooses $C = 3$ and $\sigma = 4$. A colleague rewrites it with scikit-learn, using the same numbers. His version gets the whole training set right, but fails on new tumors.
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
print(f"of the {y_next.sum()} malignant tumors, his finds {called_malignant[y_next == 1].sum()}")

check("bug_second_opinion", svm_scores)

# %% [markdown]
r"""
<details><summary><b>What went wrong</b></summary>

`gamma` is not σ. It is $1 / (2\sigma^2)$ (week 7), so his kernel was eleven times narrower than hers. The kernel between a new tumor and any training tumor was then nearly 0. Only the intercept remained in the score, so all were called benign. **When you rewrite a model, compare both versions on the same rows.**

</details>

### Case 10: The aid agency

An agency wants three groups of countries with similar needs. It runs K-means on four features. One cluster contains nearly all the countries, including both Norway and Sierra Leone, whose needs are very different.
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

Populations differ by millions, and life expectancies by tens. So population alone decided the distances. **When units differ, standardize the features** (week 8). Without labels, no score warns you, so look at what the clusters contain. (After the fix, China and India still form their own cluster. The agency should ask whether population belongs in the table.)

</details>

---

**End of sitting 4.** What could you have printed to find each bug sooner?

### Case 11: The film club

A film club's table has a row for each film and a column for each member. Ratings go from 0.5 to 5 stars, and a 0 means that the member has not seen the film. The recommender's predictions are far too low.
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

`R` should mark the ratings that exist, but `Y >= 0` is true everywhere. So each unseen film counted as a rating of zero stars, and most of the table is unseen. **The cost must count only the ratings that exist** (week 9). Watch for any number that means "missing", such as 0, −1 or 999.

</details>

### Case 12: One pass

A statistics office predicts who has a high income, with one epoch of stochastic gradient descent. The code worked on last year's file. This year's file was made from two smaller ones, and now the model says "high" for most people.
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

The file had all the high earners at its end. For about the last 3,000 steps the label was always 1, so the model learned to predict 1. **Shuffle before stochastic gradient descent** (week 10). (After the fix, it says "high" for only about 15%. That is not a second bug: many high earners have an $h$ below 0.5.)

</details>

### Mixed questions on weeks 1 to 10
"""

# %%
quiz("mixed2")

# %% [markdown]
r"""
---

**End of sitting 5.** Which of the last four bugs could you see in the data alone?

## After weeks 11 to 15

<in-jupyterlab>First run the imports at the top.

### Case 13: Too few forms

An archive has labeled only 150 handwritten digits from its forms. It adds eight slightly warped copies of each, and uses a quarter of all the pictures for validation. The score is so high that it stops labeling. On the next box of forms, the model does much worse.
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

The copies were made before the split. So the validation pictures had near copies in the training set, and were not new to the model. **Split first, and augment only the training set** (week 12). The new estimate uses only 38 digits, so it is rough. But it measures the accuracy on new handwriting.

</details>

### Case 14: The growing shop

A shop has grown steadily, and sells most on weekends. A random forest fits its first 500 days closely, and forecasts the next 90. The forecast is too low, and its error grows every month. This fix needs several new lines. (The data is generated.)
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

A tree compares the day's number with thresholds from the training set. Every future day is above them all, so every future Monday gets the same forecast. **Trees do not extrapolate** (week 13). Fit the growth with a line, and let the forest predict the residuals. Or use linear regression with one-hot weekdays.

</details>

---

**End of sitting 6.** How would you have tested those two models before using them?

### Case 15: The clean audit

A bank offers a better account to people with high incomes, and a model selects whom to invite. The government asks: is a woman who qualifies as likely to be invited as a man who qualifies? The bank's audit finds almost no difference, but the complaints continue.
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

The audit counted among the people who were *invited*. That is precision, and equal precision is predictive parity. The question was about the people who *qualify*. That is the true positive rate, and it measures equal opportunity (week 14). One rate can be equal while the other is not. **For every rate, ask "out of whom?"**

</details>

### Case 16: The corridor

A robot moves in a corridor of eight squares. Reaching the left end gives a reward of 1, and reaching the right end gives 10. With $\gamma = 0.9$, going right is always better. After 1,500 episodes of Q-learning, the robot still mostly goes left. In the code, `leads_to[s, a]` is the state after action `a` in state `s`.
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

The target used the state that the robot was *leaving*. It must use the next state: $r + \gamma \max_{a'} Q(s', a')$ (week 15). Only that term passes a reward back to earlier states. Without it, $Q$ stayed 0 except beside the two ends, and `argmax` chose action 0, left. **Test an algorithm on a problem that you can solve by hand.**

</details>

### Mixed questions on the whole course
"""

# %%
quiz("mixed3")

# %% [markdown]
r"""
## The questions that you missed

Each quiz question or problem that you got wrong, in any notebook, appears below until you get it right.
"""

# %%
quiz("review")

# %% [markdown]
r"""
## Summary

Use these habits in your own work, especially when a result looks good. Each would have revealed several of these bugs.

| Habit | Cases |
|---|---|
| Compare with a simple baseline, or with another version. | 2, 9 |
| Use data whose answer you know, such as shuffled labels. | 3, 5, 16 |
| Look at the rows, the shapes and the weights. | 2, 4, 10, 11, 12 |
| Ask which examples each step has used. | 5, 6, 13 |
| Say in words what your metric counts. | 7, 15 |
| Test the model in the way that it will be used. | 1, 8, 14 |

---

**End of sitting 7.** Which habit will you use first in your next project?
"""

# %% [markdown] next="project3_riders"
r"""
The houses are from Dean De Cock, the thyroid records from the Garavan Institute and Ross Quinlan, the digits from Yann LeCun and Corinna Cortes, and the flights from the US Bureau of Transportation Statistics. The tumors were measured by William Wolberg, Nick Street and Olvi Mangasarian. The countries are from Gapminder, the ratings from GroupLens's MovieLens (not for commercial use), and the census records from Barry Becker and Ronny Kohavi. One check uses Zalando's Fashion-MNIST.

**Previous:** [Week 15: Reinforcement learning](week15_reinforcement_learning.ipynb) · **Next:** [Project 3: Riders](project3_riders.ipynb)
"""
