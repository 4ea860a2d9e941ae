from fractions import Fraction

import pytest

from pairing.dutch import baku_accelerations
from pairing.dutch.baku import baku_last_member
from pairing.errors import InputError
from pairing.history import Entrant, Scoring
from tests.pairing.dutch.builders import position


@pytest.mark.parametrize(("starters", "group"), [(1, 1), (8, 4), (9, 6), (10, 6), (161, 82)])
def test_group_a_is_the_top_half_rounded_up_to_even(starters, group):
    entrants = position(starters).entrants
    assert baku_last_member(entrants) == group
    assert baku_accelerations(entrants, 9)[0].entrants == set(range(1, group + 1))


@pytest.mark.parametrize(
    ("rounds", "stages"),
    [(9, [(2, 1, 3), (1, 4, 5)]), (7, [(2, 1, 2), (1, 3, 4)]), (2, [(2, 1, 1)]), (0, [])],
)
def test_a_win_then_a_draw_then_nothing(rounds, stages):
    found = baku_accelerations(
        position(8).entrants, rounds, None, Scoring(Fraction(2), Fraction(1))
    )
    assert [(each.points, each.first_round, each.last_round) for each in found] == stages


def test_a_late_entry_enlarges_the_group_but_its_last_member_stays():
    renumbered = [Entrant(id_, number) for number, id_ in enumerate([1, 9, 2, 3, 4, 5, 6, 7, 8], 1)]
    assert baku_accelerations(renumbered, 9, last_member=4)[0].entrants == {1, 9, 2, 3, 4}


def test_no_entrants_no_group():
    assert baku_accelerations((), 9) == ()


def test_refusals():
    with pytest.raises(InputError, match="two draws"):
        baku_accelerations(position(8).entrants, 9, None, Scoring(Fraction(3), Fraction(1)))
    with pytest.raises(InputError, match="Entrant 20"):
        baku_accelerations(position(8).entrants, 9, last_member=20)
