package gamedp.game;

import java.util.Arrays;

/** Ends from the top down. It solves each interval once, as the table does, but n calls deep. */
public final class MemoizedRecursion {
  /** Further from zero than any sum of coins, so never a lead. */
  private static final long UNKNOWN = Long.MIN_VALUE;

  private final long[] coins;

  /** {@code memo[i][j - i]} is D(i, j). */
  private final long[][] memo;

  public MemoizedRecursion(long[] coins) {
    this.coins = coins;
    memo = new long[coins.length][];
    for (int i = 0; i < coins.length; i++) {
      memo[i] = new long[coins.length - i];
      Arrays.fill(memo[i], UNKNOWN);
    }
  }

  public long lead() {
    return lead(0, coins.length - 1);
  }

  private long lead(int i, int j) {
    if (i > j) {
      return 0;
    }
    if (memo[i][j - i] == UNKNOWN) {
      memo[i][j - i] = Math.max(coins[i] - lead(i + 1, j), coins[j] - lead(i, j - 1));
    }
    return memo[i][j - i];
  }
}
