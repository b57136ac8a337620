package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * The lead in Ends, in linear space.
 *
 * <p>State: the coins i..j that remain. {@code d[i]} is D(i, j) at the length reached so far.
 *
 * <p>Recurrence: D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)). Both terms are one coin
 * shorter, so they are in {@code d[i + 1]} and {@code d[i]}. Going from left to right, nothing
 * reads the old {@code d[i]} again, and it can be overwritten.
 *
 * <p>Cost: O(n^2) time, O(n) space.
 */
final class RollingDiff implements Task {
  private static final Range LENGTH = new Range(1, 200_000);

  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(lead(input.rowToEnd(LENGTH, Limits.LARGE_COIN)));
  }

  static long lead(long[] a) {
    int n = a.length;
    long[] d = a.clone();
    for (int length = 2; length <= n; length++) {
      for (int i = 0; i <= n - length; i++) {
        int j = i + length - 1;
        d[i] = Math.max(a[i] - d[i + 1], a[j] - d[i]);
      }
    }
    return d[0];
  }
}
