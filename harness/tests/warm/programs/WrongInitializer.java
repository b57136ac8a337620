import java.util.Scanner;

/** Prints the answer and fails, all before main. */
class WrongInitializer {
  static {
    System.out.println(sum(new Scanner(System.in)));
    Integer.parseInt("x");
  }

  public static void main(String[] args) {}

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
