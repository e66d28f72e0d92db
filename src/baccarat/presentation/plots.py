"""Creating and saving Matplotlib plots. Importing this module needs the `sim` extra."""

import io
import warnings
from collections.abc import Callable
from os import PathLike
from pathlib import Path

import numpy as np

from baccarat.errors import BaccaratError, needing_extra
from baccarat.i18n import _, number, quoted
from baccarat.outputs import PDF, PNG, SVG, check_output, write_output
from baccarat.presentation.data import PlotTarget
from baccarat.presentation.svg import xml_safe

with needing_extra("sim"):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.font_manager import findfont, fontManager, get_font
    from matplotlib.text import Text

_KINDS = {".png": PNG, ".svg": SVG, ".pdf": PDF}
_OWN_FONT = "DejaVu Sans"  # The font that comes with Matplotlib.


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
    if not (letters := _missing_characters(findfont(_OWN_FONT), set("".join(words.split())))):
        return [_OWN_FONT]
    # Skip the "Last Resort" font, which has every character but draws each as a box.
    fonts = (f for f in fontManager.ttflist if not f.name.startswith("Last Resort"))
    plainest = sorted(fonts, key=lambda f: ("Sans" not in f.name, f.weight != 400, f.name))
    return next(
        ([_OWN_FONT, f.name] for f in plainest if not _missing_characters(f.fname, letters)), None
    )


def check_plot_path(path: str | PathLike[str]) -> None:
    """Raise an error if a plot cannot be saved at `path`. Call this before a long run."""
    if Path(path).suffix.lower() not in _KINDS:
        message = _("A plot's name must end in .png, .svg or .pdf, not {path}.", path=quoted(path))
        raise BaccaratError(message, path)
    check_output(path, _KINDS[Path(path).suffix.lower()])
    _check_font(Path(path).suffix.lower(), path)


def _check_font(ending: str, target: PlotTarget) -> None:
    if ending != ".svg" and not _font_families(_("Balance")):
        message = _(
            "No installed font can draw this language. Install one, such as Noto Sans, "
            "or save the plot as .svg."
        )
        raise BaccaratError(message, target)


def tidy_axes(axes: Axes, show: Callable[[float], str]) -> None:
    """Give the axes the look of all our plots. `show` formats the numbers on the y axis."""
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e3e6e8")
    axes.set_axisbelow(True)
    axes.xaxis.set_major_formatter(lambda value, _place: number(round(value, 6)))
    axes.yaxis.set_major_formatter(lambda value, _place: show(round(value, 9)))


class _NotebookFigure(Figure):
    """A figure that a notebook shows even if pyplot has never been imported."""

    def _repr_png_(self) -> bytes:
        self.savefig(picture := io.BytesIO(), format="png")
        return picture.getvalue()


class Canvas:
    """The axes that a result is drawn on, and the place where the picture then goes.

    `target` and `ax` are the user's arguments to `plot`. Without `ax`, a new figure of `size`
    inches is made, with `panels` axes side by side.
    """

    def __init__(
        self, target: PlotTarget, ax: object, size: tuple[float, float] = (8, 4.5), panels: int = 1
    ) -> None:
        self._target, self._ending = target, _ending_for(target)
        self._is_own_figure = ax is None
        if ax is None:
            ax = _NotebookFigure(figsize=size, layout="constrained").subplots(1, panels)
        self.axes = _axes_in(ax, panels)
        # The first `figure` may be a subfigure. The second is always the whole figure.
        self._figure = self.axes[0].figure.figure

    def add_legend(self, columns: int) -> None:
        """Put the legend under the plot, or inside the axes if the figure is the user's."""
        if self._is_own_figure:
            self._figure.legend(loc="outside lower center", ncols=columns, frameon=False)
        else:
            self.axes[0].legend(fontsize="small", frameon=False)

    def finish(self, title: str) -> Figure | None:
        """Add the title. Then save the figure if there is a target, and otherwise return it."""
        if self._is_own_figure:
            self._figure.suptitle(title, fontweight="bold", parse_math=False)
            texts = self._figure.findobj(Text)
        else:
            for axes in self.axes:
                axes.set_title(f"{title}\n{axes.get_title()}".strip(), parse_math=False)
            texts = [text for axes in self.axes for text in axes.findobj(Text)]
        has_fonts = _choose_fonts(texts)
        if self._target is None:
            return self._figure
        picture = _picture_of(self._figure, self._ending, has_fonts)
        if isinstance(self._target, str | PathLike):
            write_output(self._target, _KINDS[self._ending], picture)
        else:
            self._target.write(picture.decode() if _takes_text(self._target) else picture)
        return None


def _axes_in(ax: object, panels: int) -> list[Axes]:
    """Return `ax` as a list of either one Axes or one for each panel, or raise an error."""
    given = np.ravel(np.array(ax, dtype=object)).tolist()
    if len(given) in (1, panels) and all(isinstance(one, Axes) for one in given):
        return list(given)
    if panels == 1:
        raise BaccaratError(_("ax must be one Matplotlib Axes."), ax)
    raise BaccaratError(_("ax must be one Matplotlib Axes, or {count} of them.", count=panels), ax)


def _takes_text(file: object) -> bool:
    # A temporary file only wraps a text file, so its class does not show what it takes.
    return isinstance(file, io.TextIOBase) or getattr(file, "encoding", None) is not None


def _ending_for(target: PlotTarget) -> str:
    """Return the extension of the format that suits `target`, or raise if it cannot take a plot."""
    if target is None:
        return ""
    if isinstance(target, str | PathLike):
        check_plot_path(target)
        return Path(target).suffix.lower()
    if not hasattr(target, "write"):
        raise BaccaratError(_("Give a path or an open file for the plot, or axes as ax=."), target)
    named = Path(str(getattr(target, "name", ""))).suffix.lower()
    ending = named if named in _KINDS else ".svg" if _takes_text(target) else ".png"
    if _takes_text(target) and ending != ".svg":
        raise BaccaratError(_('Open the file with "wb" to write a PNG or PDF plot.'), target)
    _check_font(ending, target)
    return ending


def _choose_fonts(texts: list[Text]) -> bool:
    """Give the texts fonts that have their characters, and return whether there are such fonts."""
    for text in texts:
        text.set_text(xml_safe(text.get_text()))
    families = _font_families("".join(text.get_text() for text in texts))
    # If Matplotlib's own font has every character, leave the user's choice of font alone.
    if families != [_OWN_FONT]:
        for text in texts:
            text.set_fontfamily(families or "sans-serif")
    return families is not None


def _picture_of(figure: Figure, ending: str, has_fonts: bool) -> bytes:
    # An SVG normally holds the outlines of its letters. If no font here has them, store the text
    # itself, so that the viewer's fonts can draw it.
    with rc_context({"svg.fonttype": "path" if has_fonts else "none"}), warnings.catch_warnings():
        if ending == ".svg":
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(picture := io.BytesIO(), format=ending[1:], dpi=130)
    return picture.getvalue()
