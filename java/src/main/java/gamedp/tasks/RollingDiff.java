package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * The lead in Ends, in linear space.
 *
 * <p>State: the coins i..j that remain. One array holds one diagonal of the table, D(i, i + gap)
 * for every i.
 *
 * <p>Recurrence: D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)). Both terms lie on the diagonal
 * before, at i + 1 and at i, so a pass from the left overwrites only cells that it is done with.
 *
 * <p>Cost: O(n^2) time, O(n) space.
 */
final class RollingDiff implements Task {
  private static final Range LENGTH = new Range(1, 200_000);

  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(lead(input.soleRow(LENGTH, Limits.LARGE_COIN)));
  }

  static long lead(long[] coins) {
    long[] leads = coins.clone();
    for (int gap = 1; gap < coins.length; gap++) {
      widen(leads, coins, gap);
    }
    return leads[0];
  }

  private static void widen(long[] leads, long[] coins, int gap) {
    for (int i = 0; i < coins.length - gap; i++) {
      leads[i] = Math.max(coins[i] - leads[i + 1], coins[i + gap] - leads[i]);
    }
  }
}
