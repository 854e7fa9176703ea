"""The review of a War as text for a terminal."""

import textwrap
from collections.abc import Iterator

import click

from attrition_tabletop.analysis.ratings import Decision, Rating, Review, ReviewStep
from attrition_tabletop.chronicle import describe_outcome
from attrition_tabletop.core.cards import Side
from attrition_tabletop.war import War

LINE_WIDTH_COLUMNS = 110
BAR_WIDTH_COLUMNS = 20
_HEADER = (
    "Turn  Red's chance after the turn  Loser and Clash  Choice     Challenge  Concede  Counting   Memory"
)
_RATING_COLOURS = {Rating.INACCURACY: "yellow", Rating.MISTAKE: "red", Rating.BLUNDER: "bright_red"}


def format_review(title: str, war: War, review: Review, explain_all: bool) -> Iterator[str]:
    yield click.style(title, bold=True)
    if not review.decisions:
        yield from ("The record has no Challenge decision to rate.", "")
        return
    yield click.style(_HEADER, dim=True)
    for step in review.steps[1:]:
        yield _format_step(step)
        if step.decision and (step.decision.cost or explain_all):
            yield _format_reason(step.decision)
    yield ""
    if turn := review.first_counted_turn:
        yield f"From turn {turn} on, the record does not give the decks' order, so the engine counts cards."
    if point := review.turning_point:
        side = Side.RED if point.red_change > 0 else Side.BLACK
        gain = f"{abs(point.red_change) * 100:.0f} points by {'an error' if point.is_error else 'luck'}"
        yield f"Turning point: turn {point.turn}, where {side.label} gained {gain}."
    yield from (_format_side(review, side) for side in Side)
    yield click.style(describe_outcome(war.outcome) if war.outcome else "The War is not over.", bold=True)
    yield ""


def _format_step(step: ReviewStep) -> str:
    bar = "█" * round(step.red_chance * BAR_WIDTH_COLUMNS)
    chance = f"{step.turn:>4}  {bar:{BAR_WIDTH_COLUMNS}} {_format_chance(step.red_chance):>6}"
    if not (decision := step.decision):
        return chance
    clash = f"{decision.side.label:6}{decision.own.symbol:>3} {decision.enemy.symbol:>3}"
    return (
        f"{chance}  {clash:17}{_format_choice(decision.challenged):11}"
        f"{_format_chance(decision.win_if_challenge):>9}{_format_chance(decision.win_if_concede):>9}  "
        f"{_format_choice(decision.counting_challenges):11}{_format_choice(decision.memory_challenges)}"
    )


def _format_reason(decision: Decision) -> str:
    verdict = (
        f"{decision.rating.capitalize()}, cost {decision.cost * 100:.0f} points. " if decision.cost else ""
    )
    indent = " " * 6
    text = textwrap.fill(
        verdict + decision.reason, LINE_WIDTH_COLUMNS, initial_indent=indent, subsequent_indent=indent
    )
    return click.style(text, fg=_RATING_COLOURS.get(decision.rating))


def _format_side(review: Review, side: Side) -> str:
    accuracy = review.compute_accuracy(side)
    accuracy_text = "no decisions" if accuracy is None else f"accuracy {_format_chance(accuracy)}"
    skill, luck = round(review.compute_skill(side) * 100), round(review.compute_luck(side) * 100)
    return f"{side.label}: {accuracy_text}, skill {skill:+} points, luck {luck:+} points."


def _format_chance(chance: float) -> str:
    return f"{chance * 100:.0f} %"


def _format_choice(is_challenge: bool) -> str:
    return "challenge" if is_challenge else "concede"
