"""Find my board. A cookie remembers whom the phone follows, so that it needs no script."""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from tournaments.models import Event, Tournament
from tournaments.queries.whereabouts import Card, cards_of, find_cards
from tournaments.web.access import Request
from tournaments.web.live import unchanged
from tournaments.web.public.visits import event_visit, search_words, stamp_of, visit

COOKIE = "following"  # entrants' ids between dots, the newest first; live.js reads it too
REMEMBER = timedelta(days=365)
MOST_FOLLOWED = 100
MOST_MATCHES = 15


@require_safe
@event_visit
def find_page(request: Request, event: Event) -> HttpResponse:
    sections = list(event.tournaments.all())
    cards = cards_of(sections, _followed(request))
    stamp = stamp_of(*(card.fingerprint for card in cards))
    if answer := unchanged(request, stamp):
        return answer
    query = search_words(request)
    matches, total = find_cards(sections, query, MOST_MATCHES) if query else ([], 0)
    context = {"event": event, "cards": cards, "query": query, "matches": matches, "total": total}
    return _page(request, "public/find.html", stamp, context)


@require_safe
@visit
def board_page(request: Request, tournament: Tournament, entrant_id: int) -> HttpResponse:
    """One entrant's card, at an address that can be passed on."""
    card = _card_or_404(tournament, entrant_id)
    stamp = stamp_of(card.fingerprint)
    context = {"tournament": tournament, "card": card}
    return unchanged(request, stamp) or _page(request, "public/board.html", stamp, context)


@require_POST
@visit
def follow(request: Request, tournament: Tournament, entrant_id: int) -> HttpResponse:
    _card_or_404(tournament, entrant_id)
    others = [each for each in _followed(request) if each != entrant_id]
    followed = others if request.POST.get("stop") else [entrant_id, *others][:MOST_FOLLOWED]
    response = redirect("public:find", tournament.event.slug)
    value = ".".join(map(str, followed))
    response.set_cookie(COOKIE, value, REMEMBER, secure=request.is_secure(), samesite="Lax")
    return response


def _card_or_404(tournament: Tournament, entrant_id: int) -> Card:
    for card in cards_of([tournament], [entrant_id]):
        return card
    raise Http404


def _followed(request: HttpRequest) -> list[int]:
    parts = request.COOKIES.get(COOKIE, "").split(".")[:MOST_FOLLOWED]
    return list(dict.fromkeys(int(part) for part in parts if part.isdecimal() and len(part) < 19))


def _page(request: Request, template: str, stamp: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, {"stamp": stamp, "followed": _followed(request), **context})


urlpatterns = [
    path("e/<slug:slug>/find/", find_page, name="find"),
    path("t/<slug:slug>/board/<int:entrant_id>/", board_page, name="board"),
    path("t/<slug:slug>/board/<int:entrant_id>/follow/", follow, name="follow"),
]
