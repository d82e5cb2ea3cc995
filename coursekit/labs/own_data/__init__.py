"""The λ, threshold, K and ε labs, opened on a table that has been diagnosed."""

from coursekit.labs.own_data.borrowed import anomalies, clusters, threshold
from coursekit.labs.own_data.choosing import choose_table
from coursekit.labs.own_data.penalty import regularization

__all__ = ["anomalies", "choose_table", "clusters", "regularization", "threshold"]
