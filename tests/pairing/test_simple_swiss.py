import random
from fractions import Fraction
from itertools import combinations

import pytest

from pairing.errors import LimitError, RuleError
from pairing.history import (
    Bye,
    ByeKind,
    Entrant,
    Game,
    History,
    Pair,
    Pairing,
    Prohibition,
    Result,
    Round,
)
from pairing.simple_swiss import Standing, pair, pair_round, safe_rounds, suggested_rounds


def backtrack(table, met, barred):
    """Every complete pairing, in the order of preference that the rules give."""
    if not table:
        yield ()
        return
    top, *rest = table
    for other in sorted(rest, key=lambda other: {top, other} in met):
        if not any({top, other} <= group for group in barred):
            for pairs in backtrack([each for each in rest if each != other], met, barred):
                yield (Pair(top, other, {top, other} in met), *pairs)


def oracle(field, barred=()):
    table = [each.id for each in sorted(field, key=lambda each: -each.points)]
    met = [{each.id, other} for each in field for other in each.met]
    byes = {each.id: each.byes for each in field}
    rounds = [
        Pairing(pairs, bye)
        for bye in (reversed(table) if len(table) % 2 else [None])
        for pairs in backtrack([each for each in table if each != bye], met, barred)
    ]
    return min(
        rounds, key=lambda r: (byes.get(r.bye), sum(p.rematch for p in r.pairs)), default=None
    )


def random_field(chance):
    ids = chance.sample(range(100), chance.randint(0, 9))
    density = chance.random() * 0.8
    return [
        Standing(
            id_,
            Fraction(chance.randint(0, 4), 2),
            frozenset(other for other in ids if other != id_ and chance.random() < density),
            chance.randint(0, 2),
        )
        for id_ in ids
    ]


def history(size, *rounds, **settings):
    return History(tuple(Entrant(n, n) for n in range(1, size + 1)), rounds, **settings)


def boards(pairing):
    return [(each.first, each.second) for each in pairing.pairs]


def test_it_equals_backtracking():
    chance = random.Random(1)
    rematches = set()
    for _ in range(600):
        field = random_field(chance)
        pairing = pair(field)
        assert pairing == oracle(field)
        rematches.add(sum(each.rematch for each in pairing.pairs))
    assert rematches >= {0, 1, 2, 3}


def test_it_equals_backtracking_with_prohibitions():
    chance = random.Random(2)
    for _ in range(1200):
        field = random_field(chance)
        barred = [
            {each.id for each in field if chance.random() < 0.3}
            for _ in range(chance.randint(1, 5))
        ]
        if expected := oracle(field, barred):
            assert pair(field, apart=barred) == expected
        else:
            with pytest.raises(RuleError, match="prohibited pairings leave"):
                pair(field, apart=barred)


def test_a_conflict_at_the_bottom_of_a_large_table():
    field = [Standing(n, met=frozenset(range(990, 1000)) - {n}) for n in range(990, 1000)]
    pairing = pair([Standing(n) for n in range(990)] + field)
    assert boards(pairing)[:490] == [(n, n + 1) for n in range(0, 980, 2)]
    assert boards(pairing)[490:] == [(n, n + 10) for n in range(980, 990)]


def test_a_seed_shuffles_equal_scores_only():
    field = [Standing(n, Fraction(n // 10)) for n in range(20)]
    one, other = pair(field, seed="a"), pair(field, seed="b")
    assert one == pair(field, seed="a")
    assert len({one, other, pair(field)}) == 3
    assert {n for board in boards(one)[:5] for n in board} == set(range(10, 20))


def test_one_seed_shuffles_each_round_afresh():
    first = pair_round(history(20), range(1, 21), seed="a")
    assert first != pair_round(history(20, Round()), range(1, 21), seed="a")


@pytest.mark.parametrize(
    ("higher", "lower", "first"),
    [((), (), 1), ((1,), (), 2), ((1, 2), (3,), 2), ((1, 4), (2, 3), 2), ((2, 3), (1, 3), 1)],
)
def test_sides(higher, lower, first):
    field = [Standing(1, first_in=higher), Standing(2, first_in=lower)]
    assert pair(field, sides=True).pairs[0].first == first
    assert pair(field).pairs[0].first == 1


def test_a_forfeit_is_no_meeting_and_gives_no_side():
    def second_round(result):
        played = history(2, Round((Game(1, 2, result),)))
        return pair_round(played, {1, 2}, sides=True).pairs

    assert second_round(Result.FIRST_BY_FORFEIT) == (Pair(1, 2),)
    assert second_round(Result.FIRST_WINS) == (Pair(2, 1, rematch=True),)


@pytest.mark.parametrize(
    ("kind", "bye"),
    [(ByeKind.ALLOCATED, 2), (ByeKind.FULL, 2), (ByeKind.HALF, 3), (ByeKind.ZERO, 3)],
)
def test_only_a_free_win_uses_up_the_turn_for_the_bye(kind, bye):
    wins = Round((Game(1, 4, Result.FIRST_WINS), Game(2, 5, Result.FIRST_WINS)), (Bye(3, kind),))
    assert pair_round(history(5, wins), {1, 2, 3}).bye == bye


def test_a_prohibition_holds_in_its_rounds_only():
    early = (Prohibition(frozenset({1, 2}), last_round=1),)
    assert boards(pair_round(history(4, prohibitions=early), range(1, 5))) == [(1, 3), (2, 4)]
    later = history(4, Round(), prohibitions=early)
    assert boards(pair_round(later, range(1, 5))) == [(1, 2), (3, 4)]


def test_suggested_rounds():
    assert [suggested_rounds(n) for n in (0, 2, 3, 8, 9, 16, 64, 209)] == [1, 1, 2, 3, 4, 4, 6, 8]


@pytest.mark.parametrize("seats", [2, 4, 6, 8])
def test_safe_rounds_is_the_soonest_dead_end(seats):
    """An odd field is the next even one, with the bye in the last seat."""
    rounds = [
        frozenset((each.first, each.second) for each in pairs)
        for pairs in backtrack(list(range(seats)), [], [])
    ]
    unplayed = {frozenset(combinations(range(seats), 2)) - rounds[0]}
    played = 1
    while all(following := [[left - r for r in rounds if r <= left] for left in unplayed]):
        unplayed = {left for each in following for left in each}
        played += 1
    assert safe_rounds(seats) == safe_rounds(seats - 1) == played


def test_a_field_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="9,999"):
        pair([Standing(n) for n in range(10_000)])
