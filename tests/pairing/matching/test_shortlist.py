import random
from itertools import combinations

import pytest

from pairing.matching.bitset import bits, lowest, members
from pairing.matching.cardinality import Matching
from pairing.matching.shortlist import Shortlist


def perfect_matchings(neighbours, vertices):
    if not vertices:
        yield {}
    else:
        first = lowest(vertices)
        for other in members(neighbours[first] & vertices):
            for rest in perfect_matchings(neighbours, vertices ^ bits([first, other])):
                yield rest | {first: other, other: first}


def random_case(rng):
    count, density = rng.choice([6, 8, 10, 12]), rng.choice([0.35, 0.5, 0.6])
    edges = [pair for pair in combinations(range(count), 2) if rng.random() < density]
    neighbours = [bits(a + b - v for a, b in edges if v in (a, b)) for v in range(count)]
    return neighbours, edges, bits(range(count))


@pytest.mark.parametrize("seed", range(4))
def test_criteria_and_choices_in_any_order_agree_with_listing_every_matching(seed):
    rng, odd_sets = random.Random(seed), 0
    for _ in range(150):
        neighbours, edges, left = random_case(rng)
        kept = list(perfect_matchings(neighbours, left))
        if not kept:
            with pytest.raises(ValueError, match="no perfect matching"):
                Shortlist(Matching(neighbours, left))
            continue
        shortlist = Shortlist(Matching(neighbours, left))
        while left:
            dearest = rng.choice([0, 1, 1, 3, 1000])
            costs = {edge: rng.randint(0, dearest) for edge in edges if bits(edge) & ~left == 0}
            totals = [sum(c for (a, b), c in costs.items() if mate[a] == b) for mate in kept]
            charges = [(cost, 1 << a, 1 << b) for (a, b), cost in costs.items() if cost]
            assert shortlist.minimise(charges) == min(totals)
            kept = [mate for mate, total in zip(kept, totals, strict=True) if total == min(totals)]
            odd_sets += bool(shortlist.odd_sets)
            if rng.random() < 0.6:
                vertex = rng.choice(list(members(left)))
                partner = min(mate[vertex] for mate in kept)
                assert shortlist.take_first(vertex) == partner
                kept = [mate for mate in kept if mate[vertex] == partner]
                left ^= bits([vertex, partner])
    assert odd_sets > 20
