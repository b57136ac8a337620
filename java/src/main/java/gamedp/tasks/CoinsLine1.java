package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Whether the first player wins when a move takes 1 or 2 coins and the last coin wins.
 *
 * <p>State: how many coins remain.
 *
 * <p>Recurrence: no coin loses and one wins. Beyond that, k wins if k - 1 or k - 2 loses.
 *
 * <p>Cost: O(n).
 */
final class CoinsLine1 implements Task {
  private static final Range COINS = new Range(0, 1_000_000);

  @Override
  public Reply run(Input input) throws BadInput {
    int coins = input.count("n", COINS);
    input.end();
    return Reply.line(firstWins(coins));
  }

  static boolean firstWins(int coins) {
    boolean[] wins = new boolean[coins + 1];
    for (int k = 1; k <= coins; k++) {
      wins[k] = !wins[k - 1] || (k >= 2 && !wins[k - 2]);
    }
    return wins[coins];
  }
}
