"""Small tournaments written as crosstables."""

from pairing.history import Bye, ByeKind, Entrant, Game, History, Result, Round

RESULTS = {"1": "1-0", "0": "0-1", "=": "1/2-1/2", "+": "+-", "-": "-+", "x": "--"}
BYES = {"U": "allocated", "F": "full", "H": "half", "Z": "zero", "R": "rest"}


def history(*rounds, ratings=None, withdrawn=(), **settings):
    """Each round is a string of games and byes, such as `1-2:= 3-4:? 5-6:2/1 7:U`."""
    parsed = tuple(map(_round, rounds))
    count = len(ratings) if ratings else max(_seen(parsed))
    entrants = tuple(
        Entrant(n, n, ratings[n - 1] if ratings else None, n in withdrawn)
        for n in range(1, count + 1)
    )
    return History(entrants, parsed, **{"planned_rounds": len(parsed), **settings})


def _seen(rounds):
    for round_ in rounds:
        yield from (bye.entrant for bye in round_.byes)
        yield from (max(game.first, game.second) for game in round_.games)


def _round(text):
    games, byes = [], []
    for who, what in (item.split(":") for item in text.split()):
        if what in BYES:
            byes.append(Bye(int(who), ByeKind(BYES[what])))
            continue
        first, second = map(int, who.split("-"))
        score = tuple(map(int, what.split("/"))) if "/" in what else None
        if score:
            what = "=" if score[0] == score[1] else "1" if score[0] > score[1] else "0"
        result = Result(RESULTS[what]) if what in RESULTS else None
        games.append(Game(first, second, result, score, adjourned=what == "a"))
    return Round(tuple(games), tuple(byes))


def column(table, index=0):
    """One tie-break's figures in order of pairing number."""
    return [row.figures[index] for row in sorted(table.rows, key=lambda row: row.entrant)]


def order(table):
    return [(row.rank, row.entrant) for row in table.rows]


EXAMPLE = history(
    "1-4:1 5-2:0 3-6:1 7:U",
    "3-1:= 2-7:1 6-5:0 4:U",
    "1-2:1 4-5:= 3:H 6:Z 7:Z",
    "5-1:- 2-3:= 7-4:0 6:Z",
    ratings=[2100, 2000, 1900, 1800, 1700, 1600, 1500],
)
