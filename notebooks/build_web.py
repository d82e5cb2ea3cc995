"""Make the web edition from the committed notebooks: `build_web.py OUT [PREFIX ...]`."""

import argparse
from pathlib import Path

from coursekit.errors import CourseError
from tools.web.course import ROOT, read_pages
from tools.web.site import build

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a new folder, or an earlier site")
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="such as week03; default all")
    parser.add_argument("--repository", metavar="URL", help="where readers can get the course")
    arguments = parser.parse_args()
    pages = read_pages()
    for prefix in arguments.prefixes:
        if not any(page.name.startswith(prefix) for page in pages):
            parser.error(f"no notebook starts with {prefix}")
    chosen = [page for page in pages if page.name.startswith(tuple(arguments.prefixes) or "")]
    try:
        build(chosen, arguments.out.resolve(), ROOT / ".web_cache", arguments.repository)
    except CourseError as error:
        parser.exit(1, f"{error}\n")
    print(f'To look at it: python -m http.server --bind 127.0.0.1 --directory "{arguments.out}"')
