"""Bar charts for the HTML reports, as SVG."""

from collections.abc import Sequence

from baccarat.presentation.svg import BLUE, INK, RED, picture, tag, text

_WIDTH, _TOP_MARGIN, _BARS_HEIGHT = 760, 52, 130  # In pixels.


def bar_chart(
    title: str,
    labels: Sequence[str],
    values: Sequence[float],
    value_labels: Sequence[str],
    colours: Sequence[str] = (),
) -> str:
    """Draw bars above and below a zero line, each with its value label.

    Without `colours`, the bars above the line are blue and those below it are red.
    """
    high, low = max([0, *values]), min([0, *values])
    scale = _BARS_HEIGHT / ((high - low) or 1)
    zero = round(_TOP_MARGIN + (high * scale if high or low else _BARS_HEIGHT / 2), 1)
    spacing = (_WIDTH - 20) / max(1, len(values))
    parts = [text(title, 10, 20, 14, font_weight="bold")]
    for index, (label, value, value_label) in enumerate(
        zip(labels, values, value_labels, strict=True)
    ):
        middle, tip = round(10 + (index + 0.5) * spacing, 1), round(zero - value * scale, 1)
        bar = f"M{middle} {zero}V{tip}"
        colour = colours[index] if colours else BLUE if value >= 0 else RED
        parts += [
            tag("path", d=bar, stroke=colour, stroke_width=round(spacing * 0.6)),
            text(value_label, middle, tip + (-6 if value >= 0 else 15), 12, text_anchor="middle"),
            text(
                label,
                middle,
                _TOP_MARGIN + _BARS_HEIGHT + 38,
                13,
                text_anchor="middle",
                font_weight="bold",
            ),
        ]
    parts.append(tag("path", d=f"M10 {zero}H{_WIDTH - 10}", stroke=INK))
    return picture(title, _WIDTH, _TOP_MARGIN + _BARS_HEIGHT + 48, parts)
