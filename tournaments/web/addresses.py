"""Where the site is, and where a request comes from."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def absolute(request: HttpRequest, path: str) -> str:
    """An address to hand to other people: in a QR code, an invitation or a link preview."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    if settings.LAN_URL and split_domain_port(request.get_host())[0] in LOOPBACK:
        return f"{settings.LAN_URL}{path}"
    return request.build_absolute_uri(path)


def client_address(request: HttpRequest) -> str:
    """Only the entries of X-Forwarded-For that our own proxies added are believed."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXIES <= len(forwarded) and (address := forwarded[-settings.PROXIES].strip()):
        return address
    return str(request.META.get("REMOTE_ADDR", ""))
