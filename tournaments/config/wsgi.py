"""The site as a WSGI application, with the watch over its jobs."""

import os
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.config.settings")
_django = get_wsgi_application()

# Only now are the models loaded.
from tournaments.tasks import watch_jobs  # noqa: E402

watch_jobs()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    response = _django(environ, start_response)
    if not isinstance(response, HttpResponse):
        return response
    # granian sends a list in one piece, and frees the thread however slow the phone is.
    body = [response.content]
    response.close()
    return body
