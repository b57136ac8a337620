package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Who wins when a move takes the first 1 to K stones. Alice starts.
 *
 * <p>State: the first stone i that remains.
 *
 * <p>Recurrence: with suffix(i) the sum from stone i on, a move to j gains suffix(i) - suffix(j),
 * so D(i) = suffix(i) + max over j in i+1..i+K of worth(j), where worth(j) = -suffix(j) - D(j).
 * Since worth(j) does not depend on i, that is the maximum of a sliding window.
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

  static long lead(long[] stones, int maxTake) {
    int n = stones.length;
    long[] worth = new long[n + 1];
    // window[head..tail) holds the indexes that may yet be best, falling in index and in worth.
    int[] window = new int[n + 1];
    int head = 0;
    int tail = 0;
    window[tail++] = n;
    long suffix = 0;
    long lead = 0;
    for (int i = n - 1; i >= 0; i--) {
      if (window[head] > i + maxTake) {
        head++;
      }
      suffix += stones[i];
      lead = suffix + worth[window[head]];
      worth[i] = -suffix - lead;
      while (tail > head && worth[window[tail - 1]] <= worth[i]) {
        tail--;
      }
      window[tail++] = i;
    }
    return lead;
  }
}
