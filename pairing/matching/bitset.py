"""Sets of small integers, held as the bits of one integer."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count

_DIGITS = bytes.maketrans(b"01", b"\0\1")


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
    if vertices.bit_count() * 8 > vertices.bit_length() > 16:  # dense: read the digits off
        return compress(count(), bin(vertices)[:1:-1].encode().translate(_DIGITS))
    found = []
    while vertices:
        found.append(vertex := vertices.bit_length() - 1)
        vertices ^= 1 << vertex
    return reversed(found)


def around(neighbours: Sequence[int], vertices: int) -> int:
    """Everyone who is a neighbour of one of the vertices."""
    found = 0
    for vertex in members(vertices):
        found |= neighbours[vertex]
    return found


def components(neighbours: Sequence[int], vertices: int) -> Iterator[int]:
    """The connected parts of the graph among these vertices."""
    while vertices:
        part = fresh = vertices & -vertices
        while fresh and part != vertices:
            fresh = around(neighbours, fresh) & vertices & ~part
            part |= fresh
        vertices ^= part
        yield part


def cut(neighbours: list[int], one: int, other: int) -> None:
    """Delete every edge between the two sets."""
    for side, kept in {one: ~other, other: ~one}.items():
        for vertex in members(side):
            neighbours[vertex] &= kept
