"""One week of the web edition, built for real and used in Chromium under a sub-path."""

import io
import json
from functools import partial
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from coursekit.exercises import catalog, lookup, tasks
from tools.support.lesson_runner import run_lesson
from tools.support.site_links import broken_links
from tools.web import drawing
from tools.web.course import read_pages
from tools.web.site import build

pytestmark = pytest.mark.filterwarnings("ignore::sphinx.deprecation.RemovedInSphinx11Warning")

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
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
def visit(visitor):
    return partial(visitor.open, f"{WEEK.name}.html")


def lab_with(page, label):
    lab = page.locator(".coursekit-lab", has=page.get_by_label(label, exact=True))
    lab.evaluate("lab => lab.scrollIntoView({block: 'center', behavior: 'instant'})")
    lab.locator(".uncover").evaluate_all("all => all.forEach(button => button.click())")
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
    page = visit(**PHONE)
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


def swipe(page, x, y, right, down):
    touch = page.context.new_cdp_session(page)
    path = [{"x": x + right * n / 10, "y": y + down * n / 10} for n in range(11)]
    steps = [("touchStart", path[:1]), *(("touchMove", [p]) for p in path[1:]), ("touchEnd", [])]
    for kind, points in steps:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_finger_moves_a_slider_only_sideways_and_reset_moves_it_back(visit):
    page = visit(**PHONE)
    lab = lab_with(page, "degree")
    slider, caption = lab.get_by_role("slider"), lab.locator(".coursekit-caption")
    start, said, track = slider.input_value(), caption.text_content(), slider.bounding_box()
    swipe(page, track["x"] + 10, track["y"] + track["height"] / 2, track["width"], 0)
    expect(slider).to_have_value(slider.get_attribute("max"))
    expect(caption).not_to_have_text(said)
    lab.get_by_role("button", name="Reset").click()
    expect(slider).to_have_value(start)
    expect(caption).to_have_text(said)

    track, top = slider.bounding_box(), page.evaluate("scrollY")
    swipe(page, track["x"] + track["width"] - 10, track["y"] + track["height"] / 2, 0, -200)
    page.wait_for_function("top => scrollY > top", arg=top)
    assert slider.input_value() == start


def test_on_a_phone_a_picture_enlarges_and_the_drawer_closes(visit):
    page = visit(**PHONE)
    still = page.locator(".still:visible").first
    small = still.locator("img").bounding_box()["width"]
    still.get_by_label("Enlarge the picture").check()
    assert still.locator("img").bounding_box()["width"] > 1.3 * small
    page.locator(".secondary-toggle:visible").tap()
    page.locator("dialog[open] a[href^='#']:visible").nth(2).tap()
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_the_front_page_has_a_working_lab_on_a_phones_first_screen(visitor):
    lab = visitor.open("", **PHONE).locator(".coursekit-lab")
    expect(lab.locator("img")).to_be_in_viewport(ratio=1)
    said = lab.locator(".coursekit-caption").text_content()
    lab.get_by_role("slider").press("End")
    expect(lab.locator(".coursekit-caption")).not_to_have_text(said)


def test_the_answer_to_a_prediction_is_covered_until_it_is_asked_for(visit):
    page = visit()
    answer = page.locator(".after-prediction", has=page.locator("img")).first
    expect(answer.locator("img")).to_be_hidden()
    answer.get_by_role("button", name="I have made my prediction").click()
    expect(answer.locator("img")).to_be_visible()
    page.reload()
    expect(answer.locator("img")).to_be_visible()


def test_frames_wait_until_their_lab_is_near(visit, visitor):
    page = visit()
    page.wait_for_load_state("networkidle")
    assert not [url for url in visitor.asked if url.endswith("frames.json")]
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
    expect(lab.locator(".coursekit-screen")).to_have_attribute("aria-busy", "false")
    expect(lab.locator(".trouble")).to_be_empty()


def test_a_still_picture_is_tried_again_too(visit):
    page = visit()
    page.route("**/pictures/*", lambda route: route.abort())
    page.reload()
    picture = page.locator(".still:visible img").last
    with page.expect_event("requestfailed"):
        picture.scroll_into_view_if_needed()
    page.unroute("**/pictures/*")
    page.wait_for_function("image => image.naturalWidth", arg=picture.element_handle())


def test_a_quiz_explains_each_pick_and_counts_the_first(visit):
    page = visit()
    quiz = page.locator(".coursekit-quiz")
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
    page.reload()
    expect(quiz.locator(".score")).to_contain_text(f"2 of {len(questions)} answered, 1 right.")

    page.get_by_role("link", name="Your progress").first.click()
    expect(page.locator("#lessons")).to_contain_text(f"1 of {len(questions)}, 1 to try again")
    pick(0, right=True)
    expect(page.locator("#lessons td").last).to_have_text(f"2 of {len(questions)}")


def test_exercises_offer_hints_and_nothing_speaks_of_a_kernel(visit):
    article = visit().locator("article")
    own = [task for task in tasks.by_name().values() if task.notebook == WEEK.name]
    expect(article.locator(".your-turn")).to_have_count(len(own))
    expect(article.locator(".coursekit-exercise")).to_have_count(len(catalog.by_week()["week02"]))
    expect(article.get_by_text("Hint 2 of").first).to_be_hidden()
    article.get_by_text("Hint 1 of").first.click()
    expect(article.get_by_text("Hint 2 of").first).to_be_visible()
    for words in ("Not attempted", "Once yours", "Restart Kernel", "get its controls", "\\theta"):
        assert words not in article.text_content()
    assert article.locator("math mfrac").first.bounding_box()["height"] > 20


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
