"""Live standings: publishing them, and deciding the ties that remain."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Prefetch
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from pairing.lots import new_seed, shuffled
from pairing.standings import Method
from tournaments.models import Entrant, Role, Tournament
from tournaments.models.standings import METHOD_LABELS, TiePlace
from tournaments.queries.progress import load_progress
from tournaments.queries.standings import Table, has_table, load_standings
from tournaments.services import ties
from tournaments.services.tournaments import publish_standings
from tournaments.web.access import StaffRequest, desk
from tournaments.web.forms import form_page, posted, refusals_on
from tournaments.web.tables import asked_round, standings_context


class TieForm(forms.Form):
    """A place for each tied player, unless the site is asked to draw the lots."""

    method = forms.ChoiceField(
        label=gettext_lazy("Decided by"),
        choices=list(METHOD_LABELS.items()),
        initial=Method.PLAYOFF.value,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, tied: list[Entrant], rank: int) -> None:
        super().__init__(data)
        self.tied = [entrant.pk for entrant in tied]
        for entrant in tied:
            self.fields[f"place{entrant.pk}"] = forms.IntegerField(
                label=_("Place of %s") % entrant.name,
                min_value=rank,
                max_value=rank + len(tied) - 1,
                required="draw" not in self.data,
            )

    def clean(self) -> None:
        places = [self.cleaned_data.get(f"place{pk}") for pk in self.tied]
        if not self.errors and "draw" not in self.data and len(set(places)) < len(places):
            raise forms.ValidationError(_("Give each player a different place."))

    def decision(self) -> tuple[list[int], Method]:
        if "draw" in self.data:
            return shuffled(self.tied, new_seed()), Method.LOTS
        order = sorted(self.tied, key=lambda pk: self.cleaned_data[f"place{pk}"])
        return order, Method(self.cleaned_data["method"])


@desk(Role.CLERK)
def standings(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    completed = load_progress(tournament).completed
    context = {
        **standings_context(request, tournament, request.role),
        "tournament": tournament,
        "may_act": request.role >= Role.ARBITER,
        "due": completed if completed > tournament.standings_round else None,
    }
    if has_table(tournament):
        context |= _ties(context["table"])
    return render(request, "standings/desk.html", context)


@desk(Role.ARBITER)
@require_POST
def publish(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    publish_standings(tournament, request.user, number)
    messages.success(request, _("The standings after round %d are published.") % number)
    return redirect("desk:standings", tournament.slug)


@desk(Role.ARBITER)
def decide(request: StaffRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    """The tie that this entrant is in."""
    if not has_table(tournament):
        raise Http404
    table = load_standings(tournament, after=asked_round(request))
    back = f"{reverse('desk:standings', args=[tournament.slug])}?round={table.after}"
    row = table.standings.by_entrant.get(entrant_id)
    tie = next((tie for tie in table.standings.ties if row in tie), None)
    if not tie:
        messages.warning(request, _("That tie is gone: it was decided, or a result has changed."))
        return redirect(back)
    form = TieForm(posted(request), [table.entrants[each.entrant] for each in tie], tie[0].rank)
    if form.is_valid():
        with refusals_on(form):
            ties.decide_tie(tournament, request.user, *form.decision(), after=table.after)
            messages.success(request, _("The decision is recorded."))
            return redirect(back)
    context = {"tournament": tournament, "first": tie[0].rank, "last": tie[0].rank + len(tie) - 1}
    return form_page(request, "standings/decide.html", form, {**context, "back": back})


@desk(Role.ARBITER)
@require_POST
def undecide(request: StaffRequest, tournament: Tournament, decision_id: int) -> HttpResponse:
    ties.remove_decision(tournament, request.user, decision_id)
    messages.success(request, _("The decision is removed."))
    return redirect("desk:standings", tournament.slug)


def _ties(table: Table) -> dict[str, Any]:
    settled = table.round and not table.unfinished
    places = Prefetch("places", TiePlace.objects.select_related("entrant"))
    recorded = table.tournament.tie_decisions.filter(round_number=table.round)
    decided = {row.entrant for row in table.standings.rows if row.decided}
    return {
        "ties": [table.entries_of(tie) for tie in table.standings.ties] if settled else [],
        "decisions": [
            (each, any(place.entrant_id in decided for place in each.places.all()))
            for each in recorded.prefetch_related(places)
        ],
    }


urlpatterns = [
    path("t/<slug:slug>/standings/", standings, name="standings"),
    path("t/<slug:slug>/standings/<int:number>/publish/", publish, name="publish_standings"),
    path("t/<slug:slug>/ties/<int:entrant_id>/", decide, name="decide_tie"),
    path("t/<slug:slug>/decisions/<int:decision_id>/remove/", undecide, name="undecide_tie"),
]
