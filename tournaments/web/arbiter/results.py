"""Entering a result, settling two that differ, and correcting a past one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from tournaments.errors import InvalidError
from tournaments.models import Game, Role, Tournament
from tournaments.models.rounds import RESULT_CHOICES
from tournaments.queries.audit import last_to_change
from tournaments.services import entrants, results
from tournaments.services.corrections import correct_for_rating, preview_correction
from tournaments.services.playoff import ClearingError
from tournaments.services.results import MAX_SCORE, CorrectionError, DisputedResultError, Outcome
from tournaments.tasks import announce
from tournaments.web.access import StaffRequest, desk
from tournaments.web.arbiter.boards import board_context, outcome_code, outcome_sign, read_outcome
from tournaments.web.forms import form_page, posted, refusals_on


class CorrectionForm(forms.Form):
    result = forms.ChoiceField(
        label=gettext_lazy("The right result"),
        choices=[("", "–"), *RESULT_CHOICES],
        required=False,
    )
    first = forms.IntegerField(min_value=0, max_value=MAX_SCORE, required=False)
    second = forms.IntegerField(min_value=0, max_value=MAX_SCORE, required=False)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        score = values.get("first"), values.get("second")
        if score[0] is not None and score[1] is not None:
            values["outcome"] = Outcome.from_score(score[0], score[1])
            if values.get("result") not in ("", None, values["outcome"].result):
                self.add_error("result", _("This contradicts the score. Give one or the other."))
        elif values.get("result") and score == (None, None):
            values["outcome"] = Outcome(values["result"])
        elif not self.errors:
            self.add_error("result", _("Choose a result, or give both scores."))
        return values


@desk(Role.CLERK)
@require_POST
def enter(request: StaffRequest, tournament: Tournament, number: int, game_id: int) -> HttpResponse:
    """Answers with the board's row: as saved, or on 409 with the question to settle."""
    outcome = read_outcome(request.POST.get("outcome", ""))
    seen = read_outcome(request.POST.get("seen", ""))
    question: dict[str, Any] = {}
    try:
        if seen.result and "insist" not in request.POST:
            _require_own(request, tournament, game_id, outcome)
        game = results.record_result(
            tournament, game_id, request.user, outcome, seen, role=request.role
        )
    except DisputedResultError as error:
        game = error.game
        question = {"dispute": last_to_change(tournament, game) or _("Someone else")}
    except (CorrectionError, ClearingError, InvalidError) as error:
        game = results.published_game(tournament, game_id)
        question = {"obstacle": str(error), "continue_url": _fuller_form(tournament, game, outcome)}
    if game.round.playoff:
        announce(tournament)
    mine = {"mine": outcome_code(outcome), "mine_sign": outcome_sign(outcome)}
    context = board_context(request, tournament, game.round, [game]) | question | mine
    response = render(
        request, "arbiter/_board_answer.html", context, status=409 if question else 200
    )
    response["Roundbook-Board"] = game.pk
    return response


def _require_own(
    request: StaffRequest, tournament: Tournament, game_id: int, outcome: Outcome
) -> None:
    """A colleague's result may have reached the screen unnoticed, under someone typing fast."""
    game = results.published_game(tournament, game_id)
    theirs = last_to_change(tournament, game) not in ("", request.user.get_username())
    if theirs and outcome != Outcome.of(game):
        raise DisputedResultError(game)


def _fuller_form(tournament: Tournament, game: Game, outcome: Outcome) -> str:
    """The page that can take what a board's row cannot: a shoot-out, or a correction."""
    query = {"to": outcome_code(outcome)}
    if game.round.playoff:
        return reverse("desk:match", args=[tournament.slug, game.match.code], query=query)
    return reverse("desk:correct", args=[tournament.slug, game.round.number, game.pk], query=query)


@desk(Role.ARBITER)
@require_POST
def withdraw_no_show(
    request: StaffRequest, tournament: Tournament, number: int, game_id: int
) -> HttpResponse:
    game = results.published_game(tournament, game_id)
    for entrant in (game.first, game.second):
        if str(entrant.pk) == request.POST.get("entrant"):
            entrants.withdraw(entrant, request.user)
    tournament.refresh_from_db()
    context = board_context(request, tournament, game.round, [game])
    return render(request, "arbiter/_board_answer.html", context)


@desk(Role.ARBITER)
def correct(
    request: StaffRequest, tournament: Tournament, number: int, game_id: int
) -> HttpResponse:
    """Shows what a correction changes; only a post that names its reach saves it."""
    games = Game.objects.select_related("round", "first", "second")
    game = get_object_or_404(games, pk=game_id, round__tournament=tournament)
    wanted = read_outcome(request.GET.get("to", ""))
    first, second = wanted.score or (None, None)
    initial = {"result": "" if wanted.score else wanted.result, "first": first, "second": second}
    form = CorrectionForm(posted(request), initial=initial)
    form.fields["first"].label, form.fields["second"].label = game.first.name, game.second.name
    context = {"tournament": tournament, "game": game, "seen": outcome_code(Outcome.of(game))}
    if form.is_valid():
        outcome = form.cleaned_data["outcome"]
        # A button saves only the outcome that its preview was made for.
        previewed = request.POST.get("previewed") == outcome_code(outcome)
        with refusals_on(form):
            if previewed and request.POST.get("scope"):
                return _save_correction(request, tournament, game, outcome)
            context |= {
                "preview": preview_correction(tournament, game, outcome),
                "previewed": outcome_code(outcome),
                "sign": outcome_sign(outcome),
            }
    return form_page(request, "arbiter/correction.html", form, context)


def _save_correction(
    request: StaffRequest, tournament: Tournament, game: Game, outcome: Outcome
) -> HttpResponse:
    if request.POST["scope"] == "rating":
        correct_for_rating(tournament, game.pk, request.user, outcome.result)
    else:
        seen = read_outcome(request.POST.get("seen", ""))
        results.record_result(
            tournament,
            game.pk,
            request.user,
            outcome,
            seen,
            correct=True,
            clear="clear" in request.POST,
        )
    messages.success(request, _("The correction is saved. Later pairings stand."))
    return redirect("desk:round", tournament.slug, game.round.number)


GAME = "t/<slug:slug>/rounds/<int:number>/games/<int:game_id>/"
urlpatterns = [
    path(GAME, enter, name="result"),
    path(GAME + "no-show/", withdraw_no_show, name="withdraw_no_show"),
    path(GAME + "correct/", correct, name="correct"),
]
