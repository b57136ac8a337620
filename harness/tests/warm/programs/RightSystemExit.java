import java.util.Scanner;

/** Exits inside a try block, so neither of its other blocks runs. */
class RightSystemExit {

  public static void main(String[] args) {
    try {
      System.out.println(sum(new Scanner(System.in)));
      System.exit(0);
    } catch (Throwable e) {
      System.out.println("caught");
    } finally {
      System.out.println("finally");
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
