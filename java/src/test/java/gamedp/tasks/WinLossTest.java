package gamedp.tasks;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import gamedp.game.DivisorSieve;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WinLossTest {
  @Test
  void smallGamesMatchTheOracle() {
    for (int n = 0; n <= 24; n++) {
      assertEquals(Oracle.takesLastCoin(n), CoinsLine1.firstWins(n), "coins " + n);
      assertEquals(
          Oracle.winsDivisorGame(n + 1), DivisorGame.firstWins(n + 1), "number " + (n + 1));
    }
  }

  @Test
  void largeGamesMatchTheClosedForms() {
    for (int n :
        IntStream.concat(IntStream.range(1, 500), IntStream.of(999_999, 1_000_000)).toArray()) {
      assertEquals(n % 2 == 0, DivisorGame.firstWins(n), "number " + n);
      assertEquals(n % 3 != 0, CoinsLine1.firstWins(n), "coins " + n);
    }
  }

  /** Subtracting 1 alone decides the divisor game, so its answers would hide a missing divisor. */
  @Test
  void everyDivisorIsAMove() {
    int limit = 2000;
    DivisorSieve sieve = new DivisorSieve(limit);
    for (int number : IntStream.rangeClosed(1, limit).toArray()) {
      assertArrayEquals(
          IntStream.range(1, number).filter(x -> number % x == 0).toArray(),
          Arrays.stream(sieve.properDivisors(number)).sorted().toArray());
    }
  }
}
