from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from tournaments.tasks import run_job


class Command(BaseCommand):
    help = "Internal: runs one job where there is no Celery worker."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job", type=int)
        parser.add_argument("origin", help="the id of the request that asked for it")

    def handle(self, *args: Any, job: int, origin: str, **options: Any) -> None:
        run_job.apply((job, origin))
