"""What only a rating report needs, or only an imported one brings."""

from django.db import models

from tournaments.models.tournaments import Tournament


class ReportHeader(models.Model):
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="report_header")
    imported_rounds = models.PositiveSmallIntegerField(default=0)
    notes = models.TextField(blank=True)  # the import's repairs and warnings, one a line
    time_control_code = models.CharField(max_length=200, blank=True)
    national_federation = models.CharField(max_length=3, blank=True)
    seeding = models.CharField(max_length=5, blank=True)

    def __str__(self) -> str:
        return str(self.tournament)


class RoundDate(models.Model):
    """The day of a round as the report states it, which says nothing about the time."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="round_dates")
    number = models.PositiveSmallIntegerField()
    day = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_date_a_round")
        ]

    def __str__(self) -> str:
        return self.day.isoformat()
