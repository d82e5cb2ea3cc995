"""A text file of the learner's own, from reading it to the sampling lab."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from coursekit import datasets
from coursekit.errors import CourseError
from coursekit.labs import week17 as labs

STORY = "Zoë wrote a line.\r\n\r\n\tThen another. " * 5


def lab_for(text):
    counts = Counter(text[i : i + n] for n in (1, 2, 3) for i in range(len(text) - n + 1))

    def table(context):
        endings = "", context[-1:], context[-2:]
        return np.array([[counts[end + c] for c in sorted(set(text))] for end in endings])

    return labs.sampling(text, table, text[:14])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "story.txt").write_bytes(STORY.encode(encoding))
    assert datasets.read_text(tmp_path / "story.txt") == " ".join(STORY.split())


@pytest.mark.parametrize(
    ("content", "phrase"),
    [
        pytest.param(b"", "too short", id="empty"),
        pytest.param(b"a" + b" " * 200, "too short", id="blank"),
        pytest.param(b"a" * 1_000_001, "larger than 1 MB", id="large"),
        pytest.param(STORY.encode("latin-1"), "not plain text in UTF-8", id="latin-1"),
        pytest.param(b"PK\3\4\0\0" * 50, "not plain text", id="docx"),
        pytest.param(b"%PDF-1.4 " * 50, "not plain text", id="pdf"),
        pytest.param(b"{\\rtf1 a" * 50, "not plain text", id="rtf"),
    ],
)
def test_an_unusable_file_gets_a_sentence(tmp_path, content, phrase):
    (tmp_path / "story.txt").write_bytes(content)
    with pytest.raises(CourseError, match=phrase):
        datasets.read_text(str(tmp_path / "story.txt"))


def test_what_is_no_file_gets_a_sentence(tmp_path):
    for path in tmp_path, tmp_path / "missing.txt":
        with pytest.raises(CourseError, match="There is no file"):
            datasets.read_text(path)
    with pytest.raises(CourseError, match="in quotes"):
        datasets.read_text(3)
    with pytest.raises(CourseError, match="There is no file|could not be opened") as raised:
        datasets.read_text(STORY * 20)
    assert len(str(raised.value)) < 200


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("line", [r"<b>$\frac{ costs $5 & $$ ", "Жили-были дед и баба. ", "a"])
def test_the_sample_is_drawn_as_it_is(line):
    lab = lab_for(line * 120)
    frame = lab.at()
    (drawn,) = lab.axes[1].texts
    assert "".join(drawn.get_text().split()) == frame["sample"].replace(" ", "")
    assert not drawn.get_parse_math()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("line", ["从前有一座山，山里有一座庙。", "كان يا ما كان ", "<i>$1$ 🙂 "])
def test_a_script_that_the_font_lacks_goes_into_the_caption(line):
    frame = lab_for(line * 20).at()
    assert frame["sample"] in frame.caption and "#" in frame.caption


def test_a_table_of_another_text_gets_a_sentence():
    with pytest.raises(CourseError, match="another text"):
        labs.sampling(STORY, lambda context: np.ones((3, 2)), STORY[:14])
    with pytest.raises(CourseError, match="must be strings"):
        labs.sampling(Path("story.txt"), np.ones, STORY[:14])
