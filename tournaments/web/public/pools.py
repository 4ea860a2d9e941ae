"""Pools, timetable, bracket and each team's schedule, as visitors see them."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.text import slugify
from django.utils.translation import gettext as _

from pairing.pools import pool_name
from tournaments.exchange.calendar import Appointment, write_calendar
from tournaments.models import Entrant, Tournament
from tournaments.models.pools import Seat
from tournaments.queries.matches import (
    MatchLine,
    find_match,
    find_venue,
    load_programme,
    schedule_of,
)
from tournaments.queries.playoff import load_playoff
from tournaments.queries.pools import Pools, PoolTable, load_pools, visible_pools
from tournaments.queries.standings import has_table, sees_live
from tournaments.web.access import Request
from tournaments.web.caching import public
from tournaments.web.timetables import PAGE, timetable_context


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    seats: list[Seat]
    lines: list[MatchLine]  # cross matches are under both their pools
    table: PoolTable | None

    def grid(self) -> list[tuple[Seat, list[str | None]]]:
        """Each seat's scores against the others; None on the diagonal."""
        scores: dict[tuple[int, int], str] = {}
        for game in (line.game for line in self.lines if line.game):
            scores[game.first_id, game.second_id] = game.outcome
            mirrored = "{1}–{0}".format(*game.score) if game.score else game.outcome[::-1]
            scores[game.second_id, game.first_id] = mirrored
        ids = [seat.entrant_id for seat in self.seats]
        return [
            (seat, [None if pk == own else scores.get((own, pk), "") for pk in ids])
            for seat, own in zip(self.seats, ids, strict=True)
        ]


@public
def pools(request: Request, tournament: Tournament, template: str) -> HttpResponse:
    if not tournament.format.pools:
        raise Http404
    context: dict[str, Any] = {"tournament": tournament}
    if drawn := load_pools(tournament):
        shown = drawn if sees_live(tournament, request.role) else visible_pools(tournament, None)
        lines = load_programme(tournament).lines
        sheets = _sheets(drawn, shown, lines)
        names = [sheet.name for sheet in sheets]
        chosen = request.GET.get("pool", "")
        if chosen not in names:
            chosen = names[0] if len(lines) > 2 * PAGE else ""
        context |= {
            "pools": shown,
            "names": names,
            "chosen": chosen,
            "sheets": [sheet for sheet in sheets if chosen in ("", sheet.name)],
            "reserves": tournament.entrants.filter(status=Entrant.Status.RESERVE),
        }
    return render(request, template, context)


@public
def timetable(request: Request, tournament: Tournament) -> HttpResponse:
    context = timetable_context(request, load_programme(tournament))
    return render(request, "pools/timetable.html", {"tournament": tournament, **context})


@public
def match(request: Request, tournament: Tournament, code: str = "") -> HttpResponse:
    code = code or request.GET.get("id", "")
    line = find_match(tournament, code)
    context = {"tournament": tournament, "line": line, "code": code[:20]}
    return render(request, "pools/public_match.html", context, status=200 if line else 404)


@public
def bracket(request: Request, tournament: Tournament) -> HttpResponse:
    playoff = load_playoff(tournament)
    context = {
        "tournament": tournament,
        "playoff": playoff,
        "ranked": playoff and playoff.shows_ranking(request.role),
    }
    return render(request, "playoff/public.html", context)


@public
def team(request: Request, tournament: Tournament, entrant_id: int) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, pk=entrant_id)
    lines = schedule_of(tournament, entrant)
    shown = None if has_table(tournament) else visible_pools(tournament, request.role)
    tables = shown.tables if shown else []
    context = {
        "tournament": tournament,
        "entrant": entrant,
        "lines": lines,
        "next": next((line for line in lines if not line.played), None),
        "booked": any(line.booking for line in lines),
        "pools": shown,
        "table": next((t for t in tables if entrant in (line.entrant for line in t.lines)), None),
    }
    return render(request, "pools/team.html", context)


@public
def calendar(request: Request, tournament: Tournament, entrant_id: int) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, pk=entrant_id)
    venue = find_venue(tournament)
    appointments = [
        Appointment(
            f"{line.code}.{entrant.pk}.{tournament.slug}@roundbook",
            "{} – {} ({})".format(*line.sides, line.code),
            ", ".join(filter(None, [_("Court %d") % line.booking.court, tournament.event.venue])),
            line.booking.starts_at,
            line.booking.starts_at + venue.match_length,
        )
        for line in schedule_of(tournament, entrant)
        if line.booking and venue
    ]
    name = f"{entrant} · {tournament.title}"
    body = write_calendar(name, appointments, tournament.version, tournament.changed_at)
    saved_as = f'attachment; filename="{slugify(entrant.name) or "matches"}.ics"'
    headers = {"Content-Disposition": saved_as}
    return HttpResponse(body, content_type="text/calendar; charset=utf-8", headers=headers)


def _sheets(drawn: Pools, shown: Pools | None, lines: list[MatchLine]) -> list[Sheet]:
    sheets = [
        Sheet(pool_name(pool), [], [], shown.tables[pool] if shown else None)
        for pool in range(len(drawn.played.pools))
    ]
    pool_of = {seat.entrant_id: seat.pool for seat in drawn.seats}
    for seat in drawn.seats:
        sheets[seat.pool].seats.append(seat)
    for line in (line for line in lines if not line.node):
        for pool in {pool_of[side.pk] for side in line.entrants}:
            sheets[pool].lines.append(line)
    return sheets


urlpatterns = [
    path("t/<slug:slug>/pools/", pools, {"template": "pools/public.html"}, name="pools"),
    path("t/<slug:slug>/pools/sheets/", pools, {"template": "pools/sheets.html"}, "pool_sheets"),
    path("t/<slug:slug>/timetable/", timetable, name="timetable"),
    path("t/<slug:slug>/matches/", match, name="find_match"),
    path("t/<slug:slug>/matches/<str:code>/", match, name="match"),
    path("t/<slug:slug>/bracket/", bracket, name="bracket"),
    path("t/<slug:slug>/teams/<int:entrant_id>/", team, name="team"),
    path("t/<slug:slug>/teams/<int:entrant_id>/calendar.ics", calendar, name="team_calendar"),
]
