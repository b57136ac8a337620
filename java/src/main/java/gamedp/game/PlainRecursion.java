package gamedp.game;

/**
 * Ends from the recurrence alone. It solves an interval again each time it reaches it, so a row of
 * n coins takes 2^n - 1 calls. An instance holds nothing but the count of those calls.
 */
public final class PlainRecursion {
  private long calls;

  public long lead(long[] coins) {
    return coins.length == 0 ? 0 : lead(coins, 0, coins.length - 1);
  }

  private long lead(long[] a, int i, int j) {
    calls++;
    if (i == j) {
      return a[i];
    }
    return Math.max(a[i] - lead(a, i + 1, j), a[j] - lead(a, i, j - 1));
  }

  /** Returns how often the recursion has been entered so far. */
  public long calls() {
    return calls;
  }
}
