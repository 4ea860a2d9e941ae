"""Files that are no entry list, and damaged ones: a message, never a crash."""

import csv
import io
import os
import random
import sys

import pytest
from openpyxl import Workbook

from pairing.errors import InputError, LimitError, RuleError
from pairing.trf.players import MAX_RATING
from tournaments.exchange.entries import MAX_BYTES, read_entries, workbook
from tournaments.exchange.entries.limits import MAX_NAME, MAX_ROWS

from .test_entry_layouts import CSV, LAYOUTS
from .workbooks import xlsx, zipped

RUNS = int(os.environ.get("FUZZ_RUNS", "1500"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n;;;\r\n", "empty"),
        (xlsx(List=[]), "empty"),
        (b"Name,Rating\n", "no entrants"),
        (random.Random(1).randbytes(3000), "binary"),
        (b"%PDF-1.7 text", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"<!DOCTYPE html><table>", "web page"),
        (b"012 Open\n001    1 " + b"x" * 80, "TRF"),
        (zipped({"word/document.xml": "text"}), "not a spreadsheet"),
        (LAYOUTS["xlsx"][:-200], "cut off"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
        (CSV.encode()[:-8], "Line 4: A quotation mark"),
        (CSV.encode("utf-16")[:-1], "cut off"),
        ("Ana\nJörg\nZoé".encode()[:-1], "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        read_entries(data)


def test_a_short_last_row_is_pointed_out():
    (warning,) = read_entries(b"Name,Elo,Club\nAna,1500,Rooks\nBen,15").warnings
    assert (warning.row, "cut off" in warning.message) == (3, True)


def test_limits(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 10**6)
    for data, limit in (
        (b"a" * (MAX_BYTES + 1), "10 MB"),
        ("Ann\n" * (MAX_ROWS + 1), "20,000 rows"),
        ("Name" + ";x" * 300 + "\nAnn", "200 columns"),
        (zipped({"xl/worksheets/sheet1.xml": bytes(2 * 10**6)}), "unpacks"),
    ):
        with pytest.raises(LimitError, match=limit):
            read_entries(data)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_a_cell_in_the_far_corner_does_not_take_the_server_down():
    book, out = Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "Name"
    book.save(out)
    with pytest.raises(LimitError, match="far outside"):
        read_entries(out.getvalue())


def mutate(rng, data):
    pieces = [*'",;\t|\n\r\0-./²٣ ', "1e9", "00.00.00", "9" * 30, "Name", "1. ", "=", "\ufdd0"]
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at = rng.randint(0, len(data))
        new = rng.choice([rng.choice(pieces).encode(), rng.randbytes(1), b"", data[at // 2 : at]])
        data[at : at + rng.choice((0, 0, 1, 8, 10_000))] = new
    return bytes(data)


def test_fuzzed_lists_give_sound_entries_or_a_message():
    rng = random.Random(7)
    samples = [data.encode() if isinstance(data, str) else data for data in LAYOUTS.values()]
    samples += [b"Name;Born;Sex;FIDE ID;Fed\nAnn;01/02/1990;w;900001;GER\nBo;4 May 81;m;1e5;DE"] * 5
    texts = [data for data in samples if not workbook.is_workbook(data)]
    read = 0
    for run in range(RUNS):
        try:
            listed = read_entries(mutate(rng, rng.choice(texts if run % 10 else samples)))
        except RuleError:
            continue
        read += bool(listed.entries)
        for entry in listed.entries:
            assert 0 < len(entry.name) <= MAX_NAME
            assert not set(entry.name + entry.club) & set("\0\n\r\t")
            assert entry.rating is None or 0 < entry.rating <= MAX_RATING
    assert read > RUNS // 3


def test_any_list_that_the_csv_module_writes_is_read_back():
    rng = random.Random(11)
    for _ in range(300):
        people = [
            (f"{''.join(rng.choices('aÉß,;|' + chr(34), k=4))}x+{number}", rng.randint(1, 3000))
            for number in range(rng.randint(1, 8))
        ]
        order = rng.sample(range(3), 3)
        rows = [("Name", "Rating", "Note"), *((*person, "a,b;c\nd") for person in people)]
        out = io.StringIO()
        writer = csv.writer(out, delimiter=rng.choice(",;\t"), quoting=rng.randint(0, 2))
        writer.writerows([row[index] for index in order] for row in rows)
        listed = read_entries(out.getvalue().encode(rng.choice(("utf-8", "utf-16", "cp1252"))))
        assert [(entry.name, entry.rating) for entry in listed.entries] == people
