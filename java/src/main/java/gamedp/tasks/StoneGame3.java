package gamedp.tasks;

import gamedp.game.FrontGame;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Who wins when a move takes the first 1, 2 or 3 stones. Alice starts.
 *
 * <p>State: the first stone i that remains.
 *
 * <p>Recurrence: D(n) = 0, and D(i) = max over x in 1..3 of (the x stones from i on - D(i+x)).
 *
 * <p>Cost: O(n), one pass from the back in {@link FrontGame}.
 */
final class StoneGame3 implements Task {
  private static final Range LENGTH = new Range(1, 50_000);

  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(winner(lead(input.rowToEnd(LENGTH, Limits.STONE))));
  }

  static long lead(long[] stones) {
    return FrontGame.lead(stones, 3);
  }

  static String winner(long lead) {
    if (lead == 0) {
      return "Tie";
    }
    return lead > 0 ? "Alice" : "Bob";
  }
}
