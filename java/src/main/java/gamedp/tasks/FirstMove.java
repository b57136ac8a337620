package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Reply;

/**
 * The best opening move in Ends.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: see {@link EndsTable}. The left coin is best when a[0] - D(1, n-1) reaches D(0,
 * n-1). It need not be the larger end: on 1 5 233 7, taking the 7 gives away the 233.
 *
 * <p>Cost: O(n^2), in {@link EndsTable}.
 */
final class FirstMove implements Task {
  @Override
  public Reply run(Input input) throws BadInput {
    long[] coins = input.rowToEnd(Limits.SHORT_ROW, Limits.SIGNED_COIN);
    return Reply.line(opensLeft(coins) ? "left" : "right");
  }

  static boolean opensLeft(long[] coins) {
    return new EndsTable(coins).takesLeft(0, coins.length - 1);
  }
}
