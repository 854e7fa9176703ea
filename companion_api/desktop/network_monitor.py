"""Updates the join links and the certificate when the laptop's addresses change."""

import logging
from dataclasses import replace
from pathlib import Path

import ifaddr

from companion_api.common.addresses import LOOPBACK, Addresses
from companion_api.desktop import certificate, network, terminal
from companion_api.desktop.host import DesktopHost
from companion_api.desktop.listener import Listener

logger = logging.getLogger(__name__)


class NetworkMonitor:
    """Without a `trusted_certificate` from the user, the monitor issues a self-signed one."""

    def __init__(
        self,
        host: DesktopHost,
        listener: Listener,
        bind_host: str,
        port: int,
        trusted_certificate: Path | None = None,
    ) -> None:
        self._host, self._listener = host, listener
        self._bind_host, self._port, self._trusted_certificate = bind_host, port, trusted_certificate
        self._detected: Addresses | None = None
        self._printed: tuple[str, bool] | None = None
        self._apply_addresses()

    def refresh_addresses(self) -> None:
        """Detect the addresses again, and print the links if the most likely address has changed."""
        try:
            self._apply_addresses()
        except OSError as error:
            logger.debug("Keeping the previous addresses and certificate: %s", error)
        addresses = self._host.application.addresses
        if (current := (addresses.hosts[0], addresses.has_network)) != self._printed:
            terminal.print_join_links(self._host, has_moved=self._printed is not None)
            self._printed = current

    def _apply_addresses(self) -> None:
        detected = addresses = network.rank_addresses(self._bind_host, self._port, ifaddr.get_adapters())
        if detected == self._detected:
            return
        if self._trusted_certificate:
            hosts = certificate.list_certified_hosts(self._trusted_certificate, detected.hosts)
            # A domain name can reach the laptop by a route that it cannot detect, such as a tunnel.
            has_network = detected.has_network or hosts[0] not in detected.hosts
            addresses = replace(detected, hosts=hosts, has_network=has_network, is_self_signed=False)
        else:
            # A brief loss of Wi-Fi must not replace the certificate that the phones have accepted.
            hosts = detected.hosts if detected.has_network else (LOOPBACK, *detected.hosts)
            path = certificate.ensure_certificate(self._host.data_directory, hosts)
            self._listener.config.ssl = certificate.create_tls_context(path)
        logger.info("Addresses: %s", ", ".join(addresses.hosts))
        self._host.application.addresses, self._detected = addresses, detected
