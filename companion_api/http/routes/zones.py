"""Routes for a Zones table's cards, pictures, rules, log and photos."""

import re
from dataclasses import replace
from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from attrition_tabletop.zones.cards import Card
from attrition_tabletop.zones.game import Game
from attrition_tabletop.zones.pictures import get_picture_path
from attrition_tabletop.zones.quick_start import render_rules_markdown
from companion_api.application import Application
from companion_api.common import limits
from companion_api.common.errors import NotFoundError
from companion_api.common.models import Id, Model
from companion_api.games.zones.game import ZONES
from companion_api.games.zones.sets import SetLibrary
from companion_api.games.zones.setup import SavedCard
from companion_api.games.zones.state import State
from companion_api.hands_free.scanning import detect_zones_ids
from companion_api.http.dependencies import CurrentApplication
from companion_api.http.routes import zones_sets, zones_sheets
from companion_api.http.transfers import declare_download, declare_upload, read_upload

router = APIRouter(tags=["zones"])
router.include_router(zones_sheets.router)
router.include_router(zones_sets.router)


class CardView(SavedCard):
    by_hand: bool


class TurnLog(Model):
    round: int
    seat: int
    told: list[str] = Field(description="What each move did.")


class RulesView(Model):
    html: str


class PhotoCards(Model):
    """The card ids in a photo, the largest mark first. `strangers` are not in the acting player's deck."""

    cards: list[int]
    strangers: list[int]


async def _get_state(table_id: str, application: CurrentApplication) -> State:
    state: State = application.tables.get_table(table_id, ZONES).state
    return state


TableState = Annotated[State, Depends(_get_state)]


def _list_saved_decks(table_id: str, application: Application) -> list[list[SavedCard]]:
    seats = application.tables.get_table(table_id, ZONES).setup.players
    return [[] if isinstance(seat.deck, str) else seat.deck.cards for seat in seats]


@router.get("/zones/{table_id}/cards")
async def read_table_cards(
    table_id: str, state: TableState, application: CurrentApplication
) -> list[dict[int, CardView]]:
    """For each seat, its deck's cards by id."""
    decks = []
    for player, saved_cards in zip(state.game.players, _list_saved_decks(table_id, application), strict=True):
        photos = {card.id: card.photo for card in saved_cards}
        decks.append(
            {id: _build_card_view(card, photos.get(id, "")) for id, card in player.cards.cards.items()}
        )
    return decks


def _build_card_view(card: Card, photo: str) -> CardView:
    saved = SavedCard.from_card(replace(card, picture=get_picture_path(card)), photo)
    return CardView(**dict(saved), by_hand=bool(card.ability.unparsed_clauses))


@router.get("/zones/{table_id}/pictures/{set_id}/{picture_id}", **declare_download("image/jpeg"))
async def read_table_picture(
    table_id: str, set_id: Id, picture_id: Id, application: CurrentApplication
) -> Response:
    """The uploaded picture that a card of this table has as its `photo`."""
    photos = {card.photo for cards in _list_saved_decks(table_id, application) for card in cards}
    content = SetLibrary(application.storage.set_files).find_picture(set_id, picture_id)
    if content is None or f"{set_id}/{picture_id}" not in photos:
        raise NotFoundError("No card at this table has that picture.")
    return Response(content, media_type="image/jpeg")


@router.get("/zones/{table_id}/log")
async def read_zones_log(state: TableState) -> list[TurnLog]:
    """The messages of every turn, the latest turn first."""
    turns = groupby((entry.game for entry in state.iterate_history() if entry.event), lambda game: game.turn)
    return [_build_turn_log(list(games)) for _, games in turns]


def _build_turn_log(games_latest_first: list[Game]) -> TurnLog:
    told = [" ".join(game.told) for game in reversed(games_latest_first) if game.reports]
    return TurnLog(round=games_latest_first[0].round, seat=games_latest_first[0].active, told=told)


@router.get("/zones/{table_id}/rules")
async def read_zones_rules(state: TableState) -> RulesView:
    """The booklet's rules, with this table's house rules."""
    from markdown_it import MarkdownIt

    markdown = re.sub(r"(?m)^!\[.*$", "", render_rules_markdown(state.game.rules))
    markdown = re.sub(r"(?m)^#", "###", markdown)
    return RulesView(html=MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown))


@router.post("/zones/{table_id}/photo", **declare_upload(limits.MAX_PHOTO_BYTES))
async def read_zones_photo(
    request: Request, state: TableState, application: CurrentApplication
) -> PhotoCards:
    """Reads a photo or a camera frame without changing the table. Send a `play` event to play a card."""
    ids = await application.executor.run_async(detect_zones_ids, await read_upload(request))
    deck = state.game.players[state.game.to_act].cards.cards
    return PhotoCards(cards=[id for id in ids if id in deck], strangers=[id for id in ids if id not in deck])
