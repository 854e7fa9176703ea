"""The review of a War, as it is sent and cached. A change here needs a migration that empties the cache."""

from pydantic import Field

from attrition_tabletop.analysis.ratings import Decision, KnownDeck, Rating, Review, TurningPoint
from attrition_tabletop.core.cards import BLACK, RED, Side
from companion_api.common.models import Model


class KnownDeckView(Model):
    slots: list[str | None] = Field(description="Top first, with null for each card that was not certain.")
    unplaced: list[str] = Field(description="The candidates for those slots, highest first.")


class DecisionView(Model):
    """The chances are those of `side`, from 0 to 1."""

    turn: int
    side: Side
    own: str
    enemy: str
    challenged: bool
    win_if_challenge: float
    win_if_concede: float
    margin_of_error: float
    exact: bool
    cost: float
    rating: Rating
    counting_challenges: bool
    memory_challenges: bool
    order_known: bool
    reason: str
    own_deck: KnownDeckView
    enemy_deck: KnownDeckView
    reserves: int | None


class SideReview(Model):
    accuracy: float | None = Field(description="From 0 to 1; null if the side had no decision.")
    skill: float
    luck: float


class TurningPointView(Model):
    turn: int
    red_change: float
    by_error: bool


class WarReview(Model):
    first_side: Side = Field(description="The colour of the player in seat 0.")
    campaign_chances: bool = Field(description="The chances are of winning the Campaign, not the War.")
    red_chances: list[float] = Field(description="At the start, and after each turn.")
    turning_point: TurningPointView | None
    first_counted_turn: int | None = Field(description="From this turn on, the deck order is not known.")
    red: SideReview
    black: SideReview
    decisions: list[DecisionView]

    def get_side(self, seat: int) -> Side:
        return self.first_side.enemy if seat else self.first_side


def build_war_review(review: Review, first_side: Side) -> WarReview:
    red, black = (
        SideReview(
            accuracy=review.compute_accuracy(side),
            skill=review.compute_skill(side),
            luck=review.compute_luck(side),
        )
        for side in (RED, BLACK)
    )
    return WarReview(
        first_side=first_side,
        campaign_chances=review.is_campaign,
        red_chances=[step.red_chance for step in review.steps],
        turning_point=_build_turning_point(review.turning_point) if review.turning_point else None,
        first_counted_turn=review.first_counted_turn,
        red=red,
        black=black,
        decisions=[_build_decision(decision) for decision in review.decisions],
    )


def _build_turning_point(point: TurningPoint) -> TurningPointView:
    return TurningPointView(turn=point.turn, red_change=point.red_change, by_error=point.is_error)


def _build_decision(decision: Decision) -> DecisionView:
    return DecisionView(
        turn=decision.turn,
        side=decision.side,
        own=decision.own.code,
        enemy=decision.enemy.code,
        challenged=decision.challenged,
        win_if_challenge=decision.win_if_challenge,
        win_if_concede=decision.win_if_concede,
        margin_of_error=decision.margin_of_error,
        exact=decision.is_exact,
        cost=decision.cost,
        rating=decision.rating,
        counting_challenges=decision.counting_challenges,
        memory_challenges=decision.memory_challenges,
        order_known=decision.is_order_known,
        reason=decision.reason,
        own_deck=_build_deck(decision.decks.of(decision.side)),
        enemy_deck=_build_deck(decision.decks.of(decision.side.enemy)),
        reserves=decision.reserves,
    )


def _build_deck(deck: KnownDeck) -> KnownDeckView:
    return KnownDeckView(
        slots=[card.code if card else None for card in deck.slots],
        unplaced=[card.code for card in deck.unplaced],
    )
