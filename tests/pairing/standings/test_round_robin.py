from pairing.standings import Standings
from pairing.standings.crosstables import crosstable, grid, rounds_of
from pairing.standings.ledger import Kind
from tests.pairing.standings.tables import column, history, order


def round_robin(event, *codes, **options):
    return Standings(event, codes, round_robin=True, **options)


def test_a_rest_round_gives_nothing():
    table = round_robin(history("2-3:1 1:R", "1-2:1 3:R", "3-1:0 2:R"), "SB", "KS", "REP")
    assert [row.points for row in table.rows] == [2, 1, 0]
    assert column(table) == [1, 0, 0]
    assert column(table, 1) == [1, 0, 0]
    assert column(table, 2) == [2, 2, 2]


def test_leaving_before_half_time_counts_in_no_standing_but_stays_on_record():
    event = history("1-4:0 2-3:=", "4-3:- 1-2:1", "2-4:+ 3-1:=", withdrawn=[4])
    table = round_robin(event, "SB", "WIN")
    assert [(row.entrant, row.points) for row in table.rows] == [(1, 1.5), (3, 1), (2, 0.5), (4, 0)]
    assert column(table) == [1, 0.5, 1, None]
    assert column(table, 1) == [1, 0, 0, None]
    assert table.rows[-1].annulled
    game = rounds_of(table, 4)[0]
    assert (game.kind, game.rated, game.annulled) == (Kind.WIN, True, True)
    assert round_robin(event, after=1).by_entrant[4].points == 0


def test_leaving_after_two_of_three_games_counts():
    event = history("1-4:0 2-3:=", "4-3:1 1-2:1", "2-4:+ 3-1:=", withdrawn=[4])
    table = round_robin(event, "SB")
    assert order(table)[0] == (1, 4)
    assert table.by_entrant[2].figures == (2.5,)  # the forfeit is an ordinary game


def test_exactly_half_counts():
    event = history("1-2:1 3:R", "1-3:- 2:R", "2-3:? 1:R", withdrawn=[1])
    assert round_robin(event).by_entrant[1].points == 1


def test_rounds_that_lie_ahead_change_nothing():
    event = history("1-4:1 2-3:=", "4-3:? 1-2:?", "2-4:? 3-1:?")
    codes = "PS", "KS", "SB", "REP", "STD", "DE"
    assert round_robin(event, *codes).rows == round_robin(event, *codes, after=1).rows


def test_the_grid_holds_both_games_of_a_double_round_robin():
    square = grid(crosstable(round_robin(history("1-2:0", "2-1:="))))
    points = [[[cell.points for cell in cells] for cells in line] for line in square]
    assert points == [[[], [1, 0.5]], [[0, 0.5], []]]
