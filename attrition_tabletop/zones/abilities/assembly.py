"""Groups the sentences of a clause into abilities, for one type of card."""

from collections.abc import Iterator
from dataclasses import replace

from attrition_tabletop.zones.abilities.binding import EVENT, Binder, ClauseError
from attrition_tabletop.zones.abilities.grammar.sentences import (
    EXHAUST_SOURCE,
    Activated,
    ExtraCost,
    Plain,
    Restriction,
    Sentence,
    Triggered,
)
from attrition_tabletop.zones.abilities.grammar.steps import (
    Effects,
    Step,
    create_conditional,
    join_steps,
    list_requirements,
)
from attrition_tabletop.zones.abilities.grammar.triggers import Header
from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.cards.ability import (
    Ability,
    Activation,
    Aura,
    Bonus,
    Discount,
    Duration,
    Effect,
    EffectType,
    Grant,
    Observer,
    Trigger,
    generate_all_effects,
)
from attrition_tabletop.zones.cards.card_type import PIECE_TYPES
from attrition_tabletop.zones.cards.queries import (
    ANY_UNIT,
    CHOICE_SCOPES,
    SELF,
    SOURCE,
    Condition,
    Measure,
    Metric,
    Scope,
    Side,
    Target,
    Trait,
)

_ATTACHED = Target(Scope.ATTACHED)
_ROLE_TRIGGERS = {
    Trigger.ATTACK: Trigger.ATTACK,
    Trigger.DEFEND: Trigger.DEFEND,
    Trigger.RETALIATE: Trigger.DEFEND,
}
_COMBAT_TRIGGERS = (*_ROLE_TRIGGERS, Trigger.HIT, Trigger.KILL, Trigger.SURVIVE)
_TURN_TRIGGERS = (Trigger.TURN, Trigger.TURN_END)
_IS_UNUSED = Condition(Measure(Metric.USES), 0, 0)
_MARK_USED = Effect(EffectType.MARK_USED)
_MISSING_TRIGGER = f"it does not say when, as '{Trigger.ATTACK}:' or '{Trigger.CAPTURE}:' would"


def assemble_ability(
    sentences: list[Sentence], type: CardType, are_bonuses_permanent: bool = False
) -> Ability:
    """Raise ClauseError if a sentence is invalid on this type of card."""
    groups = _group_sentences(sentences, type)
    default_duration = Duration.PERMANENT if are_bonuses_permanent else Duration.TURN
    abilities = [ability for group in groups for ability in _build_abilities(*group, type, default_duration)]
    if sum(ability.activation is not None for ability in abilities) > 1:
        raise ClauseError("the referee runs only one ability with a cost on a card")
    return Ability.combine(abilities)


def _group_sentences(sentences: list[Sentence], type: CardType) -> list[tuple[Sentence, Restriction]]:
    """Append each sentence that continues an ability to that ability."""
    groups: list[tuple[Sentence, Restriction]] = []
    is_open = False
    for sentence in sentences:
        last, restriction = groups[-1] if groups else (None, Restriction())
        if isinstance(sentence, Plain) and not sentence.steps:
            is_open = False
        elif isinstance(sentence, Restriction) and is_open and isinstance(last, Triggered | Activated):
            groups[-1] = (
                last,
                Restriction(
                    restriction.conditions + sentence.conditions,
                    restriction.is_once_per_turn or sentence.is_once_per_turn,
                ),
            )
        elif (
            is_open
            and isinstance(last, Plain | Triggered | Activated)
            and (steps := _get_continuation(sentence, last, type))
        ):
            groups[-1] = last._replace(steps=last.steps + steps), restriction
        else:
            groups.append((sentence, Restriction()))
            is_open = True
    return groups


def _get_continuation(
    sentence: Sentence, last: Plain | Triggered | Activated, type: CardType
) -> tuple[Step, ...]:
    """Return the steps of `sentence` if it continues `last`."""
    if not isinstance(sentence, Plain) or sentence.is_separate:
        return ()
    if type not in PIECE_TYPES or not isinstance(first := sentence.steps[0], Effect):
        return sentence.steps
    if isinstance(last, Plain) and (_is_standing(last.steps) or _is_attachment(last.steps)):
        return ()
    subject = next((effect.target for effect in generate_all_effects([first]) if effect.target), None)
    if not subject or subject.scope in (Scope.IT, Scope.THAT) or not _is_standing(sentence.steps):
        return sentence.steps
    is_own_subject = subject.scope in (Scope.SELF, Scope.SOURCE, Scope.IMPLICIT) and type is CardType.UNIT
    is_combatant = subject.scope in (Scope.OPPOSING, Scope.ATTACKER, Scope.DEFENDER)
    return (
        sentence.steps
        if is_combatant or (is_own_subject and not sentence.is_stative and not subject.filter)
        else ()
    )


def _is_standing(steps: tuple[Step, ...]) -> bool:
    """Whether the steps only describe units, without a choice or a duration."""
    return all(
        effect.type in (EffectType.CONDITIONAL, EffectType.SELECT, EffectType.MODIFY, EffectType.SET_ATTACK)
        and not effect.duration
        and (effect.type is not EffectType.SET_ATTACK or effect.scale)
        and not (effect.target and effect.target.scope in CHOICE_SCOPES)
        for effect in generate_all_effects(_join_steps(steps))
    )


def _is_attachment(steps: tuple[Step, ...]) -> bool:
    return isinstance(steps[0], Effect) and steps[0].type is EffectType.ATTACH


def _join_steps(steps: tuple[Step, ...]) -> Effects:
    if (effects := join_steps(steps)) is None:
        raise ClauseError("a sentence refers to an effect or a condition that is not before it")
    return effects


def _build_abilities(
    sentence: Sentence, restriction: Restriction, type: CardType, default_duration: Duration
) -> Iterator[Ability]:
    match sentence:
        case Triggered(headers, steps, is_once):
            for header in headers:
                header = header._replace(conditions=header.conditions + restriction.conditions)
                is_limited = is_once or restriction.is_once_per_turn
                yield _build_triggered(header, _join_steps(steps), is_limited, type, default_duration)
        case Activated():
            yield _build_activated(sentence, restriction, type)
        case Plain(steps) if type in PIECE_TYPES and _is_standing(steps):
            yield _build_standing(_join_steps(steps), type)
        case Plain(steps) if type is CardType.ITEM and not _is_attachment(steps):
            yield _build_activated(Activated((EXHAUST_SOURCE,), steps), restriction, type)
        case Plain(steps) if type not in PIECE_TYPES or _is_attachment(steps):
            effects = _create_play_binder(type, default_duration).bind_effects(_join_steps(steps))
            yield Ability(effects={Trigger.PLAY: effects})
        case Plain():
            raise ClauseError(_MISSING_TRIGGER)
        case Restriction(conditions, is_once_per_turn=False):
            yield Ability(play_conditions=_create_play_binder(type).bind_conditions(conditions))
        case ExtraCost(costs):
            binder = _create_play_binder(type)
            conditions = binder.bind_conditions(_list_cost_conditions(costs, is_card_in_hand=True))
            yield Ability(effects={Trigger.PLAY: binder.bind_effects(costs)}, play_conditions=conditions)
        case Discount() if sentence.filter is None or type in PIECE_TYPES:
            binder = Binder(type, None)
            scale = sentence.scale and binder.bind_measure(sentence.scale)
            yield Ability(
                discounts=(
                    sentence._replace(scale=scale, conditions=binder.bind_conditions(sentence.conditions)),
                )
            )
        case _:
            raise ClauseError("this type of card cannot have that rule")


def _create_play_binder(type: CardType, default_duration: Duration = Duration.TURN) -> Binder:
    if type is CardType.COUNTER:
        return Binder(type, Trigger.PLAY, Trigger.DEFEND, has_combat=True)
    return Binder(type, Trigger.PLAY, default_duration=default_duration)


def _list_cost_conditions(costs: Effects, is_card_in_hand: bool = False) -> tuple[Condition, ...]:
    conditions = (condition for cost in costs for condition in list_requirements(cost))
    return tuple(
        condition._replace(minimum=condition.minimum + 1)
        if is_card_in_hand and condition.measure.metric is Metric.HAND
        else condition
        for condition in conditions
    )


def locate_header(header: Header, type: CardType) -> Header:
    """Return `header` with subject SELF if it is the card's own trigger. Any other needs an observer."""
    trigger, subject = header.trigger, header.subject
    if type not in PIECE_TYPES:
        is_own_combat = type is CardType.COUNTER and trigger in (Trigger.ATTACK, Trigger.DEFEND)
        is_own_play = trigger is Trigger.PLAY and subject in (SELF, SOURCE)
        if not (is_own_play or (is_own_combat and (trigger, subject) != (Trigger.ATTACK, SELF))):
            raise ClauseError(f"the referee runs no {trigger} ability on this type of card")
        return header._replace(trigger=Trigger.PLAY, subject=SELF)
    if subject is None:
        is_own_turn = (
            trigger in _TURN_TRIGGERS and header.side is Side.FRIENDLY and type is not CardType.TERRITORY
        )
        return header._replace(subject=SELF) if is_own_turn else header
    if trigger in (Trigger.PLAY, Trigger.ENTER) and subject in (SELF, SOURCE):
        return header._replace(trigger=Trigger.PLAY, subject=SELF)
    if type is CardType.TERRITORY and subject.filter == ANY_UNIT._replace(traits=frozenset({Trait.HERE})):
        return header._replace(subject=SELF)
    if subject.scope is Scope.SOURCE and type is CardType.UNIT:
        subject = subject._replace(scope=Scope.SELF)
    if subject.scope is Scope.SELF and type is CardType.ITEM and trigger not in _TURN_TRIGGERS:
        if trigger is not Trigger.DEATH:
            raise ClauseError(f"the referee runs no {trigger} ability on this type of card")
        return header._replace(subject=SOURCE)
    if subject.scope is Scope.SELF and subject.filter:
        condition = Condition(Measure(Metric.PIECES, target=subject))
        return header._replace(subject=SELF, conditions=(condition, *header.conditions))
    return header._replace(subject=subject)


def _create_trigger_binder(header: Header, type: CardType, default_duration: Duration) -> Binder:
    trigger, subject = header.trigger, header.subject
    if type not in PIECE_TYPES:
        return _create_play_binder(type, default_duration)
    is_own = subject == SELF
    if trigger in _ROLE_TRIGGERS:
        default_duration = Duration.TURN
    elif not header.is_basic_label:
        default_duration = Duration.PERMANENT
    event = EVENT if subject and not is_own else None
    return Binder(
        type,
        trigger,
        role=_ROLE_TRIGGERS.get(trigger) if is_own else None,
        has_combat=trigger in _COMBAT_TRIGGERS or (trigger is Trigger.DAMAGED and is_own),
        antecedent=event or (SELF if is_own and type is CardType.UNIT else None),
        other_antecedent=event,
        names_opponent=header.names_opponent,
        is_own_death=is_own and trigger is Trigger.DEATH,
        default_duration=default_duration,
    )


def _build_triggered(
    header: Header, effects: Effects, is_once_per_turn: bool, type: CardType, default_duration: Duration
) -> Ability:
    header = locate_header(header, type)
    binder = _create_trigger_binder(header, type, default_duration)
    conditions = binder.bind_conditions(header.conditions)
    effects = binder.bind_effects(_widen_first_condition(effects))
    if is_once_per_turn:
        conditions, effects = (*conditions, _IS_UNUSED), (_MARK_USED, *effects)
    if conditions:
        effects = create_conditional(conditions, effects)
    if header.subject == SELF:
        return Ability(effects={header.trigger: effects})
    return Ability(observers=(create_observer(header, effects, type),))


def create_observer(header: Header, effects: Effects, type: CardType) -> Observer:
    subject = header.subject
    if subject and subject.scope in (Scope.ATTACKER, Scope.DEFENDER, Scope.OPPOSING, Scope.THAT):
        raise ClauseError("it does not say which unit is meant")
    return Observer(
        header.trigger, subject and Binder(type, header.trigger).bind_target(subject), header.side, effects
    )


def _widen_first_condition(effects: Effects) -> Effects:
    """An "if" directly after a trigger also governs the later effects on the same piece."""
    first, *rest = effects
    if not rest or first.type is not EffectType.CONDITIONAL or len(first.branches) > 1:
        return effects
    if not (rest[0].target and rest[0].target.scope in (Scope.IT, Scope.THAT)):
        return effects
    return create_conditional(first.branches[0].conditions, (*first.branches[0].effects, *rest))


def _build_activated(sentence: Activated, restriction: Restriction, type: CardType) -> Ability:
    if type not in PIECE_TYPES:
        raise ClauseError(f"the referee runs no {Trigger.EXHAUST} ability on this type of card")
    costs = tuple(cost for cost in sentence.costs if cost != EXHAUST_SOURCE)
    binder = Binder(type, Trigger.EXHAUST)
    conditions = binder.bind_conditions(restriction.conditions + _list_cost_conditions(costs))
    effects = binder.bind_effects(costs + _join_steps(sentence.steps))
    if sentence.is_once_per_turn or restriction.is_once_per_turn:
        conditions, effects = (*conditions, _IS_UNUSED), (_MARK_USED, *effects)
    activation = Activation(EXHAUST_SOURCE in sentence.costs, conditions)
    return Ability(effects={Trigger.EXHAUST: effects}, activation=activation)


def _build_standing(effects: Effects, type: CardType) -> Ability:
    abilities = []
    for aura in _generate_auras(effects, Binder(type, None), ()):
        is_unconditional = aura.target == SELF and not aura.scale and not aura.conditions
        if is_unconditional and type is CardType.UNIT and aura.grant == Grant(keywords=aura.grant.keywords):
            abilities.append(Ability(keywords=aura.grant.keywords))
        elif (
            is_unconditional
            and type is CardType.TERRITORY
            and aura.grant == Grant(Bonus(*aura.grant.bonus[:2]))
        ):
            abilities.append(Ability(holder_bonus=aura.grant.bonus))
        else:
            abilities.append(Ability(auras=(aura,)))
    return Ability.combine(abilities)


def _generate_auras(effects: Effects, binder: Binder, conditions: tuple[Condition, ...]) -> Iterator[Aura]:
    if binder.card_type is CardType.ITEM and not binder.antecedent:
        binder.antecedent = binder.other_antecedent = _ATTACHED
    for effect in effects:
        excluded: tuple[Condition, ...] = ()
        for branch in effect.branches:
            if len(effect.branches) > 1 and len(branch.conditions) > 1:
                raise ClauseError("a standing ability with an alternative can have only one condition")
            branch_binder = replace(binder)
            added = branch_binder.bind_conditions(branch.conditions, is_subject=True)
            yield from _generate_auras(branch.effects, branch_binder, conditions + excluded + added)
            excluded += tuple(condition._replace(is_negated=not condition.is_negated) for condition in added)
        if effect.target is None:
            continue
        target = binder.bind_target(effect.target, effect)
        if (
            target == SOURCE
            or target.scope in CHOICE_SCOPES
            or (target.scope is Scope.EACH and target.filter and target.filter.types != ANY_UNIT.types)
        ):
            raise ClauseError("a standing ability must say which units it affects")
        binder.antecedent = binder.other_antecedent = target
        scale = effect.scale and binder.bind_measure(effect.scale)
        if effect.type is EffectType.MODIFY:
            yield Aura(target, effect.grant, scale, conditions)
        elif effect.type is EffectType.SET_ATTACK:
            if target != SELF:
                raise ClauseError("a standing ability can replace only its own unit's attack")
            yield Aura(SELF, Grant(Bonus(attack=1)), scale, conditions)
            yield Aura(SELF, Grant(Bonus(attack=-1)), Measure(Metric.PRINTED_ATTACK, target=SELF), conditions)
