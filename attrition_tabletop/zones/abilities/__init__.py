"""The ability language."""

from attrition_tabletop.zones.abilities.glossary import Glossary, UnitText, build_glossary
from attrition_tabletop.zones.abilities.parser import LANGUAGE_VERSION, parse_ability

__all__ = ["LANGUAGE_VERSION", "Glossary", "UnitText", "build_glossary", "parse_ability"]
