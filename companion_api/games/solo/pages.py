"""The story pages that are shown before and after each War."""

from typing import Literal

from attrition_tabletop import story
from attrition_tabletop.campaign import CAMPAIGN_WAR_COUNT, CHAPTERS
from companion_api.common.models import Model
from companion_api.games.solo.state import SoloState


class Page(Model):
    """Part of the story. In its paragraphs, `*stars*` mark italics."""

    kind: Literal["setting", "chapter", "briefing", "testimony", "ending"]
    rubric: str
    title: str
    paragraphs: tuple[str, ...]
    commander: str | None = None


def list_opening_pages(chapter_number: int, war_number: int) -> list[Page]:
    chapter, pages = CHAPTERS[chapter_number - 1], []
    if (chapter_number, war_number) == (1, 1):
        pages.append(
            Page(kind="setting", rubric="Mont-Rouge", title="The Witness Wheels", paragraphs=story.SETTING)
        )
    if war_number == 1:
        introduction = story.chapter_briefing(chapter_number)._asdict()
        pages.append(Page(kind="chapter", rubric=f"Chapter {chapter.numeral}", **introduction))
    briefing = story.war_briefing(chapter_number, war_number)._asdict()
    rubric, commander_key = f"Chapter {chapter.numeral}, War {war_number}", chapter.commanders[war_number - 1]
    return [*pages, Page(kind="briefing", rubric=rubric, commander=commander_key, **briefing)]


def list_closing_pages(chapter_number: int, war_number: int) -> list[Page]:
    chapter, testimony = CHAPTERS[chapter_number - 1], story.testimony(chapter_number, war_number)._asdict()
    commander_key = chapter.commanders[war_number - 1]
    pages = [Page(kind="testimony", rubric="The question", commander=commander_key, **testimony)]
    if war_number == CAMPAIGN_WAR_COUNT:
        ending = story.chapter_ending(chapter_number)._asdict()
        pages.append(Page(kind="ending", rubric=f"End of Chapter {chapter.numeral}", **ending))
    return pages


def list_current_pages(state: SoloState) -> list[Page]:
    chapter_number, war_number, commander = state.setup.chapter, state.war_number, state.commander
    if state.is_started:
        return list_closing_pages(chapter_number, war_number) if chapter_number and state.war.finished else []
    if chapter_number:
        return list_opening_pages(chapter_number, war_number)
    profile = story.profile(commander.key)
    introduction = Page(
        kind="chapter", rubric=str(state.campaign_at_war_start.orders), **story.custom_briefing()._asdict()
    )
    briefing = Page(
        kind="briefing",
        rubric=f"War {war_number}",
        title=commander.name,
        paragraphs=(profile.summary, profile.advice),
        commander=commander.key,
    )
    return [introduction, briefing] if war_number == 1 else [briefing]
