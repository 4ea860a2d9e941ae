"""Largest matchings by Edmonds' blossom method, kept up to date as vertices leave."""

from collections.abc import Iterable, Sequence

from pairing.matching.bitset import lowest, members

NOBODY = -1


class Matching:
    """A largest matching among `vertices`.

    `neighbours[v]` is the bit set of those whom v may meet; it is symmetric and never holds v.
    The search starts from the pairs in `start`, as far as they are edges, then goes on greedily,
    so an almost complete graph needs hardly any augmenting.
    """

    def __init__(
        self, neighbours: Sequence[int], vertices: int, start: Iterable[tuple[int, int]] = ()
    ) -> None:
        self.neighbours = neighbours
        self.vertices = vertices
        self.unmatched = vertices
        self.mate = [NOBODY] * len(neighbours)
        for one, other in start:
            if self.unmatched >> one & 1 and (neighbours[one] & self.unmatched) >> other & 1:
                self._join(one, other)
        self._enlarge()

    def copy(self) -> "Matching":
        twin = Matching.__new__(Matching)
        twin.neighbours, twin.mate = self.neighbours, self.mate.copy()
        twin.vertices, twin.unmatched = self.vertices, self.unmatched
        return twin

    def among(self, vertices: int) -> "Matching":
        """A largest matching of another set of vertices, mended from this one."""
        twin = self.copy()
        mate, freed = twin.mate, 0
        for vertex in members(self.vertices & ~self.unmatched & ~vertices):
            if (partner := mate[vertex]) != NOBODY:
                mate[vertex] = mate[partner] = NOBODY
                freed |= 1 << partner
        twin.vertices = vertices
        twin.unmatched = (self.unmatched | freed | ~self.vertices) & vertices
        twin._enlarge()
        return twin

    def rewired(self, neighbours: Sequence[int]) -> "Matching":
        """A largest matching of the same vertices under other edges, mended from this one."""
        twin = self.copy()
        twin.neighbours = neighbours
        for one, other in enumerate(self.mate):
            if one < other and not neighbours[one] >> other & 1:
                twin.mate[one] = twin.mate[other] = NOBODY
                twin.unmatched |= 1 << one | 1 << other
        twin._enlarge()
        return twin

    def pairs(self) -> list[tuple[int, int]]:
        """The matched pairs, each with its smaller vertex first."""
        return [(one, other) for one, other in enumerate(self.mate) if one < other]

    def spare(self) -> int:
        """Everyone whom some largest matching leaves out."""
        found = 0
        unexplored = self.vertices
        for root in members(self.unmatched):
            tree = _Tree(self, root, unexplored)
            tree.grow(0)
            found |= tree.outer
            unexplored &= tree.unseen
        return found

    def leave_out(self, vertex: int) -> bool:
        """Remove the vertex if that costs no pair; otherwise change nothing."""
        partner = self.mate[vertex]
        self._remove(vertex)
        if partner == NOBODY or self._augment(partner):
            return True
        self._restore(vertex, partner)
        return False

    def take(self, one: int, other: int) -> bool:
        """Remove two neighbours if some largest matching pairs them; otherwise change nothing."""
        first, second = self.mate[one], self.mate[other]
        self._remove(one)
        self._remove(other)
        if first in (other, NOBODY) or second == NOBODY:
            return True
        if self._augment(first) or (self.unmatched.bit_count() > 2 and self._augment(second)):
            return True
        self._restore(one, first)
        self._restore(other, second)
        return False

    def take_first(self, vertex: int, candidates: int) -> int | None:
        """Remove the vertex with the smallest candidate that some largest matching gives it."""
        candidates &= self.neighbours[vertex] & self.vertices
        if not candidates:
            return None
        if self.take(vertex, partner := lowest(candidates)):
            return partner
        candidates &= self.partners(vertex)
        if candidates and self.take(vertex, partner := lowest(candidates)):
            return partner
        return None

    def partners(self, vertex: int) -> int:
        """Everyone with whom some largest matching pairs the vertex."""
        partner = self.mate[vertex]
        if self.leave_out(vertex):
            found = self.vertices
            partner = NOBODY
        else:
            self._remove(vertex)
            found = self.spare()
        self._restore(vertex, partner)
        return found & self.neighbours[vertex]

    def _join(self, one: int, other: int) -> None:
        self.mate[one], self.mate[other] = other, one
        self.unmatched ^= 1 << one | 1 << other

    def _remove(self, vertex: int) -> None:
        partner = self.mate[vertex]
        self.vertices ^= 1 << vertex
        if partner == NOBODY:
            self.unmatched ^= 1 << vertex
        else:
            self.mate[vertex] = self.mate[partner] = NOBODY
            self.unmatched |= 1 << partner

    def _restore(self, vertex: int, partner: int) -> None:
        self.vertices |= 1 << vertex
        self.unmatched |= 1 << vertex
        if partner != NOBODY:
            self._join(vertex, partner)

    def _augment(self, root: int) -> bool:
        return _Tree(self, root, self.vertices).grow(self.unmatched ^ 1 << root)

    def _enlarge(self) -> None:
        neighbours, mate, unmatched = self.neighbours, self.mate, self.unmatched
        for one in members(unmatched):
            if mate[one] == NOBODY and (free := neighbours[one] & unmatched):
                free &= -free
                mate[one] = other = free.bit_length() - 1
                mate[other] = one
                unmatched ^= free | 1 << one
        self.unmatched = unmatched
        # No later augmenting path passes through a tree that has failed, so each is set aside.
        unexplored = self.vertices
        for root in members(self.unmatched):
            goals = self.unmatched & unexplored & ~(1 << root)
            if goals and self.mate[root] == NOBODY:
                tree = _Tree(self, root, unexplored)
                if not tree.grow(goals):
                    unexplored &= tree.unseen


class _Tree:
    """The alternating paths from one unmatched root; `outer` is whom they can set free."""

    def __init__(self, matching: Matching, root: int, within: int) -> None:
        self.matching = matching
        self.outer = 1 << root
        self.unseen = within & ~self.outer
        self.queue = [root]
        self.parent: dict[int, int] = {}
        self.merged_into: dict[int, int] = {}
        self.blossom: dict[int, int] = {}  # base -> the vertices shrunk into it

    def grow(self, goals: int) -> bool:
        """Augment along a path to one of the unmatched `goals`, if there is such a path."""
        neighbours, mate = self.matching.neighbours, self.matching.mate
        if self._finish(self.queue[0], goals):
            return True
        for vertex in self.queue:
            while fresh := neighbours[vertex] & self.unseen:
                inner = fresh.bit_length() - 1
                outer = mate[inner]
                self.parent[inner] = vertex
                if neighbours[outer] & goals:
                    return self._finish(outer, goals)
                self.unseen ^= 1 << inner | 1 << outer
                self.outer |= 1 << outer
                self.queue.append(outer)
            while across := neighbours[vertex] & self.outer & ~self._blossom_of(vertex):
                for freed in self._shrink(vertex, lowest(across)):
                    if self._finish(freed, goals):
                        return True
        return False

    def _finish(self, vertex: int, goals: int) -> bool:
        end = lowest(self.matching.neighbours[vertex] & goals)
        if end == NOBODY:
            return False
        mate = self.matching.mate
        self.matching.unmatched ^= 1 << end | 1 << self.queue[0]
        self.parent[end] = vertex
        while end != NOBODY:
            vertex = self.parent[end]
            following = mate[vertex]
            mate[end], mate[vertex] = vertex, end
            end = following
        return True

    def _base(self, vertex: int) -> int:
        base = vertex
        while base in self.merged_into:
            base = self.merged_into[base]
        if base != vertex:
            self.merged_into[vertex] = base
        return base

    def _blossom_of(self, vertex: int) -> int:
        return self.blossom.get(self._base(vertex), 0)

    def _common_base(self, one: int, other: int) -> int:
        mate = self.matching.mate
        passed = set()
        while True:
            if one != NOBODY:
                one = self._base(one)
                if one in passed:
                    return one
                passed.add(one)
                one = self.parent.get(mate[one], NOBODY)
            one, other = other, one

    def _shrink(self, one: int, other: int) -> list[int]:
        """Shrink the odd cycle that this edge closes; return the vertices that became outer."""
        mate = self.matching.mate
        base = self._common_base(one, other)
        cycle: set[int] = set()
        for vertex, across in (one, other), (other, one):
            while self._base(vertex) != base:
                self.parent[vertex] = across
                across = mate[vertex]
                cycle.update((self._base(vertex), self._base(across)))
                vertex = self.parent[across]
        cycle.discard(base)
        blossom = self.blossom.get(base, 1 << base)
        for vertex in cycle:
            self.merged_into[vertex] = base
            blossom |= self.blossom.pop(vertex, 1 << vertex)
        self.blossom[base] = blossom
        freed = list(members(blossom & ~self.outer))
        self.outer |= blossom
        self.queue += freed
        return freed
