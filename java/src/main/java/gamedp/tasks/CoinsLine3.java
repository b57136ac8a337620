package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Whether the first player collects more in Ends. A tie is no win.
 *
 * <p>State: the coins i..j that remain. T(i, j) is the mover's own total, not a lead.
 *
 * <p>Recurrence: my coin, plus the worse of the two rows that the other player can leave me. T(i,
 * j) = max(a[i] + min(T(i+2, j), T(i+1, j-1)), a[j] + min(T(i+1, j-1), T(i, j-2))).
 *
 * <p>Cost: O(n^2) time. The first player meets only every second length, and each needs just the
 * one before, so O(n) space.
 */
final class CoinsLine3 implements Task {
  private static final Range LENGTH = new Range(0, Limits.LONG_ROW.high());

  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(firstWins(input.soleRow(LENGTH, Limits.COIN)));
  }

  static boolean firstWins(long[] coins) {
    long sum = 0;
    for (long coin : coins) {
      sum += coin;
    }
    long first = firstTotal(coins);
    return first > sum - first;
  }

  static long firstTotal(long[] coins) {
    int n = coins.length;
    // totals[i] is T of the coins from i on, at the length reached so far: at first 0 or 1.
    long[] totals = n % 2 == 0 ? new long[n + 1] : coins.clone();
    for (int length = n % 2 + 2; length <= n; length += 2) {
      for (int i = 0; i <= n - length; i++) {
        long left = coins[i] + Math.min(totals[i + 2], totals[i + 1]);
        long right = coins[i + length - 1] + Math.min(totals[i + 1], totals[i]);
        totals[i] = Math.max(left, right);
      }
    }
    return totals[0];
  }
}
