import io

import ifaddr
import pytest
import segno
from django.core.management import call_command

from tournaments.config import server
from tournaments.management.commands.serve import Command


def adapter(name, address):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])


@pytest.fixture
def serve_lan(db, monkeypatch, settings):
    """What `serve --lan` prints on a machine with these adapters. It opens no socket."""

    def serve(*adapters):
        listening, output = [], io.StringIO()
        settings.LAN_URL = ""
        monkeypatch.setenv("ROUNDBOOK_LAN_URL", "")
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(Command, "_prepare", lambda self, demo: None)
        monkeypatch.setattr(server, "free_address", lambda host, port: host)
        monkeypatch.setattr(server, "run", lambda *at, on_ready: (listening.extend(at), on_ready()))
        call_command("serve", "--lan", "--port=8123", stdout=output)
        assert listening[:2] == ["0.0.0.0", 8123]
        return output.getvalue()

    return serve


def test_lan_prints_the_halls_address_and_its_qr_code(serve_lan, settings):
    printed = serve_lan(
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("wlan0", ("fe80::1", 0, 3)),
        adapter("wlan0", "192.168.1.20"),
    )
    code = io.StringIO()
    segno.make_qr("http://192.168.1.20:8123/").terminal(code, compact=True)
    assert f"reach it at http://192.168.1.20:8123/\n{code.getvalue()}" in printed
    assert "networks: http://172.17.0.1:8123/" in printed
    assert settings.LAN_URL == "http://192.168.1.20:8123"


def test_lan_without_a_network_says_so(serve_lan):
    assert "on no network" in serve_lan(adapter("lo", "127.0.0.1"))
