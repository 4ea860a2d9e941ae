"""Cheapest perfect matchings by Edmonds' primal-dual method, on whole sets of edges at a time.

Every vertex carries a price, and so does every blossom (an odd set that is treated as one node).
An edge is tight when its cost equals the prices of all that it leaves. A perfect matching is
cheapest exactly when it uses tight edges only and leaves each blossom once, so the result
describes all cheapest matchings and not just one.
"""

from collections.abc import Iterable, Iterator, Sequence

from pairing.matching.bitset import around, components, lowest, members
from pairing.matching.cardinality import Matching

Costs = Sequence[Sequence[tuple[int, int]]]  # for each vertex: (cost, the neighbours at that cost)


class _Blossom:
    def __init__(self, vertices: int, children: list["_Blossom"]) -> None:
        self.vertices = vertices
        self.children = children
        self.price = 0


class Cheapest:
    """The cheapest perfect matchings of a graph that has one. Costs are even and not negative."""

    def __init__(self, costs: Costs, vertices: int, start: Iterable[tuple[int, int]] = ()) -> None:
        self.costs = costs
        self.vertices = vertices
        self.price = [0] * len(costs)  # of the vertex and of every blossom around it
        self.priced = {0: vertices}  # price -> the vertices that have it
        self.tight = [0] * len(costs)
        self.blossoms: list[_Blossom] = []  # the outermost ones
        while True:
            self._find_tight_edges()
            self.nodes = Matching(*self._shrunk(self.blossoms, vertices), start)
            if not self.nodes.unmatched:
                break
            start = self.nodes.pairs()
            self._change_prices()

    def odd_sets(self) -> list[int]:
        """The sets that a cheapest matching leaves by one edge only."""
        blossoms = list(self.blossoms)
        for blossom in blossoms:
            blossoms += blossom.children
        return [blossom.vertices for blossom in blossoms]

    def pairs(self) -> Iterator[tuple[int, int]]:
        """One cheapest matching, found by opening the blossoms from the outside in."""
        levels = [(self.nodes, self.blossoms)]
        for nodes, blossoms in levels:
            whole = {lowest(blossom.vertices): blossom for blossom in blossoms}
            for one, other in nodes.pairs():
                if one not in whole and other not in whole:
                    yield one, other
                    continue
                ends = whole.get(one), whole.get(other)
                here = ends[0].vertices if ends[0] else 1 << one
                there = ends[1].vertices if ends[1] else 1 << other
                one = next(each for each in members(here) if self.tight[each] & there)
                other = lowest(self.tight[one] & there)
                yield one, other
                levels += self._open(ends[0], one) + self._open(ends[1], other)

    def _open(self, blossom: _Blossom | None, door: int) -> list[tuple[Matching, list[_Blossom]]]:
        """Match the inside of a blossom, and of those within it, around the vertex that leaves."""
        levels = []
        while blossom:
            inner = next((each for each in blossom.children if each.vertices >> door & 1), None)
            others = [each for each in blossom.children if each is not inner]
            rest = blossom.vertices ^ (inner.vertices if inner else 1 << door)
            levels.append((Matching(*self._shrunk(others, rest)), others))
            blossom = inner
        return levels

    def _find_tight_edges(self) -> None:
        before, priced = self.tight, self.priced
        self.tight = tight = []
        for row, price in zip(self.costs, self.price, strict=True):
            found = 0
            for cost, others in row:
                found |= others & priced.get(cost - price, 0)
            tight.append(found)
        for blossom in self.blossoms:  # within a blossom, what was tight stays so
            inside = blossom.vertices
            for vertex in members(inside):
                tight[vertex] = tight[vertex] & ~inside | before[vertex] & inside

    def _shrunk(self, blossoms: list[_Blossom], vertices: int) -> tuple[list[int], int]:
        """The tight graph and its nodes, with each blossom's lowest vertex standing for it."""
        if not blossoms:
            return self.tight, vertices
        neighbours = self.tight.copy()
        for blossom in blossoms:
            node = blossom.vertices & -blossom.vertices
            outside = around(neighbours, blossom.vertices) & vertices & ~blossom.vertices
            neighbours[lowest(node)] = outside
            for vertex in members(outside):
                neighbours[vertex] |= node
            vertices ^= blossom.vertices ^ node
        return neighbours, vertices

    def _change_prices(self) -> None:
        """Raise the price of whoever can be left out, and lower that of their neighbours."""
        neighbours, spare = self.nodes.neighbours, self.nodes.spare()
        raised, lowered = spare, around(neighbours, spare) & self.nodes.vertices & ~spare
        lonely = sum(1 << each for each in members(spare) if not neighbours[each] & spare)
        for part in components(neighbours, spare ^ lonely):
            children = [each for each in self.blossoms if each.vertices & part]
            self.blossoms = [each for each in self.blossoms if not each.vertices & part]
            for child in children:
                part |= child.vertices
            self.blossoms.append(_Blossom(part, children))
        rising = [each for each in self.blossoms if each.vertices & raised]
        falling = [each for each in self.blossoms if each.vertices & lowered]
        for blossom in rising:
            raised |= blossom.vertices
        for blossom in falling:
            lowered |= blossom.vertices
        step = min([*self._slacks(raised, lowered, rising), *(each.price for each in falling)])
        self._shift(raised, rising, step)
        self._shift(lowered, falling, -step)
        for blossom in falling:
            if not blossom.price:
                self.blossoms.remove(blossom)
                self.blossoms += blossom.children

    def _slacks(self, raised: int, lowered: int, rising: list[_Blossom]) -> Iterator[int]:
        """How far the prices can move before each further kind of edge becomes tight."""
        reached: dict[int, int] = {}  # cost less the near end's price -> the far ends
        single = raised
        for blossom in rising:
            single ^= blossom.vertices
        for ends, inside in (single, 0), *((each.vertices, each.vertices) for each in rising):
            outside = ~inside
            for vertex in members(ends):
                price = self.price[vertex]
                for cost, others in self.costs[vertex]:
                    reached[cost - price] = reached.get(cost - price, 0) | others & outside
        dearest_first = sorted(self.priced.items(), reverse=True)
        for far_ends, speed in (raised, 2), (~(raised | lowered), 1):
            groups = [
                (price, group & far_ends) for price, group in dearest_first if group & far_ends
            ]
            for rest, others in reached.items():
                for price, group in groups:
                    if others & group:
                        yield (rest - price) // speed
                        break

    def _shift(self, vertices: int, blossoms: list[_Blossom], step: int) -> None:
        for vertex in members(vertices):
            self.price[vertex] += step
        for blossom in blossoms:
            blossom.price += step
        priced: dict[int, int] = {}
        for price, group in self.priced.items():
            for new, part in (price, group & ~vertices), (price + step, group & vertices):
                if part:
                    priced[new] = priced.get(new, 0) | part
        self.priced = priced
