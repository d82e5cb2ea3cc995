import numpy as np

RIGHT = {
    "accuracy": [
        lambda p, y: sum(int(a == b) for a, b in zip(p, y, strict=True)) / len(y),
        lambda p, y: 1 - np.abs(p - y).mean(),
    ]
}
WRONG = {
    "accuracy": [
        ("number of right", lambda p, y: (p == y).sum()),
        ("share of wrong", lambda p, y: np.abs(p - y).mean()),
        ("percentage", lambda p, y: (p == y).sum() * 100 / len(y)),
    ]
}
