"""Diagnoses that several tests read, and the quick first half of one."""

from functools import cache
from unittest.mock import patch

from coursekit import diagnose
from coursekit.diagnosis import repeats
from coursekit.diagnosis.prepare import Options, examples_from
from coursekit.tables.read import read_table
from support.made_up_tables import flats

_DEFAULTS = dict.fromkeys(Options.__annotations__) | {"seed": 0}
_DEFAULTS |= dict.fromkeys(("ignore", "keep", "categories", "time"), ())


on_one_split = patch.object(repeats, "_ENOUGH_VALIDATION_FAMILIES", 0)
"""Treats a small table as a large one is, which is three times quicker and scores the same."""
quickly = on_one_split(diagnose)


@cache
def of_flats(target="price"):
    return diagnose(flats(), target)


def prepared(source, target="y", **options):
    """The examples and the account of what was left out, with no model trained."""
    table = read_table(source)
    account = table.account.copy()
    examples, _ = examples_from(table, table.find(target), Options(**_DEFAULTS | options), account)
    return examples, account


def parts(examples):
    return [examples.rows[part].tolist() for part in (examples.train, examples.val, examples.test)]
