import java.util.Scanner;

/** Prints the answer without end. */
class WrongEndlessOutput {

  public static void main(String[] args) {
    String lines = (sum(new Scanner(System.in)) + "\n").repeat(10_000);
    while (true) {
      System.out.print(lines);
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
