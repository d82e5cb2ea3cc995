"""Numbers to work out by hand. Each module lists the `PROBLEMS` of one notebook."""

import pkgutil
from functools import cache
from importlib import import_module

from coursekit.exercises.problem import Problem


@cache
def by_name() -> dict[str, Problem]:
    modules = (
        import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    return {problem.name: problem for module in modules for problem in module.PROBLEMS}
