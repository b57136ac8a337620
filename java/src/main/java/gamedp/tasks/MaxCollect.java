package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.game.Totals;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Reply;

/**
 * The most that the first player can be sure to collect in Ends.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: see {@link EndsTable}. The row's sum S is fixed, so the play that maximises the
 * lead also maximises the total, (S + D) / 2.
 *
 * <p>Cost: O(n^2), in {@link EndsTable}.
 */
final class MaxCollect implements Task {
  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(firstTotal(input.rowToEnd(Limits.LONG_ROW, Limits.COIN)));
  }

  static long firstTotal(long[] coins) {
    return Totals.of(coins, new EndsTable(coins).lead()).first();
  }
}
