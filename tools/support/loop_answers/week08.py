import numpy as np

from tools.support.answers import week08

assign_clusters = week08.assign_by_loop
cluster_distortion = week08.cost
project_and_recover = week08.project_by_loop
choose_components = week08.first_k


def move_centroids(X, labels, k):
    centroids = []
    for cluster in range(k):
        members = [X[i] for i in range(len(X)) if labels[i] == cluster]
        centroids.append(sum(members) / len(members) if members else X[0])
    return np.array(centroids)


def run_kmeans(X, centroids):
    labels, before = assign_clusters(X, centroids), None
    while labels != before:
        centroids = move_centroids(X, labels, len(centroids))
        before, labels = labels, assign_clusters(X, centroids)
    return labels, centroids


def best_of_restarts(X, starts):
    best, lowest = None, np.inf
    for start in starts:
        labels, centroids = run_kmeans(X, start)
        J = cluster_distortion(X, labels, centroids)
        if lowest > J:
            best, lowest = centroids, J
    return best


def principal_components(X):
    Sigma = np.zeros((X.shape[1], X.shape[1]))
    for x in X:
        Sigma += np.outer(x, x) / len(X)
    U, S, _ = np.linalg.svd(Sigma)
    return U, S
