import pytest

from pairing import trf
from pairing.dutch import pair_round
from pairing.history import ByeKind
from tests.cases import case, cases
from tests.pairing.dutch.outside_engine import as_set


def assert_replays(path, first_round):
    history = trf.read(path.read_bytes()).history
    assert len(history.rounds) >= 3
    for number in range(first_round, len(history.rounds) + 1):
        round_ = history.rounds[number - 1]
        expected = {(game.first, game.second) for game in round_.games}
        expected |= {(bye.entrant, 0) for bye in round_.byes if bye.kind == ByeKind.ALLOCATED}
        playing = {entrant for pair in expected for entrant in pair} - {0}
        assert as_set(pair_round(history.after(number - 1), playing)) == expected, number


@pytest.mark.parametrize("path", cases("dutch/*/*.trf"))
def test_every_pair_and_colour(path):
    assert_replays(path, first_round=1)


def test_a_real_open():
    assert_replays(case("real/arad-2026.trf"), first_round=2)
