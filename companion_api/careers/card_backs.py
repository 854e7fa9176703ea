"""Tokens and the card backs that they buy. A purchase stays if its tokens are later undone."""

from attrition_tabletop.card_art import BACKS, DEFAULT_BACK
from attrition_tabletop.errors import InputError
from companion_api.common.errors import NotFoundError
from companion_api.common.models import Model
from companion_api.common.profiles import Profile
from companion_api.common.storage import Storage

# The first back is free, and each later one costs one token more.
PRICES = {key: price for price, key in enumerate(BACKS)}


class CardBack(Model):
    key: str
    name: str
    blurb: str
    price: int
    owned: bool
    worn: bool


class Inventory(Model):
    tokens: int
    backs: list[CardBack]


def read_inventory(storage: Storage, profile: Profile) -> Inventory:
    purchases = storage.profiles.get_purchases(profile.id)
    earned_tokens = storage.careers.read_section(profile.id, "totals")["tokens"]
    backs = [
        CardBack(
            key=key,
            name=back.name,
            blurb=back.blurb,
            price=PRICES[key],
            owned=key in purchases or not PRICES[key],
            worn=key == (profile.back or DEFAULT_BACK),
        )
        for key, back in BACKS.items()
    ]
    return Inventory(tokens=max(0, earned_tokens - sum(purchases.values())), backs=backs)


def select_back(storage: Storage, profile: Profile, key: str) -> None:
    """Make `key` the profile's card back, and buy it if it is not owned."""
    inventory = read_inventory(storage, profile)
    back = next((back for back in inventory.backs if back.key == key), None)
    if back is None:
        raise NotFoundError("There is no such card back.")
    with storage.transaction():
        if not back.owned:
            if inventory.tokens < back.price:
                raise InputError(
                    f"{back.name} costs {back.price}, and {profile.name} has {inventory.tokens}."
                )
            storage.profiles.add_purchases(profile.id, {key: back.price})
        storage.profiles.update(profile.model_copy(update={"back": key}))
