"""`attrition review`: rate each Challenge decision of recorded Wars."""

import json

import click

from attrition_tabletop.analysis.ratings import Decision, Review
from attrition_tabletop.analysis.review import Reviewer
from attrition_tabletop.cli.console import echo_lines
from attrition_tabletop.cli.review_report import format_review
from attrition_tabletop.cli.simulation_options import open_progress_bar, seed_option
from attrition_tabletop.cli.war_files import generate_wars
from attrition_tabletop.core.cards import Side
from attrition_tabletop.war import War

JSON_DECIMAL_COUNT = 6


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per War, on one line.")
@click.option("--all", "explain_all", is_flag=True, help="Explain every decision, not only the errors.")
@seed_option
def review(files: tuple[str, ...], as_json: bool, explain_all: bool, seed: int) -> None:
    """Rate each Challenge decision in War records.

    For each decision, the engine gives that side's chance of winning after a Challenge and after a Concede.
    It uses only the turns before the decision, and remembers the order of the survivors.

    \b
    Example:
      attrition review friday.war --all
    """
    for file, title, war in generate_wars(files):
        result = _review_with_progress(war, seed)
        if as_json:
            echo_lines([json.dumps(_build_summary(file, result))])
        else:
            echo_lines(format_review(title, war, result, explain_all))


def _review_with_progress(war: War, seed: int) -> Review:
    reviewer, steps = Reviewer(war, seed=seed), []
    with open_progress_bar(reviewer.step_count, "Reviewing") as advance:
        for index in range(reviewer.step_count):
            steps.append(reviewer.compute_step(index))
            advance(1)
    return reviewer.build_review(steps)


def _build_summary(file: str, review: Review) -> dict[str, object]:
    return {
        "file": file,
        "decisions": [_build_decision(decision) for decision in review.decisions],
        "red_chances": [_round_chance(step.red_chance) for step in review.steps],
        "turning_point": review.turning_point and review.turning_point.turn,
        "accuracy": {side: _round_chance(review.compute_accuracy(side)) for side in Side},
        "skill": {side: _round_chance(review.compute_skill(side)) for side in Side},
        "luck": {side: _round_chance(review.compute_luck(side)) for side in Side},
    }


def _build_decision(decision: Decision) -> dict[str, object]:
    return {
        "turn": decision.turn,
        "side": decision.side,
        "challenged": decision.challenged,
        "win_if_challenge": _round_chance(decision.win_if_challenge),
        "win_if_concede": _round_chance(decision.win_if_concede),
        "margin_of_error": _round_chance(decision.margin_of_error),
        "exact": decision.is_exact,
        "cost": _round_chance(decision.cost),
        "rating": decision.rating,
        "counting_challenges": decision.counting_challenges,
        "memory_challenges": decision.memory_challenges,
        "order_known": decision.is_order_known,
        "reason": decision.reason,
    }


def _round_chance(chance: float | None) -> float | None:
    return chance and round(chance, JSON_DECIMAL_COUNT)
