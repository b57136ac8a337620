import java.util.Scanner;

/** Prints a stray line from a thread that outlives the main one. */
class WrongThread {

  public static void main(String[] args) {
    System.out.println(sum(new Scanner(System.in)));
    Thread main = Thread.currentThread();
    new Thread(
            () -> {
              while (main.isAlive()) {
                Thread.yield();
              }
              System.out.println("bye");
            })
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
