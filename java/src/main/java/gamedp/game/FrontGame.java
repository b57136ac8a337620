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

  /** Returns the first player's lead when K is {@code maxTake}. */
  public static long lead(long[] a, int maxTake) {
    int n = a.length;
    long[] d = new long[n + 1];
    for (int i = n - 1; i >= 0; i--) {
      long gain = 0;
      d[i] = Long.MIN_VALUE;
      for (int x = 1; x <= maxTake && i + x <= n; x++) {
        gain += a[i + x - 1];
        d[i] = Math.max(d[i], gain - d[i + x]);
      }
    }
    return d[0];
  }
}
