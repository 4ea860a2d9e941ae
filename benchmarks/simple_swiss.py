"""Times simple Swiss rounds, from pasted text to pairs: python -m benchmarks.simple_swiss"""

import random
import sys
from collections.abc import Callable
from fractions import Fraction
from timeit import repeat

from pairing import paste
from pairing.paste import Player
from pairing.simple_swiss import pair

TARGET_PLAYERS = 1000
TARGET_SECONDS = 1.0


def ninth_round(size: int) -> list[Player]:
    chance = random.Random(size)
    players = [Player(f"P{place}") for place in range(size)]
    for _ in range(8):
        pairing = pair(paste.standings(players))
        winners = (chance.choice((each.first, each.second)) for each in pairing.pairs)
        players = paste.after_round(players, pairing, dict.fromkeys(winners, Fraction(1)))
    return players


def field(size: int, met: Callable[[int], range]) -> list[Player]:
    return [Player(f"P{place}", opponents=tuple(met(place))) for place in range(size)]


def bottom_clique(size: int) -> list[Player]:
    """The last 40 have all met each other."""
    return field(size, lambda place: range(size - 40, place))


def last_needs_first(size: int) -> list[Player]:
    """The last player has met everyone but the first."""
    return field(size, lambda place: range(1, place if place == size - 1 else 0))


def forced_rematches(size: int) -> list[Player]:
    """The last five have met everyone."""
    return field(size, lambda place: range(place if place >= size - 5 else 0))


def measure(text: str) -> tuple[float, int]:
    def run() -> int:
        pairing = pair(paste.standings(paste.read_players(text)))
        return sum(each.rematch for each in pairing.pairs)

    return min(repeat(run, number=1, repeat=3)), run()


def main() -> int:
    missed = False
    print(f"{'Position':<18}{'Players':>8}{'ms':>9}{'× round 9':>11}{'Rematches':>11}")
    for size in (TARGET_PLAYERS, 9999):
        ordinary = None
        for shape in (ninth_round, bottom_clique, last_needs_first, forced_rematches):
            seconds, rematches = measure(paste.write_players(shape(size)))
            ordinary = ordinary or seconds
            missed |= size == TARGET_PLAYERS and seconds >= TARGET_SECONDS
            figures = f"{size:>8}{seconds * 1000:>9.1f}{seconds / ordinary:>11.2f}{rematches:>11}"
            print(f"{shape.__name__:<18}{figures}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
