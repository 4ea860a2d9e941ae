"""Random desk actions, with the invariants checked after each."""

from collections import Counter
from contextlib import suppress

import pytest
from django.apps import apps
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from pairing.errors import RuleError
from pairing.history import Result
from tests.factories import enter_result, make_tournament
from tournaments.errors import RefusalError
from tournaments.models import Bye, Game
from tournaments.services import byes, entrants, rounds, rulings, seating, tournaments
from tournaments.services.corrections import correct_for_rating
from tournaments.services.undo import undo
from tournaments.tasks import start_pairing

PICK = st.integers(0, 999)
RESULTS = st.sampled_from([result.value for result in Result])
UNLOGGED = {"auditentry", "job", "player", "user", "event"}


def snapshot():
    """Every stored row, read without the code under test."""
    return {
        model.__name__: [
            {key: value for key, value in row.items() if key not in ("version", "changed_at")}
            for row in model._base_manager.order_by("pk").values()
        ]
        for model in apps.get_app_config("tournaments").get_models()
        if model._meta.model_name not in UNLOGGED
    }


def pick(rows, index):
    rows = list(rows)
    return rows[index % len(rows)] if rows else None


class Desk(RuleBasedStateMachine):
    system = "dutch"
    done = Counter()

    def __init__(self):
        super().__init__()
        self.atomic = transaction.atomic()
        self.atomic.__enter__()

    def teardown(self):
        transaction.set_rollback(True)
        self.atomic.__exit__(None, None, None)

    @initialize(players=st.integers(4, 9))
    def start(self, players):
        self.tournament = make_tournament(None, self.system, players, planned_rounds=6)

    def act(self, action, *arguments, **named):
        """A refusal changes nothing; a change is undone exactly, and redone exactly."""
        before, last = snapshot(), self.tournament.audit.first()
        with suppress(RefusalError, RuleError):
            action(*arguments, **named)
        after, entry = snapshot(), self.tournament.audit.first()
        if entry == last:
            assert after == before
            return
        undo(entry, None)
        assert snapshot() == before
        undo(self.tournament.audit.first(), None)
        assert snapshot() == after
        self.tournament.refresh_from_db()
        self.done[action.__name__] += 1

    def entrant(self, index):
        return pick(self.tournament.entrants.all(), index)

    @rule(result=RESULTS, publish=st.booleans())
    def go_on(self, result, publish):
        for game in Game.objects.filter(result="", round__status="published")[:8]:
            enter_result(game, result if game.board == 1 else "1-0")
        self.act(start_pairing, self.tournament, None, self.tournament.rounds.count() + 1)
        if publish:
            self.publish()

    @rule()
    def publish(self):
        draft = self.tournament.rounds.filter(status="draft").first()
        self.act(rounds.publish, self.tournament, None, draft.number if draft else 1)

    @rule()
    def unpair(self):
        self.act(rounds.unpair, self.tournament, None, self.tournament.rounds.count())

    @rule(index=PICK, result=RESULTS, for_rating=st.booleans())
    def result(self, index, result, for_rating):
        game = pick(Game.objects.order_by("pk"), index)
        if game and for_rating:
            self.act(correct_for_rating, self.tournament, game.pk, None, result)
        elif game:
            self.act(enter_result, game, result)

    @rule(rating=st.integers(2590, 2610))
    def late_entry(self, rating):
        self.act(entrants.add_entrant, self.tournament, None, name="Late", rating=rating)

    @rule(index=PICK, rating=st.integers(2590, 2610))
    def corrected_rating(self, index, rating):
        self.act(entrants.update_entrant, self.entrant(index), None, rating=rating)

    @rule(index=PICK)
    def leave_or_return(self, index):
        entrant = self.entrant(index)
        self.act(entrants.withdraw if entrant.active else entrants.reenter, entrant, None)

    @rule(index=PICK)
    def remove(self, index):
        if self.tournament.entrants.count() > 3:
            self.act(entrants.remove_entrant, self.entrant(index), None)

    @rule(index=PICK, ahead=st.integers(0, 2), kind=st.sampled_from(["half", "zero", "allocated"]))
    def bye(self, index, ahead, kind):
        number = self.tournament.rounds.count() + ahead
        self.act(byes.grant_bye, self.entrant(index), None, number, kind)

    @rule(one=PICK, other=PICK)
    def forbid(self, one, other):
        ids = [self.entrant(one).pk, self.entrant(other).pk]
        self.act(rulings.forbid, self.tournament, None, ids)

    @rule(edit=st.sampled_from(sorted(seating.EDITS)), one=PICK, other=PICK)
    def edit(self, edit, one, other):
        ids, number = [self.entrant(one).pk, self.entrant(other).pk], self.tournament.rounds.count()
        self.act(seating.edit_round, self.tournament, None, number, edit, ids)

    @rule()
    def publish_standings(self):
        number = self.tournament.rounds.count()
        self.act(tournaments.publish_standings, self.tournament, None, number)

    @rule(index=PICK)
    def undo_anything(self, index):
        first_field = self.tournament.audit.filter(action="entrant").last()
        entry = pick(self.tournament.audit.filter(undone=False, pk__gt=first_field.pk), index)
        if entry:
            self.act(undo, entry, None)

    @invariant()
    def nobody_twice_and_everybody_accounted_for(self):
        active = set(self.tournament.entrants.filter(status="active").values_list("pk", flat=True))
        for round_ in self.tournament.rounds.all():
            seated = [pk for pair in round_.games.values_list("first", "second") for pk in pair]
            seated += Bye.objects.filter(round_number=round_.number).values_list(
                "entrant", flat=True
            )
            assert len(seated) == len(set(seated))
            assert not round_.published or active <= set(seated)

    @invariant()
    def numbers_have_no_gaps(self):
        for rows in (self.tournament.entrants, self.tournament.rounds):
            numbers = list(rows.values_list("number", flat=True))
            assert numbers == list(range(1, len(numbers) + 1))


@pytest.mark.parametrize("system", ["dutch", "simple", "round_robin"])
def test_random_desk_actions_keep_the_invariants(db, system):
    machine = type("Desk", (Desk,), {"system": system, "done": Counter()})
    # Shrinking a failure would take many minutes.
    quick = settings(max_examples=6, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=quick)
    assert {"start_pairing", "publish", "undo"} <= machine.done.keys()
