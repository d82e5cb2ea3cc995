"""Turn the pages into a site, with Sphinx."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from time import process_time

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from coursekit.errors import CourseError
from tools.web import credits, destination, pages, runtime, search, work
from tools.web.course import ROOT, Page, read_pages
from tools.web.outputs import fenced, raw

_HERE = Path(__file__).parent
_SHARED_WITH_NOTEBOOKS = ("numbers.js", "player.js", "problem.css", "problem.js", "screen.css")
_SETTINGS = {
    "project": "coursekit",
    "language": "en",
    "extensions": ["myst_parser", "tools.web.exercises", "tools.web.mathml"],
    "myst_enable_extensions": ["attrs_block", "colon_fence", "dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 6,
    "myst_heading_slug_func": "tools.web.prose.anchor",
    "smartquotes": False,
    "templates_path": [str(_HERE / "templates")],
    "html_title": "Machine learning, one slider at a time",
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {
        "back_to_top_button": False,
        "extra_footer": credits.FOOTER,
        "footer_content_items": ["extra-footer.html"],
        "navbar_persistent": [],
        "search_bar_text": "Search the course",
        "show_prev_next": False,  # every lesson ends with its own links
        "use_download_button": False,
        "use_fullscreen_button": False,
    },
    "html_sidebars": {"**": ["home.html", "sbt-sidebar-nav.html"]},
    "html_context": {"default_mode": "auto"},
    "html_math_renderer": "mathml",
    "html_static_path": [str(_HERE / "static")],
    "html_css_files": ["screen.css", "problem.css", "course.css", "work.css"],
    "html_js_files": [("page.js", {"type": "module"})],
    "html_copy_source": False,
    "html_use_index": False,
}


def build(chosen: Sequence[Page], out: Path, kept: Path, repository: str | None = None) -> None:
    """Drawn frames are `kept` in that folder. `repository` is where readers can get the course."""
    destination.require_usable(out)
    names = [page.name for page in chosen]
    with tempfile.TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        source.mkdir()
        runtime.write(chosen, site / "_static" / "runtime")
        texts = {
            "index": _front_page(names, repository, site, kept),
            "progress": (_HERE / "progress.md").read_text(encoding="utf-8"),
            "credits": credits.markdown(),
        }
        for page in chosen:
            started = process_time()
            texts[page.name] = pages.markdown(page, names, site, kept)
            print(f"{page.name}  {process_time() - started:.1f} s", flush=True)
        for name, text in texts.items():
            (source / f"{name}.md").write_text(text, encoding="utf-8")
        _run_sphinx(source, site, Path(scratch, "doctrees"))
        for name in _SHARED_WITH_NOTEBOOKS:
            shutil.copyfile(ROOT / "coursekit/live/page" / name, site / "_static" / name)
        work.write(chosen, site)
        search.write_index([*names, "index", "credits"], site)
        (site / "searchindex.js").unlink()
        destination.publish(site, out)


def _front_page(names: Sequence[str], repository: str | None, site: Path, kept: Path) -> str:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    manual = (ROOT / "docs" / "using.md").read_text(encoding="utf-8")
    start_page = read_pages()[0]
    listed = [":maxdepth: 1", "", names[0], "progress", *names[1:], "credits"]
    return (
        (_HERE / "index.md")
        .read_text(encoding="utf-8")
        .format(
            lab=raw(pages.labs_of(start_page, site, kept)[start_page.lab_cells[0]]),
            terms=credits.of_page(start_page),
            first=names[0],
            contents=fenced("{toctree}", "\n".join(listed)),
            repository=f"[the course](<{repository}>)" if repository else "the course's repository",
            command=re.findall(r"(?m)^python3 .* coursekit start$", readme)[0],
            windows="\n".join(re.findall(r"Windows, in the checkout . `(.*)`, `(.*)`", manual)[0]),
        )
    )


def _run_sphinx(source: Path, site: Path, doctrees: Path) -> None:
    with patch_docutils(), docutils_namespace():
        app = Sphinx(
            source, None, site, doctrees, "html", dict(_SETTINGS), status=None, warningiserror=True
        )
        app.build()
    if app.statuscode:
        raise CourseError("The site was not written, because of the warnings above.")
