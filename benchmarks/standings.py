"""Standings against Gacrux: python -m benchmarks.standings [FILE.trf]

Both run in this process on a file already read, so neither start-up nor parsing counts.
Without a file, a Swiss of 1,000 players and nine rounds is generated.
"""

import sys
from pathlib import Path
from time import process_time
from timeit import timeit

from pairing.command.generator import generate, read_config
from pairing.standings import Standings
from pairing.trf import read, write
from tests.pairing.standings import checker

LISTS = ("BH/C1 BH SB DE WIN", "DE BH/M1 SB/C1 PS AOB", "APRO DE ARO/C1 BH/C1 TPR")
TARGET = 1 / 5
PASSES = 7


def generated() -> str:
    config = read_config(["PlayersNumber=1000", "RoundsNumber=9"])
    return write(generate(config, seed=1)).decode()


def main() -> int:
    text = Path(sys.argv[1]).read_text("utf-8") if sys.argv[1:] else generated()
    history, tournament = read(text.encode()).history, checker.parse(text)
    print(f"{len(history.entrants)} players, {len(history.rounds)} rounds")
    print(f"{'Tie-breaks':<28}{'Roundbook':>12}{'Gacrux':>12}{'Ratio':>8}")
    ratios = []
    for codes in map(str.split, LISTS):
        if checker.differences(tournament, history, codes, unrated_rating=1400):
            sys.exit(f"The tables differ for {codes}.")
        runs = (
            lambda codes=codes: Standings(history, codes, unrated_rating=1400),
            lambda codes=codes: checker.compute(tournament, codes, unrated_rating=1400),
        )
        passes = [
            [timeit(run, number=1, timer=process_time) for run in runs] for _ in range(PASSES)
        ]
        ours, theirs = map(min, zip(*passes, strict=True))
        ratios.append(ours / theirs)
        print(
            f"{' '.join(codes):<28}{ours * 1e3:>9.1f} ms{theirs * 1e3:>9.1f} ms{ratios[-1]:>8.2f}"
        )
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
