"""The view of an ability that waits for a player's answer."""

from pydantic import Field

from attrition_tabletop.zones.cards.ability import CardMove, Picker, Pile
from attrition_tabletop.zones.cards.queries import ANY_UNIT, Scope, Target
from attrition_tabletop.zones.engine.effects import get_card_move, list_options
from attrition_tabletop.zones.game import Game
from attrition_tabletop.zones.moves import Decline, Pick
from attrition_tabletop.zones.referee import generate_answers
from companion_api.common.models import Model

_PICKER_INSTRUCTIONS = {
    Picker.OWNER: "choose a card",
    Picker.OPPONENT: "let your opponent choose a card",
    Picker.RANDOM: "take a random card",
    Picker.ORDER: "take a card",
}


class ChoiceView(Model):
    card: str
    ability: str
    instruction: str = Field(description="What the player to act must do.")
    is_random: bool = Field(description="Whether the piece must be chosen at random.")
    options: dict[int, str] = Field(description="The text of each `decide` event, by its `option`.")
    cards: list[int] = Field(description="The ids that a `pick` event may name.")
    is_face_down: bool = Field(description="Whether a `pick` event names no card, because it stays hidden.")
    may_decline: bool


def build_choice_view(game: Game) -> ChoiceView | None:
    if not game.tasks:
        return None
    task, answers = game.tasks[0], list(generate_answers(game))
    target, move = task.effects[0].target, get_card_move(task)
    return ChoiceView(
        card=task.source.name,
        ability=task.source.ability.text,
        instruction=_describe_move(move, len(task.picks)) if move else _describe_target(target),
        is_random=bool(target and target.scope is Scope.RANDOM),
        options={index: branch.label for index, branch in list_options(game, task).items()},
        cards=[answer.card for answer in answers if isinstance(answer, Pick) and answer.card],
        is_face_down=Pick() in answers,
        may_decline=Decline() in answers,
    )


def _describe_target(target: Target | None) -> str:
    if target is None:
        return "choose one"
    noun = "unit" if target.filter and target.filter.types == ANY_UNIT.types else "card"
    return f"choose a {noun} at random" if target.scope is Scope.RANDOM else f"choose a {noun}"


def _describe_move(move: CardMove, picked_count: int) -> str:
    source = f"the top {move.depth - picked_count} of the deck" if move.depth > 1 else move.source
    shuffle = ", then shuffle" if Pile.DECK in (move.source, move.destination) else ""
    return f"{_PICKER_INSTRUCTIONS[move.picker]} from {source}, and move it to {move.destination}{shuffle}"
