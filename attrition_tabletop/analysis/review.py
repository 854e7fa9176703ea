"""The review of a War. Each step is computed from the record up to its own turn, and from nothing later."""

from collections.abc import Iterable

from attrition_tabletop.analysis.beliefs import UNPLACED, Belief, list_certain_slots, list_possible_cards
from attrition_tabletop.analysis.engine import COUNTING_EFFORT, REVIEW_EFFORT, Effort, Engine, orient_chance
from attrition_tabletop.analysis.explanations import explain_choices
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.objective import build_objective
from attrition_tabletop.analysis.ratings import Decision, KnownDeck, Review, ReviewStep
from attrition_tabletop.analysis.replay import apply_entry, generate_turns, get_initial_reserves
from attrition_tabletop.campaign import Score
from attrition_tabletop.core.cards import DECK, RED, BySide
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.strategy import SINGLE_WAR_SCORE
from attrition_tabletop.war import War


def review_war(
    war: War, *, score: Score = SINGLE_WAR_SCORE, seed: int = 1, effort: Effort = REVIEW_EFFORT
) -> Review:
    """Rate each decision that has been made in `war`. `score` is Red's in the Campaign."""
    reviewer = Reviewer(war, score=score, seed=seed, effort=effort)
    return reviewer.build_review([reviewer.compute_step(index) for index in range(reviewer.step_count)])


class Reviewer:
    """Computes a review one step at a time, so that its caller can show progress and serve other requests."""

    def __init__(
        self, war: War, *, score: Score = SINGLE_WAR_SCORE, seed: int = 1, effort: Effort = REVIEW_EFFORT
    ) -> None:
        self._war, self._score, self._seed, self._effort = war, score, seed, effort
        self._turns = list(generate_turns(war))
        self._objective = build_objective(war.rules, score, get_initial_reserves(war))
        is_played_out = self._turns and apply_entry(*self._turns[-1]).outcome
        self.step_count = 1 + len(self._turns) + (war.finished and not is_played_out)

    def compute_step(self, index: int) -> ReviewStep:
        if index == 0:
            return ReviewStep(0, self._estimate_initial_chance())
        if index > len(self._turns):
            return ReviewStep(index, self._estimate_chance(self._war))
        before, turn = self._turns[index - 1]
        at_clash = before.compare(turn.cards[0], turn.cards[1])
        decision = self._rate_decision(at_clash, turn, index) if at_clash.may_challenge else None
        after = apply_entry(before, turn)
        # An open turn has no later state yet, and a foreseen one needs no second estimate.
        if decision and not after.outcome and (after.turn.cards or _is_turn_foreseen(decision, turn)):
            chance = decision.win_if_challenge if decision.challenged else decision.win_if_concede
            return ReviewStep(index, orient_chance(chance, decision.side), decision)
        return ReviewStep(index, self._estimate_chance(after), decision)

    def build_review(self, steps: Iterable[ReviewStep]) -> Review:
        return Review(tuple(steps), self._objective.is_campaign)

    def _estimate_initial_chance(self) -> float:
        reserves = get_initial_reserves(self._war)
        if reserves.red == reserves.black and not (self._objective.is_campaign and self._score.lead):
            return 0.5
        return self._estimate_chance(War(reserves=reserves, rules=self._war.rules))

    def _estimate_chance(self, war: War) -> float:
        if war.outcome:
            return self._objective.get_utility(war.outcome.get_signed_margin(RED), war.reserves)
        return Engine(war, score=self._score, effort=self._effort, seed=self._seed).estimate_chance()

    def _rate_decision(self, war: War, turn: Turn, turn_number: int) -> Decision:
        side = war.may_challenge
        assert side
        engine = Engine(war, score=self._score, effort=self._effort, seed=self._seed)
        evaluation = engine.evaluate_choices()
        memory_challenges = counting_challenges = engine.should_challenge(evaluation)
        if engine.knowledge.is_order_known:
            counter = Engine(
                war, score=self._score, memory=Memory.COUNTING, effort=COUNTING_EFFORT, seed=self._seed
            )
            counting_challenges = counter.should_challenge(counter.evaluate_choices())
        decks = BySide(*map(_describe_deck, engine.knowledge.beliefs))
        return Decision(
            turn=turn_number,
            side=side,
            own=turn.get_clash_card(side),
            enemy=turn.get_clash_card(side.enemy),
            challenged=turn.challenger is side,
            win_if_challenge=evaluation.win_if_challenge,
            win_if_concede=evaluation.win_if_concede,
            margin_of_error=evaluation.margin_of_error,
            is_exact=evaluation.is_exact,
            memory_challenges=memory_challenges,
            counting_challenges=counting_challenges,
            is_order_known=engine.knowledge.is_order_known,
            reason=explain_choices(war, evaluation, engine.reinforcement_odds, decks),
            decks=decks,
            reserves=war.reserves.of(side),
        )


def _is_turn_foreseen(decision: Decision, turn: Turn) -> bool:
    """Return whether `turn` showed no card after the Clash that was not already certain."""
    certain_card = decision.decks.of(decision.side).slots[0]
    return not decision.challenged or (turn.reinforcement is certain_card and not turn.layers)


def _describe_deck(belief: Belief) -> KnownDeck:
    """Return the deck under the card of an open Clash."""
    slots = list_certain_slots(belief)
    unplaced = (DECK[number] for number in list_possible_cards(belief).difference(slots))
    return KnownDeck(
        tuple(None if number == UNPLACED else DECK[number] for number in slots[1:]),
        tuple(sorted(unplaced, key=lambda card: (-card.rank, card.number))),
    )
