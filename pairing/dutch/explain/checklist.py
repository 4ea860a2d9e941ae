"""The facts about each player from which an arbiter can check a round by hand."""

from collections.abc import Collection
from typing import TypedDict

from pairing.dutch.colours import BLACK, WHITE
from pairing.dutch.field import Field
from pairing.history import History
from pairing.points import show_points

STRENGTHS = "none", "mild", "strong", "absolute"
COLOUR_NAMES = {WHITE: "white", BLACK: "black"}


class ChecklistRow(TypedDict):
    entrant: int
    number: int
    points: str  # as people write them: "2½"
    score: str  # the pairing score, which includes virtual points
    colours: str  # of the played games: "WBW"
    colour_difference: int
    wants: str | None  # "white" or "black"
    strength: str  # "none", "mild", "strong" or "absolute"
    topscorer: bool
    may_have_bye: bool
    unplayed: int
    floats: list[str | None]  # "down" or "up", in the last round and in the one before
    met: list[int]


def checklist(history: History, playing: Collection[int]) -> list[ChecklistRow]:
    """A row for each player to be paired, in order of rank. It needs no legal round."""
    return checklist_of(Field(history, playing))


def checklist_of(field: Field) -> list[ChecklistRow]:
    values = {value for player in field.players for value in (player.points, player.score)}
    shown = {value: show_points(value * field.unit) for value in values}
    return [
        ChecklistRow(
            entrant=player.id,
            number=player.number,
            points=shown[player.points],
            score=shown[player.score],
            colours=player.played,
            colour_difference=player.colours.difference,
            wants=COLOUR_NAMES.get(player.colours.wanted),
            strength=STRENGTHS[player.colours.strength],
            topscorer=player.topscorer,
            may_have_bye=not player.bye_barred,
            unplayed=field.round_number - 1 - len(player.played),
            floats=[direction or None for direction in player.floats],
            met=player.met,
        )
        for player in field.players
    ]
