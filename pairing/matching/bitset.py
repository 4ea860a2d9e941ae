"""Sets of small integers, held as the bits of one integer."""

from collections.abc import Iterable, Iterator


def bits(vertices: Iterable[int]) -> int:
    """The set of these vertices."""
    found = 0
    for vertex in vertices:
        found |= 1 << vertex
    return found


def lowest(vertices: int) -> int:
    """The smallest member, or -1 for the empty set."""
    return (vertices & -vertices).bit_length() - 1


def members(vertices: int) -> Iterator[int]:
    """The members, smallest first."""
    while vertices:
        bit = vertices & -vertices
        yield bit.bit_length() - 1
        vertices ^= bit
