"""The commanders and their strategies. Each receives only the public `Situation`."""

from dataclasses import dataclass

from attrition_tabletop.analysis.engine_strategy import EngineStrategy
from attrition_tabletop.core.cards import Rank
from attrition_tabletop.errors import InputError
from attrition_tabletop.strategy import Situation, Strategy


def marcel(situation: Situation) -> float:
    """Challenge for a Seven or higher, if the Reinforcement is likely enough to win or tie."""
    if situation.own.rank < Rank.SEVEN:
        return False
    win_or_tie_chance = situation.win_chance + situation.tie_chance
    return win_or_tie_chance >= (0.4 if situation.own.rank >= Rank.TEN else 0.5)


def matthias(situation: Situation) -> float:
    """Challenge if the expected casualty balance is better than the -1 of conceding."""
    win_chance, tie_chance = situation.win_chance, situation.tie_chance
    # A Battle is +4 or -5 with equal probability. Without the cards for a layer, the whole army is lost.
    battle_value = -0.5 if situation.deck > situation.rules.layer_size else -situation.deck - 1
    return win_chance + battle_value * tie_chance - 2 * (1 - win_chance - tie_chance) > -1


def bastien(situation: Situation) -> float:
    """Challenge with a probability proportional to the layers that the remaining deck can supply."""
    layer_count = (situation.deck - 1) // situation.rules.layer_size
    probability = min(layer_count, 6) / 7
    return probability if situation.enemy.rank <= Rank.TEN else probability / 2


def edmund(situation: Situation) -> float:
    """Challenge always at a win probability of 0.2 to 0.5, less often outside it, and never at 0."""
    win_chance = situation.win_chance
    if not win_chance:
        return False
    return 2 / 3 if win_chance < 0.2 else 1 if win_chance <= 0.5 else 1 / 3


def lorenzo(situation: Situation) -> float:
    """Require a win probability of 2/3 with 18 cards or more, falling linearly to 0 at 5 cards."""
    deck_fraction = min(max(situation.deck - 5, 0) / 13, 1)
    return situation.win_chance >= deck_fraction * 2 / 3


@dataclass(frozen=True)
class Commander:
    key: str
    name: str
    short_name: str
    title: str
    origin: str
    habit: str
    strategy: Strategy


COMMANDERS = {
    commander.key: commander
    for commander in (
        Commander(
            "marcel", "Marcel de Brie", "Marcel", "The Quartermaster", "French master affineur",
            "Guards his strong cards, and only at good odds.", marcel,
        ),
        Commander(
            "matthias", "Matthias von Greyerz", "Matthias", "The Analyst", "Swiss standards analyst",
            "Counts the Boneyard, and challenges when the odds say so.", matthias,
        ),
        Commander(
            "bastien", "Bastien de Herve", "Bastien", "The Attritionist", "Belgian tyromancer",
            "Spends freely from a deep deck, and always keeps the price of a Battle.", bastien,
        ),
        Commander(
            "edmund", "Sir Edmund Gloucester", "Sir Edmund", "The Gambler", "English artisan-adventurer",
            "Cannot resist a doubtful Rescue.", edmund,
        ),
        Commander(
            "lorenzo", "Lorenzo di Taleggio", "Lorenzo", "The Cornered General", "Italian merchant-prince",
            "Disciplined while strong, and ever more defiant as his army runs out.", lorenzo,
        ),
    )
}  # fmt: skip
"""The five commanders of the story, who also have printed cards. None of them uses the order of a deck."""

ANSELME = Commander(
    "anselme", "Brother Anselme de Bellelay", "Anselme", "The Remembrancer", "Monk and cellarer of the Jura",
    "Remembers the order in which the survivors went under each deck.", EngineStrategy(),
)  # fmt: skip
OPPONENTS = COMMANDERS | {ANSELME.key: ANSELME}
"""Everyone whom a custom solo Campaign can be fought against."""


def commander(key: str) -> Commander:
    if key not in OPPONENTS:
        raise InputError(f"there is no commander {key[:40]!r}: choose from {', '.join(OPPONENTS)}")
    return OPPONENTS[key]
