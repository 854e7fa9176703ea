"""A simulation's statistics. Each is a histogram, so memory use does not grow with the number of Wars."""

from collections import Counter
from dataclasses import dataclass, field, fields
from itertools import accumulate

from attrition_tabletop.campaign import Campaign
from attrition_tabletop.core.cards import RED, Side
from attrition_tabletop.core.notes import Ending
from attrition_tabletop.intervals import estimate_mean
from attrition_tabletop.war import War


@dataclass
class Tally:
    winners: Counter[Side | None] = field(default_factory=Counter)
    """Wars by winner; None is a tie."""
    turns: Counter[int] = field(default_factory=Counter)
    margins: Counter[int] = field(default_factory=Counter)
    """Wars by Red's margin, which is negative if Black won."""
    endings: Counter[Ending] = field(default_factory=Counter)
    challenges: Counter[Side] = field(default_factory=Counter)
    rescues: Counter[Side] = field(default_factory=Counter)
    campaign_winners: Counter[Side | None] = field(default_factory=Counter)
    tokens: Counter[Side] = field(default_factory=Counter)
    comebacks: Counter[Side] = field(default_factory=Counter)
    """Wars won after trailing by a quarter of an army. Only `record_comeback` counts them."""
    campaign_comebacks: Counter[Side] = field(default_factory=Counter)
    """Campaigns won after losing the first War."""

    @property
    def wars(self) -> int:
        return self.winners.total()

    @property
    def campaigns(self) -> int:
        return self.campaign_winners.total()

    @property
    def mean_turns(self) -> float:
        return estimate_mean(self.turns)[0]

    def record_war(self, war: War) -> None:
        """Count the result and the length of a simulated War, whose history has only turns."""
        outcome = war.outcome
        assert outcome is not None
        self.winners[outcome.winner] += 1
        self.turns[len(war.history)] += 1
        self.margins[outcome.get_signed_margin(RED)] += 1
        self.endings[outcome.ending] += 1

    def record_comeback(self, war: War) -> None:
        if not war.outcome or not (winner := war.outcome.winner):
            return
        deficits = accumulate(
            len(turn.casualties) * (-1 if turn.winner is winner else 1) for turn in war.turns
        )
        self.comebacks[winner] += max(deficits) >= war.rules.army_size // 4

    def record_campaign(self, campaign: Campaign) -> None:
        """Seat 0 is Red."""
        winner = None if campaign.winner is None else list(Side)[campaign.winner]
        self.campaign_winners[winner] += 1
        if winner and campaign.winner is not None:
            self.campaign_comebacks[winner] += campaign.margins(campaign.winner)[0] < 0
        for seat, side in enumerate(Side):
            self.tokens[side] += campaign.tokens(seat)

    def merge(self, other: Tally) -> None:
        for histogram in fields(self):
            getattr(self, histogram.name).update(getattr(other, histogram.name))
