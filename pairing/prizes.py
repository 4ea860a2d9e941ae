"""Prize money: one prize a person, the best one, and amounts that add up to the cent.

Score groups are served from the top. Within one, each player joins the list that pays them most,
and those on one list take its next prizes between them. Whatever is passed over moves down.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import groupby, pairwise

from pairing.errors import InputError
from pairing.money import show_money
from pairing.points import show_points
from pairing.standings import Row

__all__ = [
    "Award",
    "Distribution",
    "Prize",
    "PrizeList",
    "Sharing",
    "distribute",
]


class Sharing(StrEnum):
    EQUAL = "equal"
    HORT = "hort"
    TIEBREAK = "tiebreak"


# How much of a prize stays with the place won on tie-break. The rest is pooled.
_KEPT = {Sharing.EQUAL: Fraction(0), Sharing.HORT: Fraction(1, 2), Sharing.TIEBREAK: Fraction(1)}


@dataclass(frozen=True, slots=True)
class PrizeList:
    name: str
    amounts: tuple[int, ...]  # in cents, first prize first
    eligible: frozenset[int] | None = None  # None: open to all
    sharing: Sharing = Sharing.EQUAL

    def __post_init__(self) -> None:
        if any(amount <= 0 for amount in self.amounts):
            raise InputError("Every prize must be worth more than nothing.")
        for place, (higher, lower) in enumerate(pairwise(self.amounts), 1):
            if lower > higher:
                raise InputError(
                    f"The {ordinal(place + 1)} prize ({show_money(lower)}) is larger than the "
                    f"{ordinal(place)} ({show_money(higher)}). List the largest first."
                )

    def admits(self, entrant: int) -> bool:
        return self.eligible is None or entrant in self.eligible


@dataclass(frozen=True, slots=True)
class Prize:
    list_name: str
    place: int
    amount: int

    @property
    def title(self) -> str:
        return f"{self.list_name}, {ordinal(self.place)}"


@dataclass(frozen=True, slots=True)
class Award:
    entrant: int
    amount: int
    title: str  # such as "Open, 2nd–4th"
    reason: str


@dataclass(frozen=True, slots=True)
class Distribution:
    awards: tuple[Award, ...]  # in order of rank
    unawarded: tuple[Prize, ...]  # for want of eligible players


def distribute(rows: Sequence[Row], lists: Sequence[PrizeList]) -> Distribution:
    """Award the prizes to the rows of a table. Between equal amounts the earlier list is taken."""
    queues = [_Queue(each) for each in lists]
    awards: list[Award] = []
    for _, level in groupby((row for row in rows if not row.annulled), key=lambda row: row.points):
        open_queues = [queue for queue in queues if queue.left]
        awards += _ScoreGroup(list(level), open_queues).settle()
    unawarded = (
        Prize(queue.prizes.name, place, amount)
        for queue in queues
        for place, amount in enumerate(queue.left, queue.given + 1)
    )
    return Distribution(tuple(awards), tuple(unawarded))


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(0 if number % 100 in (11, 12, 13) else number % 10)
    return f"{number}{suffix or 'th'}"


@dataclass(eq=False, slots=True)
class _Queue:
    prizes: PrizeList
    given: int = 0

    @property
    def left(self) -> tuple[int, ...]:
        return self.prizes.amounts[self.given :]

    def kept(self, row: Row, takers: list[Row]) -> Fraction:
        """The part that follows the tie-breaks. Those who share a rank share it."""
        ahead = sum(each.rank < row.rank for each in takers)
        level = sum(each.rank == row.rank for each in takers)
        return _KEPT[self.prizes.sharing] * sum(self.left[ahead : ahead + level]) / level

    def pooled(self, takers: int) -> Fraction:
        return (1 - _KEPT[self.prizes.sharing]) * sum(self.left[:takers]) / takers

    def title(self, first: int, count: int) -> str:
        start, end = self.given + first + 1, self.given + min(first + count, len(self.left))
        places = ordinal(start) if end <= start else f"{ordinal(start)}–{ordinal(end)}"
        return f"{self.prizes.name}, {places}"


class _ScoreGroup:
    """Players level on points, and the list that each has chosen."""

    def __init__(self, rows: list[Row], queues: list[_Queue]) -> None:
        self.rows = rows
        self.options = {
            row.entrant: [queue for queue in queues if queue.prizes.admits(row.entrant)]
            for row in rows
        }
        self.takers: dict[_Queue, list[Row]] = {queue: [] for queue in queues}
        self.chosen: dict[int, _Queue] = {}

    def settle(self) -> list[Award]:
        self._choose()
        winners = [row for row in self.rows if row.entrant in self.chosen]
        exact = [self._amount(row) for row in winners]
        awards = [
            Award(row.entrant, cents, self._title(row), self._reason(row, cents - amount))
            for row, amount, cents in zip(winners, exact, _to_cents(exact), strict=True)
            if cents
        ]
        for queue, takers in self.takers.items():
            queue.given += min(len(takers), len(queue.left))
        return awards

    def _choose(self) -> None:
        """Let each in turn take their best offer, until a round of turns changes nothing."""
        seen: list[dict[int, _Queue]] = []
        while self.chosen not in seen:
            seen.append(dict(self.chosen))
            for row in self.rows:
                if current := self.chosen.pop(row.entrant, None):
                    self.takers[current].remove(row)
                offers = {queue: self._offer(row, queue) for queue in self.options[row.entrant]}
                best = max(offers, key=offers.__getitem__, default=None)
                if best and offers[best]:
                    self.chosen[row.entrant] = best
                    self.takers[best].append(row)

    def _offer(self, row: Row, queue: _Queue) -> Fraction:
        takers = [*(each for each in self.takers[queue] if each is not row), row]
        return queue.kept(row, takers) + queue.pooled(len(takers))

    def _peers(self, row: Row) -> list[_Queue]:
        """The lists chosen by those with the same claims as this player, one for each of them.

        They even out their pooled parts: otherwise the order of choosing would favour one.
        """
        sharing = self.chosen[row.entrant].prizes.sharing
        used = [q for q, takers in self.takers.items() if takers and q.prizes.sharing is sharing]
        claims = [queue.prizes.admits(row.entrant) for queue in used]
        return [
            queue
            for queue in used
            for taker in self.takers[queue]
            if [each.prizes.admits(taker.entrant) for each in used] == claims
        ]

    def _amount(self, row: Row) -> Fraction:
        queue = self.chosen[row.entrant]
        peers = self._peers(row)
        pooled = sum(peers.count(each) * each.pooled(len(self.takers[each])) for each in set(peers))
        return queue.kept(row, self.takers[queue]) + Fraction(pooled, len(peers))

    def _title(self, row: Row) -> str:
        queue = self.chosen[row.entrant]
        takers = self.takers[queue]
        if queue.prizes.sharing is not Sharing.TIEBREAK:
            return queue.title(0, len(takers))
        ahead = sum(each.rank < row.rank for each in takers)
        return queue.title(ahead, sum(each.rank == row.rank for each in takers))

    def _reason(self, row: Row, rounding: Fraction) -> str:
        queue = self.chosen[row.entrant]
        sentences = [self._share_reason(row, queue)]
        peers = [queue] if queue.prizes.sharing is Sharing.TIEBREAK else self._peers(row)
        lists = [each for each in self.takers if each in peers]
        if len(lists) > 1:
            titles = " and ".join(each.title(0, len(self.takers[each])) for each in lists)
            sentences.append(f"Evened out among those with the same claim to {titles}.")
        sentences += [
            f"One prize each, so not {other.prizes.name} ({show_money(offer)})."
            for other in self.options[row.entrant]
            if other not in lists and (offer := self._offer(row, other))
        ]
        if rounding > 0:
            sentences.append("Includes an odd cent.")
        return " ".join(sentences)

    def _share_reason(self, row: Row, queue: _Queue) -> str:
        takers, points = self.takers[queue], show_points(row.points)
        if queue.prizes.sharing is Sharing.TIEBREAK or len(takers) == 1:
            level = sum(each.rank == row.rank for each in takers)
            if level > 1:
                return f"{level} players on {points} are level after every tie-break, and share."
            rivals = sum(queue.prizes.admits(each.entrant) for each in self.rows)
            by_tiebreak = rivals > 1 and queue.prizes.sharing is Sharing.TIEBREAK
            among = "" if queue.prizes.eligible is None else ", the best eligible player left"
            return f"Ranked {ordinal(row.rank)} on {points}{' by tie-break' * by_tiebreak}{among}."
        amounts = queue.left[: len(takers)]
        pool = " + ".join(map(show_money, amounts))
        if queue.prizes.sharing is Sharing.EQUAL:
            return f"{len(takers)} players on {points} share {pool} equally."
        own = show_money(queue.kept(row, takers))
        return (
            f"Hort system among {len(takers)} players on {points}: {own} is half the prize for "
            f"the place on tie-break, and {show_money(queue.pooled(len(takers)))} an equal share "
            f"of half of {pool}."
        )


def _to_cents(amounts: list[Fraction]) -> list[int]:
    """Round down, then give the odd cents to the largest remainders, higher ranks first."""
    cents = [int(amount) for amount in amounts]
    by_remainder = sorted(range(len(cents)), key=lambda index: cents[index] - amounts[index])
    for index in by_remainder[: int(sum(amounts) - sum(cents))]:
        cents[index] += 1
    return cents
