"""FIDE's Tournament Report File: TRF16, TRF(x) and TRF-2026."""

from pairing.trf.reader import read
from pairing.trf.report import MAX_BYTES, MAX_ROUNDS, Details, Player, Report

__all__ = ["MAX_BYTES", "MAX_ROUNDS", "Details", "Player", "Report", "read"]
