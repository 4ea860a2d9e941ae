from django.urls import include, path

from tournaments.web.api.root import api
from tournaments.web.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", api.urls),
    path("desk/", include(("tournaments.web.arbiter.urls", "desk"))),
    path("accounts/", include(("tournaments.web.accounts.urls", "accounts"))),
    path("tools/", include(("tournaments.web.tools.urls", "tools"))),
    path("", include(("tournaments.web.public.urls", "public"))),
]
