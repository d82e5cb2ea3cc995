# %% [markdown]
r"""
# Your own data

Every table in this course was chosen because it had something to teach. Yours was not. It may
have gaps, a column of dates in three spellings, and no pattern at all. This notebook runs week 6's
whole method on it, opens four labs on your rows, and leaves you a model that you can use on new ones.

You need a CSV file or a spreadsheet with one example in each row, and
one column that you would like to predict from the others: the **target**. It needs thirty rows, with ten
of each class, and a few hundred for answers that you can trust. Your file is never changed, and
never leaves this computer. A few of its rows will be quoted in the outputs, so clear those before you
share the notebook.

Allow an hour. Sections 5 and 6 use weeks 8 and 9, and the rest need the course up to week 6.
If you have no table yet, the notebook starts on week 6's thyroid records, and the folded notes describe those.
"""

# %%
import numpy as np
import pandas as pd
from sklearn.metrics import get_scorer

from coursekit import datasets, diagnose
from coursekit.labs import own_data as labs

# %% [markdown]
r"""
## 1. Choose a table

<in-jupyterlab>Run the next cell. Type your file's path and press Enter, or upload the file, and pick the target.
Then choose **Run → Run All Cells**. The form remembers your choice, also after a restart, and an uploaded file is saved beside this notebook.
You can also write the choice into the cell: `labs.choose_table("sales.csv", "revenue")`.
A plain name like that means a file beside this notebook. Add `sheet="2024"` for another sheet than the largest, or
`encoding="cp1251"` if the letters come out wrong. A file with no names on top gets columns called 1, 2, 3, and `header=True` or `header=False` settles any doubt.
"""

# %% tags=["varies"]
choice = labs.choose_table()

# %% [markdown]
r"""
## 2. The diagnosis

`diagnose` does what you did by hand in week 6, in the same order:

1. It drops what cannot be used, such as duplicate rows and customer numbers, and tells you so.
2. It deals the rows 60/20/20 into training, validation and test: at random, unless they come in families or in order of time. Section 8 shows why that matters.
3. A few validation rows can be lucky, so it uses week 6's cross-validation: it holds out several **folds** in turn, and pools their predictions. The test rows are in no fold.
4. In each fold it fills the gaps, one-hot encodes the categories and scales the features, using only the rows that it trains on.
5. It fits linear or logistic regression at degrees 1 to 4 and fifteen values of λ. This is *the course's model*. The lowest validation cost wins; in a near tie, the simpler model does. For more than two classes it uses softmax regression, from week 12.
6. It also trains boosted trees, from week 13. They are the baseline. If they are clearly better, they become *your model*, and otherwise the course's model does.
7. It scores the test rows, and gives a verdict. Last, it trains your model again on all the rows.

The score is R² for an amount and accuracy for classes, or F₁ if one of two classes is rare. All three are 1
at best. To week 6's four verdicts it adds a fifth, **no signal**, for when no model ranks new rows better than chance.

**Predict first:** write down the score that would make the model worth using, and the column that you expect to matter most.
A number is much easier to judge if you named one before you saw it.
"""

# %% tags=["varies"]
result = diagnose(choice.table, choice.target)
result

# %% [markdown]
r"""
Read it in this order.

**The verdict and the scores.** "Good fit" means that the model has got about what there is to get from these
columns. It does not mean that the score is high enough for you. "Uncertain" means that the rows are too few to tell this verdict from another.
If your model is the trees, there are two verdicts: one for them, and one for the course's model. The sentence "On the next rows, expect…" is the score to tell other people.

**The warnings, and how the columns were read.** If a column was misread, the scores are about some other
problem than yours. Look hardest at a warning that a column *gives the target away*. A "date of cancellation"
predicts perfectly who will cancel, and is empty on the day that you need the prediction. That is called a
**leak**, and no curve can reveal it, because it is in the test rows too. Only you know what will be known when.

**Which columns matter.** Shuffle one column among the validation rows, so that each row gets some other row's value, and score the model again.
What it loses is that column's **permutation importance**. Was your guess at the top? A column that you never thought of, far ahead of the rest, is often a leak.

**The worst errors.** Open your file at those rows. (A file's rows are numbered as a spreadsheet shows them, and a DataFrame's by its index.) Some will be typing mistakes, which you can mend. The others
often share something that no column records, and that is your next feature.

<details><summary><b>With the thyroid records</b></summary>

The course's model has high bias. Its F₁ is about 0.83 on the very rows that it trained on, and 0.81 on unseen ones. The trees reach 0.93 on those unseen rows, so you get the trees.
The two learning curves have nearly met, above the baseline, so more patients would hardly help the course's model. Of the 25 columns, two blood tests, FTI and TSH, do nearly all the work.

Notice also how rough the test score is. It rests on 28 sick patients, and luck alone could move the trees' 0.84 by 0.10.

</details>

When you know more than `diagnose` does, tell it, as in `diagnose(choice.table, choice.target, ignore=["notes"])`:

| Add | When |
|---|---|
| `ignore=["a", "b"]` | those columns leak, or will not be available |
| `keep=["dose"]` | a real measurement was taken for an identifier, or one of its values for a code that means "missing" |
| `categories=["store"]` | a column's numbers are only names |
| `group="farm"`, `time="week"` or `split="random"` | the next rows will come from new farms, from later weeks, or from the same mix as these |
| `baseline=0.95` | a person or an earlier model reaches that score |
| `task="regression"` or `task="classification"` | the target has a few whole values, such as stars, and was taken the wrong way |
| `decimal="comma"`, `dates="dmy"` | it asks, because `1.234` or `01/02/2024` could be read in two ways |
| `seed=1` | you want to see whether the verdict survives another split |

## 3. Lab: λ and the degree

Here is the course's model at every setting that was tried. On the left are its predictions for validation rows: against the true amounts, or as one strip
of probabilities for each class. Set the degree to its highest, and drag λ from one end to the other.

**Predict first:** at the highest degree, will the best λ be larger or smaller than at degree 1?
"""

# %%
labs.regularization(result).show()

# %% [markdown]
r"""
<details><summary><b>With the thyroid records</b></summary>

Larger: the curve is lowest at 100, against 3. Degree 4 has 490 terms to keep in check. With the smallest λ its training cost is
almost 0, and nearly every dot sits at 0 or 1, including the ones at the wrong end. With the largest, all the dots
crowd together near 0.05, the share of patients who are sick. The sick patients still get slightly higher values than the others, so a carefully placed threshold keeps a fair F₁. But these probabilities are useless, and the cost shows that.

No setting beats degree 1. So the bias is not of a kind that more powers can cure, and we will come back to it in section 7.

</details>

## 4. Lab: the threshold

A probability becomes a decision only when you choose a threshold. This lab shows your model's probabilities for the validation rows.
Its advice names the threshold with the highest F₁. That need not be the one with the fewest mistakes, or the best one for you. With several classes, the lab sets the rarest against the rest,
and `positive="name"` picks another. If your target is an amount, it asks "is this row in the top tenth?" and trains a classifier for that on one split;
`positive=500` asks "is it at least 500?".

**Predict first:** in your problem, how many false alarms would you accept to avoid one miss? Find the threshold at which that trade stops paying.
"""

# %%
labs.threshold(result).show()

# %% [markdown]
r"""
<details><summary><b>With the thyroid records</b></summary>

At 0.5 the trees miss 10 of the 113 sick patients and raise 7 false alarms. At 0.083 they miss 6, and raise 29. So each extra patient
found costs five or six needless second tests. F₁ is lower there, but a doctor would accept that price.

</details>

With two classes, you can put the threshold that you chose into the model. If you gave the lab a `positive`, give it here too.

```python
cautious = result.model.with_threshold(0.083)
cautious.predict(choice.table)  # and cautious.save("cautious.json") keeps it
```

## 5. Lab: K

Now set the target aside. Do your rows fall into natural groups? This is week 8's elbow lab on the training rows, using the columns that hold
measurements, scaled. <in-jupyterlab>Name two, as in `columns=["age", "income"]`, to see the clusters in their own units.

**Predict first:** if you believe that there are three kinds of customer, the curve should bend at 3. Does it?
"""

# %%
labs.clusters(result).show()

# %% [markdown]
r"""
<details><summary><b>With the thyroid records</b></summary>

There is no elbow. Up to K = 7, every new cluster takes off about a seventh of what is left. The patients are one cloud with thin tails,
and K-means slices it wherever you ask it to. Most real tables look like this. Slices can still be useful, as T-shirt sizes are, but they
are your choice and no discovery.

</details>

## 6. Lab: ε

Could you find the rare rows without ever having seen one? The lab fits week 9's Gaussian to the *other* training rows, in the two most useful measurements, and
flags the validation rows that it finds unlikely. It takes `positive` and `columns` as above. It uses one split and not all the folds, so it has fewer validation rows than the diagnosis.

**Predict first:** will its best F₁ be above or below the threshold lab's?
"""

# %%
labs.anomalies(result).show()

# %% [markdown]
r"""
<details><summary><b>With the thyroid records</b></summary>

Below, at 0.77 against 0.93, which is not bad for a model that was fitted to healthy people only. Look at the false alarms *above* the ring.
Those patients have far too much of the hormone TT4, where the sick have too little. They are unusual, all right, in the opposite way, and a density cannot tell
one kind of unusual from another. If your positive rows are ordinary in every column, this lab will find nothing, and that is an answer too.

</details>

## 7. Going around the loop

A diagnosis is worth only what you do next. So here is one more round, on the thyroid records whichever table you chose, as a pattern to copy.

The course's model had high bias, so it needs a feature that a polynomial cannot build. The diagnosis has already tried logarithms, and gained nothing. So ask what the trees do better. They lean on two columns.
TSH is the signal by which the body asks for thyroid hormone, and FTI measures how much it gets. In this table TSH runs from 0 to 530,
so in a weighted sum, 19 is nearly nothing. But 19 is already a sick person's value. What marks the illness is a *step*: TSH is raised at all, **and** FTI is low. A tree can ask exactly those two questions. We can give the answer to the course's model as a column.

Where should the two steps go? That is something learned from data, so the test rows must have no part in it. We use the training rows, which `split` lists, and put each step where it keeps 95% of the sick there.
"""

# %%
thyroid = datasets.load("thyroid")
before = diagnose(thyroid, "hypothyroid")

sick = thyroid.loc[before.split["train"]].query("hypothyroid == 1")
raised = round(np.nanquantile(sick["TSH"], 0.05), 1)
low = round(np.nanquantile(sick["FTI"], 0.95), 1)
thyroid["unanswered"] = (thyroid["TSH"] >= raised) & (thyroid["FTI"] <= low)
after = diagnose(thyroid, "hypothyroid")

# %%
print(f"the new column: TSH ≥ {raised} and FTI ≤ {low}")
for name, outcome in [("before", before), ("after", after)]:
    print(f"{name:>6}: validation F₁ {outcome.scores['validation']:.2f}, {outcome.verdict}")

# %% [markdown]
r"""
One column has done what 456 extra polynomial terms could not: the course's model is now about as good as the trees. The gain is a little too high, because the folds include the rows on which we placed the steps.

We compared the *validation* scores on purpose. Every run scores the same test rows, as long as the rows and the seed stay the same. If you keep the changes that raise the test score,
you are choosing on the test set, and its score will be too good, as at the start of week 6. Steer by validation, and believe the test score of the last round only.

## 8. Which rows come next?

A test score is a forecast: the model will do about this well on the rows that come next. It holds only if the test rows are strangers to the model in the same way that those will be.

Here is a clinic that we make up. Each of 100 patients comes in six times, and their five measurements barely change between visits. Who is ill is decided by tossing a coin, so there is nothing to learn.

**Predict first:** if the 600 rows are dealt at random, what accuracy will the test rows give?
"""

# %%
rng = np.random.default_rng(0)
patient = np.repeat(np.arange(100), 6)
measured = rng.normal(size=(100, 5))[patient] + rng.normal(0, 0.05, (600, 5))
ill = rng.choice(["yes", "no"], 100)[patient]
visits = pd.DataFrame(measured, columns=list("abcde")).assign(patient=patient, ill=ill)

clinic = diagnose(visits, "ill")
print(f"dealt at random:  accuracy {clinic.random_split_score:.2f}")
print(f"dealt by patient: accuracy {clinic.scores['test']:.2f}, {clinic.verdict}")

# %% [markdown]
r"""
Nearly perfect, on coin tosses. Dealt at random, almost every test visit has a few visits by the same patient among the training rows. The model learns to recognize people, and recalls what it was told about each.
Tomorrow's patient is someone new, so the honest test keeps all of a patient's rows on one side. That is a **group split**, and it finds what is really there: nothing.

Time plays the same trick. It is easy to guess Wednesday's share price if you have studied Tuesday's and Thursday's, but in use you will never have Thursday's. So when the target drifts with a date, each fold is predicted from the rows before it, and the latest rows are the test: a **time split**.

A time split brings three more things to read:

- The scores include the **naive forecasts**, which need no model: repeat the last value, or repeat the same time one day, week or year earlier. A model that loses to one of them is not worth using.
- A date can give a trend, a season, a weekday and an hour as features. Each is kept only if it helps to predict later rows. *How the columns were read* lists those that did.
- The expected score holds only as far ahead as it was tested. The summary says how far that is.

`diagnose` looks for both, and says under *The split* what it did. Check that against your plans. A neighborhood repeats just as a patient does, yet the next house will be in a neighborhood that you already know, so there a random split is right.

## 9. Taking the model away

`predict` takes new rows just as they come: a file, a DataFrame, or one row as a dictionary. It reads their cells as it read the training table's.
If a value is a little outside the range that the model has seen, you get a prediction and a note. If it is far outside, you get the reason and no prediction: `nan` for an amount, and `None` for a class.

Let us ask about a typical patient, who has the median of every measurement, and then about the same patient with two blood tests changed.
"""

# %%
someone = thyroid.median(numeric_only=True).to_dict() | {"sex": "F"}
changed = someone | {"TSH": 40, "FTI": 30}

print(before.model.contents.description, "predict", before.predict([someone, changed]))
before.model.probabilities([someone, changed]).round(2)

# %% [markdown]
r"""
With a raised TSH and a low FTI, the answer turns from 0, healthy, to 1. That tells you what the model leans on, but not what would happen if you changed those things in a person. A column that predicts the target need not *cause* it: umbrellas predict rain.

To keep your own model, and the diagnosis as a page that opens in any browser:

```python
result.save("model.json")  # coursekit.load_model("model.json") brings it back
result.save_report("report.html")
```

`save` replaces only a model of the same table and target. For another table, choose another name.

<in-jupyterlab>A terminal (**File → New → Terminal**) can do it all without a notebook. The second line copies the new rows into `predicted.csv`, with a column of predictions added:

```sh
coursekit diagnose sales.csv --target revenue --save model.json --report report.html
coursekit predict model.json next_month.csv --out predicted.csv
```

## 10. Your turn: the same model without this course

You do not need `diagnose` any more. `result.pipeline_code` is your model as plain scikit-learn code. You have written most of its steps yourself.
"""

# %% tags=["varies"]
print(result.pipeline_code)

# %% [markdown]
r"""
The next cell runs that code, which defines `pipeline`. It then trains the pipeline on the training rows, and scores it on the validation rows. This is one split and not several folds, so the score will differ a little from the diagnosis.

1. <in-jupyterlab>Run the cell, and write down the score.
2. Delete its first line. Copy the code printed above into its place, and run the cell again. The score must be the same.
3. Change one thing, and predict the effect before you run the cell. For trees, try `max_leaf_nodes=2`, so that each tree asks only one question. For the course's model, make λ a thousand times larger: it is the `alpha`, or the number after `C=1 /`.
4. Remove the most important column from its list, and run the cell again. Does the score fall by as much as that column's permutation importance?
"""

# %% tags=["varies"]
exec(result.pipeline_code)

X_train, y_train = result.data("train")
X_val, y_val = result.data("validation")
pipeline.fit(X_train, y_train)
print(f"validation score: {get_scorer(result.metric)(pipeline, X_val, y_val):.3f}")

# %% [markdown] next="glossary"
r"""
<details><summary><b>With the thyroid records</b></summary>

Without FTI the score falls far less than FTI's permutation importance, 0.79. Shuffling breaks a model that relies on the column. A model that is trained without it can use other columns in its place, here TT4 and T4U, from which FTI is calculated.

</details>

When you have finished changing the pipeline, score it once on `result.data("test")`. Then fit it on all your rows, and it is ready to use.

The thyroid records come from the Garavan Institute in Sydney, by way of Ross Quinlan.

**Previous:** [Week 17: Language](week17_language.ipynb) · **Next:** [Glossary](glossary.ipynb)
"""
