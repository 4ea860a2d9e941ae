"""The reasons for a whole round, to be stored with it."""

from collections.abc import Collection
from typing import TypedDict

from pairing.dutch.brackets import PairedBracket
from pairing.dutch.colours import WHITE, allocate
from pairing.dutch.explain.checklist import ChecklistRow, checklist_of
from pairing.dutch.field import Field
from pairing.dutch.players import UP, Ledger
from pairing.dutch.rounds import in_board_order, pair_field
from pairing.history import History
from pairing.matching.bitset import bits, lowest, members

COUNTED = "C10", "C11", "C12", "C13", "C14", "C15", "C16", "C17"


class BracketReasons(TypedDict):
    score: str
    residents: list[int]
    moved_down: list[int]
    downfloaters: list[int]  # those of the last bracket: who has the bye
    unavoidable: dict[str, int]  # for C10 to C17: how often the best candidate still fails it


class GameReasons(TypedDict):
    white: int
    black: int
    higher: int  # the higher-ranked of the two
    bracket: int  # an index into `brackets`
    colour_rule: str  # "5.2.1" to "5.2.5"
    exchanged: bool  # both come from the same half of the bracket
    first_in_line: int | None  # whom `higher` meets in the first candidate, if someone else
    obstacle: str | None  # what speaks against that pair itself: "C1", "forbidden", "C3", "C12"...


class PassedOver(TypedDict):
    entrant: int
    criterion: str | None  # "C2", "C4" or "C9"; None: the pairing of the others decided


class ByeReasons(TypedDict):
    entrant: int
    passed_over: list[PassedOver]  # everyone who ranks lower


class Reasons(TypedDict):
    round: int
    players: list[ChecklistRow]
    kept_apart: list[list[int]]
    brackets: list[BracketReasons]
    games: list[GameReasons]  # in board order
    bye: ByeReasons | None


def explain_round(history: History, playing: Collection[int]) -> Reasons:
    """The reasons for what `pair_round` returns for the same arguments."""
    ledger = Ledger(history)
    field = Field(ledger.ranked(playing), ledger.kept_apart)
    brackets, rows = pair_field(field, ledger.round_number), checklist_of(ledger, field.players)
    games: dict[tuple[int, int], GameReasons] = {}
    for index, bracket in enumerate(brackets):
        games |= _games(field, bracket, index)
    return Reasons(
        round=ledger.round_number,
        players=rows,
        kept_apart=[field.ids(group) for group in field.forbidden_groups],
        brackets=[
            _bracket(field, each, rows[lowest(each.residents)]["score"]) for each in brackets
        ],
        games=[games[pair] for pair in in_board_order(field, games)],
        bye=_bye(field, brackets) if field.bye else None,
    )


def _bracket(field: Field, bracket: PairedBracket, score: str) -> BracketReasons:
    return BracketReasons(
        score=score,
        residents=field.ids(bracket.residents),
        moved_down=field.ids(bracket.mdps),
        downfloaters=field.ids(bracket.downfloaters),
        unavoidable={name: count for name in COUNTED if (count := sum(bracket.quality[name]))},
    )


def _games(field: Field, bracket: PairedBracket, index: int) -> dict[tuple[int, int], GameReasons]:
    mdp_pairs = [pair for pair in bracket.pairs if bracket.mdps >> pair[0] & 1]
    remainder = list(members(bracket.residents & ~bits(other for _, other in mdp_pairs)))
    half = len(bracket.pairs) - len(mdp_pairs)
    in_line = dict(zip(remainder[:half], remainder[half:], strict=False))
    in_line |= zip((mdp for mdp, _ in mdp_pairs), members(bracket.residents), strict=False)
    games = {}
    for one, other in bracket.pairs:
        higher, lower = field.players[one], field.players[other]
        colour, article = allocate(higher.colours, lower.colours, higher.by_lot)
        first = in_line.get(one, other)
        games[one, other] = GameReasons(
            white=higher.id if colour == WHITE else lower.id,
            black=lower.id if colour == WHITE else higher.id,
            higher=higher.id,
            bracket=index,
            colour_rule=article,
            exchanged=(one in in_line) == (other in in_line),
            first_in_line=None if first == other else field.players[first].id,
            obstacle=None if first == other else _obstacle(field, one, first),
        )
    return games


def _obstacle(field: Field, one: int, other: int) -> str | None:
    higher, lower = field.players[one], field.players[other]
    if barred := field.barred_by(one, other):
        return barred
    if higher.colours.wanted and higher.colours.wanted == lower.colours.wanted:
        return "C12"
    if higher.score > lower.score and UP in lower.floats:
        return "C15" if lower.floats[0] == UP else "C17"
    return None


def _bye(field: Field, brackets: list[PairedBracket]) -> ByeReasons:
    rank = lowest(brackets[-1].downfloaters)
    taker = field.players[rank]
    by_c9 = any(each.quality["C9"] for each in brackets)
    passed_over = []
    for player in reversed(field.players[rank + 1 :]):
        criterion = None
        if player.bye_barred:
            criterion = "C2"
        elif player.score < taker.score:
            criterion = "C4"
        elif by_c9 and len(player.played) < len(taker.played):
            criterion = "C9"
        passed_over.append(PassedOver(entrant=player.id, criterion=criterion))
    return ByeReasons(entrant=taker.id, passed_over=passed_over)
