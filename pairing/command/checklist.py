"""The arbiter's checklist: what the engine knew about each player before a round."""

from pairing.dutch.colours import ABSOLUTE, MILD, NONE, STRONG
from pairing.dutch.players import Ledger
from pairing.history import History
from pairing.trf.records import decimal

_HEADINGS = ("No.", "Score", "Colours", "Preference", "Bye allowed", "Float -1", "Float -2", "Met")
_STRENGTHS = {NONE: "", MILD: "mild", STRONG: "strong", ABSOLUTE: "absolute"}


def checklist(history: History, playing: frozenset[int]) -> str:
    """A tab-separated table in pairing order. Scores include virtual points."""
    ledger = Ledger(history)
    rows = [
        (
            str(player.id),
            decimal(player.score * ledger.unit),
            player.colours.played,
            f"{player.colours.wanted} {_STRENGTHS[player.colours.strength]}".strip(),
            "no" if player.bye_barred else "yes",
            *player.floats,
            " ".join(map(str, player.met)),
        )
        for player in ledger.ranked(playing)
    ]
    lines = [f"Round #{len(history.rounds) + 1}", *map("\t".join, (_HEADINGS, *rows))]
    return "\n".join(lines) + "\n"
