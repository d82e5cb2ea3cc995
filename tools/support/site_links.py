"""Follow every link, picture, script and frame of a built site, on disk."""

import json
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup


def broken_links(site: Path) -> list[str]:
    """Only a link that the reader clicks may lead to another host."""
    pages = {
        path.name: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for path in site.glob("*.html")
    }
    ids = {name: {"", *(tag["id"] for tag in soup.select("[id]"))} for name, soup in pages.items()}
    broken = []
    for name, soup in pages.items():
        counts = Counter(tag["id"] for tag in soup.select("[id]"))
        broken += [f"{name}: #{id} is there twice" for id, count in counts.items() if count > 1]
        for tag in soup.select("[href], [src]"):
            address = tag.get("href", tag.get("src"))
            parts = urlsplit(address)
            target = unquote(parts.path) or name
            if parts.scheme or parts.netloc:
                is_sound = tag.name == "a" or parts.scheme == "data"
            elif target in ids:
                is_sound = unquote(parts.fragment) in ids[target]
            else:
                is_sound = not target.startswith("/") and (site / target).is_file()
            if not is_sound:
                broken.append(f"{name}: {address}")
        for lab in soup.select("[data-frames]"):
            folder = site / lab["data-frames"]
            frames = json.loads((folder / "frames.json").read_text(encoding="utf-8"))
            broken += [f"{name}: {file}" for file, _ in frames if not (folder / file).is_file()]
    return broken
