"""From a spreadsheet to the field, and the FIDE list in the entrant form."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.exchange.fake_fide import write_list
from tests.exchange.workbooks import xlsx
from tests.factories import make_tournament
from tournaments import tasks
from tournaments.exchange.fide import RatedPlayer
from tournaments.models import Job
from tournaments.web.arbiter import rating_list as pages


@pytest.fixture
def tournament(organiser, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return make_tournament(organiser, players=0)


def test_a_workbook_is_previewed_corrected_and_imported(open_page, organiser, tournament):
    head = ["Name", "Strength", "Born"]
    book = xlsx(Open=[head, ["Zed", 1]], Juniors=[head, ["Lee, Ann", 1850, "01/02/2015"]])
    page = open_page(organiser, phone=True)
    page.goto(reverse("desk:import_entrants", args=[tournament.slug]))
    page.get_by_label("Choose a file").set_input_files(
        {"name": "list.xlsx", "mimeType": "application/zip", "buffer": book}
    )
    page.get_by_role("button", name="Preview").click()
    confirm = page.get_by_role("button", name="Import 1 entrant")
    expect(confirm).to_be_disabled()
    page.get_by_label("Juniors").click()
    page.get_by_label("Month first").click()
    expect(page.get_by_role("cell", name="2 Jan 2015")).to_be_visible()
    page.get_by_label("Strength").select_option("Rating")
    expect(page.get_by_role("cell", name="1850")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    confirm.click()
    expect(page.get_by_text("Imported 1 entrant.")).to_be_visible()
    ann = tournament.entrants.get()
    assert (ann.name, ann.rating, str(ann.birth_date)) == ("Lee, Ann", 1850, "2015-01-02")


def test_the_rating_list_loads_and_completes_an_entrant(
    page, organiser, tournament, tmp_path, monkeypatch
):
    organiser.is_superuser = True
    organiser.save()
    monkeypatch.setattr(pages, "dispatch", lambda job: None)
    player = RatedPlayer(900001, "Mueller, Juergen", "GER", "m", "FM", 2310, birth_year=1981)
    page.goto(reverse("desk:rating_list"))
    page.get_by_label("FIDE's zip file").set_input_files(write_list(tmp_path / "l.zip", [player]))
    page.get_by_role("button", name="Upload the list").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    tasks.dispatch(Job.objects.get(), small=True)
    expect(page.get_by_text("In use:")).to_be_visible()

    page.goto(reverse("desk:entrants", args=[tournament.slug]))
    name = page.locator("form:has(.fide-lookup) [name=name]")
    name.fill("jürgen mül")
    expect(page.get_by_role("button", name="Mueller, Juergen")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(name).to_have_value("Mueller, Juergen")
    page.keyboard.press("Enter")
    expect(page.locator("table")).to_contain_text("Mueller, Juergen")
    details = "fide_id", "rating", "title", "federation", "sex", "birth_year"
    assert tournament.entrants.values_list(*details).get() == (900001, 2310, "FM", "GER", "m", 1981)
