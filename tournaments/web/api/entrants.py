"""Routes for a tournament's entrants."""

from datetime import date
from typing import Literal

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema

from tournaments.models import Entrant
from tournaments.services import byes, entrants
from tournaments.web.api.access import OPTIONAL_TOKEN, Id, RoundNumber, actor, readable, writable

router = Router(tags=["entrants"])
ENTRANTS = "/tournaments/{int:tournament_id}/entrants"


class NewEntrant(Schema):
    name: str
    rating: int | None = None
    title: str | None = None
    fide_id: int | None = None
    federation: str | None = None
    club: str | None = None
    sex: Literal["m", "w", ""] | None = None
    email: str | None = None
    birth_date: date | None = None
    birth_year: int | None = None


class EntrantOut(Schema):
    id: int
    number: int
    name: str
    rating: int | None
    title: str
    fide_id: int | None
    federation: str
    club: str
    status: str


class NewBye(Schema):
    entrant: Id
    kind: Literal["half", "full", "zero", "allocated"]


class ByeOut(Schema):
    entrant: int
    kind: str


@router.get(ENTRANTS, response=list[EntrantOut], auth=OPTIONAL_TOKEN)
def list_entrants(request: HttpRequest, tournament_id: Id) -> QuerySet[Entrant]:
    return readable(request, tournament_id)[0].entrants.all()


@router.post(ENTRANTS, response=EntrantOut)
def add_entrant(request: HttpRequest, tournament_id: Id, body: NewEntrant) -> Entrant:
    tournament = writable(request, tournament_id)
    return entrants.add_entrant(tournament, actor(request), **body.model_dump(exclude_none=True))


@router.post(ENTRANTS + "/{int:entrant_id}/withdraw", response=EntrantOut)
def withdraw(request: HttpRequest, tournament_id: Id, entrant_id: Id) -> Entrant:
    entrant = get_object_or_404(writable(request, tournament_id).entrants, pk=entrant_id)
    entrants.withdraw(entrant, actor(request))
    return entrant


@router.post("/tournaments/{int:tournament_id}/rounds/{int:number}/byes", response=ByeOut)
def grant_bye(request: HttpRequest, tournament_id: Id, number: RoundNumber, body: NewBye) -> ByeOut:
    entrant = get_object_or_404(writable(request, tournament_id).entrants, pk=body.entrant)
    bye = byes.grant_bye(entrant, actor(request), number, body.kind)
    return ByeOut(entrant=entrant.pk, kind=bye.kind)
