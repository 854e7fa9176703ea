from random import Random

import pytest

from attrition_tabletop import COMMANDERS, BySide, Dealer, Phase, Side, Situation, War
from attrition_tabletop.campaign import Score
from attrition_tabletop.simulation import play_out
from attrition_tabletop.simulation.playout import ChallengeLog, play_turns
from attrition_tabletop.strategy import AtRandom
from tests.attrition_tabletop.wars import RULE_SETS

RED_SCORE = Score((3,), 1)


def play_card_by_card(dealer, strategies, random, fog_of_war):
    while (war := dealer.war).outcome is None:
        if side := war.may_challenge:
            situation = Situation.of(war, fog_of_war, RED_SCORE if side is Side.RED else Score((-3,), 1))
            dealer.challenge() if random.random() < strategies.of(side)(situation) else dealer.concede()
        elif war.phase is Phase.CLASH:
            dealer.clash()
        else:
            dealer.battle(BySide(*(random.randrange(war.rules.layer_size) for _ in Side)))
    return war


@pytest.mark.parametrize("rules", RULE_SETS)
def test_playout_equals_the_referee_card_by_card(rules):
    def record_war(play, seed):
        random, situations = Random(seed), []

        def record_situation(situation):
            situations.append(situation)
            return COMMANDERS["edmund"].strategy(situation)

        war = War(reserves=BySide(None, None) if seed % 2 else BySide(2, seed % 3), rules=rules)
        dealer = Dealer.shuffled(random, war)
        return play(dealer, BySide(record_situation, record_situation), random, seed % 5 == 0), situations

    for seed in range(80):
        expected = record_war(play_card_by_card, seed)
        assert record_war(lambda *arguments: play_out(*arguments, RED_SCORE), seed) == expected


def test_challenge_log_equals_the_turns():
    random, log, turns = Random(1), ChallengeLog([], []), []
    strategies, scores = BySide(AtRandom(0.6), AtRandom(0.6)), BySide(Score(), Score())
    for _ in range(100):
        turns += play_turns(
            War(), Dealer.shuffled(random).decks, strategies, scores, random, False, log
        ).turns
    assert log.challenges == [turn.challenger for turn in turns if turn.challenger]
    assert log.rescues == [turn.challenger for turn in turns if turn.is_rescue]
