import pickle

import pytest

from pairing.dutch import NoLegalRoundError, pair_round
from pairing.history import Prohibition
from tests.pairing.dutch.builders import everyone, position


def refusal(history, playing=None):
    with pytest.raises(NoLegalRoundError) as caught:
        pair_round(history, playing or everyone(history))
    return caught.value


def test_two_halves_that_have_played_each_other():
    rounds = "1-4:= 5-2:= 3-6:=", "5-1:= 2-6:= 4-3:=", "1-6:= 4-2:= 3-5:="
    error = refusal(position(6, *rounds, planned=5))
    assert error.groups == [[1, 2, 3], [4, 5, 6]]
    assert error.obstacles[1] == {"C1": [4, 5, 6], "forbidden": [], "C3": []}
    words = error.sentences(" ABCDEF".__getitem__)
    assert words[0] == "Round 4 has no legal pairing."
    assert "The odd-sized group of A, B and C has no opponent outside it." in words
    assert "Player A has already played D, E and F (C1)." in words
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_too_many_from_one_club():
    error = refusal(position(6, prohibitions=(Prohibition(frozenset({1, 2, 3, 4})),)))
    assert (error.entrants, error.shared_opponents) == ([1, 2, 3, 4], [5, 6])
    assert "4 players in need of an opponent, and only 2 to meet them" in str(error)
    assert "no. 1 is kept apart from no. 2, no. 3 and no. 4" in str(error)


def test_one_absolute_colour():
    error = refusal(position(4, "1-3:= 2-4:=", "1-4:= 2-3:="), [1, 2])
    assert "no. 1 must have the same colour as no. 2 (C3)" in str(error)


def test_nobody_may_have_the_bye():
    error = refusal(position(3, "1F 2F 3U"))
    assert error.bye_barred == [1, 2, 3]
    assert "(C2)" in str(error)


def test_the_message_stays_short_in_a_large_field():
    error = refusal(position(400, prohibitions=(Prohibition(frozenset(range(1, 301))),)))
    assert len(error.entrants) == 300
    assert len(str(error)) < 3000
