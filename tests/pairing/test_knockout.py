from collections import Counter
from random import Random

import pytest

from pairing.errors import InputError, LimitError
from pairing.history import Result
from pairing.knockout import Method, Outcome, bracket, round_name, seed_lines, winning_side


def play(lines, choose, third_place=False):
    outcomes = {}
    while not (state := bracket(lines, outcomes, third_place=third_place)).finished:
        for match in state.matches:
            if match.winner is None and None not in (match.first, match.second):
                pair = match.first, match.second
                outcomes[match.position] = Outcome(*pair, choose(pair))
    return state, outcomes


def blocks(lines):
    size = len(lines)
    while size > 1:
        size //= 2
        yield [lines[start : start + size] for start in range(0, len(lines), size)]


def test_the_standard_order_with_byes_for_the_top_seeds():
    assert seed_lines(range(1, 9)) == (1, 8, 4, 5, 2, 7, 3, 6)
    assert seed_lines(range(1, 6)) == (1, None, 4, 5, 2, None, 3, None)


def test_winners_meet_runners_up_and_pool_mates_are_in_opposite_halves():
    seeds = ["1A", "1B", "1C", "1D", "2A", "2B", "2C", "2D"]
    lines = seed_lines(seeds, {seed: seed[1] for seed in seeds})
    assert " ".join(lines) == "1A 2C 1D 2B 1B 2D 1C 2A"


@pytest.mark.parametrize("seed", range(60))
def test_pools_spread_evenly_and_top_seeds_stay_apart(seed):
    random = Random(seed)
    field, count = 2 ** random.randint(1, 7), random.randint(1, 20)
    pools = {each: random.randrange(count) for each in range(field)}
    lines = seed_lines(range(field), pools)
    assert sorted(lines) == [*range(field)]
    for parts in blocks(lines):
        assert sorted(map(min, parts)) == [*range(len(parts))]
        mates = [Counter(pools[each] for each in part) for part in parts]
        for pool in range(count):
            assert max(each[pool] for each in mates) - min(each[pool] for each in mates) <= 1


@pytest.mark.parametrize("field", range(2, 35))
def test_any_field_ends_in_a_full_ranking(field):
    state, outcomes = play(seed_lines(range(field)), min, third_place=field % 2 == 1)
    third = field % 2 == 1 and field > 3
    assert len(outcomes) == field - 1 + third
    byes = sorted(match.winner for match in state.matches if match.bye)
    assert byes == [*range(2 ** len(state.rounds) - field)]
    expected = {each: 2 ** each.bit_length() // 2 + 1 for each in range(field)}
    assert {each.entrant: each.rank for each in state.ranking()} == expected | (
        {3: 4} if third else {}
    )


def test_a_reversed_semi_final_swaps_the_final_and_the_third_place_match():
    lines = seed_lines([1, 2, 3, 4])
    _, outcomes = play(lines, min, third_place=True)
    corrected = bracket(lines, outcomes | {(1, 1): Outcome(1, 4, 4)}, third_place=True)
    assert [(each.first, each.second) for each in corrected.rounds[1]] == [(4, 2), (1, 3)]
    assert corrected.stale == ((2, 1), (2, 2))
    assert (corrected.champion, corrected.ranking()) == (None, ())


@pytest.mark.parametrize("seed", range(20))
def test_a_correction_affects_just_the_path_to_the_final(seed):
    random = Random(seed)
    lines = seed_lines(range(random.randint(3, 40)))
    state, outcomes = play(lines, random.choice)
    (round_, number), old = random.choice(sorted(outcomes.items()))
    outcomes[round_, number] = Outcome(old.first, old.second, old.first + old.second - old.winner)
    later = range(round_ + 1, len(state.rounds) + 1)
    path = tuple((each, (number - 1) // 2 ** (each - round_) + 1) for each in later)
    assert bracket(lines, outcomes).stale == path


def test_a_result_survives_a_reseeding_that_only_swaps_sides():
    state = bracket([2, 1], {(1, 1): Outcome(1, 2, 2)})
    assert (state.champion, state.stale) == (2, ())


def test_a_level_match_needs_a_winner_and_a_method():
    assert winning_side(Result.SECOND_BY_FORFEIT) == 1
    assert winning_side(Result.DRAW, 1, Method.SHOOT_OUT, (3, 4)) == 1
    assert winning_side(Result.DOUBLE_FORFEIT, 0, Method.RULING) == 0
    for mistake in (
        (Result.DRAW,),
        (Result.DRAW, 0),
        (Result.DRAW, 0, Method.SHOOT_OUT, (4, 4)),
        (Result.DRAW, 0, Method.LOTS, (5, 4)),
        (Result.FIRST_WINS, 1, Method.LOTS),
    ):
        with pytest.raises(InputError):
            winning_side(*mistake)


def test_round_names_and_limits():
    assert [round_name(each, 4) for each in (1, 3, 4)] == ["Round of 16", "Semi-finals", "Final"]
    for field in (1, 1025):
        with pytest.raises(LimitError, match="2 to 1024"):
            seed_lines(range(field))
