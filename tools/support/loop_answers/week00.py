def accuracy(predictions, y):
    right = 0
    for i in range(len(y)):
        if predictions[i] == y[i]:
            right += 1
    return right / len(y)
