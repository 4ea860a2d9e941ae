"""The FIDE Dutch system, as in force from 1 February 2026 (Handbook C.04.3)."""

from pairing.dutch.baku import baku_accelerations
from pairing.dutch.impossible import NoLegalRoundError
from pairing.dutch.rounds import pair_round

__all__ = ["NoLegalRoundError", "baku_accelerations", "pair_round"]
