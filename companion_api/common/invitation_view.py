"""An invitation as the page shows it: join links, their QR codes and connection advice."""

from pydantic import Field

from companion_api.common import joining
from companion_api.common.addresses import Addresses
from companion_api.common.models import Model


class Link(Model):
    url: str
    qr: list[str] = Field(description="The rows of its QR code, 1 for a dark square.")


class Invitation(Model):
    links: list[Link] = Field(description="One for each of the laptop's addresses, most likely first.")
    code: str = Field(description="The key in the links.")
    advice: str | None
    troubles: list[str]


def build_invitation(addresses: Addresses, urls: list[str], key: str) -> Invitation:
    return Invitation(
        links=[
            Link(
                url=url, qr=["".join("01"[is_dark] for is_dark in row) for row in joining.encode_qr_code(url)]
            )
            for url in urls
        ],
        code=key,
        advice=joining.get_advice(addresses),
        troubles=joining.list_troubleshooting_steps(addresses),
    )
