from fractions import Fraction

from pairing.decisions import Decision, Method
from pairing.history import Adjustment, Entrant, History, Scoring
from pairing.standings import Standings
from pairing.standings.table import Separation
from pairing.standings.tiebreaks import DEFINITIONS
from tests.pairing.standings.tables import EXAMPLE, column, history, order

CIRCLE = history("1-2:1 3:R", "2-3:1 1:R", "3-1:1 2:R")


def test_level_players_share_a_rank_and_the_next_is_skipped():
    table = Standings(EXAMPLE, ["DE"])
    assert order(table) == [(1, 1), (2, 2), (2, 3), (2, 4), (5, 5), (6, 7), (7, 6)]
    assert [[row.entrant for row in tie] for tie in table.ties] == [[2, 3, 4]]


def test_the_step_that_separates_neighbours():
    table = Standings(EXAMPLE, ["BH/C1", "BPG"])
    steps = list(map(table.separation, table.rows[:3], table.rows[1:]))
    assert steps == [Separation(points=True), Separation(tiebreak=0), Separation(tiebreak=1)]


def test_a_decision_orders_those_still_level():
    decisions = [Decision.in_order((1, 2, 3)), Decision.in_order((3, 1, 2), Method.PLAYOFF)]
    table = Standings(CIRCLE, ["SB"], round_robin=True, decisions=decisions)
    assert order(table) == [(1, 3), (2, 1), (3, 2)]
    assert table.separation(*table.rows[:2]) == Separation(decided=Method.PLAYOFF)
    assert not table.ties


def test_a_decision_may_name_only_the_loser_and_a_later_one_part_the_rest():
    loser = Decision({1: 3, 2: 1, 3: 1}, Method.SHOOT_OUT)
    table = Standings(CIRCLE, decisions=[loser])
    assert order(table) == [(1, 2), (1, 3), (3, 1)]
    assert table.separation(*table.rows[:2]) == Separation()
    table = Standings(CIRCLE, decisions=[loser, Decision.in_order((3, 2))])
    assert order(table) == [(1, 3), (2, 2), (3, 1)]
    steps = map(table.separation, table.rows, table.rows[1:])
    assert [step.decided for step in steps] == [Method.LOTS, Method.SHOOT_OUT]


def test_a_decision_overrules_no_tiebreak_and_lapses_when_the_tie_grows():
    assert order(Standings(EXAMPLE, ["BH"], decisions=[Decision.in_order((4, 2, 3))]))[1] == (2, 3)
    assert len(Standings(CIRCLE, decisions=[Decision.in_order((2, 1))]).ties[0]) == 3


def test_an_adjustment_moves_its_owner_from_its_round_on_and_no_opponent():
    event = history("1-2:1 3-4:=", "1-3:1 2-4:1", adjustments=(Adjustment(1, Fraction(-5, 4), 2),))
    table = Standings(event, ["BH"])
    assert table.by_entrant[1].points == Fraction(3, 4)
    assert [term.value for term in table.points_working(1).terms] == [1, 1, -1.25]
    assert table.working(2, 0).terms[0].value == 2
    assert "penalty points are left out" in table.working(2, 0).terms[0].note
    assert Standings(event, after=1).by_entrant[1].points == 1


def test_unfinished_games_give_no_points_and_no_term():
    table = Standings(history("1-2:1 3-4:1", "1-3:? 2-4:a"), ["BH", "FB", "REP"])
    assert [row.points for row in table.rows] == [1, 1, 0, 0]
    assert column(table) == [0, 1, 0, 1]
    assert column(table, 1) == [2, 2, 2, 2]
    assert column(table, 2) == [1, 1, 1, 1]


def test_rating_tiebreaks_drop_out_unless_the_unrated_are_given_a_rating():
    event = history("1-3:1 2-4:1", ratings=[2000, 1900, None, 1500])
    table = Standings(event, ["ARO"])
    assert [each.code for each in table.dropped] == ["ARO"]
    assert order(table)[:2] == [(1, 1), (1, 2)]
    assert "not everyone has a rating" in table.working(1, 0).summary
    assert order(Standings(event, ["ARO"], unrated_rating=1400))[:2] == [(1, 2), (2, 1)]


def test_thirds_of_a_point_stay_exact():
    event = history("1-2:= 3:U", scoring=Scoring(draw=Fraction(1, 3)))
    assert column(Standings(event, ["SB"])) == [Fraction(1, 9), Fraction(1, 9), Fraction(1, 3)]


def test_every_tiebreak_copes_before_the_first_round():
    assert Standings(History(()), DEFINITIONS, round_robin=True).rows == ()
    table = Standings(History((Entrant(7, 1, 1500),)), DEFINITIONS)
    workings = [table.working(7, index) for index in range(len(DEFINITIONS))]
    assert tuple(working.value for working in workings) == table.rows[0].figures


def test_direct_encounter_places_only_whom_missing_games_cannot_catch():
    event = history("1-2:1 3-6:1 4-5:0", "1-3:1 2-5:1 4-6:0", "1-4:0 2-6:1 3-5:1")
    table = Standings(event, ["DE"])
    assert column(table)[:3] == [1, 2, 2]
    first, second = table.working(2, 0).tables
    assert [(row.points, row.best) for row in first.rows] == [(2, 2), (0, 1), (0, 1)]
    assert [row.entrant for row in second.rows] == [2, 3]


def test_card_game_shares():
    event = history(
        "1-2:2/1 3-4:2/0 5:U",
        "1-3:2/0 5-2:1/2 4:U",
        "1-5:1/1 2-3:0/2",
        scoring=Scoring(Fraction(3), Fraction(1)),
    )
    table = Standings(event, ["OMW", "GW", "OGW"])
    third = Fraction(1, 3)
    shares = [Fraction(5, 7), Fraction(3, 8), Fraction(2, 3), Fraction(1, 2), Fraction(4, 7)]
    assert column(table, 1) == shares
    assert column(table)[0] == (third + Fraction(6, 9) + Fraction(4, 9)) / 3
    assert column(table)[2] == (Fraction(3, 6) + Fraction(7, 9) + third) / 3  # 4 left early
    assert column(table, 2)[4] == (shares[1] + shares[0]) / 2  # the bye is no opponent
    assert table.working(5, 1).summary == "4 of 7 games"


def test_card_game_shares_are_at_least_a_third():
    table = Standings(history("1-2:2/0"), ["OMW", "GW", "OGW"])
    assert table.rows[0].figures == (Fraction(1, 3), 1, Fraction(1, 3))
    assert table.working(2, 1).summary == "0 of 2 games, raised to a third"
