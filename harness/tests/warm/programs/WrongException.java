import java.util.Scanner;

/** Prints the answer and then fails. */
class WrongException {

  public static void main(String[] args) {
    System.out.println(sum(new Scanner(System.in)));
    throw new IllegalStateException("too late", new ArithmeticException());
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
