import java.util.Scanner;

/** Leaves a daemon thread spinning. */
class RightDaemon {

  public static void main(String[] args) {
    Thread spinner =
        new Thread(
            () -> {
              while (true) {
                Thread.yield();
              }
            });
    spinner.setDaemon(true);
    spinner.start();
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
