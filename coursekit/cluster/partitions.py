"""Examples that are handed to the workers once, and stay there from step to step."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import Any, TypeVar

import dask.config
import numpy as np
from distributed import Client, Future

from coursekit.errors import CourseError
from coursekit.models.large_scale import Examples
from coursekit.models.types import Array

T = TypeVar("T")
Piece = Examples | Callable[[], Examples]

_NO_WORKERS = "The cluster has no workers left; start it again."


class Partitions:
    """Deals the pieces out to a cluster's workers, in turn.

    A piece is a pair (X, y), or a function of no arguments that returns one. A function runs on
    the worker, so its rows never pass through this process. The scheduler remembers each piece,
    and rebuilds it on another worker if its own is lost.
    """

    def __init__(self, client: Client, pieces: Iterable[Piece]) -> None:
        self._client = client
        recipes = [piece if callable(piece) else _recipe(piece) for piece in pieces]
        if not recipes:
            raise CourseError("There are no pieces to share out; pass a list of (X, y) pairs.")
        self._require_open()
        workers = sorted(client.nthreads())
        if not workers:
            raise CourseError(_NO_WORKERS)
        self._homes = [home for home, _ in zip(cycle(workers), recipes)]
        # Dask warns of large tasks in case they are sent over and over. These are sent once.
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 PB"}):
            self._parts = self._submit(_load, [(recipe,) for recipe in recipes])
        shapes = self._gather(self._submit(_shape, [(part,) for part in self._parts]))
        self.sizes: list[int] = [rows for rows, _ in shapes]
        self._columns, *others = sorted({columns for _, columns in shapes})
        if others:
            raise CourseError(
                f"Every X needs the same columns, but one has {self._columns} and "
                f"another {others[0]}."
            )

    def map(self, step: Callable[[Array, Array, Array], T], theta: Array) -> list[T]:
        """step(theta, X, y) for each partition, computed by the worker that holds it."""
        if np.shape(theta) != (self._columns,):
            raise CourseError(
                f"theta must have shape ({self._columns},), but it has shape {np.shape(theta)}."
            )
        return self.run(partial(step, theta))

    def run(self, job: Callable[[Array, Array], T]) -> list[T]:
        """job(X, y) for each partition, for a model whose parameters are not one θ."""
        self._require_open()
        return self._gather(self._submit(_apply, [(job, part) for part in self._parts]))

    def holders(self) -> list[list[str]]:
        """For each partition, the addresses of the workers that have it now."""
        self._require_open()
        who_has = self._client.who_has(self._parts)
        return [sorted(who_has[part.key]) for part in self._parts]

    def _require_open(self) -> None:
        if self._client.status != "running":
            raise CourseError("The cluster is closed; use it inside its `with connect()` block.")

    def _submit(
        self, task: Callable[..., Any], arguments: list[tuple[Any, ...]]
    ) -> list[Future[Any]]:
        # Unless a task names a worker, Dask may place it with no regard for where its data is.
        return [
            self._client.submit(task, *own, workers=[home], allow_other_workers=True, pure=False)
            for own, home in zip(arguments, self._homes, strict=True)
        ]

    def _gather(self, futures: list[Future[Any]]) -> list[Any]:
        """The results. Dask alone would wait forever for a cluster that has lost every worker."""
        for future in futures:
            while not future.done():
                with suppress(TimeoutError):
                    future.exception(timeout=1)
                if not future.done() and not self._client.nthreads():
                    raise CourseError(_NO_WORKERS)
        return self._client.gather(futures)


def _checked(piece: Any) -> Examples:
    try:
        X, y = (np.asarray(part, dtype=float) for part in piece)
    except (TypeError, ValueError):
        raise CourseError("Each piece must be a pair (X, y) of arrays of numbers.") from None
    if X.ndim != 2 or y.shape != (len(X),) or X.size == 0:
        raise CourseError(
            "Each piece needs X of shape (m, n + 1) and y of shape (m,), with m at least 1, "
            f"but one has {X.shape} and {y.shape}."
        )
    if not (np.isfinite(X).all() and np.isfinite(y).all()):
        raise CourseError("A piece has NaN or infinite values; drop or fill those rows.")
    return X, y


def _recipe(piece: Examples) -> Callable[[], Any]:
    return partial(tuple, _checked(piece))


def _load(recipe: Callable[[], Examples]) -> Examples:
    X, y = (part.view() for part in _checked(recipe()))
    X.flags.writeable = y.flags.writeable = False  # a step must not spoil them for the next one
    return X, y


def _shape(part: Examples) -> tuple[int, ...]:
    return part[0].shape


def _apply(job: Callable[[Array, Array], T], part: Examples) -> T:
    return job(*part)
