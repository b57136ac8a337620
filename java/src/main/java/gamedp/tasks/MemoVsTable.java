package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.game.MemoizedRecursion;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * The lead in Ends twice: from the top down, and from the bottom up.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: see {@link EndsTable}. {@link MemoizedRecursion} finds the order of the states by
 * calling itself, and {@link EndsTable} knows it in advance.
 *
 * <p>Cost: O(n^2) either way, but the recursion is n calls deep, so long rows skip it.
 */
final class MemoVsTable implements Task {
  private static final Range LENGTH = new Range(1, 5000);
  private static final int MAX_DEPTH = 200;

  @Override
  public Reply run(Input input) throws BadInput {
    long[] coins = input.rowToEnd(LENGTH, Limits.SIGNED_COIN);
    String topDown =
        coins.length > MAX_DEPTH ? "skipped" : Long.toString(new MemoizedRecursion(coins).lead());
    long bottomUp = new EndsTable(coins).lead();
    return Reply.success("top-down " + topDown + "\nbottom-up " + bottomUp + "\n");
  }
}
