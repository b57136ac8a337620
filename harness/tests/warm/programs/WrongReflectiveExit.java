import java.util.Scanner;

/** Exits with code 1 through reflection. */
class WrongReflectiveExit {

  public static void main(String[] args) throws ReflectiveOperationException {
    System.out.println(sum(new Scanner(System.in)));
    System.class.getMethod("exit", int.class).invoke(null, 1);
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
