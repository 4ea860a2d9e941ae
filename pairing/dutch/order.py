"""Among equally good candidates, the one generated first (C.04.3 art. 3.6, 3.7 and 4)."""

from pairing.dutch.bracket import Bracket
from pairing.matching.bitset import bits, members
from pairing.matching.shortlist import Charge


def first_candidate(bracket: Bracket) -> list[tuple[int, int]]:
    """Its pairs, each with the higher-ranked player first. The downfloaters stay behind."""
    pairs = _transpose(bracket, _first_set_of_mdps(bracket))
    remainder = bracket.residents & bracket.candidates.matching.vertices
    return pairs + _transpose(bracket, _first_exchange(bracket, remainder))


def _first_set_of_mdps(bracket: Bracket) -> int:
    """Art. 4.4: each MDP in turn is in S1 if possible. The others are in the Limbo."""
    for mdp in members(bracket.mdps):
        if bracket.candidates.options(mdp) & bracket.residents:
            bracket.candidates.minimise([(1, 1 << mdp, bracket.below)])
    return bracket.mdps & ~bracket.downfloaters()


def _transpose(bracket: Bracket, s1: int) -> list[tuple[int, int]]:
    """Art. 4.2: each player of S1 in turn meets the first possible player of S2."""
    bracket.candidates.minimise([(1, s1, s1), (1, s1, bracket.below)])
    return [(player, bracket.candidates.take_first(player)) for player in members(s1)]


def _first_exchange(bracket: Bracket, remainder: int) -> int:
    """Art. 4.3: S1 after the first exchange that allows one of the candidates.

    A candidate first appears when S1 holds the higher player of each of its pairs. So a player
    leaves S1 by floating or by meeting a higher one, and leaves S2 by meeting a lower one.
    """
    players = list(members(remainder))
    max_pairs = (remainder & ~bracket.downfloaters()).bit_count() // 2
    s1 = bits(players[:max_pairs])
    s2 = remainder ^ s1
    moved = bracket.candidates.minimise([(1, s1, s1), (1, s1, bracket.below), (1, s2, s2)])
    if not moved:
        return s1
    # The first exchange nearly always moves players from near the line between S1 and S2, so
    # those further off are weighed one by one only if one of them turns out to be needed.
    reach = 2 * moved
    while True:
        near, far = _exchange_costs(players, max_pairs, bracket.below, reach)
        trial = bracket.candidates.copy()
        trial.minimise(near + far)
        if not trial.minimise(far):
            break
        reach *= 2
    bracket.candidates = trial
    mate = trial.matching.mate
    return bits(each for each in players if each < mate[each] and remainder >> mate[each] & 1)


def _exchange_costs(
    players: list[int], max_pairs: int, below: int, reach: int
) -> tuple[list[Charge], list[Charge]]:
    """Costs that sort exchanges of one size: for the near players, and a floor for the others.

    The digits are the distance from the line (the difference of the sums of BSNs), then who
    leaves S1 (the lowest-ranked first), then who enters it (the highest-ranked first).
    """
    digit = 2 << reach
    s1, s2 = players[:max_pairs][::-1], players[max_pairs:]
    near, far = [], []
    for side, worth, floating in (s1, digit, below), (s2, 1, 0):
        further = bits(side)
        for distance, player in enumerate(side[: reach + 1]):
            cost = distance * digit**3 + (digit - (1 << reach - distance)) * worth
            if distance == reach:
                far += [(cost, further, further), (cost, further, floating)]
            else:
                further ^= 1 << player
                near.append((cost, 1 << player, further | floating))
    return near, far
