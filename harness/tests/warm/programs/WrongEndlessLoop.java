import java.util.Scanner;

/** Prints the answer and never ends. */
class WrongEndlessLoop {

  public static void main(String[] args) {
    System.out.println(sum(new Scanner(System.in)));
    while (true) {
      Thread.yield();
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
