"""Looking for WLED on the home network, by mDNS. It is done only when the player asks."""

import time

from zeroconf import DNSQuestionType, InterfaceChoice, IPVersion, ServiceBrowser, Zeroconf

from companion.lights.ports import LinkError
from companion.lights.wifi import SCHEME

SERVICE = "_wled._tcp.local."
INTERFACES: InterfaceChoice | list[str] = InterfaceChoice.All
SECONDS = 3.0
# Bonjour or Avahi may share our port, and only one of us would get an answer sent by unicast.
BY_MULTICAST = DNSQuestionType.QM
NONE_FOUND = (
    "No WLED answered on this network. Its own app or your router shows its address, "
    "which you can give as wled://ADDRESS."
)


def discover() -> dict[str, str]:
    """Each one's address, as a port, with its name."""
    names, found = set[str](), {}
    try:
        with Zeroconf(INTERFACES, ip_version=IPVersion.V4Only) as network:
            with ServiceBrowser(
                network, SERVICE, [lambda name, **_: names.add(name)], question_type=BY_MULTICAST
            ):
                time.sleep(SECONDS)
            for name in sorted(names):
                service = network.get_service_info(SERVICE, name, 1000, BY_MULTICAST)
                if service and (hosts := service.parsed_addresses(IPVersion.V4Only)):
                    port = f"{SCHEME}{hosts[0]}:{service.port}".removesuffix(":80")
                    found[port] = service.get_name()
    except (OSError, RuntimeError):  # the second is for a computer with no network at all
        raise LinkError("The network cannot be searched: give WLED's address instead.") from None
    return found
