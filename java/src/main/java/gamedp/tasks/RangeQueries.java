package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * The lead in Ends on many slices of one row.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: see {@link EndsTable}. D(i, j) depends on no coin outside i..j, so the table of
 * the whole row already holds the answer for every slice.
 *
 * <p>Cost: O(n^2) for the {@link EndsTable}, then O(1) a query.
 */
final class RangeQueries implements Task {
  private static final Range QUERIES = new Range(1, 1_000_000);

  @Override
  public Reply run(Input input) throws BadInput {
    int n = input.count("n", Limits.LONG_ROW);
    long[] coins = input.row("a", n, Limits.SIGNED_COIN);
    int queries = input.count("Q", QUERIES);
    int[] firsts = new int[queries];
    int[] lasts = new int[queries];
    for (int q = 0; q < queries; q++) {
      firsts[q] = (int) input.element("i", q, new Range(0, n - 1));
      lasts[q] = (int) input.element("j", q, new Range(firsts[q], n - 1));
    }
    input.end();

    StringBuilder lines = new StringBuilder();
    for (long lead : leads(coins, firsts, lasts)) {
      lines.append(lead).append('\n');
    }
    return Reply.success(lines.toString());
  }

  /** Query q is the slice from {@code firsts[q]} to {@code lasts[q]}, both included. */
  static long[] leads(long[] coins, int[] firsts, int[] lasts) {
    EndsTable table = new EndsTable(coins);
    long[] leads = new long[firsts.length];
    for (int q = 0; q < leads.length; q++) {
      leads[q] = table.lead(firsts[q], lasts[q]);
    }
    return leads;
  }
}
