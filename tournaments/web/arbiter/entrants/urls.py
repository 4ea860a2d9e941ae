"""The addresses of the entrants' pages."""

from tournaments.web.arbiter.entrants import (
    check_in,
    numbers,
    person,
    requests,
    roster,
    rulings,
    transfers,
)

urlpatterns = [
    *check_in.urlpatterns,
    *numbers.urlpatterns,
    *person.urlpatterns,
    *requests.urlpatterns,
    *roster.urlpatterns,
    *rulings.urlpatterns,
    *transfers.urlpatterns,
]
