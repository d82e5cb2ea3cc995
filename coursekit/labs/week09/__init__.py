"""Anomaly detection and recommenders."""

from coursekit.labs.week09.anomalies import threshold
from coursekit.labs.week09.factors import factorization, fill_in
from coursekit.labs.week09.own_list import rate_films
from coursekit.labs.week09.titles import Titles
from coursekit.labs.week09.transforms import transform

__all__ = ["Titles", "factorization", "fill_in", "rate_films", "threshold", "transform"]
