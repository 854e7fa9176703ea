"""The Chronicle: a text description of a War, turn by turn."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from attrition_tabletop.core.cards import BySide, Card, Side
from attrition_tabletop.core.combat_math import CombatMath, explain_comparison
from attrition_tabletop.core.notes import (
    CasualtiesNamed,
    Deed,
    Ending,
    Feat,
    Note,
    Outcome,
    ReserveSpent,
    Resync,
)
from attrition_tabletop.core.turn import Comparison, Stage, Turn
from attrition_tabletop.messages import format_count, spell_count, spell_number
from attrition_tabletop.war import Phase, War

StepKind = Literal["clash", "concede", "reinforcement", "battle", "attrition", "casualties"]
EntryKind = Literal["clash", "challenge", "rescue", "assassination", "battle", "note", "result"]


class Step(NamedTuple):
    kind: StepKind
    text: str
    cards: tuple[Card | None, ...] = ()
    """For a comparison, Red's card and then Black's."""
    math: CombatMath | None = None


class Entry(NamedTuple):
    number: int | None
    """The turn's number; None for a note or the result."""
    kind: EntryKind
    text: str
    decks: BySide[int]
    """The deck sizes after this entry."""
    steps: tuple[Step, ...] = ()
    casualties: tuple[Card | None, ...] = ()
    open: bool = False


def chronicle(war: War) -> tuple[Entry, ...]:
    """Return one entry for each item of `war.history`, then one for the open turn or the result."""
    entries = []
    decks, turn_number = BySide(war.rules.army_size, war.rules.army_size), 0
    for item in war.history:
        if isinstance(item, Turn):
            turn_number += 1
            entry = _build_turn_entry(turn_number, item, _compute_decks_after(item, decks))
        else:
            entry = Entry(
                None, "note", _describe_note(item), item.decks if isinstance(item, Resync) else decks
            )
        entries.append(entry)
        decks = entry.decks
    if war.outcome:
        entries.append(Entry(None, "result", describe_outcome(war.outcome), war.decks))
    elif war.turn.cards:
        steps = tuple(_generate_comparison_steps(war.turn))
        text = _join_steps(steps) or f"{war.turn.cards[0].side.label} turns {war.turn.cards[0].symbol}."
        entries.append(
            Entry(
                turn_number + 1, _classify_turn(war.turn, is_settled=False), text, war.decks, steps, open=True
            )
        )
    return tuple(entries)


def build_latest_entry(war: War) -> Entry | None:
    """Return the entry of the last history item if that is a turn, without building the others."""
    turns = war.turns
    if not turns or war.history[-1] is not turns[-1]:
        return None
    return _build_turn_entry(len(turns), turns[-1], war.army_sizes if turns[-1].winner else war.decks)


def describe_outcome(outcome: Outcome) -> str:
    if outcome.ending is Ending.ABANDONED:
        return "The War was abandoned."
    if outcome.winner is None:
        return "The War is a tie." if outcome.ending is Ending.REPORTED else "The War is a true tie."
    ending_text = " by attrition" if outcome.ending is Ending.ATTRITION else ""
    return (
        f"{outcome.winner.label} wins the War{ending_text}, with {format_count(outcome.margin, 'card')} left."
    )


def next_step(war: War) -> str:
    """Return the instruction for the players' next move."""
    if war.outcome:
        return describe_outcome(war.outcome)
    side = war.awaiting[0].label
    if war.phase is Phase.CHALLENGE:
        return f"{side} may challenge with one more card, or concede."
    if war.phase is Phase.CASUALTIES:
        return f"{side} shows {format_count(war.hidden_due, 'hidden casualty', 'hidden casualties')}."
    if war.phase is Phase.CLASH:
        return f"{side} turns the top card." if war.turn.unpaired_card else "Clash: both turn the top card."
    if war.turn.unpaired_card:
        return f"Turn {side}'s champion."
    return _describe_layer(war.rules.layer_size, is_first=war.turn.layers == 1)


def _describe_layer(layer_size: int, *, is_first: bool) -> str:
    if layer_size == 1:
        return f"{'Battle: one' if is_first else 'A new layer: one more'} card face down each. Turn both."
    number = spell_number(layer_size)
    if is_first:
        return f"Battle: {number} cards face down each. Pick one of the other side's."
    return f"A new layer: {number} more cards face down each. Pick one of the other side's new {number}."


def announce(war: War) -> str:
    """Return the latest comparison and next move, for speech: `Queen beats Six. Red may challenge.`"""
    last_item = war.history[-1] if war.history else None
    turn = war.turn if war.turn.cards or not isinstance(last_item, Turn) else last_item
    if turn.unpaired_card or not turn.cards:
        return next_step(war)
    math = explain_comparison(*turn.latest_pair, war.rules)
    high, low = (card.rank.label for card in math.cards)
    comparison_text = f"{high} beats {low}." if math.winner else f"{high} ties {low}."
    if war.may_challenge:
        return f"{comparison_text} {war.may_challenge.label} may challenge."
    if war.phase is Phase.BATTLE:
        heading = "Another layer" if turn.layers > 1 else "Battle"
        return f"{comparison_text} {heading}: {spell_count(war.rules.layer_size, 'card')} face down each."
    if war.phase is not Phase.CLASH or turn.winner is None:
        return f"{comparison_text} {next_step(war)}"
    loser = turn.winner.enemy.label
    if turn.conceded:
        return f"{loser} concedes."
    if turn.is_rescue:
        return f"{comparison_text} A Rescue for {turn.winner.label}."
    return f"{comparison_text} {loser} loses {format_count(len(turn.casualties), 'card')}."


def _compute_decks_after(turn: Turn, decks: BySide[int]) -> BySide[int]:
    """Return the deck sizes after `turn`. Only the winner takes its stakes back."""
    return BySide(*(decks.of(side) - (side is not turn.winner) * turn.count_stakes(side) for side in Side))


def _build_turn_entry(turn_number: int, turn: Turn, decks: BySide[int]) -> Entry:
    steps = (*_generate_comparison_steps(turn), *_generate_settlement_steps(turn, decks))
    return Entry(
        turn_number, _classify_turn(turn, is_settled=True), _join_steps(steps), decks, steps, turn.casualties
    )


def _classify_turn(turn: Turn, *, is_settled: bool) -> EntryKind:
    if any(comparison.winner is None for comparison in turn.comparisons):
        return "battle"
    if is_settled and turn.is_assassination:
        return "assassination"
    if turn.challenger:
        return "rescue" if turn.is_rescue else "challenge"
    return "clash"


def _join_steps(steps: Iterable[Step]) -> str:
    return " ".join(step.text for step in steps)


def _generate_comparison_steps(turn: Turn) -> Iterator[Step]:
    layer_number = 0
    for comparison in turn.comparisons:
        math = explain_comparison(comparison.red, comparison.black, turn.rules)
        is_assassination = turn.rules.results[comparison.red][comparison.black].is_assassination
        verb = "ties" if not math.winner else "assassinates" if is_assassination else "beats"
        comparison_text = f"{math.cards[0].symbol} {verb} {math.cards[1].symbol}"
        kind: StepKind
        if comparison.stage is Stage.CLASH:
            kind, text = "clash", f"{comparison_text}."
        elif comparison.stage is Stage.REINFORCEMENT:
            kind, text = "reinforcement", _describe_reinforcement(turn, comparison, comparison_text)
        else:
            layer_number += 1
            kind, text = (
                "battle",
                f"{'Battle' if layer_number == 1 else f'Layer {layer_number}'}: {comparison_text}.",
            )
        yield Step(kind, text, (comparison.red, comparison.black), math)


def _describe_reinforcement(turn: Turn, comparison: Comparison, comparison_text: str) -> str:
    side = turn.cards[2].side
    if comparison.winner is side:
        return f"{side.label} challenges: {comparison_text} and rescues {turn.get_clash_card(side).symbol}."
    return f"{side.label} challenges{' in vain' if comparison.winner else ''}: {comparison_text}."


def _generate_settlement_steps(turn: Turn, decks: BySide[int]) -> Iterator[Step]:
    if turn.winner is None:
        yield Step("attrition", "Neither army can pay for a layer, and the decks are equal.")
        return
    loser = turn.winner.enemy
    if turn.conceded:
        yield Step("concede", f"{loser.label} concedes.")
    elif turn.decisive is None:
        yield Step("attrition", f"{loser.label} cannot pay for a layer, and has the smaller deck.")
    elif len(turn.cards) == 2 and not turn.is_assassination:
        missing_resource = "reserves" if decks.of(loser) else "card"
        yield Step("concede", f"{loser.label} has no {missing_resource} left to challenge with.")
    yield Step("casualties", f"{loser.label} loses {_format_cards(turn.casualties)}.", turn.casualties)


def _format_cards(cards: tuple[Card | None, ...]) -> str:
    symbols = " ".join(card.symbol for card in cards if card)
    return f"{symbols} and {cards.count(None)} unseen" if None in cards else symbols


def _describe_note(note: Note) -> str:
    match note:
        case ReserveSpent(side):
            return f"{side.label} made a Challenge."
        case Deed(Feat.ASSASSINATION, hero, other):
            return f"{hero.symbol} assassinated {other.symbol if other else 'an Ace'}."
        case CasualtiesNamed(cards):
            return f"Found in the Boneyard: {_format_cards(cards)}."
        case Resync(cards, _):
            return "Some turns were not entered." + (
                f" Now in the Boneyard: {_format_cards(cards)}." if cards else ""
            )
    return f"{note.hero.symbol} rescued {note.other.symbol if note.other else 'a comrade'}."
