"""Manual changes to a game, for abilities that the referee cannot execute."""

from dataclasses import dataclass, field
from functools import reduce
from typing import Literal

from attrition_tabletop.messages import Message
from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.cards.ability import Bonus, Duration, Grant
from attrition_tabletop.zones.engine.pieces import put_into_play, remove_dead_units
from attrition_tabletop.zones.engine.players import check_victory, end_game
from attrition_tabletop.zones.engine.turns import advance_game
from attrition_tabletop.zones.game import (
    MAX_PIECES,
    SEATS,
    ZONE_NAMES,
    ZONES,
    Ending,
    Game,
    Modifier,
    Outcome,
    Piece,
    Player,
)
from attrition_tabletop.zones.message_keys import Fragment, Report, Violation
from attrition_tabletop.zones.referee import IllegalMove

MAX_COUNT = 99

Pile = Literal["hand", "deck", "supply", "discard"]


@dataclass(frozen=True, slots=True)
class Recount:
    """Add `change`, which may be negative, to one of a player's counts."""

    seat: int
    count: Literal["score", "hand", "deck", "supply", "ready_supply"]
    change: int
    kind: Literal["recount"] = field(default="recount", repr=False)


@dataclass(frozen=True, slots=True)
class Alter:
    """Change a piece's damage, attack, health or readiness. Unless `lasting`, a bonus ends with the turn."""

    piece: int
    damage: int = 0
    attack: int = 0
    health: int = 0
    lasting: bool = False
    ready: bool | None = None
    kind: Literal["alter"] = field(default="alter", repr=False)


@dataclass(frozen=True, slots=True)
class Relocate:
    """Move a piece to a zone, to staging, to a pile or to the other player. No ability triggers."""

    piece: int
    to: Literal[0, 1, 2, "staging", "other side"] | Pile
    kind: Literal["relocate"] = field(default="relocate", repr=False)
    # Moving the attacker ends its combat, as an ability that moves it does.
    ends_attack: bool = field(default=True, repr=False)


@dataclass(frozen=True, slots=True)
class Transfer:
    """Move a card between a player's piles, or from a pile into play at no cost."""

    seat: int
    card: int
    source: Pile
    to: Literal[0, 1, 2, "staging"] | Pile
    kind: Literal["transfer"] = field(default="transfer", repr=False)


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int
    kind: Literal["resign"] = field(default="resign", repr=False)


Adjustment = Recount | Alter | Relocate | Transfer | Resign


def adjust(game: Game, adjustment: Adjustment) -> Game:
    """Return the game after `adjustment`. Raise IllegalMove only if the state would be impossible."""
    if game.outcome or not game.turn:
        raise IllegalMove(Message(Violation.GAME_OVER if game.outcome else Violation.GAME_NOT_STARTED))
    game = game.copy()
    match adjustment:
        case Recount(seat) | Transfer(seat) | Resign(seat) if seat not in SEATS:
            raise IllegalMove(Message(Violation.INVALID_SEAT))
        case Recount():
            _apply_recount(game, adjustment)
        case Transfer():
            _apply_transfer(game, adjustment)
        case Resign(seat):
            game.report(Report.RESIGNS, player=game.players[seat].name)
            end_game(game, Outcome(1 - seat, Ending.RESIGNED))
        case Alter(number) if piece := game.get_piece(number):
            _apply_alter(game, piece, adjustment)
        case Relocate(number) if piece := game.get_piece(number):
            _apply_relocate(game, piece, adjustment)
        case _:
            raise IllegalMove(Message(Violation.INVALID_PIECE))
    if not game.outcome:
        remove_dead_units(game)
        advance_game(game)
    return game


def _change_count(player: Player, count: str, change: int) -> None:
    value = getattr(player, count) + change
    maximum = player.supply + player.temporary_supply if count == "ready_supply" else MAX_COUNT
    if not 0 <= value <= maximum:
        parameters = {"player": player.name, "count_name": count.replace("_", " "), "maximum": maximum}
        raise IllegalMove(Message(Violation.COUNT_OUT_OF_RANGE, parameters))
    setattr(player, count, value)
    if count == "supply":
        player.ready_supply = min(player.ready_supply + max(change, 0), value + player.temporary_supply)


def _apply_recount(game: Game, recount: Recount) -> None:
    player = game.players[recount.seat]
    _change_count(player, recount.count, recount.change)
    game.report(
        Report.RECOUNTED,
        player=player.name,
        count_name=recount.count.replace("_", " "),
        value=getattr(player, recount.count),
    )
    check_victory(game, recount.seat)


def _apply_alter(game: Game, piece: Piece, alter: Alter) -> None:
    bonus = Bonus(alter.attack, alter.health)
    if not piece.is_unit and (alter.damage or any(bonus)):
        raise IllegalMove(Message(Violation.NO_STATS))
    if not 0 <= piece.damage + alter.damage <= MAX_COUNT or max(map(abs, bonus)) > MAX_COUNT:
        raise IllegalMove(Message(Violation.STAT_OUT_OF_RANGE, {"maximum": MAX_COUNT}))
    piece.damage += alter.damage
    piece.is_ready = piece.is_ready if alter.ready is None else alter.ready
    changes = [Message(Fragment.DAMAGE, {"damage": piece.damage})] if alter.damage else []
    if any(bonus):
        duration = Duration.PERMANENT if alter.lasting else Duration.TURN
        piece.add_modifier(
            Modifier(Grant(bonus), duration, game.compute_last_turn(duration, piece.owner, piece.owner))
        )
        changes.append(Message(Fragment.BONUS, {"bonus": bonus, "duration": duration}))
    if alter.ready is not None or not changes:
        changes.append(Message(Fragment.READY if piece.is_ready else Fragment.EXHAUSTED))
    change = reduce(
        lambda left, right: Message(Fragment.CONJUNCTION, {"left": left, "right": right}), changes
    )
    game.report(Report.ALTERED, card=piece.card.name, change=change)


def _apply_relocate(game: Game, piece: Piece, move: Relocate) -> None:
    if move.to == "other side":
        if game.combat and piece.number in (game.combat.attacker, game.combat.defender):
            raise IllegalMove(Message(Violation.COMBAT_PENDING))
        piece.owner, piece.is_borrowed = 1 - piece.owner, not piece.is_borrowed
        game.report(Report.OWNER_CHANGED, player=game.players[piece.owner].name, card=piece.card.name)
        return
    game.remove_piece(piece)
    game.report(Report.RELOCATED, card=piece.card.name, destination=_describe_location(move.to))
    if move.ends_attack and game.combat and piece.number == game.combat.attacker:
        game.combat = None
        game.report(Report.COMBAT_ENDS)
    if isinstance(move.to, int) or move.to == "staging":
        piece.zone = _validate_destination(game, piece.card.type, move.to)
        game.get_piece_list(piece.card.type).append(piece)
    elif not piece.card.is_token:
        _add_to_pile(game.players[piece.original_owner], piece.card.id, move.to)


def _apply_transfer(game: Game, move: Transfer) -> None:
    player = game.players[move.seat]
    card = player.cards.cards.get(move.card)
    if card is None:
        raise IllegalMove(Message(Violation.NOT_IN_DECK, {"id": move.card, "player": player.name}))
    if move.source != "discard":
        if game.count_face_down_copies(move.seat, card) <= 0:
            raise IllegalMove(Message(Violation.NO_COPY_LEFT, {"card": card.name}))
        _change_count(player, move.source, -1)
    elif card.id in player.discard:
        index = player.discard.index(card.id)
        player.discard = player.discard[:index] + player.discard[index + 1 :]
    else:
        raise IllegalMove(Message(Violation.NOT_IN_DISCARDS, {"card": card.name, "player": player.name}))
    game.report(
        Report.TRANSFERRED,
        card=card.name,
        source=_describe_location(move.source),
        destination=_describe_location(move.to),
    )
    if isinstance(move.to, int) or move.to == "staging":
        put_into_play(game, move.seat, card, _validate_destination(game, card.type, move.to))
    else:
        _add_to_pile(player, card.id, move.to)


def _add_to_pile(player: Player, id: int, pile: Pile) -> None:
    if pile == "discard":
        player.discard += (id,)
    else:
        _change_count(player, pile, 1)


def _validate_destination(game: Game, type: CardType, location: int | str) -> int | None:
    """Return the zone of a piece at `location`, or None for staging. Raise IllegalMove if it is invalid."""
    if type in (CardType.ACTION, CardType.COUNTER):
        raise IllegalMove(Message(Violation.NOT_A_PIECE_TYPE))
    if len(game.pieces) >= MAX_PIECES:
        raise IllegalMove(Message(Violation.TOO_MANY_PIECES, {"maximum": MAX_PIECES}))
    if isinstance(location, str):
        if type is CardType.TERRITORY:
            raise IllegalMove(Message(Violation.TERRITORY_IN_STAGING))
        return None
    if type is CardType.ITEM:
        raise IllegalMove(Message(Violation.ITEM_IN_ZONE))
    if type is CardType.UNIT and (holder := game.get_holder(location)):
        raise IllegalMove(
            Message(Violation.ZONE_OCCUPIED, {"card": holder.card.name, "zone": ZONE_NAMES[location]})
        )
    return location


def _describe_location(location: int | str) -> Message | str:
    if isinstance(location, str):
        return Message(Fragment[location.upper()])
    if location not in ZONES:
        raise IllegalMove(Message(Violation.INVALID_ZONE))
    return ZONE_NAMES[location]
