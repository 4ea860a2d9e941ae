"""The public addresses."""

from tournaments.web.public import (
    display,
    downloads,
    enter,
    entrants,
    events,
    find,
    hall,
    notices,
    pairings,
    players,
    pools,
    private,
    standings,
    why,
)

urlpatterns = [
    *display.urlpatterns,
    *downloads.urlpatterns,
    *enter.urlpatterns,
    *entrants.urlpatterns,
    *events.urlpatterns,
    *find.urlpatterns,
    *hall.urlpatterns,
    *notices.urlpatterns,
    *pairings.urlpatterns,
    *players.urlpatterns,
    *pools.urlpatterns,
    *private.urlpatterns,
    *standings.urlpatterns,
    *why.urlpatterns,
]
