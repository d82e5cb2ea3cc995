"""Practice without a stub. Each module lists its `TASKS`; their solutions are in `solutions/`."""

import pkgutil
from functools import cache
from importlib import import_module

from coursekit.exercises.task import Task


@cache
def by_name() -> dict[str, Task]:
    modules = (
        import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    return {task.name: task for module in modules for task in getattr(module, "TASKS", ())}
