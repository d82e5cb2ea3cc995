"""The one argument that the notebook build and the notebook benchmarks take."""

import argparse
from pathlib import Path

from support.sources import SOURCES


def chosen_sources(description: str | None) -> list[Path]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="such as week03; default all")
    prefixes = tuple(parser.parse_args().prefixes) or ("",)
    chosen = [source for source in SOURCES if source.name.startswith(prefixes)]
    if not chosen:
        parser.error(f"no source in notebooks/src starts with {' or '.join(prefixes)}")
    return chosen
