"""Tables as CSV, XLSX and PDF, and PGN headers."""

import io
from datetime import date
from fractions import Fraction

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from tournaments.exchange.entries import read_entries
from tournaments.exchange.pdf import fonts, write_pdf
from tournaments.exchange.pdf.lettering import set_line
from tournaments.exchange.pgn import PgnGame, PgnPlayer, PgnRound, write_pgn
from tournaments.exchange.table import Table, write_csv, write_xlsx

NAMES = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "<b>Pine</b>, Tia", 'Şen, "Ali"', "#REF!", "007"]
TABLE = Table("Open: A/B?", ["Name", "Points"], [[name, Fraction(5, 2)] for name in NAMES])


def pages(table, paper="a4"):
    return PdfReader(io.BytesIO(write_pdf(table, "Revision 7, 10:15", paper))).pages


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "FOLDERS", ())
    fonts.fallback.cache_clear()
    yield
    fonts.fallback.cache_clear()


def test_csv_keeps_formulas_from_running():
    lines = write_csv(TABLE).decode("utf-8-sig").splitlines()
    assert lines[1:5] == ["'=1+1,2.5", "'+SUM(A1),2.5", "'-2+3,2.5", "'@cmd,2.5"]


def test_xlsx_stores_names_as_text_and_points_as_numbers():
    sheet = load_workbook(io.BytesIO(write_xlsx(TABLE))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(n, "s") for n in NAMES]
    assert sheet["B2"].value == 2.5


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_an_export_imports_again(write):
    assert [entry.name for entry in read_entries(write(TABLE)).entries] == NAMES


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_every_page_has_title_headers_and_revision(paper, width):
    printed = pages(Table("Open", ["Board", "White"], [[n, f"P{n}x"] for n in range(100)]), paper)
    texts = [page.extract_text() for page in printed]
    assert len(texts) > 1
    assert round(printed[0].mediabox.width) == width
    for number, text in enumerate(texts, 1):
        for part in ("Open", "White", "Revision 7, 10:15", f"Page {number} of {len(texts)}"):
            assert part in text
    assert all("".join(texts).count(f"P{n}x") == 1 for n in range(100))


def test_long_and_accented_names_keep_every_letter():
    names = [*NAMES, "Nguyễn Thị Đặng", "Иванов, Пётр", "Νίκος", "Wolfeschlegel " * 7, "W" * 100]
    text = pages(Table("Open", ["White", "Black"], [[n, n] for n in names]))[0].extract_text()
    for name in names:
        assert "".join(name.split()) * 2 in "".join(text.split())
    assert "Latin letters" not in text


def test_a_wide_table_turns_the_page():
    (page,) = pages(Table("Open", [f"Round {n}" for n in range(16)], [["123w½"] * 16]))
    assert page.mediabox.width > page.mediabox.height


def test_a_script_without_a_font_is_spelled_out_with_a_note(no_system_fonts):
    text = pages(Table("Open", ["Name"], [["王小明"]]))[0].extract_text()
    assert "WangXiaoMing" in text
    assert "* Spelled in Latin letters" in text


def test_hebrew_is_drawn_from_the_right(no_system_fonts):
    line = set_line("כהן, דוד")
    assert [run.text for run in line.runs] == ["דוד", " ,", "כהן"]
    assert not line.respelled
    assert line.runs[0].paths.count(" f Q") == 3


def test_pgn():
    ann, bo = PgnPlayer('Lee, "Ann" \\\n', 2201, "WIM", 900001), PgnPlayer("Bo")
    games = [PgnGame(1, ann, bo, "1/2-1/2"), PgnGame(2, bo, ann), PgnGame(3, bo, ann, "-+")]
    parts = write_pgn(PgnRound("Open", 3, games, day=date(2026, 5, 1))).decode().split("\n\n")
    assert parts[0].splitlines() == [
        '[Event "Open"]',
        '[Site "?"]',
        '[Date "2026.05.01"]',
        '[Round "3.1"]',
        r'[White "Lee, \"Ann\" \\"]',
        '[Black "Bo"]',
        '[Result "1/2-1/2"]',
        '[Board "1"]',
        '[WhiteTitle "WIM"]',
        '[WhiteElo "2201"]',
        '[WhiteFideId "900001"]',
    ]
    assert parts[1::2] == ["1/2-1/2", "*", "0-1"]
