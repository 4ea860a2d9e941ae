"""A tournament on a served site, driven through the API."""

from itertools import product
from urllib.parse import urlsplit

from tests.processes.servers import wait_for

SYLLABLES = ("ba", "den", "fi", "gor", "ka", "lun", "mi", "nov", "pe", "ras", "so", "tar", "vu")


def invented_names():
    """2,197 names of the length that real ones have."""
    for parts in product(SYLLABLES, repeat=3):
        yield f"{''.join(parts).title()}, {''.join(reversed(parts)).title()}"


def new_open(site, players):
    event = Open(site, site.ok("POST", "/tournaments", name="Test Open", system="dutch", rounds=9))
    rows = [f"{name};{2700 - place}" for place, name in enumerate(invented_names())][:players]
    entries = "\n".join(["name;rating", *rows]).encode()
    answer = site.upload(f"{event.path}/entrants/import", "entries.csv", entries)
    assert answer.status == 200, answer.text
    return event


class Open:
    def __init__(self, site, made):
        """`made` is the API's answer to creating or importing it."""
        self.site, self.id, self.path = site, made["id"], f"/tournaments/{made['id']}"
        self.page = urlsplit(made["url"]).path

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
