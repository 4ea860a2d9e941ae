import pytest

from pairing.errors import InputError
from pairing.money import read_amounts, show_money


@pytest.mark.parametrize(
    "typed", ["1250.5", "1,250.50", "1.250,50", "1\u00a0250,5 €", "$1,250.50", "CHF 1'250.50"]
)
def test_an_amount_as_people_write_it(typed):
    assert read_amounts(typed) == [125050]
    assert show_money(125050) == "1,250.50"


def test_lists():
    expected = [100000, 50000, 1250]
    for typed in "1,000\r\n500\r\n\r\n12.50\r\n", "1.000, 500, 12,50,", "1000 / 500; 12.5":
        assert read_amounts(typed) == expected


@pytest.mark.parametrize("typed", ["500,300", "500 300", "50 30", "-5", "5k", "1.2345", "cup"])
def test_what_is_not_plainly_one_amount_is_refused(typed):
    with pytest.raises(InputError, match="Line 2"):
        read_amounts(f"900\n{typed}")
