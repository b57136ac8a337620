package gamedp.tasks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gamedp.Run;
import gamedp.io.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeededTasksTest {
  @Test
  void oracleFuzzPrintsItsTrials() {
    String trials =
        """
        0 0
        1 -22 -22
        7 9 -19 -42 -19 45 -45 37 -58
        8 -12 23 36 14 -14 0 44 21 4
        agree 4 of 4
        """;
    assertEquals(new Reply(0, trials, ""), Run.task("oracle-fuzz", "42 4"));
    Run.assertRejected(
        "input: expected end of input, found \"4\"", Run.task("oracle-fuzz", "42 4 4"));
  }

  @Test
  void twoThousandTrialsMatchTheOracle() {
    List<OracleFuzz.Trial> trials = OracleFuzz.trials(Long.MAX_VALUE, 2000);
    for (OracleFuzz.Trial trial : trials) {
      assertEquals(Oracle.ends(trial.coins()).lead(), trial.byTable());
    }
    assertTrue(OracleFuzz.report(trials).stdout().endsWith("\nagree 2000 of 2000\n"));
  }

  @Test
  void aDisagreementPrintsTheTablesLeadAndExits1() {
    long[] coins = {3};
    List<OracleFuzz.Trial> trials =
        List.of(new OracleFuzz.Trial(coins, 3, 3), new OracleFuzz.Trial(coins, 3, 4));
    assertEquals(new Reply(1, "1 3 3\n1 3 4\nagree 1 of 2\n", ""), OracleFuzz.report(trials));
  }

  @Test
  void crossoverCountsWhatTheFormulasPredict() {
    for (int n = 1; n <= 14; n++) {
      long[] row = Crossover.row(7, n);
      assertEquals(
          new Crossover.Work(Oracle.ends(row).lead(), (1L << n) - 1, n * (n + 1) / 2),
          Crossover.measure(row));
    }
  }

  @Test
  void crossoverSizesMustRise() {
    Run.assertRejected(
        "size[1]: expected an integer above 5, found \"+5\"", Run.task("crossover", "1 3 5 +5 x"));
    Run.assertRejected(
        "size[1]: expected an integer from 1 to 22, found \"0\"", Run.task("crossover", "1 2 5 0"));
  }
}
