import pytest

from pairing.errors import RuleError
from pairing.pools import PoolType, configurations
from pairing.pools.configurations import find_configuration
from pairing.pools.planner import Conditions, Impurity, Plan, capacity, plans
from tests.pairing.pools.stages import first_listed


def test_slots_and_minutes():
    sisters = find_configuration(14, [4, 4, 3, 3], PoolType.SISTER)
    plan = Plan(sisters, 8, Conditions(4, 20, 5))
    assert (plan.pool_slots, plan.playoff_slots, plan.minutes, plan.matches) == (6, 3, 220, 28)
    assert Plan(sisters, 8, Conditions(1, 20, third_place=True)).playoff_slots == 8
    assert Plan(sisters, 8, Conditions(2, 20, third_place=True)).playoff_slots == 4
    assert Plan(sisters, 8, Conditions(50, 20)).pool_slots == 3


def test_the_best_plan_fits_and_is_the_purest():
    found = plans(16, Conditions(4, 20, 5, available_minutes=330))
    assert (found[0].configuration.label, found[0].field, found[0].impurities) == ("4×4", 8, ())
    assert [plan.overrun for plan in found] == sorted(plan.overrun for plan in found)
    assert {plan.configuration for plan in found} == set(configurations(16))
    assert plans(16, Conditions(4, 20, 5, 400))[0].configuration.label == "2×8"


def test_the_playoff_shrinks_to_fit_but_stays_within_the_rounds_wanted():
    def field(**wishes):
        found = plans(16, Conditions(4, 20, 5, 200, **wishes))
        return [plan.field for plan in found if plan.configuration.label == "4×4"]

    assert field() == [4]
    assert field(min_playoff_rounds=3) == [8]
    assert field(max_playoff_rounds=1) == []


def test_impurities():
    def of(entrants, sizes, field):
        return Plan(first_listed(entrants, sizes), field, Conditions(1, 1)).impurities

    assert of(25, [4] * 6, 16) == (Impurity.RESERVE, Impurity.COMPARED_ACROSS)
    assert of(22, [6, 6, 5, 5], 8) == (Impurity.CROSS_MATCHES, Impurity.UNEQUAL_POOLS)
    assert Impurity.COMPARED_ACROSS not in of(22, [4, 4, 4, 4, 3, 3], 16)
    assert of(7, [4, 3], 4) == (Impurity.BYES, Impurity.UNEQUAL_POOLS)
    assert of(6, [2, 2, 2], 2)[:2] == (Impurity.WINNER_GOES_OUT, Impurity.SINGLE_MATCH)


def test_capacity_is_the_largest_field_that_fits():
    conditions = Conditions(3, 15, 5, 300)
    fitting = [
        layout
        for entrants in range(3, 60)
        for layout in configurations(entrants)
        if not layout.reserve and Plan(layout, layout.fields[0], conditions).minutes <= 300
    ]
    found = capacity(conditions)
    assert len(found) > 2
    for plan in found:
        least = plan.configuration.guaranteed_matches
        assert plan.fits
        assert plan.configuration.entrants == max(
            each.entrants for each in fitting if each.guaranteed_matches >= least
        )
    assert capacity(Conditions(1, 60, 0, 100)) == ()


@pytest.mark.parametrize("values", [(0, 10), (201, 10), (1, 0), (1, 9, -1), (1, 9, 0, 60, 3, 2)])
def test_impossible_conditions(values):
    with pytest.raises(RuleError):
        Conditions(*values)
