# %% [markdown]
r"""
# Glossary

The course's terms, in the sense in which it uses them. Each entry links to the section that teaches it, and a word with two meanings has two entries. The formulas are on the [formula sheet](formula_sheet.ipynb), and the map of the course is in [Start here](00_start_here.ipynb).

[A](glossary.ipynb#A) ·
[B](glossary.ipynb#B) ·
[C](glossary.ipynb#C) ·
[D](glossary.ipynb#D) ·
[E](glossary.ipynb#E) ·
[F](glossary.ipynb#F) ·
[G](glossary.ipynb#G) ·
[H](glossary.ipynb#H) ·
[I](glossary.ipynb#I) ·
[K](glossary.ipynb#K) ·
[L](glossary.ipynb#L) ·
[M](glossary.ipynb#M) ·
[N](glossary.ipynb#N) ·
[O](glossary.ipynb#O) ·
[P](glossary.ipynb#P) ·
[R](glossary.ipynb#R) ·
[S](glossary.ipynb#S) ·
[T](glossary.ipynb#T) ·
[U](glossary.ipynb#U) ·
[V](glossary.ipynb#V) ·
[W](glossary.ipynb#W) ·
[X](glossary.ipynb#X) ·
[Greek letters](glossary.ipynb#Greek-letters)
"""

# %% [markdown]
r"""
## A

**Accuracy**: The share of the predictions that are right. It flatters a model when one class is rare, since always saying "no" then scores well. [Start here](00_start_here.ipynb#An-exercise)

**Activation**: What a unit puts out: $a = g(z)$, its score passed through its activation function. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Activation function**: The bend $g$ that a unit applies to its score, such as the sigmoid or ReLU. Without a bend, any stack of layers collapses into one. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**AdaBoost**: Boosting by reweighting. After each stump, the examples that it got wrong gain weight, so that the next stump attends to them. [Week 13, section 6](week13_trees_and_ensembles.ipynb#By-reweighting)

**Adam**: Mini-batch descent that keeps a running average of each weight's slopes, and scales that weight's steps by their usual size. It is less fussy about $\alpha$ than plain descent. [Week 12, section 8](week12_modern_networks.ipynb#8.-The-test,-and-the-same-in-scikit-learn)

**Anomaly**: An example unlike the normal ones. A detector learns a density $p(x)$ from normal examples alone, and flags whatever has $p(x) < \varepsilon$. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

**Architecture**: How many layers a network has, and how many units are in each. scikit-learn takes the hidden ones as `hidden_layer_sizes`. [Week 4, section 4](week04_neural_networks.ipynb#4.-The-shapes-of-a-network)

**Artificial data synthesis**: Making labeled examples by program, from nothing or by distorting those that you have. It pays only when the model's bias is already low. [Week 11, section 3](week11_photo_ocr.ipynb#3.-Data-out-of-thin-air)

**Audit**: Measuring a classifier's selection rate, true positive rate and false positive rate for each group of people separately, with the counts beside them. [Week 14, section 9](week14_content_recommenders_and_fairness.ipynb#9.-The-audit)

**Augmentation**: Adding changed copies of the training examples, using only changes that leave the label true. Split first and augment afterward. [Week 12, section 5](week12_modern_networks.ipynb#5.-Augmentation)

**Automatic differentiation**: Backpropagation done for you. You write the forward pass, and a library such as PyTorch or JAX works out the gradient. [Week 5, section 9](week05_backpropagation.ipynb#9.-The-test,-and-the-same-in-scikit-learn)

**Axis**: One direction of an array. The axis that you name in `sum` or `mean` is the one that disappears, so `axis=0` gives one result per column. [NumPy refresher](numpy_refresher.ipynb#Arithmetic-without-loops)
"""

# %% [markdown]
r"""
## B

**Backpropagation**: The way to get a network's gradient in one backward sweep: find $\delta$ at the output, and then each layer's $\delta$ from the next one's. It supplies the slopes, and descent does the learning. [Week 5](week05_backpropagation.ipynb#Week-5:-Backpropagation)

**Bagging**: Growing many deep trees, each on its own bootstrap sample, and taking their vote or their mean. It lowers variance. [Week 13, section 5](week13_trees_and_ensembles.ipynb#5.-A-forest)

**Base rate**: The share of a group that really has $y = 1$. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#8.-Bias-in-the-data)

**Baseline**: An error that you have reason to think is within reach, taken from people, a rival method or an earlier model. Without one you cannot say whether a training error is high. [Week 6, section 4](week06_diagnosing_models.ipynb#4.-High-compared-with-what?)

**Batch gradient descent**: Gradient descent that reads all $m$ examples for every step, as in week 1. [Week 10, section 2](week10_learning_at_scale.ipynb#2.-Stochastic-gradient-descent)

**Bias** (of a model): The part of the error that comes from being wrong in the same way whatever the training set. High bias shows as a training error well above the baseline, and more examples will not cure it. [Week 6, section 3](week06_diagnosing_models.ipynb#3.-Bias-and-variance)

**Bias** (of a unit): The intercept $\theta_0$, which is column 0 of a matrix $\Theta$. It is left out of the penalty. Many books call it $b$. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Bias** (against people): Unfairness that a model picks up from the world, from who is in the sample, or from a label that only stands in for what you care about. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#8.-Bias-in-the-data)

**Bias unit**: The extra input, fixed at 1, that a bias multiplies. Nothing flows into it. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Bit**: A single 0 or 1. With $b$ bits you can tell $2^b$ things apart. It is also the unit of entropy. [Week 8, section 5](week08_clustering_and_pca.ipynb#5.-A-photo-in-sixteen-colors)

**Boosting**: Growing small trees in turn, each aimed at what the earlier ones still get wrong. It lowers bias, and too many rounds overfit. [Week 13, section 6](week13_trees_and_ensembles.ipynb#6.-Boosting)

**Bootstrap sample**: A sample of $m$ examples drawn from your $m$ with replacement, so that some appear twice or more. It holds about 63% of them. [Week 13, section 5](week13_trees_and_ensembles.ipynb#5.-A-forest)

**Broadcasting**: NumPy's rule for arrays of different shapes: line them up from the right, and repeat the smaller. The trap is that `(m, 1)` minus `(m,)` silently gives `(m, m)`. [NumPy refresher](numpy_refresher.ipynb#Broadcasting)
"""

# %% [markdown]
r"""
## C

**C**: The SVM's price for an example that falls short of its target. It is $1/\lambda$, so a large $C$ means little regularization. [Week 7, section 1](week07_support_vector_machines.ipynb#1.-A-loss-that-can-be-satisfied)

**Ceiling analysis**: Giving the stages of a pipeline the true answers, one after another, and scoring the whole system each time. Each rise is the most that work on that stage could gain. [Week 11, section 7](week11_photo_ocr.ipynb#7.-Ceiling-analysis)

**Center**: To subtract each feature's mean, so that the cloud of examples sits on the origin. PCA always needs it. [Week 8, section 7](week08_clustering_and_pca.ipynb#7.-Two-features,-one-fact)

**Centroid**: The point $\mu_k$ that stands for a cluster: the mean of its examples. scikit-learn keeps them in `cluster_centers_`. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-Two-easy-problems-that-solve-each-other)

**Chain rule**: Along a chain, slopes multiply. If $u$ moves $v$ by 3 times as much, and $v$ moves $w$ by 2 times as much, then $u$ moves $w$ by 6 times as much. [Week 5, section 2](week05_backpropagation.ipynb#2.-Follow-a-nudge)

**CIELAB**: Coordinates for color in which equal distances look about equally different, as they do not in RGB. A distance there is called $\Delta E$. [Week 8, section 6](week08_clustering_and_pca.ipynb#Is-distance-in-RGB-how-different-two-colors-look?)

**Classification**: Supervised learning in which the answer is one of a few categories, called classes. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Cluster** (of examples): A group of examples that lie close together in the features that you supplied. It need not match any category that you had in mind. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-Two-easy-problems-that-solve-each-other)

**Cluster** (of computers): Several workers, each with its own memory, and a scheduler that hands them jobs. The course runs one with Dask. [Week 10, section 6](week10_learning_at_scale.ipynb#On-a-real-cluster)

**Cold start**: A recommender's trouble with a user or a film that has few ratings or none, and so gives it nothing to learn a vector from. [Week 9, section 12](week09_anomalies_and_recommenders.ipynb#The-cold-start)

**Collaborative filtering**: Learning a vector for every film and every user from the ratings alone, so that their dot products match the ratings that exist. [Week 9, section 9](week09_anomalies_and_recommenders.ipynb#9.-Knowing-neither)

**Confusion matrix**: A table of counts with a row for each actual class and a column for each predicted one. The mistakes lie off the diagonal. [Week 3, section 4](week03_logistic_regression.ipynb#4.-The-decision-boundary)
"""

# %% [markdown]
r"""
**Content-based filtering**: Recommending from the features of films and users, such as genres. It can score a film that nobody has rated. [Week 14, section 1](week14_content_recommenders_and_fairness.ipynb#1.-Describe-the-films,-and-describe-the-people)

**Contour plot**: A map of the cost, seen from above. Each ring joins values of $\theta$ that are equally wrong. [Week 1, section 4](week01_linear_regression.ipynb#4.-The-shape-of-the-cost)

**Converge**: To settle at the bottom of the cost. A plot of $J$ that has leveled off is a safer sign of it than any fixed threshold on the fall in $J$. [Week 1, section 6](week01_linear_regression.ipynb#Lab:-choose-the-learning-rate)

**Convex**: Curving only upward, so that the ground never rises above a string stretched between two places. Every local minimum is then a global one, though there may be more than one. [Week 1, section 4](week01_linear_regression.ipynb#Lab:-fit-the-line-by-hand)

**Convolution**: Taking a filter's weighted sum at every position of a picture. [Week 11, section 8](week11_photo_ocr.ipynb#Are-the-window-and-the-filter-the-same-thing?)

**Correlated**: Said of features that move together. A multivariate Gaussian can lean to follow them, and the independent model cannot. [Week 9, section 7](week09_anomalies_and_recommenders.ipynb#7.-Four-questions-to-settle)

**Cost**: The one number $J(\theta)$ that says how wrong a model is on the training set, and that training makes small. Libraries often call it the loss or the objective. [Week 1, section 3](week01_linear_regression.ipynb#3.-The-cost:-how-wrong-is-a-line?)

**Covariance matrix**: The $n \times n$ table $\Sigma$ that has each feature's variance on its diagonal, and elsewhere says how two features move together. For a centered $X$ it is $X^T X / m$. [Week 8, section 8](week08_clustering_and_pca.ipynb#8.-Finding-the-components)

**Cross-entropy**: The loss that goes with softmax: minus the log of the probability given to the true class. Compute it from the logits. [Week 12, section 2](week12_modern_networks.ipynb#2.-Cross-entropy)

**Cross-validation**: Cutting the data into $k$ parts, letting each take a turn as the validation set, and averaging the scores. scikit-learn's `cv=5` asks for five parts, or folds. [Week 6, section 14](week06_diagnosing_models.ipynb#14.-The-same-in-scikit-learn)

**Crowd labeling**: Paying many people to label a few examples each, usually with several people to an example so that they outvote a slip. [Week 11, section 6](week11_photo_ocr.ipynb#6.-Would-more-data-help?)

**Curvature**: How quickly the slope itself changes, also called the second derivative. The sharper it is, the smaller $\alpha$ must be. [Week 2, section 6](week02_multivariate_regression.ipynb#6.-Three-questions-to-settle)
"""

# %% [markdown]
r"""
## D

**Dead** (of a ReLU unit): Off for every training example. Its $\delta$ is then always 0, so its weights have no slope to bring it back. The usual cause is too large an $\alpha$. [Week 12, section 7](week12_modern_networks.ipynb#Is-ReLU-never-flat?)

**Decay** (of the learning rate): Shrinking $\alpha$ as the steps go by, so that stochastic descent travels quickly at first and settles later. [Week 10, section 4](week10_learning_at_scale.ipynb#4.-Is-it-working?)

**Decision boundary**: The places where a classifier changes its answer. For logistic regression with a threshold of 0.5, that is where the score $z$ is 0. [Week 3, section 4](week03_logistic_regression.ipynb#4.-The-decision-boundary)

**Decision tree**: A model that asks one yes-or-no question after another, each about a single feature, until it reaches a leaf that holds the prediction. In scikit-learn: `DecisionTreeClassifier`. [Week 13](week13_trees_and_ensembles.ipynb#Week-13:-Trees-and-ensembles)

**Degree**: The highest power in a polynomial model. Raising it can only lower the training cost, so choose it on the validation set. [Week 2, section 5](week02_multivariate_regression.ipynb#5.-Curves-from-a-straight-line-method)

**Demographic parity**: Equal selection rates in every group, whatever their labels say. [Week 14, section 9](week14_content_recommenders_and_fairness.ipynb#9.-The-audit)

**Density**: The height $p(x)$ of a curve that is high where examples are common. Probabilities are areas under it, so a density can exceed 1. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

**Depth** (of a network): The number of hidden layers. [Week 12, section 3](week12_modern_networks.ipynb#Lab:-go-deeper)
"""

# %% [markdown]
r"""
**Depth** (of a tree): The largest number of questions on any route from the root to a leaf. scikit-learn limits it with `max_depth`. [Week 13, section 1](week13_trees_and_ensembles.ipynb#1.-A-model-made-of-questions)

**Determinant**: For a covariance matrix, the product of the variances along its principal components, written $\lvert\Sigma\rvert$. It is 0 when $\Sigma$ is singular. [Week 9, section 6](week09_anomalies_and_recommenders.ipynb#6.-Let-the-bell-lean)

**Dimensionality reduction**: Replacing $n$ features by $k$ new ones that keep most of what they say, to save time and memory or to draw a picture. [Week 8, section 7](week08_clustering_and_pca.ipynb#7.-Two-features,-one-fact)

**Distortion** (in K-means): The cost of a clustering: the mean squared distance from each example to its own centroid. scikit-learn's `inertia_` is $m$ times this. [Week 8, section 2](week08_clustering_and_pca.ipynb#2.-What-is-it-minimizing?)

**Distortion** (of a picture): A warp that makes a new example out of an old one. It helps when it resembles the variation that you will be tested on. [Week 11, section 3](week11_photo_ocr.ipynb#3.-Data-out-of-thin-air)

**Diverge**: To land farther from the bottom at every step, so that $J$ grows without limit. Either $\alpha$ is too large, or the gradient has a bug. [Week 1, section 6](week01_linear_regression.ipynb#Lab:-choose-the-learning-rate)

**Dot product**: Multiply two vectors pair by pair, and add up. It is $\theta^T x$ in math and `theta @ x` in NumPy. [NumPy refresher](numpy_refresher.ipynb#The-@-operator)

**Drift**: A change over time in the pattern that the model is meant to learn. Online learning can follow it, so long as $\alpha$ does not decay to zero. [Week 10, section 5](week10_learning_at_scale.ipynb#5.-Online-learning)
"""

# %% [markdown]
r"""
## E

**Early stopping**: Keeping only the rounds of training up to the lowest validation error. [Week 13, section 6](week13_trees_and_ensembles.ipynb#Lab:-chase-the-residuals)

**Edit distance**: The fewest letters to insert, delete or replace to turn one text into another. [Week 11, section 5](week11_photo_ocr.ipynb#One-number-for-the-whole-pipeline)

**Eigenvalue**: One of the numbers that a square matrix has for its special directions. Those of the Hessian are the curvatures along the axes of the bowl, and those of a covariance matrix are the variances along its components. [Week 2, section 6](week02_multivariate_regression.ipynb#6.-Three-questions-to-settle)

**Elbow method**: Plotting the distortion against $K$, and taking the $K$ at which the curve bends. Real data often has no clear bend. [Week 8, section 4](week08_clustering_and_pca.ipynb#4.-How-many-clusters?)

**Ensemble**: A model made of models, such as a forest. [Week 13, section 5](week13_trees_and_ensembles.ipynb#5.-A-forest)

**Entropy**: How mixed a group's classes are, written $H(p)$. With two classes it runs from 0 for a pure group to 1 bit for an even mix. [Week 13, section 2](week13_trees_and_ensembles.ipynb#2.-Which-question-is-best?)

**Epoch**: One pass through all the training examples. It holds one batch step, $m$ stochastic steps, or $m / b$ mini-batch steps. [Week 10, section 2](week10_learning_at_scale.ipynb#2.-Stochastic-gradient-descent)

**Equal opportunity**: Equal true positive rates in every group: someone who qualifies has the same chance of being found. [Week 14, section 9](week14_content_recommenders_and_fairness.ipynb#9.-The-audit)

**Equalized odds**: Equal true positive rates, and also equal false positive rates, in every group. [Week 14, section 9](week14_content_recommenders_and_fairness.ipynb#9.-The-audit)

**Error** (on one example): Prediction minus truth, $h - y$. [Week 1, section 3](week01_linear_regression.ipynb#3.-The-cost:-how-wrong-is-a-line?)

**Error** (on a set): One number for how badly a model does there, such as $J_\text{val}$. It is always measured without the penalty. [Week 6, section 1](week06_diagnosing_models.ipynb#1.-Three-sets)

**Error analysis**: Going through the validation examples that a model got wrong, sorting them into kinds, and counting, to see what is worth working on. [Week 6, section 9](week06_diagnosing_models.ipynb#9.-Error-analysis)

**Example**: One row of the data, such as one house. Example $i$ is $x^{(i)}$, and there are $m$ of them. scikit-learn calls them samples. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)
"""

# %% [markdown]
r"""
## F

**Factors**: The numbers that collaborative filtering learns for each film and each user, which week 9 calls features and tastes. [Week 14, section 6](week14_content_recommenders_and_fairness.ipynb#Can-the-two-kinds-of-recommender-be-combined?)

**False negative**: A miss: the truth is 1, and the model said 0. [Week 3, section 4](week03_logistic_regression.ipynb#4.-The-decision-boundary)

**False positive**: A false alarm: the truth is 0, and the model said 1. [Week 3, section 4](week03_logistic_regression.ipynb#4.-The-decision-boundary)

**False positive rate**: Among those with $y = 0$, the share that the model selects. Written FPR. [Week 14, section 9](week14_content_recommenders_and_fairness.ipynb#9.-The-audit)

**Feature**: One input to a model, measured or computed, and so one column of $X$. There are $n$ of them. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Feature scaling**: Subtracting each feature's mean and dividing by its spread, so that one $\alpha$ suits them all. New examples get the training set's $\mu$ and $\sigma$. In scikit-learn: `StandardScaler`. [Week 2, section 2](week02_multivariate_regression.ipynb#2.-Feature-scaling)

**Feedback loop**: A model making its own future training data. People can click only on what they were shown, so a small early preference grows. [Week 14, section 7](week14_content_recommenders_and_fairness.ipynb#7.-What-are-we-optimizing?)

**Filter**: A small set of weights that is applied at every position of a picture. The window is the patch that it is applied to. [Week 11, section 8](week11_photo_ocr.ipynb#Are-the-window-and-the-filter-the-same-thing?)

**Fine-tune**: To carry on training a pretrained network, on the examples of a new task. [Week 12, section 6](week12_modern_networks.ipynb#6.-Transfer-learning)

**Forward propagation**: Computing a network's output layer by layer: add the ones, multiply by $\Theta^T$, apply $g$, and repeat. [Week 4, section 5](week04_neural_networks.ipynb#5.-Forward-propagation)

**Freeze**: To keep a layer's weights fixed while the other layers train. [Week 12, section 6](week12_modern_networks.ipynb#6.-Transfer-learning)

**F₁**: One score made from precision and recall, $2PR / (P + R)$. It stays near the smaller of the two, so it is high only when both are. [Week 6, section 10](week06_diagnosing_models.ipynb#10.-Rare-classes)
"""

# %% [markdown]
r"""
## G

**Gaussian**: The bell curve, fixed by its mean $\mu$ and its variance $\sigma^2$. Libraries call it the normal distribution. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

**Gaussian kernel**: A similarity that is 1 when two points coincide, and fades with their distance over a width $\sigma$. scikit-learn calls it `"rbf"`, and its `gamma` is $1 / (2\sigma^2)$. [Week 7, section 3](week07_support_vector_machines.ipynb#3.-Landmarks-and-kernels)

**Global minimum**: A place where the cost is as low as it is anywhere. [Week 1, section 4](week01_linear_regression.ipynb#Lab:-fit-the-line-by-hand)

**Gradient**: The vector $\nabla J$ of all the partial derivatives, one for each parameter. It points uphill. SciPy calls it `jac`. [Week 1, section 5](week01_linear_regression.ipynb#5.-Which-way-is-down?)

**Gradient boosting**: Boosting in which each new tree is fitted to the residuals, and a fraction $\alpha$ of it is added to the model. XGBoost is a library for it. [Week 13, section 6](week13_trees_and_ensembles.ipynb#By-fitting-residuals)

**Gradient check**: Comparing the gradient that you derived with the numerical gradient. It is needed because a wrong gradient can still lower the cost. [Week 5](week05_backpropagation.ipynb#Week-5:-Backpropagation)

**Gradient descent**: Lowering the cost by repeated steps against the gradient, $\theta := \theta - \alpha \nabla J$. Measure all the slopes first, and then move all the parameters. [Week 1, section 6](week01_linear_regression.ipynb#6.-Gradient-descent)

**Greedy**: Taking the step that helps most right now, and never going back. Trees are grown this way. [Week 13, section 3](week13_trees_and_ensembles.ipynb#3.-Growing-the-tree)

**Grid search**: Trying every combination of some settings, and keeping the best on validation data. In scikit-learn: `GridSearchCV`. [Week 7, section 4](week07_support_vector_machines.ipynb#4.-A-landmark-on-every-example)
"""

# %% [markdown]
r"""
## H

**Ham**: Mail that is not spam. [Week 6, section 8](week06_diagnosing_models.ipynb#8.-Start-simple)

**Hessian**: The table $H$ of a cost's curvatures. For squared error it is $X^T X / m$. [Week 2, section 6](week02_multivariate_regression.ipynb#6.-Three-questions-to-settle)

**Hidden layer**: Any layer between the input and the output. No label says what its units should put out, and they learn to make features for the next layer. [Week 4, section 3](week04_neural_networks.ipynb#3.-Units-that-listen-to-units)

**Hinge loss**: The SVM's loss. It is zero once the score is at least 1 for a positive example, or at most −1 for a negative one, and otherwise it is the shortfall. [Week 7, section 1](week07_support_vector_machines.ipynb#1.-A-loss-that-can-be-satisfied)

**Hyperparameter**: A setting that you choose and training does not, such as $\alpha$, $\lambda$, the degree or a threshold. Choose it on the validation set. [Week 6, section 1](week06_diagnosing_models.ipynb#1.-Three-sets)

**Hypothesis**: The rule $h_\theta(x)$ that turns features into a prediction. It is also called the model. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)
"""

# %% [markdown]
r"""
## I

**Image pyramid**: Ever smaller copies of a picture, in which a window of one size can find things of many sizes. [Week 11, section 2](week11_photo_ocr.ipynb#Near-and-far)

**Imaginary ratings**: Ratings of "just as usual" that are added to an average, so that one made from few real ratings stays near 0. Like $\lambda$, they trade variance for bias. [Week 14, section 1](week14_content_recommenders_and_fairness.ipynb#Lab:-imaginary-ratings)

**Independent**: Said of features that tell you nothing about each other. Their densities multiply. [Week 9, section 2](week09_anomalies_and_recommenders.ipynb#2.-Many-features:-multiply,-in-logs)

**Information gain**: The entropy before a split minus the entropy after it, with each branch weighted by its share of the examples. [Week 13, section 2](week13_trees_and_ensembles.ipynb#2.-Which-question-is-best?)

**Interaction**: The effect of one feature depending on another. A tree finds it by itself, and a linear model needs the product as a feature. [Week 13, section 8](week13_trees_and_ensembles.ipynb#8.-The-diamonds,-and-the-libraries)

**Intercept**: The parameter $\theta_0$, which slides every prediction up or down. It is the weight on the column of ones. In scikit-learn: `intercept_`. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)

**Inverse**: The matrix $A^{-1}$ that undoes multiplying by $A$. To compute $A^{-1} b$, use `np.linalg.solve(A, b)`. [Week 2, section 4](week02_multivariate_regression.ipynb#4.-The-normal-equation)
"""

# %% [markdown]
r"""
## K

**K** (in classification): The number of classes. [Week 3, section 7](week03_logistic_regression.ipynb#7.-More-than-two-classes)

**K** (in an SVM): The $m \times m$ table of similarities between the training examples. [Week 7, section 4](week07_support_vector_machines.ipynb#4.-A-landmark-on-every-example)

**K** (in K-means): The number of clusters, which you choose. In scikit-learn: `n_clusters`. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-Two-easy-problems-that-solve-each-other)

**K-means**: Clustering by two steps in turn: assign each example to its nearest centroid, and move each centroid to the mean of its examples. In scikit-learn: `KMeans`. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-Two-easy-problems-that-solve-each-other)

**k-means++**: A start for K-means that spreads the centroids out. Each example's chance of being picked next is in proportion to its squared distance from the nearest one picked so far. [Week 8, section 6](week08_clustering_and_pca.ipynb#Is-there-a-better-start-than-a-random-one?)

**Kernel** (in an SVM): A function $k(a, b)$ that measures how similar two examples are. It is a dot product between longer lists of features that you never have to build. [Week 7, section 3](week07_support_vector_machines.ipynb#3.-Landmarks-and-kernels)

**Kernel** (in JupyterLab): The running Python behind a notebook, which holds your variables. The Kernel menu interrupts or restarts it. [Start here](00_start_here.ipynb#If-something-went-wrong)

**Kolmogorov–Smirnov distance**: How far a feature is from a bell: the most that the data and its fitted Gaussian disagree about the share below any value. The lesson calls it the gap. [Week 9, section 4](week09_anomalies_and_recommenders.ipynb#Make-each-feature-look-like-a-bell)
"""

# %% [markdown]
r"""
## L

**L-BFGS**: A library optimizer that estimates the curvature from its last few gradients, and picks its own steps, so that there is no $\alpha$. In SciPy: `minimize(..., method="L-BFGS-B")`. [Week 3, section 3](week03_logistic_regression.ipynb#3.-The-gradient,-and-a-better-optimizer)

**Landmark**: A point $l$ that gives a new feature: how similar an example is to it. An SVM with a kernel puts one on every training example. [Week 7, section 3](week07_support_vector_machines.ipynb#3.-Landmarks-and-kernels)

**Layer**: A rank of units that all read the rank before. Layer 1 only holds the features, and the last layer gives the prediction. [Week 4, section 3](week04_neural_networks.ipynb#3.-Units-that-listen-to-units)

**Leaf**: A node of a tree that asks no question. It predicts the commoner class, or the mean, of the training examples that ended there. [Week 13, section 1](week13_trees_and_ensembles.ipynb#1.-A-model-made-of-questions)

**Leak**: A feature that gives the target away, and will not be known when the prediction is needed. No curve reveals it, because it is in the test rows too. [Your own data, section 2](your_own_data.ipynb#2.-The-diagnosis)

**Learning curve**: The training and validation errors, plotted against the number of training examples. A wide gap says that more data will help, and two curves that have met say that it will not. [Week 6, section 5](week06_diagnosing_models.ipynb#5.-Learning-curves)

**Learning rate**: The number $\alpha$ that sets how long a step is for a given slope. Too small crawls, and too large diverges. In scikit-learn it is `eta0`, `learning_rate_init` or `learning_rate`, according to the model. [Week 1, section 6](week01_linear_regression.ipynb#6.-Gradient-descent)

**Linear regression**: The model $h = \theta^T x$ with the squared-error cost. Gradient descent and the normal equation are two ways to fit it. In scikit-learn: `LinearRegression`. [Week 2, section 6](week02_multivariate_regression.ipynb#Is-the-normal-equation-a-different-model-from-gradient-descent?)

**Local minimum**: A place that is lower than everything nearby, but perhaps not the lowest of all. Networks and K-means can get stuck in one. [Week 1, section 4](week01_linear_regression.ipynb#Lab:-fit-the-line-by-hand)

**Log loss**: Minus the log of the probability that the model gave to what really happened. It is near 0 for a confident right answer, and huge for a confident wrong one. Libraries also say binary cross-entropy. [Week 3, section 2](week03_logistic_regression.ipynb#2.-The-cost:-how-surprised-was-the-model?)

**Logistic regression**: A classifier, despite its name. It passes the score $\theta^T x$ through the sigmoid, and reads the result as the probability that $y = 1$. In scikit-learn: `LogisticRegression`. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-score-to-a-probability)

**Logit**: A class's score $z_k$, before softmax turns it into a probability. Only the differences between logits matter. [Week 12, section 1](week12_modern_networks.ipynb#1.-Softmax:-ten-outputs,-one-answer)

**Loss**: What the model pays on one example. The cost is made by averaging or adding up the losses, with any penalty on top. [Week 3, section 2](week03_logistic_regression.ipynb#2.-The-cost:-how-surprised-was-the-model?)

**Low-rank matrix factorization**: Rebuilding a large table as the product of two thin ones, $X \Theta^T$. It is another name for week 9's collaborative filter. [Week 9, section 11](week09_anomalies_and_recommenders.ipynb#11.-Real-ratings)
"""

# %% [markdown]
r"""
## M

**Map-reduce**: Adding up a sum in pieces. Each worker sums its own partition of the rows (map), and the sums are combined in one place (reduce). The answer is exact. [Week 10, section 6](week10_learning_at_scale.ipynb#6.-Map-reduce)

**Margin** (of an SVM): The distance from the decision boundary to either curb of the street, $1 / \lVert\theta\rVert$, with $\theta_0$ left out of the length. [Week 7, section 2](week07_support_vector_machines.ipynb#2.-The-widest-street)

**Margin** (of profit): What a service earns on an item that it recommends. [Week 14, section 7](week14_content_recommenders_and_fairness.ipynb#7.-What-are-we-optimizing?)

**Mean normalization** (of features): Subtracting each feature's mean, which is the first half of feature scaling. [Week 2, section 2](week02_multivariate_regression.ipynb#2.-Feature-scaling)

**Mean normalization** (of ratings): Subtracting each film's mean rating before training, and adding it back to the predictions. A user with no ratings then gets the means, and not zeros. [Week 9, section 10](week09_anomalies_and_recommenders.ipynb#10.-Someone-who-has-rated-nothing)

**Mercer's condition**: The test of whether a similarity can serve as a kernel. Its table $K$ must be symmetric, and $\theta^T K \theta$ must never be negative. [Week 7, section 5](week07_support_vector_machines.ipynb#5.-Other-kernels,-and-other-models)

**Mini-batch**: The $b$ shuffled examples from which one step takes its gradient. It is steadier than one example, and far cheaper than all of them. Libraries call $b$ the `batch_size`. [Week 10, section 3](week10_learning_at_scale.ipynb#3.-Mini-batches)

**Model tree**: A tree with a small model, such as a linear regression, in each leaf. [Week 13, section 7](week13_trees_and_ensembles.ipynb#Why-not-put-a-small-model-in-each-leaf?)

**Multilayer perceptron**: scikit-learn's name for the course's kind of neural network, as in `MLPClassifier`. [Week 4, section 8](week04_neural_networks.ipynb#8.-The-test,-and-the-same-in-scikit-learn)

**Multivariate Gaussian**: One bell over all the features, which can lean because it uses the whole covariance matrix. It needs $m > n$, and no redundant feature. [Week 9, section 6](week09_anomalies_and_recommenders.ipynb#6.-Let-the-bell-lean)
"""

# %% [markdown]
r"""
## N

**Naive Bayes**: A classifier that only counts. It treats each word as separate evidence, weighted by how much commoner it is in one class than in the other. [Week 6, section 12](week06_diagnosing_models.ipynb#12.-When-more-data-wins)

**Nearest neighbor**: A classifier that does no training, and copies the label of the most similar training example. [Week 6, section 12](week06_diagnosing_models.ipynb#12.-When-more-data-wins)

**Negative transfer**: Doing worse from a pretrained start than from a random one, because the first task was unrelated. [Week 12, section 6](week12_modern_networks.ipynb#Lab:-a-head-start)

**Neural network**: Layers of units, each feeding the next. The last layer is an ordinary model, such as logistic regression, and the layers before it learn its features. [Week 4, section 3](week04_neural_networks.ipynb#3.-Units-that-listen-to-units)

**Newton's method**: Descent that divides the slope by the curvature, and so needs no $\alpha$. On squared error it arrives in one step, for the price of inverting the Hessian. [Week 2, section 6](week02_multivariate_regression.ipynb#6.-Three-questions-to-settle)

**No signal**: The verdict of `diagnose` when no model ranks new rows better than chance. [Your own data, section 2](your_own_data.ipynb#2.-The-diagnosis)

**Normal equation**: The equation $X^T X \theta = X^T y$, which gives linear regression's best $\theta$ with no descent. Its work grows like $n^3$. [Week 2, section 4](week02_multivariate_regression.ipynb#4.-The-normal-equation)

**Normalize** (a text): To make things look the same when their differences do not matter, by using lower case and putting placeholders for links, addresses, money and numbers. [Week 7, section 6](week07_support_vector_machines.ipynb#6.-From-an-e-mail-to-a-row-of-numbers)

**Numerical gradient**: The slopes, measured by nudging each parameter both ways. Use it once, on a small model, as a check: it is far too slow to train with. [Week 5, section 5](week05_backpropagation.ipynb#5.-Check-the-gradient)
"""

# %% [markdown]
r"""
## O

**OCR**: Optical character recognition: reading the text in a picture. The course does it by detection, segmentation and recognition. [Week 11](week11_photo_ocr.ipynb#Week-11:-Photo-OCR)

**One-hot encoding**: Giving each category a column of its own, with 1 for the examples in it and 0 for the rest. It serves for features and for labels. In pandas: `get_dummies`. [Week 2, section 7](week02_multivariate_regression.ipynb#7.-The-test,-and-the-same-in-scikit-learn)

**One-vs-all**: Handling $K$ classes with $K$ yes-or-no classifiers, and believing the most confident. Their outputs need not add up to 1. scikit-learn says one-vs-rest. [Week 3, section 7](week03_logistic_regression.ipynb#7.-More-than-two-classes)

**Online learning**: Taking one stochastic step on each example as it arrives, and then throwing the example away. In scikit-learn: `partial_fit`. [Week 10, section 5](week10_learning_at_scale.ipynb#5.-Online-learning)

**Outer product**: The multiplication table of two vectors, with $u_i v_j$ in row $i$ and column $j$. It is $u v^T$ in math and `np.outer(u, v)` in NumPy. [Week 5, section 3](week05_backpropagation.ipynb#3.-The-algorithm,-one-example-at-a-time)

**Overfitting**: Following the accidents of one training set, so that the model does well on it and badly on new examples. It is also called high variance. [Week 3, section 6](week03_logistic_regression.ipynb#6.-Overfitting-and-regularization)

**Overflow**: A result too large for the computer to hold, such as $e^{1000}$. The cure is to rearrange the formula so that no exponent is positive. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-score-to-a-probability)
"""

# %% [markdown]
r"""
## P

**Parameter**: A number in the model that training adjusts, written $\theta_j$. A setting that you choose yourself is a hyperparameter. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)

**Partial derivative**: The slope of the cost as one parameter is nudged and the others stay put, written $\partial J / \partial \theta_j$. [Week 1, section 5](week01_linear_regression.ipynb#5.-Which-way-is-down?)

**Partition**: The share of the rows that one worker holds and sums over in map-reduce. [Week 10, section 6](week10_learning_at_scale.ipynb#6.-Map-reduce)

**Penalty**: The charge for large weights that regularization adds to the cost. [Week 3, section 6](week03_logistic_regression.ipynb#6.-Overfitting-and-regularization)

**Perceptron**: A linear classifier that answers a hard 0 or 1, and changes $\theta$ only after a mistake. It gives no probabilities. [Week 6, section 12](week06_diagnosing_models.ipynb#12.-When-more-data-wins)

**Pipeline** (in scikit-learn): A chain of preparation steps and a model, made by `make_pipeline`. It learns the scaling from the training rows, and applies it to all later ones. [Week 2, section 7](week02_multivariate_regression.ipynb#7.-The-test,-and-the-same-in-scikit-learn)

**Pipeline** (of stages): A system in which each model's output is the next one's input, so that mistakes flow downstream. [Week 11, section 1](week11_photo_ocr.ipynb#1.-One-hard-question,-three-easy-ones)

**Polynomial regression**: Linear regression on the powers $x, x^2, x^3, \dots$, which draws a curve. Scale the powers after you build them. In scikit-learn, `PolynomialFeatures` builds them. [Week 2, section 5](week02_multivariate_regression.ipynb#5.-Curves-from-a-straight-line-method)

**Positive**: The class labeled $y = 1$: the thing that you are looking for, whether or not it is good news. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-score-to-a-probability)

**Precision**: When the alarm rings, how often it is right: the true positives divided by the *predicted* positives. [Week 6, section 10](week06_diagnosing_models.ipynb#10.-Rare-classes)
"""

# %% [markdown]
r"""
**Precision-recall curve**: Every pair of precision and recall that one model offers as its threshold moves. Only a better model moves the curve itself. [Week 6, section 11](week06_diagnosing_models.ipynb#Lab:-precision-against-recall)

**Pretrain**: To train a network first on a task that has plenty of examples, so that its hidden layers can be reused. [Week 12, section 6](week12_modern_networks.ipynb#6.-Transfer-learning)

**Principal component**: One of a set of directions at right angles to each other, ranked by the variance of the data along them. They are the columns of $U$, and the rows of scikit-learn's `components_`. [Week 8, section 8](week08_clustering_and_pca.ipynb#8.-Finding-the-components)

**Principal component analysis** (PCA): Describing each example by its coordinates along the first $k$ principal components. It never sees $y$, so it can throw the answer away. In scikit-learn: `PCA`. [Week 8, section 8](week08_clustering_and_pca.ipynb#8.-Finding-the-components)

**Projection** (in an SVM): An example's distance $p$ from the boundary in the direction of $\theta$, negative if it lies behind. [Week 7, section 2](week07_support_vector_machines.ipynb#2.-The-widest-street)

**Projection** (in PCA): An example's shadow on the directions that are kept. Its coordinates there are $z$. [Week 8, section 7](week08_clustering_and_pca.ipynb#7.-Two-features,-one-fact)

**Proxies**: Features that give away another one. They are why dropping a sensitive column does not make a model fair. [Week 14, section 11](week14_content_recommenders_and_fairness.ipynb#Does-dropping-the-sensitive-column-make-a-model-fair?)

**Pseudo-inverse**: A stand-in $A^+$ for the inverse, which equals it when there is one and still works when the matrix is singular. In NumPy: `np.linalg.pinv`. [Week 2, section 4](week02_multivariate_regression.ipynb#4.-The-normal-equation)

**Pure**: Said of a group whose examples are all of one class. Its entropy is 0. [Week 13, section 2](week13_trees_and_ensembles.ipynb#2.-Which-question-is-best?)
"""

# %% [markdown]
r"""
## R

**Random forest**: Bagging in which every node must choose among a few features drawn at random, so that the trees make different mistakes. In scikit-learn: `RandomForestClassifier` and `RandomForestRegressor`. [Week 13, section 5](week13_trees_and_ensembles.ipynb#5.-A-forest)

**Ranking**: The second step of a large recommender, which scores and sorts only the candidates that retrieval found. [Week 14, section 5](week14_content_recommenders_and_fairness.ipynb#5.-Retrieve,-then-rank)

**Recall**: Of the cases that are really positive, the share that the model finds: the true positives divided by the *actual* positives. [Week 6, section 10](week06_diagnosing_models.ipynb#10.-Rare-classes)

**Redundant**: Said of a feature that adds nothing, being a copy of another, the same in other units, or a sum of others. [Week 2, section 4](week02_multivariate_regression.ipynb#4.-The-normal-equation)

**Regression**: Supervised learning in which the answer is an amount. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Regression tree**: A tree that predicts an amount. It splits to lower the variance, and each leaf gives its mean, so it never predicts outside the range that it saw. [Week 13, section 4](week13_trees_and_ensembles.ipynb#Regression-trees)

**Regular expression**: A pattern that describes text, such as `\d+` for a run of digits. Python's module for them is `re`. [Week 7, section 6](week07_support_vector_machines.ipynb#6.-From-an-e-mail-to-a-row-of-numbers)

**Regularization**: Restraining a model by adding a charge for large weights to its cost, at a price $\lambda$. Scale the features first, and leave $\theta_0$ out. Libraries call the course's kind L2. [Week 3, section 6](week03_logistic_regression.ipynb#6.-Overfitting-and-regularization)
"""

# %% [markdown]
r"""
**ReLU**: The rectified linear unit, $\max(0, z)$, and the usual activation for hidden layers. A unit that is on passes $\delta$ back undiminished. [Week 12, section 3](week12_modern_networks.ipynb#3.-Activations)

**Residual**: What the model still gets wrong on an example. Boosting takes it as $y - h$, which is minus week 1's error. [Week 13, section 6](week13_trees_and_ensembles.ipynb#By-fitting-residuals)

**Restart**: Another run of K-means from a new random start. Keep the run with the lowest distortion. In scikit-learn: `n_init`. [Week 8, section 3](week08_clustering_and_pca.ipynb#3.-Try,-try-again)

**Retrieval**: The first step of a large recommender, which quickly gathers a few hundred candidates from lists made ahead. A film that it misses is lost for good. [Week 14, section 5](week14_content_recommenders_and_fairness.ipynb#5.-Retrieve,-then-rank)

**Ridge regression**: Linear regression with the penalty on the squared weights. In scikit-learn it is `Ridge`, whose `alpha` is our $\lambda$. [Week 3, section 6](week03_logistic_regression.ipynb#The-same-cure-for-linear-regression)

**RMSE**: The square root of the mean squared error: a typical miss, in the units of $y$. [Week 9, section 11](week09_anomalies_and_recommenders.ipynb#11.-Real-ratings)

**R²**: A score for regression that is 1 for perfect predictions, and 0 for always guessing the mean. It is what `score` gives for scikit-learn's regressors. [Week 2, section 7](week02_multivariate_regression.ipynb#7.-The-test,-and-the-same-in-scikit-learn)
"""

# %% [markdown]
r"""
## S

**Saturated**: Said of a sigmoid unit whose activation is near 0 or 1. The curve is flat there, so the unit hardly learns, however wrong it is. [Week 5, section 2](week05_backpropagation.ipynb#One-link:-through-the-sigmoid)

**Score** (inside a model): The weighted sum $z = \theta^T x$, before any sigmoid or threshold. In scikit-learn: `decision_function`. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-score-to-a-probability)

**Score** (of a model): A measure of how well it does, such as accuracy or $R^2$. For scikit-learn's scores, higher is better. [Week 6, section 14](week06_diagnosing_models.ipynb#14.-The-same-in-scikit-learn)

**Selection rate**: The share of a whole group to whom the model says yes. [Week 14, section 9](week14_content_recommenders_and_fairness.ipynb#9.-The-audit)

**Separable**: Said of data whose classes a boundary can part with no mistakes. Without a penalty, logistic regression's weights then grow without end. [Week 3, section 8](week03_logistic_regression.ipynb#Then-can-the-cost-ever-reach-zero?)

**Shape**: How long an array is in each direction, rows first. A matrix is `(m, n)`, and in this course a vector is always `(m,)`. [NumPy refresher](numpy_refresher.ipynb#Shapes)

**Sigmoid**: The S-shaped curve $g(z) = 1 / (1 + e^{-z})$, which squeezes any score to between 0 and 1. It is also called the logistic function, and SciPy calls it `expit`. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-score-to-a-probability)

**Singular**: Said of a square matrix that has no inverse. $X^T X$ is singular when a feature is redundant, or when there are fewer examples than parameters. [Week 2, section 4](week02_multivariate_regression.ipynb#4.-The-normal-equation)

**Singular value decomposition** (SVD): The library routine `np.linalg.svd`. Given a covariance matrix, it returns the principal components and the variance along each. [Week 8, section 8](week08_clustering_and_pca.ipynb#8.-Finding-the-components)

**Skewed**: Said of classes when one is far rarer than the other. Judge by precision and recall, and not by accuracy. Libraries say imbalanced. [Week 6, section 10](week06_diagnosing_models.ipynb#10.-Rare-classes)

**Sliding window**: Turning a classifier into a search, by showing it the patch at one position after another. [Week 11, section 2](week11_photo_ocr.ipynb#2.-Sliding-windows)

**Soft margin**: Letting some examples stand in the street, or on the wrong side of it, at a price $C$, to keep the street wide. [Week 7, section 2](week07_support_vector_machines.ipynb#Lab:-one-bird-out-of-place)

**Softmax**: The function that turns $K$ logits into probabilities that add up to 1. Use it when each example has exactly one class. [Week 12, section 1](week12_modern_networks.ipynb#1.-Softmax:-ten-outputs,-one-answer)

**Softmax regression**: A softmax output with no hidden layer. Libraries call it multinomial logistic regression. [Week 12, section 2](week12_modern_networks.ipynb#Lab:-share-out-the-probability)
"""

# %% [markdown]
r"""
**Sparse**: Said of an array that is mostly zeros, and stores only the other entries. They come from `scipy.sparse`. [Week 7, section 6](week07_support_vector_machines.ipynb#6.-From-an-e-mail-to-a-row-of-numbers)

**Squared-error cost**: Half the mean of the squared errors. It would rather make several small mistakes than one large one. scikit-learn's `mean_squared_error` has no half. [Week 1, section 3](week01_linear_regression.ipynb#3.-The-cost:-how-wrong-is-a-line?)

**Stacking**: Using several models' predictions as the features of one more, which must learn from examples that they did not train on. [Week 13, section 7](week13_trees_and_ensembles.ipynb#Why-not-put-a-small-model-in-each-leaf?)

**Standard deviation**: The typical distance $\sigma$ of a feature from its mean: square the distances, average them, and take the root. In NumPy: `std`. [Week 2, section 2](week02_multivariate_regression.ipynb#2.-Feature-scaling)

**Stemming**: Trimming words to a common root, so that *offer*, *offers* and *offered* become one feature. [Week 6, section 9](week06_diagnosing_models.ipynb#Judge-each-idea-by-one-number)

**Stochastic gradient descent**: Descent that takes a step after every single example, in shuffled order. One step may go uphill, but they point the right way on average. With a constant $\alpha$ it ends up wandering near the minimum. In scikit-learn: `SGDClassifier`. [Week 10, section 2](week10_learning_at_scale.ipynb#2.-Stochastic-gradient-descent)

**Stride**: How many pixels a sliding window moves at each step. [Week 11, section 2](week11_photo_ocr.ipynb#2.-Sliding-windows)

**Stump**: A tree of depth 1: a single question. [Week 13, section 6](week13_trees_and_ensembles.ipynb#By-reweighting)

**Supervised learning**: Learning from examples that come with their answers. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Support vector**: A training example that touches or oversteps its curb. These alone hold an SVM's boundary in place. [Week 7, section 2](week07_support_vector_machines.ipynb#Lab:-turn-the-arrow)

**Support vector machine** (SVM): A classifier that minimizes the hinge loss plus a penalty, and so lays the widest street between the classes. Its score is not a probability. In scikit-learn: `SVC` and `LinearSVC`. [Week 7](week07_support_vector_machines.ipynb#Week-7:-Support-vector-machines)

**Symmetry breaking**: Starting a network from small random weights. Hidden units that start out identical get identical updates, and stay identical. [Week 5, section 6](week05_backpropagation.ipynb#6.-Where-to-start)
"""

# %% [markdown]
r"""
## T

**Target**: The answer $y$ that a model is to predict. When it is a class, it is usually called the label. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Taste** (in collaborative filtering): A user's learned vector $\theta^{(j)}$. Its dot product with a film's features predicts their rating. [Week 9, section 8](week09_anomalies_and_recommenders.ipynb#If-we-knew-the-films)

**Taste** (for a genre): A feature of a user: how far their ratings of that genre lie above their own usual level. [Week 14, section 1](week14_content_recommenders_and_fairness.ipynb#1.-Describe-the-films,-and-describe-the-people)

**Temperature**: A number $T$ by which the logits are divided before softmax. A high one evens out the probabilities, and none changes the winner. [Week 12, section 2](week12_modern_networks.ipynb#Lab:-share-out-the-probability)

**Test set**: Examples that are locked away until every choice is made, and then used once to score the final model. Choose anything by them, and the score flatters. [Week 2, section 1](week02_multivariate_regression.ipynb#1.-One-row-per-house,-one-column-per-feature)

**Threshold** (of a classifier): The probability at or above which you predict 1. Lowering it trades misses for false alarms, with no retraining. [Week 3, section 4](week03_logistic_regression.ipynb#4.-The-decision-boundary)

**Threshold** (in a tree): The number $t$ in a node's question, "is $x_j \le t$?" [Week 13, section 2](week13_trees_and_ensembles.ipynb#Lab:-choose-the-first-question)

**Token**: One of the pieces that a text is reduced to: a word, a stem or a placeholder. [Week 7, section 6](week07_support_vector_machines.ipynb#6.-From-an-e-mail-to-a-row-of-numbers)

**Training set**: The examples to which the parameters are fitted. A model's error on them is too kind. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Transfer learning**: Starting from a network that was trained on a related task, and swapping its output layer for a new one. It is worth most when you have the fewest examples. [Week 12, section 6](week12_modern_networks.ipynb#6.-Transfer-learning)

**Transpose**: The same matrix with its columns turned into rows. It is $X^T$ in math and `X.T` in NumPy. [NumPy refresher](numpy_refresher.ipynb#Shapes)

**True positive rate**: Among those with $y = 1$, the share that the model selects. Written TPR, it is recall under another name. [Week 14, section 9](week14_content_recommenders_and_fairness.ipynb#9.-The-audit)

**Two towers**: A recommender made of two networks, one for a user's features and one for a film's. The dot product of their outputs predicts the rating. [Week 14, section 2](week14_content_recommenders_and_fairness.ipynb#2.-Two-towers)
"""

# %% [markdown]
r"""
## U

**Underfit**: To be too rigid to follow the real pattern, and so do badly even on the training set. It is also called having high bias. [Week 3, section 6](week03_logistic_regression.ipynb#6.-Overfitting-and-regularization)

**Underflow**: A number too small for the computer to hold, which becomes 0. Add logs in place of multiplying many small numbers. [Week 9, section 2](week09_anomalies_and_recommenders.ipynb#2.-Many-features:-multiply,-in-logs)

**Unit**: One small model inside a network. It weighs its inputs, adds a bias, and applies an activation function. It is often called a neuron. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Unrolling**: Laying all the weight matrices out in one long vector, as a gradient check or L-BFGS expects. [Week 5, section 5](week05_backpropagation.ipynb#5.-Check-the-gradient)

**Unsupervised learning**: Finding structure in examples that have no answers attached, as K-means and PCA do. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)
"""

# %% [markdown]
r"""
## V

**Validation**: The set of examples held out for choosing everything but $\theta$: the degree, $\lambda$, the features, the threshold. It is also called the dev set. [Week 6, section 1](week06_diagnosing_models.ipynb#1.-Three-sets)

**Validation curve**: The training and validation errors, plotted against one setting, such as the degree or $\lambda$. Take the bottom of the validation error's U. [Week 6, section 4](week06_diagnosing_models.ipynb#Lab:-validation-curves)

**Vanishing gradient**: The fading of $\delta$ on its way back through many sigmoid layers, each of which has a slope of at most ¼. The early layers then hardly learn. [Week 12, section 3](week12_modern_networks.ipynb#3.-Activations)

**Variance** (of a model): How much the fit changes from one training set to another. High variance shows as a validation error well above the training error, and calls for more examples or a larger $\lambda$. [Week 6, section 3](week06_diagnosing_models.ipynb#3.-Bias-and-variance)

**Variance** (of a set of numbers): Their mean squared distance from their mean: $\sigma^2$, the square of the standard deviation. In NumPy: `var`. [Week 8, section 7](week08_clustering_and_pca.ipynb#Lab:-turn-the-line)

**Vectorizing**: Writing a calculation with whole arrays in place of loops. The arithmetic is the same, and compiled code does it far sooner. [Week 2, section 1](week02_multivariate_regression.ipynb#1.-One-row-per-house,-one-column-per-feature)

**Vocabulary**: The list of words that get a feature, chosen from the training messages. Feature $j$ is 1 if word $j$ is present, and 0 if not. [Week 6, section 8](week06_diagnosing_models.ipynb#8.-Start-simple)
"""

# %% [markdown]
r"""
## W

**Weight** (in a model): The parameter that multiplies a feature. It says what happens as that feature grows while all the others stay fixed. In scikit-learn: `coef_`. [Week 2, section 1](week02_multivariate_regression.ipynb#1.-One-row-per-house,-one-column-per-feature)

**Weight** (of an example): In AdaBoost, how much that example counts in the next round. [Week 13, section 6](week13_trees_and_ensembles.ipynb#By-reweighting)

**Weight decay**: Another name for the penalty on squared weights, because in descent it shrinks every weight a little at each step. [Week 3, section 6](week03_logistic_regression.ipynb#6.-Overfitting-and-regularization)

**Window** (of losses): A run of consecutive examples whose losses are averaged, to give one point on a plot of stochastic descent. [Week 10, section 4](week10_learning_at_scale.ipynb#4.-Is-it-working?)

**Window** (on a picture): The patch of pixels that is handed to the classifier as its $x$. [Week 11, section 2](week11_photo_ocr.ipynb#2.-Sliding-windows)

**Winnow**: A linear classifier that learns from its mistakes by multiplying or dividing weights, where the perceptron adds or subtracts. [Week 6, section 12](week06_diagnosing_models.ipynb#12.-When-more-data-wins)
"""

# %% [markdown]
r"""
## X

**XGBoost**: A library for gradient boosting that also uses the loss's curvature, penalizes large leaf values, and copes with missing values. [Week 13, section 8](week13_trees_and_ensembles.ipynb#8.-The-diamonds,-and-the-libraries)

**XNOR**: The logic gate that gives 1 when its two inputs are equal. No single unit can compute it, and a network with one hidden layer can. [Week 4, section 2](week04_neural_networks.ipynb#Lab:-make-a-logic-gate)
"""

# %% [markdown]
r"""
## Greek letters

**α** (alpha): The learning rate. Beware that scikit-learn's `alpha` is a strength of regularization. [Week 1, section 6](week01_linear_regression.ipynb#6.-Gradient-descent)

**δ** (delta): The slope of the loss for a nudge to one unit's score. At the output it is prediction minus truth. [Week 5, section 2](week05_backpropagation.ipynb#One-number-for-each-unit)

**ε** (epsilon, in a gradient check): The size of the nudge, usually $10^{-4}$. [Week 5, section 5](week05_backpropagation.ipynb#5.-Check-the-gradient)

**ε** (epsilon, in a network's start): The limit on the random starting weights, which lie between $-\varepsilon$ and $\varepsilon$. [Week 5, section 6](week05_backpropagation.ipynb#6.-Where-to-start)

**ε** (epsilon, in anomaly detection): The density below which an example is flagged. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

**ε** (epsilon, in AdaBoost): The share of the examples' weight that a stump gets wrong. [Week 13, section 6](week13_trees_and_ensembles.ipynb#By-reweighting)

**θ** (theta): The parameters, as a vector that starts with the intercept $\theta_0$. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)

**Θ** (capital theta): A matrix of parameters, with one row for each class, each receiving unit or each user. [Week 3, section 7](week03_logistic_regression.ipynb#7.-More-than-two-classes)

**λ** (lambda): The strength of regularization, `lam` in code. Too little overfits, and too much underfits. [Week 3, section 6](week03_logistic_regression.ipynb#6.-Overfitting-and-regularization)

**μ** (mu): A mean: of a feature, of a cluster, or of ratings. [Week 2, section 2](week02_multivariate_regression.ipynb#2.-Feature-scaling)

**σ** (sigma, of a feature): Its standard deviation, which is measured from the data. [Week 2, section 2](week02_multivariate_regression.ipynb#2.-Feature-scaling)

**σ** (sigma, of a kernel): The width of the Gaussian kernel, which you choose. A small one overfits. [Week 7, section 3](week07_support_vector_machines.ipynb#3.-Landmarks-and-kernels)

**Σ** (capital sigma): The covariance matrix. It has nothing to do with the sum sign $\sum$, which is a loop that adds. [Week 8, section 8](week08_clustering_and_pca.ipynb#8.-Finding-the-components)

**Previous:** [Your own data](your_own_data.ipynb) · **Next:** [Formula sheet](formula_sheet.ipynb)
"""
