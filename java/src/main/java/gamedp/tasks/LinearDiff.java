package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;
import java.util.Arrays;

/**
 * The lead in Ends in linear time, by Idziaszek's reduction.
 *
 * <p>State: a stack of the coins read so far, with no peak in it. A peak is a coin at least as
 * large as both its neighbours.
 *
 * <p>Recurrence: whoever takes a neighbour of a peak m loses m to the other player and then takes
 * its other neighbour, so x, m, y play like the one coin x - m + y. A row without peaks falls and
 * then rises, and there the larger end is always a best move.
 *
 * <p>Cost: O(n), since each merge removes two coins. A merged coin is a signed sum of coins, at
 * most 10^15.
 */
final class LinearDiff implements Task {
  private static final Range LENGTH = new Range(1, 1_000_000);

  @Override
  public Reply run(Input input) throws BadInput {
    return Reply.line(lead(input.rowToEnd(LENGTH, Limits.LARGE_COIN)));
  }

  static long lead(long[] coins) {
    long[] valley = mergePeaks(coins);
    long lead = 0;
    int i = 0;
    int j = valley.length - 1;
    for (int sign = 1; i <= j; sign = -sign) {
      lead += sign * (valley[i] >= valley[j] ? valley[i++] : valley[j--]);
    }
    return lead;
  }

  private static long[] mergePeaks(long[] coins) {
    long[] stack = new long[coins.length];
    int size = 0;
    for (long coin : coins) {
      long top = coin;
      while (size >= 2 && stack[size - 2] <= stack[size - 1] && stack[size - 1] >= top) {
        top += stack[size - 2] - stack[size - 1];
        size -= 2;
      }
      stack[size++] = top;
    }
    return Arrays.copyOf(stack, size);
  }
}
