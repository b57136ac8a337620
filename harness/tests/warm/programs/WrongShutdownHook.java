import java.util.Scanner;

/** Prints a stray line from a shutdown hook. */
class WrongShutdownHook {

  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("bye")));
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
