"""Standings with FIDE's tie-breaks (Handbook C.07, March 2026), and the working of each figure."""

from pairing.standings.categories import Category, Profile
from pairing.standings.crosstables import Cell, Line, crosstable, grid, rounds_of
from pairing.standings.ledger import Kind, annulled_entrants
from pairing.standings.measure import MiniRow, MiniTable, Term, Working
from pairing.standings.table import Row, Separation, Standings
from pairing.standings.tiebreaks import DEFINITIONS, PRESETS, Tiebreak, check_tiebreaks, unsuitable

__all__ = [
    "DEFINITIONS",
    "PRESETS",
    "Category",
    "Cell",
    "Kind",
    "Line",
    "MiniRow",
    "MiniTable",
    "Profile",
    "Row",
    "Separation",
    "Standings",
    "Term",
    "Tiebreak",
    "Working",
    "annulled_entrants",
    "check_tiebreaks",
    "crosstable",
    "grid",
    "rounds_of",
    "unsuitable",
]
