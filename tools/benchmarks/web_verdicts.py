"""Judge every trial answer in a built site's Python, and compare each verdict with the kernel's.

An answer that calls SciPy, pandas or scikit-learn cannot run in the page, and is counted apart.
So many use SciPy's sigmoid that they are given one in NumPy.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from bs4 import BeautifulSoup

from coursekit.exercises import catalog
from coursekit.exercises.judge import judge
from coursekit.markup import note_html
from tools.support.jupyterlab_driver import browser
from tools.support.site_server import served
from tools.web.course import ROOT

_CHECK = """async request => (await import("./_static/python.js")).check(request, () => {})"""
_INSTALL_ANSWERS = """
import importlib, pathlib, sys
import numpy as np
class Missing:
    __path__ = []
    log_expit = staticmethod(lambda z: -np.logaddexp(0, np.negative(z)))
    expit = staticmethod(lambda z: np.exp(Missing.log_expit(z)))
    def __getattr__(self, name):
        return object.__getattribute__(self, name) if name.startswith("_") else self
    def __call__(self, *arguments, **named):
        raise ImportError("another library")
sys.modules |= dict.fromkeys(%r, Missing())
for name, text in %r.items():
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_text(text)
importlib.invalidate_caches()
"""


def trial_answers() -> Iterator[tuple[str, str]]:
    """An exercise's name, and code that gives that name to one answer."""
    for week, exercises in catalog.by_week().items():
        answers = import_module(f"tools.support.answers.{week}")
        for name in (exercise.name for exercise in exercises if not exercise.needs):
            start = f"from {answers.__name__} import RIGHT, WRONG\n{name} = "
            for number in range(len(answers.RIGHT[name])):
                yield name, f"{start}RIGHT[{name!r}][{number}]"
            for number in range(len(answers.WRONG[name])):
                yield name, f"{start}WRONG[{name!r}][{number}][1]"
            yield name, f"from tools.support.loop_answers.{week} import {name}"


def lines(html: str) -> list[str]:
    return [line.text for line in BeautifulSoup(html, "html.parser").select("div > *")]


def main(site: Path) -> None:
    paths = [*ROOT.glob("tools/support/*answers/*.py")]
    files = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    libraries = re.findall(
        r"(?:from|import) ((?:scipy|sklearn|pandas)\S*)", "".join(files.values())
    )
    files["tools/support/loop_answers/__init__.py"] = ""  # it imports nbformat
    counts = Counter[str]()
    with served(site) as address, browser() as chromium:
        page = chromium.new_page()
        page.goto(address)
        install = _INSTALL_ANSWERS % (libraries, files)
        page.evaluate(_CHECK, {"name": "accuracy", "code": install, "earlier": []})
        for name, code in trial_answers():
            notebook = {}
            try:
                exec(code, notebook)
            except ImportError:  # only the exercises that labs run have a loop answer
                continue
            here = judge(catalog.by_name()[name], notebook[name])
            there = page.evaluate(_CHECK, {"name": name, "code": code, "earlier": []})
            there = {"status": "", "html": note_html(there.get("trouble", ""), "")} | there
            said, seen = lines(note_html(here.announcement, "")), lines(there["html"])
            if "another library" in there["html"]:
                kind = "needs another library"
            elif there["status"] != here.status:
                kind = "ANOTHER STATUS"
            elif said == seen:
                kind = "the same, word for word"
            else:
                kind = "the same first line" if said[0] == seen[0] else "ANOTHER FIRST LINE"
            if not kind.startswith(("the same,", "needs")):
                differing = next(
                    p for p in zip([*said, ""], [*seen, ""], strict=False) if len({*p}) > 1
                )
                print(f"{kind}: {code.splitlines()[-1]}", *differing, sep="\n    ")
            counts[kind] += 1
    print(*(f"{count:5} {kind}" for kind, count in counts.most_common()), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="the folder that notebooks/build_web.py made")
    main(parser.parse_args().site)
