import java.util.Scanner;

/** Closes System.out before it prints. */
class WrongClosedStdout {

  public static void main(String[] args) {
    System.out.close();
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
