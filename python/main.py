"""The program's entry. Python compiles a script on every start, so this one is short."""

import sys

from gamedp.cli import main

sys.exit(main(sys.argv[1:]))
