from dataclasses import replace
from fractions import Fraction

import pytest

from pairing.dutch import pair_round
from pairing.errors import InputError, LimitError
from pairing.history import Acceleration, Adjustment, Colour, Entrant, History, Prohibition, Scoring
from tests.pairing.dutch.builders import everyone, position, shown

POSITION_A = "1-3:1 4-2:0 5U", "2-1:0 3-5:1 4U"


def paired(history, playing=None):
    return shown(pair_round(history, everyone(history) if playing is None else playing))


def test_nobody_gets_the_allocated_bye_twice():
    assert paired(position(5, *POSITION_A, planned=5)) == "1-4 5-2 3U"


@pytest.mark.parametrize("value", [Fraction(1, 2), Fraction(0)])
def test_an_allocated_bye_worth_less_than_a_win_still_bars_another(value):
    history = position(5, *POSITION_A, planned=5, scoring=Scoring(allocated_bye=value))
    assert pair_round(history, everyone(history)).bye == 3


@pytest.mark.parametrize("first_point", ["5-6:+", "5F"])
def test_a_win_without_playing_bars_the_bye(first_point):
    history = position(6, f"1-3:1 4-2:0 {first_point}", POSITION_A[1], planned=5)
    assert pair_round(history, [1, 2, 3, 4, 5]).bye == 3


def test_a_half_point_bye_does_not_bar_the_bye():
    assert paired(position(5, "1-3:= 4-2:= 5H", "2-1:= 3-4:= 5Z")).endswith("5U")


def test_a_bye_given_by_the_arbiter_leaves_no_other():
    assert paired(position(5), [1, 2, 3, 4]) == "1-3 4-2"


def test_second_round_of_six():
    assert paired(position(6, "1-4:1 5-2:= 3-6:1")) == "3-1 2-4 6-5"


def test_a_forfeit_gives_no_colour_and_the_two_may_still_meet():
    history = position(4, "1-3:+ 4-2:0")
    assert paired(history) == "2-1 3-4"
    assert paired(history, [1, 3]) == "1-3"


def test_the_initial_colour_alternates_over_those_who_have_arrived():
    assert paired(position(6, initial_colour=Colour.BLACK)) == "4-1 2-5 6-3"
    assert paired(position(7), [1, 3, 4, 5, 6, 7]) == "1-5 6-3 4-7"


def test_ids_are_not_pairing_numbers():
    history = History((Entrant(40, 1), Entrant(7, 2), Entrant(0, 3), Entrant(12, 4)), (), 3)
    assert paired(history) == "40-0 12-7"


def test_an_adjourned_game_is_paired_as_a_draw():
    adjourned, drawn, won = (position(6, f"1-4:1 5-2:{code} 3-6:1") for code in "a=1")
    assert paired(adjourned) == paired(drawn) != paired(won)


def test_a_penalty_changes_the_scoregroup():
    history = position(8, "1-5:1 6-2:0 3-7:1 8-4:0")
    assert paired(history) == "4-1 2-3 5-8 7-6"
    penalised = replace(history, adjustments=(Adjustment(1, Fraction(-4, 3), 1),))
    assert paired(penalised) == "2-3 4-6 5-8 7-1"


def test_a_prohibition_holds_in_its_rounds_only():
    now, later = (Prohibition(frozenset({1, 3}), first) for first in (1, 2))
    assert paired(position(4, prohibitions=(now,))) == "1-4 3-2"
    assert paired(position(4, prohibitions=(later,))) == "1-3 4-2"


def test_virtual_points_set_scoregroups_and_boards():
    group = Acceleration(frozenset({5, 6, 7, 8}), Fraction(1), 1, 1)
    assert paired(position(8, accelerations=(group,))) == "5-7 8-6 1-3 4-2"


def test_only_topscorers_meet_despite_one_absolute_preference():
    rounds = "1-3:1 2-4:1 5-6:=", "1-5:1 2-6:1 4-3:="
    assert paired(position(6, *rounds, planned=3)).startswith("2-1")
    assert "2-1" not in paired(position(6, *rounds, planned=4))


def test_fields_too_small_for_a_game():
    assert paired(position(3), []) == ""
    assert paired(position(3), [2]) == "2U"


def test_bad_input_is_named():
    with pytest.raises(InputError, match="round 1, the game between numbers 4 and 2 has no result"):
        paired(position(4, "1-3:1 4-2:?"))
    with pytest.raises(InputError, match="Entrant 9 is to be paired but is not entered"):
        paired(position(4), [1, 9])
    with pytest.raises(InputError, match="names entrant 7"):
        paired(position(4, "1-7:1"))


def test_the_limit_is_that_of_trf():
    assert len(pair_round(position(9999), range(1, 10000)).pairs) == 4999
    with pytest.raises(LimitError, match="9,999"):
        paired(position(10000))
