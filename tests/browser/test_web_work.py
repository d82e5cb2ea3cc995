"""Writing, checking, keeping and finding things on the web edition, in Chromium."""

import json
import string

import nbformat
import pytest
from playwright.sync_api import expect

from coursekit.exercises import catalog
from coursekit.exercises.judge import judge
from coursekit.storage import Record
from coursekit.workspace import START_PAGE, copy_notebooks
from tools.web import drawing
from tools.web.course import read_pages
from tools.web.site import build

pytestmark = pytest.mark.filterwarnings("ignore::sphinx.deprecation.RemovedInSphinx11Warning")

START, LOGISTIC = "00_start_here.html", "week03_logistic_regression.html"
HEADER = "def accuracy(predictions, y):\n    "
RIGHT, WRONG = (f"{HEADER}return np.{how}(predictions == y)" for how in ("mean", "sum"))
SIGMOID = "def sigmoid(z):\n    return 1 / (1 + np.exp(-z))"


@pytest.fixture(scope="module")
def site(tmp_path_factory, chromium):
    site = tmp_path_factory.mktemp("site")
    chosen = [p for p in read_pages() if p.name.startswith(("00", "week03", "week06", "glossary"))]
    with pytest.MonkeyPatch.context() as patch:  # one frame of each lab is enough here
        patch.setattr(drawing, "thinned", lambda dials, _: [[dial.start] for dial in dials])
        build(chosen, site, tmp_path_factory.mktemp("frames"))
    return site


def write(page, name, code):
    box = page.locator(f"#exercise-{name}")
    box.get_by_role("textbox").click()
    box.locator(".cm-content").press("Control+a")
    page.keyboard.insert_text(code)
    return box


def checked(page, name, code):
    box = write(page, name, code)
    page.keyboard.press("Control+Enter")
    box.and_(page.locator("[data-status]")).wait_for()
    return box.get_by_role("status")


def in_the_kernel(name, code):
    notebook = {}
    exec(f"import numpy as np\n{code}", notebook)
    return judge(catalog.by_name()[name], notebook[name]).announcement.replace("`", "")


def test_a_wrong_answer_a_right_one_and_a_reload(visitor):
    page = visitor.open(START)
    page.wait_for_load_state("networkidle")
    assert not [url for url in visitor.asked if "/runtime/" in url]
    box = page.locator("#exercise-accuracy")
    box.get_by_role("button", name="Check").click()
    expect(box.get_by_role("status")).to_contain_text("Not attempted")

    for code in (WRONG, RIGHT):
        verdict = checked(page, "accuracy", code)
        expect(verdict).to_contain_text(in_the_kernel("accuracy", code).splitlines()[0])
    assert any(url.endswith("numpy.zip") for url in visitor.asked)  # so a worker's are seen too
    page.reload()
    expect(box.get_by_role("textbox")).to_have_value(RIGHT)
    expect(box.get_by_text("✓ Solved")).to_be_visible()

    box.get_by_role("button", name="Start again").click()
    assert "NotImplementedError" in box.get_by_role("textbox").input_value()
    box.get_by_role("button", name="Bring my code back").click()
    expect(box.get_by_role("textbox")).to_have_value(RIGHT)


def test_every_key_reaches_the_editor_and_the_verdict_comes_into_view(visitor):
    page = visitor.open(START)
    box = write(page, "accuracy", "# ")
    page.keyboard.type(string.punctuation + string.ascii_letters)
    expect(box.locator(".cm-content")).to_have_text(f"# {string.punctuation}{string.ascii_letters}")
    box.locator(".cm-editor").evaluate("e => e.scrollIntoView({block: 'end', behavior: 'instant'})")
    page.keyboard.press("Control+Enter")
    expect(box.get_by_text("There is no function")).to_be_in_viewport(timeout=60_000)


def test_an_endless_loop_is_stopped_and_the_next_check_works(visitor):
    page = visitor.open(START)
    expect(checked(page, "accuracy", f"{HEADER}while True: pass")).to_contain_text("stopped")
    expect(checked(page, "accuracy", RIGHT)).to_contain_text("✓ Correct.")


def test_slips_get_their_line_and_what_is_printed_stays_text(visitor):
    page = visitor.open(START)
    for body, said in [
        ("return (", "Python cannot read line 2"),
        ("return 1 / 0", "Line 2, in accuracy, raised ZeroDivisionError"),
        ("return accuracy(predictions, y)", "RecursionError"),
        ("import pandas", "It does not have other libraries"),
        ("return flippers", "the lesson's variables"),
        ("print(y, repr(y)); return 0", "[1 0 0 1] array([1, 0, 0, 1])"),
        ("print('<b>seen</b>'); return 0", "<b>seen</b>"),
        ("return 0\nprint('<i>outside</i>')", "<i>outside</i>"),
    ]:
        expect(checked(page, "accuracy", HEADER + body)).to_contain_text(said)


def test_an_answer_calls_an_earlier_one_and_overflow_is_noticed(visitor):
    page = visitor.open(LOGISTIC)
    gradient = (
        "def logistic_gradient(theta, X, y):\n    return X.T @ (sigmoid(X @ theta) - y) / len(y)"
    )
    expect(checked(page, "logistic_gradient", gradient)).to_contain_text("calls your sigmoid")
    assert "overflows" in in_the_kernel("sigmoid", SIGMOID)
    expect(checked(page, "sigmoid", SIGMOID)).to_contain_text("overflows")
    write(page, "sigmoid", f"{SIGMOID}\nwhile True: pass")
    page.reload()
    expect(checked(page, "logistic_gradient", gradient)).to_contain_text("✓ Correct.")


def test_a_problem_needs_no_python_and_comes_back_if_missed(visitor):
    page = visitor.open(START)
    problem = page.locator("#problem-accuracy_by_hand")

    def answer(typed):
        problem.get_by_label("accuracy").fill(typed)
        page.keyboard.press("Enter")
        return problem.get_by_role("status")

    expect(answer("4")).to_contain_text("Divide it by the number of birds")
    expect(answer("4/5")).to_contain_text("✓ Correct.")
    page.reload()
    expect(problem.get_by_role("status")).to_contain_text("✓ Correct.")
    page.goto(f"{visitor.address}progress.html")
    row = page.locator("#lessons tbody tr").first
    expect(row).to_contain_text("1 to try again")
    answer("0,8")
    expect(row.locator("td").nth(2)).to_have_text("1 of 1")
    assert not [url for url in visitor.asked if "/runtime/" in url]


def downloaded(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").click()
    download.value.save_as(folder / download.value.suggested_filename)
    copy_notebooks(folder)
    return [cell.source for cell in nbformat.read(folder / START_PAGE, as_version=4).cells]


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw Error(); }})", "off"),
        (
            "for (let n = 2 ** 23; n; n >>= 1) try { localStorage[n] = 'x'.repeat(n) } catch {}",
            "full",
        ),
    ],
)
def test_work_that_cannot_be_stored_is_owned_up_to_and_downloaded(visitor, tmp_path, script, said):
    page = visitor.open(START)
    page.evaluate(script)
    write(page, "accuracy", RIGHT)
    expect(page.locator(".not-saved")).to_contain_text(said)
    assert f"{RIGHT}\n\n\ncheck(accuracy)" in downloaded(page, tmp_path)


def test_version_1_of_the_stored_work_opens_and_reaches_the_installed_course(visitor, tmp_path):
    stored = {
        "coursekit/1/answers/accuracy": RIGHT,
        "coursekit/1/answers/since_removed": "def since_removed(): return 1",
        "coursekit/1/progress/accuracy": "correct",
        "coursekit/1/problems/accuracy_by_hand": "correct",
        "coursekit/1/problems/accuracy_by_hand: accuracy": "0.8",
    }
    page = visitor.open("progress.html")
    page.evaluate("stored => { Object.assign(localStorage, stored); }", stored)
    page.reload()
    cells = page.locator("#lessons tbody tr").first.locator("td")
    expect(cells).to_have_text(["Start here", "1 of 1", "1 of 1", ""])

    assert f"{RIGHT}\n\n\ncheck(accuracy)" in downloaded(page, tmp_path)
    assert Record(tmp_path, "progress").read() == {"accuracy": "correct"}
    assert Record(tmp_path, "problems").read()["accuracy_by_hand: accuracy"] == "0.8"
    assert "def since_removed" in (tmp_path / "earlier" / "records.from-web.json").read_text()


def test_a_second_tab_shows_what_the_first_one_wrote(visitor):
    first = visitor.open(START)
    second = first.context.new_page()
    second.goto(first.url)
    write(first, "accuracy", RIGHT)
    expect(second.locator("#exercise-accuracy textarea")).to_have_value(RIGHT)


@pytest.mark.parametrize(
    ("query", "lesson", "term"),
    [
        ("F1", "week06", "score"),
        ("F1 score", "week06", "score"),
        ("cross validation", "week06", "cross-validation"),
        ("What is overfitting?", "week03", "overfit"),
        ("lambda", "week03", "regularization"),
        ("regularisation", "week03", "regularization"),
    ],
)
def test_search_opens_the_section_that_defines_the_term(visitor, query, lesson, term):
    page = visitor.open(f"search.html?q={query}")
    page.locator("#search-results a").first.click()
    section = page.locator("section:target")
    expect(section.locator("h2, h3, h4").first).to_be_in_viewport()
    assert lesson in page.url
    assert section.locator("strong", has_text=term).count()


def test_no_snippet_can_hold_a_flattened_formula(site):
    places = json.loads((site / "search.json").read_bytes())
    text = " ".join(paragraph for place in places for paragraph in place["paragraphs"])
    assert "[…]" in text and not set("\\∑∂") & set(text)
