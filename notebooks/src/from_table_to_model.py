# %% [markdown]
r"""
# From a table to a model

For six weeks the data has arrived as a tidy `X` and `y`. Outside this course, somebody sends you a file. It has words in it, and holes, and columns that you must not use, and what they want back is something that works next month. This lesson goes the whole way, with the tools that people use at work: **pandas** for tables, **Matplotlib** for pictures and **scikit-learn** for models. By the end you will be able to:

- read a CSV file, question it and draw it;
- build a **pipeline** that takes rows as they come, words and gaps included;
- cross-validate in a way that fits how the model will be used;
- tune it, ask what it relies on, test it, save it, and keep an eye on it afterward.

There are two tables. We work each step on 344 **penguins**. Then you take the same step on 33,000 **flights**, where copying will not always be enough.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–4: get to know the table | a table, a split, a plot, a summary | 55 minutes |
| 2 | 5–7: a model, and an honest score | a pipeline, two cross-validations | 70 minutes |
| 3 | 8–13: tune, test and release, and the quiz | a search, importances, the test, a file | 70 minutes |

Most tasks have no stub. <in-jupyterlab>Write your code in place of the `None`, and `check` judges what comes of it, however you got there. Your tasks build on each other, so if one defeats you, paste in the solution that is folded under its hints, and go on.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import check, hint, quiz, solution
from coursekit.labs import from_table as labs
from coursekit.paths import DATA  # the folder that holds the course's files

# %% [markdown]
r"""
## 1. Before any code: what is the question?

A penguin does not like being weighed. Could a field biologist leave the scales at camp, and work out a bird's mass from a few quick measurements? That is our job. Yours is at New York's JFK airport: when a plane takes off, tell the people at the other end how long it will be in the air.

Four questions turn a wish like that into a problem. Every later choice follows from the answers, so write them down first.

| | Penguins | Flights |
|---|---|---|
| What is one row, and what is the **target**? | a bird; its mass in grams | a flight; its minutes in the air |
| What is **known** at the moment of predicting? | species, sex, island, bill and flipper | you decide, in section 3 |
| Which rows **come next**? | more birds from the same colonies | flights on later days |
| What does a mistake **cost**? | about the same for each gram | about the same for each minute |

The last answer picks the **metric**, the one number by which all models will be judged. Ours is the **mean absolute error**, or MAE, which is week 2's "average miss". If three flights land 2 minutes early, 4 late and 12 late, it is $(2 + 4 + 12) / 3 = 6$ minutes. Other costs call for other metrics:

| If | Judge by | In scikit-learn |
|---|---|---|
| twice the miss is twice as bad | MAE | `"neg_mean_absolute_error"` |
| one large miss is worse than several small ones | RMSE, the root of the mean squared error | `"neg_root_mean_squared_error"` |
| the answer is a class, and all mistakes are alike | accuracy | `"accuracy"` |
| the class that matters is rare | $F_1$, or the mistakes added up at their real prices | `"f1"` |
| the cases only have to be put in order | AUC | `"roc_auc"` |

Why `neg_`? scikit-learn always takes the *highest* score to be the best, so it puts a minus sign on errors. You will often have to take it off again.
"""

# %%
MAE = "neg_mean_absolute_error"

# %% [markdown]
r"""
## 2. Read the file

A **CSV file** is plain text, with a line for each row and commas between the values. The first line names the columns. `pd.read_csv` turns it into a **DataFrame**, which is pandas' word for a table. For a file beside your notebook, its name is enough: `pd.read_csv("sales.csv")`. Ours lie in the folder `DATA`, and `/` joins a folder to a name. They are compressed, hence the `.gz`, and pandas unpacks them as it reads.
"""

# %%
penguins = pd.read_csv(DATA / "penguins.csv.gz")
penguins.head()

# %% [markdown]
r"""
Unlike a NumPy array, a table has a name for each column, and each column has its own type. The bold numbers on the left are the **index**: labels that stay with their rows when you sort or filter. And row 3 has trouble already. `NaN`, *not a number*, marks a **missing value**, a gap.

Ask three things of any new table: how large is it, where are the gaps, and are the values believable?
"""

# %%
print("rows and columns:", penguins.shape)
print("exact duplicates:", penguins.duplicated().sum())
penguins.isna().sum()  # isna is true at each gap, and sum counts the trues in each column

# %%
penguins.describe().round(1)

# %% [markdown]
r"""
Read the `min` and `max` rows first. That is where you would find a mass typed in kilograms, or a −999 that somebody used for "unknown". These look like penguins. Note also *which* columns `describe` shows: those that were read as numbers. If one is absent that should be there, some cell in it holds text, such as "n/k" or "1,200".

Most of the pandas that you will need fits in one table. A single column is called a **Series**, and does arithmetic as an array does.

| To get | Write |
|---|---|
| one column | `penguins["sex"]` |
| several columns, as a table | `penguins[["sex", "island"]]` |
| the rows where something is true | `penguins[penguins["island"] == "Dream"]` |
| the rows where two things are | `penguins[(penguins["year"] > 2007) & (penguins["sex"] == "male")]` |
| rows by their position | `penguins.iloc[:10]` |
| the table with one more column | `penguins.assign(kg=penguins["body_mass_g"] / 1000)` |
| the table in order | `penguins.sort_values("body_mass_g")` |
| how often each value occurs | `penguins["species"].value_counts()` |
| real dates, from text or from columns called year, month and day | `pd.to_datetime(table["when"])`, `pd.to_datetime(table[["year", "month", "day"]])` |

<in-jupyterlab>Try a few in a new cell. **Each gives a new object and leaves the table as it was**, so store what you want to keep. We do that now, to drop the two birds that were never weighed. A gap in a feature can be filled, but a row with no target has nothing to teach.
"""

# %%
penguins = penguins.dropna(subset="body_mass_g")
len(penguins)

# %% [markdown]
r"""
### Your turn: read the flights

The file `flights.csv.gz`, in the same folder, holds 100,000 flights that left New York's three airports in 2013. Read it and look it over. Keep the flights whose `origin` is JFK, and give them a column `date` that holds real dates. The file has no column for the year, so you will have to supply that.
"""

# %%
flights = None

check("jfk_table", flights)

# %% [markdown]
r"""
## 3. Lock the test set away

We have checked that the file is sound. Now, before we look for *patterns*, the test set has to go. Whatever you notice in a picture will shape your model, so looking is a kind of training.

The test set should stand to the training set as the future will stand to your whole table. The next penguins will be more of the same, so a random fifth will do. `random_state` is the seed, and `stratify` gives both parts the same mix of species.
"""

# %%
from sklearn.model_selection import train_test_split

bird_train, bird_test = train_test_split(
    penguins, test_size=0.2, stratify=penguins["species"], random_state=0
)
print(len(bird_train), "birds to learn from, and", len(bird_test), "for the test")

# %% [markdown]
r"""
### Your turn: split the flights

Your model will be used on days that have not happened yet, so test it on such days. Put the flights before November 1 in `past`, and the rest in `future`.
"""

# %%
past, future = None, None

check("jfk_split", (past, future))

# %% [markdown]
r"""
### Which columns may you use?

| Column | Meaning |
|---|---|
| `carrier`, `origin`, `dest` | codes for the airline and the two airports |
| `month`, `day`, `hour` | when it was scheduled to leave |
| `distance` | miles |
| `dep_delay`, `arr_delay` | minutes late in leaving, and in arriving |
| `air_time` | minutes in the air: the target |

**Predict first:** one of these would improve your score, and make your model useless. Which?

<details><summary><b>The answer</b></summary>

`arr_delay`. A flight that left on time and arrived 20 minutes late was probably slow in the air. But nobody knows that until it has landed, and by then they have stopped asking you. `dep_delay` is fine, because we predict at takeoff. Had the job been to predict the day before, it would have to go as well.

</details>

A column that gives the target away, and will not be there when you need it, is a **leak**. No test set can warn you, since the leak is in the test rows too. The only defense is to ask of each column: *when is this written down?* That rules out `arr_delay`. With `origin` the same in every row, and `date` kept for splitting, your model may use these:
"""

# %%
KNOWN = ["carrier", "dest", "month", "day", "hour", "distance", "dep_delay"]

# %% [markdown]
r"""
## 4. Look

In Matplotlib, `plt.subplots()` gives a *figure*, which is the sheet of paper, and an *axes*, which is one plot on it. You draw by calling the methods of the axes: `scatter` for dots, `plot` for a line, `hist` for a histogram.

`groupby` cuts a table into one small table for each value of a column. Looping over them gives each species its own color, and its own marker: `o` is a circle, `^` a triangle and `s` a square.
"""

# %% alt="Mass rises with flipper length. Gentoos are a separate cloud, larger in both; Adelies and Chinstraps overlap."
fig, ax = plt.subplots(figsize=(6, 3.8))
for (species, birds), marker in zip(bird_train.groupby("species"), "o^s", strict=True):
    ax.scatter(birds["flipper_length_mm"], birds["body_mass_g"], s=18, marker=marker, label=species)
ax.set(xlabel="flipper length (mm)", ylabel="body mass (g)")
ax.legend()
fig.tight_layout()

# %% [markdown]
r"""
The trend is close to straight, so a linear model is a fair start, and no dot lies absurdly far from the rest. But birds with the same flipper can differ by more than a kilogram. What else tells them apart?

`groupby` has a second use, and it is the most useful line in pandas. Name the groups, then a column, then what to work out for each group:
"""

# %%
bird_train.groupby(["species", "sex"])["body_mass_g"].mean().round()

# %% [markdown]
r"""
In every species the males are heavier, by several hundred grams. So the columns of words matter, and we will have to get them into the model.

### Your turn: draw the flights

Draw a dot for each flight in `past`, with its distance across and its time in the air up. Label both axes, with units, and hand in the axes.
"""

# %%
flight_ax = None

check("jfk_plot", flight_ax)

# %% [markdown]
r"""
### Your turn: does the season matter?

Work out each flight's speed in miles per hour, and then the mean speed in each month of `past`.
"""

# %%
speeds = None

check("jfk_speeds", speeds)

# %% [markdown]
r"""
<details><summary><b>What to notice, when you have both</b></summary>

Each upright stripe is one destination: always the same distance, and yet on the long routes the times differ by an hour and more. No model that knows only the route can explain that spread.

Part of it is the season. The flights of January are 8% slower than those of September. Most long flights from New York head west, into winds that blow hardest in winter. Keep that in mind, because your test set is November and December.

</details>

---

**End of sitting 1.** You can read a file, check it, split it and question it, and you know to ask when each column is written down. Next comes the model. <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 5. A score to beat

Is an MAE of 300 grams good? There is no telling until you know what *no* skill would score. Week 6's baseline was a level to reach. This one is a level to beat: `DummyRegressor` ignores the features, and always answers with the median.

Every scikit-learn model has `fit(X, y)` and `predict(X)`, so one tool can score them all. `cross_val_score` is your `cross_validation_error`. It trains a fresh copy of the model in each round, and returns each round's score. `cv` says how to cut the folds.
"""

# %%
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_score

BIRD_NUMBERS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]
BIRD_WORDS = ["species", "sex", "island"]
X_birds, y_birds = bird_train[BIRD_NUMBERS + BIRD_WORDS], bird_train["body_mass_g"]
folds = KFold(5, shuffle=True, random_state=0)

lazy = -cross_val_score(DummyRegressor(strategy="median"), X_birds, y_birds, cv=folds, scoring=MAE)
line = -cross_val_score(Ridge(), X_birds[["flipper_length_mm"]], y_birds, cv=folds, scoring=MAE)
print(f"always the median:      MAE {lazy.mean():.0f} g")
print(f"a line through flipper: MAE {line.mean():.0f} g")

# %% [markdown]
r"""
One column halves the error. (`Ridge` is week 3's regularized linear regression. It calls λ `alpha`, and sets it to 1 unless you say otherwise.) Anything more complicated now has to earn its keep against that line.

## 6. A pipeline for mixed columns

**Predict first:** what happens if we hand `Ridge` all six columns?
"""

# %%
try:
    Ridge().fit(X_birds, y_birds)
except ValueError as error:
    print(error)

# %% [markdown]
r"""
A model multiplies its features by weights, and a word cannot be multiplied. Nor can a gap. The two kinds of column need different repairs:

- **Numbers:** fill each gap with the column's median, which is called **imputing**, and then scale.
- **Words:** give each category a column of 0s and 1s, which is week 2's one-hot encoding.

Each repair is done by a **transformer**. Like a model, it has a `fit`, in which it learns something from the training rows: the medians, or μ and σ, or the list of categories. Then `transform` applies what it learned to any rows at all. Here is the encoder, fitted to three birds and used on two others:
"""

# %%
from sklearn.preprocessing import OneHotEncoder

encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)  # a plain array, to print
encoder.fit(pd.DataFrame({"island": ["Dream", "Biscoe", "Dream"]}))

print(encoder.get_feature_names_out())
print(encoder.transform(pd.DataFrame({"island": ["Dream", "Atlantis"]})))

# %% [markdown]
r"""
The columns were fixed by `fit`, so new rows always get the same ones in the same order. An island that it never saw becomes all zeros. Without `handle_unknown="ignore"`, it would be an error. A gap among the words needs no filling, since the encoder treats it as one more category.

Two tools join the pieces. `make_pipeline` puts steps one *after* another. A `ColumnTransformer` puts them *side by side*: each of its routes has a name, a transformer, and the columns to send through it. Columns that are on no route are dropped.

```text
          ┌─ numbers → fill gaps → scale ─┐
a table ──┤                               ├─→ Ridge → grams
          └─ words ───→ one-hot ──────────┘
```
"""

# %%
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

for_numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
for_words = OneHotEncoder(handle_unknown="ignore")
routes = [("numbers", for_numbers, BIRD_NUMBERS), ("words", for_words, BIRD_WORDS)]
bird_model = make_pipeline(ColumnTransformer(routes), Ridge())

errors = -cross_val_score(bird_model, X_birds, y_birds, cv=folds, scoring=MAE)
print(f"the five rounds: {errors.round()}, and their mean: {errors.mean():.0f} g")

# %% [markdown]
r"""
That is a quarter off the line's error, and even the worst round beats the line's mean. Always look at the rounds: they show how much of a score is luck.

We could have made these repairs by hand, as week 6 did. The pipeline is better for two reasons. It is *one model*, so cross-validation refits all of it in each round, and no median or σ is ever learned from rows that are about to be scored. And it takes raw rows, so when you use it next year, there are no steps to remember. **Whatever learns from the data belongs inside the pipeline.**

### Your turn: a pipeline for the flights

Build a model that takes `past[KNOWN]` as it is. Choose its columns yourself. The checker trains a copy, which has to beat a plain line through `distance` by 5%. Then it tries the copy on what real life will send: a new airport, a new airline, and rows with gaps. (The file has no gaps. That is no promise about tomorrow.)
"""

# %%
flight_model = None

check("jfk_pipeline", flight_model)

# %% [markdown]
r"""
## 7. Which rows come next?

Shuffled folds answer one question: how will the model do on more rows *mixed in among* those that it has seen? For the penguins that is the right question. Often it is not.

### Lab: rows that come in groups

Here are generated records of 15 patients, with 8 visits each. The model predicts blood pressure from age, by **nearest neighbors**: it finds the $k$ training rows closest in age, and answers with their mean. A small $k$ makes it flexible, as a high degree did. The clinic wants it for *new* patients.

On the left is one split, with a red stick for each validation error. On the right are the errors that two ways of splitting promise, and the true error on new patients, each averaged over 200 such clinics. Drag $k$ down to 1, and those curves draw themselves. Then split **by patient**, which holds out all the visits of three people.

**Predict first:** which $k$ will the random split like best? Is that the best for new patients?
"""

# %%
labs.grouped_rows().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The random split likes $k = 4$, and promises to miss by about 2 mmHg. New patients get 11, and would have been better off with the largest $k$. Look at the left panel: each validation visit sits in a clump of training visits *by the same person*, so the model only has to look that person up. Split by patient, and whole clumps turn red, with long sticks. That estimate stays close to the truth at every $k$.

</details>

When one patient, customer or machine gives many rows, a random split rewards a model for *recognizing* them. If the model is meant for new ones, use a **group split**, which keeps all the rows of a group on the same side.

### Lab: rows that come in order

Now a generated bakery, and the same model, with the day as its feature. The baker wants to plan the next 24 days. No day appears twice here, and yet the random split is too hopeful from the start. Lower $k$ again, and then split **by time**.

**Predict first:** a small $k$ follows the ups and downs much more closely. Will that close the gap between the promise and the truth?
"""

# %%
labs.dated_rows().show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. At its best, the random split promises to miss by 4 loaves, and the baker will miss by more than 11. Each held-out day has its yesterday and its tomorrow in the training set, so the model only has to join the dots. Split by time, and you see what it really knows about the future: it draws a flat line from its last few days.

</details>

Filling in a gap is easier than forecasting. If the model is meant for later days, use a **time split**: train on earlier rows, and score on later ones. In both labs the random split promised a small fraction of the true error, and in the first it also chose the wrong model.

### The same in scikit-learn

Only `cv` changes. To see what each choice does, we let it cut eight rows that belong to four patients:
"""

# %%
from sklearn.model_selection import GroupKFold, TimeSeriesSplit

rows, patient = np.arange(8), np.array(list("AABBCCDD"))

print("GroupKFold")
for seen, held in GroupKFold(2).split(rows, groups=patient):
    print("  train on", *patient[seen], " score on", *patient[held])
print("TimeSeriesSplit")
for seen, held in TimeSeriesSplit(3).split(rows):
    print("  train on", *rows[seen], " score on", *rows[held])

# %% [markdown]
r"""
`GroupKFold` has to be told who is who, and `cross_val_score` passes that on if you give it `groups=`. `TimeSeriesSplit` is told nothing. It never sees a date, and takes the order of the rows for the order of time.

### Your turn: a route that is new

An airline is about to fly to an airport that JFK has never served. How far off will your model be there? Write a function that estimates it, for any model that takes the columns in `KNOWN`, and any table like `past`. The checker hands it a model that reports which rows it was shown.
"""


# %%
def mae_on_new_airports(model, table):
    """The cross-validated MAE, in minutes, on destinations that the model has not trained on."""
    raise NotImplementedError


check("jfk_new_airports", mae_on_new_airports)

# %% [markdown]
r"""
### Your turn: days that are new

Now for the question that you were hired to answer.
"""


# %%
def mae_on_later_days(model, table):
    """The cross-validated MAE, in minutes, on days after those that the model has trained on."""
    raise NotImplementedError


check("jfk_later_days", mae_on_later_days)

# %% [markdown]
r"""
Use them. <in-jupyterlab>In the next cell, score your `flight_model` on `past` in three ways: with shuffled folds, on new airports, and on later days. Give the `DummyRegressor` a turn as well.

**Predict first:** which of the three will be the lowest?
"""

# %%
# Your three scores, and the dummy's.

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The shuffled folds. The solution's pipeline has an MAE of 8.8 minutes with them, 9.7 on later days, and 10.3 on new airports, and yours should be near that. The dummy is off by 95. The gaps are milder than in the labs, because distance does most of the work, and a mile is a mile on any day and any route.

</details>

A model does not have *an* error. It has one for each kind of row that it may meet, and **the split has to imitate the use**.

---

**End of sitting 2.** You can build a model that takes raw rows, and score it on rows like those that will come next. What remains is to tune it, test it and let it go.
"""

# %% [markdown]
r"""
## 8. Search

`GridSearchCV` is your `choose_lambda` with cross-validation built in. You give it a **grid**: a dictionary of settings, each with the values to try. It scores every combination, and then trains the winner on all the rows that it was given.

A setting inside a pipeline is named by its step, two underscores, and its own name. `make_pipeline` names each step after its class, in lower case, and `bird_model.get_params()` lists them all.
"""

# %%
from sklearn.model_selection import GridSearchCV

grid = {"ridge__alpha": [0.01, 0.1, 1, 10, 100, 1000]}
bird_search = GridSearchCV(bird_model, grid, cv=folds, scoring=MAE).fit(X_birds, y_birds)

tried = pd.DataFrame(bird_search.cv_results_)
print("the winner:", bird_search.best_params_)
tried[["param_ridge__alpha", "mean_test_score", "std_test_score"]].round(2)

# %% [markdown]
r"""
Read the table, and not just the winner. (Where it says "test" it means the validation folds.) The first three settings are within a gram of each other, while the rounds scatter by about 20. So the winner won by luck, and the real finding is that anything up to 1 will do, and 100 is too much. That is common. **A search usually gains less than a better column does.**

Had the winner been at an end of the ladder and still improving, we would add rungs. With several settings the combinations multiply, and `RandomizedSearchCV` tries a fixed number of them at random.

### Your turn: tune the flight model

Search over at least four settings of your pipeline, in the way that suits a model for later days. Hand in the search after its `fit`.
"""

# %%
flight_search = None

check("jfk_search", flight_search)

# %% [markdown]
r"""
## 9. What does it rely on?

Before you trust a model, find out what it is using. Take a trained model, and rows that it has not seen. Shuffle one column, so that each bird gets some other bird's value, and score again. If the MAE goes from 230 to 400 grams, that column was worth 170 to the model. If nothing changes, the model was ignoring it. The rise is the column's **permutation importance**.

The test set is still locked away, so we cut some validation rows from the training set. `clone` makes an untrained copy of a model.
"""

# %%
from sklearn.base import clone
from sklearn.inspection import permutation_importance

X_fit, X_val, y_fit, y_val = train_test_split(X_birds, y_birds, test_size=0.3, random_state=0)
trial = clone(bird_search.best_estimator_).fit(X_fit, y_fit)
shuffled = permutation_importance(trial, X_val, y_val, scoring=MAE, n_repeats=10, random_state=0)

rises = pd.Series(shuffled.importances_mean, index=X_birds.columns).sort_values()

# %% alt="Shuffling species raises the error the most, then flipper length and sex. Shuffling island changes next to nothing."
fig, ax = plt.subplots(figsize=(6, 2.6))
ax.barh(rises.index, rises)
ax.set(xlabel="rise in MAE when the column is shuffled (g)")
fig.tight_layout()

# %% [markdown]
r"""
This is also your best chance of catching a leak: if one column towers over the rest and you cannot say why, find out when it is written down.

**Predict first:** `island` is worth next to nothing here. Does that mean that birds weigh the same on every island?
"""

# %%
bird_train.groupby("island")["body_mass_g"].mean().round()

# %% [markdown]
r"""
No: on Biscoe they are about a kilogram heavier, because that is where the Gentoos live. But the model knows the species, so the island tells it nothing new. Importance says what *this model* leans on. It does not say what is related to the target, let alone what causes it.

### Your turn: question the flight model
"""


# %%
def importances(model, table):
    """For each column in KNOWN, how many minutes the MAE rises when that column is shuffled.

    model:   already trained
    table:   flights that it has not seen
    returns: a Series, with the columns' names as its index
    """
    raise NotImplementedError


check("jfk_importance", importances)

# %%
# Train a clone of your model on January to August, and question it on September and October.

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

`distance` is worth about 115 minutes, `dest` about 2, and everything else next to nothing. That tower is no leak: you can say why it is there, and distances are known long before takeoff. A column that your pipeline drops scores exactly 0. One that scores a little *below* 0 was no help on these rows, or even misled the model.

</details>

## 10. The test, once

All the choosing is over. The search has already trained its winner on the whole training set, so we only have to ask it.

A score from 69 birds is partly luck, and we can say how much. The MAE is a mean, and the mean of $m$ independent numbers is typically off by their [standard deviation](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian) divided by $\sqrt{m}$. That is its **standard error**. About 19 times in 20, the truth is within two of those.
"""

# %%
from sklearn.metrics import mean_absolute_error

bird_winner = bird_search.best_estimator_
predicted = bird_winner.predict(bird_test[BIRD_NUMBERS + BIRD_WORDS])

misses = (predicted - bird_test["body_mass_g"]).abs()
margin = 2 * misses.std() / np.sqrt(len(misses))
print(f"test MAE: {mean_absolute_error(bird_test['body_mass_g'], predicted):.0f} ± {margin:.0f} g")

# %% [markdown]
r"""
Cross-validation promised 237, and the test agrees. Report both numbers, as in "about 230 grams, give or take 40". A rival who scored 220 on these birds would not have shown that theirs is the better model.

If the test score disappoints, report it all the same. You may go back and improve the model, but these rows have then helped to choose it, and the next honest score needs new ones.

### Your turn: open November and December

Hand in your final model, trained on `past`, with its MAE on `future`.

**Predict first:** write down the MAE that you expect.
"""

# %%
final_model, test_mae = None, None

check("jfk_test", (final_model, test_mae))

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The solution's model scores 10.8 minutes. Shuffled folds promised 8.8, and the time split 9.7, which was nearer and still too kind. Take the mean of the errors with their signs, and you will see why: its predictions are 8 minutes too short on average. It is winter again, and the model knows nothing of seasons. A second year of data would help more than any search.

Did you get about 17? Then `month` is among your numbers. From January to September the flights got faster, so the model learned "the later, the faster", and made December the fastest month of all. Cross-validation even *preferred* that model, since none of its rounds had to cross into a winter. **A split can only rehearse what the past contains.**

Do not trust a standard error here. Flights on one day share their weather, so they are far from independent, and the formula would claim too much.

</details>

## 11. Save, load, predict

A trained pipeline holds everything that it has learned: medians, scales, categories and weights. `joblib` writes it to a file, here beside this notebook. Any Python program can load that file, with no training data, and hand it raw rows. The second of these two birds has been badly recorded, and gets an answer all the same.
"""

# %%
import joblib

joblib.dump(bird_winner, "penguin_mass.joblib")

loaded = joblib.load("penguin_mass.joblib")
new_birds = pd.DataFrame(
    [
        [47.5, 15.0, 218, "Gentoo", "male", "Biscoe"],
        [38.0, np.nan, 187, "Adelie", "female", "Anvers"],
    ],
    columns=BIRD_NUMBERS + BIRD_WORDS,
)
print(loaded.predict(new_birds).round(-1), "grams")

# %% [markdown]
r"""
Loading such a file can run any code that its maker put in it, so **load only files that you trust**. And it is only sure to work with the version of scikit-learn that wrote it, so keep the notebook and the data that can make it again.

### Your turn: release it

Save your final model. Load it again, and ask it about a Delta flight (`"DL"`) to Seattle (`"SEA"`), 2,422 miles away, which was due to leave at 9 o'clock on January 6 and left 5 minutes late. Hand in the file's name and the predicted minutes.
"""

# %%
file_name, minutes = None, None

check("jfk_release", (file_name, minutes))

# %% [markdown]
r"""
## 12. After release

A model that has gone wrong does not crash. It goes on answering, just as confidently. Suppose that the airport across the river, Newark, fitted week 1's straight line to its summer flights, and released it on September 1. We follow its mean error week by week, *with* the sign, so that misses in the same direction show up. (`query` is a shorter way to pick rows. When the index holds dates, `resample("W")` is a `groupby` with a group for each week.)

**Predict first:** nobody touches the model. What will its error do?
"""

# %%
newark = pd.read_csv(DATA / "flights.csv.gz").query("origin == 'EWR' and month >= 6")
newark.index = pd.to_datetime(newark[["month", "day"]].assign(year=2013))
summer = newark[newark["month"] <= 8]

released = Ridge().fit(summer[["distance"]], summer["air_time"])
off_by = released.predict(newark[["distance"]]) - newark["air_time"]
weekly = off_by.resample("W").mean()

# %% alt="The weekly error stays within 6 minutes of zero until mid-October, then sinks to between 10 and 20 minutes too short in December."
fig, ax = plt.subplots(figsize=(7, 3.2))
ax.plot(weekly, marker="o")
ax.axhline(0, color="gray", linewidth=1)
ax.axvline(pd.Timestamp("2013-09-01"), color="black", linestyle=":", label="release")
ax.set(xlabel="week", ylabel="predicted − actual (minutes)")
ax.legend()
fig.tight_layout()

# %% [markdown]
r"""
For six weeks all is well. Then winter sets in, and by December the average flight takes over ten minutes longer than predicted. The model is the same, and the world has moved. That is called **drift**. So releasing a model includes deciding what to watch:

| Watch | Because | Known |
|---|---|---|
| the **inputs**: gaps, new categories, values outside the training range | a pipeline fills and ignores in silence, even when a whole column has gone blank or changed its unit | at once |
| the **predictions**: their mean and spread | a jump means that something upstream has changed | at once |
| the **errors**, with their sign, over time and by group | Newark's distances hardly changed, and only this showed the drift | when the truth arrives |

Decide beforehand how bad is too bad, and what you will do then. Usually you retrain on recent rows, compare the new model with the old on the latest of them, and keep the old file in case you have to go back.

## 13. When the answer is yes or no

Your first project is a classification, and very little changes. Say that we want a penguin's sex, which is hard to see, from its measurements. The last step becomes a classifier, and `StratifiedKFold` gives each fold the same share of each class.

One tool is new. To choose a threshold as in week 6, you need an $h$ for each row from a model that did not train on it. `cross_val_predict` collects those from the rounds of a cross-validation. It gives a column for each class, in sorted order, so column 1 is the probability of `True`. We can hand it the whole table, `sex` and all, because columns on no route are dropped.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

sexed = bird_train.dropna(subset="sex")
is_male = sexed["sex"] == "male"
routes = [
    ("numbers", for_numbers, [*BIRD_NUMBERS, "body_mass_g"]),
    ("words", for_words, ["species"]),
]
classifier = make_pipeline(ColumnTransformer(routes), LogisticRegression())

even_folds = StratifiedKFold(5, shuffle=True, random_state=0)
h = cross_val_predict(classifier, sexed, is_male, cv=even_folds, method="predict_proba")[:, 1]
pd.crosstab(sexed["sex"], h >= 0.5, colnames=["called male"])

# %% [markdown]
r"""
`pd.crosstab` counts each pair of values, which makes this a confusion matrix. A classifier's own `predict` always cuts at 0.5. When the two mistakes have different prices, take `h` from `predict_proba` and cut where it costs the least.

## Quiz
"""

# %%
quiz("from_table_to_model")

# %% [markdown]
r"""
## Summary

This is the order of work for any table. Keep it beside you in the projects.

| Step | Ask | Use |
|---|---|---|
| 1. Frame | What is known when? Which rows come next? What does a mistake cost? | a pencil |
| 2. Read | Are the types right, and the values believable? Where are the gaps? | `read_csv`, `describe`, `isna` |
| 3. Split | Does the test set look like the future? | `train_test_split`, or a date |
| 4. Look | What does the target depend on? | `groupby`, `scatter` |
| 5. Baseline | What does no skill score? | `DummyRegressor`, `DummyClassifier` |
| 6. Pipeline | Is everything that learns inside it? | `ColumnTransformer`, `make_pipeline` |
| 7. Validate | Do the folds imitate the use? | `cross_val_score` with `KFold`, `GroupKFold` or `TimeSeriesSplit` |
| 8. Search | Is the gain larger than the luck? | `GridSearchCV` |
| 9. Question | Does it rely on what it should? | `permutation_importance` |
| 10. Test | How good is it, give or take what? | the test set, once |
| 11. Release | Does the file work on raw rows? What will I watch? | `joblib`, and a chart of the errors |

You will go around steps 4 to 9 many times, and through step 10 once.
"""

# %% [markdown] next="project1_loans"
r"""
The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program, and packaged by Allison Horst, Alison Hill and Kristen Gorman. The flights are from the US Bureau of Transportation Statistics.

**Previous:** [Week 6: Diagnosing models](week06_diagnosing_models.ipynb) · **Next:** [Project 1: Loans](project1_loans.ipynb)
"""
