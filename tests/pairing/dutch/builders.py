"""Small positions written out by hand."""

import re

from pairing.history import Bye, ByeKind, Entrant, Game, History, Result, Round

RESULTS = {
    "1": Result.FIRST_WINS,
    "0": Result.SECOND_WINS,
    "=": Result.DRAW,
    "+": Result.FIRST_BY_FORFEIT,
    "-": Result.SECOND_BY_FORFEIT,
    "x": Result.DOUBLE_FORFEIT,
    "?": None,
    "a": None,
}
BYES = {"U": ByeKind.ALLOCATED, "H": ByeKind.HALF, "F": ByeKind.FULL, "Z": ByeKind.ZERO}


def position(players, *rounds, planned=9, **settings):
    """Each round reads like "1-3:1 4-2:= 5U": White, Black and White's result; a bye."""
    entrants = tuple(Entrant(number, number) for number in range(1, players + 1))
    return History(entrants, tuple(map(_round, rounds)), planned, **settings)


def _round(text):
    games = (
        Game(int(white), int(black), RESULTS[code], adjourned=code == "a")
        for white, black, code in re.findall(r"(\d+)-(\d+):(\S)", text)
    )
    byes = (Bye(int(number), BYES[code]) for number, code in re.findall(r"(\d+)([UHFZ])", text))
    return Round(tuple(games), tuple(byes))


def everyone(history):
    return [entrant.id for entrant in history.entrants]


def shown(pairing):
    games = [f"{pair.first}-{pair.second}" for pair in pairing.pairs]
    return " ".join([*games, f"{pairing.bye}U"] if pairing.bye else games)
