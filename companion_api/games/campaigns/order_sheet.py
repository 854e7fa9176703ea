"""The setup of a Campaign, read from the QR code of a printed order sheet."""

from collections.abc import Sequence

from attrition_tabletop.errors import InputError
from attrition_tabletop.order_code import OrderCode, is_order_code
from companion_api.common.models import Model
from companion_api.games.campaigns.state import Modifiers


class OrderSheet(Model):
    chapter: int | None
    modifiers: Modifiers
    names: tuple[str, str]


def parse_order_sheet(qr_texts: Sequence[str]) -> OrderSheet:
    """Parse the first order code among the `qr_texts` of a photo."""
    if not qr_texts:
        raise InputError("No QR code could be read. Get closer to the one on the order sheet.")
    code = OrderCode.parse(max(qr_texts, key=is_order_code))
    return OrderSheet(
        chapter=code.chapter, modifiers=Modifiers.from_orders(code.modifiers), names=(code.red, code.black)
    )
