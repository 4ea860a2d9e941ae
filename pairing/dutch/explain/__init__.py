"""Why a Dutch round is paired as it is. The data is plain JSON, with entrants given by id."""

from pairing.dutch.explain.checklist import ChecklistRow, checklist
from pairing.dutch.explain.reasons import Reasons, explain_round
from pairing.dutch.explain.verdict import Verdict, why_not
from pairing.dutch.explain.words import (
    COLOUR_RULES,
    CRITERIA,
    bye_in_words,
    game_in_words,
    verdict_in_words,
)

__all__ = [
    "COLOUR_RULES",
    "CRITERIA",
    "ChecklistRow",
    "Reasons",
    "Verdict",
    "bye_in_words",
    "checklist",
    "explain_round",
    "game_in_words",
    "verdict_in_words",
    "why_not",
]
