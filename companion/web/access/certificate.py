"""The certificate that a phone needs before its browser gives a page the camera."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from companion.store.durable import write_privately

NAME = "ufs-companion.local"
LIFE = timedelta(days=397)  # Apple refuses over 825, and over 398 from a public authority
MARGIN = timedelta(days=30)


def serves(path: Path, address: str) -> bool:
    """Whether the file holds a key and a certificate that names the address and will last."""
    with suppress(OSError, ValueError, TypeError, x509.ExtensionNotFound):
        serialization.load_pem_private_key(pem := path.read_bytes(), None)
        made = x509.load_pem_x509_certificate(pem)
        names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        lasts = made.not_valid_before_utc < datetime.now(UTC) < made.not_valid_after_utc - MARGIN
        return lasts and ip_address(address) in names.get_values_for_type(x509.IPAddress)
    return False


def provide(path: Path, addresses: list[str]) -> None:
    """Writes a certificate, unless the old one serves: each new one makes the phone warn again."""
    if serves(path, addresses[0]):
        return
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - timedelta(days=1)
    name = x509.Name.from_rfc4514_string(f"CN={NAME}")
    numbers = (x509.IPAddress(ip_address(a)) for a in dict.fromkeys([*addresses, "127.0.0.1"]))
    made = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, start + LIFE
        )
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(NAME), *numbers]), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, form, serialization.NoEncryption())
    write_privately(path, private + made.public_bytes(pem))
