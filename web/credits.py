"""Who made the data and on what terms, taken from `data/README.md`."""

import re

from web.course import ROOT, Page

FOOTER = (
    "The order of topics follows Andrew Ng's machine learning syllabus. This course is "
    "independent: it is not affiliated with or endorsed by him, Coursera or DeepLearning.AI. The "
    "text and code are under the MIT license. The data sets, and what is shown of them, have "
    '<a href="credits.html">their own terms</a>: the MovieLens ratings are not for commercial use.'
)
# A name that is some call's only argument, a project's, or a file's.
_LOADING = re.compile(r'(?:\w\((?="\w+"\))|start\(|DATA / )"(\w+)')


def _terms() -> dict[str, str]:
    """Each data set's creators, source, license and changes."""
    readme = (ROOT / "data" / "README.md").read_text(encoding="utf-8")
    sections = re.findall(r"^## (\w+)\n\n(.*?)(?=^## |\Z)", readme, re.MULTILINE | re.DOTALL)
    return {
        name: "\n".join(re.findall(r"^(?:- \*\*|\d\. ).*(?:\n  .*)*", text, re.MULTILINE))
        for name, text in sections
    }


def _code_behind(page: Page) -> str:
    """The page's cells, and the labs and tasks that they import, which may load data too."""
    code = "\n".join(page.code.values())
    imported = re.findall(r"^from (coursekit\.(?:labs|exercises)\S*) import (\w+)", code, re.M)
    patterns = [
        f"{package.replace('.', '/')}/{name}{ending}"
        for package, name in imported
        for ending in (".py", "/*.py")
    ]
    files = sorted({path for pattern in patterns for path in ROOT.glob(pattern)})
    return "\n".join([code, *(path.read_text(encoding="utf-8") for path in files)])


def of_page(page: Page) -> str:
    """The terms of each data set that the page's code loads."""
    terms = _terms()
    loaded = dict.fromkeys(_LOADING.findall(_code_behind(page)))
    entries = [
        f"**[{name}](credits.md#{name})**\n\n"
        + "\n".join(re.findall(r"^- \*\*(?:Creator|License).*(?:\n  .*)*", terms[name], re.M))
        for name in loaded
        if name in terms
    ]
    block = ["::::{container} data-terms", "Data on this page:", *entries, "::::"]
    return "\n\n".join(block) if entries else ""


def markdown() -> str:
    """The page of credits."""
    template = (ROOT / "web" / "credits.md").read_text(encoding="utf-8")
    data = "\n\n".join(f"### {name}\n\n{terms}" for name, terms in _terms().items())
    license = (ROOT / "LICENSE").read_text(encoding="utf-8")
    return template.format(
        data=data, license=license.replace("in data/README.md", "[above](#Data)")
    )
