"""A model to take away: raw rows in, predictions out."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from coursekit.diagnosis import model_file
from coursekit.diagnosis.examples import Task
from coursekit.diagnosis.model_file import Contents
from coursekit.diagnosis.options import decimal_mark, require_choice
from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.plots.parts import number
from coursekit.tables.again import read_again
from coursekit.tables.columns import Column, Kind
from coursekit.tables.read import Source, read_table
from coursekit.tables.table import Account, Table, folded, quoted, tidy
from coursekit.words import counted, listed

Rows: TypeAlias = Source | pd.Series | Mapping[str, Any] | Sequence[Mapping[str, Any]]

_AT_ONCE = 10_000


@dataclass(frozen=True, repr=False)
class TrainedModel:
    """Each method takes a file's path, a DataFrame, one row as a dict, or a list of those.

    It also takes `sheet`, `encoding`, `header`, `decimal` and `dates`, as `diagnose` does.
    """

    contents: Contents

    def predict(self, rows: Rows, **options: Any) -> Array:
        """An amount or a class for each row."""
        return self._decided(self._h(self._read(rows, **options)[1]))

    def probabilities(self, rows: Rows, **options: Any) -> pd.DataFrame:
        """A column for each class."""
        if self.contents.task is Task.REGRESSION:
            raise CourseError(f"{quoted(self.contents.target)} is an amount, and has no classes.")
        table, columns = self._read(rows, **options)
        index = rows.index if isinstance(rows, pd.DataFrame) else None
        return pd.DataFrame(_by_class(self._h(columns)), index, self._classes)

    def read(self, rows: Rows, **options: Any) -> pd.DataFrame:
        """The columns that the model uses, as plain numbers, dates and labels."""
        found = {column.name: _plain(column) for column in self._read(rows, **options)[1]}
        return pd.DataFrame(found, rows.index if isinstance(rows, pd.DataFrame) else None)

    def annotated(self, rows: Rows, **options: Any) -> dict[str, Array]:
        """The rows' own cells, then `prediction`, and for classes each one's probability."""
        table, columns = self._read(rows, **options)
        h = self._h(columns)
        added = {"prediction": self._decided(h)}
        if self.contents.task is not Task.REGRESSION:
            names = (f"probability_{label}" for label in self.contents.classes)
            added |= zip(names, _by_class(h).T.round(6), strict=True)
        own: dict[str, Array] = {}
        for name, cells in table.columns.items():
            while name in added or name in own:
                name += " (earlier)"
            own[name] = cells
        return own | added

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write one file for `coursekit.load_model`. It replaces only an earlier model."""
        return model_file.write(self.contents, path)

    def __repr__(self) -> str:
        about = self.contents
        return (
            f"A model of {quoted(about.target)}: {about.description}, with a test score of "
            f"{number(about.test_score, 3)} ({about.metric.spelled}). It needs "
            f"{listed((quoted(column.name) for column in about.columns), 12)}."
        )

    @property
    def _classes(self) -> Array:
        """As numbers or truth values where the labels spell those."""
        labels = self.contents.classes
        if set(labels) == {"True", "False"}:
            return np.array([label == "True" for label in labels])
        numbers = pd.to_numeric(pd.Series(labels), errors="coerce").to_numpy()
        spelled = [str(value).removesuffix(".0") for value in numbers]
        return numbers if spelled == labels else np.array(labels, dtype=object)

    def _h(self, columns: list[Column]) -> Array:
        about, count = self.contents, len(columns[0].values)
        batches = np.array_split(np.arange(count), count // _AT_ONCE + 1)
        Xs = (about.encoder(column.take(rows) for column in columns) for rows in batches)
        return np.concatenate([about.predictor.predict(X) for X in Xs])

    def _decided(self, h: Array) -> Array:
        decided = self.contents.metric.decide(h, self.contents.threshold)
        return decided if self.contents.task is Task.REGRESSION else self._classes[decided]

    def _read(
        self,
        rows: Rows,
        sheet: str | None = None,
        encoding: str | None = None,
        header: bool | None = None,
        decimal: str | None = None,
        dates: str | None = None,
    ) -> tuple[Table, list[Column]]:
        about, source = self.contents, _as_source(rows)
        require_choice("date order", dates)
        header = about.places is None if header is None else header
        table = read_table(source, sheet, encoding, header)
        if not (encoding or table.encoding.startswith("utf")) and table.encoding and about.encoding:
            table = read_table(source, sheet, about.encoding, header)
        if not len(table.rows):
            raise CourseError("There are no rows to predict for.")
        cells = self._under_training_names(table)
        account = Account() if isinstance(source, Table) else table.account.copy()
        known = replace(table, columns=cells)
        columns = read_again(known, about.columns, account, decimal_mark(decimal), dates)
        if (blank := np.all([np.isnan(column.values) for column in columns], axis=0)).any():
            account.warn(
                f"The model has no value to go on in {counted(blank.sum(), 'row')} "
                f"({listed(map(tidy, table.rows[blank]))}), and predicts for a typical one there."
            )
        for sentence in account.warnings:
            print(sentence, file=sys.stderr)
        return table, columns

    def _under_training_names(self, table: Table) -> dict[str, Array]:
        about, cells = self.contents, list(table.columns.values())
        counts_from_0 = list(table.columns) == list(map(str, range(len(cells))))
        if about.places and (not table.has_header or counts_from_0):
            features = [name for name in about.places if name != about.target]
            if len(cells) not in (len(features), len(about.places)):
                raise CourseError(
                    f"{table.title} has {counted(len(cells), 'column')} with no names, and the "
                    f"model needs {len(about.places)} as in training, or all but the target."
                )
            names = features if len(cells) == len(features) else about.places
            return dict(zip(names, cells, strict=True))
        present = {folded(name): column for name, column in table.columns.items()}
        needed = [column.name for column in about.columns]
        if lacking := [name for name in needed if folded(name) not in present]:
            raise CourseError(
                f"{table.title} lacks the column{'s' * (len(lacking) > 1)} "
                f"{listed(map(quoted, lacking), 12)}, which the model needs{table.aside}."
            )
        return {name: present[folded(name)] for name in needed}


def load_model(path: str | os.PathLike[str]) -> TrainedModel:
    """The model that `result.save(path)` wrote. Loading it runs no code."""
    return TrainedModel(model_file.read(path))


def _as_source(rows: Any) -> Any:
    if isinstance(rows, pd.Series):
        rows = rows.to_dict()
    if isinstance(rows, Mapping) and not any(map(pd.api.types.is_list_like, rows.values())):
        rows = [rows]
    if not isinstance(rows, Mapping | list | tuple | np.ndarray):
        return rows
    try:
        return pd.DataFrame(rows)
    except (ValueError, TypeError) as error:
        raise CourseError(f"These rows do not make a table: {error}.") from None


def _by_class(h: Array) -> Array:
    return h if h.ndim == 2 else np.column_stack([1 - h, h])


def _plain(column: Column) -> Array:
    if column.kind is Kind.DATE:
        return pd.to_datetime(np.round(column.values * 86_400), unit="s").to_numpy()
    if column.kind is Kind.CATEGORY:
        return np.array([column.spell(value) or np.nan for value in column.values], dtype=object)
    return column.values
