package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Whether the first player collects more in Ends. A tie is not a win.
 *
 * <p>State: the coins i..j that remain. T(i, j) is the mover's own total, not a lead.
 *
 * <p>Recurrence: of one coin or two, the mover gets the largest. Otherwise the mover gets a coin,
 * plus the worse of the two rows that the other player can leave:
 *
 * <pre>
 * T(i, j) = max(a[i] + min(T(i+2, j), T(i+1, j-1)), a[j] + min(T(i+1, j-1), T(i, j-2)))
 * </pre>
 *
 * <p>Cost: O(n^2) time and space.
 */
final class CoinsLine3 implements Task {
  private static final Range LENGTH = new Range(0, Limits.LONG_ROW.high());

  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(firstWins(input.rowToEnd(LENGTH, Limits.COIN)));
  }

  static boolean firstWins(long[] coins) {
    long sum = 0;
    for (long coin : coins) {
      sum += coin;
    }
    long first = firstTotal(coins);
    return first > sum - first;
  }

  static long firstTotal(long[] a) {
    int n = a.length;
    long[][] t = new long[n][n];
    for (int length = 1; length <= n; length++) {
      for (int i = 0; i <= n - length; i++) {
        int j = i + length - 1;
        if (length <= 2) {
          t[i][j] = Math.max(a[i], a[j]);
        } else {
          long left = a[i] + Math.min(t[i + 2][j], t[i + 1][j - 1]);
          long right = a[j] + Math.min(t[i + 1][j - 1], t[i][j - 2]);
          t[i][j] = Math.max(left, right);
        }
      }
    }
    return n == 0 ? 0 : t[0][n - 1];
  }
}
