"""Events as the home page lists them, and one event's sections and schedule."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.utils import timezone

from tournaments.models import Entrant, Event, Round, RoundStart, Tournament, Visibility
from tournaments.queries.names import closeness

# An event without dates that nobody finished is past once it has lain this long.
IDLE = timedelta(days=45)
MOST_FOUND = 500
ORDERS = {
    "current": [F("starts_on").desc(nulls_last=True), F("pk").desc()],
    "coming": [F("starts_on").asc(nulls_last=True), F("pk").desc()],
    "past": [F("starts_on").desc(nulls_last=True), F("pk").desc()],
}


@dataclass(frozen=True, slots=True)
class Start:
    at: datetime
    number: int
    sections: list[Tournament]


def listed_events(query: str = "") -> dict[str, QuerySet[Event]]:
    """Public events that match the query, under "current", "coming" and "past"."""
    sections = Tournament.objects.filter(event=OuterRef("pk"))
    unfinished = sections.filter(finished_at=None)
    events = Event.objects.filter(Exists(sections), visibility=Visibility.PUBLIC)
    if query:
        events = events.filter(pk__in=_matching(query))
    now = timezone.now()
    today = now.date()
    # A day's grace, as the date in the event's zone may still be yesterday's.
    over = Q(ends_on__lt=today - timedelta(days=1))
    idle = Q(ends_on=None) & ~Exists(unfinished.filter(changed_at__gt=now - IDLE))
    when = Case(
        When(~Exists(unfinished) | over, then=Value("past")),
        When(Q(starts_on__gt=today + timedelta(days=1)), then=Value("coming")),
        When(idle & ~Q(starts_on__gte=today), then=Value("past")),
        When(Exists(sections.filter(rounds__status=Round.Status.PUBLISHED)), then=Value("current")),
        When(starts_on__lte=today, then=Value("current")),
        default=Value("coming"),
    )
    events = events.alias(when=when)
    return {key: events.filter(when=key).order_by(*order) for key, order in ORDERS.items()}


def sections_by_event(events: Iterable[Event]) -> dict[int, list[Tournament]]:
    """Each with its `entrant_count`."""
    playing = Count("entrants", filter=~Q(entrants__status=Entrant.Status.RESERVE))
    sections = Tournament.objects.filter(event__in=[event.pk for event in events])
    found: dict[int, list[Tournament]] = defaultdict(list)
    for section in sections.annotate(entrant_count=playing).order_by("pk"):
        found[section.event_id].append(section)
    return found


def schedule_of(sections: list[Tournament]) -> list[Start]:
    """Round starts in order of time; sections that start the same round together share a line."""
    by_id = {section.pk: section for section in sections}
    starts: dict[tuple[datetime, int], list[Tournament]] = defaultdict(list)
    rows = RoundStart.objects.filter(tournament__in=list(by_id))
    for row in rows.order_by("starts_at", "number", "tournament"):
        starts[row.starts_at, row.number].append(by_id[row.tournament_id])
    return [Start(at, number, together) for (at, number), together in starts.items()]


def _matching(query: str) -> list[int]:
    # Neither database ignores accents by itself.
    rows = (
        Tournament.objects.filter(event__visibility=Visibility.PUBLIC)
        .order_by("-event")
        .values_list(
            "event", "name", "event__name", "event__venue", "event__city", "event__federation"
        )
    )
    found = dict.fromkeys(event for event, *words in rows if closeness(query, " ".join(words)))
    return list(found)[:MOST_FOUND]
