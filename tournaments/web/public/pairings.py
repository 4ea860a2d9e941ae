"""A tournament's public page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from tournaments.models import Tournament
from tournaments.web.access import Request
from tournaments.web.caching import public


@public
def tournament_page(request: Request, tournament: Tournament) -> HttpResponse:
    return render(request, "public/base.html", {"tournament": tournament})


urlpatterns = [path("t/<slug:slug>/", tournament_page, name="tournament")]
