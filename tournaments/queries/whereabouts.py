"""Where each entrant plays now. A whole hall asks at once, so it is worked out once a version."""

import threading
import time
from collections.abc import Mapping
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
KEPT_TOURNAMENTS = 256
Stamps = Mapping[int, str]  # each tournament's id, with the version that it has now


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
    begun: float  # before anything was read
    stamp: str
    tournament: Tournament
    people: dict[int, Person]
    sheets: list[RoundSheet]  # the round in play, and any published after it

    def card(self, person: Person) -> Card:
        seats = [sheet.seats[person.id] for sheet in self.sheets if person.id in sheet.seats]
        seat = next((each for each in seats if each.to_play), seats[0] if seats else None)
        return Card(self.tournament, person, seat, str(self.sheets[0].round) if self.sheets else "")


@dataclass(slots=True)
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    hall: _Hall | None = None


def cards_of(stamps: Stamps, entrants: list[int]) -> list[Card]:
    """For those of the entrants who are in these tournaments, in the order given."""
    halls = _halls(stamps) if entrants else []
    return [
        hall.card(hall.people[entrant])
        for entrant in entrants
        for hall in halls
        if entrant in hall.people
    ]


def find_cards(stamps: Stamps, query: str, most: int) -> tuple[list[Card], int]:
    """The closest matches by name or pairing number, and how many there are in all."""
    found = [
        (fit, hall, person)
        for hall in _halls(stamps)
        for person in hall.people.values()
        if (fit := 3 if query == str(person.number) else closeness(query, person.name))
    ]
    found.sort(key=lambda match: (-match[0], folded(match[2].name)))
    return [hall.card(person) for _fit, hall, person in found[:most]], len(found)


def _halls(stamps: Stamps) -> list[_Hall]:
    arrived, halls = time.monotonic(), []
    for tournament_id, stamp in stamps.items():
        slot = _slot(tournament_id)
        with slot.lock:
            # What was loaded during the wait for the lock is newer than the stamp.
            if slot.hall is None or (slot.hall.stamp != stamp and slot.hall.begun <= arrived):
                slot.hall = _load(tournament_id)
            halls.append(slot.hall)
    return halls


@lru_cache(maxsize=KEPT_TOURNAMENTS)
def _slot(tournament_id: int) -> _Slot:
    return _Slot()


def _load(tournament_id: int) -> _Hall:
    begun = time.monotonic()
    tournament = Tournament.with_deleted.select_related("event").get(pk=tournament_id)
    progress, people = load_progress(tournament), people_of(tournament)
    current = round_in_play(progress)
    first = current.number if current else 0
    rounds = [each.round for each in progress.published if each.round.number >= first]
    sheets = load_sheets(tournament, rounds[: 1 + ROUNDS_AHEAD], people)
    return _Hall(begun, tournament.stamp, tournament, people, sheets)
