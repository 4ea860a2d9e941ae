"""Noto Sans, and for what it lacks, any other font that this machine has."""

import io
import os
import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import pymupdf_fonts
import uharfbuzz
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "notos", "notosbo"
_SHIPPED_FALLBACK = "figo"  # FiraGO: Arabic, Hebrew, Devanagari, Thai, Georgian
FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
_SPECIAL_STYLES = ("bold", "italic", "oblique", "light", "thin", "black", "mono", "serif")

# reportlab's fonts are shared, and keep a read position while they are embedded.
lock = threading.RLock()


@cache
def register() -> frozenset[str]:
    """Makes the main fonts known to reportlab; returns the characters that both have."""
    faces = []
    for name in (REGULAR, BOLD):
        font = TTFont(name, io.BytesIO(pymupdf_fonts.myfont(name)))
        pdfmetrics.registerFont(font)
        faces.append({chr(code) for code, glyph in font.face.charToGlyph.items() if glyph})
    return frozenset(faces[0] & faces[1])


@lru_cache(maxsize=8192)
def fallback(letters: str) -> Any:
    """The first HarfBuzz font that can draw all these characters, or None."""
    return next((font for font in _fallbacks() if all(_draws(font, c) for c in letters)), None)


def _draws(font: Any, letter: str) -> bool:
    glyph = font.get_nominal_glyph(ord(letter))
    # Colour emoji are bitmaps: the font has the glyph, but no outline to print.
    return bool(glyph) and (not letter.isprintable() or letter == " " or bool(outline(font, glyph)))


class _Pen:
    """Collects an outline as PDF path operators."""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self.at = (0.0, 0.0)

    def _add(self, operator: str, *points: tuple[float, float]) -> None:
        self.steps.append(" ".join(f"{x:.0f} {y:.0f}" for x, y in points) + f" {operator}")
        self.at = points[-1]

    def moveTo(self, point: tuple[float, float]) -> None:  # noqa: N802
        self._add("m", point)

    def lineTo(self, point: tuple[float, float]) -> None:  # noqa: N802
        self._add("l", point)

    def curveTo(self, *points: tuple[float, float]) -> None:  # noqa: N802
        self._add("c", *points)

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:  # noqa: N802
        x, y = control
        self._add("c", *(((a + 2 * x) / 3, (b + 2 * y) / 3) for a, b in (self.at, end)), end)

    def closePath(self) -> None:  # noqa: N802
        self.steps.append("h")


@lru_cache(maxsize=4096)
def outline(font: Any, glyph: int) -> str:
    """A glyph as a PDF path, 1,000 units to the em."""
    pen = _Pen()
    font.draw_glyph_with_pen(glyph, pen)
    return " ".join(pen.steps)


def _fallbacks() -> Iterator[Any]:
    yield _shipped()
    yield from _installed(FOLDERS)


@cache
def _shipped() -> Any:
    return _font(uharfbuzz.Blob(pymupdf_fonts.myfont(_SHIPPED_FALLBACK)))


@cache
def _installed(folders: tuple[str, ...]) -> list[Any]:
    paths = [
        path
        for folder in folders
        for path in Path(os.path.expanduser(folder)).rglob("*.[otOT][tT][fcFC]")  # noqa: PTH111
        # macOS's LastResort claims every character, and draws a placeholder for each.
        if os.access(path, os.R_OK) and path.is_file() and "lastresort" not in path.name.lower()
    ]
    paths.sort(key=lambda path: (sum(s in path.name.lower() for s in _SPECIAL_STYLES), path))
    return [_font(uharfbuzz.Blob.from_file_path(str(path))) for path in paths]


def _font(blob: Any) -> Any:
    font = uharfbuzz.Font(uharfbuzz.Face(blob))
    font.scale = (1000, 1000)
    return font
