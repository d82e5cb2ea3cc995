"""Define functions as a notebook's cells would: in one shared namespace, with readable source."""

import linecache
from itertools import count
from textwrap import dedent

import numpy as np

_cells = count()


def cell(source, namespace=None):
    namespace = {"np": np, "__name__": "__main__"} if namespace is None else namespace
    source, name = dedent(source).strip() + "\n", f"<cell {next(_cells)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), namespace)
    return namespace
