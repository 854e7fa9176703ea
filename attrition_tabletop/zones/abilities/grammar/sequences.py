"""Combines effects with "then", "if", "you may", "instead" and "choose one"."""

from attrition_tabletop.zones.abilities.grammar.conditions import (
    condition,
    conditions,
    multiplier,
    negate_condition,
)
from attrition_tabletop.zones.abilities.grammar.notation import Symbol, capture_text
from attrition_tabletop.zones.abilities.grammar.nouns import measure, owner, player, target
from attrition_tabletop.zones.abilities.grammar.piece_effects import piece_effect
from attrition_tabletop.zones.abilities.grammar.player_effects import (
    actions,
    cards,
    draw_and_test,
    player_effect,
)
from attrition_tabletop.zones.abilities.grammar.predicates import VARIABLE, duration
from attrition_tabletop.zones.abilities.grammar.steps import (
    Amount,
    Effects,
    IfDone,
    Instead,
    Otherwise,
    Step,
    Then,
    create_conditional,
    create_modal,
    create_optional,
    create_trailing_conditional,
    delay_effects,
    join_steps,
    map_effects,
    repeat_effects,
    set_duration,
    set_scale,
    set_side,
)
from attrition_tabletop.zones.abilities.grammar.terminals import expand_keyword, number
from attrition_tabletop.zones.cards.ability import Duration, EffectType, generate_all_effects
from attrition_tabletop.zones.cards.queries import Condition, Measure, Metric, Scope, Side, Target

IF = "(if|while|[for] as long as|so long as)"
full_stop = Symbol.from_rule(t". [.]")

effects = Symbol()
"""One or more effects within a sentence."""
steps = Symbol()
"""A sentence of effects. It can refer to the sentence before it, so the result is a tuple of `Step`."""
paragraph = Symbol()
"""Sentences of effects, as in the definition of a keyword."""
paragraph.add(
    t"{steps.sep_by(full_stop, min=1):sentences} [.]", lambda sentences: join_steps(sum(sentences, ()))
)


def _apply_keyword(definition: Effects, target: Target | None = None) -> Effects | None:
    """Use a keyword as a verb. It takes an object if, and only if, its definition starts with "it"."""
    first_target = definition[0].target
    if bool(target) != bool(first_target and first_target.scope in (Scope.IT, Scope.THAT)):
        return None
    if all(
        effect.type is EffectType.MODIFY and not effect.duration
        for effect in generate_all_effects(definition)
        if not effect.branches
    ):
        return None
    return (definition[0]._replace(target=target), *definition[1:]) if target else definition


simple_effect = Symbol()
simple_effect.add(t"{expand_keyword(paragraph):definition} [{target}]", _apply_keyword)
simple_effect.add(t"{player_effect}")
simple_effect.add(t"{piece_effect}")

delay = Symbol()
delay.add(t"at [the] end of [the|this|your] turn|at the beginning of the next end step", Duration.TURN)
delay.add(t"at [the] end of [the|this] combat|after [the|this] combat", Duration.COMBAT)
delay.add(t"at the (start|beginning) of your next turn", Duration.ROUND)

turn_condition = Symbol()
turn_condition.add(t"(during|on) {owner} turn", lambda owner: (Condition(Measure(Metric.IS_ACTIVE, owner)),))


def _define_variable(effects: Effects, measure: Measure) -> Effects:
    return map_effects(
        effects, lambda effect: effect._replace(scale=measure) if effect.scale == VARIABLE else effect
    )


effect = Symbol()
effect.add(t"{simple_effect}")
effect.add(
    t"{simple_effect:effects} [,] (but only if|only if|{IF}) {conditions}"
    t"|{simple_effect:effects} {turn_condition:conditions}",
    create_trailing_conditional,
)
effect.add(
    t"{simple_effect} [,] unless {condition}",
    lambda simple_effect, condition: create_trailing_conditional(
        simple_effect, [negate_condition(condition) or condition]
    ),
)
effect.add(t"{simple_effect:effects} [,] where x is [equal to] {measure}", _define_variable)
effect.add(
    t"{simple_effect} {multiplier}", lambda simple_effect, multiplier: set_scale(simple_effect, multiplier)
)
effect.add(t"{simple_effect} [,] twice", lambda simple_effect: repeat_effects(simple_effect, Amount(2)))
effect.add(
    t"{simple_effect} [,] {number} time",
    lambda simple_effect, number: repeat_effects(simple_effect, Amount(number)),
)
effect.add(t"{simple_effect:effects} {delay}", delay_effects)


def _create_ransom(
    simple_effect: tuple[Effects, str], player: Side, actions: tuple[Effects, str]
) -> Effects | None:
    """Read "A unless you B": the player chooses between the two."""
    if player is Side.BOTH:
        return None
    return create_modal([(set_side(actions[0], player), actions[1]), simple_effect], player)


effect.add(
    t"{capture_text(simple_effect):simple_effect} unless {player} {capture_text(actions):actions}",
    _create_ransom,
)

option = capture_text(effects)
clause = Symbol()
clause.add(t"{effect}")
clause.add(
    t"{IF} {conditions} [,] [then] {effects}|{turn_condition:conditions} , {effects}", create_conditional
)
clause.add(
    t"{multiplier} , {effects}", lambda multiplier, effects: repeat_effects(effects, Amount(1, multiplier))
)
clause.add(t"{duration} , {effects}", set_duration)
clause.add(t"{delay} , {effects}", delay_effects)
clause.add(t"[you] may [choose to|have] {option}", create_optional)
clause.add(
    t"you may {capture_text(simple_effect):cost} to {effects}",
    lambda cost, effects: create_optional((cost[0] + effects, cost[1])),
)
clause.add(
    t"{player} may {capture_text(actions):option}",
    lambda player, option: (
        None if player is Side.BOTH else create_optional((set_side(option[0], player), option[1]), player)
    ),
)
clause.add(t"{effect:cost} to {effects}", lambda cost, effects: join_steps([*cost, IfDone(effects)]))
clause.add(
    t"[either] {capture_text(effect):first} [,|;] or {capture_text(effect):second}",
    lambda first, second: create_modal([first, second]),
)

clause.add(
    t"draw a card [and reveal it] (.|;|,) [and] if (it|that card) is {cards} , {effects}", draw_and_test
)

mode_options = Symbol()
mode_options.add(
    t"{option} ([,|;|.] (or [•|—]|•|—)|;|.) {mode_options}",
    lambda option, mode_options: [option, *mode_options],
)
mode_options.add(t"{option}", lambda option: [option])
clause.add(
    t"choose 1 [of the following] (:|—|.|,) [•|—] {mode_options}",
    lambda mode_options: create_modal(mode_options) if len(mode_options) > 1 else None,
)
clause.add(
    t"choose 1 (:|—) {capture_text(effect):first} [,|;] or {capture_text(effect):second}",
    lambda first, second: create_modal([first, second]),
)

_connector = Symbol.from_rule(t"(,|;) [and|then|and then|but]|and [then|also]|then")
effects.add(t"{clause.sep_by(_connector, min=1):clauses}", lambda clauses: sum(clauses, ()))

dependent_step = Symbol()
dependent_step.add(
    t"{IF} {conditions} [,] (instead [,] {effects}|{effects} instead)"
    t"|{simple_effect:effects} instead {IF} {conditions}|{simple_effect:effects} {IF} {conditions} instead",
    Instead,
)
dependent_step.add(t"(otherwise|else|if (not|you do not|they do not)) [,] {effects} [instead]", Otherwise)
dependent_step.add(t"(if|when) (you|they) do [so] [,] {effects}|if you did [,] {effects}", IfDone)

inline_step = Symbol()
inline_step.add(t"[,|;] [and|but] {dependent_step}")
inline_step.add(t"[,|.] [or] {number:amount} [damage|cards] [instead] {IF} {conditions} [instead]", Instead)
inline_step.add(t"[,|.] or {simple_effect:effects} [instead] {IF} {conditions} [instead]", Instead)


def _list_steps(effects: Effects, inline_step: Step | None = None) -> tuple[Step, ...]:
    return (*effects, inline_step) if inline_step else effects


steps.add(t"{dependent_step}", lambda dependent_step: (dependent_step,))
steps.add(t"{simple_effect:effects} {inline_step}", _list_steps)
steps.add(t"[also|additionally ,] {effects} [{inline_step}] [as well|too]", _list_steps)
steps.add(
    t"then [,] {effects}",
    lambda effects: effects if effects[0].type is EffectType.CONDITIONAL else (Then(effects),),
)
