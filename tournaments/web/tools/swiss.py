"""One Swiss round from pasted standings."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _

from pairing import paste, simple_swiss
from pairing.errors import InputError, RuleError
from pairing.history import MAX_ENTRANTS, Pairing, Result, Scoring
from tournaments.exchange.table import Cell, Table
from tournaments.models.tournaments import MAX_ROUNDS
from tournaments.web.forms import form_page, posted
from tournaments.web.tools.shared import Field, ShuffleForm, download, tool, wants_download

EXAMPLE = "Ana 2 | Ben, Chi\nBen 1 | Ana, BYE\nChi"
POINTS: dict[str, Any] = {"min_value": 0, "max_value": 99, "decimal_places": 2, "required": False}


def read_field(text: str) -> list[paste.Player]:
    players = paste.read_players(text)
    if len(players) < 2:
        raise InputError(str(_("A round needs at least two players, one a line.")))
    return players


class SwissForm(ShuffleForm):
    text = forms.CharField(
        label=_("Players"),
        strip=False,
        widget=forms.Textarea({"rows": 8, "placeholder": EXAMPLE, "spellcheck": "false"}),
        help_text=_(
            "One a line: the name, the score, then “|” and past opponents, with BYE for a bye. "
            "For round 1, names are enough. Up to %(players)s players and %(size)s characters."
        )
        % {"players": f"{MAX_ENTRANTS:,}", "size": f"{paste.MAX_CHARACTERS:,}"},
    )
    round = forms.IntegerField(
        label=_("Round"), min_value=1, max_value=MAX_ROUNDS, required=False, help_text=_("A label.")
    )
    win = forms.DecimalField(label=_("Points for a win or bye"), initial=1, **POINTS)
    draw = forms.DecimalField(label=_("Points for a draw"), initial=Decimal("0.5"), **POINTS)

    def clean_text(self) -> list[paste.Player]:
        try:
            return read_field(self.cleaned_data["text"])
        except RuleError as error:
            raise forms.ValidationError(str(error)) from error

    def scoring(self) -> Scoring:
        given = {name: self.cleaned_data[name] for name in ("win", "draw")}
        points = {name: Fraction(value) for name, value in given.items() if value is not None}
        return Scoring(**points)


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    players: list[paste.Player]
    pairing: Pairing
    seed: str | None
    scoring: Scoring = field(default_factory=Scoring)

    @property
    def games(self) -> list[tuple[paste.Player, paste.Player, bool]]:
        players = self.players
        return [(players[p.first], players[p.second], p.rematch) for p in self.pairing.pairs]

    @property
    def bye(self) -> paste.Player | None:
        return None if self.pairing.bye is None else self.players[self.pairing.bye]

    def next_list(self, results: dict[int, Result] | None = None) -> str:
        """`results` goes by board; a game without one adds no points."""
        earned = {} if self.pairing.bye is None else {self.pairing.bye: self.scoring.win}
        for board, result in (results or {}).items():
            pair = self.pairing.pairs[board - 1]
            earned[pair.first], earned[pair.second] = self.scoring.for_result(result)
        return paste.write_players(paste.after_round(self.players, self.pairing, earned))


@tool
def swiss(request: HttpRequest) -> HttpResponse:
    form = SwissForm(posted(request))
    context: dict[str, Any] = {"tool": "swiss"}
    round_ = _paired(form)
    if round_ and wants_download(request):
        return download(request, _table(round_), f"round-{round_.number}")
    if round_ and "next" in request.POST:
        results = _results(request, round_)
        following = {"text": round_.next_list(results), "round": min(round_.number + 1, MAX_ROUNDS)}
        data = {**dict(form.data.items()), **following}
        context["missing"] = len(round_.pairing.pairs) - len(results)
        form = SwissForm(initial=data) if context["missing"] else SwissForm(data)
        round_ = _paired(form)
    if round_:
        size = len(round_.players)
        context |= {
            "round": round_,
            "rematches": sum(pair.rematch for pair in round_.pairing.pairs),
            "suggested": simple_swiss.suggested_rounds(size),
            "safe": simple_swiss.safe_rounds(size),
            "entrants": Field(size, [player.name for player in round_.players]).entry_list(),
        }
    return form_page(request, "tools/swiss.html", form, context)


def _paired(form: SwissForm) -> Round | None:
    if not form.is_valid():
        return None
    players, seed = form.cleaned_data["text"], form.chosen_seed()
    number = form.cleaned_data["round"] or max(len(player.opponents) for player in players) + 1
    pairing = simple_swiss.pair(paste.standings(players), seed=seed)
    return Round(number, players, pairing, seed, form.scoring())


def _results(request: HttpRequest, round_: Round) -> dict[int, Result]:
    known = {result.value: result for result in Result}
    boards = range(1, len(round_.pairing.pairs) + 1)
    sent = ((board, request.POST.get(f"result-{board}", "")) for board in boards)
    return {board: known[value] for board, value in sent if value in known}


def _table(round_: Round) -> Table:
    rows: list[list[Cell]] = [
        [board, first.name, first.score, second.name, second.score, str(_("rematch")) * rematch]
        for board, (first, second, rematch) in enumerate(round_.games, 1)
    ]
    if round_.bye:
        rows.append([None, round_.bye.name, round_.bye.score, None, None, str(_("bye"))])
    headers = [_("Board"), _("Player"), _("Score"), _("Opponent"), _("Score"), _("Note")]
    seed = _("Seed word: %s") % round_.seed if round_.seed else ""
    return Table(_("Round %d") % round_.number, list(map(str, headers)), rows, seed)


urlpatterns = [path("swiss/", swiss, name="swiss")]
