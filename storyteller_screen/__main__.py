import sys

from storyteller_screen.cli import main

sys.exit(main())
