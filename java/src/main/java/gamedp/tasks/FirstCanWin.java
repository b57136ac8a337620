package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Reply;

/**
 * Whether the first player wins Ends, when a tie counts as a win.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: see {@link EndsTable}. The answer is whether D is at least 0.
 *
 * <p>Cost: O(n^2), in {@link EndsTable}.
 */
final class FirstCanWin implements Task {
  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(winsOrTies(input.rowToEnd(Limits.SHORT_ROW, Limits.COIN)));
  }

  static boolean winsOrTies(long[] coins) {
    return new EndsTable(coins).lead() >= 0;
  }
}
