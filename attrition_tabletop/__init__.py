"""The rules of Attrition as a library: cards, referee, dealer, notation, Campaigns and commanders."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from attrition_tabletop.analysis.odds import count_odds as count_odds
    from attrition_tabletop.campaign import CHAPTERS as CHAPTERS
    from attrition_tabletop.campaign import Campaign as Campaign
    from attrition_tabletop.campaign import Orders as Orders
    from attrition_tabletop.commanders import COMMANDERS as COMMANDERS
    from attrition_tabletop.core.cards import DECK as DECK
    from attrition_tabletop.core.cards import BySide as BySide
    from attrition_tabletop.core.cards import Card as Card
    from attrition_tabletop.core.cards import Rank as Rank
    from attrition_tabletop.core.cards import Side as Side
    from attrition_tabletop.core.cards import Suit as Suit
    from attrition_tabletop.core.notes import Ending as Ending
    from attrition_tabletop.core.rules import Rules as Rules
    from attrition_tabletop.dealer import Dealer as Dealer
    from attrition_tabletop.errors import InputError as InputError
    from attrition_tabletop.hall_of_valor import service_records as service_records
    from attrition_tabletop.notation import load_war as load_war
    from attrition_tabletop.notation import read_war as read_war
    from attrition_tabletop.notation import write_war as write_war
    from attrition_tabletop.simulation import simulate as simulate
    from attrition_tabletop.strategy import Situation as Situation
    from attrition_tabletop.war import Phase as Phase
    from attrition_tabletop.war import RuleError as RuleError
    from attrition_tabletop.war import War as War

# Names are imported on first use, which keeps `attrition --help` fast.
_NAMES_BY_MODULE = {
    "campaign": ("CHAPTERS", "Campaign", "Orders"),
    "core.cards": ("DECK", "BySide", "Card", "Rank", "Side", "Suit"),
    "analysis.odds": ("count_odds",),
    "commanders": ("COMMANDERS",),
    "dealer": ("Dealer",),
    "errors": ("InputError",),
    "hall_of_valor": ("service_records",),
    "notation": ("load_war", "read_war", "write_war"),
    "core.notes": ("Ending",),
    "core.rules": ("Rules",),
    "simulation": ("simulate",),
    "strategy": ("Situation",),
    "war": ("Phase", "RuleError", "War"),
}
_MODULE_BY_NAME = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_BY_NAME)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_BY_NAME:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_BY_NAME[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
