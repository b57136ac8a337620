package gamedp.game;

/**
 * The game in which a move takes the first 1 to K values of a row.
 *
 * <p>State: the index i of the first value that remains.
 *
 * <p>Recurrence: D(n) = 0, and D(i) = max over x in 1..K of (a[i] + ... + a[i+x-1] - D(i+x)).
 *
 * <p>Cost: O(nK) time, O(n) space.
 */
public final class FrontGame {
  private FrontGame() {}

  public static long lead(long[] row, int maxTake) {
    long[] leads = new long[row.length + 1];
    for (int i = row.length - 1; i >= 0; i--) {
      long gain = 0;
      long best = Long.MIN_VALUE;
      for (int next = i + 1; next <= Math.min(row.length, i + maxTake); next++) {
        gain += row[next - 1];
        best = Math.max(best, gain - leads[next]);
      }
      leads[i] = best;
    }
    return leads[0];
  }
}
