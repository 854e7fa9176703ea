"""The base class of every model that is sent or saved, and the field types that the games share."""

import hashlib
import re
import secrets
import unicodedata
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from companion_api.common.limits import MAX_NAME_LENGTH, MAX_TITLE_LENGTH

# A name pasted from a phone's contacts can contain these, and they reverse the text that follows.
_BIDI_CONTROLS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def from_model(cls, model: BaseModel) -> Self:
        """Return this class's fields of `model`, which has more."""
        return cls(**{name: getattr(model, name) for name in cls.model_fields})


def _normalize_name(name: str, max_length: int = MAX_NAME_LENGTH) -> str:
    name = unicodedata.normalize("NFC", " ".join(_BIDI_CONTROLS.sub("", name).split()))
    categories = set(map(unicodedata.category, name))
    if "Cc" in categories:
        raise ValueError("cannot contain control characters")
    if not any(category[0] in "LNPS" for category in categories):
        raise ValueError("cannot be blank")
    if len(name) > max_length:
        raise ValueError(f"has more than {max_length} characters")
    return name


Name = Annotated[
    str, StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH), AfterValidator(_normalize_name)
]
Title = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_TITLE_LENGTH),
    AfterValidator(lambda title: _normalize_name(title, MAX_TITLE_LENGTH)),
]
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


def generate_id() -> str:
    return secrets.token_hex(6)


def derive_id(seed: str) -> str:
    """Return an id that is the same for `seed` on every host."""
    return hashlib.sha256(seed.encode()).hexdigest()[:12]
