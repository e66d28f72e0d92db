"""The five scoreboards. They record the past and predict nothing."""

from baccarat.roads.boards import Bead, Mark, Ring, Roads

__all__ = ["Bead", "Mark", "Ring", "Roads"]
