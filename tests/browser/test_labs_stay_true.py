"""Picture, caption and controls belong to one setting, whatever happens to the page or kernel."""

import json
import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from support.jupyterlab_driver import PICTURE, Notebook, drag, started_course
from support.made_up_tables import flats
from support.sources import NOTEBOOKS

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
    shade, caption = screen.evaluate(SEEN)
    assert abs(shade - int(re.search(r"shade (\d+)", caption)[1])) <= 2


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
    expect_off(notebook, "1.5")

    notebook.cell(0).locator(".jp-InputPrompt").click()
    notebook.page.get_by_role("menuitem", name="Kernel").click()
    notebook.page.get_by_text("Restart Kernel and Run up to Selected Cell…").click()
    notebook.page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect_true(notebook.cell(0), "0.5")
    drag(notebook.cell(0), 1)
    expect_true(notebook.cell(0), "2")


def test_everything_outlives_a_reload_and_is_there_but_off_on_later_days(chromium, tmp_path):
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

    with started_course(tmp_path, plain=True) as address:
        for _day in range(2):
            notebook = Notebook(chromium, address, name)
            expect_off(notebook, "1.8")
            for index, kept in enumerate(["1 of 5 answered", "your 1 rating", "60 rows"], 1):
                cell = notebook.cell(index)
                expect(cell).to_contain_text(kept)
                expect(cell).to_contain_text("Switched off")
                widgets = cell.locator(".coursekit-guarded")
                expect(widgets.locator(":is(input, select, button):enabled")).to_have_count(0)
            notebook.command("docmanager:save")
            notebook.close()

        notebook = Notebook(chromium, address, name)
        notebook.command("notebook:clear-all-cell-outputs")
        expect(notebook.page.locator(PICTURE)).to_have_count(0)
        notebook.run_from(1, "above")
        expect_true(notebook.cell(0), "0.5")
        notebook.command("docmanager:save")
        notebook.close()
    saved = (tmp_path / "course" / name).read_text()
    assert saved.count('"shown"') == 1 and "Fargo (1996)" not in saved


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
