"""The parts of the public pages' frame."""

from typing import Any

from django import template

from tournaments.web.public.tabs import public_tabs

register = template.Library()


@register.inclusion_tag("public/_tabs.html", takes_context=True)
def tabs(context: template.Context, current: str) -> dict[str, Any]:
    return {"tabs": public_tabs(context["tournament"]), "current": current}
