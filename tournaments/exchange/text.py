"""Text as people type it, made comparable."""

import re
import unicodedata

# Letters that Unicode does not decompose into a base letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
    | dict.fromkeys("'’`ʼ", "")
)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_WORD = re.compile(r"[^\W_]+")


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def words(text: str) -> list[str]:
    """The words of a text in lower case, without accents or punctuation."""
    if text.isascii():
        return _WORD.findall(text.lower().replace("'", "").replace("`", ""))
    letters = unicodedata.normalize("NFKD", text.replace("´", "")).casefold().translate(_PLAIN)
    return _WORD.findall("".join(c for c in letters if not unicodedata.category(c).startswith("M")))


def squash(text: str) -> str:
    """`words` run together, so that `FIDE-ID`, `Fide ID` and `fideid` are equal."""
    return "".join(words(text))


def quote(text: str) -> str:
    """A user's value, short enough for a message."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"
