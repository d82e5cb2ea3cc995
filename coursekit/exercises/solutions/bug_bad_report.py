def average_miss(train, test, columns, target):
    """Fit a linear model to the training table, and give its mean absolute error on the test."""
    X, X_test = add_ones(train[columns].to_numpy()), add_ones(test[columns].to_numpy())
    theta = linear.normal_equation(X, train[target].to_numpy())
    misses = X_test @ theta - test[target].to_numpy()  # (m,), like the predictions
    return np.mean(np.abs(misses))
