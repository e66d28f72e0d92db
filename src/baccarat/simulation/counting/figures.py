"""The names and labels of a count's figures, which its JSON, its tables and its plot share."""

from baccarat.i18n import _

MAIN_FIGURES = ("frequency", "edge", "units_per_shoe")
ALL_FIGURES = (*MAIN_FIGURES, "units_per_100_coups", "standard_deviation", "bankroll")


def count_labels() -> dict[str, str]:
    """Return the label of each of `MAIN_FIGURES`, in the current language."""
    labels = _("Coups bet"), _("Edge when betting"), _("Units won per shoe")
    return dict(zip(MAIN_FIGURES, labels, strict=True))
