"""Diagnoses that several tests read, and the quick first half of one."""

from functools import cache
from unittest.mock import patch

from coursekit import diagnose
from coursekit.diagnosis.options import Options
from coursekit.diagnosis.preparing.prepare import examples_from
from coursekit.diagnosis.splitting import plan
from coursekit.tables.read import read_table, without_strays
from tools.support.made_up_tables import flats

on_one_split = patch.object(plan, "_ENOUGH_VALIDATION_FAMILIES", 0)
"""Treats a small table as a large one is, which is several times quicker."""
quickly = on_one_split(diagnose)


@cache
def of_flats(target="price"):
    return diagnose(flats(), target)


def prepared(source, target="y", **options):
    """The examples and the account of what was left out, with no model trained."""
    table = without_strays(read_table(source))
    examples, _ = examples_from(table, table.find(target), Options(**options), table.account)
    return examples, table.account


def parts(examples):
    split = examples.split
    return [examples.rows[part].tolist() for part in (split.train, split.val, split.test)]
