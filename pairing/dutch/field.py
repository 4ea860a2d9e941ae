"""Everyone to be paired in a round, and who may meet whom (C.04.3 art. 2.1 to 2.3)."""

from collections.abc import Iterable
from itertools import groupby

from pairing.dutch.colours import ABSOLUTE, BLACK, WHITE
from pairing.dutch.players import Player
from pairing.matching.bitset import bits, cut, members
from pairing.matching.cardinality import Matching


class Field:
    """Players are known by their rank, from 0, and sets of them are bit sets.

    In an odd field the pairing-allocated bye is one more opponent, ranked last.
    """

    def __init__(self, ranked: list[Player], kept_apart: Iterable[Iterable[int]]) -> None:
        self.players = ranked
        self.rank = {player.id: rank for rank, player in enumerate(self.players)}
        self.everyone = (1 << len(self.players)) - 1
        self.bye = len(self.players) % 2 << len(self.players)
        self.bye_takers = 0
        self.scoregroups = self._scoregroups()
        self.forbidden_groups = [self.among(group) for group in kept_apart]
        self.opponents = self._not_yet_met()
        for group in self.forbidden_groups:
            cut(self.opponents, group, group)
        for group in self._c3_groups():
            cut(self.opponents, group, group)

    def among(self, entrants: Iterable[int]) -> int:
        """The set of those entrants who are to be paired."""
        return bits(self.rank[entrant] for entrant in entrants if entrant in self.rank)

    def ids(self, players: int) -> list[int]:
        return [self.players[rank].id for rank in members(players & self.everyone)]

    def below(self, players: int) -> int:
        """Everyone who ranks below all of these, and the bye."""
        return (self.everyone | self.bye) & -1 << players.bit_length()

    def barred_by(self, one: int, other: int) -> str:
        """What keeps two players from meeting: "C1", "forbidden", "C3" or nothing."""
        if self.opponents[one] >> other & 1:
            return ""
        if self.players[other].id in self.players[one].met:
            return "C1"
        pair = 1 << one | 1 << other
        return "forbidden" if any(group & pair == pair for group in self.forbidden_groups) else "C3"

    def _c3_groups(self) -> list[int]:
        """C3: non-topscorers with the same absolute colour preference do not meet."""
        groups = {WHITE: 0, BLACK: 0}
        for rank, player in enumerate(self.players):
            if player.colours.strength == ABSOLUTE and not player.topscorer:
                groups[player.colours.wanted] |= 1 << rank
        return list(groups.values())

    def complete_pairing(self) -> Matching | None:
        """Some pairing of everyone (C4), after which `opponents` includes the bye.

        `bye_takers` are then those whom C2 allows, on the lowest score that can take it (C5).
        """
        matching = Matching(self.opponents, self.everyone)
        if matching.unmatched.bit_count() > 1:
            return None
        if not self.bye:
            return matching
        eligible = bits(rank for rank, each in enumerate(self.players) if not each.bye_barred)
        last = eligible.bit_length() - 1
        if not eligible or not matching.copy().leave_out(last):
            last = (eligible & matching.spare()).bit_length() - 1
        if last < 0:
            return None
        self.bye_takers = eligible & next(group for group in self.scoregroups if group >> last & 1)
        self.opponents.append(self.bye_takers)
        for rank in members(self.bye_takers):
            self.opponents[rank] |= self.bye
        return Matching(self.opponents, self.everyone | self.bye, matching.pairs())

    def _scoregroups(self) -> list[int]:
        groups, start = [], 0
        for _, group in groupby(player.score for player in self.players):
            end = start + len(list(group))
            groups.append((1 << end) - (1 << start))
            start = end
        return groups

    def _not_yet_met(self) -> list[int]:
        """C1: two players do not meet twice."""
        bit = {entrant: 1 << rank for entrant, rank in self.rank.items()}
        found = []
        for player in self.players:
            barred = bit[player.id]
            for entrant in player.met:
                if entrant in bit:
                    barred |= bit[entrant]
            found.append(self.everyone ^ barred)
        return found
