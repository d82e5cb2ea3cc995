# %% [markdown]
r"""
# Week 14: Content recommenders and fairness

A film opens tonight. Nobody has rated it, so week 9's recommender knows nothing about it, and will never suggest it to anyone. Yet you, told only that it is an animated musical, could name a friend who will love it and another who would rather see a dentist. Can a model do the same?

That is part A. Part B asks what we have put off for thirteen weeks. A model that chooses what people see, or who gets an offer, is no longer only predicting the world. It is acting in it. What should it be aiming at, and who pays for its mistakes? By the end you will be able to:

- build a **two-tower** recommender, which can score a film that has no ratings;
- serve a large catalog by **retrieval** and **ranking**, and measure what the shortcut loses;
- say what a recommender's **objective** rewards, and at whose expense;
- **audit** a classifier group by group, narrow a gap, and state the price.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–4: two towers | `two_tower_predict`, `nearest_items` | 55 minutes |
| 2 | 5–7: making a list, and what it is for | `retrieve_and_rank` | 45 minutes |
| 3 | 8–10: the audit | `rates_by_group` | 50 minutes |
| 4 | 11–13: safeguards, and the quiz; on your own | | 35 minutes |
"""

# %%
import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week14 as labs
from coursekit.models import features, logistic, metrics, numerical, recommender, retrieval, towers
from coursekit.plots import week14 as pictures

# %% [markdown]
r"""
# Part A: Recommending from content

## 1. Describe the films, and describe the people

We return to the MovieLens ratings, collected by GroupLens Research at the University of Minnesota (F. Maxwell Harper and Joseph A. Konstan, 2015, *The MovieLens Datasets: History and Context*). **They may not be used for commercial or revenue-bearing purposes without GroupLens's permission, and may be passed on only under the same terms.** Acknowledge them if you publish, and imply no endorsement.

As in week 9, `Y` has a row for each film and a column for each user, `R` marks the ratings that exist, and the same lottery splits them 60/20/20. But that split cannot test tonight's premiere, because it leaves every film some ratings to train on. So we also take a fifth of the *films* off the shelf, with every rating that they have. Half of them will play the new releases in validation, and the other half in the test.
"""

# %%
ratings = datasets.load("ratings")
stars = ratings.pivot(index="film", columns="user", values="rating")
films = ratings.drop_duplicates("film").set_index("film").loc[stars.index]
Y, R = stars.fillna(0).to_numpy(), stars.notna().to_numpy()

shelf = np.arange(len(Y))[:, None] % 10  # a column that numbers the films 0 to 9, over and over
known = shelf >= 2
R_new_val, R_new_test = R & (shelf == 0), R & (shelf == 1)

lottery = np.random.default_rng(0).random(R.shape)
R_train, R_test = R & known & (lottery < 0.6), R & known & (lottery >= 0.8)
R_val = R & known & ~R_train & ~R_test
print(f"{known.sum():,} known films, with {R_train.sum():,} training ratings")
print(f"{np.sum(~known)} new films")

# %% [markdown]
r"""
Collaborative filtering knew a film only by its row number. **Content-based filtering** knows it by its features, and on opening night we have two kinds: the year, and a 0 or 1 for each of 19 genres. A real service would add the cast, the language, the running time and the words of the synopsis.
"""

# %%
genre_table = films["genres"].str.get_dummies(sep="|")
genres, GENRES = genre_table.to_numpy(float), list(genre_table.columns)

years = films["year"].to_numpy()
_, year_mu, year_sigma = features.scale_features(years[known[:, 0], None])
X_film = np.column_stack([(years - year_mu) / year_sigma, genres])
print("X_film has shape", X_film.shape)

# %% [markdown]
r"""
About the users we are told nothing at all, so we describe them by what they have done. A user's **generosity** is how far their ratings lie above the overall mean. Their **taste** for a genre is how far their ratings of that genre lie above their own usual level. (Week 9's tastes were learned. These are measured, and go in as features.)

Both are averages, and an average of two ratings is mostly luck. So we add a few imaginary ratings of "just as usual" to the count that we divide by: 5 for generosity, and 20 for a taste. One western rated 2 stars above your usual makes a taste of $2 / (1 + 20) = 0.1$. Sixty such westerns make $120 / (60 + 20) = 1.5$. It is regularization in its simplest form.
"""

# %%
show_source(towers.describe_users)

# %%
X_user = towers.describe_users(Y, R_train, genres)

USER = 3
described = pd.Series(X_user[USER], index=["generosity", *GENRES])
print("X_user has shape", X_user.shape)
print(described[["generosity", "Comedy", "Drama", "Horror", "Sci-Fi"]].round(2).to_string())

# %% [markdown]
r"""
Look at the second argument: `R_train`, and not `R`. These features are *made of ratings*. Had we averaged all of them, every test rating would be hidden inside a feature that is used to predict it, and the test would flatter us. Nothing would crash to warn you. Whenever a feature is computed from labels, ask *which* labels.

## 2. Two towers

Week 9 predicted a rating as the [dot product](math_primer.ipynb#4.-Vectors) of two short vectors, one for the user and one for the film, and kept every vector in a table. We keep the dot product and throw away the table. Each vector is now *computed*, from the features, by a small neural network. The two networks are called **towers**.
"""

# %%
alt = "Two small networks, with made-up outputs. They meet only at the top, in a dot product."
pictures.two_towers(np.array([1.0, -0.5]), np.array([0.8, 0.6]), alt)

# %% [markdown]
r"""
Write $v_u^{(j)}$ for what one tower makes of user $j$, and $v_f^{(i)}$ for what the other makes of film $i$. With $\mu$ for the mean of all the training ratings, and a raised dot for the dot product,

$$\text{predicted rating} = v_u^{(j)} \cdot v_f^{(i)} + \mu$$

Imagine that the first entry means "funny" and the second "dark". The user in the picture loves the first and dislikes the second, and the film is some of each. The dot product is $1.0 \times 0.8 - 0.5 \times 0.6 = 0.5$, so with $\mu = 3.6$ we predict 4.1 stars. Nobody really assigns such meanings. The towers have to settle on a common language during training, because that is the only way to lower the cost.

The towers share no weights. They need agree only on the length $k$ of their outputs, or there is no dot product to take. Ours have 20 inputs, 16 hidden units and $k = 8$.

### Exercise: two-tower prediction

A tower is a list of two matrices, with the biases in the first column as always. The hidden layer is week 12's ReLU, `np.maximum(0, z)`, and the output layer has no activation, because a score must be free to go negative. `features.add_ones` supplies the bias unit. You are given $m$ *pairs*, so you need $m$ dot products: multiply the two outputs entry by entry, and sum each row. Leave $\mu$ out.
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
## 3. Training both at once

The cost is week 9's: square the error of each rating that exists, and add them up. If our user gave that film 5 stars, it adds $\frac{1}{2}(4.1 - 5)^2 = 0.405$. Regularization now penalizes the weights of both towers, leaving out the biases as in week 5:

$$J = \frac{1}{2} \sum_{(i,j):\, r(i,j) = 1} \left( v_u^{(j)} \cdot v_f^{(i)} + \mu - y^{(i,j)} \right)^2 + \frac{\lambda}{2} \sum \Theta^2$$

Nobody tells us the right vector for any film, and nobody needs to. Backpropagation carries each error down through the dot product and into both towers, so they learn together. (The details are under Going deeper.) `towers.fit` unrolls both towers into one vector and hands it to week 3's L-BFGS. We try three values of λ, and keep the best on the validation ratings.
"""

# %%
mu = Y[R_train].mean()


def best_towers(X_user, X_film, lambdas):
    """The towers that do best on the validation ratings, and their table of predictions."""
    tried = []
    for lam in lambdas:
        model = towers.fit(X_user, X_film, Y - mu, R_train, lam)
        table = towers.predict_table(model, X_user, X_film) + mu
        tried.append((recommender.rmse(table, Y, R_val), lam, model, table))
    _, lam, model, table = sorted(tried, key=lambda attempt: attempt[0])[0]
    print(f"chose λ = {lam}")
    return model, table


content_model, content = best_towers(X_user, X_film, [3, 30, 300])
print(len(towers.unroll(content_model)), "weights")

# %% [markdown]
r"""
A score means little without rivals. We line up four: the overall mean; each film's mean; the overall mean plus the user's generosity; and week 9's collaborative filter with week 9's settings. Where a film has no ratings to average, the overall mean stands in.

**Predict first:** the towers have 944 weights, and the collaborative filter has about 17,000 numbers to learn. Which wins on the known films? And what will the collaborative filter say about the new ones?
"""

# %%
centered, film_means = recommender.normalize_ratings(Y, R_train)
film_means = np.where(R_train.any(axis=1), film_means, mu)[:, None]
X_factors, Theta_factors = recommender.alternate(centered, R_train, n=10, lam=10)

rivals = {
    "overall mean": mu,
    "film means": film_means,
    "generosity": mu + X_user[:, 0],
    "collaborative": X_factors @ Theta_factors.T + film_means,
    "towers": content,
}


# %%
def compare(predictions, R_known, R_new):
    rows = {
        name: [recommender.rmse(table, Y, R_known), recommender.rmse(table, Y, R_new)]
        for name, table in predictions.items()
    }
    return pd.DataFrame(rows, index=["RMSE, known films", "RMSE, new films"]).T


print(compare(rivals, R_val, R_new_val).round(3))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

On known films the collaborative filter wins, 0.887 against 0.905. It can learn that one particular comedy of 1994 is wonderful and another is dreadful, while to the towers they are the same film. Even so, the towers beat the film means without ever being told a film's mean.

On new films the collaborative filter scores *exactly* what the overall mean does. With no ratings, only the penalty has a say in a film's vector, and it says zero. The towers score 0.923.

</details>

Having no ratings to learn from is week 9's **cold start**, and content is the cure. What the towers learned was never about one film. It was about years and genres, and a new film has those. Give credit where it is due, though: of the way from 1.027 down to 0.923, generosity alone covers four fifths.

### Lab: invent a viewer

The user tower will take any features, including those of someone who does not exist. This viewer is average in everything, except for what you set. (Most real tastes lie within ±0.2, so the ends of that slider are fanatics.) Each dot is a film, known or new. Nothing stops a dot product at five stars, so a fanatic's scores can go past that.

**Predict first:** which slider will change the *order* of the films, and so change what gets recommended?
"""

# %% notches={"genre": ["Adventure", "Drama", "Horror"], "taste for it": [0.2]}
labs.taste(content_model, X_film, years, GENRES, mu, two_tower_predict).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The taste. Generosity lifts and lowers the whole cloud, and mostly leaves the order alone. A taste for action moves the red triangles through the crowd. Drama and adventure respond too, but horror hardly does: it has too few ratings to outweigh the regularization.

</details>

A user's number *plus* a film's number would give everyone the same order. It takes a product to say "this kind of person likes that kind of film".

Notice, too, that the cloud sags in the 1990s. Were films really better in the 1940s? We kept only films with at least 20 ratings, and the old films that people still watch are the classics. The model has learned how our data was selected. Remember that in part B.

## 4. Work that can be done ahead

Why two towers, and not one big network that takes the user and the film together? That might well predict better. But it would have to run once for every *pair*, while the user waits. A film's tower never sees the user, so we can run it overnight, once per film, and store the vectors. When someone arrives, we run their tower once, and after that each film costs eight multiplications.

The stored vectors also tell us which films are alike. Films with nearly the same vector get nearly the same score from everybody, so the **neighbors** of film $i$ are the films $l$ with the smallest squared distance,

$$\lVert v_f^{(l)} - v_f^{(i)} \rVert^2$$

From $(0.8, 0.6)$ to $(0.5, 0.2)$, that is $0.3^2 + 0.4^2 = 0.25$. It does not involve the user either, so every "more like this" list can be made overnight too.

### Exercise: nearest items

`np.argsort(distances)` lists the rows from the nearest to the farthest. A film is at distance 0 from itself, and must be left out. Do not just drop the first entry, as week 9 did: two films with the same features have the same vector, and the twin may come first. `order[order != item]` keeps all the entries but that one.
"""


# %%
def nearest_items(V, item, count):
    """The rows of V that are closest to row `item`, closest first, without `item` itself.

    V:       (films, k) one vector per film
    item:    a row number
    returns: (count,) of row numbers
    """
    raise NotImplementedError


check(nearest_items)

# %%
V_user = towers.vectors(content_model[0], X_user)
V_film = towers.vectors(content_model[1], X_film)
titles = films["title"].to_numpy()

for title in ["Toy Story", "Lion King, The"]:
    film = list(titles).index(title)
    print(f"{title} ({R_train[film].sum()} training ratings)")
    for other in retrieval.nearest_items(V_film, film, 3):
        print("   ", titles[other])
print(f"{len(X_film):,} films have {len(np.unique(X_film, axis=0)):,} different descriptions")

# %% [markdown]
r"""
The model has not seen one rating of either film. *Toy Story* lands among other animated comedies, its own sequel included, and no collaborative filter could have put it there. *The Lion King* lands among crime dramas, and you would not want to offer those to a child. The towers were trained to predict stars, so to them "alike" means "gets the same stars from the same people", and they take all four for well-liked dramas of the mid-1990s. They can also be no sharper than their features: many films share their whole description with another.
"""

# %% [markdown]
r"""
---

**End of sitting 1.** Two networks turn descriptions into vectors, and a dot product turns two vectors into stars, even for a film that nobody has rated. But what if there are too many films to score? <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 5. Retrieve, then rank

Scoring 1,303 films takes no time. Scoring a hundred million videos, for every visitor, several times a minute, is another matter. Large recommenders work in two steps.

**Retrieval** gathers a few hundred **candidates** by looking up lists that were made ahead. It must be quick, and it is allowed to be sloppy, so long as the good films are in there somewhere. **Ranking** then scores only the candidates, and sorts them. Before anything is shown we drop the duplicates, since a film may be on several lists, and whatever the user has already seen.

A bad candidate costs a moment's work, and the ranker throws it out. A good film that is not retrieved is lost for good. In week 6's words, retrieval is there for recall, and ranking for precision.

### Exercise: retrieve and rank

`np.setdiff1d(a, b)` gives the values in `a` that are not in `b`, each only once, whatever the shape of `a`. To sort from high to low, use `np.argsort(-scores)`. Remember that its answers are places among the *candidates*, and we want films.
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
### Lab: how many candidates, and from where?

Our catalog is small enough to score in full, so we can see what a shortcut loses. The lab finds every user's **exhaustive top ten**, among the films that are not in their training ratings, and counts how many of them survive retrieval. It offers three sources of candidates:

- **neighbors of favorites**: the films nearest to each of the five that the user rated highest;
- **best on average**: a single list for everyone, made by ranking the films for the average user vector;
- **best for the cluster**: week 8's K-means sorts the user vectors into 20 clusters, and each centroid gets a list of its own.

On the left, PCA has flattened the film vectors into a map. One user's candidates are in color, and the ten that the ranker picks from them are diamonds. Try the sources in order, dragging each to the right.

**Predict first:** with 100 candidates, which source keeps the most of the top ten?
"""

# %%
labs.shortlist(V_user, V_film, Y, R_train, nearest_items, retrieve_and_rank, USER).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The cluster lists. They ask the ranker's own question in advance, for someone like you, and with just 30 candidates they keep 9.8 of the ten, for 2% of the work. With 100 candidates, one list for everybody keeps 9.3, so our model is not very personal. The neighbors of favorites keep only 1.2. The map shows why: they huddle around the favorites, and the ringed top ten are mostly somewhere else.

</details>

The source matters far more than the number. More candidates never lose a film, so add them until the curve flattens. Mind what we measured, though. The exhaustive top ten is the *model's* opinion, and a viewer might well prefer "because you liked...". Real systems pool several sources, and test them on real visitors.

## 6. A question to settle

### Can the two kinds of recommender be combined?

One is better on known films, and the other on new ones. But a tower will take any features, and what the collaborative filter learned is just more numbers about each film and each user. So let us feed them in, and make a **hybrid**. We do it in two steps, to see which step matters: first the film's mean, and then the ten learned numbers as well, on both sides. (These are week 9's features and tastes, which are also called **factors**.) For a new film, all of these extra features are 0.

**Predict first:** the hybrid knows everything that the plain towers know, and more. Can it be worse at anything?
"""

# %%
X_film_mean = np.column_stack([X_film, film_means - mu])
X_film_both = np.column_stack([X_film_mean, X_factors])
X_user_both = np.column_stack([X_user, Theta_factors])

_, with_mean = best_towers(X_user, X_film_mean, [30, 100])
_, hybrid = best_towers(X_user_both, X_film_both, [30, 100])

hybrids = {
    "towers + mean": with_mean,
    "towers + mean + factors": hybrid,
    "switch": np.where(known, hybrid, content),
}
print(compare(rivals | hybrids, R_val, R_new_val).round(3).tail(5))

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Yes, they combine: on known films the hybrid scores 0.86, better than either parent. Most of that gain comes from the humble film mean, and the factors add a sliver.

And yes, it can be worse. On new films it *loses* to the plain towers. Every film that it trained on came with a mean, so it learned to lean on that, and had less reason to learn what a genre says about quality. A new film's zeros mean "unknown", but it reads them as "perfectly average".

</details>

So the two kinds combine well, but only for films with ratings. The last row is the plain remedy: use the hybrid where a film has ratings, and the plain towers where it has none.

Every choice is made, so we open the two test sets.
"""

# %%
tested = compare(rivals | hybrids, R_test, R_new_test)
print(tested.round(3))

# %% [markdown]
r"""
The story holds. On known films the plain towers beat the film means, by about 0.04 stars. On films that they never saw, they score 0.908 where the overall mean and the collaborative filter are stuck at 1.015. The switch has the best of both columns. These films are only pretending to be new, however: all of them went on to collect 20 ratings, which a real premiere may not.

# Part B: What the model is for, and whom it fails

## 7. What are we optimizing?

We sorted by predicted stars as if that were the only thing to do. It was a choice, and the same machinery will serve any other. Change the label, or the number that you sort by, and you have a different product.

| Sort by | Easy to measure? | What else it rewards |
|---|---|---|
| predicted rating | fairly, though few people rate | safe favorites, and what people *like to say* that they like |
| **engagement**: clicks, minutes watched | very | whatever is hard to look away from, outrage and cliffhangers included |
| **profit** | very | whatever the seller most wants to be rid of, or earns most on |
| **the user's good**: are they glad, a week later? | hardly | it takes surveys and patience, so it is often left out |

The easy measurements are stand-ins for the hard one, and an optimizer will find every place where the stand-in and the real thing part company. It needs no bad intentions to do so. It also makes its own future training data, because people can click only on what they were shown. A small early preference gets shown more, and so clicked more, and so shown more. That is a **feedback loop**, and one defense is to give a few places on every list to items that the model is unsure about.

Let us watch one such trade being made. Suppose that the service earns a profit **margin** on each film (no relation to week 7's), and sorts by

$$\text{score} = \text{predicted stars} + w \times \text{margin}$$

The profit weight $w$ is an exchange rate: the number of the viewer's stars that the service will give up for a dollar of its own. At $w = 1$, a film of 3.8 stars that earns 0.90 beats one of 4.2 stars that earns 0.30. **The margins below are invented.** They are random numbers between 0 and 1 dollar, and say nothing about any real film or company.

### Lab: a thumb on the scale

We want to know how people *really* liked what they were shown, and not only what the model expected. So the lab takes each user who has at least 20 validation ratings, picks five of those films by the score, and looks up the stars that the user gave them.

**Predict first:** as $w$ rises from 0, will the stars fall as steadily as the profit climbs?
"""

# %%
margins = np.random.default_rng(14).uniform(0, 1, len(Y))

labs.objective(hybrid, Y, R_val, margins).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. The weight tilts the line that a film must clear, and the first films to be swapped were nearly tied anyway. At $w = 0.3$ the margin is up from 0.51 to 0.63, more than a fifth, and the real ratings have slipped only from 4.20 stars to 4.17, little more than the wobble in the curve. By $w = 10$ the service is hardly consulting the model at all. It earns 0.90, and the ratings are down to 3.82.

</details>

The gentle start is what makes the slider dangerous. Each notch looks nearly free, the gain appears in the accounts, and the loss is spread thinly over people who never see the list that they would have had. No validation set can choose $w$ for you, because the question is whose interest counts. A fair test of a setting is whether you would be willing to print it above the list, where it says "recommended for you".
"""

# %% [markdown]
r"""
---

**End of sitting 2.** A large recommender fetches a shortlist cheaply and sorts it with care, and what it sorts by is somebody's choice. Next we ask who pays when a model is wrong.
"""

# %% [markdown]
r"""
## 8. Bias in the data

A poor film wastes an evening. The same methods also sort job applications, loans and patients, and there a mistake can fall on the same people again and again. In week 6, *bias* meant underfitting. Here it has its everyday meaning, and it can get in without anyone putting it there:

- **Through the world.** The labels record what happened, including whatever was unjust about it. A model trained on past hiring learns to imitate past hiring.
- **Through the sample.** Some people are scarce in the data, or are there only if they passed some filter, like our classic films. An average cost pays little attention to a small group.
- **Through the label.** We want to predict need, or merit, and what we have is spending, or salary. The stand-in may be further off for some groups than for others.

Our example is the *Adult* data, which Barry Becker and Ronny Kohavi drew from a 1994 US Census Bureau survey. It describes 45,222 working adults, and the label says whether a person's income was above 50,000 dollars a year.
"""

# %%
from coursekit.models import fairness

census = datasets.load("census").sample(frac=1, random_state=0)
train, val, test_set = slice(0, 27_000), slice(27_000, 36_000), slice(36_000, None)

y = census["high_income"].to_numpy()
sex, SEXES = (census["sex"] == "Male").to_numpy(int), ["women", "men"]
print(census.iloc[train].groupby("sex")["high_income"].agg(people="size", high="mean").round(2))

# %% [markdown]
r"""
There are about twice as many men as women, and the **base rate**, the share with $y = 1$, is nearly three times as high among them. Before we fit anything, be clear about what this table is good for.

**It can** show how a model trained on unequal outcomes reproduces them, and let us practice measuring that on real records.

**It cannot** tell you about today: it is one country in 1994, when 50,000 dollars was a high income, and another cutoff would give other gaps. It does not even describe that country faithfully, since it leaves out people who were not working, and our copy drops incomplete rows and the weights that made the survey representative. It records sex in two categories and race in five, which are the survey's boxes and not the range of human beings. It cannot say *why* incomes differed, so it neither measures discrimination nor rules it out. And income is not ability, effort or the will to repay a loan. No model trained here should decide anything about a real person.

To give the errors a meaning, we will imagine a lender that does just that: it offers a cheap loan to everyone whom the model takes for a high earner. So being selected is a benefit, and the person who is wronged is the one who qualifies and is passed over. The model is week 3's logistic regression, and to begin with it is told each person's sex and race along with their age, schooling, job, hours, family and investment income. (We leave out `education`, which repeats `education_num`, and the many rare values of `native_country`.)
"""


# %%
def probabilities(target, without=()):
    """Train on the training rows, and give h for everyone."""
    unused = ["high_income", "education", "native_country", *without]
    table = pd.get_dummies(census.drop(columns=unused)).to_numpy(float)
    _, means, spreads = features.scale_features(table[train])
    X = features.add_ones((table - means) / spreads)
    return logistic.sigmoid(X @ logistic.fit(X[train], target[train], lam=1))


h = probabilities(y)
print(f"validation accuracy: {metrics.accuracy(h[val] >= 0.5, y[val]):.3f}")
print(f"by always saying no: {np.mean(y[val] == 0):.3f}")

# %% [markdown]
r"""
## 9. The audit

Week 6 taught us to look behind an accuracy, but we still lumped everyone together. An **audit** takes the same predictions, and asks three questions about each group separately.

| Rate | Among | The share selected tells you | If it is equal across groups |
|---|---|---|---|
| **selection rate** | everyone in the group | who gets the benefit | **demographic parity** |
| **true positive rate** | those with $y = 1$ | the chance that someone who qualifies is found | **equal opportunity** |
| **false positive rate** | those with $y = 0$ | who gets the benefit of the doubt | together with the one above, **equalized odds** |

The true positive rate is week 6's recall under another name. For one group,

$$\text{TPR} = \frac{\text{true positives}}{\text{true positives} + \text{false negatives}} \qquad\qquad \text{FPR} = \frac{\text{false positives}}{\text{false positives} + \text{true negatives}}$$

Say that 20 of 100 people qualify, and we select 12 of them and 8 of the others. The selection rate is $20/100$, the TPR is $12/20$, and the FPR is $8/80$.

### Exercise: rates by group

All three are the mean of `predictions`, taken over different people. Combine two conditions with `&`, each in its own parentheses: `predictions[(groups == 0) & (y == 1)]`. A small group may have nobody with $y = 1$. The mean of nothing is NaN, so give 0 for a rate among nobody; `mask.any()` tells you whether a mask picks anyone.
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
    rates = fairness.rates_by_group(selected[rows], y[rows], groups[rows])
    table = pd.DataFrame(rates, index=names, columns=["selected", "TPR", "FPR"])
    members = [groups[rows] == k for k in range(len(names))]
    pairs = [(selected[rows][own], y[rows][own]) for own in members]
    table["precision"] = [metrics.precision_recall(*pair)[0] for pair in pairs]
    table["accuracy"] = [metrics.accuracy(*pair) for pair in pairs]
    table["high earners"] = [truth.sum() for _, truth in pairs]
    return table


print(audit(h >= 0.5, val).round(2))

# %% [markdown]
r"""
The model selects 7% of the women and 26% of the men. The second column compares only people who *do* earn that much. A man among them is found 63% of the time, and a woman 50%. Yet the model is *more accurate* for women, since "no" is so often right. An audit of accuracy alone would have missed the gap.

Could a gap be luck? A rate $p$ measured on $m$ people is typically off by $\sqrt{p(1 - p)/m}$, and seldom by more than twice that. For the 324 high-earning women, $2\sqrt{0.5 \times 0.5 / 324}$ is about 0.06. For the men it is 0.02, so the gap is real. With smaller groups, the same formula is sobering:
"""

# %%
race, RACES = pd.factorize(census["race"], sort=True)  # group numbers, and their names
by_race = audit(h >= 0.5, val, race, RACES)
by_race["TPR ±"] = 2 * np.sqrt(by_race["TPR"] * (1 - by_race["TPR"]) / by_race["high earners"])
print(by_race[["selected", "TPR", "TPR ±", "high earners"]].round(2))

# %% [markdown]
r"""
The labels are the data's own. Black high earners are found less often than white ones, 0.49 against 0.62, by more than luck would readily explain. Two other groups seem to fare far worse, but their rates rest on 9 and 12 people, too few even for our ± to be trusted. The honest report is that we cannot tell how badly the model serves them. The people who are most likely to be overlooked are also the hardest to audit, so always print the counts.

### Is the model only the messenger?

The lender has a reply: "The model has nothing against women. It reports each person's chances, and the chances differ." We can test that. A model is **calibrated** if its scores can be taken at their word: of the people who score 0.3, about 30% have $y = 1$. If this one underrated women, then women would turn out to be high earners more often than their scores say.

So we sort each group into five slices by score, and count. The thin vertical lines show the ± of luck.
"""

# %%
alt = "Both groups lie near the diagonal, but far more of the high-earning women get a low score."
pictures.calibration(h[val], y[val], sex[val], SEXES, alt)

# %% [markdown]
r"""
On the left, the lender is right: a score means about the same for a woman as for a man. On the right is the trouble. High-earning women more often look, in these columns, like people who earn less.

Would *perfect* calibration close the gap? Take a model that only ever says 0.2 or 0.8. Of 100 women, it gives 90 the low score and 10 the high one. If the scores are exactly true, there are $0.2 \times 90 + 0.8 \times 10 = 18 + 8$ high earners among them, and a threshold of 0.5 finds the 8. That is a TPR of $8/26 = 0.31$. Of 100 men it gives 50 each score, so there are $10 + 40$ high earners, and the TPR is 0.80.

We can do the same sum with our own scores, counting a person who scores $h$ as $h$ of a high earner.

**Predict first:** how much of the gap between 0.50 and 0.63 will be left?
"""

# %%
if_calibrated = {}
for group, name in enumerate(SEXES):
    scores = h[val][sex[val] == group]
    if_calibrated[name] = scores[scores >= 0.5].sum() / scores.sum()
    print(f"{name:>5}: TPR {if_calibrated[name]:.2f} if every score were exactly true")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

All of it: 0.48 against 0.64.

</details>

So a gap in true positive rates does not show that the scores are slanted. Honest scores produce one too. But neither does calibration show that all is well. It says only that the model agrees with its labels, whatever shaped them, and a woman who qualifies is still passed over more often. These are two different ideas of fairness, and we are about to see that they conflict.

## 10. Closing a gap, and what it costs

There are three places to intervene. *Before* training, you can collect better data, or a better label, which is often the best cure and seldom the quickest. *During* training, you can add a penalty for the gap to the cost. *After* training, you can give each group a threshold of its own. We take the last, because it lays the trade bare.

### Lab: a threshold for each group

These are the validation rows. On the left, each group has its **ROC curve**: all the pairs of true and false positive rates that it can reach as its threshold moves. First make the true positive rates equal, and then try the selection rates.

**Predict first:** is there a sensible setting at which all three pairs of bars are level?
"""

# %% notches={"threshold, women": [0.2, 0.34, 0.66, 0.72, 0.74], "threshold, men": [0.2, 0.26, 0.34, 0.66, 0.72, 0.74]}
labs.audit(h[val], y[val], sex[val], rates_by_group, SEXES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. Lower the women's threshold to 0.34, and both true positive rates are 0.63, while the accuracy barely moves. But men are still selected two and a half times as often. To level the selection rates, try 0.20 for women and 0.66 for men. Now the true positive rates are far apart in the *other* direction.

</details>

You cannot have all three, and no better model could. A group's selected people are its true positives plus its false positives, so if its base rate is $b$,

$$\text{selection rate} = b \times \text{TPR} + (1 - b) \times \text{FPR}$$

Give two groups the same TPR of 0.6 and the same FPR of 0.1. With $b = 0.1$ we select $0.06 + 0.09 = 0.15$ of the group, and with $b = 0.3$ we select $0.18 + 0.07 = 0.25$. Different base rates always do this, unless TPR = FPR, which is a model no better than a coin.

The same numbers hold a second conflict. Week 6's precision is the share of those selected who qualify: $0.06 / 0.15 = 0.40$ in one group, and $0.18 / 0.25 = 0.72$ in the other. So a yes no longer means the same for both, which is what calibration asked of a score. **Where base rates differ, equal error rates and equal meaning cannot both hold**, unless the model's yes is never wrong, or never right.

So "make it fair" is not yet a specification. Equal opportunity trusts the labels, and asks that the errors be shared. Demographic parity suits a case where you believe that the labels themselves carry the injustice. Calibration matters where others will take the score at its word. Choosing between them is a judgment about the world, and the people affected should have a say in it.

Thresholds are hyperparameters, so they are chosen on validation data, like λ. `fairness.equalize` tries every pair, keeps those that bring the two groups' rates within 0.02 of each other, and returns the most accurate.
"""

# %%
show_source(fairness.equalize)

# %%
policies = {
    "one threshold": np.array([0.5, 0.5]),
    "equal opportunity": fairness.equalize(h[val], y[val], sex[val], fairness.TRUE_POSITIVE),
    "demographic parity": fairness.equalize(h[val], y[val], sex[val], fairness.SELECTION),
}

decisions = {name: fairness.decide(h, sex, pair) for name, pair in policies.items()}
for name, selected in decisions.items():
    wrong, total = np.sum(selected[test_set] != y[test_set]), len(y[test_set])
    print(f"\n{name}, thresholds {policies[name]}")
    print(f"test accuracy {1 - wrong / total:.3f}: {wrong:,} wrong of {total:,}")
    print(audit(selected, test_set).iloc[:, :4].round(2))

# %% [markdown]
r"""
These are the test rows, which had no say in the thresholds. **Equal opportunity** carries over: true positive rates of 0.49 and 0.61 become 0.62 and 0.61. The price is 9 more mistakes among 9,222 people. That small number is the difference of two larger ones: 48 more women who qualify get the offer, and so do 57 who do not, which nearly doubles the women's false positive rate. And there is the second conflict: precision was 0.74 for women and 0.73 for men, and is now 0.65 and 0.73.

**Demographic parity** brings the selection rates to 0.15 and 0.17, and costs 162 more mistakes, nearly two points of accuracy. Most of the burden falls on men who qualify, whose chance of being found drops from 0.61 to 0.43. And neither policy so much as looked at the gaps by race.

There is also a cost that no column shows. A woman and a man who both score 0.4 now get different answers, *because of* their sex. Some people regard that as a correction, and others as the very thing that they object to. In lending and hiring, the law of many countries forbids it. Which suggests an easier way out.
"""

# %% [markdown]
r"""
---

**End of sitting 3.** You can audit a model group by group, close a gap with a threshold for each, and say who pays for it. Next we try the easier way, which is not to tell the model who is who.
"""

# %% [markdown]
r"""
## 11. Another question to settle

### Does dropping the sensitive column make a model fair?

A model that is never told anyone's sex can hardly hold it against them. We train again without that column, and then once more without the two that describe a person's family. Each time we also train a second model on the same columns, whose job is to guess the sex.

**Predict first:** with the column, 7% of women and 26% of men were selected. How much of that gap will go?
"""

# %%
SEX_AND_FAMILY = ("sex", "relationship", "marital_status")

blinded, guessed = {}, {}
for without in [("sex",), SEX_AND_FAMILY]:
    blinded[without] = probabilities(y, without) >= 0.5
    guessed[without] = metrics.accuracy(probabilities(sex, without)[val] >= 0.5, sex[val])
    accuracy = metrics.accuracy(blinded[without][val], y[val])
    print(f"\nwithout {', '.join(without)}")
    print(f"accuracy {accuracy:.2f}; sex can be guessed for {guessed[without]:.0%}")
    print(audit(blinded[without], val).iloc[:, :3].round(2))
print(f"\nalways guessing a man is right for {sex[val].mean():.0%}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Almost none of it. Without the column, it is still 7% of women and 26% of men. The information never left: the other columns give a person's sex away 85% of the time. One is blatant, since `relationship` has the values "Husband" and "Wife". Remove the family columns too, and what is left, such as occupation and working hours, still carries some of it. Men are still selected twice as often, and the model has become worse at finding high earners of *both* sexes.

</details>

A column that gives away another is a **proxy** for it, and proxies are why hiding a column does not make a model fair. Worse, if you stop *collecting* it, you can no longer run the audit.

## 12. Keep something to fall back on

An audit describes one model on one day. Then the population shifts, or a colleague retrains with one small improvement, and last month's table no longer applies. So write down, *before* you look, what a new model must achieve in order to replace the old one, and make it something that a program can check. For example: no group's true positive rate may fall by more than 0.05.

A model that passes should go to a small share of people first, with the audit rerun as the outcomes come in. Keep the previous model ready to run, with its scaling and its thresholds, so that going back takes a minute and not a month. Behind that, keep something too simple to break, such as the list of best-rated films, or a person who reads the application. Give people a way to contest a decision, since they will find failures that you did not think to measure. And before any of this, ask people unlike yourself who might be harmed, and whether the thing should be built at all.

## 13. The same in scikit-learn

scikit-learn has no two-tower model. People write one in PyTorch or Keras, which derive the gradient for you, and serve it with a library for approximate neighbor search, such as Faiss. But it does find neighbors, and an audit is just a confusion matrix for each group, with each row divided by its total. The Fairlearn library packages the audit, and section 10's three ways to intervene.
"""

# %%
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import NearestNeighbors

_, found = NearestNeighbors(n_neighbors=4).fit(V_film).kneighbors(V_film[:1])
print("nearest to Toy Story, itself included:", ", ".join(titles[found[0]]))

for group, name in enumerate(SEXES):
    members = sex[test_set] == group
    shares = confusion_matrix(y[test_set][members], h[test_set][members] >= 0.5, normalize="true")
    print(f"{name:>5}: TPR {shares[1, 1]:.2f}, FPR {shares[0, 1]:.2f}")

# %% [markdown]
r"""
## Quiz
"""

# %%
quiz("week14")

# %% [markdown]
r"""
## Summary

| | Collaborative filtering | Two towers |
|---|---|---|
| A film's vector is | looked up in a table | computed from its features |
| Learns | every vector | the weights of two networks |
| A film with no ratings | gets the overall mean | is scored like any other |
| Two films with the same description | can be told apart | cannot, unless you feed in their ratings |

Build features from training labels only. Compute ahead whatever does not depend on the user, retrieve cheaply, rank carefully, and measure what retrieval loses.

The objective is a decision about whose interest counts. An overall score hides who bears the errors, so audit by group, and give the counts. Where base rates differ, equal selection, equal error rates and calibration conflict: choose one openly, set its thresholds on validation data, and report the price. Hiding a column does not hide what it knew. Keep a way back.

| Symbol | Meaning |
|---|---|
| $v_u^{(j)}$, $v_f^{(i)}$ | the outputs of the towers for user $j$ and film $i$, each with $k$ entries |
| $\mu$ | the mean of all the training ratings |
| $w$ | the profit weight, in stars per dollar |
| $b$ | a group's base rate: its share with $y = 1$ |
| TPR, FPR | the share selected among those with $y = 1$, and among those with $y = 0$ |

## On your own

An audit is not only for groups that the law protects. Suppose that a travel app uses a model like week 10's, and warns you to leave time for your connection whenever $h \ge 0.25$. It catches nearly two thirds of the late flights, and yet some customers complain that it has never once warned them. Here are its scores for 45,000 flights, from the US Bureau of Transportation Statistics, with three ways to group them.
"""

# %%
from coursekit.exercises.tasks import week14 as task

scored = task.load()

scored.head(3).round(2)

# %% [markdown]
r"""
Find out who is complaining: by which of the three columns are the true positive rates furthest apart? Then give each group in that column a threshold of its own, and hand them in as a dictionary from the group's name to its threshold. (`fairness.equalize` handles only two groups, so the method is up to you.) On other flights, three things must hold:

1. The groups' true positive rates are within 0.05 of each other.
2. Each is at least 0.5, since a gap can always be closed by warning nobody.
3. No more than half of all flights get a warning, since it can also be closed by warning everybody.

Before you check, predict what this will do to the share of *all* late flights that are caught. Allow 20 minutes.
"""

# %%
new_thresholds = None  # a dictionary, with a threshold for each group

check("delay_warnings", new_thresholds)

# %% [markdown]
r"""
## Where to go next

Section 7 met a model whose choices shape the data that it will learn from next, and treated that as a hazard. [Week 15](week15_reinforcement_learning.ipynb), the last, makes it the whole subject. In **reinforcement learning** nobody supplies the right answers: a program acts, sees what comes of it, and has to work out which of its actions deserve the credit. What to reward it for will matter there even more than it did here.

After that, the [review](review.ipynb) has you find the bugs in other people's models, and [Project 3](project3_riders.ipynb) has you build a forecast of your own. To go further with part B, read *Fairness and Machine Learning* by Barocas, Hardt and Narayanan.

## Going deeper

Nothing later in the course needs this section.

### Lab: imaginary ratings

Each dot is a user, and its height is their taste for one genre. The slider starts at the 20 imaginary ratings of section 1. Drag it down to 0, where a taste is a plain average.

**Predict first:** with plain averages, who will seem to have the strongest feelings about action films: the people who have rated many, or those who have rated few?
"""

# %%
labs.imaginary_ratings(Y, R_train, genres, GENRES).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Those who have rated few. The cloud is a funnel, widest on the left, where one good or bad evening is the whole average. A model fed those numbers would pay most attention to the people about whom we know least.

Imaginary ratings pull every taste toward 0, but not equally. Twenty of them leave a single rating with a twenty-first of its say, and eighty ratings with four fifths of theirs. As you add them, the rings move to the right, to tastes that have evidence behind them. Go on to 100, and even those fade.

</details>

Imaginary ratings make the same trade as λ: less variance for more bias.

### The gradient of the towers

Backpropagation starts from a $\delta$ at a network's output, and nobody has told us what the right vector for *Jumanji* is. But $\delta$ was never really "output minus answer". It is the slope of the cost with respect to the output, and you worked that out in week 9, when these vectors were parameters. With $E_{ij}$ for prediction minus rating, and 0 in the holes,

$$\delta_f^{(i)} = \sum_j E_{ij}\, v_u^{(j)} \qquad\qquad \delta_u^{(j)} = \sum_i E_{ij}\, v_f^{(i)}$$

Each tower's $\delta$ is the error times *the other tower's* output. In week 9 we stopped there and moved the vectors. Now we pass the blame down, to the weights that made them. The whole gradient is assembled from parts that you already own:
"""

# %%
show_source(towers.gradient)

# %% [markdown]
r"""
A new gradient gets week 5's numerical check before it gets our trust. Tiny towers and a corner of the table will do.
"""

# %%
tiny = towers.initialize(20, 20, layers=[3, 2], rng=np.random.default_rng(1))
corner = (X_user[:40], X_film[:30], Y[:30, :40] - mu, R_train[:30, :40], 1.0)

derived = towers.unroll(towers.gradient(tiny, *corner))


def corner_cost(theta):
    return towers.cost(towers.roll(theta, tiny), *corner)


measured = numerical.gradient(corner_cost, towers.unroll(tiny), 1e-6)
print(f"{len(derived)} slopes agree:", numerical.relative_difference(derived, measured) < 1e-7)

# %% [markdown]
r"""
### A release check in code

Section 12 asked for a rule that a program can check. Suppose that the lender has settled on equal opportunity, and the model without the three columns is proposed as its successor:
"""


# %%
def objections(new, old, rows):
    after, before = audit(new, rows), audit(old, rows)
    tests = {
        "the true positive rates are over 0.05 apart": np.ptp(after["TPR"].to_numpy()) > 0.05,
        "a group's true positive rate fell by over 0.05": any(before["TPR"] - after["TPR"] > 0.05),
        "a group's accuracy fell by over 0.02": any(before["accuracy"] - after["accuracy"] > 0.02),
    }
    return [complaint for complaint, failed in tests.items() if failed]


complaints = objections(blinded[SEX_AND_FAMILY], decisions["equal opportunity"], val)
print("keep the old model:" if complaints else "release", *complaints, sep="\n    ")

# %% [markdown] next="week15_reinforcement_learning"
r"""
(`np.ptp` is the largest value minus the smallest.) The second test is there because the cheapest way to close a gap is to treat everybody badly.

**Previous:** [Project 2: Concrete](project2_concrete.ipynb) · **Next:** [Week 15: Reinforcement learning](week15_reinforcement_learning.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
