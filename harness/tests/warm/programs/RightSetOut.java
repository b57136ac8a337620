import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.util.Scanner;

/** Replaces System.out, and leaves a stray line in its buffer. */
class RightSetOut {

  public static void main(String[] args) {
    System.setOut(new PrintStream(new BufferedOutputStream(System.out)));
    System.out.println(sum(new Scanner(System.in)));
    System.out.flush();
    System.out.println("never flushed");
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
