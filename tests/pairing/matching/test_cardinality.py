import random
from functools import cache
from itertools import combinations

import pytest

from pairing.matching.bitset import bits, lowest, members
from pairing.matching.cardinality import Matching


def random_graph(rng):
    count, density = rng.randint(1, 13), rng.choice([0.15, 0.25, 0.4, 0.8])
    neighbours = [0] * count
    for one, other in combinations(range(count), 2):
        if rng.random() < density:
            neighbours[one] |= 1 << other
            neighbours[other] |= 1 << one
    return neighbours


def exhaustive(neighbours):
    @cache
    def most(vertices):
        if not vertices:
            return 0
        first = lowest(vertices)
        rest = vertices ^ 1 << first
        paired = [1 + most(rest ^ 1 << other) for other in members(neighbours[first] & rest)]
        return max([most(rest), *paired])

    return most


@pytest.mark.parametrize("seed", range(4))
def test_every_answer_agrees_with_exhaustive_search(seed):
    rng = random.Random(seed)
    for _ in range(250):
        neighbours = random_graph(rng)
        most, left = exhaustive(neighbours), bits(range(len(neighbours)))
        start = [(rng.randrange(len(neighbours)), rng.randrange(len(neighbours))) for _ in range(4)]
        matching = Matching(neighbours, left, start)
        while left:
            pairs = matching.pairs()
            assert len(pairs) == most(left)
            assert all(neighbours[one] >> other & 1 for one, other in pairs)
            assert matching.unmatched == left ^ bits(each for pair in pairs for each in pair)
            spare = bits(each for each in members(left) if most(left ^ 1 << each) == most(left))
            assert matching.spare() == spare
            vertex, candidates = rng.choice(list(members(left))), rng.getrandbits(13)
            partners = bits(
                other
                for other in members(neighbours[vertex] & left)
                if most(left ^ bits([vertex, other])) == most(left) - 1
            )
            assert matching.partners(vertex) == partners
            partner = matching.take_first(vertex, candidates)
            assert partner == next(members(partners & candidates), None)
            if partner is not None:
                left ^= bits([vertex, partner])
            elif matching.leave_out(vertex):
                assert spare >> vertex & 1
                left ^= 1 << vertex
            else:
                assert not spare >> vertex & 1
            assert matching.vertices == left
