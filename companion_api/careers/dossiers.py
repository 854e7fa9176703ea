"""The commanders' Dossiers, with the records that a player's progress has unlocked."""

from pydantic import Field

from attrition_tabletop import story
from attrition_tabletop.commanders import OPPONENTS, Commander
from attrition_tabletop.story import dossiers
from companion_api.careers.story_progress import StoryProgress
from companion_api.common.models import Model


class CommanderCard(Model):
    key: str
    name: str
    short_name: str
    title: str
    origin: str
    habit: str
    motto: str
    fought: int = Field(description="Wars that the player has finished against him.")
    beaten: int
    records_open: int
    records: int


class DossierRecord(Model):
    kind: str
    badge: str
    badge_name: str
    title: str
    text: str
    see: str | None = Field(description="The key of a commander with a related Dossier.")
    see_name: str | None
    reading_title: str | None
    reading_url: str | None


class SealedRecord(Model):
    kind: str
    hint: str


class Dossier(Model):
    commander: CommanderCard
    records: list[DossierRecord]
    sealed: list[SealedRecord]


def build_dossier(commander: Commander, progress: StoryProgress) -> Dossier:
    acquaintance, records = progress.get_acquaintance(commander), dossiers.dossier(commander.key)
    return Dossier(
        commander=build_commander_card(commander, progress),
        records=[_build_record(record) for record in records if record.is_open(acquaintance)],
        sealed=[
            SealedRecord(kind=dossiers.KINDS[record.kind], hint=record.hint)
            for record in records
            if not record.is_open(acquaintance)
        ],
    )


def build_commander_card(commander: Commander, progress: StoryProgress) -> CommanderCard:
    acquaintance, records = progress.get_acquaintance(commander), dossiers.dossier(commander.key)
    return CommanderCard(
        key=commander.key,
        name=commander.name,
        short_name=commander.short_name,
        title=commander.title,
        origin=commander.origin,
        habit=commander.habit,
        motto=story.profile(commander.key).motto,
        fought=acquaintance.fought,
        beaten=acquaintance.beaten,
        records_open=sum(record.is_open(acquaintance) for record in records),
        records=len(records),
    )


def _build_record(record: dossiers.Record) -> DossierRecord:
    reading_title, reading_url = record.reading or (None, None)
    return DossierRecord(
        kind=dossiers.KINDS[record.kind],
        badge=record.badge,
        badge_name=dossiers.BADGES[record.badge],
        title=record.title,
        text=record.text,
        see=record.see,
        see_name=record.see and OPPONENTS[record.see].short_name,
        reading_title=reading_title,
        reading_url=reading_url,
    )
