import sys

from tools.measure.command import ROOT

from .cli import main

sys.exit(main(sys.argv[1:], ROOT))
