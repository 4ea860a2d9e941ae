"""FIDE's rating lists, read as a stream and kept as a searchable file."""

from .archive import MAX_BYTES, check_size, read_rating_list
from .index import RatingIndex, build_index
from .records import KINDS, RatedPlayer

__all__ = [
    "KINDS",
    "MAX_BYTES",
    "RatedPlayer",
    "RatingIndex",
    "build_index",
    "check_size",
    "read_rating_list",
]
