package gamedp.experiments;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;

/** Measurements that differ between languages and machines, and so belong in no task's output. */
public final class Experiments {
  private static final String USAGE =
      "error: usage: Experiments crossover SEED N..., or Experiments depth N [STACK_KB]";

  private Experiments() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    System.exit(run(args, System.out, System.err));
  }

  static int run(String[] args, PrintStream out, PrintStream err)
      throws InterruptedException, ExecutionException {
    try {
      if (args.length >= 3 && args[0].equals("crossover")) {
        int[] sizes = Arrays.stream(args).skip(2).mapToInt(size -> atLeast(1, size)).toArray();
        CrossoverTiming.report(Long.parseLong(args[1]), sizes, out);
        return 0;
      }
      if ((args.length == 2 || args.length == 3) && args[0].equals("depth")) {
        RecursionDepth.report(atLeast(1, args[1]), args.length == 3 ? atLeast(0, args[2]) : 0, out);
        return 0;
      }
      err.println(USAGE);
    } catch (NumberFormatException e) {
      err.println(USAGE + " (" + e.getMessage() + ")");
    }
    return 2;
  }

  private static int atLeast(int least, String text) {
    int value = Integer.parseInt(text);
    if (value < least) {
      throw new NumberFormatException(text + " is less than " + least);
    }
    return value;
  }
}
