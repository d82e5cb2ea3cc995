"""Serve a built site on loopback, under a sub-path as GitHub Pages does."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

_SUB_PATH = "/some/course/"


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path: str) -> str:
        is_inside = path.startswith(_SUB_PATH)
        return super().translate_path(path.removeprefix(_SUB_PATH)) if is_inside else ""

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page may close with pictures on their way
            super().handle()

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def served(site: Path) -> Iterator[str]:
    """Gives the address of the site's folder."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{_SUB_PATH}"
        finally:
            server.shutdown()
