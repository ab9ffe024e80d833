"""Where other devices can reach this computer, and what may stand in their way."""

import re
import sys
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import urlsplit

import ifaddr
import segno

# Linux and macOS name an adapter by its kind, and Windows describes it.
_NOT_THE_HOME = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vmenet|vboxnet|lx[cd]br|incus|cni|podman|flannel|bridge|awdl"
    r"|u?tun|tap|wg|ppp|ipsec|zt|ham)|vpn|virtual|hyper-v|vmware|wsl|wireguard|wintun|tunnel"
    r"|tailscale|zerotier|nordlynx|mullvad|proton|anyconnect|hamachi|warp",
    re.IGNORECASE,
)
_HOMES = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_FIREWALLS = {
    "win32": "Allow Python when Windows Firewall asks, and make this network Private in Settings",
    "darwin": "Allow Python under System Settings, Network, Firewall",
    "linux": "If ufw is on, run 'sudo ufw allow {port}/tcp'",
}


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the home's network first."""

    def unlikeliness(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, int]:
        names = (adapter.name, adapter.nice_name, ip.nice_name)
        # A network with room for no other device is a tunnel.
        virtual = any(_NOT_THE_HOME.search(name) for name in names) or ip.network_prefix > 30
        for rank, network in enumerate(_HOMES):
            if IPv4Address(ip.ip) in network:
                return virtual, rank
        return virtual, len(_HOMES)

    found = {
        ip.ip: unlikeliness(adapter, ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    }
    return sorted(found, key=found.__getitem__) or ["127.0.0.1"]


def firewall_fix(port: object) -> str:
    return _FIREWALLS.get(sys.platform, "Let port {port} through").format(port=port)


def firewall_advice(links: list[str]) -> str | None:
    if not links:
        return None
    port = urlsplit(links[0]).port
    fix = firewall_fix(port)
    return (
        f"If the page does not open, this computer's firewall may be blocking port {port}. {fix}. "
        "Both must be on the same network, and not a guest one or a VPN."
    )


def links_json(links: list[str]) -> dict[str, object]:
    """Gives what a page needs to invite a device: the links, and a QR code for each."""
    codes = [segno.make(link).svg_data_uri(scale=5, light="#fff") for link in links]
    return {"links": links, "codes": codes, "advice": firewall_advice(links)}
