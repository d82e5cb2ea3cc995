"""Weigh a built web edition, time its verdicts, and sweep its sliders as `drag.py` does.

Each exercise's solution is typed in and checked, in order. A page's first verdict is timed from the
first click in an editor, with an empty cache, and the later ones from the key press.

A page's first load is all that it fetches until the network is quiet, uncompressed and with an
empty cache. A screen refresh is in step if it shows the file that the site lists for the handle's
notch, or for the notch that the handle had one refresh earlier.
"""

import argparse
from pathlib import Path
from time import perf_counter

import numpy as np
from drag import far_away, glide
from playwright.sync_api import Browser, Locator, Page

from coursekit.exercises import catalog
from coursekit.exercises.source import solution_source
from tools.support.jupyterlab_driver import browser
from tools.support.site_links import broken_links
from tools.support.site_server import served

_ROUND_TRIPS_MS = (0, 100)
_FETCHED = """performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""
_VERDICT = """box => box.dataset.status ?? new Promise(resolve =>
    new MutationObserver(() => box.dataset.status && resolve(box.dataset.status))
        .observe(box, {attributes: true}))"""
_RECORD = """async slider => {
    const lab = slider.closest('.coursekit-lab'), painted = new MessageChannel();
    const frames = await (await fetch(lab.dataset.frames + 'frames.json')).json();
    const place = () => [...lab.querySelectorAll('.control')].reduce((sum, box) => {
        const input = box.querySelector('input, select');
        const notch = input.selectedIndex ?? (input.type === 'range' ? input.value : input.checked);
        return sum * JSON.parse(box.dataset.readouts).length + Number(notch);
    }, 0);
    const look = () => {
        const image = lab.querySelector('img');
        const shown = image.loading === 'lazy' ? window.opening : image.src.split('/').pop();
        return [slider.value, frames[place()][0], shown];
    };
    if (slider === lab.querySelector('[type=range]')) window.opening = frames[place()][0];
    const refreshes = window.refreshes = [look()];
    painted.port1.onmessage = () => refreshes.push(look());
    const tick = () => {
        painted.port2.postMessage(0);
        if (window.refreshes === refreshes) requestAnimationFrame(tick);
    };
    tick();
}"""


def first_load(chromium: Browser, address: str, width: int) -> int:
    with chromium.new_page(viewport={"width": width, "height": 900}) as page:
        page.goto(address, wait_until="networkidle")
        return page.evaluate(_FETCHED)


def verdict_seconds(page: Page) -> dict[str, float]:
    seconds: dict[str, float] = {}
    for box in page.locator(".coursekit-exercise").all():
        exercise = catalog.by_name()[box.get_attribute("data-name") or ""]
        box.scroll_into_view_if_needed()
        touched = perf_counter()
        box.get_by_role("textbox").click()
        box.locator(".cm-content").press("Control+a")
        page.keyboard.insert_text(solution_source(exercise))
        if exercise.needs:
            continue
        started = perf_counter() if seconds else touched
        page.keyboard.press("Control+Enter")
        status = box.evaluate(_VERDICT)
        seconds[exercise.name] = perf_counter() - started
        if status != "correct":
            print(f"{exercise.name}: {box.get_by_role('status').inner_text()}")
    return seconds


def report_verdicts(chromium: Browser, addresses: list[str]) -> None:
    first, later = {}, {}
    for address in addresses:
        with chromium.new_page() as page:
            page.goto(address)
            timed = list(verdict_seconds(page).items())
        first |= timed[:1]
        later |= timed[1:]
    for kind, seconds in (("First", first), ("Later", later)):
        if seconds:
            slowest = max(seconds, key=seconds.__getitem__)
            print(
                f"{kind} verdicts, {len(seconds)}: median {np.median([*seconds.values()]):.2f} s, "
                f"most {seconds[slowest]:.2f} s ({slowest})"
            )


def in_step(slider: Locator) -> float:
    """Rest on the handle, sweep to the farther end in a second, and leave the handle halfway."""
    page, track = slider.page, slider.bounding_box()
    assert track
    along = slider.evaluate("slider => slider.value / slider.max")
    left, width, y = track["x"] + 8, track["width"] - 16, track["y"] + track["height"] / 2
    x, way = left + along * width, ((along < 0.5) - along) * width
    refreshes = glide(slider, _RECORD, x, y, way)
    page.mouse.click(x + way / 2, y)
    page.wait_for_timeout(1000)
    notches, true, shown = zip(*refreshes, strict=True)
    first, *_, last = 2 * list(np.flatnonzero(np.diff(np.array(notches, int))) + 1)
    return float(np.mean([shown[i] in true[i - 1 : i + 1] for i in range(first, last + 1)]))


def sweep_page(page: Page, name: str) -> dict[str, float]:
    shares = {}
    page.locator(".uncover").evaluate_all("buttons => buttons.forEach(button => button.click())")
    for number, lab in enumerate(page.locator(".coursekit-lab").all(), 1):
        lab.evaluate("lab => lab.scrollIntoView({block: 'center', behavior: 'instant'})")
        page.wait_for_timeout(1000)
        for slider in lab.locator("[type=range]").all():
            shares[f"{name[:6]} lab {number}, {slider.get_attribute('aria-label')}"] = in_step(
                slider
            )
    return shares


def main(site: Path, prefixes: tuple[str, ...]) -> None:
    files = [path for path in site.rglob("*") if path.is_file()]
    print(f"{sum(path.stat().st_size for path in files) / 1e6:.0f} MB in {len(files):,} files")
    print(f"Broken links: {', '.join(broken_links(site)) or 'none'}")
    names = sorted(path.name for path in site.glob("*.html") if path.name.startswith(prefixes))
    with served(site) as near, browser() as chromium:
        loads = {n: max(first_load(chromium, near + n, w) for w in (390, 1400)) for n in names}
        heaviest = max(loads, key=loads.__getitem__)
        median, most = np.median([*loads.values()]) / 1e6, loads[heaviest] / 1e6
        print(f"First load: median {median:.2f} MB, most {most:.2f} MB ({heaviest})")
        report_verdicts(chromium, [near + name for name in names])
        print("\n| Round trip, ms | Sliders | Median | Nine in ten | Worst | Under 0.95 |")
        print("|--:|--:|--:|--:|--:|---|", flush=True)
        for round_trip in _ROUND_TRIPS_MS:
            address, shares = far_away(near, round_trip) if round_trip else near, {}
            for name in names:
                with chromium.new_page(viewport={"width": 1400, "height": 900}) as page:
                    page.goto(address + name)
                    shares |= sweep_page(page, name)
            figures = " | ".join(f"{q:.2f}" for q in np.quantile([*shares.values()], [0.5, 0.1, 0]))
            behind = "; ".join(f"{name} {s:.2f}" for name, s in shares.items() if s < 0.95)
            print(f"| {round_trip} | {len(shares)} | {figures} | {behind} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="the folder that notebooks/build_web.py made")
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="such as week03; default all")
    arguments = parser.parse_args()
    main(arguments.site, tuple(arguments.prefixes) or ("",))
