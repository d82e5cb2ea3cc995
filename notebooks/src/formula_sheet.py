# %% [markdown]
r"""
# Formula sheet

The course's formulas, week by week, each with a link to the section that explains it. If the link says *Going deeper*, the formula is optional. For the words, see the [glossary](glossary.ipynb). For the map of the course, go back to [Start here](00_start_here.ipynb).

There are $m$ examples and $n$ features. Rows are examples, and vectors have the shape `(m,)`, never `(m, 1)`. A sum over $i$ runs over the examples unless it says otherwise, $\log$ is the natural logarithm, and $:=$ means "becomes". The *error* of a prediction is $h - y$, and its *residual* is $y - h$. For the other signs, see [Math primer, section 9](math_primer.ipynb#9.-Symbols). Some letters change their meaning from week to week, and the [table at the end](formula_sheet.ipynb#Symbols-with-several-meanings) lists them. [Other notations](formula_sheet.ipynb#Other-notations) gives the same things in scikit-learn's names, and with $w$ and $b$.
"""

# %% [markdown]
r"""
## Week 1: Linear regression

**Hypothesis.** A line. The added feature $x_0 = 1$ lets one formula serve for both parameters. [Week 1, section 2](week01_linear_regression.ipynb#2.-The-hypothesis)

$$h_\theta(x) = \theta_0 x_0 + \theta_1 x_1$$

**Squared-error cost.** The $\frac{1}{m}$ makes it an average, and the $\frac{1}{2}$ cancels in the slope. [Week 1, section 3](week01_linear_regression.ipynb#3.-The-cost:-how-wrong-is-a-line?)

$$J(\theta) = \frac{1}{2m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right)^2$$

**Its slopes.** The average of error times feature. The error is prediction minus truth, in that order, and the 2 is gone. [Week 1, section 5](week01_linear_regression.ipynb#5.-Which-way-is-down?)

$$\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum_{i=1}^{m} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x_j^{(i)}$$

**Gradient descent.** Use a simultaneous update: measure all the slopes before you move any parameter. If $J$ goes up, $\alpha$ is too large or the gradient is wrong. [Week 1, section 6](week01_linear_regression.ipynb#6.-Gradient-descent)

$$\theta_j := \theta_j - \alpha \, \frac{\partial J}{\partial \theta_j}$$
"""

# %% [markdown]
r"""
## Week 2: Many features

**Predictions and gradient, all at once.** `X` is `(m, n + 1)` with the ones first, `y` is `(m,)`, and `theta` and the gradient are `(n + 1,)`. [Week 2, section 2](week02_multivariate_regression.ipynb#2.-The-gradient-with-many-features)

$$h_\theta(x) = \theta^T x \qquad\qquad \nabla J = \frac{1}{m} X^T (X\theta - y)$$

**Standardization.** Take $\mu_j$ and $\sigma_j$ from the training set, and use the same numbers on every later example. Compute the features, standardize them, and then add the ones. A constant column gets $\sigma_j = 1$. [Week 2, section 3](week02_multivariate_regression.ipynb#3.-Feature-scaling)

$$x_j := \frac{x_j - \mu_j}{\sigma_j} \qquad\qquad \sigma_j = \sqrt{\frac{1}{m} \sum_{i=1}^{m} \left(x_j^{(i)} - \mu_j\right)^2}$$

**Normal equation.** The best $\theta$ with no descent, for up to about 10,000 features. The $+$ is the pseudo-inverse. [Week 2, section 5](week02_multivariate_regression.ipynb#5.-The-normal-equation)

$$\theta = (X^T X)^{+} X^T y$$

**Polynomial regression.** A curve in $x$, but still linear in $\theta$. [Week 2, section 6](week02_multivariate_regression.ipynb#6.-Polynomial-regression)

$$h_\theta(x) = \theta_0 + \theta_1 x + \theta_2 x^2 + \theta_3 x^3$$

**R².** It is 1 for a perfect model, and 0 for always predicting the mean $\bar{y}$. [Week 2, section 7](week02_multivariate_regression.ipynb#7.-Testing-on-new-houses)

$$R^2 = 1 - \frac{\sum_i (h_\theta(x^{(i)}) - y^{(i)})^2}{\sum_i (\bar{y} - y^{(i)})^2}$$

**The limit on the learning rate**, for squared error. Just below the limit, descent is slow too. [Week 2, Going deeper](week02_multivariate_regression.ipynb#Going-deeper)

$$\alpha < \frac{2}{\text{largest eigenvalue of } X^T X / m}$$

**Newton's method.** $H$ is the Hessian. For squared error it is $X^T X / m$, and one step reaches the minimum. On other costs the method can diverge. [Week 2, Going deeper](week02_multivariate_regression.ipynb#Going-deeper)

$$\theta := \theta - H^{-1} \nabla J$$
"""

# %% [markdown]
r"""
## Week 3: Logistic regression

**Sigmoid and hypothesis.** $z$ is the logit, and $h$ is the probability that $y = 1$. [Week 3, section 1](week03_logistic_regression.ipynb#1.-From-a-weighted-sum-to-a-probability)

$$z = \theta^T x \qquad\qquad h_\theta(x) = g(z) = \frac{1}{1 + e^{-z}}$$

**Log loss**, or binary cross-entropy. It has $\frac{1}{m}$, with no half. The lowest log loss is the highest likelihood. [Week 3, section 2](week03_logistic_regression.ipynb#2.-The-cost:-how-good-is-a-probability?)

$$J(\theta) = \frac{1}{m} \sum_{i=1}^{m} \left[ -y^{(i)} \log h_\theta(x^{(i)}) - (1 - y^{(i)}) \log\left(1 - h_\theta(x^{(i)})\right) \right]$$

**The same from the logit.** $h$ can round to exactly 0 or 1, so use `np.logaddexp(0, -z)` and `np.logaddexp(0, z)`. [Week 3, section 6](week03_logistic_regression.ipynb#6.-When-the-computer-runs-out-of-digits)

$$-\log h = \log(1 + e^{-z}) \qquad\qquad -\log(1 - h) = \log(1 + e^{z})$$

**Gradient.** The same form as for linear regression, with a different $h$. [Week 3, section 3](week03_logistic_regression.ipynb#3.-The-gradient)

$$\nabla J = \frac{1}{m} X^T \left( g(X\theta) - y \right)$$

**Decision boundary**, at a threshold of 0.5. Another threshold shifts a straight boundary, and does not turn it. [Week 3, section 7](week03_logistic_regression.ipynb#7.-The-decision-boundary)

$$h_\theta(x) \ge 0.5 \quad \text{exactly when} \quad \theta^T x \ge 0$$

**L2 regularization**, for either model. The sum starts at $j = 1$: $\theta_0$ is not penalized, and its slope gains nothing. [Week 3, section 9](week03_logistic_regression.ipynb#9.-Regularization)

$$J \text{ gains } \; \frac{\lambda}{2m} \sum_{j=1}^{n} \theta_j^2 \qquad\qquad \frac{\partial J}{\partial \theta_j} \text{ gains } \; \frac{\lambda}{m} \theta_j$$

**Regularized normal equation.** $L$ is `(n + 1, n + 1)`, all zeros but for ones down its diagonal, with a 0 in the first corner so that $\theta_0$ is not penalized. There is no $m$ beside this $\lambda$. [Week 3, section 10](week03_logistic_regression.ipynb#10.-Ridge-regression)

$$\theta = \left( X^T X + \lambda L \right)^{-1} X^T y$$

**One-vs-all.** `Theta` is `(K, n + 1)`, so `X @ Theta.T` is `(m, K)`. The largest logit gives the largest $h$. [Week 3, section 12](week03_logistic_regression.ipynb#12.-More-than-two-classes)

$$\text{prediction} = \text{the class } k \text{ with the largest } h_{\theta^{(k)}}(x)$$
"""

# %% [markdown]
r"""
## Week 4: Neural networks

**Forward propagation, for one example.** Start from $a^{(1)} = x$. The bar puts the bias unit's 1 in front. $z$ is the weighted input, and $a$ is the activation. [Week 4, section 4](week04_neural_networks.ipynb#4.-Forward-propagation)

$$z^{(l+1)} = \Theta^{(l)} \bar a^{(l)} \qquad\qquad a^{(l+1)} = g\left(z^{(l+1)}\right)$$

**The shape of a weight matrix.** Layer $l$ has $s_l$ units. There is a row for each receiving unit, and a column for each input, with the bias first. [Week 4, section 5](week04_neural_networks.ipynb#5.-The-shapes-of-a-network)

$$\Theta^{(l)} \text{ has shape } s_{l+1} \times (s_l + 1)$$

**Prediction.** There is one output for each of the $K$ classes. The one-hot labels `Y` are `(m, K)`. [Week 4, section 6](week04_neural_networks.ipynb#6.-One-digit-goes-through-the-network)

$$\text{prediction} = \text{the class } k \text{ with the largest output } h_k$$

**Forward propagation, for many examples.** $A^{(l)}$ is $m \times s_l$. `X` arrives without its ones, because every layer adds its own. [Week 4, section 7](week04_neural_networks.ipynb#7.-Many-examples-at-once)

$$A^{(1)} = X \qquad\qquad A^{(l+1)} = g\left(\bar A^{(l)} \, \Theta^{(l)\,T}\right)$$
"""

# %% [markdown]
r"""
## Week 5: Backpropagation

**The slope of the sigmoid.** It uses the activation $a$, not the weighted input $z$. [Week 5, section 2](week05_backpropagation.ipynb#2.-The-slope-of-the-sigmoid)

$$g'(z) = a\,(1 - a) \qquad \text{where } a = g(z)$$

**What δ is.** The slope of one example's loss for a unit's weighted input. [Week 5, section 3](week05_backpropagation.ipynb#3.-Backpropagation-on-single-numbers)

$$\delta_i^{(l)} = \frac{\partial\, \text{loss}}{\partial z_i^{(l)}}$$

**One unit at a time.** Multiply along each path, and add the paths. A weight's slope is its unit's $\delta$ times the weight's input. [Week 5, section 4](week05_backpropagation.ipynb#4.-A-unit-that-feeds-several-units)

$$\delta_j^{(l)} = \Big( \sum_i \Theta_{ij}^{(l)}\, \delta_i^{(l+1)} \Big)\; g'(z_j^{(l)}) \qquad\qquad \frac{\partial\, \text{loss}}{\partial \Theta_{ij}^{(l)}} = \delta_i^{(l+1)}\, a_j^{(l)}$$

**Cost.** Add the cross-entropies of the outputs, and average over the examples. The weight $\Theta_{ij}^{(l)}$ goes *to* unit $i$ *from* unit $j$. Since $j$ starts at 1, the biases are not penalized. [Week 5, section 7](week05_backpropagation.ipynb#7.-Many-examples)

$$\text{loss} = \sum_{k=1}^{K} \left[ -y_k \log h_k - (1 - y_k) \log(1 - h_k) \right]$$

$$J(\Theta) = \frac{1}{m} \sum_{\text{examples}} \text{loss} \; + \; \frac{\lambda}{2m} \sum_{l=1}^{L-1} \sum_{i=1}^{s_{l+1}} \sum_{j=1}^{s_l} \left( \Theta_{ij}^{(l)} \right)^2$$

**Backpropagation, for one example.** $\tilde\Theta$ is $\Theta$ without its bias column, and $\odot$ is NumPy's `*`. The output $\delta$ needs no further $g'$, and there is no $\delta^{(1)}$. [Week 5, section 5](week05_backpropagation.ipynb#5.-One-example,-with-vectors)

$$\delta^{(L)} = a^{(L)} - y \qquad\qquad \delta^{(l)} = \left( \tilde\Theta^{(l)\,T} \delta^{(l+1)} \right) \odot g'(z^{(l)})$$

$$\frac{\partial\, \text{loss}}{\partial \Theta^{(l)}} = \delta^{(l+1)}\, \bar a^{(l)\,T}$$

**For all the examples.** Now $\delta^{(l)}$ is $m \times s_l$, like $A^{(l)}$. The gradient $D^{(l)}$ has the shape of $\Theta^{(l)}$. [Week 5, section 7](week05_backpropagation.ipynb#7.-Many-examples)

$$\delta^{(L)} = A^{(L)} - Y \qquad\qquad \delta^{(l)} = \left( \delta^{(l+1)} \tilde\Theta^{(l)} \right) \odot A^{(l)} \odot (1 - A^{(l)})$$

$$D^{(l)} = \frac{1}{m}\, \delta^{(l+1)\,T} \bar A^{(l)} + \frac{\lambda}{m} \Theta^{(l)} \qquad \text{with no second term in column 0}$$

**Gradient check.** Change one entry at a time, by $\varepsilon = 10^{-4}$. The derived gradient $u$ and the measured one $v$ should have a relative difference below $10^{-7}$. [Week 5, section 8](week05_backpropagation.ipynb#8.-Check-the-gradient)

$$\frac{\partial J}{\partial \theta_k} \approx \frac{J(\ldots, \theta_k + \varepsilon, \ldots) - J(\ldots, \theta_k - \varepsilon, \ldots)}{2\varepsilon}$$

$$\text{relative difference} = \frac{\lVert u - v \rVert}{\lVert u \rVert + \lVert v \rVert}$$

**Random initialization.** Draw every weight from $[-\varepsilon, \varepsilon]$. The lesson uses 0.12. This is Glorot's rule for choosing $\varepsilon$. [Week 5, Going deeper](week05_backpropagation.ipynb#How-small-should-the-start-be?)

$$\varepsilon = \sqrt{6 / (s_l + s_{l+1})}$$
"""

# %% [markdown]
r"""
## Week 6: Diagnosing models

**The error on a set.** Train with the penalty, and measure without it. Fit $\theta$ on the training set, choose by $J_\text{val}$, and look at $J_\text{test}$ once. [Week 6, section 2](week06_diagnosing_models.ipynb#2.-Choosing-a-hyperparameter)

$$J_\text{val}(\theta) = \frac{1}{2 m_\text{val}} \sum_{i=1}^{m_\text{val}} \left( h_\theta(x_\text{val}^{(i)}) - y_\text{val}^{(i)} \right)^2$$

**Cross-validation.** $J_i$ is the error on fold $i$ of a model trained on the other folds. [Week 6, section 3](week06_diagnosing_models.ipynb#3.-Cross-validation)

$$J_\text{cv} = \frac{1}{k} \sum_{i=1}^{k} J_i$$

**Bias and variance.** $f$ is the truth, and $\bar{h}$ is the average fit over many training sets. For a fixed model, more examples mainly shrink the last term. [Week 6, section 4](week06_diagnosing_models.ipynb#4.-Bias-and-variance)

$$\text{generalization error} = \text{noise} + \underbrace{\tfrac{1}{2}\,\text{mean of } (\bar{h} - f)^2}_{\text{bias}^2} + \underbrace{\tfrac{1}{2}\,\text{mean of } (h - \bar{h})^2}_{\text{variance}}$$

**The diagnosis.** For high bias, try a more flexible model or better features. For high variance, try more data or a larger $\lambda$. The limit of 1.25 is this course's choice. [Week 6, section 5](week06_diagnosing_models.ipynb#5.-The-diagnosis)

$$\text{high bias: } \frac{J_\text{train}}{\text{baseline}} > 1.25 \qquad \text{high variance: } \frac{J_\text{val}}{J_\text{train}} > 1.25$$

**Precision, recall and F₁.** Precision divides by the predicted positives, and recall by the real ones. $F_1$ is their harmonic mean. Each of the three counts as 0 if its denominator is 0. [Week 6, section 9](week06_diagnosing_models.ipynb#9.-Precision-and-recall)

$$P = \frac{TP}{TP + FP} \qquad R = \frac{TP}{TP + FN} \qquad F_1 = \frac{2PR}{P + R}$$

**ROC curve.** It plots the first rate against the second, for every threshold. The area under it is the AUC. [Week 6, section 11](week06_diagnosing_models.ipynb#11.-The-ROC-curve)

$$\text{true positive rate} = \frac{TP}{TP + FN} \qquad \text{false positive rate} = \frac{FP}{FP + TN}$$

**Perceptron.** Here $h$ is a hard 0 or 1, so only a mistake moves $\theta$. [Week 6, Going deeper](week06_diagnosing_models.ipynb#Four-simple-learners)

$$\theta := \theta + (y - h)\,x$$

**Naive Bayes.** The code adds 1 to every count, so that no share is 0. [Week 6, Going deeper](week06_diagnosing_models.ipynb#Four-simple-learners)

$$\theta_j = \log \frac{\text{share of word } j \text{ in spam}}{\text{share of word } j \text{ in ham}}$$
"""

# %% [markdown]
r"""
## Week 7: Support vector machines

**Margin.** $p$ is an example's signed distance from the boundary. This week $\lVert\theta\rVert$ leaves out $\theta_0$. [Week 7, section 2](week07_support_vector_machines.ipynb#2.-A-formula-for-the-margin)

$$z = p \cdot \lVert\theta\rVert \qquad\qquad \text{margin} = \frac{1}{\lVert\theta\rVert}$$

**Hinge loss.** It is 0 from $z = \pm 1$ outward, but we still predict 1 when $z \ge 0$. [Week 7, section 3](week07_support_vector_machines.ipynb#3.-The-hinge-loss)

$$\text{loss} = \begin{cases} \max(0,\ 1 - z) & \text{if } y = 1 \\ \max(0,\ 1 + z) & \text{if } y = 0 \end{cases}$$

**Cost.** A sum, with no $\frac{1}{m}$. $C$ acts like $1/\lambda$, so a large $C$ means little regularization. [Week 7, section 3](week07_support_vector_machines.ipynb#3.-The-hinge-loss)

$$J(\theta) = C \sum_{i=1}^{m} \text{loss}^{(i)} + \frac{1}{2} \sum_{j=1}^{n} \theta_j^2$$

**Kernel trick.** A kernel is a dot product after a feature mapping $\phi$. The weight $w_i$ is 0 unless example $i$ is a support vector. [Week 7, section 6](week07_support_vector_machines.ipynb#6.-The-kernel-trick)

$$k(a, b) = \phi(a) \cdot \phi(b) \qquad\qquad z = \theta_0 + \sum_{i} w_i \, k(x, x^{(i)})$$

**Gaussian kernel.** Scale the features first. scikit-learn's `gamma` is $1/(2\sigma^2)$, so a large one is narrow. [Week 7, section 7](week07_support_vector_machines.ipynb#7.-The-Gaussian-kernel)

$$k(a, b) = \exp\left( -\frac{\lVert a - b \rVert^2}{2\sigma^2} \right)$$

**Other kernels.** Each meets Mercer's condition. [Week 7, Going deeper](week07_support_vector_machines.ipynb#Other-kernels)

| Kernel | $k(a, b)$ |
|---|---|
| linear | $a \cdot b$ |
| polynomial | $(a \cdot b + c)^d$ |
| histogram intersection | $\sum_j \min(a_j, b_j)$ |
| chi-square | $\sum_j 2 a_j b_j / (a_j + b_j)$ |
"""

# %% [markdown]
r"""
## Week 8: Clustering and PCA

**K-means.** Assign and move, until no example changes cluster. `X` is `(m, n)` with no ones, and the centroids are `(K, n)`. An empty cluster has no mean, so put its centroid on an example. [Week 8, section 1](week08_clustering_and_pca.ipynb#1.-K-means:-assign-and-move)

$$c^{(i)} := \text{the } k \text{ with the smallest } \lVert x^{(i)} - \mu_k \rVert^2$$

$$\mu_k := \text{the mean of the examples with } c^{(i)} = k$$

**Distortion.** Without the $\frac{1}{m}$ it is the inertia. No step of K-means raises it. Use it to choose between runs with the same $K$. [Week 8, section 2](week08_clustering_and_pca.ipynb#2.-The-cost-that-K-means-lowers)

$$J = \frac{1}{m} \sum_{i=1}^{m} \lVert x^{(i)} - \mu_{c^{(i)}} \rVert^2$$

**A photo in K colors.** Its size, for $m$ pixels, and its quality in decibels, the peak signal-to-noise ratio. $\lceil\ \rceil$ rounds up. [Week 8, section 6](week08_clustering_and_pca.ipynb#6.-A-photo-in-sixteen-colors)

$$\text{bits} = 24K + m \lceil \log_2 K \rceil$$

$$\text{quality} = 10 \log_{10} \frac{255^2}{\text{mean squared error}}$$

**Project and reconstruct.** `X` is centered, $U_k$ is `U[:, :k]` of shape `(n, k)`, and `Z` is `(m, k)`. [Week 8, section 7](week08_clustering_and_pca.ipynb#7.-Projection:-one-number-in-place-of-two)

$$Z = X U_k \qquad\qquad X_{\text{approx}} = Z U_k^T$$

**Covariance matrix.** Center `X` first. $\Sigma$ is `(n, n)`, and `U, S, _ = np.linalg.svd(Sigma)` gives the components, as columns, and their variances. [Week 8, section 8](week08_clustering_and_pca.ipynb#8.-The-covariance-matrix)

$$\Sigma = \frac{1}{m} X^T X$$

**Variance along a direction.** For two features, and a $u$ of length 1. The first principal component makes it largest. [Week 8, section 9](week08_clustering_and_pca.ipynb#9.-The-principal-components)

$$u_1^2\,\Sigma_{11} + 2u_1u_2\,\Sigma_{12} + u_2^2\,\Sigma_{22}$$

**Explained variance.** A common rule takes the smallest $k$ for which it is at least 99%. The entries of `S` are variances already, so do not square them. [Week 8, section 11](week08_clustering_and_pca.ipynb#11.-How-many-components?)

$$\frac{S_1 + \dots + S_k}{S_1 + \dots + S_n} \ge 0.99$$
"""

# %% [markdown]
r"""
## Week 9: Anomalies and recommenders

**Gaussian.** A density, which can exceed 1. The square makes too low and too high count alike. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

$$p(x; \mu, \sigma^2) = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\left( -\frac{(x - \mu)^2}{2\sigma^2} \right)$$

**Fitting it.** Use normal examples only, and divide by $m$. The code's `var` is $\sigma^2$, and not $\sigma$. [Week 9, section 1](week09_anomalies_and_recommenders.ipynb#1.-Learn-what-normal-looks-like)

$$\mu_j = \frac{1}{m} \sum_{i=1}^{m} x_j^{(i)} \qquad\qquad \sigma_j^2 = \frac{1}{m} \sum_{i=1}^{m} \left( x_j^{(i)} - \mu_j \right)^2$$

**Independent features.** Add the logs, because the product underflows. Flag $x$ if $\log p(x) < \log\varepsilon$, with $\varepsilon$ chosen by $F_1$ on the validation set. [Week 9, section 2](week09_anomalies_and_recommenders.ipynb#2.-Many-features)

$$\log p(x) = \sum_{j=1}^{n} \left[ -\frac{1}{2} \log\left(2\pi\sigma_j^2\right) - \frac{(x_j - \mu_j)^2}{2\sigma_j^2} \right]$$

**Multivariate Gaussian.** $\lvert\Sigma\rvert$ is the determinant, and the last term is the squared Mahalanobis distance. $\Sigma$ must have an inverse, which needs $m > n$ and no constant or redundant feature. [Week 9, section 5](week09_anomalies_and_recommenders.ipynb#5.-The-multivariate-Gaussian)

$$\Sigma = \frac{1}{m} X^T X \qquad \text{with } \mu \text{ subtracted from every row of } X$$

$$\log p(x) = -\frac{1}{2} \Big[\, n \log 2\pi + \log \lvert\Sigma\rvert + (x - \mu)^T \Sigma^{-1} (x - \mu) \Big]$$
"""

# %% [markdown]
r"""
**Collaborative cost.** Film $i$, user $j$, and only the ratings that exist. `Y` and `R` are `(films, users)`, `X` is `(films, n)`, and `Theta` is `(users, n)`. There is no $\frac{1}{m}$ and no intercept, and everything is penalized. [Week 9, section 9](week09_anomalies_and_recommenders.ipynb#9.-Learn-both-vectors)

$$\begin{aligned}
J(X, \Theta) = {} & \frac{1}{2} \sum_{(i,j):\, r(i,j) = 1} \left( (\theta^{(j)})^T x^{(i)} - y^{(i,j)} \right)^2 \\
& + \frac{\lambda}{2} \sum_{i,k} \left(x_k^{(i)}\right)^2 + \frac{\lambda}{2} \sum_{j,k} \left(\theta_k^{(j)}\right)^2
\end{aligned}$$

**Its gradients.** $E$ is $X\Theta^T - Y$, with 0 where a rating is missing. For all the entries at once, the two sums are $E\,\Theta$ and $E^T X$. Start from small random numbers, because from zero nothing moves. [Week 9, section 10](week09_anomalies_and_recommenders.ipynb#10.-The-gradients)

$$\frac{\partial J}{\partial x_k^{(i)}} = \sum_j E_{ij}\, \theta_k^{(j)} + \lambda x_k^{(i)} \qquad\qquad \frac{\partial J}{\partial \theta_k^{(j)}} = \sum_i E_{ij}\, x_k^{(i)} + \lambda \theta_k^{(j)}$$

**Mean normalization.** $\mu_i$ averages only the ratings that film $i$ has. Subtract it before training, and add it back afterward. [Week 9, section 11](week09_anomalies_and_recommenders.ipynb#11.-Train-it)

$$\text{predicted rating} = (\theta^{(j)})^T x^{(i)} + \mu_i$$

**RMSE.** The size of a typical error, in the units of $y$. Unlike week 1's cost, it has no half. [Week 9, section 13](week09_anomalies_and_recommenders.ipynb#13.-All-the-films)

$$\text{RMSE} = \sqrt{\text{mean of } (h - y)^2}$$

**User bias, with shrinkage.** The sum is over the films that user $j$ rated. The 5 keeps the bias near 0 while there are few. [Week 9, section 13](week09_anomalies_and_recommenders.ipynb#13.-All-the-films)

$$\text{bias of user } j = \frac{\sum_i \left( y^{(i,j)} - \mu_i \right)}{\text{number of ratings} + 5}$$

**Likes in place of stars.** Train it with the log loss. Clicks alone hold no zeros, so some must be supplied. [Week 9, section 14](week09_anomalies_and_recommenders.ipynb#14.-Likes-and-clicks)

$$P(y^{(i,j)} = 1) = g\left( (\theta^{(j)})^T x^{(i)} \right)$$
"""

# %% [markdown]
r"""
## Week 10: Learning at scale

**Stochastic descent.** One example for each step, with no $\frac{1}{m}$. Shuffle first. [Week 10, section 2](week10_learning_at_scale.ipynb#2.-Stochastic-gradient-descent)

$$\theta := \theta - \alpha \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

**A gradient estimate.** A gradient from $b$ random examples is right on average. It takes a hundred times as many to bring it ten times closer. [Week 10, section 2](week10_learning_at_scale.ipynb#2.-Stochastic-gradient-descent)

$$\text{typical distance from the exact gradient} \approx \frac{\text{distance for one example}}{\sqrt{b}}$$

**Mini-batch descent.** Divide by the size of the batch. When you raise $b$, raise $\alpha$ with it. [Week 10, section 3](week10_learning_at_scale.ipynb#3.-Mini-batches)

$$\theta := \theta - \alpha \, \frac{1}{b} \sum_{i \text{ in the mini-batch}} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)}$$

**Monitoring.** Record each example's loss just *before* its update, and plot the averages over a window. [Week 10, section 5](week10_learning_at_scale.ipynb#5.-Is-it-working?)

$$\text{loss}^{(t)} = -y^{(t)} \log h_\theta(x^{(t)}) - (1 - y^{(t)}) \log\left(1 - h_\theta(x^{(t)})\right)$$

**A decaying learning rate.** It starts at $c_1 / c_2$, and has halved by step $t = c_2$. [Week 10, section 6](week10_learning_at_scale.ipynb#6.-Does-stochastic-descent-converge?)

$$\alpha = \frac{c_1}{t + c_2}$$

**Map-reduce.** Workers send sums and counts, because an average of averages is wrong when the partitions differ in size. Add any penalty once, afterward. [Week 10, section 8](week10_learning_at_scale.ipynb#8.-Map-reduce)

$$s_k = \sum_{i \text{ in partition } k} \left( h_\theta(x^{(i)}) - y^{(i)} \right) x^{(i)} \qquad\qquad \text{gradient} = \frac{1}{m} \sum_k s_k$$

**Time on a cluster.** Only the arithmetic is divided among the $w$ workers, and every step has a communication overhead. Workers that must share cores are slower than this. [Week 10, section 8](week10_learning_at_scale.ipynb#When-is-it-faster?)

$$\text{time on the cluster} \approx \text{overhead} + \frac{\text{time alone}}{w}$$
"""

# %% [markdown]
r"""
## Week 11: Photo OCR

**Counting windows.** The picture is $H \times W$, the window is $h \times w$, and the stride is $s$. $\lfloor\ \rfloor$ rounds down. Each $+1$ is the place where the window starts. [Week 11, section 2](week11_photo_ocr.ipynb#2.-Sliding-windows)

$$\text{windows} = \left( \left\lfloor \frac{H - h}{s} \right\rfloor + 1 \right) \left( \left\lfloor \frac{W - w}{s} \right\rfloor + 1 \right)$$

**Image pyramid.** Level 0 is the picture itself. $f^k$ is the scale of level $k$. [Week 11, section 2](week11_photo_ocr.ipynb#Near-and-far)

$$\text{size of level } k = \frac{H}{f^k} \times \frac{W}{f^k}$$

**Warp.** The offsets say where a pixel is read *from*, so a positive `right` moves the picture left. [Week 11, section 3](week11_photo_ocr.ipynb#3.-Synthetic-data)

$$\text{new}[r, c] = \text{old}\big[\, r + \text{down}[r, c],\; c + \text{right}[r, c] \,\big]$$

**A window's box.** The window is on level $k$, and the box is in the full-size picture. [Week 11, section 5](week11_photo_ocr.ipynb#5.-The-scan)

$$\text{box} = f^k \times (\text{top},\; \text{left},\; \text{top} + h,\; \text{left} + w)$$

**Intersection over union.** The intersection runs from the larger top to the smaller bottom, and from the larger left to the smaller right. If either length is negative, the IoU is 0. [Week 11, section 6](week11_photo_ocr.ipynb#6.-How-much-do-two-boxes-overlap?)

$$\text{IoU} = \frac{\text{intersection}}{\text{area}_a + \text{area}_b - \text{intersection}}$$

**Character accuracy.** Add the edits over all the scenes, and then divide. [Week 11, section 8](week11_photo_ocr.ipynb#One-number-for-the-whole-pipeline)

$$\text{character accuracy} = 1 - \frac{\text{total edit distance}}{\text{number of true letters}}$$

**Ceiling analysis.** $a_k$ is the whole system's accuracy when its first $k$ stages are given the ground truth. [Week 11, section 9](week11_photo_ocr.ipynb#9.-Ceiling-analysis)

$$\text{gain for stage } k = a_k - a_{k-1}$$
"""

# %% [markdown]
r"""
## Week 12: Modern networks

**Softmax.** `Z` is `(m, K)`. Subtract each row's own largest logit first, which changes nothing and prevents overflow. [Week 12, section 1](week12_modern_networks.ipynb#1.-Softmax:-ten-outputs,-one-answer)

$$p_k = \frac{e^{z_k}}{e^{z_1} + e^{z_2} + \dots + e^{z_K}}$$

**Cross-entropy.** Get $\log p_k$ from the shifted logits $s_k = z_k - \max_j z_j$, and never from $p_k$, which can round to 0. The last term is the log-sum-exp. [Week 12, section 3](week12_modern_networks.ipynb#3.-Overflow-and-log-sum-exp)

$$\text{loss} = -\sum_{k=1}^{K} y_k \log p_k = -\log p_\text{true}$$

$$\log p_k = s_k - \log\left( e^{s_1} + \dots + e^{s_K} \right)$$

**Its output δ.** Prediction minus label, as it is for a sigmoid with the log loss, and for a linear output with the squared error. [Week 12, section 2](week12_modern_networks.ipynb#2.-Cross-entropy)

$$\delta_k = p_k - y_k$$

**Activations.** In backpropagation, the hidden units' $g'$ takes the place of week 5's $a(1 - a)$. [Week 12, section 4](week12_modern_networks.ipynb#4.-Activations)

| Activation | $g(z)$ | $g'(z)$ |
|---|---|---|
| linear | $z$ | 1 |
| sigmoid | $1 / (1 + e^{-z})$ | $a(1 - a)$, at most ¼ |
| ReLU | $\max(0, z)$ | 1 if $z > 0$, and otherwise 0 |

**He initialization.** For ReLU units with $n$ inputs, draw weights with the standard deviation $\sigma$, or evenly from $[-\varepsilon, \varepsilon]$. [Week 12, section 5](week12_modern_networks.ipynb#5.-He-initialization)

$$\sigma = \sqrt{2 / n} \qquad\qquad \varepsilon = \sqrt{6 / n}$$

**Adam.** $D$ is a weight's slope at step $t = 1, 2, \dots$, and $u$ and $v$ start at 0. Usually $\beta_1 = 0.9$ and $\beta_2 = 0.999$, and $\alpha$ is 0.001 to 0.01. [Week 12, section 7](week12_modern_networks.ipynb#7.-Adam)

$$u := \beta_1 u + (1 - \beta_1)\, D \qquad\qquad v := \beta_2 v + (1 - \beta_2)\, D^2$$

$$\hat u = \frac{u}{1 - \beta_1^t} \qquad\qquad \hat v = \frac{v}{1 - \beta_2^t} \qquad\qquad \theta := \theta - \alpha\, \frac{\hat u}{\sqrt{\hat v} + 10^{-8}}$$
"""

# %% [markdown]
r"""
## Week 13: Trees and ensembles

**Entropy.** A fraction $p$ of the group is positive. The logs are to base 2, and $0 \log_2 0$ counts as 0. [Week 13, section 2](week13_trees_and_ensembles.ipynb#2.-How-mixed-is-a-group?)

$$H(p) = -p \log_2 p - (1 - p) \log_2 (1 - p)$$

**Gini impurity.** It can take the place of $H$ in the gain. [Week 13, section 2](week13_trees_and_ensembles.ipynb#2.-How-mixed-is-a-group?)

$$G(p) = 2\,p\,(1 - p)$$

**Information gain.** $w$ is the share of the examples that go left. Weight by the sizes of the branches, and not of the classes. [Week 13, section 3](week13_trees_and_ensembles.ipynb#3.-Which-question-is-best?)

$$\text{gain} = H(p) - \Big( w\, H(p_\text{left}) + (1 - w)\, H(p_\text{right}) \Big)$$

**Gain in a regression tree.** The variance takes the place of the entropy. [Week 13, section 6](week13_trees_and_ensembles.ipynb#6.-Categories-and-amounts)

$$\text{gain} = \text{Var}(y) - \Big( w\, \text{Var}(y_\text{left}) + (1 - w)\, \text{Var}(y_\text{right}) \Big)$$

**Bagging.** Each of the $B$ trees has its own bootstrap sample, which misses about 37% of the examples. A random forest also offers each node only $k$ features, often $k \approx \sqrt{n}$ for classification. [Week 13, section 7](week13_trees_and_ensembles.ipynb#7.-Bagging)

$$h(x) = \frac{1}{B} \sum_{b=1}^{B} h_b(x)$$

**Out of bag.** The probability that a bootstrap sample leaves out a given example, for large $m$. [Week 13, section 7](week13_trees_and_ensembles.ipynb#7.-Bagging)

$$\left(1 - \frac{1}{m}\right)^m \approx 0.37$$

**Gradient boosting.** Start from the mean of $y$. The residual is truth minus prediction, so this step *adds*. [Week 13, section 9](week13_trees_and_ensembles.ipynb#9.-Gradient-boosting)

$$h(x) := h(x) + \alpha \cdot \text{tree}(x) \qquad\text{where the tree is fitted to } y - h$$

**AdaBoost.** A stump that gets a share $\varepsilon$ of the weight wrong has a vote that counts $s$ times. Multiply the weights of those examples by $e^s$ before the next round. [Week 13, Going deeper](week13_trees_and_ensembles.ipynb#Boosting-by-reweighting)

$$s = \log \frac{1 - \varepsilon}{\varepsilon}$$
"""

# %% [markdown]
r"""
## Week 14: Content recommenders and fairness

**Shrinkage.** A user's taste for a genre, from training ratings only. Adding 20 to the count pulls an average of few ratings toward 0. [Week 14, section 1](week14_content_recommenders_and_fairness.ipynb#1.-Describe-the-films-and-the-users)

$$\text{taste} = \frac{\text{sum of (rating} - \text{usual rating)}}{\text{count} + 20}$$

**The two-tower model.** $v_u$ and $v_f$ are the embeddings of the user and the film. $\mu$ is the mean of all training ratings. [Week 14, section 2](week14_content_recommenders_and_fairness.ipynb#2.-Two-towers)

$$\text{predicted rating} = v_u \cdot v_f + \mu$$

**Its cost.** The penalty is on the weights of both towers, without the biases. [Week 14, section 3](week14_content_recommenders_and_fairness.ipynb#3.-Training-both-towers)

$$J = \frac{1}{2} \sum_{\text{ratings}} \left( v_u \cdot v_f + \mu - y \right)^2 + \frac{\lambda}{2} \sum \Theta^2$$

**Each tower's δ**, for one rating, is the error times the other tower's embedding. [Week 14, section 3](week14_content_recommenders_and_fairness.ipynb#3.-Training-both-towers)

$$\delta_f = \text{error} \times v_u \qquad\qquad \delta_u = \text{error} \times v_f$$

**Rates within one group.** Equal TPR is equal opportunity. Equal TPR and FPR is equalized odds. Equal precision is predictive parity. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#8.-The-audit)

$$\text{TPR} = \frac{TP}{TP + FN} \qquad \text{FPR} = \frac{FP}{FP + TN} \qquad \text{precision} = \frac{TP}{TP + FP}$$

**The standard error of a rate** $p$, measured on $m$ people. For a TPR, $m$ counts only those with $y = 1$. [Week 14, section 8](week14_content_recommenders_and_fairness.ipynb#Exercise:-rates-by-group)

$$\sqrt{p(1 - p)/m}$$

**Why the definitions conflict.** Give two groups the same TPR and FPR, both above 0, and different base rates $b$. Their precisions differ. So do their selection rates, unless TPR = FPR. [Week 14, Going deeper](week14_content_recommenders_and_fairness.ipynb#The-conflict-as-a-formula)

$$\text{selection rate} = b \times \text{TPR} + (1 - b) \times \text{FPR} \qquad\qquad \text{precision} = \frac{b \times \text{TPR}}{\text{selection rate}}$$
"""

# %% [markdown]
r"""
## Week 15: Reinforcement learning

**The return.** The first reward is not discounted. [Week 15, section 2](week15_reinforcement_learning.ipynb#2.-The-return)

$$G = r_0 + \gamma\, r_1 + \gamma^2 r_2 + \dots = \sum_t \gamma^t\, r_t$$

**The greedy policy, and a state's value.** [Week 15, section 3](week15_reinforcement_learning.ipynb#3.-What-is-an-action-worth?)

$$\pi(s) = \arg\max_a Q(s, a) \qquad\qquad V(s) = \max_a Q(s, a)$$

**The Bellman equation.** Value iteration uses it as an update. $Q$ is 0 in a terminal state. [Week 15, section 4](week15_reinforcement_learning.ipynb#When-moves-slip)

$$Q(s, a) = R(s, a) + \gamma \sum_{s'} P(s' \mid s, a)\, \max_{a'} Q(s', a')$$

**Q-learning.** One move, from $s$ to $s'$, takes the place of the sum. $y - Q(s, a)$ is the temporal difference error. [Week 15, section 6](week15_reinforcement_learning.ipynb#6.-Learning-from-experience)

$$y = r + \gamma \max_{a'} Q(s', a') \qquad\qquad Q(s, a) := Q(s, a) + \alpha\, \big(y - Q(s, a)\big)$$

**A Q-network's target.** The $Q$ in it comes from the target network. [Week 15, section 8](week15_reinforcement_learning.ipynb#8.-A-network-in-place-of-the-table)

$$y = \begin{cases} r & \text{if } s' \text{ is terminal} \\ r + \gamma \max_{a'} Q(s', a') & \text{otherwise} \end{cases}$$

**A soft update.** [Week 15, section 8](week15_reinforcement_learning.ipynb#Experience-replay-and-the-target-network)

$$\Theta_\text{target} := (1 - \tau)\, \Theta_\text{target} + \tau\, \Theta$$

**The values of a fixed policy.** [Week 15, Going deeper](week15_reinforcement_learning.ipynb#The-Bellman-equations-as-a-linear-system)

$$V = (I - \gamma P_\pi)^{-1} R_\pi$$
"""

# %% [markdown]
r"""
## Week 16: Deep learning

**The backward pass.** Start the slope for the loss at 1 and all others at 0. Apply this to each arrow, in reverse topological order. [Week 16, section 2](week16_deep_learning.ipynb#2.-Reading-the-record-backward)

$$\text{slope for the input} := \text{slope for the input} + \text{slope for the result} \times \text{local derivative}$$

**Back through a matrix product.** $S$ holds the slopes for $AB$. [Week 16, section 5](week16_deep_learning.ipynb#5.-The-same-on-arrays)

$$\text{slopes for } A = S B^T \qquad\qquad \text{slopes for } B = A^T S$$

**Convolution.** The score of a filter $\theta$ on the window of a picture $x$ that starts at row $r$ and column $c$. [Week 16, section 6](week16_deep_learning.ipynb#6.-Convolution)

$$z[r, c] = \sum_i \sum_j \theta[i, j] \; x[r + i,\; c + j]$$

**The size of a feature map.** The picture has width $n$, the filter width $f$, the padding is $p$ and the stride $s$. Round down. [Week 16, section 7](week16_deep_learning.ipynb#7.-Padding,-stride-and-pooling)

$$\text{width of the map} = \frac{n + 2p - f}{s} + 1$$

**Dropout.** For training only, with the rate $r$. [Week 16, section 9](week16_deep_learning.ipynb#9.-Dropout)

$$a := \begin{cases} 0 & \text{with probability } r \\ a \,/\, (1 - r) & \text{otherwise} \end{cases}$$

**Batch normalization.** $\mu$ and $\sigma$ are those of the unit's scores in the mini-batch. $\gamma$ and $\beta$ are learned. [Week 16, section 11](week16_deep_learning.ipynb#Batch-normalization)

$$z := \gamma \, \frac{z - \mu}{\sigma} + \beta$$
"""

# %% [markdown]
r"""
## Week 17: Language

**TF-IDF.** The idf comes from the training documents. [Week 17, section 2](week17_language.ipynb#2.-TF-IDF)

$$\text{tf-idf} = \frac{\text{count of the word}}{\text{words in the document}} \times \log \frac{\text{documents}}{\text{documents with the word}}$$

**Cosine similarity.** [Week 17, section 3](week17_language.ipynb#3.-When-are-two-words-alike?)

$$\text{similarity}(a, b) = \frac{a \cdot b}{\lVert a \rVert \, \lVert b \rVert}$$

**PPMI.** The expected count is what chance would give for the two words. [Week 17, section 4](week17_language.ipynb#4.-Word-embeddings)

$$\text{PPMI} = \max\left(0,\; \log \frac{\text{count}}{\text{expected count}}\right)$$

**A smoothed n-gram model.** The counts are of what followed the last $n - 1$ tokens, and $p_0$ is the same for every token $c$. [Week 17, section 5](week17_language.ipynb#5.-Predicting-the-next-token)

$$p_n(c) = \frac{\text{count of } c + \lambda \; p_{n-1}(c)}{\text{total count} + \lambda}$$

**Perplexity.** $p$ is the probability that was given to each true token. [Week 17, section 6](week17_language.ipynb#6.-How-good-is-a-language-model?)

$$\text{perplexity} = 2^{\,\text{mean of } -\log_2 p}$$

**Sampling at a temperature.** [Week 17, section 7](week17_language.ipynb#7.-Sampling)

$$p(c) := \frac{p(c)^{1/T}}{\sum_j p(j)^{1/T}}$$

**Masked attention.** The rows of $Q$, $K$ and $V$ are the queries, keys and values. A key has $d$ entries. $M$ is $-\infty$ above the diagonal, and 0 elsewhere. [Week 17, section 10](week17_language.ipynb#10.-Self-attention-and-the-mask)

$$\text{softmax}\!\left(\frac{Q K^T}{\sqrt{d}} + M\right) V$$
"""

# %% [markdown]
r"""
## Other notations

Many books write a model as $w \cdot x + b$, and scikit-learn has names of its own. They mean the same as ours.

| This course | With $w$ and $b$ | scikit-learn |
|---|---|---|
| $m$ examples, $n$ features | often $n$ examples, and $d$ or $p$ features | `n_samples`, `n_features` |
| $X$ with a column of ones | $X$ with no ones | `X` with no ones |
| $\theta_0$ | the bias $b$ | `intercept_` |
| $\theta_1, \dots, \theta_n$ | the weights $w_1, \dots, w_n$ | `coef_` |
| $h_\theta(x)$, an amount | $f_{w,b}(x)$, or $\hat{y}$ | `predict` |
| $h_\theta(x)$, a probability | $\sigma(w \cdot x + b)$, where $\sigma$ is the sigmoid | `predict_proba(X)[:, 1]` |
| the logit $z = \theta^T x$ | $z = w \cdot x + b$ | `decision_function` |
| the cost $J(\theta)$ | $J(w, b)$, or the loss $L$ | `log_loss`, or half of `mean_squared_error` |
| the learning rate $\alpha$ | $\alpha$ or $\eta$ | `eta0`, `learning_rate_init` or `learning_rate` |
| the penalty's strength $\lambda$ | $\lambda$ | `alpha` in `Ridge`; `C` $= 1/\lambda$ in `LogisticRegression` |
| a layer's $\Theta$, with a row for each unit | $W$ and $b$ | `coefs_`, with a column for each unit, and `intercepts_` |
| a kernel's width $\sigma$ | $\gamma = 1/(2\sigma^2)$ | `gamma` |
| $K$ clusters, and the distortion $J$ | | `n_clusters`, and `inertia_` $= mJ$ |
| the components, in the columns of $U$ | | the rows of `components_` |
"""

# %% [markdown]
r"""
## Symbols with several meanings

The field reuses its letters. The numbers in parentheses are weeks.

| Symbol | Meanings |
|---|---|
| $a$ | a unit's activation (4, 5, 12, 16); an accuracy (11); an action (15) |
| $e$ | one example's error (1); the number 2.718 (from 3 on) |
| $f$ | a similarity to a landmark (7); the pyramid's factor (11); a filter's width (16) |
| $g$ | the sigmoid (from 3 on); any activation function (12) |
| $h$ | the prediction (throughout); a window's height (11) |
| $H$ | the Hessian (2, 3); a picture's height (11); entropy (13) |
| $i$, $j$ | an example and a feature (throughout); the receiving and the sending unit (4, 5); a film and a user (9) |
| $k$ | a class (5, 12); the number of folds (6); a kernel (7); a cluster, or the number of components (8); a level (11); an embedding's length (14) |
| $K$ | the number of classes (3, 5, 12); the number of clusters (8); the keys of attention (17) |
| $p$ | a distance from the boundary (7); a density (9); a probability (12); the padding (16) |
| $P$ | a probability, as in $P(y = 1)$ (3, 15); precision (6) |
| $R$ | the score $R^2$ (2); recall (6); the table of which ratings exist (9, 14); the expected rewards (15) |
| $s$ | the units in a layer (4, 5); the stride (11, 16); a shifted logit (12); a state (15) |
| $w$ | one weight (5); a training example's influence (7); a window's width (11); the profit weight (14) |
| $X$ | the examples with a column of ones (1, 2, 3); without it (4, 5, 8, 12); the films' embeddings (9) |
| $Y$ | the one-hot labels (4, 5, 12); the table of ratings (9, 14); a Q-network's labels (15) |
| $z$ | a weighted input or logit (3, 4, 5, 7, 12); a position along a component (8) |
| $\gamma$ | the discount factor (15); the learned scale in batch normalization (16) |
| $\varepsilon$ | the change in a gradient check, and the range of the starting weights (5); the threshold on a density (9); the probability of exploring (15) |
| $\Theta$ | a row for each class (3); for each receiving unit (4, 5, 12); for each user (9) |
| $\lambda$ | the strength of regularization (from 3 on); the strength of smoothing (17); an eigenvalue (the primer) |
| $\mu$ | a feature's mean (2, 9); a centroid (8); a mean rating (9, 14) |
| $\sigma$ | a standard deviation (2, 9, 12); a kernel's width (7) |
| $\sum$, $\Sigma$ | a sum (throughout); the covariance matrix (8, 9) |
| a bar | a mean, in $\bar{y}$ (2); a 1 put in front, in $\bar a$ and $\bar A$ (4, 5) |

**Previous:** [Glossary](glossary.ipynb)
"""
