"""The `roundbook` command."""

import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

USAGE = """\
Usage: roundbook COMMAND [--help]

  serve            run the site; add --demo to look around, --lan for phones in the hall
  worker           run a Celery worker (needs REDIS_URL)
  token USERNAME   print a new API token
  backup FILE      save the whole site in one file
  restore FILE     bring a backup back

`roundbook help` lists Django's commands too, such as createsuperuser and changepassword."""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.config.settings")
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
    elif sys.argv[1:] == ["--version"]:
        print(version("roundbook"))
    else:
        _execute()


def _execute() -> None:
    """Mistakes in the set-up get a sentence; `--traceback` shows the rest."""
    try:
        execute_from_command_line(sys.argv)
    except (ImproperlyConfigured, OSError, OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        advice = ""
        if isinstance(error, OperationalError | ProgrammingError):
            advice = "\nCheck DATABASE_URL or ROUNDBOOK_DATA. A new site needs `roundbook migrate`."
        sys.exit(f"roundbook: {error}{advice}")
