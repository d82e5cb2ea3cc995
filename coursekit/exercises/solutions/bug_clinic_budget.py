def fit_risks(X, y, lam):
    """θ for regularized logistic regression. X has its column of ones."""
    m, theta = len(y), np.zeros(X.shape[1])
    for _ in range(1000):
        errors = logistic.sigmoid(X @ theta) - y
        slopes = X.T @ errors / m
        slopes[1:] += lam / m * theta[1:]  # θ₀ is not penalized
        theta = theta - 1.0 * slopes
    return theta
