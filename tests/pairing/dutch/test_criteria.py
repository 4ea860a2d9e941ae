"""For each criterion, a position that is paired differently without it."""

import re
from fractions import Fraction

import pytest

from pairing.dutch import pair_round
from pairing.history import Adjustment, Prohibition
from tests.pairing.dutch.builders import position, shown
from tests.pairing.dutch.literal import Handbook
from tests.pairing.dutch.sabotage import take_out

# C21 nearly always does C17's work, so this position is contrived: either 1, who had a downfloat
# last round, floats on (C18), or 1 meets 3, who had an upfloat two rounds ago (C17).
BONUSES = {1: Fraction(3, 2), 2: Fraction(2), 4: Fraction(1), 5: Fraction(1), 7: Fraction(1)}
APART = {1, 2, 5}, {1, 4}, {2, 3}, {3, 4, 6}, {5, 6}
CONTRIVED = position(
    7,
    "7-3:0",
    "1H",
    adjustments=tuple(Adjustment(*each) for each in BONUSES.items()),
    prohibitions=tuple(Prohibition(frozenset(group)) for group in APART),
)

POSITIONS = {
    "C1": (position(5, "2-4:= 5-3:0 1H"), "3-2 4-1 5U"),
    "C2": (position(5, "1-3:1 4-2:0 5U", "5-1:0 2-3:1 4U"), "2-5 1U"),
    "C3": (position(8, "1-5:1 6-2:1 3-7:1 8-4:1", "6-1:1 8-3:1 2-5:1 4-7:1"), "3-6 1-8 7-2 5-4"),
    "C4": (position(5, "1-3:1 4-2:= 5U"), "2-1 5-4 3U"),
    "C5": (position(5, "1-3:1 4-2:= 5U"), "2-1 5-4 3U"),
    "C6": (
        position(5, "1-3:1 4-2:0 5U", "5-1:= 2-3:= 4U", "1-2:= 4-5:1 3U", planned=4),
        "1-4 3-5 2U",
    ),
    "C7": (position(8, "1-6:1 7-5:0 2H 3Z 4H 8U"), "8-1 5-2 3-4 6-7"),
    "C8": (position(6, "1-4:1 5-2:= 3-6:=", "6-1:= 4-3:0 2Z 5F"), "1-3 6-5 2-4"),
    "C9": (position(5, "1-3:= 4-2:0 5Z"), "2-1 3-5 4U"),
    "C10": (
        position(
            9,
            "8-9:1 6-4:- 5-7:= 2-1:= 3U",
            "8-7:= 3-2:0 9-6:= 1-5:1 4U",
            "5-6:0 1-9:= 3-7:1 8-2:= 4H",
            planned=4,
        ),
        "4-3 1-8 6-2 7-9 5U",
    ),
    "C11": (
        position(
            7,
            "1-4:1 5-2:1 3-6:1 7U",
            "5-1:1 7-3:1 2-4:1 6U",
            "7-5:0 1-3:1 6-2:1 4U",
            "6-5:= 2-1:1 4-7:1 3U",
            planned=5,
        ),
        "5-4 7-6 3-2 1U",
    ),
    "C12": (position(5, "1-3:1 4-2:1 5U", "5-1:1 3-4:1 2U"), "4-5 2-3 1U"),
    "C13": (position(5, "1-3:1 4-2:= 5U", "5-1:0 2-3:= 4H"), "1-4 2-5 3U"),
    "C14": (position(5, "1-3:1 4-2:0 5U"), "5-1 2-3 4U"),
    "C15": (
        position(6, "1-4:1 5-2:- 3-6:1", "2-1:0 4-3:1 5H 6U", "1-3:1 6-4:1 2Z 5U"),
        "6-1 4-5 3-2",
    ),
    "C16": (position(6, "1-4:1 5-2:0 3-6:-", "6-1:x 2-3:- 4-5:+"), "2-6 4-3 5-1"),
    "C17": (CONTRIVED, "4-2 1-6 3-5"),
    "C18": (position(6, "1-4:1 5-2:0 3-6:1", "2-1:0 4-3:0 6H 5U"), "1-3 6-5 4-2"),
    "C19": (
        position(7, "1-4:= 5-2:- 3-6:1 7U", "7-2:0 4-3:1 5-1:0 6U", "1-3:0 4-7:1 2F 6H 5U"),
        "2-4 3-5 6-7 1U",
    ),
    "C20": (
        position(
            7,
            "1-4:1 5-2:0 3-6:1 7U",
            "7-1:0 2-3:= 4-5:0 6U",
            "1-2:1 3-5:1 6-7:1 4U",
            "3-1:0 2-6:1 7-4:0 5U",
        ),
        "5-1 4-3 2-7",
    ),
    "C21": (
        position(
            7,
            "1-4:= 5-2:0 3-6:1 7U",
            "2-7:1 4-3:0 6-1:= 5U",
            "3-2:1 1-5:= 7-4:= 6U",
            "5-3:+ 2-1:+ 7-6:= 4U",
        ),
        "2-6 3-7 4-5 1U",
    ),
}


@pytest.mark.parametrize("criterion", [f"C{number}" for number in range(1, 22)])
def test_taking_a_criterion_out_changes_a_round(criterion, monkeypatch):
    history, expected = POSITIONS[criterion]
    playing = [int(number) for number in re.findall(r"\d+", expected)]
    assert shown(Handbook(history, playing).pairing()) == expected
    assert shown(pair_round(history, playing)) == expected
    take_out(criterion, monkeypatch)
    if criterion == "C4":  # the players below are left without opponents
        with pytest.raises(ValueError, match="no perfect matching"):
            pair_round(history, playing)
    else:
        assert shown(pair_round(history, playing)) != expected
