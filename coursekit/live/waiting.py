"""Progress bars for work that takes more than a moment."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from IPython.core.getipython import get_ipython
from tqdm import tqdm as terminal_tqdm
from tqdm.notebook import tqdm

from coursekit.live.cells import close_widget

T = TypeVar("T")


def progress_bar(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """The same items, with a bar in a notebook that goes away when they are used up."""
    if get_ipython() is None:
        yield from items
        return
    bar = tqdm(items, desc=label, total=total, leave=False)
    try:
        yield from bar
    finally:
        close_widget(bar.container)


@contextmanager
def stages() -> Iterator[Callable[[str, float], None]]:
    """Gives a function that announces the next stage and the share of the work done so far.

    In a terminal the bar appears only after a second, so that quick work prints nothing.
    """
    in_notebook = hasattr(get_ipython(), "kernel")
    look = {"total": 1, "leave": False, "mininterval": 0, "miniters": 0}
    if in_notebook:
        bar = tqdm(bar_format="{desc}<bar/>", **look)
    else:
        bar = terminal_tqdm(bar_format="{percentage:3.0f}% |{bar:20}| {desc}", delay=1, **look)

    def announce(label: str, done: float) -> None:
        bar.set_description_str(label, refresh=False)
        bar.update(done - bar.n)

    try:
        yield announce
    finally:
        bar.close()
        if in_notebook:
            close_widget(bar.container)
