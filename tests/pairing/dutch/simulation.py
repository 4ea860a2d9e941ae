"""Random tournaments, played round by round, for the tests and the benchmarks."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction

from pairing.dutch import NoLegalRoundError, baku_accelerations, pair_round
from pairing.history import (
    Bye,
    ByeKind,
    Colour,
    Entrant,
    Game,
    History,
    Prohibition,
    Result,
    Round,
    Scoring,
)

CHESS = Scoring()
FOOTBALL = Scoring(win=Fraction(3), draw=Fraction(1))
FORFEITS = [Result.FIRST_BY_FORFEIT, Result.SECOND_BY_FORFEIT] * 2 + [Result.DOUBLE_FORFEIT]


@dataclass(frozen=True)
class Shape:
    players: int
    rounds: int = 9
    draws: float = 0.3
    white_wins: float = 0  # the share of games that White wins whatever the ratings
    forfeits: float = 0
    absences: float = 0  # requested byes; as many players again enter late or withdraw
    scoring: Scoring = CHESS
    baku: bool = False
    forbidden: tuple[int, ...] = ()  # the size of each group that is kept apart


def random_shape(rng, fewest, most):
    players = rng.randint(fewest, most)
    baku = rng.random() < 0.15
    half_point_bye = Scoring(allocated_bye=Fraction(1, 2))
    return Shape(
        players,
        rounds=rng.randint(3, max(3, min(13, players - 1))),
        draws=rng.choice([0, 0.15, 0.3, 0.6, 0.9]),
        white_wins=rng.choice([0, 0, 0, 0.5, 0.9]),
        forfeits=rng.choice([0, 0.03, 0.12]),
        absences=rng.choice([0, 0.04, 0.15]),
        scoring=CHESS if baku else rng.choice([CHESS] * 4 + [FOOTBALL, half_point_bye]),
        baku=baku,
        forbidden=rng.choice([(), (), (), (2, 3), (max(2, players // 4),) * 2]),
    )


def play(shape, seed):
    """Yield (history, playing, pairing) for each round; no pairing (None) ends the tournament."""
    rng = random.Random(seed)
    ids = range(1, shape.players + 1)
    entrants = tuple(Entrant(each, each) for each in ids)
    history = History(
        entrants,
        planned_rounds=shape.rounds,
        scoring=shape.scoring,
        initial_colour=rng.choice(list(Colour)),
        accelerations=baku_accelerations(entrants, shape.rounds) if shape.baku else (),
        prohibitions=tuple(Prohibition(frozenset(rng.sample(ids, n))) for n in shape.forbidden),
    )
    stays = {each: _stay(shape, rng) for each in ids}
    for number in range(1, shape.rounds + 1):
        byes = [Bye(each, ByeKind.ZERO) for each in ids if number not in stays[each]]
        byes += [
            Bye(each, rng.choice([ByeKind.HALF] * 3 + [ByeKind.ZERO] * 2 + [ByeKind.FULL]))
            for each in ids
            if number in stays[each] and rng.random() < shape.absences
        ]
        playing = frozenset(ids) - {bye.entrant for bye in byes}
        pairing = pairing_or_none(history, playing)
        yield history, playing, pairing
        if pairing is None:
            return
        games = [Game(p.first, p.second, _result(shape, p, rng)) for p in pairing.pairs]
        byes += [Bye(pairing.bye, ByeKind.ALLOCATED)] if pairing.bye else []
        history = replace(history, rounds=(*history.rounds, Round(tuple(games), tuple(byes))))


def positions(seeds, fewest, most):
    for seed in seeds:
        yield from play(random_shape(random.Random(seed), fewest, most), seed)


def _stay(shape, rng):
    first = rng.randint(2, 3) if rng.random() < shape.absences else 1
    last = rng.randint(1, shape.rounds) if rng.random() < shape.absences else shape.rounds
    return range(first, last + 1)


def _result(shape, pair, rng):
    if rng.random() < shape.forfeits:
        return rng.choice(FORFEITS)
    if rng.random() < shape.white_wins:
        return Result.FIRST_WINS
    if rng.random() < shape.draws:
        return Result.DRAW
    rating_gap = 1000 * (pair.second - pair.first) / shape.players
    expected = 1 / (1 + 10 ** (-rating_gap / 400))
    return Result.FIRST_WINS if rng.random() < expected else Result.SECOND_WINS


def scrambled(seed, fewest, most):
    """A position whose earlier rounds were paired at random, as by a careless hand.

    It has floats and colours that the rules themselves seldom produce.
    """
    rng = random.Random(seed)
    ids = list(range(1, rng.randint(fewest, most) + 1))
    difference, rounds = dict.fromkeys(ids, 0), []
    for _ in range(rng.randint(2, 6)):
        rng.shuffle(ids)
        games = []
        for white, black in zip(ids[::2], ids[1::2], strict=False):
            result = rng.choice([Result.FIRST_WINS, Result.SECOND_WINS, Result.DRAW])
            if rng.random() < 0.08 or difference[white] == 3 or difference[black] == -3:
                result = rng.choice(FORFEITS)
            difference[white] += result.played
            difference[black] -= result.played
            games.append(Game(white, black, result))
        byes = [Bye(ids[-1], rng.choice(list(ByeKind)[:4]))] if len(ids) % 2 else []
        rounds.append(Round(tuple(games), tuple(byes)))
    entrants = tuple(Entrant(each, each) for each in sorted(ids))
    return History(entrants, tuple(rounds), len(rounds) + rng.randint(1, 2)), frozenset(ids)


def pairing_or_none(history, playing):
    try:
        return pair_round(history, playing)
    except NoLegalRoundError:
        return None
