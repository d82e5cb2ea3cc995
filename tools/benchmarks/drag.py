"""Sweep every slider with the mouse in real JupyterLab, near the server and 100 ms from it.

A lab is looked at for a second, the pointer rests on a handle for half a second, and then sweeps
to the farther end in one second, over values not seen before. A screen refresh is in step if it
shows the picture of the handle's notch, or of the notch that the handle had one refresh earlier.
"""

import argparse
import asyncio
import tempfile
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

import nbformat
import numpy as np
from playwright.sync_api import Locator

from tools.support.command_line import chosen_sources
from tools.support.jupyterlab_driver import Notebook, browser, sliders_of, started_course
from tools.support.loop_answers import solved_with_loops

_ROUND_TRIPS_MS = (0, 100)

# A message posted from an animation frame arrives once that frame has been painted.
_RECORD = """handle => {
    const lab = handle.closest('.coursekit-lab'), painted = new MessageChannel();
    const images = window.images = [];
    window.look = () => {
        const image = lab.querySelector('img');
        if (!images.includes(image)) images.push(image);
        return [Number(handle.ariaValueNow), images.indexOf(image)];
    };
    window.lookWhenDrawn = async () => {
        while (lab.querySelector('[aria-busy=true]')) await new Promise(requestAnimationFrame);
        return look();
    };
    const refreshes = window.refreshes = [look()];
    painted.port1.onmessage = () => refreshes.push(look());
    const tick = () => {
        painted.port2.postMessage(0);
        if (window.refreshes === refreshes) requestAnimationFrame(tick);
    };
    tick();
}"""
# A quick picture may since have been replaced by its sharp copy, and is then known by its looks.
_LOOKALIKES = """([strangers, known]) => {
    const pen = new OffscreenCanvas(300, 128).getContext('2d', {willReadFrequently: true});
    pen.imageSmoothingQuality = 'high';
    const small = i => {
        pen.drawImage(images[i], 0, 0, 300, 128);
        return pen.getImageData(0, 0, 300, 128).data;
    };
    const references = strangers.length ? known.map(small) : [];
    return strangers.map(small).map(pixels => {
        const gaps = references.map(other => other.reduce((sum, value, i) => {
            const gap = Math.abs(value - pixels[i]);
            return gap > 12 ? sum + gap : sum;
        }, 0));
        return known[gaps.indexOf(Math.min(...gaps))];
    });
}"""


def far_away(address: str, round_trip_ms: int) -> str:
    """The address of a relay on loopback that holds back everything, both ways."""
    port, loop = urlsplit(address).port, asyncio.new_event_loop()

    async def carry(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while chunk := await source.read(2**20):
                loop.call_later(round_trip_ms / 2000, target.write, chunk)
        loop.call_later(round_trip_ms / 2000, target.close)

    async def connect(from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(from_page, to_server), carry(from_server, to_page))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    relay = asyncio.run_coroutine_threadsafe(starting, loop).result()
    return address.replace(f":{port}/", f":{relay.sockets[0].getsockname()[1]}/")


def glide(handle: Locator, record: str, x: float, y: float, way: float) -> list[list[Any]]:
    """Rest on (x, y), drag sideways for a second, and give what the script `record` saw."""
    page = handle.page
    page.mouse.move(x, y)
    page.wait_for_timeout(500)
    page.mouse.down()
    handle.evaluate(record)
    started, share = perf_counter(), 0.0
    while share < 1:
        share = min(perf_counter() - started, 1)
        page.mouse.move(x + share * way, y)
    page.mouse.up()
    page.wait_for_timeout(50)
    return page.evaluate("() => { const all = refreshes; refreshes = null; return all }")


def sweep(slider: Locator) -> list[list[int]]:
    """The handle's notch and the picture, at each screen refresh."""
    handle = slider.locator(".noUi-handle")
    grip, track = handle.bounding_box(), slider.locator(".noUi-base").bounding_box()
    assert grip and track
    x, y = grip["x"] + grip["width"] / 2, grip["y"] + grip["height"] / 2
    way = max(track["x"] - x, track["x"] + track["width"] - x, key=abs)
    return glide(handle, _RECORD, x, y, way)


def in_step(slider: Locator) -> float:
    """Sweep, step back to learn each notch's own picture, and leave the handle halfway."""
    page, refreshes = slider.page, sweep(slider)
    notches, pictures = np.array(refreshes).T
    way = int(notches[-1] - notches[0])
    back, forth = ("ArrowLeft", "ArrowRight") if way > 0 else ("ArrowRight", "ArrowLeft")
    true = defaultdict(set, {notches[0]: {pictures[0]}})
    slider.locator(".noUi-handle").focus()
    for key in ["Shift", *[back] * abs(way), *[forth] * (abs(way) // 2)]:
        page.keyboard.press(key)
        notch, picture = page.evaluate("lookWhenDrawn()")
        true[notch].add(picture)
    known = sorted(map(int, set().union(*true.values())))
    strangers = sorted(set(map(int, pictures)) - set(known))
    twin = dict(zip(strangers, page.evaluate(_LOOKALIKES, [strangers, known]), strict=True))
    pictures = [twin.get(picture, picture) for picture in pictures]
    page.wait_for_timeout(1000)
    first, *_, last = 2 * list(np.flatnonzero(np.diff(notches)) + 1)
    hits = [pictures[i] in true[notches[i]] | true[notches[i - 1]] for i in range(first, last + 1)]
    return float(np.mean(hits))


def main(sources: list[Path], loops: bool) -> None:
    print("| Round trip, ms | Sliders | Median | Nine in ten | Worst | Under 0.95 |")
    print("|--:|--:|--:|--:|--:|---|")
    for round_trip in _ROUND_TRIPS_MS:
        shares = {}
        with (
            tempfile.TemporaryDirectory() as home,
            started_course(Path(home)) as near,
            browser() as chromium,
        ):
            address = far_away(near, round_trip) if round_trip else near
            for source in sources:
                path = Path(home, "course", f"{source.stem}.ipynb")
                if loops:
                    nbformat.write(solved_with_loops(nbformat.read(path, as_version=4)), path)
                notebook = Notebook(chromium, address, path.name, width=1400)
                notebook.run_all()
                shares |= {f"{source.stem[:6]} {n}": in_step(s) for n, s in sliders_of(notebook)}
                notebook.close()
        figures = " | ".join(f"{q:.2f}" for q in np.quantile([*shares.values()], [0.5, 0.1, 0]))
        behind = "; ".join(f"{name} {share:.2f}" for name, share in shares.items() if share < 0.95)
        print(f"| {round_trip} | {len(shares)} | {figures} | {behind} |", flush=True)


if __name__ == "__main__":
    options = argparse.ArgumentParser(add_help=False)
    options.add_argument("--loops", action="store_true", help="solve the exercises with loops")
    main(chosen_sources(__doc__, [options]), options.parse_known_args()[0].loops)
