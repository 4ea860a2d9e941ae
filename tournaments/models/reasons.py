"""Why a round was paired as it was."""

from django.db import models
from django.utils.translation import gettext as _

from tournaments.models.rounds import Round


class RoundReasons(models.Model):
    """Taken at the moment of pairing, so that later corrections do not rewrite it."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="reasons")
    reasons = models.JSONField()  # pairing.dutch.explain.Reasons, whose ids are only labels here
    entrant_ids = models.JSONField()  # the entrant behind each row of reasons["players"]

    def __str__(self) -> str:
        return _("Reasons for round %(number)d") % {"number": self.reasons["round"]}
