"""The formats that the site runs. Code asks a format for a trait, never for its name."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

from pairing import dutch, simple_swiss
from pairing.history import History, Pairing
from pairing.standings.tiebreaks import PRESETS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Task:
    """All that a Swiss pairing depends on: equal tasks give equal rounds."""

    history: History
    playing: Collection[int]
    seed: str | None
    sides: bool


@dataclass(frozen=True, slots=True)
class Format:
    label: "StrOrPromise"
    blurb: "StrOrPromise"
    # A Swiss pairs each round from the last. The others know their games in advance.
    engine: Callable[[Task], Pairing] | None = None
    round_robin: bool = False
    # The desk page on which the organiser makes the draw, where that takes choices.
    draw_page: str = ""
    pools: bool = False
    colours: bool = False
    fide_numbering: bool = False  # equal ratings go by title and name, not by order of entry
    explained: bool = False
    settings: tuple[str, ...] = ()  # those that only this format has
    defaults: Mapping[str, Any] = field(default_factory=dict)

    @property
    def swiss(self) -> bool:
        return self.engine is not None


def _dutch(task: Task) -> Pairing:
    return dutch.pair_round(task.history, task.playing)


def _simple(task: Task) -> Pairing:
    return simple_swiss.pair_round(task.history, task.playing, seed=task.seed, sides=task.sides)


_MATCH_PLAY = {
    "teams": True,
    "uses_scores": True,
    "points_win": Decimal(3),
    "points_draw": Decimal(1),
}

FORMATS: dict[str, Format] = {
    "dutch": Format(
        _("Chess Swiss (FIDE Dutch)"),
        _("Follows FIDE's pairing rules of 2026."),
        engine=_dutch,
        colours=True,
        fide_numbering=True,
        explained=True,
        settings=("planned_rounds", "initial_colour", "baku"),
        defaults={"tiebreaks": list(PRESETS["swiss"])},
    ),
    "simple": Format(
        _("Simple Swiss"),
        _("For cards, quizzes and club nights. Follows no federation's rules."),
        engine=_simple,
        settings=("planned_rounds", "shuffle", "sides"),
        defaults={"tiebreaks": list(PRESETS["swiss"])},
    ),
    "round_robin": Format(
        _("Round robin"),
        _("Everyone plays everyone, by FIDE's Berger tables."),
        round_robin=True,
        colours=True,
        settings=("cycles", "games_per_pairing", "swap_last_rounds", "invert"),
        defaults={"tiebreaks": list(PRESETS["round_robin"])},
    ),
    "pools": Format(
        _("Pools and playoff"),
        _("Groups that each play a round robin, then a bracket."),
        draw_page="desk:pools",
        pools=True,
        settings=("preset",),
        defaults={**_MATCH_PLAY, "preset": "head_to_head"},
    ),
    "knockout": Format(
        _("Knockout"),
        _("One bracket of any size, with byes for the top seeds."),
        draw_page="desk:playoff",
        defaults=_MATCH_PLAY,
    ),
}
