"""What the site stores."""

import importlib
import pkgutil

from tournaments.models.audit import AuditEntry
from tournaments.models.entrants import Entrant, Player
from tournaments.models.events import Event, Membership, Role, Visibility
from tournaments.models.jobs import Job
from tournaments.models.rounds import Bye, Game, Round, RoundStart
from tournaments.models.rulings import Adjustment, ForbiddenGroup, ForbiddenMember, VirtualPoints
from tournaments.models.site import Site
from tournaments.models.tournaments import Numbering, Tournament
from tournaments.models.users import ApiToken, User

__all__ = [
    "Adjustment",
    "ApiToken",
    "AuditEntry",
    "Bye",
    "Entrant",
    "Event",
    "ForbiddenGroup",
    "ForbiddenMember",
    "Game",
    "Job",
    "Membership",
    "Numbering",
    "Player",
    "Role",
    "Round",
    "RoundStart",
    "Site",
    "Tournament",
    "User",
    "VirtualPoints",
    "Visibility",
]

# TEMPORARY while models are being written: becomes an explicit list.
for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
