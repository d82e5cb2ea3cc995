"""Short messages with a colored edge: verdicts, hints and quiz answers."""

from collections.abc import Sequence

from IPython.display import display

from coursekit.markup import Fold, note_html


class _Note:
    def __init__(self, text: str, color: str, folds: Sequence[Fold], kind: str) -> None:
        self._text, self._color, self._folds, self._kind = text, color, folds, kind

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return note_html(self._text, self._color, self._folds)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, str]]:
        """Adds no form of the note, only the output's metadata."""
        return {}, {"kind": self._kind} if self._kind else {}


def show_note(text: str, color: str, folds: Sequence[Fold] = (), kind: str = "") -> None:
    """Show a note in the notebook, or print it anywhere else, without its folds.

    `kind` is saved with the output, for the web edition, which replaces some kinds of note.
    """
    display(_Note(text, color, folds, kind))
