"""Public pages: the same for every visitor, and rendered once a version."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache import cache
from django.http import HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.utils import timezone
from django.views.decorators.http import require_safe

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
from tournaments.web.live import address, unchanged

KEEP_SECONDS = 3600  # only frees memory: a key holds its version, so it is never stale


def public(view: View) -> View:
    """A tournament's page or download. `request.role` is set for staff, who bypass the cache."""
    return _cached(view, find_tournament)


def public_event(view: View) -> View:
    return _cached(view, find_event)


def _cached(view: View, find: Callable[[str], Tournament | Event]) -> View:
    @require_safe
    @wraps(view)
    def cached(request: Request, slug: str, **arguments: Any) -> HttpResponseBase:
        found = find(slug)
        event = event_of(found)
        request.role = role_in(request.user, event.pk)
        require_visible(event, request.role)
        if answer := unchanged(request, found.stamp):
            return answer
        with timezone.override(event.zone):
            if request.user.is_authenticated:
                return view(request, found, **arguments)
            key = hashlib.sha256(f"{address(request)} {found.stamp}".encode()).hexdigest()[:32]
            if request.headers.get("If-None-Match") == f'"{key}"':
                return HttpResponseNotModified()
            response: HttpResponseBase | None = cache.get(key)
            if response is None:
                response = view(request, found, **arguments)
                response.headers["ETag"] = f'"{key}"'
                response.headers["Cache-Control"] = "no-cache"
                if isinstance(response, HttpResponse) and response.status_code == 200:
                    cache.set(key, response, KEEP_SECONDS)
            return response

    return cached
