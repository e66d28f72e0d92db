from baccarat.cli.main import main

raise SystemExit(main())
