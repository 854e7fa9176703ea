"""A player's progress through the solo story, read from the career."""

from collections import Counter
from dataclasses import dataclass

from attrition_tabletop.campaign import CAMPAIGN_WAR_COUNT, CHAPTERS
from attrition_tabletop.commanders import Commander
from attrition_tabletop.errors import InputError
from attrition_tabletop.story import STORY_WARS
from attrition_tabletop.story.dossiers import Acquaintance
from companion_api.careers.summaries import make_opponent_key
from companion_api.common.storage import CareerRepository
from companion_api.games.campaigns.state import Player


@dataclass(frozen=True)
class StoryProgress:
    finished_war_count: int
    """The highest number among the story's Wars that the player has finished, won or not."""
    versus: Counter[str]

    def is_unlocked(self, chapter: int | None) -> bool:
        """A `chapter` of None means custom Campaigns."""
        return self.finished_war_count >= ((chapter - 1) * CAMPAIGN_WAR_COUNT if chapter else STORY_WARS)

    def require_unlocked(self, chapter: int | None) -> None:
        if not self.is_unlocked(chapter):
            subject = f"Chapter {CHAPTERS[chapter - 1].numeral}" if chapter else "a custom Campaign"
            previous = CHAPTERS[chapter - 2 if chapter else -1]
            raise InputError(f"{subject} opens when you have finished Chapter {previous.numeral}, won or not")

    def get_acquaintance(self, commander: Commander) -> Acquaintance:
        key = make_opponent_key(Player(name=commander.name))
        won, lost, tied = (self.versus[f"{key} {result}"] for result in ("won", "lost", "tied"))
        return Acquaintance(self.finished_war_count, won + lost + tied, won)


def read_progress(repository: CareerRepository, profile_id: str | None) -> StoryProgress:
    story, versus = (repository.read_section(profile_id or "", section) for section in ("story", "versus"))
    return StoryProgress(max(map(int, story), default=0), versus)
