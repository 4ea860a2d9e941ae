import re

import pytest
from django.test import Client

from tests.factories import PASSWORD, make_user
from tournaments.models import User

NEW = {"new_password1": "another long phrase", "new_password2": "another long phrase"}


@pytest.fixture
def with_mail(settings, organiser):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://chess.example.org"
    return make_user("ada", email="ada@example.org")


def use_link(text):
    client = Client()
    form = client.get(re.search(r"/accounts/reset/[\w/-]+", text)[0])
    return form.status_code == 302 and client.post(form.url, NEW).url == "/desk/"


def test_changing_the_password_signs_other_devices_out(desk, organiser):
    other = Client()
    other.force_login(organiser)
    assert desk.post("/accounts/password/", {"old_password": PASSWORD, **NEW}).status_code == 302
    assert (desk.get("/accounts/").status_code, other.get("/accounts/").status_code) == (200, 302)


def test_a_mailed_link_names_the_real_site_and_works_once(with_mail, client, mailoutbox):
    client.post("/accounts/forgotten/", {"email": "ADA@example.org"}, HTTP_HOST="example.com")
    (mail,) = mailoutbox
    assert "\nhttps://chess.example.org/accounts/reset/" in mail.body
    assert use_link(mail.body)
    assert User.objects.get(username="ada").check_password(NEW["new_password1"])
    assert not use_link(mail.body)


def test_the_form_tells_nothing_and_floods_nobody(with_mail, client, mailoutbox):
    unknown = client.post("/accounts/forgotten/", {"email": "nobody@example.org"})
    answers = [client.post("/accounts/forgotten/", {"email": with_mail.email}) for _ in range(4)]
    assert answers[0].text == unknown.text
    assert (answers[3].status_code, len(mailoutbox)) == (429, 3)


def test_without_mail_an_administrators_link_resets_and_unlocks(organiser, client):
    assert "An administrator can make you a link" in client.get("/accounts/forgotten/").text
    for _ in range(10):
        client.post("/accounts/sign-in/", {"username": "organiser", "password": "wrong"})
    administrator = Client()
    administrator.force_login(make_user("root", is_superuser=True))
    assert use_link(
        administrator.post(f"/accounts/people/{organiser.pk}/", {"action": "link"}).text
    )
    again = {"username": "organiser", "password": NEW["new_password1"]}
    assert client.post("/accounts/sign-in/", again).status_code == 302


def test_an_account_made_by_an_administrator_comes_with_its_link(organiser, client):
    client.force_login(make_user("root", is_superuser=True))
    assert use_link(client.post("/accounts/people/", {"username": "ben"}).text)
    assert client.post("/accounts/people/", {"username": "ben"}).status_code == 422
