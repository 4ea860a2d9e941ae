"""Seeded entrants into pools, as a snake."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pairing.errors import InputError


def draw(
    sizes: Sequence[int], seeded: Sequence[int], clubs: Mapping[int, str] | None = None
) -> tuple[tuple[int, ...], ...]:
    """Each pool's entrants by seat. `seeded` is best first; `clubs` keeps clubmates apart."""
    if len(seeded) != sum(sizes):
        raise InputError(f"These pools have {sum(sizes)} seats for {len(seeded)} entrants.")
    pools: list[list[int]] = [[] for _ in sizes]
    clubmates: Counter[tuple[int, str]] = Counter()
    waiting = iter(seeded)
    for row in range(max(sizes)):
        still_open = [pool for pool, size in enumerate(sizes) if size > row]
        if row % 2:
            still_open.reverse()
        while still_open:
            entrant = next(waiting)
            club = " ".join((clubs or {}).get(entrant, "").casefold().split())
            counts = [clubmates[pool, club] for pool in still_open]
            pool = still_open.pop(counts.index(min(counts)))
            pools[pool].append(entrant)
            if club:
                clubmates[pool, club] += 1
    return tuple(tuple(pool) for pool in pools)
