package gamedp.tasks;

import gamedp.game.DivisorSieve;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Whether the first player wins when a move subtracts from N a divisor less than N, and a player
 * with no move loses.
 *
 * <p>State: the number N. W(N) is whether the mover wins.
 *
 * <p>Recurrence: W(N) is true if W(N - x) is false for some such divisor x. So W(1) is false.
 *
 * <p>Cost: O(N log N), the count of all divisors up to N.
 */
final class DivisorGame implements Task {
  private static final Range START = new Range(1, 1_000_000);

  @Override
  public Reply run(Input input) throws BadInput {
    int start = input.count("N", START);
    input.end();
    return Reply.line(firstWins(start));
  }

  static boolean firstWins(int start) {
    DivisorSieve sieve = new DivisorSieve(start);
    boolean[] wins = new boolean[start + 1];
    for (int n = 2; n <= start; n++) {
      for (int x : sieve.properDivisors(n)) {
        if (!wins[n - x]) {
          wins[n] = true;
          break;
        }
      }
    }
    return wins[start];
  }
}
