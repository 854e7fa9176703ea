"""The solo story's chapters and pages, as far as a player has unlocked them."""

from itertools import islice, product

from pydantic import Field

from attrition_tabletop.campaign import CAMPAIGN_WAR_COUNT, CHAPTERS
from attrition_tabletop.commanders import COMMANDERS, OPPONENTS
from companion_api.careers.dossiers import CommanderCard, build_commander_card
from companion_api.careers.story_progress import StoryProgress, read_progress
from companion_api.common.models import Model
from companion_api.common.storage import Storage, TableRow
from companion_api.games.campaigns.state import Modifiers
from companion_api.games.solo.game import SOLO
from companion_api.games.solo.pages import Page, list_closing_pages, list_opening_pages


class ChapterView(Model):
    number: int
    numeral: str
    title: str
    modifiers: Modifiers
    commanders: tuple[str, ...]
    open: bool
    finished: bool


class Story(Model):
    profile: str | None = Field(description="The id of the profile whose progress this is.")
    wars_finished: int
    chapters: list[ChapterView]
    custom_open: bool
    commanders: list[CommanderCard] = Field(description="The sixth is listed once `custom_open` is true.")
    unfinished: TableRow | None = Field(description="The most recently changed unfinished solo Campaign.")


def read_story(storage: Storage, profile_id: str | None) -> Story:
    progress = read_progress(storage.careers, profile_id)
    chapters = [
        ChapterView(
            number=chapter.number,
            numeral=chapter.numeral,
            title=chapter.title,
            modifiers=Modifiers.from_orders(chapter.orders),
            commanders=chapter.commanders,
            open=progress.is_unlocked(chapter.number),
            finished=progress.finished_war_count >= chapter.number * CAMPAIGN_WAR_COUNT,
        )
        for chapter in CHAPTERS
    ]
    opponents = OPPONENTS if progress.is_unlocked(None) else COMMANDERS
    return Story(
        profile=profile_id,
        wars_finished=progress.finished_war_count,
        chapters=chapters,
        custom_open=progress.is_unlocked(None),
        commanders=[build_commander_card(commander, progress) for commander in opponents.values()],
        unfinished=next(iter(storage.tables.list_unfinished_rows(SOLO.name, profile_id or "")), None),
    )


def list_unlocked_pages(progress: StoryProgress) -> list[Page]:
    wars = product((chapter.number for chapter in CHAPTERS), range(1, CAMPAIGN_WAR_COUNT + 1))
    return [
        page
        for war in islice(wars, progress.finished_war_count)
        for page in (*list_opening_pages(*war), *list_closing_pages(*war))
    ]
