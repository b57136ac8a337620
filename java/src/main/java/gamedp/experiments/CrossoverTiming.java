package gamedp.experiments;

import gamedp.game.EndsTable;
import gamedp.game.PlainRecursion;
import gamedp.tasks.Crossover;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** Times plain recursion against the table, on the rows of the {@link Crossover} task. */
final class CrossoverTiming {
  private static final long SAMPLE_NANOS = 20_000_000;
  private static final int SAMPLES = 3;

  /** This is volatile so that the compiler cannot hoist a solve out of its loop. */
  private volatile long[] coins;

  private final ToLongFunction<long[]> solver;

  private CrossoverTiming(ToLongFunction<long[]> solver) {
    this.solver = solver;
  }

  /** Prints {@code N RECURSION_NS TABLE_NS} for each size. */
  static void report(long seed, int[] sizes, PrintStream out) {
    CrossoverTiming recursion = new CrossoverTiming(new PlainRecursion()::lead);
    CrossoverTiming table = new CrossoverTiming(row -> new EndsTable(row).lead());
    // The first pass is not reported, as a new size can make the JVM compile the solvers again.
    for (int size : sizes) {
      long[] row = Crossover.row(seed, size);
      recursion.meanNanos(row, 1);
      table.meanNanos(row, 1);
    }
    for (int size : sizes) {
      long[] row = Crossover.row(seed, size);
      out.printf(
          Locale.ROOT,
          "%d %.1f %.1f\n",
          size,
          recursion.meanNanos(row, SAMPLES),
          table.meanNanos(row, SAMPLES));
    }
  }

  private double meanNanos(long[] row, int samples) {
    coins = row;
    long expected = new EndsTable(row).lead();
    long repeats = 1;
    long total = 0;
    int taken = 0;
    // A sample that is too short starts the series again with more repeats, which also warms up.
    while (taken < samples) {
      long nanos = sample(repeats, expected);
      if (nanos < SAMPLE_NANOS) {
        repeats *= 2;
        total = 0;
        taken = 0;
      } else {
        total += nanos;
        taken++;
      }
    }
    return (double) total / (repeats * samples);
  }

  private long sample(long repeats, long expected) {
    long start = System.nanoTime();
    for (long i = 0; i < repeats; i++) {
      if (solver.applyAsLong(coins) != expected) {
        throw new IllegalStateException("the solvers disagree on " + Arrays.toString(coins));
      }
    }
    return System.nanoTime() - start;
  }
}
