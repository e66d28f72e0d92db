"""What plots share. Importing this needs Matplotlib."""

import io
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from baccarat.errors import BaccaratError, needing_extra
from baccarat.i18n import _, number, quoted
from baccarat.outputs import PDF, PNG, SVG, check_output, write_output

with needing_extra("sim"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_KINDS = {".png": PNG, ".svg": SVG, ".pdf": PDF}


def check_plot_path(path: str | PathLike[str]) -> None:
    """Refuse a bad name before the run, not after it."""
    if Path(path).suffix.lower() not in _KINDS:
        message = _("A plot's name must end in .png, .svg or .pdf, not {path}.", path=quoted(path))
        raise BaccaratError(message, path)
    check_output(path, _KINDS[Path(path).suffix.lower()])


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def tidy_axes(axes: Axes, show: Callable[[float], str]) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e3e6e8")
    axes.set_axisbelow(True)
    axes.xaxis.set_major_formatter(lambda value, _place: number(round(value, 6)))
    axes.yaxis.set_major_formatter(lambda value, _place: show(round(value, 9)))


def save_plot(figure: Figure, title: str, path: str | PathLike[str]) -> None:
    check_plot_path(path)
    figure.suptitle(title, fontweight="bold", parse_math=False)
    ending, picture = Path(path).suffix.lower(), io.BytesIO()
    figure.savefig(picture, format=ending[1:], dpi=130)
    write_output(path, _KINDS[ending], picture.getvalue())
