"""Gives the API's shape to the errors that are raised before any route is reached."""

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.translation import gettext as _

from tournaments.web.middleware import Handler


def json_errors(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = handle(request)
        unshaped = response.status_code in (404, 405) and "json" not in response.get(
            "Content-Type", ""
        )
        if not (unshaped and request.path.startswith("/api/")):
            return response
        if response.status_code == 404:
            detail = _("There is no such route. /api/v1/docs lists them all.")
            return JsonResponse({"detail": detail}, status=404)
        allowed = {"Allow": response.get("Allow", "")}
        detail = _("This route takes %s.") % allowed["Allow"]
        return JsonResponse({"detail": detail}, status=405, headers=allowed)

    return middleware
