"""Pairing through Redis and a Celery worker, while things go wrong."""

import subprocess
from contextlib import contextmanager

from celery import Celery

from tests.processes.events import new_open
from tests.processes.servers import ROUNDBOOK, wait_for


def one_row(stack, query, *values):
    with stack.postgres.connect() as database:
        return database.execute(query, values).fetchone()


def job_of(stack, event):
    query = "SELECT id, attempts FROM tournaments_job WHERE kind = 'pair' AND tournament_id = %s"
    return one_row(stack, query, event.id)


def rounds_of(stack, event):
    query = "SELECT count(*) FROM tournaments_round WHERE tournament_id = %s"
    return one_row(stack, query, event.id)[0]


@contextmanager
def pairing_held(stack, event, number, at):
    """Starts a pairing, and holds it at the write that `at` describes to a trigger."""
    with stack.postgres.connect() as database:
        database.execute(
            "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END $$; "
            f"CREATE TRIGGER hold BEFORE {at} EXECUTE FUNCTION hold(); SELECT pg_advisory_lock(1)"
        )
        try:
            assert event.ask_to_pair(number)["status"] == "pairing"
            held = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
            wait_for(lambda: database.execute(held).fetchone(), "the worker to get there")
            yield
        finally:
            database.execute("SELECT pg_advisory_unlock(1)")
            database.execute("DROP FUNCTION hold CASCADE")


# The round is computed, and the tournament not yet locked to save it.
BEFORE_SAVING = "UPDATE ON tournaments_job FOR EACH ROW WHEN (NEW.progress = 80)"
# The round and its games are written, and the bye is not.
HALF_SAVED = "INSERT ON tournaments_bye"


def boards(round_):
    return [(game["first"], game["second"]) for game in round_["games"]]


def test_the_worker_pairs_and_logs_the_id_of_the_request(stack):
    event = new_open(stack.site, 9)
    asked = stack.site.api("POST", f"{event.path}/rounds/1/pair")
    assert len(event.paired(1)["games"]) == 4
    assert f"[{asked.headers['X-Request-ID']}]" in stack.worker.output()
    assert f"[{asked.headers['X-Request-ID']}]" in stack.site.web.output()
    for secret in (stack.site.token, stack.postgres.password):
        assert secret not in stack.worker.output() + stack.site.web.output()


def test_the_health_checks_of_the_compose_file_pass(stack):
    programs = ROUNDBOOK.removesuffix("roundbook")
    for service in ("web", "worker"):
        _, program, *arguments = stack.services[service]["healthcheck"]["test"]
        arguments = [each.replace(":8000", f":{stack.site.port}") for each in arguments]
        done = subprocess.run([programs + program, *arguments], env=stack.site.environment)
        assert done.returncode == 0, service


def test_a_task_is_delivered_twice(stack):
    event = new_open(stack.site, 9)

    def deliver_again(deliveries):
        job = job_of(stack, event)[0]
        with Celery(broker=stack.redis.url, set_as_current=False) as sender:
            sender.send_task("tournaments.tasks.run_job", (job,))
        received = f"Job {job} received"
        wait_for(lambda: stack.worker.output().count(received) == deliveries, "the delivery")

    with pairing_held(stack, event, 1, HALF_SAVED):
        deliver_again(2)
    draft = event.paired(1)
    deliver_again(3)
    assert (draft["status"], len(draft["games"])) == ("draft", 4)
    assert event.round(1) == draft
    assert (rounds_of(stack, event), job_of(stack, event)[1]) == (1, 1)


def test_an_entrant_withdraws_while_the_pairing_runs(stack):
    event = new_open(stack.site, 9)
    leaver = stack.site.ok("GET", f"{event.path}/entrants")[0]["id"]
    with pairing_held(stack, event, 1, BEFORE_SAVING):
        stack.site.ok("POST", f"{event.path}/entrants/{leaver}/withdraw")
    seated = {entrant for board in boards(event.paired(1)) for entrant in board}
    assert len(seated) == 8
    assert leaver not in seated


def test_a_result_is_corrected_while_the_pairing_runs(stack):
    event = new_open(stack.site, 8)
    games = event.start_round(1)
    for game in games:
        event.enter(game, "1-0")
    with pairing_held(stack, event, 2, BEFORE_SAVING):
        assert event.enter(games[0], "0-1", previous="1-0").status == 200
    winners = {games[0]["second"], *(game["first"] for game in games[1:])}
    assert {entrant for board in boards(event.paired(2))[:2] for entrant in board} == winners


def test_the_worker_is_killed_while_it_saves(stack):
    event = new_open(stack.site, 9)
    with pairing_held(stack, event, 1, HALF_SAVED):
        stack.worker.kill()
    assert rounds_of(stack, event) == 0
    assert event.round(1)["status"] == "pairing"

    # With no worker listening, a new job still runs, and so in time does the dead one's.
    assert len(new_open(stack.site, 6).start_round(1)) == 3
    draft = event.paired(1)
    assert (draft["status"], len(draft["games"]), len(draft["byes"])) == ("draft", 4, 1)
    assert job_of(stack, event)[1] == 2
    stack.start_worker()


def test_redis_is_down(stack):
    site, small, large = stack.site, new_open(stack.site, 8), new_open(stack.site, 400)
    stack.redis.stop()
    try:
        assert site.request("GET", "/healthz").status == 200
        assert len(large.start_round(1)) == 200
        game = small.start_round(1)[0]
        before = site.request("GET", small.page)
        assert small.enter(game, "1-0").status == 200
        after = site.request("GET", small.page)
        assert (before.status, after.status) == (200, 200)
        assert before.body != after.body
    finally:
        stack.redis.start()

    def worker_is_back():
        event = new_open(site, 4)
        event.start_round(1)
        return f"Job {job_of(stack, event)[0]} received" in stack.worker.output()

    wait_for(worker_is_back, "the worker to find Redis again")
