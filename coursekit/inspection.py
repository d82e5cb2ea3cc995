"""Reading a learner's function: whether it is written, and what it takes from the notebook."""

import builtins
import dis
import inspect
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from types import CodeType, FunctionType
from typing import Any

import numpy as np

Function = Callable[..., Any]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def is_blank(function: Function) -> bool:
    """Whether the body is no more than a docstring, `pass` or `...`."""
    if not isinstance(function, FunctionType):
        return False
    steps = [i for i in _instructions(function.__code__) if i.opname not in ("RESUME", "NOP")]
    return all(
        i.opname in ("LOAD_CONST", "RETURN_CONST", "RETURN_VALUE") and i.argval in (None, ...)
        for i in steps
    )


def _core(function: Function) -> Function:
    return _core(function.func) if isinstance(function, partial) else function


def notebook_of(function: Function) -> dict[str, Any] | None:
    return getattr(_core(function), "__globals__", None)


def callers_names(value: object) -> list[str]:
    """What a value is called in the code that has called into the course."""
    for frame, _ in traceback.walk_stack(inspect.currentframe()):
        if frame.f_globals.get("__name__", "").partition(".")[0] != "coursekit":
            return [name for name, v in {**frame.f_globals, **frame.f_locals}.items() if v is value]
    return []


def parameters_of(function: Function) -> inspect.Signature | None:
    """None for anything but a `def` or a lambda, whose names are the learner's own choice."""
    return inspect.signature(function) if isinstance(function, FunctionType) else None


def with_helpers(function: Function) -> list[Function]:
    """The function, and those of the same notebook that it calls."""
    notebook, found = notebook_of(function), [_core(function), *globals_read(function).values()]
    return [value for value in found if notebook and _defined_in(notebook, value)]


def globals_read(function: Function) -> dict[str, Any]:
    """The notebook's variables that a function reads, itself or through its helpers."""
    function = _core(function)
    if not isinstance(function, FunctionType):
        return {}
    notebook, found, waiting = function.__globals__, dict[str, Any](), [function]
    while waiting:
        for step in _instructions(waiting.pop().__code__):
            name = step.argval
            if step.opname == "LOAD_GLOBAL" and name in notebook and name not in found:
                found[name] = notebook[name]
                if _defined_in(notebook, found[name]):
                    waiting.append(found[name])
    return found


def unused_parameters(function: Function) -> list[str]:
    if not isinstance(function, FunctionType):
        return []
    read = set()
    for step in _instructions(function.__code__):
        if "LOAD_FAST" in step.opname or step.opname == "LOAD_DEREF":
            read |= set(step.argval) if isinstance(step.argval, tuple) else {step.argval}
    return [name for name in inspect.signature(function).parameters if name not in read]


def frozen(function: Function) -> Function:
    """A copy that keeps today's helpers and arrays, whatever the notebook defines tomorrow."""
    if isinstance(function, partial):
        return partial(frozen(function.func), *function.args, **function.keywords)
    if not isinstance(function, FunctionType):
        return function
    kept: dict[str, Any] = {"__name__": function.__module__, "__builtins__": builtins}

    def rebound(old: FunctionType) -> FunctionType:
        new = FunctionType(old.__code__, kept, old.__name__, old.__defaults__, old.__closure__)
        new.__kwdefaults__ = old.__kwdefaults__
        return new

    for name, value in globals_read(function).items():
        if _defined_in(function.__globals__, value):
            kept[name] = rebound(value)
        else:
            kept[name] = value.copy() if isinstance(value, np.ndarray) else value
    return rebound(function)


def _defined_in(notebook: dict[str, Any], value: Any) -> bool:
    return isinstance(value, FunctionType) and value.__globals__ is notebook
