"""The generator, and the tasks and experiments that draw from it."""

import pytest

import experiments
import oracles
from cases import line, output
from gamedp.pcg32 import Pcg32
from gamedp.registry import run_task
from gamedp.tasks import crossover, oracle_fuzz


def outputs(seed, stream, count):
    random = Pcg32(seed, stream)
    return [random.output() for _ in range(count)]


def test_known_outputs():
    known = [0xA15C02B7, 0x7B47F409, 0xBA1D3330, 0x83D2F293, 0xBFA4784B, 0xCBED606E]
    assert outputs(42, 54, 6) == known


def test_crossover_skips_a_biased_output():
    seed = 8282518157347291579
    raw = outputs(seed, 11, 6)
    row = [bits % 1001 for bits in raw if bits >= 2**32 % 1001]
    assert len(row) == 5
    assert crossover.seeded_row(seed, 5) == row
    assert output("crossover", seed, 1, 5) == line(5, oracles.ends_lead(row), 31, 15)


def test_oracle_fuzz_skips_a_biased_output():
    seed = 3713598224352062050
    *skipped, kept = outputs(seed, 10, 3)
    assert max(skipped) < 2**32 % 101 <= kept
    coin = kept % 101 - 50
    assert output("oracle-fuzz", seed, 2) == f"0 0\n1 {coin} {coin}\nagree 2 of 2\n"


def test_oracle_fuzz_prints_true_leads():
    *trials, summary = output("oracle-fuzz", 2**63 - 1, 100).splitlines()
    assert (len(trials), summary) == (100, "agree 100 of 100")
    for trial in trials:
        n, *row, lead = map(int, trial.split())
        assert (n, lead) == (len(row), oracles.ends_lead(row))


def test_oracle_fuzz_exits_1_on_a_wrong_table(monkeypatch):
    monkeypatch.setattr(oracle_fuzz, "lead", lambda row: 0)
    assert run_task(b"oracle-fuzz", b"42 2") == (1, "0 0\n1 -22 0\nagree 1 of 2\n", "")


def test_crossover_counts_calls_and_cells():
    for n in range(1, 12):
        row = crossover.seeded_row(7, n)
        assert crossover.solve(row) == (oracles.ends_lead(row), 2**n - 1, n * (n + 1) // 2)


def test_the_crossover_experiment_prints_a_line_a_size(monkeypatch, capsys):
    monkeypatch.setattr(experiments, "SAMPLE_NS", 1000)
    assert experiments.main(["crossover", "42", "2", "6"]) == 0
    lines = [text.split() for text in capsys.readouterr().out.splitlines()]
    assert [n for n, _, _ in lines] == ["2", "6"]
    assert all(float(recursion) > 0 and float(table) > 0 for _, recursion, table in lines)


@pytest.mark.parametrize(("n", "result"), [(5, "ok 320"), (2000, "failed RecursionError")])
def test_the_depth_experiment(capsys, n, result):
    assert experiments.main(["depth", str(n)]) == 0
    bottom_up, top_down = capsys.readouterr().out.splitlines()
    assert bottom_up.startswith("bottom-up ok ")
    assert top_down == f"top-down {result}"


@pytest.mark.parametrize("words", ["", "depth", "depth 0", "crossover 1", "crossover 1 x"])
def test_experiments_refuse_wrong_arguments(capsys, words):
    assert experiments.main(words.split()) == 2
    assert capsys.readouterr().err.startswith("error: usage: ")
