"""The Hall of Valor as the page shows it, for a career or for one Campaign."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from pydantic import Field

from attrition_tabletop.core.cards import Card
from attrition_tabletop.hall_of_valor import RECORD_TITLES, service_records
from companion_api.common.models import Model
from companion_api.common.storage import Tally
from companion_api.games.campaigns.fields import CardCode
from companion_api.games.campaigns.fog_of_war import require_unsealed
from companion_api.games.campaigns.state import CampaignWar, State


class Record(Model):
    card: CardCode
    counts: dict[str, int]


class Hall(Model):
    titles: dict[str, str] = Field(default=RECORD_TITLES, description="What each of the counts is called.")
    records: list[Record] = Field(description="The most confirmed casualties first.")


class Rival(Model):
    card: CardCode
    defeats: int


class ServiceRecord(Model):
    counts: dict[str, int] = Field(description="By title.")
    rivals: list[Rival] = Field(description="The cards that defeated it, the most frequent first.")


def tally_service_records(wars: Iterable[CampaignWar], seat: int) -> Tally:
    """Keys are like `KH confirmed_casualties` in `hall`, and like `KH AS` (loser, winner) in `rivals`."""
    hall, rivals = Counter[str](), Counter[str]()
    for entry in wars:
        for card, record in service_records(entry.war, entry.get_side(seat)).items():
            hall.update(
                {f"{card} {name}": count for name in RECORD_TITLES if (count := getattr(record, name))}
            )
            rivals.update({f"{card} {rival}": count for rival, count in record.rivals.items()})
    return {"hall": hall, "rivals": rivals}


def tally_campaign_valor(state: State, seat: int) -> Tally:
    """Return one Campaign's service records. Unlike a career's, they include the running War."""
    require_unsealed(state, "the Hall of Valor")
    return tally_service_records(
        (entry for entry in state.wars if entry.war.finished or not entry.war.outcome), seat
    )


def build_hall(tally: Counter[str]) -> Hall:
    by_card: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for key, count in tally.items():
        code, name = key.split()
        by_card[code][name] = count
    records = [Record(card=Card(code), counts=counts) for code, counts in by_card.items()]
    records.sort(key=lambda record: (-record.counts.get("confirmed_casualties", 0), record.card.number))
    return Hall(records=records)


def build_service_record(card: Card, tally: Counter[str], rivals: Counter[str]) -> ServiceRecord:
    prefix = f"{card} "
    defeats = sorted(
        (-count, Card(key[len(prefix) :])) for key, count in rivals.items() if key.startswith(prefix)
    )
    return ServiceRecord(
        counts={title: tally[prefix + name] for name, title in RECORD_TITLES.items()},
        rivals=[Rival(card=rival, defeats=-count) for count, rival in defeats],
    )
