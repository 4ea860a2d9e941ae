"""A bracket (C.04.3 art. 1.3), with as much of the field below it as has to be looked at."""

from collections.abc import Callable

from pairing.dutch.colours import WHITE, Colours
from pairing.dutch.field import Field
from pairing.dutch.players import Player
from pairing.matching.bitset import bits, cut, lowest, members
from pairing.matching.cardinality import Matching
from pairing.matching.shortlist import Shortlist


class Bracket:
    """Its `candidates` are perfect matchings, in which a player matched `below` floats down.

    `in_view` are the lower players, and the bye, that are taken into account. Stand-ins, who can
    meet anybody, replace the rest. Sets count from the bracket's first player, whose rank is
    `offset`, to keep the integers short.
    """

    def __init__(
        self, field: Field, mdps: int, residents: int, next_group: int, in_view: int
    ) -> None:
        self.offset = offset = lowest(mdps | residents)
        self.mdps, self.residents = mdps >> offset, residents >> offset
        self.own = self.mdps | self.residents
        self.next_group = (next_group & in_view) >> offset
        self.bye = (field.bye & in_view) >> offset
        self.players = field.players[offset : offset + self.own.bit_length()]
        seen = self.own | in_view >> offset
        window = field.opponents[offset : offset + seen.bit_length()]
        opponents = [each >> offset & seen for each in window]
        cut(opponents, self.mdps, self.mdps)  # an MDP meets a resident or floats on
        if in_view == field.below(residents):
            matching = Matching(opponents, seen)
        else:
            matching = self._with_stand_ins(opponents)
        self.below = matching.vertices ^ self.own
        self.candidates = Shortlist(matching)
        self._colours: dict[Colours, int] = {}
        self._floats: dict[tuple[str, int], int] = {}
        self._classify()

    def _classify(self) -> None:
        colours, floats = self._colours, self._floats
        for each in members(self.own):
            player, bit = self.players[each], 1 << each
            colours[player.colours] = colours.get(player.colours, 0) | bit
            if any(player.floats):
                for when, direction in enumerate(player.floats):
                    floats[direction, when] = floats.get((direction, when), 0) | bit

    def _with_stand_ins(self, opponents: list[int]) -> Matching:
        """Adds as many as the bracket and the next scoregroup, each on its own, leave unpaired."""
        alone = Matching(opponents, self.own)
        count = alone.unmatched.bit_count()
        if self.next_group:
            count += Matching(opponents, self.next_group).unmatched.bit_count()
        seen, first = self.own | self.next_group, len(opponents)
        stand_ins = (1 << count) - 1 << first
        opponents = [each | stand_ins for each in opponents]
        # With the next scoregroup in view some may not be needed, and these meet each other.
        idle = stand_ins if self.next_group else 0
        opponents += [seen | idle & ~(1 << each) for each in members(stand_ins)]
        return Matching(opponents, seen | stand_ins, alone.pairs())

    def downfloaters(self) -> int:
        """Those of the candidate at hand."""
        return self.matched_with(self.below) & self.own

    def matched_with(self, players: int) -> int:
        matching = self.candidates.matching
        return bits([matching.mate[each] for each in members(players & matching.vertices)])

    def gives_the_bye(self) -> bool:
        return bool(self.bye and self.candidates.options(lowest(self.bye)) & self.own)

    def grouped(self, players: int, key: Callable[[Player], int]) -> dict[int, int]:
        groups: dict[int, int] = {}
        for each in members(players):
            value = key(self.players[each])
            groups[value] = groups.get(value, 0) | 1 << each
        return groups

    def by_score(self, players: int) -> list[int]:
        """The players of each score, highest first."""
        mdps = self.grouped(players & self.mdps, lambda player: player.score)
        return [group for group in (*mdps.values(), players & self.residents) if group]

    def whose_colours(self, test: Callable[[Colours], bool]) -> int:
        return sum([players for colours, players in self._colours.items() if test(colours)])

    def wanting(self, strength: int) -> tuple[int, int]:
        """Those who want White, and those who want Black, at least this strongly."""
        keen = self.whose_colours(lambda colours: colours.strength >= strength)
        white = self.whose_colours(lambda colours: colours.wanted == WHITE)
        return keen & white, keen & ~white

    def floated(self, direction: str, when: int) -> int:
        return self._floats.get((direction, when), 0)
