from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from pairing.pools import configurations, fixtures
from pairing.pools.timetable import Booking, Clash, clashes, timetable
from tests.pairing.pools.stages import first_listed


def sides(slot):
    return [seat for match in slot for seat in (match.first, match.second)]


def back_to_back(slots):
    return sum(len(set(sides(a)) & set(sides(b))) for a, b in pairwise(slots))


def first_waiting_matches(matches, courts):
    waiting, slots = list(matches), []
    while waiting:
        slot = []
        for match in waiting:
            if len(slot) < courts and not {match.first, match.second} & set(sides(slot)):
                slot.append(match)
        waiting = [match for match in waiting if match not in slot]
        slots.append(slot)
    return slots


@pytest.mark.parametrize("seed", range(40))
def test_no_clash_and_never_worse_than_filling_in_order(seed):
    random = Random(seed)
    matches = fixtures(random.choice(configurations(random.randint(3, 22))))
    courts = random.randint(1, 9)
    slots, plain = timetable(matches, courts), first_waiting_matches(matches, courts)
    assert Counter(match for slot in slots for match in slot) == Counter(matches)
    assert all(len(set(sides(slot))) == 2 * len(slot) <= 2 * courts for slot in slots)
    assert len(slots) == len(plain)
    assert back_to_back(slots) <= back_to_back(plain)


@pytest.mark.parametrize(("sizes", "courts"), [([5], 1), ([5, 5], 2), ([6, 6, 5, 5], 5)])
def test_back_to_back_matches_are_avoided(sizes, courts):
    matches = fixtures(first_listed(sum(sizes), sizes))
    assert back_to_back(first_waiting_matches(matches, courts)) > 0
    assert back_to_back(timetable(matches, courts)) == 0


def test_clashes_name_the_court_or_the_entrant():
    bookings = [
        Booking("a", 0, 1, (1, 2)),
        Booking("b", 19, 1, (3, 4)),
        Booking("c", 10, 2, (2, 5)),
        Booking("d", 30, 2, (2, 1)),
    ]
    assert clashes(bookings, 20) == (Clash("a", "c", 2), Clash("a", "b", None))
