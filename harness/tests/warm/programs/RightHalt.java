import java.util.Scanner;

/** Halts, so its shutdown hook does not run. */
class RightHalt {

  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    System.out.println(sum(new Scanner(System.in)));
    Runtime.getRuntime().halt(0);
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
