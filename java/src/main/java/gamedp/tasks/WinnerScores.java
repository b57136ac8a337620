package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.game.Totals;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Reply;

/**
 * Who wins Ends, and with what totals.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: see {@link EndsTable}. The totals add up to the row's sum and differ by D.
 *
 * <p>Cost: O(n^2), in {@link EndsTable}.
 */
final class WinnerScores implements Task {
  @Override
  public Reply run(Input input) throws BadInput {
    Totals totals = totals(input.rowToEnd(Limits.SHORT_ROW, Limits.COIN));
    return Reply.line(winner(totals), totals.first(), totals.second());
  }

  static Totals totals(long[] coins) {
    return Totals.of(coins, new EndsTable(coins).lead());
  }

  /** Player 1 or 2, or 0 on a tie. */
  private static int winner(Totals totals) {
    if (totals.first() == totals.second()) {
      return 0;
    }
    return totals.first() > totals.second() ? 1 : 2;
  }
}
