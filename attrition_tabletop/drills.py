"""The Rules of Engagement: six short demonstrations, each played by the referee."""

from dataclasses import dataclass
from typing import NamedTuple

from attrition_tabletop.chronicle import Entry, chronicle
from attrition_tabletop.notation import play, read_war
from attrition_tabletop.war import War
from attrition_tabletop.words import read_words


class Frame(NamedTuple):
    move: str
    caption: str
    """The caption of the scene that contains this frame."""
    war: War
    """The state after the move."""
    entry: Entry
    """The Chronicle entry of the current turn, or of the result."""
    table: tuple[str, ...]
    """The codes of the cards shown in this turn, including after it is settled."""


@dataclass(frozen=True)
class Scene:
    caption: str
    moves: tuple[str, ...]
    setup: str | None = None
    """The initial state in War notation. If None, the scene continues from the previous one."""


@dataclass(frozen=True)
class Drill:
    key: str
    title: str
    summary: str
    scenes: tuple[Scene, ...]
    shows_boneyard: bool = False

    def frames(self) -> tuple[Frame, ...]:
        """Return one frame for each move."""
        war, frames = War(), []
        for scene in self.scenes:
            if scene.setup is not None:
                war = read_war(scene.setup)
            for move in scene.moves:
                war = play(war, move)
                turn = war.turn if war.turn.cards else war.turns[-1]
                table = tuple(card.code for card in (*turn.cards, *turn.hidden) if card)
                frames.append(Frame(move, scene.caption, war, chronicle(war)[-1], table))
        return tuple(frames)


def _load_drills() -> tuple[Drill, ...]:
    return tuple(
        Drill(
            key,
            drill["title"],
            drill["summary"],
            tuple(
                Scene(scene["caption"], tuple(scene["moves"].split()), scene.get("setup"))
                for scene in drill["scenes"]
            ),
            drill.get("shows_boneyard", False),
        )
        for key, drill in read_words("drills").items()
    )


DRILLS = _load_drills()
