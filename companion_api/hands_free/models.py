"""The camera's responses and notices."""

from pydantic import Field

from companion_api.common.models import Model


class Outline(Model):
    """One detected index. Lengths are fractions of the frame's width."""

    label: str
    sure: bool
    x: float
    y: float
    size: float


class FrameResult(Model):
    outlines: list[Outline] = Field(default=[])
    framing: str = Field(
        default="unknown", description="`unknown`, `good`, `too_flat`, `too_far`, `too_dark` or `blind`."
    )
    advice: str = ""
    aim: str = Field(default="", description="How to turn the camera towards the latest cards, if needed.")
    is_resting: bool = Field(default=False, description="No card is arriving: half the frame rate is enough.")


class Announcement(Model):
    """The table's `camera` notice: the latest result, for the phone to speak."""

    id: str
    revision: int
    words: str
    cards: list[str] = Field(description="The names of the cards that have just been turned.")
