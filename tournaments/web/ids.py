"""Ids and other whole numbers that buttons, tick boxes and addresses send."""

import re

from django.http import HttpRequest, QueryDict


def sent_ids(data: QueryDict, name: str) -> list[int]:
    """Anything that is no id is dropped, and so matches no row."""
    return [int(value) for value in data.getlist(name) if re.fullmatch("[0-9]{1,18}", value)]


def sent_id(data: QueryDict, name: str) -> int:
    """0, which no row has, if none was sent."""
    return next(iter(sent_ids(data, name)), 0)


def asked_number(request: HttpRequest, name: str) -> int | None:
    return next(iter(sent_ids(request.GET, name)), None)


def asked_round(request: HttpRequest) -> int | None:
    return asked_number(request, "round")
