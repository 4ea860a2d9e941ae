import time

import pytest

from tournaments.web.addresses import absolute, client_address
from tournaments.web.limits import TooManyError, limit_address, limit_subject


def test_a_hall_of_two_thousand_passes_and_one_person_is_stopped(organiser, rf, monkeypatch):
    for person in range(2000):
        limit_address(rf.post("/"), "enter")
        limit_subject("enter", "one@example.org" if person < 10 else "", most=2000)
    with pytest.raises(TooManyError):
        limit_subject("enter", "ONE@example.org")
    with pytest.raises(TooManyError):
        limit_address(rf.post("/"), "enter", most=2000)
    limit_address(rf.post("/", REMOTE_ADDR="127.0.0.2"), "enter", most=1)

    later = time.time() + 601
    monkeypatch.setattr(time, "time", lambda: later)
    limit_subject("enter", "one@example.org")


@pytest.mark.parametrize(
    ("proxies", "expected"),
    [(0, "127.0.0.1"), (1, "192.0.2.2"), (2, "192.0.2.1"), (3, "127.0.0.1")],
)
def test_only_our_own_proxies_name_the_client(rf, settings, proxies, expected):
    settings.PROXIES = proxies
    assert client_address(rf.get("/", HTTP_X_FORWARDED_FOR="192.0.2.1, 192.0.2.2")) == expected


def test_a_link_made_on_the_laptop_names_an_address_that_phones_reach(rf, settings):
    settings.LAN_URL = "http://192.0.2.7:8000"
    assert absolute(rf.get("/", HTTP_HOST="localhost:8000"), "/t/") == "http://192.0.2.7:8000/t/"
    assert absolute(rf.get("/", HTTP_HOST="laptop.example"), "/t/") == "http://laptop.example/t/"
    settings.SITE_URL = "https://chess.example.org"
    assert absolute(rf.get("/"), "/t/") == "https://chess.example.org/t/"
