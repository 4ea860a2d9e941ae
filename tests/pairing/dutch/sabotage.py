"""Ways of taking one criterion out of the engine, given pytest's monkeypatch."""

from pairing.dutch import brackets, criteria
from pairing.dutch.field import Field
from pairing.dutch.players import Ledger
from pairing.matching.bitset import bits


def take_out(criterion, patch):
    if criterion in criteria.CRITERIA:
        patch.setitem(criteria.CRITERIA, criterion, lambda bracket: ())
    else:
        {"C1": _c1, "C2": _c2, "C3": _c3, "C4": _c4, "C5": _c5}[criterion](patch)


def _forget(patch, name, value):
    ranked = Ledger.ranked

    def forgetful(self, playing):
        for player in self.players.values():
            setattr(player, name, value)
        return ranked(self, playing)

    patch.setattr(Ledger, "ranked", forgetful)


def _c1(patch):
    _forget(patch, "met", [])


def _c2(patch):
    _forget(patch, "bye_barred", False)


def _c3(patch):
    patch.setattr(Field, "_c3_groups", lambda self: [])


def _c4(patch):
    """Each bracket is paired with no thought for whether those below can be."""
    patch.setattr(brackets._Lookahead, "_can_be_paired", lambda self, players: True)


def _c5(patch):
    complete_pairing = Field.complete_pairing

    def on_any_score(self):
        groups, self.scoregroups = self.scoregroups, [bits(range(len(self.players)))]
        completion = complete_pairing(self)
        self.scoregroups = groups
        return completion

    patch.setattr(Field, "complete_pairing", on_any_score)
