"""Where the server listens, and the addresses by which phones may reach it."""

import errno
import ipaddress
import re
import socket
from collections.abc import Iterable

import ifaddr

from attrition_tabletop.errors import InputError
from companion_api.common.addresses import LOOPBACK, Addresses

WILDCARD_HOSTS = ("0.0.0.0", "::", "")
# Matches an adapter's name on Linux and macOS, and its description on Windows.
VIRTUAL_ADAPTER = re.compile(
    r"docker|podman|^br-|^bridge|^cni|^lx[cd]|veth|virbr|vmnet|vmware|vbox|^vnic|virtual|wsl"
    r"|tun|tap|^wg|wireguard|tailscale|^zt|zerotier|vpn",
    re.I,
)
# The prefix length of Hyper-V's Default Switch and of WSL, which phones cannot reach.
HYPER_V_NAT_PREFIX_LENGTH = 20


def rank_addresses(host: str, port: int, adapters: Iterable[ifaddr.Adapter]) -> Addresses:
    """Rank reachable adapters before host-only ones, and home routers' addresses before others."""
    if host not in WILDCARD_HOSTS:
        return Addresses(port, (host,), has_network=host not in (LOOPBACK, "localhost", "::1"))
    ranked = sorted(
        (
            # An adapter that is not connected assigns itself a link-local address.
            address.is_link_local,
            _is_host_only(adapter.nice_name, ip.ip, ip.network_prefix),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (address := ipaddress.ip_address(ip.ip)).is_loopback
    )
    hosts = tuple(dict.fromkeys(entry[-1] for entry in ranked)) or (LOOPBACK,)
    return Addresses(port, hosts, has_network=any(not any(entry[:2]) for entry in ranked))


def _is_host_only(adapter_name: str, address: str, prefix_length: int) -> bool:
    """A laptop's own hotspot and Hyper-V's external switch are virtual adapters that phones do reach."""
    if re.search("wi-fi direct|hosted network", adapter_name, re.I):
        return False
    if re.search("hyper-v|vethernet", adapter_name, re.I):
        return prefix_length == HYPER_V_NAT_PREFIX_LENGTH
    is_internet_sharing = adapter_name.startswith("bridge") and address in ("192.168.2.1", "192.168.3.1")
    return bool(VIRTUAL_ADAPTER.search(adapter_name)) and not is_internet_sharing


def bind_sockets(host: str, port: int) -> tuple[socket.socket, socket.socket]:
    """Return the laptop's socket at `port` and the phones' at the next. Port 0 selects a free pair."""
    remaining_attempts = 20 if port == 0 else 1
    while True:
        laptop_socket = _bind_socket(LOOPBACK, port)
        try:
            return laptop_socket, _bind_socket(host, laptop_socket.getsockname()[1] + 1)
        except InputError:
            laptop_socket.close()
            remaining_attempts -= 1
            if not remaining_attempts:
                raise


def _bind_socket(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        is_dual_stack = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=is_dual_stack)
    except (OSError, OverflowError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, errno.EACCES):
            cause = "is in use" if code == errno.EADDRINUSE else "is reserved by the system"
            raise InputError(
                f"Port {port} {cause}. The companion needs two in a row: choose others with --port."
            ) from error
        raise InputError(
            f"--host {host}: not an address of this computer. Leave it out to use all."
        ) from error
