"""A tournament run through the API alone."""

import pytest

from tests.factories import Api, make_tournament, make_user, pair, play
from tournaments.formats import FORMATS
from tournaments.models import ApiToken, Role


def start(api, system, players, **settings):
    made = api.post("/tournaments", name="API Open", system=system, **settings)
    assert made.status_code == 200, made.json()
    base = f"/tournaments/{made.json()['id']}"
    for number in range(players):
        assert api.post(f"{base}/entrants", name=f"P{number}", rating=1500 + number).json()["id"]
    return base


@pytest.mark.parametrize("system", ["dutch", "simple"])
def test_swiss_from_entry_to_finish(api, system):
    base = start(api, system, 7, rounds=3)
    entrants = api.get(f"{base}/entrants").json()
    assert [(e["number"], e["name"]) for e in entrants] == [(n + 1, f"P{6 - n}") for n in range(7)]
    for number in (1, 2, 3):
        round_ = f"{base}/rounds/{number}"
        assert api.post(f"{round_}/pair").json()["status"] == "draft"
        assert api.post(f"{round_}/pair").status_code == 409
        assert Api().get(round_).status_code == 404
        published = api.post(f"{round_}/publish").json()
        assert Api().get(round_).json() == published
        assert [bye["kind"] for bye in published["byes"]] == ["allocated"]
        if number == 1:
            refused = api.post(f"{base}/rounds/2/pair")
            assert refused.status_code == 409
            assert "boards 1, 2, 3" in refused.json()["detail"]
        for game in published["games"]:
            assert api.put(f"/games/{game['id']}/result", result="1-0").json()["result"] == "1-0"
    assert api.post(f"{base}/rounds/4/pair").status_code == 409
    assert api.post(f"{base}/finish").json()["finished"]
    assert not api.post(f"{base}/reopen").json()["finished"]


def test_round_one_of_a_round_robin_makes_every_round(api):
    base = start(api, "round_robin", 3, cycles=2)
    api.post(f"{base}/rounds/1/pair")
    last = api.get(f"{base}/rounds/6").json()
    assert (last["status"], len(last["games"]), last["byes"][0]["kind"]) == ("draft", 1, "rest")


def test_a_result_is_never_overwritten_unseen(api, organiser):
    path = f"/games/{pair(make_tournament(organiser)).games.first().pk}/result"
    assert api.put(path, score=[2, 1]).json()["result"] == "1-0"
    assert api.put(path, score=[2, 1]).status_code == 200
    assert api.put(path, result="0-1").status_code == 409
    assert api.put(path, result="0-1", previous="1-0").json()["score"] is None
    assert api.put(path, result=None, previous="0-1").json()["result"] is None


def test_a_clerk_enters_current_results_only(organiser):
    tournament = make_tournament(organiser)
    play(tournament)
    past, current = tournament.rounds.get().games.first(), pair(tournament).games.first()
    clerk = Api(make_user("clerk", tournament.event, Role.CLERK))
    assert clerk.put(f"/games/{current.pk}/result", result="+-").status_code == 200
    refused = clerk.put(f"/games/{past.pk}/result", result="+-", previous=past.result)
    assert refused.status_code == 403
    assert clerk.post(f"/tournaments/{tournament.pk}/entrants", name="X").status_code == 403


def test_writes_need_a_token_of_this_events_staff(organiser):
    path = f"/tournaments/{make_tournament(organiser).pk}/rounds/1/pair"
    rival = make_user("rival")
    make_tournament(rival)
    assert Api().post(path).status_code == 401
    assert Api(rival).post(path).status_code == 403


def test_tokens_are_stored_hashed(api):
    token = api.client.defaults["HTTP_AUTHORIZATION"].split()[1]
    assert token not in str(list(ApiToken.objects.values()))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"name": " ", "system": "dutch"}, "Name"),
        ({"name": "A", "system": "ladder"}, "system"),
        ({"name": "A", "system": "dutch", "rounds": 0}, "Rounds"),
        ({"name": "A", "system": "round_robin", "tiebreaks": ["BH"]}, "round robin"),
        ({"name": "A", "system": "pools", "preset": "curling"}, "preset"),
        ({"name": "A", "system": "dutch", "points_win": 0}, "win"),
    ],
)
def test_bad_settings_name_their_cause(api, body, cause):
    refused = api.post("/tournaments", **body)
    assert refused.status_code == 422
    assert cause in refused.json()["detail"]


def test_a_rating_of_10400_is_refused(api):
    refused = api.post(start(api, "dutch", 0) + "/entrants", name="Elm", rating=10400)
    assert (refused.status_code, refused.json()["detail"][:6]) == (422, "Rating")


def test_requested_byes_and_withdrawals_are_left_out(api):
    base = start(api, "dutch", 6)
    ids = [entrant["id"] for entrant in api.get(f"{base}/entrants").json()]
    assert api.post(f"{base}/rounds/1/byes", entrant=ids[0], kind="half").status_code == 200
    assert api.post(f"{base}/entrants/{ids[1]}/withdraw").json()["status"] == "withdrawn"
    round_ = api.post(f"{base}/rounds/1/pair").json()
    assert {game[side] for game in round_["games"] for side in ("first", "second")} == set(ids[2:])
    assert round_["byes"] == [{"entrant": ids[0], "kind": "half"}]
    assert api.post(f"{base}/rounds/1/byes", entrant=ids[2], kind="half").status_code == 409


def test_a_forfeit_takes_no_score(api, organiser):
    game = pair(make_tournament(organiser)).games.first()
    answer = api.put(f"/games/{game.pk}/result", result="+-", score=[3, 0])
    assert answer.status_code == 422
    assert answer.json()["detail"].startswith("“+-” is a forfeit, which has no score.")


@pytest.mark.parametrize("born", ["0090-05-17", "2990-05-17"])
def test_a_birth_date_that_later_edits_would_trip_over_is_refused(api, born):
    refused = api.post(start(api, "dutch", 0) + "/entrants", name="Elm", birth_date=born)
    assert (refused.status_code, refused.json()["detail"][:10]) == (422, "Birth date")


def test_the_sex_may_be_written_as_in_fides_list(api):
    base = start(api, "dutch", 0)
    api.post(f"{base}/entrants", name="Elm", sex="F")
    assert "001    1 w" in api.get(f"{base}/export.trf").text


def test_a_tournaments_name_is_one_line_of_visible_text(api):
    base = start(api, "dutch", 0)
    assert api.patch(base, name=" Spring\nOpen\u202e ").json()["name"] == "Spring Open"
    assert api.patch(base, name=" \u200b").status_code == 422


@pytest.mark.parametrize("system", FORMATS)
def test_every_format_can_be_created(api, system):
    assert api.post("/tournaments", name="Any", system=system).json()["system"] == system
