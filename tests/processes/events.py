"""A tournament on a served site, driven through the API."""

from itertools import product

from tests.processes.servers import wait_for

SYLLABLES = ("ba", "den", "fi", "gor", "ka", "lun", "mi", "nov", "pe", "ras", "so", "tar", "vu")


def entry_list(players):
    """Invented names, of the length that real ones have."""
    rows = ["name;rating;federation;club"]
    for number, parts in zip(range(players), product(SYLLABLES, repeat=3), strict=False):
        family, given = "".join(parts).title(), "".join(reversed(parts)).title()
        rating = 2700 - number * 1500 // players
        rows.append(f"{family}, {given};{rating};ENG;{SYLLABLES[number % 13].title()}ton Club")
    return "\n".join(rows).encode()


class Open:
    def __init__(self, site, players, name="Test Open", **settings):
        self.site = site
        made = site.ok("POST", "/tournaments", name=name, system="dutch", rounds=9, **settings)
        self.id, self.path = made["id"], f"/tournaments/{made['id']}"
        self.slug = made["url"].rstrip("/").rpartition("/")[2]
        self.page = f"/t/{self.slug}/"
        answer = site.upload(f"{self.path}/entrants/import", "entries.csv", entry_list(players))
        assert answer.status == 200, answer.text

    def round(self, number):
        return self.site.ok("GET", f"{self.path}/rounds/{number}")

    def ask_to_pair(self, number):
        return self.site.ok("POST", f"{self.path}/rounds/{number}/pair")

    def paired(self, number):
        wait_for(lambda: self.round(number)["status"] != "pairing", "the pairing")
        return self.round(number)

    def start_round(self, number):
        """Pairs and publishes; returns the games."""
        self.ask_to_pair(number)
        draft = self.paired(number)
        assert draft["status"] == "draft", draft
        return self.site.ok("POST", f"{self.path}/rounds/{number}/publish")["games"]

    def enter(self, game, result, previous=None):
        return self.site.api("PUT", f"/games/{game['id']}/result", result=result, previous=previous)

    def results(self, number):
        return {game["id"]: game["result"] for game in self.round(number)["games"]}
