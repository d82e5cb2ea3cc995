def one_pass(X, y, rng):
    """θ for logistic regression, after one step for each example."""
    theta = np.zeros(X.shape[1])
    for i in rng.permutation(len(y)):  # shuffled
        error = logistic.sigmoid(X[i] @ theta) - y[i]
        theta = theta - 0.01 * error * X[i]
    return theta
