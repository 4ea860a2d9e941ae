"""A job's life: claimed once, heard from while it runs, and ended plainly."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from pairing.errors import RuleError
from tournaments.errors import RefusalError
from tournaments.models import Job
from tournaments.models.jobs import UNFINISHED

logger = logging.getLogger(__name__)
HEARTBEAT = timedelta(seconds=3)
SILENCE = timedelta(seconds=30)


def run(job_id: int, handlers: dict[str, Callable[[Job], None]]) -> None:
    """Does nothing unless the job is waiting, so a task may be delivered twice."""
    this = Job.objects.filter(pk=job_id)
    claimed = this.filter(status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING, attempts=F("attempts") + 1, heartbeat_at=timezone.now()
    )
    job = this.first()
    if not (claimed and job):
        return
    running = this.filter(status=Job.Status.RUNNING)
    try:
        with _heartbeat(job):
            handlers[job.kind](job)
    except (RefusalError, RuleError) as error:
        running.update(status=Job.Status.FAILED, detail=str(error))
    except Exception:
        logger.exception("Job %s failed", job)
        detail = _("An unexpected error stopped this, and nothing was saved. See the site's log.")
        running.update(status=Job.Status.FAILED, detail=detail)
    else:
        running.update(status=Job.Status.DONE, progress=100)


def report(job: Job, progress: int, detail: str) -> None:
    running = Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING)
    running.update(progress=progress, detail=detail, heartbeat_at=timezone.now())


def expire_silent_jobs() -> None:
    silent = Job.objects.filter(status__in=UNFINISHED, heartbeat_at__lt=timezone.now() - SILENCE)
    if silent.exists():
        detail = _("The worker stopped before it finished, and nothing was saved. Try again.")
        silent.update(status=Job.Status.FAILED, detail=detail)


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT.total_seconds()):
            with suppress(DatabaseError):
                Job.objects.filter(pk=job.pk).update(heartbeat_at=timezone.now())
        connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
