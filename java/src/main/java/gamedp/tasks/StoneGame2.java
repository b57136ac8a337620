package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * The first player's total when a move takes the first x piles, for x in 1..2M, and M becomes
 * max(M, x). M starts at 1.
 *
 * <p>State: the first pile i that remains, and M. Any M from n up allows every move, so M is capped
 * at n.
 *
 * <p>Recurrence: the mover gets whatever the other does not, so with suffix(i) the sum from pile i
 * on, T(i, M) = suffix(i) - min over x of T(i+x, max(M, x)), and T(n, M) = 0.
 *
 * <p>Cost: O(n^2) states of O(n) moves each.
 */
final class StoneGame2 implements Task {
  private static final Range LENGTH = new Range(1, 100);
  private static final Range PILE = new Range(1, 10_000);

  @Override
  public Reply run(Input input) throws BadInput {
    long[] piles = input.row("p", input.count("n", LENGTH), PILE);
    input.end();
    return Reply.line(firstTotal(piles));
  }

  static long firstTotal(long[] piles) {
    return table(piles)[0][1];
  }

  /** {@code table[i][m]} is T(i, m). */
  static long[][] table(long[] piles) {
    int n = piles.length;
    long[][] table = new long[n + 1][n + 1];
    long suffix = 0;
    for (int i = n - 1; i >= 0; i--) {
      suffix += piles[i];
      for (int m = 1; m <= n; m++) {
        long othersTotal = Long.MAX_VALUE;
        for (int x = 1; x <= Math.min(2 * m, n - i); x++) {
          othersTotal = Math.min(othersTotal, table[i + x][Math.max(m, x)]);
        }
        table[i][m] = suffix - othersTotal;
      }
    }
    return table;
  }
}
