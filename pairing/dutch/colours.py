"""Colour preferences (C.04.3 art. 1.7) and colour allocation (art. 5)."""

from functools import lru_cache

WHITE, BLACK = "W", "B"
OTHER = {WHITE: BLACK, BLACK: WHITE}
NONE, MILD, STRONG, ABSOLUTE = range(4)


class Colours:
    """The colours of a player's played games, closed up, and what follows from them."""

    __slots__ = ("difference", "played", "repeated", "strength", "wanted")

    def __init__(self, played: str) -> None:
        self.played = played
        self.difference = played.count(WHITE) - played.count(BLACK)  # art. 1.6
        self.wanted, self.strength = self._preference()
        # Being denied would mean one colour for the third time running.
        self.repeated = self.strength == ABSOLUTE and played.endswith(OTHER[self.wanted] * 2)

    def _preference(self) -> tuple[str, int]:
        if not self.played:
            return "", NONE
        balancing = BLACK if self.difference > 0 else WHITE
        alternating = OTHER[self.played[-1]]
        if abs(self.difference) > 1:
            return balancing, ABSOLUTE
        if self.played.endswith((WHITE * 2, BLACK * 2)):
            return alternating, ABSOLUTE
        return (balancing, STRONG) if self.difference else (alternating, MILD)


@lru_cache(maxsize=4096)
def colours_after(played: str) -> Colours:
    return Colours(played)


def allocate(higher: Colours, lower: Colours, by_lot: str) -> tuple[str, str]:
    """The higher-ranked player's colour, and the article that decides it."""
    if higher.wanted != lower.wanted:
        return higher.wanted or OTHER[lower.wanted], "5.2.1"
    if not higher.wanted:
        return by_lot, "5.2.5"
    claims = [(each.strength, abs(each.difference)) for each in (higher, lower)]
    if claims[0] != claims[1]:
        return higher.wanted if claims[0] > claims[1] else OTHER[lower.wanted], "5.2.2"
    for own, others in zip(reversed(higher.played), reversed(lower.played), strict=False):
        if own != others:
            return others, "5.2.3"
    return higher.wanted, "5.2.4"
