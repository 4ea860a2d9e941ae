"""The standings in brief, for showing what a correction changes."""

from dataclasses import dataclass

from pairing.points import show_points
from tournaments.models import Entrant, Tournament
from tournaments.queries.pools import load_pools
from tournaments.queries.standings import has_table, load_standings


@dataclass(frozen=True, slots=True)
class Standing:
    rank: str
    points: str
    figures: str


@dataclass(frozen=True, slots=True)
class Move:
    entrant: Entrant
    before: Standing
    after: Standing


def brief_standings(tournament: Tournament) -> dict[Entrant, Standing]:
    if has_table(tournament):
        table = load_standings(tournament)
        codes = [tiebreak.code for tiebreak in table.standings.tiebreaks]
        return {
            entry.entrant: Standing(
                entry.rank,
                entry.points,
                ", ".join(map(" ".join, zip(codes, entry.figures, strict=True))),
            )
            for entry in table.entries
        }
    pools = load_pools(tournament)
    return {
        line.entrant: Standing(
            f"{pool.name}{line.row.place}",
            show_points(line.row.record.points),
            f"{line.row.record.scored}–{line.row.record.conceded}",
        )
        for pool in (pools.tables if pools else ())
        for line in pool.lines
    }


def moves(before: dict[Entrant, Standing], after: dict[Entrant, Standing]) -> list[Move]:
    """Everyone whose rank, points or tie-breaks differ, in their new order."""
    return [Move(each, before[each], now) for each, now in after.items() if now != before[each]]
