"""Drawing in the kernel's spare time, in slices, so that cells and newer wishes go first."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

Job = Callable[[], bool]

_FOR_MESSAGES_SECONDS = 0.002
_AFTER_A_CELL_SECONDS = 0.1


class Turns:
    """A job does one slice of work and says whether there is more. The newest job goes first."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._jobs: list[Job] = []
        self._newcomers: list[Job] = []
        self._timer: asyncio.TimerHandle | None = None
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._give_way)

    def add(self, job: Job) -> None:
        """Safe from any thread: some front ends deliver widgets' messages beside a running cell."""
        self._loop.call_soon_threadsafe(self._add, job)

    def _add(self, job: Job) -> None:
        self._jobs = [job, *(other for other in self._jobs if other != job)]
        self._newcomers = [job, *(other for other in self._newcomers if other != job)]
        self._resume_in(_FOR_MESSAGES_SECONDS)

    def _give_way(self, _: Any) -> None:
        """In Run All the next cell is already waiting."""
        self._resume_in(_AFTER_A_CELL_SECONDS)

    def _resume_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self._take_turn) if self._jobs else None

    def _take_turn(self) -> None:
        # A job's first slice holds what the learner is waiting for, so no job waits long for that.
        job, has_more = self._newcomers.pop(0) if self._newcomers else self._jobs[0], False
        # An idle kernel ignores the stop button, and what is printed now belongs to no cell.
        on_interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with redirect_stdout(None), redirect_stderr(None), suppress(KeyboardInterrupt):
                has_more = job()
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
            if not has_more:
                self._jobs.remove(job)
            self._resume_in(_FOR_MESSAGES_SECONDS)


_turns_on = cache(Turns)


def kernel_turns() -> Turns | None:
    """None outside a kernel, where there is no spare time and no page to ask for any."""
    try:
        return _turns_on(asyncio.get_running_loop())
    except RuntimeError:
        return None
