"""The options and the output that `simulate`, `system` and `count` share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from baccarat.cli import exit_status
from baccarat.cli.options import add_json, add_seed, integer
from baccarat.cli.output import grid, print_json, say, warn
from baccarat.cli.progress_bar import progress_bar
from baccarat.i18n import _, number, printable

if TYPE_CHECKING:
    from baccarat.presentation.tables import FigureTable
    from baccarat.simulation import CountResult, Replay, Simulation, SystemResult

Result = TypeVar("Result")


def add_shoes(parser: ArgumentParser) -> None:
    about = _("how many shoes to deal, like 1e6")
    parser.add_argument("--shoes", type=integer, required=True, metavar="N", help=about)


def add_run_options(parser: ArgumentParser) -> None:
    add_seed(parser)
    parser.add_argument("--workers", type=integer, metavar="N", help=_("by default all cores"))
    parser.add_argument(
        "--scheduler", metavar=_("ADDRESS"), help=_("run on the Dask cluster at this address")
    )
    add_json(parser)


def run_with_options(
    args: Namespace, run: Callable[..., Result], *given: Any, **more: Any
) -> Result:
    """Call the simulation function `run` with the shared options and a progress bar.

    If a cluster fails partway, this returns the partial result and stores the error in
    `args.failure`. `print_result` raises it after printing that result.
    """
    from baccarat.compiled import on_compiling
    from baccarat.simulation import ClusterError

    if getattr(args, "plot", None):
        from baccarat.presentation.plots import check_plot_path

        check_plot_path(args.plot)
    notice = _("Compiling for this machine. It takes a few seconds.")
    options = {key: getattr(args, key) for key in ("table", "seed", "workers", "scheduler")}
    try:
        with on_compiling(lambda: warn(notice)), progress_bar(_("Dealing")) as progress:
            return run(*given, **more, **options, progress=progress)
    except ClusterError as error:
        if error.result is None:
            raise
        args.failure = error
        return cast(Result, error.result)


def print_result(
    args: Namespace,
    result: "Simulation | SystemResult | CountResult | Replay",
    heading: str,
    summary: str,
    grids: Iterable["FigureTable"],
    note: str,
    run: "SystemResult | None" = None,
) -> int:
    """Print a result, save its plot if one was asked for, and return the exit status.

    The plot comes last, so that the figures are not lost if it cannot be saved. For a replay, `run`
    is the simulation that the history is compared with, and the timing and seed are taken from it.
    """
    dealt: Any = run or result
    partial = _("Partial result: the run was stopped early.")
    if args.json:
        print_json(result.to_dict())
    else:
        say(f"{partial}\n{heading}" if dealt.partial else heading, style="bold")
        say(summary)
        for table in grids:
            say("", grid(*table))
        timing = _(
            "{coups} coups in {seconds} s. Repeat them with --seed {seed}.",
            coups=number(dealt.coups),
            seconds=number(dealt.seconds, 2),
            seed=dealt.seed,
        )
        say("", note, timing)
    if args.json and dealt.partial:
        warn(partial)
    if hasattr(result, "plot") and args.plot:
        result.plot(args.plot)
        if not args.json:
            say(_("Wrote {path}.", path=printable(args.plot)))
    if failure := getattr(args, "failure", None):
        raise failure
    return exit_status.INTERRUPTED if dealt.partial else 0
