"""Phrases that many messages share."""

from collections.abc import Iterable

from django.utils.translation import gettext as _


def listed(items: Iterable[object], most: int = 12, separator: str = "; ") -> str:
    """The first few items, and a count of the rest. Names may hold commas, hence semicolons."""
    words = [str(item) for item in items]
    shown = separator.join(words[:most])
    if len(words) <= most:
        return shown
    return _("%(some)s and %(count)d more") % {"some": shown, "count": len(words) - most}
