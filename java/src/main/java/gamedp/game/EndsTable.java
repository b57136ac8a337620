package gamedp.game;

/**
 * The interval table of Ends, the game in which a move takes the coin at either end of a row.
 *
 * <p>State: the coins i..j that remain. D(i, j) is the lead that the mover can force on them.
 *
 * <p>Recurrence: D(i, i) = a[i], and D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)).
 *
 * <p>Cost: O(n^2) time and space. No lead exceeds the sum of |a|, which a long holds easily.
 */
public final class EndsTable {
  /** {@code diagonals[j - i][i]} is D(i, j), so that filling reads and writes memory in order. */
  private final long[][] diagonals;

  private final long[] coins;

  public EndsTable(long[] coins) {
    this.coins = coins.clone();
    diagonals = new long[coins.length][];
    for (int gap = 0; gap < coins.length; gap++) {
      diagonals[gap] = gap == 0 ? this.coins : nextDiagonal(coins, gap, diagonals[gap - 1]);
    }
  }

  private static long[] nextDiagonal(long[] coins, int gap, long[] shorter) {
    long[] leads = new long[coins.length - gap];
    for (int i = 0; i < leads.length; i++) {
      leads[i] = Math.max(coins[i] - shorter[i + 1], coins[i + gap] - shorter[i]);
    }
    return leads;
  }

  /** D of the whole row. */
  public long lead() {
    return lead(0, diagonals.length - 1);
  }

  /** D(i, j), which is 0 when no coin remains. */
  public long lead(int i, int j) {
    return i > j ? 0 : diagonals[j - i][i];
  }

  /** Whether the left coin is a best move on i..j. Equal moves, and so the last coin, go left. */
  public boolean takesLeft(int i, int j) {
    return coins[i] - lead(i + 1, j) == lead(i, j);
  }

  /** Counts the cells that were filled. */
  public long cells() {
    long cells = 0;
    for (long[] diagonal : diagonals) {
      cells += diagonal.length;
    }
    return cells;
  }
}
