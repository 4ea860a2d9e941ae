"""The site behind a proxy that ends HTTPS."""

from tests.processes.servers import Site

PROXY = {"Host": "chess.example.org", "X-Forwarded-Proto": "https"}


def test_one_setting_makes_the_site_safe_for_https(tmp_path):
    with Site(tmp_path, ROUNDBOOK_URL="https://chess.example.org") as site:
        assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING").stdout
        assert "https://chess.example.org/accounts/set-up/" in site.serve().output()

        page = site.request("GET", "/accounts/sign-in/", headers=PROXY)
        assert page.status == 200
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
        plain = site.request("GET", "/tools/", headers={"Host": "chess.example.org"})
        assert plain.headers["Location"] == "https://chess.example.org/tools/"
        assert site.request("GET", "/", headers={**PROXY, "Host": "example.com"}).status == 400


def test_a_wrong_address_is_refused_in_a_sentence(tmp_path):
    refused = Site(tmp_path, ROUNDBOOK_URL="chess.example.org").run("migrate", check=False)
    assert refused.returncode == 1
    assert refused.stderr == "roundbook: ROUNDBOOK_URL must look like https://chess.example.org\n"
