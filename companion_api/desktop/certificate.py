"""A self-signed certificate for the laptop's addresses, of the kind that iPhones accept."""

import ipaddress
import ssl
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from attrition_tabletop.errors import InputError
from companion_api.common.addresses import LOOPBACK
from companion_api.desktop.private_files import write_private_file

LIFETIME = timedelta(days=800)
RENEWAL_PERIOD = timedelta(days=7)
MAX_NAME_COUNT = 24


def ensure_certificate(directory: Path, hosts: Sequence[str]) -> Path:
    """Return the path of a PEM file with a certificate for `hosts[0]` and its key.

    A new certificate makes every phone warn again. It is issued only if needed, and keeps the earlier names.
    """
    path = directory / "certificate.pem"
    names, covered = [_make_subject_name(host) for host in (*hosts, LOOPBACK)], _list_valid_names(path)
    if names[0] not in covered:
        write_private_file(path, _issue_certificate(list(dict.fromkeys([*names, *covered]))[:MAX_NAME_COUNT]))
    return path


def create_tls_context(certificate: Path, key: Path | None = None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError as error:
        raise InputError(
            f"{certificate}: --cert and --key must be a PEM certificate and its own key, with no password."
        ) from error
    return context


def list_certified_hosts(path: Path, addresses: tuple[str, ...]) -> tuple[str, ...]:
    """Return the hosts that the certificate at `path` is valid for, or `addresses` if there are none."""
    covered = _list_subject_names(x509.load_pem_x509_certificate(path.read_bytes()))
    domains = (name.value for name in covered if isinstance(name, x509.DNSName))
    names = [name for name in domains if "*" not in name and "." in name]
    return (
        *(
            host
            for host in addresses
            if _make_subject_name(host) in covered and host not in (*names, LOOPBACK)
        ),
        *names,
    ) or addresses


def _make_subject_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _list_subject_names(certificate: x509.Certificate) -> list[x509.GeneralName]:
    try:
        return list(certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
    except x509.ExtensionNotFound:
        return []


def _list_valid_names(path: Path) -> list[x509.GeneralName]:
    """Return no names if the file is missing, damaged or about to expire."""
    try:
        create_tls_context(path)
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
    except FileNotFoundError, InputError:
        return []
    renewal = certificate.not_valid_after_utc - RENEWAL_PERIOD
    return (
        _list_subject_names(certificate)
        if certificate.not_valid_before_utc < datetime.now(UTC) < renewal
        else []
    )


def _issue_certificate(names: list[x509.GeneralName]) -> bytes:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Attrition companion")])
    # A phone's clock may be behind the laptop's.
    start_time = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(start_time)
        .not_valid_after(start_time + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    return certificate.public_bytes(serialization.Encoding.PEM) + key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
