"""Routes for tables as files."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja import Router

from tournaments.web.api.access import OPTIONAL_TOKEN, Id, RoundNumber, readable
from tournaments.web.downloads import files

router = Router(tags=["downloads"], auth=OPTIONAL_TOKEN)
Paper = Literal["a4", "letter"]


@router.get("/tournaments/{int:tournament_id}/download")
def download_table(
    request: HttpRequest,
    tournament_id: Id,
    table: Literal["entrants", "pairings", "standings", "crosstable", "ranking"],
    format: Literal["csv", "xlsx", "pdf"] = "csv",
    paper: Paper = "a4",
) -> HttpResponse:
    tournament, role = readable(request, tournament_id)
    with timezone.override(tournament.event.zone):
        return files.table_file(tournament, role, table, format, paper)


@router.get("/tournaments/{int:tournament_id}/rounds/{int:number}/download")
def download_round(
    request: HttpRequest,
    tournament_id: Id,
    number: RoundNumber,
    table: Literal["pairings", "pairings-by-name"] = "pairings",
    format: Literal["csv", "xlsx", "pdf", "pgn"] = "csv",
    paper: Paper = "a4",
) -> HttpResponse:
    """A published round."""
    tournament, _role = readable(request, tournament_id)
    if format == "pgn":
        return files.pgn_file(tournament, number)
    with timezone.override(tournament.event.zone):
        return files.round_file(tournament, number, table, format, paper)
