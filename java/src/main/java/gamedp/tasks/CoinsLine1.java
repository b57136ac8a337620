package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Whether the first player wins when a move takes 1 or 2 coins and the last coin wins.
 *
 * <p>State: the number k of coins that remain. W(k) is whether the mover wins.
 *
 * <p>Recurrence: W(0) is false, W(1) is true, and W(k) = not W(k-1) or not W(k-2).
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
