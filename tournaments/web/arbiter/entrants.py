"""The list of entrants."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path

from tournaments.models import Entrant, Role, Tournament
from tournaments.services.entrants import add_entrant
from tournaments.web.access import StaffRequest, desk
from tournaments.web.forms import form_page, posted, refusals_on


class NewEntrantForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Entrant
        fields = ("name", "rating", "club")


@desk(Role.ARBITER)
def entrants(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    form = NewEntrantForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            add_entrant(tournament, request.user, **form.cleaned_data)
            return redirect("desk:entrants", tournament.slug)
    context = {"tournament": tournament, "entrants": tournament.entrants.all()}
    return form_page(request, "arbiter/entrants.html", form, context)


urlpatterns = [path("t/<slug:slug>/entrants/", entrants, name="entrants")]
