import java.util.Scanner;

/** Recurses deeper than a default stack allows. */
class RightDeepRecursion {
  static long descend(int depth) {
    return depth == 0 ? sum(new Scanner(System.in)) : descend(depth - 1);
  }

  public static void main(String[] args) {
    System.out.println(descend(200_000));
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
