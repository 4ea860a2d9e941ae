"""Asks before a change clears results, and repeats the request if the answer is yes."""

from functools import wraps
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from tournaments.models import Tournament
from tournaments.services.playoff import ClearingError
from tournaments.web.access import StaffRequest, View


def confirmed(request: StaffRequest) -> bool:
    return "confirm" in request.POST


def question(request: StaffRequest, tournament: Tournament, error: ClearingError) -> HttpResponse:
    sent = [each for each in request.POST.items() if each[0] != "csrfmiddlewaretoken"]
    context = {"tournament": tournament, "games": error.games, "sent": sent}
    return render(request, "playoff/confirm.html", context, status=409)


def asks_before_clearing(view: View) -> View:
    @wraps(view)
    def asking(request: StaffRequest, tournament: Tournament, **more: Any) -> HttpResponseBase:
        try:
            return view(request, tournament, **more)
        except ClearingError as error:
            return question(request, tournament, error)

    return asking
