"""Live pages poll with the version that they show."""

from django.http import HttpRequest, HttpResponse


def unchanged(request: HttpRequest, stamp: str) -> HttpResponse | None:
    """204, on which htmx leaves the page alone, if the poll already has this version."""
    if request.method == "GET" and request.GET.get("v") == stamp:
        return HttpResponse(status=204)
    return None


def address(request: HttpRequest, **more: str) -> str:
    """The page's own address without the poll's version."""
    query = request.GET.copy()
    query.pop("v", None)
    query.update(more)
    return f"{request.path}?{query.urlencode()}" if query else request.path
