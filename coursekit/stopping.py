"""Two ways to stop a call that takes too long. Neither uses signals, which Windows lacks.

Each has `run`, which gives what the function returns or raises, or None if it was stopped.
"""

import ctypes
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from queue import Empty, SimpleQueue
from time import monotonic, sleep
from typing import Any, TypeVar

T = TypeVar("T")
_WORKER = "coursekit worker"


class _Stopped(BaseException):
    """Ends a call, even from inside its own `except Exception`."""


def _stop(thread: int | None) -> None:
    """Python code ends at once, and a call into C when it returns."""
    exception = ctypes.py_object(_Stopped)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread or 0), exception)


def in_worker() -> bool:
    return threading.current_thread().name == _WORKER


def _serve(jobs: SimpleQueue[Any], results: SimpleQueue[Any]) -> None:
    with suppress(_Stopped):
        while job := jobs.get():
            context, function = job
            try:
                results.put((context.run(function), None))
            except BaseException as error:
                results.put((None, error))


class Worker:
    """Makes the call in a second thread, so that the caller need not wait even for C code."""

    _thread: threading.Thread | None = None

    def run(self, function: Callable[[], T], seconds: float) -> T | None:
        if not self._thread:
            self._jobs, self._results = queues = SimpleQueue[Any](), SimpleQueue[Any]()
            self._thread = threading.Thread(target=_serve, name=_WORKER, args=queues, daemon=True)
            self._thread.start()
            weakref.finalize(self, self._jobs.put, None)
        self._jobs.put((copy_context(), function))  # the context holds NumPy's `errstate`
        try:
            answer, error = self._results.get(timeout=seconds)
        except (Empty, KeyboardInterrupt) as reason:
            _stop(self._thread.ident)
            self.close()
            if isinstance(reason, Empty):
                return None
            raise
        if error:
            raise error
        return answer

    def close(self) -> None:
        if self._thread:
            self._jobs.put(None)
            self._thread = None


class Watchdog:
    """Makes the call in the caller's thread, which is far quicker but waits for C code."""

    def __init__(self) -> None:
        self.deadline: float | None = None
        self._is_watching, self._lock = False, threading.Lock()

    def run(self, function: Callable[[], T], seconds: float) -> T | None:
        try:
            try:
                with self._lock:
                    self.deadline, self._caller = monotonic() + seconds, threading.get_ident()
                    if not self._is_watching:
                        self._is_watching = True
                        threading.Thread(target=self._watch, daemon=True).start()
                return function()
            finally:
                with self._lock:  # so that `_Stopped` cannot arrive after this method has returned
                    self.deadline = None
        except _Stopped:
            return None

    def _watch(self) -> None:
        while True:
            sleep(0.05)
            with self._lock:
                if self.deadline and monotonic() < self.deadline:
                    continue
                if self.deadline:
                    _stop(self._caller)
                self.deadline, self._is_watching = None, False
                return
