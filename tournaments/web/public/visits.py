"""Public pages that cannot be cached, as they span sections or depend on the visitor."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_cache_control

from tournaments.models import Event, Tournament
from tournaments.queries.roles import role_in
from tournaments.web.access import (
    Request,
    View,
    event_of,
    find_event,
    find_tournament,
    require_visible,
)


def visit(view: View) -> View:
    return _uncached(view, find_tournament)


def event_visit(view: View) -> View:
    return _uncached(view, find_event)


def stamp_of(*parts: str) -> str:
    """A version for a page that shows several things."""
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def search_words(request: HttpRequest) -> str:
    return " ".join(request.GET.get("q", "")[:100].split())


def asked_number(request: HttpRequest, name: str) -> int:
    """From the query; 0 unless it is a small whole number."""
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 5 else 0


def _uncached(view: View, find: Callable[[str], Tournament | Event]) -> View:
    @wraps(view)
    def uncached(request: Request, slug: str, **arguments: Any) -> HttpResponseBase:
        found = find(slug)
        event = event_of(found)
        request.role = role_in(request.user, event.pk)
        require_visible(event, request.role)
        with timezone.override(event.zone):
            response = view(request, found, **arguments)
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return uncached
