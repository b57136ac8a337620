import java.io.PrintWriter;
import java.util.Scanner;

/** Never flushes its writer. */
class WrongUnflushed {

  public static void main(String[] args) {
    new PrintWriter(System.out).println(sum(new Scanner(System.in)));
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
