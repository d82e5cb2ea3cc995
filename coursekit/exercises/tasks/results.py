"""Reading what a learner hands in. Each reader gives it in one form, or says why it cannot."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from coursekit.exercises.task import NotStarted, NotYet
from coursekit.models.types import Array
from coursekit.words import counted, listed


def parts(result: Any, *names: str) -> tuple[Any, ...]:
    """Several things handed in together, as in `check("name", (lam, predictions))`."""
    if not isinstance(result, tuple | list) or len(result) != len(names):
        raise NotYet(f"Hand in {len(names)} things, in parentheses: `({', '.join(names)})`.")
    if missing := [f"`{name}`" for name, part in zip(names, result, strict=True) if part is None]:
        kind = NotStarted if len(missing) == len(names) else NotYet
        raise kind(f"Put your own {listed(missing)} in place of `None`.")
    return tuple(result)


def array(result: Any, wanted: str, finite: bool = True) -> Array:
    """Numbers in any shape. `wanted` completes the sentence "Hand in …"."""
    if callable(result) or hasattr(result, "predict"):
        raise NotYet(f"This is a function or a model. Run it, and hand in {wanted}.")
    try:
        values = np.array(result, dtype=float)
    except (TypeError, ValueError):
        raise NotYet(
            f"This {type(result).__name__} does not read as numbers: it may hold text, or parts "
            f"of different lengths. Hand in {wanted}."
        ) from None
    if finite and (lost := int(np.sum(~np.isfinite(values)))):
        raise NotYet(
            f"Your result has NaN or infinity in {counted(lost, 'place')}. The usual causes are a "
            "gap in the data, a division by zero, and a descent that diverged."
        )
    return values


def number(result: Any, wanted: str) -> float:
    values = array(result, wanted)
    if values.size != 1:
        raise NotYet(f"Hand in {wanted}: one number, where you have {values.size:,}.")
    return float(values.item())


def numbers(result: Any, count: int, each: str) -> Array:
    """One number for each of `count` things, which `each` names in the plural."""
    wanted = f"one number for each of the {count:,} {each}"
    return _one_each(array(result, wanted), count, wanted)


def predictions(result: Any, count: int, each: str) -> Array:
    """`numbers` that are not all the same."""
    return _varied(numbers(result, count, each), each)


def decisions(result: Any, count: int, each: str) -> Array:
    """A 0 or a 1 for each thing, with some of both. False and True will do."""
    values = numbers(result, count, each)
    if not np.isin(values, (0, 1)).all():
        are_chances = values.min() >= 0 and values.max() <= 1
        raise NotYet(
            "These look like probabilities. Compare them with a threshold to get decisions, 0 or 1."
            if are_chances
            else f"A decision is 0 or 1, and yours run from {values.min():g} to {values.max():g}."
        )
    return _varied(values.astype(int), each)


def labels(result: Any, count: int, each: str, classes: Sequence[Any]) -> Array:
    """One of `classes`, which are all numbers or all text, for each thing."""
    if isinstance(classes[0], str):
        wanted = f"one label for each of the {count:,} {each}"
        values = _one_each(np.array(result, dtype=object), count, wanted).astype(str)
    else:
        values = numbers(result, count, each)
    if unknown := values[~np.isin(values, classes)].tolist():
        known = listed(map(repr, np.asarray(classes).tolist()))
        raise NotYet(f"The classes are {known}, but one of your answers is {unknown[0]!r}.")
    return _varied(values.astype(np.asarray(classes).dtype), each)


def network(result: Any, inputs: int, outputs: int) -> list[Array]:
    """A list of matrices Θ that lead from so many inputs to so many outputs."""
    wanted = "one network: a list with a matrix Θ for each layer after the input"
    if not isinstance(result, list | tuple) or not result:
        raise NotYet(f"Hand in {wanted}. This is of the type {type(result).__name__}.")
    if all(isinstance(one, list) and one and getattr(one[0], "ndim", 0) == 2 for one in result):
        raise NotYet(
            "This is a list of networks, as training gives after each epoch. Hand in one network, "
            "such as the last."
        )
    weights, senders = [array(Theta, wanted) for Theta in result], inputs
    for layer, Theta in enumerate(weights, start=1):
        if Theta.ndim != 2 or Theta.shape[1] != senders + 1:
            raise NotYet(
                f"Matrix {layer} has the shape {Theta.shape}. It needs a row for each unit that it "
                f"feeds, and {senders + 1} columns: the bias, and {counted(senders, 'input')}."
            )
        senders = len(Theta)
    if senders != outputs:
        raise NotYet(f"The last matrix needs {counted(outputs, 'row')}, and has {senders}.")
    return weights


def _one_each(values: Array, count: int, wanted: str) -> Array:
    if values.squeeze().shape != (count,):
        found = f"{values.size:,}" if values.squeeze().ndim < 2 else f"the shape {values.shape}"
        advice = " Each row has to become one answer." if values.shape[:1] == (count,) else ""
        raise NotYet(f"Hand in {wanted}. You have {found}.{advice}")
    return values.ravel()


def _varied(values: Array, each: str) -> Array:
    if (values == values[0]).all():
        raise NotYet(
            f"All the {each} get the same answer, so nothing about them is being used. Look at "
            "the model's own outputs: has it been trained, and is it given each row's features?"
        )
    return values
