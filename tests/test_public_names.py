"""The names in docs/architecture.md exist, and lessons use no others."""

import ast
import re
from inspect import ismodule
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tools.support.sources import SOURCES

PAGE = Path(__file__).parents[1] / "docs" / "architecture.md"


def listed():
    section = PAGE.read_text(encoding="utf-8").partition("## Public names")[2]
    rows = re.findall(r"^\| `(\S+)` \| (.*) \|$", section, re.M)
    return {
        f"coursekit.{module}.{name}".replace("coursekit.coursekit", "coursekit")
        for module, names in rows
        for name in names.split(", ")
    }


def used(code):
    nodes = list(ast.walk(ast.parse(code)))
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("coursekit")
        for alias in node.names
    }
    modules = {name: path for name, path in imported.items() if ismodule(resolve_name(path))}
    return {path for name, path in imported.items() if name not in modules} | {
        f"{modules[node.value.id]}.{node.attr}"
        for node in nodes
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules
    }


def test_every_public_name_exists():
    assert "coursekit.check" in listed()
    for name in listed():
        resolve_name(name)


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_a_lesson_uses_only_public_names(source):
    assert used(source.read_text(encoding="utf-8")) - listed() == set()


def test_a_private_name_would_be_noticed():
    code = "from coursekit.models import linear\nlinear.cost(); linear._solve_by_qr()"
    assert used(code) - listed() == {"coursekit.models.linear._solve_by_qr"}
