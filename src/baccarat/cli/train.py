"""`baccarat train`: runs a drill or an exam, or shows, exports or resets learners' progress."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.drill_session import DrillSession, drill_named, show_progress
from baccarat.cli.options import add_bets, add_json, add_seed, integer
from baccarat.cli.output import grid, print_json, say
from baccarat.errors import BaccaratError, whole_number
from baccarat.i18n import _, printable
from baccarat.outputs import HTML, check_output, write_output
from baccarat.training import DRILLS, Trainer
from baccarat.training.class_list import CLASS_LIST, class_csv, class_grid, class_summary
from baccarat.training.trainer import advice, course_data


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "drill",
        nargs="?",
        metavar=_("DRILL"),
        help=_("totals, player, banker, coup, payouts, errors, settle or exam"),
    )
    parser.add_argument(
        "--questions", type=integer, default=10, metavar="N", help=_("how many to ask (10)")
    )
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--progress", action="store_true", help=_("show the heat maps and stop"))
    action.add_argument(
        "--reset", action="store_true", help=_("forget the named drill, or else all of --learner")
    )
    action.add_argument("--learners", action="store_true", help=_("show all learners side by side"))
    action.add_argument("--export", metavar=_("FILE"), help=_("write all learners as CSV"))
    parser.add_argument("--learner", metavar=_("NAME"), help=_("whose progress it is"))
    parser.add_argument("--level", type=integer, metavar="N", help=_("1 to 3, for settle"))
    parser.add_argument(
        "--report", metavar=_("FILE"), help=_("write the exam's result as a page to print")
    )
    add_bets(parser, _("a bet for the payouts drill to ask; may be repeated"))
    parser.add_argument(
        "--data", metavar=_("FOLDER"), help=_("where tables and training progress are kept")
    )
    add_seed(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    count = whole_number(args.questions, "--questions", 1, 10_000)
    if args.json and not (args.progress or args.learners):
        raise BaccaratError(_("--json goes with --progress."))
    drill = args.drill and drill_named(args.drill)
    if args.reset and not drill and args.learner is None:
        raise BaccaratError(_("Name the drill to forget, like this: baccarat train banker --reset"))
    if args.report and drill != "exam":
        raise BaccaratError(_("--report goes with the exam."))
    if args.report:
        check_output(args.report, HTML)
    chosen = [drill] if drill in DRILLS else DRILLS
    options = {
        "data": args.data,
        "seed": args.seed,
        "learner": args.learner or "",
        "bets": args.bet or (),
    }
    with Trainer(args.table, **options) as trainer:
        if args.reset and drill:
            trainer.forget(drill)
            say(_("The progress of this drill is forgotten."))
        elif args.reset:
            trainer.forget_learner()
            say(_("The learner's progress is forgotten."))
        elif args.export:
            write_output(args.export, CLASS_LIST, class_csv(trainer.learners()))
            say(_("Wrote {path}.", path=printable(args.export)))
        elif args.json:
            print_json(
                {"learners": trainer.learners()} if args.learners else course_data(trainer, chosen)
            )
        elif args.learners:
            rows = trainer.learners()
            say(class_summary(rows), grid(*class_grid(rows)))
        elif args.progress:
            for name in chosen:
                show_progress(trainer, name)
            say(advice(trainer)["message"])
        else:
            return DrillSession(trainer, args).run(drill, count)
    return 0
