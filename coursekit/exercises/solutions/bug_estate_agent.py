def value_houses(X, y, X_new):
    """Learn from the houses X with prices y, and give a price for each row of X_new."""
    scaled, mu, sigma = scale_features(X)
    theta = np.zeros(X.shape[1] + 1)
    for _ in range(300):
        theta = theta - 0.3 * linear.gradient(theta, add_ones(scaled), y)
    scaled_new = (X_new - mu) / sigma  # the training set's μ and σ
    return add_ones(scaled_new) @ theta
