"""One rendering of a page for all visitors, threads and processes.

A page's entry is kept under its address and holds the version that it shows. So nothing has to
clear it, and a busy tournament leaves no trail of old versions in the cache.
"""

import gzip
import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import re_accepts_gzip

from tournaments.config.locks import one_at_a_time
from tournaments.web.live import address, unchanged

PACKAGE = Path(__file__).parent.parent
KEEP_SECONDS = 3600
# For the sake of polls, a page is not rendered again until this many times its cost has passed.
REST = 20
RECENT_SECONDS = 2
LARGEST = 2_000_000  # bytes that a process keeps of one page; beyond, it asks the shared cache


@dataclass(frozen=True)
class Rendering:
    stamp: str
    begun: float  # before the stamp was read
    recent_until: float
    headers: dict[str, str]
    frameable: bool
    packed: bytes
    plain: bytes | None = None

    def response(self, request: HttpRequest) -> HttpResponse:
        if re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            response = HttpResponse(self.packed, headers=self.headers)
            response.headers["Content-Encoding"] = "gzip"
        else:
            response = HttpResponse(
                self.plain or gzip.decompress(self.packed), headers=self.headers
            )
        response.xframe_options_exempt = self.frameable
        return response


def shared_answer(
    request: HttpRequest,
    read_stamp: Callable[[], str | None],
    render: Callable[[], HttpResponseBase],
) -> HttpResponseBase:
    """`render` answers by itself, uncached, where there is no stamp."""
    arrived, stamp = time.time(), read_stamp()
    if stamp is None:
        return render()
    if answer := unchanged(request, stamp):
        return answer
    key = _key(request)
    kept: Rendering | None = caches["process"].get(key)
    if kept and (kept.stamp == stamp or _will_do(kept, request)):
        return kept.response(request)
    # Whoever comes while the page is being rendered waits here for that rendering.
    with one_at_a_time(f"page-{key[:3]}"):
        kept = caches["pages"].get(key)
        current = kept and (kept.stamp == stamp or arrived < kept.begun < time.time())
        if not (kept and (current or _will_do(kept, request))):
            # Read afresh: results may have come in during the wait, and this serves their pollers.
            begun, stamp = time.time(), read_stamp()
            response = render()
            if not (
                stamp and isinstance(response, HttpResponse) and _is_for_all(request, response)
            ):
                return response
            kept = _keep(response, key, stamp, begun)
            caches["pages"].set(key, kept, KEEP_SECONDS)
    kept = replace(kept, plain=gzip.decompress(kept.packed))
    if len(kept.plain or b"") <= LARGEST:
        caches["process"].set(key, kept, KEEP_SECONDS)
    return kept.response(request)


def _will_do(kept: Rendering, request: HttpRequest) -> bool:
    """While results pour in, a poll that is further behind can have a rendering of a moment ago."""
    tag = request.headers.get("If-None-Match")
    behind = request.GET.get("v", kept.stamp) != kept.stamp or tag not in (
        None,
        kept.headers["ETag"],
    )
    return behind and kept.begun < time.time() < kept.recent_until


def _is_for_all(request: HttpRequest, response: HttpResponse) -> bool:
    personal = response.cookies or request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    return response.status_code == 200 and not personal


def _keep(response: HttpResponse, key: str, stamp: str, begun: float) -> Rendering:
    headers = {
        **response.headers,
        "ETag": f'W/"{key[:8]}-{stamp}"',
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding",
    }
    headers.pop("Content-Length", None)
    frameable = getattr(response, "xframe_options_exempt", False)
    packed, now = gzip.compress(response.content, 6, mtime=0), time.time()
    recent_until = now + min((now - begun) * REST, RECENT_SECONDS)
    return Rendering(stamp, begun, recent_until, headers, frameable, packed)


def _key(request: HttpRequest) -> str:
    # Pages hold absolute links, and a view may answer htmx with a fragment.
    variant = f"{request.scheme} {request.get_host()} {'HTTP_HX_REQUEST' in request.META}"
    whole = f"{_release()} {variant} {address(request)}"
    return hashlib.sha256(whole.encode()).hexdigest()[:32]


@cache
def _release() -> float:
    """When the code last changed: an upgrade alters pages although no tournament has changed."""
    folders = (settings.ASSETS_DIR / "templates", settings.ASSETS_DIR / "static", PACKAGE)
    files = (file for folder in folders for file in folder.rglob("*.*") if file.suffix != ".pyc")
    return max(file.stat().st_mtime for file in files)
