"""Stored tournaments made from the crosstables of the rules' tests."""

import html
import re

from tests.factories import make_tournament
from tests.pairing.standings.tables import EXAMPLE
from tournaments.models import Bye, Entrant, Game, Round, Tournament

NAMES = ["Ana", "Ben", "Chi", "Dev", "Eli", "Fay", "Gus"]


def store(user, history, system="dutch", published=None, **settings):
    """Returns the tournament and its entrants by pairing number."""
    names = [
        NAMES[n] if n < len(NAMES) else f"Player {n + 1}" for n in range(len(history.entrants))
    ]
    tournament = make_tournament(user, system, names, **settings)
    field = dict(enumerate(tournament.entrants.all(), 1))
    for each in history.entrants:
        field[each.id].rating = each.rating
        field[each.id].status = "withdrawn" if each.withdrawn else "active"
    Entrant.objects.bulk_update(field.values(), ["rating", "status"])
    for number, round_ in enumerate(history.rounds, 1):
        row = Round.objects.create(tournament=tournament, number=number, status="published")
        Game.objects.bulk_create(
            Game(
                round=row,
                board=board,
                first=field[g.first],
                second=field[g.second],
                result=g.result or "",
            )
            for board, g in enumerate(round_.games, 1)
        )
        Bye.objects.bulk_create(
            Bye(entrant=field[bye.entrant], round_number=number, kind=bye.kind)
            for bye in round_.byes
        )
    shown = len(history.rounds) if published is None else published
    Tournament.objects.filter(pk=tournament.pk).update(standings_round=shown)
    tournament.refresh_from_db()
    return tournament, field


def example(user, tiebreaks=("BH/C1", "SB"), **options):
    return store(user, EXAMPLE, tiebreaks=list(tiebreaks), planned_rounds=4, **options)


def describe(entrant, **details):
    Entrant.objects.filter(pk=entrant.pk).update(**details)


def text(markup):
    markup = markup if isinstance(markup, str) else markup.text
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def rows(response):
    """The cells of the page's first table."""
    body = re.search(r"<tbody>(.*?)</tbody>", response.text, re.S)[1]
    lines = re.findall(r"<tr.*?</tr>", body, re.S)
    return [[text(cell) for cell in re.findall(r"<t[dh].*?</t[dh]>", line, re.S)] for line in lines]
