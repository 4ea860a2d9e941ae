"""Routes for standings, their working, and decisions on ties."""

from fractions import Fraction

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from pairing.standings import Method
from tournaments.models import Role, Tournament
from tournaments.queries import working
from tournaments.queries.standings import Table, has_table, load_standings, visible_standings
from tournaments.services.ties import decide_tie
from tournaments.web.api.access import OPTIONAL_TOKEN, Id, RoundNumber, actor, readable, writable

router = Router(tags=["standings"])
STANDINGS = "/tournaments/{int:tournament_id}/standings"


class RowOut(Schema):
    rank: int
    entrant: int
    name: str
    points: float
    tiebreaks: dict[str, float | None] = Field(
        description="0 where there is nothing to count; null for a tie-break that has dropped out."
    )
    pool: str | None = None


class TermOut(Schema):
    round: int
    opponent: int | None
    kind: str | None
    value: float | None
    cut: bool
    note: str


class StepOut(Schema):
    code: str
    value: float | None
    summary: str
    terms: list[TermOut]


class NewDecision(Schema):
    order: list[Id] = Field(max_length=9999, description="Everyone in the tie, best first.")
    method: Method


@router.get(STANDINGS, response=list[RowOut], auth=OPTIONAL_TOKEN)
def standings(
    request: HttpRequest, tournament_id: Id, round: RoundNumber | None = None
) -> list[RowOut]:
    """The latest that the caller may see, or those after an earlier round."""
    tournament, role = readable(request, tournament_id)
    return _rows(visible_table(tournament, role, round))


@router.get(STANDINGS + "/{int:entrant_id}", response=list[StepOut], auth=OPTIONAL_TOKEN)
def figures(
    request: HttpRequest, tournament_id: Id, entrant_id: Id, round: RoundNumber | None = None
) -> list[StepOut]:
    """The terms of an entrant's points and of each tie-break."""
    table = visible_table(*readable(request, tournament_id), round)
    if entrant_id not in table.entrants:
        raise Http404(_("There is no entrant %d in this tournament.") % entrant_id)
    return [
        StepOut(
            code=step.tiebreak.code if step.tiebreak else "PTS",
            value=_number(step.working.value),
            summary=step.working.summary,
            terms=[TermOut.model_validate(each.term) for each in step.terms],
        )
        for step in working.steps(table, entrant_id)
    ]


@router.post(STANDINGS + "/decisions", response=list[RowOut])
def decide(request: HttpRequest, tournament_id: Id, body: NewDecision) -> list[RowOut]:
    """Records a play-off or lots among players who share a rank."""
    tournament = writable(request, tournament_id)
    decide_tie(tournament, actor(request), body.order, body.method)
    return _rows(load_standings(tournament))


def visible_table(tournament: Tournament, role: Role | None, number: int | None = None) -> Table:
    if not has_table(tournament):
        raise Http404(_("Only a Swiss or a round robin has this."))
    table = visible_standings(tournament, role)
    if not table:
        raise Http404(_("No standings are published yet."))
    if number is not None and number > table.after:
        raise Http404(_("There are no standings after round %d yet.") % number)
    return table if number is None else table.at(number)


def _number(figure: Fraction | None) -> float | None:
    return None if figure is None else float(figure)


def _rows(table: Table) -> list[RowOut]:
    standings = table.standings
    codes = [tiebreak.code for tiebreak in standings.tiebreaks]
    dropped = {tiebreak.code for tiebreak in standings.dropped}
    rows = []
    for row in standings.rows:
        figures: dict[str, float | None] = {}
        for code, figure in zip(codes, row.figures, strict=True):
            if not figures.get(code):  # of a repeated DE, the first that separates
                figures[code] = None if code in dropped else float(figure or 0)
        name, points = table.entrants[row.entrant].name, float(row.points)
        rows.append(
            RowOut(rank=row.rank, entrant=row.entrant, name=name, points=points, tiebreaks=figures)
        )
    return rows
