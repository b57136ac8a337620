import java.util.Scanner;

/** Adds to a static field that it never clears. */
class RightStaticState {
  static long total;

  public static void main(String[] args) {
    total += sum(new Scanner(System.in));
    System.out.println(total);
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
