import pytest

from pairing.standings.categories import Category, Profile


@pytest.mark.parametrize(
    ("category", "inside", "outside"),
    [
        (Category(max_age=12), Profile(age=12), Profile(age=13)),
        (Category(min_age=50), Profile(age=50), Profile()),
        (Category(max_rating=1599), Profile(), Profile(rating=1600)),
        (Category(min_rating=1600), Profile(rating=1600), Profile()),
        (Category(club="Old  Town"), Profile(club="old town"), Profile(club="Old Town B")),
        (Category(sex="f", federation="ROU"), Profile(sex="f", federation="ROU"), Profile(sex="f")),
    ],
)
def test_limits(category, inside, outside):
    assert category.admits(inside)
    assert not category.admits(outside)
