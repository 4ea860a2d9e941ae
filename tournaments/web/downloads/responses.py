"""A file as a response."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "ics": "text/calendar; charset=utf-8",
    "json": "application/json",
    "pdf": "application/pdf",
    "pgn": "application/x-chess-pgn; charset=utf-8",
    "trf": "text/plain; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def file_response(content: bytes, stem: str, extension: str) -> HttpResponse:
    """A PDF opens in the browser, ready to print. Anything else is saved."""
    disposition = content_disposition_header(extension != "pdf", f"{stem}.{extension}")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, content_type=TYPES[extension], headers=headers)
