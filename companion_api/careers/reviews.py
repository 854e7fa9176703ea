"""Reviews of a table's finished Wars. Each request computes one turn, so that no request takes long."""

import asyncio
from collections import OrderedDict

from pydantic import Field

from attrition_tabletop.analysis.ratings import Review, ReviewStep
from attrition_tabletop.core.cards import RED
from companion_api.careers.review_subjects import ReviewSubject, get_subject
from companion_api.careers.review_view import WarReview, build_war_review
from companion_api.careers.summaries import list_finished_wars
from companion_api.common.errors import NotFoundError
from companion_api.common.models import Model
from companion_api.common.ports import Executor
from companion_api.common.reviews import ReviewRecord
from companion_api.games.campaigns.state import State
from companion_api.games.solo.state import SoloSetup
from companion_api.tables.manager import TableManager

MAX_UNFINISHED_REVIEW_COUNT = 100


class ReviewProgress(Model):
    fraction: float = Field(description="How much of the review has been computed, from 0 to 1.")
    review: WarReview | None = Field(description="Null until `fraction` is 1.")
    red_name: str
    black_name: str
    war_count: int = Field(description="The number of finished Wars at the table.")


class _UnfinishedReview:
    def __init__(self, subject: ReviewSubject) -> None:
        self._subject = subject
        self._steps: list[ReviewStep] = []
        self.fraction = 0.0

    def compute_step(self) -> Review | None:
        """Compute the next step, and return the review if that was the last."""
        # numpy is slow to import, and the standalone app downloads it on first use.
        from attrition_tabletop.analysis.review import Reviewer

        reviewer = Reviewer(self._subject.war, score=self._subject.red_score)
        if len(self._steps) < reviewer.step_count:
            self._steps.append(reviewer.compute_step(len(self._steps)))
        self.fraction = len(self._steps) / reviewer.step_count
        return reviewer.build_review(self._steps) if self.fraction == 1 else None


class ReviewService:
    def __init__(self, tables: TableManager, executor: Executor) -> None:
        self._tables, self._repository, self._executor = tables, tables.storage.reviews, executor
        self._unfinished: OrderedDict[str, _UnfinishedReview] = OrderedDict()
        # All tables share one turn at a time, which leaves the other workers to photos and PDFs.
        self._lock = asyncio.Lock()

    async def advance_review(self, table_id: str, war_number: int) -> ReviewProgress:
        """Compute one more turn of the review, unless it is cached, and return the progress."""
        if (progress := self._read_progress(table_id, war_number)).review:
            return progress
        async with self._lock:
            subject = get_subject(self._get_state(table_id), war_number)
            result = await self._executor.run(self._get_unfinished(subject).compute_step)
            # The War can have been undone or corrected during the step.
            if result and get_subject(self._get_state(table_id), war_number) == subject:
                review_json = build_war_review(result, subject.first_side).model_dump_json()
                self._repository.save(ReviewRecord(table_id, war_number, subject.fingerprint, review_json))
        return self._read_progress(table_id, war_number)

    def _read_progress(self, table_id: str, war_number: int) -> ReviewProgress:
        state = self._get_state(table_id)
        subject = get_subject(state, war_number)
        record = next(
            (record for record in self._repository.list_records(table_id) if record.war_number == war_number),
            None,
        )
        names = [player.name for player in state.setup.players]
        if isinstance(state.setup, SoloSetup):
            names[1] = state.setup.opponents[war_number - 1].short_name
        red_name, black_name = names if subject.first_side is RED else reversed(names)
        return ReviewProgress(
            fraction=1 if record else self._get_unfinished(subject).fraction,
            review=WarReview.model_validate_json(record.review_json) if record else None,
            red_name=red_name,
            black_name=black_name,
            war_count=len(list_finished_wars(state)),
        )

    def _get_unfinished(self, subject: ReviewSubject) -> _UnfinishedReview:
        fingerprint = subject.fingerprint
        unfinished = self._unfinished.setdefault(fingerprint, _UnfinishedReview(subject))
        self._unfinished.move_to_end(fingerprint)
        if len(self._unfinished) > MAX_UNFINISHED_REVIEW_COUNT:
            self._unfinished.popitem(last=False)
        return unfinished

    def _get_state(self, table_id: str) -> State:
        state = self._tables.get_table(table_id).state
        if not isinstance(state, State):
            raise NotFoundError("That table is not playing Attrition, so it has no Wars to review.")
        return state
