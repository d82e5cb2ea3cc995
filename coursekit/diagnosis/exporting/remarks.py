"""What must be said about a new row, and whether it can have a prediction at all."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from coursekit.diagnosis.exporting.model_file import Contents
from coursekit.diagnosis.training.encode import MISSING
from coursekit.models.types import Array
from coursekit.tables.columns import FAR, Column, Kind
from coursekit.tables.table import Table, quoted


@dataclass(frozen=True)
class Remark:
    applies: Array
    """For each row."""
    text: str
    refuses: bool = False


def remarks(about: Contents, table: Table, columns: list[Column]) -> Iterator[Remark]:
    misshapen = np.isin(table.rows, table.misshapen)
    yield Remark(misshapen, "there are more or fewer cells than in the header", refuses=True)
    blank = np.all([np.isnan(column.values) for column in columns], axis=0)
    yield Remark(blank, "every column that the model uses is blank", refuses=True)
    for old, new in zip(about.columns, columns, strict=True):
        name, gaps = quoted(old.name), np.isnan(new.values)
        if gaps.all() or old.kind is Kind.DATE or (old.name, MISSING) not in about.encoder.features:
            yield Remark(gaps & ~blank, f"{name} has no value, so a usual one was assumed")
        if old.kind is Kind.CATEGORY:
            yield Remark(new.values == len(old.labels), f"{name} has a label that is new")
        elif (old.name, "value") in about.encoder.features:
            beyond = old.beyond(new.values).round(9)
            far = beyond > (3 * FAR if old.kind is Kind.DATE else FAR)
            span = f"what the model covers, {old.spell(old.span[0])} to {old.spell(old.span[1])}"
            yield Remark(far, f"{name} is far outside {span}", refuses=True)
            yield Remark((beyond > 0) & ~far, f"{name} is outside {span}")
