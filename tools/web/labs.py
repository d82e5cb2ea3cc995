"""A lab on a page: plain form controls over its opening picture, and its frames as files."""

import json
import shutil
from html import escape
from itertools import product
from pathlib import Path

from coursekit.words import listed
from tools.web.pictures import ENLARGE, picture_html
from tools.web.recording import Dial, Recording

_INSTALLED = '<a href="index.html#install">installed course</a>'
_RESET = '<button type="button" class="reset">Reset</button>'


def copy_frames(recording: Recording, notches: list[list[int]], kept: Path, folder: Path) -> None:
    """The pictures, and a list of them with their captions. The last control runs fastest."""
    frames = [recording.frames[setting] for setting in product(*notches)]
    folder.mkdir(parents=True, exist_ok=True)
    for name in {recording.sharp_start, *(picture for picture, _ in frames)}:
        shutil.copyfile(kept / name, folder / name)
    (folder / "frames.json").write_text(json.dumps(frames, ensure_ascii=False), encoding="utf-8")


def lab_html(
    recording: Recording, notches: list[list[int]], address: str, takes_answers: bool = False
) -> str:
    pairs = list(zip(recording.dials, notches, strict=True))
    controls = "".join(_control(dial, kept) for dial, kept in pairs)
    picture = picture_html(f"{address}/{recording.sharp_start}", *recording.size, recording.alt)
    name = escape(f"Lab with {listed([dial.label for dial in recording.dials])}")
    return (
        f'<div class="coursekit-lab" role="group" aria-label="{name}" data-frames="{address}/">'
        f'<div class="controls pst-js-only">{controls}{_RESET}</div>'
        f'<div class="screen">{picture}<p>{escape(recording.first_caption)}</p></div>'
        f'{ENLARGE}<p class="trouble" role="alert"></p>{_limits(pairs, takes_answers)}</div>'
    )


def _control(dial: Dial, notches: list[int]) -> str:
    label, start = f"<span>{escape(dial.label)}</span>", notches.index(dial.start)
    readouts = [dial.readouts[notch] for notch in notches]
    common = f'autocomplete="off" aria-label="{escape(dial.label)}"'
    if dial.kind == "slider":
        now = escape(readouts[start])
        inside = (
            f'<label>{label}<input type="range" max="{len(notches) - 1}" value="{start}" '
            f'aria-valuetext="{now}" {common}></label><span class="readout" aria-hidden="true" '
            f'style="min-width:{max(map(len, readouts))}ch">{now}</span>'
        )
        if dial.plays:
            name = escape(f"Play {dial.label}")
            inside += f'<button aria-pressed="false" aria-label="{name}"></button>'
    elif dial.kind == "switch":
        checked = " checked" if start else ""
        inside = f'<label><input type="checkbox" {common}{checked}>{label}</label>'
    else:
        names = [_on_one_line(text) for text in readouts] if dial.kind == "text" else readouts
        options = "".join(
            f"<option{' selected' if n == start else ''}>{escape(name)}</option>"
            for n, name in enumerate(names)
        )
        inside = f"<label>{label}<select {common}>{options}</select></label>"
        if names[start] != readouts[start]:
            inside += f'<div class="readout">{escape(readouts[start])}</div>'
    known = escape(json.dumps(readouts, ensure_ascii=False))
    return f'<div class="control {dial.kind}" data-readouts="{known}">{inside}</div>'


def _on_one_line(text: str) -> str:
    line = " ".join(text.split()) or "(nothing)"
    return line if len(line) <= 40 else f"{line[:20]} … {line[-17:]}"


def _limits(pairs: list[tuple[Dial, list[int]]], takes_answers: bool) -> str:
    said = []
    if takes_answers:
        said.append(f"The course's code drew these pictures. In the {_INSTALLED}, yours does.")
    if fewer := [
        dial.label for dial, kept in pairs if len(kept) < len(dial.readouts) and dial.kind != "text"
    ]:
        said.append(f"This page offers only some of the values of {escape(listed(fewer))}.")
    if any(dial.kind == "text" for dial, _ in pairs):
        said.append(f"Here you pick from examples. In the {_INSTALLED} you can type your own.")
    return f'<p class="aside">{" ".join(said)}</p>' if said else ""
