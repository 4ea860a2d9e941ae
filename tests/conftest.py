import gc

import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from tests.factories import Api, make_user

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis also draws from the constants of whichever of our modules are loaded, which would
# make the examples depend on the tests that ran before.
providers.is_local_module_file = lambda path: False


def pytest_collection_finish():
    """The collector need not go through all the code and test cases again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture(autouse=True)
def _no_job_processes(monkeypatch):
    """A child would not see the test's database. tests/processes has the real ones."""
    monkeypatch.setattr("tournaments.tasks._spawn", lambda job_id: None)


@pytest.fixture
def organiser(db):
    """The user who makes, and so organises, the factories' tournaments."""
    cache.clear()
    return make_user("organiser")


@pytest.fixture
def desk(organiser):
    """A test client signed in as the organiser."""
    client = Client()
    client.force_login(organiser)
    return client


@pytest.fixture
def api(organiser):
    return Api(organiser)
