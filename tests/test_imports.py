"""Imports run one way, from the command line down to the models."""

import ast
import re
import subprocess
import sys
import tomllib
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import coursekit

ROOT = Path(coursekit.__file__).parent
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in ROOT.rglob("*.py")
}

# A part may import from its own layer and from those below it.
LAYERS = (
    {"__init__", "cli"},
    {"teaching"},
    {"labs", "exercises", "diagnosis", "projects", "workspace"},
    {"live", "plots", "tables", "cluster", "ocr"},
    {"models", "datasets", "storage"},
    {"errors", "inspection", "markup", "paths", "statements", "stopping", "words"},
)
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
FILES = {"csv", "glob", "io", "json", "os", "pathlib", "pickle", "shutil", "tempfile", "zipfile"}
FOR_MODELS = (sys.stdlib_module_names - FILES) | {
    *("coursekit.models", "coursekit.errors"),
    *("numpy", "scipy", "sklearn", "PIL", "snowballstemmer", "threadpoolctl"),
}


def part_of(path):
    return path.split("/")[0].removesuffix(".py")


def imports(path, source, parts):
    """Each library as `numpy`, and each part of the course as `coursekit.models`."""
    package = ["coursekit", *path.split("/")[:-1]]
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            module = node.module.split(".") if node.module else []
            names = [[*start, *module, alias.name] for alias in node.names]
        else:
            continue
        for first, *rest in names:
            part = rest[0] if rest and rest[0] in parts else "__init__"
            yield f"coursekit.{part}" if first == "coursekit" else first


def faults(sources):
    parts = set(map(part_of, sources))
    if unplaced := parts - DEPTH.keys():
        return [f"{part} has no layer" for part in sorted(unplaced)]
    found, needs = [], {part: set() for part in parts}
    for path, source in sources.items():
        part = part_of(path)
        for name in imports(path, source, parts):
            _, _, other = name.partition(".")
            if other and DEPTH[other] < DEPTH[part]:
                found.append(f"{path} imports upward, from {other}")
            elif other and other != part:
                needs[part].add(other)
            if part == "models" and name not in FOR_MODELS:
                found.append(f"{path} is a model, and imports {name}")
            if name in ("ipywidgets", "anywidget") and part != "live":
                found.append(f"{path} imports widgets outside live")
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        found.append(f"a cycle joins {', '.join(sorted(set(error.args[1])))}")
    return found


def test_the_course_keeps_to_its_layers():
    assert faults(SOURCES) == []
    assert set(map(part_of, SOURCES)) == DEPTH.keys()


def test_no_module_of_the_engine_imports_itself_by_way_of_others():
    needs = {
        Path(path).stem: set(re.findall(r"from coursekit\.live\.(\w+) import", source))
        for path, source in SOURCES.items()
        if part_of(path) == "live"
    }
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("view") < order.index("lab")


def test_a_model_loads_no_tables_plots_widgets_or_readers():
    script = "import sys, coursekit.models.linear; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"pandas", "matplotlib", "ipywidgets", "IPython", "bs4", "python_calamine", "PIL"}
    assert "coursekit.models.linear" in loaded and not heavy.intersection(loaded)


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT.parent / "pyproject.toml").read_text(encoding="utf-8"))
    lines = (
        project["project"]["dependencies"] + project["project"]["optional-dependencies"]["teach"]
    )
    declared = {re.match(r"[\w-]+", line)[0] for line in lines}
    used = {name for path, source in SOURCES.items() for name in imports(path, source, ())}
    providers = packages_distributions()
    for name in used - sys.stdlib_module_names - {"coursekit.__init__"}:
        assert declared & {one.lower().replace("_", "-") for one in providers[name]}, name


@pytest.mark.parametrize(
    ("path", "source", "fault"),
    [
        ("plots/new.py", "from coursekit.labs import inputs", "upward, from labs"),
        ("plots/new.py", "def f():\n    import coursekit.cli", "upward, from cli"),
        ("live/new.py", "from coursekit import exercises", "upward, from exercises"),
        ("ocr/new.py", "from ..diagnosis import table", "upward, from diagnosis"),
        ("labs/new.py", "from coursekit import check", "upward, from __init__"),
        ("models/new.py", "import matplotlib.pyplot as plt", "imports matplotlib"),
        ("models/new.py", "import pandas", "imports pandas"),
        ("models/new.py", "from pathlib import Path", "imports pathlib"),
        ("models/new.py", "from coursekit import storage", "imports coursekit.storage"),
        ("labs/new.py", "from ipywidgets import Button", "widgets outside live"),
        ("plots/new.py", "from coursekit.live import Lab", "a cycle joins live, plots"),
        ("helpers.py", "", "helpers has no layer"),
    ],
)
def test_a_planted_import_is_caught(path, source, fault):
    course = dict.fromkeys(SOURCES, "") | {"live/lab.py": "from coursekit.plots import style"}
    (found,) = faults(course | {path: source})
    assert fault in found
