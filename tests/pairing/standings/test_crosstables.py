import pytest

from pairing.standings import Standings
from pairing.standings.crosstables import crosstable
from tests.pairing.standings.tables import EXAMPLE


@pytest.mark.parametrize(
    ("codes", "by_number", "entrants"),
    [
        (["SB", "TPN/R"], False, [1, 3, 4, 2, 5, 7, 6]),
        ([], False, [1, 2, 3, 4, 5, 7, 6]),  # three share a rank, but never a line
        (["SB"], True, [1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_opponents_are_lines_of_the_same_table_and_cells_mirror(codes, by_number, entrants):
    lines = crosstable(Standings(EXAMPLE, codes), by_number=by_number)
    assert [(line.number, line.row.entrant) for line in lines] == list(enumerate(entrants, 1))
    games = [(line, cell) for line in lines for cell in line.cells if cell.line]
    assert len(games) == 22
    for line, cell in games:
        other = lines[cell.line - 1]
        mirror = other.cells[cell.round - 1]
        assert other.row.entrant == cell.opponent
        assert mirror.line == line.number
        assert mirror.colour != cell.colour
        assert mirror.points + cell.points == 1
