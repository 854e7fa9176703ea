from collections import Counter
from random import Random

import pytest

from attrition_tabletop import (
    BySide,
    Campaign,
    Dealer,
    Orders,
    Side,
    War,
)
from attrition_tabletop.campaign import WarResult
from attrition_tabletop.commanders import OPPONENTS
from attrition_tabletop.portraits import EXPRESSIONS
from attrition_tabletop.simulation import play_out
from attrition_tabletop.story.reactions import MOMENTS, reactions
from attrition_tabletop.story.script import load_script
from attrition_tabletop.strategy import AtRandom
from tests.attrition_tabletop.wars import build_war


def test_each_commander_has_unique_lines_for_every_moment():
    assert all(load_script(key)["lines"].keys() == MOMENTS.keys() for key in OPPONENTS)
    lines = [line for key in OPPONENTS for lines in load_script(key)["lines"].values() for line in lines]
    assert len(set(lines)) == len(lines)
    assert set(MOMENTS.values()) == set(EXPRESSIONS)


@pytest.mark.parametrize("key", OPPONENTS)
def test_reactions_never_repeat_and_cover_eventful_turns(key):
    random, eventful_count, reaction_count = Random(key), 0, 0
    # The engine is too slow for 100 Wars, and challenges about as often as this.
    strategy = AtRandom(0.45) if key == "anselme" else OPPONENTS[key].strategy
    for index in range(100):
        war = play_out(Dealer.shuffled(random), BySide(AtRandom(0.3), strategy), random)
        war_reactions = reactions(key, Side.BLACK, war, Campaign(), str(index))
        assert max(Counter(reaction.line for reaction in war_reactions).values()) == 1
        eventful_turns = {
            turn_number
            for turn_number, turn in enumerate(war.turns[:-1], 1)
            if turn.challenger or turn.layers
        }
        eventful_count += len(eventful_turns)
        reaction_count += len(eventful_turns & {reaction.turn for reaction in war_reactions})
    assert reaction_count / eventful_count > 0.98


def list_moments(war, campaign=Campaign()):  # noqa: B008
    return [(reaction.turn, reaction.moment) for reaction in reactions("marcel", Side.BLACK, war, campaign)]


def test_reactions_match_turns_and_are_append_only():
    turns = ["KH 10S", "QH 6S KC", "QD 7S 3C", "6H QS KD", "5H JS 4D", "9D 9C 4H JS", "2H AS", "result red 2"]
    expected = ["rescue", "setback", "foiled", "gloat", "battle_won", "ace_lost"]
    assert list_moments(build_war(*turns)) == [
        (0, "first_war"),
        *enumerate(expected, 2),
        (None, "narrow_loss"),
    ]
    all_reactions, early_reactions = (
        reactions("edmund", Side.BLACK, build_war(*lines), Campaign()) for lines in (turns, turns[:4])
    )
    assert all_reactions[: len(early_reactions)] == early_reactions


@pytest.mark.parametrize(
    ("results", "moment"),
    [
        ([WarResult(4)], "trailing"),
        ([WarResult(-4)], "leading"),
        ([WarResult(0)], "level"),
        ([WarResult(4, (5, 0))], "no_reserves"),
    ],
)
def test_greeting_depends_on_campaign_state(results, moment):
    assert list_moments(War(), Campaign(Orders(limited_reserves=True), True, tuple(results))) == [(0, moment)]


def test_reactions_do_not_reveal_casualties_under_fog_of_war():
    fog = Campaign(Orders(fog_of_war=True), solo=True)
    with_aces, without_aces = build_war("2H AS", "AH 6S 2C"), build_war("4H 3S", "7H 6S 8C")
    assert reactions("marcel", Side.BLACK, with_aces, fog) == reactions(
        "marcel", Side.BLACK, without_aces, fog
    )
