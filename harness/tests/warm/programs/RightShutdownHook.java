import java.io.PrintWriter;
import java.util.Scanner;

/** Flushes its answer from a shutdown hook. */
class RightShutdownHook {

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out);
    Runtime.getRuntime().addShutdownHook(new Thread(out::flush));
    out.println(sum(new Scanner(System.in)));
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
