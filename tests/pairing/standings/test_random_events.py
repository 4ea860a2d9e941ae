"""Made-up events, thick with byes, forfeits and rematches, against Gacrux."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from pairing.history import Bye, ByeKind, Entrant, Game, History, Result, Round, Scoring
from pairing.round_robin import RoundRobin
from pairing.standings import Standings
from pairing.trf import Player, Report, write
from tests.pairing.standings import checker

SCORINGS = Scoring(), Scoring(Fraction(3), Fraction(1)), Scoring(allocated_bye=Fraction(1, 2))
BYES = ByeKind.HALF, ByeKind.ZERO, ByeKind.ZERO, ByeKind.FULL


def game(chance, first, second):
    return Game(first, second, chance.choices(list(Result), [6, 6, 6, 1, 1, 1])[0])


def event(chance, size, rounds, scoring):
    entrants = tuple(Entrant(n, n, chance.randint(1400, 2700)) for n in range(1, size + 1))
    return History(entrants, tuple(rounds), len(rounds), scoring)


def swiss(chance):
    size, rounds = chance.randint(4, 12), []
    for _ in range(chance.randint(2, 7)):
        players = chance.sample(range(1, size + 1), size)
        byes = [Bye(players.pop(), chance.choice(BYES)) for _ in range(chance.randint(0, 2))]
        if len(players) % 2:
            byes.append(Bye(players.pop(), ByeKind.ALLOCATED))
        games = [game(chance, *players[n : n + 2]) for n in range(0, len(players), 2)]
        rounds.append(Round(tuple(games), tuple(byes)))
    return event(chance, size, rounds, chance.choice(SCORINGS))


def round_robin(chance):
    schedule = RoundRobin(chance.randint(3, 8), chance.randint(1, 2))
    rounds = [
        Round(tuple(game(chance, each.first, each.second) for each in schedule.round(number)))
        for number in range(1, schedule.round_count + 1)
    ]
    return event(chance, schedule.players, rounds, chance.choice(SCORINGS[:2]))


def for_gacrux(history):
    players = tuple(Player(each.id, f"P{each.id}", rating=each.rating) for each in history.entrants)
    return checker.parse(write(Report(history, players)).decode())


@pytest.mark.parametrize("seed", range(40))
def test_a_swiss_after_any_round(seed):
    chance = random.Random(seed)
    history = swiss(chance)
    after = chance.choice([None, chance.randint(1, len(history.rounds))])
    for codes in checker.SWISS:
        assert checker.differences(for_gacrux(history), history, codes, after=after) == []


@pytest.mark.parametrize("seed", range(40))
def test_a_round_robin(seed):
    history = round_robin(random.Random(seed))
    codes = checker.ROUND_ROBIN
    assert checker.differences(for_gacrux(history), history, codes, round_robin=True) == []


def test_the_comparison_notices_one_changed_result():
    history = round_robin(random.Random(1))
    changed = replace(history, rounds=(Round(), *history.rounds[1:]))
    assert checker.differences(for_gacrux(history), changed, ["SB"], round_robin=True)


@pytest.mark.parametrize("seed", range(10))
def test_the_terms_shown_add_up_to_the_figure(seed):
    codes = ["BH/M1", "SB/C2", "FB/C1", "PS/C1", "KS", "STD", "WIN", "REP"]
    table = Standings(swiss(random.Random(seed)), codes)
    for row in table.rows:
        for index, figure in enumerate(row.figures):
            terms = table.working(row.entrant, index).terms
            assert sum(term.value or 0 for term in terms if not term.cut) == figure
