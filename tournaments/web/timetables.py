"""What the desk's and the public timetable share."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from tournaments.queries.timetable import Timetable

PAGE = 600  # matches


def timetable_context(request: HttpRequest, timetable: Timetable) -> dict[str, Any]:
    """One page of the matches, on all courts or on the one asked for."""
    court = next((each for each in timetable.courts if str(each) == request.GET.get("court")), None)
    codes = [code for code, booked in timetable.court_of.items() if court in (None, booked)]
    part = Paginator(codes, PAGE).get_page(request.GET.get("part"))
    lines = timetable.lines(list(part))
    return {"timetable": timetable, "court": court, "part": part, "lines": lines}
