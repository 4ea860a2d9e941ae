"""The two sides of each game, checked against each other."""

from pairing.errors import InputError
from pairing.history import Bye, ByeKind, Game, Result, Round, Scoring
from pairing.trf.notes import Notes
from pairing.trf.players import Row

# White's and Black's code -> the result, whether it is rated, whether it is adjourned.
OUTCOMES: dict[str, tuple[Result | None, bool, bool]] = {
    "10": (Result.FIRST_WINS, True, False),
    "01": (Result.SECOND_WINS, True, False),
    "==": (Result.DRAW, True, False),
    "WL": (Result.FIRST_WINS, False, False),
    "LW": (Result.SECOND_WINS, False, False),
    "DD": (Result.DRAW, False, False),
    "+-": (Result.FIRST_BY_FORFEIT, True, False),
    "-+": (Result.SECOND_BY_FORFEIT, True, False),
    "--": (Result.DOUBLE_FORFEIT, True, False),
    "??": (None, True, True),
    "**": (None, True, False),
}
BYE_KINDS = {"U": ByeKind.ALLOCATED, "F": ByeKind.FULL, "H": ByeKind.HALF, "Z": ByeKind.ZERO}
BYE_CODES = {kind: code for code, kind in BYE_KINDS.items()} | {ByeKind.REST: "Z"}
# Two codes that agree on the points, and what they stand for.
_MENDED = {
    "1L": "WL",
    "W0": "WL",
    "=D": "DD",
    "1-": "+-",
    "+0": "+-",
    "W-": "+-",
    "+L": "+-",
    "0-": "--",
    "1 ": "10",
    "0 ": "01",
    "= ": "==",
    "+ ": "+-",
    "+Z": "+-",
    "-Z": "--",
    "- ": "--",
    "? ": "??",
}
_MENDED |= {codes[::-1]: meant[::-1] for codes, meant in _MENDED.items()}
_IN_PROGRESS = ("  ", "ZZ", "Z ", " Z")
# An arbiter may award less than a whole point for a game: 0-0 or ½-0.
SHORT_RESULTS = ("00", "=0", "0=", "LL", "DL", "LD")


def paired_rounds(rows: dict[int, Row]) -> int:
    """The last round with a game. Later columns can only announce byes."""
    width = len(next(iter(rows.values())).codes)
    for index in reversed(range(width)):
        if any(row.opponents[index] for row in rows.values()):
            return index + 1
        codes = {row.codes[index] for row in rows.values()}
        if "U" in codes and " " not in codes:
            return index + 1
    return 0


def read_games(rows: dict[int, Row], index: int, notes: Notes) -> list[Game]:
    """The games of one round. The rows are left with the codes that were meant."""
    games = []
    for number, row in rows.items():
        opponent = row.opponents[index]
        if not opponent:
            continue
        other = rows.get(opponent)
        if other is None or other.opponents[index] != number or other is row:
            raise _unanswered(row, other, index)
        if opponent < number:
            continue
        colours = row.colours[index] + other.colours[index]
        if colours == "wb" or (colours != "bw" and _has_white(row, other, index, notes)):
            white, black = row, other
        else:
            white, black = other, row
        outcome = OUTCOMES.get(white.codes[index] + black.codes[index])
        result, rated, adjourned = outcome or _mend(white, black, index, notes)
        games.append(Game(white.player.number, black.player.number, result, None, rated, adjourned))
    return games


def _unanswered(row: Row, other: Row | None, index: int) -> InputError:
    start = f"in round {index + 1}, {row} meets"
    if other is None:
        message = f"{start} no. {row.opponents[index]}, who is not in the file. Is it cut off?"
    elif other is row:
        message = f"{start} their own number."
    else:
        named = f"no. {other.opponents[index]}" if other.opponents[index] else "no opponent"
        message = f"{start} {other}, but line {other.player.line} gives that player {named}."
    return InputError(message, row.player.line)


def _has_white(row: Row, other: Row, index: int, notes: Notes) -> bool:
    own, theirs = row.colours[index], other.colours[index]
    game = f"in round {index + 1}, {row} and {other}"
    if own == theirs and own in "wb":
        message = f"{game} have the same colour; see also line {other.player.line}."
        raise InputError(message, row.player.line)
    if own in "wb" or theirs in "wb":
        notes.repair(f"{game} have only one colour; the other was added.", row.player.line)
    elif row.codes[index] not in "+-":
        notes.warn(f"{game} have no colours; the first was given White.", row.player.line)
    return own != "b" and theirs != "w"


def _mend(white: Row, black: Row, index: int, notes: Notes) -> tuple[Result | None, bool, bool]:
    codes = white.codes[index] + black.codes[index]
    if codes in SHORT_RESULTS:
        notes.short_results = True
        return OUTCOMES["DD" if "L" in codes else "=="]
    if codes in _IN_PROGRESS:
        meant = "**"
    elif codes in _MENDED:
        meant = _MENDED[codes]
        notes.repair(
            f"in round {index + 1}, the results {codes[0]!r} of {white} and {codes[1]!r} of "
            f"{black} were read as {meant[0]!r} and {meant[1]!r}.",
            white.player.line,
        )
    else:
        raise contradiction(white, black, index)
    white.mark(index, meant[0])
    black.mark(index, meant[1])
    return OUTCOMES[meant]


def contradiction(one: Row, other: Row, index: int) -> InputError:
    one, other = sorted((one, other), key=lambda row: row.player.line or 0)
    return InputError(
        f"in round {index + 1}, the result {one.codes[index]!r} of {one} and the result "
        f"{other.codes[index]!r} of {other}, on line {other.player.line}, cannot both hold.",
        one.player.line,
    )


def name_byes(rows: dict[int, Row], scoring: Scoring, notes: Notes) -> None:
    """Turn the results that older programs write without an opponent into bye codes."""
    won = "U" if scoring.allocated_bye is None else "F"
    meanings = {"+": won, "1": won, "W": won, "=": "H", "D": "H"}
    for row in rows.values():
        if all(row.opponents):
            continue
        for index, code in enumerate(row.codes):
            if row.opponents[index]:
                continue
            if code in meanings:
                row.mark(index, meanings[code])
                notes.repair(
                    f"in round {index + 1}, {row} has {code!r} without an opponent, which was "
                    f"read as {describe_bye(meanings[code])}.",
                    row.player.line,
                )
            elif code in "-0L?":
                row.mark(index, "Z" if scoring.absence else "-")


def describe_bye(code: str) -> str:
    return {"U": "the allocated bye", "F": "a full-point bye", "H": "a half-point bye"}[code]


def build_round(rows: dict[int, Row], index: int, games: list[Game]) -> Round:
    byes = (
        Bye(number, BYE_KINDS.get(row.codes[index], ByeKind.ZERO))
        for number, row in rows.items()
        if not row.opponents[index]
    )
    return Round(tuple(games), tuple(byes))


def announced_byes(rows: dict[int, Row], paired: int) -> tuple[tuple[Bye, ...], ...]:
    rounds = []
    for index in range(paired, len(next(iter(rows.values())).codes)):
        byes = tuple(
            Bye(number, BYE_KINDS.get(row.codes[index], ByeKind.ZERO))
            for number, row in rows.items()
            if row.codes[index] != " "
        )
        padding = len(byes) == len(rows) and all(bye.kind is ByeKind.ZERO for bye in byes)
        rounds.append(() if padding else byes)
    while rounds and not rounds[-1]:
        rounds.pop()
    return tuple(rounds)
