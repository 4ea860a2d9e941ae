"""Drawing lots. A seed gives the same draw on every machine and Python version.

The `random` module makes no such promise for its shuffle, so the order comes from SHAKE-256.
"""

import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import shake_256
from typing import TypeVar

T = TypeVar("T")

FEISTEL_ROUNDS = 8


def new_seed() -> str:
    """A fresh seed that is easy to read out and type again."""
    return "".join(secrets.choice("bcdfghjkmnpqrstvwxz23456789") for _ in range(8))


def shuffled(items: Iterable[T], seed: str) -> list[T]:
    """The items in the seed's order, which depends on their places and never on their values."""
    listed = list(items)
    key = _key(seed)
    places = sorted(range(len(listed)), key=lambda place: _hash(key, place, 128))
    return [listed[place] for place in places]


@dataclass(frozen=True, slots=True)
class Permutation:
    """A shuffle of 0 to `count` − 1 that is never listed, so `count` may be of any size."""

    count: int
    seed: str

    def __getitem__(self, place: int) -> int:
        if not 0 <= place < self.count:
            raise IndexError(place)
        # A Feistel network permutes the numbers of 2 × half bits; repeating it until the value
        # is in range permutes the smaller range too, in under four passes on average.
        half = max(2, ((self.count - 1).bit_length() + 1) // 2)
        key = _key(self.seed)
        while True:
            left, right = divmod(place, 1 << half)
            for step in range(FEISTEL_ROUNDS):
                left, right = right, left ^ _hash(key + bytes([step]), right, half)
            place = left << half | right
            if place < self.count:
                return place


def _key(seed: str) -> bytes:
    # Systems differ in how they encode a typed accent.
    return shake_256(unicodedata.normalize("NFC", seed).encode(errors="replace")).digest(32)


def _hash(key: bytes, number: int, bits: int) -> int:
    digest = shake_256(key + b"%x" % number).digest((bits + 7) // 8)
    return int.from_bytes(digest, "big") >> (-bits % 8)
