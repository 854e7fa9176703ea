"""Which Wars of a table can be reviewed, and which cached reviews still describe them."""

from typing import NamedTuple

from attrition_tabletop.campaign import Score
from attrition_tabletop.core.cards import RED, Side
from attrition_tabletop.notation import write_war
from attrition_tabletop.war import War
from companion_api.careers.summaries import list_finished_wars
from companion_api.common.errors import ForbiddenError, NotFoundError
from companion_api.common.models import derive_id
from companion_api.common.reviews import ReviewRepository
from companion_api.games.campaigns.state import State


class ReviewSubject(NamedTuple):
    """All that a review depends on."""

    war: War
    red_score: Score
    first_side: Side

    @property
    def fingerprint(self) -> str:
        return derive_id(f"{write_war(self.war)}{tuple(self.red_score)}{self.first_side}")


def is_war_running(state: State) -> bool:
    return state.is_started and state.war.outcome is None


def list_subjects(state: State) -> list[ReviewSubject]:
    """Return one subject for each finished War."""
    campaign, subjects = state.campaign, []
    for index, entry in enumerate(list_finished_wars(state)):
        score = Score(
            campaign.margins()[:index], campaign.rules.war_count - index - 1, campaign.orders.total_war
        )
        red_score = score if entry.first_side is RED else score.opposite
        subjects.append(ReviewSubject(entry.war, red_score, entry.first_side))
    return subjects


def get_subject(state: State, war_number: int) -> ReviewSubject:
    """Return the finished War `war_number`, unless any War is being fought at the table."""
    if is_war_running(state):
        raise ForbiddenError("A review is not available during a War. Finish this War first.")
    subjects = list_subjects(state)
    if not 1 <= war_number <= len(subjects):
        raise NotFoundError(f"War {war_number} has not been finished at this table.")
    return subjects[war_number - 1]


def delete_outdated_reviews(repository: ReviewRepository, table_id: str, state: State) -> None:
    """Delete the cached reviews of Wars that have since been undone or corrected."""
    if records := repository.list_records(table_id):
        current_keys = {
            (number, subject.fingerprint) for number, subject in enumerate(list_subjects(state), 1)
        }
        for record in records:
            if (record.war_number, record.fingerprint) not in current_keys:
                repository.delete(record)
