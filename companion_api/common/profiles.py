"""Player profiles. A profile has a name and no account."""

import re
import unicodedata
from typing import Protocol

from companion_api.common.errors import NotFoundError
from companion_api.common.models import Id, Model, Name, generate_id

_APOSTROPHES = re.compile("[‘’‛ʻʼ`´′]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE_CHARACTERS = re.compile("[\u00ad\u200b-\u200d\u2060\ufe00-\ufe0f\ufeff]")


class Profile(Model):
    id: Id
    name: Name
    back: Id | None = None


def make_name_key(name: str) -> str:
    """Return a key that is equal for the spellings of a name that different keyboards produce."""
    key = unicodedata.normalize("NFKC", _APOSTROPHES.sub("'", name)).casefold()
    return _INVISIBLE_CHARACTERS.sub("", _DASHES.sub("-", key))


class ProfileRepository(Protocol):
    change_count: int
    """Increases with each change of a profile or an alias, so that a cache of names can detect it."""

    def list_all(self) -> list[Profile]: ...

    def find_by_id(self, profile_id: str) -> Profile | None: ...

    def find_by_name(self, name: str) -> Profile | None:
        """Return a profile with the same name key, preferring one that differs only in letter case."""

    def find_by_alias(self, alias_id: str) -> Profile | None:
        """Return the profile that absorbed the profile `alias_id`."""

    def list_aliases(self, profile_id: str) -> list[str]:
        """Return the ids of the profiles that `profile_id` absorbed."""

    def add(self, profile: Profile) -> None: ...

    def update(self, profile: Profile) -> None: ...

    def delete(self, profile_id: str) -> None: ...

    def add_alias(self, alias_id: str, profile_id: str) -> None:
        """Make `alias_id`, and each of its own aliases, an alias of `profile_id`."""

    def get_purchases(self, profile_id: str) -> dict[str, int]:
        """Return the price paid for each card back."""

    def add_purchases(self, profile_id: str, prices: dict[str, int]) -> None:
        """Add the card backs that the profile does not own yet."""

    def get_by_id(self, profile_id: str) -> Profile:
        if profile := self.find_by_id(profile_id):
            return profile
        raise NotFoundError("There is no such profile here.")

    def get_or_create(self, name: str) -> Profile:
        if not (profile := self.find_by_name(name)):
            self.add(profile := Profile(id=generate_id(), name=name))
        return profile
