"""The quality criteria C6 to C21 (C.04.3 art. 2.4), highest priority first.

Each yields what it counts: the pairs between one set of players and another. A criterion that
compares lists of scores yields one count for each score, highest first.
"""

from collections.abc import Callable, Iterator

from pairing.dutch.bracket import Bracket
from pairing.dutch.colours import ABSOLUTE, MILD, STRONG
from pairing.dutch.players import DOWN, UP
from pairing.matching.shortlist import Charge

Counts = Iterator[list[Charge]]
LAST_ROUND, TWO_ROUNDS_AGO = 0, 1


def c6(bracket: Bracket) -> Counts:
    """As few downfloaters as possible."""
    if bracket.next_group:  # otherwise `below` has room for the fewest only
        yield [(1, bracket.own, bracket.below)]


def c7(bracket: Bracket) -> Counts:
    """Downfloaters with the lowest scores."""
    for mdps in bracket.by_score(bracket.mdps):
        yield [(1, mdps, bracket.below)]


def c8(bracket: Bracket) -> Counts:
    """Downfloaters with whom the next bracket does best by C6 and C7."""
    further = bracket.below ^ bracket.next_group
    if bracket.next_group and bracket.downfloaters():
        yield [(1, bracket.own | bracket.next_group, further)]
        for players in bracket.by_score(bracket.own):
            yield [(1, players, further)]


def c9(bracket: Bracket) -> Counts:
    """The bye for a player with the fewest unplayed games, if no one else floats down."""
    if bracket.gives_the_bye() and bracket.downfloaters().bit_count() == 1:
        by_games = bracket.grouped(bracket.own, lambda player: len(player.played))
        for games in sorted(by_games)[:-1]:
            yield [(1, by_games[games], bracket.bye)]


def c10(bracket: Bracket) -> Counts:
    """As few topscorers, or their opponents, as possible with a colour difference beyond 2."""
    groups = [
        bracket.whose_colours(lambda colours: colours.difference <= -2),
        bracket.whose_colours(lambda colours: colours.difference >= 2),
    ]
    yield [(1, group, group) for group in groups]


def c11(bracket: Bracket) -> Counts:
    """As few topscorers, or their opponents, as possible with one colour three times running."""
    charges = []
    for wanting in bracket.wanting(ABSOLUTE):
        repeated = wanting & bracket.whose_colours(lambda colours: colours.repeated)
        charges.append((1, repeated, repeated))
        # Against any other absolute preference, only a wider colour difference prevails (5.2.2).
        by_width = bracket.grouped(wanting, lambda player: abs(player.colours.difference))
        for width, players in by_width.items():
            wider = sum(others for each, others in by_width.items() if each > width)
            charges.append((1, players & repeated, wider & ~repeated))
    yield charges


def c12(bracket: Bracket) -> Counts:
    """As few players as possible who do not get their colour preference."""
    yield [(1, group, group) for group in bracket.wanting(MILD)]


def c13(bracket: Bracket) -> Counts:
    """As few players as possible who do not get their strong colour preference."""
    yield [(1, group, group) for group in bracket.wanting(STRONG)]


def c14(bracket: Bracket, when: int = LAST_ROUND) -> Counts:
    """As few resident downfloaters as possible who had a downfloat in the last round."""
    yield [(1, bracket.residents & bracket.floated(DOWN, when), bracket.below)]


def c15(bracket: Bracket, when: int = LAST_ROUND) -> Counts:
    """As few opponents of MDPs as possible who had an upfloat in the last round."""
    yield [(1, bracket.mdps, bracket.residents & bracket.floated(UP, when))]


def c16(bracket: Bracket) -> Counts:
    """As few resident downfloaters as possible who had a downfloat two rounds ago."""
    return c14(bracket, TWO_ROUNDS_AGO)


def c17(bracket: Bracket) -> Counts:
    """As few opponents of MDPs as possible who had an upfloat two rounds ago."""
    return c15(bracket, TWO_ROUNDS_AGO)


def c18(bracket: Bracket, when: int = LAST_ROUND) -> Counts:
    """The smallest score differences for MDPs who had a downfloat in the last round."""
    for mdps in bracket.by_score(bracket.mdps & bracket.floated(DOWN, when)):
        yield [(1, mdps, bracket.below)]


def c19(bracket: Bracket, when: int = LAST_ROUND) -> Counts:
    """The smallest score differences for opponents of MDPs who had an upfloat in the last round."""
    for mdps in bracket.by_score(bracket.mdps):
        yield [(1, mdps, bracket.residents & bracket.floated(UP, when))]


def c20(bracket: Bracket) -> Counts:
    """The smallest score differences for MDPs who had a downfloat two rounds ago."""
    return c18(bracket, TWO_ROUNDS_AGO)


def c21(bracket: Bracket) -> Counts:
    """The smallest score differences for opponents of MDPs who had an upfloat two rounds ago."""
    return c19(bracket, TWO_ROUNDS_AGO)


CRITERIA: dict[str, Callable[[Bracket], Counts]] = {
    each.__name__.upper(): each
    for each in (c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17, c18, c19, c20, c21)
}


def keep_the_best(bracket: Bracket) -> dict[str, list[int]]:
    """Narrow the candidates by each criterion in turn (art. 3.8); return the best counts."""
    return {
        name: [bracket.candidates.minimise(count) for count in criterion(bracket)]
        for name, criterion in CRITERIA.items()
    }
