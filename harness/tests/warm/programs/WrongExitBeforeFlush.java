import java.io.PrintWriter;
import java.util.Scanner;

/** Exits before the block that would flush its answer. */
class WrongExitBeforeFlush {

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out);
    try {
      out.println(sum(new Scanner(System.in)));
      System.exit(0);
    } finally {
      out.flush();
    }
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
