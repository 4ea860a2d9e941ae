"""Standings with FIDE's tie-breaks (Handbook C.07, March 2026), and the working of each figure."""

from pairing.standings.table import Row, Standings

__all__ = ["Row", "Standings"]
