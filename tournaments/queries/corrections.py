"""What correcting a result would do to the standings."""

from dataclasses import dataclass, replace

from pairing.history import History, Result
from tournaments.models import Entrant, Game, Tournament
from tournaments.queries.history import load_history
from tournaments.queries.standings import load_standings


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


def standings_changes(
    tournament: Tournament, game: Game, result: str, score: tuple[int, int] | None
) -> list[Move]:
    """Everyone whose rank, points or tie-breaks would change, in their new order."""
    if game.round.playoff or not game.round.published:
        return []
    history = load_history(tournament)
    before = _table(tournament, history)
    after = _table(tournament, _corrected(history, game, Result(result), score))
    return [Move(each, before[each], now) for each, now in after.items() if now != before[each]]


def _corrected(
    history: History, game: Game, result: Result, score: tuple[int, int] | None
) -> History:
    rounds = list(history.rounds)
    index = game.round.number - 1
    games = tuple(
        replace(each, result=result, score=score, adjourned=False)
        if each.first == game.first_id
        else each
        for each in rounds[index].games
    )
    rounds[index] = replace(rounds[index], games=games)
    return replace(history, rounds=tuple(rounds))


def _table(tournament: Tournament, history: History) -> dict[Entrant, Standing]:
    table = load_standings(tournament, history)
    codes = [tiebreak.code for tiebreak in table.standings.tiebreaks]
    return {
        entry.entrant: Standing(
            entry.rank,
            entry.points,
            ", ".join(map(" ".join, zip(codes, entry.figures, strict=True))),
        )
        for entry in table.entries
    }
