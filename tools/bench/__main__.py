import sys

from tools.measure.driver import Section, main

from . import (
    adapters,
    divergences,
    failures,
    growth,
    in_place,
    peers,
    scaling,
    suspects,
    unchanged,
    watch,
    whole_suite,
)

PAGE = "docs/performance.md"
SECTIONS: dict[str, Section] = {
    "peers": peers.measure,
    "unchanged": unchanged.measure,
    "adapters": adapters.measure,
    "scaling": scaling.measure,
    "in-place": in_place.measure,
    "growth": growth.measure,
    "failures": failures.measure,
    "suite": whole_suite.measure,
    "watch": watch.measure,
    "divergences": divergences.measure,
    "suspects": suspects.measure,
}

if __name__ == "__main__":
    sys.exit(main("bench", PAGE, SECTIONS))
