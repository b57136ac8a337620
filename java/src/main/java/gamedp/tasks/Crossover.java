package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.game.Pcg32;
import gamedp.game.PlainRecursion;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Counts the work of plain recursion and of the table on seeded rows of Ends.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: {@link PlainRecursion} and {@link EndsTable} both evaluate the lead D.
 *
 * <p>Cost: 2^n - 1 calls against n(n+1)/2 cells. The output counts both as they happen.
 */
public final class Crossover implements Task {
  private static final Range SIZE = new Range(1, 22);
  private static final int STREAM = 11;
  private static final int MAX_COIN = 1000;

  record Work(long lead, long calls, long cells) {}

  Crossover() {}

  @Override
  public Reply run(Input input) throws BadInput {
    long seed = input.integer("seed", Limits.SEED);
    int[] sizes = readSizes(input);
    input.end();

    StringBuilder lines = new StringBuilder();
    for (int size : sizes) {
      Work work = measure(row(seed, size));
      lines.append(size + " " + work.lead() + " " + work.calls() + " " + work.cells() + "\n");
    }
    return Reply.success(lines.toString());
  }

  /** Each size starts a new generator, so its row does not depend on the other sizes. */
  public static long[] row(long seed, int size) {
    return new Pcg32(seed, STREAM).row(size, 0, MAX_COIN);
  }

  static Work measure(long[] coins) {
    PlainRecursion recursion = new PlainRecursion();
    long lead = recursion.lead(coins);
    return new Work(lead, recursion.calls(), new EndsTable(coins).cellsFilled());
  }

  private static int[] readSizes(Input input) throws BadInput {
    int[] sizes = new int[input.count("m", SIZE)];
    for (int k = 0; k < sizes.length; k++) {
      sizes[k] = (int) input.element("size", k, SIZE);
      if (k > 0 && sizes[k] <= sizes[k - 1]) {
        throw BadInput.unexpected(
            Input.field("size", k), "an integer above " + sizes[k - 1], input.token());
      }
    }
    return sizes;
  }
}
