"""The tabs of a tournament's public pages."""

from django.utils.translation import gettext as _

from tournaments.models import Round, Tournament
from tournaments.web.navigation import Tab, reverse


def public_tabs(tournament: Tournament) -> list[Tab]:
    pools = tournament.format.pools
    bracket_only = bool(tournament.format.draw_page) and not pools
    playoff = tournament.rounds.filter(playoff=True, status=Round.Status.PUBLISHED).exists()
    tabs = [
        ("pairings", _("Pairings"), True),
        ("standings", _("Standings"), not bracket_only),
        ("pools", _("Pools"), pools),
        ("bracket", _("Bracket"), playoff or bracket_only),
        ("timetable", _("Timetable"), pools),
        ("crosstable", _("Crosstable"), not tournament.format.draw_page),
        ("entrants", _("Entrants"), True),
    ]
    return [
        Tab(key, label, reverse(f"public:{key}", args=[tournament.slug]))
        for key, label, shown in tabs
        if shown
    ]
