"""FIDE's rating lists, read as a stream and kept as a searchable file."""

from tournaments.exchange.fide.archive import MAX_BYTES, check_size, read_rating_list
from tournaments.exchange.fide.index import RatingIndex, build_index
from tournaments.exchange.fide.records import KINDS, RatedPlayer

__all__ = [
    "KINDS",
    "MAX_BYTES",
    "RatedPlayer",
    "RatingIndex",
    "build_index",
    "check_size",
    "read_rating_list",
]
