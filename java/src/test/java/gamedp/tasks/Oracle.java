package gamedp.tasks;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Plays each game by its literal rules, trying every move. Nothing here comes from a solver. */
final class Oracle {
  /** The totals of the player to move and of the other, and the moves that lead to them. */
  record Outcome(long mover, long other, String moves) {
    private static final Outcome OVER = new Outcome(0, 0, "");

    long lead() {
      return mover - other;
    }

    /** The same play seen one move earlier, by the player who made that move. */
    private Outcome after(String move, long gain) {
      return new Outcome(gain + other, mover, move + moves);
    }

    private Outcome betterForMover(Outcome rival) {
      return rival.mover > mover ? rival : this;
    }
  }

  private Oracle() {}

  static Outcome ends(long[] row) {
    return ends(row, 0);
  }

  static Outcome ends(long[] row, long bonus) {
    int n = row.length;
    if (n == 0) {
      return Outcome.OVER;
    }
    long extra = n == 1 ? bonus : 0;
    Outcome left = ends(Arrays.copyOfRange(row, 1, n), bonus).after("L", row[0] + extra);
    Outcome right = ends(Arrays.copyOf(row, n - 1), bonus).after("R", row[n - 1] + extra);
    return left.betterForMover(right);
  }

  static Outcome front(long[] row, int maxTake) {
    return takeFromFront(row, maxTake, x -> front(Arrays.copyOfRange(row, x, row.length), maxTake));
  }

  static Outcome piles(long[] row, int m) {
    return takeFromFront(
        row, 2 * m, x -> piles(Arrays.copyOfRange(row, x, row.length), Math.max(m, x)));
  }

  static boolean winsDivisorGame(int number) {
    return IntStream.range(1, number)
        .anyMatch(x -> number % x == 0 && !winsDivisorGame(number - x));
  }

  static boolean takesLastCoin(int coins) {
    return IntStream.of(1, 2).anyMatch(x -> x <= coins && !takesLastCoin(coins - x));
  }

  private static Outcome takeFromFront(long[] row, int maxTake, IntFunction<Outcome> rest) {
    return IntStream.rangeClosed(1, Math.min(maxTake, row.length))
        .mapToObj(x -> rest.apply(x).after("", Arrays.stream(row, 0, x).sum()))
        .reduce(Outcome::betterForMover)
        .orElse(Outcome.OVER);
  }
}
