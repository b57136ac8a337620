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
  private final long[] a;

  /** {@code d[i][j]} is D(i, j). The cells below the diagonal are not used. */
  private final long[][] d;

  private long cellsFilled;

  /** Fills the table from short intervals to long, so that the cells it reads are always ready. */
  public EndsTable(long[] coins) {
    int n = coins.length;
    a = coins;
    d = new long[n][n];
    for (int i = 0; i < n; i++) {
      d[i][i] = a[i];
      cellsFilled++;
    }
    for (int length = 2; length <= n; length++) {
      for (int i = 0; i <= n - length; i++) {
        int j = i + length - 1;
        d[i][j] = Math.max(a[i] - d[i + 1][j], a[j] - d[i][j - 1]);
        cellsFilled++;
      }
    }
  }

  /** Returns D of the whole row. */
  public long lead() {
    return lead(0, a.length - 1);
  }

  /** Returns D(i, j), which is 0 when no coin remains. */
  public long lead(int i, int j) {
    return i > j ? 0 : d[i][j];
  }

  /** Whether the left coin is a best move on i..j. Equal moves, and so the last coin, go left. */
  public boolean takesLeft(int i, int j) {
    return a[i] - lead(i + 1, j) >= a[j] - lead(i, j - 1);
  }

  public long cellsFilled() {
    return cellsFilled;
  }
}
