import csv

from tests.cases import case
from tests.factories import Api
from tests.pairing.standings.tables import history
from tests.web.stored_tables import example, store


def test_rows_and_who_may_see_them(api, organiser):
    tournament, field = example(organiser, published=0)
    path, visitor = f"/tournaments/{tournament.pk}/standings", Api()
    assert api.get(path).json()[0] == {
        "rank": 1,
        "entrant": field[1].pk,
        "name": "Ana",
        "points": 3.5,
        "tiebreaks": {"BH/C1": 7.5, "SB": 7.75},
        "pool": None,
        "tied": False,
    }
    assert visitor.get(path).status_code == 404
    api.post(f"/tournaments/{tournament.pk}/rounds/2/standings/publish")
    assert visitor.get(path).json() == api.get(path, round=2).json() != api.get(path).json()
    assert visitor.get(path, round=3).status_code == 404
    api.patch(f"/tournaments/{tournament.pk}", live_standings=True)
    assert visitor.get(path).json() == api.get(path).json()


def test_a_rating_tiebreak_drops_out_until_the_unrated_have_a_rating(api, organiser):
    tournament, _ = example(organiser, tiebreaks=["ARO", "SB"])
    tournament.entrants.filter(number=7).update(rating=None)
    path = f"/tournaments/{tournament.pk}"
    assert api.get(f"{path}/standings").json()[0]["tiebreaks"] == {"SB": 7.75}
    api.patch(path, unrated_rating=1400)
    assert api.get(f"{path}/standings").json()[0]["tiebreaks"] == {"ARO": 1900, "SB": 7.75}


def test_working(api, organiser):
    tournament, field = example(organiser)
    steps = api.get(f"/tournaments/{tournament.pk}/standings/{field[3].pk}").json()
    assert [(step["code"], step["value"]) for step in steps] == [
        ("PTS", 2.5),
        ("BH/C1", 7),
        ("SB", 5),
    ]
    assert [term["value"] for term in steps[1]["terms"] if term["cut"]] == [2]


def test_a_decision_names_entrants_of_one_tie(api, organiser):
    tournament, field = example(organiser, tiebreaks=[])
    path = f"/tournaments/{tournament.pk}/standings/decisions"

    def decide(*numbers):
        return api.post(path, order=[field[n].pk for n in numbers], method="lots")

    assert [decide(*order).status_code for order in [(), (4, 4, 3), (1, 2)]] == [422, 422, 409]
    assert [row["rank"] for row in decide(4).json()[:4]] == [1, 2, 3, 3]
    assert [row["name"] for row in decide(3, 2).json()[:4]] == ["Ana", "Dev", "Chi", "Ben"]


def test_no_tie_is_decided_while_games_are_on(api, organiser):
    tournament, field = store(organiser, history("1-2:= 3-4:?"))
    path = f"/tournaments/{tournament.pk}/standings/decisions"
    assert api.post(path, order=[field[1].pk, field[2].pk], method="lots").status_code == 409


def test_a_player_who_never_played_wins_no_prize(api, organiser):
    tournament, _ = store(organiser, history("1-2:1 3:H"))
    path = f"/tournaments/{tournament.pk}"
    assert api.post(f"{path}/prize-lists", name="Open", cents=[900, 500]).status_code == 200
    assert api.post(f"{path}/prize-lists", name="open", cents=[1]).status_code == 422
    awards = Api().get(f"{path}/prizes").json()
    assert [(award["name"], award["cents"]) for award in awards] == [("Ana", 900), ("Ben", 500)]


def test_leaving_a_round_robin_through_the_api(api):
    def table(games_played):
        made = api.post("/tournaments", name="Four", system="round_robin").json()
        path = f"/tournaments/{made['id']}"
        leaver = [api.post(f"{path}/entrants", name=name).json()["id"] for name in "ABCD"][-1]
        api.post(f"{path}/rounds/1/pair")
        for number in range(1, games_played + 1):
            api.post(f"{path}/rounds/{number}/publish")
            for game in api.get(f"{path}/rounds/{number}").json()["games"]:
                result = {game["first"]: "1-0", game["second"]: "0-1"}.get(leaver, "1/2-1/2")
                api.put(f"/games/{game['id']}/result", result=result)
        api.post(f"{path}/entrants/{leaver}/withdraw")
        return {row["name"]: row["points"] for row in api.get(f"{path}/standings").json()}

    assert table(1) == {"A": 0, "B": 0.5, "C": 0.5, "D": 0}
    assert table(2)["D"] == 2


def test_arad_imported_gives_the_published_ranks(api):
    with case("real/arad-2026.trf").open("rb") as file:
        path = f"/tournaments/{api.upload('/tournaments/import', file).json()['id']}"
    api.patch(path, tiebreaks=["APRO", "DE", "ARO/C1", "BH/C1"], unrated_rating=1400)
    numbers = {each["id"]: each["number"] for each in api.get(f"{path}/entrants").json()}
    ours = {
        numbers[row["entrant"]]: (row["rank"], row["tiebreaks"]["APRO"])
        for row in Api().get(f"{path}/standings").json()
    }
    with case("real/arad-2026-standings.csv").open() as file:
        lines = list(csv.DictReader(file))
    assert ours == {int(line["number"]): (int(line["rank"]), int(line["APRO"])) for line in lines}
