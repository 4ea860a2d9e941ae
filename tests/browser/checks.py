from axe_playwright_python.sync_playwright import Axe


def assert_usable(page):
    """The page does not scroll sideways, and axe-core finds no fault."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
