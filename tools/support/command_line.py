"""The argument that the notebook build and the notebook benchmarks all take."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from tools.support.sources import SOURCES


def chosen_sources(
    description: str | None, options: Sequence[argparse.ArgumentParser] = ()
) -> list[Path]:
    parser = argparse.ArgumentParser(description=description, parents=options)
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="such as week03; default all")
    prefixes = tuple(parser.parse_args().prefixes) or ("",)
    chosen = [source for source in SOURCES if source.name.startswith(prefixes)]
    if not chosen:
        parser.error(f"no source in notebooks/src starts with {' or '.join(prefixes)}")
    return chosen
