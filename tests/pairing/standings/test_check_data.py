import csv
from fractions import Fraction

import pytest

from pairing.standings import Standings
from pairing.trf import read
from tests.cases import case, cases
from tests.pairing.standings import checker


def load(path):
    return checker.parse(path.read_text("utf-8")), read(path.read_bytes()).history


@pytest.mark.parametrize("path", cases("dutch/small/*.trf"))
def test_every_tiebreak_and_rank_equals_gacrux(path):
    tournament, history = load(path)
    for codes in checker.SWISS:
        assert checker.differences(tournament, history, codes, unrated_rating=1400) == []


def test_a_real_round_robin_equals_gacrux():
    tournament, history = load(case("real/domloup-2025-round-robin.trf"))
    options = {"round_robin": True, "unrated_rating": 1400}
    assert checker.differences(tournament, history, checker.ROUND_ROBIN, **options) == []


def test_a_swiss_with_a_rematch_equals_gacrux():
    tournament, history = load(case("real/france-rapid-2023.trf"))
    assert checker.differences(tournament, history, ["DE", "BH/C1", "SB"]) == []


def test_arad_gives_the_published_table():
    codes = ["APRO", "DE", "ARO/C1", "BH/C1"]
    history = read(case("real/arad-2026.trf").read_bytes()).history
    table = Standings(history, codes, unrated_rating=1400)
    rows = {entrant.number: table.by_entrant[entrant.id] for entrant in history.entrants}
    with case("real/arad-2026-standings.csv").open() as file:
        published = {int(line["number"]): line for line in csv.DictReader(file)}
    assert published.keys() == rows.keys()
    different = [
        (number, column, ours)
        for number, row in rows.items()
        for column, ours in zip(
            ["rank", "points", *codes], [row.rank, row.points, *row.figures], strict=True
        )
        if (ours or 0) != Fraction(published[number][column])
    ]
    assert different == [(140, "BH/C1", 42)]  # published as 41; Gacrux also gives 42
