"""Where each entrant plays now. A whole hall asks at once, so it is worked out once a version."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from tournaments.models import Tournament
from tournaments.queries.names import closeness, folded
from tournaments.queries.pairings import (
    Person,
    RoundSheet,
    Seat,
    load_sheets,
    people_of,
    round_in_play,
)
from tournaments.queries.progress import load_progress

ROUNDS_AHEAD = 2  # enough to reach the next game of one who has played and then rests


@dataclass(frozen=True, slots=True)
class Card:
    """The answer to "where do I play?"."""

    tournament: Tournament
    person: Person
    seat: Seat | None
    round_name: str  # of the round in play; empty before the first is published

    @property
    def fingerprint(self) -> str:
        """Changes when the card does, and not with every result in the hall."""
        tournament = self.tournament
        about = (tournament.title, tournament.has_colours, tournament.finished_at)
        return repr((about, tournament.event.time_zone, self.person, self.seat, self.round_name))


@dataclass(frozen=True, slots=True)
class _Hall:
    stamp: str
    people: dict[int, Person]
    sheets: list[RoundSheet]  # the round in play, and any published after it


@dataclass(slots=True)
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    hall: _Hall | None = None


def cards_of(tournaments: Iterable[Tournament], entrants: list[int]) -> list[Card]:
    """For those of the entrants who are in these tournaments, in the order given."""
    halls = [(each, _hall(each)) for each in tournaments] if entrants else []
    return [
        _card(tournament, hall, hall.people[entrant])
        for entrant in entrants
        for tournament, hall in halls
        if entrant in hall.people
    ]


def find_cards(tournaments: Iterable[Tournament], query: str, most: int) -> tuple[list[Card], int]:
    """The closest matches by name or pairing number, and how many there are in all."""
    found = []
    for tournament in tournaments:
        hall = _hall(tournament)
        for person in hall.people.values():
            fit = 3 if query == str(person.number) else closeness(query, person.name)
            if fit:
                found.append(((-fit, folded(person.name)), tournament, hall, person))
    found.sort(key=lambda match: match[0])
    return [_card(*match[1:]) for match in found[:most]], len(found)


def _card(tournament: Tournament, hall: _Hall, person: Person) -> Card:
    seats = [sheet.seats[person.id] for sheet in hall.sheets if person.id in sheet.seats]
    seat = next((each for each in seats if each.to_play), seats[0] if seats else None)
    return Card(tournament, person, seat, str(hall.sheets[0].round) if hall.sheets else "")


def _hall(tournament: Tournament) -> _Hall:
    slot = _slot(tournament.pk)
    with slot.lock:
        if slot.hall is None or slot.hall.stamp != tournament.stamp:
            slot.hall = _load(tournament)
        return slot.hall


@lru_cache(maxsize=64)
def _slot(tournament_id: int) -> _Slot:
    return _Slot()


def _load(tournament: Tournament) -> _Hall:
    progress, people = load_progress(tournament), people_of(tournament)
    current = round_in_play(progress)
    first = current.number if current else 0
    rounds = [each.round for each in progress.published if each.round.number >= first]
    sheets = load_sheets(tournament, rounds[: 1 + ROUNDS_AHEAD], people)
    return _Hall(tournament.stamp, people, sheets)
