package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Who wins when a move takes the first 1 to K stones. Alice starts.
 *
 * <p>State: the first stone i that remains.
 *
 * <p>Recurrence: see {@link gamedp.game.FrontGame}, whose O(nK) loop is too slow when K is near
 * 10^5. With suffix(i) the sum from stone i on, a move to j gains suffix(i) - suffix(j). So:
 *
 * <pre>
 * D(i) = suffix(i) + max over j in i+1..i+K of term(j), where term(j) = -suffix(j) - D(j)
 * </pre>
 *
 * <p>Since term(j) does not depend on i, that is the maximum of a sliding window.
 *
 * <p>Cost: O(n), as each index enters and leaves the window once.
 */
final class StoneGameK implements Task {
  private static final Range LENGTH = new Range(1, 100_000);

  @Override
  public Reply run(Input input) throws BadInput {
    int n = input.count("n", LENGTH);
    int maxTake = input.count("K", new Range(1, n));
    long[] stones = input.row("a", n, Limits.STONE);
    input.end();
    return Reply.line(StoneGame3.winner(lead(stones, maxTake)));
  }

  static long lead(long[] a, int maxTake) {
    int n = a.length;
    long[] d = new long[n + 1];
    long[] term = new long[n + 1];
    // The window holds each j that may still give the maximum. Along it both j and its term fall,
    // so the first j is the best one, and the next to go out of reach.
    Deque<Integer> window = new ArrayDeque<>();
    window.addLast(n);
    long suffix = 0;
    for (int i = n - 1; i >= 0; i--) {
      if (window.getFirst() > i + maxTake) {
        window.removeFirst();
      }
      suffix += a[i];
      d[i] = suffix + term[window.getFirst()];
      term[i] = -suffix - d[i];
      // i stays within reach longer than any j, so a j that is no better is never needed.
      while (!window.isEmpty() && term[window.getLast()] <= term[i]) {
        window.removeLast();
      }
      window.addLast(i);
    }
    return d[0];
  }
}
