"""Comparing and showing answers: numbers, arrays, text, and tuples or lists of those."""

from collections.abc import Iterator
from numbers import Number
from textwrap import indent
from typing import Any

import numpy as np

from coursekit.words import counted


class WrongForm(Exception):
    """An answer of the wrong type or shape. The message follows "Your function returned"."""


def conform(answer: Any, expected: Any, any_length: bool = False) -> Any:
    """The answer in the types of the expected one, so that a list may stand for an array."""
    if isinstance(answer, Iterator):
        raise WrongForm("an iterator, as `reversed`, `zip` and `map` do. Wrap it in `list(...)`.")
    if isinstance(expected, str):
        if not isinstance(answer, str):
            raise WrongForm(f"{_kind(answer)} where text is expected.")
        return answer
    if isinstance(expected, tuple | list):
        return _conform_parts(answer, expected, any_length)
    try:
        array = np.asarray(answer)
        if array.dtype.kind not in "biuf" or np.asarray(expected).dtype == object:
            raise TypeError
    except (TypeError, ValueError):
        raise WrongForm(f"{_kind(answer)} where {_kind(expected)} is expected.") from None
    if array.shape != np.shape(expected) and not (any_length and array.ndim == np.ndim(expected)):
        advice = _shape_advice(array.shape, np.shape(expected))
        raise WrongForm(f"{_kind(array)} where {_kind(expected)} is expected.{advice}")
    wanted = np.asarray(expected).dtype
    if wanted.kind == "f" or np.isin(array, (0, 1)).all() or (wanted.kind != "b" and _whole(array)):
        array = array.astype(wanted)
    return array[()]


def _conform_parts(answer: Any, expected: tuple[Any, ...] | list[Any], any_length: bool) -> Any:
    if not (isinstance(answer, tuple | list) or (isinstance(answer, np.ndarray) and answer.ndim)):
        raise WrongForm(f"{_kind(answer)} where {_kind(expected)} is expected.")
    if len(answer) != len(expected):
        raise WrongForm(f"{_kind(answer)} where {_kind(expected)} is expected.")
    parts = []
    for number, (part, wanted) in enumerate(zip(answer, expected, strict=True), 1):
        try:
            parts.append(conform(part, wanted, any_length))
        except WrongForm as error:
            raise WrongForm(f"as item {number} {error}") from None
    return tuple(parts) if isinstance(expected, tuple) else parts


def _whole(array: Any) -> bool:
    return bool(np.isfinite(array).all() and (array == np.round(array)).all())


def _kind(value: Any) -> str:
    if value is None:
        return "None"
    if isinstance(value, Number | np.generic) or getattr(value, "shape", None) == ():
        return "a single number"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, tuple | list):
        return f"a {type(value).__name__} of {counted(len(value), 'item')}"
    return f"a value of type {type(value).__name__}"


def _shape_advice(got: tuple[int, ...], wanted: tuple[int, ...]) -> str:
    if not got:
        return " A `sum` or `argmax` with no `axis` covers the whole array at once."
    if wanted == (1, *got):
        return " A matrix of one row takes two pairs of brackets."
    if len(got) == 2 and len(wanted) < 2 and got[0] == got[1] > 1:
        return (
            " A square like that comes from broadcasting an (m, 1) column against an (m,) vector;"
            " keep vectors one-dimensional."
        )
    if len(got) > len(wanted) and np.prod(got) == np.prod(wanted):
        return " It has an axis too many: in this course vectors are (m,), never (m, 1)."
    if len(got) == 2 and got[::-1] == wanted:
        return " Its rows and columns are swapped."
    if len(got) > len(wanted):
        return " Is a sum missing?"
    if len(got) == len(wanted) == 2 and wanted == (got[0], got[1] + 1):
        return " It is one column short. Is that the bias, or the ones?"
    return ""


def agree(answer: Any, other: Any, tolerance: float) -> bool:
    """Whether two answers have the same form and, within the tolerance, the same values."""
    try:
        answer = conform(answer, other)
    except WrongForm:
        return False
    if isinstance(other, str):
        return bool(answer == other)
    if isinstance(other, tuple | list):
        return all(agree(a, b, tolerance) for a, b in zip(answer, other, strict=True))
    with np.errstate(all="ignore"):
        return np.allclose(answer, other, rtol=tolerance, atol=tolerance / 100, equal_nan=True)


def is_finite(answer: Any) -> bool:
    if isinstance(answer, tuple | list):
        return all(map(is_finite, answer))
    if isinstance(answer, str):
        return True
    array = np.asarray(answer)
    return array.dtype.kind in "biuf" and bool(np.isfinite(array).all())


def converted(answer: Any, example: Any) -> Any:
    """A right answer in the types of another right answer, whatever the sizes of the two."""
    if isinstance(example, tuple):
        return tuple(map(converted, answer, example))
    if isinstance(example, list):
        return [converted(part, example[0]) for part in answer]
    return answer if isinstance(example, str) else np.asarray(answer, np.asarray(example).dtype)[()]


def labeled(label: str, value: Any) -> str:
    """`label = value`, indented as code, with a matrix's rows lined up."""
    if isinstance(value, np.random.Generator):  # it has no value worth showing
        return f"    {label}"
    first, _, rest = _as_text(value).partition("\n")
    return f"    {label} = {first}\n{indent(rest, ' ' * (len(label) + 7))}".rstrip()


def _as_text(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic | float) and not isinstance(value, str):
        digits: Any = {"float_kind": "{:.7g}".format}
        return np.array2string(
            np.asarray(value), separator=", ", formatter=digits, threshold=40, edgeitems=2
        )
    if isinstance(value, tuple | list) and any(isinstance(v, np.ndarray) for v in value):
        opening, closing = "()" if isinstance(value, tuple) else "[]"
        parts = ",\n".join(map(_as_text, value)).replace("\n", "\n ")
        return f"{opening}{parts}{closing}"
    if isinstance(value, tuple | list):
        opening, closing = "()" if isinstance(value, tuple) else "[]"
        more = ", ..." if len(value) > 40 else ""
        return f"{opening}{', '.join(map(_as_text, value[:40]))}{more}{closing}"
    return str(getattr(value, "__name__", None) or repr(value))[:400]
