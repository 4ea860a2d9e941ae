"""From bytes to lines, whatever the encoding and the line ends."""

from pairing.errors import InputError, LimitError
from pairing.trf.report import MAX_BYTES

MAX_LINES = 200_000
_EXPORT = "Export the tournament from your program as a FIDE rating report (TRF) and use that file."
_SIGNATURES = (
    (0, b"\x93\xff\x89\x44", "Swiss-Manager's own file (.TUNX)"),
    (4, b"Standard Jet DB", "Papi's own file (.papi)"),
    (4, b"Standard ACE DB", "Papi's own file (.papi)"),
    (0, b"SQLite format 3", "a program's own database"),
    (0, b"PK\x03\x04", "a zip archive or a spreadsheet"),
    (0, b"\xd0\xcf\x11\xe0", "an Excel or Word file"),
    (0, b"%PDF", "a PDF document"),
    (0, b"{\\rtf", "a word processor's document"),
)
_BLANKS = {0xA0: " ", 0x2007: " ", 0x202F: " ", 0xFEFF: None, 0x200B: None}
# Letters and signs that Unicode does not decompose.
_UNACCENTED = dict(zip("øØłŁđĐðÐı’‘–—", "oOlLdDdDi''--", strict=True)) | dict(
    zip("ßæÆœŒþÞ", ("ss", "ae", "Ae", "oe", "Oe", "th", "Th"), strict=True)
)


def split_lines(data: bytes) -> list[str]:
    if len(data) > MAX_BYTES:
        raise LimitError(f"The file is larger than {MAX_BYTES // 10**6} MB, the limit for a TRF.")
    for offset, signature, kind in _SIGNATURES:
        if data.startswith(signature, offset):
            raise InputError(f"This is {kind}, not a TRF. {_EXPORT}")
    text = _decode(data).rstrip("\x00\x1a")
    if not text.isascii():
        text = text.translate(_BLANKS)
    if not text.strip():
        raise InputError("The file is empty.")
    if "\x00" in text:
        raise InputError(
            "This is a binary file, not a TRF: perhaps a program's own file, such as .TUNX or "
            f".papi. {_EXPORT}"
        )
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise LimitError(f"The file has more than {MAX_LINES:,} lines, the limit for a TRF.")
    return lines


def _decode(data: bytes) -> str:
    if data.startswith((b"\xff\xfe\x00\x00", b"\x00\x00\xfe\xff")):
        return data.decode("utf-32", "replace")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", "replace")
    for zeros, encoding in ((data[1:8:2], "utf-16-le"), (data[0:8:2], "utf-16-be")):
        if zeros == bytes(4):
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "".join(map(_decode_line, data.removeprefix(b"\xef\xbb\xbf").splitlines(True)))


def _decode_line(line: bytes) -> str:
    """Line by line, because files edited in two programs mix both encodings."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        text = line.decode(errors="replace")
    # A writer that counts bytes can cut the last letter of a long UTF-8 name in half.
    if text.count("\ufffd") == 1 and not text.replace("\ufffd", "").isascii():
        return text.replace("\ufffd", " ")
    return line.decode("cp1252", "replace")


def tidy(text: str) -> str:
    """Free text without control characters or runs of spaces, its accents composed."""
    if not text.isprintable():
        text = "".join(
            each if each.isprintable() or each in "\u200c\u200d" else " " for each in text
        )
    if not text.isascii():
        from unicodedata import normalize  # loaded late: most engine input is ASCII

        text = normalize("NFC", text)
    return " ".join(text.split())


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 19


def to_ascii(text: str) -> str:
    """Latin letters without their accents; `?` for any other character."""
    from unicodedata import combining, normalize

    bare = "".join(each for each in normalize("NFKD", text) if not combining(each))
    return "".join(_UNACCENTED.get(each, each) for each in bare).encode("ascii", "replace").decode()
