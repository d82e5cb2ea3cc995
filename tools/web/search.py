"""The built pages as plain text for `static/search.js`, a section at a time."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

_GLOSSARY = "glossary"
_NOT_PROSE = (
    ".headerlink, details, .aside, .result, .printed, .notebook-only, .data-terms, div.math, "
    ".coursekit-lab, .coursekit-quiz, .coursekit-problem, .coursekit-exercise > :not(textarea)"
)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def write_index(names: Sequence[str], site: Path) -> None:
    """A term of the glossary leads to the section that teaches it."""
    articles = {name: _article(site / f"{name}.html") for name in names}
    places = [
        place
        for name, article in articles.items()
        if name != _GLOSSARY
        for place in _sections(name, article)
    ]
    if _GLOSSARY in articles:
        places = [*_terms(articles[_GLOSSARY], {p["address"]: p for p in places}), *places]
    (site / "search.json").write_text(json.dumps(places, ensure_ascii=False), encoding="utf-8")


def _article(path: Path) -> Tag:
    (article,) = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").select("article")
    for tag in article.select(_NOT_PROSE):
        tag.extract()
    for formula in article.select("span.math"):
        formula.replace_with(_symbol(formula))
    return article


def _symbol(formula: Tag) -> str:
    """λ, 0.5 or F₁. Anything longer would lose its meaning as a row of characters."""
    parts = formula.select("math *")
    match [part.name for part in parts]:
        case [_]:
            return formula.text
        case ["msub", "mi", "mn"]:
            return parts[1].text + parts[2].text.translate(_SUBSCRIPTS)
    return "[…]"


def _words(tag: Tag) -> str:
    return " ".join(tag.text.split())


def _sections(name: str, article: Tag) -> Iterator[dict[str, Any]]:
    for section in article.select("section[id]"):
        own = [tag for tag in section.select("*") if tag.find_parent("section") is section]
        yield {
            "address": f"{name}.html#{section['id']}",
            "page": _words(article.select("h1")[0]),
            "heading": next(_words(tag) for tag in own if re.fullmatch(r"h\d", tag.name)),
            "paragraphs": [_words(tag) for tag in own if tag.name == "p"],
            "code": " ".join(_words(tag) for tag in own if tag.name in ("pre", "textarea")),
        }


def _terms(glossary: Tag, sections: dict[str, dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """An entry reads: **term** (its other name, a remark): its meaning. Link."""
    for entry in glossary.select("p:has(> strong:first-child):has(> a)"):
        link = entry.select("a")[-1].extract()
        if section := sections.get(str(link["href"])):
            text = _words(entry)
            other_name = re.findall(r"^[^:]*? \(([^,):]*)", text)
            names = [_words(entry.select("strong")[0]), *other_name]
            yield section | {"names": names, "paragraphs": [text], "code": ""}
