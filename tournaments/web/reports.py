"""The downloads that pages and API both offer."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from pairing import trf
from tournaments.models import Event, Role, Tournament
from tournaments.queries.reports import load_report
from tournaments.services.archive.exporting import export_event


def report_file(
    tournament: Tournament, role: Role | None, edition: int, ascii_only: bool
) -> HttpResponse:
    report = load_report(tournament, private=bool(role and role >= Role.ARBITER))
    data = trf.write(report, edition, ascii_only=ascii_only)
    return _attachment(data, f"{tournament.slug}.trf", "text/plain; charset=utf-8")


def event_file(event: Event) -> HttpResponse:
    return _attachment(export_event(event), f"{event.slug}.roundbook.json", "application/json")


def _attachment(data: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, content_type=content_type, headers=headers)
