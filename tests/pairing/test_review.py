import pytest

from pairing.history import Bye, ByeKind, Entrant, Game, History, Prohibition, Result, Round
from pairing.review import Concern, Fault, review

FIELD = tuple(Entrant(number, number) for number in range(1, 10))
WON, WALKOVER = Result.FIRST_WINS, Result.FIRST_BY_FORFEIT


def faults(past, draft, **more):
    rounds = tuple(each if isinstance(each, Round) else Round((each,)) for each in past)
    return set(review(History(FIELD, rounds, **more), draft, colours=True))


def bye(entrant, kind=ByeKind.ALLOCATED):
    return Round(byes=(Bye(entrant, kind),))


@pytest.mark.parametrize(
    ("past", "rematch"),
    [(Game(1, 2, WON), True), (Game(1, 2, adjourned=True), True), (Game(1, 2, WALKOVER), False)],
)
def test_only_a_played_game_makes_a_rematch(past, rematch):
    expected = {Concern(Fault.REMATCH, (2, 1))} if rematch else set()
    assert faults([past], Round((Game(2, 1),))) == expected


def test_colours_close_up_over_unplayed_rounds():
    past = [Game(1, 2, WON), Game(3, 1, WALKOVER), Game(1, 4, WON)]
    assert faults(past, Round((Game(1, 5),))) == {Concern(Fault.THIRD_COLOUR, (1,))}
    assert not faults(past, Round((Game(5, 1),)))


def test_a_colour_difference_of_three():
    past = [Game(1, 2, WON), Game(1, 3, WON), Game(4, 1, WON), Game(1, 5, WON)]
    assert faults(past, Round((Game(1, 6),))) == {Concern(Fault.COLOUR_DIFFERENCE, (1,))}


def test_byes():
    assert faults([bye(1)], bye(1)) == {Concern(Fault.SECOND_BYE, (1,))}
    assert faults([Game(1, 2, WALKOVER)], bye(1)) == {Concern(Fault.BYE_AFTER_FREE_POINT, (1,))}
    assert not faults([bye(1, ByeKind.HALF)], bye(1))
    assert faults([], Round(byes=bye(1).byes + bye(2).byes)) == {
        Concern(Fault.SEVERAL_BYES, (1, 2))
    }


def test_a_prohibition_holds_only_in_its_rounds():
    apart = (Prohibition(frozenset({1, 2, 3}), 1, 1),)
    draft = Round((Game(3, 1),))
    assert faults([], draft, prohibitions=apart) == {Concern(Fault.FORBIDDEN, (3, 1))}
    assert not faults([Round()], draft, prohibitions=apart)
