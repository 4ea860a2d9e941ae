"""Who wants an entrant's pairings by e-mail, and what they have been told.

These rows are private and belong to their readers, so they bypass the tournament's history.
"""

import secrets

from django.db import models
from django.utils import timezone

from tournaments.models.entrants import Entrant


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Subscription(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="subscriptions")
    email = models.EmailField()
    # In the link that confirms and unsubscribes, which only the address's owner is sent.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    confirmed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrant", "email"], name="one_subscription_an_address")
        ]

    def __str__(self) -> str:
        return str(self.entrant)


class Notice(models.Model):
    """What a subscriber was last told of a round. Round 0 is the request to confirm."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="notices")
    round_number = models.PositiveSmallIntegerField()
    told = models.CharField(max_length=100, blank=True)  # empty: nothing yet

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["subscription", "round_number"], name="one_notice_a_round"
            )
        ]

    def __str__(self) -> str:
        return f"{self.subscription}: {self.round_number}"
