"""From an e-mail to its words and clues. `words_of` and `clues` made the `spam` data set."""

import email
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import HeaderParser
from functools import lru_cache
from html.parser import HTMLParser

PLACEHOLDERS = ("LINK", "ADDRESS", "MONEY", "NUMBER")

_HEADERS = {"from", "to", "subject", "date", "received", "message-id", "content-type"}
_HEADER_LINE = (
    rf"(?:{'|'.join(sorted(_HEADERS))}|b?cc|sender|(?:in-)?reply-to|references|mime-version"
    r"|return-path|delivered-to|user-agent|(?:x|content|list|thread)-[\w-]+):.*"
)
# Only a subject, or a line that ends in mid-list, runs on into an indented line.
_TYPED_HEADERS = re.compile(
    rf"(?:(?:subject:.*(?:\n[ \t].*)*|{_HEADER_LINE}(?:(?<=[;,])\n[ \t].*)*)\n)*", re.IGNORECASE
)
_HTML_TAG = re.compile(
    r"</?(html|body|p|br|div|span|a|b|i|u|em|strong|font|center|img|table|td|li|h\d|script|style)"
    r"(/?>|\s+[\w-]+\s*=|\s+/>)",
    re.IGNORECASE,
)


def words_of(message: str) -> list[str]:
    """The whole pipeline, short of stemming."""
    return normalize(strip_html(strip_headers(message)))


def clues(message: str) -> dict[str, bool]:
    """Yes-or-no features from what `words_of` throws away: punctuation, capitals and headers."""
    text, headers = strip_html(strip_headers(message)), HeaderParser().parsestr(message.lstrip())
    subject, sender = _subject(headers), str(headers.get("from", ""))
    return {
        "!! anywhere": "!!" in text,
        "! in the subject": "!" in subject,
        "subject in capitals": subject.isupper(),
        "digits in the sender": bool(re.search(r"\d[^\s<@]{0,64}@", sender)),
        "five or more recipients": str(headers.get("to", "")).count("@") >= 5,
        "sent as HTML": headers.get_content_type() == "text/html",
        "a reply": "in-reply-to" in headers,
    }


def strip_headers(message: str) -> str:
    """The subject and the decoded text of a message, without other headers or attachments.

    It takes two well-known headers to make a message, so "Note: call me" stays as it is.
    """
    with suppress(TypeError, RecursionError):  # what `email` raises on some garbled headers
        parsed = email.message_from_bytes(_with_blank_line(message).encode(errors="replace"))
        if len(_HEADERS & {name.lower() for name in parsed}) >= 2:
            return "\n".join([_subject(parsed), *_texts(parsed)])
    return message


def strip_html(text: str) -> str:
    """What a reader would see, and where the links lead. Text with no HTML tag stays as it is."""
    if not _HTML_TAG.search(text):
        return text
    # HTMLParser raises on an unknown "<![" or an endless "&#", and crawls on an unclosed "<".
    text = re.sub(r"&#\d{100,}", " ", text.replace("<![", "<!"))
    reader = _HTMLReader()
    reader.feed(re.sub(r"<(?!!--|[^<>]*>)", "&lt;", text))
    reader.close()
    return "".join(reader.pieces)


def normalize(text: str) -> list[str]:
    """The words in lower case, with placeholders for links, addresses, money and numbers."""
    words = []
    for piece in text.lower().split():
        if "://" in piece or "www." in piece:
            words.append("LINK")
        elif "@" in piece and "." in piece:
            words.append("ADDRESS")
        else:
            piece = re.sub(r"[$€£]+", " MONEY ", piece)
            piece = re.sub(r"\d+", " NUMBER ", piece)
            words += re.findall(r"[^\W\d_]{2,}", piece)
    return words


@lru_cache(maxsize=2**15)
def stem(word: str) -> str:
    """The word without its ending, by Porter's rules for English."""
    import snowballstemmer

    return snowballstemmer.stemmer("porter").stemWord(word)


def _with_blank_line(message: str) -> str:
    """The message, with the blank line that should end its headers.

    People who type a message leave it out, and "URGENT: click here" then passes for a header.
    One stamped "Received" or "Return-Path" by a server has its blank line, and headers of any name.
    """
    message = message.lstrip().replace("\r\n", "\n")
    head, blank_line, _ = message.partition("\n\n")
    if blank_line and re.search(r"(?im)^(received|return-path):", head):
        return message
    headers = _TYPED_HEADERS.findall(message + "\n")[0]
    return headers + "\n" + message[len(headers) :].removeprefix("\n")


def _subject(message: Message) -> str:
    subject = message.get("subject", "")
    try:
        pieces = decode_header(subject)
    except HeaderParseError:
        return str(subject)
    return "".join(
        piece if isinstance(piece, str) else _decode(piece, charset) for piece, charset in pieces
    )


def _texts(message: Message) -> Iterator[str]:
    for part in message.walk():
        # A "multipart" that lacks its boundary has no parts, and is text after all.
        if part.get_content_maintype() in ("text", "multipart"):
            payload = part.get_payload(decode=True)
            if isinstance(payload, bytes):
                yield _decode(payload, part.get_content_charset())


def _decode(data: bytes, charset: str | None) -> str:
    # Pasted text is UTF-8 by now, whatever its headers still say.
    for encoding in ("utf-8", charset or "ascii"):
        with suppress(LookupError, ValueError):
            return data.decode(encoding)
    return data.decode("latin-1")


class _HTMLReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in ("script", "style")
        self.pieces.append(f" {dict(attrs).get('href') or ''} ")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        self.pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.pieces.append(data)
