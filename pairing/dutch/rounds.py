"""One round of the FIDE Dutch system."""

from collections.abc import Collection, Iterable

from pairing.dutch.brackets import PairedBracket, pair_brackets
from pairing.dutch.colours import WHITE, allocate
from pairing.dutch.field import Field
from pairing.dutch.impossible import no_legal_round
from pairing.dutch.players import Ledger
from pairing.history import History, Pair, Pairing


def pair_round(history: History, playing: Collection[int]) -> Pairing:
    """Pair the entrants whose ids are in `playing` for the round after those in `history`.

    Raises NoLegalRoundError if the absolute criteria leave no way to pair them all.
    """
    ledger = Ledger(history)
    field = Field(ledger.ranked(playing), ledger.kept_apart)
    return seat(field, pair_field(field, ledger.round_number))


def pair_field(field: Field, round_number: int) -> list[PairedBracket]:
    completion = field.complete_pairing()
    if completion is None:
        raise no_legal_round(field, round_number)
    return list(pair_brackets(field, completion))


def seat(field: Field, brackets: list[PairedBracket]) -> Pairing:
    """Give the pairs their boards and colours. The last bracket's downfloater has the bye."""
    players, pairs = field.players, []
    for one, other in in_board_order(field, (pair for each in brackets for pair in each.pairs)):
        higher, lower = players[one], players[other]
        colour, _ = allocate(higher.colours, lower.colours, higher.by_lot)
        pairs.append(Pair(higher.id, lower.id) if colour == WHITE else Pair(lower.id, higher.id))
    bye = field.ids(brackets[-1].downfloaters)[0] if field.bye else None
    return Pairing(tuple(pairs), bye)


def in_board_order(field: Field, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """C.04.2 art. 3.6: the higher player's score, the sum of both, the higher player's number."""
    players = field.players
    return sorted(pairs, key=lambda p: (-players[p[0]].score, -players[p[1]].score, p[0]))
