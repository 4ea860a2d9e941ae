"""Tags and filters that every template has."""

from decimal import Decimal
from fractions import Fraction

from django import template
from django.utils.html import format_html

from pairing.points import show_points
from tournaments.web.live import address

register = template.Library()


@register.filter
def points(value: Fraction | Decimal | int | None) -> str:
    return "" if value is None or value == "" else show_points(Fraction(value))


@register.simple_tag(takes_context=True)
def live(context: template.RequestContext, stamp: str, seconds: int = 10) -> str:
    """Attributes for the one element of a page that keeps itself up to date."""
    return format_html(
        'id="live" hx-get="{}" hx-trigger="every {}s, refresh" hx-select="#live" '
        'hx-target="this" hx-swap="outerHTML"',
        address(context.request, v=stamp),
        seconds,
    )
