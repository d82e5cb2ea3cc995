"""Picture, caption and controls belong to one setting, whatever happens to the page or kernel."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from tools.support.jupyterlab_driver import PICTURE, Notebook, drag, started_course
from tools.support.made_up_tables import flats
from tools.support.sources import NOTEBOOKS

# The picture is one shade of gray and the caption names it, so a test can see that they agree.
LAB = """
import time, numpy as np
from coursekit.live import Choice, Lab, Reading, Slider, Switch, progress_bar
drawn = []
lab = Lab("A shade of gray.")
(ax,) = lab.axes
@lab.draws(
    k=Slider.linear("k", 0, 2, 0.1, start=0.5, plays=True),
    dark=Switch("dark"),
    how=Choice("how", ["plain", "random", "endless"]),
)
def draw(k, dark, how):
    drawn.append(k)
    while how == "endless" and dark and k == 0:
        time.sleep(0.01)
    shade = np.random.default_rng().integers(250) if how == "random" else round(k * 100)
    shade += 0 if dark or how == "random" else 50
    ax.imshow([[shade]], cmap="gray", vmin=0, vmax=255, aspect="auto")
    return Reading(f"k is {k:g}, shade {shade}.", shade=shade)
list(progress_bar(range(3), "Getting ready"))
lab.show()"""
QUIZ = 'from coursekit import quiz\nquiz("week01")'
RATER = """
from coursekit.labs.week09 import Titles, rate_films
titles = Titles(["Heat", "Fargo", "Alien"], [1995, 1996, 1979], [3, 2, 1])
rate_films(titles, [[1], [2], [3]], [3, 3, 3], 1)"""
FORM = "from coursekit.labs.own_data import choose_table\nchoice = choose_table()"
# Keeps the kernel busy until the test lets it go.
BUSY = """
import os, time
while not os.path.exists("go"):
    time.sleep(0.02)
os.remove("go")"""
WIDGETS = "from ipywidgets.widgets.widget import _instances\nlen(_instances)"
# A server's configuration, with which it connects no page to a kernel until the test lets it.
DELAYED = """
import asyncio, os
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
class Delayed(ZMQChannelsWebsocketConnection):
    async def prepare(self):
        while os.path.exists(os.path.join(os.environ["JUPYTER_CONFIG_DIR"], "wait")):
            await asyncio.sleep(0.05)
        await super().prepare()
c.ServerApp.kernel_websocket_connection_class = Delayed"""
IS_CHANGED = "jupyterapp.shell.currentWidget.context.model.dirty"
SEEN = """screen => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d'), image = screen.querySelector('img');
    pen.drawImage(image, image.naturalWidth / 2, image.naturalHeight / 2, 1, 1, 0, 0, 1, 1);
    return [pen.getImageData(0, 0, 1, 1).data[0], screen.textContent] }"""


def write(home, name, *cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    (home / "course").mkdir(exist_ok=True)
    nbformat.write(notebook, home / "course" / f"{name}.ipynb")
    return f"{name}.ipynb"


@pytest.fixture(scope="module")
def tab(chromium, address):
    notebook = Notebook(chromium, address, "00_start_here.ipynb", density=2)
    yield notebook
    notebook.close()


@pytest.fixture
def opened(tab, home, request):
    """Opens a notebook of these cells, and runs all of them or the first few."""

    def open_with(*cells, run=None):
        tab.switch_to(write(home, re.sub(r"\W", "", request.node.name), *cells))
        tab.run_from(run, "above") if run else tab.run_all()
        return tab

    yield open_with
    assert tab.errors() == []


def expect_true(lab, k=None):
    screen = lab.locator(".coursekit-screen")
    if k is not None:
        expect(lab.locator(".widget-readout")).to_have_text(k)
        expect(screen).to_contain_text(f"k is {k},")
    expect(screen).to_have_attribute("aria-busy", "false")
    expect_shade_as_named(screen)


def expect_shade_as_named(output):
    shade, caption = output.evaluate(SEEN)
    assert abs(shade - int(re.search(r"shade (\d+)", caption)[1])) <= 2


def expect_still(cell, k):
    output = cell.locator(".jp-OutputArea")
    expect(output).to_contain_text(f"k is {k},")
    expect(output).to_contain_text(f"k: {k}; dark: off; how: plain")
    expect(output.locator("img")).to_have_js_property("complete", True)
    expect(output.locator("img")).to_have_js_property("clientWidth", 640)
    expect_shade_as_named(output)


def expect_off(notebook, k):
    lab = notebook.cell(0)
    expect(lab).to_contain_text("Switched off")
    drag(lab, 0.1)
    expect_true(lab, k)
    for control in lab.locator(".coursekit-lab").locator("input, select, button").all():
        expect(control).to_be_disabled()
    expect(notebook.page.get_by_text(re.compile("model not found|Box.children"))).to_have_count(0)


def hold_every_notch(lab):
    for share in (0, 1):
        drag(lab, share)
    for notch in range(19, -1, -1):
        lab.locator(".noUi-handle").press("ArrowLeft")
        expect_true(lab, f"{notch / 10:g}")


def test_a_drag_needs_no_kernel_once_the_frames_are_there_and_waits_visibly_if_not(opened, home):
    notebook = opened(LAB, BUSY, "print('at', lab.settings['k'], lab.reading['shade'])", run=1)
    lab = notebook.cell(0)
    hold_every_notch(lab)
    notebook.start_cell(1)
    drag(notebook.cell(0), 0.75, release=False)
    expect_true(lab, "1.5")
    notebook.page.mouse.up()
    lab.get_by_label("dark").check()
    lab.locator("select").select_option("random")  # two changes away, so not drawn ahead
    expect(lab.locator(".coursekit-stage")).to_have_css("opacity", "0.35")
    expect(lab).to_contain_text("k is 1.5,")
    lab.locator("select").select_option("plain")
    drag(lab, 1)
    notebook.page.wait_for_timeout(300)
    notebook.start_cell(2)
    (home / "course/go").touch()
    expect(notebook.cell(2)).to_contain_text("at 2.0 200")
    expect_true(notebook.cell(0), "2")


def test_a_random_picture_keeps_its_caption_and_gets_sharp(opened):
    lab = opened(LAB).cell(0)
    lab.locator("select").select_option("random")
    for share in (0.9, 0.2):
        drag(lab, share)
        expect_true(lab)
        expect(lab.locator(PICTURE)).to_have_js_property("naturalWidth", 1280)
        expect(lab.locator(PICTURE)).to_have_js_property("clientWidth", 640)
        expect_true(lab, f"{2 * share:g}")


def test_typed_values_and_the_play_button(opened):
    notebook = opened(LAB)
    lab, keyboard = notebook.cell(0), notebook.page.keyboard
    for typed, key, k in [
        ("0.62", "Enter", "0.6"),
        ("1,28", "Tab", "1.3"),
        ("1.5 or so", "Enter", "1.3"),
        ("0.2", "Escape", "1.3"),
        ("-1e9", "Enter", "0"),
        ("17e-1", "Tab", "1.7"),
    ]:
        lab.locator(".widget-readout").click()
        keyboard.press("ControlOrMeta+a")
        keyboard.type(typed)
        keyboard.press(key)
        expect_true(lab, k)
    lab.get_by_title("Play").click()
    expect_true(lab, "2")
    lab.get_by_title("Play").click()
    expect(lab.locator(".widget-readout")).to_have_text(re.compile(r"^0\.\d"))
    lab.get_by_title("Pause").click()
    paused = lab.locator(".widget-readout").text_content()
    notebook.page.wait_for_timeout(800)
    expect_true(lab, paused)


def test_enter_goes_to_a_problems_empty_box_and_then_checks(opened):
    notebook = opened('from coursekit import problem\nproblem("two_partial_derivatives")')
    notebook.cell(0).get_by_label("∂f/∂x").click()
    notebook.page.keyboard.type("12\n-3\n")
    expect(notebook.cell(0)).to_contain_text("Correct")


def test_the_arrow_keys_work_after_a_click_on_the_track(opened):
    notebook = opened(LAB)
    lab = notebook.cell(0)
    lab.locator(".noUi-base").click()
    expect_true(lab, "1")
    notebook.page.keyboard.press("ArrowRight")
    expect_true(lab, "1.1")


def test_a_lab_whose_cell_comes_back_is_alive_and_leaks_no_widget(opened):
    notebook = opened(LAB, QUIZ, WIDGETS)
    count = notebook.cell(2).locator(".jp-OutputArea-output")
    before = count.text_content()
    for steps, k in [
        (["delete-cell", "undo-cell-action"], 1),
        (["cut-cell", "paste-cell-above"], 2),
        (["delete-cell", "run-all-cells", "undo-cell-action"], 0),
    ]:
        notebook.select(0)
        for step in steps:
            notebook.command(f"notebook:{step}")
        notebook.run_from(1, "below")
        drag(notebook.cell(0), k / 2)
        expect_true(notebook.cell(0), str(k))
    notebook.run_all()
    expect(count).to_have_text(before)


def test_copies_of_a_lab_keep_its_picture_when_it_is_run_again(opened):
    notebook = opened(LAB)
    drag(notebook.cell(0), 1)
    expect_true(notebook.cell(0), "2")
    notebook.command("notebook:copy-cell")
    notebook.command("notebook:paste-cell-below")
    notebook.run_from(1, "above")
    expect_still(notebook.cell(1), "2")
    notebook.command("notebook:paste-cell-below")
    expect_still(notebook.cell(2), "2")
    expect_true(notebook.cell(0), "0.5")


def test_an_export_shows_the_lab_and_the_quiz_as_they_are_left(opened, chromium, home, tmp_path):
    notebook = opened(LAB, QUIZ)
    page = notebook.page
    notebook.command("docmanager:save")
    drag(notebook.cell(0), 0.9)
    expect_true(notebook.cell(0), "1.8")
    assert page.evaluate(IS_CHANGED)
    notebook.command("docmanager:save")
    notebook.cell(1).get_by_label("Unsupervised learning").check()
    expect(notebook.cell(1)).to_contain_text("1 of 5 answered")
    page.wait_for_function(IS_CHANGED)
    page.get_by_role("menuitem", name="File").click()
    page.get_by_text("Save and Export Notebook As").click()
    page.get_by_role("menuitem", name="HTML", exact=True).click()
    with page.expect_download() as download:
        page.locator(".jp-Dialog .jp-mod-accept").click()
    download.value.save_as(tmp_path / "menu.html")
    saved = home / "course" / Path(download.value.suggested_filename).with_suffix(".ipynb")
    convert = [sys.executable, "-m", "nbconvert", "--to=html", "--output", tmp_path / "command"]
    subprocess.run([*convert, saved], check=True)

    for name in ("menu.html", "command.html"):
        with chromium.new_context(offline=True) as window:
            export = window.new_page()
            export.goto((tmp_path / name).as_uri())
            lab, quiz = export.locator(".jp-CodeCell").all()
            expect_still(lab, "1.8")
            expect(quiz.get_by_text(re.compile(r"^[1-5]\. "))).to_have_count(5)
            expect(quiz.get_by_text("That makes it supervised")).to_be_visible()
            for output in export.locator(".jp-OutputArea").all():
                assert not re.search(r"(?i)kernel|run th\w+ cell|<", output.inner_text())


def test_nothing_is_drawn_ahead_off_screen(opened):
    notebook = opened(
        "\n" * 60 + "print('\\n' * 80)", LAB, "print('\\n' * 80)", "len(drawn)", run=1
    )

    def drawn():
        notebook.cell(3)
        notebook.page.wait_for_timeout(1000)
        notebook.run_from(3, "below")
        return int(notebook.cell(3).locator(".jp-OutputArea-output").text_content())

    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.node.style.display = 'none'")
    notebook.run_from(1, "below")
    notebook.cell(3)
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.node.style.display = ''")
    assert drawn() == 1
    expect(notebook.cell(1).locator(PICTURE)).to_be_in_viewport()
    notebook.page.wait_for_timeout(2000)
    assert drawn() > 5


def test_the_stop_button_ends_an_endless_frame(opened):
    notebook = opened(LAB)
    lab = notebook.cell(0)
    lab.get_by_label("dark").check()
    drag(lab, 0)
    lab.locator("select").select_option("endless")
    expect(lab.locator(".coursekit-stage")).to_have_css("opacity", "0.35")
    notebook.page.wait_for_timeout(1500)
    notebook.page.locator('[data-command="notebook:interrupt-kernel"]').click()
    expect(lab).to_contain_text("Interrupted")
    drag(lab, 0.5)
    expect_true(lab, "1")


def test_a_star_goes_to_the_film_that_was_on_the_page(opened, home):
    notebook = opened(RATER, BUSY, run=1)
    rater = notebook.cell(0)
    expect(rater.locator(".widget-toggle-buttons")).to_have_count(3)
    notebook.start_cell(1)
    rater.get_by_placeholder("part of its title").fill("alien")
    rater.locator(".widget-hbox", has_text="Heat").get_by_text("5★").click()
    (home / "course/go").touch()
    expect(rater).to_contain_text("From your 1 rating")
    ratings = home / "course/.coursekit/film_ratings.json"
    assert json.loads(ratings.read_text())["entries"] == {"Heat (1995)": "5"}
    ratings.unlink()


@pytest.mark.parametrize("end", [Notebook.restart_kernel, Notebook.stop_kernel])
def test_a_lab_that_loses_its_kernel_goes_off_at_its_last_picture(opened, end):
    notebook = opened(LAB)
    drag(notebook.cell(0), 0.75)
    expect_true(notebook.cell(0), "1.5")
    end(notebook)
    expect_off(notebook, "1.5")
    notebook.reload()
    expect_still(notebook.cell(0), "1.5")

    notebook.cell(0).locator(".jp-InputPrompt").click()
    notebook.page.get_by_role("menuitem", name="Kernel").click()
    notebook.page.get_by_text("Restart Kernel and Run up to Selected Cell…").click()
    notebook.page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect_true(notebook.cell(0), "0.5")
    drag(notebook.cell(0), 1)
    expect_true(notebook.cell(0), "2")


def test_everything_outlives_a_reload_and_shows_on_later_days_before_the_server_answers(
    chromium, tmp_path
):
    name = write(tmp_path, "days", LAB, QUIZ, RATER, FORM)
    flats(60).to_csv(tmp_path / "course/flats.csv", index=False)
    with started_course(tmp_path, plain=True) as address:
        notebook = Notebook(chromium, address, name)
        notebook.run_all()
        drag(notebook.cell(0), 0.1)
        notebook.reload()
        expect_true(notebook.cell(0), "0.2")
        notebook.page.close()
        notebook = Notebook(chromium, address, name)
        drag(notebook.cell(0), 0.9)
        expect_true(notebook.cell(0), "1.8")
        notebook.cell(1).get_by_role("radio").first.check()
        expect(notebook.cell(1)).to_contain_text("1 of 5 answered")
        notebook.cell(2).get_by_text("4★").first.click()
        expect(notebook.cell(2)).to_contain_text("From your 1 rating")
        notebook.cell(3).get_by_placeholder("type a path").fill("flats.csv")
        notebook.page.keyboard.press("Enter")
        expect(notebook.cell(3)).to_contain_text("flats.csv: 60 rows")
        notebook.command("docmanager:save")
    expect(notebook.cell(0)).to_contain_text("Switched off")
    notebook.page.close()

    (tmp_path / "config/jupyter_server_config.py").write_text(DELAYED)
    with started_course(tmp_path, plain=True) as address:
        notebook = Notebook(chromium, address, name)
        notebook.command("docmanager:save")
        (tmp_path / "config/wait").touch()
        notebook.page.reload()
        cells = notebook.page.locator(".jp-CodeCell")
        expect_still(cells.first, "1.8")
        expect(cells.first.get_by_text("Run the cells down to this one")).to_be_visible()
        for index, kept in enumerate(["1 of 5 answered", "your 1 rating", "60 rows"], 1):
            expect(cells.nth(index)).to_contain_text(kept)
        (tmp_path / "config/wait").unlink()
        notebook.wait_until_idle()
        expect_still(cells.first, "1.8")
        notebook.close()
    saved = (tmp_path / "course" / name).read_text()
    assert "vnd.jupyter.widget" not in saved


def test_a_notebook_saved_with_widget_state_opens_whole_and_loses_it_when_run(tab, home):
    path = home / "course/with_state.ipynb"
    shutil.copy(Path(__file__).with_name("saved_with_widget_state.ipynb"), path)
    with NotebookNotary(data_dir=str(home / "data")) as notary:
        notary.sign(nbformat.read(path, 4))
    tab.switch_to(path.name)
    tab.run_from(1, "below")
    tab.reload()
    expect_off(tab, "1.5")
    tab.run_all()
    expect_true(tab.cell(0), "0.5")
    tab.command("docmanager:save")
    assert "vnd.jupyter.widget" not in path.read_text()


def test_a_notebook_partly_run_over_its_shipped_outputs_still_reads(chromium, address, home):
    shutil.copy(NOTEBOOKS / "week01_linear_regression.ipynb", home / "course/shipped.ipynb")
    notebook = Notebook(chromium, address, "shipped.ipynb")
    first, second = notebook.labs()[:2]
    notebook.run_from(first + 1, "above")
    expect(notebook.cell(first).locator(PICTURE)).to_be_visible()
    notebook.reload()
    for index in (first, second):
        lab = notebook.cell(index)
        expect(lab.locator(".jp-OutputArea img")).to_have_js_property("naturalWidth", 1800)
        expect(lab).to_contain_text("J = ")
    expect(notebook.cell(first)).to_contain_text("Run the cells down to this one")
    expect(notebook.page.get_by_text(re.compile("model not found|Box.children"))).to_have_count(0)
    notebook.close()
