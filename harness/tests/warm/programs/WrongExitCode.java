import java.util.Scanner;

/** Prints the answer and exits with code 1 from another thread. */
class WrongExitCode {

  public static void main(String[] args) {
    System.out.println(sum(new Scanner(System.in)));
    new Thread(() -> System.exit(1)).start();
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
