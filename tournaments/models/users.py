"""Accounts and their API tokens."""

import hashlib

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    """A superuser is the site's administrator, and organises every event."""


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or f"#{self.pk}"

    @staticmethod
    def digest_of(token: str) -> str:
        # A token is long and random, so a fast hash protects it as well as a slow one.
        return hashlib.sha256(token.encode()).hexdigest()
