"""docs/python.md is true, and what it calls public stays so."""

import doctest
import re
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pairing

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
# A released name is never taken off this list.
RELEASED = {
    "pairing.dutch": "NoLegalRoundError baku_accelerations pair_round",
    "pairing.errors": "InputError LimitError RuleError",
    "pairing.history": """
        Acceleration Adjustment Bye ByeKind Colour Entrant Game History Pair Pairing Prohibition
        Result Round Scoring
    """,
    "pairing.multiplayer": "Matches",
    "pairing.pools": "Configuration Fixture PoolType Seat configurations draw fixtures",
    "pairing.round_robin": "Fixture Order RoundRobin",
    "pairing.simple_swiss": "pair_round",
    "pairing.standings": "Row Standings",
    "pairing.trf": "Details Player Report read write",
}
PUBLIC = {module: names.split() for module, names in RELEASED.items()}


def test_the_modules_export_exactly_the_public_names():
    modules = [import_module(each.name) for each in walk_packages(pairing.__path__, "pairing.")]
    exporting = [module for module in modules if hasattr(module, "__all__")]
    assert {module.__name__: module.__all__ for module in exporting} == PUBLIC
    assert all(callable(getattr(module, name)) for module in exporting for name in module.__all__)


def test_the_page_lists_them():
    rows = re.findall(r"^\| `(pairing\.\w+)` \|(.*)\|$", PAGE.read_text("utf-8"), re.MULTILINE)
    assert {module: re.findall(r"\w+", names) for module, names in rows} == PUBLIC


def test_the_examples_run_as_shown():
    outcome = doctest.testfile(
        str(PAGE), module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS
    )
    assert outcome.attempted
    assert not outcome.failed
