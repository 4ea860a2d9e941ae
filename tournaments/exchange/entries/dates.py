"""Dates of birth. A column settles for all its cells whether the day or the month comes first."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from tournaments.exchange.text import words

_MONTHS = (
    "january januar janner janvier enero",
    "february februar fevrier febrero",
    "march marz maerz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august aout agosto",
    "september septembre septiembre setiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
)
_TIME = re.compile(
    r"(?:,? |T)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:Z|UTC|[+-]\d\d:?\d\d)?$", re.I
)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. 年] ?(\d\d?)(?:[-/. 月] ?(\d\d?)[.日]?)?|[.,]0+)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)[-/. ] ?(\d{4}|\d\d)\.?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
FIRST_YEAR = 1900

Birth = tuple[date | None, int]


def birth(cell: str, order: str) -> Birth:
    """The date, and the year. Without an `order`, a date that reads both ways gives only a year."""
    year, month, day = _parts(_bare(cell), order)
    if year < 100:
        year += 2000 if year + 2000 <= date.today().year else 1900
    exact = date(year, month, day) if month and day else None
    if year < FIRST_YEAR or month > 12 or (exact or date(year, 1, 1)) > date.today():
        raise ValueError
    return exact, year


def date_order(cells: Iterable[str]) -> str:
    """`dmy` or `mdy` where the column shows it, else empty."""
    found = [match for cell in cells if (match := _YEAR_LAST.fullmatch(_bare(cell)))]
    day_first = any(12 < int(m[1]) <= 31 and int(m[3]) <= 12 for m in found)
    month_first = any(12 < int(m[3]) <= 31 and int(m[1]) <= 12 for m in found)
    if day_first != month_first:
        return "dmy" if day_first else "mdy"
    # Where dates are written with dots, the day comes first.
    return "dmy" if not day_first and all(m[2] == "." for m in found) else ""


def reads_both_ways(cell: str) -> bool:
    try:
        return birth(cell, "dmy") != birth(cell, "mdy")
    except ValueError:
        return False


def _bare(cell: str) -> str:
    return _TIME.sub("", cell.strip("'"))


def _parts(text: str, order: str) -> tuple[int, int, int]:
    """Year, month and day; 0 for a month or day that is not known."""
    if match := _YEAR_FIRST.fullmatch(text):
        return int(match[1]), int(match[2] or 0), int(match[3] or 0)
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if first > 12 or first == second or (order == "dmy" and second <= 12):
            return year, second, first
        return (year, first, second) if second > 12 or order == "mdy" else (year, 0, 0)
    if match := re.fullmatch(r"((?:19|20)\d\d)([01]\d)([0-3]\d)", text):
        return int(match[1]), int(match[2]), int(match[3])
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        day = _SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))
        return day.year, day.month, day.day
    return _with_month_name(text)


def _with_month_name(text: str) -> tuple[int, int, int]:
    months = {
        month
        for word in words(re.sub(r"\d", " ", text))
        for month, names in enumerate(_MONTHS, 1)
        if len(word) >= 3 and any(name.startswith(word) for name in names.split())
    }
    numbers = re.findall(r"\d+", text)
    if len(months) != 1 or len(numbers) != 2 or max(map(len, numbers)) > 4:
        raise ValueError
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return int(year), months.pop(), int(day)
