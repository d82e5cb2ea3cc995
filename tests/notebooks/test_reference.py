"""Finding your way: the glossary, the formula sheet, and the links from page to page."""

import re
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import pytest

from tools.support.sources import NOTEBOOKS, SOURCES, read_source

PAGES = ("glossary", "formula_sheet")
WEEKS = [source.stem for source in SOURCES if source.stem.startswith("week")]
PRIMER = "math_primer"
ORDER = [
    *("00_start_here", "numpy_refresher", PRIMER),
    *(*WEEKS[:6], "from_table_to_model", "project1_loans"),
    *(*WEEKS[6:13], "project2_concrete"),
    *(*WEEKS[13:15], "review", "project3_riders", *WEEKS[15:], "your_own_data", *PAGES),
]
SOLUTIONS = [source.stem for source in SOURCES if source.stem.startswith("solution")]
LINK = re.compile(r"\[([^\[\]]+)\]\((\w+)\.ipynb(?:#([^)]*))?\)")
TERM = re.compile(r"\*\*(.+?)\*\*(?: \((.+?)\))?: ")
MATH = re.compile(r"\$\$[^$]+\$\$|\$(?!\s)[^$\n]+(?<!\s)\$")
# JupyterLab compares a fragment with the heading ids without percent-decoding it, and reads "="
# as a separator. So a heading with α, or with anything else that needs encoding, is out of reach.
REACHABLE = re.compile(r"[A-Za-z0-9.,:?@-]+")
SYMBOLS = {
    r"\alpha": "α",
    r"\delta": "δ",
    r"\varepsilon": "ε",
    r"\epsilon": "ε",
    r"\theta": "θ",
    r"\Theta": "Θ",
    r"\lambda": "λ",
    r"\mu": "μ",
    r"\sigma": "σ",
    r"\Sigma": "Σ",
    "F_1": "F₁",
    "R^2": "R²",
}

every_page = pytest.mark.parametrize("page", PAGES)


class Section(NamedTuple):
    level: int
    anchor: str
    part: str | None
    """What a link calls the part that this is, or lies in: "section 3" or "Going deeper"."""
    text: str


@cache
def prose(name):
    cells = read_source(NOTEBOOKS / "src" / f"{name}.py").cells
    text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


@cache
def sections(name):
    """Every heading, with the text up to the next. Its id is its words, with hyphens for spaces."""
    found, part = [], None
    for piece in re.split(r"^(?=#+ )", prose(name), flags=re.MULTILINE)[1:]:
        marks, title = piece.splitlines()[0].split(" ", 1)
        if len(marks) <= 2:
            unnumbered = title if title == "Going deeper" else None
            part = f"section {title.split('.')[0]}" if title[0].isdigit() else unnumbered
        found.append(Section(len(marks), re.sub("[`*]", "", title).replace(" ", "-"), part, piece))
    return found


def linked(name, anchor):
    """The first section with this id, its subsections included. None if there is no such id."""
    for place, section in enumerate(sections(name)):
        if section.anchor == anchor:
            inside = takewhile(
                lambda s, top=section: s.level > top.level, sections(name)[place + 1 :]
            )
            text = section.text + ("".join(s.text for s in inside) if section.level > 1 else "")
            return section._replace(text=text)
    return None


def mentions(text, term):
    """A symbol must stand alone, in its own case. A word may have an ending."""
    for tex, symbol in SYMBOLS.items():
        text = text.replace(tex, symbol)
    text = " ".join(text.replace("*", "").split())
    if len(term) == 1:
        return bool(re.search(rf"(?<![A-Za-z]){term}(?![A-Za-z-])", text))
    return bool(re.search(rf"\b{re.escape(term)}", text, flags=re.IGNORECASE))


def paragraphs(text):
    return re.split(r"\n{2,}", text.strip())


def heading(name):
    return sections(name)[0].text.splitlines()[0].removeprefix("# ")


def link_to(name):
    return f"[{heading(name)}]({name}.ipynb)"


def entries():
    """(the heading that it is filed under, the term, its sense, the whole entry)"""
    return [
        (section.anchor, *TERM.match(entry).groups(), entry)
        for section in sections("glossary")[1:]
        for entry in paragraphs(section.text)[1:]
        if not entry.startswith("**Previous:**")
    ]


@every_page
def test_every_link_reaches_a_heading_that_exists(page):
    links = LINK.findall(prose(page))
    assert len(links) == prose(page).count("](")
    assert {name for _, name, _ in links} <= {source.stem for source in SOURCES}
    anchored = [(name, anchor) for _, name, anchor in links if anchor]
    assert [link for link in anchored if not REACHABLE.fullmatch(link[1])] == []
    assert [link for link in anchored if not linked(*link)] == []


@pytest.mark.parametrize("name", [source.stem for source in SOURCES])
def test_every_link_into_the_primer_reaches_a_heading(name):
    anchors = re.findall(rf"{PRIMER}\.ipynb#([^)]*)\)", prose(name))
    assert [a for a in anchors if not (REACHABLE.fullmatch(a) and linked(PRIMER, a))] == []


def test_the_primer_opens_with_a_link_to_each_of_its_sections():
    introduction, *rest = sections(PRIMER)
    listed = [anchor for _, name, anchor in LINK.findall(introduction.text) if name == PRIMER]
    assert listed == [section.anchor for section in rest if section.level == 2]


@every_page
def test_links_name_the_week_and_section_that_they_lead_to(page):
    titles = {name: f"Week {number}" for number, name in enumerate(WEEKS, 1)}
    titles |= {PRIMER: "Math primer"}
    titles |= {name: heading(name) for name in ("from_table_to_model", "your_own_data")}
    for label, name, anchor in LINK.findall(prose(page)):
        if name in titles and anchor:
            part = linked(name, anchor).part
            assert label == titles[name] + (f", {part}" if part else "")


@every_page
def test_a_page_links_to_the_other_to_the_start_and_to_every_week(page):
    names = {name for _, name, _ in LINK.findall(prose(page))}
    assert names >= {*WEEKS, "00_start_here"} | set(PAGES) - {page}


@pytest.mark.parametrize("page", [*PAGES, PRIMER])
def test_math_is_closed_and_cannot_break_a_table(page):
    assert "$" not in MATH.sub("", prose(page))
    for formula in MATH.findall(prose(page)):
        assert "|" not in formula
        assert formula.count("{") == formula.count("}"), formula
        assert len(re.findall(r"\\left\b", formula)) == len(re.findall(r"\\right\b", formula))


def test_entries_are_in_order_under_their_own_letters():
    terms = [term.lower().replace("-", " ") for _, term, _, _ in entries()]
    assert terms == sorted(terms)
    for heading, term, _, _ in entries():
        assert heading == (term[0].upper() if term[0].isascii() else "Greek-letters"), term


def test_the_index_lists_every_letter():
    introduction, *letters = sections("glossary")
    listed = [anchor for _, name, anchor in LINK.findall(introduction.text) if name == "glossary"]
    assert listed == [letter.anchor for letter in letters]


def test_a_term_with_several_entries_gives_each_its_own_sense():
    senses = {}
    for _, term, sense, _ in entries():
        senses.setdefault(term, []).append(sense)
    for term, listed in senses.items():
        assert len(listed) == 1 or (all(listed) and len(set(listed)) == len(listed)), term


def test_every_term_occurs_in_the_section_that_it_links_to():
    absent = []
    for _, term, _, entry in entries():
        ((_, name, anchor),) = LINK.findall(entry)
        if not mentions(linked(name, anchor).text, term):
            absent.append((term, name, anchor))
    assert absent == []


def test_every_formula_links_to_the_week_that_it_is_filed_under():
    weeks = [section for section in sections("formula_sheet") if section.anchor.startswith("Week")]
    assert len(weeks) == len(WEEKS)
    for number, week in enumerate(weeks, 1):
        for paragraph in paragraphs(week.text)[1:]:
            if not paragraph.startswith(("$$", "|")):
                ((_, name, _),) = LINK.findall(paragraph)
                assert name.startswith(f"week{number:02}"), paragraph


def test_every_notebook_has_its_place():
    assert sorted(ORDER + SOLUTIONS) == [source.stem for source in SOURCES]


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_worked_solution_leads_back_to_its_project_and_on(name):
    project = name.replace("solution", "project")
    assert f"({name}.ipynb)" in prose(project)
    after = ORDER[ORDER.index(project) + 1]
    footer = f"**Back to:** {link_to(project)} · **Next:** {link_to(after)}"
    assert paragraphs(prose(name))[-1] == footer


@pytest.mark.parametrize("name", ORDER)
def test_a_notebook_ends_with_links_to_the_pages_before_and_after(name):
    place, parts = ORDER.index(name), []
    if name != ORDER[0]:
        # The primer is for looking things up, so the way back from week 1 passes it by.
        before = [page for page in ORDER[:place] if page != PRIMER][-1]
        parts.append(f"**Previous:** {link_to(before)}")
    if name != ORDER[-1]:
        shortcut = f", or straight to {link_to(WEEKS[0])}" if name in ORDER[:2] else ""
        parts.append(f"**Next:** {link_to(ORDER[place + 1])}{shortcut}")
    if name in WEEKS:
        parts += ["[Glossary](glossary.ipynb)", "[Formulas](formula_sheet.ipynb)"]
    last_cell = read_source(NOTEBOOKS / "src" / f"{name}.py").cells[-1]
    assert paragraphs(last_cell.source)[-1] == " · ".join(parts)


@pytest.mark.parametrize("name", WEEKS)
def test_a_week_has_the_same_title_everywhere(name):
    row = heading(name).removeprefix("Week ").replace(":", ".", 1)
    readme = (NOTEBOOKS.parent / "README.md").read_text(encoding="utf-8")
    assert f"[{row}](notebooks/{name}.ipynb)" in readme
    assert f"[{row}]({name}.ipynb)" in prose("00_start_here")
    assert f"## {heading(name)}\n" in prose("formula_sheet")


@pytest.mark.parametrize("name", WEEKS)
def test_the_course_map_counts_the_sittings_in_a_weeks_route(name):
    sittings = re.findall(r"^\| \d \| .* minutes \|$", sections(name)[0].text, flags=re.MULTILINE)
    (row,) = [line for line in prose(ORDER[0]).splitlines() if f"({name}.ipynb) |" in line]
    assert row.endswith(f"| {len(sittings)} |")


def test_the_start_links_to_every_other_page():
    assert {name for _, name, _ in LINK.findall(prose(ORDER[0]))} == set(ORDER[1:])
