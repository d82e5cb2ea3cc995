import json

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from coursekit import datasets
from coursekit.errors import CourseError
from coursekit.models import mail, vocabulary
from coursekit.paths import DATA
from coursekit.projects.briefs import BRIEFS


@pytest.mark.parametrize(
    ("name", "shape"),
    {
        "houses": (2930, 15),
        "tumors": (569, 31),
        "penguins": (344, 8),
        "thyroid": (3163, 26),
        "photo": (400, 600, 3),
        "bodies": (507, 25),
        "countries": (166, 9),
        "shuttle": (49097, 10),
        "ratings": (69104, 6),
        "diamonds": (53940, 10),
        "census": (45222, 14),
        "flights": (100_000, 10),
    }.items(),
)
def test_sets_have_their_documented_shapes(name, shape):
    assert datasets.load(name).shape == shape


@pytest.mark.parametrize(("name", "m"), [("digits", 5000), ("clothes", 2000)])
def test_any_stretch_of_the_pictures_holds_every_class(name, m):
    pictures = datasets.load(name)
    assert pictures["pixels"].shape == (m, 784)
    assert set(pictures["labels"][:200]) == set(pictures["labels"][-200:]) == set(range(10))


def test_malignant_is_one():
    source, tumors = load_breast_cancer(), datasets.load("tumors")
    assert list(tumors["malignant"] == 1) == list(source.target_names[source.target] == "malignant")
    assert tumors.iloc[:, :30].to_numpy() == pytest.approx(source.data)


@pytest.fixture(scope="module")
def spam():
    return datasets.load("spam")


def test_spam_holds_counts_and_folders_but_no_text(spam):
    assert set(spam) == {"counts", "words", "clues", "clue_names", "folders", "labels"}
    assert spam["clues"].shape == (5710, 7) and list(spam["clue_names"]) == list(mail.clues(""))
    assert spam["counts"].shape == (len(spam["labels"]), len(spam["words"])) == (5710, 10007)
    assert list(spam["labels"]) == [folder.startswith("spam") for folder in spam["folders"]]
    assert spam["labels"].sum() == 1622
    assert len(set(spam["folders"][:200])) == len(set(spam["folders"][-200:])) == 5


def test_spam_was_counted_by_the_pipeline_as_it_stands(spam):
    probe = json.loads((DATA / "spam_probe.json").read_text(encoding="utf-8"))
    assert mail.words_of(probe["message"]) == probe["words"], "run data/rebuild.py spam"
    not_fixed = {word for word in spam["words"].tolist() if mail.words_of(word) != [word]}
    assert not_fixed == set(mail.PLACEHOLDERS) <= set(probe["words"])


def test_no_two_messages_have_the_same_stems(spam):
    counts, _ = vocabulary.merge_stems(spam["counts"], spam["words"])
    rows = np.split(counts.indices, counts.indptr[1:-1])
    assert len({frozenset(row.tolist()) for row in rows if len(row)}) == counts.shape[0]


def test_spam_keeps_word_endings_and_drops_rare_words_and_names(spam):
    words = set(spam["words"].tolist())
    assert {"offer", "offers", "offered"} <= words
    assert not {"john", "tom", "smith", "mary", "david", "chris", "bob"} & words
    assert (spam["counts"] > 0).sum(axis=0).min() >= 4


@pytest.mark.parametrize("name", ["loans", "loans_answers", "projects", "projects/loans_answers"])
def test_the_projects_answers_are_not_on_offer(name):
    with pytest.raises(CourseError, match="There is no data set"):
        datasets.load(name)


@pytest.mark.parametrize("name", [*datasets.names(), *BRIEFS])
def test_every_set_is_credited(name):
    readme = (DATA / "README.md").read_text(encoding="utf-8")
    entry = readme.split(f"\n## {name}\n")[1].split("\n## ")[0]
    assert all(field in entry for field in ("Creator", "Source", "License", "Changes"))


@pytest.mark.parametrize(("name", "advice"), [("House", "mean 'houses'"), ("../x", "choices are")])
def test_an_unknown_name_gets_the_near_matches(name, advice):
    with pytest.raises(CourseError, match=advice):
        datasets.load(name)
