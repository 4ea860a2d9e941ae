from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.checks import assert_usable
from tests.factories import make_tournament, pair, play


def test_a_player_asks_why_and_why_not_and_the_arbiter_checks(page, open_page, organiser):
    tournament = make_tournament(organiser, players=15, planned_rounds=6)
    play(tournament, 3)
    game = pair(tournament).games.get(board=2)
    earlier = game.second.games_as_first.filter(round__number__lt=4).first().second

    phone = open_page(phone=True)
    phone.goto(reverse("public:why", args=[tournament.slug, 4, 2]))
    expect(phone.get_by_text(f"{game.first} has White (article")).to_be_visible()
    phone.get_by_label("Why not", exact=True).select_option(label=game.second.name)
    phone.get_by_label("against").fill(earlier.name.lower())
    phone.get_by_role("button", name="Explain").click()
    expect(phone.get_by_text("They have already played each other.")).to_be_in_viewport()
    assert_usable(phone)

    page.goto(reverse("desk:checklist", args=[tournament.slug, 4]))
    assert_usable(page)
    page.set_viewport_size({"width": 360, "height": 740})
    assert_usable(page)
    page.get_by_role("link", name="2", exact=True).first.click()
    expect(page.get_by_text(f"{game.first} has White (article")).to_be_visible()
