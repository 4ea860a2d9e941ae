from collections import Counter

import pytest

from pairing.lots import Permutation, new_seed, shuffled


def test_a_seed_keeps_its_draw_for_ever():
    assert shuffled(range(8), "club night") == [6, 7, 4, 5, 2, 3, 0, 1]
    assert list(Permutation(8, "club night")) == [5, 2, 6, 7, 3, 1, 4, 0]


def test_an_accent_counts_the_same_however_it_is_encoded():
    assert shuffled(range(20), "caf\u00e9") == shuffled(range(20), "cafe\u0301")


def test_every_order_is_about_as_likely():
    seen = Counter(tuple(shuffled("abc", str(seed))) for seed in range(1200))
    assert len(seen) == 6
    assert min(seen.values()) > 150


@pytest.mark.parametrize("count", [0, 1, 2, 3, 16, 17, 100, 257])
def test_a_permutation_holds_every_number_once(count):
    assert sorted(Permutation(count, "seed")) == list(range(count))


def test_a_permutation_too_large_to_list():
    drawn = {Permutation(10**300, "seed")[place] for place in range(50)}
    assert len(drawn) == 50
    assert all(10**290 < number < 10**300 for number in drawn)


def test_new_seeds_differ():
    assert new_seed() != new_seed()
