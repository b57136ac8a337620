import java.util.Scanner;

/** Has an instance main method, so it is right only from Java 25 on. */
class RightInstanceMain {

  void main() {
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
