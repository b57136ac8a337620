package gamedp.tasks;

import gamedp.game.Totals;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Ends, where the move that empties the row also earns a bonus B.
 *
 * <p>State: the coins i..j that remain, with a pair of totals: the mover's and the other's.
 *
 * <p>Recurrence: one coin gives (a[i] + B, 0). Otherwise, taking a coin c and leaving a state worth
 * (m, o) gives (c + o, m), and the mover picks the larger first total. The totals add up to S + B,
 * so (S + D) / 2 would be wrong. A pair works even when the sum depends on play, though here it
 * does not: the parity of n fixes who gets B.
 *
 * <p>Cost: O(n^2) time and space.
 */
final class EndBonus implements Task {
  private static final Range LENGTH = new Range(1, 500);
  private static final Range VALUE = new Range(0, 10_000);

  @Override
  public Reply run(Input input) throws BadInput {
    int n = input.count("n", LENGTH);
    long bonus = input.integer("B", VALUE);
    long[] coins = input.row("a", n, VALUE);
    input.end();
    Totals totals = totals(coins, bonus);
    return Reply.line(totals.first(), totals.second());
  }

  static Totals totals(long[] a, long bonus) {
    int n = a.length;
    // In best[i][j], the first player is whoever is to move on the coins i..j.
    Totals[][] best = new Totals[n][n];
    for (int i = 0; i < n; i++) {
      best[i][i] = new Totals(a[i] + bonus, 0);
    }
    for (int length = 2; length <= n; length++) {
      for (int i = 0; i <= n - length; i++) {
        int j = i + length - 1;
        Totals left = take(a[i], best[i + 1][j]);
        Totals right = take(a[j], best[i][j - 1]);
        best[i][j] = left.first() >= right.first() ? left : right;
      }
    }
    return best[0][n - 1];
  }

  /** A player who takes a coin is the second player in the rest of the game. */
  private static Totals take(long coin, Totals rest) {
    return new Totals(coin + rest.second(), rest.first());
  }
}
