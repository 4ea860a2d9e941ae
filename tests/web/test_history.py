"""Reading the log, and undoing from it."""

import pytest
from django.test import Client

from tests.factories import enter_result, make_tournament, make_user, pair, pairs_of, play
from tournaments.errors import ConflictError
from tournaments.models import Game, Role
from tournaments.services import byes, entrants, rounds, tournaments
from tournaments.services.undo import undo


def latest(tournament):
    return tournament.audit.first()


def test_the_log_has_who_when_before_and_after_and_can_be_filtered(desk, organiser):
    tournament = make_tournament(organiser)
    game = enter_result(pair(tournament).games.first(), "1-0", organiser)
    enter_result(game, "0-1", make_user("deputy"))
    history = f"/desk/t/{tournament.slug}/history/"
    assert len(desk.get(history, {"action": "result", "text": "player 05"}).context["entries"]) == 2
    (entry,) = desk.get(history, {"who": "deputy"}).context["entries"]
    page = desk.get(f"/desk/e/{tournament.event.slug}/history/{entry.pk}/")
    (line,) = page.context["details"].lines
    assert line.subject == "Game: Player 01 – Player 05"
    assert (line.before, line.after) == ("result: 1–0", "result: 0–1")


def test_every_entry_can_be_read(desk, organiser):
    tournament = make_tournament(organiser, players=5)
    play(tournament, 2)
    rounds.unpair(tournament, organiser, 2)
    undo(latest(tournament), organiser)
    tournaments.finish(tournament, organiser)
    event = tournament.event
    for entry in event.audit.all():
        assert desk.get(f"/desk/e/{event.slug}/history/{entry.pk}/").context["details"].lines


def test_unpairing_can_be_undone_with_its_results(desk, organiser):
    tournament = make_tournament(organiser, players=7)
    play(tournament, 2)
    games = list(Game.objects.order_by("pk").values())
    rounds.unpair(tournament, organiser, 2)
    desk.post(f"/desk/e/{tournament.event.slug}/history/{latest(tournament).pk}/undo/")
    assert list(Game.objects.order_by("pk").values()) == games
    assert tournament.rounds.last().published


def test_an_earlier_change_is_undone_past_unrelated_ones(organiser):
    tournament = make_tournament(organiser, players=2)
    entrants.add_entrant(tournament, organiser, name="Mistake", rating=2000)
    mistake = latest(tournament)
    entrants.add_entrant(tournament, organiser, name="Strong", rating=2800)
    entrants.add_entrant(tournament, organiser, name="Weak", rating=1000)
    undo(mistake, organiser)
    assert list(tournament.entrants.values_list("number", "name")) == [
        (1, "Strong"),
        (2, "Player 01"),
        (3, "Player 02"),
        (4, "Weak"),
    ]


def test_a_refused_undo_says_what_depends_on_the_change(organiser):
    tournament = make_tournament(organiser)
    round_ = pair(tournament)
    published = latest(tournament)
    game = enter_result(round_.games.first(), "1-0")
    first = latest(tournament)
    enter_result(game, "0-1")
    second = latest(tournament)
    with pytest.raises(ConflictError, match=r"board 1.*0–1 \(was 1–0\)"):
        undo(first, organiser)
    with pytest.raises(ConflictError, match="round 1 already has results"):
        undo(published, organiser)
    play(tournament, 2)
    with pytest.raises(ConflictError, match="Round 2 was paired afterwards"):
        undo(second, organiser)


def test_an_entry_is_not_undone_from_under_its_bye(organiser):
    tournament = make_tournament(organiser)
    entrant = entrants.add_entrant(tournament, organiser, name="Newcomer")
    entered = latest(tournament)
    byes.grant_bye(entrant, organiser, 2, "half")
    with pytest.raises(ConflictError, match="half-point bye"):
        undo(entered, organiser)


def test_an_unpairing_is_not_undone_over_a_late_entry(organiser):
    tournament = make_tournament(organiser)
    pair(tournament)
    rounds.unpair(tournament, organiser, 1)
    unpaired = latest(tournament)
    entrants.add_entrant(tournament, organiser, name="Late")
    with pytest.raises(ConflictError, match="Late would be left out of round 1"):
        undo(unpaired, organiser)
    undo(latest(tournament), organiser)
    undo(unpaired, organiser)
    assert len(pairs_of(tournament.rounds.get())) == 4


def test_an_arbiter_cannot_undo_what_only_an_organiser_may_do(organiser):
    tournament = make_tournament(organiser)
    tournaments.set_deleted(tournament, organiser, True)
    client = Client()
    client.force_login(make_user("deputy", tournament.event, Role.ARBITER))
    path = f"/desk/e/{tournament.event.slug}/history/{latest(tournament).pk}/undo/"
    assert client.post(path).status_code == 403
