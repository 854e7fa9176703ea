"""The text of the auxiliary cards, the box and the single sheets."""

from typing import NamedTuple

from attrition_tabletop.campaign import MODIFIERS
from attrition_tabletop.core.rules import STANDARD_RULES, Rules
from attrition_tabletop.messages import format_count
from attrition_tabletop.words import read_words

_TEXTS = read_words("kit")

TITLE = "Attrition"
TAGLINE: str = _TEXTS["tagline"]
BLURB: str = _TEXTS["blurb"]
CREDIT: str = _TEXTS["credit"]
ORIGINAL_GAME_URL: str = _TEXTS["original"]


def format_orders(rules: Rules = STANDARD_RULES, is_solo: bool = False) -> dict[str, str]:
    """Return the markup of each modifier's name and rule. The key `classic` means no modifiers."""
    templates = _TEXTS["orders"] | (_TEXTS["solo_orders"] if is_solo else {})
    challenges = (
        "Five Challenges" if rules.reserve_count == 5 else format_count(rules.reserve_count, "Challenge")
    )
    return {
        field: f"<b>{MODIFIERS.get(field, 'Classic')}.</b> {template.format(challenges=challenges)}"
        for field, template in templates.items()
    }


class Summary(NamedTuple):
    title: str
    points: list[str]


_REFERENCE = {key: Summary(**fields) for key, fields in _TEXTS["reference"].items()}
_CAMPAIGN = _REFERENCE["campaign"]
SUMMARIES = _REFERENCE | {
    "campaign": Summary(
        _CAMPAIGN.title, [*_CAMPAIGN.points, *(format_orders()[field] for field in MODIFIERS)]
    )
}
