import sys

import pytest

from tools.bench.memory import run_watched
from tools.bench.peers import projected_rate
from tools.measure.command import command

BALLAST = 100 * 10**6
HOLD = f"import time; held = b'x' * {BALLAST}; time.sleep(0.5)"


def test_a_projection_pays_for_start_up_once() -> None:
    # One second to start, and 10 ms a case.
    assert projected_rate(1.01, 4.0, few=300, many=5000) == pytest.approx(5000 / 51)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_peak_is_neither_a_childs_nor_the_parents() -> None:
    held_here = b"x" * BALLAST
    _, own = run_watched(command(sys.executable, "-c", HOLD))
    _, shell = run_watched(command("sh", "-c", '"$@"; exit', "sh", sys.executable, "-c", HOLD))
    assert shell < len(held_here) / 4 < own
