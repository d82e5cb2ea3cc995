"""A learner's table on its way in, and the account of everything that was left out of it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from os.path import commonprefix
from typing import Any

from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.words import counted, listed

MOST_BYTES = 500_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 50_000_000
UNNAMED = "Your table"

BLANK = {"", "na", "n/a", "n.a.", "nan", "nat", "<na>", "null", "?", "#n/a", "\\n", "--", "—", "–"}
BLANK |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
NO_NUMBER = {"-", ".", "..", "none", "missing", "unknown", "nd", "n.d."}  # but possible labels

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


def tidy(cell: object) -> str:
    """A cell as text, without stray spaces or control characters."""
    if isinstance(cell, float) and cell.is_integer():
        cell = f"{cell:.15g}"
    return _INVISIBLE.sub("", " ".join(str(cell).split())).strip()


def folded(cell: object) -> str:
    """What two spellings of one name or label have in common."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold()


def shortened(text: str, most: int = 40) -> str:
    """Without its middle, since names that are alike often differ only at the end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 + most // 2 - most :]}"


def told_apart(names: Sequence[str], most: int) -> list[str]:
    """Short forms that differ as the names do. Words that all of them share are the first to go."""
    short = [shortened(name, most) for name in names]
    if short == list(names) or len(set(names)) < 2:
        return short
    words = [name.split() for name in names]
    room = min(map(len, words)) - 1
    head = min(len(commonprefix(words)), room)
    tail = min(len(commonprefix([each[::-1] for each in words])), room - head)
    form = ("…" if head else "") + "{}" + ("…" if tail else "")
    cores = [shortened(form.format(" ".join(w[head : len(w) - tail])), most) for w in words]
    return next((forms for forms in (cores, short) if len(set(forms)) == len(set(names))), [*names])


def quoted(cell: object) -> str:
    return f"'{shortened(tidy(cell), 60)}'"


def named_rows(rows: Collection[Any]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {listed(map(tidy, rows))}"


def require_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise CourseError(f"The table has {columns:,} columns, and the limit is {MOST_COLUMNS:,}.")
    if rows * columns > MOST_CELLS:
        raise CourseError(
            f"The table spans {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MOST_CELLS:,} cells: save a sample of it."
        )


@dataclass
class Account:
    """Sentences for the learner, and in full the rows and columns that they speak of."""

    warnings: list[str] = field(default_factory=list)
    dropped_rows: dict[str, list[Any]] = field(default_factory=dict)
    dropped_columns: dict[str, str] = field(default_factory=dict)

    def warn(self, sentence: str) -> None:
        self.warnings.append(sentence)

    def drop_rows(self, reason: str, rows: Iterable[Any]) -> None:
        if rows := list(rows):
            self.dropped_rows[reason] = rows
            self.warn(f"Dropped {counted(len(rows), 'row')} {reason} ({named_rows(rows)}).")

    def drop_column(self, name: str, reason: str) -> None:
        self.dropped_columns[name] = reason
        self.warn(f"Dropped the column {quoted(name)}: {reason}.")


@dataclass(frozen=True, repr=False)
class Table:
    """Named columns of cells that are not yet known to be numbers, dates or labels."""

    title: str
    columns: dict[str, Array]
    rows: Array
    """What the learner calls each row: its number in the file, or its label in a DataFrame."""
    account: Account
    usual_decimal: str | None = "."
    """The decimal mark to assume if no cell shows it, or None if either is likely."""
    categories: tuple[str, ...] = ()
    """The columns that a DataFrame declares to be categorical."""
    doubt: str = ""
    """A reason why the names or cells may have been misread."""
    has_header: bool = True
    sheet: str = ""
    encoding: str = ""
    misshapen: tuple[int, ...] = ()
    """The rows with more or fewer cells than the header, whose cells may be out of place."""

    @property
    def origin(self) -> str:
        """The file's name, with the sheet's if it has sheets."""
        return tidy(self.title) + (f", sheet {quoted(self.sheet)}" if self.sheet else "")

    def doubting(self, doubt: str) -> "Table":
        return replace(self, doubt="; ".join(filter(None, (self.doubt, doubt))))

    @property
    def aside(self) -> str:
        """The doubt in parentheses, for an error of which it may be the real cause."""
        return f" ({self.doubt})" if self.doubt else ""

    def find(self, wanted: object) -> str:
        """The column with this name, whatever its letter case and spacing."""
        key = folded(wanted)
        twins = [n for n in self.columns if re.fullmatch(rf"{re.escape(key)} \[\d+\]", folded(n))]
        if same := [name for name in self.columns if folded(name) == key]:
            return same[0]
        if twins:
            raise CourseError(
                f"Several columns are called {quoted(wanted)}: "
                f"say which of {listed(map(quoted, twins))} you mean."
            )
        names = {folded(name): name for name in self.columns}
        near = get_close_matches(key, names) or [name for name in names if key and key in name][:3]
        if near:
            advice = f"did you mean {' or '.join(quoted(names[name]) for name in near)}?"
        else:
            advice = f"the columns are {listed(map(quoted, self.columns), 12)}."
        aside = "" if near else self.aside
        raise CourseError(f"There is no column called {quoted(wanted)}{aside}; {advice}")

    def __repr__(self) -> str:
        size = f"{counted(len(self.rows), 'row')} and {counted(len(self.columns), 'column')}"
        return f"{self.origin}: {size}"
