"""Gacrux, FIDE's pairing checker, as an independent oracle."""

import contextlib
import io
import sys
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker

from pairing.history import ByeKind, Result

BYE_CODES = {ByeKind.ALLOCATED: "U", ByeKind.HALF: "H", ByeKind.FULL: "F", ByeKind.ZERO: "Z"}
RESULT_CODES = dict(zip(Result, ["10", "01", "==", "+-", "-+", "--"], strict=True))


def engine_file(history, playing):
    """The position in the part of TRF that every engine reads alike. Ids must be the numbers."""
    cells = {entrant.id: "" for entrant in history.entrants}
    for round_ in history.rounds:
        for game in round_.games:
            white, black = RESULT_CODES[game.result]
            cells[game.first] += f"  {game.second:4} w {white}"
            cells[game.second] += f"  {game.first:4} b {black}"
        for bye in round_.byes:
            cells[bye.entrant] += f"  0000 - {BYE_CODES[bye.kind]}"
    scoring = history.scoring
    values = scoring.win, scoring.draw, scoring.loss, scoring.for_bye(ByeKind.ALLOCATED)
    lines = [
        "012 Simulated",
        f"142 {history.planned_rounds}",
        f"152 {history.initial_colour[0].upper()}",
        "162  " + "    ".join(f"{k}{float(v):4.1f}" for k, v in zip("WDLP", values, strict=True)),
        "192 FIDE_DUTCH",
    ]
    for each in history.accelerations:
        span = f"{each.first_round:3} {each.last_round:3}"
        players = f"{min(each.entrants):4} {max(each.entrants):4}"
        lines.append(f"250      {float(each.points):4.1f} {span} {players}")
    for each in history.prohibitions:
        players = " ".join(f"{entrant:4}" for entrant in sorted(each.entrants))
        lines.append(f"260 {each.first_round:3} {history.planned_rounds:3} {players}")
    for entrant, points in history.points().items():
        head = f"001 {entrant:4}      Player {entrant:<65}"[:80].ljust(80)
        absent = "" if entrant in playing else "  0000 - Z"
        lines.append(f"{head}{float(points):4.1f} {entrant:4}{cells[entrant]}{absent}")
    return "\n".join(lines) + "\n"


def as_set(pairing):
    """(White, Black) for each game and (player, 0) for the bye; empty if there is no pairing."""
    if pairing is None:
        return set()
    games = {(pair.first, pair.second) for pair in pairing.pairs}
    return games | {(pairing.bye, 0)} if pairing.bye else games


def read_pairs(text):
    numbers = [int(word) for word in text.split()[1:]]
    return set(zip(numbers[::2], numbers[1::2], strict=True))


def gacrux_arguments(source, target, history):
    return ["-i", str(source), "-o", str(target), "-p", "-dT", "-n", str(len(history.rounds) + 1)]


def gacrux_pairs(history, playing, folder):
    source, target = folder / "position.trf", folder / "pairs.txt"
    source.write_text(engine_file(history, playing))
    target.unlink(missing_ok=True)
    arguments = ["pairingchecker", *gacrux_arguments(source, target, history)]
    with patch.object(sys, "argv", arguments), contextlib.redirect_stdout(io.StringIO()):
        pairingchecker().common_main()
    return read_pairs(target.read_text())
