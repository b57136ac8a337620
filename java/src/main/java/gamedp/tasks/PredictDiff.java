package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Reply;

/**
 * The first player's lead in Ends.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)). After a move the roles swap, so
 * the lead on what is left counts against the mover.
 *
 * <p>Cost: O(n^2), in {@link EndsTable}.
 */
final class PredictDiff implements Task {
  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(lead(input.rowToEnd(Limits.SHORT_ROW, Limits.SIGNED_COIN)));
  }

  static long lead(long[] coins) {
    return new EndsTable(coins).lead();
  }
}
