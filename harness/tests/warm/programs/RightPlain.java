import java.util.Scanner;

/** Reads with a Scanner and prints, as most solutions do. */
class RightPlain {

  public static void main(String[] args) {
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
