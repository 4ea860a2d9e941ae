"""Shows a refusal that a view did not place at a field."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from pairing.errors import RuleError
from tournaments.errors import ForbiddenError, RefusalError


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RefusalError | RuleError):
            return None
        status = error.status if isinstance(error, RefusalError) else 422
        if request.headers.get("HX-Request"):
            return HttpResponse(str(error), status=status, content_type="text/plain; charset=utf-8")
        back = request.headers.get("Referer", "")
        came_from_here = url_has_allowed_host_and_scheme(back, {request.get_host()})
        if request.method == "POST" and came_from_here and not isinstance(error, ForbiddenError):
            messages.error(request, str(error))
            return redirect(back)
        return render(request, "refused.html", {"reason": error}, status=status)
