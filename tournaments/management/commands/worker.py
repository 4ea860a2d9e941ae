import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from tournaments.config.celery import app


class Command(BaseCommand):
    help = "Runs a Celery worker, which pairs rounds and sends e-mail. Needs REDIS_URL."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--processes", type=int, default=2, help="jobs at once (default: 2)")
        parser.add_argument(
            "--ping", action="store_true", help="only check that this machine's worker answers"
        )

    def handle(self, *args: Any, processes: int, ping: bool, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A worker needs REDIS_URL, such as redis://localhost:6379/0. "
                "Without it, `roundbook serve` runs the jobs itself."
            )
        if not ping:
            alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
            app.worker_main(["worker", f"--concurrency={max(processes, 1)}", *alone])
        elif not app.control.ping([f"celery@{socket.gethostname()}"], timeout=10):
            raise CommandError("The worker does not answer.")
