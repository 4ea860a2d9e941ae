"""Entering, changing, withdrawing and removing entrants."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from pairing.history import MAX_ENTRANTS, ByeKind, Result
from tournaments.errors import ConflictError, InvalidError
from tournaments.exchange.text import tidy
from tournaments.models import Bye, Entrant, Game, Player, Round, Tournament, User
from tournaments.services.changes import Change, change
from tournaments.services.numbering import renumber
from tournaments.services.validation import check_fields
from tournaments.wording import listed


def add_entrant(
    tournament: Tournament,
    actor: User | None,
    missed: Mapping[int, str] | None = None,
    **details: Any,
) -> Entrant:
    """`missed` gives a late entrant's kind of bye by round; other missed rounds score nothing."""
    with change(tournament, actor, "entrant") as log:
        entrant = Entrant(**details)
        enter(log, tournament, [entrant], missed)
    return entrant


def enter(
    log: Change,
    tournament: Tournament,
    entrants: Sequence[Entrant],
    missed: Mapping[int, str] | None = None,
) -> None:
    """Checks, numbers and saves new entrants, in a number of queries that does not grow."""
    if tournament.finished_at:
        raise ConflictError(_("The tournament is finished."))
    if not tournament.format.swiss and tournament.rounds.exists():
        raise ConflictError(_("The games are drawn. Unpair the rounds to add an entrant."))
    if tournament.entrants.count() + len(entrants) > MAX_ENTRANTS:
        raise InvalidError(_("A tournament holds at most %d entrants.") % MAX_ENTRANTS)
    for entrant in entrants:
        entrant.tournament = tournament
        clean(entrant, f"{entrant.name[:50]}: " if len(entrants) > 1 else "")
    if not tournament.teams:
        link_players(entrants)
    renumber(tournament, arrivals=entrants)
    log.create_all(entrants)
    log.summary = _("Entered %s") % listed(entrants, most=3)
    numbers = list(_published_swiss_rounds(tournament))
    kinds = missed or {}
    log.create_all(
        [
            Bye(entrant=entrant, round_number=n, kind=kinds.get(n, ByeKind.ZERO))
            for entrant in entrants
            for n in numbers
        ]
    )


def update_entrant(entrant: Entrant, actor: User | None, **details: Any) -> None:
    with change(entrant.tournament, actor, "entrant") as log:
        stored, wanted = fresh(entrant), fresh(entrant)
        for name, value in details.items():
            setattr(wanted, name, value)
        clean(wanted)
        log.summary = _("Changed the details of %s") % stored
        log.update(stored, **{name: getattr(wanted, name) for name in {*details, "birth_year"}})
        renumber(entrant.tournament)
    entrant.refresh_from_db()


def remove_entrant(entrant: Entrant, actor: User | None) -> None:
    tournament = entrant.tournament
    with change(tournament, actor, "entrant") as log:
        stored = fresh(entrant)
        drawn = not tournament.format.swiss and tournament.rounds.exists()
        if drawn or games_of_entrant(stored).exists():
            raise ConflictError(_("%s has been paired. Withdraw them instead.") % stored)
        if stored.closes_group_a:
            above = tournament.entrants.filter(number__lt=stored.number).last()
            log.update_all([(above, {"closes_group_a": True})] if above else [])
        log.summary = _("Removed %s") % stored
        log.delete(stored)
        renumber(tournament)


def withdraw(entrant: Entrant, actor: User | None) -> None:
    with change(entrant.tournament, actor, "withdraw") as log:
        leave(log, entrant.tournament, fresh(entrant))
    entrant.refresh_from_db()


def leave(log: Change, tournament: Tournament, entrant: Entrant) -> None:
    """Withdraws an entrant. Where games are drawn in advance, the remaining ones are forfeited."""
    if entrant.withdrawn:
        return
    log.summary = _("Withdrew %s") % entrant
    log.update(entrant, status=Entrant.Status.WITHDRAWN)
    if tournament.format.swiss:
        log.delete_all(entrant.byes.exclude(round_number__in=_published_swiss_rounds(tournament)))
        return
    remaining = games_of_entrant(entrant).filter(round__playoff=False).select_related("round")
    for game in remaining.select_related("first", "second"):
        both = game.first.withdrawn and game.second.withdrawn
        if both and not game.round.published and not game.score:
            log.update(game, result=Result.DOUBLE_FORFEIT)
        elif not game.result:
            lost = Result.SECOND_BY_FORFEIT if game.first == entrant else Result.FIRST_BY_FORFEIT
            log.update(game, result=Result.DOUBLE_FORFEIT if both else lost, adjourned=False)


def fresh(entrant: Entrant) -> Entrant:
    """The entrant as stored now, for use under the tournament's lock."""
    stored = Entrant.objects.filter(pk=entrant.pk, tournament=entrant.tournament_id).first()
    if not stored:
        raise ConflictError(_("%s is no longer in this tournament.") % entrant)
    return stored


def games_of_entrant(entrant: Entrant) -> QuerySet[Game]:
    return Game.objects.filter(Q(first=entrant) | Q(second=entrant))


def clean(entrant: Entrant, prefix: str = "") -> None:
    entrant.name, entrant.club = tidy(entrant.name), tidy(entrant.club)
    entrant.title, entrant.federation = entrant.title.upper(), tidy(entrant.federation).upper()
    check_fields(entrant, prefix)
    entrant.rating, entrant.fide_id = entrant.rating or None, entrant.fide_id or None
    if entrant.birth_date:
        entrant.birth_year = entrant.birth_date.year


def link_players(entrants: Sequence[Entrant]) -> None:
    """One FIDE ID is one person; anyone else is taken to be new."""
    unlinked = [entrant for entrant in entrants if not entrant.player_id]
    ids = [entrant.fide_id for entrant in unlinked if entrant.fide_id]
    known = {player.fide_id: player for player in Player.objects.filter(fide_id__in=ids)}
    players = [
        known.get(each.fide_id) or Player(name=each.name, fide_id=each.fide_id) for each in unlinked
    ]
    Player.objects.bulk_create([player for player in players if not player.pk])
    for entrant, player in zip(unlinked, players, strict=True):
        entrant.player = player


def _published_swiss_rounds(tournament: Tournament) -> "QuerySet[Round, int]":
    rounds = tournament.rounds.filter(status=Round.Status.PUBLISHED, playoff=False)
    return rounds.values_list("number", flat=True)
