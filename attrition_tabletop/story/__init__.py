"""The Mont-Rouge story: briefings, the commanders' reactions and their Dossiers."""

from attrition_tabletop.story.briefings import (
    SETTING,
    STORY_WARS,
    Briefing,
    Profile,
    chapter_briefing,
    chapter_ending,
    chapter_orders,
    custom_briefing,
    profile,
    testimony,
    war_briefing,
)

__all__ = [
    "SETTING",
    "STORY_WARS",
    "Briefing",
    "Profile",
    "chapter_briefing",
    "chapter_ending",
    "chapter_orders",
    "custom_briefing",
    "profile",
    "testimony",
    "war_briefing",
]
