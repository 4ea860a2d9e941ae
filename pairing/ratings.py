"""FIDE rating figures (Handbook B.02 section 8, and C.07 article 10)."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

# fmt: off
# Table 8.1.1: the rating difference for a share of 0.50, 0.51, ... 1.00.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
# Table 8.1.2: the largest gap at which the stronger player expects 0.50, 0.51, ... 0.99.
_GAPS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on


class Pace(StrEnum):
    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


@dataclass(frozen=True, slots=True)
class RatedGame:
    opponent_rating: int
    score: Fraction  # 1, ½ or 0, whatever the event's own scoring


@dataclass(frozen=True, slots=True)
class RatingChange:
    k: int
    expected: tuple[Fraction | None, ...]  # by game; None where the gap is too wide to rate
    changes: tuple[Fraction | None, ...]

    @property
    def total(self) -> Fraction:
        return sum((change for change in self.changes if change), Fraction(0))

    @property
    def rounded(self) -> int:
        """Halves go away from zero."""
        size = int(abs(self.total) + Fraction(1, 2))
        return size if self.total >= 0 else -size


def expected_score(gap: int) -> Fraction:
    """What a player expects against someone rated `gap` lower. The gap is not capped."""
    return Fraction(_expected_percent(gap), 100)


def rating_difference(score: Fraction, games: int) -> int:
    """dp for a score, whose share is first rounded half up to a whole percentage."""
    percent = _half_up(100 * score.numerator, games * score.denominator)
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def average_rating(ratings: Sequence[int]) -> int:
    return _half_up(sum(ratings), len(ratings))


def performance(opponents: Sequence[int], score: Fraction) -> int:
    return average_rating(opponents) + rating_difference(score, len(opponents))


def perfect_performance(opponents: Sequence[int], score: Fraction) -> int:
    """The lowest rating that expects at least this score against these opponents."""
    lowest = min(opponents) - 800
    if not score:
        return lowest
    candidates = range(lowest, max(opponents) + 800)

    def expects(rating: int) -> int:
        return sum(_expected_percent(rating - opponent) for opponent in opponents)

    return candidates[bisect_left(candidates, int(100 * score), key=expects)]


def k_factor(
    rating: int, *, age: int | None = None, newcomer: bool = False, reached_2400: bool = False
) -> int:
    """`age` is the age reached in the year of play; a newcomer has fewer than 30 rated games."""
    if reached_2400 or rating >= 2400:
        return 10
    junior = age is not None and age <= 18 and rating < 2300
    return 40 if newcomer or junior else 20


def rating_change(
    rating: int, games: Sequence[RatedGame], k: int, pace: Pace = Pace.STANDARD
) -> RatingChange:
    """The change if these were the player's only games of the rating period."""
    expected = tuple(_rated_expectation(rating, game.opponent_rating, pace) for game in games)
    counted = sum(each is not None for each in expected)
    if k * counted > 700:
        k = 700 // counted
    changes = tuple(
        None if each is None else k * (game.score - each)
        for game, each in zip(games, expected, strict=True)
    )
    return RatingChange(k, expected, changes)


def first_rating(games: Sequence[RatedGame]) -> int | None:
    """What an unrated player's games are worth. A first event without a point is ignored."""
    score = sum((game.score for game in games), Fraction(0))
    if not score:
        return None
    opponents = [game.opponent_rating for game in games]
    return min(2200, performance([*opponents, 1800, 1800], score + 1))


def _rated_expectation(rating: int, opponent: int, pace: Pace) -> Fraction | None:
    gap = rating - opponent
    if pace is Pace.STANDARD and rating >= 2650:
        return expected_score(gap)
    if pace is not Pace.STANDARD and abs(gap) >= 600 and max(rating, opponent) > 2600:
        return None
    return expected_score(max(-400, min(400, gap)))


def _expected_percent(gap: int) -> int:
    return 50 + bisect_left(_GAPS, gap) if gap >= 0 else 50 - bisect_left(_GAPS, -gap)


def _half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)
