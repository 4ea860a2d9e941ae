"""The parts of the desk's frame."""

from typing import Any

from django import template

from tournaments.models import Role, Tournament
from tournaments.web.navigation import desk_tabs, next_step

register = template.Library()


@register.inclusion_tag("arbiter/_tabs.html", takes_context=True)
def tabs(context: template.Context, current: str) -> dict[str, Any]:
    return {"tabs": desk_tabs(context["tournament"], context["request"].role), "current": current}


@register.inclusion_tag("arbiter/_step.html", takes_context=True)
def step(context: template.Context, tournament: Tournament, swap: bool = False) -> dict[str, Any]:
    """`swap` marks it to replace the page's own when it comes with a fragment."""
    request = context["request"]
    return {
        "step": next_step(tournament),
        "may_act": request.role >= Role.ARBITER,
        "path": request.GET.get("page") or request.path,
        "swap": swap,
    }
