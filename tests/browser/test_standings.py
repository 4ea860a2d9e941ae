from playwright.sync_api import expect

from tests.browser.checks import assert_usable
from tests.web.stored_tables import example


def test_from_tiebreaks_to_a_prize_list_on_a_phone(open_page, organiser):
    tournament, field = example(organiser, tiebreaks=["SB", "DE"], published=0)
    page = open_page(organiser, phone=True)
    page.goto(f"/desk/t/{tournament.slug}/standings/")
    page.get_by_role("link", name="Tie-breaks").click()
    page.get_by_label("Add a tie-break").select_option(label="Buchholz, median 1 (BH/M1)")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_label("Move BH/M1 up").click()
    page.get_by_label("Remove SB").click()
    expect(page.get_by_label("Codes, in order")).to_have_value("BH/M1, DE")
    assert_usable(page)

    page.get_by_role("link", name="Table", exact=True).click()
    page.get_by_text("1 shared rank").click()
    page.get_by_role("link", name="Decide").click()
    page.get_by_label("Dev").fill("3")
    page.get_by_label("Chi").fill("4")
    page.get_by_role("button", name="Record the places").click()
    page.get_by_role("button", name="Publish standings after round 4").click()
    expect(page.get_by_text("Visitors see the standings after round 4")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="Prizes").click()
    page.get_by_label("Prizes", exact=True).fill("100\n60\n30")
    page.get_by_label("Ties on points").select_option("hort")
    page.get_by_role("button", name="Save the prizes").click()
    expect(page.locator(".payout tbody tr", has_text="Dev")).to_contain_text("30.00")
    assert_usable(page)

    visitor = open_page(phone=True)
    visitor.goto(f"/t/{tournament.slug}/standings/")
    visitor.locator(f'a[href*="/{field[3].pk}/"][href$="#step1"]').click()
    expect(visitor.locator(":target")).to_contain_text("1 + 2.5 = 3.5")
    expect(visitor.get_by_text("Dev is ahead of Chi by play-off")).to_be_visible()
    assert_usable(visitor)
    visitor.get_by_role("row").get_by_role("link", name="Chi", exact=True).first.click()
    expect(visitor.get_by_role("img", name="Rank by round")).to_be_visible()
    assert_usable(visitor)
    visitor.get_by_role("link", name="Crosstable").click()
    expect(visitor.get_by_text("12w1 is a win")).to_be_visible()
    assert_usable(visitor)
