import pytest

from attrition_tabletop import Card, InputError, Orders, Situation, War, simulate
from attrition_tabletop.analysis.engine import Engine
from attrition_tabletop.analysis.engine_strategy import EngineStrategy
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.replay import rebuild_war
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.simulation.strategy_loader import load_strategy
from tests.attrition_tabletop.analysis.test_engine import generate_endgames
from tests.attrition_tabletop.wars import build_war


def test_forced_win_is_taken():
    forced_count = 0
    for _, war in generate_endgames(War(), range(8, 15), seed_count=12):
        evaluation = Engine(war).evaluate_choices()
        if max(evaluation.chances) == 1 and abs(evaluation.challenge_gain) > 0.01:
            forced_count += 1
            assert EngineStrategy()(Situation.of(war)) == (evaluation.challenge_gain > 0)
    assert forced_count >= 5


def test_situation_is_rebuilt_as_its_war():
    war = build_war(
        "reserves red 3", "6H QS KD", "9D 9C 4H JS 7D", "boneyard 8D", "resync red 15", "3H 8S ..."
    )
    assert rebuild_war(Situation.of(war)) == war


def test_fog_of_war_leaves_only_the_deck_sizes():
    war = rebuild_war(Situation.of(build_war("6H QS KD", "9D 9C 4H JS 7D 8D", "3H 8S ..."), fog_of_war=True))
    assert (war.dead, war.decks, war.unknown) == (set(), (21, 24), (4, 1))


@pytest.mark.parametrize("memory", Memory)
def test_obvious_choices_at_every_level(memory):
    assert EngineStrategy(memory)(Situation(Card("2H"), Card("3S"), deck=1, enemy_deck=0))


@pytest.mark.parametrize("name", ["engine", "engine:2"])
def test_engine_plays_a_campaign_with_every_modifier(name):
    orders, rules = Orders(True, name == "engine:2", True), Rules(lowest_rank=10, reserve_count=2)
    tally = simulate("marcel", name, 1, campaigns=True, orders=orders, rules=rules)
    assert tally.wars == 3
    assert max(tally.challenges.values()) <= 2


def test_level_is_parsed_and_checked():
    assert load_strategy(" Engine:3") == EngineStrategy(Memory.HIGH_CARDS)
    with pytest.raises(InputError, match="level is from 1 to 4, as in engine:2, not '9'"):
        load_strategy("engine:9")
