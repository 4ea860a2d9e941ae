"""Times one game by its number, and whole tables: python -m benchmarks.round_robin"""

import random
import sys
from collections.abc import Sequence
from timeit import timeit

from pairing.round_robin import Order, RoundRobin

SAMPLE = 20_000
TABLE_GAMES = 125_000
TOLERANCE = 1.5  # timing noise, and Python's shortcuts for small integers


def one_game(schedule: RoundRobin) -> float:
    numbers = random.Random(0).choices(range(1, schedule.game_count + 1), k=SAMPLE)
    return timeit(lambda: sum(schedule.game(n).first for n in numbers), number=1) / SAMPLE


def whole_table(schedule: RoundRobin) -> float:
    # Equal work for every size, since a short run slips between interruptions and a long one can't.
    tables = max(1, TABLE_GAMES // schedule.game_count)
    seconds = timeit(lambda: sum(game.first for game in schedule), number=tables)
    return seconds / tables / schedule.game_count


def report(title: str, sizes: Sequence[int], passes: Sequence[Sequence[float]]) -> float:
    best = [min(times) for times in zip(*passes, strict=True)]
    for size, seconds in zip(sizes, best, strict=True):
        print(f"{title:<22}{size:>9}{seconds * 1e6:>12.2f}{seconds / best[0]:>8.2f}")
    return max(best) / best[0]


def main() -> int:
    print(f"{'':<22}{'Players':>9}{'µs a game':>12}{'Ratio':>8}")
    ratios = []
    for order in Order:
        for measure, sizes in (one_game, (64, 100_000)), (whole_table, (64, 200, 500)):
            passes = [[measure(RoundRobin(size, order=order)) for size in sizes] for _ in range(5)]
            ratios.append(report(f"{order} {measure.__name__}", sizes, passes))
    return int(max(ratios) > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
