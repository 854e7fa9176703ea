"""The values that the effect rules produce, and the functions that combine them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrition_tabletop.zones.cards import DECK_SIZE
from attrition_tabletop.zones.cards.ability import Branch, Duration, Effect, EffectType, Pile
from attrition_tabletop.zones.cards.queries import (
    CHOICE_SCOPES,
    Condition,
    Filter,
    Measure,
    Metric,
    Scope,
    Side,
    Target,
    Trait,
)

type Effects = tuple[Effect, ...]

_IT = Target(Scope.IT)
_THAT = Target(Scope.THAT)
_SCALABLE_TYPES = frozenset(
    {
        EffectType.DAMAGE,
        EffectType.HEAL,
        EffectType.PREVENT,
        EffectType.MODIFY,
        EffectType.DRAW,
        EffectType.READY_SUPPLY,
        EffectType.EXHAUST_SUPPLY,
        EffectType.TEMPORARY_SUPPLY,
        EffectType.SCORE,
        EffectType.LOSE_POINTS,
        EffectType.CREATE_TOKEN,
        EffectType.MOVE_CARDS,
    }
)
TIMED_TYPES = frozenset(
    {
        EffectType.MODIFY,
        EffectType.SET_ATTACK,
        EffectType.SET_HEALTH,
        EffectType.SWAP_STATS,
        EffectType.MULTIPLY_STATS,
        EffectType.DISCOUNT,
        EffectType.TAKE_CONTROL,
    }
)
_PILE_METRICS = {Pile.HAND: Metric.HAND, Pile.DISCARD: Metric.DISCARD, Pile.SUPPLY: Metric.SUPPLY}
_SKIP_LABEL = "Skip it"


class Amount(NamedTuple):
    value: int
    scale: Measure | None = None


NO_AMOUNT, ONE = Amount(0), Amount(1)


class Instead(NamedTuple):
    """Replaces the previous effect if `conditions` hold: with `effects`, or else only its `amount`."""

    conditions: tuple[Condition, ...]
    effects: Effects = ()
    amount: int = 0


class Otherwise(NamedTuple):
    effects: Effects


class IfDone(NamedTuple):
    effects: Effects


class Then(NamedTuple):
    """A sentence that starts with "Then". It belongs to the condition of the previous sentence."""

    effects: Effects


type Step = Effect | Instead | Otherwise | IfDone | Then


def map_effects(effects: Effects, change: Callable[[Effect], Effect]) -> Effects:
    """Apply `change` to each effect, including those in branches."""
    return tuple(
        change(
            effect._replace(
                branches=tuple(
                    branch._replace(effects=map_effects(branch.effects, change)) for branch in effect.branches
                )
            )
        )
        for effect in effects
    )


def set_subject(effects: Effects, target: Target) -> Effects:
    """Give `target` to the effects that wait for a subject. All but the first refer back to it."""
    targets = iter([target])
    later_target = _IT if target.scope in (*CHOICE_SCOPES, Scope.EACH) else target
    return tuple(
        effect._replace(target=next(targets, later_target))
        if effect.target == Target(Scope.IMPLICIT)
        else effect
        for effect in effects
    )


def set_side(effects: Effects, side: Side) -> Effects:
    if side is Side.BOTH:
        return set_side(effects, Side.FRIENDLY) + set_side(effects, Side.ENEMY)

    def change(effect: Effect) -> Effect:
        target = effect.target
        if effect.type is EffectType.SACRIFICE and target and target.filter:
            target = target._replace(filter=target.filter._replace(side=side))
        return effect._replace(side=side, target=target)

    return tuple(map(change, effects))


def set_duration(effects: Effects, duration: Duration | None) -> Effects:
    return map_effects(
        effects,
        lambda effect: (
            effect._replace(duration=effect.duration or duration) if effect.type in TIMED_TYPES else effect
        ),
    )


def set_scale(effects: Effects, scale: Measure | None) -> Effects | None:
    """Multiply the last effect by `scale`. An effect that has no amount is repeated."""
    if scale is None:
        return effects
    *earlier_effects, effect = effects
    if effect.scale:
        return None
    if effect.type in _SCALABLE_TYPES:
        return (*earlier_effects, effect._replace(scale=scale))
    return repeat_effects(effects, Amount(1, scale))


def repeat_effects(effects: Effects, amount: Amount) -> Effects:
    return (Effect(EffectType.REPEAT, amount=amount.value, scale=amount.scale, branches=(Branch(effects),)),)


def delay_effects(effects: Effects, delay: Duration) -> Effects:
    return (Effect(EffectType.DELAY, duration=delay, branches=(Branch(effects),)),)


def select_first_target(effects: Effects) -> tuple[Effects, Effects]:
    """Split off the choice of the first effect, so that a condition can test the chosen piece."""
    first = effects[0]
    if first.target is None or first.target.scope in (Scope.IMPLICIT, Scope.IT, Scope.THAT, Scope.EACH):
        return (), effects
    selection = Effect(EffectType.SELECT, first.target, side=first.side)
    return (selection,), (
        first._replace(target=_THAT if first.target.scope in CHOICE_SCOPES else _IT),
        *effects[1:],
    )


def _refers_back(conditions: Sequence[Condition]) -> bool:
    targets = (condition.measure.target for condition in conditions)
    return any(target and target.scope in (Scope.IT, Scope.THAT) for target in targets)


def create_conditional(conditions: Sequence[Condition], effects: Effects) -> Effects:
    return (Effect(EffectType.CONDITIONAL, branches=(Branch(effects, tuple(conditions)),)),)


def create_trailing_conditional(effects: Effects, conditions: Sequence[Condition]) -> Effects:
    selection, effects = select_first_target(effects) if _refers_back(conditions) else ((), effects)
    return selection + create_conditional(conditions, effects)


def list_requirements(effect: Effect) -> tuple[Condition, ...]:
    """Return the conditions under which `effect` can be carried out completely, as a cost must."""
    if effect.type is EffectType.EXHAUST_SUPPLY:
        return (Condition(Measure(Metric.READY_SUPPLY, effect.side), effect.amount),)
    if effect.type is EffectType.LOSE_POINTS:
        return (Condition(Measure(Metric.SCORE, effect.side), effect.amount),)
    if effect.type is EffectType.MOVE_CARDS and effect.move and not effect.scale:
        metric = _PILE_METRICS.get(effect.move.source, Metric.DECK)
        minimum = 1 if effect.move.is_optional or effect.amount == DECK_SIZE else effect.amount
        return (Condition(Measure(metric, effect.side, filter=effect.move.filter), minimum),)
    if (
        effect.type is EffectType.EXHAUST
        and effect.target
        and effect.target.scope in (Scope.SELF, Scope.SOURCE)
    ):
        is_ready = effect.target._replace(filter=Filter(traits=frozenset({Trait.READY})))
        return (Condition(Measure(Metric.PIECES, target=is_ready)),)
    if effect.target and effect.target.scope in CHOICE_SCOPES:
        pieces = Measure(Metric.PIECES, target=effect.target._replace(scope=Scope.EACH))
        return (Condition(pieces, 1 if effect.target.is_optional else effect.target.size),)
    return ()


def create_modal(options: Sequence[tuple[Effects, str]], side: Side = Side.FRIENDLY) -> Effects:
    """Each option is its effects and its text."""
    branches = (
        Branch(effects, list_requirements(effects[0]) if effects else (), text[0].upper() + text[1:])
        for effects, text in options
    )
    return (Effect(EffectType.MODAL, side=side, branches=tuple(branches)),)


def create_optional(option: tuple[Effects, str], side: Side = Side.FRIENDLY) -> Effects:
    return create_modal([option, ((), _SKIP_LABEL)], side)


def _is_optional(effect: Effect) -> bool:
    return effect.type is EffectType.MODAL and effect.branches[-1].label == _SKIP_LABEL


def _extend_branch(effect: Effect, index: int, effects: Effects) -> Effect:
    branches = list(effect.branches)
    branches[index] = branches[index]._replace(effects=branches[index].effects + effects)
    return effect._replace(branches=tuple(branches))


def join_steps(steps: Sequence[Step]) -> Effects | None:
    """Attach each step that refers to the one before it. Return None if that is impossible."""
    effects: Effects | None = ()
    for step in steps:
        if effects is None or not (effects or isinstance(step, Effect)):
            return None
        effects = (*effects, step) if isinstance(step, Effect) else _attach_step(effects, step)
    return effects


def _attach_step(effects: Effects, step: Instead | Otherwise | IfDone | Then) -> Effects | None:
    earlier_effects, last = effects[:-1], effects[-1]
    is_conditional = last.type is EffectType.CONDITIONAL and len(last.branches) == 1
    if isinstance(step, Instead):
        return _replace_effect(effects, step)
    if isinstance(step, Otherwise):
        if _is_optional(last):
            return (*earlier_effects, _extend_branch(last, -1, step.effects))
        return (
            (*earlier_effects, last._replace(branches=(*last.branches, Branch(step.effects))))
            if is_conditional
            else None
        )
    if is_conditional:
        inner_effects = _attach_step(last.branches[0].effects, step)
        return inner_effects and (
            *earlier_effects,
            last._replace(branches=(last.branches[0]._replace(effects=inner_effects),)),
        )
    if isinstance(step, Then):
        return effects + step.effects
    if _is_optional(last):
        return (*earlier_effects, _extend_branch(last, 0, step.effects))
    return effects + create_conditional([Condition(Measure(Metric.AFFECTED))], step.effects)


def _replace_effect(effects: Effects, instead: Instead) -> Effects | None:
    indexes = range(len(effects) - 1, -1, -1)
    type = instead.effects[0].type if instead.effects else None
    index = next((index for index in indexes if effects[index].type is type), indexes[0])
    if effects[index].branches:
        return None
    selection, (original,) = (
        select_first_target(effects[index : index + 1])
        if _refers_back(instead.conditions)
        else ((), (effects[index],))
    )
    replacement = instead.effects or (original._replace(amount=instead.amount),)
    first = replacement[0]
    if first.target and first.target.scope in (Scope.IMPLICIT, Scope.IT, Scope.THAT) and original.target:
        first = first._replace(target=original.target)
    if first.type is original.type:
        first = first._replace(
            duration=first.duration or original.duration, token=first.token or original.token
        )
    branches = Branch((first, *replacement[1:]), instead.conditions), Branch((original,))
    return (
        *effects[:index],
        *selection,
        Effect(EffectType.CONDITIONAL, branches=branches),
        *effects[index + 1 :],
    )
