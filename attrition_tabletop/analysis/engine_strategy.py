"""The analysis engine as a Challenge strategy."""

from dataclasses import dataclass

from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.replay import rebuild_war
from attrition_tabletop.core.cards import RED
from attrition_tabletop.strategy import Situation

MIN_EXPLOITED_GAIN = 0.02
"""A smaller gain in chance is not worth relying on the opponent's ignorance."""


@dataclass(frozen=True)
class EngineStrategy:
    """Plans against an opponent who counts cards but ignores their order, as most do.

    Where that leaves little to choose in an endgame, it takes the choice that is best against best play.
    The same `Situation` always gives the same choice.
    """

    memory: Memory = Memory.PERFECT

    def __call__(self, situation: Situation) -> float:
        # numpy is slow to import, and the standalone app downloads it on first use.
        from attrition_tabletop.analysis.engine import COUNTING_EFFORT, PLAY_EFFORT, Engine

        score = situation.score if situation.own.side is RED else situation.score.opposite
        effort = COUNTING_EFFORT if self.memory is Memory.COUNTING else PLAY_EFFORT
        engine = Engine(rebuild_war(situation), score=score, memory=self.memory, effort=effort)
        evaluation = engine.solve_choices(enemy_memory=Memory.COUNTING)
        if evaluation is None:
            return engine.should_challenge(engine.sample_choices(enemy_memory=Memory.COUNTING))
        if abs(evaluation.challenge_gain) < MIN_EXPLOITED_GAIN:
            best_play = engine.solve_choices()
            if best_play and abs(best_play.challenge_gain) > abs(evaluation.challenge_gain):
                evaluation = best_play
        return engine.should_challenge(evaluation)
