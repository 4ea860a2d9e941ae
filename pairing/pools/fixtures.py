"""Who meets whom in each round of the pools, and what each match is called."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from pairing.pools.configurations import Configuration, PoolType
from pairing.round_robin import cycle_rounds


def pool_name(index: int) -> str:
    """A…Z, AA, AB… for pools 0, 1, 2…"""
    earlier, letter = divmod(index, 26)
    return (pool_name(earlier - 1) if earlier else "") + ascii_uppercase[letter]


@dataclass(frozen=True, slots=True, order=True)
class Seat:
    pool: int  # from 0
    number: int  # from 1

    def __str__(self) -> str:
        return f"{pool_name(self.pool)}{self.number}"


@dataclass(frozen=True, slots=True)
class Fixture:
    round: int
    number: int  # within its pool and round
    first: Seat
    second: Seat

    @property
    def cross(self) -> bool:
        return self.first.pool != self.second.pool

    @property
    def id(self) -> str:
        """`A.2.1` is pool A, round 2, match 1; `A.B.2` is round 2's cross match."""
        pool = pool_name(self.first.pool)
        if self.cross:
            return f"{pool}.{pool_name(self.second.pool)}.{self.round}"
        return f"{pool}.{self.round}.{self.number}"


def fixtures(configuration: Configuration) -> tuple[Fixture, ...]:
    """Every pool match once, by round, pool and match."""
    sizes = configuration.sizes
    first_sister = len(sizes) - 2 if configuration.type is PoolType.SISTER else None
    return tuple(
        fixture
        for round_ in range(1, configuration.rounds + 1)
        for pool, size in enumerate(sizes)
        if round_ <= cycle_rounds(size)
        for fixture in _round(pool, size, round_, hosts_cross=pool == first_sister)
    )


def resting(configuration: Configuration, round_: int) -> tuple[Seat, ...]:
    """The seats with a bye in that round. A pool that has played all its rounds has none."""
    if configuration.type is not PoolType.PLAIN:
        return ()
    pools = enumerate(configuration.sizes)
    return tuple(Seat(pool, round_) for pool, size in pools if size % 2 and round_ <= size)


def spellings(match_id: str) -> frozenset[str]:
    """The ids that a typed one may stand for: case is free, and either sister may come first."""
    parts = [part.strip() for part in match_id.upper().split(".")]
    cross = len(parts) == 3 and parts[0].isalpha() and parts[1].isalpha()
    swapped = [parts[1], parts[0], parts[2]] if cross else parts
    return frozenset({".".join(parts), ".".join(swapped)})


def _round(pool: int, size: int, round_: int, *, hosts_cross: bool) -> Iterator[Fixture]:
    length = cycle_rounds(size)

    def seat(offset: int) -> Seat:
        return Seat(pool, (round_ + offset - 1) % length + 1)

    if hosts_cross:
        yield Fixture(round_, 1, seat(0), Seat(pool + 1, round_))
    elif size % 2 == 0:
        sides = (seat(0), Seat(pool, size))
        yield Fixture(round_, 1, *(sides if round_ % 2 else sides[::-1]))
    for distance in range(1, length // 2 + 1):
        yield Fixture(round_, distance + 1, seat(distance), seat(-distance))
