"""Slider values that several weeks' labs share."""


def ones_and_threes(low: int, high: int) -> tuple[float, ...]:
    """…, 0.1, 0.3, 1, 3, 10, … from 10 to the power `low` up to 10 to the power `high`."""
    rungs = [float(f"{digit}e{power}") for power in range(low, high + 1) for digit in (1, 3)]
    return tuple(rungs[:-1])
