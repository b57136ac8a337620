import java.util.Scanner;

/** Solves in a thread with a large stack, which nobody joins. */
class RightThread {

  public static void main(String[] args) {
    new Thread(null, () -> System.out.println(sum(new Scanner(System.in))), "solver", 1 << 26)
        .start();
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
