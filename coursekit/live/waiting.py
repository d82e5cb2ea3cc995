"""Progress bars for work that takes more than a moment."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from IPython.display import DisplayHandle
from tqdm import tqdm

from coursekit.live.cells import running_cell
from coursekit.markup import as_text

T = TypeVar("T")


class _Line(io.TextIOBase):
    """An ordinary output that a bar writes over. A widget would leave an error after a reload."""

    def __init__(self) -> None:
        self._output = DisplayHandle()
        self._output.display({"text/html": ""}, raw=True)

    def write(self, text: str) -> int:
        if text:
            line = f"<pre>{as_text(text.strip())}</pre>" if text.strip() else ""
            self._output.update({"text/html": line}, raw=True)
        return len(text)


def _bar(**look: Any) -> Any:
    place = {"file": _Line(), "ascii": "░█"} if running_cell() else {"delay": 1, "disable": None}
    return tqdm(leave=False, position=0, **place, **look)


def progress_bar(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """The same items, with a bar in a notebook that goes away when they are used up."""
    if not running_cell():
        yield from items
        return
    look = "{desc} {bar:30} {n_fmt} of {total_fmt}"
    with _bar(iterable=items, desc=label, total=total, bar_format=look) as bar:
        yield from bar


@contextmanager
def stages() -> Iterator[Callable[[str, float], None]]:
    """Gives a function that announces the next stage and the share of the work done so far.

    In a terminal the bar appears only after a second, so that quick work prints nothing.
    """
    look = "{percentage:3.0f}% |{bar:20}| {desc}"
    with _bar(total=1, mininterval=0, miniters=0, bar_format=look) as bar:

        def announce(label: str, done: float) -> None:
            bar.set_description_str(label, refresh=False)
            bar.update(done - bar.n)

        yield announce
