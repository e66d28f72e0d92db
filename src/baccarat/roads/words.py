"""The roads' names and captions."""

from baccarat.game.words.names import side_name
from baccarat.i18n import _


def road_names() -> dict[str, str]:
    return {
        "bead_plate": _("Bead plate"),
        "big_road": _("Big road"),
        "big_eye_boy": _("Big eye boy"),
        "small_road": _("Small road"),
        "cockroach_pig": _("Cockroach pig"),
    }


def ask_heading(side: str) -> str:
    return _("If {hand} wins next", hand=side_name(side))


def roads_disclaimer() -> str:
    return _("The roads record the past. They predict nothing.")
