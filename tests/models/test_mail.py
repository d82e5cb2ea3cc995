from email.message import EmailMessage

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer

from coursekit.models import mail, vocabulary

HEADERS = "From: a@example.com\nTo: b@example.com\n"


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("", ""),
        ("WIN $1,000 at www.example.com!", "win MONEY NUMBER NUMBER at LINK"),
        ("Ask <desk@example.com> or <https://example.com>", "ask ADDRESS or LINK"),
        ("if low<high and high>top", "if low high and high top"),
        ("<p>fr<!-- x -->ee&nbsp;tea</p><script>var x</script>", "free tea"),
        ('<a href="https://example.com">here</a>', "LINK here"),
        ("<p>one <![odd[ two ]]> three < four", "one three four"),
        ("Привет, 世界! Café", "привет 世界 café"),
        ("Note: call me\n\nsoon", "note call me soon"),
        ("To: whom it may concern\nhello", "to whom it may concern hello"),
        ("From now on\nwe meet", "from now on we meet"),
        (f"\n{HEADERS}Subject: Café\n\nПривет", "café привет"),
        (f"{HEADERS}no blank line", "no blank line"),
        (
            f"{HEADERS}Subject: hi\nURGENT: click here\nhttp://example.com",
            "hi urgent click here LINK",
        ),
        (f"{HEADERS}Subject: hi\r\nPS: win\r\nTo: claim\r\n\r\nnow", "hi ps win to claim now"),
        (f"{HEADERS}Subject: hi\n there\nCc: a@example.com,\n b@example.com\nbye", "hi there bye"),
        (f"{HEADERS}Subject: only", "only"),
        (f"Received: by x\n\tid y\nOddity: secret\n{HEADERS}Subject: hi\n\nbye", "hi bye"),
        (f"{HEADERS}Content-Type: text/plain; charset=nonsense\n\nnaïve", "naïve"),
        (f"{HEADERS}Content-Type: multipart/mixed\n\nno boundary", "no boundary"),
    ],
)
def test_words_of(message, words):
    assert mail.words_of(message) == words.split()


@pytest.mark.parametrize(
    "start",
    ["<p>&#" + "9" * 5000, f"{HEADERS}Content-Type: text/plain; charset*=a; charset*0=b"],
    ids=["entity", "charset"],
)
def test_what_the_standard_parsers_choke_on_still_gives_its_words(start):
    assert mail.words_of(f"{start}\n\nhello")[-1] == "hello"


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable"])
def test_an_encoded_message_gives_its_subject_and_text_only(encoding):
    message = EmailMessage()
    message["From"], message["Subject"] = "desk@example.com", "Déjà vu"
    message.set_content("Crème brûlée", charset="latin-1", cte=encoding)
    message.add_attachment(b"hidden words", maintype="image", subtype="png")
    assert mail.words_of(message.as_string()) == ["déjà", "vu", "crème", "brûlée"]


FRAGMENTS = [HEADERS, "Subject: =?x?b?a?=", "\n", "<p>", "<![", "<!--", "<a ", "&#", ">", "\ud800"]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=8)).map("".join))
def test_any_text_gives_lower_case_words_and_placeholders(text):
    for word in mail.words_of(text):
        assert word in mail.PLACEHOLDERS or (word == word.lower() and len(word.split()) == 1)


BODY_LINES = ["URGENT: click", "https://example.com", "From now on", ":) smile", "Act-now: win", ""]


@given(st.lists(st.sampled_from([*BODY_LINES, "  indented"])).map("\n".join))
def test_no_word_of_the_body_is_lost_with_the_blank_line(body):
    for head in (f"{HEADERS}Subject: hi\n", f"Subject: hi\n{HEADERS}"):
        assert mail.words_of(head + body) == ["hi", *mail.normalize(body)]


def test_stems_match_porters_paper_and_spare_the_placeholders():
    stems = {"caresses": "caress", "ponies": "poni", "hopping": "hop", "generalizations": "gener"}
    stems |= {word: word for word in mail.PLACEHOLDERS}
    assert {word: mail.stem(word) for word in stems} == stems


WORDS = np.array(["deal", "dealer", "deals", "offer", "offered", "tea"])


@given(st.lists(st.lists(st.sampled_from(WORDS.tolist()), min_size=1), min_size=3, max_size=8))
def test_features_from_counts_match_scikit_learn_and_features_from_words(messages):
    counts = csr_array([[message.count(word) for word in WORDS] for message in messages])
    counts, stems = vocabulary.merge_stems(counts, WORDS)
    stemmed = [[mail.stem(word) for word in message] for message in messages]
    oracle = CountVectorizer(analyzer=list, binary=True).fit(stemmed[:2])

    chosen = vocabulary.choose(counts[:2], stems)
    X = vocabulary.presence(counts, stems, chosen).toarray()
    assert np.array_equal(X[:, np.argsort(chosen)], oracle.transform(stemmed).toarray())
    assert np.array_equal(X, [vocabulary.features(message, chosen) for message in stemmed])
    assert np.all(np.diff(X[:2].sum(axis=0)) <= 0)
    assert set(vocabulary.choose(counts[:2], stems, 2)) == set(stemmed[0]) & set(stemmed[1])


def test_a_delivered_message_may_have_headers_of_any_name():
    message = f"Return-Path: <a@example.com>\nDelivery-Date: Friday\n{HEADERS}Subject: Tea\n\nnow"
    assert mail.words_of(message) == ["tea", "now"]


@pytest.mark.parametrize(
    ("message", "found"),
    [
        ("", []),
        (f"{HEADERS}Subject: Tea at 4\n\nCome! Do!", []),
        (f"{HEADERS}\nCome!!", ["!! anywhere"]),
        (f"{HEADERS}Subject: =?utf-8?q?Tea=21?=\n\n", ["! in the subject"]),
        (f"{HEADERS}Subject: TEA AT 4\n\n", ["subject in capitals"]),
        ("From: Desk <win4u@example.com>\n\n", ["digits in the sender"]),
        ("From: Desk 4 <desk@example4.com>\n\n", []),
        ("To: " + ", ".join(["b@example.com"] * 4), []),
        ("To: " + ",\n ".join(["b@example.com"] * 5), ["five or more recipients"]),
        (f"{HEADERS}Content-Type: TEXT/HTML; charset=utf-8\n\n<p>Tea</p>", ["sent as HTML"]),
        (f"{HEADERS}In-Reply-To: <1@example.com>\n\n", ["a reply"]),
    ],
)
def test_each_clue_answers_its_own_question(message, found):
    assert [name for name, true in mail.clues(message).items() if true] == found


@given(st.text())
def test_any_subject_gives_the_same_list_of_clues(text):
    assert list(mail.clues(f"{HEADERS}Subject: {text}")) == list(mail.clues(""))
