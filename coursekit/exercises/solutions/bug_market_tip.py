def pick_indicator(X, y):
    """The best column of X, and the share of future days on which it will be right."""
    train, test = np.split(np.arange(len(y)), [3 * len(y) // 4])
    direction = np.where(y[train] @ X[train] >= 0, 1, -1)  # follow it, or do the opposite
    is_right = direction * X == y[:, None]
    best = np.argmax(is_right[train].mean(axis=0))  # chosen without the test days
    return best, is_right[test, best].mean()
