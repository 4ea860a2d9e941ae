"""What an administrator sets for the whole site."""

from django.db import models
from django.db.models import Q


class Site(models.Model):
    """One row at most. Without it, the defaults hold."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    open_sign_up = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return "Site"
