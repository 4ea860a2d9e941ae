"""Pools: configurations, planning, the draw, fixtures, timetables, tables and qualifying."""

from pairing.pools.configurations import (
    MAX_ENTRANTS,
    MIN_ENTRANTS,
    Configuration,
    PoolType,
    configurations,
    find_configuration,
)
from pairing.pools.draw import draw
from pairing.pools.fixtures import Fixture, Seat, fixtures, pool_name, resting, spellings
from pairing.pools.planner import MAX_COURTS, Conditions, Impurity, Plan, capacity, plans
from pairing.pools.qualifying import Comparison, Qualification, Tie, qualify
from pairing.pools.records import Match, Preset, Record, Stage
from pairing.pools.steps import Row
from pairing.pools.tables import tables
from pairing.pools.timetable import Booking, Clash, clashes, timetable

__all__ = [
    "MAX_COURTS",
    "MAX_ENTRANTS",
    "MIN_ENTRANTS",
    "Booking",
    "Clash",
    "Comparison",
    "Conditions",
    "Configuration",
    "Fixture",
    "Impurity",
    "Match",
    "Plan",
    "PoolType",
    "Preset",
    "Qualification",
    "Record",
    "Row",
    "Seat",
    "Stage",
    "Tie",
    "capacity",
    "clashes",
    "configurations",
    "draw",
    "find_configuration",
    "fixtures",
    "plans",
    "pool_name",
    "qualify",
    "resting",
    "spellings",
    "tables",
    "timetable",
]
