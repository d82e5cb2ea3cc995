def svm_scores(X, y, X_new, C, sigma):
    """The score of each row of X_new, from an SVM with a Gaussian kernel of width sigma."""
    model = SVC(kernel="rbf", C=C, gamma=1 / (2 * sigma**2))
    return model.fit(X, y).decision_function(X_new)
