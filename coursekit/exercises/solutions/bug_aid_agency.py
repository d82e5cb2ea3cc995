def find_groups(X, k):
    """A group number for each row of X, such that similar rows share a group."""
    clusters = KMeans(n_clusters=k, n_init=20, random_state=0)
    return clusters.fit_predict(StandardScaler().fit_transform(X))
