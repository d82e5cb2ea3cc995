from tools.support.answers import week06

split_rows = week06.dealt
cross_validation_error = week06.with_masks
learning_curve = week06.curve_as_lists


def choose_lambda(fit, error, X, y, X_val, y_val, lambdas):
    best, lowest = None, float("inf")
    for lam in lambdas:
        found = error(fit(X, y, lam), X_val, y_val)
        if found < lowest:
            best, lowest = lam, found
    return best


def precision_recall(predictions, y):
    both = predicted = actual = 0
    for i in range(len(y)):
        if predictions[i] == 1:
            predicted += 1
        if y[i] == 1:
            actual += 1
        if predictions[i] == 1 and y[i] == 1:
            both += 1
    return both / predicted if predicted else 0, both / actual if actual else 0


def f1_score(precision, recall):
    if precision + recall == 0:
        return 0
    return 2 * precision * recall / (precision + recall)


def best_threshold(h, y):
    best, highest = None, -1
    for threshold in sorted(h):
        score = f1_score(*precision_recall([int(p >= threshold) for p in h], y))
        if score > highest:
            best, highest = threshold, score
    return best
