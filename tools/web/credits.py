"""Who made the data and on what terms, taken from `data/README.md`."""

import re

from coursekit.errors import CourseError
from tools.web.course import ROOT, Page

FOOTER = (
    "The order of topics follows Andrew Ng's machine learning syllabus. This course is "
    "independent: it is not affiliated with or endorsed by him, Coursera or DeepLearning.AI. The "
    "text and code are under the MIT license. The data sets, and what is shown of them, have "
    '<a href="credits.html">their own terms</a>: the MovieLens ratings are not for commercial use.'
)


def _terms() -> dict[str, str]:
    """Each data set's creators, source, license and changes."""
    readme = (ROOT / "data" / "README.md").read_text(encoding="utf-8")
    sections = re.findall(r"^## (\w+)\n\n(.*?)(?=^## |\Z)", readme, re.MULTILINE | re.DOTALL)
    return {
        name: "\n".join(re.findall(r"^(?:- \*\*|\d\. ).*(?:\n  .*)*", text, re.MULTILINE))
        for name, text in sections
    }


def of_page(page: Page) -> str:
    """The terms of each data set that the notebook opened when it was built."""
    terms = _terms()
    if missing := set(page.data_sets) - terms.keys():
        raise CourseError(f"{page.name} uses {min(missing)}: give it a section in data/README.md.")
    entries = [
        f"**[{name}](credits.md#{name})**\n\n"
        + "\n".join(re.findall(r"^- \*\*(?:Creator|License).*(?:\n  .*)*", terms[name], re.M))
        for name in page.data_sets
    ]
    block = ["::::{container} data-terms", "Data on this page:", *entries, "::::"]
    return "\n\n".join(block) if entries else ""


def markdown() -> str:
    """The page of credits."""
    template = (ROOT / "tools" / "web" / "credits.md").read_text(encoding="utf-8")
    data = "\n\n".join(f"### {name}\n\n{terms}" for name, terms in _terms().items())
    license = (ROOT / "LICENSE").read_text(encoding="utf-8")
    return template.format(
        data=data, license=license.replace("in data/README.md", "[above](#Data)")
    )
