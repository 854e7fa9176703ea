"""What one Campaign adds to a player's career. Only finished Wars count."""

from collections import Counter
from collections.abc import Iterable, Iterator

from attrition_tabletop.campaign import CAMPAIGN_WAR_COUNT, MODIFIERS, Campaign
from attrition_tabletop.core.cards import Side
from attrition_tabletop.core.notes import Ending, Resync
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import War
from companion_api.careers.hall import tally_service_records
from companion_api.common.storage import Tally
from companion_api.games.campaigns.state import CampaignWar, Player, Setup, State
from companion_api.games.solo.state import SoloSetup

COMEBACK_DEFICIT = 6
LONG_WAR_TURNS = 42


def list_finished_wars(state: State) -> list[CampaignWar]:
    return [entry for entry in state.wars if entry.war.finished]


def tally_campaign(state: State, seat: int, skipped_war_count: int = 0) -> Tally:
    """Return the seat's counts, without the first `skipped_war_count` finished Wars."""
    wars = list_finished_wars(state)[skipped_war_count:]
    if not wars:
        return {}
    setup, campaign = state.setup, state.campaign
    totals = Counter(_generate_campaign_keys(campaign, seat, setup.chapter))
    for entry in wars:
        totals.update(_count_war(entry.war, entry.get_side(seat)))
    valor = tally_service_records(wars, seat)
    for key, count in valor["hall"].items():
        totals[key.partition(" ")[2]] += count
    margins = campaign.margins(seat)[skipped_war_count:]
    opponents = _list_opponents(setup, seat)[skipped_war_count:]
    versus = _count_head_to_head(opponents, margins)
    tally = {"totals": totals, "margins": Counter(map(str, margins)), "versus": versus, **valor}
    if isinstance(setup, SoloSetup):
        # No single commander fought the whole Campaign, so its verdict is not in `versus`.
        if setup.chapter:
            tally["story"] = Counter(
                [str((setup.chapter - 1) * CAMPAIGN_WAR_COUNT + len(campaign.margins(seat)))]
            )
    elif verdict := campaign.verdict(seat):
        versus[f"{make_opponent_key(opponents[0])} {verdict}"] = 1
    return tally


def make_opponent_key(player: Player) -> str:
    return f"@{player.profile}" if player.profile else f"#{player.name}"


def _list_opponents(setup: Setup, seat: int) -> list[Player]:
    """Return the opponent in each War."""
    if isinstance(setup, SoloSetup):
        return [Player(name=commander.name) for commander in setup.opponents]
    return [setup.players[1 - seat]] * setup.rules.war_count


def _count_head_to_head(opponents: Iterable[Player], margins: Iterable[int]) -> Counter[str]:
    counts = Counter[str]()
    for opponent, margin in zip(map(make_opponent_key, opponents), margins, strict=False):
        counts[f"{opponent} {_get_result_key(margin)}"] += 1
        counts[f"{opponent} margin"] += margin
    return counts


def _get_result_key(margin: int) -> str:
    return "won" if margin > 0 else "lost" if margin < 0 else "tied"


def _generate_campaign_keys(campaign: Campaign, seat: int, chapter: int | None) -> Iterator[str]:
    if not (verdict := campaign.verdict(seat)):
        return
    yield from ("campaigns", verdict, *["tokens"] * campaign.tokens(seat))
    is_full_length = campaign.rules.war_count >= CAMPAIGN_WAR_COUNT
    if chapter and is_full_length:
        yield f"{'solo_' * campaign.solo}chapter_{chapter}"
    if verdict == "victory":
        yield from (f"{name}_victories" for name in MODIFIERS if getattr(campaign.orders, name))
        if is_full_length and campaign.count_wins(seat) == campaign.rules.war_count:
            yield "sweeps"
        if campaign.margins(seat)[0] < 0:
            yield "rallies"


def _count_war(war: War, side: Side) -> Counter[str]:
    assert war.outcome
    is_won, turns = war.outcome.winner is side, war.turns
    counts = Counter(
        wars=1,
        turns=len(turns),
        challenges=war.challenges.of(side),
        battles=sum(turn.layers > 0 for turn in turns),
        battles_won=sum(turn.layers > 0 and turn.winner is side for turn in turns),
        deep_battles_won=sum(turn.layers > 1 and turn.winner is side for turn in turns),
        long_wars=int(len(turns) >= LONG_WAR_TURNS),
        attrition_wins=int(is_won and war.outcome.ending is Ending.ATTRITION),
        narrow_wins=int(is_won and war.outcome.margin == 1),
        comebacks=int(is_won and _compute_max_deficit(war, side) >= COMEBACK_DEFICIT),
    )
    counts[_get_result_key(war.outcome.get_signed_margin(side))] += 1
    return +counts


def _compute_max_deficit(war: War, side: Side) -> int:
    max_deficit = deficit = 0
    for item in war.history:
        if isinstance(item, Turn):
            deficit += len(item.casualties) * (-1 if item.winner is side else 1)
        elif isinstance(item, Resync):
            deficit = item.decks.of(side.enemy) - item.decks.of(side)
        max_deficit = max(max_deficit, deficit)
    return max_deficit
