"""The usual way to put a slider on a plot, which the labs are timed against. Runs as one cell."""

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np

rng = np.random.default_rng(0)
x = rng.uniform(-1, 1, 130)
y = np.sin(3 * x) + rng.normal(0, 0.25, 130)
X, grid, sizes = np.vander(x, 10), np.linspace(-1, 1, 200), range(2, 31)


@ipywidgets.interact(lam=ipywidgets.FloatLogSlider(1e-4, min=-6, max=2, step=0.1))
def redraw(lam: float) -> None:
    thetas = {m: np.linalg.solve(X[:m].T @ X[:m] + lam * np.eye(10), y[:m] @ X[:m]) for m in sizes}
    misses = {m: (X @ theta - y) ** 2 for m, theta in thetas.items()}
    _, (fit, curves) = plt.subplots(1, 2, figsize=(9, 3.8), dpi=100)
    fit.scatter(x[:30], y[:30], s=18, label="data")
    fit.plot(grid, np.polyval(thetas[30], grid), "C1", label="fit")
    fit.set(xlim=(-1, 1), ylim=(-2, 2), xlabel="x", ylabel="y", title=f"Fit with λ = {lam:.3g}")
    curves.plot(sizes, [misses[m][:m].mean() for m in sizes], label="training")
    curves.plot(sizes, [misses[m][30:].mean() for m in sizes], label="validation")
    curves.set(xlim=(0, 30), ylim=(0, 1), xlabel="examples", ylabel="error", title="Learning curve")
    fit.legend(loc="upper left")
    curves.legend(loc="upper right")
    plt.show()
