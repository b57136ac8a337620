import java.util.Scanner;

/** Overflows the stack. */
class WrongDeepRecursion {
  static long descend(int depth) {
    return depth == 0 ? sum(new Scanner(System.in)) : descend(depth - 1);
  }

  public static void main(String[] args) {
    System.out.println(descend(Integer.MAX_VALUE));
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
