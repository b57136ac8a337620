package gamedp.tasks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gamedp.game.FrontGame;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrontGamesTest {
  @Test
  void threeStonesMatchTheOracleAndTheGeneralGame() {
    for (long[] row : Rows.signed()) {
      long lead = Oracle.front(row, 3).lead();
      assertEquals(lead, StoneGame3.lead(row));
      assertEquals(lead, StoneGameK.lead(row, 3));
      Rows.assertAnswer(winner(lead), "stone-game-3", row);
    }
  }

  @Test
  void everyKMatchesTheOracle() {
    for (long[] row : Rows.signed()) {
      for (int k = 1; k <= row.length; k++) {
        long lead = Oracle.front(row, k).lead();
        assertEquals(lead, StoneGameK.lead(row, k));
        Rows.assertAnswer(winner(lead), "stone-game-k", row, k);
      }
    }
  }

  @Test
  void theWindowEqualsThePlainLoop() {
    for (long[] row : Rows.of(1, 60, 2, -20, 20)) {
      for (int k = 1; k <= row.length; k++) {
        assertEquals(FrontGame.lead(row, k), StoneGameK.lead(row, k));
      }
    }
  }

  @Test
  void takingEverythingIsBestOnlyWithoutNegatives() {
    for (long[] row : Rows.unsigned(1)) {
      assertEquals(Arrays.stream(row).sum(), StoneGameK.lead(row, row.length));
    }
    assertEquals(6, StoneGameK.lead(new long[] {1, -5}, 2));
  }

  @Test
  void twoCoinsMatchTheOracle() {
    for (long[] row : Rows.unsigned(0)) {
      Rows.assertAnswer(Oracle.front(row, 2).lead() > 0, "coins-line-2", row);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {2, 10_000})
  void pilesMatchTheOracle(long largest) {
    for (long[] row : Rows.of(1, 12, 10, 1, largest)) {
      Rows.assertAnswer(Oracle.piles(row, 1).mover(), "stone-game-2", row);
    }
  }

  @Test
  void thePilesTableStaysQuadratic() {
    for (long[] row : Rows.of(98, 100, 1, 1, 10_000)) {
      int cells = Arrays.stream(StoneGame2.table(row)).mapToInt(line -> line.length).sum();
      assertTrue(cells <= (row.length + 1) * (row.length + 1), cells + " cells");
    }
  }

  private static String winner(long lead) {
    return List.of("Bob", "Tie", "Alice").get(Long.signum(lead) + 1);
  }
}
