"""Runs a balance analysis in short steps, one for each request, because the standalone app has no threads."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Iterator

from pydantic import Field

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.cards import Deck
from attrition_tabletop.zones.house_rules import HouseRules, find_deck_faults
from companion_api.common.models import Model
from companion_api.common.ports import Executor
from companion_api.games.zones.sets import SavedSet, SetVersion

_STEP_SECONDS = 0.7
_MAX_JOB_COUNT = 4


class CardBalance(Model):
    name: str
    effect: str = Field(description="In percentage points of the win rate for one copy, with its interval.")
    is_alarm: bool


class BalanceReport(Model):
    findings: list[str]
    method: str
    cards: list[CardBalance] = Field(description="The strongest first.")
    html: str = Field(description="The whole report, as a file.")


class BalanceProgress(Model):
    fraction: float
    report: BalanceReport | None = None


def list_playable_decks(version: SetVersion, rules: HouseRules) -> list[Deck]:
    return [deck for deck in version.to_card_set().decks if not any(find_deck_faults(deck, rules))]


class BalanceJob:
    def __init__(self, saved: SavedSet, rules: HouseRules, pair_count: int) -> None:
        self.progress = BalanceProgress(fraction=0)
        self.is_running = False
        self._steps = self._generate_steps(saved, rules, pair_count)

    def run_step(self) -> None:
        deadline = time.monotonic() + _STEP_SECONDS
        for progress in self._steps:
            self.progress = progress
            if time.monotonic() > deadline:
                break

    @staticmethod
    def _generate_steps(saved: SavedSet, rules: HouseRules, pair_count: int) -> Iterator[BalanceProgress]:
        from attrition_tabletop.zones.balance import analysis_report as text
        from attrition_tabletop.zones.balance.analysis import Analysis, AnalysisPlan
        from attrition_tabletop.zones.balance.html_report import render_html_report

        earlier_decks = list_playable_decks(saved.earlier, rules) if saved.earlier else None
        plan = AnalysisPlan(list_playable_decks(saved.current, rules), pair_count, 1, rules, earlier_decks)
        played_count, total_count = 0, plan.total_pair_count
        for step in plan.generate_steps():
            if not isinstance(step, Analysis):
                played_count += step
                yield BalanceProgress(fraction=played_count / total_count)
                continue
            report = BalanceReport(
                findings=[*text.generate_summary(step), *text.generate_comparison(step)],
                method=text.METHOD,
                cards=[
                    CardBalance(
                        name=effect.card.name, effect=text.format_effect(effect), is_alarm=effect.is_alarm
                    )
                    for effect in step.effects
                ],
                html=render_html_report(step, saved.name),
            )
            yield BalanceProgress(fraction=1, report=report)


_jobs: OrderedDict[tuple[str, float, HouseRules, int], BalanceJob] = OrderedDict()


async def advance_job(
    executor: Executor, set_id: str, saved: SavedSet, rules: HouseRules, pair_count: int
) -> BalanceProgress:
    """Start or continue the analysis that has these parameters. A finished one is returned again."""
    key = set_id, saved.uploaded, rules, pair_count
    job = _jobs[key] = _jobs.get(key) or BalanceJob(saved, rules, pair_count)
    _jobs.move_to_end(key)
    if len(_jobs) > _MAX_JOB_COUNT:
        _jobs.popitem(last=False)
    if job.is_running:  # for another phone
        await asyncio.sleep(_STEP_SECONDS)
        return job.progress
    job.is_running = True
    try:
        await executor.run(job.run_step)
    except InputError:
        _jobs.pop(key, None)
        raise
    finally:
        job.is_running = False
    return job.progress
