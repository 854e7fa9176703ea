"""The instructions and the QR code for joining, shared by the terminal and the page."""

from functools import lru_cache

import qrcode

from companion_api.common.addresses import Addresses

CERTIFICATE_ADVICE = (
    "Each phone warns once that the connection is not private, because this laptop made its own certificate. "
    "On Android tap Advanced, then Proceed; on an iPhone tap Show Details, then “visit this website”. "
    "Nothing is installed, and nothing leaves your network."
)
NO_NETWORK_ADVICE = (
    "This laptop seems to be on no network, or --host keeps it to itself, so phones may not reach it. Join a "
    "Wi-Fi network or a phone's hotspot (no internet is needed), and a new code appears. The laptop's own "
    "page works now."
)
TROUBLESHOOTING_STEPS = (
    "Put the phones on the same Wi-Fi as the laptop, and turn off any VPN.",
    "Let Python through the laptop's firewall, at port {port}.",
    "Guest and hotel Wi-Fi keep devices apart. Turn on one phone's hotspot, join it with the laptop and "
    "the other phones, and scan the new code.",
)


def get_advice(addresses: Addresses) -> str | None:
    if not addresses.has_network:
        return NO_NETWORK_ADVICE
    return CERTIFICATE_ADVICE if addresses.is_self_signed else None


def list_troubleshooting_steps(addresses: Addresses) -> list[str]:
    return [step.format(port=addresses.port + 1) for step in TROUBLESHOOTING_STEPS]


@lru_cache(maxsize=256)
def encode_qr_code(link: str) -> list[list[bool]]:
    """Return the code's modules, True for dark, including the quiet zone."""
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=2)
    code.add_data(link)
    return [[bool(module) for module in row] for row in code.get_matrix()]
