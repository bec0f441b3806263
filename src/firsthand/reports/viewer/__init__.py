"""The viewer: pages that show the trials behind each figure, a group's reply beside its control's."""

from firsthand.reports.viewer.links import Links
from firsthand.reports.viewer.typical import Pair, typical_pair

__all__ = ["Links", "Pair", "typical_pair"]
