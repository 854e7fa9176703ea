"""Card sets that are kept for later games: a parsed sheet, the version before it, and its pictures."""

import time
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Self

from pydantic import Field, ValidationError

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.abilities import LANGUAGE_VERSION
from attrition_tabletop.zones.cards import DECK_SIZE, CardSet
from attrition_tabletop.zones.sheet import Sheet
from companion_api.common.errors import NotFoundError
from companion_api.common.models import Model, derive_id, generate_id
from companion_api.common.storage import SetFile, SetFileRepository
from companion_api.games.zones.setup import SavedCard, SavedGlossary

MAX_SET_COUNT = 100
MAX_SET_BYTES = 2_500_000  # so that a set fits one line of a backup
_CARDS_FILE_NAME = "cards"


class SetCard(SavedCard):
    copies: int = Field(1, ge=0, le=DECK_SIZE)
    deck: str = ""
    picture_focus: tuple[float, float] | None = None
    frame_colour: str = Field("", pattern="^(#[0-9a-f]{6})?$")
    deck_colour: str = Field("", pattern="^(#[0-9a-f]{6})?$")


class SetVersion(Model):
    cards: list[SetCard]
    glossary: SavedGlossary
    picture_names: dict[int, str] = Field(description="For each card that names a picture file, that name.")

    @classmethod
    def from_sheet(cls, sheet: Sheet) -> Self:
        names = {
            card.id: sheet.rows[card.id].read_valid_text("picture")
            for card in sheet.cards
            if not card.picture
        }
        return cls(
            cards=[SetCard.from_card(card) for card in sheet.cards],
            glossary=SavedGlossary.from_glossary(sheet.glossary),
            # A browser gives the name of an uploaded file without its directory.
            picture_names={id: PureWindowsPath(name).name for id, name in names.items() if name},
        )

    def to_card_set(self, pictures: dict[int, bytes] | None = None) -> CardSet:
        glossary = self.glossary.to_glossary()
        cards = (card.to_card(card.deck, glossary, LANGUAGE_VERSION) for card in self.cards)
        return CardSet(
            tuple(replace(card, picture=(pictures or {}).get(card.id, card.picture)) for card in cards)
        )


class SavedSet(Model):
    name: str
    uploaded: float
    notes: list[str]
    current: SetVersion
    earlier: SetVersion | None = None


def get_picture_id(file_name: str) -> str:
    return derive_id(file_name.casefold())


class SetLibrary:
    def __init__(self, files: SetFileRepository) -> None:
        self._files = files

    def list_ids(self) -> list[str]:
        """Return the most recently uploaded first."""
        return [set_id for set_id, name in self._files.list_keys() if name == _CARDS_FILE_NAME]

    def read_set(self, set_id: str) -> SavedSet:
        if not (file := self._files.find(set_id, _CARDS_FILE_NAME)):
            raise NotFoundError("That set has been deleted.")
        try:
            return SavedSet.model_validate_json(file.content)
        except ValidationError as error:
            raise InputError(f"Set {set_id} is damaged. Delete it, and upload its sheet again.") from error

    def save_set(self, name: str, version: SetVersion, notes: list[str], set_id: str | None = None) -> str:
        """Add a set, or a new version of `set_id`, and return its id."""
        stored = self.read_set(set_id) if set_id else None
        if stored is None and len(self.list_ids()) >= MAX_SET_COUNT:
            raise InputError(f"There is room for {MAX_SET_COUNT} sets. Delete one first.")
        if set_id and stored and stored.current == version:
            return set_id
        now, set_id = time.time(), set_id or generate_id()
        saved = SavedSet(
            name=name, uploaded=now, notes=notes, current=version, earlier=stored.current if stored else None
        )
        content = saved.model_dump_json().encode()
        if len(content) > MAX_SET_BYTES:
            raise InputError(f"The cards have more than {MAX_SET_BYTES:,} bytes of text. Split the sheet.")
        self._replace_file(SetFile(set_id, _CARDS_FILE_NAME, now, content))
        return set_id

    def save_picture(self, set_id: str, file_name: str, content: bytes) -> None:
        picture_id = get_picture_id(file_name)
        if picture_id not in map(get_picture_id, self.read_set(set_id).current.picture_names.values()):
            raise InputError(f"No card of the set names {file_name!r} in its picture column.")
        stored = self._files.find(set_id, picture_id)
        if not stored or stored.content != content:
            self._replace_file(SetFile(set_id, picture_id, time.time(), content))

    def _replace_file(self, file: SetFile) -> None:
        """A restored file can come from a device whose clock is ahead, and must still be replaceable."""
        stored = self._files.find(file.set_id, file.name)
        self._files.save(
            file._replace(touched=max(file.touched, stored.touched + 1e-3) if stored else file.touched)
        )

    def list_picture_ids(self, set_id: str) -> set[str]:
        return {name for id, name in self._files.list_keys() if id == set_id and name != _CARDS_FILE_NAME}

    def find_picture(self, set_id: str, picture_id: str) -> bytes | None:
        file = self._files.find(set_id, picture_id)
        return file.content if file and picture_id != _CARDS_FILE_NAME else None

    def read_pictures(
        self, set_id: str, version: SetVersion, until: float = float("inf")
    ) -> dict[int, bytes]:
        """Return the pictures by card id, without those that were uploaded after `until`."""
        files = {
            id: self._files.find(set_id, get_picture_id(name)) for id, name in version.picture_names.items()
        }
        return {id: file.content for id, file in files.items() if file and file.touched <= until}

    def delete_set(self, set_id: str) -> None:
        for name in (*self.list_picture_ids(set_id), _CARDS_FILE_NAME):
            self._files.delete(set_id, name)
