import java.io.FileReader;
import java.io.IOException;
import java.util.Scanner;

/** Opens stdin by name. */
class RightDevStdin {

  public static void main(String[] args) throws IOException {
    System.out.println(sum(new Scanner(new FileReader("/dev/stdin"))));
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
