def choose_cutoff(score, y):
    """The best cutoff for the clinic, which refers a patient if score >= cutoff."""
    cutoffs = np.unique(score)
    misses = np.array([np.sum((score < cutoff) & (y == 1)) for cutoff in cutoffs])
    false_alarms = np.array([np.sum((score >= cutoff) & (y == 0)) for cutoff in cutoffs])
    return cutoffs[np.argmin(20 * misses + false_alarms)]
