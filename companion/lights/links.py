"""From the name of a port to the link that drives it."""

from companion.lights.link import Link
from companion.lights.wifi import WifiLink, is_wifi

AnyLink = Link | WifiLink


def link_to(port: str, patient: bool = False) -> AnyLink:
    return WifiLink(port) if is_wifi(port) else Link(port, patient)


def warnings_of(link: AnyLink | None, count: int) -> list[str]:
    report = link.report if link else None
    return report.warnings(count) if report else []
