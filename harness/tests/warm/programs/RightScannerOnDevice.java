import java.io.File;
import java.io.IOException;
import java.util.Scanner;

/** Opens stdin by name in a way that only a fresh process can offer. */
class RightScannerOnDevice {

  public static void main(String[] args) throws IOException {
    System.out.println(sum(new Scanner(new File("/dev/stdin"))));
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
