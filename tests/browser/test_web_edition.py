"""One week of the web edition, built for real and used in Chromium under a sub-path."""

import io
import json
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from coursekit.exercises import catalog, lookup, tasks
from tools.support.lesson_runner import run_lesson
from tools.support.site_links import broken_links
from tools.support.site_server import served
from tools.web import drawing
from tools.web.course import read_pages
from tools.web.site import build

pytestmark = pytest.mark.filterwarnings("ignore::sphinx.deprecation.RemovedInSphinx11Warning")

(WEEK,) = (page for page in read_pages() if page.name.startswith("week02"))


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    return tmp_path_factory.mktemp("frames")


@pytest.fixture(scope="module")
def site(tmp_path_factory, kept, chromium):
    site = tmp_path_factory.mktemp("site")
    build([WEEK], site, kept)
    return site


@pytest.fixture
def visit(chromium, site):
    """Opens the week. Afterwards, nothing may have failed or been asked of anyone else."""
    asked, faults = [], []

    def visit(**device):
        page = chromium.new_page(**device)
        page.set_default_timeout(120_000)
        page.on("request", lambda request: asked.append(request.url))
        page.on("response", lambda response: response.status < 400 or faults.append(response.url))
        page.on("pageerror", faults.append)
        page.goto(f"{address}{WEEK.name}.html")
        return page

    with served(site) as address:
        visit.asked = asked
        yield visit
        for context in chromium.contexts:
            context.close()
    assert not faults
    assert asked and all(url.startswith((address, "data:")) for url in asked)


def lab_with(page, label):
    lab = page.locator(".coursekit-lab", has=page.get_by_label(label, exact=True))
    lab.evaluate("lab => lab.scrollIntoView({block: 'center', behavior: 'instant'})")
    return lab


def assert_shows(lab, name, **settings):
    """The picture is nearer to this setting's own than to the next degree's."""
    real = run_lesson("week02").lab(name)
    expect(lab.locator(".coursekit-caption")).to_have_text(real.at(**settings).caption)
    with urlopen(lab.locator("img").evaluate("image => image.src")) as file:
        shown = np.array(Image.open(io.BytesIO(file.read())), float)
    other = settings | {"degree": settings["degree"] - 1}
    own, wrong = (
        (np.abs(real.at(**s).pixels[..., :3] - shown) > 90).sum() for s in (settings, other)
    )
    assert own < wrong / 5


def test_a_drag_a_key_and_a_switch_each_show_the_real_labs_frame(visit):
    page = visit()
    degrees = run_lesson("week02").lab("curves").controls["degree"].values
    lab = lab_with(page, "degree")
    track = lab.get_by_role("slider").bounding_box()
    page.mouse.move(track["x"] + 8, track["y"] + track["height"] / 2)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"], steps=10)
    assert_shows(lab, "curves", degree=degrees[-1])
    page.mouse.up()
    page.keyboard.press("ArrowLeft")
    lab.get_by_label("add √x").check()
    assert_shows(lab, "curves", degree=degrees[-2], root=True)
    expect(lab.get_by_role("slider")).to_have_attribute("aria-valuetext", str(degrees[-2]))


def test_it_fits_a_phone_and_answers_to_touch(visit):
    page = visit(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    lab = lab_with(page, "degree")
    track = lab.get_by_role("slider").bounding_box()
    page.touchscreen.tap(track["x"] + track["width"] - 3, track["y"] + track["height"] / 2)
    assert_shows(
        lab, "curves", degree=run_lesson("week02").lab("curves").controls["degree"].values[-1]
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.locator(".primary-toggle:visible").tap()
    page.get_by_role("link", name="Credits and terms").tap()
    expect(page.locator("article")).to_contain_text("GroupLens")


def test_frames_wait_until_their_lab_is_near(visit):
    page = visit()
    page.wait_for_load_state("networkidle")
    assert not [url for url in visit.asked if url.endswith("frames.json")]
    assert (
        page.evaluate("performance.getEntries().reduce((n, e) => n + (e.transferSize ?? 0), 0)")
        < 1.5e6
    )
    with page.expect_request("**/frames.json"):
        lab_with(page, "degree")


def test_a_picture_that_fails_to_load_is_owned_up_to_and_tried_again(visit):
    page = visit()
    page.route("**/labs/**/frames.json", lambda route: route.abort())
    lab = lab_with(page, "degree")
    lab.get_by_role("slider").press("End")
    expect(lab.get_by_role("alert")).to_contain_text("did not load")
    expect(lab.locator(".coursekit-screen")).to_have_attribute("aria-busy", "true")
    page.unroute("**/labs/**/frames.json")
    lab.get_by_role("slider").press("ArrowLeft")
    expect(lab.locator(".coursekit-screen")).to_have_attribute("aria-busy", "false")
    expect(lab.locator(".trouble")).to_be_empty()


def test_a_quiz_explains_each_pick_and_counts_the_first(visit):
    quiz = visit().locator(".coursekit-quiz")
    questions = lookup.questions("week02")

    def pick(number, right):
        options = questions[number].shuffled(seed=questions[number].text)
        place = next(n for n, option in enumerate(options) if option.right == right)
        asked = quiz.get_by_role("group").nth(number)
        asked.get_by_role("button").nth(place).press("Enter")
        expect(asked.get_by_role("status")).to_contain_text(options[place].why.replace("`", ""))

    pick(0, right=False)
    pick(0, right=True)
    pick(1, right=True)
    expect(quiz.locator(".score")).to_contain_text(f"2 of {len(questions)} answered, 1 right.")


def test_exercises_offer_hints_and_nothing_speaks_of_a_kernel(visit):
    article = visit().locator("article")
    own = [task for task in tasks.by_name().values() if task.notebook == WEEK.name]
    expect(article.locator(".your-turn")).to_have_count(len([*catalog.by_week()["week02"], *own]))
    article.get_by_text("Hint 1 of").first.click()
    expect(article.get_by_text("Hint 2 of").first).to_be_visible()
    for words in ("Not attempted", "Once yours", "Restart Kernel", "get its controls", "\\theta"):
        assert words not in article.text_content()
    assert article.locator("math mfrac").first.bounding_box()["height"] > 20


@pytest.mark.parametrize("query", ["normal+equation", "ggplot2"])
def test_search_puts_the_week_before_the_credits_and_quotes_its_lesson(visit, query):
    page = visit()
    page.goto(page.url.replace(f"{WEEK.name}.html", f"search.html?q={query}"))
    expect(page.locator("#search-results a").first).to_contain_text("Week 2")
    assert "Contents" not in page.locator("#search-results .context").first.text_content()


def test_a_formula_keeps_its_comma_on_a_phone(visit):
    page = visit(viewport={"width": 390, "height": 800})
    after = page.locator("span.math").evaluate_all(
        "all => all.map(m => [m.nextSibling?.data?.[0], getComputedStyle(m.parentNode).whiteSpace])"
    )
    assert {wrapping for mark, wrapping in after if mark == ","} == {"nowrap"}


def test_every_link_leads_somewhere(site):
    assert broken_links(site) == []
    planted = site / "planted.html"
    planted.write_text('<a href="index.html#nowhere"></a><img src="https://example.com/a.png">')
    assert len(broken_links(site)) == 2
    planted.unlink()


def test_a_second_build_runs_no_lesson(site, kept, monkeypatch):
    monkeypatch.delattr(drawing, "run_cell")
    recordings, _ = drawing.recorded(WEEK, kept)
    assert list(recordings) == WEEK.lab_cells
    for number, recording in recordings.items():
        listed = site / "labs" / WEEK.name / str(number) / "frames.json"
        assert set(map(tuple, json.loads(listed.read_bytes()))) == set(recording.frames.values())
