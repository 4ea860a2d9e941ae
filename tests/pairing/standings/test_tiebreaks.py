import pytest

from pairing.errors import InputError
from pairing.standings.tiebreaks import PRESETS, Tiebreak, check_tiebreaks


def test_both_spellings_give_the_same_list():
    typed = ["PTS", "bh-c1", " BH / M2 ", "SB–C1-P", "AOB/F", "GE", "DE", "TPN/R", "DE"]
    standard = ("BH/C1", "BH/M2", "SB/C1/P", "AOB/F", "REP", "DE", "TPN/R", "DE")
    assert check_tiebreaks(typed) == standard
    assert check_tiebreaks(["KS-L-1", "KS/L+2"], round_robin=True) == ("KS/L-1", "KS/L+2")


def test_names_spell_out_the_modifiers():
    assert Tiebreak.parse("BH/P/C1").name == "Buchholz, cut 1, forfeits as games"
    assert Tiebreak.parse("KS/L-1").name == "Koya, limit −½"


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_suit_their_format(preset):
    assert check_tiebreaks(PRESETS[preset], round_robin=preset == "round_robin") == PRESETS[preset]


@pytest.mark.parametrize(
    ("codes", "round_robin", "reason"),
    [
        ("BH/C1", True, "barred in a round robin"),
        ("FB", True, "barred in a round robin"),
        ("SB AOB", True, "barred in a round robin"),
        ("KS", False, "is for round robins"),
        ("XYZ", False, "“XYZ” is not a tie-break"),
        ("BH/C3", False, "BH takes the modifiers C1, C2, M1"),
        ("WIN/C1", False, "WIN takes no modifier"),
        ("KS/L1", True, "L\\+1"),
        ("BH/C1/M1", False, "two modifiers of one kind"),
        ("BH/C1 BH-C1", False, "listed twice"),
        ("DE " * 41, False, "at most 40"),
    ],
)
def test_refusals_give_the_reason(codes, round_robin, reason):
    with pytest.raises(InputError, match=reason):
        check_tiebreaks(codes.split(), round_robin=round_robin)
