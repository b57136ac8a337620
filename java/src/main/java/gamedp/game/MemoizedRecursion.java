package gamedp.game;

import java.util.Arrays;

/** Ends from the top down. It solves each interval once, as the table does, but n calls deep. */
public final class MemoizedRecursion {
  /** Marks an interval that is not solved yet. No lead is this low. */
  private static final long UNKNOWN = Long.MIN_VALUE;

  private final long[] a;

  /** {@code d[i][j]} is D(i, j), once that is known. */
  private final long[][] d;

  /** Takes a row of one or more coins. */
  public MemoizedRecursion(long[] coins) {
    a = coins;
    d = new long[a.length][a.length];
    for (long[] row : d) {
      Arrays.fill(row, UNKNOWN);
    }
  }

  public long lead() {
    return lead(0, a.length - 1);
  }

  private long lead(int i, int j) {
    if (i == j) {
      return a[i];
    }
    if (d[i][j] == UNKNOWN) {
      d[i][j] = Math.max(a[i] - lead(i + 1, j), a[j] - lead(i, j - 1));
    }
    return d[i][j];
  }
}
