# %% [markdown]
r"""
# Start here

In this course you learn machine learning by building it. Each week takes a question about real
data, works out the method that answers it, and has you write that method in a few lines of NumPy.
Then you drag sliders until you can predict what it will do. You need Python and school algebra.
Everything else, calculus included, is explained when it comes up, and again more slowly in a
[math primer](math_primer.ipynb).

This page takes five minutes, and shows you how the course works by doing one of everything.
Been here before? <in-jupyterlab>Run the first cell, then go to [Your progress](#Your-progress).

## Does it run?

<in-jupyterlab>Click the gray cell below and press **Shift + Enter**. That runs it and moves on to the next.
"""

# %%
import numpy as np

from coursekit import check, datasets, hint, progress, quiz, solution
from coursekit.labs import week00 as labs

penguins = datasets.load("penguins").dropna(subset="flipper_length_mm")
print(f"Everything is installed, and {len(penguins)} penguins are waiting.")

# %% [markdown]
r"""
<in-jupyterlab>If a line about penguins has appeared under the cell, the course is installed. Your notebooks begin
with nothing under their cells: every number and picture will be computed on your own machine, when
you ask for it. So when a lesson says *predict first*, make your guess before you run the next cell.

## A lab

Biologists in Antarctica measured these penguins, which belong to three species. Could you pick out
the Gentoos, the largest kind, with nothing but a ruler? Try a rule: *call it a Gentoo if its flipper
is longer than some cutoff.*

A slider sets the cutoff. Drag it, or click it and use the arrow keys, until the rule makes as few
mistakes as you can manage.

<in-jupyterlab>Run the cell to get the slider. If the picture follows it, every lab in the course will work. If it
does not, see the table further down.
"""

# %%
flippers = penguins["flipper_length_mm"].to_numpy()
is_gentoo = (penguins["species"] == "Gentoo").to_numpy()

labs.flipper_rule(flippers, is_gentoo).show()

# %% [markdown]
r"""
<details><summary><b>What you should have found</b> (click to unfold)</summary>

The best cutoff on the slider is 206 mm. It gets 8 of the 342 birds wrong, and no cutoff gets them
all right, because the longest flippers of the other species overlap the shortest of the Gentoos'.

</details>

You have just done machine learning by hand. You had **examples** with known answers, a **rule** with
an adjustable number in it, a **score** for the rule, and a **search** for the best score. Nearly every
method in this course is those four things, with a richer rule and the search left to the computer.

A slider that stands for time, such as the steps of a search, also has a play button. <in-jupyterlab>To set any slider
exactly, click the number beside it, type a value and press **Enter**: it goes to the nearest notch.

### If something went wrong

<in-jupyterlab>| What you see | What to do |
|---|---|
| `ModuleNotFoundError` | This JupyterLab belongs to a Python that does not have the course. Close it and start again with the README's command. If it offers several kernels, choose the plain *Python 3* one. |
| `NameError` | An earlier cell has not been run. Choose **Run → Run All Cells**. |
| A gray slider that says "Switched off" | A slider needs the *kernel*, the running Python behind the page, and that has stopped since the cell was run. After a restart, every lab stays off until its cell is run again. Click the cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**. |
| A picture with no slider, or only "Loading widget…" | Run the cells down to it. If that does not help, reload the browser tab; if that fails too, start again with the README's command. |
| `[*]` beside a cell, and nothing happens | The cell is still running. **Kernel → Interrupt Kernel** stops it. |

## An exercise

The lab scored each cutoff by its **accuracy**: the share of birds for which the prediction equals the
truth. Now write that score yourself. <in-jupyterlab>Replace the line `raise NotImplementedError` with your code,
and run the cell.

<in-jupyterlab>Get it wrong on purpose first, with `return np.sum(predictions == y)`, and read what `check` says.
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
<in-jupyterlab>`check` runs your function on several inputs, on your own computer, and accepts any code that gives
the right answers. When you are stuck, click **Hint 1** under its verdict. Each hint gives away a
little more and has the next folded inside it, and the last one holds the solution. Open one, then
try again before you open another. Once you pass, you can unfold the course's version and compare.

<in-jupyterlab>Labs can run on your code. Here is the same lab with your function handed in, and the small print
under the picture says whose `accuracy` is at work. Until yours passes, the course's stands in, so an
unsolved exercise never holds you up. If yours is written but wrong, you also get a switch that lets
you watch it misbehave. A lab takes your function as it is at that moment: after changing it, run the
lab's cell again.
"""

# %%
labs.flipper_rule(flippers, is_gentoo, accuracy).show()

# %% [markdown]
r"""
## Your progress

<in-jupyterlab>The course remembers the exercises, tasks and projects that you finish, and your quiz answers. Run this
cell whenever you come back, and follow its link to where you left off.
"""

# %%
progress()

# %% [markdown]
r"""
<in-jupyterlab>A quiz question that you miss comes back here until you get it right at the first try. Leave it for
a day or two: an answer that you have to dig for stays with you longer than one you have just read.
"""

# %%
quiz("review")

# %% [markdown] next="numpy_refresher"
r"""
<in-jupyterlab>These notebooks are your own copies, so write in them freely. When the course is updated, your
answers and notes move into the new lessons, and the files as you left them go into a folder called
`earlier`. Next time, `coursekit start` opens the notebook that you saved last.

## The course

A week is one notebook, divided into **sittings** of about an hour. A table at its top lists them, and
the text tells you when you have reached a good place to stop. After the summary comes **On your own**:
the week's method on new data, with no stub to fill in. Do that one, because it is where you find out
what you know. **Going deeper** is for the curious: no quiz and no later week needs it.

Between the weeks stand three **projects**. Each gives you a client's letter, a file and some empty
cells, and scores you on rows whose answers you cannot see.

| Notebook | The question | What you build | Sittings |
|---|---|---|---|
| [1. Linear regression](week01_linear_regression.ipynb) | What is this house worth? | a cost function, gradient descent | 4 |
| [2. Many features](week02_multivariate_regression.ipynb) | What else matters besides its size? | feature scaling, the normal equation, curves | 3 |
| [3. Logistic regression](week03_logistic_regression.ipynb) | Is this tumor malignant? | a classifier, regularization | 3 |
| [4. Neural networks](week04_neural_networks.ipynb) | Can a model find its own features in handwriting? | logic gates, forward propagation | 3 |
| [5. Backpropagation](week05_backpropagation.ipynb) | Which weight is to blame? | backpropagation, gradient checking | 4 |
| [6. Diagnosing models](week06_diagnosing_models.ipynb) | What is wrong with my model, and what would help? | cross-validation, learning curves, precision, recall, F₁ | 4 |
| [From a table to a model](from_table_to_model.ipynb) | How long will this flight be in the air? | a scikit-learn pipeline, from a CSV file to a saved model | 3 |
| [Project 1: Loans](project1_loans.ipynb) | Who should get the loan? | a decision rule, and an audit of it | 2 |
| [7. Support vector machines](week07_support_vector_machines.ipynb) | Which boundary is best, and is this message spam? | a kernel, a grid search, a spam filter | 4 |
| [8. Clustering and PCA](week08_clustering_and_pca.ipynb) | What bodies should three T-shirt sizes fit? | K-means, photo compression, PCA | 4 |
| [9. Anomalies and recommenders](week09_anomalies_and_recommenders.ipynb) | Is this reading normal, and what should I watch tonight? | an anomaly detector, a collaborative filter | 4 |
| [10. Learning at scale](week10_learning_at_scale.ipynb) | Will this flight be late? | stochastic descent, map-reduce on Dask | 3 |
| [11. Photo OCR](week11_photo_ocr.ipynb) | What does this picture say? | a three-stage pipeline, ceiling analysis | 3 |
| [12. Modern networks](week12_modern_networks.ipynb) | Can a network learn new digits from five examples? | softmax, ReLU, Adam, automatic differentiation, convolution, transfer learning | 5 |
| [13. Trees and ensembles](week13_trees_and_ensembles.ipynb) | What is a diamond worth? | a tree, a forest, boosting | 3 |
| [Project 2: Concrete](project2_concrete.ipynb) | How strong is a mix that nobody has poured? | features, and a score that holds for new mixes | 2 |
| [14. Content recommenders and fairness](week14_content_recommenders_and_fairness.ipynb) | Can we recommend a film that nobody has rated, and whom does a model fail? | two towers, retrieval, an audit by group | 4 |
| [15. Reinforcement learning](week15_reinforcement_learning.ipynb) | Can a program learn to balance a broom by trying? | value iteration, Q-learning, a Q-network | 4 |
| [Review: Find the bug](review.ipynb), in parts after weeks 5, 6, 10 and 15 | It runs, so why is it wrong? | sixteen repairs | 4 |
| [Project 3: Riders](project3_riders.ipynb) | How many will ride the train in two weeks? | a forecaster, to a plan of your own | 3 |
| [Your own data](your_own_data.ipynb), any time after week 6 | What can be predicted from my table? | a diagnosis of your CSV or Excel file | 1 |

If `X[:, 1]`, `X.shape` or `X @ theta` is new to you, spend fifteen minutes on the
[NumPy refresher](numpy_refresher.ipynb) before week 1. The [math primer](math_primer.ipynb) needs no
reading ahead. When a week leans on slopes, logarithms, matrices or probability, it links to the
section that explains them. Later, when a word or a formula slips your mind,
look in the [glossary](glossary.ipynb) or on the [formula sheet](formula_sheet.ipynb). Each entry
leads back to the section that teaches it.

## Notation

Nothing here needs memorizing. Each symbol is introduced when it is needed, and this table is for
coming back to.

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
the *bias* $b$ is our $\theta_0$, and the *weights* $w$ are $\theta_1, \dots, \theta_n$.

The order of topics follows Andrew Ng's machine learning syllabus. This course is independent: it is
not affiliated with or endorsed by him, Coursera or DeepLearning.AI. The penguins were measured by
Kristen Gorman and the Palmer Station Long Term Ecological Research program.

**Next:** [A NumPy refresher](numpy_refresher.ipynb), or straight to [Week 1: Linear regression](week01_linear_regression.ipynb)
"""
