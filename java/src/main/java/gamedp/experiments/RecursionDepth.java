package gamedp.experiments;

import gamedp.game.EndsTable;
import gamedp.game.MemoizedRecursion;
import gamedp.tasks.Crossover;
import java.io.PrintStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Shows that memoized recursion runs out of stack on a row that the table solves. */
final class RecursionDepth {
  private static final long SEED = 42;

  private RecursionDepth() {}

  /** Solves one row both ways on a thread with the given stack; 0 is the JVM's default. */
  static void report(int size, int stackKilobytes, PrintStream out)
      throws InterruptedException, ExecutionException {
    long[] coins = Crossover.row(SEED, size);
    FutureTask<Void> both = new FutureTask<>(() -> solveBothWays(coins, out), null);
    new Thread(null, both, "depth", stackKilobytes * 1024L).start();
    both.get();
  }

  private static void solveBothWays(long[] coins, PrintStream out) {
    out.print("bottom-up ok " + new EndsTable(coins).lead() + "\n");
    out.flush();
    try {
      out.print("top-down ok " + new MemoizedRecursion(coins).lead() + "\n");
    } catch (StackOverflowError e) {
      out.print("top-down failed " + e.getClass().getSimpleName() + "\n");
    }
  }
}
