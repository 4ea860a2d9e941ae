"""Pool stages for tests."""

from itertools import chain

from pairing.history import Result
from pairing.pools import configurations, draw, fixtures
from pairing.pools.qualifying import qualify
from pairing.pools.records import Match, Stage


def first_listed(entrants, sizes):
    return next(each for each in configurations(entrants) if list(each.sizes) == sizes)


def played(first, second, scored, conceded, rallies=None):
    result = Result.FIRST_WINS if scored > conceded else Result.SECOND_WINS
    result = Result.DRAW if scored == conceded else result
    return Match(first, second, result, (scored, conceded), rallies)


def stage(pools, results, **options):
    """`stage("AB CD", "AB10 CD22")`: entrants are letters, and scores single digits."""
    seated = tuple(tuple(pool) for pool in pools.split())
    matches = tuple(played(a, b, int(x), int(y)) for a, b, x, y in results.split())
    return Stage(seated, matches, tuple(sorted(chain(*seated))), **options)


def order(of, pool=0):
    return "".join(row.entrant for row in pool_tables(of)[pool])


def random_stage(random, configuration, most=2, **options):
    seeds = random.sample(range(configuration.seats), configuration.seats)
    pools = draw(configuration.sizes, seeds)
    matches = tuple(
        played(
            *(pools[seat.pool][seat.number - 1] for seat in (each.first, each.second)),
            random.randint(0, most),
            random.randint(0, most),
            (random.randint(0, 2), random.randint(0, 2)),
        )
        for each in fixtures(configuration)
    )
    return Stage(pools, matches, tuple(seeds), **options)


def pool_tables(stage):
    return qualify(stage, 1).tables
