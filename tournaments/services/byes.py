"""Byes that are stated before a round is paired."""

from django.utils.translation import gettext as _

from tournaments.errors import ConflictError, InvalidError
from tournaments.models import Bye, Entrant, Tournament, User
from tournaments.models.tournaments import MAX_ROUNDS
from tournaments.services.changes import Change, change
from tournaments.services.entrants import fresh


def grant_bye(entrant: Entrant, actor: User | None, number: int, kind: str) -> Bye:
    with change(entrant.tournament, actor, "bye") as log:
        return state_bye(log, entrant.tournament, fresh(entrant), number, kind)


def state_bye(log: Change, tournament: Tournament, entrant: Entrant, number: int, kind: str) -> Bye:
    _require_unpaired(tournament, number)
    if not entrant.active:
        raise ConflictError(_("%s has withdrawn.") % entrant)
    bye = entrant.byes.filter(round_number=number).first()
    if bye:
        log.update(bye, kind=kind)
    else:
        bye = log.create(Bye(entrant=entrant, round_number=number, kind=kind, requested=True))
    log.summary = _("Round %(number)d: %(bye)s") % {"number": number, "bye": bye}
    return bye


def cancel_bye(entrant: Entrant, actor: User | None, number: int) -> None:
    with change(entrant.tournament, actor, "bye") as log:
        _require_unpaired(entrant.tournament, number)
        log.summary = _("Round %(n)d: cancelled the bye of %(name)s") % {
            "n": number,
            "name": entrant,
        }
        log.delete_all(entrant.byes.filter(round_number=number))


def _require_unpaired(tournament: Tournament, number: int) -> None:
    if not tournament.format.swiss:
        raise ConflictError(_("Only a Swiss has requested byes. Enter a forfeit instead."))
    if tournament.finished_at:
        raise ConflictError(_("The tournament is finished."))
    last = tournament.planned_rounds or MAX_ROUNDS
    if not 1 <= number <= last:
        raise InvalidError(_("The rounds run from 1 to %d.") % last, "round_number")
    if tournament.rounds.filter(number=number).exists():
        raise ConflictError(_("Round %d is already paired.") % number)
