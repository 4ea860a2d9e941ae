from collections import Counter
from itertools import combinations

import pytest

from pairing.pools import PoolType, Seat, configurations, draw, fixtures
from pairing.pools.configurations import find_configuration
from pairing.pools.fixtures import pool_name, resting, spellings


def test_four_seats():
    found = [f"{f.id} {f.first}-{f.second}" for f in fixtures(find_configuration(4, [4]))]
    assert ", ".join(found) == (
        "A.1.1 A1-A4, A.1.2 A2-A3, A.2.1 A4-A2, A.2.2 A3-A1, A.3.1 A3-A4, A.3.2 A1-A2"
    )


@pytest.mark.parametrize("entrants", range(3, 31))
def test_pool_mates_meet_once_and_nobody_is_forgotten(entrants):
    for layout in configurations(entrants):
        matches = fixtures(layout)
        pools = [[Seat(p, n + 1) for n in range(size)] for p, size in enumerate(layout.sizes)]
        expected = [pair for pool in pools for pair in combinations(pool, 2)]
        if layout.type == "sister":
            expected += zip(pools[-2], pools[-1], strict=True)
        assert sorted(tuple(sorted((f.first, f.second))) for f in matches) == sorted(expected)
        assert len({f.id for f in matches}) == layout.matches
        counts = Counter(seat for f in matches for seat in (f.first, f.second))
        assert min(counts.values()) == layout.guaranteed_matches
        for k in range(1, layout.rounds + 1):
            busy = [seat for f in matches if f.round == k for seat in (f.first, f.second)]
            due = [seat for pool in pools if k < len(pool) + len(pool) % 2 for seat in pool]
            assert sorted([*busy, *resting(layout, k)]) == due


def test_a_cross_match_answers_to_both_sisters():
    (match,) = (
        f
        for f in fixtures(find_configuration(6, [3, 3], PoolType.SISTER))
        if f.id in spellings("b.a.2 ")
    )
    assert (match.id, str(match.first), str(match.second)) == ("A.B.2", "A2", "B2")
    assert spellings("2.a.2") == {"2.A.2"}


def test_pool_names():
    assert [pool_name(each) for each in (0, 25, 26, 27, 52)] == ["A", "Z", "AA", "AB", "BA"]


def test_the_snake_skips_full_pools():
    assert draw([4, 3, 3], range(1, 11)) == ((1, 6, 7, 10), (2, 5, 8), (3, 4, 9))
    assert draw([2, 3, 3], range(1, 9)) == ((1, 6), (2, 5, 7), (3, 4, 8))


def test_clubmates_take_the_first_open_pool_with_the_fewest_of_them():
    clubs = {3: "Rovers", 4: " rovers", 5: "", 6: ""}
    assert draw([2, 2, 2], range(1, 7), clubs) == ((1, 6), (2, 4), (3, 5))
