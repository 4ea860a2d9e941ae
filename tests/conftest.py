import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import HealthCheck, settings

from tests.factories import Api, make_user

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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
