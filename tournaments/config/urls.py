import importlib
import logging
import pkgutil

from django.urls import include, path

from tournaments.web.api.root import api
from tournaments.web.health import healthz


def _found(package):  # type: ignore[no-untyped-def]
    # TEMPORARY while pages are being written: becomes an explicit list.
    patterns = []
    root = importlib.import_module(f"tournaments.web.{package}")
    for module in pkgutil.walk_packages(root.__path__, root.__name__ + ".", onerror=print):
        try:
            patterns += getattr(importlib.import_module(module.name), "urlpatterns", [])
        except Exception:
            logging.exception("SKIPPED broken module %s", module.name)
    return patterns


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", api.urls),
    path("desk/", include((_found("arbiter"), "desk"))),
    path("accounts/", include((_found("accounts"), "accounts"))),
    path("tools/", include((_found("tools"), "tools"))),
    path("", include((_found("public"), "public"))),
]
