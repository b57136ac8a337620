package gamedp.tasks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gamedp.Run;
import gamedp.game.EndsTable;
import gamedp.game.MemoizedRecursion;
import gamedp.game.PlainRecursion;
import gamedp.game.Totals;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndsTest {
  @Test
  void leadsAndMovesMatchTheOracle() {
    for (long[] row : Rows.signed()) {
      Oracle.Outcome best = Oracle.ends(row);
      long lead = best.lead();
      for (String task : List.of("predict-diff", "rolling-diff", "linear-diff")) {
        Rows.assertAnswer(lead, task, row);
      }
      Rows.assertAnswer("top-down " + lead + "\nbottom-up " + lead, "memo-vs-table", row);
      Rows.assertAnswer(best.moves().startsWith("L") ? "left" : "right", "first-move", row);
      Rows.assertAnswer(
          best.moves() + "\n" + best.mover() + " " + best.other(), "move-sequence", row);
      assertEquals(lead, new PlainRecursion().lead(row));
    }
  }

  @Test
  void totalsAndWinnersMatchTheOracle() {
    for (long[] row : Rows.unsigned(1)) {
      Oracle.Outcome best = Oracle.ends(row);
      int winner = best.lead() > 0 ? 1 : best.lead() < 0 ? 2 : 0;
      Rows.assertAnswer(winner + " " + best.mover() + " " + best.other(), "winner-scores", row);
      Rows.assertAnswer(best.lead() >= 0, "first-can-win", row);
      Rows.assertAnswer(best.mover(), "max-collect", row);
    }
  }

  @Test
  void ownTotalsMatchTheOracleAndMaxCollect() {
    for (long[] row : Rows.unsigned(0)) {
      Rows.assertAnswer(Oracle.ends(row).lead() > 0, "coins-line-3", row);
    }
    for (long[] row : Rows.of(1, 100, 2, 0, 10_000_000)) {
      assertEquals(MaxCollect.firstTotal(row), CoinsLine3.firstTotal(row));
    }
  }

  @Test
  void theBonusMatchesTheOracleAndGoesByParity() {
    for (long[] row : Rows.unsigned(1)) {
      Totals plain = WinnerScores.totals(row);
      for (long bonus : new long[] {0, 1, 10_000}) {
        Oracle.Outcome best = Oracle.ends(row, bonus);
        Rows.assertAnswer(best.mover() + " " + best.other(), "end-bonus", row, bonus);
        long toFirst = row.length % 2 * bonus;
        assertEquals(
            new Totals(plain.first() + toFirst, plain.second() + bonus - toFirst),
            EndBonus.totals(row, bonus));
      }
    }
  }

  @Test
  void replayingTheMovesGivesTheLeadAndTheSum() {
    for (long[] row : Rows.of(1, 100, 2, -50, 50)) {
      MoveSequence.Game game = MoveSequence.play(row);
      long[] collected = new long[2];
      int i = 0;
      int j = row.length - 1;
      for (int turn = 0; turn < game.moves().length(); turn++) {
        collected[turn % 2] += game.moves().charAt(turn) == 'L' ? row[i++] : row[j--];
      }
      assertEquals(new Totals(collected[0], collected[1]), game.totals());
      assertEquals(PredictDiff.lead(row), collected[0] - collected[1]);
      assertEquals(Arrays.stream(row).sum(), collected[0] + collected[1]);
    }
  }

  @Test
  void theFirstMoveIsWorthTheLead() {
    for (long[] row : Rows.of(1, 100, 2, -50, 50)) {
      int n = row.length;
      long worth =
          FirstMove.opensLeft(row)
              ? row[0] - PredictDiff.lead(Arrays.copyOfRange(row, 1, n))
              : row[n - 1] - PredictDiff.lead(Arrays.copyOf(row, n - 1));
      assertEquals(PredictDiff.lead(row), worth);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 5, 1_000_000_000})
  void theOtherMethodsEqualTheFullTable(long bound) {
    for (long[] row : Rows.of(1, 200, 2, -bound, bound)) {
      long lead = new EndsTable(row).lead();
      assertEquals(lead, RollingDiff.lead(row));
      assertEquals(lead, LinearDiff.lead(row));
      assertEquals(lead, new MemoizedRecursion(row).lead());
    }
  }

  @Test
  void eachQueryEqualsItsSliceAlone() {
    for (long[] row : Rows.of(1, 20, 3, -9, 9)) {
      StringBuilder queries = new StringBuilder(" " + row.length * (row.length + 1) / 2);
      StringBuilder leads = new StringBuilder();
      for (int i = 0; i < row.length; i++) {
        for (int j = i; j < row.length; j++) {
          long[] slice = Arrays.copyOfRange(row, i, j + 1);
          queries.append(" " + i + " " + j);
          leads
              .append(slice.length <= 6 ? Oracle.ends(slice).lead() : PredictDiff.lead(slice))
              .append('\n');
        }
      }
      assertEquals(leads.toString(), Run.task("range-queries", Rows.input(row) + queries).stdout());
    }
  }

  @Test
  void topDownStopsAfter200Coins() {
    Rows.assertAnswer("top-down 0\nbottom-up 0", "memo-vs-table", new long[200]);
    Rows.assertAnswer("top-down skipped\nbottom-up 0", "memo-vs-table", new long[201]);
  }

  @Test
  void sumsOutgrow32Bits() {
    long[] row = LongStream.range(0, 1000).map(i -> i % 2 * 10_000_000).toArray();
    for (String task : List.of("predict-diff", "rolling-diff", "linear-diff", "max-collect")) {
      Rows.assertAnswer(5_000_000_000L, task, row);
    }
    assertEquals(5_000_000_000L, CoinsLine3.firstTotal(row));
  }
}
