"""Check data that lives beside the repository and is read in place."""

from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases"
ABSENT = "the check data in ../shared/cases is absent"


def case(name):
    """The path of one check file or folder; skips the test without it."""
    path = CASES / name
    if not path.exists():
        pytest.skip(ABSENT)
    return path


def cases(pattern):
    """Parameters for every matching check file, or one skipped parameter."""
    found = [pytest.param(path, id=path.name) for path in sorted(CASES.glob(pattern))]
    return found or [pytest.param(None, marks=pytest.mark.skip(reason=ABSENT))]
