package gamedp.tasks;

import gamedp.game.FrontGame;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Whether the first player collects more when a move takes the first 1 or 2 coins. A tie, and so an
 * empty row, is not a win.
 *
 * <p>State: the first coin i that remains.
 *
 * <p>Recurrence: D(n) = 0, and D(i) = max(a[i] - D(i+1), a[i] + a[i+1] - D(i+2)).
 *
 * <p>Cost: O(n), one pass from the back in {@link FrontGame}.
 */
final class CoinsLine2 implements Task {
  private static final Range LENGTH = new Range(0, 100_000);

  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(firstWins(input.rowToEnd(LENGTH, Limits.COIN)));
  }

  static boolean firstWins(long[] coins) {
    return FrontGame.lead(coins, 2) > 0;
  }
}
