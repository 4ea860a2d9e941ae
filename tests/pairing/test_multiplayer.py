from itertools import combinations, permutations
from math import comb

import pytest

from pairing.errors import InputError
from pairing.multiplayer import Matches

SIZES = [(players, seats) for players in range(2, 8) for seats in range(2, min(players, 5) + 1)]


@pytest.mark.parametrize(("players", "seats"), SIZES)
def test_a_match_by_number_is_that_match_of_the_listing(players, seats):
    groups = list(combinations(range(1, players + 1), seats))
    seatings = [seating for group in groups for seating in permutations(group)]
    for matches, listing in (
        (Matches(players, seats), groups),
        (Matches(players, seats, seat_order=True), seatings),
    ):
        assert list(matches) == listing
        assert matches.matches_per_player == sum(2 in match for match in listing)


@pytest.mark.parametrize("seat_order", [False, True])
def test_a_seed_shuffles_the_same_matches(seat_order):
    plain, one, other = (list(Matches(7, 3, seat_order, seed)) for seed in (None, "a", "b"))
    assert sorted(plain) == sorted(one) == sorted(other)
    assert plain != one != other
    assert Matches(7, 3, seat_order, "a").match(20) == one[19]


def test_counts_too_large_to_list():
    matches = Matches(100_000, 10)
    assert matches.match(comb(99_999, 9) + 1) == tuple(range(2, 12))
    assert matches.match(matches.count) == tuple(range(99_991, 100_001))
    assert len(set(Matches(100_000, 10, True, "seed").match(10**45))) == 10


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Matches(5, 1), "at least 2"),
        (lambda: Matches(3, 4), "at least 4"),
        (lambda: Matches(5, 3).match(0), "from 1 to 10"),
        (lambda: Matches(5, 3).match(11), "from 1 to 10"),
    ],
)
def test_impossible_requests_are_named(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()
