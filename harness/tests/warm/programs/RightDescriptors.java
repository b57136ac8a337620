import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.Scanner;

/** Opens its streams from their descriptors, and closes them. */
class RightDescriptors {

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }

  public static void main(String[] args) {
    try (Scanner in = new Scanner(new FileInputStream(FileDescriptor.in));
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
      out.println(sum(in));
    }
  }
}
