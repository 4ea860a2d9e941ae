"""Compare every round of many generated tournaments with Gacrux.

    python -m benchmarks.dutch_against_gacrux [--tournaments 5000] [--first-seed 0]

A difference is printed with its seed, and with the verdict of the literal rules where the field
is small enough to list every candidate. The exit status is 1 if there is any.
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from tests.pairing.dutch.literal import Handbook
from tests.pairing.dutch.outside_engine import as_set, gacrux_pairs
from tests.pairing.dutch.simulation import play, random_shape

SIZES = [(5, 12)] * 8 + [(13, 24)] * 8 + [(25, 44)] * 3 + [(45, 90)]
LARGEST_LITERAL_FIELD = 16


def compare(seed: int, folder: Path) -> tuple[int, int]:
    """The number of rounds in this tournament, and of those that differ."""
    shape = random_shape(random.Random(seed), *SIZES[seed % len(SIZES)])
    rounds = differences = 0
    for history, playing, pairing in play(shape, seed):
        rounds += 1
        ours, theirs = as_set(pairing), gacrux_pairs(history, playing, folder)
        if ours != theirs:
            differences += 1
            print(f"seed {seed}, round {rounds}, {len(playing)} players:")
            print(f"  ours {sorted(ours - theirs)}\n  Gacrux {sorted(theirs - ours)}", flush=True)
            if len(playing) <= LARGEST_LITERAL_FIELD:
                agrees = Handbook(history, playing).pairing() == pairing
                print(f"  the literal rules give {'ours' if agrees else 'something else'}")
    return rounds, differences


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare generated tournaments with Gacrux.")
    parser.add_argument("--tournaments", type=int, default=5000)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    rounds = differences = 0
    with tempfile.TemporaryDirectory() as folder:
        for done in range(1, arguments.tournaments + 1):
            played, differing = compare(arguments.first_seed + done - 1, Path(folder))
            rounds, differences = rounds + played, differences + differing
            if done % 250 == 0 or done == arguments.tournaments:
                print(f"{done} tournaments, {rounds} rounds, {differences} differ", flush=True)
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
