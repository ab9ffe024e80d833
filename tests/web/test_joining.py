"""Other devices: the addresses that they are offered, how they join, and the certificate."""

import re
from datetime import timedelta
from ipaddress import ip_address
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import ifaddr
import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from companion.table.table import Table
from companion.web.access import certificate
from companion.web.access.addresses import lan_addresses
from companion.web.access.guard import SCREEN_COOKIE
from companion.web.access.screens import Screens
from companion.web.app import create_app, serving
from tests.support import call, eventually

SYSTEMS = {
    "linux": [
        ("docker0", "172.17.0.1", 16),
        ("virbr0", "192.168.122.1", 24),
        ("wg0", "192.168.9.2", 24),
        ("wlp3s0", "10.0.0.23", 24),
    ],
    "macos": [
        ("utun4", "10.8.0.6", 24),
        ("bridge100", "192.168.64.1", 24),
        ("en0", "172.20.10.2", 28),
    ],
    "windows": [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24),
        ("Hyper-V Virtual Ethernet Adapter", "172.29.0.1", 20),
        ("TAP-Windows Adapter V9", "10.8.0.6", 24),
        ("Work", "192.168.200.7", 32),
        ("Bluetooth Device", "169.254.3.3", 16),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20", 24),
    ],
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_homes_address_is_offered_first(monkeypatch, system):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, bits, n)]) for n, ip, bits in SYSTEMS[system]]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses()[0] == SYSTEMS[system][-1][1]


def test_the_certificate_suits_apple_and_is_renewed_only_when_it_must_be(tmp_path, monkeypatch):
    def provided(*addresses):
        certificate.provide(path, list(addresses))
        return x509.load_pem_x509_certificate(path.read_bytes())

    (path := tmp_path / "phone.pem").write_text("cut short")
    first = provided("192.168.1.20")
    extension = first.extensions.get_extension_for_class
    assert ExtendedKeyUsageOID.SERVER_AUTH in extension(x509.ExtendedKeyUsage).value
    assert (
        x509.IPAddress(ip_address("192.168.1.20")) in extension(x509.SubjectAlternativeName).value
    )
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(days=398)
    assert provided("192.168.1.20", "172.17.0.1") == first
    assert (moved := provided("192.168.1.21")) != first
    monkeypatch.setattr(certificate, "MARGIN", certificate.LIFE)
    assert provided("192.168.1.21") != moved


def visitor(store, screens):
    """A client that the app takes for another device. The address is a label: nothing is sent."""
    client = create_app(Table(store, None, None), screens).test_client()
    client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    return client


def query_of(links):
    return "/?" + urlsplit(links[0]).query


def test_a_screen_joins_only_by_an_open_invitation_and_stays_joined_after_a_restart(store):
    screens = Screens(store)
    phone = visitor(store, screens)
    assert [phone.get(path).status_code for path in ("/api/games", "/?secret=")] == [403, 403]
    screens.invite()
    link = query_of(screens.links())
    assert phone.get(link[:-1]).status_code == 403
    assert phone.get(link, headers={"User-Agent": "Mozilla/5.0 (iPhone)"}).status_code == 302
    assert phone.get(link).status_code == 302
    assert [screen.name for screen in screens.joined] == ["iPhone"]
    screens.end_invitation()
    assert visitor(store, screens).get(link).status_code == 403

    cookie, later = phone.get_cookie(SCREEN_COOKIE), visitor(store, Screens(store))
    assert cookie.max_age > 365 * 24 * 3600
    later.set_cookie(SCREEN_COOKIE, cookie.value)
    assert "Max-Age" in later.get("/").headers["Set-Cookie"]
    assert cookie.value not in (store.secrets / "screens.json").read_text()


def test_an_invitation_runs_out(store, monkeypatch):
    monkeypatch.setattr("companion.web.access.screens.INVITATION_SECONDS", 0)
    (screens := Screens(store)).invite()
    eventually(lambda: not screens.links())


def test_only_the_computer_adds_or_removes_a_screen_and_a_removed_one_is_cut_off(store):
    screens = Screens(store)
    phone = visitor(store, screens)
    computer = phone.application.test_client()
    link = query_of(computer.post("/api/screens/invitation").json["links"])
    phone.get(link)
    assert phone.get("/api/screens").json["links"] == []
    assert phone.post("/api/screens/invitation").status_code == 403
    assert phone.delete("/api/screens/1").status_code == 403
    with phone.get("/api/events") as stream:
        events = stream.iter_encoded()
        assert b"event:" in next(events)
        assert computer.delete("/api/screens/1").json["screens"] == []
        assert list(events) == []
    assert [phone.get(path).status_code for path in ("/api/games", link)] == [403, 403]


def test_screens_that_joined_by_the_lan_flag_outlast_a_restart_only_with_keep_secret(store):
    first = Screens(store, lan=True, keep_secret=True)
    visitor(store, first).get(query_of(first.lan_links(1)))
    first.invite()
    visitor(store, first).get(query_of(first.links()))
    first.end_invitation()
    second = Screens(store, lan=True, keep_secret=True)
    assert (second.lan_links(1), len(second.joined)) == (first.lan_links(1), 2)
    fresh, last = Screens(store, lan=True), Screens(store, lan=True, keep_secret=True)
    assert [screen.by_lan_flag for screen in last.joined] == [False]
    assert len({screens.lan_links(1)[0] for screens in (first, fresh, last)}) == 3


@pytest.mark.slow
def test_the_port_for_screens_is_open_only_while_there_is_one_to_serve(store, monkeypatch):
    monkeypatch.setattr("companion.web.access.screens.USUAL_PORT", 0)
    screens = Screens(store)
    with Table(store, None, None) as table, serving(table, 0, screens):
        assert not screens.listening
        screens.invite()
        port = urlsplit(screens.links()[0]).port
        assert call(SimpleNamespace(url=f"http://127.0.0.1:{port}/"), "games")["total"] == 0
        screens.end_invitation()
        assert not screens.listening
        screens.invite()
        visitor(store, screens).get(query_of(screens.links()))
    restarted = Screens(store)
    with Table(store, None, None) as table, serving(table, 0, restarted):
        assert restarted.listening
        restarted.invite()
        assert urlsplit(restarted.links()[0]).port == port
        restarted.remove(1)
        assert not restarted.listening


@pytest.mark.skipif(lan_addresses() == ["127.0.0.1"], reason="this computer is on no network")
def test_the_lan_flag_prints_a_link_that_lets_a_screen_in(serve):
    server = serve("play", "--camera", "none", "--lan")
    link = re.search(r"http\S+", server.line_with("On another device"))[0]
    assert server.line_with("firewall")
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with pytest.raises(HTTPError, match="403") as refusal:
        browser.open(link.split("?")[0])
    refusal.value.close()
    with browser.open(link) as page:
        assert (page.status, "secret" in page.url) == (200, False)
