"""The story text before and after each War, and each commander's profile."""

from typing import Any, NamedTuple

from attrition_tabletop.campaign import CAMPAIGN_WAR_COUNT, CHAPTERS
from attrition_tabletop.commanders import commander
from attrition_tabletop.errors import InputError
from attrition_tabletop.story.script import load_script

STORY_WARS = len(CHAPTERS) * CAMPAIGN_WAR_COUNT


class Briefing(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]


class Profile(NamedTuple):
    motto: str
    summary: str
    advice: str
    """Advice for playing against this commander."""


def _split_paragraphs(text: str) -> tuple[str, ...]:
    return tuple(text.split("\n\n"))


SETTING = _split_paragraphs(load_script("chapters")["setting"])
"""The story's premise, without spoilers."""


def chapter_briefing(chapter: int) -> Briefing:
    text = _get_chapter_script(chapter)["briefing"]
    return Briefing(CHAPTERS[chapter - 1].title, _split_paragraphs(text))


def chapter_orders(chapter: int) -> str:
    """Return the chapter's short briefing, without spoilers."""
    return str(_get_chapter_script(chapter)["orders"])


def chapter_ending(chapter: int) -> Briefing:
    """Return the text that follows the chapter's third War, whatever its result."""
    text = _get_chapter_script(chapter)["ending"]
    return Briefing(
        "The file is closed" if chapter == len(CHAPTERS) else "The Clerk's note", _split_paragraphs(text)
    )


def war_briefing(chapter: int, war: int) -> Briefing:
    war_script = _get_war_script(chapter, war)
    return Briefing(war_script["title"], _split_paragraphs(war_script["briefing"]))


def testimony(chapter: int, war: int) -> Briefing:
    """Return the question that the commander is asked after the War, and his answer."""
    war_script = _get_war_script(chapter, war)
    return Briefing(war_script["question"], _split_paragraphs(war_script["testimony"]))


def custom_briefing() -> Briefing:
    return Briefing("Manoeuvres", _split_paragraphs(load_script("chapters")["custom"]))


def profile(key: str) -> Profile:
    return Profile(**load_script(commander(key).key)["profile"])


def _get_chapter_script(chapter: int) -> Any:
    if not 1 <= chapter <= len(CHAPTERS):
        raise InputError(f"the story has chapters 1 to {len(CHAPTERS)}, not {chapter}")
    return load_script("chapters")["chapters"][chapter - 1]


def _get_war_script(chapter: int, war: int) -> Any:
    if not 1 <= war <= CAMPAIGN_WAR_COUNT:
        raise InputError(f"a chapter has Wars 1 to {CAMPAIGN_WAR_COUNT}, not {war}")
    return _get_chapter_script(chapter)["wars"][war - 1]
