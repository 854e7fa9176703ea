"""Card detection in photos: `scan(Path("table.jpg")).cards`."""

from attrition_tabletop.core.indices import IndexConvention
from scanner.detection.deck_estimate import DeckEstimate
from scanner.detection.pipeline import scan
from scanner.results import Corner, Doubt, Mark, Scan, Sighting

__all__ = ["Corner", "DeckEstimate", "Doubt", "IndexConvention", "Mark", "Scan", "Sighting", "scan"]
