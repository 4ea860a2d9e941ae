"""Invented files, built column by column from the specification and not by our writer."""

import subprocess
import sys

from pairing import trf


def player(number, name, total, *cells, rating="", extra=None):
    extra = {"sex": "", "title": "", "federation": "", "id": "", "born": ""} | (extra or {})
    return (
        f"001 {number:4} {extra['sex']:1}{extra['title']:>3} {name:33} {rating:>4} "
        f"{extra['federation']:3} {extra['id']:>11} {extra['born']:10} {total:>4} {number:4}"
        + "".join(f"  {cell:>8}" for cell in cells)
    )


def text(*lines):
    return "\n".join(lines) + "\n"


def read(*lines, strict=False):
    return trf.read(text(*lines).encode(), strict=strict)


def gacrux(folder, data, tool, *options):
    """What FIDE's checker prints for the file."""
    (path := folder / "export.trf").write_bytes(data)
    command = [sys.executable, "-m", f"gacrux.{tool}", "-i", path, "-b", "utf-8", "-d", "T"]
    done = subprocess.run([*command, *options], capture_output=True, text=True)
    return done.stdout + done.stderr


def totals(report):
    return [float(points) for points in report.history.points().values()]


ANNA = {"sex": "w", "title": "WFM", "federation": "FRA", "id": 12345678, "born": "2001/07/09"}
HEADER = ("012 Spring Open", "042 2026/04/18", "052 2026/04/19", "142 5")
# Five players after two rounds; the players are on lines 5 to 9.
PLAYERS = (
    player(1, "Éluard, Anaïs", "2.0", "3 w 1", "2 b 1", rating=2098, extra=ANNA),
    player(2, "Müller, Jörg", "1.0", "4 b 1", "1 w 0", rating=2000),
    player(3, "Cole, Cy", "1.0", "1 b 0", "5 w 1", rating=1900),
    player(4, "Dunn, Di", "1.0", "2 w 0", "0000 - U", rating=1800),
    player(5, "Eng, Ed", "1.0", "0000 - U", "3 b 0"),
)
POSITION = text(*HEADER, *PLAYERS)


def game(white, black, totals=("", "")):
    """Two players and one game, on lines 1 and 2."""
    return player(1, "A", totals[0], white), player(2, "B", totals[1], black)
