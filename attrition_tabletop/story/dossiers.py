"""The commanders' Dossiers. Only finished Wars unlock records, so none reveals a running War."""

from typing import Any, NamedTuple

from attrition_tabletop.campaign import CAMPAIGN_WAR_COUNT, CHAPTERS
from attrition_tabletop.commanders import commander
from attrition_tabletop.messages import format_count
from attrition_tabletop.story.script import load_script

KINDS = {
    "overview": "Overview",
    "mont_rouge_record": "Mont-Rouge Record",
    "known_associations": "Known Associations",
    "campaign_notes": "Campaign Notes",
    "archived_statement": "Archived Statement",
}
BADGES = {
    "documented": "Documented",
    "attributed_interpretation": "Attributed interpretation",
    "prophetic_metaphor": "Prophetic metaphor",
}


class Acquaintance(NamedTuple):
    """A player's progress with one commander."""

    story: int = 0
    """The number of finished story Wars, against any commander."""
    fought: int = 0
    """The number of finished Wars against this commander."""
    beaten: int = 0


class Reading(NamedTuple):
    title: str
    url: str


class Record(NamedTuple):
    kind: str
    badge: str
    title: str
    text: str
    needs: Acquaintance
    see: str | None
    """The key of a commander whose Dossier is related."""
    reading: Reading | None

    def is_open(self, so_far: Acquaintance) -> bool:
        return all(actual >= required for actual, required in zip(so_far, self.needs, strict=True))

    @property
    def hint(self) -> str:
        """The unlock condition, without spoilers."""
        if self.needs.story:
            chapter, war = divmod(self.needs.story - 1, CAMPAIGN_WAR_COUNT)
            return f"Finish War {war + 1} of Chapter {CHAPTERS[chapter].numeral}."
        if self.needs.beaten:
            return f"Win {format_count(self.needs.beaten, 'War')} against him."
        return f"Finish {format_count(self.needs.fought, 'War')} against him."


def dossier(key: str) -> tuple[Record, ...]:
    """Return all records of commander `key`, locked or not."""
    return tuple(map(_parse_record, load_script(commander(key).key)["dossier"]))


def _parse_record(fields: dict[str, Any]) -> Record:
    needs = Acquaintance(*(fields.get(name, 0) for name in Acquaintance._fields))
    reading = Reading(**fields["reading"]) if "reading" in fields else None
    return Record(
        fields["kind"], fields["badge"], fields["title"], fields["text"], needs, fields.get("see"), reading
    )
