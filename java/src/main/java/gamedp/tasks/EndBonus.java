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
 * <p>Cost: O(n^2) time, and O(n) space with one diagonal kept.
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

  static Totals totals(long[] coins, long bonus) {
    long[] mover = new long[coins.length];
    long[] other = new long[coins.length];
    for (int i = 0; i < coins.length; i++) {
      mover[i] = coins[i] + bonus;
    }
    for (int gap = 1; gap < coins.length; gap++) {
      for (int i = 0; i < coins.length - gap; i++) {
        long left = coins[i] + other[i + 1];
        long right = coins[i + gap] + other[i];
        other[i] = left >= right ? mover[i + 1] : mover[i];
        mover[i] = Math.max(left, right);
      }
    }
    return new Totals(mover[0], other[0]);
  }
}
