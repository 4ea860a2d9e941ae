from fractions import Fraction

import pytest
from gacrux import rating as oracle

from pairing import ratings
from pairing.ratings import Pace, RatedGame


def games(*pairs):
    return [RatedGame(rating, Fraction(score)) for rating, score in pairs]


def test_both_tables_equal_gacrux():
    for gap in range(-900, 901):
        assert ratings.expected_score(gap) == oracle.ComputeExpectedScore(2000 + gap, 2000)
    for score in range(101):
        expected = oracle.ComputeTournamentPerformanceRating(score, [2000] * 100)
        assert ratings.performance([2000] * 100, Fraction(score)) == expected


def test_perfect_performance_at_both_ends():
    assert ratings.perfect_performance([1500, 1900], Fraction(0)) == 700
    assert ratings.perfect_performance([1500, 1900], Fraction(2)) == 2636


@pytest.mark.parametrize(
    ("own", "opponent", "pace", "expected"),
    [
        (2649, 2000, Pace.STANDARD, "0.92"),
        (2650, 2000, Pace.STANDARD, "0.99"),
        (2000, 2650, Pace.STANDARD, "0.08"),
        (2650, 2100, Pace.RAPID, "0.92"),
        (2600, 2000, Pace.BLITZ, "0.92"),
        (2601, 2001, Pace.BLITZ, None),
        (2001, 2601, Pace.RAPID, None),
    ],
)
def test_the_cap_on_the_gap(own, opponent, pace, expected):
    change = ratings.rating_change(own, games((opponent, 1)), 10, pace)
    assert change.expected == (expected and Fraction(expected),)
    assert change.total == (10 * (1 - Fraction(expected)) if expected else 0)


def test_halves_round_away_from_zero():
    assert ratings.rating_change(2000, games((2035, 0.5)), 10).rounded == 1
    assert ratings.rating_change(2035, games((2000, 0.5)), 10).rounded == -1


def test_k_is_lowered_for_many_games():
    assert ratings.rating_change(1500, games((1500, 1)) * 17, 40).k == 40
    assert ratings.rating_change(1500, games((1500, 1)) * 18, 40).k == 38


@pytest.mark.parametrize(
    ("rating", "facts", "k"),
    [
        (2299, {"age": 18}, 40),
        (2300, {"age": 18}, 20),
        (2000, {"age": 19}, 20),
        (2000, {"newcomer": True}, 40),
        (2400, {}, 10),
        (2350, {"reached_2400": True}, 10),
    ],
)
def test_k_factor(rating, facts, k):
    assert ratings.k_factor(rating, **facts) == k


def test_first_rating():
    assert ratings.first_rating(games((1600, 1), (1600, 1), (1600, 0))) == 1680 + 72
    assert ratings.first_rating(games((2500, 1)) * 9) == 2200
    assert ratings.first_rating(games((1600, 0)) * 5) is None
