"""What the desk's and the public timetable share."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from tournaments.queries.matches import Programme

PAGE = 600  # matches


def timetable_context(request: HttpRequest, programme: Programme) -> dict[str, Any]:
    """One page of the matches, on all courts or on the one asked for."""
    courts = sorted({line.court for line in programme.lines if line.court})
    court = next((each for each in courts if str(each) == request.GET.get("court")), None)
    lines = [line for line in programme.lines if court in (None, line.court)]
    page = Paginator(lines, PAGE).get_page(request.GET.get("part"))
    return {"programme": programme, "courts": courts, "court": court, "lines": page}
