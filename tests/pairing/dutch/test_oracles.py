import random
from dataclasses import replace
from fractions import Fraction

import pytest

from pairing.dutch import brackets, pair_round
from pairing.history import Adjustment, Scoring
from pairing.matching.shortlist import Shortlist
from tests.pairing.dutch.literal import Handbook
from tests.pairing.dutch.outside_engine import as_set, gacrux_pairs
from tests.pairing.dutch.simulation import pairing_or_none, positions, scrambled


@pytest.mark.parametrize("first_seed", range(0, 90, 30))
def test_pairs_colours_and_boards_follow_the_literal_rules(first_seed):
    for history, playing, pairing in positions(range(first_seed, first_seed + 30), 4, 10):
        assert pairing == Handbook(history, playing).pairing()


def test_odd_scoring_and_penalties_follow_the_literal_rules():
    rng = random.Random(1)
    values = [Fraction(0), Fraction(1, 3), Fraction(1), Fraction(3, 2)]
    for history, playing, _ in positions(range(200, 240), 5, 9):
        penalties = tuple(
            Adjustment(entrant.id, -rng.choice(values), rng.randint(0, len(history.rounds)))
            for entrant in rng.sample(history.entrants, 2)
        )
        scoring = Scoring(Fraction(3), Fraction(2), *rng.choices(values, k=3))
        history = replace(history, scoring=scoring, adjustments=penalties)
        assert pairing_or_none(history, playing) == Handbook(history, playing).pairing()


def test_positions_made_by_hand_follow_the_literal_rules():
    for seed in range(400):
        history, playing = scrambled(seed, 5, 11)
        assert pairing_or_none(history, playing) == Handbook(history, playing).pairing(), seed


@pytest.mark.parametrize("seed", range(6000, 6012))
def test_gacrux_agrees(seed, tmp_path):
    for history, playing, pairing in positions([seed], 11, 36):
        assert as_set(pairing) == gacrux_pairs(history, playing, tmp_path)


def test_the_fast_paths_change_no_answer(monkeypatch):
    """Against weighted matching alone, with the whole field in view of every bracket."""
    rounds = [each for each in positions(range(300, 330), 12, 70) if each[2]]

    def in_full_view(self, mdps, residents, next_group):
        in_view = self.field.below(residents)
        return brackets.PairedBracket(self.field, mdps, residents, next_group, in_view)

    monkeypatch.setattr(brackets._Lookahead, "pair", in_full_view)
    monkeypatch.setattr(Shortlist, "_avoid", lambda self, charges: False)
    for history, playing, pairing in rounds:
        assert pair_round(history, playing) == pairing
