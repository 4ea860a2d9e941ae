"""A knockout bracket of any size: seeding, advancing, corrections and the final ranking."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from pairing.errors import InputError, LimitError
from pairing.history import Result

MAX_FIELD = 1024

Position = tuple[int, int]  # round and match, from 1; third place is match 2 of the last round


class Method(StrEnum):
    """How a level match found its winner."""

    SHOOT_OUT = "shoot-out"
    LOTS = "lots"
    RULING = "ruling"


@dataclass(frozen=True, slots=True)
class Outcome:
    """A match that has been made; `winner` is None until it is decided."""

    first: int
    second: int
    winner: int | None


@dataclass(frozen=True, slots=True)
class BracketMatch:
    round: int
    number: int
    first: int | None  # None: not yet known, or nobody if this is a bye
    second: int | None
    winner: int | None = None
    bye: bool = False
    third_place: bool = False

    @property
    def position(self) -> Position:
        return self.round, self.number

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        return self.second if self.winner == self.first else self.first


@dataclass(frozen=True, slots=True)
class Placing:
    rank: int  # shared by those who went out in the same round
    entrant: int


@dataclass(frozen=True, slots=True)
class Bracket:
    rounds: tuple[tuple[BracketMatch, ...], ...]
    stale: tuple[Position, ...]  # outcomes between entrants who no longer meet there

    @property
    def matches(self) -> tuple[BracketMatch, ...]:
        return tuple(match for round_ in self.rounds for match in round_)

    @property
    def champion(self) -> int | None:
        return self.rounds[-1][0].winner

    @property
    def finished(self) -> bool:
        return all(match.winner is not None for match in self.matches)

    def ranking(self) -> tuple[Placing, ...]:
        """Everyone whose rank is settled, best first."""
        ranks: dict[int | None, int] = {}
        for match in self.matches:
            if match.third_place:
                ranks.pop(match.first, None)
                ranks.pop(match.second, None)
                ranks |= {match.winner: 3, match.loser: 4}
            else:
                ranks[match.loser] = 2 ** (len(self.rounds) - match.round) + 1
        ranks[self.champion] = 1
        placings = (Placing(rank, each) for each, rank in ranks.items() if each is not None)
        return tuple(sorted(placings, key=lambda placing: placing.rank))


def seed_lines(
    seeds: Sequence[int], pools: Mapping[int, int] | None = None
) -> tuple[int | None, ...]:
    """The first round from top to bottom, two lines a match; None is a bye.

    `seeds` is best first. The top 2, 4, 8… seeds stay apart, and entrants from one of `pools`
    meet as late as possible.
    """
    if not 2 <= len(seeds) <= MAX_FIELD:
        raise LimitError(f"A knockout takes 2 to {MAX_FIELD} entrants, not {len(seeds)}.")
    byes = (1 << (len(seeds) - 1).bit_length()) - len(seeds)
    return tuple(_arrange([*seeds, *[None] * byes], pools or {}))


def bracket(
    lines: Sequence[int | None],
    outcomes: Mapping[Position, Outcome] | None = None,
    *,
    third_place: bool = False,
) -> Bracket:
    """Advance the winners. An outcome counts only while the same two still meet there.

    So to learn what a correction or a reseeding affects, apply it and look at `stale`.
    """
    outcomes = outcomes or {}
    rounds: list[tuple[BracketMatch, ...]] = []
    entrants = list(lines)
    while len(entrants) > 1:
        round_ = len(rounds) + 1
        pairs = zip(entrants[::2], entrants[1::2], strict=True)
        matches = tuple(
            _match((round_, number), pair, outcomes, bye=round_ == 1 and None in pair)
            for number, pair in enumerate(pairs, 1)
        )
        rounds.append(matches)
        entrants = [match.winner for match in matches]
    if third_place and len(rounds) > 1 and not any(match.bye for match in rounds[-2]):
        upper, lower = rounds[-2]
        rounds[-1] += (_match((len(rounds), 2), (upper.loser, lower.loser), outcomes, third=True),)
    meeting = {each.position: {each.first, each.second} for round_ in rounds for each in round_}
    stale = (at for at, each in outcomes.items() if meeting.get(at) != {each.first, each.second})
    return Bracket(tuple(rounds), tuple(sorted(stale)))


def winning_side(
    result: Result,
    named: int | None = None,
    method: Method | None = None,
    shoot_out: tuple[int, int] | None = None,
) -> int:
    """0 for the first side, 1 for the second. A level match needs a `named` side and a method."""
    if result not in (Result.DRAW, Result.DOUBLE_FORFEIT):
        side = int(result in (Result.SECOND_WINS, Result.SECOND_BY_FORFEIT))
        if named not in (None, side) or shoot_out:
            raise InputError("Only a level match is decided by a shoot-out, a lot or a ruling.")
        return side
    if named is None or method is None:
        raise InputError("A level knockout match needs a winner: by shoot-out, lot or ruling.")
    if shoot_out and method is not Method.SHOOT_OUT:
        raise InputError(f"A match decided by {method} has no shoot-out score.")
    if shoot_out and shoot_out[named] <= shoot_out[1 - named]:
        raise InputError("The winner must have the higher shoot-out score.")
    return named


def round_name(round_: int, rounds: int) -> str:
    names = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}
    return names.get(rounds - round_, f"Round of {2 << (rounds - round_)}")


def _match(
    position: Position,
    pair: tuple[int | None, int | None],
    outcomes: Mapping[Position, Outcome],
    *,
    bye: bool = False,
    third: bool = False,
) -> BracketMatch:
    first, second = pair
    if bye:
        return BracketMatch(*position, first, second, second if first is None else first, bye=True)
    played = outcomes.get(position)
    if played and {played.first, played.second} == {first, second}:
        return BracketMatch(*position, played.first, played.second, played.winner, False, third)
    return BracketMatch(*position, first, second, third_place=third)


def _arrange(seeds: list[int | None], pools: Mapping[int, int]) -> list[int | None]:
    if len(seeds) <= 2:
        return seeds
    mates = _pool_links(seeds, pools)
    on_top: dict[int, bool] = {}
    for start in range(len(seeds)):
        # Positions count from 0 here, so 0 and 3 are the rule's 1 and 0.
        waiting = [(start, start % 4 in (0, 3))]
        while waiting:
            position, top = waiting.pop()
            if position not in on_top:
                on_top[position] = top
                waiting += [(position ^ 1, not top), (mates.get(position, position), not top)]
    top_half = [seed for position, seed in enumerate(seeds) if on_top[position]]
    bottom_half = [seed for position, seed in enumerate(seeds) if not on_top[position]]
    return _arrange(top_half, pools) + _arrange(bottom_half, pools)


def _pool_links(seeds: Sequence[int | None], pools: Mapping[int, int]) -> dict[int, int]:
    """Each pool's first and second position in the list, its third and fourth, and so on."""
    positions = defaultdict(list)
    for position, seed in enumerate(seeds):
        if seed is not None and seed in pools:
            positions[pools[seed]].append(position)
    links: dict[int, int] = {}
    for mates in positions.values():
        for one, other in zip(mates[::2], mates[1::2], strict=False):
            links |= {one: other, other: one}
    return links
