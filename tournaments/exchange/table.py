"""One plain table, and its CSV and XLSX forms."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from tournaments.exchange.text import tidy

Cell = str | int | Fraction | Decimal | None

_FORMULA_STARTS = ("=", "+", "-", "@")
_SHEET_NAME = 31


@dataclass(frozen=True)
class Table:
    """Strings stay text in every form, and numbers stay numbers.

    `alignment` has a letter for each column: l, c or r. Without it, numbers go to the right.
    """

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    subtitle: str = ""
    alignment: str = ""

    def aligned(self) -> str:
        return self.alignment or "".join(
            "r" if any(not isinstance(row[i], str | None) for row in self.rows) else "l"
            for i in range(len(self.headers))
        )


def cell_text(cell: Cell) -> str:
    if isinstance(cell, Fraction):
        return f"{float(cell):.4f}".rstrip("0").rstrip(".")
    return "" if cell is None else tidy(str(cell))


def write_csv(table: Table) -> bytes:
    """Headers and rows, with the byte-order mark that makes Excel read UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_csv_cell, row) for row in (table.headers, *table.rows))
    return out.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell) -> str:
    text = cell_text(cell)
    is_formula = isinstance(cell, str) and text.startswith(_FORMULA_STARTS)
    return f"'{text}" if is_formula else text


def write_xlsx(table: Table) -> bytes:
    """One sheet with the headers in its first row; the title goes into the printed page header."""
    # openpyxl takes longer to import than a small export takes to write.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    book.properties.creator = "Roundbook"
    book.properties.title = tidy(f"{table.title} {table.subtitle}")
    name = re.sub(r"[][\\/*?:']", " ", tidy(table.subtitle or table.title))
    sheet = book.create_sheet(name[:_SHEET_NAME].strip() or "Table")
    sheet.freeze_panes = "A2"
    sheet.print_title_rows = "1:1"
    sheet.oddHeader.center.text = book.properties.title[:120].replace("&", "&&")
    for index, header in enumerate(table.headers):
        longest = max([len(header), *(len(cell_text(row[index])) for row in table.rows)])
        sheet.column_dimensions[get_column_letter(index + 1)].width = min(longest, 50) + 3
    sides = {"l": "left", "c": "center", "r": "right"}
    alignments = [Alignment(horizontal=sides[letter]) for letter in table.aligned()]
    for number, row in enumerate((table.headers, *table.rows)):
        cells = []
        for value, alignment in zip(row, alignments, strict=True):
            cell = WriteOnlyCell(sheet, _xlsx_value(value))
            if isinstance(value, str) and cell.value:
                cell.data_type = "s"
                cell.number_format = "@"
            cell.alignment = alignment
            if not number:
                cell.font = Font(bold=True)
            cells.append(cell)
        sheet.append(cells)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _xlsx_value(cell: Cell) -> str | float | None:
    if isinstance(cell, Fraction | Decimal):
        return float(cell)
    return tidy(cell) or None if isinstance(cell, str) else cell
