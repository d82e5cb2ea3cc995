"""A notebook's Markdown, for a reader who has no JupyterLab."""

import re
from collections.abc import Collection

from nbformat import NotebookNode

from tools.web.course import declared

_LINK = re.compile(r"\[([^\[\]]*)\]\((\w+)\.ipynb(#[^)]*)?\)")
_FENCE_OR_HEADING = re.compile(r"(?ms)^(`{3,}).*?^\1$|^(?P<level>#+) ")
_TAG = '<span class="notebook-only">In JupyterLab:</span>'


def for_the_web(cell: NotebookNode, pages: Collection[str]) -> str:
    """`pages` names those that the site has. A link to any other becomes plain words."""
    text = cell.source
    edits = [(start, end, "") for start, end in declared(cell).get("not_on_web", [])]
    for place in declared(cell).get("in_jupyterlab", []):
        is_table = text.startswith("|", place)
        edits.append((place, place, f"{_TAG} see this table.\n\n" if is_table else f"{_TAG} "))
    for start, end, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    return _LINK.sub(
        lambda link: f"[{link[1]}]({link[2]}.md{link[3] or ''})" if link[2] in pages else link[1],
        text,
    )


def under_the_title(markdown: str) -> str:
    """Headings a level lower if any rivals the page's title, or it would count as a page."""
    if "#" not in [found["level"] for found in _FENCE_OR_HEADING.finditer(markdown)]:
        return markdown
    return _FENCE_OR_HEADING.sub(
        lambda found: f"#{found[0]}" if found["level"] else found[0], markdown
    )


def anchor(heading: str) -> str:
    """What the notebooks' links call a heading."""
    return heading.replace(" ", "-")
