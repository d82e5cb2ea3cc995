"""A model to take away: raw rows in, predictions out."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from coursekit.diagnosis.exporting import model_file
from coursekit.diagnosis.exporting.model_file import Contents
from coursekit.diagnosis.exporting.remarks import remarks
from coursekit.diagnosis.options import Options
from coursekit.diagnosis.preparing.examples import Goal
from coursekit.errors import CourseError, unknown
from coursekit.models.types import Array
from coursekit.plots.parts import exact
from coursekit.tables.columns import Column, Kind
from coursekit.tables.new_rows import read_like
from coursekit.tables.read import Source, enough_memory, read_table
from coursekit.tables.table import Account, Table, folded, named_rows, quoted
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
        """An amount or a class for each row. One that can have none gets NaN, or None."""
        return self._decided(self._answer(rows, options)[1])

    def probabilities(self, rows: Rows, **options: Any) -> pd.DataFrame:
        """A column for each class."""
        if self.contents.task is Goal.REGRESSION:
            raise CourseError(f"{quoted(self.contents.target)} is an amount, and has no classes.")
        index = rows.index if isinstance(rows, pd.DataFrame) else None
        return pd.DataFrame(_by_class(self._answer(rows, options)[1]), index, self._classes)

    def read(self, rows: Rows, **options: Any) -> pd.DataFrame:
        """The columns that the model uses, as plain numbers, dates and labels."""
        found = {column.name: plain(column) for column in self._read(rows, **options)[1]}
        return pd.DataFrame(found, rows.index if isinstance(rows, pd.DataFrame) else None)

    def annotated(self, rows: Rows, **options: Any) -> dict[str, Array]:
        """The rows' own cells, `prediction`, each class's probability, and any notes."""
        table, h, notes = self._answer(rows, options)
        added = {"prediction": self._decided(h)}
        if self.contents.task is not Goal.REGRESSION:
            names = (f"probability_{label}" for label in self.contents.classes)
            added |= zip(names, _by_class(h).T.round(6), strict=True)
        if any(notes):
            added["prediction_note"] = notes
        own: dict[str, Array] = {}
        for name, cells in table.columns.items():
            while name in added or name in own:
                name += " (earlier)"
            own[name] = cells
        return own | added

    def with_threshold(self, threshold: float, positive: object = None) -> "TrainedModel":
        """The model that predicts the positive class where its probability is at least this."""
        about, keys = self.contents, list(map(folded, self.contents.classes))
        if about.task is not Goal.BINARY:
            raise CourseError("Only a model of two classes has a threshold.")
        if not (isinstance(threshold, Real) and 0 <= threshold <= 1):
            raise CourseError(f"A threshold is a number from 0 to 1, not {threshold!r}.")
        if positive is not None and folded(positive) not in keys:
            raise unknown("class", positive, about.classes)
        is_first = positive is not None and folded(positive) == keys[0]
        cut = float(np.nextafter(1 - threshold, 2) if is_first else threshold)
        promise = f"Its threshold was set to {exact(threshold)} after it was scored."
        return TrainedModel(replace(about, threshold=cut, promise=promise))

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write one file for `load_model`. It replaces only a model of this table and target."""
        return model_file.write(self.contents, path)

    def __repr__(self) -> str:
        about = self.contents
        needs = listed((quoted(column.name) for column in about.columns), 12)
        what = f"A model of {quoted(about.target)}: {about.description}."
        return f"{what} {about.promise} It needs {needs}."

    @property
    def _classes(self) -> Array:
        """As numbers or truth values where the labels spell those."""
        labels = self.contents.classes
        if set(labels) == {"True", "False"}:
            return np.array([label == "True" for label in labels])
        numbers = pd.to_numeric(pd.Series(labels), errors="coerce").to_numpy()
        spelled = [str(value).removesuffix(".0") for value in numbers]
        return numbers if spelled == labels else np.array(labels, dtype=object)

    def _answer(self, rows: Rows, options: dict[str, Any]) -> tuple[Table, Array, Array]:
        """The table, each row's h, and each row's note."""
        about = self.contents
        with enough_memory():
            table, columns = self._read(rows, **options)
            batches = np.array_split(np.arange(len(table.rows)), len(table.rows) // _AT_ONCE + 1)
            Xs = (about.encoder(column.take(batch) for column in columns) for batch in batches)
            h = np.concatenate([about.predictor.predict(X) for X in Xs])
        notes = np.full(len(h), "", dtype=object)
        for remark in remarks(about, table, columns):
            if remark.applies.any():
                lead = "No prediction" if remark.refuses else "Less certain"
                where = named_rows(table.rows[remark.applies])
                print(f"{lead} for {where}: {remark.text}.", file=sys.stderr)
                notes[remark.applies] += f" {lead}: {remark.text}."
                h[remark.applies & remark.refuses] = np.nan
        return table, h, np.array([note.strip() for note in notes], dtype=object)

    def _decided(self, h: Array) -> Array:
        if self.contents.task is Goal.REGRESSION:
            return h
        decided = self._classes[self.contents.metric.decide(h, self.contents.threshold)]
        refused = np.isnan(_by_class(h)[:, 0])
        return np.where(refused, np.array(None), decided) if refused.any() else decided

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
        mark = Options(decimal=decimal, order=dates).mark
        header = about.places is None if header is None else header
        table = read_table(source, sheet, encoding, header)
        if not (encoding or table.encoding.startswith("utf")) and table.encoding and about.encoding:
            table = read_table(source, sheet, about.encoding, header)
        if not len(table.rows):
            raise CourseError("There are no rows to predict for.")
        account = Account() if isinstance(source, Table) else table.account
        known = replace(table, columns=self._under_training_names(table))
        columns = read_like(known, about.columns, account, mark, dates)
        sys.stderr.writelines(f"{sentence}\n" for sentence in account.warnings)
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
                f"{table.title} lacks {'the columns' if lacking[1:] else 'the column'} "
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


def plain(column: Column) -> Array:
    if column.kind is Kind.DATE:
        return pd.to_datetime(np.round(column.values * 86_400), unit="s").to_numpy()
    if column.kind is Kind.CATEGORY:
        return np.array([column.spell(value) or np.nan for value in column.values], dtype=object)
    return column.values
