"""The course in real JupyterLab, started by `coursekit start`."""

import json
import shutil
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tools.support.jupyterlab_driver import PICTURE, Notebook, drag
from tools.support.made_up_tables import flats
from tools.support.sources import NOTEBOOKS, SOURCES


def at_rest(lab):
    """The sharp picture of the setting that the controls are at, on a dense screen."""
    expect(lab.locator(".coursekit-screen")).to_have_attribute("aria-busy", "false")
    picture = lab.locator(PICTURE)
    width = int(picture.get_attribute("width"))
    expect(picture).to_have_js_property("naturalWidth", 2 * width)
    return picture.get_attribute("src")


@pytest.fixture(scope="module")
def notebook(chromium, address):
    notebook = Notebook(chromium, address, "00_start_here.ipynb", density=2)
    yield notebook
    notebook.close()


@pytest.mark.parametrize("name", [source.stem for source in SOURCES])
def test_every_notebook_opens_and_its_first_lab_follows_a_drag(notebook, name):
    notebook.switch_to(f"{name}.ipynb")
    page = notebook.page
    expect(page.locator(".jp-MarkdownOutput h1").first).to_be_visible()
    if labs := notebook.labs():
        notebook.run_from(labs[0] + 1, "above")
        lab = notebook.cell(labs[0])
        slider, by_key = lab.locator(".widget-slider").first, {}
        for key in ("End", "Home"):
            slider.locator(".noUi-handle").press(key)
            by_key[key] = at_rest(lab)
        assert by_key["Home"] != by_key["End"]
        drag(slider, 1)
        expect(lab.locator(PICTURE)).to_have_attribute("src", by_key["End"])
        expect(lab).not_to_contain_text("could not be drawn")
    assert notebook.errors() == []
    expect(page.locator("mjx-merror")).to_have_count(0)


def test_a_glossary_link_leads_to_its_section(chromium, address):
    notebook = Notebook(chromium, address, "glossary.ipynb")
    link = notebook.page.locator(
        '.jp-MarkdownOutput a[href*="week06"][href*="Learning-curves"]'
    ).first
    link.click()
    expect(notebook.page.locator("h2", has_text="6. Learning curves")).to_be_in_viewport()
    notebook.wait_until_idle()
    notebook.close()


def test_an_uploaded_table_is_diagnosed(notebook, tmp_path):
    table = flats(200).assign(notes=[f"{i} {'word ' * 12_000}" for i in range(200)])
    table.to_csv(tmp_path / "flats.csv", index=False)  # 12 MB, past Jupyter's usual limit
    notebook.switch_to("your_own_data.ipynb")
    notebook.run_from(notebook.labs()[0], "above")
    form = notebook.cell("labs.choose_table")
    with notebook.page.expect_file_chooser() as chooser:
        form.get_by_text("or upload").click()
    chooser.value.set_files(tmp_path / "flats.csv")
    expect(form).to_contain_text("flats.csv: 200 rows and 6 columns. Pick the target.")
    form.locator("select").select_option("city")
    expect(form).to_contain_text("Target: city.")
    notebook.run_all()
    expect(notebook.cell("result = diagnose")).to_contain_text(
        "predicting 'city', one of 3 classes"
    )
    expect(notebook.cell("labs.anomalies").locator(".noUi-handle")).to_be_visible()
    assert notebook.errors() == []


def test_a_learner_drags_a_slider_and_solves_an_exercise(chromium, address, home):
    notebook = Notebook(chromium, address, density=2)
    page = notebook.page
    notebook.run_all()

    lab = notebook.cell("flipper_rule(flippers, is_gentoo).show")
    before = lab.locator(PICTURE).get_attribute("src")
    drag(lab, 1, release=False)
    expect(lab).to_contain_text("longer than 232 mm")
    page.mouse.up()
    assert at_rest(lab) != before

    asked = notebook.cell('problem("accuracy_by_hand")')
    asked.get_by_label("accuracy").press_sequentially("4\n")
    expect(asked).to_contain_text("Divide it by the number of birds")
    asked.get_by_text("Show the steps").click()
    expect(asked.get_by_text("Four of five are right")).to_be_visible()
    asked.get_by_label("accuracy").fill("0,8")
    asked.get_by_role("button", name="Check").click()
    expect(asked).to_contain_text("✓ Correct")
    search = notebook.cell("my.accuracy(")
    expect(search).to_contain_text("This cell ran the course's accuracy.")

    for body, verdict in (("np.sum", "number of right predictions"), ("np.mean", "✓ Correct")):
        exercise = notebook.cell("def accuracy")
        exercise.locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(f"def accuracy(p, y): return {body}(p == y)\ncheck(accuracy)")
        page.keyboard.press("Control+Enter")
        expect(exercise).to_contain_text(verdict)
    own_lab = notebook.cell("is_gentoo, accuracy).show")
    own_lab.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(own_lab).to_contain_text("Running your accuracy.")
    notebook.cell("my.accuracy(").locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(search).to_contain_text("This cell ran your accuracy.")

    notebook.restart_kernel()
    notebook.run_all()
    expect(notebook.cell('problem("accuracy').get_by_label("accuracy")).to_have_value("0,8")
    expect(notebook.cell('quiz("review")').get_by_label("accuracy")).to_have_value("")

    progress = json.loads((home / "course/.coursekit/progress.json").read_text())
    assert progress["entries"] == {"accuracy": "correct"}
    notebook.close()


def test_a_notebook_reads_before_it_is_run_and_its_quiz_marks_itself(notebook, home):
    shutil.copy(NOTEBOOKS / "week01_linear_regression.ipynb", home / "course/shipped.ipynb")
    notebook.switch_to("shipped.ipynb")
    expect(notebook.cell("labs.descent").locator(".jp-RenderedImage img")).to_be_visible()
    quiz = notebook.cell('quiz("week01")')
    quiz.get_by_text("Unsupervised learning").click()
    expect(quiz.get_by_text("That makes it supervised")).to_be_visible()
    expect(notebook.page.get_by_text("model not found")).to_have_count(0)

    notebook.run_all()
    quiz.get_by_label("Regression").check()
    expect(quiz).to_contain_text("1 of 5 answered, 1 right")


def test_a_message_pasted_into_the_spam_lab_stays_text(notebook):
    notebook.switch_to("week07_support_vector_machines.ipynb")
    notebook.run_all()
    lab = notebook.cell("labs.spam_filter")
    picture = lab.locator(PICTURE)
    before = picture.get_attribute("src")
    lab.locator("textarea").fill("<marquee>meeting</marquee> $x^2$ \\(y\\) привет")
    expect(lab.locator(".coursekit-caption")).to_contain_text("привет")
    assert picture.get_attribute("src") != before
    expect(lab.locator("marquee, mjx-container")).to_have_count(0)


def test_the_server_wants_its_token(address):
    with pytest.raises(HTTPError, match="403") as refusal:
        build_opener(ProxyHandler({})).open(address.split("/lab")[0] + "/api/contents")
    refusal.value.close()
