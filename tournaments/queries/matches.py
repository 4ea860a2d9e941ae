"""Pool and playoff matches with their ids, courts and times."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from pairing import knockout
from pairing.history import Result
from pairing.knockout import Bracket, BracketMatch, Method
from pairing.pools.fixtures import spellings
from tournaments.models import Entrant, Game, Round, Tournament
from tournaments.models.pools import Booking, Match, Playoff, Venue
from tournaments.queries.pools import find_stage

IN_PLAYOFF = Q(round__playoff=True)
_STAGES = {0: "F", 1: "SF", 2: "QF"}


@dataclass(frozen=True, slots=True)
class MatchLine:
    """A match. One in the playoff has no game until both its sides are known."""

    code: str
    title: str  # its round
    game: Game | None
    sides: tuple[Entrant | str, Entrant | str]  # where one is not known, where it will come from
    booking: Booking | None
    node: BracketMatch | None = None  # in the playoff
    follows: tuple[str, ...] = ()  # the playoff matches that supply its sides

    @property
    def court(self) -> int | None:
        return self.booking.court if self.booking else None

    @property
    def starts_at(self) -> datetime | None:
        return self.booking.starts_at if self.booking else None

    @property
    def entrants(self) -> list[Entrant]:
        return [side for side in self.sides if isinstance(side, Entrant)]

    @property
    def played(self) -> bool:
        return bool(self.game and self.game.result)

    @property
    def note(self) -> str:
        """How a level playoff match was decided."""
        match = self.game.match if self.game else None
        if not match or not match.winner_id:
            return ""
        winner = next(side for side in self.entrants if side.pk == match.winner_id)
        if match.method == Method.LOTS:
            return _("%s wins by lot") % winner
        if match.method == Method.RULING:
            return _("%s wins by ruling") % winner
        goals = " {}–{}".format(*sorted(match.shoot_out, reverse=True)) if match.shoot_out else ""
        return _("%s wins the shoot-out") % winner + goals


@dataclass(frozen=True)
class Programme:
    venue: Venue | None
    pool_matches: list[MatchLine]
    playoff_matches: list[MatchLine]  # byes included
    bracket: Bracket | None  # as planned, until the playoff is made

    @cached_property
    def lines(self) -> list[MatchLine]:
        """Every match that is to be played, in the order of the timetable where there is one."""
        every = self.pool_matches + [m for m in self.playoff_matches if m.node and not m.node.bye]
        booked = [(each.booking, each) for each in every if each.booking]
        booked.sort(key=lambda pair: (pair[0].starts_at, pair[0].court))
        return [each for _booking, each in booked] + [each for each in every if not each.booking]


def load_programme(
    tournament: Tournament, *, drafts: bool = False, only: Q | None = None
) -> Programme:
    """`only` narrows the pool games, of which there can be thousands."""
    games = shown_games(tournament, drafts=drafts)
    if only:
        games = games.filter(only | IN_PLAYOFF)
    bracket, entrants = _bracket(tournament, games, drafts)
    codes = [playoff_code(bracket, *node.position) for node in bracket.matches] if bracket else []
    booked = tournament.bookings.filter(Q(code__in=games.values("match__code")) | Q(code__in=codes))
    bookings = {booking.code: booking for booking in booked}
    return Programme(
        find_venue(tournament),
        [_line(game, bookings) for game in games if not game.round.playoff],
        playoff_lines(bracket, entrants, games, bookings) if bracket else [],
        bracket,
    )


def find_match(tournament: Tournament, code: str, *, drafts: bool = False) -> MatchLine | None:
    codes = spellings(code.replace("\0", ""))
    programme = load_programme(tournament, drafts=drafts, only=Q(match__code__in=codes))
    return next((each for each in programme.lines if each.code in codes), None)


def matches_of(tournament: Tournament, entrant: Entrant) -> list[MatchLine]:
    programme = load_programme(tournament, only=Q(first=entrant) | Q(second=entrant))
    return [each for each in programme.lines if entrant in each.sides]


def find_venue(tournament: Tournament) -> Venue | None:
    return Venue.objects.filter(tournament=tournament).first()


def matches_by_game(tournament: Tournament, round_: Round | None = None) -> dict[int, MatchLine]:
    """Of one round, or of all."""
    games = games_with_matches(tournament)
    games = games.filter(round=round_) if round_ else games
    booked = tournament.bookings.filter(code__in=games.values("match__code"))
    bookings = {booking.code: booking for booking in booked}
    return {game.pk: _line(game, bookings) for game in games}


def games_with_matches(tournament: Tournament) -> QuerySet[Game]:
    games = Game.objects.filter(round__tournament=tournament, match__isnull=False)
    games = games.select_related("match").prefetch_related("round", "first", "second")
    return games.order_by("round__number", "board")


def shown_games(tournament: Tournament, *, drafts: bool) -> QuerySet[Game]:
    games = games_with_matches(tournament)
    return games if drafts else games.filter(round__status=Round.Status.PUBLISHED)


def position_of(playoff: Playoff, game: Game) -> tuple[int, int]:
    return game.round.number - playoff.first_round + 1, game.board


def bracket_of(playoff: Playoff, games: Iterable[Game]) -> Bracket:
    seeds = list(playoff.seeds.all())
    pools = {seed.entrant_id: seed.pool for seed in seeds if seed.pool is not None}
    outcomes = {
        position_of(playoff, game): knockout.Outcome(game.first_id, game.second_id, _winner(game))
        for game in games
        if game.round.playoff
    }
    lines = knockout.seed_lines([seed.entrant_id for seed in seeds], pools)
    return knockout.bracket(lines, outcomes, third_place=playoff.third_place)


def playoff_code(bracket: Bracket, round_: int, number: int) -> str:
    """`R16.3`, `QF.1`, `SF.2`, `F`, and `3P` for third place."""
    to_final = len(bracket.rounds) - round_
    if not to_final:
        return "F" if number == 1 else "3P"
    return f"{_STAGES.get(to_final, f'R{2 << to_final}')}.{number}"


def playoff_lines(
    bracket: Bracket,
    entrants: dict[int, Entrant],
    games: Iterable[Game] = (),
    bookings: dict[str, Booking] | None = None,
) -> list[MatchLine]:
    by_code = {game.match.code: game for game in games}
    lines = []
    for node in bracket.matches:
        code = playoff_code(bracket, *node.position)
        last = 2 if node.third_place else 2 * node.number
        feeders = (last - 1, last) if node.round > 1 else ()
        follows = tuple(playoff_code(bracket, node.round - 1, number) for number in feeders)
        first, second = (
            entrants[side] if side is not None and side in entrants else source
            for side, source in zip((node.first, node.second), _sources(node, follows), strict=True)
        )
        title = knockout.round_name(node.round, len(bracket.rounds))
        title = _("Third place") if node.third_place else title
        booking = (bookings or {}).get(code)
        lines.append(
            MatchLine(code, title, by_code.get(code), (first, second), booking, node, follows)
        )
    return lines


def _bracket(
    tournament: Tournament, games: Iterable[Game], drafts: bool
) -> tuple[Bracket | None, dict[int, Entrant]]:
    """The playoff and its entrants, or the empty one that is planned after the pools."""
    if playoff := Playoff.objects.filter(tournament=tournament).first():
        seeds = playoff.seeds.select_related("entrant")
        return bracket_of(playoff, games), {seed.entrant_id: seed.entrant for seed in seeds}
    stage = find_stage(tournament, drafts=drafts)
    if stage and stage.field > 1:
        return knockout.bracket(range(stage.field), third_place=stage.third_place), {}
    return None, {}


def _sources(node: BracketMatch, follows: Sequence[str]) -> list[str]:
    if not follows:
        return [_("Bye") if node.bye else _("Qualifier")] * 2
    return [(_("Loser of %s") if node.third_place else _("Winner of %s")) % c for c in follows]


def _line(game: Game, bookings: dict[str, Booking]) -> MatchLine:
    match: Match = game.match
    sides = game.first, game.second
    return MatchLine(match.code, str(game.round), game, sides, bookings.get(match.code))


def _winner(game: Game) -> int | None:
    if game.result in (Result.FIRST_WINS, Result.FIRST_BY_FORFEIT):
        return game.first_id
    if game.result in (Result.SECOND_WINS, Result.SECOND_BY_FORFEIT):
        return game.second_id
    return game.match.winner_id if game.result else None
