"""Pairing the brackets from the top down (C.04.3 art. 1.9 and 3)."""

from collections.abc import Iterator

from pairing.dutch.bracket import Bracket
from pairing.dutch.criteria import keep_the_best
from pairing.dutch.field import Field
from pairing.dutch.order import first_candidate
from pairing.matching.cardinality import Matching


class PairedBracket:
    """A bracket and its outcome, by rank."""

    def __init__(
        self, field: Field, mdps: int, residents: int, next_group: int, in_view: int
    ) -> None:
        self.mdps, self.residents, self.next_group = mdps, residents, next_group
        self.in_view = in_view
        bracket = Bracket(field, mdps, residents, next_group, in_view)
        self.quality = keep_the_best(bracket)
        offset = bracket.offset
        self.pairs = [(one + offset, other + offset) for one, other in first_candidate(bracket)]
        self.downfloaters = bracket.downfloaters() << offset
        # Those whom the next bracket could in turn leave unpaired.
        further = bracket.matched_with(bracket.below ^ bracket.next_group)
        self.floating_on = (further & (bracket.own | bracket.next_group)) << offset


def pair_brackets(field: Field, completion: Matching) -> Iterator[PairedBracket]:
    """`completion` is any complete pairing of the round."""
    lookahead = _Lookahead(field, completion)
    mdps = 0
    for residents, next_group in zip(field.scoregroups, [*field.scoregroups[1:], 0], strict=False):
        paired = lookahead.pair(mdps, residents, next_group)
        mdps = paired.downfloaters
        yield paired


class _Lookahead:
    """C4, C5 and C8 concern the players below a bracket, but seldom restrict its pairing.

    So the bracket is paired alone, then with the next scoregroup in view, then with everyone.
    A narrower view can only flatter a candidate. If its winner proves to be as good as it
    seemed, it is therefore the winner in the full view too.
    """

    def __init__(self, field: Field, completion: Matching) -> None:
        self.field = field
        self.completion = completion

    def pair(self, mdps: int, residents: int, next_group: int) -> PairedBracket:
        field = self.field
        below = field.below(residents)
        if next_group and (field.bye_takers & below or not field.bye):
            paired = PairedBracket(field, mdps, residents, next_group, in_view=0)
            if self._next_bracket_is_ideal(paired.downfloaters, next_group):
                return paired
            further = below ^ next_group
            if further and not field.bye_takers & next_group:
                paired = PairedBracket(field, mdps, residents, next_group, in_view=next_group)
                if self._can_be_paired(paired.floating_on | further):
                    return paired
        return PairedBracket(field, mdps, residents, next_group, in_view=below)

    def _next_bracket_is_ideal(self, downfloaters: int, next_group: int) -> bool:
        """It can pair all its MDPs and leave out no more than numbers and the bye demand."""
        further = self.field.below(next_group)
        if not downfloaters:
            return self._can_be_paired(next_group | further)
        bye = self.field.bye if self.field.bye_takers & next_group else 0
        left = Matching(self.field.opponents, downfloaters | next_group | bye).unmatched
        if left.bit_count() > 1 or left & ~next_group:
            return False
        return self._can_be_paired(left | further ^ bye)

    def _can_be_paired(self, players: int) -> bool:
        self.completion = self.completion.among(players)
        return not self.completion.unmatched
