"""The view that clients receive. The page has no rules, so the view states which moves are legal."""

from collections.abc import Iterator
from itertools import islice, takewhile

from pydantic import Field

from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.cards.keywords import BARRIERS, Keyword
from attrition_tabletop.zones.engine.combat import deal_damage, get_combatants
from attrition_tabletop.zones.game import ZONE_NAMES, ZONES, Ending, Game, Phase, Piece, Player
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.message_keys import Report
from attrition_tabletop.zones.moves import Answer, Attack, Choose, Defend, Play, Supply, Use
from attrition_tabletop.zones.referee import apply, find_violation, objection
from companion_api.common.models import Model
from companion_api.games.zones.choice_view import ChoiceView, build_choice_view
from companion_api.games.zones.state import State

_MAX_REPORTED_EVENTS = 40
_DAMAGE_REPORTS = (Report.DAMAGES, Report.DAMAGES_SHIELDED)


class PlayerView(Model):
    name: str
    score: int
    hand: int
    deck: int
    supply: int
    ready_supply: int
    discard: list[int]
    kept_hand: bool


class TokenView(Model):
    name: str
    attack: int
    health: int
    ability: str


class PieceView(Model):
    number: int
    card: int = Field(description="0 for a token.")
    token: TokenView | None
    home: int = Field(description="The seat whose deck has the card.")
    owner: int
    zone: int | None
    ready: bool
    attack: int
    health: int = Field(description="Remaining health, after damage.")
    damage: int
    notes: list[str] = Field(description="Its keywords and other states, as sentences.")
    may_attack: list[int] = Field(description="The zones that it may attack now.")
    may_use: bool
    may_choose: bool


class DefenceOption(Model):
    """The result of retaliating, or of not retaliating."""

    objection: str | None
    deaths: list[str] = Field(description="The units that would die.")
    damage: list[str] = Field(description="The combat damage that would be dealt, after prevention.")


class CombatView(Model):
    attacker: int
    defender: int
    zone: int
    defended: bool = Field(description="False once the defender has died or left the zone.")
    abilities: list[str]
    counters: list[str]
    retaliate: DefenceOption
    hold: DefenceOption


class View(Model):
    rules: HouseRules
    zones: list[str]
    phase: Phase
    round: int
    first: int | None
    active: int
    to_act: int
    players: list[PlayerView]
    pieces: list[PieceView]
    supply_objection: str | None
    play_objections: dict[int, str | None] = Field(description="For each card of the player to act, by id.")
    combat: CombatView | None
    choice: ChoiceView | None
    turn_began: bool = Field(description="Whether the last move began this turn.")
    told: list[str] = Field(description="What the last move did.")
    winner: int | None
    ending: Ending | None


def build_view(state: State) -> View:
    game = state.game
    return View(
        rules=game.rules,
        zones=list(ZONE_NAMES),
        phase=game.phase,
        round=game.round,
        first=game.first,
        active=game.active,
        to_act=game.to_act,
        players=[_build_player_view(player) for player in game.players],
        pieces=[_build_piece_view(game, piece) for piece in game.pieces],
        supply_objection=objection(game, Supply()),
        play_objections={
            id: objection(game, Play(id, ZONES[0] if card.type is CardType.TERRITORY else None))
            for id, card in game.players[game.to_act].cards.cards.items()
        },
        combat=_build_combat_view(state),
        choice=build_choice_view(game),
        turn_began=bool(state.previous and state.previous.game.turn != game.turn),
        told=_collect_messages(state),
        winner=game.outcome.winner if game.outcome else None,
        ending=game.outcome.reason if game.outcome else None,
    )


def _build_player_view(player: Player) -> PlayerView:
    fields = {name: getattr(player, name) for name in PlayerView.model_fields if name != "kept_hand"}
    return PlayerView(**fields, kept_hand=player.has_kept_hand)


def _build_piece_view(game: Game, piece: Piece) -> PieceView:
    card = piece.card
    attack, health = game.get_stats(piece) if piece.is_unit else (0, 0)
    return PieceView(
        number=piece.number,
        card=piece.card.id,
        token=TokenView(name=card.name, attack=card.attack, health=card.health, ability=card.ability.text)
        if card.is_token
        else None,
        notes=list(_describe_piece(game, piece)),
        home=piece.original_owner,
        owner=piece.owner,
        zone=piece.zone,
        ready=piece.is_ready,
        attack=attack,
        health=health,
        damage=piece.damage,
        may_attack=[zone for zone in ZONES if not find_violation(game, Attack(piece.number, zone))],
        may_use=not find_violation(game, Use(piece.number)),
        may_choose=not find_violation(game, Choose(piece.number)),
    )


def _describe_piece(game: Game, piece: Piece) -> Iterator[str]:
    spent_keywords = {Keyword.HASTE, *(BARRIERS if piece.is_barrier_spent else ())}
    for keyword in sorted(
        piece.keywords - spent_keywords - ({Keyword.STEALTH} if piece.has_attacked else set())
    ):
        yield f"It {keyword}."
    if piece.shield:
        yield f"It ignores the next {piece.shield} damage."
    if piece.is_frozen:
        yield "It will not ready in its next Ready step."
    if unit := game.get_piece(piece.attached_to):
        yield f"It is attached to {unit.card.name}."


def _collect_messages(state: State) -> list[str]:
    """Return the last move's messages. An answer includes those of the move that required it."""
    told: tuple[str, ...] = ()
    for entry in islice(state.iterate_history(), _MAX_REPORTED_EVENTS):
        told = entry.game.told + told
        if not isinstance(entry.event, Answer):
            break
    return list(told)


def _build_combat_view(state: State) -> CombatView | None:
    game = state.game
    if game.combat is None:
        return None
    abilities: list[str] = []
    counters: list[str] = []
    history = list(
        takewhile(lambda entry: entry.game.combat, islice(state.iterate_history(), _MAX_REPORTED_EVENTS))
    )
    for entry in reversed(history):
        (counters if counters or isinstance(entry.event, Play) else abilities).extend(entry.game.told)
    return CombatView(
        attacker=game.combat.attacker,
        defender=game.combat.defender,
        zone=game.combat.zone,
        defended=get_combatants(game)[1] is not None,
        abilities=abilities[1:],  # the first sentence declares the attack
        counters=counters,
        retaliate=_build_defence_option(game, Defend(retaliate=True)),
        hold=_build_defence_option(game, Defend(retaliate=False)),
    )


def _build_defence_option(game: Game, move: Defend) -> DefenceOption:
    if reason := objection(game, move):
        return DefenceOption(objection=reason, deaths=[], damage=[])
    next_game, damage_step = apply(game, move), game.copy()
    deal_damage(damage_step, move.retaliate)
    deaths = [
        unit.card.name for unit in get_combatants(game) if unit and not next_game.get_piece(unit.number)
    ]
    damage_reports = (message for message in damage_step.messages if message.key in _DAMAGE_REPORTS)
    return DefenceOption(objection=None, deaths=deaths, damage=list(map(str, damage_reports)))
