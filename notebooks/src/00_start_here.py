# %% [markdown]
r"""
# Start here

In ordinary programming, you write the rule and the computer follows it. In **machine learning**, you give the computer
examples with the right answers, and it finds the rule. That is how programs learn to recognize spam, read handwriting or price a house.

Try it by hand first. Biologists in Antarctica measured 342 penguins of three species. Can you recognize the Gentoos, the largest
species, with only a ruler? Use this rule: *it is a Gentoo if its flipper (wing) is longer than some cutoff.*

<not-on-web>Click the gray cell below and press **Shift + Enter** to run it. (No slider? See [If something went wrong](#If-something-went-wrong).) </not-on-web>**Drag the slider until the rule makes as few mistakes as possible.**
"""

# %%
import numpy as np

from coursekit import check, datasets, hint, my, problem, progress, quiz, solution
from coursekit.labs import week00 as labs

penguins = datasets.load("penguins").dropna(subset="flipper_length_mm")
flippers = penguins["flipper_length_mm"].to_numpy()
is_gentoo = (penguins["species"] == "Gentoo").to_numpy()

labs.flipper_rule(flippers, is_gentoo).show()

# %% [markdown]
r"""
Each mark on the left is one bird. The marks are spread up and down only so that you can see them. No cutoff gets every bird right, because some birds of the other species have longer flippers than some Gentoos.

What you just did has four parts. So does nearly every method in this course.

| Part | With the penguins |
|---|---|
| **Examples** with known answers | 342 birds, each with its flipper length and species |
| A **model**: a rule with adjustable numbers, its **parameters** | "Gentoo if longer than the cutoff" |
| A score that says how good the model is | the share of birds that it gets right |
| **Training**: a search for the parameters with the best score | you, dragging the slider |

Next you will give the score and the search to the computer.

## Work it out by hand

The score on the right of the picture is the **accuracy**: the number of right predictions, divided by the number of examples. Write 1 for
"Gentoo" and 0 for "not Gentoo". Here are four made-up birds, and a cutoff of 200 mm:

| Flipper (mm) | Prediction | Truth | Right? |
|--:|--:|--:|---|
| 185 | 0 | 0 | yes |
| 203 | 1 | 0 | no |
| 212 | 1 | 1 | yes |
| 225 | 1 | 1 | yes |

The accuracy is 3/4, or 0.75. Now it is your turn. <not-on-web>Run the cell. </not-on-web>Type your answer in the box, and press **Enter**.
"""

# %%
problem("accuracy_by_hand")

# %% [markdown]
r"""
## Write it in code

Now write the same calculation as a function. Its inputs are NumPy arrays, which are like lists of numbers. `(m,)` is the shape of an array of `m` numbers.
A `for` loop works. So does `predictions == y`, which compares the arrays entry by entry.

Replace the line `raise NotImplementedError` with your code, and press **Ctrl + Enter**. To see how mistakes are explained, try
`return np.sum(predictions == y)` first. If you need help, click **Hint 1** under the result.
"""


# %%
def accuracy(predictions, y):
    """The share of the predictions that are right.

    predictions: (m,) array of 0s and 1s
    y:           (m,) array of the true 0s and 1s
    returns:     one number between 0 and 1
    """
    raise NotImplementedError


check(accuracy)

# %% [markdown]
r"""
## Let the computer search

This cell tries each cutoff on the slider, and keeps the one with the highest accuracy. In the installed course, `my.accuracy` means your `accuracy` if it has passed its check, and the course's
until then. So an unsolved exercise never stops you.
"""

# %%
best_cutoff, best_score = None, 0
for cutoff in range(170, 233, 2):
    score = my.accuracy(flippers > cutoff, is_gentoo)  # True counts as 1
    if score > best_score:
        best_cutoff, best_score = cutoff, score

print(f"best cutoff: {best_cutoff} mm, with accuracy {best_score:.3f}")

# %% [markdown]
r"""
That is machine learning: nobody typed 206 into the program. It came from the examples.

A picture with a slider is called a **lab**. In the installed course, labs can run your code too. Here is the first one again, with `accuracy` passed in. Check that 206 mm is the top of the curve.
The small text under the picture says whose code is running.<not-on-web> After you change your function, run the lab's cell again.</not-on-web>
"""

# %%
labs.flipper_rule(flippers, is_gentoo, accuracy).show()

# %% [markdown]
r"""
Two questions are still open, and much of the course answers them. Trying every value works for one parameter, but how do you search when there are
thousands? That is week 1. And the rule fits the birds that it was trained on, but will it work on new birds? Weeks 2 and 6 answer that.

## The course

You need Python and school algebra. All other mathematics is explained when it is needed, and again more slowly in the [math primer](math_primer.ipynb), which you need not read ahead.
If `X[:, 1]`, `X.shape` or `X @ theta` is new to you, do the [NumPy refresher](numpy_refresher.ipynb) before week 1. To look something up later, use the [glossary](glossary.ipynb) or the [formula sheet](formula_sheet.ipynb).

A week is one lesson, or **notebook**, divided into **sittings** of about an hour. When it says *predict first*, make your guess before you go on. Each week ends with
**On your own**, a task on new data that shows you what you can do without help. **Going deeper** is optional. Three **projects** give you a client's letter and a file, and score
your predictions on rows whose answers you cannot see.

| Notebook | The question | What you build | Sittings |
|---|---|---|---|
| [1. Linear regression](week01_linear_regression.ipynb) | What is this house worth? | a cost function, gradient descent | 4 |
| [2. Many features](week02_multivariate_regression.ipynb) | What else matters besides its size? | feature scaling, the normal equation, curves | 4 |
| [3. Logistic regression](week03_logistic_regression.ipynb) | Is this tumor malignant? | a classifier, regularization | 6 |
| [4. Neural networks](week04_neural_networks.ipynb) | Can a model find its own features in handwriting? | logic gates, forward propagation | 4 |
| [5. Backpropagation](week05_backpropagation.ipynb) | How can a network learn its weights? | backpropagation, gradient checking | 7 |
| [6. Diagnosing models](week06_diagnosing_models.ipynb) | What is wrong with my model, and what would help? | cross-validation, learning curves, precision, recall, F₁ | 6 |
| [From a table to a model](from_table_to_model.ipynb) | How long will this flight be in the air? | a scikit-learn pipeline, from a CSV file to a saved model | 7 |
| [Project 1: Loans](project1_loans.ipynb) | Who should get the loan? | a decision rule, and an audit of it | 4 |
| [7. Support vector machines](week07_support_vector_machines.ipynb) | Which boundary is best, and is this message spam? | a kernel, a grid search, a spam filter | 6 |
| [8. Clustering and PCA](week08_clustering_and_pca.ipynb) | Which people should three T-shirt sizes fit? | K-means, photo compression, PCA | 6 |
| [9. Anomalies and recommenders](week09_anomalies_and_recommenders.ipynb) | Is this reading normal, and what should I watch tonight? | an anomaly detector, a collaborative filter | 7 |
| [10. Learning at scale](week10_learning_at_scale.ipynb) | Will this flight be late? | stochastic descent, map-reduce on Dask | 5 |
| [11. Photo OCR](week11_photo_ocr.ipynb) | What does this picture say? | a three-stage pipeline, ceiling analysis | 6 |
| [12. Modern networks](week12_modern_networks.ipynb) | Can a network learn new digits from five examples? | softmax, ReLU, Adam, the training loop, transfer learning | 6 |
| [13. Trees and ensembles](week13_trees_and_ensembles.ipynb) | What is a diamond worth? | a tree, a forest, boosting | 6 |
| [Project 2: Concrete](project2_concrete.ipynb) | How strong is a mix that nobody has poured? | features, and a score that holds for new mixes | 3 |
| [14. Content recommenders and fairness](week14_content_recommenders_and_fairness.ipynb) | Can we recommend a film that nobody has rated, and whom does a model fail? | two towers, retrieval, an audit by group | 6 |
| [15. Reinforcement learning](week15_reinforcement_learning.ipynb) | Can a program learn to balance a broom by trying? | value iteration, Q-learning, a Q-network | 6 |
| [Review: Find the bug](review.ipynb), in parts after weeks 5, 6, 10 and 15 | It runs, so why is it wrong? | sixteen repairs | 7 |
| [Project 3: Riders](project3_riders.ipynb) | How many will ride the train in two weeks? | a forecaster, to a plan of your own | 5 |
| [16. Deep learning](week16_deep_learning.ipynb) | Optional. Can a network still read a digit that has moved? | automatic differentiation, a convolutional network, a PyTorch training loop | 7 |
| [17. Language](week17_language.ipynb) | Optional. Does a small transformer predict Jane Austen better than counting does? | word embeddings, a language model that writes, attention | 7 |
| [Your own data](your_own_data.ipynb), any time after week 6 | What can be predicted from my table? | a diagnosis of your CSV or Excel file | 1 |

### If you have half the time

This **core route** takes about half of the sittings, and prepares you to do a project on a table of data alone:

1. Weeks 1, 2, 3 and 4, and the first three sittings of week 5.
2. Week 6, From a table to a model, and Project 1.
3. Week 8, week 13, and Project 2.

You can add the other weeks later. Weeks 11, 12 and 14 to 17 need the rest of week 5.

## Your progress

The course remembers what you have done.<not-on-web> When you come back, run the first cell of this page
and then this one, and follow its link.</not-on-web>
"""

# %%
progress()

# %% [markdown]
r"""
A quiz question or a problem that you miss is asked again, until you get it right at the first try. Wait a day or two before you
try again: that helps you remember it.
"""

# %%
quiz("review")

# %% [markdown] next="numpy_refresher"
r"""
## Working in the notebooks

<in-jupyterlab>These notebooks are your own copies, so write in them freely. When the course is updated, your
answers and notes move into the new lessons, and your old files are kept in a folder called
`earlier`. Next time, `coursekit start` opens the notebook that you saved last.

A slider also follows the arrow keys, and one that stands for time has a play button. <in-jupyterlab>To set a slider
exactly, click the number beside it, type a value and press **Enter**. If your function is written but wrong, a lab also has a switch that shows what it does.

### If something went wrong

<in-jupyterlab>| What you see | What to do |
|---|---|
| `ModuleNotFoundError` | This JupyterLab belongs to a Python that does not have the course. Close it and start again with the README's command. If it offers several kernels, choose the plain *Python 3* one. |
| `NameError` | An earlier cell has not been run. Choose **Run → Run All Cells**. |
| A gray slider that says "Switched off" | A slider needs the *kernel*, the running Python behind the page, and that has stopped since the cell was run. After a restart, every lab stays off until its cell is run again. Click the cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**. |
| A picture with no slider, or only "Loading widget…" | Run the cells down to it. If that does not help, reload the browser tab; if that fails too, start again with the README's command. |
| `[*]` beside a cell, and nothing happens | The cell is still running. **Kernel → Interrupt Kernel** stops it. |

## Notation

You need not memorize these. Each symbol is introduced when it is needed, and you can look it up here later.

| Symbol | In code | Meaning |
|---|---|---|
| $m$ | `m`, `len(y)` | the number of examples |
| $n$ | `n` | the number of features, the things measured about each example |
| $x^{(i)}$ | `X[i - 1]` | the features of example $i$; the $(i)$ is a row number, not a power |
| $x^{(i)}_j$ | `X[i - 1, j]` | feature $j$ of example $i$; column 0 holds the constant $x_0 = 1$ |
| $y^{(i)}$ | `y[i - 1]` | the right answer for example $i$; math counts examples from 1, Python from 0 |
| $\theta$ (theta) | `theta` | the parameters: the adjustable numbers in the rule |
| $h_\theta(x)$ | `h` | the hypothesis: the rule's prediction for $x$ |
| $h - y$ | `h - y` | the error: prediction minus truth; $y - h$ is called the residual |
| $J(\theta)$ | `J` | the cost: how badly the rule does |
| $\alpha$ (alpha) | `alpha` | the learning rate |
| $\lambda$ (lambda) | `lam` | the strength of regularization |

Many books and libraries write a model as $w \cdot x + b$. That is the same thing in other letters:
the *bias* $b$ is our $\theta_0$, and the *weights* $w$ are $\theta_1, \dots, \theta_n$. The formula sheet has [a full table](formula_sheet.ipynb#Other-notations), with scikit-learn's names too.

The order of topics follows Andrew Ng's machine learning syllabus. This course is independent: it is
not affiliated with or endorsed by him, Coursera or DeepLearning.AI. The penguins were measured by
Kristen Gorman and the Palmer Station Long Term Ecological Research program.

**Next:** [A NumPy refresher](numpy_refresher.ipynb), or straight to [Week 1: Linear regression](week01_linear_regression.ipynb)
"""
