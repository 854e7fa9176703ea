import re

import pytest

from attrition_tabletop import (
    CHAPTERS,
    COMMANDERS,
    InputError,
    story,
)
from attrition_tabletop.story.dossiers import Acquaintance, dossier
from attrition_tabletop.story.script import load_script

WARS = [(chapter, war) for chapter in range(1, 5) for war in range(1, 4)]


@pytest.mark.parametrize(("chapter", "war"), WARS)
def test_each_war_has_briefing_and_question(chapter, war):
    commander = COMMANDERS[CHAPTERS[chapter - 1].commanders[war - 1]]
    names = (commander.short_name, "the Prince", "the tyromancer")
    assert any(name in " ".join(story.war_briefing(chapter, war).paragraphs) for name in names)
    assert story.testimony(chapter, war).title.endswith("?")


def test_initially_visible_text_has_no_spoilers():
    texts = [*story.SETTING, *map(story.chapter_orders, range(1, 5))]
    for key in COMMANDERS:
        texts += story.profile(key)
        texts += [record.text if record.is_open(Acquaintance()) else record.hint for record in dossier(key)]
        texts += [line for lines in load_script(key)["lines"].values() for line in lines]
    assert not re.search(r"\b(sieve|hay|dust|forgery)\b", " ".join(texts), re.IGNORECASE)


def test_invalid_chapter_war_or_commander_is_rejected():
    for call in (
        lambda: story.war_briefing(1, 0),
        lambda: story.chapter_ending(5),
        lambda: story.profile("odile"),
    ):
        with pytest.raises(InputError):
            call()
