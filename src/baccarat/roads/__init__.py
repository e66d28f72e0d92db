"""The five scoreboards. They record the past and predict nothing."""

from baccarat.roads.boards import Roads

__all__ = ["Roads"]
