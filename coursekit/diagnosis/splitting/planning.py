"""Choosing the split that asks of a model what the next rows will ask."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from coursekit.diagnosis.preparing import names
from coursekit.diagnosis.preparing.duplicates import first_matches, look_alikes
from coursekit.diagnosis.splitting import chronology, entities
from coursekit.diagnosis.splitting.chronology import Timeline
from coursekit.diagnosis.splitting.plan import By, Plan
from coursekit.diagnosis.training.encode import learn_encoder
from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import quoted
from coursekit.words import counted, listed

_MOST_ROWS = 10_000
_MOST_FEATURES = 60
_MOST_TIMELINES = 5
_SLOW = ("trend", "season", "month")


@dataclass(frozen=True)
class Planner:
    columns: list[Column]
    """Every column but the target, whether or not a model is given it."""
    features: list[Column]
    target: Column

    def at_random(self, why: str = "") -> Plan:
        units = look_alikes(self.features)
        reason = f"The rows were split at random{why}."
        if alike := len(units) - len(np.unique(units)):
            reason += (
                f" Look-alikes stayed on one side: {counted(alike, 'row')} with an earlier one's "
                "values in every column used."
            )
        if not 0 < alike < len(units) / 5:
            return Plan(By.RANDOM, units, reason)
        # Ignoring a column can make a few more look-alikes, and that must not move the other rows.
        different = np.unique(first_matches([self.target, *self.columns]))
        return Plan(By.RANDOM, units, reason, cards=different)

    def asked_for(self, group: str | None, time: list[str]) -> Plan:
        by_name = {column.name: column for column in self.columns}
        if self.target.name in (group, *time):
            raise CourseError(f"The rows cannot be split by the target {quoted(self.target.name)}.")
        if group is None:
            line = Timeline(tuple(by_name[name] for name in time))
            if len(time) == 1:
                line = chronology.starting_with(by_name[time[0]], self.columns)
            return _by_time(line, "as you asked")
        if (count := len(by_name[group].distinct())) < entities.FEWEST:
            raise CourseError(
                f"The column {quoted(group)} has {counted(count, 'different value')}, and a split "
                f"by group needs at least {entities.FEWEST}."
            )
        return _by_group(by_name[group], "as you asked")

    def suited(self, kept: Container[str], declared: Container[str]) -> Plan:
        """`kept` columns are no identifiers, and `declared` ones are categories."""
        candidates = [column for column in self.columns if column.name not in kept]
        entity = entities.find_entity(candidates, self.features, self.target, declared)
        lines = chronology.timelines(self.columns)[:_MOST_TIMELINES]
        drifts = [self._drift(line) for line in lines]
        line = lines[int(np.argmax(drifts))] if any(drifts) else None
        if line and not (entity and _keeps_arriving(entity, line)):
            return _by_time(line, f"because {quoted(self.target.name)} changes as time goes on")
        if entity:
            return _by_group(entity, "because the same ones come up in several rows")
        if lines:
            when = listed(map(quoted, lines[0].names))
            return self.at_random(f", since the target shows no drift with {when}")
        return self.at_random(", since no column showed repeated entities or an order in time")

    def _drift(self, line: Timeline) -> float:
        moments = line.moments()
        rows = np.flatnonzero(~np.isnan(line.columns[0].values))
        rows = rows[:: len(rows) // _MOST_ROWS + 1]
        others = [c for c in self.features if c.name not in line.names or c.kind is Kind.DATE]
        others = [column.take(rows) for column in others[:_MOST_FEATURES]]
        # A weekly or daily pattern would hide a slower drift, so it is accounted for first.
        slow = set(product([c.name for c in others if c.kind is Kind.DATE], _SLOW))
        X = learn_encoder(others, slow)(others) if others else np.zeros((len(rows), 1))
        y = self.target.values[rows]
        Y: Array = pd.Series(y).rank().to_numpy()[:, None]
        if self.target.kind is Kind.CATEGORY:
            commonest = np.argsort(-np.bincount(y.astype(int)))
            Y = (y[:, None] == commonest[: 1 if len(commonest) == 2 else 5]).astype(float)
        return chronology.drift(moments[rows], Y, X)


def _keeps_arriving(entity: Column, line: Timeline) -> bool:
    """People do. The shops of a chain, each listed on every date, will be the same next year."""
    is_plain_id = len(names.words(entity.name)) == 1 and names.names_an_identifier(entity.name)
    if names.names_an_individual(entity.name) or is_plain_id:
        return True
    moments = line.moments()
    early, late = moments <= np.quantile(moments, 0.2), moments >= np.quantile(moments, 0.8)
    return bool(np.isin(entity.values[late], entity.values[early]).mean() < 0.8)


def _by_group(column: Column, why: str) -> Plan:
    reason = (
        f"The rows were split by {quoted(column.name)}, {why}. Each of its "
        f"{len(column.distinct()):,} values is in one part only, so the score is for new ones."
    )
    return Plan(By.GROUP, entities.units_of(column), reason, (column.name,))


def _by_time(line: Timeline, why: str) -> Plan:
    reason = (
        f"The rows were split by {listed(map(quoted, line.names))}, {why}. Each tenth of the "
        "later rows was predicted from the rows before it."
    )
    return Plan(By.TIME, line.moments(), reason, line.names, timeline=line)
