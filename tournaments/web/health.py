"""For load balancers and container health checks."""

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournaments.models import Tournament


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Ready means that the database answers and has its tables. The site works without Redis."""
    try:
        Tournament.with_deleted.exists()
    except Error:
        answer, status = "The database does not answer.\n", 503
    else:
        answer, status = "ok\n", 200
    return HttpResponse(answer, "text/plain", status, headers={"Cache-Control": "no-store"})
