"""Runs the `baccarat` command for `python -m baccarat`."""

from baccarat.cli.main import main

raise SystemExit(main())
