import sys

from tools.measure.driver import Section, main

from . import divergences, peers, scaling, whole_suite

SECTIONS: dict[str, Section] = {
    "peers": peers.measure,
    "scaling": scaling.measure,
    "suite": whole_suite.measure,
    "divergences": divergences.measure,
}

if __name__ == "__main__":
    sys.exit(main("bench", "docs/performance.md", SECTIONS))
