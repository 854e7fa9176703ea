"""What a player does: "draw a card", "your opponent discards a card", "search your deck for an item"."""

from typing import NamedTuple

from attrition_tabletop.zones.abilities.grammar.conditions import DISCARDS, POINT, conditions, multiplier
from attrition_tabletop.zones.abilities.grammar.notation import Symbol
from attrition_tabletop.zones.abilities.grammar.nouns import (
    STAGING,
    THIS_TURN,
    Noun,
    measure,
    noun,
    owner,
    player,
    target,
)
from attrition_tabletop.zones.abilities.grammar.piece_effects import (
    create_sacrifice,
    placement,
    token_creation,
)
from attrition_tabletop.zones.abilities.grammar.predicates import amount, duration
from attrition_tabletop.zones.abilities.grammar.steps import (
    ONE,
    Amount,
    Effects,
    create_conditional,
    set_scale,
    set_side,
)
from attrition_tabletop.zones.abilities.grammar.terminals import number
from attrition_tabletop.zones.cards import DECK_SIZE, CardType
from attrition_tabletop.zones.cards.ability import (
    Branch,
    CardMove,
    Discount,
    Duration,
    Effect,
    EffectType,
    Picker,
    Pile,
)
from attrition_tabletop.zones.cards.queries import (
    ANY_CARD,
    Condition,
    Filter,
    Measure,
    Metric,
    Scope,
    Side,
    Trait,
)

OWN = "(your|their|the|his or her)"
CARD = "(card|cards)"
_SUPPLY = f"[of {OWN}] [ready|exhausted] supply [{CARD}]"
_SHUFFLE = f"[[,|.] [and|then] shuffle [{OWN} deck|it]]"
_ANY_ORDER = "[in (any|a random|the same) order]"
_STAGED_TYPES = frozenset({CardType.UNIT, CardType.ITEM})


class Cards(NamedTuple):
    """The cards that an effect takes from a pile."""

    amount: Amount
    filter: Filter = ANY_CARD
    picker: Picker = Picker.OWNER
    is_optional: bool = False


class Destination(NamedTuple):
    pile: Pile
    placement: Effects = ()


def _select_cards(noun: Noun, amount: Amount = ONE, is_optional: bool = False) -> Cards:
    picker = Picker.RANDOM if noun.scope is Scope.RANDOM else Picker.OWNER
    return Cards(amount, noun.filter._replace(side=Side.BOTH), picker, is_optional)


cards = Symbol()
cards.add(
    t"{noun}", lambda noun: _select_cards(noun) if noun.scope or Trait.OTHER in noun.filter.traits else None
)
cards.add(
    t"up to {number} {noun}", lambda number, noun: _select_cards(noun, Amount(number), is_optional=True)
)
cards.add(t"{amount} {noun} [of (their|his or her) choice]|any {noun}", _select_cards)
cards.add(
    t"{amount} {noun} [chosen] at random",
    lambda amount, noun: _select_cards(noun._replace(scope=Scope.RANDOM), amount),
)
cards.add(t"any number of {noun}", lambda noun: _select_cards(noun, Amount(DECK_SIZE), is_optional=True))
cards.add(t"(all|each|every) {noun}", lambda noun: _select_cards(noun, Amount(DECK_SIZE)))

destination = Symbol()
for _phrase, _pile in (
    (f"(to|into|in) [{OWN}|its owner 's] hand", Pile.HAND),
    (f"(to|into|in) {OWN} {DISCARDS}", Pile.DISCARD),
    (f"into {OWN} deck", Pile.DECK),
    (f"(on|to|onto) [the] top [of {OWN} deck]|back [on top [of {OWN} deck]]", Pile.DECK_TOP),
    (f"(on|to|at) the bottom [of {OWN} deck]", Pile.DECK_BOTTOM),
    (f"[face down] (to|into|in) {OWN} supply [face down]", Pile.SUPPLY),
):
    destination.add(t"({_phrase}) {_ANY_ORDER}", Destination(_pile))
destination.add(
    t"((to|into) play|(onto|to) the battlefield|(to|into|in) [your] {STAGING}) [,] [{placement}]"
    t" [for free|without paying (its|their) cost]",
    lambda placement=(): Destination(Pile.PLAY, placement),
)
destination.add(
    t"[face down] (to|into|in) {OWN} supply [face down] [,] exhausted",
    Destination(Pile.SUPPLY, (Effect(EffectType.EXHAUST_SUPPLY, amount=1, scale=Measure(Metric.AFFECTED)),)),
)
_TO_HAND, _TO_DISCARDS, _TO_PLAY = Destination(Pile.HAND), Destination(Pile.DISCARD), Destination(Pile.PLAY)


def _move_cards(
    cards: Cards, source: Pile, destination: Destination, depth: int = 0, remainder: Pile | None = None
) -> Effects | None:
    filter = cards.filter
    is_stageable = filter.types and filter.types <= _STAGED_TYPES
    if filter.extreme or (destination.pile is Pile.PLAY and not is_stageable):
        return None
    move = CardMove(source, destination.pile, filter, cards.picker, cards.is_optional, depth, remainder)
    effect = Effect(EffectType.MOVE_CARDS, amount=cards.amount.value, scale=cards.amount.scale, move=move)
    return (effect, *destination.placement)


def _move_top_cards(amount: Amount = ONE, destination: Destination = _TO_DISCARDS) -> Effects | None:
    return _move_cards(Cards(amount, picker=Picker.ORDER), Pile.DECK_TOP, destination)


def _create_effect(type: EffectType, amount: Amount = ONE) -> Effects:
    return (Effect(type, amount=amount.value, scale=amount.scale),)


action = Symbol()
"""What a player does, without the subject. The result is effects on the player of the ability."""
for _rule, _type in (
    (t"draw ({amount} [{CARD}]|{CARD})", EffectType.DRAW),
    (t"(score|gain|get|earn) {amount} {POINT}|score {amount}", EffectType.SCORE),
    (t"lose {amount} {POINT}", EffectType.LOSE_POINTS),
    (t"(ready|refresh) {amount} {_SUPPLY}", EffectType.READY_SUPPLY),
    (t"(exhaust|pay|spend) {amount} {_SUPPLY}|(pay|spend) {amount}", EffectType.EXHAUST_SUPPLY),
    (
        t"(gain|add|get) [+] {amount} [temporary] supply [crystal] [[for] {THIS_TURN} [only]]",
        EffectType.TEMPORARY_SUPPLY,
    ),
    (t"(reveal|show) {OWN} hand", EffectType.REVEAL_HAND),
    (t"shuffle {OWN} deck", EffectType.SHUFFLE),
):
    action.add(_rule, lambda amount=ONE, type=_type: _create_effect(type, amount))
for _phrase, _type in (
    (f"draw {CARD}", EffectType.DRAW),
    (f"(score|gain) {POINT}", EffectType.SCORE),
    ("ready supply", EffectType.READY_SUPPLY),
):
    action.add(
        t"{_phrase} equal to {measure}", lambda measure, type=_type: _create_effect(type, Amount(1, measure))
    )
action.add(t"(ready|refresh) all {_SUPPLY}", _create_effect(EffectType.READY_SUPPLY, Amount(DECK_SIZE)))
action.add(t"exhaust all {_SUPPLY}", _create_effect(EffectType.EXHAUST_SUPPLY, Amount(DECK_SIZE)))
action.add(
    t"draw [{CARD}] (until (you|they) have|up to) {number} [{CARD}] in [{OWN}] hand"
    t"|draw [{CARD}] until you have {number} {CARD}",
    lambda number: (
        create_conditional([Condition(Measure(Metric.HAND), 0, number - 1)], _create_effect(EffectType.DRAW))
        * number
    ),
)
action.add(t"{token_creation}")
action.add(t"sacrifice {target} [of their choice]", create_sacrifice)
action.add(
    t"[choose and] discard {cards} [from {OWN} hand]|choose {cards} [in {OWN} hand] and discard (it|them)",
    lambda cards: _move_cards(cards, Pile.HAND, _TO_DISCARDS),
)
action.add(t"discard {number}", lambda number: _move_cards(Cards(Amount(number)), Pile.HAND, _TO_DISCARDS))
action.add(
    t"discard {OWN} [whole|entire] hand",
    _move_cards(Cards(Amount(DECK_SIZE), picker=Picker.RANDOM), Pile.HAND, _TO_DISCARDS),
)
for _phrase, _pile in ((DISCARDS, Pile.DISCARD), ("hand", Pile.HAND), ("deck", Pile.DECK)):
    action.add(
        t"(return|put|move|add|take|shuffle|place|bring) {cards} [back] (from|in) {OWN} {_phrase} [back"
        t"|and put (it|them)] {destination} {_SHUFFLE}"
        t"|(return|put|add) {cards} {destination} from {OWN} {_phrase}"
        t"|choose {cards} (from|in) {OWN} {_phrase} [,|.] [and|then] (return|put|add) (it|them)"
        t" {destination}",
        lambda cards, destination, pile=_pile: _move_cards(cards, pile, destination),
    )
    action.add(
        t"(summon|play|deploy|resurrect|revive) {cards} from {OWN} {_phrase} [for free"
        t"|without paying (its|their) cost]",
        lambda cards, pile=_pile: _move_cards(cards, pile, _TO_PLAY),
    )
    action.add(
        t"exile {cards} from {OWN} {_phrase}|remove {cards} (in|from) {OWN} {_phrase} from the game",
        lambda cards, pile=_pile: _move_cards(cards, pile, Destination(Pile.EXILE)),
    )
action.add(
    t"(return|recover|retrieve) {cards} from {OWN} {DISCARDS}",
    lambda cards: _move_cards(cards, Pile.DISCARD, _TO_HAND),
)
action.add(t"(resurrect|revive) {cards}", lambda cards: _move_cards(cards, Pile.DISCARD, _TO_PLAY))
action.add(
    t"shuffle {OWN} {DISCARDS} [back] into {OWN} deck",
    _move_cards(Cards(Amount(DECK_SIZE), picker=Picker.RANDOM), Pile.DISCARD, Destination(Pile.DECK)),
)
action.add(
    t"search {OWN} deck for {cards} [[,|.] [and] reveal (it|them)] [,|.] [and|then] (put|add|place) (it|them"
    t"|that card) {destination} {_SHUFFLE}",
    lambda cards, destination: _move_cards(cards, Pile.DECK, destination),
)
action.add(
    t"draw {cards} [from {OWN} deck]",
    lambda cards: (
        _move_cards(cards._replace(picker=Picker.RANDOM), Pile.DECK, _TO_HAND)
        if cards.filter != ANY_CARD
        else None
    ),
)
_TOP_CARDS = t"the top [{amount}] {CARD} (of|from) {OWN} deck"
action.add(
    t"(put|place|add|move) " + _TOP_CARDS + t" {destination}|(discard|mill) " + _TOP_CARDS, _move_top_cards
)
action.add(t"mill {amount} [{CARD}]|discard {amount} {CARD} from the top of {OWN} deck", _move_top_cards)
action.add(
    t"gain {amount} (permanent supply|supply permanently)",
    lambda amount: _move_top_cards(amount, Destination(Pile.SUPPLY)),
)
action.add(
    t"(destroy|sacrifice|lose) {amount} {_SUPPLY}",
    lambda amount: _move_cards(Cards(amount, picker=Picker.RANDOM), Pile.SUPPLY, _TO_DISCARDS),
)
action.add(
    t"return {amount} ({CARD} from {OWN} supply|{_SUPPLY}) to {OWN} hand",
    lambda amount: _move_cards(Cards(amount), Pile.SUPPLY, _TO_HAND),
)

remainder = Symbol()
_REST = f"the (rest|other|others|remaining [{CARD}]|other {CARD})"
remainder.add(t"[put|place|return] {_REST} [go] {destination}", lambda destination: destination.pile)
remainder.add(t"discard {_REST}", Pile.DISCARD)
remainder.add(t"shuffle {_REST} [back] [into {OWN} deck]", Pile.DECK_BOTTOM)

picked_cards = Symbol()
picked_cards.add(t"{cards} [from among them|among them|from them]")
picked_cards.add(t"{number} [of them|of those {CARD}]", lambda number: Cards(Amount(number)))
picked_cards.add(t"any [number] of them|any number", Cards(Amount(DECK_SIZE), is_optional=True))
picked_cards.add(t"it|that card", Cards(Amount(1)))


def _look_at_cards(
    picked_cards: Cards,
    destination: Destination = _TO_HAND,
    number: int = 1,
    remainder: Pile | None = None,
    may: bool = False,
) -> Effects | None:
    cards = picked_cards._replace(is_optional=picked_cards.is_optional or may)
    return _move_cards(
        cards, Pile.DECK_TOP, destination, number, None if remainder is Pile.DECK_TOP else remainder
    )


may = Symbol.from_rule(t"you may")
_LOOK = t"(look at|reveal) the top [{number}] {CARD} of {OWN} deck [,|.|;] [and|then] "
_REMAINDER = t" [[,|.|;] [and|then] {remainder}]"
action.add(
    _LOOK + t"[{may}] ((put|add|place) {picked_cards} {destination}|(keep|draw|take) {picked_cards}"
    t"|(reveal|choose|take) {picked_cards} [,] and (put|add) (it|them) {destination})" + _REMAINDER,
    _look_at_cards,
)
action.add(
    _LOOK + t"[{may}] discard {picked_cards}" + _REMAINDER,
    lambda **values: _look_at_cards(**values, destination=_TO_DISCARDS),
)
action.add(
    _LOOK + t"if it is {cards:picked_cards} , [{may}] ((put|add) it {destination}|draw it)"
    t" [(.|;) otherwise [,] (put|leave) it {destination:other}]",
    lambda other=None, **values: _look_at_cards(**values, remainder=other and other.pile),
)
action.add(
    _LOOK + t"(put|return) them back [on top] in any order",
    lambda number=1: _look_at_cards(Cards(Amount(1)), Destination(Pile.DECK_TOP), number),
)


def draw_and_test(cards: Cards, effects: Effects) -> Effects | None:
    """Draw a card, and resolve `effects` if it matches. The referee learns only whether it does."""
    matching_draw = _move_cards(cards, Pile.DECK_TOP, _TO_HAND, depth=1)
    branches = (
        Branch(effects, (Condition(Measure(Metric.AFFECTED)),)),
        Branch(_create_effect(EffectType.DRAW)),
    )
    return matching_draw and (*matching_draw, Effect(EffectType.CONDITIONAL, branches=branches))


scaled_action = Symbol()
scaled_action.add(t"{action} [{multiplier}]", lambda action, multiplier=None: set_scale(action, multiplier))
actions = scaled_action.sep_by(Symbol.from_rule(t"[,] (and|then|and then)"), min=1).map(
    lambda groups: sum(groups, ())
)

player_effect = Symbol()
player_effect.add(t"[you] [also] {scaled_action}")
player_effect.add(
    t"{player} [also|each|must|then] {actions}",
    lambda player, actions: None if player is Side.FRIENDLY else set_side(actions, player),
)
player_effect.add(
    t"target player {actions}",
    lambda actions: (
        actions if actions[0].type in (EffectType.DRAW, EffectType.SCORE) else set_side(actions, Side.ENEMY)
    ),
)
player_effect.add(t"they {actions}", lambda actions: set_side(actions, Side.ENEMY))
player_effect.add(t"(make|force) {player} [to] {actions}", lambda player, actions: set_side(actions, player))
player_effect.add(
    t"(the|this zone 's) (holder|controller) [of this zone] {actions}|(whoever|the player who) (hold|control)"
    t" this zone {actions}",
    lambda actions: set_side(actions, Side.HOLDER),
)
player_effect.add(
    t"look at {owner} hand", lambda owner: set_side(_create_effect(EffectType.REVEAL_HAND), owner)
)
player_effect.add(
    t"(look at your opponent 's hand|(your|target) opponent reveal their hand) [,|.] [and|then] [you] (choose"
    t"|pick) {cards} [from it|in it]"
    t" [,|.|;] [and] ((they|that player|your opponent) discard (it|that card)|discard it"
    t"|[for them] to discard)",
    lambda cards: (
        (effects := _move_cards(cards._replace(picker=Picker.OPPONENT), Pile.HAND, _TO_DISCARDS))
        and set_side(_create_effect(EffectType.REVEAL_HAND) + effects, Side.ENEMY)
    ),
)
player_effect.add(
    t"exhaust {amount} ([of] {owner}|enemy) [ready] supply [{CARD}]",
    lambda amount, owner=Side.ENEMY: set_side(_create_effect(EffectType.EXHAUST_SUPPLY, amount), owner),
)
player_effect.add(
    t"destroy {amount} ([of] {owner}|enemy) supply [{CARD}]",
    lambda amount, owner=Side.ENEMY: set_side(
        _move_cards(Cards(amount, picker=Picker.RANDOM), Pile.SUPPLY, _TO_DISCARDS) or (), owner
    ),
)
player_effect.add(
    t"(discard|mill) the top [{amount}] {CARD} of {owner} deck",
    lambda owner, amount=ONE: set_side(_move_top_cards(amount) or (), owner),
)
player_effect.add(
    t"steal {amount} {POINT} [from (your|the) opponent]",
    lambda amount: (
        set_side(_create_effect(EffectType.LOSE_POINTS, amount), Side.ENEMY)
        + _create_effect(EffectType.SCORE, Amount(1, Measure(Metric.AFFECTED)))
    ),
)
player_effect.add(
    t"[you (may|can)] (put|add|play|place) (a (extra|second)|another|1 (extra|more))"
    t" ({CARD} [from your hand] [face down] (into|to|in) your supply|supply [card])"
    t" [face down] [{THIS_TURN}]",
    _create_effect(EffectType.ALLOW_SUPPLY),
)

cost_change = Symbol()
"""The supply that is saved. The result is a `Discount` without its filter."""
_TO_PLAY_TEXT = "[to (play|cast)]"
cost_change.add(t"cost {number} [supply] less [supply] {_TO_PLAY_TEXT}", lambda number: Discount(number))
cost_change.add(
    t"cost {number} [supply] (more|extra) [supply] {_TO_PLAY_TEXT}", lambda number: Discount(-number)
)
cost_change.add(t"cost (0 [supply]|nothing) {_TO_PLAY_TEXT}|is free {_TO_PLAY_TEXT}", Discount(99))

MINIMUM = t"([,|.] [to a|but not] (minimum [of]|below|less than|min [.]) {number:minimum})"


def _qualify_discount(
    cost_change: Discount,
    multiplier: Measure | None = None,
    conditions: tuple[Condition, ...] = (),
    minimum: int = 0,
) -> Discount:
    return cost_change._replace(scale=multiplier, conditions=conditions, min_cost=minimum)


discount = Symbol()
discount.add(
    t"{cost_change} [{multiplier}] [(if|while|as long as) {conditions}] [" + MINIMUM + t"]", _qualify_discount
)

discounted_cards = Symbol()
"""The result is a `Filter` with the side of the player who pays."""
discounted_cards.add(
    t"{noun} [[that] {player} (play|cast)|in {owner:player} hand]",
    lambda noun, player=Side.BOTH: noun.filter.intersect(Filter(side=player)),
)


def _create_discount(
    discounted_cards: Filter, discount: Discount, duration: Duration, use_count: int
) -> Effects:
    side = Side.ENEMY if discounted_cards.side is Side.ENEMY else Side.FRIENDLY
    discount = discount._replace(filter=discounted_cards._replace(side=Side.BOTH))
    return (Effect(EffectType.DISCOUNT, amount=use_count, duration=duration, side=side, discount=discount),)


player_effect.add(
    t"(the|your) next {discounted_cards} [{duration}] {discount} [{duration}]",
    lambda duration=Duration.PERMANENT, **values: _create_discount(**values, duration=duration, use_count=1),
)
player_effect.add(
    t"{discounted_cards} ({duration} {discount}|{discount} {duration})",
    lambda **values: _create_discount(**values, use_count=0),
)
