from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attrition_tabletop.zones.adjustments import Alter, Relocate, Transfer, adjust
from attrition_tabletop.zones.bots import random_bot, sensible_bot
from attrition_tabletop.zones.dealer import Dealer
from attrition_tabletop.zones.game import new_game
from attrition_tabletop.zones.moves import Play, Supply
from attrition_tabletop.zones.referee import IllegalMove, apply, legal_moves
from attrition_tabletop.zones.sheet import starter_set
from tests.attrition_tabletop.zones.builders import create_extreme_decks


def count_cards(game):
    piece_count = sum(not piece.card.is_token for piece in game.pieces)
    return piece_count + sum(
        player.deck + player.hand + player.supply + len(player.discard + player.exiled)
        for player in game.players
    )


@settings(max_examples=40)
@given(st.integers(), st.booleans(), st.sampled_from([random_bot, sensible_bot]))
def test_game_conserves_all_100_cards(seed, is_extreme, bot):
    random = Random(seed)
    decks = create_extreme_decks(random) if is_extreme else starter_set().decks
    dealer = Dealer(*decks, random)
    for _ in range(400):
        if dealer.game.outcome:
            break
        dealer.apply((bot, random_bot)[dealer.game.to_act](dealer.game, dealer.hand, random))
        game = dealer.game
        assert count_cards(game) == 100
        for seat, player in enumerate(game.players):
            face_down = dealer.decks[seat], dealer.hands[seat], dealer.supplies[seat]
            in_play = [piece.card for piece in game.pieces if piece.original_owner == seat]
            face_up = [*player.discard, *player.exiled, *(card.id for card in in_play if not card.is_token)]
            assert sorted(sum(face_down, face_up)) == decks[seat].list_card_ids()
            assert tuple(map(len, face_down)) == (player.deck, player.hand, player.supply)
            assert 0 <= player.ready_supply <= player.supply
        units_by_zone = Counter(unit.zone for unit in game.units if unit.zone is not None)
        assert max(units_by_zone.values(), default=0) <= 1
        assert all(game.get_stats(unit)[1] > 0 for unit in game.units)
    assert is_extreme or dealer.game.outcome


@settings(max_examples=25)
@given(st.integers())
def test_game_has_a_legal_move_after_any_adjustment(seed):
    random = Random(seed)
    game = new_game(*create_extreme_decks(random))
    locations = [0, 1, 2, "staging", "hand", "deck", "supply", "discard"]
    for _ in range(150):
        if game.outcome:
            break
        game = apply(game, random.choice(legal_moves(game)))
        piece, seat = random.randint(0, game.played_piece_count), random.randrange(2)
        id = random.choice(list(game.players[seat].cards.cards))
        changes = [
            Alter(piece, damage=random.randint(-1, 3), ready=True),
            Relocate(piece, random.choice([*locations, "other side"])),
            Transfer(seat, id, random.choice(locations[4:]), random.choice(locations)),
        ]
        with suppress(IllegalMove):
            game = adjust(game, random.choice(changes))
        assert count_cards(game) == 100


def test_referee_needs_no_face_down_card_ids():
    dealer = Dealer(*starter_set().decks, Random(5))
    public_game = dealer.game
    while not public_game.outcome:
        move = sensible_bot(dealer.game, dealer.hand, dealer.random)
        assert move in dealer.legal_moves()
        dealer.apply(move)
        public_move = Supply() if isinstance(move, Supply) else move
        assert public_move in legal_moves(public_game)
        public_game = apply(public_game, public_move)
    assert public_game == dealer.game


def test_dealer_rejects_a_card_that_is_not_in_hand():
    dealer = Dealer(*starter_set().decks, Random(5))
    with pytest.raises(IllegalMove, match=r"not in Player .'s hand"):
        dealer.apply(Play(999))
