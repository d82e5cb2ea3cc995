# %% [markdown]
r"""
# Glossary

The course's terms, in the sense in which it uses them. Each entry links to the section that teaches it, and a word with two meanings has two entries. If the link says *Going deeper*, the term is optional: no quiz and no later week needs it. The formulas are on the [formula sheet](formula_sheet.ipynb), and the map of the course is in [Start here](00_start_here.ipynb).

[A](glossary.ipynb#A) ·
[B](glossary.ipynb#B) ·
[C](glossary.ipynb#C) ·
[D](glossary.ipynb#D) ·
[E](glossary.ipynb#E) ·
[F](glossary.ipynb#F) ·
[G](glossary.ipynb#G) ·
[H](glossary.ipynb#H) ·
[I](glossary.ipynb#I) ·
[J](glossary.ipynb#J) ·
[K](glossary.ipynb#K) ·
[L](glossary.ipynb#L) ·
[M](glossary.ipynb#M) ·
[N](glossary.ipynb#N) ·
[O](glossary.ipynb#O) ·
[P](glossary.ipynb#P) ·
[Q](glossary.ipynb#Q) ·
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

**Absolute error**: The size of the error without its sign, $\lvert h - y \rvert$. As a cost it picks the median, and an outlier affects it less than it does the squared error. [Week 1, section 8](week01_linear_regression.ipynb#Why-square-the-error?)

**Accuracy**: The share of the predictions that are right. It misleads when one class is rare, because always saying "no" then scores well. [Week 3, section 4](week03_logistic_regression.ipynb#4.-Is-this-tumor-malignant?)

**Action**: One of the things that an agent can do in a state, written $a$. [Week 15, section 1](week15_reinforcement_learning.ipynb#1.-A-mouse-in-a-kitchen)

**Action value**: $Q(s, a)$: the return for taking action $a$ in state $s$ once, and acting as well as possible after that. A state's largest $Q$ is its value, $V(s)$. [Week 15, section 3](week15_reinforcement_learning.ipynb#3.-What-is-an-action-worth?)

**Activation**: The output of a unit: $a = g(z)$, its activation function applied to its weighted input. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Activation function**: The function $g$ that a unit applies to its weighted input, such as the sigmoid or ReLU. Without one, any number of layers computes only a weighted sum. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**AdaBoost**: Boosting by reweighting. After each stump, the examples that it got wrong gain weight, so that the next stump attends to them. [Week 13, Going deeper](week13_trees_and_ensembles.ipynb#Boosting-by-reweighting)

**Adam**: An optimizer that divides the running average of each weight's slopes by their usual size. Its $\alpha$ is roughly how far a weight moves in one step. [Week 12, section 7](week12_modern_networks.ipynb#7.-Adam)

**Agent**: The one who decides, in reinforcement learning. It sees a state, picks an action, and is given a reward. [Week 15, section 1](week15_reinforcement_learning.ipynb#1.-A-mouse-in-a-kitchen)

**Alternating least squares** (ALS): Training a matrix factorization by solving for the users' vectors with the films' fixed, then for the films' with the users' fixed, and repeating. [Week 9, section 9](week09_anomalies_and_recommenders.ipynb#9.-Learn-both-vectors)

**Anomaly**: An example unlike the normal ones. A detector learns a density $p(x)$ from normal examples alone, and flags whatever has $p(x) < \varepsilon$. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

**Architecture**: How many layers a network has, and how many units are in each. scikit-learn takes the hidden ones as `hidden_layer_sizes`. [Week 4, section 5](week04_neural_networks.ipynb#5.-The-shapes-of-a-network)

**Attention**: A lookup with slopes: an average of values, weighted by softmax of how well each key matches a query. [Week 17, section 8](week17_language.ipynb#8.-Attention)

**Attention head**: One lookup with its own queries, keys and values. A large model has many in each block. [Week 17, section 12](week17_language.ipynb#12.-Large-language-models)

**Attention weight**: The share of one position's value in the answer of attention. The weights of one query add up to 1. [Week 17, section 8](week17_language.ipynb#8.-Attention)

**AUC**: The area under the ROC curve. It is the chance that a random positive example gets a higher score than a random negative one: 1 is perfect, and 0.5 is guessing. [Week 6, section 11](week06_diagnosing_models.ipynb#11.-The-ROC-curve)

**Audit**: Measuring a model's decisions on each group of people separately, with the counts beside the rates. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#8.-The-audit)

**Automatic differentiation**: Recording each operation and its local derivatives during the forward pass, and reading that record backward to get the slopes. [Week 16, section 1](week16_deep_learning.ipynb#1.-Numbers-that-record-their-history)

**Axis**: One direction of an array. The axis that you name in `sum` or `mean` is the one that disappears, so `axis=0` gives one result per column. [NumPy refresher](numpy_refresher.ipynb#Arithmetic-without-loops)
"""

# %% [markdown]
r"""
## B

**Backpropagation**: The algorithm that computes a network's gradient: find $\delta$ at the output, and then each layer's $\delta$ from the next one's. It supplies the slopes, and gradient descent changes the weights. [Week 5, section 3](week05_backpropagation.ipynb#3.-Backpropagation-on-single-numbers)

**Backtest**: Validating a forecaster by stopping its history at some date, training on what came before, and scoring what came after. Repeat it for several dates. [Worked solution 3: Riders](solution3_riders.ipynb#2.-The-backtest)

**Backward pass**: Computing the slope of the loss for each number in a calculation, from the loss back to the weights. [Week 5, section 1](week05_backpropagation.ipynb#1.-The-chain-rule)

**Bag of words**: A text as one count for each word of the vocabulary. The order of the words is lost. [Week 17, section 1](week17_language.ipynb#1.-A-text-as-a-row-of-numbers)

**Bagging**: Growing many deep trees, each on its own bootstrap sample, and taking their vote or their mean. It lowers variance. [Week 13, section 7](week13_trees_and_ensembles.ipynb#7.-Bagging)

**Base** (of an exponential): The number that is raised to a power: the 2 in $2^x$. The course's usual base is $e$, about 2.718. [Math primer, section 3](math_primer.ipynb#3.-Exponentials-and-logarithms)

**Base rate**: The share of a group that has $y = 1$. [Week 14, section 7](week14_content_recommenders_and_fairness.ipynb#7.-Bias-in-the-data)

**Baseline** (to reach): An error that you have reason to think is within reach, taken from people, a rival method or an earlier model. Without one you cannot say whether a training error is high. [Week 6, section 5](week06_diagnosing_models.ipynb#5.-The-diagnosis)

**Baseline** (to beat): A simple model that yours must beat, such as always predicting the median. In scikit-learn: `DummyRegressor` and `DummyClassifier`. [From a table to a model, section 6](from_table_to_model.ipynb#6.-A-pipeline-for-mixed-columns)

**Batch gradient descent**: Gradient descent that reads all $m$ examples for every step, as in week 1. [Week 10, section 2](week10_learning_at_scale.ipynb#2.-Stochastic-gradient-descent)

**Batch normalization**: Standardizing each unit's scores with their mean and standard deviation in the mini-batch, and then applying a learned scale and shift. [Week 16, section 11](week16_deep_learning.ipynb#Batch-normalization)

**Batch size**: The number of examples $b$ in a mini-batch. When you raise it, raise $\alpha$ with it. [Week 10, section 3](week10_learning_at_scale.ipynb#3.-Mini-batches)

**Bayes' rule**: The way to turn a conditional probability around: $P(A \mid B) = P(B \mid A)\,P(A) / P(B)$. [Math primer, section 8](math_primer.ipynb#8.-Conditional-probability)

**Bellman equation**: An action is worth its reward, plus $\gamma$ times the value of the next state. [Week 15, section 4](week15_reinforcement_learning.ipynb#4.-The-Bellman-equation)

**Bias** (of a unit): The intercept $\theta_0$, which is in column 0 of a matrix $\Theta$. It is left out of the penalty. Many books call it $b$. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Bias** (of a model): The part of the error that comes from being wrong in the same way whatever the training set. For a fixed model, more examples will seldom cure it. [Week 6, section 4](week06_diagnosing_models.ipynb#4.-Bias-and-variance)

**Bias** (against people): Unfair treatment of a group. A model can learn it from past decisions, from who is in the sample, or from a label that measures the wrong thing. [Week 14, section 7](week14_content_recommenders_and_fairness.ipynb#7.-Bias-in-the-data)

**Bias correction**: Dividing a running average by $1 - \beta^t$, because it started at 0. It has nothing to do with a unit's bias, or with bias and variance. [Week 12, section 7](week12_modern_networks.ipynb#7.-Adam)

**Bias unit**: The extra input, always 1, that a bias multiplies. Nothing flows into it. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Bias-variance trade-off**: A more flexible model has less bias and more variance, so the validation error makes a U. [Week 6, section 4](week06_diagnosing_models.ipynb#4.-Bias-and-variance)

**Binary cross-entropy**: Another name for the log loss with two classes. [Week 3, section 2](week03_logistic_regression.ipynb#2.-The-cost:-how-good-is-a-probability?)

**Bit**: A single 0 or 1. $b$ bits can represent $2^b$ different values. It is also the unit of entropy. [Week 8, section 6](week08_clustering_and_pca.ipynb#6.-A-photo-in-sixteen-colors)

**Bits per character**: A language model's cross-entropy on characters, with logarithms to base 2. [Week 17, section 6](week17_language.ipynb#6.-How-good-is-a-language-model?)

**Boosting**: Growing small trees in turn, each aimed at what the earlier ones still get wrong. It lowers bias, and too many rounds overfit. [Week 13, section 9](week13_trees_and_ensembles.ipynb#9.-Gradient-boosting)

**Bootstrap sample**: A sample of $m$ examples drawn from your $m$ with replacement, so that some appear twice or more. It holds about 63% of them. [Week 13, section 7](week13_trees_and_ensembles.ipynb#7.-Bagging)

**Bounding box**: The place of an object in a picture, as four numbers: top, left, bottom and right. [Week 11, section 5](week11_photo_ocr.ipynb#5.-The-scan)

**Broadcasting**: NumPy's rule for arrays of different shapes: line them up from the right, and repeat the smaller. The trap is that `(m, 1)` minus `(m,)` silently gives `(m, m)`. [NumPy refresher](numpy_refresher.ipynb#Broadcasting)
"""

# %% [markdown]
r"""
## C

**C**: The number that multiplies the losses in an SVM's cost. It acts like $1/\lambda$, so a large $C$ means little regularization. [Week 7, section 4](week07_support_vector_machines.ipynb#4.-What-C-does)

**Calibration**: Scores are calibrated if they are true probabilities: of the examples that score 0.3, about 30% have $y = 1$. Calibrated scores can give equal or unequal true positive rates, depending on the thresholds. [Week 14, section 10](week14_content_recommenders_and_fairness.ipynb#10.-Calibration)

**Candidates**: The few hundred items that retrieval passes on to be ranked. [Week 14, section 5](week14_content_recommenders_and_fairness.ipynb#5.-Retrieve,-then-rank)

**Causal mask**: The rule that a position may attend only to itself and to earlier positions. [Week 17, section 10](week17_language.ipynb#10.-Self-attention-and-the-mask)

**Ceiling analysis**: Giving the stages of a pipeline the ground truth, one after another, and scoring the whole system each time. Each rise estimates the most that work on that stage could gain. [Week 11, section 9](week11_photo_ocr.ipynb#9.-Ceiling-analysis)

**Center**: To subtract each feature's mean, so that the middle of the examples is at the origin. PCA always needs it. [Week 8, section 7](week08_clustering_and_pca.ipynb#7.-Projection:-one-number-in-place-of-two)

**Centroid**: The point $\mu_k$ that represents a cluster: the mean of its examples. scikit-learn keeps them in `cluster_centers_`. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-K-means:-assign-and-move)

**Chain rule**: Along a path, multiply the local derivatives. If $v$ changes 3 times as much as $u$, and $w$ changes 2 times as much as $v$, then $w$ changes 6 times as much as $u$. Where there are several paths, add them. [Week 5, section 1](week05_backpropagation.ipynb#1.-The-chain-rule)

**Channel**: One of the maps in a stack. A color picture has three, and a convolutional layer gives one for each filter. [Week 16, section 8](week16_deep_learning.ipynb#8.-A-convolutional-network)

**Character accuracy**: One minus the total edit distance over the number of true letters. [Week 11, section 8](week11_photo_ocr.ipynb#One-number-for-the-whole-pipeline)

**Checkpoint**: A copy of a network as it was at some moment of training. An agent can get worse again, so the best one is chosen on validation episodes. [Week 15, section 9](week15_reinforcement_learning.ipynb#9.-Balance-the-broom)

**CIELAB**: Coordinates for color in which equal distances look about equally different, as they do not in RGB. A distance there is called $\Delta E$. [Week 8, Going deeper](week08_clustering_and_pca.ipynb#Is-distance-in-RGB-how-different-two-colors-look?)

**Classification**: Supervised learning in which the answer is one of a few categories, called classes. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Click-through rate**: The probability that a visitor clicks on an offer that they are shown. [Week 10, section 7](week10_learning_at_scale.ipynb#7.-Online-learning)

**Cluster** (of examples): A group of examples that lie close together in the features that you supplied. It may not match any category that you had in mind. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-K-means:-assign-and-move)

**Cluster** (of computers): A group of workers that share a computation. Each has its own memory. [Week 10, section 8](week10_learning_at_scale.ipynb#When-is-it-faster?)

**Co-occurrence**: Two words standing near each other in a text. [Week 17, section 3](week17_language.ipynb#3.-When-are-two-words-alike?)

**Coefficient**: A parameter that multiplies a feature, also called a weight. In scikit-learn: `coef_`. [Week 1, section 9](week01_linear_regression.ipynb#9.-The-same-in-scikit-learn)

**Cold start**: The problem of a user or a film with too few ratings to learn an embedding from. [Week 9, section 11](week09_anomalies_and_recommenders.ipynb#11.-Train-it)

**Collaborative filtering**: Learning a vector for every film and every user from the ratings alone, so that their dot products match the ratings that exist. [Week 9, section 9](week09_anomalies_and_recommenders.ipynb#9.-Learn-both-vectors)

**ColumnTransformer**: The scikit-learn step that sends different columns through different transformers, and puts the results side by side. It drops unlisted columns. [From a table to a model, section 6](from_table_to_model.ipynb#6.-A-pipeline-for-mixed-columns)

**Communication overhead**: The time that each step on a cluster spends on sending messages. It is about the same for any number of rows. [Week 10, section 8](week10_learning_at_scale.ipynb#When-is-it-faster?)

**Computation graph**: A calculation drawn with a box for each number and an arrow for each operation. [Week 5, section 1](week05_backpropagation.ipynb#1.-The-chain-rule)

**Condition number**: The largest eigenvalue of the Hessian, divided by the smallest. When it is large, the cost has a narrow valley and gradient descent is slow. [Week 2, Going deeper](week02_multivariate_regression.ipynb#Going-deeper)

**Conditional probability**: A share of a smaller group. $P(A \mid B)$ keeps only the cases with $B$, and asks what share of them have $A$. It can be far from $P(B \mid A)$. [Math primer, section 8](math_primer.ipynb#8.-Conditional-probability)

**Confusion matrix**: A table of counts with a row for each actual class and a column for each predicted one. The mistakes lie off the diagonal. [Week 3, section 7](week03_logistic_regression.ipynb#7.-The-decision-boundary)

**Content-based filtering**: Recommending from the features of items and users, such as genres. It can score a film that nobody has rated. [Week 14, section 1](week14_content_recommenders_and_fairness.ipynb#1.-Describe-the-films-and-the-users)

**Context**: The tokens that a language model reads before it predicts the next one. [Week 17, section 5](week17_language.ipynb#5.-Predicting-the-next-token)

**Continuous state**: A state made of measurements. It almost never occurs twice, so a table cannot have a row for each. [Week 15, section 8](week15_reinforcement_learning.ipynb#8.-A-network-in-place-of-the-table)

**Contour plot**: A map of the cost, seen from above. Each ring joins values of $\theta$ that are equally wrong. [Week 1, section 4](week01_linear_regression.ipynb#Two-parameters)

**Converge**: To settle at a minimum of the cost. A *convergence test* stops when a step lowers $J$ by less than some small amount, but a plot of $J$ that has leveled off is a safer sign. [Week 1, section 6](week01_linear_regression.ipynb#The-learning-rate)

**Convergence test**: A rule that stops training when a step lowers the cost by less than a small threshold. It can stop too early, so look at the cost's curve as well. [Week 2, section 4](week02_multivariate_regression.ipynb#4.-Choosing-the-learning-rate)

**Convex**: Never rising above the straight line that joins any two of its points. Every local minimum is then a global one, though there may be more than one. [Week 1, section 4](week01_linear_regression.ipynb#Lab:-fit-the-line-by-hand)

**Convolution**: Taking a filter's weighted sum at every position of a picture. [Week 16, section 6](week16_deep_learning.ipynb#6.-Convolution)

**Convolutional layer**: A layer that learns several filters, and applies each to every window of its input. [Week 16, section 8](week16_deep_learning.ipynb#8.-A-convolutional-network)

**Convolutional neural network** (CNN): A network of convolutional layers, usually with pooling between them and a dense layer at the end. [Week 16, section 8](week16_deep_learning.ipynb#8.-A-convolutional-network)

**Coordinate descent**: Lowering the cost by moving one parameter at a time. [Week 1, Going deeper](week01_linear_regression.ipynb#Is-it-wrong-to-update-one-parameter-at-a-time?)

**Core** (of a processor): A part of a processor that can compute on its own, at the same time as the other cores. [Week 10, section 4](week10_learning_at_scale.ipynb#4.-What-a-GPU-does)

**Correlated**: Said of features that rise and fall together. A multivariate Gaussian can model this, and the independent model cannot. [Week 9, section 5](week09_anomalies_and_recommenders.ipynb#5.-The-multivariate-Gaussian)

**Correlation**: A covariance divided by both standard deviations. It lies between −1 and 1, whatever the units. [Math primer, section 7](math_primer.ipynb#Covariance)

**Cosine similarity**: The dot product of two vectors, divided by both their lengths. It is 1 for the same direction, and 0 for a right angle. [Week 17, section 3](week17_language.ipynb#3.-When-are-two-words-alike?)

**Cost**: The one number $J(\theta)$ that says how wrong a model is on the training set, and that training makes small. Libraries often call it the loss or the objective. [Week 1, section 3](week01_linear_regression.ipynb#3.-The-cost:-how-wrong-is-a-line?)

**Covariance**: The mean of the product of two centered features. It is positive if they tend to be high together, and negative if one is high when the other is low. [Week 8, section 8](week08_clustering_and_pca.ipynb#8.-The-covariance-matrix)

**Covariance matrix**: The $n \times n$ matrix $\Sigma$ with each feature's variance on its diagonal, and the covariances elsewhere. For a centered $X$ it is $X^T X / m$. [Week 8, section 8](week08_clustering_and_pca.ipynb#8.-The-covariance-matrix)

**CPU**: Central processing unit: a computer's main processor. It has a few fast cores, and each can do a different job. [Week 10, section 4](week10_learning_at_scale.ipynb#4.-What-a-GPU-does)

**Cross-entropy**: The loss that goes with softmax: minus the log of the probability given to the true class. Compute it from the logits. [Week 12, section 2](week12_modern_networks.ipynb#2.-Cross-entropy)

**Cross-validation**: Cutting the data into $k$ folds, letting each take a turn as the validation set, and averaging the $k$ errors. In full, k-fold cross-validation. scikit-learn's `cv=5` asks for five folds. [Week 6, section 3](week06_diagnosing_models.ipynb#3.-Cross-validation)

**Crowd labeling**: Paying many people to label a few examples each, usually with several people voting on each example. [Week 11, section 10](week11_photo_ocr.ipynb#10.-Would-more-data-help?)

**CSV file**: A table as plain text, with a line for each row and commas between the values. In pandas: `read_csv`. [From a table to a model, section 2](from_table_to_model.ipynb#2.-Read-the-file)

**Curvature**: How quickly the slope itself changes, also called the second derivative. The larger it is, the smaller $\alpha$ must be. [Week 2, Going deeper](week02_multivariate_regression.ipynb#Going-deeper)
"""

# %% [markdown]
r"""
## D

**Dask**: The Python library with which the course runs a cluster. [Week 10, Going deeper](week10_learning_at_scale.ipynb#A-real-cluster)

**Data augmentation**: Adding changed copies of the training examples. A useful change resembles real variation, and leaves the label true. [Week 11, section 3](week11_photo_ocr.ipynb#3.-Synthetic-data)

**Data leakage**: Using information in training or validation that will not be known when the model predicts. It makes scores too good. [From a table to a model, section 4](from_table_to_model.ipynb#Which-columns-may-you-use?)

**DataFrame**: A table in pandas. Each column has a name and its own type, and each row has a label in the index. [From a table to a model, section 2](from_table_to_model.ipynb#2.-Read-the-file)

**Dead** (of a ReLU unit): Off for every training example. Its $\delta$ is then always 0, so its weights stop changing. The usual cause is too large an $\alpha$. [Week 12, section 11](week12_modern_networks.ipynb#11.-Three-questions-to-settle)

**Decay** (of the learning rate): Making $\alpha$ smaller as training goes on, so that stochastic descent moves quickly at first and converges later. [Week 10, section 6](week10_learning_at_scale.ipynb#6.-Does-stochastic-descent-converge?)

**Decision boundary**: The points where a classifier changes its answer. For logistic regression with a threshold of 0.5, that is where the logit $z$ is 0. [Week 3, section 7](week03_logistic_regression.ipynb#7.-The-decision-boundary)

**Decision tree**: A model that asks one yes-or-no question after another, each about a single feature, until it reaches a leaf that holds the prediction. In scikit-learn: `DecisionTreeClassifier`. [Week 13](week13_trees_and_ensembles.ipynb#Week-13:-Trees-and-ensembles)

**Deep learning**: Machine learning with neural networks of many layers. [Week 16](week16_deep_learning.ipynb#Week-16:-Deep-learning)

**Degree**: The highest power in a polynomial model. Raising it never raises the lowest training cost, so choose it on the validation set. [Week 2, section 6](week02_multivariate_regression.ipynb#6.-Polynomial-regression)

**Demographic parity**: Equal selection rates in all groups. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#8.-The-audit)

**Dense** (of a layer): Having a separate weight from every input to every unit. Also called fully connected. [Week 16, section 5](week16_deep_learning.ipynb#5.-The-same-on-arrays)

**Density**: The height $p(x)$ of a curve that is high where examples are common. Probabilities are areas under it, so a density can exceed 1. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

**Depth** (of a network): The number of hidden layers. [Week 12, section 4](week12_modern_networks.ipynb#Lab:-go-deeper)

**Depth** (of a tree): The largest number of questions on any route from the root to a leaf. scikit-learn limits it with `max_depth`. [Week 13, section 1](week13_trees_and_ensembles.ipynb#1.-A-model-made-of-questions)

**Derivative**: The slope of a curve at one point: the change in its output divided by a small change in its input, as that change shrinks toward 0. [Week 1, section 5](week01_linear_regression.ipynb#5.-Which-way-is-down?)

**Detection** (of text): The first stage of photo OCR, which draws a box around each word. [Week 11, section 1](week11_photo_ocr.ipynb#1.-One-hard-question,-three-easy-ones)

**Determinant**: The factor by which a matrix multiplies areas, written $\det A$ or $\lvert A \rvert$. It is 0 when the matrix is singular. For a covariance matrix, it is the product of the variances along the principal components. [Math primer, section 5](math_primer.ipynb#5.-Matrices)

**Deviation**: A value minus the mean. Deviations add up to 0, and the mean of their squares is the variance. [Math primer, section 7](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian)

**Diagonal**: The entries of a square matrix from top left to bottom right. A matrix with zeros everywhere else is itself called diagonal. [Week 9, section 5](week09_anomalies_and_recommenders.ipynb#5.-The-multivariate-Gaussian)

**Dimensionality reduction**: Replacing $n$ features by fewer new ones that keep most of their information, to save time and memory or to draw a picture. [Week 8, section 7](week08_clustering_and_pca.ipynb#7.-Projection:-one-number-in-place-of-two)

**Direction**: A vector $u$ of length 1 that points along a line. The position of $x$ along that line is the dot product of $u$ and $x$. [Week 8, section 7](week08_clustering_and_pca.ipynb#7.-Projection:-one-number-in-place-of-two)

**Discount factor**: $\gamma$, between 0 and 1. A reward is multiplied by it once for each move that comes before it. [Week 15, section 2](week15_reinforcement_learning.ipynb#2.-The-return)

**Distance**: The length of the difference between two points, $\lVert a - b \rVert$. [Math primer, section 4](math_primer.ipynb#Length-and-distance)

**Distortion** (in K-means): The cost of a clustering: the mean squared distance from each example to its own centroid. It is the inertia divided by $m$. [Week 8, section 2](week08_clustering_and_pca.ipynb#2.-The-cost-that-K-means-lowers)

**Diverge**: To land farther from the minimum at every step, so that $J$ grows without limit. Either $\alpha$ is too large, or the gradient has a bug. [Week 1, section 6](week01_linear_regression.ipynb#The-learning-rate)

**Dot product**: Two vectors multiplied pair by pair, with the results added. It is written $\theta^T x$, and in NumPy `theta @ x`. [Week 2, section 1](week02_multivariate_regression.ipynb#1.-Predictions-with-many-features)

**Double Q-learning**: Choosing the next action with one set of estimates and valuing it with another, since the largest of several noisy numbers is too high. [Week 15, Going deeper](week15_reinforcement_learning.ipynb#The-maximum-of-noisy-numbers-is-too-high)

**Drift**: A change over time in the pattern that the model must learn. Online learning can follow it, if $\alpha$ does not decay to zero. [Week 10, section 7](week10_learning_at_scale.ipynb#7.-Online-learning)

**Dropout**: Regularization that sets each hidden activation to 0 with some probability, the dropout rate, in every training step. It is off for predictions. [Week 16, section 9](week16_deep_learning.ipynb#9.-Dropout)
"""

# %% [markdown]
r"""
## E

**Early stopping**: Scoring held-out examples during training, and stopping when that score stops improving. [Week 11, section 12](week11_photo_ocr.ipynb#12.-The-test,-and-the-same-in-libraries)

**Edge**: A place in a picture where the brightness changes. [Week 11, section 4](week11_photo_ocr.ipynb#Edges)

**Edge map**: A picture of how much the brightness changes at each pixel, in one direction. [Week 11, section 4](week11_photo_ocr.ipynb#Edges)

**Edit distance**: The fewest letters to insert, delete or replace to turn one text into another. [Week 11, section 8](week11_photo_ocr.ipynb#One-number-for-the-whole-pipeline)

**Eigenvalue**: The factor by which a matrix stretches one of its eigenvectors. Those of the Hessian are curvatures of the cost, and those of a covariance matrix are the variances along its components. [Week 2, Going deeper](week02_multivariate_regression.ipynb#Going-deeper)

**Eigenvector**: A vector that a square matrix stretches without turning it. Those of $X^T X / m$ point along the axes of the cost's contours. [Week 2, Going deeper](week02_multivariate_regression.ipynb#Going-deeper)

**Elbow method**: Plotting the distortion against $K$, and taking the $K$ after which the curve is almost flat. Real data often has no clear bend. [Week 8, section 4](week08_clustering_and_pca.ipynb#4.-How-many-clusters?)

**Embedding**: A learned vector that stands for one thing, such as a film or a user. Similar things get nearby vectors. [Week 9, section 9](week09_anomalies_and_recommenders.ipynb#9.-Learn-both-vectors)

**Empty cluster**: A cluster with no examples, and so with no mean. Drop it, or put its centroid on an example. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-K-means:-assign-and-move)

**Engagement**: Clicks, or minutes watched. It is easy to measure, but can be high for things that users later regret. [Week 14, section 6](week14_content_recommenders_and_fairness.ipynb#6.-What-should-a-recommender-optimize?)

**Ensemble**: A model made of models, such as a forest. [Week 13, section 7](week13_trees_and_ensembles.ipynb#7.-Bagging)

**Entropy**: How mixed a group's classes are, written $H(p)$. With two classes it runs from 0 for a pure group to 1 bit for an even mix. [Week 13, section 2](week13_trees_and_ensembles.ipynb#2.-How-mixed-is-a-group?)

**Environment**: Everything but the agent. It answers an action with a reward and the next state. [Week 15, section 1](week15_reinforcement_learning.ipynb#1.-A-mouse-in-a-kitchen)

**Episode**: One run of an agent, from the start until a terminal state, or until time runs out. [Week 15, section 1](week15_reinforcement_learning.ipynb#1.-A-mouse-in-a-kitchen)

**Epoch**: One pass through all the training examples. It holds one batch step, $m$ stochastic steps, or about $m / b$ mini-batch steps. [Week 10, section 2](week10_learning_at_scale.ipynb#2.-Stochastic-gradient-descent)

**Equal opportunity**: Equal true positive rates in all groups: someone who qualifies has the same chance of being selected. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#8.-The-audit)

**Equalized odds**: Equal true positive rates, and also equal false positive rates, in all groups. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#8.-The-audit)

**Error** (on one example): Prediction minus truth, $h - y$. The residual is the other way around. [Week 1, section 3](week01_linear_regression.ipynb#3.-The-cost:-how-wrong-is-a-line?)

**Error** (on a set): One number for how badly a model does there, such as $J_\text{val}$. It is always measured without the penalty. [Week 6, section 1](week06_diagnosing_models.ipynb#1.-Three-sets)

**Error analysis**: Going through the validation examples that a model got wrong, sorting them into kinds, and counting, to see what is worth working on. [Week 6, section 8](week06_diagnosing_models.ipynb#8.-Error-analysis)

**Example**: One row of the data, such as one house. Example $i$ is $x^{(i)}$, and there are $m$ of them. scikit-learn calls them samples. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Expected return**: The average return over very many episodes. [Week 15, section 4](week15_reinforcement_learning.ipynb#When-moves-slip)

**Experience replay**: Storing an agent's moves in a replay buffer, and training on random mini-batches from it. [Week 15, section 8](week15_reinforcement_learning.ipynb#Experience-replay-and-the-target-network)

**Explained variance**: The share of the total variance that the first $k$ principal components keep. scikit-learn gives each component's share in `explained_variance_ratio_`. [Week 8, section 11](week08_clustering_and_pca.ipynb#11.-How-many-components?)

**Exploration–exploitation trade-off**: An agent exploits by taking the action that looks best, and explores by trying another. Exploring corrects its estimates, but earns less for now. [Week 15, section 7](week15_reinforcement_learning.ipynb#7.-How-much-exploring?)

**Exponential**: A function that multiplies by the same factor at every step, such as $2^x$. It is always positive. $e^x$, also written $\exp(x)$, is its own slope. [Math primer, section 3](math_primer.ipynb#3.-Exponentials-and-logarithms)

**Extrapolation**: Predicting for inputs that lie beyond the training data. Polynomials are especially unreliable there. [Week 2, section 6](week02_multivariate_regression.ipynb#6.-Polynomial-regression)
"""

# %% [markdown]
r"""
## F

**False alarm**: A normal example that a detector flags. It is a false positive. [Week 9, section 3](week09_anomalies_and_recommenders.ipynb#3.-Choose-the-threshold)

**False negative**: The label is 1, and the model predicted 0. [Week 3, section 7](week03_logistic_regression.ipynb#7.-The-decision-boundary)

**False positive**: The label is 0, and the model predicted 1. [Week 3, section 7](week03_logistic_regression.ipynb#7.-The-decision-boundary)

**False positive rate**: Among the examples with $y = 0$, the share predicted to be 1. Written FPR. [Week 6, section 11](week06_diagnosing_models.ipynb#11.-The-ROC-curve)

**Farthest-first**: A start for K-means that always adds the example farthest from those chosen so far. It tends to choose outliers. [Week 8, Going deeper](week08_clustering_and_pca.ipynb#Is-there-a-better-start-than-a-random-one?)

**Feature**: One input to a model, measured or computed, and so one column of $X$. There are $n$ of them. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Feature engineering**: Computing new features, such as powers and products, from those that were measured. [Week 2, section 6](week02_multivariate_regression.ipynb#6.-Polynomial-regression)

**Feature importance**: How much a trained model uses each feature. In trees, the share of the gain that came from questions about it. Features that say the same thing share their importance. In scikit-learn: `feature_importances_`. [Week 13, section 11](week13_trees_and_ensembles.ipynb#11.-Feature-importance,-and-the-libraries)

**Feature map**: The picture made of one filter's scores, which shows where the filter found its pattern. [Week 16, section 6](week16_deep_learning.ipynb#6.-Convolution)

**Feature mapping**: A function $\phi(x)$ that makes new features from the original ones. A flat boundary in the new features can be curved in the original ones. [Week 7, section 5](week07_support_vector_machines.ipynb#5.-Lifting-the-data-to-a-higher-dimension)

**Feature scaling**: Bringing the features to similar sizes, so that one $\alpha$ suits them all. The usual method is standardization. [Week 2, section 3](week02_multivariate_regression.ipynb#3.-Feature-scaling)

**Feedback loop**: A model's choices create its next training data. What is shown gets clicks, and so is shown more. [Week 14, section 6](week14_content_recommenders_and_fairness.ipynb#6.-What-should-a-recommender-optimize?)

**Filter**: A small set of weights that is applied at every position of a picture. [Week 11, section 4](week11_photo_ocr.ipynb#Edges)

**Fine-tune**: To continue training a pretrained network, on the examples of a new task. [Week 12, section 9](week12_modern_networks.ipynb#9.-Transfer-learning)

**Fold**: One of the $k$ parts into which cross-validation cuts the examples. [Week 6, section 3](week06_diagnosing_models.ipynb#3.-Cross-validation)

**Forward pass**: Computing each value in a calculation, from the inputs to the loss. In a network, this is forward propagation. [Week 5, section 1](week05_backpropagation.ipynb#1.-The-chain-rule)

**Forward propagation**: Computing a network's output layer by layer: put a 1 in front, multiply by the weights, apply $g$, and repeat. Also called the forward pass. [Week 4, section 4](week04_neural_networks.ipynb#4.-Forward-propagation)

**Freeze**: To keep a layer's weights fixed while the other layers train. [Week 12, section 9](week12_modern_networks.ipynb#9.-Transfer-learning)

**F₁** (F₁ score): The harmonic mean of precision and recall, $2PR / (P + R)$. It stays near the smaller of the two, so it is high only when both are. [Week 6, section 9](week06_diagnosing_models.ipynb#9.-Precision-and-recall)
"""

# %% [markdown]
r"""
## G

**Gaussian**: A symmetric density with one peak, fixed by its mean $\mu$ and its variance $\sigma^2$. Libraries call it the normal distribution. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

**Gaussian kernel**: A kernel that is 1 for equal points, and falls toward 0 with their distance, over a width $\sigma$. Also called the RBF (radial basis function) kernel. scikit-learn's `gamma` is $1 / (2\sigma^2)$. [Week 7, section 7](week07_support_vector_machines.ipynb#7.-The-Gaussian-kernel)

**Generalization**: How well a model does on examples that it was not trained on. [Week 1, section 7](week01_linear_regression.ipynb#7.-Price-the-house)

**Generalization error**: A model's error on new examples. The test set estimates it. [Week 6, section 1](week06_diagnosing_models.ipynb#1.-Three-sets)

**Gini impurity**: The probability that two examples drawn from a group, with replacement, differ in class: $2p(1 - p)$ for two classes. It is scikit-learn's default `criterion`. [Week 13, section 2](week13_trees_and_ensembles.ipynb#2.-How-mixed-is-a-group?)

**Global max pooling**: Keeping only the largest number of each feature map, which discards position. [Week 16, section 7](week16_deep_learning.ipynb#7.-Padding,-stride-and-pooling)

**Global minimum**: A place where the cost is as low as it is anywhere. [Week 1, section 4](week01_linear_regression.ipynb#Lab:-fit-the-line-by-hand)

**Glorot initialization**: A rule for the range of a matrix's random starting weights, $\varepsilon = \sqrt{6 / (s_l + s_{l+1})}$, so that units with more inputs get smaller weights. [Week 5, Going deeper](week05_backpropagation.ipynb#How-small-should-the-start-be?)

**Good fit**: Neither high bias nor high variance. [Week 6, section 5](week06_diagnosing_models.ipynb#5.-The-diagnosis)

**GPU**: Graphics processing unit: a processor with thousands of simple cores, which apply the same operation to different numbers at the same time. It suits large matrix products, because no entry needs the result of another. [Week 10, section 4](week10_learning_at_scale.ipynb#4.-What-a-GPU-does)

**Gradient**: The vector $\nabla J$ of all the partial derivatives, one for each parameter. It points uphill. SciPy calls it `jac`. [Week 1, section 5](week01_linear_regression.ipynb#5.-Which-way-is-down?)

**Gradient boosting**: Boosting in which each new tree is fitted to the residuals, and a fraction $\alpha$ of it is added to the model. XGBoost is a library for it. [Week 13, section 9](week13_trees_and_ensembles.ipynb#9.-Gradient-boosting)

**Gradient check**: Comparing the gradient that you derived with the numerical gradient. It is needed because a wrong gradient can still lower the cost. [Week 5, section 8](week05_backpropagation.ipynb#8.-Check-the-gradient)

**Gradient descent**: Lowering the cost by repeated steps against the gradient, $\theta := \theta - \alpha \nabla J$. Measure all the slopes first, and then move all the parameters. [Week 1, section 6](week01_linear_regression.ipynb#6.-Gradient-descent)

**Gradient estimate**: The average gradient of a random sample of the examples. It equals the exact gradient on average. [Week 10, section 2](week10_learning_at_scale.ipynb#2.-Stochastic-gradient-descent)

**Greedy**: Taking the step that helps most right now, and never going back. Trees are grown this way. [Week 13, section 4](week13_trees_and_ensembles.ipynb#4.-Growing-the-tree)

**Greedy policy**: The policy that takes the action with the largest $Q$ in every state. [Week 15, section 3](week15_reinforcement_learning.ipynb#3.-What-is-an-action-worth?)

**Grid search**: Trying every combination of some settings, and keeping the best on validation data. In scikit-learn: `GridSearchCV`. [Week 7, section 8](week07_support_vector_machines.ipynb#8.-Tuning-the-SVM)

**Ground truth**: The correct output, against which a model's output is judged. [Week 11, section 9](week11_photo_ocr.ipynb#9.-Ceiling-analysis)

**Group split**: A split that keeps all the rows of one patient, or one farm, on the same side. Use it when the next rows will come from new groups. [From a table to a model, section 7](from_table_to_model.ipynb#7.-Which-rows-come-next?)
"""

# %% [markdown]
r"""
## H

**Hallucination**: A fluent but false statement from a language model. [Week 17, section 12](week17_language.ipynb#12.-Large-language-models)

**Ham**: Mail that is not spam. [Week 6, section 8](week06_diagnosing_models.ipynb#8.-Error-analysis)

**Hard margin**: The rule that every training example is on the right side of an SVM's boundary, and not inside the margin. [Week 7, section 2](week07_support_vector_machines.ipynb#2.-A-formula-for-the-margin)

**Harmonic mean**: For two numbers, twice their product divided by their sum. It stays near the smaller one. [Week 6, section 9](week06_diagnosing_models.ipynb#9.-Precision-and-recall)

**He initialization**: Random starting weights with the standard deviation $\sqrt{2/n}$, for ReLU units with $n$ inputs. The activations then keep their size from layer to layer. Also called Kaiming initialization. [Week 12, section 5](week12_modern_networks.ipynb#5.-He-initialization)

**Headers**: The lines at the top of an e-mail, such as `From:` and `Subject:`. [Week 7, section 10](week07_support_vector_machines.ipynb#10.-From-an-e-mail-to-a-row-of-numbers)

**Hessian**: The matrix $H$ that says how each slope changes with each parameter. For squared error it is $X^T X / m$. [Week 2, Going deeper](week02_multivariate_regression.ipynb#Going-deeper)

**Hidden layer**: Any layer between the input and the output. It computes features for the next layer, and the training set gives no targets for it. [Week 4, section 3](week04_neural_networks.ipynb#3.-A-network-of-units)

**High bias**: Underfitting. In this course, a training error more than 1.25 times the baseline. Try better features, a more flexible model or a smaller $\lambda$. [Week 6, section 5](week06_diagnosing_models.ipynb#5.-The-diagnosis)

**High variance**: Overfitting. In this course, a validation error more than 1.25 times the training error. Try more examples, fewer features or a larger $\lambda$. [Week 6, section 5](week06_diagnosing_models.ipynb#5.-The-diagnosis)

**Hinge loss**: The SVM's loss: the amount by which a score is below 1 for a positive example, or above −1 for a negative one. Otherwise it is 0. [Week 7, section 3](week07_support_vector_machines.ipynb#3.-The-hinge-loss)

**Hit**: A window whose score reaches the detector's threshold. [Week 11, section 5](week11_photo_ocr.ipynb#5.-The-scan)

**Horizon** (of a forecast): How far ahead a forecast is made. Every lag that it uses must be at least that long. [From a table to a model, section 10](from_table_to_model.ipynb#10.-Features-from-earlier-days)

**Hybrid recommender**: One that combines content-based and collaborative filtering. [Week 14, section 3](week14_content_recommenders_and_fairness.ipynb#Can-the-two-kinds-of-recommender-be-combined?)

**Hyperparameter**: A setting that you choose and training does not, such as $\alpha$, $\lambda$, the degree or a threshold. Choose it on the validation set. [Week 6, section 1](week06_diagnosing_models.ipynb#1.-Three-sets)

**Hyperplane**: A flat boundary in any number of features. With two it is a line, and with three a plane. [Week 7, section 5](week07_support_vector_machines.ipynb#5.-Lifting-the-data-to-a-higher-dimension)

**Hypothesis**: The rule $h_\theta(x)$ that turns features into a prediction. It is also called the model. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)
"""

# %% [markdown]
r"""
## I

**Identity matrix**: The matrix $I$, with ones on its diagonal and zeros elsewhere. Multiplying by it changes nothing. [Math primer, section 5](math_primer.ipynb#The-inverse:-undoing-a-map)

**Image pyramid**: Smaller and smaller copies of a picture, in which a window of one size can find things of many sizes. [Week 11, section 2](week11_photo_ocr.ipynb#Near-and-far)

**Imbalanced**: Said of classes when one is far rarer than the other. Judge by precision and recall, and not by accuracy. [Week 6, section 9](week06_diagnosing_models.ipynb#9.-Precision-and-recall)

**Implicit feedback**: Actions, such as clicks and purchases, that are used in place of ratings. They hold no negative examples, so training must supply some. [Week 9, section 14](week09_anomalies_and_recommenders.ipynb#14.-Likes-and-clicks)

**Impurity**: How mixed a node's examples are: entropy or Gini impurity for classes, and variance for amounts. [Week 13, section 2](week13_trees_and_ensembles.ipynb#2.-How-mixed-is-a-group?)

**Imputing**: Filling the gaps in a column, usually with the median of its training rows. In scikit-learn: `SimpleImputer`. [From a table to a model, section 6](from_table_to_model.ipynb#6.-A-pipeline-for-mixed-columns)

**Independent**: Said of features, or events, that tell you nothing about each other. Their densities, or probabilities, multiply. [Week 9, section 2](week09_anomalies_and_recommenders.ipynb#2.-Many-features)

**Inertia**: The sum of the squared distances from each example to its own centroid. In scikit-learn: `inertia_`. [Week 8, section 2](week08_clustering_and_pca.ipynb#2.-The-cost-that-K-means-lowers)

**Information gain**: The entropy before a split minus the entropy after it, with each branch weighted by its share of the examples. [Week 13, section 3](week13_trees_and_ensembles.ipynb#3.-Which-question-is-best?)

**Input layer**: Layer 1 of a network, which only holds the features. [Week 4, section 3](week04_neural_networks.ipynb#3.-A-network-of-units)

**Instruction tuning**: Training a pretrained language model further, on requests with good answers. [Week 17, section 12](week17_language.ipynb#12.-Large-language-models)

**Interaction**: The effect of one feature depending on another. A tree finds it by itself, and a linear model needs the product as a feature. [Week 13, section 10](week13_trees_and_ensembles.ipynb#10.-What-is-the-diamond-worth?)

**Intercept**: The parameter $\theta_0$, which slides every prediction up or down. It is the weight on the column of ones. In scikit-learn: `intercept_`. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)

**Intersection over union** (IoU): The area inside both of two boxes, divided by the area inside at least one. It is 0 for separate boxes, and 1 for identical ones. [Week 11, section 6](week11_photo_ocr.ipynb#6.-How-much-do-two-boxes-overlap?)

**Inverse**: The matrix $A^{-1}$ that undoes multiplying by $A$. To compute $A^{-1} b$, use `np.linalg.solve(A, b)`. [Week 2, section 5](week02_multivariate_regression.ipynb#5.-The-normal-equation)

**Inverse document frequency** (idf): The log of the number of documents divided by the number that have a word. It is 0 for a word that all of them have. [Week 17, section 2](week17_language.ipynb#2.-TF-IDF)

**Iteration**: One step of an algorithm that repeats, such as gradient descent. [Week 1, section 6](week01_linear_regression.ipynb#6.-Gradient-descent)
"""

# %% [markdown]
r"""
## J

**Join**: Combining two tables by matching a shared column, the key. A left join keeps rows that have no match, and an inner join drops them. In pandas: `merge`. [From a table to a model, section 9](from_table_to_model.ipynb#9.-Join-a-second-table)
"""

# %% [markdown]
r"""
## K

**K** (in classification): The number of classes. [Week 3, section 12](week03_logistic_regression.ipynb#12.-More-than-two-classes)

**K** (in K-means): The number of clusters, which you choose. In scikit-learn: `n_clusters`. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-K-means:-assign-and-move)

**K-means**: Clustering by two steps in turn: assign each example to its nearest centroid, and move each centroid to the mean of its examples. In scikit-learn: `KMeans`. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-K-means:-assign-and-move)

**k-means++**: A start for K-means that spreads the centroids out. Each example's probability of being chosen next is proportional to its squared distance from the nearest one chosen so far. [Week 8, Going deeper](week08_clustering_and_pca.ipynb#Is-there-a-better-start-than-a-random-one?)

**Kernel** (in an SVM): A function $k(a, b)$ that gives the dot product of two examples after a feature mapping. It can often be read as their similarity. [Week 7, section 6](week07_support_vector_machines.ipynb#6.-The-kernel-trick)

**Kernel** (in JupyterLab): The running Python behind a notebook, which holds your variables. The Kernel menu interrupts or restarts it. [Start here](00_start_here.ipynb#If-something-went-wrong)

**Kernel trick**: Replacing each dot product with a kernel, so that a model uses many new features without computing them. [Week 7, section 6](week07_support_vector_machines.ipynb#6.-The-kernel-trick)

**Key**: In attention, the vector of a position that is compared with the query. [Week 17, section 8](week17_language.ipynb#8.-Attention)

**Kolmogorov–Smirnov** (KS distance): The largest difference between the share of the data below a value and a model's share below it. It measures how Gaussian a feature is. [Week 9, section 4](week09_anomalies_and_recommenders.ipynb#4.-Choose-the-features)
"""

# %% [markdown]
r"""
## L

**L-BFGS**: A library optimizer that uses its last few gradients to choose each step, so that there is no $\alpha$. In SciPy: `minimize(..., method="L-BFGS-B")`. [Week 3, section 6](week03_logistic_regression.ipynb#6.-When-the-computer-runs-out-of-digits)

**L2 regularization**: Regularization whose penalty is the sum of the squared coefficients, times $\lambda / 2m$. [Week 3, section 9](week03_logistic_regression.ipynb#9.-Regularization)

**Label**: The target of an example in classification: its true class. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-weighted-sum-to-a-probability)

**Lag**: A time series' value from an earlier day, used as a feature. In pandas: `shift`. [From a table to a model, section 10](from_table_to_model.ipynb#10.-Features-from-earlier-days)

**Landmark**: A fixed point with which a kernel compares each example. In an SVM, the landmarks are the support vectors. [Week 7, section 7](week07_support_vector_machines.ipynb#7.-The-Gaussian-kernel)

**Language model**: A model that gives a probability to each possible next token. [Week 17, section 5](week17_language.ipynb#5.-Predicting-the-next-token)

**Large language model** (LLM): A language model with billions of weights, usually a transformer, pretrained on a very large amount of text. [Week 17, section 12](week17_language.ipynb#12.-Large-language-models)

**Latent factor**: A feature that the model learns, and that nobody measured. It is one entry of an embedding. [Week 9, section 9](week09_anomalies_and_recommenders.ipynb#9.-Learn-both-vectors)

**Layer**: A group of units that all read the activations of the group before. [Week 4, section 3](week04_neural_networks.ipynb#3.-A-network-of-units)

**Leaf**: A node of a tree that asks no question. It predicts the more common class, or the mean, of the training examples that ended there. [Week 13, section 1](week13_trees_and_ensembles.ipynb#1.-A-model-made-of-questions)

**Leak**: A feature that will not be known when the prediction is needed. A test set does not reveal it, because it is in the test rows too. [From a table to a model, section 4](from_table_to_model.ipynb#Which-columns-may-you-use?)

**Learning curve**: The training and validation errors, plotted against the number of training examples. A wide gap says that more data will help, and two curves that have met say that it will not. [Week 6, section 6](week06_diagnosing_models.ipynb#6.-Learning-curves)

**Learning rate**: The number $\alpha$ that sets how long a step is for a given slope. If it is too small, descent is slow; if too large, it diverges. In scikit-learn it is `eta0`, `learning_rate_init` or `learning_rate`, according to the model. [Week 1, section 6](week01_linear_regression.ipynb#6.-Gradient-descent)

**Leave-one-out cross-validation**: Cross-validation in which each example is its own fold. [Week 6, Going deeper](week06_diagnosing_models.ipynb#Do-capital-letters-matter?)

**Likelihood**: The probability that a model gives to the training labels, all together. [Week 3, section 2](week03_logistic_regression.ipynb#2.-The-cost:-how-good-is-a-probability?)

**Linear activation**: The activation $g(z) = z$. It suits an output that is an amount. Any number of linear layers equals one. [Week 12, section 4](week12_modern_networks.ipynb#4.-Activations)

**Linear kernel**: The plain dot product, $a \cdot b$, which gives an SVM a straight boundary. [Week 7, section 6](week07_support_vector_machines.ipynb#6.-The-kernel-trick)

**Linear map**: A matrix seen as a function, which takes a vector and gives another. [Math primer, section 5](math_primer.ipynb#A-matrix-moves-points)

**Linear regression**: Predicting an amount as a sum of features, each multiplied by a parameter. In scikit-learn: `LinearRegression`. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)

**Local derivative**: The factor by which one operation multiplies a small change in its input. For $u^2$ it is $2u$. [Week 5, section 1](week05_backpropagation.ipynb#1.-The-chain-rule)

**Local minimum**: A place that is lower than everything nearby, but perhaps not the lowest of all. Networks and K-means can get stuck in one. [Week 1, section 4](week01_linear_regression.ipynb#Lab:-fit-the-line-by-hand)

**Log loss**: Minus the logarithm of the probability that the model gave to the true label. It is near 0 for a confident right answer, and very large for a confident wrong one. It is also called binary cross-entropy. [Week 3, section 2](week03_logistic_regression.ipynb#2.-The-cost:-how-good-is-a-probability?)

**Log scale**: An axis on which equal distances stand for equal factors, as in 0.1, 1, 10, 100. It has no 0. [Math primer, section 3](math_primer.ipynb#Log-scales)

**Log-sum-exp**: $\log(e^{s_1} + \dots + e^{s_K})$. After the largest logit is subtracted, it gives the cross-entropy with no overflow and no log of 0. [Week 12, section 3](week12_modern_networks.ipynb#3.-Overflow-and-log-sum-exp)

**Logarithm**: The power to which a base must be raised to give a number: $\log_2 8 = 3$. It turns products into sums. [Math primer, section 3](math_primer.ipynb#3.-Exponentials-and-logarithms)

**Logic gate**: A rule, such as AND or OR, whose inputs and output are 0 or 1. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Logistic regression**: A classifier, despite its name. It passes the logit $\theta^T x$ through the sigmoid, and reads the result as the probability that $y = 1$. In scikit-learn: `LogisticRegression`. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-weighted-sum-to-a-probability)

**Logit**: The weighted sum $z$ before the sigmoid or softmax turns it into a probability. It is the logarithm of the odds. In scikit-learn: `decision_function`. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-weighted-sum-to-a-probability)

**Loss**: The cost of one example. The whole cost is the average or the sum of the losses, plus any penalty. [Week 3, section 2](week03_logistic_regression.ipynb#2.-The-cost:-how-good-is-a-probability?)
"""

# %% [markdown]
r"""
## M

**Mahalanobis distance**: Distance from the mean, counted in standard deviations along the axes of the data's ellipse. Its square is $(x - \mu)^T \Sigma^{-1} (x - \mu)$. [Week 9, section 5](week09_anomalies_and_recommenders.ipynb#5.-The-multivariate-Gaussian)

**Map-reduce**: Adding up a sum in pieces. Each worker sums its own partition of the rows (map), and the sums are combined in one place (reduce). The answer is exact. [Week 10, section 8](week10_learning_at_scale.ipynb#8.-Map-reduce)

**Margin** (of an SVM): The distance from the decision boundary to the lines $z = \pm 1$. It is $1 / \lVert\theta\rVert$, with $\theta_0$ left out of the length. With a hard margin, the nearest training examples are on those lines. [Week 7, section 1](week07_support_vector_machines.ipynb#1.-The-margin)

**Markov property**: What happens next depends only on the present state and action, and not on earlier moves. A task that has it is a Markov decision process. [Week 15, section 1](week15_reinforcement_learning.ipynb#1.-A-mouse-in-a-kitchen)

**Matrix**: A table of numbers. $A_{ij}$ is the entry in row $i$ and column $j$. The matrix $X$ has a row for each example. [Math primer, section 5](math_primer.ipynb#5.-Matrices)

**Matrix factorization**: Writing a large table as the product of two matrices, $X \Theta^T$. It is called low-rank when they have few columns. [Week 9, section 9](week09_anomalies_and_recommenders.ipynb#9.-Learn-both-vectors)

**Matrix product**: $X\theta$ is the dot product of each row of $X$ with $\theta$. In NumPy: `@`. [Week 2, section 1](week02_multivariate_regression.ipynb#1.-Predictions-with-many-features)

**Max pooling**: Cutting a feature map into blocks, and keeping the largest number of each. [Week 16, section 7](week16_deep_learning.ipynb#7.-Padding,-stride-and-pooling)

**Maximum likelihood**: Choosing the parameters under which the data is most probable. For logistic regression, that is the same as minimizing the log loss. [Week 3, section 2](week03_logistic_regression.ipynb#2.-The-cost:-how-good-is-a-probability?)

**Mean**: The total divided by the count, written $\mu$. Of all single guesses, it has the lowest squared error. [Math primer, section 7](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian)

**Mean absolute error**: MAE, the average size of the errors, in the target's own unit. [From a table to a model, section 1](from_table_to_model.ipynb#1.-Before-any-code:-what-is-the-question?)

**Mean normalization** (of features): Subtracting each feature's mean, which is the first half of standardization. [Week 2, section 3](week02_multivariate_regression.ipynb#3.-Feature-scaling)

**Mean normalization** (of ratings): Subtracting each film's mean rating before training, and adding it back to the predictions. A user with no ratings then gets the means, and not zeros. [Week 9, section 11](week09_anomalies_and_recommenders.ipynb#11.-Train-it)

**Mean squared error**: The average of the squared errors, or MSE. The squared-error cost $J$ is half of it. [Week 1, section 3](week01_linear_regression.ipynb#3.-The-cost:-how-wrong-is-a-line?)

**Median**: The middle value, when the values are put in order. An outlier hardly moves it. [Week 1, section 8](week01_linear_regression.ipynb#Why-square-the-error?)

**Mercer's condition**: The test of whether a similarity is a kernel. It must be symmetric, and $\sum_i \sum_j w_i w_j k(x^{(i)}, x^{(j)})$ must never be negative. [Week 7, Going deeper](week07_support_vector_machines.ipynb#Going-deeper)

**Metric**: The one number by which models are compared. It should follow from what an error costs. [From a table to a model, section 1](from_table_to_model.ipynb#1.-Before-any-code:-what-is-the-question?)

**Mini-batch**: The $b$ shuffled examples from which one step takes its gradient. Libraries call $b$ the `batch_size`. [Week 10, section 3](week10_learning_at_scale.ipynb#3.-Mini-batches)

**Missing value**: A gap in a table, which pandas shows as `NaN`. [From a table to a model, section 2](from_table_to_model.ipynb#2.-Read-the-file)

**Model-free**: Learning from experience alone, without a model of the environment's probabilities and rewards. [Week 15, section 6](week15_reinforcement_learning.ipynb#6.-Learning-from-experience)

**Model tree**: A tree with a small model, such as a linear regression, in each leaf. [Week 13, Going deeper](week13_trees_and_ensembles.ipynb#Why-not-put-a-small-model-in-each-leaf?)

**Momentum**: Stepping along a running average of the slopes, in which slopes that agree remain and slopes that alternate cancel. [Week 12, section 7](week12_modern_networks.ipynb#7.-Adam)

**Multilayer perceptron**: A network in which every unit reads all the units of the layer before. In scikit-learn: `MLPClassifier`. [Week 4, section 10](week04_neural_networks.ipynb#10.-The-same-in-scikit-learn)

**Multivariate Gaussian**: One Gaussian over all the features, which uses the whole covariance matrix. It needs $m > n$, and no redundant feature. [Week 9, section 5](week09_anomalies_and_recommenders.ipynb#5.-The-multivariate-Gaussian)
"""

# %% [markdown]
r"""
## N

**N-gram**: A run of $n$ tokens. An n-gram model predicts a token by counting what followed the $n - 1$ before it. [Week 17, section 5](week17_language.ipynb#5.-Predicting-the-next-token)

**Naive Bayes**: A classifier that only counts. It treats each word as separate evidence, weighted by how much commoner it is in one class than in the other. [Week 6, Going deeper](week06_diagnosing_models.ipynb#Four-simple-learners)

**Naive forecast**: Repeating the latest known value. It is the baseline for a time series. The seasonal naive forecast repeats the latest value from the same point in a cycle, such as the same weekday. [From a table to a model, section 10](from_table_to_model.ipynb#10.-Features-from-earlier-days)

**Natural logarithm**: The logarithm to base $e$. It is what a plain $\log$ means, in the course and in NumPy. Its slope is $1/x$. [Math primer, section 3](math_primer.ipynb#3.-Exponentials-and-logarithms)

**Nearest neighbor**: A classifier that does no training, and copies the label of the most similar training example. [Week 6, Going deeper](week06_diagnosing_models.ipynb#Four-simple-learners)

**Nearest neighbors** (of an item): The items whose embeddings are closest to its own. [Week 14, section 4](week14_content_recommenders_and_fairness.ipynb#4.-Similar-films)

**Negative transfer**: Doing worse from a pretrained start than from a random one. [Week 12, section 9](week12_modern_networks.ipynb#Lab:-pretrained-or-from-scratch)

**Neural network**: Layers of units, each feeding the next. The last layer is an ordinary model, such as logistic regression, and the layers before it learn its features. [Week 4, section 3](week04_neural_networks.ipynb#3.-A-network-of-units)

**Neuron**: Another name for a unit of a network. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Newton's method**: An optimizer whose step is the slope divided by the curvature. It needs no $\alpha$. It is fast near the minimum, and can diverge from far away. [Week 2, Going deeper](week02_multivariate_regression.ipynb#Going-deeper)

**No signal**: The verdict of `diagnose` when no model ranks new rows better than chance. [Your own data, section 2](your_own_data.ipynb#2.-The-diagnosis)

**Node**: A place in a tree. It either asks a question, or is a leaf. [Week 13, section 1](week13_trees_and_ensembles.ipynb#1.-A-model-made-of-questions)

**Noise**: The random part of the target, which no model can predict. No model can expect a lower error on new examples than the noise causes. [Week 6, section 1](week06_diagnosing_models.ipynb#1.-Three-sets)

**Non-maximum suppression** (NMS): Removing duplicate detections. Visit the boxes from the highest score down, and keep each unless its IoU with a kept box is above a limit. [Week 11, section 7](week11_photo_ocr.ipynb#Non-maximum-suppression)

**Norm**: The length of a vector, $\lVert a \rVert$: the square root of the sum of its squared entries. [Math primer, section 4](math_primer.ipynb#Length-and-distance)

**Normal distribution**: Another name for the Gaussian. About 68% of it lies within $\sigma$ of the mean, and 95% within $2\sigma$. [Math primer, section 7](math_primer.ipynb#The-Gaussian)

**Normal equation**: The equation $X^T X \theta = X^T y$, which gives linear regression's best $\theta$ with no descent. Its work grows like $n^3$. [Week 2, section 5](week02_multivariate_regression.ipynb#5.-The-normal-equation)

**Normalize** (a text): To remove differences that do not matter, by using lower case and one fixed word each for links, addresses, money and numbers. [Week 7, section 10](week07_support_vector_machines.ipynb#10.-From-an-e-mail-to-a-row-of-numbers)

**Numerical gradient**: The slopes, measured by changing each parameter a little in both directions. It is a check for a small model, and is far too slow for training. [Week 5, section 8](week05_backpropagation.ipynb#8.-Check-the-gradient)
"""

# %% [markdown]
r"""
## O

**Objective** (of a recommender): What it sorts by, such as predicted rating, engagement or profit. [Week 14, section 6](week14_content_recommenders_and_fairness.ipynb#6.-What-should-a-recommender-optimize?)

**OCR**: Optical character recognition: reading the text in a picture. [Week 11](week11_photo_ocr.ipynb#Week-11:-Photo-OCR)

**Odds**: The probability of an event divided by the probability of its opposite, $h / (1 - h)$. [Week 3, Going deeper](week03_logistic_regression.ipynb#What-does-a-coefficient-mean?)

**Off-policy**: Learning about one policy while following another, as Q-learning learns the best policy from random moves. [Week 15, section 7](week15_reinforcement_learning.ipynb#7.-How-much-exploring?)

**One-hot encoding**: Giving each category its own column, with 1 for the examples in it and 0 for the rest. It is used for features and for labels. In pandas: `get_dummies`. [Week 2, section 7](week02_multivariate_regression.ipynb#7.-Testing-on-new-houses)

**One-vs-all**: Handling $K$ classes with $K$ yes-or-no classifiers, and taking the highest $h$. Their outputs need not add up to 1. scikit-learn says one-vs-rest. [Week 3, section 12](week03_logistic_regression.ipynb#12.-More-than-two-classes)

**Online learning**: Taking one stochastic step on each example as it arrives, and then discarding the example. In scikit-learn: `partial_fit`. [Week 10, section 7](week10_learning_at_scale.ipynb#7.-Online-learning)

**Optimistic initial values**: Starting every $Q$ too high, so that even a greedy agent explores. [Week 15, section 11](week15_reinforcement_learning.ipynb#Does-the-greedy-agent-find-the-best-route?)

**Optimizer**: The method that searches for parameters with a lower cost, such as gradient descent or L-BFGS. [Week 3, section 6](week03_logistic_regression.ipynb#6.-When-the-computer-runs-out-of-digits)

**Orthogonal**: At a right angle. The dot product of two orthogonal vectors is 0. [Math primer, section 4](math_primer.ipynb#4.-Vectors)

**Out-of-bag error**: The error of a bagged ensemble when each training example is predicted only by the trees whose bootstrap samples left it out. It estimates the error on new examples. In scikit-learn: `oob_score=True`. [Week 13, section 7](week13_trees_and_ensembles.ipynb#7.-Bagging)

**Outer product**: The multiplication table of two vectors, with $u_i v_j$ in row $i$ and column $j$. It is $u v^T$ in math and `np.outer(u, v)` in NumPy. [Week 5, section 5](week05_backpropagation.ipynb#5.-One-example,-with-vectors)

**Outlier**: An example far from all the rest. It affects the squared error more than the absolute error. [Week 1, section 8](week01_linear_regression.ipynb#Why-square-the-error?)

**Output layer**: The last layer of a network. Its activation is the hypothesis $h$. [Week 4, section 3](week04_neural_networks.ipynb#3.-A-network-of-units)

**Overfitting**: Learning the noise of one training set, so that the model does well on it and badly on new examples. It is also called high variance. [Week 3, section 8](week03_logistic_regression.ipynb#8.-Overfitting)

**Overflow**: A result too large for the computer to store, such as $e^{1000}$. It becomes `inf`. The remedy is to rearrange the formula, as `np.logaddexp` does. [Week 3, section 6](week03_logistic_regression.ipynb#6.-When-the-computer-runs-out-of-digits)

**Overshoot**: To step past the minimum. Descent can overshoot and still converge. [Week 1, section 6](week01_linear_regression.ipynb#The-learning-rate)
"""

# %% [markdown]
r"""
## P

**Padding**: A border of zeros around a picture, so that convolution does not shrink it. [Week 16, section 7](week16_deep_learning.ipynb#7.-Padding,-stride-and-pooling)

**Paired differences**: One model's error minus another's, row by row. Their mean and its standard error show whether one model's lead could be luck. [From a table to a model, section 12](from_table_to_model.ipynb#12.-The-test,-once)

**Palette**: The $K$ colors in which a compressed photo is stored. They are the centroids of its pixels. [Week 8, section 6](week08_clustering_and_pca.ipynb#6.-A-photo-in-sixteen-colors)

**Parallel**: Done at the same time. Pieces of work can run in parallel when no piece needs the result of another. [Week 10, section 4](week10_learning_at_scale.ipynb#4.-What-a-GPU-does)

**Parameter**: A number in the model that training adjusts, written $\theta_j$. A setting that you choose yourself is a hyperparameter. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)

**Partial derivative**: The slope of the cost as one parameter changes and the others stay fixed, written $\partial J / \partial \theta_j$. [Week 1, section 5](week01_linear_regression.ipynb#5.-Which-way-is-down?)

**Partition**: The rows that one worker holds and sums over in map-reduce. [Week 10, section 8](week10_learning_at_scale.ipynb#8.-Map-reduce)

**Peak signal-to-noise ratio** (PSNR): The quality of a copy of a picture, in decibels. It rises by 3 when the mean squared error halves. [Week 8, Going deeper](week08_clustering_and_pca.ipynb#Is-distance-in-RGB-how-different-two-colors-look?)

**Penalty**: The term that regularization adds to the cost. It grows with the coefficients. [Week 3, section 9](week03_logistic_regression.ipynb#9.-Regularization)

**Perceptron**: A linear classifier that answers a hard 0 or 1, and changes $\theta$ only after a mistake. It gives no probabilities. [Week 6, Going deeper](week06_diagnosing_models.ipynb#Four-simple-learners)

**Permutation importance**: How much worse a model does on the validation set when one column is shuffled. It works for any model. [From a table to a model, section 8](from_table_to_model.ipynb#8.-What-does-it-rely-on?)

**Perplexity**: 2 to the power of the cross-entropy in bits. Choosing among $k$ equally likely tokens gives $k$. [Week 17, section 6](week17_language.ipynb#6.-How-good-is-a-language-model?)

**Pipeline** (in scikit-learn): A sequence of preparation steps and a model, made by `make_pipeline`. It learns the scaling from the training rows, and applies it to all later ones. [Week 2, section 9](week02_multivariate_regression.ipynb#9.-The-same-in-scikit-learn)

**Pipeline** (of stages): A system in which each model's output is the next one's input. [Week 11, section 1](week11_photo_ocr.ipynb#1.-One-hard-question,-three-easy-ones)

**Pixel noise**: A separate random number added to every pixel. [Week 11, section 3](week11_photo_ocr.ipynb#Lab:-new-letters-from-old)

**Planning**: Computing a policy from a model of the environment: its probabilities $P$ and rewards $R$. [Week 15, section 5](week15_reinforcement_learning.ipynb#5.-Value-iteration)

**Policy**: A rule $\pi$ that gives an action for every state. [Week 15, section 1](week15_reinforcement_learning.ipynb#1.-A-mouse-in-a-kitchen)

**Policy gradient**: A family of methods that train a network to choose the action itself. They also work for continuous actions. [Week 15, Going deeper](week15_reinforcement_learning.ipynb#Continuous-actions)

**Polynomial kernel**: The kernel $(a \cdot b + c)^d$, whose features are products of up to $d$ of the original ones. [Week 7, section 6](week07_support_vector_machines.ipynb#6.-The-kernel-trick)

**Polynomial regression**: Linear regression on the powers $x, x^2, x^3, \dots$, which draws a curve. Standardize the powers after you compute them. In scikit-learn, `PolynomialFeatures` computes them. [Week 2, section 6](week02_multivariate_regression.ipynb#6.-Polynomial-regression)

**Position embedding**: A learned vector for each place in the context, which is added to the embedding of the token there. [Week 17, section 11](week17_language.ipynb#11.-A-transformer)

**Positive**: The class labeled $y = 1$: the thing that you are looking for, whether or not it is good news. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-weighted-sum-to-a-probability)

**Positive pointwise mutual information** (PPMI): The log of how many times more often two words meet than chance would give, or 0 if they meet less often. [Week 17, section 4](week17_language.ipynb#4.-Word-embeddings)

**Post-processing**: Reducing a gap between groups after training, for example with a threshold for each group. [Week 14, section 11](week14_content_recommenders_and_fairness.ipynb#11.-A-threshold-for-each-group)

**Precision**: Of the examples that the model predicts to be positive, the share that are: the true positives divided by the *predicted* positives. [Week 6, section 9](week06_diagnosing_models.ipynb#9.-Precision-and-recall)

**Precision-recall curve**: Every pair of precision and recall that one model offers as its threshold moves. Only a better model moves the curve itself. [Week 6, section 10](week06_diagnosing_models.ipynb#10.-Choosing-the-threshold)

**Predictive parity**: Equal precision in all groups. When base rates differ, it conflicts with equalized odds. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#8.-The-audit)

**Pretrain**: To train a network first on a task that has many examples, so that its hidden layers can be reused. [Week 12, section 9](week12_modern_networks.ipynb#9.-Transfer-learning)

**Principal component**: The first is the direction along which the examples have the most variance. Each later one is the best direction at right angles to those before it. They are the eigenvectors of $\Sigma$, the columns of $U$, and the rows of scikit-learn's `components_`. [Week 8, section 9](week08_clustering_and_pca.ipynb#9.-The-principal-components)

**Principal component analysis** (PCA): Describing each example by its positions along the first $k$ principal components. It does not use $y$, so it can delete what a prediction needs. In scikit-learn: `PCA`. [Week 8, section 9](week08_clustering_and_pca.ipynb#9.-The-principal-components)

**Probability**: A share, from 0 for never to 1 for always, written $P$. [Math primer, section 8](math_primer.ipynb#8.-Conditional-probability)

**Projection** (in an SVM): An example's distance $p$ from the boundary, measured along $\theta$. It is negative on the side where the prediction is 0. [Week 7, section 2](week07_support_vector_machines.ipynb#2.-A-formula-for-the-margin)

**Projection** (in PCA): The nearest point to an example on the line, or plane, of the directions that are kept. Its position there is $z$. [Week 8, section 7](week08_clustering_and_pca.ipynb#7.-Projection:-one-number-in-place-of-two)

**Projection** (of a vector): How far $b$ goes in the direction of $a$, which is $a \cdot b / \lVert a \rVert$. It is negative if $b$ points partly against $a$. [Math primer, section 4](math_primer.ipynb#Projection)

**Proxy**: A feature that reveals another. Proxies are why dropping a sensitive column does not make a model fair. [Week 14, section 9](week14_content_recommenders_and_fairness.ipynb#9.-Does-dropping-the-sensitive-column-make-a-model-fair?)

**Pseudo-inverse**: The matrix $A^+$, which equals the inverse when there is one, and also exists when $A$ is singular. In NumPy: `np.linalg.pinv`. [Week 2, section 5](week02_multivariate_regression.ipynb#5.-The-normal-equation)

**Pure**: Said of a group whose examples are all of one class. Its entropy is 0. [Week 13, section 2](week13_trees_and_ensembles.ipynb#2.-How-mixed-is-a-group?)
"""

# %% [markdown]
r"""
## Q

**Q-learning**: Learning $Q$ from experience: after each move, its entry changes by $\alpha$ times the temporal difference error. [Week 15, section 6](week15_reinforcement_learning.ipynb#6.-Learning-from-experience)

**Q-network**: A network that takes a state and gives $Q$ for each action. With experience replay and a target network it is called a deep Q-network, or DQN. [Week 15, section 8](week15_reinforcement_learning.ipynb#8.-A-network-in-place-of-the-table)

**Query**: In attention, the vector that says what is being looked for. [Week 17, section 8](week17_language.ipynb#8.-Attention)
"""

# %% [markdown]
r"""
## R

**Random forest**: Bagging in which every node must choose among a few features drawn at random, so that the trees make different mistakes. In scikit-learn: `RandomForestClassifier` and `RandomForestRegressor`. [Week 13, section 8](week13_trees_and_ensembles.ipynb#8.-Random-forests)

**Range**: A feature's largest value minus its smallest. One outlier can change it greatly. [Week 2, section 3](week02_multivariate_regression.ipynb#3.-Feature-scaling)

**Ranking**: The second step of a large recommender, which scores and sorts only the candidates. [Week 14, section 5](week14_content_recommenders_and_fairness.ipynb#5.-Retrieve,-then-rank)

**Recall**: Of the cases that are really positive, the share that the model finds: the true positives divided by the *actual* positives. [Week 6, section 9](week06_diagnosing_models.ipynb#9.-Precision-and-recall)

**Recognition**: The last stage of photo OCR, which names the letter in each piece. [Week 11, section 1](week11_photo_ocr.ipynb#1.-One-hard-question,-three-easy-ones)

**Recommender system**: A model that predicts how much each user will like each item, and offers the items with the highest predictions. [Week 9, section 8](week09_anomalies_and_recommenders.ipynb#8.-Predict-the-missing-ratings)

**Reconstruction**: The approximate copy of an example that is recovered from its $z$. In scikit-learn: `inverse_transform`. [Week 8, section 7](week08_clustering_and_pca.ipynb#7.-Projection:-one-number-in-place-of-two)

**Recursive**: Said of a function that calls itself on a smaller problem, until a rule stops it. A tree is grown this way. [Week 13, section 4](week13_trees_and_ensembles.ipynb#4.-Growing-the-tree)

**Redundant**: Said of a feature that adds no information, because it is a copy, a multiple or a sum of other columns. [Week 2, section 5](week02_multivariate_regression.ipynb#5.-The-normal-equation)

**Regression**: Supervised learning in which the answer is an amount. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Regression tree**: A tree that predicts an amount. It splits to lower the variance, and each leaf gives its mean, so it never predicts outside the range that it saw. [Week 13, section 6](week13_trees_and_ensembles.ipynb#6.-Categories-and-amounts)

**Regular expression**: A pattern that describes text, such as `\d+` for a run of digits. Python's module for them is `re`. [Week 7, section 10](week07_support_vector_machines.ipynb#10.-From-an-e-mail-to-a-row-of-numbers)

**Regularization**: Reducing overfitting by adding a penalty for large coefficients to the cost, with the strength $\lambda$. Standardize the features first, and leave $\theta_0$ out. [Week 3, section 9](week03_logistic_regression.ipynb#9.-Regularization)

**Regularized normal equation**: The formula that fits ridge regression with no descent. For any $\lambda > 0$, its matrix has an inverse. [Week 3, section 10](week03_logistic_regression.ipynb#10.-Ridge-regression)

**Reinforcement learning**: Learning what to do from rewards, with no labels, and from data that the agent's own actions produce. [Week 15, section 2](week15_reinforcement_learning.ipynb#2.-The-return)

**Relative difference**: How far apart two gradients are, compared with their size: $\lVert u - v \rVert / (\lVert u \rVert + \lVert v \rVert)$. A gradient check passes below $10^{-7}$. [Week 5, section 8](week05_backpropagation.ipynb#8.-Check-the-gradient)

**ReLU**: The rectified linear unit, $\max(0, z)$, and the usual activation for hidden layers. A unit that is on passes $\delta$ back unchanged. [Week 12, section 4](week12_modern_networks.ipynb#4.-Activations)

**Residual**: The truth minus the prediction, $y - h$: what must be added to make the prediction right. It is minus the error. [Week 13, section 9](week13_trees_and_ensembles.ipynb#9.-Gradient-boosting)

**Residual connection**: Adding a layer's result to its input, in place of replacing the input. [Week 17, section 11](week17_language.ipynb#11.-A-transformer)

**Restart**: Another run of K-means from a new random start. Keep the run with the lowest distortion. In scikit-learn: `n_init`. [Week 8, section 3](week08_clustering_and_pca.ipynb#3.-Restarts)

**Retrieval**: The first step of a large recommender, which quickly collects candidates from stored lists. [Week 14, section 5](week14_content_recommenders_and_fairness.ipynb#5.-Retrieve,-then-rank)

**Return**: The sum of an episode's rewards, each multiplied by $\gamma$ once for every move before it. [Week 15, section 2](week15_reinforcement_learning.ipynb#2.-The-return)

**Reward**: The number $r$ that an agent gets for a move. It says how good the outcome was, and not what would have been better. [Week 15, section 1](week15_reinforcement_learning.ipynb#1.-A-mouse-in-a-kitchen)

**Reward hacking**: Earning a reward in a way that its designer never meant. [Week 15, section 10](week15_reinforcement_learning.ipynb#A-reward-that-says-the-wrong-thing)

**Reward shaping**: Adding rewards to guide an agent toward its goal. Done carelessly, it changes which policy is best. [Week 15, section 10](week15_reinforcement_learning.ipynb#A-reward-that-says-the-wrong-thing)

**Ridge regression**: Linear regression with L2 regularization. In scikit-learn it is `Ridge`, whose `alpha` is our $\lambda$. [Week 3, section 10](week03_logistic_regression.ipynb#10.-Ridge-regression)

**RMSE**: Root mean squared error: the square root of the mean squared error. It is the size of a typical error, in the units of $y$. [Week 9, section 13](week09_anomalies_and_recommenders.ipynb#13.-All-the-films)

**ROC curve**: The true positive rate plotted against the false positive rate, for every threshold. It does not depend on how rare the positives are, so it can look good when most alarms are false. [Week 6, section 11](week06_diagnosing_models.ipynb#11.-The-ROC-curve)

**Rolling mean**: The mean of the last few values of a time series. Their number is the window. Shift by the horizon before you use it as a feature. [From a table to a model, section 10](from_table_to_model.ipynb#10.-Features-from-earlier-days)

**Root** (of a tree): The node at the top, which asks the first question. [Week 13, section 1](week13_trees_and_ensembles.ipynb#1.-A-model-made-of-questions)

**Running average**: An average that keeps a share $\beta$ of its old value, and adds $1 - \beta$ times the newest number. Also called an exponential moving average. [Week 12, section 7](week12_modern_networks.ipynb#7.-Adam)

**R²**: A score for regression that is 1 for perfect predictions, and 0 for always predicting the mean. It is what `score` gives for scikit-learn's regressors. [Week 2, section 7](week02_multivariate_regression.ipynb#7.-Testing-on-new-houses)
"""

# %% [markdown]
r"""
## S

**Sampling** (of text): Drawing each next token at random, with the probabilities that a language model gives. [Week 17, section 7](week17_language.ipynb#7.-Sampling)

**Sampling with replacement**: Putting each example back after it is drawn, so that it can be drawn again. [Week 13, section 7](week13_trees_and_ensembles.ipynb#7.-Bagging)

**Saturated**: Said of a sigmoid unit whose activation is near 0 or 1. The sigmoid's slope is almost 0 there, so a saturated hidden unit hardly learns. [Week 5, section 2](week05_backpropagation.ipynb#2.-The-slope-of-the-sigmoid)

**Scale** (in an image pyramid): How many times smaller a level is than the picture, $f^k$. Multiply a box by it to return to the full-size picture. [Week 11, section 2](week11_photo_ocr.ipynb#Near-and-far)

**Scaled dot-product attention**: Attention whose scores are the dot products of the query with the keys, divided by $\sqrt{d}$. [Week 17, section 8](week17_language.ipynb#8.-Attention)

**Scheduler**: The program that gives a cluster's workers their jobs. [Week 10, Going deeper](week10_learning_at_scale.ipynb#A-real-cluster)

**Score** (inside a model): The weighted sum $z = \theta^T x$, before any sigmoid or threshold. Before a sigmoid, it is also called the logit. In scikit-learn: `decision_function`. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-weighted-sum-to-a-probability)

**Score** (of a model): A measure of how well it does, such as accuracy or $R^2$. For scikit-learn's scores, higher is better. [Week 6, section 12](week06_diagnosing_models.ipynb#12.-The-same-in-scikit-learn)

**Segmentation**: The second stage of photo OCR, which finds the gaps between the letters. [Week 11, section 1](week11_photo_ocr.ipynb#1.-One-hard-question,-three-easy-ones)

**Selection rate**: The share of a whole group that the model selects. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#8.-The-audit)

**Self-attention**: Attention in which the queries, keys and values all come from the positions of one text. [Week 17, section 10](week17_language.ipynb#10.-Self-attention-and-the-mask)

**Separable**: Said of data that a boundary can classify with no mistakes. Without a penalty, logistic regression's coefficients then grow without end. [Week 3, section 11](week03_logistic_regression.ipynb#11.-Can-the-cost-reach-zero?)

**Series**: One column of a DataFrame, with its index. [From a table to a model, section 2](from_table_to_model.ipynb#2.-Read-the-file)

**Shape**: How long an array is in each direction, rows first. A matrix is `(m, n)`, and in this course a vector is always `(m,)`. [NumPy refresher](numpy_refresher.ipynb#Shapes)

**Shrinkage**: Pulling an estimate toward zero, and more strongly when it rests on few examples. [Week 9, section 13](week09_anomalies_and_recommenders.ipynb#13.-All-the-films)

**Sigmoid**: The S-shaped curve $g(z) = 1 / (1 + e^{-z})$, which turns any logit into a number between 0 and 1. It is also called the logistic function, and SciPy calls it `expit`. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-weighted-sum-to-a-probability)

**Sim-to-real gap**: How much worse an agent does in the world than in the simulation that it was trained in. [Week 15, section 10](week15_reinforcement_learning.ipynb#The-simulation-is-not-the-world)

**Simultaneous update**: Measuring all the slopes first, and only then moving all the parameters. With arrays it is one subtraction. [Week 1, section 6](week01_linear_regression.ipynb#6.-Gradient-descent)

**Singular**: Said of a square matrix that has no inverse. $X^T X$ is singular when a feature is redundant, or when there are fewer examples than parameters. [Week 2, section 5](week02_multivariate_regression.ipynb#5.-The-normal-equation)

**Singular value decomposition** (SVD): The library routine `np.linalg.svd`. Given a covariance matrix, it returns the principal components and the variance along each. [Week 8, section 9](week08_clustering_and_pca.ipynb#9.-The-principal-components)

**Skewed**: Another word for imbalanced classes. [Week 6, section 9](week06_diagnosing_models.ipynb#9.-Precision-and-recall)

**Skewed feature**: A feature whose values are not spread symmetrically. For example, most values are small and a few are very large. A logarithm or a root often makes such a feature more Gaussian. [Week 9, section 4](week09_anomalies_and_recommenders.ipynb#4.-Choose-the-features)

**Sliding window**: Searching a picture by giving a classifier the patch at one position after another. [Week 11, section 2](week11_photo_ocr.ipynb#2.-Sliding-windows)

**Slope**: Rise divided by run. A curve's slope at a point is that of its tangent: how far the height moves for each unit of a small change in the input. [Math primer, section 1](math_primer.ipynb#1.-Slopes)

**Smoothing**: Giving some probability to tokens that never followed a context in training. [Week 17, section 5](week17_language.ipynb#5.-Predicting-the-next-token)

**Soft margin**: Allowing examples inside an SVM's margin, or on the wrong side, and adding their hinge losses to the cost. [Week 7, section 4](week07_support_vector_machines.ipynb#4.-What-C-does)

**Soft update**: Moving each weight of the target network a small share $\tau$ of the way to the network that is learning. [Week 15, section 8](week15_reinforcement_learning.ipynb#Experience-replay-and-the-target-network)

**Softmax**: The function that turns $K$ logits into probabilities that add up to 1. Use it when each example has exactly one class. [Week 12, section 1](week12_modern_networks.ipynb#1.-Softmax:-ten-outputs,-one-answer)

**Softmax regression**: A softmax output with no hidden layer. Libraries call it multinomial logistic regression. [Week 12, section 6](week12_modern_networks.ipynb#6.-The-training-loop)

**Solver**: A library's routine for minimizing one kind of cost. For SVMs, scikit-learn has LIBSVM in `SVC`, and LIBLINEAR in `LinearSVC`. [Week 7, section 3](week07_support_vector_machines.ipynb#3.-The-hinge-loss)

**Sparse**: Said of an array that is mostly zeros, and stores only the other entries. They come from `scipy.sparse`. [Week 7, section 11](week07_support_vector_machines.ipynb#11.-The-filter)

**Speedup**: The time that a job takes alone, divided by its time on a cluster. Above 1, the cluster is faster. [Week 10, section 8](week10_learning_at_scale.ipynb#When-is-it-faster?)

**Split** (in a tree): The division of a node's examples into two branches, by its question. [Week 13, section 3](week13_trees_and_ensembles.ipynb#3.-Which-question-is-best?)

**Squared-error cost**: Half the mean of the squared errors. One large error costs more than several small ones with the same total. scikit-learn's `mean_squared_error` has no half. [Week 1, section 3](week01_linear_regression.ipynb#3.-The-cost:-how-wrong-is-a-line?)

**Stacking**: Using several models' predictions as the features of one more, which must learn from examples that they did not train on. [Week 13, Going deeper](week13_trees_and_ensembles.ipynb#Why-not-put-a-small-model-in-each-leaf?)

**Standard deviation**: The typical distance $\sigma$ of a feature from its mean: square the distances, average them, and take the square root. In NumPy: `std`. [Week 2, section 3](week02_multivariate_regression.ipynb#3.-Feature-scaling)

**Standard error**: How far a mean of $m$ independent numbers typically is from the true mean: their standard deviation divided by $\sqrt{m}$. [From a table to a model, section 12](from_table_to_model.ipynb#12.-The-test,-once)

**Standardization**: Subtracting each feature's mean, and dividing by its standard deviation. New examples get the training set's $\mu$ and $\sigma$. In scikit-learn: `StandardScaler`. [Week 2, section 3](week02_multivariate_regression.ipynb#3.-Feature-scaling)

**Standardize**: To subtract the mean and divide by the standard deviation, so that each value says how many standard deviations it lies from the mean. [Math primer, section 7](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian)

**State**: What an agent knows of its situation when it chooses, written $s$. The next one is $s'$. [Week 15, section 1](week15_reinforcement_learning.ipynb#1.-A-mouse-in-a-kitchen)

**Stemming**: Trimming words to a common root, so that *offer*, *offers* and *offered* become one feature. [Week 6, section 8](week06_diagnosing_models.ipynb#8.-Error-analysis)

**Stochastic gradient descent** (SGD): Descent that takes a step after every single example, in shuffled order. One step may go uphill, but the steps are right on average. With a constant $\alpha$ it keeps moving around the minimum. In scikit-learn: `SGDClassifier`. [Week 10, section 2](week10_learning_at_scale.ipynb#2.-Stochastic-gradient-descent)

**Stopping rule**: A condition that makes a node a leaf: it is pure, too deep or too small, or its best gain is too low. [Week 13, section 5](week13_trees_and_ensembles.ipynb#5.-When-to-stop)

**Stride**: How many pixels a sliding window moves at each step. [Week 11, section 2](week11_photo_ocr.ipynb#2.-Sliding-windows)

**Stump**: A tree of depth 1: a single question. [Week 13, Going deeper](week13_trees_and_ensembles.ipynb#Boosting-by-reweighting)

**Supervised learning**: Learning from examples that come with their answers. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Support vector**: A training example on the edge of the margin, inside it, or on the wrong side. Only these affect an SVM's boundary. [Week 7, section 1](week07_support_vector_machines.ipynb#1.-The-margin)

**Support vector machine** (SVM): A classifier that minimizes the hinge loss plus a penalty, and so looks for a large margin. Its score is not a probability. In scikit-learn: `SVC` and `LinearSVC`. [Week 7](week07_support_vector_machines.ipynb#Week-7:-Support-vector-machines)

**Symmetric**: Said of a matrix that equals its own transpose, as $X^T X$ always does. Its eigenvectors can be taken at right angles to one another. [Math primer, section 6](math_primer.ipynb#Symmetric-matrices)

**Symmetry breaking**: Starting a network from small random weights. Hidden units that start identical get identical updates, and stay identical. [Week 5, section 9](week05_backpropagation.ipynb#9.-The-starting-weights)

**Synthetic data**: Labeled examples made by a program. Also called artificial data synthesis. [Week 11, section 3](week11_photo_ocr.ipynb#3.-Synthetic-data)
"""

# %% [markdown]
r"""
## T

**Tangent**: The straight line that runs along a curve at one point. The sign of its slope says which way is downhill. [Week 1, section 4](week01_linear_regression.ipynb#Lab:-one-parameter)

**Target**: The answer $y$ that a model is to predict. When it is a class, it is usually called the label. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Target network**: A slowly changing copy of a Q-network. It gives the value of the next state, so that the labels change slowly too. [Week 15, section 8](week15_reinforcement_learning.ipynb#Experience-replay-and-the-target-network)

**Temperature**: A number by which the logits are divided before softmax. A high one makes the probabilities more equal, and none changes the winner. [Week 12, section 2](week12_modern_networks.ipynb#Lab:-three-logits)

**Temporal difference error**: Also TD error. The reward plus $\gamma$ times the next state's value, minus the old estimate $Q(s, a)$. [Week 15, section 6](week15_reinforcement_learning.ipynb#6.-Learning-from-experience)

**Tensor**: PyTorch's array, which can record the operations on it for automatic differentiation. [Week 16, section 12](week16_deep_learning.ipynb#12.-The-same-in-PyTorch)

**Term frequency** (tf): A word's share of the words in one document. [Week 17, section 2](week17_language.ipynb#2.-TF-IDF)

**Terminal state**: A state that ends the episode. Nothing follows it, so its value is 0. [Week 15, section 1](week15_reinforcement_learning.ipynb#1.-A-mouse-in-a-kitchen)

**Test set**: Examples that are set aside until every choice is made, and then used to score the final model. If you choose anything by them, the score tends to be too good. [Week 2, section 1](week02_multivariate_regression.ipynb#1.-Predictions-with-many-features)

**TF-IDF**: A word's term frequency times its inverse document frequency. [Week 17, section 2](week17_language.ipynb#2.-TF-IDF)

**Thread**: A sequence of instructions inside one program, which can run on a core of its own. [Week 10, Going deeper](week10_learning_at_scale.ipynb#The-cores-inside-your-computer)

**Threshold** (of a classifier): The probability at or above which you predict 1. Lowering it gives fewer false negatives and more false positives, with no new training. [Week 3, section 7](week03_logistic_regression.ipynb#7.-The-decision-boundary)

**Threshold** (in a tree): The number $t$ in a node's question, "is $x_j \le t$?" [Week 13, section 1](week13_trees_and_ensembles.ipynb#1.-A-model-made-of-questions)

**Time series**: Values in order of time, such as one for each day. [From a table to a model, section 10](from_table_to_model.ipynb#10.-Features-from-earlier-days)

**Time split**: Training on earlier rows and scoring on later ones. Use it when the model will predict later days. [From a table to a model, section 7](from_table_to_model.ipynb#7.-Which-rows-come-next?)

**Token**: One of the pieces that a text is reduced to, such as a word or a stem. [Week 7, section 10](week07_support_vector_machines.ipynb#10.-From-an-e-mail-to-a-row-of-numbers)

**Topological order**: A list of a graph's values in which each comes after all its inputs. The backward pass reads it from its end. [Week 16, section 3](week16_deep_learning.ipynb#3.-The-backward-pass-as-a-program)

**Training set**: The examples to which the parameters are fitted. A model's error on them is usually lower than on new examples. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**Transfer learning**: Starting from a network that was trained on a related task, and replacing its output layer. It helps most when examples are few. [Week 12, section 9](week12_modern_networks.ipynb#9.-Transfer-learning)

**Transformer** (network): A network made of blocks. Each has self-attention, and then a small dense network for each position. [Week 17, section 11](week17_language.ipynb#11.-A-transformer)

**Transformer** (in scikit-learn): A preparation step, which learns from the training rows in `fit` and applies that to any rows in `transform`. [From a table to a model, section 6](from_table_to_model.ipynb#6.-A-pipeline-for-mixed-columns)

**Transpose**: The matrix $X^T$, whose rows are the columns of $X$. In NumPy: `X.T`. [Week 2, section 2](week02_multivariate_regression.ipynb#2.-The-gradient-with-many-features)

**True positive rate**: Among the examples with $y = 1$, the share predicted to be 1. Written TPR, it is the same as recall. [Week 6, section 11](week06_diagnosing_models.ipynb#11.-The-ROC-curve)

**Truth table**: The output of a logic gate for every combination of inputs. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Two-sided difference**: A slope measured between $\theta - \varepsilon$ and $\theta + \varepsilon$. It is more accurate than a step in one direction, and is also called a central difference. [Week 5, section 8](week05_backpropagation.ipynb#8.-Check-the-gradient)

**Two-tower model**: Two networks that compute embeddings, one from a user's features and one from an item's. The dot product of the embeddings is the score. [Week 14, section 2](week14_content_recommenders_and_fairness.ipynb#2.-Two-towers)
"""

# %% [markdown]
r"""
## U

**Underfit**: To be too simple to follow the real pattern, and so do badly even on the training set. It is also called having high bias. [Week 3, section 8](week03_logistic_regression.ipynb#8.-Overfitting)

**Underflow**: The rounding to 0 of a number too small for the computer to store. To avoid it, add logarithms in place of multiplying many small numbers. [Week 9, section 2](week09_anomalies_and_recommenders.ipynb#2.-Many-features)

**Unit**: One small model inside a network. It multiplies its inputs by weights, adds them and a bias, and applies an activation function. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Unit vector**: A vector of length 1. Divide a vector by its length to get the one that points the same way. [Math primer, section 4](math_primer.ipynb#Projection)

**Unrolling**: Copying all the weight matrices into one long vector, as a gradient check or L-BFGS expects. [Week 5, section 8](week05_backpropagation.ipynb#8.-Check-the-gradient)

**Unstable** (of a tree): Said because a few examples can change one of its questions, and so everything below it. [Week 13, section 7](week13_trees_and_ensembles.ipynb#7.-Bagging)

**Unsupervised learning**: Finding structure in examples that have no answers attached, as K-means and PCA do. [Week 1, section 1](week01_linear_regression.ipynb#1.-Learning-from-examples)

**User bias**: The average amount by which one user's ratings lie above the films' means. [Week 9, section 13](week09_anomalies_and_recommenders.ipynb#13.-All-the-films)
"""

# %% [markdown]
r"""
## V

**Validation curve**: The training and validation errors, plotted against one setting, such as the degree or $\lambda$. Take the bottom of the validation error's U. [Week 6, section 2](week06_diagnosing_models.ipynb#2.-Choosing-a-hyperparameter)

**Validation set**: The examples held out for choosing everything but $\theta$: the degree, $\lambda$, the features, the threshold. It is also called the dev set. [Week 6, section 1](week06_diagnosing_models.ipynb#1.-Three-sets)

**Value** (in attention): The vector that a position contributes to the weighted average. [Week 17, section 8](week17_language.ipynb#8.-Attention)

**Value iteration**: Finding $Q$ by sweeps: put the whole table into the right side of the Bellman equation, until nothing changes. [Week 15, section 5](week15_reinforcement_learning.ipynb#5.-Value-iteration)

**Vanishing gradient**: The shrinking of $\delta$ on its way back through many layers, as with sigmoids, whose slope is at most ¼. The early layers then hardly learn. [Week 12, section 4](week12_modern_networks.ipynb#4.-Activations)

**Variance** (of a model): How much the fit changes from one training set to another. For a fixed model, it is the part of the error that more examples mainly remove. [Week 6, section 4](week06_diagnosing_models.ipynb#4.-Bias-and-variance)

**Variance** (of a set of numbers): Their mean squared distance from their mean: $\sigma^2$, the square of the standard deviation. In NumPy: `var`. [Math primer, section 7](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian)

**Vector**: A list of numbers, which can be pictured as a point, or as the arrow from the origin to it. [Math primer, section 4](math_primer.ipynb#4.-Vectors)

**Vectorization**: Replacing loops with operations on whole arrays. The arithmetic is the same, and compiled code does it much faster. [Week 2, section 1](week02_multivariate_regression.ipynb#1.-Predictions-with-many-features)

**Vocabulary**: The list of words that get a feature, chosen from the training messages. Feature $j$ is 1 if word $j$ is present, and 0 if not. [Week 6, section 8](week06_diagnosing_models.ipynb#8.-Error-analysis)
"""

# %% [markdown]
r"""
## W

**Warp**: A distortion of a picture, in which each new pixel is read from a nearby place in the old one. [Week 11, section 3](week11_photo_ocr.ipynb#3.-Synthetic-data)

**Weight** (in a model): Another word for a coefficient. It says how the prediction changes with its feature, while the other features stay fixed. In scikit-learn: `coef_`. [Week 2, section 1](week02_multivariate_regression.ipynb#1.-Predictions-with-many-features)

**Weight** (of an example): In AdaBoost, how much that example counts in the next round. [Week 13, Going deeper](week13_trees_and_ensembles.ipynb#Boosting-by-reweighting)

**Weight decay**: Another name for L2 regularization, because in descent it moves every weight a little toward 0 at each step. [Week 3, section 9](week03_logistic_regression.ipynb#9.-Regularization)

**Weight sharing**: Using the same weights in many places, as a filter does. [Week 16, section 6](week16_deep_learning.ipynb#Lab:-a-filter-over-a-picture)

**Weighted input**: A unit's $z$: the weighted sum of its inputs, with the bias. Also called the pre-activation or, in an output unit, the logit. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)

**Window** (of losses): A run of consecutive examples whose losses are averaged, to give one point on a plot of stochastic descent. [Week 10, section 5](week10_learning_at_scale.ipynb#5.-Is-it-working?)

**Window** (on a picture): The rectangle of pixels that is given to the classifier as its $x$. [Week 11, section 2](week11_photo_ocr.ipynb#2.-Sliding-windows)

**Winnow**: A linear classifier that learns from its mistakes by multiplying or dividing weights, where the perceptron adds or subtracts. [Week 6, Going deeper](week06_diagnosing_models.ipynb#Four-simple-learners)

**Worker**: One of the computers or programs in a cluster. It sums over the partitions that it holds. [Week 10, section 8](week10_learning_at_scale.ipynb#8.-Map-reduce)
"""

# %% [markdown]
r"""
## X

**XGBoost**: A library for gradient boosting that also regularizes the leaf values and accepts missing values. [Week 13, section 11](week13_trees_and_ensembles.ipynb#11.-Feature-importance,-and-the-libraries)

**XNOR**: The logic gate that gives 1 when its two inputs are equal. It is the opposite of XOR. [Week 4, section 3](week04_neural_networks.ipynb#3.-A-network-of-units)

**XOR**: The logic gate that gives 1 when its two inputs differ. No single unit can compute it, but a network with one hidden layer can. [Week 4, section 2](week04_neural_networks.ipynb#2.-One-unit)
"""

# %% [markdown] next="formula_sheet"
r"""
## Greek letters

**α** (alpha): The learning rate. Beware that where scikit-learn has an `alpha`, it is a strength of regularization. [Week 1, section 6](week01_linear_regression.ipynb#6.-Gradient-descent)

**δ** (delta): The slope of the loss for one unit's weighted input $z$. At the output it is the prediction minus the label. [Week 5, section 3](week05_backpropagation.ipynb#3.-Backpropagation-on-single-numbers)

**ε** (epsilon, in a gradient check): The size of the change in a parameter, usually $10^{-4}$. [Week 5, section 8](week05_backpropagation.ipynb#8.-Check-the-gradient)

**ε** (epsilon, in a network's start): The limit on the random starting weights, which lie between $-\varepsilon$ and $\varepsilon$. [Week 5, section 9](week05_backpropagation.ipynb#9.-The-starting-weights)

**ε** (epsilon, in anomaly detection): The density below which an example is flagged. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

**ε** (epsilon, in AdaBoost): The share of the examples' weight that a stump gets wrong. [Week 13, Going deeper](week13_trees_and_ensembles.ipynb#Boosting-by-reweighting)

**ε-greedy**: Taking a random action with probability $\varepsilon$, and otherwise the best. [Week 15, section 6](week15_reinforcement_learning.ipynb#Exploring-and-exploiting)

**θ** (theta): The parameters, as a vector that starts with the intercept $\theta_0$. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)

**Θ** (capital theta): A matrix of parameters, with one row for each class, each receiving unit or each user. [Week 3, section 12](week03_logistic_regression.ipynb#12.-More-than-two-classes)

**λ** (lambda, in a cost): The strength of regularization, `lam` in code. Too little overfits, and too much underfits. [Week 3, section 9](week03_logistic_regression.ipynb#9.-Regularization)

**λ** (lambda, of a matrix): An eigenvalue, as in $Av = \lambda v$. [Math primer, section 6](math_primer.ipynb#6.-Eigenvectors)

**μ** (mu): A mean: of a feature, of a cluster, or of ratings. [Week 2, section 3](week02_multivariate_regression.ipynb#3.-Feature-scaling)

**σ** (sigma, of a feature): Its standard deviation, which is measured from the data. [Week 2, section 3](week02_multivariate_regression.ipynb#3.-Feature-scaling)

**σ** (sigma, of a kernel): The width of the Gaussian kernel, which you choose. A small one risks overfitting. [Week 7, section 7](week07_support_vector_machines.ipynb#7.-The-Gaussian-kernel)

**Σ** (capital sigma): The covariance matrix. It is not the sum sign $\sum$. [Week 8, section 8](week08_clustering_and_pca.ipynb#8.-The-covariance-matrix)

**Previous:** [Your own data](your_own_data.ipynb) · **Next:** [Formula sheet](formula_sheet.ipynb)
"""
