"""Bytes to text: a byte-order mark, then strict UTF-8, then Windows-1252."""

import codecs
import re

from pairing.errors import InputError

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
    "utf-32-le": "Unicode (UTF-32)",
    "utf-32-be": "Unicode (UTF-32, big-endian)",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp850": "Western European (DOS)",
    "mac-roman": "Western European (Mac)",
    "gb18030": "Chinese (GB 18030)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_ADVICE = "Save the list as CSV or XLSX, or copy it and paste it."
_OTHER_FILES = (
    (rb"%PDF-", f"This is a PDF file. {_ADVICE}"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", f"This is a picture. {_ADVICE}"),
    (rb"\{\\rtf", f"This is a word-processor document. {_ADVICE}"),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!", "This is a compressed archive. Unpack it first."),
)
_OTHER_TEXTS = (
    (r"(?i)\A\s*<(!doctype|html|\?xml|table|meta)", f"This is a web page or XML. {_ADVICE}"),
    (r'\A\s*(\[\s*)?\{\s*"', f"This is a JSON file. {_ADVICE}"),
    (r'\A\s*\[Event "', "This is a PGN file of games, not an entry list."),
    (
        r"(?m)^001 [ \d]{3}\d .{75}",
        "This is a tournament report (TRF), not an entry list. Import it as a tournament.",
    ),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_CUT_OFF = "The file is cut off in the middle of a letter. Save or download it again."


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding that it was read with."""
    for pattern, message in _OTHER_FILES:
        if re.match(pattern, data):
            raise InputError(message)
    if encoding:
        if encoding not in ENCODINGS:
            raise InputError(f"The encoding must be one of {', '.join(ENCODINGS)}.")
        return data.decode(encoding, "replace"), encoding
    encoding = _unicode_form(data)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        text = decoder.decode(data)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            return data.decode(encoding, "replace"), encoding
        return _line_by_line(data), "cp1252"
    if not decoder.getstate()[0]:
        return text, encoding
    if encoding == "utf-8" and text.isascii() and not data.endswith((b"\xc3", b"\xc5")):
        return _line_by_line(data), "cp1252"  # a last "é" looks like the start of a UTF-8 letter
    raise InputError(_CUT_OFF)


def check_text(text: str) -> str:
    """The text without end-of-file padding; refuses what is plainly no list."""
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    start = text[:20_000]
    if len(_CONTROL.findall(start)) * 100 > len(start):
        raise InputError(f"This is a binary file, not a spreadsheet or text. {_ADVICE}")
    for pattern, message in _OTHER_TEXTS:
        if re.search(pattern, start):
            raise InputError(message)
    return text


def _unicode_form(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:2000:2], data[1:2000:2]
    if odd.count(0) * 2 > len(odd) and even.count(0) * 10 < len(even):
        return "utf-16-le"
    if even.count(0) * 2 > len(even) and odd.count(0) * 10 < len(odd):
        return "utf-16-be"
    return "utf-8"


def _line_by_line(data: bytes) -> str:
    """Lists joined from two sources can be UTF-8 in one line and Windows-1252 in the next."""
    lines = []
    for line in data.splitlines(keepends=True):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252", "replace"))
    return "".join(lines)
