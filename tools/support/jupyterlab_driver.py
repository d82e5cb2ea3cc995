"""Start the course as a learner would, and steer it from headless Chromium."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Locator, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PICTURE = ".coursekit-picture"

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_NOTHING_CALLS_OUT = [
    "--ip=127.0.0.1",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
_SETTINGS = {
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
# The `teach` extra brings these, and a learner's JupyterLab does not have them.
_NBGRADER = ("formgrader", "assignment_list", "course_list", "validate_assignment")
_ON_SERVER = ["notebook", *(f"nbgrader.server_extensions.{name}" for name in _NBGRADER)]
_IN_PAGE = ["@jupyter/nbgrader", "@jupyter-notebook/lab-extension"]
_CONFIG = {
    "jupyter_server_config.json": {
        "ServerApp": {"jpserver_extensions": dict.fromkeys(_ON_SERVER, False)}
    },
    "labconfig/page_config.json": {"disabledExtensions": dict.fromkeys(_IN_PAGE, True)},
}
_PANEL = "window.jupyterapp?.shell.currentWidget"


@contextmanager
def started_course(home: Path, plain: bool = False) -> Iterator[str]:
    """Run `coursekit start` with its files under `home`, and give the address that it prints.

    With `plain`, run `jupyter lab` in the course's folder instead.
    """
    files = {f"settings/@jupyterlab/{p}.jupyterlab-settings": v for p, v in _SETTINGS.items()}
    files |= {f"config/{name}": values for name, values in _CONFIG.items()}
    for name, values in files.items():
        path = home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    private = {
        "JUPYTERLAB_SETTINGS_DIR": home / "settings",
        "JUPYTERLAB_WORKSPACES_DIR": home / "workspaces",
        "JUPYTER_CONFIG_DIR": home / "config",
        "JUPYTER_DATA_DIR": home / "data",
    }
    script = "import sys, coursekit.cli; sys.exit(coursekit.cli.main())"
    options = ["--no-browser", "--allow-root", "--port=0", "--LabApp.expose_app_in_browser=True"]
    command = [sys.executable, "-c", script, "start", home / "course"]
    if plain:
        command = [sys.executable, "-m", "jupyterlab", home / "course", *_NOTHING_CALLS_OUT]
    log = home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, *options],
            env=os.environ | {name: str(path) for name, path in private.items()},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 120
        pattern = r"http://127\.0\.0\.1:[1-9]\d*/\S*token=[0-9a-f]{16,}"
        while not (address := re.search(pattern, log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield address.group()
    finally:
        server.terminate()
        server.wait(60)


@contextmanager
def browser() -> Iterator[Browser]:
    if not CHROMIUM:
        raise SystemExit("This needs chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)


@cache
def _window(chromium: Browser, width: int, density: int) -> BrowserContext:
    """Shared, so that JupyterLab's scripts are fetched and compiled once."""
    viewport: Any = {"width": width, "height": 900}
    return chromium.new_context(viewport=viewport, device_scale_factor=density)


class Notebook:
    """One notebook in a browser tab. With no name, the one that the course opens by itself."""

    def __init__(
        self, chromium: Browser, address: str, name: str = "", width: int = 1280, density: int = 1
    ) -> None:
        if name:
            workspace = f"/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?"
            address = re.sub(r"/lab\S*\?", workspace, address)
        self.page = _window(chromium, width, density).new_page()
        self.page.set_default_timeout(120_000)
        self.page.goto(address)
        self._listen()

    def reload(self) -> None:
        """Save, and load the page again."""
        self.command("docmanager:save")
        self.page.reload()
        self._listen()

    def switch_to(self, name: str) -> None:
        """Close this notebook unsaved, and open another in the same tab."""
        self.stop_kernel()
        self.page.evaluate(f"() => {_PANEL}.dispose()")
        self.command("docmanager:open", path=name)
        self._listen()

    def restart_kernel(self) -> None:
        self.page.evaluate(f"async () => {{ await {_PANEL}.sessionContext.restartKernel() }}")
        self.wait_until_idle()

    def select(self, index: int) -> None:
        self.page.evaluate(f"index => {{ ({_PANEL}.content).activeCellIndex = index }}", index)

    def start_cell(self, index: int) -> None:
        """Run a cell without waiting for it to finish."""
        self.select(index)
        self.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")

    def _listen(self) -> None:
        self.wait_until_idle()
        # An error in a widget's callback belongs to no cell, so listen to the kernel itself.
        self.page.evaluate(
            f"""() => {{ window.errors = [];
                {_PANEL}.sessionContext.iopubMessage.connect((_, {{header, content}}) => {{
                    if (header.msg_type === 'error') errors.push(content.evalue) }}) }}"""
        )

    def errors(self) -> list[str]:
        return self.page.evaluate("errors")

    def wait_until_idle(self) -> None:
        self.page.wait_for_function(f"{_PANEL}?.sessionContext?.kernelDisplayStatus === 'idle'")

    def command(self, name: str, **arguments: object) -> None:
        run = (
            "async ([name, arguments_]) => { await jupyterapp.commands.execute(name, arguments_) }"
        )
        self.page.evaluate(run, [name, arguments])

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def run_from(self, index: int, direction: str) -> None:
        """Run all the cells "above" this one, or it and all those "below"."""
        self.select(index)
        self.command(f"notebook:run-all-{direction}")
        self.wait_until_idle()

    def code(self) -> dict[int, str]:
        """The source of each code cell, by its place among all the cells."""
        cells = self.page.evaluate(
            f"{_PANEL}.content.widgets.map(c => [c.model.type, c.model.sharedModel.getSource()])"
        )
        return {index: source for index, (kind, source) in enumerate(cells) if kind == "code"}

    def labs(self) -> list[int]:
        return [index for index, source in self.code().items() if source.endswith(".show()")]

    def cell(self, which: str | int) -> Locator:
        """The cell at this place, or the first code cell with this text, scrolled into view."""
        if isinstance(which, str):
            which = next(index for index, source in self.code().items() if which in source)
        self.page.evaluate(f"index => {_PANEL}.content.scrollToItem(index, 'center')", which)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{which}"]')

    def stop_kernel(self) -> None:
        self.page.evaluate(f"async () => {{ await {_PANEL}.sessionContext.shutdown() }}")

    def close(self) -> None:
        self.stop_kernel()
        self.page.close()


def drag(slider: Locator, share: float, release: bool = True) -> None:
    """Take a slider's handle with the mouse to this share of its way."""
    slider.locator(".noUi-handle").hover()
    track = slider.locator(".noUi-base").bounding_box()
    assert track
    slider.page.mouse.down()
    slider.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=12)
    if release:
        slider.page.mouse.up()


def sliders_of(notebook: Notebook) -> Iterator[tuple[str, Locator]]:
    """Every slider of every lab with its name, once its lab has been on screen for a second."""
    for index in notebook.labs():
        lab = notebook.cell(index).locator(".coursekit-lab")
        lab.scroll_into_view_if_needed()
        notebook.page.wait_for_timeout(1000)
        for slider in lab.locator(".widget-slider").all():
            yield f"cell {index}, {slider.locator('.widget-label').text_content()}", slider
        assert "could not be drawn" not in (lab.text_content() or ""), index
    assert not notebook.errors(), notebook.errors()
