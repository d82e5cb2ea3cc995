"""A notebook's Markdown, for a reader who has no JupyterLab."""

import re
import tomllib
from collections.abc import Collection

from web.course import LINK, ROOT

STEPS = tomllib.loads((ROOT / "web" / "steps.toml").read_text(encoding="utf-8"))["phrases"]
_REWORDED = {
    r"When you come back, click the next cell and choose \*\*[^*]+\*\*\.": "",
    r"run the cell and click (\*\*Hint 1\*\*) under its verdict": r"open \1 under the code",
}
_ANY_LESSONS_STEPS = (
    r"Shift \+ Enter|(Run|Kernel|File) →|(?<!\(in )JupyterLab|press\s+\W*Enter"
    r"|\b(re-?)?run\s+((the|this|that|its|your|each|next|first|lab's)\s+)+cells?\b"
    r"|\btype\s+(over|part|a|your|any)\b|(your|these) notebooks"
)
_NEEDS_JUPYTERLAB = re.compile(
    "|".join([_ANY_LESSONS_STEPS, *(r"\s+".join(map(re.escape, s.split())) for s in STEPS)]),
    re.IGNORECASE,
)
_FENCE_OR_HEADING = re.compile(r"(?ms)^(`{3,}).*?^\1$|^(?P<level>#+) ")
_TAG = '<span class="notebook-only">In JupyterLab:</span>'
_SENTENCE_START = re.compile(r"\A(?:\d+\. |[-*] )?|(?:(?<=[.?!])|(?<=\.\*\*))\s+(?=[A-Z*`(])")


def for_the_web(markdown: str, pages: Collection[str]) -> str:
    """`pages` names those that the site has. A link to any other becomes plain words."""
    for pattern, replacement in _REWORDED.items():
        markdown = re.sub(pattern.replace(" ", r"\s+"), replacement, markdown)
    markdown = "\n\n".join(map(_tagged, markdown.split("\n\n")))
    return LINK.sub(
        lambda link: f"[{link[1]}]({link[2]}.md{link[3] or ''})" if link[2] in pages else link[1],
        markdown,
    )


def _tagged(paragraph: str) -> str:
    """Put a tag before the first sentence that cannot be followed on a web page."""
    found = _NEEDS_JUPYTERLAB.search(paragraph)
    if not found or paragraph.startswith(("#", "```", "<")):
        return paragraph
    if paragraph.startswith("|"):
        return f"{_TAG} see this table.\n\n{paragraph}"
    starts = (start.end() for start in _SENTENCE_START.finditer(paragraph))
    place = max(start for start in starts if start <= found.start())
    return f"{paragraph[:place]}{_TAG} {paragraph[place:]}"


def under_the_title(markdown: str) -> str:
    """Headings a level lower if any rivals the page's title, or it would count as a page."""
    if "#" not in [found["level"] for found in _FENCE_OR_HEADING.finditer(markdown)]:
        return markdown
    return _FENCE_OR_HEADING.sub(lambda found: "#" * bool(found["level"]) + found[0], markdown)


def anchor(heading: str) -> str:
    """What the notebooks' links call a heading."""
    return heading.replace(" ", "-")
