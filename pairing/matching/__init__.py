"""Matchings in general graphs. Vertices count from 0, and a set of them is an integer's bits."""

from pairing.matching.bitset import bits, lowest, members
from pairing.matching.cardinality import Matching
from pairing.matching.shortlist import Shortlist

__all__ = ["Matching", "Shortlist", "bits", "lowest", "members"]
