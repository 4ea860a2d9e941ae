"""E-mail notices from a served site: with a Celery worker, and without Redis."""

import re
from contextlib import ExitStack

import pytest

from tests.mailbox import open_mailbox
from tests.processes.servers import REDIS_SERVER, Redis, Site, wait_for

needs_redis = pytest.mark.skipif(not REDIS_SERVER, reason="redis-server is not installed")


@pytest.mark.parametrize("worker", [False, pytest.param(True, marks=needs_redis)])
def test_a_subscriber_is_told_of_a_published_round(tmp_path, worker):
    with ExitStack() as running:
        box, site = running.enter_context(open_mailbox()), running.enter_context(Site(tmp_path))
        site.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{box.port}"
        site.environment["ROUNDBOOK_URL"] = f"http://127.0.0.1:{site.port}"
        if worker:
            site.environment["REDIS_URL"] = running.enter_context(Redis(tmp_path)).url
        site.serve()
        if worker:
            celery = site.start("worker")
            wait_for(lambda: "ready" in celery.output(), "the worker")
        site.add_administrator()
        made = site.ok("POST", "/tournaments", name="Night", system="simple")
        api = f"/tournaments/{made['id']}"
        ada, _bo = (site.ok("POST", f"{api}/entrants", name=name) for name in ("Ada", "Bo"))

        site.submit(f"/t/night/board/{ada['id']}/mail/", email="ada@example.org")
        (request,) = wait_for(box.take, "the request to confirm")
        site.submit(re.search(r"/notices/\S+", request.get_content())[0])
        site.ok("POST", f"{api}/rounds/1/pair")
        wait_for(lambda: site.ok("GET", f"{api}/rounds/1")["status"] == "draft", "the draft")
        site.ok("POST", f"{api}/rounds/1/publish")
        (notice,) = wait_for(box.take, "the notice")
        assert "Round 1: board 1, against Bo" in notice.get_content()
