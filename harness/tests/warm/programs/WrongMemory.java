import java.util.Arrays;
import java.util.Scanner;

/** Holds 512 MiB, which is over the limit that the test sets. */
class WrongMemory {
  static byte[] ballast;

  public static void main(String[] args) {
    ballast = new byte[512 << 20];
    Arrays.fill(ballast, (byte) 1);
    System.out.println(sum(new Scanner(System.in)));
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
