"""Thin Celery tasks, and the choice of where each runs."""

import subprocess
import sys
from collections.abc import Callable

from django.conf import settings

from tournaments.config.celery import app
from tournaments.models import Job, Tournament, User
from tournaments.services import jobs, pairing

HANDLERS: dict[str, Callable[[Job], None]] = {"pair": pairing.pair}
# Below this, pairing takes less time than starting a process.
SMALL_FIELD = 300


@app.task(acks_late=True)
def run_job(job_id: int) -> None:
    jobs.run(job_id, HANDLERS)


def dispatch(job: Job, *, small: bool = False) -> None:
    """Call it once the job's row is committed."""
    if settings.REDIS_URL:
        run_job.delay(job.pk)
    elif small:
        run_job.apply((job.pk,))
    else:
        command = [sys.executable, "-m", "django", "runjob", str(job.pk)]
        subprocess.Popen(command, stdin=subprocess.DEVNULL)


def start_pairing(tournament: Tournament, actor: User | None, number: int) -> None:
    job = pairing.request_pairing(tournament, actor, number)
    if job:
        dispatch(job, small=tournament.entrants.count() <= SMALL_FIELD)
