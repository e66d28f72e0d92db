"""The roads, which are baccarat's five scoreboards. They record the past and predict nothing."""

from baccarat.roads.boards import Roads
from baccarat.roads.cells import Bead, Mark, Ring

__all__ = ["Bead", "Mark", "Ring", "Roads"]
