"""Other devices: the addresses that they are offered, and the phone's certificate."""

from datetime import timedelta
from ipaddress import ip_address

import ifaddr
import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from companion.cli.dashboard import _lan_secret
from companion.web.access import certificate
from companion.web.access.addresses import lan_addresses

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


def test_the_secret_outlasts_a_restart_only_if_the_player_asks(store):
    first, second, fresh, last = (_lan_secret(store, keep) for keep in (True, True, False, True))
    assert first == second and len({first, fresh, last}) == 3
