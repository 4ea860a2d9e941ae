"""Who wins what, by a table's standings."""

from dataclasses import dataclass

from pairing import prizes
from tournaments.models.standings import PrizeList
from tournaments.queries.standings import Entry, Table


@dataclass(frozen=True, slots=True)
class Payout:
    """Amounts are in cents."""

    winners: list[tuple[Entry, prizes.Award]]
    unawarded: tuple[prizes.Prize, ...]
    currency: str

    @property
    def awarded(self) -> int:
        return sum(award.amount for _entry, award in self.winners)

    @property
    def fund(self) -> int:
        return self.awarded + sum(prize.amount for prize in self.unawarded)


def load_prizes(table: Table) -> Payout:
    """Only those who have played a game can win."""
    stored = list(table.tournament.prize_lists.all())
    played = {
        entrant
        for round_ in table.history.rounds[: table.after]
        for game in round_.games
        if game.result and game.result.played
        for entrant in (game.first, game.second)
    }
    rows = [row for row in table.standings.rows if row.entrant in played]
    result = prizes.distribute(rows, [_rules(table, each) for each in stored])
    entries = table.entries_of([table.standings.by_entrant[each.entrant] for each in result.awards])
    winners = list(zip(entries, result.awards, strict=True))
    return Payout(winners, result.unawarded, stored[0].currency if stored else "")


def _rules(table: Table, stored: PrizeList) -> prizes.PrizeList:
    eligible, category = None, stored.category
    if stored.conditions:
        eligible = frozenset(pk for pk in table.entrants if category.admits(table.profile(pk)))
    sharing = prizes.Sharing(stored.sharing)
    return prizes.PrizeList(stored.name, tuple(stored.cents), eligible, sharing)
