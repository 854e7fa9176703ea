"""The addresses at which clients reach the host."""

from dataclasses import dataclass

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Addresses:
    """The laptop's `port`, and the `hosts` that phones can try at the next port, the most likely first."""

    port: int
    hosts: tuple[str, ...]
    has_network: bool = True
    is_self_signed: bool = True

    @property
    def laptop_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/"

    @property
    def phone_urls(self) -> list[str]:
        return [f"https://{f'[{host}]' if ':' in host else host}:{self.port + 1}/" for host in self.hosts]
