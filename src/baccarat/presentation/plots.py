"""Creating and saving Matplotlib plots. Importing this module needs the `sim` extra."""

import io
import warnings
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from baccarat.errors import BaccaratError, needing_extra
from baccarat.i18n import _, number, quoted
from baccarat.outputs import PDF, PNG, SVG, check_output, write_output
from baccarat.presentation.svg import xml_safe

with needing_extra("sim"):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.font_manager import findfont, fontManager, get_font
    from matplotlib.text import Text

_KINDS = {".png": PNG, ".svg": SVG, ".pdf": PDF}


def _missing_characters(font: str, letters: set[str]) -> set[str]:
    """Return those of `letters` that the font file cannot draw."""
    try:
        face = get_font(font)
    except (OSError, RuntimeError):  # Matplotlib may list a font that has since been removed.
        return letters
    return {letter for letter in letters if not face.get_char_index(ord(letter))}


def _font_families(words: str) -> list[str] | None:
    """Return font families that can draw `words`, or None if no installed font can.

    Matplotlib's own font comes first. If it lacks some characters, another font follows it.
    """
    own = "DejaVu Sans"
    if not (letters := _missing_characters(findfont(own), set("".join(words.split())))):
        return [own]
    # Skip the "Last Resort" font, which has every character but draws each as a box.
    fonts = (f for f in fontManager.ttflist if not f.name.startswith("Last Resort"))
    plainest = sorted(fonts, key=lambda f: ("Sans" not in f.name, f.weight != 400, f.name))
    return next(
        ([own, f.name] for f in plainest if not _missing_characters(f.fname, letters)), None
    )


def check_plot_path(path: str | PathLike[str]) -> None:
    """Raise an error if a plot cannot be saved at `path`. Call this before a long run."""
    if Path(path).suffix.lower() not in _KINDS:
        message = _("A plot's name must end in .png, .svg or .pdf, not {path}.", path=quoted(path))
        raise BaccaratError(message, path)
    check_output(path, _KINDS[Path(path).suffix.lower()])
    if Path(path).suffix.lower() != ".svg" and not _font_families(_("Balance")):
        message = _(
            "No installed font can draw this language. Install one, such as Noto Sans, "
            "or save the plot as .svg."
        )
        raise BaccaratError(message, path)


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def tidy_axes(axes: Axes, show: Callable[[float], str]) -> None:
    """Give the axes the look of all our plots. `show` formats the numbers on the y axis."""
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e3e6e8")
    axes.set_axisbelow(True)
    axes.xaxis.set_major_formatter(lambda value, _place: number(round(value, 6)))
    axes.yaxis.set_major_formatter(lambda value, _place: show(round(value, 9)))


def save_plot(figure: Figure, title: str, path: str | PathLike[str]) -> None:
    """Add the title, and save the figure in the format that the file's extension names."""
    check_plot_path(path)
    figure.suptitle(title, fontweight="bold", parse_math=False)
    ending, picture = Path(path).suffix.lower(), io.BytesIO()
    texts = figure.findobj(Text)
    for text in texts:
        text.set_text(xml_safe(text.get_text()))
    families = _font_families("".join(text.get_text() for text in texts))
    for text in texts:
        text.set_fontfamily(families or "sans-serif")
    # An SVG normally holds the outlines of its letters. If no font here has them, store the text
    # itself, so that the viewer's fonts can draw it.
    with rc_context({"svg.fonttype": "path" if families else "none"}), warnings.catch_warnings():
        if ending == ".svg":
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(picture, format=ending[1:], dpi=130)
    write_output(path, _KINDS[ending], picture.getvalue())
