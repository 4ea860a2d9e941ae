"""Play-offs and lots among players whom the tie-breaks leave level."""

from collections.abc import Sequence

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from pairing.standings import Method
from tournaments.errors import ConflictError, InvalidError
from tournaments.models import Tournament, User
from tournaments.models.standings import TieDecision, TiePlace
from tournaments.queries.standings import has_table, load_standings
from tournaments.services.changes import change
from tournaments.wording import listed


def decide_tie(
    tournament: Tournament,
    actor: User | None,
    order: Sequence[int],
    method: Method,
    after: int | None = None,
) -> None:
    """Records the order of one whole tie, in the live standings or those after a round."""
    if len(set(order)) != len(order) or len(order) < 2:
        raise InvalidError(_("Name each of the tied players once."))
    with change(tournament, actor, "decision") as log:
        if not has_table(tournament):
            raise ConflictError(_("This format settles its ties in its pools and bracket."))
        table = load_standings(tournament, after=after)
        if table.unfinished or not table.round:
            raise ConflictError(_("A tie can be decided once the round has all its results."))
        if not any({row.entrant for row in tie} == set(order) for tie in table.standings.ties):
            message = _("These are not exactly the players of one tie. Check the standings again.")
            raise ConflictError(message)
        decision = TieDecision(tournament=tournament, round_number=table.round, method=method.value)
        log.create(decision)
        places = enumerate(order, 1)
        log.create_all([TiePlace(decision=decision, entrant_id=pk, place=n) for n, pk in places])
        log.summary = _("Decided a tie by %(method)s: %(order)s") % {
            "method": str(decision).lower(),
            "order": listed(table.entrants[pk] for pk in order),
        }


def remove_decision(tournament: Tournament, actor: User | None, decision_id: int) -> None:
    with change(tournament, actor, "decision") as log:
        decision = get_object_or_404(tournament.tie_decisions, pk=decision_id)
        names = listed(place.entrant for place in decision.places.select_related("entrant"))
        log.summary = _("Removed the decision on the tie of %s") % names
        log.delete(decision)
