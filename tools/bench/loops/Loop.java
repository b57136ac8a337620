import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** A serve loop written for one task. The adapter's rate is measured against it. */
public final class Loop {
  private Loop() {}

  private static byte[] solve(byte[] input) {
    StringBuilder output = new StringBuilder();
    for (int start = 0, end = 0; start < input.length; start = end) {
      byte letter = input[end++];
      if (letter == '\n') {
        output.append('\n');
        continue;
      }
      if (letter < 'a' || letter > 'z') {
        throw new IllegalArgumentException("expected only the letters a to z");
      }
      while (end < input.length && input[end] == letter) {
        end++;
      }
      output.append(end - start).append((char) letter);
      if (end == input.length) {
        output.append('\n');
      }
    }
    return ascii(output);
  }

  private static byte[] ascii(CharSequence text) {
    return text.toString().getBytes(StandardCharsets.ISO_8859_1);
  }

  private static void serve(OutputStream replies) throws IOException {
    InputStream flushingStdin =
        new FileInputStream(FileDescriptor.in) {
          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            replies.flush();
            return super.read(buffer, offset, length);
          }
        };
    InputStream requests = new BufferedInputStream(flushingStdin, 1 << 16);
    replies.write(ascii("conform 1\n"));
    for (int next; (next = requests.read()) >= 0; ) {
      if (next != ' ') {
        continue;
      }
      int size = 0;
      while ((next = requests.read()) >= '0') {
        size = size * 10 + next - '0';
      }
      byte[] input = new byte[size];
      requests.readNBytes(input, 0, size);
      try {
        byte[] output = solve(input);
        replies.write(ascii(new StringBuilder("0 ").append(output.length).append(" 0\n")));
        replies.write(output);
      } catch (IllegalArgumentException e) {
        String message = "error: " + e.getMessage() + "\n";
        replies.write(ascii("2 0 " + message.length() + "\n" + message));
      }
    }
  }

  public static void main(String[] args) throws IOException {
    OutputStream stdout = new FileOutputStream(FileDescriptor.out);
    if (args[args.length - 1].equals("--serve")) {
      serve(new BufferedOutputStream(stdout, 1 << 16));
    } else {
      stdout.write(solve(System.in.readAllBytes()));
    }
  }
}
