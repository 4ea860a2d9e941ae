import re

from django.test import Client

from tests.factories import PASSWORD, Api, make_user
from tournaments.models import ApiToken


def create_with(token):
    client = Client(headers={"Authorization": f"Bearer {token}"})
    body = {"name": "Cup", "system": "simple"}
    return client.post("/api/v1/tournaments", body, "application/json").status_code


def test_a_token_is_shown_once_stored_hashed_and_revoked_by_its_owner(desk, client):
    token = re.search(r"rb_[\w-]+", desk.post("/accounts/", {"label": "Scoreboard"}).text)[0]
    row = ApiToken.objects.values().get()
    assert token not in desk.get("/accounts/").text + str(row)
    assert create_with(token) < 300
    client.force_login(make_user("other"))
    assert client.post(f"/accounts/tokens/{row['id']}/revoke/").status_code == 404
    desk.post(f"/accounts/tokens/{row['id']}/revoke/")
    assert create_with(token) == 401


def test_changing_the_e_mail_address_needs_the_password(desk, organiser):
    new = {"email": "new@example.org"}
    assert desk.post("/accounts/email/", {**new, "password": "wrong"}).status_code == 422
    desk.post("/accounts/email/", {**new, "password": PASSWORD})
    organiser.refresh_from_db()
    assert organiser.email == "new@example.org"


def test_closing_an_account_ends_its_sessions_and_tokens(desk, organiser, client):
    api, root = Api(organiser), make_user("root", is_superuser=True)
    client.force_login(root)
    client.post(f"/accounts/people/{organiser.pk}/", {"action": "close"})
    assert desk.get("/accounts/").status_code == 302
    assert api.post("/tournaments", name="Cup", system="simple").status_code == 401
    assert client.post(f"/accounts/people/{root.pk}/", {"action": "demote"}).status_code == 409
