# %% [markdown]
r"""
# Week 14: Content recommenders and fairness

A film opens tonight. Nobody has rated it, so week 9's recommender knows nothing about it, and will never suggest it to anyone. Yet you, told only that it is an animated musical, could name a friend who will love it and another who will hate it. Can a model do the same?

That is part A, where you build a recommender that works from descriptions. Part B stands alone. It asks who suffers from a model's mistakes, and what you can do about it. You will:

- recommend a film that nobody has rated;
- choose ten films from a large catalog without scoring them all;
- measure a model's mistakes group by group, and close a gap;
- show why the definitions of fairness conflict.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: part A, two towers | `two_tower_predict` | 55 minutes |
| 2 | 3–4: new films | `nearest_items` | 60 minutes |
| 3 | 5–6: making a list | `retrieve_and_rank` | 55 minutes |
| 4 | 7–9: part B, the audit | `rates_by_group` | 55 minutes |
| 5 | 10–11: closing a gap | a plot, `thresholds_for_tpr` | 60 minutes |
| 6 | 12–14: the conflict, the quiz; on your own | | 75 minutes |

The first problem recalls week 9's recommender, collaborative filtering, which learns from ratings alone.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, my, problem, quiz, show_source, solution
from coursekit.labs import week14 as labs
from coursekit.models import fairness, features, logistic, metrics, recommender, towers
from coursekit.plots import week14 as plots

# %%
problem("recall_collaborative_score")

# %% [markdown]
r"""
# Part A: Recommending from content

## 1. Describe the films and the users

Collaborative filtering learns each film's vector from that film's ratings. With no ratings it learns nothing, which is the **cold start** problem. **Content-based filtering** uses features that are known on the first night. Ours are the film's year, and a 0 or 1 for each of 19 genres.

We return to the MovieLens ratings, from GroupLens Research (F. Maxwell Harper and Joseph A. Konstan, 2015). **They may not be used for commercial or revenue-bearing purposes without GroupLens's permission, and may be passed on only under the same terms.** Acknowledge them if you publish, and imply no endorsement.

`Y` has a row for each film and a column for each user, and `R` marks the ratings that exist. We pretend that every fifth film is *new*, and hide all its ratings. The other films are *known*, and we hide a fifth of their ratings for validation.
"""

# %%
ratings = datasets.load("ratings")
stars = ratings.pivot(index="film", columns="user", values="rating")
Y, R = stars.fillna(0).to_numpy(), stars.notna().to_numpy()

new = np.arange(len(Y)) % 5 == 0
R_new, R_known = R & new[:, None], R & ~new[:, None]
R_train = R_known & (np.random.default_rng(0).random(R.shape) < 0.8)
R_val = R_known & ~R_train

films = ratings.drop_duplicates("film").set_index("film").loc[stars.index]
titles, years = films["title"].to_numpy(), films["year"].to_numpy()
genres = films["genres"].str.get_dummies(sep="|")
X_film = np.column_stack([(years - years[~new].mean()) / years[~new].std(), genres])
print(f"{len(Y):,} films, of which {new.sum()} are new, and {Y.shape[1]} users")

# %% [markdown]
r"""
We describe each user by their past ratings. The **user bias** is how far those lie above the overall mean: some people give high ratings to everything. The user's taste for a genre is how far their ratings of that genre lie above their usual rating, which is the overall mean plus their user bias.

Both are averages, and an average of one or two ratings is mostly chance. So we add 20 to the count of ratings that we divide by:

$$\text{taste} = \frac{\text{sum of (rating} - \text{usual rating)}}{\text{count} + 20}$$

One western rated half a star above usual gives $0.5/21 = 0.02$. Sixty such westerns give $30/80 = 0.38$. An average with little evidence is pulled toward zero, and one with much evidence changes less. This is **shrinkage**, as in week 9. The user bias gets it too, with 5 in place of 20. Below, each dot is one user's taste for action films.
"""

# %%
X_user = towers.describe_users(Y, R_train, genres.to_numpy())  # the user bias, then 19 tastes

plots.shrinkage(Y, R_train, genres["Action"].to_numpy())

# %%
problem("taste_with_shrinkage")

# %% [markdown]
r"""
Notice that we passed `R_train`, and not `R`. Otherwise each hidden rating would be inside a feature that is used to predict it. That is leakage: the model would seem better than it is.

## 2. Two towers

Week 9 predicted a rating from the [dot product](math_primer.ipynb#4.-Vectors) of two short vectors, one for the user and one for the film. A learned vector that represents something is called its **embedding**. Week 9 stored the embeddings in a table, which has no useful row for a new film.

A **two-tower model** *computes* them. One small neural network, the user tower, turns a user's features into an embedding $v_u$. Another, the film tower, turns a film's features into $v_f$. Any film that has features now has an embedding.
"""

# %%
alt = "Two small networks, with made-up outputs. They meet only at the top, in a dot product."
plots.two_towers(np.array([1.0, -0.5]), np.array([0.8, 0.6]), alt)

# %% [markdown]
r"""
The dot product is the pair's score. We add $\mu$, the mean of all training ratings:

$$\text{predicted rating} = v_u \cdot v_f + \mu$$

Take a film tower with only two hidden units, and $\mu=3.6$.

1. The hidden units get weighted inputs of, say, 2 and −1. ReLU replaces negative numbers by 0, so $a_1=2$ and $a_2=0$.
2. The outputs are weighted sums with no activation, say $0.4a_1+a_2$ and $0.3a_1-a_2$. So $v_f=(0.8,0.6)$.
3. In the same way, the user tower gives $v_u=(1,-0.5)$.
4. The score is $1\times0.8-0.5\times0.6=0.5$, so we predict 4.1 stars.

Imagine that the entries mean "funny" and "frightening". This user likes the first and dislikes the second, and the film has some of each. In a real model, training decides what the entries mean. The towers may have different inputs, but their embeddings must have the same length, $k$.
"""

# %%
problem("film_tower_by_hand")

# %% [markdown]
r"""
### Exercise: two-tower prediction

Follow the four steps for each pair, and leave out $\mu$. A tower is a list of two weight matrices, each with its biases in the first column. First write a small function that runs one tower. A layer is `features.add_ones(A) @ Theta.T`, and `np.maximum(0, z)` is ReLU. For one dot product in each row, multiply the two arrays and sum along axis 1.
"""


# %%
def two_tower_predict(user_tower, film_tower, X_user, X_film):
    """The score of each pair: the user in row i of X_user with the film in row i of X_film.

    user_tower, film_tower: each a list of two matrices, (hidden, inputs + 1) and (k, hidden + 1)
    X_user:  (m, user features) with no column of ones
    X_film:  (m, film features) likewise
    returns: (m,)
    """
    raise NotImplementedError


check(two_tower_predict)

# %% [markdown]
r"""
---

**End of sitting 1.** Nobody can tell us the right embedding for a film. So how can a tower learn?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Training both towers

We do know the right *ratings*. So the cost is their squared error, plus the usual penalty on the weights $\Theta$ of both towers:

$$J = \frac{1}{2} \sum_{\text{ratings}} \left( v_u \cdot v_f + \mu - y \right)^2 + \frac{\lambda}{2} \sum \Theta^2$$

Backpropagation starts from $\delta$, the slope of the cost for each output of a network. **Finding it is the hard step.** Suppose that our user gave that film 5 stars.

1. The error is $4.1-5=-0.9$.
2. Hold $v_u$ fixed. The score is then a linear regression, with $v_f$ as its parameters and $v_u$ as its features.
3. In linear regression, each slope is error times feature. So the film tower's $\delta$ is $-0.9\times(1,-0.5)=(-0.9,0.45)$.
4. Exchange the roles. The user tower's $\delta$ is $-0.9\times(0.8,0.6)=(-0.72,-0.54)$.

**Each tower's δ is the error times the other tower's embedding.** A step against these slopes makes the film funnier and less frightening, which suits this user. From there, backpropagation continues as in any network.
"""

# %%
problem("film_tower_delta")

# %% [markdown]
r"""
`towers.fit` does this for all the training ratings, with 16 hidden units and $k=8$, and minimizes the cost with the L-BFGS optimizer. Now for tonight's film. *Aladdin* is an animated musical, and the model has seen none of its ratings. Your function scores it for the people whose ratings we hid, and we compare the third who score highest with the third who score lowest.
"""

# %%
mu = Y[R_train].mean()
user_tower, film_tower = model = towers.fit(X_user, X_film, Y - mu, R_train, lam=30)

aladdin = list(titles).index("Aladdin")
viewers = np.flatnonzero(R_new[aladdin])
copies = np.tile(X_film[aladdin], (len(viewers), 1))  # the same film for each viewer
predicted = mu + my.two_tower_predict(user_tower, film_tower, X_user[viewers], copies)

lowest, _, highest = np.array_split(np.argsort(predicted), 3)
for name, third in [("highest", highest), ("lowest", lowest)]:
    given = Y[aladdin, viewers[third]]
    print(f"{name:>7}: predicted {predicted[third].mean():.1f}, really gave {given.mean():.1f}")

# %% [markdown]
r"""
Without one rating of the film, you have found people who like it. But perhaps they just like everything. So we compare the model with a baseline that uses only the user bias, and with collaborative filtering. The measure is the RMSE, the typical error in stars.

**Predict first:** which is best on known films? And on new films?
"""

# %%
centered, film_means = recommender.normalize_ratings(Y, R_train)
film_means = np.where(new, mu, film_means)[:, None]  # a new film gets the overall mean
film_factors, user_factors = recommender.alternate(centered, R_train, n=10, lam=10)


def errors(table):
    return {"known": recommender.rmse(table, Y, R_val), "new": recommender.rmse(table, Y, R_new)}


rmse = {
    "overall mean": errors(mu),
    "user bias": errors(mu + X_user[:, 0]),
    "collaborative": errors(film_means + film_factors @ user_factors.T),
    "two towers": errors(mu + towers.predict_table(model, X_user, X_film)),
}
print(pd.DataFrame(rmse).T.round(2))

# %% [markdown]
r"""
On known films, collaborative filtering wins. It can learn that one comedy of 1994 is wonderful and another is terrible, while the towers see the same features and give both the same score.

On new films it is no better than the overall mean, and the towers win. But the user bias alone gets from 1.03 to 0.95, which is four fifths of their gain. Year and genres add only a little, so real services also describe the actors and the story.

### Lab: invent a user

Each mark is a new film, scored for a user whom you describe. The lab opens with someone who likes action films, and is average in everything else.

**Predict first:** which of the two sliders changes the *order* of the films, and so changes what is recommended?
"""

# %% notches={"genre": ["Drama", "Horror"]}
labs.taste(model, X_film[new], years[new], genres.columns, mu, two_tower_predict).show()

# %% [markdown]
r"""
The taste does: it moves action films past the others. The user bias moves all films together. Try drama, and then horror, for which the model has learned almost no effect.

### Can the two kinds of recommender be combined?

A tower accepts any features. So give it what collaborative filtering learned: each film's mean, and the embeddings. The result is a **hybrid recommender**. For a new film, these extra features are 0.

**Predict first:** the hybrid has more information. Can it be worse at anything?
"""

# %%
X_film_both = np.column_stack([X_film, film_means - mu, film_factors])
X_user_both = np.column_stack([X_user, user_factors])
hybrid_model = towers.fit(X_user_both, X_film_both, Y - mu, R_train, lam=100)
hybrid = mu + towers.predict_table(hybrid_model, X_user_both, X_film_both)

print(pd.Series(errors(hybrid)).round(2).to_string())

# %% [markdown]
r"""
On known films it beats both. On new films it is worse than the towers alone. It has learned to rely on the film's mean, so it reads the 0 as "an average film". Use the hybrid only for films that have ratings.

## 4. Similar films

Films with nearly the same embedding get nearly the same score from everyone. So for a "more like this" list, we take a film's **nearest neighbors**: those with the smallest squared distance between embeddings. From $(0.8,0.6)$ to $(0.5,0.2)$, that is $0.3^2+0.4^2=0.25$.
"""

# %%
problem("nearest_embedding")

# %% [markdown]
r"""
### Exercise: nearest items

`np.argsort(distances)` lists the rows from nearest to farthest. Leave out the film itself by its row number. It may not come first, because another film can have the same embedding.
"""


# %%
def nearest_items(V, item, count):
    """The rows of V that are closest to row `item`, closest first, without `item` itself.

    V:       (films, k) one embedding per film
    item:    a row number
    returns: (count,) of row numbers
    """
    raise NotImplementedError


check(nearest_items)

# %%
V_user, V_film = towers.vectors(user_tower, X_user), towers.vectors(film_tower, X_film)

for title in ["Toy Story", "Beavis and Butt-Head Do America"]:
    neighbors = my.nearest_items(V_film, list(titles).index(title), 3)
    print(f"{title}:", "; ".join(sorted(titles[neighbors])))

# %% [markdown]
r"""
Both films are new, yet *Toy Story* finds its own sequel. But *Beavis and Butt-Head*, a rude cartoon, gets serious dramas. Here "near" means only that the same people are predicted to give the same stars.

---

**End of sitting 2.** We have 1,303 films. What if there were a hundred million?
"""

# %% [markdown]
r"""
## 5. Retrieve, then rank

One network for the user and film together would have to run for every pair, while the user waits. Separate towers avoid that. The film tower never sees the user, so we can compute every film's embedding, and its neighbors, in advance. Even so, millions of dot products for each visit are too slow. Large recommenders work in two steps.
"""

# %%
plots.two_steps()

# %% [markdown]
r"""
**Retrieval** collects a few hundred **candidates** from stored lists, and removes duplicates and films already seen. **Ranking** scores only those, and sorts them.

Suppose that the lists are (7, 2, 9) and (2, 4), and the user has seen film 9. The candidates are 2, 4 and 7. If they score 0.1, 0.6 and 0.3, we recommend film 4, then 7. A bad candidate does little harm, because ranking puts it last. But a good film that is not retrieved can never be recommended.
"""

# %%
problem("rank_the_candidates")

# %% [markdown]
r"""
### Exercise: retrieve and rank

`np.setdiff1d(a, b)` gives the values of `a` that are not in `b`, each once. `np.argsort(-scores)` sorts from high to low. It gives positions among the candidates, which you must turn back into films.
"""


# %%
def retrieve_and_rank(v_user, V, lists, seen, count):
    """The unseen films in the lists with the highest dot product with v_user, best first.

    v_user:  (k,)            V: (films, k)
    lists:   (lists, length) of row numbers, possibly with repeats
    seen:    a 1-D array of row numbers, possibly empty
    returns: (count,) of row numbers, or fewer if the candidates run out
    """
    raise NotImplementedError


check(retrieve_and_rank)

# %% [markdown]
r"""
Now recommend a film that nobody has rated. For each user with at least ten hidden ratings of new films, your function picks one of those films. Then we look at the rating.
"""

# %%
picked, usual = [], []
for user in np.flatnonzero(R_new.sum(axis=0) >= 10):
    offered, seen = np.flatnonzero(R_new[:, user]), np.flatnonzero(R_train[:, user])
    (best,) = my.retrieve_and_rank(V_user[user], V_film, offered[None, :], seen, 1)
    picked.append(Y[best, user])
    usual.append(Y[offered, user].mean())

print(f"your pick: {np.mean(picked):.1f} stars; a random pick: {np.mean(usual):.1f} stars")

# %% [markdown]
r"""
People like your pick clearly better. User bias cannot explain this, because each comparison is within one user. Most of the gain comes from learning which kinds of film nearly everyone likes. Real new films may be harder to judge. Ours include old classics, and all of them went on to get at least 20 ratings.

### Lab: how many candidates?

Scoring every film gives a user's *exhaustive* top ten. How many of those does retrieval find? We try three sources of candidates:

- the neighbors of the user's five favorite films;
- the films that score best for the average user;
- those that score best for the user's cluster, one of 20 found by K-means.

The left panel ranks all films for one user, with the candidates in color.

**Predict first:** which source will find the most?
"""

# %%
labs.shortlist(V_user, V_film, Y, R_train, nearest_items, retrieve_and_rank, user=3).show()

# %% [markdown]
r"""
With 30 candidates, the cluster's list finds more than nine of the ten, for 2% of the work. The neighbors find less than one, even with 100, because a favorite is loved for things that year and genres do not show. So the source matters more than the number. But this top ten is only the model's opinion. Real services combine several sources, rank with a larger and slower model, and test on real users.

## 6. What should a recommender optimize?

We sorted by predicted stars, but that was a choice of **objective**. Many services optimize **engagement**, such as clicks or minutes watched, or they optimize profit. Both are easier to measure than whether the user is glad a week later. But a video that makes people angry can get many clicks, and the model will learn to show it.

A recommender also creates its own training data, because people can click only on what they are shown. What is shown gets clicks, and so is shown more. To break this **feedback loop**, give a few places to other items.

### Lab: stars or profit

Suppose that we sort by predicted stars plus $w$ times the film's profit. At $w=1$, a film with 3.8 stars and 0.90 dollars beats one with 4.2 stars and 0.30 dollars. The lab picks five of each user's validation films in this way. The profits are invented. The right panel shows what the service earns, and the ratings that users really gave those films.

**Predict first:** as $w$ rises from 0, do the real ratings fall as steadily as the profit rises?
"""

# %%
profits = np.random.default_rng(14).uniform(0, 1, len(Y))
labs.objective(hybrid, Y, R_val, profits).show()

# %% [markdown]
r"""
No. The first films to be exchanged were nearly tied, so $w=0.3$ earns about a quarter more, and costs under 0.05 stars. At $w=10$, users lose about 0.3 stars. No validation set can choose $w$, because the question is who should benefit. Ask whether you would be willing to tell your users its value.

## Summary of part A

- A two-tower model computes embeddings from features, so it can score a film with no ratings. Collaborative filtering is better at films that have many.
- Build features from training ratings only, with shrinkage where there are few.
- Retrieve quickly, rank carefully, and measure what retrieval loses.
- A recommender pursues the objective that you give it, whether or not that is good for the user.

---

**End of sitting 3.** A bad recommendation wastes an evening. What if the model decides who gets a loan?
"""

# %% [markdown]
r"""
# Part B: Fairness

A lender offers a cheap loan to people who earn a high income, and uses a model to find them. The model is right 85% of the time. A woman who earns enough gets no offer, while a man with the same income gets one. "Every model makes mistakes," says the lender. **Was she unlucky, or does this model miss women more often?** And if it does, can you repair it?

## 7. Bias in the data

Here **bias** has its everyday meaning: unfair treatment of a group. It can enter a model without anyone intending it.

- **From the past.** A model trained on past hiring decisions learns any injustice in them.
- **From the sample.** A small group adds little to the cost, so training pays it little attention.
- **From the label.** We want to predict who is ill, but record who paid for a doctor. Poor patients then look healthy.

Our lender is imaginary, but the people are real: 45,222 working adults from a 1994 US census survey, prepared by Barry Becker and Ronny Kohavi. A person *qualifies* ($y=1$) if they earned over 50,000 dollars a year. The data is old, records only two sexes, and cannot say why incomes differed. Use it only for practice.

We train logistic regression on age, education, job, hours, family, investments, race and sex. A person is *selected* if their score $h$ is at least 0.5.
"""

# %%
census = datasets.load("census").sample(frac=1, random_state=0)
train, val, test_rows = slice(0, 27_000), slice(27_000, 36_000), slice(36_000, None)
y = census["high_income"].to_numpy()
sex, SEXES = (census["sex"] == "Male").to_numpy(int), ["women", "men"]  # groups 0 and 1


def probabilities(target, without=()):
    """Train on the training rows, and give h for everyone."""
    unused = ["high_income", "education", "native_country", *without]
    table = pd.get_dummies(census.drop(columns=unused)).to_numpy(float)
    _, means, spreads = features.scale_features(table[train])
    X = features.add_ones((table - means) / spreads)
    return logistic.sigmoid(X @ logistic.fit(X[train], target[train], lam=1))


h = probabilities(y)
print(f"validation accuracy: {metrics.accuracy(h[val] >= 0.5, y[val]):.2f}")
print(f"qualify: {y[sex == 0].mean():.0%} of women, {y[sex == 1].mean():.0%} of men")

# %% [markdown]
r"""
The share of a group who qualify is its **base rate**. Here it is 11% for women and 31% for men. That difference will matter.

## 8. The audit

One accuracy cannot show who gets the mistakes. An **audit** measures the model on each group separately. Here is a made-up group of 20.
"""

# %%
plots.people({"A": (3, 1, 4, 12)})

# %% [markdown]
r"""
We compute four rates. When one is equal in all groups, that is a definition of fairness, with its own name.

| Rate | Its question | Group A | If equal in all groups |
|---|---|---|---|
| **selection rate** | Of everyone, what share is selected? | 7/20 | **demographic parity** |
| true positive rate (TPR) | Of those who qualify, what share is selected? | 3/4 | **equal opportunity** |
| false positive rate (FPR) | Of those who do not, what share is selected? | 4/16 | with equal TPR, **equalized odds** |
| precision | Of those selected, what share qualifies? | 3/7 | **predictive parity** |

The woman qualifies and was not selected, so her question is about the TPR.
"""

# %%
problem("audit_one_group")

# %% [markdown]
r"""
### Exercise: rates by group

Compute the first three rates. Each is the mean of `predictions` over different people, such as `predictions[(groups == 0) & (y == 1)]`. If there are no such people, the mean is not defined, so give 0.
"""


# %%
def rates_by_group(predictions, y, groups):
    """Each group's selection rate, true positive rate and false positive rate, in that order.

    predictions, y: (m,) of 0s and 1s
    groups:         (m,) of group numbers from 0 to G - 1
    returns:        (G, 3)
    """
    raise NotImplementedError


check(rates_by_group)


# %%
def audit(selected, rows, groups=sex, names=SEXES):
    selected, truth, groups = selected[rows].astype(int), y[rows], groups[rows]
    rates = my.rates_by_group(selected, truth, groups)
    table = pd.DataFrame(rates, index=names, columns=["selected", "TPR", "FPR"])
    members = [groups == k for k in range(len(names))]
    table["precision"] = [metrics.precision_recall(selected[own], truth[own])[0] for own in members]
    table["qualify"] = [truth[own].sum() for own in members]
    return table


print(audit(h >= 0.5, val).round(2))

# %% [markdown]
r"""
Your audit answers her. The model finds 63% of the men who qualify, and only 50% of the women.

Could that gap be chance? A rate $p$ measured on $m$ people has a standard error of $\sqrt{p(1-p)/m}$, and is seldom wrong by more than twice that. For the 324 women who qualify, $2\sqrt{0.5\times0.5/324}=0.06$. For the men it is 0.02. The gap of 0.13 is larger than both together. With ten women we could have concluded nothing, so **always report the counts**.
"""

# %%
problem("uncertainty_of_a_tpr")

# %% [markdown]
r"""
## 9. Does dropping the sensitive column make a model fair?

The obvious repair is to hide each person's sex from the model. We also train a second model, to guess the sex from the remaining columns.

**Predict first:** 7% of women and 26% of men were selected. How much of that gap will disappear?
"""

# %%
h_without = probabilities(y, without=["sex"])
guessed_right = metrics.accuracy(probabilities(sex, without=["sex"])[val] >= 0.5, sex[val])

print(audit(h_without >= 0.5, val).round(2))
print(f"sex guessed correctly: {guessed_right:.0%}; by always saying 'man': {sex[val].mean():.0%}")

# %% [markdown]
r"""
Almost none. The other columns still reveal the sex of 85% of people. One has the values "Husband" and "Wife", and job and hours carry some information too. A feature that reveals another is a **proxy** for it. So hiding a column does not make a model fair. And if you stop *collecting* it, you can no longer audit.

---

**End of sitting 4.** The model misses more women, even when it is not told who they are. Are its scores for women simply too low?
"""

# %% [markdown]
r"""
## 10. Calibration

Scores are calibrated if they are true probabilities: of the people who score 0.3, about 30% qualify. To check this property, called **calibration**, we sort each group into five ranges of score, and count who qualifies in each. If women's scores were too low, their points would lie above the diagonal.
"""

# %%
alt = "Both groups lie near the diagonal, but more of the women who qualify have a low score."
plots.calibration(h[val], y[val], sex[val], SEXES, alt)

# %% [markdown]
r"""
On the left, both groups are within two standard errors (the vertical lines) of the diagonal. A score means about the same for a woman as for a man. The right panel explains the gap: women who qualify more often have a low score, because their features resemble those of people who do not.

This is surprising, so take a perfectly calibrated model that only ever says 0.2 or 0.8. A threshold of 0.5 selects those who score 0.8.

| | Score 0.2 | Score 0.8 | TPR |
|---|---|---|---|
| 100 women | 90, of whom 18 qualify | 10, of whom 8 qualify | 8/26 = 0.31 |
| 100 men | 50, of whom 10 qualify | 50, of whom 40 qualify | 40/50 = 0.80 |

Everyone who qualifies but has the low score is missed. That is most of the qualified women, and few of the qualified men. **Calibrated scores with one threshold do not guarantee equal opportunity.**
"""

# %%
problem("tpr_of_calibrated_scores")

# %% [markdown]
r"""
## 11. A threshold for each group

You can reduce a gap before training, with better data; during training, with a penalty on the gap; or afterward, by changing the decisions. We do the last, which is called **post-processing**.

### Draw it yourself

For each threshold `t` in `np.linspace(0.05, 0.95, 19)`, compute `audit(h >= t, val)["TPR"]`. Plot both groups' TPR against `t`. Where does the women's curve reach 0.63?
"""

# %%
# Your turn: plot each group's true positive rate against the threshold.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
tried = np.linspace(0.05, 0.95, 19)
plt.plot(tried, [audit(h >= t, val)["TPR"] for t in tried], label=SEXES)
plt.xlabel("threshold")
plt.ylabel("TPR")
plt.legend()
plt.show()
```

Near 0.35.

</details>

A lower threshold finds more of those who qualify. So we can choose a target TPR, and lower each group's threshold until it gets there. Say that four qualified people score 0.9, 0.7, 0.4 and 0.2, and the target is 0.6.

1. A threshold of 0.9 selects one of the four, so the TPR is 0.25.
2. A threshold of 0.7 gives 0.5, which is still too low.
3. A threshold of 0.4 gives 0.75. That reaches the target, so we stop.
"""

# %%
problem("threshold_for_a_target")

# %% [markdown]
r"""
### Exercise: thresholds for equal opportunity

Write that search, and run it for each group.
"""


# %%
def thresholds_for_tpr(h, y, groups, target):
    """For each group, the highest threshold at which its TPR is at least `target`.

    A person is selected if h >= threshold.

    h:       (m,) scores          y: (m,) of 0s and 1s
    groups:  (m,) of group numbers from 0 to G - 1; each group has someone with y = 1
    target:  above 0, and at most 1
    returns: (G,)
    """
    raise NotImplementedError


check(thresholds_for_tpr)

# %% [markdown]
r"""
Our target is the men's present rate, 0.63. We choose the thresholds on the validation rows, and then audit on the test rows.

**Predict first:** what will happen to the women's precision?
"""

# %%
thresholds = my.thresholds_for_tpr(h[val], y[val], sex[val], 0.63)
before, after = h >= 0.5, h >= thresholds[sex]

for name, selected in [("one threshold", before), (f"thresholds {thresholds.round(2)}", after)]:
    print(f"\n{name}: accuracy {metrics.accuracy(selected[test_rows], y[test_rows]):.3f}")
    print(audit(selected, test_rows).round(2))

# %% [markdown]
r"""
The true positive rates were 0.49 and 0.61, and are now 0.62 and 0.60. You have reached equal opportunity, and accuracy has hardly changed. The scores did not change at all, so they are still calibrated.

But the lower threshold also selects more women who do not qualify, so their precision falls from 0.74 to 0.66. And a woman and a man who both score 0.4 now get different answers. Some people call that a correction, and others discrimination. In lending and hiring, many countries forbid it.

---

**End of sitting 5.** Closing one gap opened another. Could a better model close them all?
"""

# %% [markdown]
r"""
## 12. The definitions conflict

**This is the hardest idea of part B**, so we use small numbers. Take group A again, and a group B with a higher base rate. Give them equalized odds: in both, the TPR is 3/4 and the FPR is 1/4.
"""

# %%
plots.people({"A": (3, 1, 4, 12), "B": (9, 3, 2, 6)})

# %% [markdown]
r"""
| | Group A | Group B |
|---|---|---|
| Qualify | 4 | 12 |
| True positives: 3/4 of those | 3 | 9 |
| Do not qualify | 16 | 8 |
| False positives: 1/4 of those | 4 | 2 |
| Selection rate | 7/20 | 11/20 |
| Precision | 3/7 = 0.43 | 9/11 = 0.82 |

Group A has fewer people who qualify, so the same TPR gives fewer true positives. It has more who do not, so the same FPR gives more false positives. Its precision must be lower. This argument works for any TPR and FPR above zero. So a better model cannot avoid it, unless it makes no false positives at all.

**When base rates differ, equalized odds and predictive parity cannot both hold for a model that makes false positives.** Equal TPRs alone can go with equal precision, but then the FPRs differ. The selection rates differ too, so demographic parity also fails, unless TPR equals FPR, as when you select at random.
"""

# %%
problem("precision_under_equalized_odds")

# %% [markdown]
r"""
### Lab: choose the thresholds

On the left, each ROC curve shows the FPR and TPR that a group can reach. Move the thresholds until the selection rates are equal, at about 0.16.

**Predict first:** what will that do to the true positive rates?
"""

# %% notches={"threshold, women": [0.2, 0.34], "threshold, men": [0.66, 0.68]}
labs.audit(h[val], y[val], sex[val], rates_by_group, SEXES).show()

# %% [markdown]
r"""
At 0.20 for women and 0.68 for men, you have demographic parity. But now the model finds far fewer of the qualified men than of the qualified women.

So you must choose. Equal opportunity suits a case where you trust the labels, and being missed is the main harm. Demographic parity suits one where the labels themselves are unjust. Predictive parity suits one where other people need a "yes" to be equally reliable in every group. Mathematics cannot make this choice, and the people affected should take part in it.

## 13. Keep a model to fall back on

An audit describes one model on one day, so repeat it after every change. Decide beforehand what a new model must achieve: for example, no group's TPR may fall by more than 0.05. Try it on a few people first. Keep the previous model ready, so that you can return to it in minutes. And let people appeal against a decision, because they will find failures that you did not measure.

## 14. The same in scikit-learn

An audit is a confusion matrix for each group, with each row divided by its total. The Fairlearn library adds post-processing. For part A, people write the towers in PyTorch or Keras, and find neighbors with Faiss.
"""

# %%
from sklearn.metrics import confusion_matrix

for group, name in enumerate(SEXES):
    own = sex[test_rows] == group
    shares = confusion_matrix(y[test_rows][own], before[test_rows][own], normalize="true")
    print(f"{name:>5}: TPR {shares[1, 1]:.2f}, FPR {shares[0, 1]:.2f}")

# %% [markdown]
r"""
## Summary of part B

- Accuracy hides who gets the mistakes. Audit each group, and report the counts.
- Dropping a sensitive column leaves its proxies.
- Calibration describes scores. The four rates describe decisions. Calibrated scores can give unequal TPRs with one threshold, and equal TPRs with a threshold for each group.
- When base rates differ, equalized odds conflicts with predictive parity, and with demographic parity. Choose openly, and report what the choice costs.

## Quiz
"""

# %%
quiz("week14")

# %% [markdown]
r"""
## On your own

A travel app warns that a flight may be late whenever $h\ge0.25$. It catches nearly two thirds of late flights, yet some customers say that it never warns them. Here are its scores for 45,000 flights, from the US Bureau of Transportation Statistics.
"""

# %%
from coursekit.exercises.tasks import week14 as task

scored = task.load()

scored.head(3).round(2)

# %% [markdown]
r"""
Which of the first three columns has the widest gap in TPR? Give each of its groups a threshold, in a dictionary from name to threshold. On other flights, the TPRs must be within 0.05 of each other, and each at least 0.5. At most half of all flights may get a warning. Allow 25 minutes.
"""

# %%
new_thresholds = None  # a dictionary, with a threshold for each group

check("delay_warnings", new_thresholds)

# %% [markdown]
r"""
## Going deeper

Nothing later in the course needs this section. To go further with part B, read *Fairness and Machine Learning* by Barocas, Hardt and Narayanan.

### Auditing small groups

Sex is only one way to group people. Here is the same audit by race, with the survey's own labels. The last column is two standard errors.
"""

# %%
race, RACES = pd.factorize(census["race"], sort=True)  # group numbers, and their names
by_race = audit(h >= 0.5, val, race, RACES)
by_race["TPR ±"] = 2 * np.sqrt(by_race["TPR"] * (1 - by_race["TPR"]) / by_race["qualify"])
print(by_race[["qualify", "TPR", "TPR ±"]].round(2))

# %% [markdown]
r"""
Among those who qualify, the model finds 49% of Black people and 62% of white people. Two other groups seem to do far worse, but their rates come from 9 and 12 people. That is too few to say how badly the model serves them. Small groups count least in training, and are also the hardest to audit.

### The conflict as a formula

Write $b$ for a group's base rate. The true positives are a share $b \times \text{TPR}$ of the group, and the false positives a share $(1 - b) \times \text{FPR}$. So

$$\text{selection rate} = b \times \text{TPR} + (1 - b) \times \text{FPR} \qquad\qquad \text{precision} = \frac{b \times \text{TPR}}{\text{selection rate}}$$

With TPR and FPR fixed and above 0, precision rises with $b$. The conflict needs *both* rates to be equal. Equal opportunity alone can hold together with predictive parity, if the false positive rates differ. In group A, keep the 3 true positives and allow only 1 false positive. In group B, keep the 9 and allow 3. Both precisions are now 3/4, and the false positive rates are 1/16 and 3/8.

### What does demographic parity cost?

`fairness.equalize` tries pairs of thresholds. It keeps those that bring two groups' rates within 0.02 of each other, and returns the most accurate pair.
"""

# %%
parity = h >= fairness.equalize(h[val], y[val], sex[val], fairness.SELECTION)[sex]

print(f"accuracy {metrics.accuracy(parity[test_rows], y[test_rows]):.3f}")
print(audit(parity, test_rows).round(2))

# %% [markdown]
r"""
Accuracy falls by nearly two percentage points. For a man who qualifies, the chance of being found falls from 0.61 to 0.43.

### The gradient of the towers

Section 3 found each tower's $\delta$ for one rating. A film has many ratings, so its $\delta$ is the sum over them, and the same holds for a user. Those sums are week 9's gradients. Backpropagation does the rest:
"""

# %%
show_source(towers.gradient)

# %% [markdown] next="week15_reinforcement_learning"
r"""
**Previous:** [Project 2: Concrete](project2_concrete.ipynb) · **Next:** [Week 15: Reinforcement learning](week15_reinforcement_learning.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
