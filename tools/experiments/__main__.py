import sys

from tools.measure.driver import Section, main

from . import cost, crossover, depth, long_rows, range_queries

SECTIONS: dict[str, Section] = {
    "crossover": crossover.measure,
    "depth": depth.measure,
    "cost": cost.measure,
    "long-rows": long_rows.measure,
    "range-queries": range_queries.measure,
}

if __name__ == "__main__":
    sys.exit(main("experiments", "docs/experiments.md", SECTIONS))
