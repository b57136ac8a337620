package gamedp.game;

/** Ends by recursion alone, which solves the same interval again and again: 2^n - 1 calls. */
public final class PlainRecursion {
  private final long[] coins;
  private long calls;

  public PlainRecursion(long[] coins) {
    this.coins = coins;
  }

  public long lead() {
    return coins.length == 0 ? 0 : lead(0, coins.length - 1);
  }

  /** How often the recursion has been entered so far. */
  public long calls() {
    return calls;
  }

  private long lead(int i, int j) {
    calls++;
    if (i == j) {
      return coins[i];
    }
    return Math.max(coins[i] - lead(i + 1, j), coins[j] - lead(i, j - 1));
  }
}
