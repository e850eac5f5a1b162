from minegl.cli import main

raise SystemExit(main())
