"""Address ranking, network changes and the TLS certificate."""

import ssl
from datetime import timedelta
from ipaddress import ip_address

import ifaddr
import pytest
from cryptography import x509
from fastapi import FastAPI

from companion_api.common import joining
from companion_api.desktop.certificate import create_tls_context, ensure_certificate
from companion_api.desktop.host import DesktopHost
from companion_api.desktop.listener import Listener
from companion_api.desktop.network import rank_addresses
from companion_api.desktop.network_monitor import NetworkMonitor


def create_adapter(name, *addresses, prefix_length=24):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, prefix_length, name) for address in addresses])


ADAPTERS_WITHOUT_WIFI = [
    create_adapter("lo", "127.0.0.1"),
    create_adapter("Bluetooth Device (Personal Area Network)", "169.254.3.3"),
    create_adapter("docker0", "172.17.0.1"),
    create_adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    create_adapter("bridge100", "192.168.64.1"),
]


def get_server_certificate(context):
    """Return the certificate that `context` presents in an in-memory handshake."""
    client_context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    client_context.check_hostname, client_context.verify_mode = False, ssl.CERT_NONE
    client_to_server, server_to_client = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = (
        client_context.wrap_bio(server_to_client, client_to_server),
        context.wrap_bio(client_to_server, server_to_client, server_side=True),
    )
    for peer in (client, server):
        with pytest.raises(ssl.SSLWantReadError):
            peer.do_handshake()
    client.do_handshake()
    return x509.load_der_x509_certificate(client.getpeercert(binary_form=True))


def includes_address(certificate, address):
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return x509.IPAddress(ip_address(address)) in names


def test_wifi_adapter_ranks_above_virtual_and_inactive_adapters():
    addresses = rank_addresses(
        "0.0.0.0", 8000, [*ADAPTERS_WITHOUT_WIFI, create_adapter("en0", "10.0.0.7", ("fe80::1", 0, 2))]
    )
    assert addresses.hosts == ("10.0.0.7", "192.168.56.1", "192.168.64.1", "172.17.0.1", "169.254.3.3")
    assert "warns once" in joining.get_advice(addresses)


@pytest.mark.parametrize("adapters", [ADAPTERS_WITHOUT_WIFI[:1], ADAPTERS_WITHOUT_WIFI])
def test_advice_without_a_network_suggests_a_hotspot(adapters):
    assert "hotspot" in joining.get_advice(rank_addresses("0.0.0.0", 8000, adapters))


@pytest.mark.parametrize(
    ("name", "address", "prefix_length", "has_network"),
    [
        ("Hyper-V Virtual Ethernet Adapter #2", "192.168.1.5", 24, True),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1", 24, True),
        ("Microsoft Hosted Network Virtual Adapter", "192.168.137.1", 24, True),
        ("bridge100", "192.168.2.1", 24, True),
        ("Hyper-V Virtual Ethernet Adapter", "172.28.16.1", 20, False),
    ],
)
def test_hotspots_and_external_switches_are_networks(name, address, prefix_length, has_network):
    addresses = rank_addresses(
        "0.0.0.0", 8000, [*ADAPTERS_WITHOUT_WIFI, create_adapter(name, address, prefix_length=prefix_length)]
    )
    assert (addresses.has_network, addresses.hosts[0] == address) == (has_network, has_network)


def test_link_and_certificate_follow_a_network_change(tmp_path, monkeypatch, capsys):
    adapters, listener = list(ADAPTERS_WITHOUT_WIFI), Listener(FastAPI())
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    def switch_network(*address):
        adapters[len(ADAPTERS_WITHOUT_WIFI) :] = [create_adapter("wlan0", *address)]
        monitor.refresh_addresses()
        return capsys.readouterr().out, get_server_certificate(listener.config.ssl)

    with DesktopHost(tmp_path) as host:
        monitor = NetworkMonitor(host, listener, "0.0.0.0", 8000)
        assert "no network" in switch_network()[0]
        output, first_certificate = switch_network("192.168.1.5")
        assert "https://192.168.1.5:8001/" in output
        assert includes_address(first_certificate, "192.168.1.5")
        assert switch_network("192.168.1.5") == ("", first_certificate)
        assert switch_network()[1] == switch_network("192.168.1.5")[1] == first_certificate

        _, second_certificate = switch_network("10.0.0.7")
        assert host.application.addresses.phone_urls[0] == "https://10.0.0.7:8001/"
        assert includes_address(second_certificate, "10.0.0.7")
        assert switch_network("192.168.1.5")[1] == second_certificate


def test_certificate_meets_apple_requirements(tmp_path):
    certificate = get_server_certificate(create_tls_context(ensure_certificate(tmp_path, ["192.168.1.5"])))
    get_extension = certificate.extensions.get_extension_for_class
    assert includes_address(certificate, "192.168.1.5")
    assert list(get_extension(x509.ExtendedKeyUsage).value) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)
    assert (certificate.public_key().key_size, certificate.signature_hash_algorithm.name) == (2048, "sha256")
    assert not get_extension(x509.BasicConstraints).value.ca


def test_certificate_is_reused_for_a_vpn_address_and_replaced_if_truncated(tmp_path):
    path = ensure_certificate(tmp_path, ["192.168.1.5"])
    original_content = path.read_bytes()
    assert ensure_certificate(tmp_path, ["192.168.1.5", "100.64.0.9"]).read_bytes() == original_content
    path.write_bytes(original_content[:-200])
    assert includes_address(
        get_server_certificate(create_tls_context(ensure_certificate(tmp_path, ["192.168.1.5"]))),
        "192.168.1.5",
    )
