"""A task that starts from faulty code, and is not attempted until that code has been changed."""

import inspect
import re
import zlib
from collections.abc import Callable
from typing import Any

from coursekit.exercises.task import NotStarted, Task


def fingerprint(function: Any) -> str:
    """Of a function's source, without its comments and spacing. Empty where there is no source."""
    try:
        source = inspect.getsource(function)
    except (OSError, TypeError):
        return ""
    code = re.sub(r"#.*|\s", "", source)
    return f"{zlib.crc32(code.encode()):08x}"


def case(name: str, given: str, assess: Callable[[Any], str], *hints: str) -> Task:
    """`given` is the fingerprint of the function as the notebook has it."""

    def assess_if_changed(function: Any) -> str:
        if fingerprint(function) == given:
            raise NotStarted("The function is as you found it. Mend it, and run the cell again.")
        return assess(function)

    return Task(name, "review", assess_if_changed, hints)
