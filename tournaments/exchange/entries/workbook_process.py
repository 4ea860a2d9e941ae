"""Run as a script: a workbook on standard input, its cells as JSON on standard output.

calamine lays each sheet out in full, so one stray cell in the far corner, or a damaged size
field, makes it abort the process. Hence a process of its own, which imports nothing of ours.
"""

import contextlib
import io
import json
import sys
from datetime import datetime
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MEMORY = 1 << 30


def text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell.date() if isinstance(cell, datetime) else cell)


def rows(book: CalamineWorkbook, name: str, max_rows: int, max_cell: int) -> list[Any]:
    """Rows that are not blank, with their numbers; one more than the limit at most."""
    sheet = book.get_sheet_by_name(name)
    found: list[Any] = []
    if sheet.start is None:
        return found
    for number, row in enumerate(sheet.iter_rows(), 1):
        if row.count("") < len(row):
            cells = [text(cell)[:max_cell] for cell in row]
            while not cells[-1]:
                cells.pop()
            found.append((number, cells))
            if len(found) > max_rows:
                break
    return found


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS refuses this limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    except PasswordError:
        json.dump(None, sys.stdout)
        return
    sheets = {
        sheet.name: rows(book, sheet.name, int(sys.argv[1]), int(sys.argv[2]))
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main()
