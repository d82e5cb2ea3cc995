def predict_stars(Y):
    """A predicted rating for every film and member."""
    R = Y > 0  # a 0 is not a rating
    centered, mu = recommender.normalize_ratings(Y, R)
    X, Theta = recommender.alternate(centered, R, n=4, lam=8)
    return X @ Theta.T + mu[:, None]
