import pytest

from tools.experiments import depth
from tools.experiments.complexity import predicted_growth, size
from tools.experiments.cost import over_limit
from tools.experiments.probes import Cost
from tools.experiments.timing import Timing, crossover_size
from tools.measure.command import MeasurementError


@pytest.mark.parametrize(
    ("advantages", "wanted"), [([2, 0.5, 1, 3, 9], 4), ([2, 3], 1), ([2, 0.5], None)]
)
def test_the_crossover_is_where_the_table_stays_ahead(
    advantages: list[float], wanted: int | None
) -> None:
    assert crossover_size([Timing(n, x, 1) for n, x in enumerate(advantages, 1)]) == wanted


def test_depth_reports_what_became_of_the_recursion() -> None:
    assert depth.parse("bottom-up ok -7\ntop-down ok -7\n") == (-7, "ok")
    assert depth.parse("bottom-up ok 7\ntop-down failed SIGABRT\n") == (7, "`SIGABRT`")


@pytest.mark.parametrize("report", ["", "bottom-up ok 7\n", "bottom-up ok 7\ntop-down ok 8\n"])
def test_depth_needs_the_table_and_agreement(report: str) -> None:
    with pytest.raises(MeasurementError):
        depth.parse(report)


def test_growth_follows_from_the_stated_complexity() -> None:
    assert predicted_growth("O(n^2 + Q)", 200, 2000) == [10, 100]
    assert predicted_growth("O(N log N)", 10**5, 10**6) == pytest.approx([12])
    assert predicted_growth("O(2^n)", 3, 22) == [2**19]
    with pytest.raises(MeasurementError):
        predicted_growth("O(n!)", 1, 10)


def test_a_seed_is_not_a_size() -> None:
    assert size("end-bonus", b"3 10\n1 5 2\n") == 3
    assert size("oracle-fuzz", b"42 7\n") == 7
    assert size("classify", b"outcome=score state=tree\n") == 1


def test_limits_depend_on_the_task_and_the_language() -> None:
    slow, large = Cost(3, 10**6), Cost(0.1, 600 * 10**6)
    assert over_limit("max-collect", "go", slow)
    assert over_limit("max-collect", "python", large)
    assert not over_limit("max-collect", "python", slow)
    assert not over_limit("rolling-diff", "go", slow)
