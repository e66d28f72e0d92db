"""Every result that plots gives a figure, draws on the user's axes, or writes to an open file."""

import io
from functools import cache
from tempfile import NamedTemporaryFile
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

from baccarat import BaccaratError
from baccarat.odds import risk
from baccarat.simulation import count, replay_system, run_system
from tests.promises.surface import reachable_classes

MAKERS = {
    "Risk": lambda: risk({"banker": 10}, 20),
    "SystemResult": lambda: run_system("flat", trips=64, seed=1),
    "Replay": lambda: replay_system("flat", io.BytesIO(b"BBPPTB"), trips=64, seed=1),
    "CountResult": lambda: count("tie", 64, trigger=4, seed=1),
}
PNG = b"\x89PNG"


@cache
def made(kind):
    return MAKERS[kind]()


def test_these_are_all_the_results_that_plot():
    assert {cls.__name__ for cls in reachable_classes() if hasattr(cls, "plot")} == set(MAKERS)


@pytest.mark.parametrize("kind", MAKERS)
def test_without_a_path_the_figure_is_returned(kind):
    figure = made(kind).plot()
    assert isinstance(figure, Figure)
    assert figure.get_suptitle()
    assert all(axes.has_data() for axes in figure.axes)


@pytest.mark.parametrize("kind", MAKERS)
def test_a_plot_on_given_axes_leaves_the_rest_of_the_figure_alone(kind):
    figure = Figure()
    other, mine = figure.subplots(1, 2)
    assert made(kind).plot(ax=mine) is figure
    assert (mine.has_data(), other.has_data()) == (True, False)
    assert made(kind).plot().get_suptitle() in mine.get_title()
    assert (figure.get_suptitle(), figure.legends, figure.axes) == ("", [], [other, mine])


@pytest.mark.parametrize("kind", MAKERS)
def test_a_binary_file_gets_a_png(kind):
    assert made(kind).plot(file := io.BytesIO()) is None
    assert file.getvalue().startswith(PNG)


def test_a_notebook_can_show_the_figure_without_pyplot():
    assert made("Risk").plot()._repr_png_().startswith(PNG)


def test_an_open_file_gets_the_format_of_its_name_and_a_text_file_gets_svg():
    with NamedTemporaryFile(suffix=".PDF") as file:
        made("Risk").plot(file)
        file.seek(0)
        assert file.read().startswith(b"%PDF")
    made("Risk").plot(text := io.StringIO())
    assert ElementTree.fromstring(text.getvalue()).tag.endswith("svg")
    with (
        NamedTemporaryFile("w", suffix=".png") as file,
        pytest.raises(BaccaratError, match='"wb"'),
    ):
        made("Risk").plot(file)


def test_a_count_takes_one_axes_or_three():
    one, three = Figure().subplots(), Figure().subplots(3, 1)
    made("CountResult").plot(ax=one)
    made("CountResult").plot(ax=three)
    assert one.get_title() == three[2].get_title() == "Tie\nUnits won per shoe"
    with pytest.raises(BaccaratError, match="or 3 of them"):
        made("CountResult").plot(ax=three[:2])


def test_axes_in_a_subfigure_give_the_whole_figure():
    figure = Figure()
    assert made("Risk").plot(ax=figure.subfigures(1, 2)[0].subplots()) is figure


def test_a_wrong_argument_is_bad_input():
    with pytest.raises(BaccaratError, match="as ax="):
        made("Risk").plot(Figure().subplots())
    with pytest.raises(BaccaratError, match="one Matplotlib Axes"):
        made("Risk").plot(ax=Figure())
