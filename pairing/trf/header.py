"""The records that describe the tournament."""

from datetime import date
from itertools import product

from pairing.errors import InputError
from pairing.trf import dates
from pairing.trf.notes import Notes
from pairing.trf.players import CELL, FIRST_CELL
from pairing.trf.records import Records
from pairing.trf.report import MAX_ROUNDS, Details
from pairing.trf.text import tidy


def refuse_teams(records: Records, notes: Notes) -> None:
    line, teams = records.first("013", "310")
    code_line, code = records.first("192")
    kind_line, kind = records.first("092")
    if "TEAM" in code.upper():
        line = code_line
    elif kind.lower().startswith("team"):
        line = kind_line
    elif teams and kind.lower().startswith("individual"):
        notes.warn("the teams of this individual tournament were left out.", line)
        return
    if line:
        raise InputError(
            "this is a team tournament, and only individual tournaments can be read. Export "
            "an individual tournament as TRF instead, or the players as an entry list.",
            line,
        )


def read_details(records: Records, notes: Notes) -> Details:
    start, end = _period(records, notes)
    national = records.text("172").upper().split()
    return Details(
        name=records.text("012"),
        city=records.text("022"),
        federation=records.text("032"),
        start=start,
        end=end,
        kind=records.text("092"),
        chief_arbiter=records.text("102"),
        deputies=tuple(tidy(text[3:]) for _, text in records.each("112")),
        time_control=records.text("122"),
        time_control_code=records.text("222"),
        round_dates=_round_dates(records, start, notes),
        national_federation="".join(national[:1]),
        seeding="".join(national[1:2]),
        program=records.text("182"),
        system_code=records.text("192").upper(),
    )


def _period(records: Records, notes: Notes) -> tuple[date | None, date | None]:
    """The first and last day. One date that is clear about day and month settles the other."""
    found = []
    for code in ("042", "052"):
        line, text = records.first(code)
        found.append(dates.readings(text[:40]) if text else [])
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


def _round_dates(records: Records, start: date | None, notes: Notes) -> tuple[date | None, ...]:
    for line, text in records.each("132"):
        text = text.rstrip()[: FIRST_CELL + CELL * MAX_ROUNDS]
        cells = [text[at : at + CELL] for at in range(FIRST_CELL, len(text), CELL)]
        if text[3:FIRST_CELL].strip() or any(cell[:1].strip() for cell in cells):
            cells = text[3:].split()[:MAX_ROUNDS]
        found = dates.round_dates(cells, start)
        if any(cell.strip(" ./-0") and not day for cell, day in zip(cells, found, strict=True)):
            notes.warn("some round dates cannot be read and were left out.", line)
        while found and not found[-1]:
            found.pop()
        return tuple(found)
    return ()


def read_tiebreaks(records: Records) -> tuple[str, ...]:
    codes = records.text("202", "212").upper().replace(",", " ").replace(";", " ").split()
    return tuple(code for code in codes if code != "PTS")
