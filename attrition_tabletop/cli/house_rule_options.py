"""The house rules of Zones as command-line options."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps

import click

from attrition_tabletop.zones.house_rules import HouseRules

_HELP = {
    "points_to_win": "House rule: the score that wins.",
    "points_for_two_zones": "House rule: points a turn for two zones.",
    "points_for_three_zones": "House rule: points a turn for all three.",
    "max_copies": "House rule: copies of a card in a deck.",
}


def add_house_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add an option for each house rule, and pass the values to `command` as `rules`."""

    @wraps(command)
    def run_with_rules(**options: int) -> None:
        rules = HouseRules(**{name: options.pop(name) for name in _HELP})
        command(rules=rules, **options)

    for name, default in reversed(asdict(HouseRules()).items()):
        flag = f"--{name.replace('_', '-')}"
        click.option(flag, default=default, show_default=True, metavar="N", help=_HELP[name])(run_with_rules)
    return run_with_rules
