"""The example notebook runs, prints what it has stored, and its sentences are true."""

import json
from pathlib import Path

import matplotlib
import pytest

NOTEBOOK = Path(__file__).parents[2] / "examples/shoes.ipynb"


@pytest.mark.filterwarnings("ignore:.*non-interactive")
def test_the_example_notebook(capsys):
    matplotlib.use("agg")
    cells, names = json.loads(NOTEBOOK.read_bytes())["cells"], {}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        exec("".join(cell["source"]), names)
        stored = "".join(line for output in cell["outputs"] for line in output.get("text", ()))
        assert capsys.readouterr().out == stored
    figures = list(map(names["plt"].figure, names["plt"].get_fignums()))
    names["plt"].close("all")
    assert [figure.axes[0].has_data() for figure in figures] == [True] * 3

    # About one shoe in seven has eight Bankers running, and the exact chances match closely.
    longest, exact = names["longest"], names["exact"]
    assert round(1 / (longest >= 8).mean()) == 7
    assert all(abs((longest >= n).mean() - exact[n].banker) < 0.005 for n in names["lengths"])
    # No road moves Banker's share, or brings it near a profit for either bet.
    shares, margin = names["shares"].percent, names["margin"]
    assert (abs(shares - names["usual"]) < margin).all()
    assert 50.5 < (shares - margin).min() < (shares + margin).max() < 50.9
    # The mean edge is flat, nearly every shoe reaches the last coup drawn, and a few cross zero.
    mean, low = names["mean"], names["low"]
    assert (abs(mean - 1.06) < 0.02).all()
    assert names["by_coup"].size()[mean.index[-1]] > 0.98 * names["some"].shoes
    assert low.iloc[-1] < 0 < low.loc[:70].min()
