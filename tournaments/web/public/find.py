"""Find my board. A cookie remembers whom the phone follows, so that it needs no script."""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from tournaments.models import Event, Tournament
from tournaments.queries.stamps import section_stamps
from tournaments.queries.whereabouts import Card, cards_of, find_cards
from tournaments.web.access import Request
from tournaments.web.live import unchanged
from tournaments.web.public.visits import event_visit, search_words, stamp_of, visit

COOKIE = "following"  # entrants' ids between dots, the newest first; live.js reads it too
REMEMBER = timedelta(days=365)
MOST_FOLLOWED = 100
MOST_MATCHES = 15


@require_safe
def find_page(request: Request, slug: str) -> HttpResponseBase:
    """Every phone in the hall polls here, and most learn from one query that nothing is new."""
    if "v" in request.GET and (stamps := section_stamps(slug)):
        cards = cards_of(stamps, _followed(request))
        if answer := unchanged(request, _stamp(cards)):
            return answer
    return _find_page(request, slug)


@event_visit
def _find_page(request: Request, event: Event) -> HttpResponse:
    sections = list(event.tournaments.all())
    stamps = {section.pk: section.stamp for section in sections}
    cards = cards_of(stamps, _followed(request))
    stamp = _stamp(cards)
    if answer := unchanged(request, stamp):
        return answer
    query = search_words(request)
    matches, total = find_cards(stamps, query, MOST_MATCHES) if query else ([], 0)
    context = {
        "event": event,
        "sections": sections,
        "cards": cards,
        "query": query,
        "matches": matches,
        "total": total,
    }
    return _page(request, "public/find.html", stamp, context)


@require_safe
@visit
def board_page(request: Request, tournament: Tournament, entrant_id: int) -> HttpResponse:
    """One entrant's card, at an address that can be passed on."""
    card = _card_or_404(tournament, entrant_id)
    stamp = _stamp([card])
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
    for card in cards_of({tournament.pk: tournament.stamp}, [entrant_id]):
        return card
    raise Http404


def _stamp(cards: list[Card]) -> str:
    return stamp_of(*(card.fingerprint for card in cards))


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
