"""Turn the pages into a site, with Sphinx."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from time import process_time

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from coursekit.errors import CourseError
from coursekit.live.cells import page_file
from tools.web import credits, destination, pages
from tools.web.course import ROOT, Page
from tools.web.outputs import fenced

_HERE = Path(__file__).parent
_SETTINGS = {
    "project": "coursekit",
    "language": "en",
    "extensions": ["myst_parser", "tools.web.mathml"],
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
    "html_css_files": ["screen.css", "course.css"],
    "html_js_files": [(name, {"type": "module"}) for name in ("lab.js", "quiz.js", "search.js")],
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
        texts = {"index": _front_page(names, repository), "credits": credits.markdown()}
        for page in chosen:
            started = process_time()
            texts[page.name] = pages.markdown(page, names, site, kept)
            print(f"{page.name}  {process_time() - started:.1f} s", flush=True)
        for name, text in texts.items():
            (source / f"{name}.md").write_text(text, encoding="utf-8")
        _run_sphinx(source, site, Path(scratch, "doctrees"))
        for name in ("player.js", "screen.css"):
            (site / "_static" / name).write_text(page_file(name), encoding="utf-8")
        destination.publish(site, out)


def _front_page(names: Sequence[str], repository: str | None) -> str:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    template = (_HERE / "index.md").read_text(encoding="utf-8")
    return template.format(
        contents=fenced("{toctree}", "\n".join([":maxdepth: 1", "", *names, "credits"])),
        repository=f"[the course](<{repository}>)" if repository else "the course's repository",
        command=re.findall(r"(?m)^python3 .* coursekit start$", readme)[0],
    )


def _run_sphinx(source: Path, site: Path, doctrees: Path) -> None:
    with patch_docutils(), docutils_namespace():
        app = Sphinx(
            source, None, site, doctrees, "html", dict(_SETTINGS), status=None, warningiserror=True
        )
        app.build()
    if app.statuscode:
        raise CourseError("The site was not written, because of the warnings above.")
