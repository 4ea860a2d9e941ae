"""Dates as TRF writers spell them."""

import re
from datetime import date
from functools import lru_cache
from itertools import product

from pairing.trf.notes import Notes
from pairing.trf.records import Records
from pairing.trf.report import CELL, FIRST_CELL, MAX_ROUNDS

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Positions of year, month and day, the specification's order first.
_ROUND_DATE_ORDERS = ((0, 1, 2), (2, 1, 0), (0, 2, 1), (2, 0, 1))


def _valid(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if 1800 < year < 2200 else None
    except (ValueError, OverflowError):
        return None


def _numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall("[0-9]{1,8}", text)]


def readings(text: str) -> list[date]:
    """Every date that the text can mean, the likeliest first."""
    numbers = _numbers(text)
    month = next((at for at, name in enumerate(_MONTHS, 1) if name in text.lower()), None)
    if month and len(numbers) >= 2:
        found = [_valid(max(numbers[:2]), month, min(numbers[:2]))]
    elif len(numbers) == 1:
        found = [_valid(numbers[0] // 10000, numbers[0] // 100 % 100, numbers[0] % 100)]
    elif len(numbers) < 3:
        found = []
    elif numbers[0] > 99:
        found = [_valid(*numbers[:3])]
    else:
        first, second, year = numbers[:3]
        found = [_valid(year, second, first)]
        if "." not in text:  # nobody writes the month first with dots
            found.append(_valid(year, first, second))
    return list(dict.fromkeys(each for each in found if each))


@lru_cache(maxsize=256)
def birth(text: str) -> tuple[date | None, int | None]:
    """The date and the year; a file may give the year alone, as `1985` or `1985/00/00`."""
    if found := readings(text):
        return found[0], found[0].year
    return None, next((each for each in _numbers(text) if 1800 < each < 2200), None)


def _in_best_order(cells: list[str], start: date | None) -> list[date | None]:
    """The dates of record 132, in the order of fields that fits the most and lies nearest."""
    triples = [_numbers(cell) for cell in cells]

    def in_order(order: tuple[int, int, int]) -> list[date | None]:
        year, month, day = order
        return [
            _valid(_full_year(each[year]), each[month], each[day]) if len(each) == 3 else None
            for each in triples
        ]

    def misfit(dates: list[date | None]) -> tuple[int, int]:
        distance = sum(abs((each - start).days) for each in dates if each) if start else 0
        return dates.count(None), distance // (366 * max(len(dates), 1))

    return min(map(in_order, _ROUND_DATE_ORDERS), key=misfit)


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 70 else 1900)


def period(records: Records, notes: Notes) -> tuple[date | None, date | None]:
    """The first and last day. One date that is clear about day and month settles the other."""
    found = []
    for code in ("042", "052"):
        line, text = records.first(code)
        found.append(readings(text[:40]) if text else [])
        if text and not found[-1]:
            notes.warn(f"the date {text[:40]!r} cannot be read and was left out.", line)
    starts, ends = found
    if len(starts) < 2 and len(ends) < 2:
        return next(iter(starts), None), next(iter(ends), None)
    periods = [(start, end) for start, end in product(starts, ends) if start <= end]
    if len(periods) > 1 and len(starts) != len(ends):
        return min(periods, key=lambda period: period[1] - period[0])
    if len(periods) == 1:
        return periods[0]
    notes.warn("the dates were read with the day before the month.", records.first("042", "052")[0])
    return next(iter(starts), None), next(iter(ends), None)


def round_dates(records: Records, start: date | None, notes: Notes) -> tuple[date | None, ...]:
    for line, text in records.each("132"):
        text = text.rstrip()[: FIRST_CELL + CELL * MAX_ROUNDS]
        cells = [text[at : at + CELL] for at in range(FIRST_CELL, len(text), CELL)]
        if text[3:FIRST_CELL].strip() or any(cell[:1].strip() for cell in cells):
            cells = text[3:].split()[:MAX_ROUNDS]
        found = _in_best_order(cells, start)
        if any(cell.strip(" ./-0") and not day for cell, day in zip(cells, found, strict=True)):
            notes.warn("some round dates cannot be read and were left out.", line)
        while found and not found[-1]:
            found.pop()
        return tuple(found)
    return ()
