"""Resolves the pronouns and omitted targets of effects, and rejects effects that do not fit the card."""

from dataclasses import dataclass, replace

from attrition_tabletop.zones.abilities.grammar.steps import TIMED_TYPES, Effects, delay_effects
from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.cards.ability import CardMove, Duration, Effect, EffectType, Pile, Trigger
from attrition_tabletop.zones.cards.card_type import PIECE_TYPES
from attrition_tabletop.zones.cards.queries import (
    ANY_UNIT,
    CHOSEN,
    ENEMY_UNIT,
    FRIENDLY_UNIT,
    OPPOSING,
    SELF,
    SOURCE,
    Condition,
    Filter,
    Measure,
    Metric,
    Scope,
    Side,
    Target,
    Trait,
)

EVENT = Target(Scope.EVENT)
_SEARCH_SCOPES = (Scope.CHOICE, Scope.RANDOM, Scope.EACH)
_ANY_PIECE_TYPES = frozenset(
    {
        EffectType.SELECT,
        EffectType.READY,
        EffectType.EXHAUST,
        EffectType.FREEZE,
        EffectType.DESTROY,
        EffectType.SACRIFICE,
        EffectType.REMOVE,
        EffectType.TAKE_CONTROL,
        EffectType.SILENCE,
    }
)
_LETHAL_TYPES = (EffectType.DAMAGE, EffectType.DESTROY, EffectType.FIGHT)
_AMOUNT_TRIGGERS = (Trigger.DAMAGED, Trigger.HIT, Trigger.KILL, Trigger.SCORE)
_ZONE_TRAITS = frozenset({Trait.HERE, Trait.ADJACENT, Trait.ELSEWHERE, Trait.ATTACKING_HERE})
_HOLDER = ANY_UNIT._replace(traits=frozenset({Trait.HERE}))


class ClauseError(Exception):
    """The clause is outside the ability language, or is invalid on this card."""


@dataclass
class Binder:
    """Binds the effects of one ability in order, and tracks what "it" refers to."""

    card_type: CardType
    trigger: Trigger | None  # None for a standing ability
    role: Trigger | None = None  # ATTACK or DEFEND, if the card's unit has that role
    has_combat: bool = False
    antecedent: Target | None = None
    other_antecedent: Target | None = None  # the latest that is not the card's own unit
    names_opponent: bool = False
    is_own_death: bool = False
    default_duration: Duration = Duration.TURN
    harmed_scope: Scope | None = None
    has_previous_effect: bool = False

    @property
    def has_own_unit(self) -> bool:
        return self.card_type in (CardType.UNIT, CardType.COUNTER, CardType.TERRITORY)

    def bind_effects(self, effects: Effects) -> Effects:
        bound_effects = [bound for effect in effects for bound in self._bind_effect(effect)]
        # The combat ends last, because the other effects may refer to its units.
        return tuple(sorted(bound_effects, key=lambda effect: effect.type is EffectType.END_COMBAT))

    def _bind_effect(self, effect: Effect) -> Effects:
        if effect.branches:
            return self._bind_branches(effect)
        selection: Effects = ()
        if effect.target and self._measures_own_target(effect):
            selection = self._bind_effect(Effect(EffectType.SELECT, effect.target))
            effect = effect._replace(target=Target(Scope.IT))
        effect = effect._replace(scale=effect.scale and self.bind_measure(effect.scale))
        if effect.side is Side.CONTROLLER and not self.other_antecedent:
            effect = effect._replace(side=Side.ENEMY if self.names_opponent else Side.FRIENDLY)
        if effect.move:
            effect = effect._replace(move=effect.move._replace(filter=self._bind_filter(effect.move.filter)))
        if effect.type is EffectType.END_COMBAT and not self.has_combat:
            raise ClauseError("there is no combat at that moment")
        if effect.target:
            effect = self._bind_piece_effect(effect, effect.target)
        elif effect.type is EffectType.CREATE_TOKEN or (effect.move and effect.move.destination is Pile.PLAY):
            self._set_antecedent(CHOSEN)
        self.has_previous_effect = True
        return (*selection, *self._apply_duration(effect))

    def _measures_own_target(self, effect: Effect) -> bool:
        """Whether "its" can only mean the target, as in "deal damage to a unit equal to its cost"."""
        measured = effect.scale and effect.scale.target
        is_pronoun = measured and measured.scope in (Scope.IT, Scope.THAT)
        return bool(
            is_pronoun and not self.antecedent and effect.target and effect.target.scope is not Scope.EACH
        )

    def _bind_piece_effect(self, effect: Effect, target: Target) -> Effect:
        target = self.bind_target(target, effect)
        is_dead = self.trigger is Trigger.DEATH and (
            target == EVENT or (target == SELF and self.is_own_death)
        )
        is_spent = target == SOURCE and self.card_type not in PIECE_TYPES
        destination = (
            effect.move.destination
            if effect.move
            else Pile.PLAY
            if effect.type is EffectType.RETREAT
            else None
        )
        if (is_dead or is_spent) and destination and not (is_spent and destination is Pile.PLAY):
            if destination is Pile.PLAY:
                self._set_antecedent(CHOSEN)
            return Effect(EffectType.REVIVE, move=CardMove(Pile.DISCARD, destination))
        if is_spent or (is_dead and effect.type is not EffectType.SELECT):
            raise ClauseError("no unit is in play for it to affect at that moment")
        if effect.move and destination is Pile.PLAY:
            raise ClauseError("that card is already in play")
        is_unit = (
            target.filter.types == ANY_UNIT.types
            if target.scope in _SEARCH_SCOPES and target.filter
            else target != SOURCE
        )
        if not is_unit and effect.type not in _ANY_PIECE_TYPES:
            raise ClauseError("only a unit can be affected in that way")
        if target.filter and not target.filter.types <= PIECE_TYPES:
            raise ClauseError("actions and counters do not stay in play")
        ends_combat = effect.type is EffectType.RETREAT and target.scope is Scope.OPPOSING
        self._set_antecedent(
            CHOSEN if target.scope in _SEARCH_SCOPES or ends_combat else Target(target.scope)
        )
        if self.antecedent and (effect.type in _LETHAL_TYPES or effect.grant.bonus.health < 0):
            self.harmed_scope = self.antecedent.scope
        return effect._replace(target=target)

    def _set_antecedent(self, target: Target) -> None:
        self.antecedent = target
        if target not in (SELF, SOURCE):
            self.other_antecedent = target

    def _apply_duration(self, effect: Effect) -> Effects:
        if (
            effect.type is EffectType.TAKE_CONTROL
            and effect.duration
            and effect.duration is not Duration.PERMANENT
        ):
            return (effect, *delay_effects((Effect(effect.type, CHOSEN, side=Side.ENEMY),), effect.duration))
        if effect.duration is Duration.COMBAT and not self.has_combat:
            raise ClauseError("there is no combat at that moment")
        if effect.duration or effect.type not in TIMED_TYPES:
            return (effect,)
        is_lasting_keyword = (effect.grant.keywords or effect.grant.abilities) and not any(effect.grant.bonus)
        if is_lasting_keyword and self.trigger is not Trigger.EXHAUST:
            return (effect._replace(duration=Duration.COMBAT if self.has_combat else Duration.PERMANENT),)
        return (
            effect._replace(duration=Duration.PERMANENT)
            if self.default_duration is Duration.PERMANENT
            else effect,
        )

    def _bind_branches(self, effect: Effect) -> Effects:
        scale = effect.scale and self.bind_measure(effect.scale)
        branches, is_premature = [], False
        binders: list[Binder] = []
        for branch in effect.branches:
            binder = replace(self)
            if binders and not binder.antecedent and binders[0].antecedent != CHOSEN:
                binder.antecedent = binders[0].antecedent
            binders.append(binder)
            conditions = binder.bind_conditions(
                branch.conditions, is_subject=effect.type is EffectType.CONDITIONAL
            )
            is_premature |= any(map(self._is_premature, conditions))
            branches.append(
                branch._replace(conditions=conditions, effects=binder.bind_effects(branch.effects))
            )
        vars(self).update(vars(binders[0]))
        effects = (effect._replace(branches=tuple(branches), scale=scale),)
        if (is_premature or effect.duration is Duration.COMBAT) and not self.has_combat:
            raise ClauseError("it depends on a result that is not known at that moment")
        return delay_effects(effects, Duration.COMBAT) if is_premature else effects

    def _is_premature(self, condition: Condition) -> bool:
        """Whether `condition` asks about a death that only the combat damage can cause."""
        target = condition.measure.target
        is_before_damage = self.trigger in (
            Trigger.PLAY,
            Trigger.ATTACK,
            Trigger.DEFEND,
            Trigger.RETALIATE,
            Trigger.EXHAUST,
        )
        return bool(
            condition.measure.metric is Metric.KILLED
            and target
            and target.scope is not self.harmed_scope
            and is_before_damage
        )

    def bind_conditions(
        self, conditions: tuple[Condition, ...], is_subject: bool = False
    ) -> tuple[Condition, ...]:
        """If `is_subject`, "it" afterwards refers to the piece that the last condition tests."""
        bound_conditions = []
        for condition in conditions:
            measure = self.bind_measure(condition.measure)
            baseline = condition.baseline and self.bind_measure(condition.baseline)
            bound_conditions.append(condition._replace(measure=measure, baseline=baseline))
            if is_subject and measure.target and measure.target.scope not in _SEARCH_SCOPES:
                self._set_antecedent(Target(measure.target.scope))
        return tuple(bound_conditions)

    def bind_measure(self, measure: Measure) -> Measure:
        if measure.metric is Metric.VARIABLE:
            raise ClauseError("it does not say what X is")
        if measure.metric is Metric.EVENT_AMOUNT and self.trigger not in _AMOUNT_TRIGGERS:
            if not self.has_previous_effect:
                raise ClauseError("it does not say how many")
            return measure._replace(metric=Metric.AFFECTED)
        target = measure.target
        if target and measure.metric is Metric.KILLED and target.scope in _SEARCH_SCOPES:
            target = Target(Scope.THAT, target.filter)
        if target and target.scope is Scope.CHOICE and not (target.filter and target.filter.extreme):
            raise ClauseError("it does not say which unit is measured")
        return measure._replace(target=target and self.bind_target(target))

    def _bind_filter(self, filter: Filter) -> Filter:
        if filter.traits & _ZONE_TRAITS and self.card_type in (CardType.ACTION, CardType.ITEM):
            raise ClauseError("this type of card has no zone of its own")
        bounds = tuple(
            bound._replace(baseline=bound.baseline and self.bind_measure(bound.baseline))
            for bound in filter.bounds
        )
        return filter._replace(bounds=bounds)

    def bind_target(self, target: Target, effect: Effect | None = None) -> Target:
        """`effect` is the effect that has this target, if any."""
        if target.filter == _HOLDER and self.other_antecedent == CHOSEN and not self.has_own_unit:
            return CHOSEN  # "Choose a zone" chooses the unit that holds it
        filter = target.filter and self._bind_filter(target.filter)
        if target.scope not in _SEARCH_SCOPES:
            resolved = self._resolve_reference(target.scope, effect)
            return resolved._replace(filter=filter) if filter else resolved
        if filter == _HOLDER and self.card_type is CardType.TERRITORY:
            return SELF
        if filter and Trait.OTHER in filter.traits and effect:
            filter = filter._replace(traits=filter.traits | self._list_exclusions(filter))
        if filter and not filter.types and effect:
            filter = filter._replace(types=PIECE_TYPES)
        return target._replace(filter=filter)

    def _list_exclusions(self, filter: Filter) -> set[Trait]:
        """Return what else "other" excludes: the previous target, or the enemy in this combat."""
        if self.other_antecedent == CHOSEN:
            return {Trait.UNCHOSEN}
        return {Trait.UNENGAGED} if self.has_combat and filter.side is Side.ENEMY else set()

    def _resolve_reference(self, scope: Scope, effect: Effect | None) -> Target:
        match scope:
            case Scope.IMPLICIT:
                return self._choose_default_target(effect)
            case Scope.IT if (
                self.names_opponent and effect and effect.is_harmful and not self.other_antecedent
            ):
                return OPPOSING
            case Scope.IT if self.antecedent:
                return self.antecedent
            case Scope.THAT if self.other_antecedent:
                return self.other_antecedent
            case Scope.THAT if self.role or self.names_opponent:
                return OPPOSING if self.card_type is CardType.UNIT or self.names_opponent else SELF
            case Scope.IT | Scope.THAT if self.card_type is CardType.TERRITORY:
                return SELF
            case Scope.IT | Scope.SOURCE if self.card_type is CardType.UNIT:
                return SELF
            case Scope.IT if self.card_type is CardType.ITEM:
                return SOURCE
            case Scope.IT | Scope.THAT:
                raise ClauseError("it does not say which unit is meant")
            case Scope.SELF if not self.has_own_unit:
                raise ClauseError("this type of card has no unit of its own")
            case Scope.ATTACHED if self.card_type is not CardType.ITEM:
                raise ClauseError("only an item is attached to a unit")
            case Scope.ATTACKER | Scope.DEFENDER if self.role:
                return SELF if (scope is Scope.ATTACKER) == (self.role is Trigger.ATTACK) else OPPOSING
            case Scope.OPPOSING | Scope.ATTACKER | Scope.DEFENDER if not (
                self.has_combat or self.is_own_death
            ):
                raise ClauseError("outside combat, there is no attacker, defender or opposing unit")
        return Target(scope)

    def _choose_default_target(self, effect: Effect | None) -> Target:
        if effect and effect.type is EffectType.DAMAGE:
            if self.other_antecedent == CHOSEN and self.harmed_scope is Scope.CHOSEN:
                return CHOSEN
            return OPPOSING if self.role else Target(Scope.CHOICE, ENEMY_UNIT)
        if self.has_own_unit and not self.is_own_death:
            return SELF
        if effect is None or effect.type not in (EffectType.MODIFY, EffectType.HEAL, EffectType.PREVENT):
            raise ClauseError("it does not say which unit is meant")
        return Target(Scope.CHOICE, ENEMY_UNIT if effect.is_harmful else FRIENDLY_UNIT)
