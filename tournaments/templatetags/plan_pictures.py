"""A plan's picture of its pools and bracket."""

from collections.abc import Iterator
from math import ceil

from django import template
from django.utils.safestring import SafeString, mark_safe

from pairing.pools import PoolType
from pairing.pools.planner import Plan

register = template.Library()

_POOLS_WIDTH, _HEIGHT = 180, 96
_BRACKET_LEFT, _BRACKET_WIDTH = 200, 90


@register.simple_tag
def plan_picture(plan: Plan) -> SafeString:
    """A dot for each seat: solid if its place qualifies, ringed if it may."""
    shapes = "".join(_pools(plan)) + _bracket(plan.playoff_rounds)
    return mark_safe(
        f'<svg class="picture" viewBox="0 0 300 {_HEIGHT}" aria-hidden="true">{shapes}</svg>'
    )


def _pools(plan: Plan) -> Iterator[str]:
    sizes = plan.configuration.sizes
    cell, wide, per_row = max(_arrangements(len(sizes), max(sizes)))
    tall = ceil(max(sizes) / wide)
    width, height = (wide + 0.5) * cell, (tall + 0.5) * cell
    top = (_HEIGHT - ceil(len(sizes) / per_row) * height) / 2
    left = 2 + (_POOLS_WIDTH - min(per_row, len(sizes)) * width) / 2
    sure, contested = plan.sure_places, plan.compares_pools
    for pool, size in enumerate(sizes):
        x, y = left + pool % per_row * width, top + pool // per_row * height
        sister = plan.configuration.type is PoolType.SISTER and pool >= len(sizes) - 2
        yield (
            f'<rect class="{"sister" if sister else "pool"}" x="{x:.1f}" y="{y:.1f}" '
            f'width="{wide * cell:.1f}" height="{ceil(size / wide) * cell:.1f}" '
            f'rx="{cell / 4:.1f}"/>'
        )
        for seat in range(size):
            fate = "in" if seat < sure else "maybe" if contested and seat == sure else "out"
            yield (
                f'<circle class="{"out" if seat == size - 1 else fate}" r="{cell * 0.28:.1f}" '
                f'cx="{x + (seat % wide + 0.5) * cell:.1f}" '
                f'cy="{y + (seat // wide + 0.5) * cell:.1f}"/>'
            )


def _arrangements(pools: int, size: int) -> Iterator[tuple[float, int, int]]:
    """A seat's size for each way to lay the pools out: so many seats wide, so many in a row."""
    for wide in range(1, size // 7 + 2):
        for per_row in range(1, pools + 1):
            rows, tall = ceil(pools / per_row), ceil(size / wide)
            fitting = min(_POOLS_WIDTH / per_row / (wide + 0.5), _HEIGHT / rows / (tall + 0.5))
            yield min(fitting, 20 - (wide + rows) / 10), wide, per_row


def _bracket(rounds: int) -> str:
    if not rounds:
        return ""
    step, strokes = _BRACKET_WIDTH / (rounds + 1), []
    for round_ in range(rounds):
        gap, x = _HEIGHT / 2 ** (rounds - round_), _BRACKET_LEFT + round_ * step
        tops = (gap * (2 * match + 0.5) for match in range(2 ** (rounds - round_ - 1)))
        strokes += [f"M{x:.1f} {y:.1f}h{step:.1f}v{gap:.1f}h{-step:.1f}" for y in tops]
    final = f"M{_BRACKET_LEFT + rounds * step:.1f} {_HEIGHT / 2}h{step:.1f}"
    return f'<path d="{"".join(strokes)}{final}"/>'
