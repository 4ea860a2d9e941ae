from playwright.sync_api import expect

from tests.browser.checks import assert_usable
from tests.factories import PASSWORD, make_tournament
from tests.web.desk_pages import at, byes, names


def test_the_morning_of_round_one_on_phones(open_page, organiser):
    tournament = make_tournament(organiser, players=["Ana", "Ben", "Chi"], planned_rounds=3)
    desk, player = open_page(organiser, phone=True), open_page(phone=True)
    desk.goto(at("entry_terms", tournament))
    desk.get_by_label("Take entries").check()
    desk.get_by_role("button", name="Save").click()
    assert_usable(desk)

    player.goto(f"{tournament.get_absolute_url()}entrants/")
    player.get_by_role("link", name="Enter this tournament").click()
    player.get_by_label("Name", exact=True).fill("Dov")
    assert_usable(player)
    player.get_by_role("button", name="Send the entry").click()
    expect(player.get_by_text("waits for the arbiter")).to_be_visible()
    desk.get_by_role("link", name="Requests").click()
    assert_usable(desk)
    desk.get_by_role("button", name="Approve").click()
    expect(desk.get_by_text("No entry is waiting")).to_be_visible()
    player.reload()
    player.get_by_label("Round").select_option("2")
    player.get_by_role("button", name="half-point bye").click()
    assert_usable(player)
    desk.reload()
    desk.get_by_role("button", name="Approve").click()

    desk.get_by_role("link", name="List", exact=True).click()
    desk.evaluate("window.samePage = true")
    desk.get_by_label("Name", exact=True).fill("Eva")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Not started · 5 entrants")).to_be_visible()
    expect(desk.get_by_label("Name", exact=True)).to_be_focused()
    assert desk.evaluate("window.samePage")
    assert_usable(desk)

    desk.get_by_role("link", name="Check-in").click()
    for count, name in enumerate(["Ana", "Ben", "Chi", "Dov"], 1):
        desk.get_by_role("button", name=name).click()
        expect(desk.get_by_text(f"{count} here")).to_be_visible()
    assert_usable(desk)
    desk.get_by_label("Missing only").check()
    expect(desk.get_by_role("rowheader")).to_have_text(["Eva"])
    desk.get_by_role("link", name="Close check-in").click()
    assert_usable(desk)
    desk.get_by_role("button", name="Close check-in").click()
    desk.get_by_role("link", name="Dov").click()
    assert_usable(desk)
    assert names(tournament) == ["Ana", "Ben", "Chi", "Dov", "Eva"]
    assert [byes(each) for each in tournament.entrants.all()][3:] == [{2: "half"}, {1: "zero"}]
    for name in ("rulings", "numbers", "private_links"):
        desk.goto(at(name, tournament))
        assert_usable(desk)


def test_a_colleague_joins_by_link(page, open_page, organiser):
    tournament = make_tournament(organiser)
    page.goto(at("staff", tournament.event))
    page.get_by_role("button", name="Make an invitation").click()
    assert_usable(page)
    colleague = open_page(phone=True)
    colleague.goto(page.get_by_label("Link", exact=True).input_value())
    colleague.get_by_label("Username").fill("colleague")
    colleague.get_by_label("Password", exact=True).fill(PASSWORD)
    colleague.get_by_label("Password confirmation").fill(PASSWORD)
    colleague.get_by_role("button", name="Create an account and join").click()
    expect(colleague.get_by_text("You are on the staff of Test Open")).to_be_visible()
