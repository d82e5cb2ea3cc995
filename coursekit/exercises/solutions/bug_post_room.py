def train_reader(X, y, rng):
    """The weights of a network that sorts pictures of 784 pixels into 10 classes."""
    start = network.initialize([784, 25, 10], 0.12, rng)  # breaks the symmetry
    Y = network.one_hot(y, classes=10)
    *_, weights = network.train(start, X, Y, lam=0.1, alpha=1, epochs=10, batch_size=50, rng=rng)
    return weights
