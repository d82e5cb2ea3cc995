def estimate_accuracy(X, y):
    """How often a classifier on the 20 most telling genes will be right about new patients."""
    model = make_pipeline(StandardScaler(), SelectKBest(k=20), LogisticRegression())
    return cross_val_score(model, X, y, cv=5).mean()  # each round picks its own genes
