"""The import page and the rating report's page."""

from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from pairing import trf
from tests.factories import make_tournament, make_user, play
from tests.pairing.trf.samples import POSITION
from tournaments.models import Event, Role, Tournament

DETAILS = {
    "city": "Lyon",
    "federation": "fra",
    "starts_on": "2026-04-18",
    "ends_on": "2026-04-19",
    "chief_arbiter": "Arbiter, Ann",
    "time_control": "90+30",
    "day_1": "2026-04-19",
}


def upload(client, data, **fields):
    file = SimpleUploadedFile("export.TXT", data)
    return client.post("/desk/import/", {"file": file, **fields}, follow=True)


def test_an_import_shows_its_repairs_as_text(desk):
    source = POSITION.replace("0000 - U     3", "0000 - +     3").replace("Eng, Ed", "<b>x</b>"[:7])
    page = upload(desk, source.encode(), visibility="private").text
    assert "Line 9: in round 1, &lt;b&gt;x&lt;/b (no. 5)" in page
    assert "Pair round 3" in page
    assert Event.objects.get().visibility == "private"


def test_a_refused_file_gets_its_cause_on_the_form(desk):
    response = upload(desk, POSITION.replace("3 w 1", "3 b 1").encode())
    assert (response.status_code, "Line 5" in response.text) == (422, True)
    assert "empty" in upload(desk, b"").text
    assert desk.post("/desk/import/").status_code == 422


def test_a_report_joins_only_an_event_that_the_user_organises(desk, organiser):
    own, other = make_tournament(organiser).event, make_tournament(make_user("other")).event
    assert upload(desk, POSITION.encode(), event=other.pk).status_code == 422
    upload(desk, POSITION.encode(), event=own.pk)
    assert (own.tournaments.count(), other.tournaments.count()) == (2, 1)


def test_an_event_goes_out_and_comes_in(desk, organiser):
    event = make_tournament(organiser).event
    download = desk.get(f"/desk/e/{event.slug}/export.json")
    assert "attachment" in download.headers["Content-Disposition"]
    assert "The event was imported" in upload(desk, download.content).text
    assert [each.entrants.count() for each in Tournament.objects.all()] == [8, 8]


def test_the_check_passes_once_its_findings_are_mended(desk, organiser):
    tournament = make_tournament(organiser, players=["Ash, Al", "Béla, Bo"], planned_rounds=1)
    play(tournament)
    address = f"/desk/t/{tournament.slug}/rating-report/"
    before = desk.get(address).text
    assert "The city is missing." in before
    assert "have no FIDE ID" in before
    for entrant in tournament.entrants.all():
        tournament.entrants.filter(pk=entrant.pk).update(fide_id=entrant.pk, federation="FRA")
    assert "no grounds to reject" in desk.post(address, DETAILS, follow=True).text
    download = desk.get(address[:-1] + ".trf", {"edition": "16", "ascii": "1"}).content
    report = trf.read(download)
    assert (report.details.federation, report.details.round_dates) == ("FRA", (date(2026, 4, 19),))
    assert (report.players[1].name, b"XXR 1" in download) == ("Bela, Bo", True)


def test_details_are_saved_together_or_not_at_all(desk, organiser):
    tournament = make_tournament(organiser)
    wrong = DETAILS | {"ends_on": "2026-01-01"}
    response = desk.post(f"/desk/t/{tournament.slug}/rating-report/", wrong)
    assert (response.status_code, "comes before" in response.text) == (422, True)
    assert Tournament.objects.get().time_control == ""


def test_an_arbiter_cannot_change_the_event_here(organiser):
    tournament, client = make_tournament(organiser), Client()
    client.force_login(make_user("arbiter", tournament.event, Role.ARBITER))
    client.post(f"/desk/t/{tournament.slug}/rating-report/", DETAILS)
    assert (Event.objects.get().city, Tournament.objects.get().time_control) == ("", "90+30")
    assert client.get(f"/desk/e/{tournament.event.slug}/export.json").status_code == 403
