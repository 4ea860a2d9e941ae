"""What the desk should settle before it pairs."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import ngettext

from tournaments.models import Tournament
from tournaments.queries.entries import (
    check_in_under_way,
    load_queue,
    missing_at_check_in,
    open_requests,
    takes_entrants,
)


def desk_reminders(tournament: Tournament) -> list[tuple[str, str]]:
    """What to settle before the next round is paired, each with the page that does it."""
    if tournament.finished_at:
        return []
    return [
        (sentence, reverse(page, args=[tournament.slug]))
        for sentence, page in _reminders(tournament)
    ]


def _reminders(tournament: Tournament) -> Iterable[tuple[str, str]]:
    if check_in_under_way(tournament) and (n := missing_at_check_in(tournament).count()):
        text = ngettext("%d entrant has not checked in.", "%d entrants have not checked in.", n)
        yield text % n, "desk:close_check_in"
    if n := open_requests(tournament).count():
        text = ngettext("%d request needs an answer.", "%d requests need an answer.", n)
        yield text % n, "desk:requests"
    if takes_entrants(tournament) and tournament.applications.exists():
        queue = load_queue(tournament)
        if n := len(queue.applications[: queue.free_places]):
            text = ngettext("%d entry needs an answer.", "%d entries need an answer.", n)
            yield text % n, "desk:requests"
