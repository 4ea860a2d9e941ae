"""The version of what visitors may see; None for what is private or missing.

Every poll of every phone asks this. It is SQL because building the query through the ORM takes
longer than all the rest of such a request.
"""

from datetime import UTC

from django.db import connection

from tournaments.models import Event

TOURNAMENT = (
    "SELECT t.version, t.changed_at FROM tournaments_tournament t "
    "JOIN tournaments_event e ON e.id = t.event_id "
    "WHERE e.visibility <> 'private' AND t.deleted_at IS NULL AND "
)
EVENT = "SELECT version, changed_at FROM tournaments_event WHERE visibility <> 'private' AND "


def tournament_stamp(slug: str) -> str | None:
    return _stamp(TOURNAMENT + "t.slug = %s", slug)


def tournament_stamp_by_id(identity: int) -> str | None:
    return _stamp(TOURNAMENT + "t.id = %s", identity)


def event_stamp(slug: str) -> str | None:
    return _stamp(EVENT + "slug = %s", slug)


def _stamp(query: str, key: str | int) -> str | None:
    with connection.cursor() as cursor:
        cursor.execute(query, [key])
        row = cursor.fetchone()
    if not row:
        return None
    version, at = row
    return Event(version=version, changed_at=at if at.tzinfo else at.replace(tzinfo=UTC)).stamp
